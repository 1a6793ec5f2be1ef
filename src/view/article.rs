//! A Markdown page with its shortcodes filled in, and the list of posts.

use pulldown_cmark::Event;

use super::chart::{self, Chart};
use super::figure::{Figure, Figures};
use super::leaderboard::Leaderboard;
use super::table::Table;
use super::{Link, Site, fixture, glossary, number};
use crate::highlight::{self, CodeLine};
use crate::model::content::{Block, CorpusFact, Heading, Inline, Page, Piece, Setting};
use crate::model::{Metric, Slice};
use crate::score::review::unfound;
use crate::text::list;
use crate::urls;

/// A page with fewer sections than this needs no table of contents.
const FEWEST_FOR_CONTENTS: usize = 4;

/// One Markdown page.
pub(crate) struct Article<'a> {
    pub page: &'a Page,
    pub contents: Vec<&'a Heading>,
    pub parts: Vec<Part<'a>>,
}

/// A step of an article.
pub(crate) enum Part<'a> {
    Markdown(&'a Event<'static>),
    Code(Vec<CodeLine>),
    /// Its `href` is empty where there is nothing to link to.
    Figure(Link),
    Table(Table),
    Leaderboard(Box<Leaderboard>),
    Chart(Box<Chart>),
}

impl<'a> Article<'a> {
    pub(crate) fn new(site: &Site<'_>, page: &'a Page) -> Self {
        let catalog = &site.catalog;
        let part = |piece: &'a Piece| match piece {
            Piece::Markdown(event) => Part::Markdown(event),
            Piece::Code { language, text } => Part::Code(highlight::lines(text, language)),
            Piece::Inline(inline) => Part::Figure(figure(site, inline)),
            Piece::Block(Block::Leaderboard(slice)) => {
                Part::Leaderboard(Leaderboard::new(catalog, site.board(slice), |_| true).into())
            }
            Piece::Block(Block::Chart(kind)) => Part::Chart(chart::of_board(site, site.overall(), *kind).into()),
            Piece::Block(Block::Fixtures) => Part::Table(fixture::fixtures_table(site)),
            Piece::Block(Block::Categories) => Part::Table(fixture::categories_table(site)),
            Piece::Block(Block::Metrics) => Part::Table(glossary::metrics_table()),
        };
        let sections: Vec<&Heading> = page.headings.iter().filter(|heading| heading.level <= 3).collect();
        Self {
            page,
            contents: if sections.len() < FEWEST_FOR_CONTENTS { Vec::new() } else { sections },
            parts: page.body.iter().map(part).collect(),
        }
    }
}

fn figure(site: &Site<'_>, inline: &Inline) -> Link {
    let (catalog, workspace) = (&site.catalog, site.catalog.workspace);
    // A run that scanned none of the slice has a word in place of a figure.
    let of_run = |run: usize, slice: &Slice, figure: Figure, text: String| {
        let figures = Figures::new(catalog, site.board(slice), run);
        figures.absence().map_or_else(|| Link::new(text, figures.href(figure)), |why| Link::new(why, ""))
    };
    let standing = |run: usize, slice: &Slice| &site.board(slice).standings[run];
    let whole_page = Figure::Metric(Metric::Score);
    match inline {
        Inline::RunName(run) => catalog.runs[*run].link(),
        Inline::Rank(run, slice) => Link::new(number::rank(standing(*run, slice).rank), urls::leaderboard(slice)),
        Inline::Metric(run, metric, slice) => match standing(*run, slice).counts.value(*metric) {
            None => of_run(*run, slice, whole_page, number::DASH.into()),
            value => of_run(*run, slice, Figure::Metric(*metric), number::value(*metric, value)),
        },
        Inline::Count(run, count, slice) => {
            of_run(*run, slice, whole_page, number::count(standing(*run, slice).counts[*count]))
        }
        Inline::Corpus(fact) => {
            let count = match fact {
                CorpusFact::Fixtures => workspace.fixtures.len(),
                CorpusFact::Categories => workspace.categories.len(),
                CorpusFact::Runs => workspace.runs.len(),
                CorpusFact::Rows => workspace.rows().count(),
                CorpusFact::RowsOfKind(kind) => site.overall().rows_of(*kind),
                CorpusFact::Unfound => unfound(catalog.scores).len(),
            };
            Link::new(number::count(count as f64), "")
        }
        Inline::Setting(Setting::Tolerance) => Link::new(workspace.scoring.tolerance.to_string(), ""),
        Inline::Setting(Setting::RankBy) => Link::new(glossary::in_prose(catalog.scores.rank_by), ""),
        Inline::Setting(Setting::LocalModels) => Link::new(list(&workspace.scoring.local_llm_models), ""),
    }
}

/// The list of posts.
pub(crate) struct BlogPage<'a> {
    pub posts: Vec<&'a Page>,
    pub has_feed: bool,
}

impl<'a> BlogPage<'a> {
    pub(crate) fn new(site: &Site<'a>) -> Self {
        Self { posts: site.catalog.workspace.content.posts(), has_feed: Feed::new(site).is_some() }
    }
}

/// The Atom feed. Its text is fit for XML.
pub(crate) struct Feed {
    pub title: String,
    pub home: String,
    pub address: String,
    /// Newest first, and never empty.
    pub entries: Vec<FeedEntry>,
}

/// One dated post.
pub(crate) struct FeedEntry {
    pub title: String,
    pub summary: String,
    pub address: String,
    pub date: jiff::civil::Date,
}

impl Feed {
    /// Nothing without a `base_url` or a dated post.
    pub(crate) fn new(site: &Site<'_>) -> Option<Self> {
        let workspace = site.catalog.workspace;
        let base_url = workspace.site.base_url.as_ref()?;
        let clean = |text: &str| crate::text::printable(text).into_owned();
        let entry = |post: &Page| {
            let summary = clean(post.description.as_deref().unwrap_or(&post.title));
            Some(FeedEntry {
                title: clean(&post.title),
                summary,
                address: urls::absolute(base_url, &post.path),
                date: post.date?,
            })
        };
        let entries: Vec<FeedEntry> = workspace.content.posts().into_iter().filter_map(entry).collect();
        let [home, address] = [urls::BLOG, urls::FEED].map(|path| urls::absolute(base_url, path));
        (!entries.is_empty()).then(|| Self { title: clean(&workspace.site.title), home, address, entries })
    }
}
