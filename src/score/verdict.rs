//! What the scorer decided about each row and each finding, and why. Counts are sums of these.

use super::Counts;
use crate::model::Count;

/// The verdicts of one trial, in the order of the fixture's rows and the trial's findings.
#[derive(Debug)]
pub(crate) struct Verdicts {
    pub rows: Vec<RowVerdict>,
    pub findings: Vec<FindingVerdict>,
}

/// A row or a finding, and how many lines it is from the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Near {
    index: u32,
    /// 0 where they overlap.
    pub distance: u32,
}

impl Near {
    pub(super) fn new(index: usize, distance: u32) -> Self {
        Self { index: index as u32, distance }
    }

    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

/// The verdict on one row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RowVerdict {
    pub outcome: RowOutcome,
    pub evidence: Evidence,
}

/// What became of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowOutcome {
    /// A vulnerable row was flagged. `agrees` is whether a finding also names its category (D3).
    Found {
        agrees: bool,
    },
    Missed,
    /// A safe row was flagged.
    FalseAlarm,
    /// A control was flagged (D2).
    Hallucinated,
    /// A safe row or a control was not flagged.
    LeftAlone,
    /// A borderline row was flagged exactly if it is labelled vulnerable (D4).
    Agreed,
    Disagreed,
    Shadowed,
}

/// The finding that decided a row's verdict, or came closest to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// `by` is the row's primary finding, or else the best of the `count` that flag it.
    Flagged { by: Near, count: u32 },
    /// The nearest finding, which is too far away or flags another row.
    Nearest(Near),
    /// The file has findings, but none with a line.
    OnlyWithoutLines,
    /// The file has no finding, or the row takes no part in matching.
    Nothing,
}

impl Evidence {
    pub(crate) fn finding(self) -> Option<Near> {
        match self {
            Self::Flagged { by: near, .. } | Self::Nearest(near) => Some(near),
            Self::OnlyWithoutLines | Self::Nothing => None,
        }
    }
}

impl RowVerdict {
    pub(crate) fn is_flagged(&self) -> bool {
        matches!(self.evidence, Evidence::Flagged { .. })
    }

    pub(super) fn add_to(&self, counts: &mut Counts) {
        match (self.outcome, self.evidence) {
            (RowOutcome::Found { agrees }, _) => {
                counts[Count::Tp] += 1.0;
                counts[Count::CategoryAgreed] += f64::from(agrees);
            }
            (RowOutcome::Missed, _) => counts[Count::Fn] += 1.0,
            (RowOutcome::Hallucinated, Evidence::Flagged { count, .. }) => counts[Count::Fp] += f64::from(count),
            (RowOutcome::FalseAlarm | RowOutcome::Hallucinated, _) => counts[Count::Fp] += 1.0,
            (RowOutcome::LeftAlone, _) => counts[Count::Tn] += 1.0,
            (RowOutcome::Agreed, _) => counts[Count::BorderlineAgreed] += 1.0,
            (RowOutcome::Disagreed, _) => counts[Count::BorderlineDisagreed] += 1.0,
            (RowOutcome::Shadowed, _) => {}
        }
    }
}

/// The verdict on one finding.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FindingVerdict {
    pub outcome: FindingOutcome,
    /// The row that gave the outcome or, out of scope, the nearest in the file.
    pub row: Option<Near>,
    pub rows_flagged: u32,
    /// Its category of the corpus, as an index into the workspace's.
    pub category: Option<u32>,
    /// It says what kind of bug it is, in a way that could agree with a row.
    pub is_categorised: bool,
}

/// What became of a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FindingOutcome {
    /// The one finding credited for a vulnerable row.
    Primary,
    /// On a vulnerable row that has another primary finding.
    Repeat,
    /// On a safe row, and on no vulnerable one.
    FalseAlarm,
    /// In a control file.
    Hallucination,
    /// Only on borderline rows.
    Borderline,
    OutOfScope,
}

impl FindingOutcome {
    pub(crate) const ALL: [Self; 6] =
        [Self::Primary, Self::Repeat, Self::Borderline, Self::OutOfScope, Self::FalseAlarm, Self::Hallucination];

    /// The count of findings with this outcome.
    pub(crate) fn count(self) -> Count {
        match self {
            Self::Primary => Count::Primary,
            Self::Repeat => Count::Repeats,
            Self::FalseAlarm => Count::FalseAlarmFindings,
            Self::Hallucination => Count::Hallucinations,
            Self::Borderline => Count::BorderlineFindings,
            Self::OutOfScope => Count::OutOfScope,
        }
    }
}

impl FindingVerdict {
    pub(super) fn add_to(&self, counts: &mut Counts, has_control: bool) {
        counts[self.outcome.count()] += 1.0;
        counts[Count::Findings] += 1.0;
        counts[Count::ControlledFindings] += f64::from(has_control);
        counts[Count::CategorisedFindings] += f64::from(self.is_categorised);
    }
}
