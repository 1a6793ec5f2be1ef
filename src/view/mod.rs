//! Turns scores into what each page and command shows. Every number, label and URL is made here,
//! so that templates only loop and branch.

pub(crate) mod article;
pub(crate) mod borderline;
mod catalog;
pub(crate) mod chart;
pub(crate) mod compare;
pub(crate) mod diff;
pub(crate) mod downloads;
pub(crate) mod evidence;
pub(crate) mod excerpt;
pub(crate) mod export;
mod figure;
pub(crate) mod fixture;
pub(crate) mod glossary;
pub(crate) mod home;
pub(crate) mod inspection;
pub(crate) mod leaderboard;
pub(crate) mod matrix;
pub(crate) mod number;
pub(crate) mod pager;
pub(crate) mod review;
pub(crate) mod robustness;
pub(crate) mod run;
pub(crate) mod scan;
pub(crate) mod schema;
pub(crate) mod shell;
pub(crate) mod table;
pub(crate) mod verdict;
pub(crate) mod verdict_export;

use rayon::prelude::*;

pub(crate) use catalog::Catalog;

use crate::model::Slice;
use crate::score::RowAt;
use crate::score::overlap::found_alone;
use crate::score::{Board, Scores};

/// What the pages of a site share.
pub(crate) struct Site<'a> {
    pub catalog: Catalog<'a>,
    /// The whole corpus first, then each language and category.
    pub boards: Vec<Board>,
    /// By fixture.
    pub fixture_boards: Vec<Board>,
    found_alone: Vec<Vec<RowAt>>,
}

impl<'a> Site<'a> {
    pub(crate) fn new(scores: &'a Scores<'a>) -> Self {
        let workspace = scores.workspace;
        let catalog = Catalog::new(scores);
        catalog.highlight_labelled_files();
        let of_fixture = |name: &String| Board::counted(scores, Slice::Fixture(name.clone()));
        Self {
            boards: workspace.slices().into_par_iter().map(|slice| Board::resampled(scores, slice)).collect(),
            fixture_boards: workspace.fixtures.par_iter().map(|fixture| of_fixture(&fixture.name)).collect(),
            found_alone: found_alone(scores),
            catalog,
        }
    }

    pub(crate) fn overall(&self) -> &Board {
        &self.boards[0]
    }

    fn board(&self, slice: &Slice) -> &Board {
        self.boards.iter().find(|board| board.slice == *slice).unwrap_or(self.overall())
    }
}

/// A link within the site, by its path from the root.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub text: String,
    pub href: String,
}

impl Link {
    fn new(text: impl Into<String>, href: impl Into<String>) -> Self {
        Self { text: text.into(), href: href.into() }
    }
}

/// One line of a list of facts.
pub(crate) struct Fact {
    pub name: &'static str,
    pub value: String,
    /// A link out of the site.
    pub url: Option<String>,
}

/// The facts that have a value.
fn facts<const N: usize>(all: [(&'static str, Option<String>); N]) -> Vec<Fact> {
    let fact = |(name, value): (&'static str, Option<String>)| {
        let url = value.clone().filter(|value| crate::urls::is_web_address(value));
        Some(Fact { name, value: value?, url })
    };
    all.into_iter().filter_map(fact).collect()
}
