//! The one scorer. It is pure: every figure on every page, in every command and download, comes from here.

mod board;
mod bootstrap;
mod counts;
pub(crate) mod diff;
mod gaps;
mod matcher;
pub(crate) mod overlap;
mod rank;
pub(crate) mod review;
pub(crate) mod robustness;
mod scan;
mod span_index;
mod status;
mod verdict;
mod version;

use rayon::prelude::*;
use sha2::{Digest, Sha256};

pub(crate) use board::Board;
pub(crate) use bootstrap::RESAMPLES;
pub(crate) use counts::{Counts, Interval, Ratio};
pub(crate) use gaps::warn_of_gaps;
pub(crate) use scan::{Coverage, ScanScore};
pub(crate) use status::Status;
pub(crate) use verdict::{Evidence, FindingOutcome, FindingVerdict, Near, RowOutcome, RowVerdict, Verdicts};

use crate::model::{Finding, Metric, RowKind, Workspace};
use matcher::{Matcher, Rules};

/// Goes up with any change of the rules that could move a figure.
pub(crate) const RULES_VERSION: u32 = 1;

/// With fewer safe and control rows than this, a false-alarm rate is too coarse to rank by.
pub(crate) const FEWEST_SAFE_ROWS: usize = 10;

/// Every verdict of a workspace. Runs and fixtures are in the workspace's order.
pub(crate) struct Scores<'w> {
    pub workspace: &'w Workspace,
    pub rank_by: Metric,
    pub statuses: Vec<Status>,
    /// By run, then by fixture.
    pub scans: Vec<Vec<ScanScore>>,
    /// By fixture: a make-believe scanner that flags every file, to show what guessing earns.
    reference: Vec<ScanScore>,
}

/// A fixture and one of its rows, as indices.
pub(crate) type RowAt = (usize, usize);

/// One finding of a fixture, as indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FindingAt {
    pub run: usize,
    pub trial: usize,
    pub finding: usize,
}

impl<'w> Scores<'w> {
    pub(crate) fn of(workspace: &'w Workspace) -> Self {
        let matchers = Matcher::for_each_fixture(workspace, Rules::of(workspace));
        let scans = workspace.runs.par_iter().map(|run| {
            matchers.par_iter().zip(&run.scans).map(|(matcher, scan)| ScanScore::of(matcher, &run.info, scan)).collect()
        });
        let safe_rows = workspace.rows().filter(|row| matches!(row.kind, RowKind::Safe | RowKind::Control)).count();
        let by_default = if safe_rows < FEWEST_SAFE_ROWS { Metric::F1 } else { Metric::Score };
        Self {
            workspace,
            rank_by: workspace.scoring.rank_by.unwrap_or(by_default),
            statuses: status::of_each_run(workspace),
            scans: scans.collect(),
            reference: matchers.iter().map(ScanScore::flagging_every_file).collect(),
        }
    }

    /// The runs of the same tool, variant and model as this one that have a version, oldest first.
    pub(crate) fn history(&self, run: usize) -> Vec<usize> {
        status::history(self.workspace, run)
    }

    pub(crate) fn rows_of_kind(&self, kind: RowKind) -> impl Iterator<Item = RowAt> {
        self.workspace.fixtures.iter().enumerate().flat_map(move |(index, fixture)| {
            (0..fixture.rows.len()).filter(move |&row| fixture.rows[row].kind == kind).map(move |row| (index, row))
        })
    }

    /// Whether a run takes a rank among others, having scanned so many of the fixtures in question.
    fn is_ranked(&self, run: usize, scanned: usize) -> bool {
        scanned > 0 && self.statuses[run] == Status::Headline
    }

    /// The findings of a scan that have this outcome, in order.
    pub(crate) fn findings_with(
        &self,
        run: usize,
        fixture: usize,
        outcome: FindingOutcome,
    ) -> impl Iterator<Item = (FindingAt, &'w Finding)> {
        let trials = self.workspace.runs[run].scans[fixture].trials.iter().zip(&self.scans[run][fixture].trials);
        trials.enumerate().flat_map(move |(trial, (read, verdicts))| {
            let places =
                (0..verdicts.findings.len()).filter(move |&finding| verdicts.findings[finding].outcome == outcome);
            places.map(move |finding| (FindingAt { run, trial, finding }, &read.findings[finding]))
        })
    }

    /// Names the labels that the scores were computed from. Notes and the order of rows play no part.
    pub(crate) fn corpus_digest(&self) -> String {
        let mut hash = Sha256::new();
        for fixture in &self.workspace.fixtures {
            for row in &fixture.rows {
                let lines = row.extent.lines().map(|span| [span.start, span.end]);
                let cwes = self.workspace.cwes_of(row);
                let fields =
                    (&fixture.name, &row.id, &row.file, lines, row.label.name(), row.kind.name(), &row.category, cwes);
                hash.update(serde_json::to_vec(&fields).unwrap_or_default());
            }
        }
        crate::text::digest(hash)
    }
}
