//! Lines and CWEs in each spelling, and the fields that may hold anything.

use serde_json::{Value, json};

use super::{at, inspect, refusal, sarif};
use crate::support::*;

#[test]
fn a_line_of_0_or_below_is_no_line_and_a_word_is_an_error() {
    let lines =
        [json!(0), json!(-1), json!(null), json!("42"), json!(42.0)].map(|line| json!({"file": "a", "line": line}));
    let read = [json!(null), json!(null), json!(null), json!(42), json!(42)].map(|line| json!({"lineStart": line}));
    assert_has(&inspect(json!({"findings": lines})), json!({"findings": read}));
    assert_says(
        &refusal(json!({"findings": [{"file": "a", "line": "top"}]}), ""),
        &["expected a line number", "findings[0].line"],
    );
}

#[test]
fn a_span_that_ends_at_column_1_stops_a_line_short_in_sarif_and_gitleaks() {
    let locations = [5, 3].map(|end| at(json!({"uri": "a"}), json!({"startLine": 3, "endLine": end, "endColumn": 1})));
    assert_has(
        &sarif(json!({"results": [{"locations": locations}]})),
        json!({"findings": [{"lineEnd": 4}, {"lineEnd": 3}]}),
    );
    assert_has(
        &inspect(json!([{"File": "a", "StartLine": 3, "EndLine": 5, "EndColumn": 1}])),
        json!({"findings": [{"lineEnd": 4}]}),
    );
}

#[test]
fn gitleaks_7_and_trufflehog_among_log_lines_are_read() {
    assert_has(
        &inspect(json!([{"line": "the text", "lineNumber": 7, "file": "a", "rule": "r"}])),
        json!({"findings": [{"lineStart": 7, "rule": "r"}]}),
    );
    let lines = format!(
        "{}\n{}\n",
        json!({"level": "info-0", "msg": "running"}),
        json!({"SourceMetadata": {"Data": {"Filesystem": {"file": "a"}}}})
    );
    assert_has(&inspect(lines), json!({"status": "complete", "findings": [{"file": "a", "lineStart": null}]}));
}

#[test]
fn a_gitlab_cwe_can_be_text_a_number_or_a_word() {
    let identifiers = [json!("79"), json!(89), json!("none")].map(|value| json!({"type": "CWE", "value": value}));
    assert_has(
        &inspect(json!({"vulnerabilities": [{"location": {"file": "a"}, "identifiers": identifiers}]})),
        json!({"findings": [{"cwe": [79, 89]}]}),
    );
}

#[test]
fn getdebugs_second_cwe_is_read() {
    let record = json!({"filePath": "a", "lineStart": 1, "cwe": "CWE-94", "secondaryCwe": "CWE-78"});
    assert_eq!(inspect(record)["findings"][0]["cwe"], json!([78, 94]));
}

/// Files with one finding on line 3, and `"?"` wherever a reader looks at something that is not its place.
fn with_gaps() -> [Value; 9] {
    let place = at(json!({"uri": "a", "index": "?", "uriBaseId": "?"}), json!({"startLine": 3, "endColumn": "?"}));
    let rule =
        json!({"id": "r", "relationships": "?", "properties": "?", "messageStrings": "?", "defaultConfiguration": "?"});
    let result = json!({"ruleId": "r", "ruleIndex": "?", "rule": "?", "message": "?", "level": "?", "taxa": "?", "properties": "?", "locations": [place]});
    let run = json!({"tool": {"driver": {"name": "?", "rules": [rule, "?"]}, "extensions": "?"}, "invocations": "?", "artifacts": "?", "taxonomies": "?", "results": [result]});
    [
        json!({"summary": "?", "errors": "?", "analysis_summary": "?", "findings": [{"file": "a", "line": 3, "message": "?", "severity": "?", "cwe": "?"}]}),
        json!({"version": "2.1.0", "runs": [run]}),
        json!({"errors": "?", "paths": "?", "results": [{"path": "a", "start": {"line": 3}, "extra": {"message": "?", "metadata": "?"}}]}),
        json!({"errors": "?", "metrics": "?", "results": [{"test_id": "r", "filename": "a", "line_number": 3, "issue_cwe": "?", "issue_text": "?"}]}),
        json!([{"filePath": "a", "suppressedMessages": "?", "messages": [{"ruleId": "r", "line": 3, "fatal": "?", "severity": "?", "message": "?"}]}]),
        json!([{"File": "a", "StartLine": 3, "EndColumn": "?", "RuleID": "?"}]),
        json!({"SourceMetadata": {"Data": {"Git": {"file": "a", "line": 3}}}, "DetectorName": "?", "bytes": "?"}),
        json!({"scan": "?", "vulnerabilities": [{"location": {"file": "a", "start_line": 3}, "identifiers": "?", "name": "?"}]}),
        json!({"paging": "?", "issues": [{"component": "p:a", "line": 3, "rule": "r", "ruleKey": "?", "key": "?", "severity": "?", "message": "?"}]}),
    ]
}

#[test]
fn a_field_that_is_not_scored_may_have_any_type_escape_or_depth() {
    let deep_list = "[".repeat(50_000) + &"]".repeat(50_000);
    let deep_object = r#"{"":"#.repeat(50_000) + "1" + &"}".repeat(50_000);
    for file in with_gaps() {
        for value in
            ["null", "-1.5", "true", "[null, 7]", r#""cut \ud83d""#, r#"{"\udce9": []}"#, &deep_list, &deep_object]
        {
            let read = inspect(file.to_string().replace(r#""?""#, value));
            assert_has(&read["findings"], json!([{"file": "a", "lineStart": 3}]));
        }
    }
}

#[test]
fn bytes_that_are_not_utf_8_do_not_stop_a_scan() {
    let scan = b"{\"findings\": [{\"file\": \"a\", \"line\": 3, \"message\": \"caf\xe9\"}]}";
    let read = Workspace::empty().write("scan", scan).ok("inspect scan --json").json();
    assert_has(&read["findings"], json!([{"lineStart": 3}]));
}
