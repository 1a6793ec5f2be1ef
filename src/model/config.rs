//! The settings of `codesecbench.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Metric;

/// What the site is called and where it lives.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SiteSettings {
    pub title: String,
    pub base_url: Option<String>,
    pub repository: Option<String>,
}

impl Default for SiteSettings {
    fn default() -> Self {
        Self { title: "CodeSecBench".into(), base_url: None, repository: None }
    }
}

/// The few choices that the methodology leaves to a benchmark's owner.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Scoring {
    /// How many lines from a row a finding may be and still flag it.
    pub tolerance: u32,
    pub matching: Matching,
    /// Unset, it follows from the corpus.
    pub rank_by: Option<Metric>,
    /// The models that a tool must be run with before any local-LLM run of it is ranked.
    pub local_llm_models: Vec<String>,
}

/// What a finding needs in order to flag a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub(crate) enum Matching {
    /// Only the right lines, as the methodology has it.
    Lines,
    /// The right lines, and the row's category.
    Category,
}

impl Matching {
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }
}

impl Default for Scoring {
    fn default() -> Self {
        let models = ["qwen2.5-coder:7b", "deepseek-r1:7b", "llama3.1:8b"];
        Self {
            tolerance: 5,
            matching: Matching::Lines,
            rank_by: None,
            local_llm_models: models.map(String::from).into(),
        }
    }
}
