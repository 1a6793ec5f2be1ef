//! Charts, on leaderboards and from shortcodes.

use scraper::Html;
use serde_json::json;

use super::*;
use crate::site::{select, text_of};

const TRADEOFF: &str = "Bugs found against false alarms";

/// What each link of the charts with this title says, each once.
fn marks(site: &Site, page: &str, title: &str) -> Vec<String> {
    let mut marks = site.texts(page, &format!("svg[aria-label='{title}'] a"));
    marks.sort();
    marks.dedup();
    marks
}

#[test]
fn a_chart_shortcode_narrows_to_a_language_or_a_category() {
    let workspace = two_ladders();
    workspace.truth("extra", &[with(bug("V1", "bugs.py:20"), json!({"category": "leak"}))]);
    workspace.scan("a/py", &flagging(1..=8, 1)).scan("a/js", &flagging(1..=2, 3)).scan("a/extra", &flagging(1..=1, 0));
    let cases = [
        ("all", "", "a: finds 52.4%, with 20.0% false alarms"),
        ("language", "language=python", "a: finds 80.0%, with 10.0% false alarms"),
        ("category", "category=injection", "a: finds 50.0%, with 20.0% false alarms"),
    ];
    for (page, slice, _) in cases {
        workspace.write(&format!("content/{page}.md"), format!("{{{{ chart tradeoff {slice} }}}}"));
    }
    let site = Site::build(workspace.write("content/leak.md", "{{ chart scores category=leak }}"));
    for (page, _, mark) in cases {
        assert_eq!(marks(&site, &format!("{page}.html"), TRADEOFF), [mark]);
    }
    assert_eq!(marks(&site, "leak.html", "Score, with 95% intervals"), ["a: 100.0"]);
}

#[test]
fn a_chart_of_a_slice_that_it_cannot_show_is_an_error() {
    let workspace = two_ladders();
    workspace.write("content/a.md", "{{ chart scores language=pyton }}\n\n{{ chart findings category=injection }}");
    assert_says(&workspace.fails("check"), &["did you mean `python`?", "cannot be narrowed", "content/a.md:3"]);
}

#[test]
fn where_dots_coincide_each_label_opens_its_own_run() {
    let workspace = one_ladder();
    let runs = ["bandit", "ruff", "third"];
    for run in runs {
        workspace.scan(&format!("{run}/app"), &flagging(1..=9, 5));
    }
    let html = Html::parse_document(Site::build(&workspace).source("index.html"));
    let chart = select(html.root_element(), &format!("svg[aria-label='{TRADEOFF}']"))[0];
    let number = |element: scraper::ElementRef<'_>, name| element.attr(name).unwrap().parse::<f64>().unwrap();
    for run in runs {
        let label = select(chart, "text").into_iter().find(|text| text_of(*text) == run).unwrap();
        let inwards = if label.attr("text-anchor") == Some("end") { -5.0 } else { 5.0 };
        let (x, y) = (number(label, "x") + inwards, number(label, "y"));
        let covers = |link: &scraper::ElementRef<'_>| {
            let [left, top, width, height] =
                ["x", "y", "width", "height"].map(|name| number(select(*link, "rect")[0], name));
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        let opened: Vec<_> = select(chart, "a")
            .into_iter()
            .filter(covers)
            .map(|link| link.value().attrs().find(|(name, _)| *name == "href").unwrap().1)
            .collect();
        assert_eq!(opened, [format!("runs/{run}.html")]);
    }
}

#[test]
fn score_is_plotted_against_cost_only_where_runs_have_costs() {
    let workspace = two_ladders();
    for run in ["paid", "free"] {
        workspace.scan(&format!("{run}/py"), &flagging(1..=6, 0)).scan(&format!("{run}/js"), &flagging(1..=2, 0));
    }
    assert!(!Site::build(&workspace).text("index.html").contains("against cost"));
    workspace.run_file("paid", &json!({"scans": {"py": {"costUsd": 3}, "js": {"costUsd": 1}}}));
    assert_eq!(marks(&Site::build(&workspace), "index.html", "Score against cost"), ["paid: 40.0 for $2.00 a fixture"]);
}

#[test]
fn a_chart_marks_partial_coverage_only_where_a_run_left_fixtures_out() {
    let site = Site::build(two_ladders().scan("a/py", &flagging(1..=6, 1)));
    let is_marked = |page| site.text(page).contains("A hollow dot did not scan every fixture.");
    assert_eq!(["index.html", "languages/python.html"].map(is_marked), [true, false]);
    assert_eq!(marks(&site, "index.html", "Where the findings went"), ["a: 7 (read 1 of 2)"]);
}

#[test]
fn the_squares_count_a_tools_versions_as_one_scanner_and_a_reference_as_none() {
    let rows: Vec<_> = (1..=7).map(|id| bug(&format!("V{id}"), &format!("{id}.py:1"))).collect();
    let workspace = Workspace::with_rows(&[rows, vec![safe("S1", "s.py:1")]].concat());
    for (run, about, files) in [
        ("old", json!({"tool": "A", "version": "1"}), &["1.py:1", "2.py:1"][..]),
        ("new", json!({"tool": "A", "version": "2"}), &["1.py:1", "2.py:1", "s.py:1"]),
        ("other", json!({"tool": "B"}), &["1.py:1", "3.py:1", "s.py:1"]),
        ("ruler", json!({"reference": true}), &["3.py:1", "4.py:1"]),
    ] {
        workspace.scan(&format!("{run}/app"), &findings(files)).run_file(run, &about);
    }
    assert_says(&Site::build(&workspace).text("index.html"), &["1 found by several scanners 2 by one 4 by none"]);
}
