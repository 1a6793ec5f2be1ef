//! One fixture's verdicts as data. Summed over a run and divided by its trials, they give its counts.
//!
//! There is a file for each fixture, not each run, so that a changed label rewrites one of them.

use serde::Serialize;

use crate::score::{FindingOutcome, RULES_VERSION, RowOutcome, Scores};

/// `data/verdicts/<fixture>.json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct VerdictsFile<'a> {
    rules_version: u32,
    fixture: &'a str,
    /// A run without a usable scan has none.
    pub trials: Vec<TrialVerdicts<'a>>,
}

/// One trial of one run.
#[derive(Serialize)]
pub(crate) struct TrialVerdicts<'a> {
    pub run: &'a str,
    /// From 1.
    pub trial: usize,
    pub rows: Vec<RowRecord<'a>>,
    pub findings: Vec<FindingRecord<'a>>,
}

/// The verdict on a row.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RowRecord<'a> {
    pub row: &'a str,
    pub verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category_agrees: Option<bool>,
    /// The finding that flags it, or else the nearest, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<u32>,
}

/// The verdict on a finding.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FindingRecord<'a> {
    pub file: &'a str,
    pub line_start: Option<u32>,
    pub line_end: Option<u32>,
    pub rule: &'a str,
    pub verdict: &'static str,
    /// The row that it flags, or else the nearest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<u32>,
}

fn row_key(outcome: RowOutcome) -> &'static str {
    match outcome {
        RowOutcome::Found { .. } => "found",
        RowOutcome::Missed => "missed",
        RowOutcome::FalseAlarm => "falseAlarm",
        RowOutcome::Hallucinated => "hallucination",
        RowOutcome::LeftAlone => "leftAlone",
        RowOutcome::Agreed => "agreed",
        RowOutcome::Disagreed => "disagreed",
        RowOutcome::Shadowed => "shadowed",
    }
}

fn finding_key(outcome: FindingOutcome) -> &'static str {
    match outcome {
        FindingOutcome::Primary => "primary",
        FindingOutcome::Repeat => "repeat",
        FindingOutcome::FalseAlarm => "falseAlarm",
        FindingOutcome::Hallucination => "hallucination",
        FindingOutcome::Borderline => "borderline",
        FindingOutcome::OutOfScope => "outOfScope",
    }
}

impl<'a> VerdictsFile<'a> {
    pub(crate) fn new(scores: &'a Scores<'a>, index: usize) -> Self {
        let (workspace, fixture) = (scores.workspace, &scores.workspace.fixtures[index]);
        let mut trials = Vec::new();
        for (run, scans) in
            workspace.runs.iter().zip(&scores.scans).filter(|(_, scans)| scans[index].coverage.is_usable())
        {
            let judged = run.scans[index].trials.iter().zip(&scans[index].trials);
            for (trial, (read, verdicts)) in (1..).zip(judged) {
                let rows = fixture.rows.iter().zip(&verdicts.rows).map(|(row, verdict)| {
                    let near = verdict.evidence.finding();
                    RowRecord {
                        row: &row.id,
                        verdict: row_key(verdict.outcome),
                        category_agrees: if let RowOutcome::Found { agrees } = verdict.outcome {
                            Some(agrees)
                        } else {
                            None
                        },
                        finding: near.map(|near| near.index() + 1),
                        distance: near.map(|near| near.distance),
                    }
                });
                let findings = read.findings.iter().zip(&verdicts.findings).map(|(finding, verdict)| FindingRecord {
                    file: finding.file.as_deref().unwrap_or_default(),
                    line_start: finding.span.map(|span| span.start),
                    line_end: finding.span.map(|span| span.end),
                    rule: finding.rule.as_deref().unwrap_or_default(),
                    verdict: finding_key(verdict.outcome),
                    row: verdict.row.map(|near| fixture.rows[near.index()].id.as_str()),
                    distance: verdict.row.map(|near| near.distance),
                });
                trials.push(TrialVerdicts { run: &run.id, trial, rows: rows.collect(), findings: findings.collect() });
            }
        }
        Self { rules_version: RULES_VERSION, fixture: &fixture.name, trials }
    }
}
