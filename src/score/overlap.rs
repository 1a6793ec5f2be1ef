//! How runs complement each other: what only one found, and which two do best together.

use rayon::prelude::*;

use super::rank::Key;
use super::{Board, Counts, RowAt, Scores};
use crate::model::{Count, RowKind};

/// By run, the vulnerable rows that it found in some trial and that nothing else did. Other
/// versions of the same tool do not count as something else.
pub(crate) fn found_alone(scores: &Scores<'_>) -> Vec<Vec<RowAt>> {
    let runs = &scores.workspace.runs;
    let mut alone = vec![Vec::new(); runs.len()];
    for (fixture, row) in scores.rows_of_kind(RowKind::Vulnerable) {
        let mut finders = (0..runs.len()).filter(|&run| scores.scans[run][fixture].times_flagged(row) > 0).peekable();
        let first = finders.peek().map(|&run| runs[run].lineage());
        if finders.clone().all(|run| Some(runs[run].lineage()) == first) {
            finders.for_each(|run| alone[run].push((fixture, row)));
        }
    }
    alone
}

/// Two ranked runs, and their counts with their findings pooled.
pub(crate) struct Pair {
    pub runs: [usize; 2],
    /// `tp`, `fn`, `fp` and `tn` only.
    pub counts: Counts,
}

/// The chance that one trial of a run leaves each row unflagged, and its hallucinations.
struct Misses {
    vulnerable: Vec<f64>,
    safe: Vec<f64>,
    controls: Vec<f64>,
    hallucinations: f64,
}

/// The `limit` best pairs by the ranking metric. With trials, a pair's counts are the average over
/// every choice of one trial from each.
pub(crate) fn best_pairs(scores: &Scores<'_>, board: &Board, limit: usize) -> Vec<Pair> {
    let ranked: Vec<usize> = board.ranked().collect();
    let misses = |&run: &usize| {
        let chance = |(fixture, row): RowAt| {
            let scan = &scores.scans[run][fixture];
            1.0 - scan.times_flagged(row) as f64 / scan.trials.len() as f64
        };
        let of = |kind| scores.rows_of_kind(kind).map(chance).collect();
        let hallucinations = board.standings[run].counts[Count::Hallucinations];
        Misses {
            vulnerable: of(RowKind::Vulnerable),
            safe: of(RowKind::Safe),
            controls: of(RowKind::Control),
            hallucinations,
        }
    };
    let misses: Vec<Misses> = ranked.par_iter().map(misses).collect();
    let best = |mut pairs: Vec<Pair>| {
        pairs.sort_by_cached_key(|pair| std::cmp::Reverse(Key::of(pair.counts.value(scores.rank_by))));
        pairs.truncate(limit);
        pairs
    };
    let pair = |a: usize, b: usize| Pair { runs: [ranked[a], ranked[b]], counts: pooled(&misses[a], &misses[b]) };
    let with_later = |a: usize| best((a + 1..ranked.len()).map(|b| pair(a, b)).collect());
    best((0..ranked.len()).into_par_iter().flat_map_iter(with_later).collect())
}

fn pooled(a: &Misses, b: &Misses) -> Counts {
    let by_both = |a: &[f64], b: &[f64]| a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b);
    let (missed, spared) = (by_both(&a.vulnerable, &b.vulnerable), by_both(&a.safe, &b.safe));
    let fp = a.safe.len() as f64 - spared + a.hallucinations + b.hallucinations;
    Counts::of_rows(a.vulnerable.len() as f64 - missed, missed, fp, spared + by_both(&a.controls, &b.controls))
}
