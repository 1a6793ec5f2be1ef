//! The totals of a private workspace.

use crate::model::{HeldOutResult, RunTotals, Scorecard, Standing, Totals};

pub(crate) fn totals(scorecard: &Scorecard) -> Totals {
    let of_run = |standing: &Standing| {
        let run = &scorecard.runs[standing.run];
        RunTotals {
            id: run.name.clone(),
            tool: run.tool.clone(),
            version: run.version.clone(),
            variant: run.variant.clone(),
            model: run.model.clone(),
            result: HeldOutResult { scanned: standing.scanned, figures: standing.figures.clone() },
        }
    };
    Totals {
        format_version: Totals::FORMAT,
        rules_version: scorecard.rules.version,
        tolerance: scorecard.rules.tolerance,
        matching: scorecard.rules.matching,
        corpus_digest: scorecard.corpus_digest.clone(),
        fixtures: scorecard.fixtures.len(),
        runs: scorecard.overall.standings.iter().map(of_run).collect(),
    }
}
