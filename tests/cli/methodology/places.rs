//! A row's further places: matching, shadowing and which finding is primary.

use serde_json::json;

use super::{about, also, assert_counts, scored};
use crate::support::*;

#[test]
fn a_further_place_is_matched_as_the_rows_own_is() {
    let rows = [also(bug("V", "prompt.py:5"), &["routes.py:23", "jobs.py:40-44"])];
    for (at, tp) in [("routes.py:23", 1), ("routes.py:28", 1), ("routes.py:29", 0), ("jobs.py:42", 1), ("jobs.py", 0)] {
        assert_counts(&rows, &[at], json!({"tp": tp, "fn": 1 - tp, "outOfScope": 1 - tp}));
    }
}

#[test]
fn a_row_has_one_verdict_however_many_of_its_places_are_flagged() {
    let places = ["a.ts:1", "b.ts:1"];
    assert_counts(&[also(bug("V", "a.ts:1"), &["b.ts:1"])], &places, json!({"tp": 1, "primary": 1, "repeats": 1}));
    assert_counts(&[also(safe("S", "a.ts:1"), &["b.ts:1"])], &places, json!({"fp": 1, "falseAlarmFindings": 2}));
    assert_counts(&[also(safe("S", "a.ts:1"), &["b.ts:1"])], &[], json!({"tn": 1}));
}

#[test]
fn a_finding_flags_every_row_with_a_place_that_it_overlaps() {
    let rows = [also(bug("1", "a.ts:1"), &["call.ts:10", "call.ts:12"]), also(bug("2", "b.ts:1"), &["call.ts:10"])];
    assert_counts(&rows, &["call.ts:10-12"], json!({"tp": 2, "primary": 1, "repeats": 0}));
}

#[test]
fn failing_an_overlap_a_finding_flags_the_row_of_the_one_nearest_place() {
    let rows = [also(bug("V", "a.ts:1"), &["b.ts:20"]), safe("S", "b.ts:24")];
    for (at, tp) in [("b.ts:21", 1), ("b.ts:22", 1), ("b.ts:23", 0)] {
        assert_counts(&rows, &[at], json!({"tp": tp, "fp": 1 - tp}));
    }
}

#[test]
fn of_two_bugs_equally_near_the_one_whose_place_starts_first_is_flagged() {
    let rows = [also(bug("1", "a.ts:1"), &["c.ts:14"]), about("xss", also(bug("2", "b.ts:1"), &["c.ts:10"]))];
    let found = json!({"injection": {"counts": {"tp": 0}}, "xss": {"counts": {"tp": 1}}});
    assert_has(&scored(&rows, &findings(&["c.ts:12"]))["categories"], found);
}

#[test]
fn a_safe_row_is_shadowed_if_any_of_its_places_overlaps_any_place_of_a_bug() {
    let vulnerable = also(bug("V", "a.ts:10"), &["helper.ts:5-8"]);
    for (place, counted) in [("a.ts:10", 0), ("helper.ts:8-9", 0), ("helper.ts:9", 1), ("helper.ts:4", 1)] {
        assert_counts(&[vulnerable.clone(), safe("S", place)], &[], json!({"tn": counted}));
        let rows = [vulnerable.clone(), also(safe("S", "s.ts:1"), &[place])];
        assert_counts(&rows, &["s.ts:1"], json!({"fp": counted, "tn": 0, "outOfScope": 1 - counted}));
    }
}

#[test]
fn a_bug_within_a_wider_one_does_not_cut_the_wider_ones_shadow_short() {
    let rows = [
        bug("1", "a.ts:10-30"),
        bug("2", "a.ts:12"),
        bug("3", "a.ts:50"),
        safe("in", "a.ts:25"),
        safe("out", "a.ts:40"),
    ];
    assert_counts(&rows, &["a.ts:25"], json!({"fp": 0, "tn": 1}));
}

#[test]
fn a_borderline_row_shadows_nothing() {
    let rows = [borderline(also(bug("B", "a.ts:1"), &["b.ts:1"])), safe("S", "b.ts:1")];
    assert_counts(&rows, &["b.ts:1"], json!({"fp": 1, "borderlineAgreed": 1, "falseAlarmFindings": 1}));
}

// In the tests below two bugs want one finding. If the bug that has a second choice takes it, the other gets none.

#[test]
fn rows_take_primary_findings_in_the_order_of_their_own_place_and_not_of_a_further_one() {
    for (file, primary) in [("b.ts", 1), ("z.ts", 2)] {
        let with_a_choice = also(bug("1", &format!("{file}:1")), &["a.ts:1", "shared.ts:10"]);
        let rows = [with_a_choice, also(bug("2", "n.ts:1"), &["shared.ts:10"])];
        assert_counts(&rows, &["shared.ts:10", &format!("{file}:3")], json!({"tp": 2, "primary": primary}));
    }
}

#[test]
fn rows_with_the_same_own_place_take_primary_findings_in_the_order_of_their_ids() {
    for (id, primary) in [("1", 1), ("3", 2)] {
        let rows = [also(bug(id, "a.ts:1"), &["b.ts:10"]), bug("2", "a.ts:1")];
        assert_counts(&rows, &["a.ts:1", "b.ts:12"], json!({"tp": 2, "primary": primary}));
    }
}

#[test]
fn a_findings_fit_is_that_to_its_best_place_of_the_row() {
    let rows = [also(bug("1", "a.ts:10"), &["a.ts:50-52"]), bug("2", "a.ts:11")];
    assert_counts(&rows, &["a.ts:9-11", "a.ts:50-52"], json!({"tp": 2, "primary": 2}));
    assert_counts(&rows, &["a.ts:9-11", "a.ts:48-54"], json!({"tp": 2, "primary": 1}));
}

#[test]
fn of_two_findings_that_fit_equally_well_the_one_in_the_lower_file_is_primary() {
    for (further, primary) in [("a.ts:10", 2), ("z.ts:10", 1)] {
        let rows = [also(bug("1", "m.ts:10"), &[further]), bug("2", "m.ts:10-11")];
        assert_counts(&rows, &["m.ts:10", further], json!({"tp": 2, "primary": primary}));
    }
}
