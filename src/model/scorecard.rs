//! Every published figure of a workspace as plain data, with no tie to the scans that it came from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use typed_index_collections::TiVec;

use super::{Category, Figures, FixtureId, Metric, Model, RowKind, RunId, Slice};

/// The leaderboards, and what is needed to name the things on them.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scorecard {
    pub rules: Rules,
    /// Names the labels that the figures were computed from.
    pub corpus_digest: String,
    /// Sorted by name.
    pub categories: Vec<Category>,
    pub fixtures: TiVec<FixtureId, FixtureSummary>,
    pub runs: TiVec<RunId, RunSummary>,
    /// Of the whole corpus.
    pub overall: Leaderboard,
    /// Of each language, category and fixture, sorted by slice.
    pub slices: Vec<Leaderboard>,
}

impl Scorecard {
    /// The overall one first.
    pub(crate) fn leaderboards(&self) -> impl Iterator<Item = &Leaderboard> + Clone {
        [&self.overall].into_iter().chain(&self.slices)
    }

    pub(crate) fn find(&self, slice: &Slice) -> Option<&Leaderboard> {
        if *slice == Slice::All {
            return Some(&self.overall);
        }
        self.slices.binary_search_by(|board| board.slice.cmp(slice)).ok().map(|found| &self.slices[found])
    }

    /// A sole language has no leaderboard of its own: it is the whole corpus.
    pub(crate) fn leaderboard(&self, slice: &Slice) -> &Leaderboard {
        self.find(slice).unwrap_or(&self.overall)
    }

    pub(crate) fn category(&self, name: &str) -> Option<&Category> {
        let found = self.categories.binary_search_by(|category| category.name.as_str().cmp(name));
        found.ok().map(|found| &self.categories[found])
    }

    pub(crate) fn run_named(&self, name: &str) -> Option<RunId> {
        self.runs.binary_search_by(|run| run.name.as_str().cmp(name)).ok()
    }

    pub(crate) fn fixture_named(&self, name: &str) -> Option<FixtureId> {
        self.fixtures.binary_search_by(|fixture| fixture.name.as_str().cmp(name)).ok()
    }
}

/// The rules and settings that the figures were made by.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rules {
    pub version: u32,
    pub tolerance: u32,
    pub rank_by: Metric,
    /// The corpus has too few safe rows for the usual ranking metric, and none was chosen.
    pub is_rank_by_a_fallback: bool,
    pub local_llm_models: Vec<String>,
}

/// A fixture, less its rows and code.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FixtureSummary {
    pub name: String,
    pub title: String,
    pub language: Option<String>,
    pub labelled_by: Option<String>,
    pub source_digest: Option<String>,
}

/// A run, less its findings.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RunSummary {
    pub name: String,
    pub tool: String,
    pub version: Option<String>,
    pub variant: Option<String>,
    pub model: Option<Model>,
    pub by_maintainer: bool,
    pub tuned_on: Vec<String>,
    pub command: Option<String>,
    pub category_map: BTreeMap<String, String>,
    pub status: Status,
    pub scans: TiVec<FixtureId, ScanSummary>,
}

/// How one scan went.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ScanSummary {
    pub coverage: Coverage,
    /// A fixture without a usable scan counts as one empty trial.
    pub trials: usize,
    pub seconds: Option<f64>,
    pub cost_usd: Option<f64>,
}

/// Whether there is a scan to score. "Not scanned" is not "found nothing".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Coverage {
    #[strum(serialize = "complete")]
    Complete,
    /// Some trial had errors or failed.
    #[strum(serialize = "partial")]
    Partial,
    #[strum(serialize = "failed")]
    Failed,
    #[strum(serialize = "not scanned")]
    NotScanned,
    /// The fixture's language is not among the run's.
    #[strum(serialize = "not applicable")]
    NotApplicable,
}

impl Coverage {
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_usable(self) -> bool {
        matches!(self, Self::Complete | Self::Partial)
    }
}

/// A run's place on the leaderboard.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub(crate) enum Status {
    Headline,
    /// A run with a local model, shown apart and unranked.
    Indicative(Shortfall),
    /// Kept as history, with the newest run that replaces it.
    Superseded {
        by: RunId,
    },
}

impl Status {
    pub(crate) fn key(&self) -> &'static str {
        self.into()
    }
}

/// Why a run with a local model is not ranked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Shortfall {
    /// Its tool has no run with these listed models.
    MissingModels(Vec<String>),
    /// Its model is not listed, and is smaller than those that the methodology names.
    SmallModel,
    UnlistedModel,
}

/// Every run's figures and rank over one slice of the corpus.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Leaderboard {
    pub slice: Slice,
    pub fixtures: Vec<FixtureId>,
    /// How many of the slice's rows are of each kind.
    pub rows: BTreeMap<RowKind, usize>,
    pub standings: TiVec<RunId, Standing>,
    /// The runs, best first. Those that scanned none of the slice are last.
    pub order: Vec<RunId>,
    /// What a make-believe scanner earns by flagging every file.
    pub every_file: Figures,
}

impl Leaderboard {
    pub(crate) fn rows_of(&self, kind: RowKind) -> usize {
        self.rows.get(&kind).copied().unwrap_or(0)
    }

    /// Best first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.order.iter().map(|&run| &self.standings[run])
    }

    /// Of the runs that scanned some of the slice, best first.
    pub(crate) fn scanned(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.all().filter(|standing| standing.scanned > 0)
    }

    /// Of the runs that have a rank, best first.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.all().filter(|standing| standing.rank.is_some())
    }
}

/// One run on a leaderboard.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Standing {
    pub run: RunId,
    pub figures: Figures,
    /// How many of the slice's fixtures have a usable scan.
    pub scanned: usize,
    /// Why the run has nothing to show here, if it scanned none of them.
    pub absence: Option<Coverage>,
    /// Only a headline run that scanned some of the slice has one.
    pub rank: Option<usize>,
    pub rank_range: Option<RankRange>,
    /// Against each run: in how many resamples this one is ahead, and whether that is beyond chance.
    pub leads: TiVec<RunId, (usize, bool)>,
}

/// The ranks that a run could have, but for chance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RankRange {
    pub best: usize,
    pub worst: usize,
}
