//! What `diff` reports: between two workspaces, or between two runs of one.

mod edit;
mod movement;

use rayon::prelude::*;
use serde::Serialize;

use super::table::{Cell, Column, Table};
use super::verdict::{self, Reasons};
use super::{Catalog, glossary, number};
use crate::model::Slice;
use crate::score::Board;
use crate::score::diff::{Change, Flip, SharedRow, Side, flips, has_moved, shared_rows};
use edit::{Described, Edit, edits, fixtures, rows, rules, runs};
use movement::Movement;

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
    fixtures: Vec<Edit>,
    rows: Vec<Edit>,
    runs: Vec<Edit>,
    /// Of the runs on both sides, those of which a figure, the rank or the status moved.
    scores: Vec<Movement>,
    verdicts: Vec<FlippedVerdict>,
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
            fixtures: described(|side| fixtures(side.catalog.workspace)),
            rows: described(|side| rows(side.catalog.workspace)),
            runs: described(runs),
            ..Self::default()
        };
        let shared = shared_rows(sides[0].catalog.scores, sides[1].catalog.scores);
        let boards = shared_boards(sides);
        for &new in &sides[1].board.order {
            if let Some(old) = before.run_index(&after.runs[new].id) {
                let moved = boards.iter().filter(|[before, after]| has_moved([before, after], [old, new]));
                let slices = moved.map(|[_, board]| sides[1].catalog.slice_title(&board.slice)).collect();
                diff.compare(after.runs[new].id.clone(), sides, [old, new], &shared, slices);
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
        diff.compare(format!("{a} → {b}"), [scored; 2], runs, &shared_rows(scores, scores), Vec::new());
        diff
    }

    fn compare(
        &mut self,
        name: String,
        scored: [Scored<'_>; 2],
        runs: [usize; 2],
        shared: &[SharedRow],
        slices: Vec<String>,
    ) {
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
        self.scores.extend(Movement::between(name, sides, slices));
    }

    /// Whether the rules changed, or an existing run was removed or its figures or status changed. A
    /// rank can move just because a run was added.
    pub(crate) fn changes_what_is_published(&self) -> bool {
        !self.rules.is_empty()
            || self.runs.iter().any(|edit| edit.change == "removed")
            || self.scores.iter().any(|run| run.has_moved_figure() || run.has_new_status())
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
        let scores = movement::table(&self.scores);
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
        let tables = [
            edits("Rules", &self.rules),
            edits("Fixtures", &self.fixtures),
            edits("Rows", &self.rows),
            edits("Runs", &self.runs),
            scores,
        ];
        tables.into_iter().chain(changes.map(flipped)).filter(|table| !table.lines.is_empty()).collect()
    }
}

/// Before and after, for each language, category and fixture that both sides have.
fn shared_boards(sides: [Scored<'_>; 2]) -> Vec<[Board; 2]> {
    let [before, after] = sides.map(|side| {
        let workspace = side.catalog.workspace;
        let fixtures = workspace.fixture_names().map(|name| Slice::Fixture(name.into()));
        workspace.slices().into_iter().filter(|slice| *slice != Slice::All).chain(fixtures).collect::<Vec<_>>()
    });
    let shared = after.into_par_iter().filter(|slice| before.contains(slice));
    shared.map(|slice| sides.map(|side| Board::counted(side.catalog.scores, slice.clone()))).collect()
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
