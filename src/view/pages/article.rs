//! A Markdown page with its shortcodes filled in, and the list of posts.

use pulldown_cmark::Event;

use crate::highlight::{self, CodeLine};
use crate::model::content::{Block, CorpusFact, Heading, Inline, MarkdownPage, Piece, Setting};
use crate::model::{Metric, RunId, Slice};
use crate::route::Route;
use crate::text::list;
use crate::view::Site;
use crate::view::parts::chart::{self, Chart};
use crate::view::parts::figure::{Figure, Line, metrics_table};
use crate::view::parts::leaderboard::LeaderboardTables;
use crate::view::parts::table::{Cell, Table};
use crate::view::wording::{glossary, number};

/// A page with fewer sections than this needs no table of contents.
const FEWEST_FOR_CONTENTS: usize = 4;

/// One Markdown page.
pub(crate) struct Article<'a> {
    pub page: &'a MarkdownPage,
    pub contents: Vec<&'a Heading>,
    pub parts: Vec<Passage<'a>>,
}

/// A step of an article.
pub(crate) enum Passage<'a> {
    Markdown(&'a Event<'static>),
    Code(Vec<CodeLine>),
    Figure(Cell<'a>),
    Table(Table<'a>),
    Leaderboard(Box<LeaderboardTables<'a>>),
    Chart(Box<Chart<'a>>),
}

impl<'a> Article<'a> {
    pub(crate) fn new(site: &'a Site<'a>, page: &'a MarkdownPage) -> Self {
        let catalog = &site.catalog;
        let part = |piece: &'a Piece| match piece {
            Piece::Markdown(event) => Passage::Markdown(event),
            Piece::Code { language, text } => Passage::Code(highlight::lines(text, language)),
            Piece::Inline(inline) => Passage::Figure(figure(site, inline)),
            Piece::Block(Block::Leaderboard(slice)) => Passage::Leaderboard(
                LeaderboardTables::new(catalog, site.scorecard.leaderboard(slice), |_| true).into(),
            ),
            Piece::Block(Block::Chart(kind)) => {
                Passage::Chart(chart::of_board(site, &site.scorecard.overall, *kind).into())
            }
            Piece::Block(Block::Fixtures) => Passage::Table(super::fixtures::fixtures_table(site)),
            Piece::Block(Block::Categories) => Passage::Table(super::fixtures::categories_table(site)),
            Piece::Block(Block::Metrics) => Passage::Table(metrics_table()),
        };
        let sections: Vec<&Heading> = page.headings.iter().filter(|heading| heading.level <= 3).collect();
        Self {
            page,
            contents: if sections.len() < FEWEST_FOR_CONTENTS { Vec::new() } else { sections },
            parts: page.body.iter().map(part).collect(),
        }
    }
}

fn figure<'a>(site: &'a Site<'a>, inline: &'a Inline) -> Cell<'a> {
    let (catalog, workspace) = (&site.catalog, site.workspace);
    // A run that scanned none of the slice has a word in place of a figure.
    let of_run = |run: RunId, slice: &'a Slice, figure: Figure, text: String| {
        let figures = Line::new(catalog, site.scorecard.leaderboard(slice), run);
        figures.absence().map_or_else(|| Cell::new(text).linked(figures.href(figure)), Cell::new)
    };
    let standing = |run: RunId, slice: &Slice| &site.scorecard.leaderboard(slice).standings[run];
    let whole_page = Figure::Metric(Metric::Score);
    match inline {
        Inline::RunName(run) => Cell::new(&catalog.runs[*run].label).linked(catalog.runs[*run].route),
        Inline::Rank(run, slice) => {
            Cell::new(number::rank(standing(*run, slice).rank)).linked(Route::Leaderboard(slice))
        }
        Inline::Metric(run, metric, slice) => match standing(*run, slice).figures.value(*metric) {
            None => of_run(*run, slice, whole_page, number::DASH.into()),
            value => of_run(*run, slice, Figure::Metric(*metric), number::value(*metric, value)),
        },
        Inline::Count(run, count, slice) => {
            of_run(*run, slice, whole_page, number::count(standing(*run, slice).figures.count(*count)))
        }
        Inline::Corpus(fact) => {
            let count = match fact {
                CorpusFact::Fixtures => workspace.fixtures.len(),
                CorpusFact::Categories => workspace.categories.len(),
                CorpusFact::Runs => workspace.runs.len(),
                CorpusFact::Rows => workspace.rows().count(),
                CorpusFact::RowsOfKind(kind) => site.scorecard.overall.rows_of(*kind),
                CorpusFact::Unfound => site.analysis.review.unfound.len(),
            };
            Cell::new(number::count(count as f64))
        }
        Inline::Setting(Setting::Tolerance) => Cell::new(workspace.scoring.tolerance.to_string()),
        Inline::Setting(Setting::RankBy) => Cell::new(glossary::in_prose(catalog.scorecard.rules.rank_by)),
        Inline::Setting(Setting::LocalModels) => Cell::new(list(&workspace.scoring.local_llm_models)),
    }
}
