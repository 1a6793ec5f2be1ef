//! A path that misses is mended or refused, and never scored as a miss.

use serde_json::{Value, json};

use crate::support::*;

const FILES: [&str; 4] = ["app/a/route.ts", "app/b/route.ts", "lib/user.ts", "lib/db.ts"];

/// A bug on line 1 of each of [`FILES`].
fn without_source() -> Workspace {
    Workspace::with_rows(&FILES.map(|file| bug(file, &format!("{file}:1"))))
}

fn with_source() -> Workspace {
    let workspace = without_source();
    for file in FILES {
        workspace.write(&format!("corpus/app/source/{file}"), "x\n");
    }
    workspace
}

/// Stores a scan with a finding on line 1 of each path.
fn scanned<'w>(workspace: &'w Workspace, paths: &[&str], root: Option<&str>) -> &'w Workspace {
    let found: Vec<Value> = paths.iter().map(|path| json!({"file": path, "line": 1})).collect();
    workspace.scan("tool/app", &found).run_file("tool", &json!({"root": root}))
}

fn bugs_found(workspace: &Workspace, paths: &[&str], root: Option<&str>) -> Value {
    scanned(workspace, paths, root).scores()["tool"]["counts"]["tp"].clone()
}

fn assert_asks_for_root(workspace: &Workspace, paths: &[&str], root: Option<&str>, cause: &str) {
    assert_says(&scanned(workspace, paths, root).fails("check"), &[cause, "set `root`"]);
}

#[test]
fn a_shared_absolute_start_is_dropped_from_unlabelled_files_and_the_folder_itself() {
    let workspace = without_source();
    assert_eq!(bugs_found(&workspace, &["/src/lib/db.ts", "/src/x.ts", "/src"], None), 1);
    assert_says(&workspace.ok("explain tool app").stdout, &[" x.ts:1", "(no file)"]);
}

#[test]
fn absolute_paths_from_several_folders_stop_the_build() {
    assert_asks_for_root(&without_source(), &["/src/lib/db.ts", "/usr/x.ts"], None, "none of the scan's paths");
}

#[test]
fn a_missing_start_is_added_only_if_that_finds_more_files_than_were_known() {
    assert_eq!(bugs_found(&without_source(), &["user.ts", "db.ts"], None), 2);
    assert_eq!(bugs_found(&with_source(), &["lib/user.ts", "db.ts"], None), 1);
}

#[test]
fn one_relative_path_is_enough_only_with_source() {
    assert_eq!(bugs_found(&with_source(), &["db.ts"], None), 1);
    assert_asks_for_root(&without_source(), &["db.ts"], None, "none of the scan's paths");
}

#[test]
fn two_equally_good_changes_stop_the_build_until_root_is_a_dot() {
    assert_asks_for_root(&with_source(), &["route.ts"], None, "more than one way");
    assert_eq!(bugs_found(&with_source(), &["route.ts"], Some(".")), 0);
}

#[test]
fn unknown_paths_stop_the_build_only_where_the_source_could_tell() {
    assert_asks_for_root(&with_source(), &["other.ts"], None, "none of the scan's paths");
    assert_eq!(bugs_found(&without_source(), &["other.ts"], None), 0);
    assert_eq!(bugs_found(&without_source(), &["/ci/other.ts"], Some("/ci")), 0);
}

#[test]
fn a_finding_in_a_file_that_does_not_exist_or_past_its_end_loads_beside_others() {
    let workspace = with_source();
    workspace.scan("tool/app", &findings(&["lib/db.ts:1", "lib/user.ts:900", "made/up.ts:1"]));
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 1, "outOfScope": 2}));
}

#[test]
fn paths_through_node_modules_stay() {
    let paths = ["node_modules/p/lib/db.ts", "node_modules/p/lib/user.ts", "app/a/route.ts"];
    assert_eq!(bugs_found(&with_source(), &paths, None), 1);
}

#[test]
fn a_root_that_is_too_short_too_long_or_matches_nothing_is_refused() {
    let paths = ["/ci/repo/lib/db.ts", "/ci/repo/lib/user.ts"];
    for workspace in [with_source(), without_source()] {
        assert_eq!(bugs_found(&workspace, &paths, Some(r"\ci\repo\")), 2);
        for root in ["/ci", "/ci/repo/lib", "/elsewhere"] {
            assert_asks_for_root(&workspace, &paths, Some(root), "with this `root`");
        }
        assert_asks_for_root(&workspace, &[paths[0], paths[1], "app/a/route.ts"], Some("/ci"), "with this `root`");
    }
}

#[test]
fn letter_case_changes_nothing_in_a_path_or_a_root() {
    let workspace = with_source();
    assert_eq!(bugs_found(&workspace, &["LIB/db.ts", "lib/User.ts"], None), 2);
    assert_eq!(bugs_found(&workspace, &["DB.ts", "User.ts"], None), 2);
    for root in [None, Some("C:/CI")] {
        assert_eq!(bugs_found(&workspace, &[r"c:\ci\Lib\db.ts", "C:/ci/lib/user.ts"], root), 2);
    }
}

#[test]
fn letter_case_still_tells_apart_two_files_that_differ_only_in_it() {
    let workspace = Workspace::with_rows(&[bug("1", "Db.ts:1"), safe("2", "db.ts:1")]);
    workspace.scan("tool/app", &findings(&["Db.ts:1", "DB.ts:1"]));
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 1, "fp": 0, "outOfScope": 1}));
}

#[test]
fn lines_in_a_path_are_the_findings_lines_unless_it_has_its_own() {
    let workspace = without_source();
    let found = [json!({"file": "/ci/lib/db.ts:1-2"}), json!({"file": "/ci/lib/user.ts#L90", "line": 1})];
    assert_eq!(workspace.scan("tool/app", &found).scores()["tool"]["counts"]["tp"], 2);
    assert_has(
        &workspace.ok("inspect results/tool/app.json --json").json()["findings"],
        json!([{"file": "/ci/lib/db.ts", "lineStart": 1, "lineEnd": 2}, {"file": "/ci/lib/user.ts", "lineStart": 1}]),
    );
}

#[test]
fn findings_without_lines_are_a_warning_unless_their_files_are_labelled_whole() {
    let workspace = Workspace::with_rows(&[bug("1", "whole.java"), bug("2", "lines.java:3")]);
    let warns =
        |paths| workspace.scan("tool/app", &findings(paths)).ok("check").stderr.contains("no finding has a line");
    assert!(!warns(&["whole.java", "helper.java"]));
    assert!(warns(&["whole.java", "lines.java"]));
}
