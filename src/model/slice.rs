//! The parts of the corpus that have a leaderboard.

use serde::{Deserialize, Serialize};

/// A part of the corpus that has a leaderboard.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Slice {
    All,
    Language(String),
    Category(String),
    Fixture(String),
}

impl Slice {
    /// A category is a set of rows. A finding that flags no row is in none, so it has no figures of findings.
    pub(crate) fn has_findings(&self) -> bool {
        !matches!(self, Self::Category(_))
    }

    pub(crate) fn is_one_fixture(&self) -> bool {
        matches!(self, Self::Fixture(_))
    }
}
