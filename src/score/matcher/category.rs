//! What kind of bug a finding names, and whether that agrees with a row.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use crate::model::{CategoryId, Finding, Fixture, RowId, Run, Workspace};

/// One run's words for the corpus's categories.
#[derive(Default)]
pub(crate) struct Vocabulary<'w> {
    /// For each rule that the run reports and `run.json` maps to a category of the corpus.
    by_rule: FxHashMap<&'w str, CategoryId>,
    /// By their names in lower case.
    categories: FxHashMap<String, CategoryId>,
    /// In bytes. Most rule ids are much longer, and need no look-up.
    longest_name: usize,
}

impl<'w> Vocabulary<'w> {
    pub(crate) fn of(workspace: &'w Workspace, run: &'w Run) -> Self {
        let categories = workspace.categories.iter_enumerated();
        let mut vocabulary = Self {
            by_rule: FxHashMap::default(),
            longest_name: workspace.categories.iter().map(|category| category.name.len()).max().unwrap_or(0),
            categories: categories.map(|(id, category)| (category.name.to_lowercase(), id)).collect(),
        };
        if !run.info.categories.entries.is_empty() {
            let rules: FxHashSet<&str> = run.findings().filter_map(|finding| finding.rule.as_deref()).collect();
            let mapped = |rule| Some((rule, vocabulary.named(run.info.categories.category_of(rule)?)?));
            vocabulary.by_rule = rules.into_iter().filter_map(mapped).collect();
        }
        vocabulary
    }

    /// The first that the corpus uses: the category that its rule maps to, its own, or its rule's id.
    pub(super) fn category_of(&self, finding: &Finding) -> Option<CategoryId> {
        let rule = finding.rule.as_deref();
        let mapped = rule.and_then(|rule| self.by_rule.get(rule).copied());
        mapped.or_else(|| self.named(finding.category.as_deref()?)).or_else(|| self.named(rule?))
    }

    fn named(&self, name: &str) -> Option<CategoryId> {
        // A few capitals take more bytes than their small letters.
        if name.len() > 2 * self.longest_name {
            return None;
        }
        let has_capitals = name.chars().any(char::is_uppercase);
        if has_capitals { self.categories.get(&name.to_lowercase()) } else { self.categories.get(name) }.copied()
    }
}

/// What each row of a fixture is about.
pub(super) struct Topics<'w> {
    rows: TiVec<RowId, Topic<'w>>,
    has_cwes: bool,
}

struct Topic<'w> {
    category: Option<CategoryId>,
    cwes: &'w [u32],
}

impl<'w> Topics<'w> {
    pub(super) fn new(workspace: &'w Workspace, fixture: &'w Fixture) -> Self {
        let topics = fixture.rows.iter().map(|row| Topic {
            category: row.category.as_deref().and_then(|name| workspace.category_id(name)),
            cwes: workspace.cwes_of(row),
        });
        let rows: TiVec<RowId, Topic<'_>> = topics.collect();
        Self { has_cwes: rows.iter().any(|topic| !topic.cwes.is_empty()), rows }
    }

    /// A finding with a `category` of the corpus is judged by that, and any other by its CWEs.
    pub(super) fn agree(&self, row: RowId, finding: &Finding, category: Option<CategoryId>) -> bool {
        let topic = &self.rows[row];
        match category {
            Some(_) => category == topic.category,
            None => finding.cwe.iter().any(|cwe| topic.cwes.contains(cwe)),
        }
    }

    /// Whether a finding with no category of the corpus still says what kind of bug it is.
    pub(super) fn could_agree_with(&self, finding: &Finding) -> bool {
        finding.category.is_some() || (self.has_cwes && !finding.cwe.is_empty())
    }
}
