//! Which category each of a scanner's rules is about, as its `run.json` says.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Rule ids, or patterns with a `*`, and their categories.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, String>", into = "BTreeMap<String, String>")]
pub(crate) struct RuleMap {
    pub entries: BTreeMap<String, String>,
    /// The keys that are patterns, longest first.
    pub patterns: Vec<String>,
}

impl RuleMap {
    /// Each is tried on each rule.
    pub(crate) const MOST_PATTERNS: usize = 1_000;

    /// That of its exact id, or else of the longest pattern that fits.
    pub(crate) fn category_of(&self, rule: &str) -> Option<&str> {
        let by_pattern = || {
            let pattern = self.patterns.iter().take(Self::MOST_PATTERNS).find(|pattern| fits(pattern, rule))?;
            self.entries.get(pattern)
        };
        self.entries.get(rule).or_else(by_pattern).map(String::as_str)
    }
}

impl From<BTreeMap<String, String>> for RuleMap {
    fn from(entries: BTreeMap<String, String>) -> Self {
        let mut patterns: Vec<String> = entries.keys().filter(|key| key.contains('*')).cloned().collect();
        patterns.sort_by_key(|pattern| Reverse(pattern.len()));
        Self { entries, patterns }
    }
}

impl From<RuleMap> for BTreeMap<String, String> {
    fn from(map: RuleMap) -> Self {
        map.entries
    }
}

/// Whether `pattern` has a `*` and matches all of `text`.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return false };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    between.and_then(|text| middle.split('*').try_fold(text, |text, piece| Some(text.split_once(piece)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_rule_id_wins_and_then_the_longest_pattern() {
        let entries =
            [("B602", "exact"), ("B6*", "short"), ("B60*", "long"), ("*sql*raw", "middle"), ("ab*ba", "ends")];
        let map = RuleMap::from(BTreeMap::from(entries.map(|(rule, category)| (rule.into(), category.into()))));
        let found =
            ["B602", "B603", "B610", "js.sql.x.raw", "js.raw.raw", "aba", "B7"].map(|rule| map.category_of(rule));
        assert_eq!(found, [Some("exact"), Some("long"), Some("short"), Some("middle"), None, None, None]);
    }
}
