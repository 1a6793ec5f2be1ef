//! Plain, checked data: a workspace as `load` builds it, and its figures as `score` does.

mod bug_lines;
mod config;
pub(crate) mod content;
mod edition;
mod figures;
mod fixture;
mod id;
mod leaderboard;
mod metric;
mod outcome;
mod row;
mod run;
mod scan;
mod scorecard;
mod slice;
mod snapshot;
mod span;
mod workspace;

pub(crate) use bug_lines::BugLines;
pub(crate) use config::{Matching, Scoring, SiteSettings};
pub(crate) use edition::{Commit, Edition, HeldOut, HeldOutResult, Imprint, RunTotals, Totals};
pub(crate) use figures::{Figures, Interval, Measure, Ratio};
pub(crate) use fixture::{Fixture, Source, SourceFile, SourceText};
pub(crate) use id::{CategoryId, FindingId, FixtureId, RowId, RunId, TrialId};
pub(crate) use leaderboard::{Amount, Finders, Leaderboard, RankRange, Standing};
pub(crate) use metric::{Count, Metric};
pub(crate) use outcome::{FindingOutcome, RowOutcome};
pub(crate) use row::{Label, Place, Row, RowKind};
pub(crate) use run::{Model, Run, RunInfo, ScanInfo};
pub(crate) use scan::{Finding, Health, PathChange, Scan, Trial};
pub(crate) use scorecard::{Coverage, FixtureSummary, Rules, RunSummary, ScanSummary, Scorecard, Shortfall, Status};
pub(crate) use slice::Slice;
pub(crate) use snapshot::{RowTally, ScanTally, Snapshot};
pub(crate) use span::Span;
pub(crate) use workspace::{Category, Workspace};
