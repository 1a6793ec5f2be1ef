//! Addresses that people have shared, and those that a workspace's own pages take.

use super::*;

#[test]
fn the_addresses_of_release_1_lead_to_the_same_things() {
    let workspace = varied();
    let site = Site::build(workspace.write("content/posts/2026-01-05-news.md", "# Some news"));
    for (page, title) in [
        ("index.html", "Leaderboard"),
        ("all-fixtures.html", "Fixtures"),
        ("compare.html", "Compare"),
        ("robustness.html", "Robustness"),
        ("borderline.html", "Borderline"),
        ("label-review.html", "Label review"),
        ("downloads.html", "Data"),
        ("methodology.html", "Methodology"),
        ("blog.html", "Blog"),
        ("404.html", "Not found"),
        ("languages/python.html", "Python"),
        ("categories/leak.html", "leak"),
        ("runs/wide-1.html", "Wide 1"),
        ("posts/2026-01-05-news.html", "Some news"),
    ] {
        assert_says(&site.texts(page, "head title")[0], &[title]);
    }
    for file in [
        "scores.json",
        "scores.csv",
        "labels.csv",
        "robustness.csv",
        "verdicts/web.json",
        "verdicts/web.csv",
        "truth.schema.json",
    ] {
        assert!(site.files.contains_key(&format!("data/{file}")), "{file}");
    }
    assert_says(site.source("badges/wide.svg"), &["Score 16.7"]);
    assert_says(&site.at("fixtures/web.html#row-V2"), &["a.ts:70"]);
    assert_says(&site.at("scans/wide/web.html#row-V2"), &["missed", "a.ts:70"]);
    assert_eq!(site.follow("runs/wide.html", "Compare with llm"), "compare.html#a=wide&b=llm");
}

/// Servers that hide `index.html` drop a sub-path's final slash with it, which breaks every relative link.
#[test]
fn no_link_names_index_html() {
    let site = Site::build(&varied());
    assert_eq!(site.follow("runs/wide.html", "Leaderboard"), "leaderboard.html");
    assert_eq!(site.text("leaderboard.html"), site.text("index.html"));
    for (page, _) in site.pages() {
        assert!(site.links(page, "a[href*='index.html']").is_empty(), "{page}");
    }
}

#[test]
fn a_workspace_with_its_own_leaderboard_page_keeps_it() {
    let site = Site::build(varied().write("content/leaderboard.md", "# Ours\n\n{{ leaderboard language=python }}"));
    site.assert_links_resolve();
    assert_eq!(site.texts("leaderboard.html", "h1"), ["Ours"]);
    assert_eq!(site.follow("runs/wide.html", "Leaderboard"), "index.html");
    assert_says(&site.text("index.html"), &["llm leads"]);
}

#[test]
fn the_repository_shortcode_is_a_link_or_says_that_none_is_set() {
    let page = "Send it to {{ setting repository }}.";
    let site = Site::build(varied().write("content/submit.md", page));
    assert_says(&site.text("submit.html"), &["Send it to https://example.org/repo"]);
    assert_eq!(site.follow("submit.html", "example.org").trim_end_matches('/'), "https://example.org/repo");
    let site = Site::build(one_ladder().write("content/submit.md", page));
    assert_says(&site.text("submit.html"), &["not set for this site"]);
}
