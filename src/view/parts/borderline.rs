//! The borderline rows (D4): how each run called them.

use super::figure::{Figure, Line};
use super::matrix::Matrix;
use super::table::{Cell, Column, Table};
use crate::model::{Count, Leaderboard, Metric, Row, RowOutcome, RunId};
use crate::text::capitalised;
use crate::view::Site;
use crate::view::wording::{number, verdict};

/// Agreement by run and by row.
pub(crate) struct Borderline<'a> {
    pub by_run: Table<'a>,
    pub by_row: Matrix<'a>,
}

impl<'a> Borderline<'a> {
    /// `rows` are those of the board's borderline rows that are on this page.
    pub(crate) fn new(site: &'a Site<'a>, board: &'a Leaderboard, rows: &[&'a Row]) -> Self {
        let catalog = &site.catalog;
        let runs: Vec<RunId> = board.scanned().map(|standing| standing.run).collect();
        let agreement = Figure::Metric(Metric::BorderlineAgreement);
        let sides =
            [(RowOutcome::Agreed, Count::BorderlineAgreed), (RowOutcome::Disagreed, Count::BorderlineDisagreed)];
        let columns = sides.map(|(outcome, count)| Column {
            key: count.key(),
            ..Column::number(capitalised(verdict::of_row(outcome).word))
        });
        let line = |&run: &RunId| {
            let counts = sides.map(|(_, count)| Cell::new(number::count(board.standings[run].figures.count(count))));
            [catalog.runs[run].cell()]
                .into_iter()
                .chain(counts)
                .chain([Line::new(catalog, board, run).cell(agreement)])
                .collect()
        };
        let columns = [Column::text("Run")].into_iter().chain(columns).chain([agreement.column()]);
        Self {
            by_run: Table::new("Borderline agreement by run", columns, runs.iter().map(line))
                .or_say("No run has scanned these rows."),
            by_row: Matrix::of_agreement(
                site,
                rows,
                &runs.iter().map(|&run| &site.workspace.runs[run]).collect::<Vec<_>>(),
            ),
        }
    }
}
