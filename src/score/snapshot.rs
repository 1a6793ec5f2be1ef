//! Gathers a workspace's figures, labels and verdicts as plain data.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{ScoredRow, ScoredScan, ScoredTrial, Scores};
use crate::model::{FindingOutcome, RowTally, ScanTally, Scorecard, Snapshot};

impl Scores<'_> {
    pub(crate) fn snapshot(&self, scorecard: Scorecard) -> Snapshot {
        let workspace = self.workspace;
        let scans: Vec<_> = workspace.runs.raw.par_iter().map(|run| self.scans_by(run).map(tally).collect()).collect();
        Snapshot {
            scorecard,
            rows: workspace.fixtures.iter().map(|fixture| fixture.rows.clone()).collect(),
            scans: scans.into(),
        }
    }
}

fn tally(scan: ScoredScan<'_>) -> ScanTally {
    ScanTally {
        rows: scan.rows().map(|row| row.has_verdict().then(|| row.tally())).collect(),
        findings: scan.trials().map(places_by_outcome).collect(),
    }
}

impl ScoredRow<'_> {
    pub(crate) fn tally(self) -> RowTally {
        RowTally {
            outcome: self.outcome(),
            times_flagged: self.times_flagged(),
            times_agreed: self.verdicts().filter(|verdict| verdict.category_agrees() == Some(true)).count(),
        }
    }
}

fn places_by_outcome(trial: ScoredTrial<'_>) -> BTreeMap<FindingOutcome, Vec<String>> {
    let mut places: BTreeMap<FindingOutcome, Vec<String>> = BTreeMap::new();
    for found in trial.findings() {
        places.entry(found.verdict.outcome).or_default().push(found.finding.location().to_string());
    }
    places
}
