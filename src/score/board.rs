//! A leaderboard: every run's counts and rank over one slice of the corpus.

use std::cmp::Reverse;

use super::bootstrap::{Resamples, Table, is_decisive};
use super::rank::{Key, ranks};
use super::{Counts, Coverage, Interval, ScanScore, Scores};
use crate::model::{Count, Metric, RowKind, Slice};

/// One slice's figures.
pub(crate) struct Board {
    pub slice: Slice,
    /// The slice's fixtures, each with those of its rows that are in the slice.
    pub rows: Vec<(usize, Vec<usize>)>,
    /// By run.
    pub standings: Vec<Standing>,
    /// The runs, best first. Those that scanned none of the slice are last.
    pub order: Vec<usize>,
    /// What flagging every file earns.
    pub reference: Counts,
    kinds: [usize; RowKind::ALL.len()],
    rank_by: Metric,
    resamples: Option<Resamples>,
}

/// One run on a board.
#[derive(Debug, Clone)]
pub(crate) struct Standing {
    pub counts: Counts,
    /// How many of the slice's fixtures have a usable scan.
    pub scanned: usize,
    /// Only a headline run that scanned some of the slice has one.
    pub rank: Option<usize>,
    /// The best and the worst rank within the 95% interval.
    pub rank_range: Option<(usize, usize)>,
    /// The bootstrap's, of the ranking metric.
    interval: Option<Interval>,
}

impl Board {
    /// With the bootstrap's intervals and rank ranges.
    pub(crate) fn resampled(scores: &Scores<'_>, slice: Slice) -> Self {
        let mut board = Self::counted(scores, slice);
        let is_ranked: Vec<bool> = board.standings.iter().map(|standing| standing.rank.is_some()).collect();
        let resamples = Resamples::draw(&board.table(scores), scores.rank_by, &is_ranked);
        for (run, standing) in board.standings.iter_mut().enumerate() {
            standing.interval = resamples.interval(run);
            let range = resamples.rank_range(run).zip(standing.rank);
            standing.rank_range = range.map(|((best, worst), rank)| (best.min(rank), worst.max(rank)));
        }
        Self { resamples: Some(resamples), ..board }
    }

    /// Counts and ranks alone.
    pub(crate) fn counted(scores: &Scores<'_>, slice: Slice) -> Self {
        let fixtures = scores.workspace.fixtures.iter().enumerate().filter(|(_, fixture)| slice.has_fixture(fixture));
        let rows = fixtures.map(|(index, fixture)| {
            (index, (0..fixture.rows.len()).filter(|&row| slice.has_row(&fixture.rows[row])).collect())
        });
        let mut board = Self {
            rows: rows.collect(),
            slice,
            standings: Vec::new(),
            order: Vec::new(),
            reference: Counts::default(),
            kinds: Default::default(),
            rank_by: scores.rank_by,
            resamples: None,
        };
        for (fixture, rows) in &board.rows {
            rows.iter().for_each(|&row| board.kinds[scores.workspace.fixtures[*fixture].rows[row].kind as usize] += 1);
        }
        board.reference = board.sum(&scores.reference);
        let standing = |scans: &Vec<ScanScore>| Standing {
            counts: board.sum(scans),
            scanned: board.rows.iter().filter(|(fixture, _)| scans[*fixture].coverage.is_usable()).count(),
            rank: None,
            rank_range: None,
            interval: None,
        };
        let mut standings: Vec<Standing> = scores.scans.iter().map(standing).collect();
        let keys: Vec<Key> = standings.iter().map(|standing| Key::of(standing.counts.value(scores.rank_by))).collect();
        let is_ranked = standings.iter().enumerate().map(|(run, standing)| scores.is_ranked(run, standing.scanned));
        let ranks = ranks(&keys, &is_ranked.collect::<Vec<_>>());
        standings.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
        board.order = (0..standings.len()).collect();
        board.order.sort_by_key(|&run| (standings[run].scanned == 0, Reverse(keys[run])));
        Self { standings, ..board }
    }

    /// How many of the slice's rows are of this kind.
    pub(crate) fn rows_of(&self, kind: RowKind) -> usize {
        self.kinds[kind as usize]
    }

    /// A category is a set of rows, and a finding that flags no row is in none, so it has no figures of findings.
    pub(crate) fn has_findings(&self) -> bool {
        !matches!(self.slice, Slice::Category(_))
    }

    /// Wilson's interval for a proportion, and the bootstrap's for a ranking metric that is not one.
    pub(crate) fn interval(&self, run: usize, metric: Metric) -> Option<Interval> {
        let standing = &self.standings[run];
        match standing.counts.ratio(metric) {
            Some(ratio) => ratio.wilson(),
            None => standing.interval.filter(|_| metric == self.rank_by),
        }
    }

    /// Why a run has no figures here, if it scanned none of the slice.
    pub(crate) fn absence(&self, scores: &Scores<'_>, run: usize) -> Option<Coverage> {
        let coverages = self.rows.iter().map(|(fixture, _)| scores.scans[run][*fixture].coverage);
        coverages.min().filter(|coverage| !coverage.is_usable())
    }

    /// The runs that scanned some of the slice, best first.
    pub(crate) fn scanned(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&run| self.standings[run].scanned > 0)
    }

    /// The runs that have a rank, best first.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&run| self.standings[run].rank.is_some())
    }

    /// In how many resamples `a` is ahead of `b`, and whether that is beyond chance.
    pub(crate) fn lead(&self, a: usize, b: usize) -> (usize, bool) {
        let wins = self.resamples.as_ref().map_or(0, |resamples| resamples.wins(a, b));
        (wins, is_decisive(wins))
    }

    fn sum(&self, scans: &[ScanScore]) -> Counts {
        let of_fixture = |(fixture, rows): &(usize, Vec<usize>)| {
            let scan = &scans[*fixture];
            if self.has_findings() {
                return scan.counts;
            }
            let mut counts = scan.counts_of_rows(rows.iter().copied());
            // Kept only to tell a tool that names no category from one that names the wrong one.
            counts[Count::CategorisedFindings] = scan.counts[Count::CategorisedFindings];
            counts
        };
        self.rows.iter().map(of_fixture).sum()
    }

    fn table(&self, scores: &Scores<'_>) -> Table {
        let mut table = Table::new(scores.scans.len());
        let mut by_run = Vec::new();
        for (fixture, rows) in &self.rows {
            for &row in rows {
                by_run.clear();
                by_run.extend(scores.scans.iter().map(|scans| scans[*fixture].counts_of_rows([row])));
                match scores.workspace.fixtures[*fixture].rows[row].kind {
                    RowKind::Vulnerable => table.add_vulnerable(&by_run),
                    RowKind::Safe | RowKind::Control => table.add_safe(&by_run),
                    RowKind::Borderline | RowKind::Shadowed => {}
                }
            }
        }
        table
    }
}
