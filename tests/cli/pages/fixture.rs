//! A fixture's page: its labels against the runs, borderline agreement and hallucinations.

use serde_json::json;

use super::*;

const MATRIX: &str = "Labels against runs";

#[test]
fn each_label_has_each_runs_verdict_which_leads_to_its_reason() {
    let (site, page) = (Site::build(&varied()), "fixtures/web.html");
    let runs = ["llm", "Wide 2 by maintainer tuned", "local tiny:1.5b indicative", "Wide 1 superseded"];
    let verdicts = |label| runs.map(|run| site.cell(page, MATRIX, label, run));
    assert_eq!(verdicts("injection Bug a.ts:38–48"), ["✗", "✓", "✗", "✗"]);
    assert_eq!(verdicts("injection Bug a.ts:70"), ["✓2/3", "✗", "✗", "✗"]);
    assert_eq!(verdicts("injection Safe a.ts:90"), ["○", "○", "○", "!"]);
    assert_eq!(site.follow("fixtures/web.html#row-S1", "!"), "scans/wide-1/web.html#row-S1");
    assert_eq!(site.follow("fixtures/web.html#row-S1", "a.ts:90"), "fixtures/web~code/a.ts.html#row-S1");
    assert_says(&site.text(page), &["✓ found", "✗ missed", "! false alarm", "in 2 of 3 trials"]);
}

#[test]
fn a_label_goes_by_its_title_and_file() {
    let workspace = Workspace::with_rows(&[with(bug("V6", "db.py:4"), json!({"title": "Query built from a name"}))]);
    assert_says(&Site::build(&workspace).at("fixtures/app.html#row-V6"), &["Query built from a name", "db.py:4", "V6"]);
}

#[test]
fn hallucinations_are_listed_by_run_and_lead_to_the_code() {
    let (site, page) = (Site::build(&varied()), "fixtures/web.html");
    assert_eq!(site.table(page, "Hallucinations"), ["Wide 2 by maintainer tuned | 20.0% 1 of 5 | k.ts:1"]);
    assert_says(&site.at(&site.follow(page, "k.ts:1")), &["hallucination", "Wide by maintainer"]);
}

#[test]
fn borderline_calls_are_agreed_or_defensible() {
    let site = Site::build(&varied());
    for page in ["fixtures/web.html", "borderline.html"] {
        let calls = site.table(page, "Calls on borderline labels");
        assert_eq!(calls[0], "llm | = agreed | 100.0% 1 of 1");
        assert_eq!(calls[1], "Wide 2 by maintainer tuned | ≠ disagreed (defensible) | 0.0% 0 of 1");
    }
    let columns = ["Agreed with our adjudication", "Disagreed (defensible)"];
    assert_eq!(columns.map(|it| site.cell("borderline.html", "Borderline agreement by run", "Wide 2", it)), ["0", "1"]);
}

#[test]
fn trials_on_a_borderline_label_are_told_by_how_many_agreed_whichever_way_it_is_labelled() {
    let workspace = Workspace::with_rows(&[borderline(bug("B1", "a.py:10")), borderline(safe("B2", "a.py:30"))]);
    workspace.scan("a/app/1", &findings(&["a.py:10", "a.py:30"])).scan("a/app/2", &[]).scan("a/app/3", &[]);
    let site = Site::build(&workspace);
    for page in ["fixtures/app.html", "borderline.html"] {
        let calls = site.table(page, "Calls on borderline labels");
        assert_eq!(calls, ["a | = agreed in 1 of 3 | = agreed in 2 of 3 | 50.0% 1 of 2"]);
    }
    assert_says(&site.at("fixtures/app.html#row-B2"), &["=2/3"]);
    assert_says(&site.at("scans/a/app.html#row-B2"), &["agreed in 2 of 3"]);
}
