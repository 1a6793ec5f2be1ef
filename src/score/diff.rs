//! What differs between two scored runs, whether of one workspace or of two.

use rustc_hash::FxHashMap;

use super::{Board, Counts, Scores};
use crate::model::{Count, Metric, RowKind};

/// One side of a comparison: a run of some workspace.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub scores: &'a Scores<'a>,
    pub board: &'a Board,
    pub run: usize,
}

/// A row that both sides have, with the same fixture name and id.
#[derive(Clone, Copy)]
pub(crate) struct SharedRow {
    /// Its fixture and its place in it, before and after.
    pub at: [(usize, usize); 2],
}

/// A shared row whose verdict differs.
pub(crate) struct Flip {
    pub row: SharedRow,
    pub change: Change,
}

/// How a verdict differs. With trials, a gain is being flagged in a larger share of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    BugLost,
    FalseAlarmGained,
    BugGained,
    FalseAlarmLost,
    /// The row is of another kind now, or its category or borderline agreement moved.
    Other,
}

impl Change {
    pub(crate) fn is_regression(self) -> bool {
        matches!(self, Self::BugLost | Self::FalseAlarmGained)
    }
}

pub(crate) fn shared_rows(before: &Scores<'_>, after: &Scores<'_>) -> Vec<SharedRow> {
    let mut shared = Vec::new();
    for (new, fixture) in after.workspace.fixtures.iter().enumerate() {
        let Some(old) = before.workspace.fixture_index(&fixture.name) else { continue };
        let old_rows: FxHashMap<&str, usize> =
            before.workspace.fixtures[old].rows.iter().map(|row| row.id.as_str()).zip(0..).collect();
        let rows = fixture.rows.iter().enumerate();
        shared.extend(
            rows.filter_map(|(place, row)| {
                Some(SharedRow { at: [(old, *old_rows.get(row.id.as_str())?), (new, place)] })
            }),
        );
    }
    shared
}

/// Regressions first.
pub(crate) fn flips(sides: [Side<'_>; 2], rows: &[SharedRow]) -> Vec<Flip> {
    let flip = |&row: &SharedRow| {
        let [(old_kind, old), (new_kind, new)] = [0, 1].map(|side| {
            let (Side { scores, run, .. }, (fixture, place)) = (sides[side], row.at[side]);
            (scores.workspace.fixtures[fixture].rows[place].kind, scores.scans[run][fixture].counts_of_rows([place]))
        });
        let rose = |count| new[count] > old[count];
        let change = match new_kind {
            _ if is_same(&old, &new) => return None,
            _ if old_kind != new_kind => Change::Other,
            RowKind::Vulnerable if rose(Count::Tp) => Change::BugGained,
            RowKind::Vulnerable if rose(Count::Fn) => Change::BugLost,
            RowKind::Safe | RowKind::Control if rose(Count::Fp) => Change::FalseAlarmGained,
            RowKind::Safe | RowKind::Control if old[Count::Fp] > new[Count::Fp] => Change::FalseAlarmLost,
            _ => Change::Other,
        };
        Some(Flip { row, change })
    };
    let mut flips: Vec<Flip> = rows.iter().filter_map(flip).collect();
    flips.sort_by_key(|flip| flip.change);
    flips
}

/// The metrics whose values differ.
pub(crate) fn moved_metrics(sides: [Side<'_>; 2]) -> Vec<Metric> {
    let [old, new] = sides.map(|side| side.board.standings[side.run].counts);
    let key = |counts: &Counts, metric| super::rank::Key::of(counts.value(metric));
    Metric::ALL.into_iter().filter(|&metric| key(&old, metric) != key(&new, metric)).collect()
}

/// The counts that differ.
pub(crate) fn moved_counts(sides: [Side<'_>; 2]) -> Vec<Count> {
    let [old, new] = sides.map(|side| side.board.standings[side.run].counts);
    Count::ALL.into_iter().filter(|&count| differs(&old, &new, count)).collect()
}

/// Whether a count that two boards of one slice publish differs between these runs.
pub(crate) fn has_moved(boards: [&Board; 2], runs: [usize; 2]) -> bool {
    let [old, new] = [0, 1].map(|side| &boards[side].standings[runs[side]]);
    let mut published = Count::ALL.into_iter().filter(|count| boards[0].has_findings() || !count.is_of_findings());
    old.scanned + new.scanned > 0 && published.any(|count| differs(&old.counts, &new.counts, count))
}

fn differs(a: &Counts, b: &Counts, count: Count) -> bool {
    (a[count] - b[count]).abs() > 1e-9
}

fn is_same(a: &Counts, b: &Counts) -> bool {
    !Count::ALL.into_iter().any(|count| differs(a, b, count))
}
