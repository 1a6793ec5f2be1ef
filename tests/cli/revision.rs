//! `diff` against a git revision, where the workspace spans several repositories.

use std::process::Command;

use crate::support::*;

fn git(workspace: &Workspace, folder: &str, arguments: &str) {
    let mut git = Command::new("git");
    git.current_dir(workspace.path(folder)).args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
    let output = Output::of(git.args(arguments.split(' ')));
    assert_eq!(output.code, 0, "{output:?}");
}

fn commit(workspace: &Workspace, folders: &[&str]) {
    for folder in folders {
        for arguments in ["init -q", "add .", "commit -qm change"] {
            git(workspace, folder, arguments);
        }
    }
}

/// Its one run finds the first of two bugs.
fn workspace() -> Workspace {
    let workspace = Workspace::with_rows(&[bug("1", "a.py:10"), bug("2", "a.py:50")]);
    workspace.scan("tool/app", &findings(&["a.py:10"]));
    workspace
}

#[test]
fn a_change_within_a_nested_repository_fails_the_gate() {
    for nested in [&["results"][..], &["corpus"], &["results/tool", "results", "corpus/app"]] {
        let workspace = workspace();
        commit(&workspace, nested);
        commit(&workspace, &["."]);
        workspace.ok("diff HEAD --fail-on-change");
        workspace.scan("tool/app", &[]);
        assert_says(&workspace.fails("diff HEAD --fail-on-change"), &["--fail-on-change"]);
    }
}

#[test]
fn the_base_has_the_submodules_commit_of_that_time() {
    let workspace = workspace();
    commit(&workspace, &["results", "."]);
    workspace.write(".gitmodules", "[submodule \"results\"]\npath = results\nurl = ./results\n");
    git(&workspace, ".", "add .gitmodules");
    git(&workspace, ".", "submodule absorbgitdirs");
    commit(workspace.scan("tool/app", &[]), &["results", "."]);
    workspace.ok("diff HEAD --fail-on-regression");
    assert_says(&workspace.fails("diff HEAD~1 --fail-on-regression"), &["a bug was lost"]);
}

#[test]
fn a_nested_repository_that_cannot_be_seen_at_the_base_is_an_error() {
    let ignored = workspace();
    commit(ignored.write(".gitignore", "/results\n"), &["results", "."]);
    assert_says(&ignored.fails("diff HEAD"), &["cannot see the nested repository `results`", "git submodule add"]);

    let workspace = workspace();
    commit(&workspace, &["results", "."]);
    std::fs::rename(workspace.path("results/.git"), workspace.path("history")).unwrap();
    assert_says(&workspace.fails("diff HEAD"), &["`results`", "git submodule update"]);
    commit(workspace.scan("tool/app", &[]), &["results"]);
    assert_says(&workspace.fails("diff HEAD"), &["`results`", "fetch the rest of its history"]);
}
