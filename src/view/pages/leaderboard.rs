//! The front page, and the same page for each language and category.

use strum::VariantArray;

use super::article::Article;
use crate::model::{Count, Leaderboard, RunId, Slice, content};
use crate::score::RULES_VERSION;
use crate::text::{counted, first_of, list};
use crate::view::catalog::slice_title;
use crate::view::parts::chart::{self, Chart};
use crate::view::parts::figure::{Figure, figures_of};
use crate::view::parts::leaderboard::{LeaderboardTables, lead};
use crate::view::parts::table::Link;
use crate::view::wording::glossary::{self, Term};
use crate::view::{Catalog, Site};

/// A leaderboard with its charts and glossary.
pub(crate) struct LeaderboardPage<'a> {
    pub title: String,
    pub lead: String,
    /// What the category is.
    pub description: &'a str,
    pub leaderboard: LeaderboardTables<'a>,
    /// How far the top of the table can be trusted.
    pub reading: String,
    pub languages: Vec<Link<'a>>,
    pub categories: Vec<Link<'a>>,
    pub introduction: Option<Article<'a>>,
    pub charts: Vec<Chart<'a>>,
    pub terms: Vec<Term>,
    pub provenance: String,
}

impl<'a> LeaderboardPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, board: &'a Leaderboard) -> Self {
        let catalog = &site.catalog;
        let is_overall = board.slice == Slice::All;
        let links = |is_wanted: fn(&Slice) -> bool| {
            site.scorecard
                .slices
                .iter()
                .filter(|board| is_wanted(&board.slice))
                .map(|board| catalog.slice_link(&board.slice))
                .collect()
        };
        let introduction =
            catalog.workspace.content.pages.iter().find(|page| is_overall && page.role == content::Role::Introduction);
        let charts = content::ChartKind::VARIANTS.iter().copied().take(if is_overall { usize::MAX } else { 2 });
        let category = if let Slice::Category(id) = &board.slice { catalog.workspace.category(id) } else { None };
        let terms = figures_of(catalog, board).0.into_iter().map(Figure::term);
        Self {
            title: if is_overall {
                introduction.map_or(content::HOME_TITLE, |page| &page.title).into()
            } else {
                format!("{} leaderboard", slice_title(site.scorecard, &board.slice))
            },
            lead: lead(catalog, board),
            description: category.and_then(|category| category.description.as_deref()).unwrap_or_default(),
            leaderboard: LeaderboardTables::new(catalog, board, |_| true),
            reading: reading(catalog, board),
            languages: links(|slice| matches!(slice, Slice::Language(_))),
            categories: links(|slice| matches!(slice, Slice::Category(_))),
            introduction: introduction.map(|page| Article::new(site, page)),
            charts: charts
                .filter(|_| board.ranked().next().is_some())
                .map(|kind| chart::of_board(site, board, kind))
                .collect(),
            terms: [glossary::RANK].into_iter().chain(terms).chain([glossary::COVERAGE]).collect(),
            provenance: if is_overall { provenance(catalog) } else { String::new() },
        }
    }
}

fn reading<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard) -> String {
    let ranked: Vec<RunId> = board.ranked().map(|standing| standing.run).collect();
    let [leader, others @ ..] = ranked.as_slice() else { return String::new() };
    let level: Vec<&str> = others
        .iter()
        .filter(|&&run| board.standings[run].rank_range.is_some_and(|range| range.best == 1))
        .map(|&run| catalog.runs[run].label.as_str())
        .collect();
    let name = &catalog.runs[*leader].label;
    match level.len() {
        _ if others.is_empty() => String::new(),
        _ if ranked.iter().all(|&run| board.standings[run].figures.count(Count::Tp) == 0.0) => {
            "No ranked run found any of these bugs.".into()
        }
        0 => format!("{name} is ahead of every other run by more than chance."),
        1 | 2 => format!("On these rows, any gap from {name} to {} could be chance.", list(&level)),
        many => {
            format!("On these rows, any gap from {name} to {many} of the other {} runs could be chance.", others.len())
        }
    }
}

/// Who made the labels, and which labels and rules the figures come from.
pub(crate) fn provenance<'a>(catalog: &Catalog<'a>) -> String {
    let mut labellers: Vec<&str> =
        catalog.workspace.fixtures.iter().filter_map(|fixture| fixture.labelled_by.as_deref()).collect();
    labellers.sort_unstable();
    labellers.dedup();
    let credit = if labellers.is_empty() { String::new() } else { format!("Labels: {}. ", first_of(&labellers, 5)) };
    let tolerance = counted(catalog.workspace.scoring.tolerance as usize, "line");
    format!(
        "{credit}Scoring rules version {RULES_VERSION}, with a tolerance of {tolerance}. Corpus digest {}.",
        catalog.scorecard.corpus_digest
    )
}
