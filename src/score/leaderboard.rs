//! Every run's figures and rank over one slice of the corpus.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use typed_index_collections::TiVec;

use super::bootstrap::{Resamples, Table, is_decisive};
use super::rank::{Key, ranks};
use super::{Part, Scores};
use crate::model::{Leaderboard, RankRange, RowKind, RunId, Standing};

impl Scores<'_> {
    pub(super) fn leaderboard(&self, part: &Part<'_>) -> Leaderboard {
        let mut standings: TiVec<RunId, Standing> = self.scans.keys().map(|run| self.standing(part, run)).collect();
        let keys: Vec<Key> = standings.iter().map(|standing| Key::of(standing.figures.value(self.rank_by))).collect();
        let is_ranked: Vec<bool> = standings.iter().map(|each| self.is_ranked(each.run, each.scanned)).collect();
        standings.iter_mut().zip(ranks(&keys, &is_ranked)).for_each(|(standing, rank)| standing.rank = rank);
        // One fixture has too few rows for resampling to mean much.
        if !part.slice.is_one_fixture() {
            let resamples = Resamples::draw(&self.table(part), self.rank_by, &is_ranked);
            for (run, standing) in standings.iter_mut().enumerate() {
                if let Some(measure) = standing.figures.metrics.get_mut(&self.rank_by) {
                    measure.interval = measure.interval.or(resamples.interval(run));
                }
                let range = resamples.rank_range(run).zip(standing.rank);
                standing.rank_range =
                    range.map(|((best, worst), rank)| RankRange { best: best.min(rank), worst: worst.max(rank) });
                let wins = (0..keys.len()).map(|other| resamples.wins(run, other));
                standing.leads = wins.map(|wins| (wins, is_decisive(wins))).collect();
            }
        }
        let mut order: Vec<RunId> = standings.keys().collect();
        order.sort_by_key(|&run| (standings[run].scanned == 0, Reverse(keys[usize::from(run)])));
        let mut rows = BTreeMap::new();
        part.rows().for_each(|row| *rows.entry(row.kind).or_default() += 1);
        Leaderboard {
            slice: part.slice.clone(),
            fixtures: part.fixtures.iter().map(|(fixture, _)| fixture.id).collect(),
            rows,
            standings,
            order,
            every_file: part.counts(&self.every_file).figures(&part.slice),
        }
    }

    /// Without a rank.
    fn standing(&self, part: &Part<'_>, run: RunId) -> Standing {
        let scans = &self.scans[run];
        let coverages = part.fixtures.iter().map(|(fixture, _)| scans[fixture.id].coverage);
        Standing {
            run,
            figures: part.counts(scans).figures(&part.slice),
            scanned: coverages.clone().filter(|coverage| coverage.is_usable()).count(),
            absence: coverages.min().filter(|coverage| !coverage.is_usable()),
            rank: None,
            rank_range: None,
            leads: TiVec::new(),
        }
    }

    fn table(&self, part: &Part<'_>) -> Table {
        let mut table = Table::new(self.scans.len());
        for row in part.rows() {
            let by_run: Vec<_> = self.workspace.runs.iter().map(|run| self.row(run, row).counts()).collect();
            match row.kind {
                RowKind::Vulnerable => table.add_vulnerable(&by_run),
                RowKind::Safe | RowKind::Control => table.add_safe(&by_run),
                RowKind::Borderline | RowKind::Shadowed => {}
            }
        }
        table
    }
}
