//! One fixture's page, and the tables of all fixtures and all categories.

use crate::model::{Category, Fixture, Leaderboard, RowKind, Slice};
use crate::route::{PartNumber, Route};
use crate::text::capitalised;
use crate::view::Site;
use crate::view::catalog::language_title;
use crate::view::parts::table::{Cell, Column, Table};

const LISTED_KINDS: [RowKind; 3] = [RowKind::Vulnerable, RowKind::Safe, RowKind::Borderline];

fn kind_columns() -> [Column; 3] {
    LISTED_KINDS.map(|kind| Column::number(capitalised(kind.key())))
}

fn kind_cells<'a>(board: &'a Leaderboard) -> [Cell<'a>; 3] {
    LISTED_KINDS.map(|kind| Cell::new(board.rows_of(kind).to_string()))
}

/// The page that lists the fixtures and the categories.
pub(crate) struct FixturesPage<'a> {
    pub fixtures: Table<'a>,
    pub categories: Table<'a>,
}

impl<'a> FixturesPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        Self { fixtures: fixtures_table(site), categories: categories_table(site) }
    }
}

pub(crate) fn fixtures_table<'a>(site: &'a Site<'a>) -> Table<'a> {
    let columns = ["Fixture", "Language", "Stack"].map(Column::text).into_iter().chain(kind_columns());
    let line = |fixture: &'a Fixture| {
        let name = Cell::new(&fixture.title).linked(Route::Fixture(fixture, PartNumber::FIRST));
        let language = Cell::new(fixture.language.as_deref().map(language_title).unwrap_or_default());
        let tail = [
            if fixture.has_control() { "yes".into() } else { "no".into() },
            site.board_of(fixture).scanned().count().to_string(),
        ];
        let head = [name, language, Cell::new(fixture.stack.clone().unwrap_or_default())];
        head.into_iter().chain(kind_cells(site.board_of(fixture))).chain(tail.map(Cell::new)).collect()
    };
    let columns = columns.chain([Column::number("Control"), Column::number("Runs")]);
    Table::new("Fixtures", columns, site.workspace.fixtures.iter().map(line))
}

pub(crate) fn categories_table<'a>(site: &'a Site<'a>) -> Table<'a> {
    let categories = &site.workspace.categories;
    let is_described = categories.iter().any(|category| category.description.is_some() || !category.cwe.is_empty());
    let line = |category: &Category| {
        let board = site.scorecard.leaderboard(&Slice::Category(category.name.clone()));

        let cwes: Vec<String> = category.cwe.iter().map(|cwe| format!("CWE-{cwe}")).collect();
        let about =
            is_described.then(|| Cell::new(category.description.clone().unwrap_or_default()).detailed(cwes.join(", ")));
        [Cell::new(&category.title).linked(Route::Leaderboard(&board.slice))]
            .into_iter()
            .chain(about)
            .chain(kind_cells(board))
            .collect()
    };
    let columns = [Column::text("Category")]
        .into_iter()
        .chain(is_described.then(|| Column::text("What it is")))
        .chain(kind_columns());
    Table::new("Categories", columns, categories.iter().map(line)).or_say("No row names a category.")
}
