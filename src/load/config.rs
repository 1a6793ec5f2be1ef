//! Reads `codesecbench.toml`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use strum::VariantArray;

use super::written::{Cwes, Keyed, Number, Syntax, Written};
use super::{CONFIG, Disk};
use crate::model::{Matching, Metric, Scoring, SiteSettings};
use crate::problem::{Problem, Problems};
use crate::route::outside::with_final_slash;
use crate::text::suggestion;

#[derive(Default)]
pub(super) struct Config {
    pub site: SiteSettings,
    pub scoring: Scoring,
    pub categories: BTreeMap<String, CategoryEntry>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct ConfigFile {
    site: SiteSettings,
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
    #[serde(rename = "match")]
    matching: Option<String>,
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
    let Some(text) = problems.accept(disk.text(CONFIG)).flatten() else { return Config::default() };
    let file = Written { path: CONFIG, text: &text }.keyed(Syntax::Toml);
    let ConfigFile { mut site, scoring, categories, .. } = file.parse(problems).unwrap_or_default();
    file.check_web_address(&["site", "base_url"], site.base_url.as_deref(), problems);
    file.check_web_address(&["site", "repository"], site.repository.as_deref(), problems);
    site.base_url = site.base_url.as_deref().map(with_final_slash);
    Config { site, scoring: scoring.checked(file, problems), categories }
}

impl ScoringTable {
    fn checked(self, file: Keyed<'_>, problems: &mut Problems) -> Scoring {
        let tolerance = self.tolerance.and_then(|number| {
            let problem = || Problem::new("`tolerance` is not a number of lines", "use a whole number, 0 or more");
            problems.accept(number.whole().ok_or_else(|| problem().at(file.at(&["scoring", "tolerance"]))))
        });
        let rank_by = self.rank_by.and_then(|name| {
            let chosen = choose("rank by", &name, &Metric::RANKING, Metric::key);
            problems.accept(chosen.map_err(|problem| problem.at(file.at(&["scoring", "rank_by"]))))
        });
        let matching = self.matching.and_then(|name| {
            let chosen = choose("match by", &name, Matching::VARIANTS, Matching::key);
            problems.accept(chosen.map_err(|problem| problem.at(file.at(&["scoring", "match"]))))
        });
        let default = Scoring::default();
        Scoring {
            tolerance: tolerance.unwrap_or(default.tolerance),
            matching: matching.unwrap_or(default.matching),
            rank_by,
            local_llm_models: self.local_llm_models.unwrap_or(default.local_llm_models),
        }
    }
}

fn choose<T: Copy>(purpose: &str, typed: &str, choices: &[T], key: fn(T) -> &'static str) -> Result<T, Problem> {
    let chosen = choices.iter().copied().find(|&choice| key(choice).eq_ignore_ascii_case(typed.trim()));
    let help = || suggestion(typed, choices.iter().copied().map(key));
    chosen.ok_or_else(|| Problem::new(format!("cannot {purpose} `{typed}`"), help()))
}
