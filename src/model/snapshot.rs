//! A workspace's figures, labels and verdicts at one moment: all that `diff` compares.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use super::{FindingOutcome, FixtureId, Row, RowId, RowOutcome, RunId, Scorecard, TrialId};

/// It holds no message, rule or source.
#[derive(Debug, PartialEq)]
pub(crate) struct Snapshot {
    pub scorecard: Scorecard,
    pub rows: TiVec<FixtureId, TiVec<RowId, Row>>,
    pub scans: TiVec<RunId, TiVec<FixtureId, ScanTally>>,
}

/// The verdicts of one run on one fixture.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScanTally {
    /// None for a borderline row that the run did not scan.
    pub rows: TiVec<RowId, Option<RowTally>>,
    /// Where the findings with each verdict are, as `file:lines`.
    pub findings: TiVec<TrialId, BTreeMap<FindingOutcome, Vec<String>>>,
}

/// One row's verdicts, summed over the trials of a scan.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "(RowOutcome, usize, usize)", into = "(RowOutcome, usize, usize)")]
pub(crate) struct RowTally {
    /// In the first trial that flagged it, or else in all.
    pub outcome: RowOutcome,
    pub times_flagged: usize,
    /// How often it was found and named rightly.
    pub times_agreed: usize,
}

// There is one for each run and row, so it is stored without its keys.
impl From<(RowOutcome, usize, usize)> for RowTally {
    fn from((outcome, times_flagged, times_agreed): (RowOutcome, usize, usize)) -> Self {
        Self { outcome, times_flagged, times_agreed }
    }
}

impl From<RowTally> for (RowOutcome, usize, usize) {
    fn from(tally: RowTally) -> Self {
        (tally.outcome, tally.times_flagged, tally.times_agreed)
    }
}
