//! The page of all borderline rows.

use crate::model::{Row, RowKind};
use crate::route::Route;
use crate::view::Site;
use crate::view::parts::borderline::Borderline;
use crate::view::parts::pager::{self, Pager};

/// One part of it.
pub(crate) struct BorderlinePage<'a> {
    pub borderline: Borderline<'a>,
    pub pager: Pager<'a>,
}

impl<'a> BorderlinePage<'a> {
    pub(crate) fn pager(site: &Site<'_>, route: Route<'a>) -> Pager<'a> {
        Pager::new(route, site.scorecard.overall.rows_of(RowKind::Borderline), pager::ROWS)
    }

    pub(crate) fn new(site: &'a Site<'a>, route: Route<'a>) -> Self {
        let pager = Self::pager(site, route);
        let rows: Vec<&Row> = site.workspace.rows().filter(|row| row.kind == RowKind::Borderline).collect();
        Self { borderline: Borderline::new(site, &site.scorecard.overall, &rows[pager.range(0, rows.len())]), pager }
    }
}
