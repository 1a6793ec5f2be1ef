//! Every path on the site and every link out of it. Paths are from the site's root.
//!
//! Pages are flat files, and none shares its name with a folder beside it or is a folder's
//! `index.html`: servers that hide `.html` would break their relative links.

use std::fmt::Write;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::{Finding, Fixture, Run, Slice, Span, Workspace};

pub(crate) const HOME: &str = "index.html";
pub(crate) const FIXTURES: &str = "all-fixtures.html";
pub(crate) const COMPARE: &str = "compare.html";
pub(crate) const ROBUSTNESS: &str = "robustness.html";
pub(crate) const BORDERLINE: &str = "borderline.html";
pub(crate) const REVIEW: &str = "label-review.html";
pub(crate) const DOWNLOADS: &str = "downloads.html";
pub(crate) const BLOG: &str = "blog.html";
pub(crate) const NOT_FOUND: &str = "404.html";
/// Made from `content/methodology.md`, or from the built-in page.
pub(crate) const METHODOLOGY: &str = "methodology.html";

pub(crate) const FEED: &str = "feed.xml";
pub(crate) const SITEMAP: &str = "sitemap.xml";
pub(crate) const STYLESHEET: &str = "assets/site.css";
pub(crate) const SCRIPT: &str = "assets/site.js";
pub(crate) const ICON: &str = "assets/icon.svg";
pub(crate) const COMPARE_SCRIPT: &str = "assets/compare.js";
pub(crate) const COMPARE_DATA: &str = "assets/compare-data.js";
pub(crate) const SCORES_JSON: &str = "data/scores.json";
pub(crate) const SCORES_CSV: &str = "data/scores.csv";
pub(crate) const LABELS_CSV: &str = "data/labels.csv";

/// The sections of pages that other pages link to.
pub(crate) mod section {
    pub(crate) const FOUND: &str = "found";
    pub(crate) const FALSE_ALARMS: &str = "false-alarms";
    pub(crate) const CATEGORIES: &str = "categories";
    pub(crate) const BORDERLINE: &str = "borderline";
    pub(crate) const FINDINGS: &str = "findings";
    pub(crate) const HALLUCINATIONS: &str = "hallucinations";
    pub(crate) const OUT_OF_SCOPE: &str = "out-of-scope";
    /// On a scan's page.
    pub(crate) const VERDICTS: &str = "verdicts";
    /// On a run's page.
    pub(crate) const FIXTURES: &str = "fixtures";
}

/// What the build writes at the top of the site, whatever the workspace.
const FIXED: [&str; 11] =
    [HOME, FIXTURES, COMPARE, ROBUSTNESS, BORDERLINE, REVIEW, DOWNLOADS, BLOG, NOT_FOUND, FEED, SITEMAP];
const FOLDERS: [&str; 9] =
    ["assets", "badges", "categories", "data", "evidence", "fixtures", "languages", "runs", "scans"];

const IN_QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_PATH: &AsciiSet = &IN_QUERY.remove(b'/');

/// A name as a file name that needs no encoding, and is the same where case is ignored.
pub(crate) fn slug(name: &str) -> String {
    let mut slug = String::with_capacity(name.len());
    for c in name.chars().flat_map(char::to_lowercase) {
        match c {
            'a'..='z' | '0'..='9' | '-' | '_' => slug.push(c),
            '.' if !slug.is_empty() && !slug.ends_with('.') => slug.push(c),
            '+' => slug.push_str("plus"),
            '#' => slug.push_str("sharp"),
            _ if c.is_ascii() => slug.push('-'),
            _ => drop(write!(slug, "u{:x}", u32::from(c))),
        }
    }
    if slug == "index" || slug.ends_with('.') || slug.ends_with(".html") { slug + "-page" } else { slug }
}

pub(crate) fn fixture(name: &str) -> String {
    format!("fixtures/{}.html", slug(name))
}

pub(crate) fn run(id: &str) -> String {
    format!("runs/{}.html", slug(id))
}

pub(crate) fn badge(run: &str) -> String {
    format!("badges/{}.svg", slug(run))
}

/// A scan's page is this, followed by [`scan_file`].
pub(crate) fn scan_folder(run: &str) -> String {
    format!("scans/{}/", slug(run))
}

pub(crate) fn scan_file(fixture: &str) -> String {
    format!("{}.html", slug(fixture))
}

pub(crate) fn leaderboard(slice: &Slice) -> String {
    match slice {
        Slice::All => HOME.into(),
        Slice::Language(language) => format!("languages/{}.html", slug(language)),
        Slice::Category(category) => format!("categories/{}.html", slug(category)),
        Slice::Fixture(name) => fixture(name),
    }
}

/// The rows and findings behind one line of a leaderboard.
pub(crate) fn evidence(run: &str, slice: &Slice) -> String {
    match slice {
        Slice::All => format!("evidence/{}/all.html", slug(run)),
        Slice::Language(language) => format!("evidence/{}/language-{}.html", slug(run), slug(language)),
        Slice::Category(category) => format!("evidence/{}/category-{}.html", slug(run), slug(category)),
        Slice::Fixture(name) => scan_folder(run) + &scan_file(name),
    }
}

/// The choice is in the fragment, which survives a redirect that hides `.html`.
pub(crate) fn comparison(a: &str, b: &str) -> String {
    format!("{COMPARE}#a={}&b={}", utf8_percent_encode(a, IN_QUERY), utf8_percent_encode(b, IN_QUERY))
}

pub(crate) fn verdicts(fixture: &str, extension: &str) -> String {
    format!("data/verdicts/{}.{extension}", slug(fixture))
}

pub(crate) fn schema(name: &str) -> String {
    format!("data/{name}.schema.json")
}

/// Part `index`, from 0, of a page that is split. No slug holds a `~`.
pub(crate) fn part(page: &str, index: usize) -> String {
    match page.strip_suffix(".html") {
        Some(stem) if index > 0 => format!("{stem}~{}.html", index + 1),
        _ => page.into(),
    }
}

/// Distinct for distinct ids, and needs no encoding.
pub(crate) fn row_anchor(id: &str) -> String {
    id.bytes().fold("row-".into(), |mut anchor, byte| {
        match byte {
            b'-' | b'_' | b'.' => anchor.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => anchor.push(byte.into()),
            _ => drop(write!(anchor, "~{byte:02x}")),
        }
        anchor
    })
}

/// Both indices are from 0.
pub(crate) fn finding_anchor(trial: usize, finding: usize) -> String {
    format!("finding-{}-{}", trial + 1, finding + 1)
}

/// Where a file of `content/` is published: a Markdown file as a page, any other as it is.
pub(crate) fn content(file: &str) -> String {
    let stem = markdown_stem(file);
    if stem.is_some_and(|stem| stem.eq_ignore_ascii_case("index")) {
        return HOME.into();
    }
    let path = stem.unwrap_or(file).split('/').map(slug).collect::<Vec<_>>().join("/");
    if stem.is_some() { path + ".html" } else { path }
}

pub(crate) fn markdown_stem(file: &str) -> Option<&str> {
    file.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("md")).map(|(stem, _)| stem)
}

/// Whether a page or file at `path` would collide with what the build writes.
pub(crate) fn is_reserved(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or(path);
    let name = top.strip_suffix(".html").unwrap_or(top);
    FOLDERS.contains(&name) || FIXED.iter().any(|fixed| fixed.strip_suffix(".html").unwrap_or(fixed) == name)
}

/// Whether `path` is one of the generated pages or downloads that Markdown may link to.
pub(crate) fn is_generated(path: &str, workspace: &Workspace) -> bool {
    let is_of_run = |of: &Run| {
        let scanned = workspace.fixtures.iter().zip(&of.scans).filter(|(_, scan)| scan.is_usable());
        let file = path.strip_prefix(&scan_folder(&of.id));
        [run(&of.id), badge(&of.id)].iter().any(|known| known == path)
            || file.is_some_and(|file| scanned.into_iter().any(|(fixture, _)| scan_file(&fixture.name) == file))
    };
    [FIXTURES, COMPARE, ROBUSTNESS, BORDERLINE, REVIEW, DOWNLOADS, BLOG, SCORES_JSON, SCORES_CSV, LABELS_CSV]
        .contains(&path)
        || workspace.slices().iter().any(|slice| leaderboard(slice) == path)
        || workspace.fixture_names().any(|name| fixture(name) == path)
        || workspace.runs.iter().any(is_of_run)
}

/// What to put before a path to link to it from the page at `from`.
pub(crate) fn root_from(from: &str) -> String {
    "../".repeat(from.matches('/').count())
}

/// A page's public address. `base_url` ends in a slash.
pub(crate) fn absolute(base_url: &str, path: &str) -> String {
    format!("{base_url}{}", if path == HOME { "" } else { path })
}

/// Pages link to these addresses, and any other scheme could run a script.
pub(crate) fn is_web_address(url: &str) -> bool {
    let has_scheme = |scheme: &str| url.len() > scheme.len() && url.to_ascii_lowercase().starts_with(scheme);
    (has_scheme("https://") || has_scheme("http://")) && !url.contains(|c: char| c.is_whitespace() || c.is_control())
}

pub(crate) fn with_final_slash(url: &str) -> String {
    format!("{}/", url.trim_end_matches('/'))
}

fn repository_home(repository: &str) -> &str {
    repository.trim_end_matches('/').trim_end_matches(".git")
}

/// The start of a link to a file of the fixture's own repository, at the commit that was labelled.
pub(crate) fn upstream(fixture: &Fixture) -> Option<String> {
    let commit = utf8_percent_encode(fixture.commit.as_ref()?, IN_PATH);
    Some(format!("{}/blob/{commit}/", repository_home(fixture.repository.as_ref()?)))
}

pub(crate) fn upstream_lines(upstream: &str, file: &str, span: Option<Span>) -> Option<String> {
    if file.is_empty() || file.starts_with(Finding::OUTSIDE) {
        return None;
    }
    let mut url = String::with_capacity(upstream.len() + file.len() + 16);
    url.push_str(upstream);
    url.extend(utf8_percent_encode(file, IN_PATH));
    let _ = match span {
        Some(Span { start, end }) if start < end => write!(url, "#L{start}-L{end}"),
        Some(Span { start, .. }) => write!(url, "#L{start}"),
        None => Ok(()),
    };
    Some(url)
}

/// A new issue on the benchmark's repository, filled in.
pub(crate) fn new_issue(repository: &str, title: &str, body: &str) -> String {
    let [title, body] = [title, body].map(|text| utf8_percent_encode(text, IN_QUERY));
    format!("{}/issues/new?title={title}&body={body}", repository_home(repository))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_is_a_plain_file_name_whatever_the_name() {
        let names = ["My App", "../x", "Café", "index", "c++", "c#", "v0.5.1"];
        assert_eq!(names.map(slug), ["my-app", "-.-x", "cafue9", "index-page", "cplusplus", "csharp", "v0.5.1"]);
    }

    #[test]
    fn row_ids_that_differ_have_anchors_that_differ() {
        assert_eq!(["a b", "a-b", "A-b"].map(row_anchor), ["row-a~20b", "row-a-b", "row-A-b"]);
    }
}
