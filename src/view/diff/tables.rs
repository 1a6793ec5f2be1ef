//! A comparison as tables, for `diff` and for the changes page.

use strum::VariantArray;

use super::movement::{self, Extent};
use super::{Diff, FlippedVerdict, edit};
use crate::score::diff::Change;
use crate::view::parts::table::{Cell, Column, Table};

/// How the tables show a run or a label, given its name.
#[derive(Clone, Copy)]
pub(crate) struct NameCells<'f, 'a> {
    pub run: &'f dyn Fn(&str) -> Cell<'a>,
    pub label: &'f dyn Fn(&str) -> Cell<'a>,
}

impl Diff {
    /// What was edited, and which ranks and headline figures moved.
    pub(crate) fn main_tables<'a>(&self, names: NameCells<'_, 'a>) -> Vec<Table<'a>> {
        let scores = movement::table(&self.scores, Extent::Headline, names.run);
        filled(self.edit_tables(names).into_iter().chain([scores]))
    }

    /// All that the main tables leave out.
    pub(crate) fn detail_tables<'a>(&self, names: NameCells<'_, 'a>) -> Vec<Table<'a>> {
        let scores = movement::table(&self.scores, Extent::Everything, names.run);
        let scores = Table { name: "Every figure that moved, by run".into(), ..scores };
        filled([scores].into_iter().chain(self.consequences(names)))
    }

    /// The whole comparison, with each run under its folder's name.
    pub(crate) fn tables(&self) -> Vec<Table<'static>> {
        let names = NameCells { run: &plain, label: &plain };
        let scores = movement::table(&self.scores, Extent::Everything, plain);
        filled(self.edit_tables(names).into_iter().chain([scores]).chain(self.consequences(names)))
    }

    fn edit_tables<'a>(&self, names: NameCells<'_, 'a>) -> [Table<'a>; 5] {
        [
            edit::table("Rules", &self.rules, plain),
            edit::table("Fixtures", &self.fixtures, plain),
            edit::table("Labels", self.rows.iter().filter(|edit| !edit.is_with_its_fixture), names.label),
            edit::table("Runs", &self.runs, names.run),
            edit::table("Editions", &self.editions, plain),
        ]
    }

    /// Each way in which a verdict can flip, and then the labels of whole fixtures.
    fn consequences<'a>(&self, names: NameCells<'_, 'a>) -> Vec<Table<'a>> {
        let mut tables: Vec<_> = Change::VARIANTS.iter().map(|&change| self.flipped(change, names)).collect();
        let with_fixtures = self.rows.iter().filter(|edit| edit.is_with_its_fixture);
        tables.push(edit::table("Labels of added or removed fixtures", with_fixtures, names.label));
        tables
    }

    fn flipped<'a>(&self, change: Change, names: NameCells<'_, 'a>) -> Table<'a> {
        let name = match change {
            Change::BugLost => "Bugs lost",
            Change::FalseAlarmGained => "False alarms gained",
            Change::BugGained => "Bugs gained",
            Change::FalseAlarmLost => "False alarms lost",
            Change::Other => "Other verdicts that flipped",
        };
        let line = |flip: &FlippedVerdict| {
            let label = (names.label)(&flip.label);
            let [before, after] = [&flip.told.before, &flip.told.after]
                .map(|told| Cell::new(told).linked(label.href.filter(|_| names_a_line(told))));
            let place = Cell::new(&flip.location).linked(label.href);
            vec![(names.run)(&flip.run), label, place, before, after]
        };
        let lines = self.verdicts.iter().filter(|flip| flip.change == change).map(line);
        Table::new(
            name,
            [Column::name("Run")].into_iter().chain(["Label", "Where", "Before", "After"].map(Column::text)),
            lines,
        )
    }
}

/// Whether some words hold a place such as `app.py:12`, which pages link to its label.
pub(super) fn names_a_line(text: &str) -> bool {
    text.split(':').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
}

fn filled<'a>(tables: impl Iterator<Item = Table<'a>>) -> Vec<Table<'a>> {
    tables.filter(|table| !table.is_empty()).collect()
}

fn plain<'a>(name: &str) -> Cell<'a> {
    Cell::new(name)
}
