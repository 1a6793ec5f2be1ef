//! A built site, read back as a browser would read it.

use std::collections::{BTreeMap, BTreeSet};

use scraper::{ElementRef, Html, Selector};
use serde_json::Value;

use crate::support::Workspace;

pub(crate) struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
}

pub(crate) fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

pub(crate) fn text_of(element: ElementRef<'_>) -> String {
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

    pub(crate) fn pages(&self) -> impl Iterator<Item = (&str, Html)> {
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

    /// The cell under the heading `column`, on the line whose own heading starts with the words `line`.
    #[track_caller]
    pub(crate) fn cell(&self, page: &str, table: &str, line: &str, column: &str) -> String {
        let html = Html::parse_document(self.source(page));
        let within = |selector| select(html.root_element(), &format!("[aria-label='{table}'] {selector}"));
        let place = within("thead th").into_iter().position(|heading| text_of(heading) == column);
        let is_it = |heading: &ElementRef<'_>| format!("{} ", text_of(*heading)).starts_with(&format!("{line} "));
        let heading = within("th[scope=row]").into_iter().find(is_it);
        let cell = || ElementRef::wrap(heading?.parent()?)?.child_elements().nth(place?);
        text_of(cell().unwrap_or_else(|| panic!("no {column} of {line} in {:#?}", self.table(page, table))))
    }

    /// The heading of each line of a table.
    pub(crate) fn names(&self, page: &str, table: &str) -> Vec<String> {
        self.texts(page, &format!("[aria-label='{table}'] th[scope=row]"))
    }

    /// The text of the element that `page#id` names.
    #[track_caller]
    pub(crate) fn at(&self, address: &str) -> String {
        let (page, id) = address.split_once('#').unwrap();
        self.texts(page, &format!("[id='{id}']")).pop().unwrap_or_else(|| panic!("nothing at {address}"))
    }

    /// Where the first link with these words leads, within an element or a whole page.
    #[track_caller]
    pub(crate) fn follow(&self, address: &str, words: &str) -> String {
        let (page, within) = match address.split_once('#') {
            Some((page, id)) => (page, format!("[id='{id}']")),
            None => (address, "main".into()),
        };
        let html = Html::parse_document(self.source(page));
        let links = select(html.root_element(), &format!("{within} a, a{within}"));
        let link = links.into_iter().find(|link| text_of(*link).contains(words));
        let href = link.unwrap_or_else(|| panic!("no link “{words}” at {address}")).attr("href").unwrap();
        if href.contains("://") {
            return percent_encoding::percent_decode_str(href).decode_utf8_lossy().into();
        }
        let (page, anchor) = resolve(page, href);
        if anchor.is_empty() { page } else { format!("{page}#{anchor}") }
    }

    /// What a script of data assigns.
    pub(crate) fn data(&self, script: &str) -> Value {
        let (_, json) = self.source(script).split_once(" = ").unwrap();
        serde_json::from_str(json.trim_end().trim_end_matches(';')).unwrap()
    }

    /// Each line of the code view, as often as it is there: its fixture, file, number and text.
    pub(crate) fn code_lines(&self) -> Vec<(String, String, usize, String)> {
        let mut lines = Vec::new();
        for page in self.files.keys() {
            let Some((fixture, _)) = page.trim_start_matches("fixtures/").split_once("~code/") else { continue };
            let html = Html::parse_document(self.source(page));
            for file in select(html.root_element(), "[id^=file-]") {
                let path = text_of(select(file, "h2")[0]);
                for line in select(file, "[id^=L]") {
                    let (number, text) = (&line.attr("id").unwrap()[1..], line.text().collect::<String>());
                    let code = text.strip_prefix(number).unwrap_or(&text).trim_end_matches('\n');
                    lines.push((fixture.into(), path.clone(), number.parse().unwrap(), code.into()));
                }
            }
        }
        lines.sort();
        lines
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
            for element in select(html.root_element(), "[href]:not(base), [src]") {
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

    /// Each line of a Python or TypeScript file that is named outside the code view without a link into it.
    pub(crate) fn places_that_lead_to_no_code(&self) -> Vec<String> {
        let is_place = |word: &&str| {
            let (file, line) = word.rsplit_once(':').unwrap_or_default();
            (file.ends_with(".py") || file.ends_with(".ts")) && line.starts_with(|c: char| c.is_ascii_digit())
        };
        let mut places = Vec::new();
        for (page, html) in self.pages().filter(|(page, _)| !page.contains("~code/") && *page != "methodology.html") {
            for node in select(html.root_element(), "main")[0].descendants() {
                let Some(text) = node.value().as_text() else { continue };
                let href = node.ancestors().find_map(|parent| parent.value().as_element()?.attr("href"));
                if !href.is_some_and(|href| href.contains("~code/")) {
                    places.extend(text.split([' ', ';']).filter(is_place).map(|place| format!("{page} {place}")));
                }
            }
        }
        places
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
                        let is_whole_percent = text_of(link).ends_with('%') && !text_of(link).contains('.');
                        let last_digit = if is_whole_percent { 1.0 } else { 0.1 };
                        let margin = last_digit * if text_of(link).contains(['<', '>']) { 1.0 } else { 0.500_01 };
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
    let [kind @ ("scans" | "evidence"), run, slice] = page.trim_end_matches(".html").split('/').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let run = scores["runs"].as_array().unwrap().iter().find(|each| each["id"] == run).unwrap();
    Some(match (kind, slice.split_once('-')) {
        ("scans", _) => &run["fixtures"][slice],
        (_, Some(("language", name))) => &run["languages"][name],
        (_, Some(("category", name))) => &run["categories"][name],
        _ => run,
    })
}
