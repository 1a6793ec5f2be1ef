//! Every release must open `tests/edition-v1`. Never edit that folder to make these pass: people cite editions like it.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::site::Site;
use crate::support::*;

/// A copy, and its site.
fn stored() -> (Workspace, Site) {
    let workspace = Workspace::empty();
    for (path, bytes) in files_in(&Path::new(REPOSITORY).join("tests/edition-v1")) {
        workspace.write(&path, bytes);
    }
    let site = Site::build(&workspace);
    (workspace, site)
}

/// By heading, so that a later release may add columns.
fn lines_of(csv: &str) -> Value {
    let lines = csv::Reader::from_reader(csv.as_bytes()).into_deserialize::<BTreeMap<String, String>>();
    lines.map(|line| json!(line.unwrap())).collect()
}

#[test]
fn its_downloads_hold_the_figures_labels_and_verdicts_that_were_released() {
    let (workspace, site) = stored();
    let download = |name: &str| site.source(&format!("editions/first~data/{name}"));
    let mut scores = workspace.read_json("expected/scores.json");
    scores.as_object_mut().unwrap().remove("schemaVersion");
    assert_has(&serde_json::from_str(download("scores.json")).unwrap(), scores);
    for name in ["labels.csv", "verdicts.csv"] {
        assert_has(&lines_of(download(name)), lines_of(&workspace.read(&format!("expected/{name}"))));
    }
}

#[test]
fn its_pages_show_its_known_figures_and_citation() {
    let (_, site) = stored();
    let edition = "editions/first.html";
    assert_says(&site.table(edition, "Leaderboard")[0], &["Alpha 2", "66.7", "40.0", "read 1 of 2"]);
    let citation = ["Made-up benchmark, edition first. 2027-01-04.", "commit 000f40f94f89a11d95a2651346517e60c940929d"];
    assert_says(&site.text(edition), &citation);
    assert_says(&site.text("posts/2027-01-04-first.html"), &["scored 66.7 and ranked 1", "found 0.5 of 3 bugs"]);
    assert_says(&site.text("changes.html"), &["Every kind of run", "1 fixture removed", "6 runs removed"]);
    site.assert_links_resolve();
}

#[test]
fn its_held_out_totals_are_still_read() {
    let expected = json!({"private": {"counts": {"tp": 2, "fn": 3, "tn": 1}, "metrics": {"score": 0.4}}});
    assert_has(&stored().0.scores()["alpha-2"]["heldOut"], expected);
}
