//! The site's `data/` folder: what each file holds, and that together they give every count.

mod recipe;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::methodology::also;
use crate::support::*;

/// A line of CSV, by heading.
pub(crate) type Line = BTreeMap<String, String>;

/// The files that a reader can download, and nothing else of the workspace.
pub(crate) struct Downloads(BTreeMap<String, Vec<u8>>);

impl Downloads {
    pub(crate) fn of(workspace: &Workspace) -> Self {
        workspace.ok("build-site");
        Self(workspace.files("site/data"))
    }

    pub(crate) fn sheet(&self, name: &str) -> Vec<Line> {
        csv::Reader::from_reader(&self.0[name][..]).deserialize().map(Result::unwrap).collect()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.0[name]).unwrap()
    }

    fn verdict_files(&self, extension: &'static str) -> impl Iterator<Item = &String> {
        self.0.keys().filter(move |name| name.starts_with("verdicts/") && name.ends_with(extension))
    }
}

fn one_of_each() -> Workspace {
    let titled = with(bug("V", "a.ts:10-12"), json!({"title": "Raw SQL", "cwe": [89, 564]}));
    let rows = [also(titled, &["c.ts:5-6", "b.ts:20"]), safe("S", "a.ts:40"), safe("X", "a.ts:11"), control("k.ts")];
    let workspace = Workspace::empty();
    workspace.json("corpus/app/truth.json", &json!({"language": "Go", "rows": rows}));
    let named = with(finding("b.ts:22"), json!({"rule": "sql", "cwe": 89}));
    workspace.scan("tool/app", &[finding("c.ts:9"), named, finding("a.ts:47"), finding("a.ts:60")]);
    workspace.run_file("tool", &json!({"scans": {"app": {"seconds": 2.5, "costUsd": 0.25}}}));
    workspace
}

#[test]
fn labels_csv_has_each_rows_kind_title_and_further_places() {
    let expected = json!([
        {"row": "V", "lineStart": "10", "lineEnd": "12", "cwe": "89 564", "title": "Raw SQL", "also": "b.ts:20\nc.ts:5-6"},
        {"row": "X", "label": "safe", "kind": "shadowed"},
        {"row": "S", "kind": "safe", "category": "injection", "also": ""},
        {"row": "K", "kind": "control", "fixture": "app", "lineStart": ""},
    ]);
    assert_has(&json!(Downloads::of(&one_of_each()).sheet("labels.csv")), expected);
}

#[test]
fn a_verdict_names_what_decided_it_or_else_what_came_nearest() {
    let rows = json!([
        {"row": "V", "verdict": "found", "finding": 3, "distance": 2, "categoryAgrees": true},
        {"row": "X", "verdict": "shadowed"},
        {"row": "S", "verdict": "leftAlone", "finding": 1, "distance": 7},
        {"row": "K", "verdict": "clean"},
    ]);
    let findings = json!([
        {"file": "a.ts", "lineStart": 47, "verdict": "outOfScope", "row": "S", "distance": 7, "uncategorised": true},
        {"file": "a.ts", "lineStart": 60, "verdict": "outOfScope", "row": "S", "distance": 20},
        {"file": "b.ts", "rule": "sql", "verdict": "primary", "row": "V", "distance": 2},
        {"file": "c.ts", "verdict": "repeat", "row": "V", "distance": 3},
    ]);
    let trial = json!({"run": "tool", "trial": 1, "status": "complete", "rows": rows, "findings": findings});
    let file = json!({"rulesVersion": 2, "fixture": "app", "language": "go", "trials": [trial]});
    assert_has(&Downloads::of(&one_of_each()).json("verdicts/app.json"), file);
}

#[test]
fn scores_csv_and_scores_json_have_the_same_interval_range_time_and_cost() {
    let workspace = one_of_each();
    let downloads = Downloads::of(&workspace);
    let scores = downloads.json("scores.json");
    assert_eq!(scores, workspace.ok("score --json").json());
    let line = &downloads.sheet("scores.csv")[0];
    assert_has(&json!(line), json!({"rankBest": "1", "rankWorst": "1", "seconds": "2.5", "costUsd": "0.25"}));
    let interval = ["scoreLow", "scoreHigh"].map(|end| line[end].parse::<f64>().unwrap());
    assert_has(&scores["runs"][0], json!({"intervals": {"score": interval}, "seconds": 2.5, "costUsd": 0.25}));
}
