//! Random fixtures and scans, and what the command makes of them.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

/// Random rows go in the files before this one.
pub(super) const CONTROL_FILE: u8 = 3;
/// It has one safe row, which nothing shadows.
const SAFE_FILE: u8 = 4;
/// The last has no row.
pub(super) const FILES: u8 = 6;
/// Only the bug `V` has this category, so its leaderboard tells that row's verdict.
pub(super) const CATEGORY_OF_V: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub file: u8,
    pub lines: Option<(u32, u32)>,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub id: String,
    pub place: Place,
    pub also: Vec<Place>,
    pub is_vulnerable: bool,
    pub is_borderline: bool,
    pub category: u8,
}

#[derive(Debug, Clone)]
pub(super) struct Found {
    pub place: Place,
    pub category: u8,
}

/// One fixture, and how it is scored.
#[derive(Debug, Clone)]
pub(super) struct Case {
    pub rows: Vec<Row>,
    pub matches_by_category: bool,
    pub has_source: bool,
}

fn lines() -> impl Strategy<Value = (u32, u32)> {
    (1..70_u32, prop_oneof![4 => Just(0), 4 => 1..5_u32, 1 => 5..40_u32])
        .prop_map(|(start, more)| (start, start + more))
}

pub(super) fn lined_place() -> impl Strategy<Value = Place> {
    (0..CONTROL_FILE, lines()).prop_map(|(file, lines)| Place { file, lines: Some(lines) })
}

prop_compose! {
    fn row()(
        place in lined_place(),
        is_whole_file in prop::bool::weighted(0.05),
        also in prop_oneof![2 => Just(Vec::new()), 1 => prop::collection::vec(lined_place(), 1..3)],
        is_vulnerable in any::<bool>(),
        is_borderline in prop::bool::weighted(0.25),
        category in 0..CATEGORY_OF_V,
    ) -> Row {
        let (place, also) = if is_whole_file { (Place { lines: None, ..place }, Vec::new()) } else { (place, also) };
        Row { id: String::new(), place, also, is_vulnerable, is_borderline, category }
    }
}

prop_compose! {
    pub(super) fn case()(
        random in prop::collection::vec(row(), 1..20),
        matches_by_category in any::<bool>(),
        has_source in any::<bool>(),
    ) -> Case {
        let fixed = [
            Row::safe("K", CONTROL_FILE, None),
            Row::safe("S", SAFE_FILE, Some((30, 30))),
            Row { is_vulnerable: true, category: CATEGORY_OF_V, ..Row::safe("V", 0, Some((30, 36))) },
        ];
        let numbered = random.into_iter().enumerate().map(|(id, row)| Row { id: id.to_string(), ..row });
        Case { rows: numbered.chain(fixed).collect(), matches_by_category, has_source }
    }
}

pub(super) fn scan() -> impl Strategy<Value = Vec<Found>> {
    let file = prop_oneof![3 => 0..CONTROL_FILE, 1 => CONTROL_FILE..FILES];
    let found = (file, prop::option::weighted(0.93, lines()), 0..=CATEGORY_OF_V);
    let found = found.prop_map(|(file, lines, category)| Found { place: Place { file, lines }, category });
    prop::collection::vec(found, 0..25)
}

impl Place {
    fn written(self) -> Value {
        let lines = self.lines.map(|(start, end)| format!(":{start}-{end}"));
        finding(&format!("{}.ts{}", self.file, lines.unwrap_or_default()))
    }
}

impl Row {
    fn safe(id: &str, file: u8, lines: Option<(u32, u32)>) -> Self {
        let place = Place { file, lines };
        Self { id: id.into(), place, also: Vec::new(), is_vulnerable: false, is_borderline: false, category: 0 }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        [self.place].into_iter().chain(self.also.iter().copied())
    }

    fn written(&self) -> Value {
        let is_whole_file = self.place.lines.is_none();
        let fields = json!({
            "id": self.id,
            "label": if self.is_vulnerable { "vulnerable" } else { "safe" },
            "confidence": u8::from(!self.is_borderline),
            "category": format!("kind-{}", self.category),
            "wholeFile": is_whole_file,
            "control": is_whole_file.then_some(self.place.file == CONTROL_FILE),
            "also": self.also.iter().map(|place| place.written()).collect::<Vec<_>>(),
        });
        with(self.place.written(), fields)
    }
}

impl Case {
    /// Where there is source, a file ends with its last labelled line, so that some findings are past its end.
    pub(super) fn length_of(&self, file: u8) -> Option<u32> {
        let places = self.rows.iter().flat_map(Row::places).filter(|place| place.file == file);
        self.has_source.then(|| places.filter_map(|place| place.lines).map(|(_, end)| end).max().unwrap_or(1))
    }

    /// Each scan's run, in order.
    pub(super) fn scored(&self, scans: &[Vec<Found>]) -> Vec<Value> {
        let workspace = Workspace::with_rows(&self.rows.iter().map(Row::written).collect::<Vec<_>>());
        if self.matches_by_category {
            workspace.write("codesecbench.toml", "scoring.match = 'category'");
        }
        for (file, length) in (0..FILES).filter_map(|file| Some((file, self.length_of(file)?))) {
            workspace.write(&format!("corpus/app/source/{file}.ts"), "x\n".repeat(length as usize));
        }
        let written =
            |found: &Found| with(found.place.written(), json!({"category": format!("kind-{}", found.category)}));
        for (run, scan) in scans.iter().enumerate() {
            workspace.scan(&format!("{run}/app"), &scan.iter().map(written).collect::<Vec<_>>());
        }
        let scores = workspace.scores();
        (0..scans.len()).map(|run| scores[run.to_string()].clone()).collect()
    }
}
