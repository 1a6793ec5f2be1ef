//! One fixture's page, and the tables of all fixtures and all categories.

use super::borderline::Borderline;
use super::catalog::{RowCard, language_title};
use super::evidence::finding_links;
use super::excerpt::{self, ExcerptLine};
use super::figure::{Figure, Figures};
use super::leaderboard::Leaderboard;
use super::matrix::Matrix;
use super::pager::{self, Pager};
use super::table::{Cell, Column, Table};
use super::{Catalog, Fact, Site, facts, glossary};
use crate::model::{Category, Count, Fixture, Metric, RowKind, Slice};
use crate::score::RowAt;
use crate::score::{Board, FindingOutcome};
use crate::text::{capitalised, list};
use crate::urls;

/// A fixture's page, or one part of it.
pub(crate) struct FixturePage<'a> {
    pub title: &'a str,
    pub description: &'a str,
    pub facts: Vec<Fact>,
    pub leaderboard: Leaderboard,
    pub matrix: Matrix<'a>,
    pub borderline: Borderline<'a>,
    /// On the first part only.
    pub hallucinations: Option<Table>,
    /// Why there are no excerpts.
    pub code_note: &'static str,
    pub rows: Vec<LabelEntry<'a>>,
    pub pager: Pager,
}

/// A row and its code.
pub(crate) struct LabelEntry<'a> {
    pub row: &'a RowCard<'a>,
    /// Its CWEs and severity.
    pub details: String,
    pub excerpt: Vec<ExcerptLine<'a>>,
    pub is_whole_file: bool,
    pub dispute: Option<String>,
}

pub(crate) fn parts(catalog: &Catalog<'_>, fixture: usize) -> impl Iterator<Item = Pager> + use<> {
    let card = &catalog.fixtures[fixture];
    Pager::split(&card.link.href, card.rows.len(), pager::ROWS)
}

impl<'a> FixturePage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, index: usize, pager: Pager) -> Self {
        let catalog = &site.catalog;
        let (fixture, card, board) =
            (&catalog.workspace.fixtures[index], &catalog.fixtures[index], &site.fixture_boards[index]);
        let rows: Vec<RowAt> = pager.range(0, fixture.rows.len()).map(|row| (index, row)).collect();
        let borderline: Vec<RowAt> =
            rows.iter().copied().filter(|&(_, row)| fixture.rows[row].kind == RowKind::Borderline).collect();
        let entry = |&(_, place): &RowAt| {
            let row = &fixture.rows[place];
            let code = card.code(&row.file);
            let cwes = catalog.workspace.cwes_of(row).iter().map(|cwe| format!(" · CWE-{cwe}"));
            LabelEntry {
                row: &card.rows[place],
                details: cwes.chain(row.severity.iter().map(|severity| format!(" · {severity}"))).collect(),
                excerpt: row
                    .extent
                    .lines()
                    .map_or_else(|| excerpt::whole(code), |span| excerpt::around(code, Some(span), &[])),
                dispute: catalog.dispute(
                    format_args!("{} row {}", fixture.name, row.id),
                    format_args!("Label: {}", card.rows[place].summary),
                    &pager,
                    &card.rows[place].anchor,
                ),
                is_whole_file: row.extent.lines().is_none(),
            }
        };
        let kinds = RowKind::ALL.map(|kind| (board.rows_of(kind), kind));
        let kinds: Vec<String> = kinds
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, kind)| format!("{count} {}", kind.name()))
            .collect();
        Self {
            title: &fixture.title,
            description: fixture.description.as_deref().unwrap_or_default(),
            facts: facts([
                ("Language", fixture.language.as_deref().map(language_title)),
                ("Stack", fixture.stack.clone()),
                ("Rows", Some(if kinds.is_empty() { "none".into() } else { list(&kinds) })),
                ("Labels", fixture.labelled_by.clone()),
                ("Repository", fixture.repository.clone()),
                ("Commit", fixture.commit.clone()),
            ]),
            leaderboard: Leaderboard::new(catalog, board, |_| true),
            matrix: Matrix::of_verdicts(catalog, &rows, &board.scanned().collect::<Vec<_>>()),
            borderline: Borderline::new(catalog, board, &borderline),
            hallucinations: pager.is_first().then(|| hallucinations(catalog, board, index)),
            code_note: match (&fixture.source, &card.upstream) {
                (Some(_), _) => "",
                (None, Some(_)) => {
                    "The source is not stored here, so each location links to its lines in the app's own repository."
                }
                (None, None) => {
                    "There is no code to show: this fixture has neither its source nor a repository and commit."
                }
            },
            rows: rows.iter().map(entry).collect(),
            pager,
        }
    }
}

fn hallucinations(catalog: &Catalog<'_>, board: &Board, fixture: usize) -> Table {
    let line = |run: usize| {
        let rate = Figures::new(catalog, board, run).cell(Figure::Metric(Metric::HallucinationRate));
        let links = finding_links(catalog, run, fixture, FindingOutcome::Hallucination);
        vec![catalog.runs[run].cell(), rate, Cell { links, ..Cell::default() }]
    };
    let runs = board.scanned().filter(|&run| board.standings[run].counts[Count::Hallucinations] > 0.0);
    let why_none = if board.rows_of(RowKind::Control) > 0 {
        "No run reported anything in the known-safe file."
    } else {
        "This fixture has no known-safe control, so hallucinations cannot be measured on it."
    };
    let columns = [Column::text("Run"), glossary::column(Metric::HallucinationRate), Column::text("Findings")];
    Table::new("Hallucinations", columns, runs.map(line)).or_say(why_none)
}

const LISTED_KINDS: [RowKind; 3] = [RowKind::Vulnerable, RowKind::Safe, RowKind::Borderline];

fn kind_columns() -> [Column; 3] {
    LISTED_KINDS.map(|kind| Column::number(capitalised(kind.name())))
}

fn kind_cells(board: &Board) -> [Cell; 3] {
    LISTED_KINDS.map(|kind| Cell::new(board.rows_of(kind).to_string()))
}

/// The page that lists the fixtures and the categories.
pub(crate) struct CorpusPage {
    pub fixtures: Table,
    pub categories: Table,
}

impl CorpusPage {
    pub(crate) fn new(site: &Site<'_>) -> Self {
        Self { fixtures: fixtures_table(site), categories: categories_table(site) }
    }
}

pub(super) fn fixtures_table(site: &Site<'_>) -> Table {
    let columns = ["Fixture", "Language", "Stack"].map(Column::text).into_iter().chain(kind_columns());
    let line = |(index, fixture): (usize, &Fixture)| {
        let name = Cell::new(&fixture.title).linked(&site.catalog.fixtures[index].link.href);
        let language = Cell::new(fixture.language.as_deref().map(language_title).unwrap_or_default());
        let tail = [
            if fixture.has_control() { "yes".into() } else { "no".into() },
            site.fixture_boards[index].scanned().count().to_string(),
        ];
        let head = [name, language, Cell::new(fixture.stack.clone().unwrap_or_default())];
        head.into_iter().chain(kind_cells(&site.fixture_boards[index])).chain(tail.map(Cell::new)).collect()
    };
    let columns = columns.chain([Column::number("Control"), Column::number("Runs")]);
    Table::new("Fixtures", columns, site.catalog.workspace.fixtures.iter().enumerate().map(line))
}

pub(super) fn categories_table(site: &Site<'_>) -> Table {
    let categories = &site.catalog.workspace.categories;
    let is_described = categories.iter().any(|category| category.description.is_some() || !category.cwe.is_empty());
    let line = |category: &Category| {
        let slice = Slice::Category(category.id.clone());

        let cwes: Vec<String> = category.cwe.iter().map(|cwe| format!("CWE-{cwe}")).collect();
        let about =
            is_described.then(|| Cell::new(category.description.clone().unwrap_or_default()).detailed(cwes.join(", ")));
        [Cell::new(&category.title).linked(urls::leaderboard(&slice))]
            .into_iter()
            .chain(about)
            .chain(kind_cells(site.board(&slice)))
            .collect()
    };
    let columns = [Column::text("Category")]
        .into_iter()
        .chain(is_described.then(|| Column::text("What it is")))
        .chain(kind_columns());
    Table::new("Categories", columns, categories.iter().map(line)).or_say("No row names a category.")
}
