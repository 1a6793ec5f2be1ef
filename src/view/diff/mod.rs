//! What `diff` reports: between two workspaces, or between two runs of one.

mod edit;

use std::collections::BTreeMap;

use serde::Serialize;

use super::export::json_count;
use super::table::{Cell, Column, Table};
use super::verdict::{self, Reasons};
use super::{Catalog, glossary, number};
use crate::model::{Count, Metric};
use crate::score::Board;
use crate::score::diff::{Change, Flip, SharedRow, Side, flips, moved_counts, moved_metrics, shared_rows};
use edit::{Described, Edit, edits, rows, rules, runs};

/// A workspace, scored and named.
#[derive(Clone, Copy)]
pub(crate) struct Scored<'a> {
    pub catalog: &'a Catalog<'a>,
    pub board: &'a Board,
}

/// Everything that differs.
#[derive(Default, Serialize)]
pub(crate) struct Diff {
    rules: Vec<Edit>,
    rows: Vec<Edit>,
    runs: Vec<Edit>,
    /// Of the runs on both sides, those of which a figure, the rank or the status moved.
    scores: Vec<Movement>,
    verdicts: Vec<FlippedVerdict>,
}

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
struct Movement {
    run: String,
    status: Pair<&'static str>,
    rank: Pair<Option<usize>>,
    metrics: BTreeMap<&'static str, Pair<Option<f64>>>,
    counts: BTreeMap<&'static str, Pair<serde_json::Value>>,
}

#[derive(Serialize)]
struct FlippedVerdict {
    run: String,
    fixture: String,
    row: String,
    location: String,
    #[serde(serialize_with = "change_key")]
    change: Change,
    before: String,
    after: String,
}

/// Each change's key in JSON, and its heading.
fn names(change: Change) -> (&'static str, &'static str) {
    match change {
        Change::BugLost => ("bugLost", "Bugs lost"),
        Change::FalseAlarmGained => ("falseAlarmGained", "False alarms gained"),
        Change::BugGained => ("bugGained", "Bugs gained"),
        Change::FalseAlarmLost => ("falseAlarmLost", "False alarms lost"),
        Change::Other => ("other", "Other verdicts that flipped"),
    }
}

fn change_key<S: serde::Serializer>(change: &Change, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(names(*change).0)
}

impl Diff {
    pub(crate) fn of_workspaces(sides: [Scored<'_>; 2]) -> Self {
        let [before, after] = sides.map(|side| side.catalog.workspace);
        let described = |describe: fn(Scored<'_>) -> Described| edits(sides.map(describe));
        let mut diff = Self {
            rules: described(rules),
            rows: described(|side| rows(side.catalog.workspace)),
            runs: described(runs),
            ..Self::default()
        };
        let shared = shared_rows(sides[0].catalog.scores, sides[1].catalog.scores);
        for &new in &sides[1].board.order {
            if let Some(old) = before.run_index(&after.runs[new].id) {
                diff.compare(after.runs[new].id.clone(), sides, [old, new], &shared);
            } else if let Some(added) = diff.runs.iter_mut().find(|edit| edit.name == after.runs[new].id) {
                added.details.push(arrival(sides[1], new));
            }
        }
        diff
    }

    pub(crate) fn of_runs(scored: Scored<'_>, runs: [usize; 2]) -> Self {
        let scores = scored.catalog.scores;
        let [a, b] = runs.map(|run| &scores.workspace.runs[run].id);
        let mut diff = Self::default();
        diff.compare(format!("{a} → {b}"), [scored; 2], runs, &shared_rows(scores, scores));
        diff
    }

    fn compare(&mut self, name: String, scored: [Scored<'_>; 2], runs: [usize; 2], shared: &[SharedRow]) {
        let sides =
            [0, 1].map(|side| Side { scores: scored[side].catalog.scores, board: scored[side].board, run: runs[side] });
        for Flip { row, change } in flips(sides, shared) {
            let [before, after] = [0, 1].map(|side| told(scored[side].catalog, runs[side], row.at[side]));
            let fixture = &sides[1].scores.workspace.fixtures[row.at[1].0];
            let row = &fixture.rows[row.at[1].1];
            self.verdicts.push(FlippedVerdict {
                run: name.clone(),
                fixture: fixture.name.clone(),
                row: row.id.clone(),
                location: row.location(),
                change,
                before,
                after,
            });
        }
        let standings = sides.map(|side| &side.board.standings[side.run]);
        let metric = |metric: Metric| (metric.key(), standings.map(|standing| standing.counts.value(metric)).into());
        let count = |count: Count| (count.key(), standings.map(|standing| json_count(standing.counts[count])).into());
        let movement = Movement {
            run: name,
            status: sides.map(|side| side.scores.statuses[side.run].name()).into(),
            rank: standings.map(|standing| standing.rank).into(),
            metrics: moved_metrics(sides).into_iter().map(metric).collect(),
            counts: moved_counts(sides).into_iter().map(count).collect(),
        };
        if movement.has_moved_figure()
            || movement.rank.before != movement.rank.after
            || movement.status.before != movement.status.after
        {
            self.scores.push(movement);
        }
    }

    /// Whether a count or metric of a run on both sides moved. A rank can move just because a run was added.
    pub(crate) fn has_moved_figure(&self) -> bool {
        self.scores.iter().any(Movement::has_moved_figure)
    }

    /// Whether a bug was lost or a false alarm gained.
    pub(crate) fn has_regression(&self) -> bool {
        self.verdicts.iter().any(|flip| flip.change.is_regression())
    }

    /// The tables that have something in them.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let edits = |name, edits: &[Edit]| {
            let line =
                |edit: &Edit| [edit.name.clone(), edit.change.into(), edit.details.join("; ")].map(Cell::new).into();
            Table::new(name, ["What", "Change", "Details"].map(Column::text), edits.iter().map(line))
        };
        let metrics: Vec<Metric> = Metric::ALL
            .into_iter()
            .filter(|metric| self.scores.iter().any(|run| run.metrics.contains_key(metric.key())))
            .collect();
        let columns = ["Run", "Rank"]
            .into_iter()
            .chain(metrics.iter().map(|&metric| glossary::term(metric).title))
            .chain(["Counts"]);
        let scores = Table::new("Scores", columns.map(Column::text), self.scores.iter().map(|run| run.line(&metrics)));
        let flipped = |change| {
            let line = |flip: &FlippedVerdict| {
                [
                    flip.run.clone(),
                    format!("{} {}", flip.fixture, flip.row),
                    flip.location.clone(),
                    flip.before.clone(),
                    flip.after.clone(),
                ]
                .map(Cell::new)
                .into()
            };
            let lines = self.verdicts.iter().filter(|flip| flip.change == change).map(line);
            Table::new(names(change).1, ["Run", "Row", "Where", "Before", "After"].map(Column::text), lines)
        };
        let changes =
            [Change::BugLost, Change::FalseAlarmGained, Change::BugGained, Change::FalseAlarmLost, Change::Other];
        let tables = [edits("Rules", &self.rules), edits("Rows", &self.rows), edits("Runs", &self.runs), scores];
        tables.into_iter().chain(changes.map(flipped)).filter(|table| !table.lines.is_empty()).collect()
    }
}

impl Movement {
    fn has_moved_figure(&self) -> bool {
        !self.metrics.is_empty() || !self.counts.is_empty()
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
            .chain([counts.collect::<Vec<_>>().join(", ")]);
        texts.map(Cell::new).collect()
    }
}

/// Where a new run lands.
fn arrival(side: Scored<'_>, run: usize) -> String {
    let (scores, standing) = (side.catalog.scores, &side.board.standings[run]);
    let place = standing.rank.map_or(scores.statuses[run].name().into(), |rank| format!("rank {rank}"));
    format!(
        "{place}, with {} {}",
        glossary::in_prose(scores.rank_by),
        number::value(scores.rank_by, standing.counts.value(scores.rank_by))
    )
}

/// A row's verdict and reason, as its scan's page gives them.
fn told(catalog: &Catalog<'_>, run: usize, (fixture, row): (usize, usize)) -> String {
    let scan = &catalog.scores.scans[run][fixture];
    if !scan.coverage.is_usable() {
        return glossary::coverage(scan.coverage).into();
    }
    let reasons = Reasons::new(catalog, run, fixture, scan.telling_trial(row));
    let disagreement = reasons.disagreement(row).map(|text| format!("; {text}")).unwrap_or_default();
    format!("{}: {}{disagreement}", verdict::over_trials(scan, row), reasons.of_row(row))
}
