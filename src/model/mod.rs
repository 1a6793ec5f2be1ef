//! A workspace as plain, checked data. `load` builds it and every later stage only reads it.

mod config;
pub(crate) mod content;
mod fixture;
mod metric;
mod run;
mod scan;
mod span;

pub(crate) use config::{Scoring, Site};
pub(crate) use fixture::{Extent, Fixture, Label, Row, RowKind, Source, SourceFile, SourceText, row_kinds};
pub(crate) use metric::{Count, Metric};
pub(crate) use run::{Model, Run, RunInfo, ScanInfo};
pub(crate) use scan::{Finding, Health, PathChange, Scan, Trial};
pub(crate) use span::Span;

/// Everything that the scores and the site are made from. Each list is sorted by name.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub site: Site,
    pub scoring: Scoring,
    pub categories: Vec<Category>,
    pub fixtures: Vec<Fixture>,
    pub runs: Vec<Run>,
    pub content: content::Content,
}

/// A kind of bug. It exists once a row names it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Category {
    pub id: String,
    pub title: String,
    pub description: Option<String>,
    pub cwe: Vec<u32>,
}

/// A part of the corpus that has a leaderboard.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Slice {
    All,
    Language(String),
    Category(String),
    Fixture(String),
}

impl Slice {
    pub(crate) fn has_fixture(&self, fixture: &Fixture) -> bool {
        match self {
            Self::All => true,
            Self::Language(language) => fixture.language.as_ref() == Some(language),
            Self::Category(_) => fixture.rows.iter().any(|row| self.has_row(row)),
            Self::Fixture(name) => fixture.name == *name,
        }
    }

    /// Whether a row of one of the slice's fixtures is in the slice.
    pub(crate) fn has_row(&self, row: &Row) -> bool {
        match self {
            Self::Category(category) => row.category.as_ref() == Some(category),
            _ => true,
        }
    }
}

impl Workspace {
    pub(crate) fn category_index(&self, id: &str) -> Option<usize> {
        self.categories.binary_search_by(|category| category.id.as_str().cmp(id)).ok()
    }

    pub(crate) fn category(&self, id: &str) -> Option<&Category> {
        self.category_index(id).map(|index| &self.categories[index])
    }

    pub(crate) fn fixture_index(&self, name: &str) -> Option<usize> {
        self.fixtures.binary_search_by(|fixture| fixture.name.as_str().cmp(name)).ok()
    }

    pub(crate) fn run_index(&self, id: &str) -> Option<usize> {
        self.runs.binary_search_by(|run| run.id.as_str().cmp(id)).ok()
    }

    pub(crate) fn fixture_names(&self) -> impl Iterator<Item = &str> {
        self.fixtures.iter().map(|fixture| fixture.name.as_str())
    }

    pub(crate) fn run_ids(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().map(|run| run.id.as_str())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.fixtures.iter().flat_map(|fixture| &fixture.rows)
    }

    /// The CWEs that agree with a row: its own or, where it has none, its category's.
    pub(crate) fn cwes_of<'a>(&'a self, row: &'a Row) -> &'a [u32] {
        match row.category.as_deref().filter(|_| row.cwe.is_empty()).and_then(|id| self.category(id)) {
            Some(category) => &category.cwe,
            None => &row.cwe,
        }
    }

    /// The whole corpus, each language and each category. A sole language is the whole corpus again,
    /// so it is left out.
    pub(crate) fn slices(&self) -> Vec<Slice> {
        let mut languages: Vec<Option<&String>> = self.fixtures.iter().map(|f| f.language.as_ref()).collect();
        languages.sort();
        languages.dedup();
        if languages.len() == 1 {
            languages.clear();
        }
        let languages = languages.into_iter().flatten().cloned().map(Slice::Language);
        let categories = self.categories.iter().map(|category| Slice::Category(category.id.clone()));
        [Slice::All].into_iter().chain(languages).chain(categories).collect()
    }
}
