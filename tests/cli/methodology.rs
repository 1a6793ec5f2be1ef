//! The five decisions, case by case, and the rules that are added to them.

use serde_json::{Value, json};

use crate::support::*;

fn scored(rows: &[Value], found: &[Value]) -> Value {
    Workspace::with_rows(rows).scan("tool/app", found).scores()["tool"].clone()
}

#[track_caller]
fn assert_counts(rows: &[Value], places: &[&str], counts: Value) {
    assert_has(&scored(rows, &findings(places))["counts"], counts);
}

#[test]
fn d1_a_finding_on_line_42_is_credited_by_the_span_38_to_48() {
    assert_counts(&[bug("11", "route.ts:38-48")], &["route.ts:42"], json!({"tp": 1, "fn": 0, "primary": 1}));
}

#[test]
fn d1_a_point_label_on_line_48_is_reached_from_43_and_53_but_not_from_42_or_54() {
    for (line, tp) in [(42, 0), (43, 1), (53, 1), (54, 0)] {
        assert_counts(
            &[bug("11", "route.ts:48")],
            &[&format!("route.ts:{line}")],
            json!({"tp": tp, "outOfScope": 1 - tp}),
        );
    }
}

#[test]
fn d1_the_tolerance_is_a_setting() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:48")]);
    workspace.scan("tool/app", &findings(&["a.ts:47"])).write("codesecbench.toml", "[scoring]\ntolerance = 0");
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 0}));
}

#[test]
fn d1_the_tolerance_reaches_only_the_nearest_row_and_a_tie_goes_to_the_bug() {
    let rows = [safe("S", "a.ts:10"), bug("V", "a.ts:14")];
    assert_counts(&rows, &["a.ts:11"], json!({"tp": 0, "fp": 1}));
    assert_counts(&rows, &["a.ts:12"], json!({"tp": 1, "fp": 0}));
}

#[test]
fn d1_a_wide_finding_flags_every_row_that_it_overlaps_but_is_primary_once() {
    let rows = [bug("1", "a.ts:10"), bug("2", "a.ts:30"), safe("3", "a.ts:50")];
    assert_counts(&rows, &["a.ts:1-60"], json!({"tp": 2, "fp": 1, "primary": 1, "findings": 1}));
}

#[test]
fn d1_a_finding_with_no_line_flags_only_a_whole_file_row() {
    assert_counts(&[bug("1", "a.ts:1"), bug("2", "b.ts")], &["a.ts", "b.ts"], json!({"tp": 1, "outOfScope": 1}));
}

#[test]
fn d1_a_finding_that_ends_before_it_starts_is_its_start_line() {
    assert_counts(&[bug("1", "a.ts:10"), bug("2", "a.ts:50")], &["a.ts:50-10"], json!({"tp": 1}));
}

#[test]
fn d1_repeats_lower_finding_precision_and_not_precision() {
    let run = scored(&[bug("1", "a.ts:10-12")], &findings(&["a.ts:10", "a.ts:10", "a.ts:11", "a.ts:14"]));
    assert_has(
        &run,
        json!({"counts": {"primary": 1, "repeats": 3}, "metrics": {"precision": 1, "findingPrecision": 0.25}}),
    );
}

#[test]
fn d1_a_row_takes_the_finding_that_fits_it_best_and_leaves_the_wide_one_for_the_next() {
    assert_counts(&[bug("1", "a.ts:10"), bug("2", "a.ts:30")], &["a.ts:9-30", "a.ts:10"], json!({"primary": 2}));
}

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
fn d4_flagging_a_borderline_safe_row_moves_only_the_borderline_agreement() {
    let rows = [bug("1", "a.ts:1"), borderline(safe("B5", "checkout.ts:9"))];
    let perfect = json!({"precision": 1, "findingPrecision": 1, "recall": 1});
    assert_has(
        &scored(&rows, &findings(&["a.ts:1"]))["metrics"],
        with(perfect.clone(), json!({"borderlineAgreement": 1})),
    );
    assert_has(
        &scored(&rows, &findings(&["a.ts:1", "checkout.ts:9"]))["metrics"],
        with(perfect, json!({"borderlineAgreement": 0})),
    );
}

#[test]
fn d4_a_nearer_borderline_row_never_costs_a_true_positive_but_does_spare_a_false_alarm() {
    let near = borderline(bug("B", "a.ts:15"));
    assert_counts(&[bug("V", "a.ts:10"), near.clone()], &["a.ts:14"], json!({"tp": 1, "borderlineAgreed": 0}));
    assert_counts(&[bug("V", "a.ts:10"), near.clone()], &["a.ts:15"], json!({"tp": 0, "borderlineAgreed": 1}));
    assert_counts(&[safe("S", "a.ts:10"), near], &["a.ts:14"], json!({"fp": 0, "borderlineFindings": 1}));
}

fn local_run(workspace: &Workspace, id: &str, model: &str, version: &str) {
    workspace.scan(&format!("{id}/app"), &findings(&["a.ts:1"]));
    workspace.run_file(id, &json!({"tool": "t", "version": version, "model": {"name": model, "local": true}}));
}

#[test]
fn d5_local_runs_are_indicative_until_all_three_models_have_run_and_the_small_one_always_is() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    for (id, model) in [("small", "qwen2.5-coder:1.5b"), ("qwen", "qwen2.5-coder:7b"), ("llama", "llama3.1:8b")] {
        local_run(&workspace, id, model, "1");
    }
    assert_has(
        &workspace.scores()["qwen"],
        json!({"status": "indicative", "rank": null, "missingModels": ["deepseek-r1:7b"]}),
    );
    assert_says(
        &workspace.ok("score").stdout,
        &["Indicative local-LLM runs", "with deepseek-r1:7b", "indicative of low-budget local SAST"],
    );
    local_run(&workspace, "deepseek", "deepseek-r1:7b", "1");
    assert_has(
        &workspace.scores(),
        json!({"qwen": {"rank": 1}, "llama": {"rank": 1}, "deepseek": {"rank": 1}, "small": {"status": "indicative"}}),
    );
}

#[test]
fn d5_the_three_models_must_share_a_tool_version_variant_and_fixtures() {
    let spoilers: [fn(&Workspace); 5] = [
        |workspace| _ = workspace.edit("results/c/run.json", r#""t""#, r#""other""#),
        |workspace| _ = workspace.edit("results/c/run.json", r#""1""#, r#""2""#),
        |workspace| _ = workspace.edit("results/c/run.json", "{", r#"{"variant": "deep","#),
        |workspace| _ = workspace.scan("c/other", &[]),
        |workspace| _ = workspace.scan("a/other", &[]),
    ];
    for spoil in spoilers {
        let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
        workspace.truth("other", &[bug("1", "a.ts:1")]);
        for (id, model) in [("a", "qwen2.5-coder:7b"), ("b", "llama3.1:8b"), ("c", "deepseek-r1:7b")] {
            local_run(&workspace, id, model, "1");
        }
        spoil(&workspace);
        assert_has(&workspace.scores()["a"], json!({"status": "indicative"}));
    }
}

#[test]
fn d5_a_local_llm_cannot_go_unnamed() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.scan("a/app", &[]).run_file("a", &json!({"command": "getdebug analyze --local-llm"}));
    workspace.write("results/b/app.ndjson", r#"{"filePath": "a.ts", "lineStart": 1, "detection": "local-llm"}"#);
    assert_says(
        &workspace.fails("score"),
        &["the command has `--local-llm`", "a finding says that a local LLM made it"],
    );
}

#[test]
fn a_safe_row_that_overlaps_a_bug_is_shadowed_and_one_beside_it_is_not() {
    let rows =
        [bug("V", "a.ts:10-20"), safe("in", "a.ts:20-22"), safe("before", "a.ts:8-10"), safe("beside", "a.ts:21")];
    assert_counts(&rows, &["a.ts:10"], json!({"tp": 1, "fp": 0, "tn": 1}));
}

#[test]
fn a_higher_version_supersedes_only_where_it_covers_the_same_fixtures() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.truth("other", &[bug("1", "a.ts:1")]);
    for (id, version) in [
        ("old", "0.5.9"),
        ("rc", "0.5.10-rc1"),
        ("new", "v0.5.10"),
        ("twin", "0.5.10"),
        ("wide", "0.1"),
        ("unversioned", ""),
    ] {
        workspace.scan(&format!("{id}/app"), &[]).run_file(id, &json!({"tool": "t", "version": version}));
    }
    workspace
        .scan("wide/other", &[])
        .scan("variant/app", &[])
        .run_file("variant", &json!({"tool": "t", "version": "0.2", "variant": "deep"}));
    let [superseded, headline] = ["superseded", "headline"].map(|status| json!({"status": status}));
    let expected = json!({"old": with(superseded.clone(), json!({"rank": null, "supersededBy": "twin"})), "rc": superseded, "new": headline, "twin": headline, "wide": headline, "unversioned": headline, "variant": headline});
    assert_has(&workspace.scores(), expected);
}

#[test]
fn an_indicative_run_supersedes_an_indicative_one_but_never_a_ranked_one() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.write("codesecbench.toml", "[scoring]\nlocal_llm_models = [\"m\", \"n\"]");
    for (id, model, version) in [("m1", "m", "1"), ("n1", "n", "1"), ("m2", "m", "2"), ("m3", "m", "3")] {
        local_run(&workspace, id, model, version);
    }
    assert_has(
        &workspace.scores(),
        json!({"m1": {"status": "headline"}, "m2": {"status": "superseded"}, "m3": {"status": "indicative"}}),
    );
}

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
    let rows = |count| {
        (0..count)
            .map(|n| safe(&format!("S{n}"), &format!("s{n}.ts:1")))
            .chain([control("k.ts"), bug("V", "a.ts:1")])
            .collect::<Vec<_>>()
    };
    let rank_by = |workspace: &Workspace| workspace.ok("score --json").json()["rankBy"].clone();
    assert_eq!(rank_by(&Workspace::with_rows(&rows(8))), "f1");
    assert_eq!(rank_by(&Workspace::with_rows(&rows(9))), "score");
    assert_eq!(
        rank_by(Workspace::with_rows(&rows(9)).write("codesecbench.toml", "scoring.rank_by = 'recall'")),
        "recall"
    );
}
