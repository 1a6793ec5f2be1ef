//! How runs complement each other: what only one found, and which two do best together.

use rayon::prelude::*;
use typed_index_collections::TiVec;

use super::rank::Key;
use super::{Counts, Scores};
use crate::model::{Count, Figures, Leaderboard, Row, RowKind, RunId, Slice};

const PAIRS_LISTED: usize = 5;

/// By run, the vulnerable rows that it found in some trial and that nothing else did. Other
/// versions of the same tool do not count as something else.
pub(super) fn found_alone<'w>(scores: &Scores<'w>) -> TiVec<RunId, Vec<&'w Row>> {
    let runs = &scores.workspace.runs;
    let mut alone: TiVec<RunId, _> = runs.iter().map(|_| Vec::new()).collect();
    for row in scores.rows_of_kind(RowKind::Vulnerable) {
        let finders = runs.iter().filter(|run| scores.row(run, row).is_flagged());
        let first = finders.clone().next().map(|run| run.lineage());
        if finders.clone().all(|run| Some(run.lineage()) == first) {
            finders.for_each(|run| alone[run.id].push(row));
        }
    }
    alone
}

/// Two ranked runs, and their figures with their findings pooled.
pub(crate) struct Pooled {
    pub better: RunId,
    pub other: RunId,
    pub figures: Figures,
}

/// The chance that one trial of a run leaves each row unflagged, and its hallucinations.
struct Misses {
    run: RunId,
    vulnerable: Vec<f64>,
    safe: Vec<f64>,
    controls: Vec<f64>,
    hallucinations: f64,
}

/// The best pairs by the ranking metric. With trials, a pair's counts are the average over
/// every choice of one trial from each.
pub(super) fn best_pairs(scores: &Scores<'_>, board: &Leaderboard) -> Vec<Pooled> {
    let misses = |run: RunId| {
        let chance = |row| {
            let row = scores.row(&scores.workspace.runs[run], row);
            1.0 - row.times_flagged() as f64 / row.scan.trial_count() as f64
        };
        let of = |kind| scores.rows_of_kind(kind).map(chance).collect();
        Misses {
            run,
            vulnerable: of(RowKind::Vulnerable),
            safe: of(RowKind::Safe),
            controls: of(RowKind::Control),
            hallucinations: board.standings[run].figures.count(Count::Hallucinations),
        }
    };
    let misses: Vec<Misses> = board.ranked().map(|standing| misses(standing.run)).collect();
    let best = |mut pairs: Vec<(RunId, RunId, Counts)>| {
        pairs.sort_by_cached_key(|(.., counts)| std::cmp::Reverse(Key::of(counts.value(scores.rank_by))));
        pairs.truncate(PAIRS_LISTED);
        pairs
    };
    let with_later =
        |(index, a): (usize, &Misses)| best(misses[index + 1..].iter().map(|b| (a.run, b.run, pooled(a, b))).collect());
    let pairs = best(misses.par_iter().enumerate().flat_map_iter(with_later).collect());
    pairs
        .into_iter()
        .map(|(better, other, counts)| Pooled { better, other, figures: counts.figures(&Slice::All) })
        .collect()
}

fn pooled(a: &Misses, b: &Misses) -> Counts {
    let by_both = |a: &[f64], b: &[f64]| a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b);
    let (missed, spared) = (by_both(&a.vulnerable, &b.vulnerable), by_both(&a.safe, &b.safe));
    let fp = a.safe.len() as f64 - spared + a.hallucinations + b.hallucinations;
    Counts::of_rows(a.vulnerable.len() as f64 - missed, missed, fp, spared + by_both(&a.controls, &b.controls))
}
