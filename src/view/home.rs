//! The front page, and the same page for each language and category.

use super::article::Article;
use super::chart::{self, Chart};
use super::figure::{Figure, figures_of};
use super::glossary::{self, Term};
use super::leaderboard::{Leaderboard, lead};
use super::{Catalog, Link, Site};
use crate::model::content::{self, Role};
use crate::model::{Count, Slice};
use crate::score::{Board, RULES_VERSION};
use crate::text::{counted, first_of, list};

/// A leaderboard with its charts and glossary.
pub(crate) struct LeaderboardPage<'a> {
    pub title: String,
    pub lead: String,
    /// What the category is.
    pub description: &'a str,
    pub leaderboard: Leaderboard,
    /// How far the top of the table can be trusted.
    pub reading: String,
    pub languages: Vec<Link>,
    pub categories: Vec<Link>,
    pub introduction: Option<Article<'a>>,
    pub charts: Vec<Chart>,
    pub terms: Vec<Term>,
    pub provenance: String,
}

impl<'a> LeaderboardPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, board: &Board) -> Self {
        let catalog = &site.catalog;
        let is_overall = board.slice == Slice::All;
        let links = |is_wanted: fn(&Slice) -> bool| {
            site.boards
                .iter()
                .filter(|board| is_wanted(&board.slice))
                .map(|board| catalog.slice_link(&board.slice))
                .collect()
        };
        let introduction =
            catalog.workspace.content.pages.iter().find(|page| is_overall && page.role == Role::Introduction);
        let charts = content::Chart::ALL.into_iter().take(if is_overall { usize::MAX } else { 2 });
        let category = if let Slice::Category(id) = &board.slice { catalog.workspace.category(id) } else { None };
        let terms = figures_of(catalog, board).0.into_iter().map(Figure::term);
        Self {
            title: if is_overall {
                introduction.map_or(content::HOME_TITLE, |page| &page.title).into()
            } else {
                format!("{} leaderboard", catalog.slice_title(&board.slice))
            },
            lead: lead(catalog, board),
            description: category.and_then(|category| category.description.as_deref()).unwrap_or_default(),
            leaderboard: Leaderboard::new(catalog, board, |_| true),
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

fn reading(catalog: &Catalog<'_>, board: &Board) -> String {
    let ranked: Vec<usize> = board.ranked().collect();
    let [leader, others @ ..] = ranked.as_slice() else { return String::new() };
    let level: Vec<&str> = others
        .iter()
        .filter(|&&run| !board.lead(*leader, run).1)
        .map(|&run| catalog.runs[run].label.as_str())
        .collect();
    let name = &catalog.runs[*leader].label;
    match level.len() {
        _ if others.is_empty() => String::new(),
        _ if ranked.iter().all(|&run| board.standings[run].counts[Count::Tp] == 0.0) => {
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
pub(super) fn provenance(catalog: &Catalog<'_>) -> String {
    let mut labellers: Vec<&str> =
        catalog.workspace.fixtures.iter().filter_map(|fixture| fixture.labelled_by.as_deref()).collect();
    labellers.sort_unstable();
    labellers.dedup();
    let credit = if labellers.is_empty() { String::new() } else { format!("Labels: {}. ", first_of(&labellers, 5)) };
    let tolerance = counted(catalog.workspace.scoring.tolerance as usize, "line");
    format!(
        "{credit}Scoring rules version {RULES_VERSION}, with a tolerance of {tolerance}. Corpus digest {}.",
        catalog.scores.corpus_digest()
    )
}
