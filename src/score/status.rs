//! Which runs are ranked: the local-LLM rule (D5), and superseded versions.

use super::version::Version;
use crate::model::{Run, Workspace};

/// A run's place on the leaderboard.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Status {
    Headline,
    /// A local-LLM run that is shown apart and unranked.
    Indicative {
        /// The listed models that the tool has no run for. Empty where its own model is not listed.
        missing: Vec<String>,
    },
    /// Kept as history, with the newest run that replaces it.
    Superseded {
        by: usize,
    },
}

impl Status {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Headline => "headline",
            Self::Indicative { .. } => "indicative",
            Self::Superseded { .. } => "superseded",
        }
    }
}

pub(super) fn of_each_run(workspace: &Workspace) -> Vec<Status> {
    let runs = &workspace.runs;
    let by_model: Vec<Status> = runs.iter().map(|run| by_local_llm_rule(run, workspace)).collect();
    let status = |(index, run): (usize, &Run)| {
        let replaces = |&newer: &usize| {
            version(&runs[newer]) > version(run)
                && covers(&runs[newer], run)
                && (by_model[newer] == Status::Headline || by_model[index] != Status::Headline)
        };
        let newest = history(workspace, index).into_iter().rfind(replaces);
        newest.map_or_else(|| by_model[index].clone(), |by| Status::Superseded { by })
    };
    runs.iter().enumerate().map(status).collect()
}

/// Empty for a run without a version that has an order.
pub(super) fn history(workspace: &Workspace, run: usize) -> Vec<usize> {
    let runs = &workspace.runs;
    let is_kin = |other: &Run| {
        other.lineage() == runs[run].lineage() && version(other).is_some() && version(&runs[run]).is_some()
    };
    let mut history: Vec<usize> = (0..runs.len()).filter(|&other| is_kin(&runs[other])).collect();
    history.sort_by_cached_key(|&other| version(&runs[other]));
    history
}

fn version(run: &Run) -> Option<Version> {
    run.info.version.as_deref().and_then(Version::parse)
}

/// Whether `run` has a usable scan wherever `other` has.
fn covers(run: &Run, other: &Run) -> bool {
    run.scans.iter().zip(&other.scans).all(|(own, theirs)| own.is_usable() || !theirs.is_usable())
}

fn by_local_llm_rule(run: &Run, workspace: &Workspace) -> Status {
    let Some(model) = run.local_model() else { return Status::Headline };
    let required = &workspace.scoring.local_llm_models;
    if !required.iter().any(|listed| listed == model) {
        return Status::Indicative { missing: Vec::new() };
    }
    let is_sibling = |other: &&Run| {
        (other.tool(), &other.info.variant) == (run.tool(), &run.info.variant)
            && version(run).map_or(other.info.version == run.info.version, |own| version(other) == Some(own))
            && covers(other, run)
            && covers(run, other)
    };
    let present: Vec<&str> = workspace.runs.iter().filter(is_sibling).filter_map(Run::local_model).collect();
    let missing: Vec<String> = required.iter().filter(|listed| !present.contains(&listed.as_str())).cloned().collect();
    if missing.is_empty() { Status::Headline } else { Status::Indicative { missing } }
}
