//! The ranking under other rules and without each fixture, as `robustness.csv` gives it.

use serde_json::json;

use crate::downloads::Downloads;
use crate::methodology::about;
use crate::support::*;

/// A line for each variation, with each run's rank and value out of 100, in the published order.
fn rankings(workspace: &Workspace) -> Vec<String> {
    let sheet = Downloads::of(workspace).sheet("robustness.csv");
    let variations = sheet.chunk_by(|a, b| (&a["variation"], &a["setting"]) == (&b["variation"], &b["setting"]));
    let told = variations.map(|lines| {
        let runs = lines.iter().map(|line| {
            let value = line["value"].parse().map_or("none".into(), |value: f64| format!("{:.1}", 100.0 * value));
            format!(" | {} #{} {value}", line["run"], line["rank"])
        });
        let name = format!("{} {}", lines[0]["variation"], lines[0]["setting"]);
        format!("{} by {}{}", name.trim(), lines[0]["metric"], runs.collect::<String>())
    });
    told.collect()
}

fn by_score(workspace: &Workspace) -> &Workspace {
    workspace.write("codesecbench.toml", "scoring.rank_by = 'score'")
}

#[test]
fn the_runs_are_ranked_again_under_each_rule_and_without_each_fixture() {
    let rows = [bug("1", "a.ts:10"), bug("2", "b.ts:10"), safe("3", "c.ts:10"), borderline(bug("4", "d.ts:10"))];
    let workspace = Workspace::with_rows(&rows);
    workspace.truth("more", &[bug("1", "a.ts:10"), safe("2", "b.ts:10")]).truth("third", &[bug("1", "a.ts:10")]);
    let named = |at| about("injection", finding(at));
    workspace.scan("near/app", &[finding("a.ts:13"), named("b.ts:10"), finding("c.ts:18")]).scan("near/third", &[]);
    workspace.scan("exact/app", &findings(&["d.ts:10"])).scan("exact/more", &[named("a.ts:10")]);
    let expected = [
        "match category by score | near #1 25.0 | exact #1 25.0",
        "tolerance 0 by score | near #1 25.0 | exact #1 25.0",
        "tolerance 10 by score | near #2 0.0 | exact #1 25.0",
        "borderlineCounted by score | near #1 40.0 | exact #1 40.0",
        "rankBy f1 by f1 | near #1 66.7 | exact #2 40.0",
        "without app by score | near #2 0.0 | exact #1 50.0",
        "without more by score | near #1 66.7 | exact #2 0.0",
        "without third by score | near #1 66.7 | exact #2 33.3",
    ];
    assert_eq!(rankings(by_score(&workspace)), expected);
}

#[test]
fn the_published_settings_are_not_tried_again_and_one_fixture_is_never_left_out() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:10"), bug("2", "b.ts:10")]);
    workspace.write("codesecbench.toml", "[scoring]\nmatch = 'category'\ntolerance = 0");
    workspace.scan("tool/app", &[about("injection", finding("a.ts:10")), finding("b.ts:10")]);
    let expected = [
        "match lines by f1 | tool #1 100.0",
        "tolerance 10 by f1 | tool #1 66.7",
        "rankBy score by score | tool #1 50.0",
    ];
    assert_eq!(rankings(&workspace), expected);
}

#[test]
fn requiring_the_category_drops_a_wrongly_named_false_alarm_as_it_drops_a_wrongly_named_find() {
    let rows = [bug("1", "a.ts:1"), safe("2", "b.ts:1")].map(|row| with(row, json!({"cwe": 89})));
    let workspace = Workspace::with_rows(&rows);
    workspace.scan("tool/app", &["a.ts:1", "b.ts:1"].map(|at| with(finding(at), json!({"cwe": 79}))));
    assert_eq!(rankings(by_score(&workspace))[0], "match category by score | tool #1 0.0");
}

#[test]
fn categories_weighted_equally_is_the_mean_over_those_that_have_a_value() {
    let common = [bug("1", "a.ts:1"), bug("2", "b.ts:1"), bug("3", "c.ts:1"), safe("4", "d.ts:1"), safe("5", "e.ts:1")];
    let rare = [about("xss", bug("6", "x.ts:1")), about("no-bugs", safe("7", "y.ts:1"))];
    let workspace = Workspace::with_rows(&[&common[..], &rare].concat());
    workspace.scan("common/app", &findings(&["a.ts:1", "b.ts:1", "c.ts:1", "d.ts:1"]));
    workspace.scan("rare/app", &findings(&["x.ts:1"]));
    // Published, they score 3/4 − 1/3 and 1/4. By category, (1 − 1/2 + 0) ÷ 2 and (0 + 1) ÷ 2.
    assert_eq!(rankings(by_score(&workspace))[1], "categoriesWeightedEqually by score | common #2 25.0 | rare #1 50.0");
}

#[test]
fn a_borderline_row_that_is_counted_can_shadow_and_be_shadowed_and_a_known_safe_file_stays_one() {
    let disputed = [bug("B1", "b.ts:1"), safe("B2", "a.ts:1"), safe("B3", "c.ts:1")].map(borderline);
    let settled = [bug("V", "a.ts:1"), safe("S", "b.ts:1"), control("k.ts")];
    let workspace = Workspace::with_rows(&[disputed, settled].concat());
    workspace.scan("tool/app", &findings(&["a.ts:1", "b.ts:1", "k.ts:1", "k.ts:2"]));
    // Both bugs are found, and beside two hallucinations only B3 is safe: 1 − 2/3.
    assert_eq!(rankings(by_score(&workspace))[3], "borderlineCounted by score | tool #1 33.3");
}

#[test]
fn a_run_has_no_rank_if_it_had_none_or_its_only_fixture_is_left_out() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    workspace.truth("other", &[bug("1", "a.ts:1"), safe("2", "b.ts:1")]).scan("narrow/app", &findings(&["a.ts:1"]));
    workspace.scan("noisy/app", &[]).scan("noisy/other", &findings(&["b.ts:1"]));
    workspace.scan("ruler/other", &[]).run_file("ruler", &json!({"reference": true}));
    let expected = [
        "rankBy f1 by f1 | narrow #1 66.7 | ruler # 0.0 | noisy #2 0.0",
        "without app by score | narrow # 0.0 | ruler # 0.0 | noisy #1 -100.0",
        "without other by score | narrow #1 100.0 | ruler # 0.0 | noisy #2 0.0",
    ];
    assert_eq!(rankings(by_score(&workspace))[3..], expected);
}
