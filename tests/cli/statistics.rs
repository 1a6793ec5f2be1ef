//! Intervals, ranks and slices, on cases small enough to work by hand.

mod robustness;

use std::ops::Range;

use serde_json::{Value, json};

use crate::methodology::about;
use crate::support::*;

/// Bugs from `0.ts` on, and then safe rows; each on line 10.
fn corpus(bugs: usize, safe_rows: usize) -> Workspace {
    let row = |n: usize| if n < bugs { bug } else { safe }(&n.to_string(), &format!("{n}.ts:10"));
    Workspace::with_rows(&(0..bugs + safe_rows).map(row).collect::<Vec<_>>())
}

fn on(files: impl IntoIterator<Item = usize>) -> Vec<Value> {
    files.into_iter().map(|n| finding(&format!("{n}.ts:10"))).collect()
}

fn interval(figures: &Value, metric: &str) -> String {
    let [low, high] = [0, 1].map(|end| figures["intervals"][metric][end].as_f64().unwrap());
    format!("{low:.4} to {high:.4}")
}

#[test]
fn the_scores_interval_is_newcombes_on_every_slice() {
    let workspace = corpus(70, 80);
    workspace.edit("corpus/app/truth.json", "{", r#"{"language": "go","#).truth("other", &[]);
    let scores = workspace.scan("tool/app", &on((0..56).chain(70..118))).scores();
    for slice in ["", "/fixtures/app", "/languages/go", "/categories/injection"] {
        assert_eq!(interval(scores["tool"].pointer(slice).unwrap(), "score"), "0.0524 to 0.3339", "{slice}");
    }
}

#[test]
fn a_silent_runs_interval_has_width() {
    // Wilson's upper end for 0 of n is z² ÷ (n + z²), where z² is 3.8415.
    assert_eq!(interval(&corpus(10, 20).scan("tool/app", &[]).scores()["tool"], "score"), "-0.1611 to 0.2775");
}

#[test]
fn a_proportion_has_wilsons_interval_and_so_has_the_score_without_a_safe_row() {
    let scores = corpus(29, 0).scan("tool/app", &on([0])).scores();
    assert_eq!(["recall", "score"].map(|metric| interval(&scores["tool"], metric)), ["0.0061 to 0.1718"; 2]);
    assert_eq!(interval(&scores["tool"], "precision"), "0.2065 to 1.0000");
}

#[test]
fn repeating_a_scan_does_not_narrow_its_intervals() {
    let workspace = corpus(40, 10);
    workspace.scan("once/app", &on(0..9)).scan("twice/app/1", &on(0..9)).scan("twice/app/2", &on(0..9));
    let scores = workspace.scores();
    assert_eq!(scores["once"]["intervals"], scores["twice"]["intervals"]);
}

#[test]
fn f1_has_a_seeded_interval_only_where_it_gives_the_order_whatever_the_other_runs() {
    let workspace = corpus(40, 10);
    assert_eq!(workspace.scan("z/app", &on(0..20)).scores()["z"]["intervals"].get("f1"), None);
    let alone = workspace.write("codesecbench.toml", "scoring.rank_by = 'f1'").scores()["z"].clone();
    // The middle 95% of 40 fair coins is 14 to 26 heads, and F1 is 2 tp ÷ (tp + 40).
    assert_eq!(interval(&alone, "f1"), "0.5185 to 0.7879");
    workspace.scan("a/app", &on(45..50)).run_file("z", &json!({"reference": true}));
    assert_eq!(workspace.scores()["z"]["intervals"], alone["intervals"]);
}

fn rank_ranges(workspace: &Workspace, runs: &[(&str, Range<usize>)]) -> Value {
    runs.iter().for_each(|(run, files)| _ = workspace.scan(&format!("{run}/app"), &on(files.clone())));
    let scores = workspace.scores();
    runs.iter().map(|(run, _)| scores[run]["rankRange"].clone()).collect()
}

#[test]
fn a_clear_lead_has_one_rank_and_close_runs_share_a_range() {
    let runs = [("best", 0..38), ("b", 0..11), ("c", 20..30), ("noisy", 40..50)];
    assert_eq!(rank_ranges(&corpus(40, 10), &runs), json!([[1, 1], [2, 3], [2, 3], [4, 4]]));
}

#[test]
fn a_ranks_range_counts_the_runs_that_are_really_ahead_and_really_behind() {
    // A lead of 3 bugs is drawn in 1 − (37/40)⁴⁰ = 95.6% of resamples, and one of 6 in 99.8%. It takes 97.5%.
    let runs = [("a", 0..16), ("b", 0..13), ("c", 0..10)];
    assert_eq!(rank_ranges(&corpus(40, 10), &runs), json!([[1, 2], [1, 3], [2, 3]]));
}

#[test]
fn runs_with_the_same_findings_are_never_told_apart() {
    assert_eq!(rank_ranges(&corpus(40, 10), &[("a", 0..9), ("b", 0..9)]), json!([[1, 2], [1, 2]]));
}

#[test]
fn bugs_safe_rows_and_known_safe_files_are_drawn_apart() {
    // There is one of each, so every resample is the corpus itself. Drawn together, a third would lack each.
    let workspace = Workspace::with_rows(&[bug("1", "0.ts:10"), safe("2", "1.ts:10"), control("2.ts")]);
    workspace.write("codesecbench.toml", "scoring.rank_by = 'score'").scan("half/app", &on([0, 2]));
    let runs = [("perfect", 0..1), ("silent", 0..0), ("wrong", 1..2)];
    assert_eq!(rank_ranges(&workspace, &runs), json!([[1, 1], [3, 3], [4, 4]]));
}

fn two_languages() -> Workspace {
    let workspace = Workspace::empty();
    let web = [bug("1", "0.ts:10"), bug("2", "1.ts:10"), safe("3", "2.ts:10"), safe("4", "3.ts:10"), control("9.ts")];
    let api = [about("leak", bug("1", "0.ts:10")), safe("2", "1.ts:10"), safe("3", "2.ts:10")];
    workspace.json("corpus/web/truth.json", &json!({"language": "typescript", "rows": web}));
    workspace.json("corpus/api/truth.json", &json!({"language": "python", "rows": api}));
    workspace.write("codesecbench.toml", "scoring.rank_by = 'score'");
    workspace.scan("wide/web", &on([0, 9])).scan("wide/api", &on([0])).scan("narrow/web", &on([0, 1, 2]));
    workspace
}

#[test]
fn a_language_counts_its_fixtures_and_a_category_its_rows() {
    let wide = &two_languages().scores()["wide"];
    let python = json!({"rank": 1, "rankRange": [1, 1], "counts": {"tp": 1, "tn": 2, "findings": 1}});
    let typescript =
        json!({"rank": 2, "rankRange": [1, 2], "counts": {"fp": 1}, "metrics": {"score": 0.5 - 1.0 / 3.0}});
    assert_has(&wide["languages"], json!({"python": python, "typescript": typescript}));
    assert_has(&wide["categories"]["injection"]["metrics"], json!({"score": 0.5, "findingPrecision": null}));
    let of_rows = json!({"tp": 1, "fn": 1, "fp": 0, "tn": 4, "categoryAgreed": 0, "borderlineAgreed": 0, "borderlineDisagreed": 0});
    assert_eq!(wide["categories"]["injection"]["counts"], of_rows);
    assert_has(&wide["fixtures"]["web"], json!({"rank": 2, "rankRange": null}));
}

#[test]
fn a_run_is_absent_wherever_it_scanned_nothing() {
    let workspace = two_languages();
    let narrow = &workspace.scores()["narrow"];
    assert_eq!((narrow["languages"].get("python"), narrow["categories"].get("leak")), (None, None));
    assert_has(&workspace.ok("score --json --fixture api").json()["runs"], json!([{"id": "wide", "rank": 1}]));
}

#[test]
fn an_unscanned_fixture_is_an_empty_scan_and_the_false_alarm_rate_is_also_given_without_it() {
    let scores = two_languages().scores();
    let metrics = json!({"recall": 2.0 / 3.0, "falseAlarmRate": 0.25});
    assert_has(&scores["narrow"], json!({"metrics": metrics, "falseAlarmRateOnScanned": 0.5}));
    assert_eq!(scores["wide"].get("falseAlarmRateOnScanned"), None);
}

#[test]
fn runs_are_listed_best_first() {
    let workspace = corpus(4, 10);
    workspace.scan("a/app", &on([0])).scan("b/app", &on(0..3)).scan("c/app", &on(0..2));
    assert_has(&workspace.ok("score --json").json()["runs"], json!([{"id": "b"}, {"id": "c"}, {"id": "a"}]));
}

#[test]
fn time_and_cost_add_up_over_the_scanned_fixtures_and_a_category_has_neither() {
    let workspace = two_languages();
    let info = json!({"scans": {"web": {"seconds": 60, "costUsd": 0.5}, "api": {"seconds": 1.5}}});
    let scores = workspace.run_file("wide", &info).run_file("narrow", &info).scores();
    let wide = json!({"seconds": 61.5, "costUsd": 0.5, "languages": {"python": {"seconds": 1.5}}});
    assert_has(&scores, json!({"wide": wide, "narrow": {"seconds": 60}}));
    let absent = ["/wide/fixtures/api/costUsd", "/wide/categories/leak/seconds"].map(|key| scores.pointer(key));
    assert_eq!(absent, [None, None]);
}

#[test]
fn flagging_every_file_has_figures_of_findings_only_where_every_file_is_known() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1"), control("k.ts")]);
    let reference = || workspace.ok("score --json").json()["reference"].clone();
    let withheld = json!({"precision": 0.5, "findingPrecision": null, "hallucinationRate": null});
    assert_has(&reference(), json!({"counts": {"tp": 1, "hallucinations": 1}, "metrics": withheld}));
    assert_eq!(reference()["counts"].get("findings"), None);
    ["a", "b", "c", "k"].iter().for_each(|file| _ = workspace.write(&format!("corpus/app/source/{file}.ts"), "x\n"));
    assert_has(&reference()["metrics"], json!({"findingPrecision": 0.25, "hallucinationRate": 0.25}));
}
