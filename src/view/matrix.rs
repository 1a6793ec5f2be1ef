//! Rows against runs: each cell is a verdict that links to its reason.

use super::catalog::{RowCard, RunCard};
use super::verdict::{self, Verdict};
use super::{Catalog, glossary, number};
use crate::model::{Metric, RowKind};
use crate::score::RowAt;
use crate::score::{Counts, RowOutcome};

/// A table of verdicts.
pub(crate) struct Matrix<'a> {
    pub name: &'static str,
    /// What the last column counts.
    pub tally_title: &'static str,
    pub runs: Vec<&'a RunCard>,
    pub lines: Vec<MatrixLine<'a>>,
    /// What each symbol in it means.
    pub legend: Vec<Verdict>,
    pub has_mixed: bool,
}

/// One row's verdicts.
pub(crate) struct MatrixLine<'a> {
    pub row: &'a RowCard<'a>,
    /// Empty where all the rows are of one fixture.
    pub fixture: &'a str,
    /// For each run: its verdict, or why it has none.
    pub cells: Vec<Result<Verdict, &'static str>>,
    pub tally: String,
}

impl<'a> Matrix<'a> {
    /// Any rows, with how many runs flagged each.
    pub(super) fn of_verdicts(catalog: &'a Catalog<'a>, rows: &[RowAt], runs: &[usize]) -> Self {
        Self::new(catalog, ("Verdicts", "Runs that flag it"), rows, runs, |(fixture, row)| {
            let flagged = runs.iter().filter(|&&run| catalog.scores.scans[run][fixture].times_flagged(row) > 0);
            match catalog.workspace.fixtures[fixture].rows[row].kind {
                RowKind::Shadowed => number::DASH.into(),
                _ => format!("{} of {}", flagged.count(), runs.len()),
            }
        })
    }

    /// Borderline rows, with how many runs agreed on each.
    pub(super) fn of_agreement(catalog: &'a Catalog<'a>, rows: &[RowAt], runs: &[usize]) -> Self {
        Self::new(catalog, ("Borderline agreement", "Runs that agree"), rows, runs, |(fixture, row)| {
            let counts: Counts = runs.iter().map(|&run| catalog.scores.scans[run][fixture].counts_of_rows([row])).sum();
            counts.ratio(Metric::BorderlineAgreement).map(number::ratio).unwrap_or_default()
        })
    }

    fn new(
        catalog: &'a Catalog<'a>,
        (name, tally_title): (&'static str, &'static str),
        rows: &[RowAt],
        runs: &[usize],
        tally: impl Fn(RowAt) -> String,
    ) -> Self {
        let is_one_fixture = rows.iter().all(|(fixture, _)| *fixture == rows[0].0);
        let line = |&(fixture, row): &RowAt| {
            let cell = |&run: &usize| match &catalog.scores.scans[run][fixture] {
                scan if scan.coverage.is_usable() => Ok(verdict::over_trials(scan, row)),
                scan => Err(glossary::coverage(scan.coverage)),
            };
            let card = &catalog.fixtures[fixture];
            let title = if is_one_fixture { "" } else { &card.link.text };
            MatrixLine {
                row: &card.rows[row],
                fixture: title,
                cells: runs.iter().map(cell).collect(),
                tally: tally((fixture, row)),
            }
        };
        let lines: Vec<MatrixLine<'_>> = rows.iter().map(line).collect();
        let shown = || lines.iter().flat_map(|line| line.cells.iter().flatten());
        let outcomes = [
            RowOutcome::Found { agrees: true },
            RowOutcome::Missed,
            RowOutcome::LeftAlone,
            RowOutcome::FalseAlarm,
            RowOutcome::Hallucinated,
            RowOutcome::Agreed,
            RowOutcome::Disagreed,
            RowOutcome::Shadowed,
        ];
        Self {
            legend: outcomes
                .into_iter()
                .map(verdict::of_row)
                .filter(|key| shown().any(|verdict| verdict.word == key.word))
                .collect(),
            has_mixed: shown().any(|verdict| verdict.tone == verdict::Tone::Mixed),
            runs: runs.iter().map(|&run| &catalog.runs[run]).collect(),
            name,
            tally_title,
            lines,
        }
    }
}
