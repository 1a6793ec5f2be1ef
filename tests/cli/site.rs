//! A built site, read back as a browser would read it.

use std::collections::{BTreeMap, BTreeSet};

use scraper::{ElementRef, Html, Selector};
use serde_json::Value;

use crate::support::Workspace;

pub(crate) struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

fn text_of(element: ElementRef<'_>) -> String {
    element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The file that a relative link on `page` leads to, and its anchor.
pub(crate) fn resolve(page: &str, link: &str) -> (String, String) {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let mut parts: Vec<&str> = page.split('/').collect();
    if !path.is_empty() {
        parts.pop();
        for part in path.split('/') {
            if part == ".." {
                assert!(parts.pop().is_some(), "{link} climbs out of the site");
            } else {
                parts.push(part)
            }
        }
    }
    (parts.join("/"), percent_encoding::percent_decode_str(anchor).decode_utf8_lossy().into())
}

impl Site {
    pub(crate) fn build(workspace: &Workspace) -> Self {
        workspace.ok("build-site");
        Self { files: workspace.files("site") }
    }

    pub(crate) fn source(&self, path: &str) -> &str {
        std::str::from_utf8(self.files.get(path).unwrap_or_else(|| panic!("no {path}"))).unwrap()
    }

    fn pages(&self) -> impl Iterator<Item = (&str, Html)> {
        self.files
            .keys()
            .filter(|path| path.ends_with(".html"))
            .map(|path| (path.as_str(), Html::parse_document(self.source(path))))
    }

    /// The text of each element that matches.
    pub(crate) fn texts(&self, page: &str, selector: &str) -> Vec<String> {
        select(Html::parse_document(self.source(page)).root_element(), selector).into_iter().map(text_of).collect()
    }

    pub(crate) fn text(&self, page: &str) -> String {
        self.texts(page, "main").concat()
    }

    /// Each line of the table with this name, its cells parted by " | ".
    pub(crate) fn table(&self, page: &str, name: &str) -> Vec<String> {
        let html = Html::parse_document(self.source(page));
        let lines = select(html.root_element(), &format!("[aria-label='{name}'] :is(tbody, tfoot) tr"));
        lines.into_iter().map(|line| line.child_elements().map(text_of).collect::<Vec<_>>().join(" | ")).collect()
    }

    pub(crate) fn links(&self, page: &str, selector: &str) -> Vec<String> {
        let html = Html::parse_document(self.source(page));
        select(html.root_element(), selector).iter().map(|link| link.attr("href").unwrap().to_owned()).collect()
    }

    /// Also that ids are unique, that nothing is loaded from elsewhere, and that hiding `.html` is safe.
    pub(crate) fn assert_links_resolve(&self) {
        let mut ids: BTreeSet<(String, String)> = BTreeSet::new();
        let mut links = Vec::new();
        for (page, html) in self.pages() {
            let folder = format!("{}/", page.trim_end_matches(".html"));
            assert!(
                !page.ends_with("/index.html") && !self.files.keys().any(|path| path.starts_with(&folder)),
                "{page}"
            );
            for element in select(html.root_element(), "[id]") {
                assert!(ids.insert((page.into(), element.attr("id").unwrap().into())), "{page} repeats an id");
            }
            for element in select(html.root_element(), "[href], [src]") {
                let link = element.attr("href").or(element.attr("src")).unwrap();
                if ["http://", "https://", "mailto:", "data:"].iter().any(|scheme| link.starts_with(scheme)) {
                    assert!(
                        element.value().name() == "a"
                            || matches!(element.attr("rel"), Some("canonical" | "alternate" | "icon")),
                        "{page} loads {link}"
                    );
                } else {
                    links.push((page, resolve(page, link)));
                }
            }
        }
        for (page, target) in links {
            assert!(self.files.contains_key(&target.0), "{page} links to {target:?}");
            assert!(
                target.1.is_empty() || target.1.starts_with("a=") || ids.contains(&target),
                "{page} links to {target:?}"
            );
        }
    }

    /// Every leaderboard, and every table of a run by fixture, language and category.
    pub(crate) fn assert_figures_equal_scores_json(&self) {
        let scores: Value = serde_json::from_str(self.source("data/scores.json")).unwrap();
        let mut compared = 0;
        for (page, html) in self.pages() {
            for table in select(html.root_element(), "table.data") {
                let keys: Vec<Option<&str>> =
                    select(table, "thead th").iter().map(|heading| heading.attr("data-key")).collect();
                for line in select(table, "tbody tr") {
                    for (cell, key) in line.child_elements().zip(&keys) {
                        let (Some(key), Some(link)) = (key, select(cell, "a").first().copied()) else { continue };
                        let Some(figures) = figures_behind(&scores, &resolve(page, link.attr("href").unwrap()).0)
                        else {
                            continue;
                        };
                        let expected = figures["metrics"]
                            .get(key)
                            .map_or(figures["counts"][key].as_f64(), |value| Some(value.as_f64()? * 100.0));
                        let shown =
                            text_of(link).replace('−', "-").replace(['%', ',', '<', '>'], "").parse::<f64>().ok();
                        let margin = if text_of(link).contains(['<', '>']) { 0.1 } else { 0.050_001 };
                        assert!(
                            shown.is_some() == expected.is_some()
                                && shown.zip(expected).is_none_or(|(a, b)| (a - b).abs() <= margin),
                            "{page}: {key} is {shown:?}, not {expected:?}"
                        );
                        compared += 1;
                    }
                }
            }
        }
        assert!(compared > 20, "only {compared} figures were compared");
    }
}

/// What `scores.json` has for the run and slice of a page of evidence or a scan's page.
fn figures_behind<'a>(scores: &'a Value, page: &str) -> Option<&'a Value> {
    let [kind, run, slice] = page.trim_end_matches(".html").split('/').collect::<Vec<_>>()[..] else { return None };
    let run = scores["runs"].as_array().unwrap().iter().find(|each| each["id"] == run).unwrap();
    Some(match (kind, slice.split_once('-')) {
        ("scans", _) => &run["fixtures"][slice],
        (_, Some(("language", name))) => &run["languages"][name],
        (_, Some(("category", name))) => &run["categories"][name],
        _ => run,
    })
}
