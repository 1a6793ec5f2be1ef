//! The page of all borderline labels.

use crate::model::{Row, RowKind};
use crate::route::Route;
use crate::view::Site;
use crate::view::parts::borderline::{Calls, agreement_by_run};
use crate::view::parts::pager::Pager;
use crate::view::parts::table::Table;

const LABELS_PER_PART: usize = 60;

/// One part of it.
pub(crate) struct BorderlinePage<'a> {
    pub by_run: Table<'a>,
    /// Each fixture's title, and its labels on this part.
    pub by_fixture: Vec<(&'a str, Vec<Calls<'a>>)>,
    pub pager: Pager<'a>,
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
            Some((fixture.title.as_str(), Calls::tables(site, fixture, rows)))
        };
        let by_fixture = pager.share_of(&rows, LABELS_PER_PART).chunk_by(|a, b| a.fixture == b.fixture);
        Self {
            by_run: agreement_by_run(&site.catalog, &site.scorecard.overall),
            by_fixture: by_fixture.filter_map(of_fixture).collect(),
            pager,
        }
    }
}
