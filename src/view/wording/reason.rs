//! Why a row or a finding has its verdict.

use std::fmt::Write;

use crate::model::{FindingOutcome, Row, RowOutcome, Scorecard, Span};
use crate::score::{Evidence, ScoredFinding, ScoredTrial};
use crate::text::counted;

/// "line 42 overlaps 38–48", or "the nearest finding is 7 lines away".
pub(crate) fn of_row(trial: ScoredTrial<'_>, row: &Row) -> String {
    let verdict = trial.verdict_on(row);
    match verdict.evidence {
        Evidence::Flagged { by, count, .. } => {
            let mut reason = contact(trial.finding(by.id).finding.span, row, by.distance);
            if count > 1 {
                let _ = write!(reason, ", one of {count} findings on this row");
            }
            reason
        }
        Evidence::Nearest(near) => {
            let mut reason = format!("the nearest finding is {} away", lines(near.distance));
            if let Some(other) = trial.finding(near.id).flagged_row() {
                let _ = write!(reason, ", and counts for row {}", other.name);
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
pub(crate) fn disagreement(scorecard: &Scorecard, trial: ScoredTrial<'_>, row: &Row) -> Option<String> {
    let verdict = trial.verdict_on(row);
    let by = verdict.evidence.finding().filter(|_| verdict.category_agrees() == Some(false))?;
    Some(match category_of(scorecard, trial.finding(by.id)) {
        Some(name) => format!("category disagrees: the finding says {name}"),
        None => "the finding names no category".into(),
    })
}

/// A finding's category of the corpus, or else its own and its CWEs.
pub(crate) fn category_of(scorecard: &Scorecard, found: ScoredFinding<'_>) -> Option<String> {
    if let Some(category) = found.verdict.category {
        return Some(scorecard.categories[usize::from(category)].title.clone());
    }
    let own = found.finding.category.iter().map(ToString::to_string);
    let names: Vec<String> = own.chain(found.finding.cwe.iter().map(|cwe| format!("CWE-{cwe}"))).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

pub(crate) fn of_finding(found: ScoredFinding<'_>, tolerance: u32) -> String {
    let (verdict, span) = (found.verdict, found.finding.span);
    let Some((row, near)) = found.row().zip(verdict.row) else {
        return if span.is_some() { "no scored row is in this file" } else { "it gives no line" }.into();
    };
    if verdict.outcome == FindingOutcome::OutOfScope {
        return format!(
            "the nearest row, {}, is {} away; the tolerance is {tolerance}",
            row.name,
            lines(near.distance)
        );
    }
    let mut reason = contact(span, row, near.distance);
    reason.extend([" (row ", &row.name, ")"]);
    if let (FindingOutcome::Repeat, Evidence::Flagged { by, .. }) =
        (verdict.outcome, found.trial.verdict_on(row).evidence)
    {
        let _ = write!(reason, ", already found by finding {}", by.id.number());
    }
    if verdict.rows_flagged > 1 {
        let _ = write!(reason, "; it also flags {}", counted(verdict.rows_flagged as usize - 1, "other row"));
    }
    reason
}

fn lines(distance: u32) -> String {
    counted(distance as usize, "line")
}

/// How a finding reaches a row that it flags.
fn contact(finding: Option<Span>, row: &Row, distance: u32) -> String {
    let Some(found) = finding else { return "it is in a file that is labelled as a whole".into() };
    let (noun, verb, s) = if found.start == found.end { ("line", "is", "s") } else { ("lines", "are", "") };
    match row.place.lines {
        None => format!("{noun} {found} {verb} in a file that is labelled as a whole"),
        Some(label) if distance == 0 => format!("{noun} {found} overlap{s} {label}"),
        Some(label) => format!("{noun} {found} {verb} {} from {label}, within the tolerance", lines(distance)),
    }
}
