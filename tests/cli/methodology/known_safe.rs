//! A known-safe file can cost, but earns nothing.

use serde_json::{Value, json};

use super::{about, assert_counts, scored};
use crate::support::*;

#[test]
fn d2_every_finding_in_the_known_safe_file_is_a_false_positive_and_a_hallucination() {
    let run = scored(
        &[bug("1", "a.ts:9"), control("known-safe.ts")],
        &findings(&["a.ts:9", "known-safe.ts:3", "known-safe.ts:3", "known-safe.ts", "b.ts:1"]),
    );
    let counts = json!({"tp": 1, "fp": 3, "tn": 0, "hallucinations": 3, "outOfScope": 1});
    assert_has(
        &run,
        json!({"counts": counts, "metrics": {"hallucinationRate": 0.6, "precision": 0.25, "findingPrecision": 0.2}}),
    );
}

#[test]
fn d2_findings_on_a_fixture_without_a_control_do_not_dilute_the_rate() {
    let workspace = Workspace::with_rows(&[control("k.ts")]);
    workspace
        .truth("other", &[bug("1", "a.ts:1")])
        .scan("tool/app", &findings(&["k.ts:1"]))
        .scan("tool/other", &findings(&["a.ts:1"]));
    assert_has(
        &workspace.scores()["tool"],
        json!({"metrics": {"hallucinationRate": 1}, "fixtures": {"other": {"metrics": {"hallucinationRate": null}}}}),
    );
}

fn two_bugs_and_two_safe_rows() -> Vec<Value> {
    vec![bug("1", "a.ts:1"), bug("2", "b.ts:1"), safe("3", "c.ts:1"), safe("4", "d.ts:1"), control("k.ts")]
}

#[test]
fn a_clean_known_safe_file_earns_no_true_negative() {
    let run = scored(&two_bugs_and_two_safe_rows(), &findings(&["a.ts:1", "c.ts:1"]));
    assert_has(&run, json!({"counts": {"fp": 1, "tn": 1}, "metrics": {"falseAlarmRate": 0.5, "score": 0}}));
}

#[test]
fn each_hallucination_raises_the_false_alarm_rate_and_costs_no_true_negative() {
    let run = scored(&two_bugs_and_two_safe_rows(), &findings(&["a.ts:1", "k.ts:1", "k.ts:2", "k.ts:3"]));
    assert_has(&run, json!({"counts": {"fp": 3, "tn": 2}, "metrics": {"falseAlarmRate": 0.6, "score": -0.1}}));
}

#[test]
fn flagging_every_file_scores_0_with_or_without_the_known_safe_one() {
    let workspace = Workspace::with_rows(&two_bugs_and_two_safe_rows());
    workspace.scan("sly/app", &findings(&["a.ts:1-99", "b.ts:1-99", "c.ts:1-99", "d.ts:1-99"]));
    let earned = |fp| json!({"counts": {"tp": 2, "fp": fp, "tn": 0}, "metrics": {"score": 0}});
    assert_has(&workspace.ok("score --json").json(), json!({"runs": [earned(2)], "reference": earned(3)}));
}

#[test]
fn without_a_safe_row_the_score_is_recall_and_a_hallucination_costs_only_precision() {
    let rows = [bug("1", "a.ts:1"), bug("2", "b.ts:1"), safe("shadowed", "b.ts:1"), control("k.ts")];
    let run = scored(&rows, &findings(&["a.ts:1", "k.ts:1"]));
    assert_has(&run["metrics"], json!({"falseAlarmRate": null, "score": 0.5, "precision": 0.5}));
    assert_eq!(run["intervals"]["score"], run["intervals"]["recall"]);
}

#[test]
fn a_known_safe_file_counts_in_no_category_even_if_it_names_one() {
    let second = with(control("l.ts"), json!({"id": "L", "category": "helpers"}));
    let rows = [bug("1", "a.ts:1"), about("injection", control("k.ts")), second];
    let run = scored(&rows, &findings(&["a.ts:1", "k.ts:1"]));
    assert_has(&run, json!({"counts": {"fp": 1}, "categories": {"injection": {"counts": {"fp": 0, "tn": 0}}}}));
    assert_eq!(run["categories"].get("helpers"), None);
}

fn safe_file(id: &str, file: &str) -> Value {
    with(safe(id, file), json!({"control": false}))
}

#[test]
fn a_safe_file_that_is_no_control_is_an_ordinary_safe_row_of_its_category() {
    let rows = [bug("1", "a.java"), safe_file("2", "b.java"), safe_file("3", "c.java")];
    let run = scored(&rows, &findings(&["a.java", "b.java", "b.java:7"]));
    let figures = json!({"counts": {"tp": 1, "fp": 1, "tn": 1}, "metrics": {"score": 0.5, "hallucinationRate": null}});
    assert_has(&run["categories"]["injection"], figures.clone());
    assert_has(&run, figures);
    assert_has(&run["counts"], json!({"hallucinations": 0, "falseAlarmFindings": 2}));
}

#[test]
fn a_safe_file_that_is_no_control_is_shadowed_by_a_bug_in_it() {
    assert_counts(
        &[bug("1", "a.ts:50"), safe_file("2", "a.ts")],
        &["a.ts:1"],
        json!({"fp": 0, "tn": 0, "outOfScope": 1}),
    );
}

#[test]
fn check_is_quiet_about_findings_without_lines_where_rows_are_whole_files() {
    let workspace = Workspace::with_rows(&[bug("1", "a.java"), safe_file("2", "b.java")]);
    let checked = workspace.scan("tool/app", &findings(&["a.java", "b.java"])).ok("check --deny-warnings");
    assert!(!checked.stderr.contains("warning"), "{checked:?}");
}
