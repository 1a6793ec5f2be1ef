//! The borderline rows (D4): how each run called them.

use super::figure::{Figure, Figures};
use super::matrix::Matrix;
use super::pager::{self, Pager};
use super::table::{Cell, Column, Table};
use super::{Catalog, Site, number, verdict};
use crate::model::{Count, Metric, RowKind};
use crate::score::RowAt;
use crate::score::{Board, RowOutcome};
use crate::text::capitalised;
use crate::urls;

/// Agreement by run and by row.
pub(crate) struct Borderline<'a> {
    pub by_run: Table,
    pub by_row: Matrix<'a>,
}

impl<'a> Borderline<'a> {
    /// `rows` are those of the board's borderline rows that are on this page.
    pub(super) fn new(catalog: &'a Catalog<'a>, board: &Board, rows: &[RowAt]) -> Self {
        let runs: Vec<usize> = board.scanned().collect();
        let agreement = Figure::Metric(Metric::BorderlineAgreement);
        let sides =
            [(RowOutcome::Agreed, Count::BorderlineAgreed), (RowOutcome::Disagreed, Count::BorderlineDisagreed)];
        let columns = sides.map(|(outcome, count)| Column {
            key: count.key(),
            ..Column::number(capitalised(verdict::of_row(outcome).word))
        });
        let line = |&run: &usize| {
            let counts = sides.map(|(_, count)| Cell::new(number::count(board.standings[run].counts[count])));
            [catalog.runs[run].cell()]
                .into_iter()
                .chain(counts)
                .chain([Figures::new(catalog, board, run).cell(agreement)])
                .collect()
        };
        let columns = [Column::text("Run")].into_iter().chain(columns).chain([agreement.column()]);
        Self {
            by_run: Table::new("Borderline agreement by run", columns, runs.iter().map(line))
                .or_say("No run has scanned these rows."),
            by_row: Matrix::of_agreement(catalog, rows, &runs),
        }
    }
}

/// The page of all borderline rows, or one part of it.
pub(crate) struct BorderlinePage<'a> {
    pub borderline: Borderline<'a>,
    pub pager: Pager,
}

pub(crate) fn parts(catalog: &Catalog<'_>) -> impl Iterator<Item = Pager> + use<> {
    Pager::split(urls::BORDERLINE, catalog.scores.rows_of_kind(RowKind::Borderline).count(), pager::ROWS)
}

impl<'a> BorderlinePage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, pager: Pager) -> Self {
        let rows: Vec<RowAt> = site.catalog.scores.rows_of_kind(RowKind::Borderline).collect();
        Self { borderline: Borderline::new(&site.catalog, site.overall(), &rows[pager.range(0, rows.len())]), pager }
    }
}
