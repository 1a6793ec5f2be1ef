//! The ranking again under other reasonable rules, to see which conclusions depend on ours.

use rayon::prelude::*;

use super::matcher::{Matcher, Rules};
use super::rank::{Key, ranks};
use super::{Board, Counts, ScanScore, Scores};
use crate::model::{Count, Metric, RowKind};

/// One thing changed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Variation {
    Tolerance(u32),
    RankedBy(Metric),
    BorderlineCounted,
    /// A vulnerable row is found only where its category agrees.
    CategoryRequired,
    /// This fixture is left out.
    Without(usize),
}

/// Each run's value and rank under a variation.
pub(crate) struct Ranking {
    pub variation: Variation,
    pub metric: Metric,
    pub values: Vec<Option<f64>>,
    pub ranks: Vec<Option<usize>>,
}

/// The variations of the rules, then each fixture left out. Those that would change nothing are not tried.
pub(crate) fn rankings(scores: &Scores<'_>) -> Vec<Ranking> {
    let workspace = scores.workspace;
    let mut variations = vec![
        Variation::Tolerance(0),
        Variation::Tolerance(10),
        Variation::RankedBy(if scores.rank_by == Metric::F1 { Metric::Score } else { Metric::F1 }),
        Variation::CategoryRequired,
    ];
    variations.retain(|variation| *variation != Variation::Tolerance(workspace.scoring.tolerance));
    if workspace.rows().any(|row| row.kind == RowKind::Borderline) {
        variations.push(Variation::BorderlineCounted);
    }
    let usable = |scans: &Vec<ScanScore>| scans.iter().filter(|scan| scan.coverage.is_usable()).count();
    let scanned: Vec<usize> = scores.scans.iter().map(usable).collect();
    let ranking = |variation, counts: Vec<Counts>| {
        let is_lost = |run: usize| matches!(variation, Variation::Without(fixture) if scores.scans[run][fixture].coverage.is_usable());
        let is_ranked: Vec<bool> =
            (0..counts.len()).map(|run| scores.is_ranked(run, scanned[run] - usize::from(is_lost(run)))).collect();
        let metric = if let Variation::RankedBy(metric) = variation { metric } else { scores.rank_by };
        let values: Vec<Option<f64>> = counts
            .iter()
            .zip(&is_ranked)
            .map(|(counts, is_ranked)| counts.value(metric).filter(|_| *is_ranked))
            .collect();
        let keys: Vec<Key> = values.iter().copied().map(Key::of).collect();
        Ranking { variation, metric, values, ranks: ranks(&keys, &is_ranked) }
    };
    let mut rankings: Vec<Ranking> =
        variations.into_iter().map(|variation| ranking(variation, totals(scores, variation))).collect();
    if workspace.fixtures.len() > 1 {
        let by_run: Vec<Vec<Counts>> = scores.scans.iter().map(|scans| each_left_out(scans)).collect();
        let without = |fixture: usize| {
            ranking(Variation::Without(fixture), by_run.iter().map(|totals| totals[fixture]).collect())
        };
        rankings.extend((0..workspace.fixtures.len()).map(without));
    }
    rankings
}

/// How much of the published order survives every ranking.
pub(crate) struct Stability {
    /// The runs that never move by more than one place.
    pub steady_runs: usize,
    /// The pairs of runs that are not tied.
    pub pairs: usize,
    /// Those whose order holds wherever both are ranked.
    pub steady_pairs: usize,
}

pub(crate) fn stability(board: &Board, rankings: &[Ranking]) -> Stability {
    let runs: Vec<(usize, usize)> = board.ranked().filter_map(|run| Some((run, board.standings[run].rank?))).collect();
    let is_steady = |&&(run, rank): &&(usize, usize)| {
        rankings.iter().filter_map(|ranking| ranking.ranks[run]).all(|other| other.abs_diff(rank) <= 1)
    };
    let pairs = runs.iter().flat_map(|a| runs.iter().filter(move |b| a.1 < b.1).map(move |b| (a.0, b.0)));
    let holds = |&(a, b): &(usize, usize)| {
        rankings.iter().filter_map(|ranking| ranking.ranks[a].zip(ranking.ranks[b])).all(|(a, b)| a < b)
    };
    Stability {
        steady_runs: runs.iter().filter(is_steady).count(),
        steady_pairs: pairs.clone().filter(holds).count(),
        pairs: pairs.count(),
    }
}

/// Each run's counts over the whole corpus.
fn totals(scores: &Scores<'_>, variation: Variation) -> Vec<Counts> {
    let published = || scores.scans.iter().map(|scans| scans.iter().map(|scan| scan.counts).sum::<Counts>());
    let rules = Rules::of(scores.workspace);
    match variation {
        Variation::Tolerance(tolerance) => rescored(scores, Rules { tolerance, ..rules }),
        Variation::BorderlineCounted => rescored(scores, Rules { counts_borderline: true, ..rules }),
        Variation::CategoryRequired => {
            let strict = |all: Counts| {
                let missed = all[Count::Fn] + all[Count::Tp] - all[Count::CategoryAgreed];
                Counts::of_rows(all[Count::CategoryAgreed], missed, all[Count::Fp], all[Count::Tn])
            };
            published().map(strict).collect()
        }
        Variation::RankedBy(_) | Variation::Without(_) => published().collect(),
    }
}

fn rescored(scores: &Scores<'_>, rules: Rules) -> Vec<Counts> {
    let matchers = Matcher::for_each_fixture(scores.workspace, rules);
    let runs = scores.workspace.runs.par_iter();
    runs.map(|run| {
        matchers.iter().zip(&run.scans).map(|(matcher, scan)| ScanScore::of(matcher, &run.info, scan).counts).sum()
    })
    .collect()
}

/// For each fixture, the sum of the others. Subtracting from the total could leave a denominator
/// a hair from 0.
fn each_left_out(scans: &[ScanScore]) -> Vec<Counts> {
    let mut totals = vec![Counts::default(); scans.len()];
    let (mut before, mut after) = (Counts::default(), Counts::default());
    for (forward, backward) in (0..scans.len()).zip((0..scans.len()).rev()) {
        totals[forward] += before;
        totals[backward] += after;
        before += scans[forward].counts;
        after += scans[backward].counts;
    }
    totals
}
