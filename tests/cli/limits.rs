//! Input that is larger than any user's should be, and output that is larger than hosts take.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn findings_that_each_span_thousands_of_labels_are_refused_but_narrow_ones_are_scored() {
    let workspace = Workspace::empty();
    let rows: Vec<Value> = (1..=3_200).map(|id| bug(&format!("V{id}"), &format!("a.py:{}", 20 * id))).collect();
    workspace.truth("app", &rows);
    let scan = |place: fn(u32) -> String| (1..=3_200).map(|id| finding(&place(id))).collect::<Vec<_>>();

    workspace.scan("tool/app", &scan(|id| format!("a.py:1-{}", 64_000 + id)));
    assert_says(&workspace.fails("score"), &["more than 10 million times", "results/tool/app.json"]);

    workspace.scan("tool/app", &scan(|id| format!("a.py:{}", 20 * id)));
    let scores = workspace.scores();
    assert_eq!(scores["tool"]["counts"]["tp"], 3_200);
}

#[test]
fn a_label_has_at_most_a_hundred_further_places() {
    let workspace = Workspace::empty();
    let with_places = |count: u32| {
        let also: Vec<Value> = (1..=count).map(|line| json!({"file": "b.py", "line": line})).collect();
        workspace.truth("app", &[with(bug("V1", "a.py:1"), json!({"also": also}))])
    };
    with_places(100).ok("check");
    assert_says(&with_places(101).fails("check"), &["at most 100 further places"]);
}

#[test]
fn verdicts_past_25_megabytes_are_split_into_whole_files_that_the_data_page_lists() {
    let workspace = Workspace::empty();
    workspace.truth("app", &[bug("V1", "a.py:1")]);
    // Each quote is written as two bytes.
    let findings = vec![with(finding("a.py:1"), json!({"rule": "\"".repeat(1_000)})); 6_500];
    workspace.scan("one/app", &findings).scan("two/app", &findings).ok("build-site");

    let listing = workspace.read("site/downloads.html");
    for (part, run) in [("app", "one"), ("app~2", "two")] {
        let file = workspace.read_json(&format!("site/data/verdicts/{part}.json"));
        let trials = file["trials"].as_array().unwrap();
        assert_eq!((trials.len(), &trials[0]["run"]), (1, &json!(run)));
        assert_eq!(trials[0]["findings"].as_array().unwrap().len(), 6_500);

        let sheet = workspace.read(&format!("site/data/verdicts/{part}.csv"));
        // The headings, the trial and the label come before the findings.
        assert!(sheet.starts_with("run,trial,") && sheet.lines().count() == 3 + 6_500);
        assert_says(&listing, &[&format!("verdicts/{part}.json"), &format!("verdicts/{part}.csv")]);
    }
}

#[test]
fn one_trial_past_25_megabytes_goes_on_in_the_next_file_and_so_do_an_editions_verdicts() {
    let workspace = Workspace::empty();
    workspace.truth("app", &[bug("V1", "a.py:1")]);
    let file = "f".repeat(1_990);
    let findings: Vec<Value> = (1..=13_000).map(|line| finding(&format!("{file}.py:{line}"))).collect();
    workspace.scan("tool/app", &findings).ok("release 1");
    workspace.ok("build-site");

    let [first, second] = ["app", "app~2"].map(|part| workspace.read_json(&format!("site/data/verdicts/{part}.json")));
    let (first, second) = (&first["trials"][0], &second["trials"][0]);
    let earlier = first["findings"].as_array().unwrap().len();
    assert_has(first, json!({"status": "complete", "rows": [{"row": "V1"}]}));
    assert_eq!((second.get("status"), &second["rows"]), (None, &json!([])));
    assert_eq!(
        (&second["earlierFindings"], &second["findings"][0]["lineStart"]),
        (&json!(earlier), &json!(earlier + 1))
    );
    assert_eq!(earlier + second["findings"].as_array().unwrap().len(), 13_000);

    let lines_of = |stem: &str| {
        let parts = ["", "~2"].map(|part| workspace.read(&format!("site/{stem}{part}.csv")));
        assert!(parts.iter().all(|part| part.len() <= 25_000_000 && part.starts_with("run,")), "{stem}");
        parts.iter().flat_map(|part| part.lines().skip(1)).map(String::from).collect::<Vec<_>>()
    };
    // The trial's own line is there once, and then the label's.
    let live = lines_of("data/verdicts/app");
    assert_eq!(live.len(), 2 + 13_000);
    assert!(live[live.len() - 1].starts_with("tool,1,finding,outOfScope,,13000,"));
    assert_eq!(lines_of("editions/1~data/verdicts").len(), 1 + 13_000);
    assert_says(&workspace.read("site/editions/1.html"), &["1~data/verdicts.csv", "1~data/verdicts~2.csv"]);
}
