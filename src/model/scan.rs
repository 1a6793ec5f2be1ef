//! One run's output for one fixture.

use std::fmt;
use std::sync::Arc;

use strum::IntoStaticStr;
use typed_index_collections::TiVec;

use super::{FindingId, Span, TrialId};

/// A scan: no trial where the fixture was not scanned, and several where it was repeated.
#[derive(Debug, Default)]
pub(crate) struct Scan {
    pub trials: TiVec<TrialId, Trial>,
}

impl Scan {
    pub(crate) fn is_usable(&self) -> bool {
        self.trials.iter().any(|trial| trial.health != Health::Failed)
    }
}

/// One output file of a scanner.
#[derive(Debug)]
pub(crate) struct Trial {
    /// The file's path in the workspace.
    pub path: String,
    pub format: &'static str,
    pub health: Health,
    /// Results that are not findings: suppressed, passed, resolved or parse errors.
    pub skipped: usize,
    pub path_change: Option<PathChange>,
    /// Sorted, so that the scanner's order changes nothing.
    pub findings: TiVec<FindingId, Finding>,
}

/// Whether the scanner finished its work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum Health {
    Complete,
    /// Results beside errors, or some files left out: scored and marked.
    Partial,
    /// Not a usable scan.
    Failed,
}

impl Health {
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }
}

/// How a scan's paths were brought to the fixture's, where `run.json` did not say.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PathChange {
    /// These leading folders, which end in a slash, were dropped.
    Drop(String),
    /// These were added.
    Add(String),
}

/// One thing that a scanner reported, with only what may be published. No text is empty.
#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub file: Option<Arc<str>>,
    pub span: Option<Span>,
    pub rule: Option<Arc<str>>,
    pub category: Option<Arc<str>>,
    pub cwe: Box<[u32]>,
    pub severity: Option<Arc<str>>,
    pub message: Option<Arc<str>>,
}

impl Finding {
    /// Stands for the folders of a path that is outside the fixture.
    pub(crate) const OUTSIDE: &str = "…/";

    /// `lib/user.ts:9–12`, or as much of it as there is.
    pub(crate) fn location(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match (&self.file, self.span) {
            (None, _) => f.write_str("(no file)"),
            (Some(file), Some(span)) => write!(f, "{file}:{span}"),
            (Some(file), None) => f.write_str(file),
        })
    }
}
