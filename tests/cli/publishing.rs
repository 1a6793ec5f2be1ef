//! How the site's folder is written.

use std::process::Stdio;
use std::time::Duration;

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
    std::fs::remove_dir_all(workspace.path("content")).unwrap();
    assert_says(&workspace.fails("build-site --out content/site"), &["which is its input"]);
    workspace.ok("build-site");
    assert_says(
        &workspace.write("site/about.html", "mine").write("content/about.md", "Theirs").fails("build-site"),
        &["about.html", "move that file"],
    );
    assert_eq!(workspace.read("site/about.html"), "mine");
}

#[test]
fn a_killed_build_leaves_whole_pages_and_the_next_gives_the_right_bytes() {
    let workspace = varied();
    let versions = ["Old", "New"].map(|title| {
        workspace
            .write("codesecbench.toml", format!("site.title = '{title}'"))
            .ok(&format!("build-site --out {title}"));
        workspace.files(title)
    });
    for (step, delay) in (0..60).step_by(3).enumerate() {
        workspace.write("codesecbench.toml", format!("site.title = '{}'", ["Old", "New"][step % 2]));
        let mut build = workspace.command("build-site").stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(delay));
        build.kill().unwrap();
        build.wait().unwrap();
        for (path, bytes) in
            workspace.files("site").iter().filter(|(path, _)| !path.starts_with('.') && !path.contains("/."))
        {
            assert!(versions.iter().any(|files| files[path] == *bytes), "{path} is cut off");
        }
    }
    workspace.ok("build-site");
    assert!(workspace.files("site") == versions[1]);
}

#[test]
fn a_folder_that_cannot_be_written_is_a_clear_error() {
    assert_says(
        &Workspace::starter().write("file", "").fails("build-site --out file/site"),
        &["cannot create", "help:"],
    );
}
