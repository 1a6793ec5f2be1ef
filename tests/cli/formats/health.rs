//! A tool's own trouble is never a finding, and never a clean scan.

use serde_json::{Value, json};

use super::{inspect, inspect_with, sarif};
use crate::support::*;

#[track_caller]
fn assert_statuses<const N: usize>(files: [(Value, &str); N]) {
    for (file, status) in files {
        assert_eq!(inspect(&file)["status"], status, "{file}");
    }
}

#[test]
fn a_native_scan_that_reports_errors_or_gave_up_is_not_complete() {
    assert_statuses([
        (json!({"findings": [{"file": "a"}], "errors": ["rate limit"]}), "partial"),
        (json!({"findings": [], "errors": ["rate limit"]}), "failed"),
        (json!({"findings": [], "error": {"message": "rate limit"}}), "failed"),
        (json!({"findings": [], "analysis_summary": {"review_completed": false}}), "failed"),
        (json!({"findings": [], "analysis_summary": {"files_reviewed": 0}}), "failed"),
        (json!({"findings": [], "analysis_summary": {"files_reviewed": 3, "review_completed": true}}), "complete"),
        (json!({"findings": [], "errors": [], "error": null}), "complete"),
        (json!({"findings": [], "errors": 0, "error": false}), "complete"),
        (json!({"findings": [], "errors": {}, "error": ""}), "complete"),
    ]);
    let schema = Workspace::empty().ok("schema findings").json();
    assert_eq!(schema["properties"]["errors"]["items"]["type"], "string");
}

#[test]
fn semgreps_warnings_make_a_scan_partial_and_its_errors_fail_one_without_results() {
    let found = json!([{"check_id": "r", "path": "a"}]);
    assert_statuses([
        (json!({"results": found, "errors": [{"level": "error"}]}), "partial"),
        (json!({"results": [], "errors": [{"level": "error"}]}), "failed"),
        (json!({"errors": [{"level": "error"}]}), "failed"),
        (json!({"results": [], "errors": ["no level"]}), "failed"),
        (json!({"results": [], "errors": [{"level": "warn", "type": "Timeout"}]}), "partial"),
        (json!({"results": [], "skipped_rules": [{"rule_id": "r"}]}), "partial"),
        (json!({"results": [], "errors": [{"level": "info"}], "paths": {"scanned": ["a"]}}), "complete"),
        (json!({"results": [], "paths": {"scanned": []}}), "failed"),
        (json!({"results": found, "paths": {"scanned": []}}), "complete"),
    ]);
}

#[test]
fn a_linter_has_failed_if_it_read_no_file_and_is_partial_if_it_read_some() {
    let unparsed = json!({"filePath": "a", "messages": [{"ruleId": null, "fatal": true}]});
    let ignored = json!({"filePath": "b", "messages": [{"message": "File ignored because outside of base path."}]});
    let clean = json!({"filePath": "c", "messages": []});
    let bandit = |errors: Value, metrics: Value| json!({"errors": errors, "metrics": metrics, "results": []});
    assert_statuses([
        (json!([unparsed]), "failed"),
        (json!([ignored]), "failed"),
        (json!([unparsed, ignored]), "failed"),
        (json!([unparsed, clean]), "partial"),
        (json!([ignored, clean]), "complete"),
        (bandit(json!([]), json!({"_totals": {"loc": 0}})), "failed"),
        (bandit(json!([]), json!({"a": {}, "_totals": {"loc": 9}})), "complete"),
        (bandit(json!([{"filename": "a"}]), json!({"a": {}, "_totals": {"loc": 9}})), "failed"),
        (bandit(json!([{"filename": "a"}]), json!({"a": {}, "b": {}, "_totals": {"loc": 9}})), "partial"),
    ]);
}

#[test]
fn gitlab_sonarqube_and_trufflehog_report_trouble_in_their_own_ways() {
    let gitlab = |scan: Value| json!({"version": "15.0.0", "vulnerabilities": [], "scan": scan});
    assert_statuses([
        (gitlab(json!({"status": "failure"})), "failed"),
        (gitlab(json!({"status": "success", "messages": [{"level": "fatal"}]})), "failed"),
        (gitlab(json!({"status": "success", "messages": [{"level": "warn"}]})), "partial"),
        (gitlab(json!({"status": "success", "messages": [{"level": "info"}]})), "complete"),
        (gitlab(json!({"status": "success", "partial_scan": {"mode": "differential"}})), "partial"),
        (json!({"vulnerabilities": null, "scan": {"status": "success"}}), "complete"),
        (json!({"issues": [], "errors": [{"msg": "no access"}]}), "failed"),
        (json!({"issues": [], "total": 3}), "partial"),
    ]);
    let finished = |bytes| json!({"level": "info-0", "msg": "finished scanning", "bytes": bytes});
    for (log, status) in [(json!({"level": "error"}), "failed"), (finished(0), "failed"), (finished(90), "complete")] {
        assert_eq!(inspect_with(&log, "--format trufflehog")["status"], status, "{log}");
    }
}

#[test]
fn sarif_is_judged_by_its_invocations() {
    let run = |results: Value, invocation: Value| json!({"version": "2.1.0", "runs": [{"results": results, "invocations": [invocation]}]});
    let notified = |level, id| json!({"executionSuccessful": true, "toolExecutionNotifications": [{"level": level, "descriptor": {"id": id}}]});
    assert_statuses([
        (json!({"version": "2.1.0", "runs": null}), "failed"),
        (json!({"version": "2.1.0", "runs": [{}]}), "failed"),
        (run(json!(null), json!({"executionSuccessful": true})), "complete"),
        (run(json!(null), notified("error", "x")), "failed"),
        (run(json!([]), notified("warning", "Timeout")), "partial"),
        (run(json!([]), notified("warning", "deprecated-option")), "complete"),
        (run(json!([{"ruleId": "r"}]), json!({"executionSuccessful": false})), "partial"),
    ]);
}

#[test]
fn what_a_tool_says_of_itself_is_skipped_in_every_format() {
    let expected = json!({"status": "partial", "skipped": 1, "findings": [{"rule": "r"}]});
    let not_found = "Definition for rule 'x/y' was not found.";
    let messages = json!([{"ruleId": "x/y", "line": 1, "message": not_found}, {"ruleId": "r", "line": 2}]);
    assert_has(&inspect(json!([{"filePath": "a", "messages": messages}])), expected.clone());
    let issues = ["python:ParsingError", "r"].map(|rule| json!({"component": "p:a", "rule": rule}));
    assert_has(&inspect(json!({"issues": issues})), expected.clone());
    for notice in [
        json!({"ruleId": "x/y", "message": {"text": not_found}}),
        json!({"ruleId": "invalid-syntax"}),
        json!({"ruleId": null, "message": {"text": "SyntaxError: Expected an expression"}}),
        json!({"ruleId": "OXL0001", "level": "error"}),
        json!({"ruleId": "internalError/io"}),
    ] {
        assert_has(&sarif(json!({"results": [notice, {"ruleId": "r"}]})), expected.clone());
    }
    assert_has(
        &sarif(json!({"results": [{"ruleId": "suppressions/unused"}]})),
        json!({"status": "complete", "skipped": 1, "findings": []}),
    );
}

#[test]
fn sonarqube_counts_a_repeated_page_once_and_skips_resolved_issues() {
    let page = |key, status| json!({"paging": {"total": 2}, "issues": [{"key": key, "component": "p:a", "rule": "r", "issueStatus": status}]});
    let (first, second) = (page("1", "OPEN"), page("2", "FALSE_POSITIVE"));
    assert_has(&inspect(format!("{first}{first}")), json!({"status": "partial", "findings": [{}]}));
    assert_has(&inspect(format!("{first}{second}")), json!({"status": "complete", "skipped": 1, "findings": [{}]}));
}

#[test]
fn semgrep_skips_ignored_results_and_keeps_those_with_one_fingerprint() {
    let result = |is_ignored| json!({"check_id": "r", "path": "a", "extra": {"is_ignored": is_ignored, "fingerprint": "requires login", "metadata": {"cwe": "CWE-95: Eval"}}});
    assert_has(
        &inspect(json!({"results": [result(true), result(false), result(false)]})),
        json!({"skipped": 1, "findings": [{"cwe": [95]}, {}]}),
    );
}

#[test]
fn sonarqube_pages_are_joined_and_a_missing_one_is_a_warning() {
    let page = |resolution: Value| json!({"paging": {"total": 2}, "hotspots": [{"component": "app:a.ts", "ruleKey": "r", "line": 1, "resolution": resolution}]});
    let both = format!("{}{}", page(json!(null)), page(json!("SAFE")));
    assert_has(
        &inspect(both),
        json!({"status": "complete", "skipped": 1, "findings": [{"file": "a.ts", "rule": "r"}]}),
    );
    let workspace = Workspace::with_rows(&[bug("1", "a.ts:1")]);
    assert_says(
        &workspace.json("results/tool/app.json", &page(json!(null))).ok("check").stderr,
        &["fewer records than their `paging.total`"],
    );
}
