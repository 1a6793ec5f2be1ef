//! Which messages are shown, and what is taken out of them.

use serde_json::{Value, json};

use super::MARKER;
use crate::support::*;

fn explained(found: &[Value], info: &Value) -> String {
    let workspace = Workspace::with_rows(&[bug("1", "a.py:3")]);
    workspace.scan("tool/app", found).run_file("tool", info).ok("explain tool app").stdout
}

fn saying(at: &str, message: &str) -> Value {
    with(finding(at), json!({"message": message}))
}

#[test]
fn without_source_a_rule_a_category_or_a_message_can_show_that_a_credential_is_quoted() {
    let about = |fields| with(saying("a.py:3", MARKER), fields);
    let found = [
        about(json!({"rule": "no-secrets/no-secrets"})),
        about(json!({"rule": "detect-AWS-ApiKey"})),
        about(json!({"rule": "jwt_token"})),
        about(json!({"category": "weak-credentials"})),
        with(saying("a.py:3", &format!("Possible hardcoded password: {MARKER}")), json!({"rule": "S105"})),
        with(saying("a.py:3", "The form has no CSRF token"), json!({"rule": "csrf"})),
    ];
    let shown = explained(&found, &json!({}));
    assert!(shown.contains("no CSRF token") && !shown.contains(MARKER), "{shown}");
}

#[test]
fn a_secret_scanner_is_known_by_its_runs_tool_whatever_the_format() {
    let found = [saying("a.py:3", MARKER)];
    assert!(explained(&found, &json!({"tool": "Linter"})).contains(MARKER));
    assert!(!explained(&found, &json!({"tool": "Gitleaks"})).contains(MARKER));
}

#[test]
fn a_root_is_stripped_from_messages_whether_given_or_inferred() {
    let root = format!("/home/{MARKER}/app");
    let found = [saying(&format!("{root}/a.py:3"), &format!("flows from file://{root}/b.py to {root}/a.py:3"))];
    for info in [json!({}), json!({"root": root})] {
        assert_says(&explained(&found, &info), &["flows from b.py to a.py:3"]);
    }
}

#[test]
fn a_message_about_a_file_outside_the_fixture_is_withheld() {
    let file = format!("/home/{MARKER}/other.py");
    let shown = explained(&[finding("a.py:3"), saying(&format!("{file}:1"), &format!("in {file}"))], &json!({}));
    assert!(shown.contains("…/other.py") && !shown.contains(MARKER), "{shown}");
}
