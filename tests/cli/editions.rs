//! `release`, and what it stores.

mod changes;
mod format_1;
mod pages;

use std::process::Command;

use serde_json::json;

use crate::site::Site;
use crate::support::*;

/// `keen` finds both bugs and flags the safe row. `shy` finds one bug, and leads.
fn workspace() -> Workspace {
    let workspace = Workspace::with_rows(&[bug("V1", "a.py:10"), bug("V2", "a.py:50"), safe("S1", "a.py:90")]);
    workspace.write("codesecbench.toml", "[scoring]\nrank_by = \"score\"\n");
    workspace.scan("keen/app", &findings(&["a.py:10", "a.py:50", "a.py:90"])).scan("shy/app", &findings(&["a.py:10"]));
    workspace
}

/// The same, with the edition `one`.
fn released() -> Workspace {
    let workspace = workspace();
    workspace.ok("release one");
    workspace
}

/// Puts `keen` in the lead.
fn correct_a_label(workspace: &Workspace) {
    workspace.edit("corpus/app/truth.json", r#""safe""#, r#""vulnerable""#);
}

fn git(workspace: &Workspace, arguments: &str) -> String {
    let mut git = Command::new("git");
    git.current_dir(workspace.path("")).args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
    let output = Output::of(git.args(arguments.split(' ')));
    assert_eq!(output.code, 0, "{output:?}");
    output.stdout.trim().into()
}

fn commit(workspace: &Workspace) {
    for arguments in ["init -q", "add .", "commit -qm change"] {
        git(workspace, arguments);
    }
}

/// Its downloads, and all of its pages but the banner, which says whether the live results have moved.
#[track_caller]
pub(crate) fn assert_edition_is_unchanged(then: &Site, now: &Site, name: &str) {
    assert!(then.files.contains_key(&format!("editions/{name}.html")));
    for path in then.files.keys().filter(|path| path.starts_with(&format!("editions/{name}"))) {
        let shown = |site: &Site| match path.ends_with(".html") {
            true => site.texts(path, "main > :not(.banner)").join("\n"),
            false => site.source(path).into(),
        };
        assert_eq!(shown(then), shown(now), "{path}");
    }
}

#[test]
fn an_edition_records_its_date_note_rules_and_digest() {
    let workspace = workspace();
    let today = || jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date().to_string();
    let started = today();
    workspace.ok("release one --note ' The first. '");
    let cover = workspace.read_json("editions/one/edition.json");
    assert_has(&cover, json!({"formatVersion": 1, "imprint": {"name": "one", "note": "The first.", "commit": null}}));
    assert!([started, today()].iter().any(|date| cover["imprint"]["date"] == *date));
    let live = workspace.ok("score --json").json();
    let rules = json!({"version": live["rulesVersion"], "tolerance": 5, "matching": "lines", "rankBy": "score"});
    assert_has(
        &workspace.read_json("editions/one/scorecard.json"),
        json!({"rules": rules, "corpusDigest": live["corpusDigest"]}),
    );
}

#[test]
fn an_edition_cites_its_commit_and_owns_up_to_uncommitted_changes() {
    let workspace = workspace();
    commit(&workspace);
    assert!(!workspace.ok("release clean").stderr.contains("uncommitted"));
    correct_a_label(&workspace);
    assert_says(&workspace.ok("release dirty").stderr, &["uncommitted changes"]);
    let (site, hash) = (Site::build(&workspace), git(&workspace, "rev-parse HEAD"));
    assert_says(&site.text("editions/clean.html"), &[&format!("commit {hash}.")]);
    assert_says(&site.text("editions/dirty.html"), &[&format!("commit {hash} with uncommitted changes.")]);
}

#[test]
fn a_workspace_with_errors_is_not_released() {
    for (path, text) in [("results/shy/app.json", "{"), ("content/about.md", "[gone](runs/gone.html)")] {
        let workspace = workspace();
        assert_says(&workspace.write(path, text).fails("release one"), &[path]);
        assert!(!workspace.path("editions").exists());
    }
}

#[test]
fn a_name_that_is_taken_or_would_not_be_read_back_is_refused() {
    let workspace = released();
    let stored = workspace.files("editions");
    correct_a_label(&workspace);
    for name in ["one", "ONE"] {
        assert_says(&workspace.fails(&format!("release {name}")), &["already an edition `one`"]);
    }
    for name in ["''", "a/b", ".hidden", "README.md"] {
        assert_says(&workspace.fails(&format!("release {name}")), &["cannot be an edition's name"]);
    }
    assert!(workspace.files("editions") == stored);
}

#[test]
fn a_page_of_the_users_called_changes_is_not_displaced() {
    let workspace = workspace();
    workspace.write("content/changes.md", "Mine.").ok("build-site");
    assert_says(&workspace.fails("release one"), &["`changes.html`", "rename it"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_nothing_of_the_edition() {
    let rows: Vec<_> = (1..300).map(|line| bug(&format!("V{line}"), &format!("a.py:{line}"))).collect();
    let workspace = Workspace::with_rows(&rows);
    let output = Output::of(&mut workspace.command_after(FULL_DISK, "release one"));
    assert_eq!(output.code, 1, "{output:?}");
    assert!(!workspace.path("editions").exists());
    workspace.ok("release one");
}

#[test]
fn an_edit_to_any_file_of_an_edition_is_noticed() {
    for (file, from, to) in [
        ("edition.json", r#""note":null"#, r#""note":"New""#),
        ("scorecard.json", r#""rank":2"#, r#""rank":1"#),
        ("labels.json", "V1", "V9"),
        ("verdicts.json", "missed", "found"),
    ] {
        let workspace = released();
        workspace.edit(&format!("editions/one/{file}"), from, to);
        for command in ["check", "build-site", "diff one"] {
            assert_says(&workspace.fails(command), &["has been edited", "editions/one", "restore it from git"]);
        }
    }
}

#[test]
fn a_cut_off_missing_or_newer_file_is_named_and_a_pinned_post_is_not_blamed() {
    let workspace = released();
    workspace.write("content/pinned.md", "+++\nedition = \"one\"\n+++\n");
    for (name, bytes) in workspace.files("editions/one") {
        let path = format!("editions/one/{name}");
        let said = workspace.write(&path, &bytes[..bytes.len() / 2]).fails("check");
        assert_says(&said, &["cut off", &path]);
        assert!(!said.contains("pinned.md"), "{said}");
        std::fs::remove_file(workspace.path(&path)).unwrap();
        assert_says(&workspace.fails("check"), &["lacks this file", &path]);
        workspace.write(&path, bytes).ok("check");
    }
    workspace.json("editions/one/edition.json", &json!({"formatVersion": 2}));
    assert_says(&workspace.fails("check"), &["in format 2", "install a newer codesecbench"]);
}

#[test]
fn a_renamed_edition_is_an_error() {
    let workspace = released();
    std::fs::rename(workspace.path("editions/one"), workspace.path("editions/two")).unwrap();
    assert_says(&workspace.fails("check"), &["was released as `one`"]);
}

#[test]
fn a_checkout_with_crlf_line_ends_changes_nothing() {
    let workspace = Workspace::starter();
    workspace.ok("release one --note 'Two\nlines'");
    commit(&workspace);
    git(&workspace, "clone -q -c core.autocrlf=true . clone");
    assert!(workspace.read("clone/editions/one/edition.json").contains("\r\n"));
    assert_says(&workspace.ok("-C clone diff one").stdout, &["Nothing changed"]);
}

#[test]
fn an_edition_holds_no_source_message_credential_or_local_path() {
    let key = ["ghp_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat();
    let row = with(bug("V1", "a.py:1"), json!({"title": format!("Uses {key}"), "note": format!("It is {key}.")}));
    let workspace = Workspace::with_rows(&[row]);
    let found = with(finding("a.py:1"), json!({"message": "a_message"}));
    workspace
        .write("corpus/app/source/a.py", "some_source()\n")
        .scan("tool/app", &[found, finding("/home/someone/other.py:1")])
        .run_file("tool", &json!({"command": format!("scan --token {key}"), "meta": {"x": "some_meta"}}));
    workspace.ok(&format!("release one --note 'Drops {key}'"));
    let stored = String::from_utf8(workspace.files("editions").into_values().flatten().collect()).unwrap();
    for private in [&key, "some_source", "a_message", "someone", "some_meta"] {
        assert!(!stored.contains(private), "{private} is in {stored}");
    }
}
