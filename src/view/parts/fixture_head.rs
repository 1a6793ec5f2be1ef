//! The top of every page of a fixture: its name, its tabs, and the search over its labels and files.

use super::table::Link;
use crate::model::{Fixture, RowKind};
use crate::route::{PartNumber, Route, Section};
use crate::view::Site;
use crate::view::wording::naming::{label_counts, language_title};

/// What the results, the code and the scans of a fixture all open with.
pub(crate) struct FixtureHead<'a> {
    pub fixture: &'a Fixture,
    /// Its language, its stack and how many labels it has.
    pub summary: String,
    pub results: Route<'a>,
    pub code: Option<Route<'a>>,
    /// Parts of the results that it has.
    pub sections: Vec<Link<'a>>,
    /// The script that lists its labels and files.
    pub index: Route<'a>,
}

impl<'a> FixtureHead<'a> {
    pub(crate) fn new(site: &'a Site<'a>, fixture: &'a Fixture) -> Self {
        let board = site.board_of(fixture);
        let labels = label_counts(board, &[RowKind::Vulnerable, RowKind::Safe, RowKind::Borderline]);
        let language = fixture.language.as_deref().map(language_title);
        let summary = [language, fixture.stack.clone(), (!labels.is_empty()).then(|| labels.join(", "))];
        let results = Route::Fixture(fixture, PartNumber::FIRST);
        let sections = [
            ("Labels", Section::Verdicts, !fixture.rows.is_empty()),
            ("Borderline", Section::Borderline, board.rows_of(RowKind::Borderline) > 0),
            ("Hallucinations", Section::Hallucinations, board.rows_of(RowKind::Control) > 0),
        ];
        let present = sections.into_iter().filter(|(.., is_present)| *is_present);
        Self {
            fixture,
            summary: summary.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            results,
            code: site.code[fixture.id].entrance(),
            sections: present.map(|(title, section, _)| Link::new(title, results.at(section))).collect(),
            index: Route::FixtureIndex(fixture),
        }
    }
}
