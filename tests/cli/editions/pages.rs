//! An edition's pages, the header, and pinned posts.

use std::fs;

use super::{assert_edition_is_unchanged, correct_a_label, released, workspace};
use crate::site::Site;
use crate::support::*;

const EDITION: &str = "editions/one.html";
const FIGURES: &str =
    "Scored {{ metric shy score }} and ranked {{ rank shy }}.\n\n{{ leaderboard }}\n\n{{ chart scores }}\n";

fn pinned(text: &str) -> String {
    format!("+++\nedition = \"one\"\n+++\n{text}")
}

#[test]
fn a_new_edition_has_the_live_figures_and_downloads() {
    let site = Site::build(&released());
    assert_eq!(site.table("index.html", "Leaderboard").len(), 4);
    for (frozen, live) in
        [(EDITION, "index.html"), ("editions/one~category-injection.html", "categories/injection.html")]
    {
        assert_eq!(site.table(frozen, "Leaderboard"), site.table(live, "Leaderboard"));
    }
    for file in ["scores.json", "scores.csv", "labels.csv"] {
        assert_eq!(site.source(&format!("editions/one~data/{file}")), site.source(&format!("data/{file}")));
    }
    assert_says(site.source("editions/one~data/verdicts.csv"), &["shy,app,complete,1,row,missed,V2,0,0"]);
    site.assert_links_resolve();
}

#[test]
fn an_edition_and_its_post_outlive_their_runs_fixtures_and_settings() {
    let workspace = released();
    workspace.write("content/news.md", pinned(&format!("{FIGURES}\n{{{{ fixtures }}}}\n\n{{{{ categories }}}}\n")));
    let then = Site::build(&workspace);
    for folder in ["corpus", "results"] {
        fs::remove_dir_all(workspace.path(folder)).unwrap();
    }
    workspace.truth("other", &[with(bug("1", "b.go:1"), serde_json::json!({"category": "leak"}))]);
    workspace.write("codesecbench.toml", "[site]\ntitle = \"Renamed\"\n[scoring]\ntolerance = 0\nrank_by = \"f1\"\n");
    let now = Site::build(&workspace);
    assert_edition_is_unchanged(&then, &now, "one");
    assert_eq!(then.text("news.html"), now.text("news.html"));
    now.assert_links_resolve();
}

#[test]
fn the_citation_comes_as_text_and_as_bibtex_that_tex_can_set() {
    let workspace = workspace();
    workspace.write("codesecbench.toml", "[site]\ntitle = \"R&D 100%\"\nbase_url = \"https://example.org/b/\"\n");
    workspace.ok("release one");
    let citations = Site::build(&workspace).texts(EDITION, ".copyable");
    let address = "https://example.org/b/editions/one.html";
    assert_says(&citations[0], &["R&D 100%, edition one.", "corpus sha256:", address]);
    assert_says(&citations[1], &["@misc{", r"title = {{R\&D 100\%, edition one}}", &format!("url = {{{address}}}")]);
}

#[test]
fn the_header_and_the_banner_say_whether_the_live_results_have_moved() {
    let workspace = released();
    workspace.write("content/news.md", pinned(FIGURES));
    let headers = |site: &Site| ["index.html", EDITION, "news.html"].map(|page| site.texts(page, ".edition").concat());
    let site = Site::build(&workspace);
    assert_eq!(headers(&site), ["Edition one is current", "Edition one: same as live", "Edition one: same as live"]);
    assert_says(&site.texts(EDITION, ".banner")[0], &["have not changed since"]);

    correct_a_label(&workspace);
    let site = Site::build(&workspace);
    let differs = "Edition one: differs from live";
    assert_eq!(headers(&site), ["Live: changed since one", differs, differs]);
    assert_eq!(site.links(EDITION, ".banner a"), ["../changes.html", "../leaderboard.html", "#cite"]);
}

#[test]
fn a_pinned_page_keeps_its_figures_and_a_dated_post_says_that_its_own_are_live() {
    let workspace = released();
    workspace
        .write("content/posts/2027-01-01-pinned.md", pinned(FIGURES))
        .write("content/index.md", pinned(FIGURES))
        .write("content/posts/2027-01-02-live.md", FIGURES)
        .write("content/posts/2027-01-03-words.md", "No figures.");
    correct_a_label(&workspace);
    let site = Site::build(&workspace);
    for page in ["posts/2027-01-01-pinned.html", "index.html"] {
        assert_says(&site.text(page), &["Scored 50.0 and ranked 1.", "are those of edition one"]);
    }
    assert_says(&site.text("posts/2027-01-02-live.html"), &["Scored 33.3 and ranked 2.", "figures are live"]);
    assert!(!site.text("posts/2027-01-03-words.html").contains("live"));
}

#[test]
fn a_pinned_page_can_name_only_an_edition_that_exists_and_its_runs() {
    let workspace = released();
    workspace.scan("later/app", &[]).write("content/news.md", pinned("{{ rank later }}"));
    assert_says(&workspace.fails("check"), &["unknown run `later`"]);
    workspace.edit("content/news.md", "one", "two");
    assert_says(&workspace.fails("check"), &["there is no edition `two`", "content/news.md:2"]);
}

#[test]
fn a_workspace_with_no_edition_or_held_out_totals_shows_no_trace_of_them() {
    let workspace = Workspace::starter();
    // The built-in one may explain both.
    workspace.write("content/methodology.md", "# Method\n");
    let site = Site::build(&workspace);
    // Styles and schemas are the same for every workspace, and the 404 page has the styles within it.
    let is_content = |path: &&String| !["assets/", ".schema.json", "404.html"].iter().any(|part| path.contains(part));
    let files = site.files.keys().filter(is_content).map(|path| format!("{path}\n{}", site.source(path)));
    for text in files.chain([workspace.ok("score").stdout]).map(|text| text.to_lowercase()) {
        for trace in ["edition", "changes.html", "held-out", "heldout"] {
            assert!(!text.contains(trace), "{trace} is in {text}");
        }
    }
}
