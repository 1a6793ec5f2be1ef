//! The five decisions, case by case, and the rules that are added to them. Here: spans and borderline rows.

mod bad_labels;
mod categories;
mod known_safe;
mod places;
mod status;
mod totals;

use serde_json::{Value, json};

use crate::support::*;

fn scored(rows: &[Value], found: &[Value]) -> Value {
    Workspace::with_rows(rows).scan("tool/app", found).scores()["tool"].clone()
}

#[track_caller]
fn assert_counts(rows: &[Value], places: &[&str], counts: Value) {
    assert_has(&scored(rows, &findings(places))["counts"], counts);
}

pub(crate) fn also(row: Value, places: &[&str]) -> Value {
    with(row, json!({"also": findings(places)}))
}

/// A row or a finding of another category than the usual `injection`, or a finding that names one.
pub(crate) fn about(category: &str, value: Value) -> Value {
    with(value, json!({"category": category}))
}

#[test]
fn d1_a_finding_on_line_42_is_credited_by_the_span_38_to_48() {
    assert_counts(&[bug("11", "route.ts:38-48")], &["route.ts:42"], json!({"tp": 1, "fn": 0, "primary": 1}));
}

#[test]
fn d1_a_point_label_on_line_48_is_reached_from_43_and_53_but_not_from_42_or_54() {
    for (line, tp) in [(42, 0), (43, 1), (53, 1), (54, 0)] {
        assert_counts(
            &[bug("11", "route.ts:48")],
            &[&format!("route.ts:{line}")],
            json!({"tp": tp, "outOfScope": 1 - tp}),
        );
    }
}

#[test]
fn d1_the_tolerance_is_a_setting() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:48")]);
    workspace.scan("tool/app", &findings(&["a.ts:47"])).write("codesecbench.toml", "[scoring]\ntolerance = 0");
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 0}));
}

#[test]
fn d1_the_tolerance_reaches_only_the_nearest_row_and_a_tie_goes_to_the_bug() {
    let rows = [safe("S", "a.ts:10"), bug("V", "a.ts:14")];
    assert_counts(&rows, &["a.ts:11"], json!({"tp": 0, "fp": 1}));
    assert_counts(&rows, &["a.ts:12"], json!({"tp": 1, "fp": 0}));
}

#[test]
fn d1_a_wide_finding_flags_every_row_that_it_overlaps_but_is_primary_once() {
    let rows = [bug("1", "a.ts:10"), bug("2", "a.ts:30"), safe("3", "a.ts:50")];
    assert_counts(&rows, &["a.ts:1-60"], json!({"tp": 2, "fp": 1, "primary": 1, "findings": 1}));
}

#[test]
fn d1_a_finding_with_no_line_flags_only_a_whole_file_row() {
    assert_counts(&[bug("1", "a.ts:1"), bug("2", "b.ts")], &["a.ts", "b.ts"], json!({"tp": 1, "outOfScope": 1}));
}

#[test]
fn d1_a_finding_that_ends_before_it_starts_is_its_start_line() {
    assert_counts(&[bug("1", "a.ts:10"), bug("2", "a.ts:50")], &["a.ts:50-10"], json!({"tp": 1}));
}

#[test]
fn d1_repeats_lower_finding_precision_and_not_precision() {
    let run = scored(&[bug("1", "a.ts:10-12")], &findings(&["a.ts:10", "a.ts:10", "a.ts:11", "a.ts:14"]));
    assert_has(
        &run,
        json!({"counts": {"primary": 1, "repeats": 3}, "metrics": {"precision": 1, "findingPrecision": 0.25}}),
    );
}

#[test]
fn d1_a_row_takes_the_finding_that_fits_it_best_and_leaves_the_wide_one_for_the_next() {
    assert_counts(&[bug("1", "a.ts:10"), bug("2", "a.ts:30")], &["a.ts:9-30", "a.ts:10"], json!({"primary": 2}));
}

#[test]
fn d4_flagging_a_borderline_safe_row_moves_only_the_borderline_agreement() {
    let rows = [bug("1", "a.ts:1"), borderline(safe("B5", "checkout.ts:9"))];
    let perfect = json!({"precision": 1, "findingPrecision": 1, "recall": 1});
    assert_has(
        &scored(&rows, &findings(&["a.ts:1"]))["metrics"],
        with(perfect.clone(), json!({"borderlineAgreement": 1})),
    );
    assert_has(
        &scored(&rows, &findings(&["a.ts:1", "checkout.ts:9"]))["metrics"],
        with(perfect, json!({"borderlineAgreement": 0})),
    );
}

#[test]
fn d4_within_the_tolerance_a_nearer_borderline_row_costs_no_find_but_does_spare_a_false_alarm() {
    let near = borderline(bug("B", "a.ts:15"));
    assert_counts(&[bug("V", "a.ts:10"), near.clone()], &["a.ts:14"], json!({"tp": 1, "borderlineAgreed": 0}));
    assert_counts(&[bug("V", "a.ts:10"), near.clone()], &["a.ts:15"], json!({"tp": 0, "borderlineAgreed": 1}));
    assert_counts(&[safe("S", "a.ts:10"), near], &["a.ts:14"], json!({"fp": 0, "borderlineFindings": 1}));
}

#[test]
fn a_safe_row_that_overlaps_a_bug_is_shadowed_and_one_beside_it_is_not() {
    let rows =
        [bug("V", "a.ts:10-20"), safe("in", "a.ts:20-22"), safe("before", "a.ts:8-10"), safe("beside", "a.ts:21")];
    assert_counts(&rows, &["a.ts:10"], json!({"tp": 1, "fp": 0, "tn": 1}));
}

#[test]
fn d4_a_finding_that_overlaps_a_borderline_row_stays_there_though_a_bug_is_one_line_away() {
    for disputed in ["a.ts:11", "a.ts"] {
        let rows = [bug("V", "a.ts:10"), borderline(bug("B", disputed))];
        assert_counts(&rows, &["a.ts:11"], json!({"tp": 0, "borderlineFindings": 1}));
    }
}

#[test]
fn d4_a_tie_between_a_borderline_row_and_a_safe_one_goes_to_the_borderline_row() {
    let rows = [safe("S", "a.ts:10"), borderline(safe("B", "a.ts:14"))];
    assert_counts(&rows, &["a.ts:12"], json!({"fp": 0, "borderlineDisagreed": 1}));
}

/// With the source of each of these files, ten lines long.
fn with_source(rows: &[Value], files: &[&str]) -> Workspace {
    let workspace = Workspace::with_rows(rows);
    files.iter().for_each(|file| _ = workspace.write(&format!("corpus/app/source/{file}"), "x\n".repeat(10)));
    workspace
}

#[test]
fn a_finding_that_starts_past_the_end_of_its_file_flags_no_row_with_lines() {
    let rows = [bug("V", "a.ts:9"), safe("S", "b.ts:10")];
    let workspace = with_source(&rows, &["a.ts", "b.ts"]);
    workspace.scan("past/app", &findings(&["a.ts:11", "b.ts:11-12"]));
    workspace.scan("within/app", &findings(&["a.ts:10", "b.ts:10-99"]));
    let [past, within] = [0, 1].map(|flags| json!({"counts": {"tp": flags, "fp": flags, "outOfScope": 2 - 2 * flags}}));
    assert_has(&workspace.scores(), json!({"past": past, "within": within}));
    // Without source, nobody knows where a file ends.
    assert_counts(&rows, &["a.ts:11", "b.ts:11-12"], json!({"tp": 1, "fp": 1}));
}

#[test]
fn a_whole_file_row_takes_a_finding_past_the_end_of_its_file() {
    let workspace = with_source(&[bug("V", "a.ts"), control("k.ts")], &["a.ts", "k.ts"]);
    workspace.scan("tool/app", &findings(&["a.ts:999", "k.ts:999"]));
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 1, "hallucinations": 1, "outOfScope": 0}));
}

#[test]
fn letter_case_plays_no_part_in_a_path_that_leaves_one_known_file() {
    let rows = [bug("1", "lib/User.ts:1"), bug("2", "Twin.ts:1"), bug("3", "twin.ts:1")];
    assert_counts(&rows, &["LIB/user.ts:1", "TWIN.ts:1", "twin.ts:1"], json!({"tp": 2, "fn": 1, "outOfScope": 1}));
}
