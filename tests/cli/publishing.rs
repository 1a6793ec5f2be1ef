//! How the site's folder is written.

use crate::pages::varied;
use crate::support::*;

#[test]
fn the_same_input_gives_the_same_bytes_on_any_number_of_threads() {
    let [one, many] = ["1", "7"].map(|threads| {
        let workspace = varied();
        assert_eq!(Output::of(workspace.command("build-site").env("RAYON_NUM_THREADS", threads)).code, 0);
        workspace.files("site")
    });
    assert!(one == many);
}

#[test]
fn bad_input_leaves_the_site_as_it_was() {
    let workspace = Workspace::starter();
    workspace.ok("build-site");
    let before = workspace.files("site");
    workspace.write("results/sample/sample.json", r#"{"findings": ["#).fails("build-site");
    assert!(workspace.files("site") == before);
}

#[test]
fn a_rebuild_writes_only_what_changed_and_mends_an_edited_page() {
    let workspace = varied();
    workspace.ok("build-site");
    let modified = || std::fs::metadata(workspace.path("site/scans/wide/api.html")).unwrap().modified().unwrap();
    let (first, index) = (modified(), workspace.read("site/index.html"));
    assert_says(&workspace.ok("build-site").stderr, &[" 0 written"]);
    assert_says(
        &workspace.write("site/index.html", index.replace("Wide", "Wade")).ok("build-site").stderr,
        &[" 1 written"],
    );
    workspace.edit("corpus/web/truth.json", r#""line": 70"#, r#""line": 77"#).ok("build-site");
    assert!(modified() == first && workspace.read("site/index.html") != index);
}

#[test]
fn stale_pages_are_removed_and_the_users_files_never_are() {
    let workspace = varied();
    workspace.write("site/CNAME", "example.org").write("site/.git/HEAD", "main").ok("build-site");
    workspace.write("site/robots.txt", "mine").write("site/scans/llm/mine.txt", "mine").write("outside.txt", "mine");
    workspace
        .write("site/.codesecbench-files", workspace.read("site/.codesecbench-files") + "../outside.txt\n.git/HEAD\n");
    for run in ["llm", "local"] {
        std::fs::remove_dir_all(workspace.path("results").join(run)).unwrap();
    }
    workspace.ok("build-site");
    assert!(
        ["CNAME", ".git/HEAD", "robots.txt", "scans/llm/mine.txt", "../outside.txt"]
            .iter()
            .all(|path| workspace.path("site").join(path).exists())
    );
    assert!(
        ["runs/llm.html", "scans/llm/web.html", "scans/local"]
            .iter()
            .all(|path| !workspace.path("site").join(path).exists())
    );
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let workspace = Workspace::starter();
    assert_says(&workspace.write("public/index.html", "mine").fails("build-site --out public"), &["no build wrote"]);
    assert_eq!(workspace.files("public").len(), 1);
    assert_says(&workspace.fails("build-site --out content/site"), &["which is its input"]);
    workspace.ok("build-site");
    assert_says(
        &workspace.write("site/about.html", "mine").write("content/about.md", "Theirs").fails("build-site"),
        &["about.html", "move that file"],
    );
    assert_eq!(workspace.read("site/about.html"), "mine");
}

/// Two versions of a site, in `Old/` and `New/`. The workspace is left at the new one.
#[cfg(unix)]
fn with_two_versions() -> Workspace {
    let workspace = varied();
    for title in ["Old", "New"] {
        set_title(&workspace, title).ok(&format!("build-site --out {title}"));
    }
    workspace
}

#[cfg(unix)]
fn set_title<'a>(workspace: &'a Workspace, title: &str) -> &'a Workspace {
    workspace.write("codesecbench.toml", format!("site.title = '{title}'"))
}

/// The files in `site/` that are neither version's, apart from the lock.
#[cfg(unix)]
fn cut_off_files(workspace: &Workspace) -> Vec<String> {
    let whole: Vec<Vec<u8>> = ["Old", "New"].iter().flat_map(|title| workspace.files(title).into_values()).collect();
    let files = workspace.files("site").into_iter();
    files.filter(|(path, bytes)| !path.ends_with("-lock") && !whole.contains(bytes)).map(|(path, _)| path).collect()
}

#[cfg(unix)]
#[test]
fn a_build_killed_within_a_write_leaves_whole_pages_and_the_next_gives_the_right_bytes() {
    let workspace = with_two_versions();
    for build in ["first", "second"] {
        // The system kills a process in the write that takes a file past this size.
        let mut limited = set_title(&workspace, "New").command_after("ulimit -c 0; ulimit -f 16", "build-site");
        assert_eq!(limited.output().unwrap().status.code(), None, "the {build} build was not killed");
        let cut_off = cut_off_files(&workspace);
        assert!(!cut_off.is_empty() && cut_off.iter().all(|path| path.contains("draft")), "{build}: {cut_off:?}");
        set_title(&workspace, "Old").ok("build-site");
        assert!(workspace.files("site") == workspace.files("Old"), "after the {build} build");
    }
}

#[cfg(unix)]
#[test]
fn a_build_that_runs_out_of_space_leaves_nothing_cut_off() {
    let workspace = with_two_versions();
    for build in ["first", "second"] {
        let output = Output::of(&mut set_title(&workspace, "New").command_after(FULL_DISK, "build-site"));
        assert_says(&output.stderr, &["cannot write"]);
        assert_eq!(cut_off_files(&workspace), [""; 0], "after the {build} build");
        set_title(&workspace, "Old").ok("build-site");
    }
}

#[cfg(unix)]
#[test]
fn a_symlink_for_a_folder_the_manifest_or_the_lock_is_refused() {
    let elsewhere = Workspace::empty();
    let before = elsewhere.write("private/scores.json", "mine").write("private/stale.html", "mine").files("");
    for (link, target) in [
        ("site", "private"),
        ("site/data", "private"),
        ("site/scans/sample", "private"),
        ("site/gone", "private"),
        ("site/.codesecbench-files", "private/scores.json"),
        ("site/.codesecbench-lock", "private/scores.json"),
    ] {
        let workspace = Workspace::starter();
        workspace.ok("build-site");
        workspace.write("site/.codesecbench-files", workspace.read("site/.codesecbench-files") + "gone/stale.html\n");
        let stderr = workspace.link(link, &elsewhere.path(target)).fails("build-site");
        assert_says(&stderr, &[link, "is a symlink"]);
        assert!(!stderr.contains("private") && elsewhere.files("") == before, "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn a_symlink_for_a_page_or_a_draft_is_replaced_and_its_target_untouched() {
    let (workspace, elsewhere) = (Workspace::starter(), Workspace::empty());
    workspace.ok("build-site");
    let site = workspace.files("site");
    let before = elsewhere.write("same.html", &site["index.html"]).write("mine", "mine").files("");
    workspace.link("site/index.html", &elsewhere.path("same.html"));
    workspace.link("site/.index.html.draft", &elsewhere.path("mine"));
    workspace.link("site/.codesecbench-draft", &elsewhere.path(""));
    std::fs::remove_dir_all(workspace.path("site/runs")).unwrap();
    workspace.ok("build-site");
    assert!(workspace.files("site") == site && elsewhere.files("") == before);
}

#[cfg(unix)]
#[test]
fn the_workspace_and_the_output_folder_may_be_reached_through_a_symlink() {
    let (workspace, out, links) = (Workspace::starter(), Workspace::empty(), Workspace::empty());
    links.link("workspace", &workspace.path("")).link("out", &out.path("")).link("input", &workspace.path("corpus"));
    links.ok("-C workspace build-site");
    links.ok("-C workspace build-site --out out");
    assert!(out.files("").contains_key("index.html") && out.files("") == workspace.files("site"));
    assert_says(&links.fails("-C workspace build-site --out input/x"), &["which is its input"]);
}

#[test]
fn a_detour_in_the_output_path_neither_reaches_an_input_nor_is_created() {
    let workspace = Workspace::starter();
    for out in ["new/../corpus/x", "a/b/../../results", "corpus/../content/x"] {
        assert_says(&workspace.fails(&format!("build-site --out {out}")), &["which is its input"]);
    }
    workspace.ok("build-site --out corpus/new/../../public");
    assert!(workspace.path("public/index.html").exists());
    assert!(["new", "a", "corpus/new"].iter().all(|path| !workspace.path(path).exists()));
}

#[test]
fn a_folder_that_cannot_be_written_is_a_clear_error() {
    assert_says(
        &Workspace::starter().write("file", "").fails("build-site --out file/site"),
        &["cannot create", "help:"],
    );
}
