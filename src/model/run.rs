//! One tool, version, configuration and model over the corpus.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use super::{Finding, Fixture, FixtureId, RunId, Scan};

/// A run and its scans.
#[derive(Debug)]
pub(crate) struct Run {
    pub id: RunId,
    /// The folder's name.
    pub name: String,
    /// The name as it stands in addresses.
    pub slug: String,
    pub info: RunInfo,
    pub scans: TiVec<FixtureId, Scan>,
}

impl Run {
    pub(crate) fn tool(&self) -> &str {
        self.info.tool.as_deref().unwrap_or(&self.name)
    }

    /// What stays the same from one version to the next.
    pub(crate) fn lineage(&self) -> (&str, Option<&str>, Option<&str>) {
        (self.tool(), self.info.variant.as_deref(), self.info.model.as_ref().map(|model| model.name.as_str()))
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.scans.iter().flat_map(|scan| &scan.trials).flat_map(|trial| &trial.findings)
    }

    pub(crate) fn local_model(&self) -> Option<&str> {
        self.info.model.as_ref().filter(|model| model.local).map(|model| model.name.as_str())
    }
}

/// `results/<run>/run.json`: what was run. Every key is optional.
#[derive(Debug, Default, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
#[schemars(title = "codesecbench run", deny_unknown_fields)]
pub(crate) struct RunInfo {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The scanner's name. The default is the folder's.
    pub tool: Option<String>,
    /// The scanner's version. A higher one supersedes a lower one.
    pub version: Option<String>,
    /// What sets this configuration apart from others of the same tool.
    pub variant: Option<String>,
    /// The language model that the scanner used.
    pub model: Option<Model>,
    /// When the scans were made.
    pub date: Option<String>,
    /// The command that made each scan. It is shown, never run.
    pub command: Option<String>,
    /// The scanner's home page.
    pub url: Option<String>,
    /// Anything that a reader should know.
    pub notes: Option<String>,
    /// The languages that the scanner reads. The default is all.
    pub languages: Option<Vec<String>>,
    /// The scans' format, where their content does not tell it.
    pub format: Option<String>,
    /// The start to strip from every path. `{fixture}` stands for the fixture's name.
    pub root: Option<String>,
    /// Rule ids to categories. `*` is a wildcard; an exact id wins, then the longest pattern.
    pub categories: BTreeMap<String, String>,
    /// Whether this is a yardstick rather than a contestant. It then has no rank.
    pub reference: bool,
    /// Whether the benchmark's maintainer also makes this scanner.
    pub by_maintainer: bool,
    /// The fixtures that the scanner was tuned on.
    pub tuned_on: Vec<String>,
    /// Facts about each fixture's scan.
    pub scans: BTreeMap<String, ScanInfo>,
    /// Yours to fill; never read.
    pub meta: Option<serde_json::Value>,
}

impl RunInfo {
    /// False only where both sides name their languages and they differ.
    pub(crate) fn reads(&self, fixture: &Fixture) -> bool {
        match (&self.languages, &fixture.language) {
            (Some(languages), Some(language)) => languages.iter().any(|l| l.trim().eq_ignore_ascii_case(language)),
            _ => true,
        }
    }

    /// The entry of `categories` for a rule: its exact id, or else the longest pattern that fits.
    pub(crate) fn category_of_rule(&self, rule: &str) -> Option<&str> {
        let by_pattern = || {
            let fitting = self.categories.iter().filter(|(pattern, _)| fits(pattern, rule));
            fitting.min_by_key(|(pattern, _)| std::cmp::Reverse(pattern.len())).map(|(_, category)| category)
        };
        self.categories.get(rule).or_else(by_pattern).map(String::as_str)
    }
}

/// Whether `pattern` has a `*` and matches all of `text`.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return false };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    between.and_then(|text| middle.split('*').try_fold(text, |text, piece| Some(text.split_once(piece)?.1))).is_some()
}

/// A language model.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(expecting = "an object with `name` and `local`")]
#[schemars(deny_unknown_fields)]
pub(crate) struct Model {
    /// As its provider names it.
    pub name: String,
    /// Whether it ran on the machine that made the scans.
    pub local: bool,
}

/// Facts about one scan.
#[derive(Debug, Default, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
#[schemars(deny_unknown_fields)]
pub(crate) struct ScanInfo {
    /// How long one trial took.
    pub seconds: Option<f64>,
    /// What one trial cost, in US dollars.
    pub cost_usd: Option<f64>,
    /// The digest of the source that was scanned.
    pub source_digest: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_rule_id_wins_and_then_the_longest_pattern() {
        let entries =
            [("B602", "exact"), ("B6*", "short"), ("B60*", "long"), ("*sql*raw", "middle"), ("ab*ba", "ends")];
        let categories = entries.map(|(rule, category)| (rule.to_owned(), category.to_owned())).into();
        let info = RunInfo { categories, ..RunInfo::default() };
        let found =
            ["B602", "B603", "B610", "js.sql.x.raw", "js.raw.raw", "aba", "B7"].map(|rule| info.category_of_rule(rule));
        assert_eq!(found, [Some("exact"), Some("long"), Some("short"), Some("middle"), None, None, None]);
    }
}
