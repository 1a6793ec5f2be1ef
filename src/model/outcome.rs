//! The verdicts that a row and a finding can have.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Count;

/// What became of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub(crate) enum RowOutcome {
    /// A vulnerable row was flagged.
    Found,
    Missed,
    /// A safe row was not flagged.
    LeftAlone,
    /// A safe row was flagged.
    FalseAlarm,
    /// A control was not flagged, which earns nothing.
    Clean,
    /// A control was flagged.
    Hallucination,
    /// A borderline row that is labelled vulnerable was flagged, or one that is labelled safe was not.
    Agreed,
    Disagreed,
    Shadowed,
}

/// What became of a finding.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub(crate) enum FindingOutcome {
    /// The one finding credited for a vulnerable row.
    Primary,
    /// On a vulnerable row that has another primary finding.
    Repeat,
    /// Only on borderline rows.
    Borderline,
    OutOfScope,
    /// On a safe row, and on no vulnerable one.
    FalseAlarm,
    /// In a control file.
    Hallucination,
}

impl FindingOutcome {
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
