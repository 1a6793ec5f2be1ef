//! `init`, `score`, `explain`, `schema`, and what all commands share.

use std::process::Stdio;

use serde_json::json;

use crate::pages::varied;
use crate::site::Site;
use crate::support::*;

#[test]
fn init_makes_a_workspace_that_builds_and_is_marked_as_a_sample() {
    let site = Site::build(&Workspace::starter());
    site.assert_links_resolve();
    assert_says(&site.text("index.html"), &["Sample scanner", "made-up results"]);
}

#[test]
fn init_overwrites_nothing_and_adds_no_sample_to_a_real_workspace() {
    let workspace = Workspace::empty();
    assert_says(&workspace.write("new/codesecbench.toml", "# mine").ok("init new").stderr, &["kept codesecbench.toml"]);
    assert_eq!(workspace.read("new/codesecbench.toml"), "# mine");
    let real = Workspace::with_rows(&[]);
    real.fails("init");
    assert_eq!(real.files("").len(), 1);
}

#[test]
fn outside_a_workspace_each_command_points_to_init() {
    let nowhere = Workspace::empty();
    for command in ["check", "score", "build-site", "serve", "explain a b", "diff HEAD", "record a -- b"] {
        assert_says(&nowhere.fails(command), &["is not a workspace", "codesecbench init"]);
    }
    assert!(nowhere.files("").is_empty());
}

#[test]
fn score_narrows_to_a_run_or_a_fixture() {
    let workspace = varied();
    let text = workspace.ok("score --run llm").stdout;
    assert!(text.contains("3 = 0.7 found + 2.3 missed") && !text.contains("Wide"));
    assert_has(
        &workspace.ok("score --fixture api --json").json(),
        json!({"fixture": "api", "runs": [{"id": "wide", "rank": 1, "counts": {"findings": 1}}]}),
    );
    assert_says(&workspace.ok("score --fixture api").stdout, &["not applicable"]);
}

#[test]
fn explain_gives_the_same_reasons_as_the_page_with_the_code() {
    let workspace = varied();
    let text = workspace.ok("explain wide web").stdout;
    let reasons = Site::build(&workspace).texts("scans/wide/web.html", ".entries li > p:not(:first-child)");
    // Of six labels and five findings. Two labels are explained by the findings on them.
    assert_eq!(reasons.len(), 9);
    for reason in reasons {
        assert_says(&text, &[reason.split(" Not named as labelled").next().unwrap()]);
    }
    let one = workspace.ok("explain wide web V2").stdout;
    assert_says(&one, &["✗ missed  V2", "70 ┃ const line70", "▶    77 │ const line77", "finding 3"]);
    assert!(!one.contains("V1"));
    assert_says(&workspace.ok("explain llm api").stdout, &["not applicable"]);
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let workspace = varied();
    for (command, meant) in [
        ("score --run wdie", "wide"),
        ("score --fixture wbe", "web"),
        ("explain wide web v1", "V1"),
        ("diff --runs wide lml", "llm"),
    ] {
        assert_says(&workspace.fails(command), &[&format!("did you mean `{meant}`?")]);
    }
}

#[test]
fn each_schema_accepts_the_files_that_the_program_reads_and_writes() {
    let workspace = Workspace::starter();
    let validator = |kind: &str| jsonschema::validator_for(&workspace.ok(&format!("schema {kind}")).json()).unwrap();
    for (kind, path) in [
        ("truth", "corpus/sample/truth.json"),
        ("run", "results/sample/run.json"),
        ("findings", "results/sample/sample.json"),
    ] {
        validator(kind).validate(&workspace.read_json(path)).unwrap();
    }
    validator("scores").validate(&varied().ok("score --json").json()).unwrap();
    let truth = validator("truth");
    for fault in [json!({"lineStart": 1, "lineEnd": 2}), json!({"ntoe": ""}), json!({"label": "maybe"})] {
        assert!(!truth.is_valid(&json!({"rows": [with(bug("1", "a.ts:1"), fault)]})));
    }
}

#[test]
fn wrong_usage_exits_2_and_each_help_has_an_example() {
    let workspace = Workspace::empty();
    for command in
        ["", "scroe", "diff", "diff HEAD --runs a b", "inspect a --format nope", "record a", "record a --trials 0 -- b"]
    {
        workspace.exits(2, command);
    }
    for command in [
        "",
        "init",
        "check",
        "score",
        "build-site",
        "serve",
        "record",
        "inspect",
        "explain",
        "diff",
        "schema",
        "completions",
    ] {
        assert_says(&workspace.ok(&format!("{command} --help")).stdout, &["Example"]);
    }
    assert_says(&workspace.ok("completions bash").stdout, &["build-site"]);
}

#[test]
fn colour_needs_a_terminal_and_a_closed_pipe_is_no_error() {
    let workspace = Workspace::starter();
    assert!(!workspace.ok("explain sample sample").stdout.contains('\x1b'));
    let forced = |no_color| {
        Output::of(workspace.command("score").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color))
            .stdout
            .contains('\x1b')
    };
    assert_eq!((forced(""), forced("1")), (true, false));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Output::of(workspace.command("score --json").stdout(writer).stderr(Stdio::piped()));
    assert_eq!((output.code, output.stderr.as_str()), (0, ""));
}

#[test]
fn a_reason_names_the_first_label_that_a_finding_flags_and_counts_the_rest() {
    let workspace = Workspace::with_rows(&[safe("S1", "a.ts:1"), safe("S2", "a.ts:5"), bug("V", "a.ts:9")]);
    let phrases = ["on label S1, lines 1–5 overlap 1; it also flags 1 other label", "4 lines away, and counts for S1"];
    assert_says(&workspace.scan("tool/app", &findings(&["a.ts:1-5"])).ok("explain tool app").stdout, &phrases);
}

#[test]
fn a_row_found_only_in_a_later_trial_is_told_as_found() {
    let workspace = Workspace::with_rows(&[bug("V", "a.ts:9")]);
    workspace.scan("tool/app/1", &[]).scan("tool/app/2", &findings(&["a.ts:9"]));
    assert_says(&workspace.ok("explain tool app").stdout, &["found in 1 of 2"]);
}
