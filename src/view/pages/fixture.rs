//! One fixture's page, and the tables of all fixtures and all categories.

use strum::VariantArray;

use crate::model::{Count, FindingOutcome, Fixture, Leaderboard, Metric, Row, RowKind, Run, RunId};
use crate::route::{PartNumber, Route};
use crate::text::list;
use crate::view::Site;
use crate::view::catalog::language_title;
use crate::view::parts::borderline::Borderline;
use crate::view::parts::excerpt::{self, ExcerptLine};
use crate::view::parts::fact::{Fact, facts};
use crate::view::parts::figure::{Figure, Line, metric_column};
use crate::view::parts::leaderboard::LeaderboardTables;
use crate::view::parts::matrix::Matrix;
use crate::view::parts::pager::{self, Pager};
use crate::view::parts::table::{Cell, Column, Table};
use crate::view::site::RowCard;

/// A fixture's page, or one part of it.
pub(crate) struct FixturePage<'a> {
    pub title: &'a str,
    pub description: &'a str,
    pub facts: Vec<Fact>,
    pub leaderboard: LeaderboardTables<'a>,
    pub matrix: Matrix<'a>,
    pub borderline: Borderline<'a>,
    /// On the first part only.
    pub hallucinations: Option<Table<'a>>,
    /// Why there are no excerpts.
    pub code_note: &'static str,
    pub rows: Vec<LabelEntry<'a>>,
    pub pager: Pager<'a>,
}

/// A row and its code.
pub(crate) struct LabelEntry<'a> {
    pub row: RowCard<'a>,
    /// Its CWEs and severity.
    pub details: String,
    pub excerpt: Vec<ExcerptLine<'a>>,
    pub is_whole_file: bool,
    pub dispute: Option<String>,
}

impl<'a> FixturePage<'a> {
    pub(crate) fn pager(fixture: &'a Fixture, part: PartNumber) -> Pager<'a> {
        Pager::new(Route::Fixture(fixture, part), fixture.rows.len(), pager::ROWS)
    }

    pub(crate) fn new(site: &'a Site<'a>, fixture: &'a Fixture, part: PartNumber) -> Self {
        let (catalog, board, pager) = (&site.catalog, site.board_of(fixture), Self::pager(fixture, part));
        let rows: Vec<&Row> = fixture.rows.raw[pager.range(0, fixture.rows.len())].iter().collect();
        let borderline: Vec<&Row> = rows.iter().copied().filter(|row| row.kind == RowKind::Borderline).collect();
        let runs: Vec<&Run> =
            board.scanned().map(|standing| standing.run).map(|run| &site.workspace.runs[run]).collect();
        let entry = |&row: &&'a Row| {
            let (code, card) = (site.code(fixture, &row.place.file), site.card(row));
            let cwes = site.workspace.cwes_of(row).iter().map(|cwe| format!(" · CWE-{cwe}"));
            LabelEntry {
                details: cwes.chain(row.severity.iter().map(|severity| format!(" · {severity}"))).collect(),
                excerpt: row
                    .place
                    .lines
                    .map_or_else(|| excerpt::whole(code), |span| excerpt::around(code, Some(span), &[])),
                dispute: site.dispute(card.href, || {
                    [format!("{} row {}", fixture.name, row.name), format!("Label: {}", card.summary)]
                }),
                is_whole_file: row.place.lines.is_none(),
                row: card,
            }
        };
        let kinds = RowKind::VARIANTS.iter().map(|&kind| (board.rows_of(kind), kind));
        let kinds: Vec<String> =
            kinds.filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {}", kind.key())).collect();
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
            leaderboard: LeaderboardTables::new(catalog, board, |_| true),
            matrix: Matrix::of_verdicts(site, &rows, &runs),
            borderline: Borderline::new(site, board, &borderline),
            hallucinations: pager.is_first().then(|| hallucinations(site, board, fixture)),
            code_note: match (&fixture.source, fixture.repository.as_ref().and(fixture.commit.as_ref())) {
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

fn hallucinations<'a>(site: &'a Site<'a>, board: &'a Leaderboard, fixture: &'a Fixture) -> Table<'a> {
    let catalog = &site.catalog;
    let line = |run: RunId| {
        let rate = Line::new(catalog, board, run).cell(Figure::Metric(Metric::HallucinationRate));
        let links = super::evidence::finding_links(
            site.scores.scan(&site.workspace.runs[run], fixture),
            FindingOutcome::Hallucination,
        );
        vec![catalog.runs[run].cell(), rate, Cell { links, ..Cell::default() }]
    };
    let runs = board
        .scanned()
        .map(|standing| standing.run)
        .filter(|&run| board.standings[run].figures.count(Count::Hallucinations) > 0.0);
    let why_none = if board.rows_of(RowKind::Control) > 0 {
        "No run reported anything in the known-safe file."
    } else {
        "This fixture has no known-safe control, so hallucinations cannot be measured on it."
    };
    let columns = [Column::text("Run"), metric_column(Metric::HallucinationRate), Column::text("Findings")];
    Table::new("Hallucinations", columns, runs.map(line)).or_say(why_none)
}
