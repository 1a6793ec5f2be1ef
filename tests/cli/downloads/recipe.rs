//! Follows the recipe of `docs/scoring.md`, from the downloaded files alone.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Downloads, Line};
use crate::methodology::{about, also};
use crate::support::*;

const OF_ROWS: [&str; 7] = ["tp", "fn", "fp", "tn", "categoryAgreed", "borderlineAgreed", "borderlineDisagreed"];
const OF_FINDINGS: [&str; 9] = [
    "findings",
    "primary",
    "repeats",
    "falseAlarmFindings",
    "hallucinations",
    "borderlineFindings",
    "outOfScope",
    "controlledFindings",
    "categorisedFindings",
];

/// Every kind of row, and a fixture with none; every state of a scan, and every status of a run.
fn every_case() -> Workspace {
    let workspace = Workspace::empty();
    let fixture = |name: &str, language: Option<&str>, rows: &[Value]| {
        workspace.json(&format!("corpus/{name}/truth.json"), &json!({"language": language, "rows": rows}));
    };
    let web = [
        also(bug("V1", "a.ts:10-12"), &["b.ts:5"]),
        about("leak", bug("V2", "a.ts:30")),
        safe("S1", "a.ts:50"),
        safe("shadowed", "a.ts:11"),
        borderline(safe("B1", "a.ts:70")),
        about("leak", borderline(bug("B2", "a.ts:90"))),
        about("leak", control("k.ts")),
    ];
    let suite = [about("leak", bug("V1", "a.py")), with(safe("S1", "b.py"), json!({"control": false}))];
    fixture("web", Some("typescript"), &web);
    fixture("Web shop", Some("typescript"), &web);
    fixture("suite", Some("python"), &suite);
    fixture("unlabelled", Some("python"), &[]);
    fixture("plain", None, &[bug("-1", "a.c:1"), safe("S1", "b.c:1")]);

    let mut noisy = findings(&["a.ts:11", "a.ts:50", "a.ts:51", "a.ts:70", "a.ts:200", "k.ts:1", "k.ts"]);
    noisy.push(about("injection", finding("b.ts:5")));
    workspace.scan("llm/web/1", &noisy).scan("llm/web/2", &findings(&["a.ts:1-95"]));
    for failed in ["llm/web/3", "llm/suite/1", "llm/suite/2"] {
        workspace.json(&format!("results/{failed}.json"), &json!({"findings": null}));
    }
    workspace.scan("llm/plain/1", &findings(&["a.c:1"])).scan("llm/plain/2", &[]);
    workspace.json("results/py/suite.json", &json!({"findings": findings(&["a.py", "b.py:3"]), "errors": ["timeout"]}));
    workspace.scan("py/unlabelled", &findings(&["x.py:1"]));
    workspace.run_file("py", &json!({"tool": "py", "version": "2", "languages": ["python"]}));
    workspace.scan("py-1/suite", &[]).run_file("py-1", &json!({"tool": "py", "version": "1"}));
    workspace.scan("ruler/Web shop", &noisy).run_file("ruler", &json!({"reference": true}));
    workspace.scan("local/web", &noisy).run_file("local", &json!({"model": {"name": "tiny:1b", "local": true}}));
    workspace
}

fn records_from_csv(downloads: &Downloads) -> Vec<Line> {
    downloads.verdict_files(".csv").flat_map(|name| downloads.sheet(name)).collect()
}

/// In the shape that they have in CSV.
fn records_from_json(downloads: &Downloads) -> Vec<Line> {
    let mut records = Vec::new();
    for file in downloads.verdict_files(".json").map(|name| downloads.json(name)) {
        for trial in file["trials"].as_array().unwrap() {
            let each = |of, key: &str| trial[key].as_array().unwrap().iter().map(move |record| (of, record));
            for (of, record) in
                [("trial", trial)].into_iter().chain(each("row", "rows")).chain(each("finding", "findings"))
            {
                let own = ["verdict", "row", "categoryAgrees", "uncategorised"].map(|key| (key, &record[key]));
                let of = json!(of);
                let shared = [
                    ("of", &of),
                    ("run", &trial["run"]),
                    ("fixture", &file["fixture"]),
                    ("language", &file["language"]),
                ];
                records.push(own.into_iter().chain(shared).map(|(key, value)| (key.into(), as_field(value))).collect());
            }
        }
    }
    records
}

fn as_field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// One run on one leaderboard.
struct Published {
    run: String,
    slice: String,
    name: String,
    counts: Value,
}

fn published_in_csv(downloads: &Downloads) -> Vec<Published> {
    let published = downloads.sheet("scores.csv").into_iter().map(|line| {
        let count = |key: &&str| Some((key.to_string(), line[*key].parse::<f64>().ok()?));
        let counts = OF_ROWS.iter().chain(&OF_FINDINGS).filter_map(count).collect();
        Published { run: line["run"].clone(), slice: line["slice"].clone(), name: line["name"].clone(), counts }
    });
    published.collect()
}

fn published_in_json(downloads: &Downloads) -> Vec<Published> {
    let mut published = Vec::new();
    for run in downloads.json("scores.json")["runs"].as_array().unwrap() {
        let mut add = |slice: &str, name: &str, figures: &Value| {
            let counts = figures["counts"].clone();
            published.push(Published { run: as_field(&run["id"]), slice: slice.into(), name: name.into(), counts });
        };
        add("all", "", run);
        for (slice, key) in [("fixture", "fixtures"), ("language", "languages"), ("category", "categories")] {
            run[key].as_object().unwrap().iter().for_each(|(name, figures)| add(slice, name, figures));
        }
    }
    published
}

/// The table of the recipe's last step.
fn counted_in(record: &Line, labels: &[Line]) -> Vec<&'static str> {
    let mut counts = match (&*record["of"], &*record["verdict"]) {
        ("row", "found") if record["categoryAgrees"] == "true" => vec!["tp", "categoryAgreed"],
        ("row", "found") => vec!["tp"],
        ("row", "missed") => vec!["fn"],
        ("row", "falseAlarm") => vec!["fp"],
        ("row", "leftAlone") => vec!["tn"],
        ("row", "agreed") => vec!["borderlineAgreed"],
        ("row", "disagreed") => vec!["borderlineDisagreed"],
        ("row", "clean" | "hallucination" | "shadowed") | ("trial", _) => vec![],
        ("finding", "primary") => vec!["primary"],
        ("finding", "repeat") => vec!["repeats"],
        ("finding", "falseAlarm") => vec!["falseAlarmFindings"],
        ("finding", "hallucination") => vec!["hallucinations", "fp"],
        ("finding", "borderline") => vec!["borderlineFindings"],
        ("finding", "outOfScope") => vec!["outOfScope"],
        other => panic!("the recipe has no place for {other:?}"),
    };
    if record["of"] == "finding" {
        let has_control =
            labels.iter().any(|label| label["fixture"] == record["fixture"] && label["kind"] == "control");
        counts.push("findings");
        counts.extend(has_control.then_some("controlledFindings"));
        counts.extend((record["uncategorised"] != "true").then_some("categorisedFindings"));
    }
    counts
}

fn follow_the_recipe(wanted: &Published, records: &[Line], labels: &[Line]) -> Value {
    let of_run = || records.iter().filter(|record| record["run"] == wanted.run);
    let category = |record: &Line| {
        let is_its_row = |label: &&Line| {
            label["fixture"] == record["fixture"]
                && label["row"].trim_start_matches('\'') == record["row"].trim_start_matches('\'')
        };
        &labels.iter().find(is_its_row).unwrap()["category"]
    };
    let is_in_slice = |record: &&Line| match &*wanted.slice {
        "all" => true,
        "category" => record["of"] == "row" && *category(record) == wanted.name,
        column => record[column] == wanted.name,
    };
    let keys = OF_ROWS.iter().chain(OF_FINDINGS.iter().filter(|_| wanted.slice != "category"));
    let mut counts: BTreeMap<&str, f64> = keys.map(|&key| (key, 0.0)).collect();
    for record in of_run().filter(is_in_slice) {
        let trials = of_run().filter(|other| other["of"] == "trial" && other["fixture"] == record["fixture"]).count();
        for key in counted_in(record, labels) {
            *counts.get_mut(key).unwrap() += 1.0 / trials as f64;
        }
    }
    json!(counts)
}

fn assert_reproduced(published: &[Published], records: &[Line], labels: &[Line]) {
    // Overall, and then fixtures, languages and categories: 6 for each of llm and py, and 5 for the other three.
    assert_eq!(published.len(), 27);
    for wanted in published {
        let worked = follow_the_recipe(wanted, records, labels);
        let on_its_leaderboard = |counts: &Value| json!({&wanted.run: {&wanted.slice: {&wanted.name: counts}}});
        assert_has(&on_its_leaderboard(&wanted.counts), on_its_leaderboard(&worked));
        assert_has(&worked, wanted.counts.clone());
    }
}

#[test]
fn the_csv_files_give_every_count_of_every_run_on_every_slice() {
    let downloads = Downloads::of(&every_case());
    assert_reproduced(&published_in_csv(&downloads), &records_from_csv(&downloads), &downloads.sheet("labels.csv"));
}

#[test]
fn the_json_files_give_every_count_of_every_run_on_every_slice() {
    let downloads = Downloads::of(&every_case());
    assert_reproduced(&published_in_json(&downloads), &records_from_json(&downloads), &downloads.sheet("labels.csv"));
}

#[test]
fn the_counts_that_the_recipe_must_reach_are_those_worked_out_by_hand() {
    // Of three trials on `web`, the first finds one bug and the second two; one of two trials on `plain` finds one.
    let of_rows = json!({"tp": 1.5, "fn": 4.5, "fp": 4.0 / 3.0, "tn": 10.0 / 3.0, "categoryAgreed": 1.0 / 3.0});
    let of_findings =
        json!({"findings": 3.5, "controlledFindings": 3, "hallucinations": 2.0 / 3.0, "repeats": 1.0 / 3.0});
    let borderline = json!({"borderlineAgreed": 2.0 / 3.0, "borderlineDisagreed": 4.0 / 3.0});
    assert_has(&every_case().scores()["llm"]["counts"], with(with(of_rows, of_findings), borderline));
}

#[test]
fn every_trial_has_a_record_of_how_it_went_and_so_has_a_fixture_without_one() {
    let records = records_from_csv(&Downloads::of(&every_case()));
    let trials = |run: &str, fixture: &str| {
        let is_one = |record: &&Line| [&record["of"], &record["run"], &record["fixture"]] == ["trial", run, fixture];
        records.iter().filter(is_one).map(|record| &*record["verdict"]).collect::<Vec<_>>()
    };
    assert_eq!(trials("llm", "web"), ["complete", "complete", "failed"]);
    let single = [trials("llm", "suite"), trials("llm", "Web shop"), trials("py", "web"), trials("py", "suite")];
    assert_eq!(single, [["failed"], ["not scanned"], ["not applicable"], ["partial"]]);
}
