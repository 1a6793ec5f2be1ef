//! The rows that a run flagged, in the form in which they are resampled and pooled.

use super::{Part, Scores};
use crate::model::{Count, FixtureId, Row, RowKind, Run};

/// A value for each kind of row that the ranking metrics count.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(super) struct ByStratum<T> {
    pub bugs: T,
    pub safe: T,
    pub controls: T,
}

impl<T> ByStratum<T> {
    pub(super) fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByStratum<U> {
        ByStratum { bugs: change(self.bugs), safe: change(self.safe), controls: change(self.controls) }
    }

    pub(super) fn zip<U>(self, other: ByStratum<U>) -> ByStratum<(T, U)> {
        ByStratum {
            bugs: (self.bugs, other.bugs),
            safe: (self.safe, other.safe),
            controls: (self.controls, other.controls),
        }
    }

    pub(super) fn as_ref(&self) -> ByStratum<&T> {
        ByStratum { bugs: &self.bugs, safe: &self.safe, controls: &self.controls }
    }
}

/// A row that was flagged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Flag {
    pub fixture: FixtureId,
    /// Among the slice's rows of its kind.
    pub row: usize,
    /// The share of trials that flagged it or, for a control, its hallucinations in a trial.
    pub weight: f64,
}

/// In the order of their rows.
#[derive(Debug, PartialEq)]
pub(super) struct Flags(pub ByStratum<Vec<Flag>>);

impl Flags {
    pub(super) fn on_every_row(part: &Part<'_>) -> Self {
        Self::weighing(part, |_| 1.0)
    }

    pub(super) fn of_run(scores: &Scores<'_>, part: &Part<'_>, run: &Run) -> Self {
        Self::weighing(part, |row| {
            let counts = scores.row(run, row).counts();
            counts[Count::Tp] + counts[Count::Fp]
        })
    }

    fn weighing(part: &Part<'_>, weight: impl Fn(&Row) -> f64) -> Self {
        let of_kind = |kind| {
            let rows = part.rows().filter(|row| row.kind == kind).enumerate();
            let flags = rows.map(|(index, row)| Flag { fixture: row.fixture, row: index, weight: weight(row) });
            flags.filter(|flag| flag.weight > 0.0).collect()
        };
        Self(ByStratum { bugs: RowKind::Vulnerable, safe: RowKind::Safe, controls: RowKind::Control }.map(of_kind))
    }

    pub(super) fn sizes(&self) -> ByStratum<usize> {
        self.0.as_ref().map(Vec::len)
    }

    pub(super) fn totals(&self) -> ByStratum<f64> {
        self.0.as_ref().map(|flags| flags.iter().fold(0.0, |sum, flag| sum + flag.weight))
    }

    pub(super) fn all(&self) -> ByStratum<&[Flag]> {
        self.0.as_ref().map(Vec::as_slice)
    }

    pub(super) fn in_fixture(&self, fixture: FixtureId) -> ByStratum<&[Flag]> {
        self.all().map(|flags| {
            let start = flags.partition_point(|flag| flag.fixture < fixture);
            &flags[start..flags.partition_point(|flag| flag.fixture <= fixture)]
        })
    }

    /// The totals of two runs' findings taken together. With trials, that is the average over every
    /// choice of one trial from each. Hallucinations add up, since each finding is one.
    pub(super) fn pooled(&self, other: &Self) -> ByStratum<f64> {
        let by_both = self.0.as_ref().zip(other.0.as_ref()).map(|(own, theirs)| shared_weight(own, theirs));
        let twice_counted = ByStratum { controls: 0.0, ..by_both };
        self.totals().zip(other.totals()).zip(twice_counted).map(|((own, theirs), twice)| own + theirs - twice)
    }
}

/// How many rows two runs can be expected to flag both.
fn shared_weight(own: &[Flag], theirs: &[Flag]) -> f64 {
    let mut theirs = theirs.iter().peekable();
    let of_row = |flag: &Flag| {
        while theirs.next_if(|other| other.row < flag.row).is_some() {}
        theirs.next_if(|other| other.row == flag.row).map_or(0.0, |other| flag.weight * other.weight)
    };
    own.iter().map(of_row).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same weights on the first rows of each kind.
    fn flags(weights: &[f64]) -> Flags {
        let all = weights.iter().enumerate().map(|(row, &weight)| Flag { fixture: 0.into(), row, weight });
        Flags(ByStratum::<()>::default().map(|()| all.clone().filter(|flag| flag.weight > 0.0).collect()))
    }

    #[test]
    fn pooling_counts_a_row_once_and_each_hallucination() {
        let (a, b) = (flags(&[1.0, 0.0, 0.0, 1.0, 1.0, 0.0]), flags(&[0.0, 1.0, 1.0, 1.0, 0.0, 1.0]));
        assert_eq!([a.pooled(&b), b.pooled(&a)], [ByStratum { bugs: 6.0, safe: 6.0, controls: 7.0 }; 2]);
    }

    #[test]
    fn pooling_trials_is_the_average_over_each_choice_of_one_from_each_run() {
        // The first row is missed in 1/2 × 3/4 of the choices, and the second in none.
        let pooled = flags(&[0.5, 1.0]).pooled(&flags(&[0.25, 0.5]));
        assert_eq!(pooled, ByStratum { bugs: 1.625, safe: 1.625, controls: 2.25 });
    }

    #[test]
    fn a_silent_run_adds_nothing_to_a_pool() {
        let (run, silent) = (flags(&[0.0, 0.5, 1.0]), flags(&[]));
        assert_eq!([run.pooled(&silent), silent.pooled(&run)], [ByStratum { bugs: 1.5, safe: 1.5, controls: 1.5 }; 2]);
    }
}
