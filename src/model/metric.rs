//! The names of the figures. `score` says what they are worth.

/// A figure that is a ratio of counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Metric {
    Score,
    Recall,
    Precision,
    F1,
    FindingPrecision,
    HallucinationRate,
    FalseAlarmRate,
    CategoryAgreement,
    BorderlineAgreement,
}

impl Metric {
    pub(crate) const ALL: [Self; 9] = [
        Self::Score,
        Self::Recall,
        Self::Precision,
        Self::F1,
        Self::FindingPrecision,
        Self::HallucinationRate,
        Self::FalseAlarmRate,
        Self::CategoryAgreement,
        Self::BorderlineAgreement,
    ];

    /// Those that a leaderboard can be ranked by.
    pub(crate) const RANKING: [Self; 4] = [Self::Score, Self::F1, Self::Recall, Self::Precision];

    /// The name in JSON, CSV, settings and shortcodes.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Recall => "recall",
            Self::Precision => "precision",
            Self::F1 => "f1",
            Self::FindingPrecision => "findingPrecision",
            Self::HallucinationRate => "hallucinationRate",
            Self::FalseAlarmRate => "falseAlarmRate",
            Self::CategoryAgreement => "categoryAgreement",
            Self::BorderlineAgreement => "borderlineAgreement",
        }
    }
}

/// A figure that is a sum of verdicts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Count {
    Tp,
    Fn,
    Fp,
    Tn,
    Hallucinations,
    Findings,
    ControlledFindings,
    CategorisedFindings,
    OutOfScope,
    BorderlineFindings,
    Primary,
    Repeats,
    FalseAlarmFindings,
    CategoryAgreed,
    BorderlineAgreed,
    BorderlineDisagreed,
}

impl Count {
    pub(crate) const ALL: [Self; 16] = [
        Self::Tp,
        Self::Fn,
        Self::Fp,
        Self::Tn,
        Self::Hallucinations,
        Self::Findings,
        Self::ControlledFindings,
        Self::CategorisedFindings,
        Self::OutOfScope,
        Self::BorderlineFindings,
        Self::Primary,
        Self::Repeats,
        Self::FalseAlarmFindings,
        Self::CategoryAgreed,
        Self::BorderlineAgreed,
        Self::BorderlineDisagreed,
    ];

    /// Whether it counts findings, which belong to a fixture but to no category of rows.
    pub(crate) fn is_of_findings(self) -> bool {
        use Count::{BorderlineAgreed, BorderlineDisagreed, CategoryAgreed, Fn, Fp, Tn, Tp};
        !matches!(self, Tp | Fn | Fp | Tn | CategoryAgreed | BorderlineAgreed | BorderlineDisagreed)
    }

    /// The name in JSON, CSV and shortcodes.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Tp => "tp",
            Self::Fn => "fn",
            Self::Fp => "fp",
            Self::Tn => "tn",
            Self::Hallucinations => "hallucinations",
            Self::Findings => "findings",
            Self::ControlledFindings => "controlledFindings",
            Self::CategorisedFindings => "categorisedFindings",
            Self::OutOfScope => "outOfScope",
            Self::BorderlineFindings => "borderlineFindings",
            Self::Primary => "primary",
            Self::Repeats => "repeats",
            Self::FalseAlarmFindings => "falseAlarmFindings",
            Self::CategoryAgreed => "categoryAgreed",
            Self::BorderlineAgreed => "borderlineAgreed",
            Self::BorderlineDisagreed => "borderlineDisagreed",
        }
    }
}
