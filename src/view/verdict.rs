//! The one wording of verdicts and their reasons, for pages, `explain` and `diff`.

use std::fmt::{self, Write};

use super::Catalog;
use super::catalog::category_title;
use crate::model::{Finding, Row, Span};
use crate::score::{Evidence, FindingOutcome, Near, RowOutcome, ScanScore, Verdicts};
use crate::text::counted;

/// A verdict in a word and in a symbol, so that colour never carries it alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Verdict {
    pub word: &'static str,
    pub symbol: char,
    pub tone: Tone,
    /// In how many of how many trials, where there were several.
    pub trials: Option<(usize, usize)>,
}

/// Whether a verdict is to the run's credit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    Good,
    Bad,
    /// The trials differ.
    Mixed,
    Plain,
}

impl Tone {
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Mixed => "mixed",
            Self::Plain => "plain",
        }
    }
}

impl Verdict {
    /// Its trials, where they differ.
    pub(crate) fn split(&self) -> Option<(usize, usize)> {
        self.trials.filter(|_| self.tone == Tone::Mixed)
    }
}

/// "found in 2 of 3".
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word)?;
        self.trials.map_or(Ok(()), |(times, trials)| write!(f, " in {times} of {trials}"))
    }
}

pub(super) fn of_row(outcome: RowOutcome) -> Verdict {
    let (word, symbol, tone) = match outcome {
        RowOutcome::Found { .. } => ("found", '✓', Tone::Good),
        RowOutcome::Missed => ("missed", '✗', Tone::Bad),
        RowOutcome::FalseAlarm => ("false alarm", '!', Tone::Bad),
        RowOutcome::Hallucinated => ("hallucination", '!', Tone::Bad),
        RowOutcome::LeftAlone => ("rightly left alone", '○', Tone::Good),
        RowOutcome::Agreed => ("agreed with our adjudication", '=', Tone::Plain),
        RowOutcome::Disagreed => ("disagreed (defensible)", '≠', Tone::Plain),
        RowOutcome::Shadowed => ("not counted", '·', Tone::Plain),
    };
    Verdict { word, symbol, tone, trials: None }
}

pub(super) fn of_finding(outcome: FindingOutcome) -> Verdict {
    let (word, symbol, tone) = match outcome {
        FindingOutcome::Primary => ("primary", '✓', Tone::Good),
        FindingOutcome::Repeat => ("repeat", '↻', Tone::Plain),
        FindingOutcome::FalseAlarm => return of_row(RowOutcome::FalseAlarm),
        FindingOutcome::Hallucination => return of_row(RowOutcome::Hallucinated),
        FindingOutcome::Borderline => ("borderline", '≈', Tone::Plain),
        FindingOutcome::OutOfScope => ("out of scope", '·', Tone::Plain),
    };
    Verdict { word, symbol, tone, trials: None }
}

/// A row's verdict over all the trials of a scan.
pub(super) fn over_trials(scan: &ScanScore, row: usize) -> Verdict {
    let verdict = of_row(scan.trials[scan.telling_trial(row)].rows[row].outcome);
    match (scan.times_flagged(row), scan.trials.len()) {
        (0, _) | (_, 1) => verdict,
        (times, trials) => Verdict {
            trials: Some((times, trials)),
            tone: if times < trials { Tone::Mixed } else { verdict.tone },
            ..verdict
        },
    }
}

/// One trial of a usable scan, with all that its reasons mention.
#[derive(Clone, Copy)]
pub(super) struct Reasons<'a> {
    catalog: &'a Catalog<'a>,
    rows: &'a [Row],
    pub findings: &'a [Finding],
    pub verdicts: &'a Verdicts,
}

impl<'a> Reasons<'a> {
    pub(super) fn new(catalog: &'a Catalog<'a>, run: usize, fixture: usize, trial: usize) -> Self {
        Self {
            catalog,
            rows: &catalog.workspace.fixtures[fixture].rows,
            findings: &catalog.workspace.runs[run].scans[fixture].trials[trial].findings,
            verdicts: &catalog.scores.scans[run][fixture].trials[trial],
        }
    }

    /// "line 42 overlaps 38–48", or "the nearest finding is 7 lines away".
    pub(super) fn of_row(self, row: usize) -> String {
        let verdict = self.verdicts.rows[row];
        match verdict.evidence {
            Evidence::Flagged { by, count } => {
                let mut reason = contact(self.findings[by.index()].span, &self.rows[row], by.distance);
                if count > 1 {
                    let _ = write!(reason, ", one of {count} findings on this row");
                }
                reason
            }
            Evidence::Nearest(near) => {
                let mut reason = format!("the nearest finding is {} away", lines(near));
                let taken = self.verdicts.findings[near.index()];
                if let Some(other) = taken.row.filter(|_| taken.rows_flagged > 0) {
                    let _ = write!(reason, ", and counts for row {}", self.rows[other.index()].id);
                }
                reason
            }
            Evidence::OnlyWithoutLines => "no finding in this file gives a line".into(),
            Evidence::Nothing if verdict.outcome == RowOutcome::Shadowed => {
                "it overlaps a vulnerable row, and lines cannot tell the two apart".into()
            }
            Evidence::Nothing => "no finding in this file".into(),
        }
    }

    /// For a row that was found under another name: what the finding calls it.
    pub(super) fn disagreement(self, row: usize) -> Option<String> {
        let verdict = self.verdicts.rows[row];
        let (RowOutcome::Found { agrees: false }, Evidence::Flagged { by, .. }) = (verdict.outcome, verdict.evidence)
        else {
            return None;
        };
        let name = self.category_of(by.index());
        Some(if name.is_empty() {
            "the finding names no category".into()
        } else {
            format!("category disagrees: the finding says {name}")
        })
    }

    /// A finding's category of the corpus, or else its own and its CWEs.
    pub(super) fn category_of(self, finding: usize) -> String {
        let workspace = self.catalog.workspace;
        if let Some(category) = self.verdicts.findings[finding].category {
            return category_title(workspace, &workspace.categories[category as usize].id).into();
        }
        let finding = &self.findings[finding];
        finding.cwe.iter().fold(finding.category.as_deref().unwrap_or_default().to_string(), |mut name, cwe| {
            let comma = if name.is_empty() { "" } else { ", " };
            let _ = write!(name, "{comma}CWE-{cwe}");
            name
        })
    }

    pub(super) fn of_finding(self, finding: usize) -> String {
        let (verdict, span) = (self.verdicts.findings[finding], self.findings[finding].span);
        let Some(near) = verdict.row else {
            return if span.is_some() { "no scored row is in this file" } else { "it gives no line" }.into();
        };
        let row = &self.rows[near.index()];
        if verdict.outcome == FindingOutcome::OutOfScope {
            let tolerance = self.catalog.workspace.scoring.tolerance;
            return format!("the nearest row, {}, is {} away; the tolerance is {tolerance}", row.id, lines(near));
        }
        let mut reason = contact(span, row, near.distance);
        reason.extend([" (row ", &row.id, ")"]);
        if let (FindingOutcome::Repeat, Evidence::Flagged { by, .. }) =
            (verdict.outcome, self.verdicts.rows[near.index()].evidence)
        {
            let _ = write!(reason, ", already found by finding {}", by.index() + 1);
        }
        if verdict.rows_flagged > 1 {
            let _ = write!(reason, "; it also flags {}", counted(verdict.rows_flagged as usize - 1, "other row"));
        }
        reason
    }
}

fn lines(near: Near) -> String {
    counted(near.distance as usize, "line")
}

/// How a finding reaches a row that it flags.
fn contact(finding: Option<Span>, row: &Row, distance: u32) -> String {
    let Some(found) = finding else { return "it is in a file that is labelled as a whole".into() };
    let (noun, verb, s) = if found.start == found.end { ("line", "is", "s") } else { ("lines", "are", "") };
    // With room for what callers add.
    let mut text = String::with_capacity(128);
    let _ = match row.extent.lines() {
        None => write!(text, "{noun} {found} {verb} in a file that is labelled as a whole"),
        Some(label) if distance == 0 => write!(text, "{noun} {found} overlap{s} {label}"),
        Some(label) => write!(
            text,
            "{noun} {found} {verb} {} from {label}, within the tolerance",
            counted(distance as usize, "line")
        ),
    };
    text
}
