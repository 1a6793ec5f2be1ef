//! Further places, `control` and settings that make no sense are refused, with their cause.

use serde_json::{Value, json};

use super::also;
use crate::support::*;

/// Beside a known-safe `k.ts`, in a fixture whose files have ten lines.
#[track_caller]
fn assert_refused(row: Value, phrases: &[&str]) {
    let report = super::with_source(&[row, control("k.ts")], &["a.ts", "routes.ts", "k.ts"]).fails("check");
    assert_says(&report, phrases);
    assert_says(&report, &["corpus/app/truth.json:"]);
}

#[test]
fn a_further_place_must_be_in_the_source() {
    let at = |place| also(bug("V", "a.ts:1"), &["a.ts:2", place]);
    assert_refused(at("route.ts:1"), &["`route.ts` is not in source/", "did you mean `routes.ts`?"]);
    assert_refused(at("routes.ts:9-11"), &["runs to line 11, past the end of `routes.ts`"]);
    assert_refused(at("../routes.ts:1"), &["is not within the fixture"]);
}

#[test]
fn a_further_place_cannot_be_in_a_known_safe_file_with_or_without_source() {
    let (row, message) = (also(bug("V", "a.ts:1"), &["k.ts:1"]), "row `V` has a place in a known-safe file");
    assert_refused(row.clone(), &[message]);
    assert_says(&Workspace::with_rows(&[row, control("k.ts")]).fails("check"), &[message]);
}

#[test]
fn a_further_place_has_a_line_or_a_span_and_nothing_else() {
    let cases = [
        (json!({}), "the place names no lines"),
        (json!({"line": 0}), "0 is not a line"),
        (json!({"lineStart": 3}), "the span has no `lineEnd`"),
        (json!({"lineStart": 3, "lineEnd": 2}), "the span is reversed"),
        (json!({"line": 1, "lineStart": 1, "lineEnd": 2}), "two shapes"),
        (json!({"line": 1, "wholeFile": true}), "unknown key `wholeFile`"),
    ];
    for (lines, message) in cases {
        assert_refused(with(bug("V", "a.ts:1"), json!({"also": [with(finding("routes.ts"), lines)]})), &[message]);
    }
}

#[test]
fn a_whole_file_row_has_no_further_places() {
    assert_refused(also(bug("V", "a.ts"), &["routes.ts:1"]), &["a whole-file row cannot have further places"]);
}

#[test]
fn only_a_safe_whole_file_row_can_be_a_control() {
    for value in [true, false] {
        assert_refused(
            with(safe("S", "a.ts:1"), json!({"control": value})),
            &["a row with lines cannot have `control`"],
        );
    }
    for row in [bug("V", "a.ts"), borderline(safe("B", "a.ts"))] {
        assert_refused(
            with(row, json!({"control": true})),
            &["only a safe row that is not borderline can be a control"],
        );
    }
}

#[test]
fn a_safe_file_that_is_no_control_needs_a_category() {
    assert_refused(with(control("a.ts"), json!({"id": "S", "control": false})), &["the row has no `category`"]);
}

#[test]
fn an_unknown_way_to_match_is_refused() {
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    let report = workspace.write("codesecbench.toml", "scoring.match = 'categroy'").fails("check");
    assert_says(&report, &["cannot match by `categroy`", "did you mean `category`?"]);
}
