//! The page of all borderline labels.

use crate::model::{Row, RowKind};
use crate::route::Route;
use crate::view::Site;
use crate::view::parts::borderline::{Calls, agreement_by_run};
use crate::view::parts::matrix::runs_left_out;
use crate::view::parts::pager::Pager;
use crate::view::parts::table::Table;

const LABELS_PER_PART: usize = 60;

/// One part of it.
pub(crate) struct BorderlinePage<'a> {
    pub by_run: Table<'a>,
    pub by_fixture: Vec<FixtureCalls<'a>>,
    pub pager: Pager<'a>,
}

/// One fixture's labels on this part.
pub(crate) struct FixtureCalls<'a> {
    pub title: &'a str,
    pub tables: Vec<Calls<'a>>,
    pub runs_left_out: Option<String>,
}

impl<'a> BorderlinePage<'a> {
    pub(crate) fn pager(site: &Site<'_>, route: Route<'a>) -> Pager<'a> {
        Pager::of_list(route, site.scorecard.overall.rows_of(RowKind::Borderline), LABELS_PER_PART)
    }

    pub(crate) fn new(site: &'a Site<'a>, route: Route<'a>) -> Self {
        let pager = Self::pager(site, route);
        let rows: Vec<&Row> = site.workspace.rows().filter(|row| row.kind == RowKind::Borderline).collect();
        let of_fixture = |rows: &[&'a Row]| {
            let fixture = &site.workspace.fixtures[rows.first()?.fixture];
            let tables = Calls::tables(site, fixture, rows);
            let runs_left_out = runs_left_out(site, fixture, tables.first()?.lines.len());
            Some(FixtureCalls { title: &fixture.title, tables, runs_left_out })
        };
        let by_fixture = pager.share_of(&rows, LABELS_PER_PART).chunk_by(|a, b| a.fixture == b.fixture);
        Self {
            by_run: agreement_by_run(&site.catalog, &site.scorecard.overall),
            by_fixture: by_fixture.filter_map(of_fixture).collect(),
            pager,
        }
    }
}
