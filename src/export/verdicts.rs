//! `verdicts/<fixture>.json` and `.csv`. Summed over a run and divided by its trials, they give its counts.
//!
//! There is a file for each fixture, not each run, so that a changed label rewrites one of them.

use serde::Serialize;

use super::sheet::Sheet;
use crate::model::{FindingOutcome, Fixture, Row, RowOutcome};
use crate::score::{RULES_VERSION, ScoredFinding, ScoredTrial};

/// Every verdict on one fixture.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct VerdictsFile<'a> {
    rules_version: u32,
    fixture: &'a str,
    language: Option<&'a str>,
    trials: Vec<TrialRecord<'a>>,
}

/// One trial of one run. A run without a usable scan has one, with no findings.
#[derive(Serialize)]
struct TrialRecord<'a> {
    run: &'a str,
    /// From 1.
    trial: u32,
    /// `complete`, `partial`, `failed`, `not scanned` or `not applicable`.
    status: &'static str,
    rows: Vec<RowRecord<'a>>,
    findings: Vec<FindingRecord<'a>>,
}

/// The verdict on a row.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RowRecord<'a> {
    row: &'a str,
    verdict: RowOutcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    category_agrees: Option<bool>,
    /// The finding that flags it, or else the nearest, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    finding: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
}

/// The verdict on a finding.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FindingRecord<'a> {
    file: &'a str,
    line_start: Option<u32>,
    line_end: Option<u32>,
    rule: &'a str,
    verdict: FindingOutcome,
    /// The row that it flags, or else the nearest.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
    /// It names no kind of bug that could agree with a row.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    uncategorised: bool,
}

impl<'a> VerdictsFile<'a> {
    pub(crate) fn new(fixture: &'a Fixture, trials: &[ScoredTrial<'a>]) -> Self {
        Self {
            rules_version: RULES_VERSION,
            fixture: &fixture.name,
            language: fixture.language.as_deref(),
            trials: trials.iter().copied().map(TrialRecord::new).collect(),
        }
    }

    pub(crate) fn csv(&self) -> Vec<u8> {
        let of_rows = ["run", "trial", "of", "verdict", "row", "finding", "distance", "categoryAgrees"];
        let of_findings = ["file", "lineStart", "lineEnd", "rule", "uncategorised"];
        let mut sheet = Sheet::new(of_rows.into_iter().chain(of_findings).chain(["fixture", "language"]));
        for trial in &self.trials {
            let number = trial.trial.to_string();
            sheet.text(trial.run).text(&*number).text("trial").text(trial.status);
            sheet.blanks(4 + of_findings.len()).text(self.fixture).text(self.language).end_line();
            for row in &trial.rows {
                sheet.text(trial.run).text(&*number).text("row").text(<&str>::from(row.verdict));
                sheet.text(row.row).value(row.finding).value(row.distance).value(row.category_agrees);
                sheet.blanks(of_findings.len()).text(self.fixture).text(self.language).end_line();
            }
            for (position, finding) in (1..).zip(&trial.findings) {
                sheet.text(trial.run).text(&*number).text("finding").text(<&str>::from(finding.verdict));
                sheet.text(finding.row).value(Some(position)).value(finding.distance).blanks(1);
                sheet.text(finding.file).value(finding.line_start).value(finding.line_end).text(finding.rule);
                sheet.value(finding.uncategorised.then_some(true)).text(self.fixture).text(self.language).end_line();
            }
        }
        sheet.bytes()
    }
}

impl<'a> TrialRecord<'a> {
    fn new(trial: ScoredTrial<'a>) -> Self {
        Self {
            run: &trial.scan.run.name,
            trial: trial.id.number(),
            status: trial.read().map_or(trial.scan.coverage().key(), |read| read.health.key()),
            rows: trial
                .scan
                .rows()
                .filter(|scored| scored.has_verdict())
                .map(|scored| RowRecord::new(trial, scored.row))
                .collect(),
            findings: trial.findings().map(FindingRecord::new).collect(),
        }
    }
}

impl<'a> RowRecord<'a> {
    fn new(trial: ScoredTrial<'_>, row: &'a Row) -> Self {
        let verdict = trial.verdict_on(row);
        let near = verdict.evidence.finding();
        Self {
            row: &row.name,
            verdict: verdict.outcome,
            category_agrees: verdict.category_agrees(),
            finding: near.map(|near| near.id.number()),
            distance: near.map(|near| near.distance),
        }
    }
}

impl<'a> FindingRecord<'a> {
    fn new(found: ScoredFinding<'a>) -> Self {
        let finding = found.finding;
        Self {
            file: finding.file.as_deref().unwrap_or_default(),
            line_start: finding.span.map(|span| span.start),
            line_end: finding.span.map(|span| span.end),
            rule: finding.rule.as_deref().unwrap_or_default(),
            verdict: found.verdict.outcome,
            row: found.row().map(|row| row.name.as_str()),
            distance: found.verdict.row.map(|near| near.distance),
            uncategorised: !found.verdict.is_categorised,
        }
    }
}
