//! Rows against runs: each cell is a verdict that links to its reason.

use strum::VariantArray;

use crate::model::{Coverage, Metric, Row, RowKind, RowOutcome, Run};
use crate::route::Href;
use crate::score::Counts;
use crate::view::Site;
use crate::view::catalog::RunName;
use crate::view::site::RowCard;
use crate::view::wording::number;
use crate::view::wording::verdict::{self, Verdict};

/// A table of verdicts.
pub(crate) struct Matrix<'a> {
    pub name: &'static str,
    /// What the last column counts.
    pub tally_title: &'static str,
    pub runs: Vec<&'a RunName<'a>>,
    pub lines: Vec<MatrixLine<'a>>,
    /// What each symbol in it means.
    pub legend: Vec<Verdict>,
    pub has_mixed: bool,
}

/// One row's verdicts.
pub(crate) struct MatrixLine<'a> {
    pub row: RowCard<'a>,
    /// Empty where all the rows are of one fixture.
    pub fixture: &'a str,
    /// For each run: its verdict, or why it has none.
    pub cells: Vec<MatrixCell<'a>>,
    pub tally: String,
}

/// One run on one row.
pub(crate) enum MatrixCell<'a> {
    Judged(Verdict, Href<'a>),
    Unscanned(Coverage),
}

impl<'a> Matrix<'a> {
    /// Any rows, with how many runs flagged each.
    pub(crate) fn of_verdicts(site: &'a Site<'a>, rows: &[&'a Row], runs: &[&'a Run]) -> Self {
        Self::new(site, ("Verdicts", "Runs that flag it"), rows, runs, |row| {
            let flagged = runs.iter().filter(|run| site.scores.row(run, row).is_flagged());
            match row.kind {
                RowKind::Shadowed => number::DASH.into(),
                _ => format!("{} of {}", flagged.count(), runs.len()),
            }
        })
    }

    /// Borderline rows, with how many runs agreed on each.
    pub(crate) fn of_agreement(site: &'a Site<'a>, rows: &[&'a Row], runs: &[&'a Run]) -> Self {
        Self::new(site, ("Borderline agreement", "Runs that agree"), rows, runs, |row| {
            let counts: Counts = runs.iter().map(|run| site.scores.row(run, row).counts()).sum();
            counts.ratio(Metric::BorderlineAgreement).map(number::ratio).unwrap_or_default()
        })
    }

    fn new(
        site: &'a Site<'a>,
        (name, tally_title): (&'static str, &'static str),
        rows: &[&'a Row],
        runs: &[&'a Run],
        tally: impl Fn(&Row) -> String,
    ) -> Self {
        let is_one_fixture = rows.iter().all(|row| row.fixture == rows[0].fixture);
        let line = |&row: &&'a Row| {
            let cell = |&run: &&'a Run| match site.scores.row(run, row) {
                scored if scored.scan.is_usable() => {
                    MatrixCell::Judged(verdict::over_trials(scored), site.verdict_href(run, row))
                }
                scored => MatrixCell::Unscanned(scored.scan.coverage()),
            };
            let fixture = if is_one_fixture { "" } else { &site.workspace.fixtures[row.fixture].title };
            MatrixLine { row: site.card(row), fixture, cells: runs.iter().map(cell).collect(), tally: tally(row) }
        };
        let lines: Vec<MatrixLine<'_>> = rows.iter().map(line).collect();
        let cells = || lines.iter().flat_map(|line| &line.cells);
        let shown =
            || cells().filter_map(|cell| if let MatrixCell::Judged(verdict, _) = cell { Some(verdict) } else { None });
        let keys = RowOutcome::VARIANTS.iter().copied().map(verdict::of_row);
        Self {
            legend: keys.filter(|key| shown().any(|verdict| verdict.word == key.word)).collect(),
            has_mixed: shown().any(|verdict| verdict.tone == verdict::Tone::Mixed),
            runs: runs.iter().map(|run| &site.catalog.runs[run.id]).collect(),
            name,
            tally_title,
            lines,
        }
    }
}
