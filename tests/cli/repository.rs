//! The repository's own workspace, and the one kept from version 1 of the format.

use std::path::Path;
use std::sync::LazyLock;

use crate::site::Site;
use crate::support::*;

fn on(folder: &Path, arguments: &str) -> String {
    format!("-C {} {arguments}", shlex::try_quote(&folder.to_string_lossy()).unwrap())
}

static OWN_SITE: LazyLock<Site> = LazyLock::new(|| {
    let scratch = Workspace::empty();
    scratch.ok(&on(REPOSITORY.as_ref(), "build-site --out site"));
    Site { files: scratch.files("site") }
});

#[test]
fn its_own_site_builds_without_a_warning_and_every_link_and_figure_holds() {
    Workspace::empty().ok(&on(REPOSITORY.as_ref(), "check --deny-warnings"));
    OWN_SITE.assert_links_resolve();
    OWN_SITE.assert_figures_equal_scores_json();
}

#[test]
fn every_line_of_its_corpus_is_in_the_code_view_once() {
    let (corpus, mut expected) = (Path::new(REPOSITORY).join("corpus"), Vec::new());
    for (path, bytes) in files_in(&corpus) {
        // Running an app or a scanner by hand can leave these behind.
        let is_litter = ["__pycache__/", "node_modules/", ".DS_Store"].iter().any(|name| path.contains(name));
        let Some((fixture, file)) = path.split_once("/source/").filter(|_| !is_litter) else { continue };
        let text = String::from_utf8(bytes).unwrap();
        expected
            .extend((1..).zip(text.lines()).map(|(number, line)| (fixture.into(), file.into(), number, line.into())));
    }
    expected.sort();
    let shown = OWN_SITE.code_lines();
    assert!(expected.len() > 1000);
    assert_eq!(shown.iter().zip(&expected).find(|(shown, expected)| shown != expected), None);
    assert_eq!(shown.len(), expected.len());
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
