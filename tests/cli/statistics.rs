//! Intervals, ranks, slices, robustness, pairs and the label review, on cases small enough to work by hand.

use serde_json::{Value, json};

use crate::site::Site;
use crate::support::*;

/// Forty bugs, in `0.ts` to `39.ts`, and ten safe rows, in `40.ts` to `49.ts`; each on line 10.
fn forty_bugs() -> Workspace {
    let row = |n: usize| if n < 40 { bug } else { safe }(&n.to_string(), &format!("{n}.ts:10"));
    Workspace::with_rows(&(0..50).map(row).collect::<Vec<_>>())
}

fn on(files: impl IntoIterator<Item = usize>) -> Vec<Value> {
    files.into_iter().map(|n| finding(&format!("{n}.ts:10"))).collect()
}

fn comparison(site: &Site) -> Value {
    serde_json::from_str(site.source("assets/compare-data.js").split_once('=').unwrap().1).unwrap()
}

#[test]
fn a_clear_lead_has_one_rank_and_close_runs_share_a_range() {
    let workspace = forty_bugs();
    workspace
        .scan("best/app", &on(0..38))
        .scan("b/app", &on(0..11))
        .scan("c/app", &on(20..30))
        .scan("noisy/app", &on(40..50));
    let ranks = json!({"best": {"rank": 1, "rankRange": [1, 1]}, "b": {"rank": 2, "rankRange": [2, 3]}, "c": {"rank": 3, "rankRange": [2, 3]}, "noisy": {"rankRange": [4, 4], "intervals": {"score": [-1, -1]}}});
    assert_has(&workspace.scores(), ranks);
    let site = Site::build(&workspace);
    assert_says(&site.text("index.html"), &["best is ahead of every other run by more than chance"]);
    let leads = &comparison(&site)["runs"][1]["leads"];
    assert_eq!((&leads[0], &leads[2][1], &leads[3]), (&json!([0, false]), &json!(false), &json!([1000, true])));
}

#[test]
fn the_bootstrap_is_seeded_and_near_the_normal_approximation() {
    let workspace = forty_bugs();
    workspace.scan("tool/app", &on((0..30).chain(40..45)));
    // The score is 0.75 − 0.5, with a standard error of √(0.1875/40 + 0.25/10) = 0.172.
    let interval = workspace.scores()["tool"]["intervals"]["score"].clone();
    assert!(
        (interval[0].as_f64().unwrap() + 0.088).abs() < 0.04 && (interval[1].as_f64().unwrap() - 0.588).abs() < 0.04,
        "{interval}"
    );
    assert_eq!(workspace.scores()["tool"]["intervals"]["score"], interval);
}

#[test]
fn repeating_a_scan_does_not_narrow_its_intervals() {
    let workspace = forty_bugs();
    workspace.scan("once/app", &on(0..9)).scan("twice/app/1", &on(0..9)).scan("twice/app/2", &on(0..9));
    let scores = workspace.scores();
    assert_eq!(scores["once"]["intervals"], scores["twice"]["intervals"]);
}

#[test]
fn a_language_counts_its_fixtures_and_a_category_its_rows() {
    let scores = crate::pages::varied().scores();
    assert_has(
        &scores["wide"]["languages"],
        json!({"python": {"rank": 1, "counts": {"tp": 1, "findings": 1}}, "typescript": {"rank": 2, "counts": {"tp": 1, "fp": 1}}}),
    );
    let injection = json!({"counts": {"tp": 1, "fn": 1, "fp": 0, "tn": 1, "borderlineDisagreed": 1}, "metrics": {"score": 0.5, "categoryAgreement": 0, "findingPrecision": null}});
    assert_has(&scores["wide"]["categories"]["injection"], injection);
    assert_eq!((scores["llm"]["languages"].get("python"), scores["llm"]["categories"].get("leak")), (None, None));
}

#[test]
fn the_corpus_digest_follows_the_labels_and_not_the_notes() {
    let workspace = Workspace::starter();
    let digest = || workspace.ok("score --json").json()["corpusDigest"].as_str().unwrap().to_owned();
    let (first, site) = (digest(), Site::build(&workspace));
    assert!(
        first.starts_with("sha256:")
            && ["index.html", "downloads.html"].iter().all(|page| site.text(page).contains(&first))
    );
    workspace.edit("corpus/sample/truth.json", "bound parameter", "parameter");
    assert_eq!(digest(), first);
    workspace.edit("corpus/sample/truth.json", r#""line": 30"#, r#""line": 31"#);
    assert_ne!(digest(), first);
}

#[test]
fn robustness_ranks_again_under_each_rule_and_without_each_fixture() {
    let workspace = Workspace::with_rows(&[
        bug("1", "a.ts:10"),
        bug("2", "b.ts:10"),
        safe("3", "c.ts:10"),
        borderline(bug("4", "d.ts:10")),
    ]);
    workspace
        .truth("more", &[bug("1", "a.ts:10"), safe("2", "b.ts:10")])
        .truth("third", &[bug("1", "a.ts:10")])
        .write("codesecbench.toml", "scoring.rank_by = 'score'");
    let named = |at| with(finding(at), json!({"category": "injection"}));
    workspace.scan("near/app", &[finding("a.ts:13"), named("b.ts:10"), finding("c.ts:18")]).scan("near/third", &[]);
    workspace.scan("exact/app", &findings(&["d.ts:10"])).scan("exact/more", &[named("a.ts:10")]);
    let site = Site::build(&workspace);
    // As published, tolerance 0, tolerance 10, by F1, category required, borderline counted.
    let by_rules = [
        "near | 1 50.0 | 1 25.0 | 2 0.0 | 1 66.7 | 1 25.0 | 1 40.0",
        "exact | 2 25.0 | 1 25.0 | 1 25.0 | 2 40.0 | 1 25.0 | 1 40.0",
    ];
    assert_eq!(site.table("robustness.html", "Ranks under other rules"), by_rules);
    assert_eq!(
        site.table("robustness.html", "Ranks with a fixture left out"),
        ["near | 1 50.0 | 1–2 | 0.0 | 66.7", "exact | 2 25.0 | 1–2 | 0.0 | 50.0"]
    );
    assert_eq!(
        site.table("robustness.html", "Each fixture left out")[0],
        "Without app | exact | 2 | near to 2, exact to 1"
    );
    assert_says(&site.text("robustness.html"), &["unchanged in 3 of 8 variations", "every variation: 0 of 1"]);
}

#[test]
fn requiring_the_category_turns_unnamed_finds_into_misses() {
    let workspace = Workspace::with_rows(&[
        bug("1", "a.ts:1"),
        bug("2", "b.ts:1"),
        bug("3", "c.ts:1"),
        bug("4", "d.ts:1"),
        bug("5", "e.ts:1"),
    ]);
    let named = |at| with(finding(at), json!({"category": "injection"}));
    workspace.scan("tool/app", &[named("a.ts:1"), named("b.ts:1"), finding("c.ts:1")]);
    // By F1: as published, both tolerances, by score, category required.
    assert_eq!(
        Site::build(&workspace).table("robustness.html", "Ranks under other rules"),
        ["tool | 1 75.0 | 1 75.0 | 1 75.0 | 1 60.0 | 1 57.1"]
    );
}

#[test]
fn the_best_pair_pools_bugs_false_alarms_and_hallucinations() {
    let rows = [
        bug("1", "0.ts:10"),
        bug("2", "1.ts:10"),
        bug("3", "2.ts:10"),
        bug("4", "3.ts:10"),
        safe("5", "4.ts:10"),
        safe("6", "5.ts:10"),
        safe("7", "6.ts:10"),
        control("9.ts"),
    ];
    let workspace = Workspace::with_rows(&rows);
    workspace.truth("other", &[control("9.ts")]).write("codesecbench.toml", "scoring.rank_by = 'recall'");
    workspace
        .scan("a/app", &on([0, 1, 4, 9]))
        .scan("b/app/1", &on([2, 3, 4, 5, 9, 9]))
        .scan("b/app/2", &on([2, 9, 9]))
        .scan("c/app", &on([0]));
    let pairs = Site::build(&workspace).table("compare.html", "Best pairs");
    assert_eq!(pairs[0], "a with b | 87.5% 3.5 of 4 | 43.8% 3.5 of 8 | 64.3% 4.5 of 7 | +37.5");
    assert_eq!(pairs.iter().map(|line| &line[..8]).collect::<Vec<_>>(), ["a with b", "b with c", "a with c"]);
}

#[test]
fn the_review_lists_unfound_bugs_mostly_flagged_safe_rows_and_agreed_places() {
    let workspace = Workspace::with_rows(&[
        bug("found", "0.ts:10"),
        bug("hidden", "1.ts:10"),
        safe("trap", "2.ts:10"),
        safe("half", "3.ts:10"),
        bug("shared", "4.ts:10"),
    ]);
    let stray = |files: &[usize], places: &[&str]| [on(files.iter().copied()), findings(places)].concat();
    workspace
        .scan("a1/app", &stray(&[0, 2, 3], &["x.ts:50", "z.ts:1"]))
        .scan("a2/app", &stray(&[0, 2, 3, 4], &["x.ts:50", "y.ts:20"]));
    workspace
        .run_file("a1", &json!({"tool": "a", "version": "1"}))
        .run_file("a2", &json!({"tool": "a", "version": "2"}));
    workspace.scan("b/app", &stray(&[2, 4], &["y.ts:25", "y.ts:25"])).scan("c/app", &stray(&[], &["y.ts:26"]));
    let site = Site::build(&workspace);
    assert_eq!(
        site.table("label-review.html", "Bugs that no run found"),
        ["hidden app | 0 of 4 | 1.ts:10 | vulnerable · injection"]
    );
    assert_eq!(
        site.table("label-review.html", "Safe rows that most runs flag"),
        ["trap app | 3 of 4 | 2.ts:10 | safe · injection"]
    );
    assert_eq!(site.table("label-review.html", "Unlabelled places"), ["y.ts:20–25 app | 2 | a 2 b"]);
    assert_eq!(site.table("runs/a2.html", "Bugs that only it found"), ["found app | 0.ts:10 | vulnerable · injection"]);
    assert!(site.table("runs/b.html", "Bugs that only it found").is_empty());
}

#[test]
fn a_run_is_unranked_wherever_it_scanned_nothing() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace
        .truth("other", &[bug("1", "a.ts:1"), safe("2", "b.ts:1")])
        .write("codesecbench.toml", "scoring.rank_by = 'score'");
    workspace
        .scan("narrow/app", &findings(&["a.ts:1"]))
        .scan("noisy/app", &[])
        .scan("noisy/other", &findings(&["b.ts:1"]));
    assert_has(&workspace.ok("score --json --fixture other").json()["runs"], json!([{"id": "noisy", "rank": 1}]));
    let site = Site::build(&workspace);
    assert_eq!(
        site.table("robustness.html", "Each fixture left out")[0],
        "Without app | noisy | 2 | narrow to unranked, noisy to 1"
    );
    assert_says(&site.text("robustness.html"), &["more than one place: 2 of 2", "every variation: 1 of 1"]);
    assert_says(&site.text("fixtures/app.html"), &["the score is recall alone"]);
}

#[test]
fn a_runs_interval_does_not_depend_on_the_other_runs() {
    let workspace = forty_bugs();
    let alone = workspace.scan("z/app", &on((0..9).chain(40..43))).scores()["z"]["intervals"].clone();
    assert_eq!(workspace.scan("a/app", &on(45..50)).scores()["z"]["intervals"], alone);
}

#[test]
fn runs_with_the_same_findings_are_never_told_apart() {
    let workspace = forty_bugs();
    workspace.scan("a/app", &on(0..9)).scan("b/app", &on(0..9));
    assert_eq!(comparison(&Site::build(&workspace))["runs"][0]["leads"], json!([[0, false], [0, false]]));
}

#[test]
fn a_pair_that_becomes_a_tie_is_not_steady_and_one_fixture_is_never_left_out() {
    let workspace = forty_bugs();
    workspace.scan("a/app", &on(0..9)).scan("b/app", &on(0..5));
    let site = Site::build(&workspace);
    // Neither names a category, so they tie at 0 where one is required.
    assert_says(
        &site.text("robustness.html"),
        &["in 3 of 4 variations", "every variation: 0 of 1", "at least two fixtures"],
    );
}

#[test]
fn a_safe_row_that_the_only_run_left_alone_is_not_up_for_review() {
    let workspace = forty_bugs();
    let lines =
        Site::build(workspace.scan("a/app", &on([40]))).table("label-review.html", "Safe rows that most runs flag");
    assert_eq!(lines, ["40 app | 1 of 1 | 40.ts:10 | safe · injection"]);
}
