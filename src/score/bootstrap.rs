//! How far the ranking metric and the ranks would move on another corpus like this one.
//!
//! Each resample draws rows with replacement, the same rows for every run, so runs are compared in
//! pairs. Vulnerable rows are drawn apart from safe and control rows: how many there are of each is
//! the corpus's design, not chance.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Counts;
use super::rank::{Key, ranks};
use crate::model::{Count, Interval, Metric};

pub(crate) const RESAMPLES: usize = 1000;
/// How many resamples fall outside a 95% interval on each side.
const TAIL: usize = RESAMPLES / 40;

/// What each row adds to each run's counts: one line of the table after another.
pub(super) struct Table {
    runs: usize,
    /// A line for each vulnerable row: each run's `tp`.
    vulnerable: Vec<f64>,
    /// A line for each safe or control row: each run's `fp`, then each run's `tn`.
    safe: Vec<f64>,
}

impl Table {
    pub(super) fn new(runs: usize) -> Self {
        Self { runs, vulnerable: Vec::new(), safe: Vec::new() }
    }

    pub(super) fn add_vulnerable(&mut self, by_run: &[Counts]) {
        self.vulnerable.extend(by_run.iter().map(|counts| counts[Count::Tp]));
    }

    pub(super) fn add_safe(&mut self, by_run: &[Counts]) {
        for count in [Count::Fp, Count::Tn] {
            self.safe.extend(by_run.iter().map(|counts| counts[count]));
        }
    }

    /// Each run's value on one resample. Its number is its seed, so threads change nothing.
    fn resample(&self, number: usize, metric: Metric) -> Vec<Key> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(number as u64);
        let tp = drawn_sums(&self.vulnerable, self.runs, &mut rng);
        let safe = drawn_sums(&self.safe, 2 * self.runs, &mut rng);
        let bugs = (self.vulnerable.len() / self.runs) as f64;
        let counts = |run: usize| Counts::of_rows(tp[run], bugs - tp[run], safe[run], safe[self.runs + run]);
        (0..self.runs).map(|run| Key::of(counts(run).value(metric))).collect()
    }
}

/// Draws as many lines as `table` has, and sums them.
fn drawn_sums(table: &[f64], width: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<f64> {
    let lines = (table.len() / width) as u32;
    let mut times_drawn = vec![0_u32; lines as usize];
    for _ in 0..lines {
        times_drawn[rng.random_range(0..lines) as usize] += 1;
    }
    let mut sums = vec![0.0; width];
    for (line, times) in table.chunks_exact(width).zip(times_drawn) {
        sums.iter_mut().zip(line).for_each(|(sum, value)| *sum += value * f64::from(times));
    }
    sums
}

/// Each run's value and rank in every resample.
pub(super) struct Resamples {
    values: Vec<Vec<Key>>,
    ranks: Vec<Vec<usize>>,
}

impl Resamples {
    pub(super) fn draw(table: &Table, metric: Metric, is_ranked: &[bool]) -> Self {
        let resamples = if table.runs == 0 { 0 } else { RESAMPLES };
        let resample = |number| {
            let keys = table.resample(number, metric);
            (ranks(&keys, is_ranked), keys)
        };
        let drawn: Vec<_> = (0..resamples).into_par_iter().map(resample).collect();
        Self {
            values: (0..table.runs).map(|run| drawn.iter().map(|(_, keys)| keys[run]).collect()).collect(),
            ranks: (0..table.runs).map(|run| drawn.iter().filter_map(|(ranks, _)| ranks[run]).collect()).collect(),
        }
    }

    pub(super) fn interval(&self, run: usize) -> Option<Interval> {
        let (low, high) = middle_95(self.values[run].iter().copied().filter(|key| key.value().is_some()).collect())?;
        Some(Interval { low: low.value()?, high: high.value()? })
    }

    pub(super) fn rank_range(&self, run: usize) -> Option<(usize, usize)> {
        middle_95(self.ranks[run].clone())
    }

    /// In how many resamples `a` is ahead of `b`.
    pub(super) fn wins(&self, a: usize, b: usize) -> usize {
        self.values[a].iter().zip(&self.values[b]).map(|(a, b)| u32::from(a > b)).sum::<u32>() as usize
    }
}

/// Whether so many wins put 0 outside the 95% interval of the gap.
pub(super) fn is_decisive(wins: usize) -> bool {
    wins >= RESAMPLES - TAIL
}

fn middle_95<T: Ord + Copy>(mut values: Vec<T>) -> Option<(T, T)> {
    let tail = values.len() * TAIL / RESAMPLES;
    let last = values.len().checked_sub(1)?;
    Some((*values.select_nth_unstable(tail).1, *values.select_nth_unstable(last - tail).1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs that flag each vulnerable and each safe row with the given chances.
    fn simulated(chances: &[(f64, f64)], rng: &mut Xoshiro256PlusPlus) -> Resamples {
        let mut table = Table::new(chances.len());
        for row in 0..150 {
            let is_bug = row < 90;
            let flags =
                chances.iter().map(|&(recall, alarm)| f64::from(rng.random_bool(if is_bug { recall } else { alarm })));
            if is_bug {
                table.add_vulnerable(&flags.map(|hit| Counts::of_rows(hit, 1.0 - hit, 0.0, 0.0)).collect::<Vec<_>>());
            } else {
                table.add_safe(&flags.map(|hit| Counts::of_rows(0.0, 0.0, hit, 1.0 - hit)).collect::<Vec<_>>());
            }
        }
        Resamples::draw(&table, Metric::Score, &vec![true; chances.len()])
    }

    #[test]
    fn intervals_and_rank_ranges_cover_the_truth_in_about_95_of_100_simulated_corpora() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
        let (mut values, mut ranks, mut false_gaps) = (0, 0, 0);
        for _ in 0..300 {
            let resamples = simulated(&[(0.6, 0.2), (0.5, 0.2), (0.3, 0.2), (0.3, 0.2)], &mut rng);
            values += usize::from(resamples.interval(0).is_some_and(|it| (it.low..=it.high).contains(&0.4)));
            ranks += usize::from(resamples.rank_range(1).is_some_and(|(best, worst)| (best..=worst).contains(&2)));
            false_gaps += usize::from(is_decisive(resamples.wins(2, 3)) || is_decisive(resamples.wins(3, 2)));
        }
        assert!((273..=295).contains(&values), "{values}");
        assert!(ranks >= 285, "{ranks}");
        assert!((4..=27).contains(&false_gaps), "{false_gaps}");
    }

    #[test]
    fn the_interval_leaves_out_25_resamples_on_each_side() {
        assert_eq!(middle_95((1..=1000).rev().collect()), Some((26, 975)));
        assert_eq!((is_decisive(974), is_decisive(975)), (false, true));
    }

    #[test]
    fn equal_runs_never_beat_each_other_because_they_see_the_same_rows() {
        let mut table = Table::new(2);
        for hit in [1.0, 0.0, 1.0, 0.0, 0.0] {
            table.add_vulnerable(&[Counts::of_rows(hit, 1.0 - hit, 0.0, 0.0); 2]);
        }
        let resamples = Resamples::draw(&table, Metric::Recall, &[true, true]);
        assert_eq!((resamples.wins(0, 1), resamples.rank_range(1)), (0, Some((1, 1))));
        assert_eq!(resamples.interval(0), Some(Interval { low: 0.0, high: 0.8 }));
    }
}
