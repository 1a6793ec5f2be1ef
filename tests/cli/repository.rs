//! The repository's own workspace, and the one kept from version 1 of the format.

use std::path::Path;

use crate::site::Site;
use crate::support::*;

fn on(folder: &Path, arguments: &str) -> String {
    format!("-C {} {arguments}", shlex::try_quote(&folder.to_string_lossy()).unwrap())
}

#[test]
fn its_own_site_builds_without_a_warning_and_every_link_and_figure_holds() {
    let scratch = Workspace::empty();
    scratch.ok(&on(REPOSITORY.as_ref(), "check --deny-warnings"));
    scratch.ok(&on(REPOSITORY.as_ref(), "build-site --out site"));
    let site = Site { files: scratch.files("site") };
    site.assert_links_resolve();
    site.assert_figures_equal_scores_json();
}

#[test]
fn the_committed_schema_is_current() {
    let committed = std::fs::read_to_string(Path::new(REPOSITORY).join("corpus/schema.json")).unwrap();
    assert!(
        Workspace::empty().ok("schema truth").stdout == committed,
        "run `codesecbench schema truth > corpus/schema.json`"
    );
}

/// Never edit that folder to make this pass: users have workspaces like it.
#[test]
fn a_version_1_workspace_opens_unchanged_with_the_same_scores() {
    let (folder, scratch) = (Path::new(REPOSITORY).join("tests/workspace-v1"), Workspace::empty());
    let stored = serde_json::from_slice(&files_in(&folder)["scores.json"]).unwrap();
    assert_has(&scratch.ok(&on(&folder, "score --json")).json(), stored);
    scratch.ok(&on(&folder, "build-site --out site"));
    Site { files: scratch.files("site") }.assert_links_resolve();
}
