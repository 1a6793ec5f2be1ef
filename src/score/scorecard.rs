//! Gathers a workspace's figures as plain data.

use rayon::prelude::*;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{RULES_VERSION, ScoredScan, Scores};
use crate::model::{Fixture, FixtureSummary, Metric, Row, Rules, Run, RunSummary, ScanSummary, Scorecard, Workspace};

impl Scores<'_> {
    pub(crate) fn scorecard(&self) -> Scorecard {
        let workspace = self.workspace;
        let of_parts = || self.parts.par_iter().map(|part| self.leaderboard(part)).collect();
        let leaderboards = || rayon::join(|| self.leaderboard(&self.whole), of_parts);
        let (corpus_digest, (overall, slices)) = rayon::join(|| corpus_digest(workspace), leaderboards);
        Scorecard {
            rules: Rules {
                version: RULES_VERSION,
                tolerance: workspace.scoring.tolerance,
                matching: workspace.scoring.matching,
                rank_by: self.rank_by,
                is_rank_by_a_fallback: workspace.scoring.rank_by.is_none() && self.rank_by != Metric::Score,
                local_llm_models: workspace.scoring.local_llm_models.clone(),
            },
            corpus_digest,
            categories: workspace.categories.clone(),
            fixtures: workspace.fixtures.iter().map(fixture_summary).collect(),
            runs: workspace.runs.iter().map(|run| self.run_summary(run)).collect(),
            overall,
            slices,
            held_out: workspace.held_out.clone(),
        }
    }

    fn run_summary(&self, run: &Run) -> RunSummary {
        let info = &run.info;
        RunSummary {
            name: run.name.clone(),
            tool: run.tool().into(),
            version: info.version.clone(),
            variant: info.variant.clone(),
            model: info.model.clone(),
            by_maintainer: info.by_maintainer,
            tuned_on: info.tuned_on.clone(),
            command: info.command.clone(),
            category_map: info.categories.entries.clone(),
            status: self.statuses[run.id].clone(),
            scans: self.scans_by(run).map(scan_summary).collect(),
        }
    }
}

fn fixture_summary(fixture: &Fixture) -> FixtureSummary {
    FixtureSummary {
        name: fixture.name.clone(),
        title: fixture.title.clone(),
        language: fixture.language.clone(),
        stack: fixture.stack.clone(),
        labelled_by: fixture.labelled_by.clone(),
        source_digest: fixture.source.as_ref().map(|source| source.digest.clone()),
    }
}

fn scan_summary(scan: ScoredScan<'_>) -> ScanSummary {
    let info = scan.run.info.scans.get(&scan.fixture.name);
    ScanSummary {
        coverage: scan.coverage(),
        trials: scan.trial_count(),
        seconds: info.and_then(|info| info.seconds),
        cost_usd: info.and_then(|info| info.cost_usd),
    }
}

/// Covers all of the corpus that can move a figure. Notes, titles and the order of rows cannot.
fn corpus_digest(workspace: &Workspace) -> String {
    let mut hash = Sha256::new();
    for fixture in &workspace.fixtures {
        let row = |row: &Row| {
            json!([row.name, row.place, row.also, row.label, row.kind, row.category, workspace.cwes_of(row)])
        };
        let files = fixture.source.iter().flat_map(|source| &source.files);
        let lengths: Vec<_> = files.map(|(name, file)| (name, file.line_count)).collect();
        let rows: Vec<_> = fixture.rows.iter().map(row).collect();
        hash.update(json!([fixture.name, fixture.language, lengths, rows]).to_string());
    }
    crate::text::digest(hash)
}
