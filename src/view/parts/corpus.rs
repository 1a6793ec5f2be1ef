//! The tables of all fixtures and of all categories.

use super::table::{Cell, Column, Shown, Table};
use crate::model::{Finders, Leaderboard, RowKind, Scorecard};
use crate::view::Catalog;
use crate::view::wording::naming::language_title;

const LISTED_KINDS: [(RowKind, &str); 3] =
    [(RowKind::Vulnerable, "Bugs"), (RowKind::Safe, "Safe look-alikes"), (RowKind::Borderline, "Borderline")];

/// Only the kinds that the corpus has.
fn kinds(scorecard: &Scorecard) -> impl Iterator<Item = (RowKind, &'static str)> {
    LISTED_KINDS.into_iter().filter(|(kind, _)| scorecard.overall.rows_of(*kind) > 0)
}

fn columns(scorecard: &Scorecard, name: &str) -> Vec<Column> {
    let counts = kinds(scorecard).map(|(kind, title)| Column::number(title).descending(kind.key()));
    let unfound = Column::number("Found by no scanner").descending("unfound").shown(Shown::Wide);
    [Column::name(name)].into_iter().chain(counts).chain([unfound]).collect()
}

fn line<'a>(scorecard: &Scorecard, name: Cell<'a>, board: &Leaderboard) -> Vec<Cell<'a>> {
    let counts = kinds(scorecard).map(|(kind, _)| board.rows_of(kind)).chain([board.bugs_with(Finders::None)]);
    [name].into_iter().chain(counts.map(|count| Cell::count(count as f64))).collect()
}

pub(crate) fn fixtures_table<'a>(catalog: &Catalog<'a>) -> Table<'a> {
    let scorecard = catalog.scorecard;
    let lines = scorecard.fixtures.iter_enumerated().zip(catalog.fixtures()).map(|((id, fixture), board)| {
        let about: Vec<String> =
            fixture.language.as_deref().map(language_title).into_iter().chain(fixture.stack.clone()).collect();
        let note = (!about.is_empty()).then(|| about.join(" · "));
        line(scorecard, Cell::new(&fixture.title).linked(catalog.fixture_href(id)).noted(note), board)
    });
    Table::new("Fixtures", columns(scorecard, "Fixture"), lines).sortable()
}

pub(crate) fn categories_table<'a>(catalog: &Catalog<'a>) -> Table<'a> {
    let scorecard = catalog.scorecard;
    let lines = scorecard.categories.iter().zip(catalog.categories()).map(|(category, board)| {
        let cwes = category.cwe.iter().map(|cwe| format!("CWE-{cwe}")).collect::<Vec<_>>();
        let about: Vec<String> =
            category.description.clone().into_iter().chain((!cwes.is_empty()).then(|| cwes.join(", "))).collect();
        let name = Cell::from(catalog.slice_link(&board.slice)).noted((!about.is_empty()).then(|| about.join(" ")));
        line(scorecard, name, board)
    });
    Table::new("Categories", columns(scorecard, "Category"), lines).sortable().or_say("No label names a category.")
}
