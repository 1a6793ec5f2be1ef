//! Everything that the scores and the site are made from.

use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use super::content::Content;
use super::{CategoryId, Edition, Fixture, FixtureId, HeldOut, Row, Run, RunId, Scoring, SiteSettings};

/// A loaded workspace. Its lists are sorted by name.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub site: SiteSettings,
    pub scoring: Scoring,
    pub categories: TiVec<CategoryId, Category>,
    pub fixtures: TiVec<FixtureId, Fixture>,
    pub runs: TiVec<RunId, Run>,
    pub held_out: Vec<HeldOut>,
    /// Oldest first.
    pub editions: Vec<Edition>,
    pub content: Content,
}

/// A kind of bug. It exists once a row names it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Category {
    pub name: String,
    pub title: String,
    pub description: Option<String>,
    pub cwe: Vec<u32>,
}

impl Workspace {
    pub(crate) fn category_id(&self, name: &str) -> Option<CategoryId> {
        self.categories.binary_search_by(|category| category.name.as_str().cmp(name)).ok()
    }

    pub(crate) fn category(&self, name: &str) -> Option<&Category> {
        self.category_id(name).map(|id| &self.categories[id])
    }

    pub(crate) fn fixture(&self, name: &str) -> Option<&Fixture> {
        let id = self.fixtures.binary_search_by(|fixture| fixture.name.as_str().cmp(name)).ok()?;
        Some(&self.fixtures[id])
    }

    pub(crate) fn run(&self, name: &str) -> Option<&Run> {
        let id = self.runs.binary_search_by(|run| run.name.as_str().cmp(name)).ok()?;
        Some(&self.runs[id])
    }

    pub(crate) fn fixture_names(&self) -> impl Iterator<Item = &str> {
        self.fixtures.iter().map(|fixture| fixture.name.as_str())
    }

    pub(crate) fn run_names(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().map(|run| run.name.as_str())
    }

    /// Fixtures that name no language count as one more.
    pub(crate) fn has_several_languages(&self) -> bool {
        self.fixtures.raw.array_windows().any(|[a, b]| a.language != b.language)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.fixtures.iter().flat_map(|fixture| &fixture.rows)
    }

    pub(crate) fn cwes_of<'a>(&'a self, row: &'a Row) -> &'a [u32] {
        row.cwes(row.category.as_deref().and_then(|name| self.category(name)))
    }
}
