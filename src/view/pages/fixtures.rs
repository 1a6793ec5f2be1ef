//! The page that lists the fixtures and the categories.

use crate::model::RowKind;
use crate::view::Catalog;
use crate::view::parts::corpus::{categories_table, fixtures_table};
use crate::view::parts::table::Table;
use crate::view::wording::coverage::scope;

/// The whole corpus.
pub(crate) struct FixturesPage<'a> {
    pub scope: String,
    pub fixtures: Table<'a>,
    pub categories: Table<'a>,
    pub has_borderline: bool,
}

impl<'a> FixturesPage<'a> {
    pub(crate) fn new(catalog: &'a Catalog<'a>) -> Self {
        let overall = &catalog.scorecard.overall;
        Self {
            scope: scope(catalog.scorecard, overall),
            fixtures: fixtures_table(catalog),
            categories: categories_table(catalog),
            has_borderline: overall.rows_of(RowKind::Borderline) > 0,
        }
    }
}
