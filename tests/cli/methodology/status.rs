//! Which runs are ranked: local models, versions and reference runs.

use serde_json::{Value, json};

use crate::support::*;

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
fn a_listed_model_is_local_whatever_the_run_says() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    for (id, model) in [("listed", "llama3.1:8b"), ("hosted", "big-model")] {
        workspace.scan(&format!("{id}/app"), &[]).run_file(id, &json!({"model": {"name": model, "local": false}}));
    }
    let listed = json!({"status": "indicative", "model": {"local": true}});
    assert_has(&workspace.scores(), json!({"listed": listed, "hosted": {"status": "headline"}}));
}

#[test]
fn local_runs_of_a_version_that_has_no_order_form_a_set_only_if_they_name_the_same() {
    for (version, status) in [("7e1c9a2", "headline"), ("8f2d0b3", "indicative")] {
        let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
        workspace.write("codesecbench.toml", "scoring.local_llm_models = ['m', 'n']");
        local_run(&workspace, "m", "m", "7e1c9a2");
        local_run(&workspace, "n", "n", version);
        assert_has(&workspace.scores()["m"], json!({"status": status}));
    }
}

/// The statuses of two runs of one tool.
fn statuses(infos: [Value; 2]) -> [Value; 2] {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    for (id, info) in ["a", "b"].into_iter().zip(infos) {
        workspace.scan(&format!("{id}/app"), &[]).run_file(id, &with(info, json!({"tool": "t"})));
    }
    let scores = workspace.scores();
    ["a", "b"].map(|id| scores[id]["status"].clone())
}

#[test]
fn a_hash_neither_supersedes_nor_is_superseded() {
    for hash in ["4821937", "0a1b2c3", "4821937-dirty", "4821937+local", "20261340", "20260109abc"] {
        assert_eq!(statuses([hash, "1.0"].map(|version| json!({"version": version}))), ["headline"; 2], "{hash}");
    }
}

#[test]
fn a_date_or_a_short_or_dotted_number_has_an_order() {
    let pairs = [["20251231", "20260109"], ["20260109.1", "20260110"], ["99999", "100000"], ["1.9", "1.2345678"]];
    for versions in pairs {
        let statuses = statuses(versions.map(|version| json!({"version": version})));
        assert_eq!(statuses, ["superseded", "headline"], "{versions:?}");
    }
}

#[test]
fn a_reference_run_neither_supersedes_nor_is_superseded() {
    for version in ["1", "3"] {
        let infos = [json!({"version": version, "reference": true}), json!({"version": "2"})];
        assert_eq!(statuses(infos), ["reference", "headline"]);
    }
}

#[test]
fn a_reference_run_has_figures_but_takes_no_rank_on_any_leaderboard() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.scan("tool/app", &[]).scan("yardstick/app", &findings(&["a.ts:1"]));
    let scores = workspace.run_file("yardstick", &json!({"reference": true})).scores();
    for board in ["", "/categories/injection"] {
        let [tool, yardstick] = ["tool", "yardstick"].map(|run| scores[run].pointer(board).unwrap());
        assert_has(tool, json!({"rank": 1, "rankRange": [1, 1]}));
        assert_has(yardstick, json!({"rank": null, "rankRange": null, "metrics": {"recall": 1}}));
    }
    assert_has(&scores["yardstick"]["fixtures"]["app"], json!({"rank": null}));
}

#[test]
fn a_reference_run_does_not_complete_a_set_of_local_models() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.write("codesecbench.toml", "scoring.local_llm_models = ['m', 'n']");
    ["m", "n"].into_iter().for_each(|model| local_run(&workspace, model, model, "1"));
    workspace.edit("results/n/run.json", "{", r#"{"reference": true,"#);
    assert_has(&workspace.scores(), json!({"m": {"missingModels": ["n"]}, "n": {"status": "reference"}}));
}
