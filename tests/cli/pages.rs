//! What the pages say.

use serde_json::json;

use crate::site::{Site, resolve};
use crate::support::*;

/// Two languages, every kind of row, and every kind of run.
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

#[test]
fn every_link_resolves_and_every_figure_equals_scores_json() {
    let workspace = varied();
    let site = Site::build(&workspace);
    site.assert_links_resolve();
    site.assert_figures_equal_scores_json();
    assert_eq!(site.source("data/scores.json"), workspace.ok("score --json").stdout);
}

#[test]
fn the_leaderboard_has_its_counts_badges_reference_and_unranked_tables() {
    let site = Site::build(&varied());
    let lines = site.table("index.html", "Leaderboard");
    assert_says(
        &lines[0],
        &["llm partial coverage | 1 1–2 | 22.2 ", "22.2% 0.7 of 3", "— none named", "1 of 2 1 not applicable"],
    );
    assert_says(&lines[1], &["Wide 2 by maintainer tuned | 2 ", "66.7% 2 of 3 20 to 94%", "20.0% 1 of 5 | 1 of 6"]);
    assert_says(&lines[2], &["Flag every file", "| 0.0 | 100.0% 3 of 3"]);
    assert_says(&site.table("index.html", "Indicative local-LLM runs")[0], &["indicative of low-budget local SAST"]);
    assert_says(&site.table("index.html", "Superseded runs")[0], &["Wide 1 superseded by Wide 2"]);
    assert_eq!(site.table("languages/python.html", "Leaderboard")[1], "llm | not applicable");
    assert_says(
        &site.text("languages/python.html"),
        &["There is no hallucination rate", "There is no borderline agreement"],
    );
}

#[test]
fn a_scans_page_gives_each_verdict_its_reason_and_marks_the_code() {
    let site = Site::build(&varied());
    let entry = |page: &str, id: &str| site.texts(page, &format!("[id='{id}']")).concat();
    for (id, phrases) in [
        (
            "row-V1",
            [
                "✓ found",
                "line 42 overlaps 38–48, one of 2 findings on this row; category disagrees: the finding says leak",
            ],
        ),
        ("row-V2", ["✗ missed", "the nearest finding is 7 lines away"]),
        ("row-S2", ["not counted", "it overlaps a vulnerable row"]),
        ("row-B1", ["disagreed (defensible)", "line 110 overlaps 110"]),
        (
            "finding-1-2",
            ["repeat", "line 51 is 3 lines from 38–48, within the tolerance (row V1), already found by finding 1"],
        ),
        ("finding-1-3", ["out of scope", "the nearest row, V2, is 7 lines away; the tolerance is 5"]),
        ("finding-1-5", ["hallucination", "labelled as a whole"]),
    ] {
        assert_says(&entry("scans/wide/web.html", id), &phrases);
    }
    assert_eq!(site.texts("scans/wide/web.html", "#row-V1 .label.flag"), ["const line42 = 1;"]);
    assert_eq!(site.texts("scans/wide/web.html", "#row-V1 .label").len(), 11);
    assert_says(&entry("scans/llm/web.html", "row-V2"), &["found in 2 of 3", "Trial 3: no finding in this file"]);
    let dispute = &site.links("scans/wide/web.html", "#row-V2 .dispute")[0];
    assert_says(
        dispute,
        &["https://example.org/repo/issues/new?title=Dispute", "bench%2Fscans%2Fwide%2Fweb.html%23row-V2"],
    );
}

#[test]
fn a_leaderboard_figure_leads_to_its_code_in_two_clicks() {
    let site = Site::build(&varied());
    let (evidence, anchor) =
        resolve("index.html", &site.links("index.html", "[aria-label=Leaderboard] tbody td:nth-child(4) a")[0]);
    let (scan, row) = resolve(&evidence, &site.links(&evidence, &format!("#{anchor} + dl a"))[0]);
    assert_eq!(site.texts(&scan, &format!("#{row} .label")), ["const line70 = 1;"]);
}

#[test]
fn a_fixtures_page_has_the_matrix_borderline_agreement_and_hallucinations() {
    let site = Site::build(&varied());
    assert_eq!(site.table("fixtures/web.html", "Verdicts")[2], "V2 vulnerable · injection | 1 of 4 | 2/3 | ✗ | ✗ | ✗");
    assert_eq!(
        site.table("fixtures/web.html", "Borderline agreement"),
        ["B1 borderline, adjudicated safe · injection | 3 of 4 | = | = | ≠ | ="]
    );
    assert_says(&site.text("fixtures/web.html"), &["Agreed with our adjudication", "Disagreed (defensible)"]);
    assert_eq!(
        site.table("fixtures/web.html", "Hallucinations"),
        ["Wide 2 by maintainer tuned | 20.0% 1 of 5 | k.ts:1"]
    );
    assert_eq!(
        site.links("fixtures/api.html", "#row-V1 p a:not(.name)"),
        ["https://example.org/api/blob/abc/my%20app.py#L5-L6"]
    );
}

#[test]
fn a_runs_page_has_its_provenance_history_and_badge() {
    let site = Site::build(&varied());
    assert_says(
        &site.text("runs/wide.html"),
        &[
            "Rank 2 of 2",
            "1 min 1 s",
            "$0.50",
            "codesecbench record wide --force -- wide .",
            "Score by version",
            "(https://example.org/bench/badges/wide.svg)",
        ],
    );
    assert_eq!(
        site.table("runs/wide.html", "Score by version").iter().map(|line| &line[..6]).collect::<Vec<_>>(),
        ["Wide 1", "Wide 2"]
    );
    assert_says(site.source("badges/local.svg"), &["Score 0.0 (indicative)"]);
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

#[test]
fn long_lists_are_split_and_links_follow_them() {
    let rows: Vec<_> = (1..=450)
        .map(|n| (bug(&n.to_string(), &format!("a.ts:{}", 20 * n)), n))
        .map(|(row, n)| if n % 2 == 0 { borderline(row) } else { row })
        .collect();
    let workspace = Workspace::with_rows(&rows);
    let found: Vec<_> = (1..=450).map(|n| finding(&format!("a.ts:{}", 20 * n + 10 * (n % 2)))).collect();
    workspace.scan("a/app", &found).scan("b/app/1", &found).scan("b/app/2", &found[..9]);
    let site = Site::build(&workspace);
    site.assert_links_resolve();
    let parts = ["scans/a/app.html", "scans/a/app~2.html", "scans/a/app~3.html"];
    assert_eq!(parts.map(|page| site.texts(page, ".entries li").len()), [400, 400, 100]);
    assert!(
        ["fixtures/app~3.html", "borderline~2.html", "label-review~2.html"]
            .iter()
            .all(|page| site.files.contains_key(*page))
    );
}

#[test]
fn a_workspace_without_runs_or_rows_says_why_each_page_is_empty() {
    let site = Site::build(&Workspace::with_rows(&[]));
    site.assert_links_resolve();
    assert_says(&site.text("index.html"), &["No run is ranked yet."]);
    assert_says(&site.text("compare.html"), &["nothing to compare"]);
}

#[test]
fn a_source_file_over_2_mb_is_scored_but_gets_no_excerpt() {
    let workspace = Workspace::with_rows(&[bug("1", "big.js:2")]);
    workspace.write("corpus/app/source/big.js", "x;\n".repeat(700_000)).scan("tool/app", &findings(&["big.js:2"]));
    let site = Site::build(&workspace);
    assert!(
        site.text("scans/tool/app.html").contains("✓ found") && site.texts("scans/tool/app.html", "pre").is_empty()
    );
}
