//! A type for the position of each kind of thing, so that a run cannot stand in for a fixture.
//!
//! An id is a place in a sorted list. What users call the thing is its `name`.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) struct $id(u32);

        impl From<usize> for $id {
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl From<$id> for usize {
            fn from(id: $id) -> Self {
                id.0 as usize
            }
        }
    )*};
}

ids! {
    /// Among the workspace's runs.
    RunId,
    /// Among the workspace's fixtures.
    FixtureId,
    /// Among the workspace's categories.
    CategoryId,
    /// Among its fixture's rows.
    RowId,
    /// Among its scan's trials.
    TrialId,
    /// Among its trial's findings.
    FindingId,
}

impl TrialId {
    /// As readers count, from 1.
    pub(crate) fn number(self) -> u32 {
        self.0 + 1
    }
}

impl FindingId {
    /// As readers count, from 1.
    pub(crate) fn number(self) -> u32 {
        self.0 + 1
    }
}
