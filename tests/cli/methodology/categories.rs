//! When a category agrees, and what `match = "category"` makes of it.

use serde_json::{Value, json};

use super::{about, also, scored};
use crate::support::*;

#[test]
fn d3_the_right_line_under_the_wrong_category_is_still_a_true_positive() {
    let rows = [
        with(bug("7", "user.ts:9"), json!({"category": "pii-in-prompt"})),
        with(bug("8", "b.ts:1"), json!({"category": "unsafe-role-merge"})),
    ];
    let found = ["user.ts:9", "b.ts:1"].map(|at| with(finding(at), json!({"category": "unsafe-role-merge"})));
    assert_has(&scored(&rows, &found)["metrics"], json!({"recall": 1, "precision": 1, "categoryAgreement": 0.5}));
}

#[test]
fn d3_the_category_comes_from_the_map_then_the_finding_then_the_rule_and_last_a_cwe() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1"), with(safe("2", "b.ts:1"), json!({"category": "xss"}))]);
    workspace.write("codesecbench.toml", "[categories.injection]\ncwe = [89]");
    let cases = [
        (json!({"rule": "sql.raw", "category": "xss"}), json!(1)),
        (json!({"rule": "injection", "category": "xss", "cwe": 89}), json!(0)),
        (json!({"rule": "injection", "category": "their-own"}), json!(1)),
        (json!({"category": "their-own", "cwe": "CWE-89"}), json!(1)),
        (json!({"category": "their-own"}), json!(0)),
        (json!({"cwe": 898}), json!(0)),
        (json!({"rule": "unmapped"}), json!(null)),
    ];
    for (number, (fields, _)) in cases.iter().enumerate() {
        workspace.scan(&format!("{number}/app"), &[with(finding("a.ts:1"), fields.clone())]);
        workspace.run_file(&number.to_string(), &json!({"categories": {"sql.*": "injection"}}));
    }
    let scores = workspace.scores();
    for (number, (_, agreement)) in cases.into_iter().enumerate() {
        assert_has(&scores[number.to_string()]["metrics"], json!({"categoryAgreement": agreement}));
    }
}

#[test]
fn d3_a_cwe_is_no_category_where_no_row_has_one_and_a_rows_own_cwe_replaces_its_categorys() {
    let found = [with(finding("a.ts:1"), json!({"cwe": 89}))];
    assert_has(&scored(&[bug("1", "a.ts:1")], &found)["metrics"], json!({"categoryAgreement": null}));
    let workspace = Workspace::with_rows(&[with(bug("1", "a.ts:1"), json!({"cwe": 78}))]);
    workspace.scan("tool/app", &found).write("codesecbench.toml", "[categories.injection]\ncwe = [89]");
    assert_has(&workspace.scores()["tool"]["metrics"], json!({"categoryAgreement": 0}));
}

#[test]
fn letter_case_plays_no_part_in_a_findings_category() {
    let rows = ["a", "b", "c"].map(|id| about("SQL-Injection", bug(id, &format!("{id}.ts:1"))));
    let found = [
        about("sql-injection", finding("a.ts:1")),
        with(finding("b.ts:1"), json!({"rule": "SQL-INJECTION"})),
        with(finding("c.ts:1"), json!({"rule": "B608"})),
    ];
    let workspace = Workspace::with_rows(&rows);
    workspace.scan("tool/app", &found).run_file("tool", &json!({"categories": {"B608": "Sql-injection"}}));
    assert_has(&workspace.scores()["tool"]["counts"], json!({"categoryAgreed": 3}));
}

fn by_category(rows: &[Value]) -> Workspace {
    let workspace = Workspace::with_rows(rows);
    workspace.write("codesecbench.toml", "scoring.match = 'category'\ncategories.injection.cwe = [89]");
    workspace
}

#[track_caller]
fn assert_counts_by_category(rows: &[Value], found: &[Value], counts: Value) {
    assert_has(&by_category(rows).scan("tool/app", found).scores()["tool"]["counts"], counts);
}

#[test]
fn the_scores_name_their_rules_and_by_default_match_by_lines() {
    let rows = [bug("1", "a.ts:1")];
    assert_has(&Workspace::with_rows(&rows).ok("score --json").json(), json!({"rulesVersion": 2, "match": "lines"}));
    assert_has(&by_category(&rows).ok("score --json").json(), json!({"match": "category"}));
}

#[test]
fn by_category_a_finding_flags_only_rows_that_it_agrees_with_whatever_their_kind() {
    let rows = [bug("1", "a.ts:1"), safe("2", "b.ts:1"), borderline(bug("3", "c.ts:1")), bug("4", "d.ts")];
    let found = |cwe: Value| ["a.ts:1", "b.ts:1", "c.ts:1", "d.ts"].map(|at| with(finding(at), json!({"cwe": cwe})));
    assert_counts_by_category(&rows, &found(json!(89)), json!({"tp": 2, "fp": 1, "borderlineAgreed": 1}));
    for wrong in [json!(79), json!(null)] {
        let counts = json!({"tp": 0, "fp": 0, "tn": 1, "borderlineAgreed": 0, "outOfScope": 4});
        assert_counts_by_category(&rows, &found(wrong), counts);
    }
}

#[test]
fn by_category_a_finding_is_matched_as_if_the_other_rows_were_not_there() {
    let found = [about("injection", finding("a.ts:13"))];
    for other in ["a.ts:13", "a.ts:14", "a.ts"] {
        let rows = [also(bug("V", "b.ts:1"), &["a.ts:10"]), about("xss", bug("X", other))];
        assert_counts_by_category(&rows, &found, json!({"tp": 1, "fn": 1, "categoryAgreed": 1}));
    }
}

#[test]
fn by_category_a_known_safe_file_takes_any_finding() {
    let found = [finding("k.ts:1"), about("their-own", finding("k.ts:2")), about("injection", finding("k.ts"))];
    assert_counts_by_category(&[bug("1", "a.ts:1"), control("k.ts")], &found, json!({"fp": 3, "hallucinations": 3}));
}

#[test]
fn by_category_a_bug_still_shadows_a_safe_row_of_another_category() {
    let rows = [bug("V", "a.ts:1"), about("xss", safe("S", "a.ts:1"))];
    assert_counts_by_category(&rows, &[about("xss", finding("a.ts:1"))], json!({"fp": 0, "tn": 0, "outOfScope": 1}));
}

#[test]
fn by_category_flagging_every_file_agrees_with_every_row() {
    let workspace = by_category(&[bug("1", "a.ts:1"), about("xss", bug("2", "b.ts:1")), safe("3", "c.ts:1")]);
    let earned = json!({"counts": {"tp": 2, "fp": 1, "tn": 0}, "metrics": {"score": 0}});
    assert_has(&workspace.ok("score --json").json()["reference"], earned);
}
