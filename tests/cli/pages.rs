//! What the pages say, and the workspaces that their tests share.

mod addresses;
mod charts;
mod code;
mod compare;
mod evidence;
mod fixture;
mod large;
mod leaderboard;
mod odd;
mod run;
mod scan;
mod wording;

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::site::Site;
use crate::support::*;

/// Two languages, every kind of label, and every kind of run.
pub(crate) fn varied() -> Workspace {
    let workspace = Workspace::empty();
    let rows = [
        bug("V1", "a.ts:38-48"),
        bug("V2", "a.ts:70"),
        safe("S1", "a.ts:90"),
        safe("S2", "a.ts:40"),
        borderline(safe("B1", "a.ts:110")),
        control("k.ts"),
    ];
    workspace.json("corpus/web/truth.json", &json!({"title": "Web app", "language": "typescript", "rows": rows}));
    workspace
        .write("corpus/web/source/a.ts", (1..=130).map(|line| format!("const line{line} = 1;\n")).collect::<String>())
        .write("corpus/web/source/k.ts", "export {};\n");
    let rows = [with(bug("V1", "my app.py:5-6"), json!({"category": "leak"}))];
    workspace.json(
        "corpus/api/truth.json",
        &json!({"language": "python", "repository": "https://example.org/api.git", "commit": "abc", "rows": rows}),
    );
    workspace.write("codesecbench.toml", "[site]\nbase_url = 'https://example.org/bench'\nrepository = 'https://example.org/repo'\n[scoring]\nrank_by = 'score'");
    let found = [
        with(finding("a.ts:42"), json!({"category": "leak"})),
        finding("a.ts:51"),
        finding("a.ts:77"),
        finding("a.ts:110"),
        finding("k.ts:1"),
    ];
    workspace.scan("wide/web", &found).scan("wide/api", &findings(&["my app.py:5"]));
    workspace.run_file("wide", &json!({"tool": "Wide", "version": "2", "byMaintainer": true, "tunedOn": ["web"], "command": "wide .", "scans": {"web": {"seconds": 61, "costUsd": 0.5}}}));
    workspace.scan("wide-1/web", &findings(&["a.ts:90"])).run_file("wide-1", &json!({"tool": "Wide", "version": "1"}));
    workspace
        .scan("llm/web/1", &findings(&["a.ts:70", "a.ts:78"]))
        .scan("llm/web/2", &findings(&["a.ts:70"]))
        .scan("llm/web/3", &[]);
    workspace.run_file("llm", &json!({"languages": ["typescript"]}));
    workspace.scan("local/web", &[]).run_file("local", &json!({"model": {"name": "tiny:1.5b", "local": true}}));
    workspace
}

/// A fixture with the bugs `V1`, `V2`… in `bugs.py`, and as many safe look-alikes in `safe.py`, 20 lines apart.
fn ladder(workspace: &Workspace, fixture: &str, length: u32, about: Value) {
    let rung = |n| {
        [bug(&format!("V{n}"), &format!("bugs.py:{}", 20 * n)), safe(&format!("S{n}"), &format!("safe.py:{}", 20 * n))]
    };
    let rows: Vec<Value> = (1..=length).flat_map(rung).collect();
    workspace.json(&format!("corpus/{fixture}/truth.json"), &with(about, json!({"rows": rows})));
}

/// One ladder of 40, named `app`.
fn one_ladder() -> Workspace {
    let workspace = Workspace::empty();
    ladder(&workspace, "app", 40, json!({}));
    workspace
}

/// Ladders of 10: `py` in Python, labelled by Ann, and `js` in JavaScript, by Bo.
fn two_ladders() -> Workspace {
    let workspace = Workspace::empty();
    ladder(&workspace, "py", 10, json!({"language": "python", "labelledBy": "Ann"}));
    ladder(&workspace, "js", 10, json!({"language": "javascript", "labelledBy": "Bo"}));
    workspace
}

/// Findings on these bugs of a ladder, and on its first few safe look-alikes.
fn flagging(bugs: RangeInclusive<u32>, false_alarms: u32) -> Vec<Value> {
    let on = |file: &'static str| move |n| finding(&format!("{file}:{}", 20 * n));
    bugs.map(on("bugs.py")).chain((1..=false_alarms).map(on("safe.py"))).collect()
}

#[test]
fn every_link_resolves_and_every_figure_equals_scores_json() {
    let workspace = varied();
    let site = Site::build(&workspace);
    site.assert_links_resolve();
    site.assert_figures_equal_scores_json();
    assert_eq!(site.source("data/scores.json"), workspace.ok("score --json").stdout);
}

#[test]
fn the_verdict_downloads_sum_to_the_counts() {
    let workspace = varied();
    let (site, scores) = (Site::build(&workspace), workspace.scores());
    let mut reader = csv::Reader::from_reader(site.source("data/verdicts/web.csv").as_bytes());
    let records: Vec<csv::StringRecord> =
        reader.records().map(Result::unwrap).filter(|record| &record[0] == "wide").collect();
    for (verdict, count) in
        [("found", "tp"), ("missed", "fn"), ("leftAlone", "tn"), ("primary", "primary"), ("outOfScope", "outOfScope")]
    {
        let counted = records.iter().filter(|record| &record[3] == verdict).count();
        assert_eq!(scores["wide"]["fixtures"]["web"]["counts"][count], counted, "{count}");
    }
    let trial = &workspace.read_json("site/data/verdicts/web.json")["trials"][4];
    assert_has(&trial["rows"][2], json!({"row": "V2", "verdict": "missed", "finding": 3, "distance": 7}));
    assert_has(&trial["findings"][1], json!({"lineStart": 51, "verdict": "repeat", "row": "V1", "distance": 3}));
}

#[test]
fn the_sitemap_and_canonical_links_need_a_base_url() {
    let site = Site::build(&varied());
    assert_says(
        site.source("sitemap.xml"),
        &["<loc>https://example.org/bench/</loc>", "<loc>https://example.org/bench/runs/wide.html</loc>"],
    );
    assert_eq!(site.links("runs/wide.html", "[rel=canonical]"), ["https://example.org/bench/runs/wide.html"]);
    let site = Site::build(&Workspace::starter());
    assert!(!site.files.contains_key("sitemap.xml") && site.links("index.html", "[rel=canonical]").is_empty());
}
