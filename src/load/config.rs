//! Reads `codesecbench.toml`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::written::{Cwes, Number, Written};
use super::{CONFIG, Disk};
use crate::model::{Metric, Scoring, Site};
use crate::problem::{Problem, Problems};
use crate::text::suggestion;
use crate::urls::{is_web_address, with_final_slash};

#[derive(Default)]
pub(super) struct Config {
    pub site: Site,
    pub scoring: Scoring,
    pub categories: BTreeMap<String, CategoryEntry>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct ConfigFile {
    site: Site,
    scoring: ScoringTable,
    categories: BTreeMap<String, CategoryEntry>,
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "meta")]
    _meta: Option<serde_json::Value>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct ScoringTable {
    tolerance: Option<Number>,
    rank_by: Option<String>,
    local_llm_models: Option<Vec<String>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct CategoryEntry {
    pub title: Option<String>,
    pub description: Option<String>,
    pub cwe: Cwes,
}

pub(super) fn read(disk: Disk<'_>, problems: &mut Problems) -> Config {
    let text = problems.accept(disk.text(CONFIG)).flatten().unwrap_or_default();
    let written = Written { path: CONFIG, text: &text };
    let ConfigFile { mut site, scoring: table, categories, .. } = written.toml(&text, problems).unwrap_or_default();
    check_web_address(written, "base_url", site.base_url.as_deref(), problems);
    check_web_address(written, "repository", site.repository.as_deref(), problems);
    site.base_url = site.base_url.as_deref().map(with_final_slash);

    let mut refuse = |key, message: &str, help: String| {
        problems.error(Problem::new(message, help).at(written.place_of(&text, key)));
    };
    let mut scoring = Scoring::default();
    match table.tolerance.map(Number::whole) {
        Some(Some(tolerance)) => scoring.tolerance = tolerance,
        Some(None) => {
            refuse("tolerance", "`tolerance` is not a number of lines", "use a whole number, 0 or more".into())
        }
        None => {}
    }
    if let Some(name) = table.rank_by {
        scoring.rank_by = Metric::RANKING.into_iter().find(|metric| metric.key().eq_ignore_ascii_case(name.trim()));
        if scoring.rank_by.is_none() {
            refuse("rank_by", &format!("cannot rank by `{name}`"), suggestion(&name, Metric::RANKING.map(Metric::key)));
        }
    }
    scoring.local_llm_models = table.local_llm_models.unwrap_or(scoring.local_llm_models);
    Config { site, scoring, categories }
}

pub(super) fn check_web_address(written: Written<'_>, key: &str, url: Option<&str>, problems: &mut Problems) {
    if url.is_some_and(|url| !is_web_address(url)) {
        let problem =
            Problem::new(format!("`{key}` is not a web address"), "give the whole address, starting with https://");
        problems.error(problem.at(written.place_of(written.text, key)));
    }
}
