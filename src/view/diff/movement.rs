//! How one run's figures, rank and status moved.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Count, Metric};
use crate::score::diff::{Side, moved_counts, moved_metrics};
use crate::text::first_of;
use crate::view::export::json_count;
use crate::view::table::{Cell, Column, Table};
use crate::view::{glossary, number};

#[derive(Serialize)]
struct Pair<T> {
    before: T,
    after: T,
}

impl<T> From<[T; 2]> for Pair<T> {
    fn from([before, after]: [T; 2]) -> Self {
        Self { before, after }
    }
}

#[derive(Serialize)]
pub(super) struct Movement {
    run: String,
    status: Pair<&'static str>,
    rank: Pair<Option<usize>>,
    metrics: BTreeMap<&'static str, Pair<Option<f64>>>,
    counts: BTreeMap<&'static str, Pair<serde_json::Value>>,
    /// The languages, categories and fixtures on whose own leaderboards its figures moved.
    slices: Vec<String>,
}

impl Movement {
    /// Nothing where no figure, rank or status moved.
    pub(super) fn between(run: String, sides: [Side<'_>; 2], slices: Vec<String>) -> Option<Self> {
        let standings = sides.map(|side| &side.board.standings[side.run]);
        let metric = |metric: Metric| (metric.key(), standings.map(|standing| standing.counts.value(metric)).into());
        let count = |count: Count| (count.key(), standings.map(|standing| json_count(standing.counts[count])).into());
        let movement = Self {
            run,
            status: sides.map(|side| side.scores.statuses[side.run].name()).into(),
            rank: standings.map(|standing| standing.rank).into(),
            metrics: moved_metrics(sides).into_iter().map(metric).collect(),
            counts: moved_counts(sides).into_iter().map(count).collect(),
            slices,
        };
        let has_moved_place = movement.rank.before != movement.rank.after || movement.has_new_status();
        (has_moved_place || movement.has_moved_figure()).then_some(movement)
    }

    pub(super) fn has_new_status(&self) -> bool {
        self.status.before != self.status.after
    }

    pub(super) fn has_moved_figure(&self) -> bool {
        !self.metrics.is_empty() || !self.counts.is_empty() || !self.slices.is_empty()
    }

    fn line(&self, metrics: &[Metric]) -> Vec<Cell> {
        let arrow =
            |[before, after]: [String; 2]| if before == after { before } else { format!("{before} → {after}") };
        let rank = |rank: Option<usize>, status: &str| rank.map_or(status.into(), |rank| rank.to_string());
        let ranks = arrow([rank(self.rank.before, self.status.before), rank(self.rank.after, self.status.after)]);
        let metric = |&metric: &Metric| {
            let pair = self.metrics.get(metric.key());
            pair.map(|pair| format!("{} → {}", number::value(metric, pair.before), number::value(metric, pair.after)))
                .unwrap_or_default()
        };
        let counts = Count::ALL.iter().filter_map(|count| {
            let pair = self.counts.get(count.key())?;
            Some(format!(
                "{} {}",
                count.key(),
                arrow([&pair.before, &pair.after].map(|value| number::count(value.as_f64().unwrap_or_default())))
            ))
        });
        let texts = [self.run.clone(), ranks]
            .into_iter()
            .chain(metrics.iter().map(metric))
            .chain([counts.collect::<Vec<_>>().join(", "), first_of(&self.slices, 3)]);
        texts.map(Cell::new).collect()
    }
}

/// With a column for each metric that moved for some run.
pub(super) fn table(movements: &[Movement]) -> Table {
    let has_moved = |metric: &Metric| movements.iter().any(|run| run.metrics.contains_key(metric.key()));
    let metrics: Vec<Metric> = Metric::ALL.into_iter().filter(has_moved).collect();
    let titles = metrics.iter().map(|&metric| glossary::term(metric).title);
    let columns = ["Run", "Rank"].into_iter().chain(titles).chain(["Counts", "Also moved on"]);
    Table::new("Scores", columns.map(Column::text), movements.iter().map(|run| run.line(&metrics)))
}
