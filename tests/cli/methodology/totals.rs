//! How verdicts add up over trials and fixtures, and what gives the order.

use serde_json::{Value, json};

use super::{about, also, scored};
use crate::support::*;

#[test]
fn trials_are_averaged_and_a_failed_one_counts_as_empty() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1"), bug("2", "b.ts:1")]);
    workspace.scan("tool/app/1", &findings(&["a.ts:1", "b.ts:1"])).scan("tool/app/2", &findings(&["a.ts:1", "a.ts:1"]));
    workspace.write("results/tool/app/3.json", r#"{"findings": null}"#);
    let fixture = json!({"trials": 3, "status": "partial", "counts": {"tp": 1, "fn": 1, "findings": 4.0 / 3.0}});
    assert_has(&workspace.scores()["tool"]["fixtures"]["app"], fixture);
}

#[test]
fn a_fixture_without_a_usable_scan_is_missed_but_adds_no_borderline_counts() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    let rows =
        [bug("1", "a.ts:1"), safe("2", "b.ts:1"), borderline(safe("3", "c.ts:1")), borderline(bug("4", "d.ts:1"))];
    workspace
        .truth("skipped", &rows)
        .truth("failed", &rows)
        .json("corpus/go/truth.json", &json!({"language": "Go", "rows": rows}));
    workspace.scan("tool/app", &findings(&["a.ts:1"])).write("results/tool/failed.json", r#"{"findings": null}"#);
    workspace.run_file("tool", &json!({"languages": ["python"]}));
    let run = &workspace.scores()["tool"];
    assert_has(&run["counts"], json!({"tp": 1, "fn": 3, "tn": 3, "borderlineAgreed": 0, "borderlineDisagreed": 0}));
    assert_eq!(run["unscanned"], json!({"failed": "failed", "go": "not applicable", "skipped": "not scanned"}));
    assert_eq!(run["fixtures"].as_object().unwrap().len(), 1);
}

#[test]
fn a_ratio_of_nothing_is_null_and_the_score_is_recall_where_nothing_is_safe() {
    assert_has(
        &scored(&[bug("1", "a.ts:1")], &[])["metrics"],
        json!({"precision": null, "findingPrecision": null, "falseAlarmRate": null, "f1": 0}),
    );
    assert_has(
        &scored(&[bug("1", "a.ts:1"), bug("2", "b.ts:1")], &findings(&["a.ts:1"]))["metrics"],
        json!({"score": 0.5, "f1": 2.0 / 3.0}),
    );
}

#[test]
fn the_order_is_by_score_from_ten_safe_rows_and_by_f1_below_unless_it_is_set() {
    let with_safe_rows = |count| {
        let others = [control("k.ts"), bug("V", "a.ts:1"), safe("shadowed", "a.ts:1"), borderline(safe("B", "b.ts:1"))];
        let rows = (0..count).map(|n| safe(&format!("S{n}"), &format!("s{n}.ts:1")));
        Workspace::with_rows(&rows.chain(others).collect::<Vec<_>>())
    };
    let rank_by = |workspace: &Workspace| workspace.ok("score --json").json()["rankBy"].clone();
    assert_eq!(rank_by(&with_safe_rows(9)), "f1");
    assert_eq!(rank_by(&with_safe_rows(10)), "score");
    assert_eq!(rank_by(with_safe_rows(10).write("codesecbench.toml", "scoring.rank_by = 'recall'")), "recall");
}

fn digest(workspace: &Workspace) -> Value {
    workspace.ok("score --json").json()["corpusDigest"].clone()
}

#[test]
fn the_corpus_digest_covers_all_that_can_move_a_figure() {
    let (row, file) = (bug("1", "a.ts:1"), safe("2", "b.ts"));
    let corpus = || super::with_source(&[row.clone(), file.clone()], &["a.ts", "b.ts"]);
    let with_row = |row: Value| digest(corpus().truth("app", &[row, file.clone()]));
    let digests = [
        digest(&corpus()),
        with_row(bug("1", "a.ts:2")),
        with_row(safe("1", "a.ts:1")),
        with_row(borderline(row.clone())),
        with_row(about("xss", row.clone())),
        with_row(also(row.clone(), &["a.ts:8"])),
        with_row(also(row.clone(), &["a.ts:9"])),
        with_row(with(row.clone(), json!({"cwe": 78}))),
        digest(corpus().write("codesecbench.toml", "categories.injection.cwe = [89]")),
        digest(corpus().truth("app", &[row.clone(), with(file.clone(), json!({"control": false}))])),
        digest(corpus().edit("corpus/app/truth.json", "{", r#"{"language": "go","#)),
        digest(corpus().write("corpus/app/source/a.ts", "shorter\n")),
    ];
    for (index, digest) in digests.iter().enumerate() {
        assert!(!digests[..index].contains(digest), "change {index} leaves the digest as it was");
    }
}

#[test]
fn the_corpus_digest_ignores_wording_and_order() {
    let (first, second) = (also(bug("1", "a.ts:1"), &["b.ts:1", "c.ts:1"]), safe("2", "d.ts:1"));
    let reworded = with(first.clone(), json!({"title": "Raw SQL", "note": "Why.", "severity": "high"}));
    let reordered = [second.clone(), also(reworded, &["c.ts:1", "b.ts:1"])];
    assert_eq!(digest(&Workspace::with_rows(&[first, second])), digest(&Workspace::with_rows(&reordered)));
}

#[test]
fn diff_names_a_further_place_a_way_to_match_and_a_run_that_became_a_reference() {
    let [before, after] = [(); 2].map(|()| Workspace::with_rows(&[bug("1", "a.ts:1"), bug("2", "b.ts:1")]));
    for workspace in [&before, &after] {
        workspace.scan("tool/app", &findings(&["a.ts:1", "c.ts:1"]));
    }
    let base = before.path("").to_string_lossy().into_owned();
    let diff = || after.exits(1, &format!("diff {} --json --fail-on-change", shlex::try_quote(&base).unwrap())).json();
    after.run_file("tool", &json!({"reference": true}));
    assert_has(&diff()["scores"], json!([{"run": "tool", "status": {"before": "headline", "after": "reference"}}]));
    after.truth("app", &[bug("1", "a.ts:1"), also(bug("2", "b.ts:1"), &["c.ts:1"])]);
    let gained = json!([{"row": "2", "change": "bugGained"}]);
    assert_has(&diff(), json!({"rows": [{"name": "app 2", "change": "changed"}], "verdicts": gained}));
    after.write("codesecbench.toml", "scoring.match = 'category'");
    assert_has(&diff()["rules"], json!([{"details": ["match lines → category"]}]));
}
