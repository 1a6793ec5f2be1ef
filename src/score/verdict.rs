//! What the scorer decided about each row and each finding, and why. Counts are sums of these.

use typed_index_collections::TiVec;

use super::Counts;
use crate::model::{CategoryId, Count, FindingId, FindingOutcome, RowId, RowOutcome};

/// The verdicts of one trial.
#[derive(Debug)]
pub(super) struct Verdicts {
    pub rows: TiVec<RowId, RowVerdict>,
    pub findings: TiVec<FindingId, FindingVerdict>,
}

/// A row or a finding, and how many lines it is from the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Near<Id> {
    pub id: Id,
    /// 0 where they overlap.
    pub distance: u32,
}

/// The verdict on one row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RowVerdict {
    pub outcome: RowOutcome,
    pub evidence: Evidence,
}

/// The finding that decided a row's verdict, or came closest to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    Flagged {
        /// The row's primary finding, or else the best of those that flag it.
        by: Near<FindingId>,
        count: u32,
        /// Whether one of them names the row's category.
        agrees: bool,
    },
    /// The nearest finding, which is too far away, flags another row or names another category.
    Nearest(Near<FindingId>),
    /// The file has no finding, but one on these lines names a file that looks like it.
    UnderAnotherPath(FindingId),
    /// The file has findings, but none with a line.
    OnlyWithoutLines,
    /// The file has no finding, or the row takes no part in matching.
    Nothing,
}

impl Evidence {
    pub(crate) fn finding(self) -> Option<Near<FindingId>> {
        match self {
            Self::Flagged { by: near, .. } | Self::Nearest(near) => Some(near),
            Self::UnderAnotherPath(_) | Self::OnlyWithoutLines | Self::Nothing => None,
        }
    }
}

impl RowVerdict {
    pub(crate) fn is_flagged(&self) -> bool {
        matches!(self.evidence, Evidence::Flagged { .. })
    }

    /// For a bug that was found, whether it was also named rightly.
    pub(crate) fn category_agrees(&self) -> Option<bool> {
        match (self.outcome, self.evidence) {
            (RowOutcome::Found, Evidence::Flagged { agrees, .. }) => Some(agrees),
            _ => None,
        }
    }

    pub(super) fn add_to(&self, counts: &mut Counts) {
        counts[Count::CategoryAgreed] += f64::from(self.category_agrees() == Some(true));
        match (self.outcome, self.evidence) {
            (RowOutcome::Found, _) => counts[Count::Tp] += 1.0,
            (RowOutcome::Missed, _) => counts[Count::Fn] += 1.0,
            (RowOutcome::Hallucination, Evidence::Flagged { count, .. }) => counts[Count::Fp] += f64::from(count),
            (RowOutcome::FalseAlarm | RowOutcome::Hallucination, _) => counts[Count::Fp] += 1.0,
            (RowOutcome::LeftAlone, _) => counts[Count::Tn] += 1.0,
            (RowOutcome::Agreed, _) => counts[Count::BorderlineAgreed] += 1.0,
            (RowOutcome::Disagreed, _) => counts[Count::BorderlineDisagreed] += 1.0,
            (RowOutcome::Clean | RowOutcome::Shadowed, _) => {}
        }
    }
}

/// The verdict on one finding.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FindingVerdict {
    pub outcome: FindingOutcome,
    /// The row that gave the outcome or, out of scope, the nearest in the file.
    pub row: Option<Near<RowId>>,
    pub rows_flagged: u32,
    /// Its category of the corpus.
    pub category: Option<CategoryId>,
    /// It says what kind of bug it is, in a way that could agree with a row.
    pub is_categorised: bool,
    /// It flags nothing, but would if lines alone decided.
    pub lacks_the_category: bool,
}

impl FindingVerdict {
    pub(super) fn add_to(&self, counts: &mut Counts, weight: f64) {
        counts[self.outcome.count()] += weight;
        counts[Count::Findings] += weight;
        counts[Count::CategorisedFindings] += weight * f64::from(self.is_categorised);
    }
}
