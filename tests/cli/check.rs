//! `check`: every problem in one pass, each with its place and what to do.

use serde_json::json;

use crate::support::*;

#[test]
fn an_error_has_the_file_the_line_the_text_and_help() {
    let workspace = Workspace::empty();
    let truth = "{\"rows\": [\n  {\"id\": 1, \"file\": \"a.ts\", \"line\": 1,\n   \"label\": \"safe\", \"category\": \"x\", \"ntoe\": \"\"}\n]}";
    insta::assert_snapshot!(workspace.write("corpus/app/truth.json", truth).fails("check"), @r#"
    error: unknown key `ntoe`
     --> corpus/app/truth.json:3:39
      |
    3 |    "label": "safe", "category": "x", "ntoe": ""}
      |                                       ^^^^
      |
      = help: did you mean `note`?
    "#);
}

#[test]
fn an_unknown_key_is_underlined_where_it_stands_and_not_where_the_same_word_is_right() {
    let workspace = Workspace::starter();
    workspace.write("codesecbench.toml", "[site]\ntitle = 'A'\n[scoring]\ntitle = 'B'\n");
    workspace.write(
        "results/sample/run.json",
        "{\"tool\": \"date\",\n\"date\": \"x\",\n\"scans\": {\"sample\":\n{\"date\": 1}}}",
    );
    workspace.write("content/a.md", "---\ndescription: |\n  tags: none\ntags: x\n---\n");
    assert_says(&workspace.fails("check"), &["codesecbench.toml:4:1", "run.json:4:3", "content/a.md:4:1"]);
}

#[test]
fn thousands_of_errors_are_cut_short() {
    let rows: Vec<_> = (0..3000).map(|row| bug(&row.to_string(), &format!("missing/{row}.py:1"))).collect();
    let report = Workspace::with_rows(&rows).write("corpus/app/source/a.py", "pass").fails("check");
    assert_eq!(report.matches("error: ").count(), 100);
    assert_says(&report, &["more than 100 errors"]);
}

#[test]
fn every_error_is_reported_in_one_pass_by_each_command() {
    let rows = [
        bug("twice", "a.ts:1"),
        bug("twice", "a.ts:2"),
        bug("reversed", "a.ts:3-2"),
        bug("zero", "a.ts:0"),
        with(bug("shapes", "a.ts:1"), json!({"lineStart": 1, "lineEnd": 2})),
        bug("absent", "source/a.ts:1"),
        bug("long", "a.ts:2-4"),
        control("k.ts"),
        safe("guest", "k.ts:1"),
        bug("climbs", "../truth.json:1"),
        with(bug("label", "a.ts:1"), json!({"label": "vulnerabel", "confidence": 2})),
        with(bug("type", "a.ts:1"), json!({"line": "ten"})),
        with(bug("uncategorised", "a.ts:1"), json!({"category": null})),
    ];
    let workspace = Workspace::with_rows(&rows);
    workspace
        .write("corpus/app/source/a.ts", "1\n2\n3\n")
        .write("corpus/app/source/k.ts", "1\n")
        .truth("a b", &[])
        .truth("A-b", &[]);
    workspace
        .write("corpus/unlabelled/source/a.ts", "")
        .write("codesecbench.toml", "[scoring]\ntolerence = 3\nrank_by = 'f2'\n[site]\nbase_url = 'javascript:x'");
    workspace
        .scan("tool/ap", &[])
        .scan("tool/app", &[])
        .write("results/tool/app.sarif", "[]")
        .write("results/tool/a b.txt", "");
    workspace.run_file("tool", &json!({"verison": "1", "model": {"name": "m", "local": true, "size": 7}, "tunedOn": ["nope"], "format": "sarrif"}));
    workspace.write("results/broken/app.json", r#"{"findings": null}"#).write("results/stray.json", "[]");
    let report = workspace.fails("check");
    let phrases = [
        "duplicate row id `twice`",
        "the span is reversed",
        "0 is not a line",
        "two shapes",
        "`source/a.ts` is not in source/",
        "did you mean `a.ts`?",
        "runs to line 4, past the end",
        "row `guest` has a place in a known-safe file",
        "is not within the fixture",
        "did you mean `vulnerable`?",
        "`confidence` is out of range",
        "expected a number",
        "has no `category`",
        "the fixtures `A-b` and `a b` would have the same URL",
        "corpus/unlabelled/truth.json",
        "did you mean `tolerance`?",
        "cannot rank by `f2`",
        "`base_url` is not a web address",
        "there is none called `ap`",
        "two scans for one fixture",
        "named like a scan",
        "did you mean `version`?",
        "use one of: name, local",
        "there is no fixture `nope`",
        "did you mean `sarif`?",
        "the run `broken` has no usable scan",
        "belongs to no run",
    ];
    assert_says(&report, &phrases);
    assert_eq!(report.matches("error: ").count(), report.matches("= help: ").count());
    assert_eq!(workspace.fails("score"), report);
    assert_eq!(workspace.fails("build-site"), report);
}

#[test]
fn a_fault_in_the_labels_is_not_blamed_on_the_scans_or_the_pages() {
    let workspace = Workspace::starter();
    workspace
        .run_file("sample", &json!({"root": "/ci"}))
        .write("content/a.md", "{{ leaderboard category=sql-injection }}");
    let report = workspace.edit("corpus/sample/truth.json", "\"python\",", "\"python\"").fails("check");
    assert_eq!(report.matches("error: ").count(), 1, "{report}");
    assert_says(&report, &["corpus/sample/truth.json:6", "plain JSON"]);
}

#[test]
fn warnings_are_grouped_and_fail_only_when_denied() {
    let mut rows =
        vec![bug("V", "a.ts:1-90"), control("k.ts"), with(bug("typo", "b.ts:1"), json!({"category": "injektion"}))];
    rows.extend((1..=9).map(|line| safe(&format!("S{line}"), &format!("a.ts:{line}"))));
    let workspace = Workspace::with_rows(&rows);
    workspace.truth("bare", &[bug("1", "a.ts:1")]).write("results/tool/bare.json", r#"{"findings": null}"#);
    workspace.json(
        "results/tool/app.json",
        &json!({"results": [{"path": "a.ts", "start": {"line": 1}}], "errors": [{"level": "error"}]}),
    );
    workspace.scan("lineless/app", &[json!({"file": "a.ts"})]);
    let report = workspace.ok("check").stderr;
    assert_says(
        &report,
        &[
            "shadowed",
            "and 6 more",
            "`injektion`",
            "corpus/bare",
            "the scanner failed",
            "note: the scanner",
            "tool on bare",
            "no finding has a line",
        ],
    );
    assert_eq!(report.matches("warning: ").count(), 6);
    assert_says(&workspace.fails("check --deny-warnings --verbose"), &["row S9"]);
}

#[test]
fn a_healthy_workspace_prints_one_line() {
    assert_eq!(
        Workspace::starter().ok("check --deny-warnings").stderr,
        "No errors in 1 fixture, 5 labels and 1 run.\n"
    );
}

#[test]
fn a_root_that_leaves_paths_astray_and_a_misspelt_language_are_warnings() {
    let workspace = Workspace::starter();
    workspace
        .scan("sample/sample", &findings(&["/ci/app.py:11", "/ci/source/app.py:11"]))
        .run_file("sample", &json!({"root": "/ci", "languages": ["pyhton"]}));
    assert_says(&workspace.ok("check").stderr, &["seen from another folder", "`pyhton`"]);
    workspace.scan("other/sample", &findings(&["app.py:1", "theirs.py:1", "also_theirs.py:1"]));
    assert_says(&workspace.ok("check").stderr, &["not in the fixture's source: results/other/sample.json"]);
}

#[test]
fn a_ranked_run_that_left_out_a_fixture_is_a_warning_and_a_partial_scan_is_only_a_note() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.json("corpus/api/truth.json", &json!({"language": "go", "rows": [bug("1", "a.go:1")]}));
    let partial =
        json!({"results": [{"check_id": "r", "path": "a.ts", "start": {"line": 1}}], "errors": [{"level": "error"}]});
    workspace.json("results/tool/app.json", &partial);
    assert_says(&workspace.fails("check --deny-warnings"), &["no usable scan", "tool on api"]);
    workspace.run_file("tool", &json!({"languages": ["typescript"]}));
    workspace.scan("small/app", &[]).run_file("small", &json!({"model": {"name": "tiny:1b", "local": true}}));
    assert_says(&workspace.ok("check --deny-warnings").stderr, &["note: ", "results/tool/app.json"]);
}
