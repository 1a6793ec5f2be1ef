//! Which files are scans, and what is said of those that are not.

use serde_json::json;

use super::{inspect, inspect_with, refusal, samples};
use crate::support::*;

#[test]
fn each_format_is_recognised_and_gives_the_same_finding() {
    for (format, sample) in samples() {
        let end = if format == "trufflehog" { 3 } else { 4 };
        let expected = json!({"format": format, "status": "complete", "skipped": 0, "findings": [{"file": "src/a.py", "lineStart": 3, "lineEnd": end, "rule": "r"}]});
        assert_has(&inspect(sample), expected);
    }
}

#[test]
fn unrelated_json_is_an_error_that_lists_the_formats() {
    for text in
        ["{}", r#"{"name": "app", "version": "1.2.3"}"#, r#"{"results": [{"id": 1}]}"#, "[1]", "42", r#"{"runs": []}"#]
    {
        assert_says(&refusal(text, ""), &["not in a known scanner format", "sarif", "gitleaks"]);
    }
}

#[test]
fn a_declared_format_never_makes_another_kind_of_file_a_scan() {
    for (declared, _) in samples() {
        assert_says(&refusal("{}", &format!("--format {declared}")), &["error"]);
        for (_, sample) in samples().into_iter().filter(|(format, _)| *format != declared) {
            assert_says(&refusal(sample, &format!("--format {declared}")), &["error"]);
        }
    }
}

#[test]
fn an_empty_list_is_clean_but_nothing_and_null_are_only_where_the_format_says_so() {
    let clean = json!({"status": "complete", "findings": []});
    assert_has(&inspect("[ ]\n"), clean.clone());
    for (text, format) in [("", "getdebug"), ("\n", "trufflehog"), ("null\n", "gitleaks")] {
        assert_has(&inspect_with(text, &format!("--format {format}")), clean.clone());
        assert_says(&refusal(text, ""), &["the scan is empty"]);
        assert_says(&refusal(text, "--format sarif"), &["the scan is empty"]);
    }
}

#[test]
fn a_cut_off_end_or_text_around_the_json_is_an_error_with_its_line() {
    for (_, sample) in samples() {
        let text = format!("{sample:#}");
        assert_says(&refusal(&text[..text.len() - 3], ""), &["cut off"]);
        assert_says(&refusal(format!("Scanning…\n{text}"), ""), &["not valid JSON", "scan:1"]);
        assert_says(&refusal(format!("{sample}\nDone."), ""), &["not valid JSON", "scan:2"]);
    }
}

#[test]
fn a_scan_over_512_mb_is_refused_unread() {
    let workspace = Workspace::empty();
    std::fs::File::create(workspace.path("scan")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_says(&workspace.fails("inspect scan"), &["larger than 512 MB"]);
}

#[test]
fn another_tools_file_is_refused_though_it_has_a_formats_keys() {
    for file in [
        json!({"ok": false, "vulnerabilities": [], "infrastructureAsCodeIssues": [{"lineNumber": 1}]}),
        json!({"bomFormat": "CycloneDX", "version": 1, "vulnerabilities": []}),
        json!({"version": "15.0.0", "vulnerabilities": [{"location": {"hostname": "example.org"}}]}),
        json!({"version": "1.0.3", "results": {"a.py": [{"line_number": 1}]}}),
    ] {
        assert_says(&refusal(file, ""), &["not in a known scanner format", "SARIF"]);
    }
}

#[test]
fn a_record_of_the_wrong_shape_is_refused_with_the_key_at_fault() {
    let region = json!({"physicalLocation": {"artifactLocation": {"uri": "a"}, "region": {"line": 3}}});
    for (file, key) in [
        (json!({"findings": [{"file": "a", "line": 1}, {"file": "a", "start_line": 3}]}), "`start_line`"),
        (json!({"findings": [{"file": "a", "lineno": "2"}]}), "`lineno`"),
        (json!({"findings": [{"file": "a", "Line": 2}]}), "`Line`"),
        (json!({"findings": [{"file": "a", "location": {"line": 2}}]}), "`location`"),
        (json!({"findings": [{"path": "a"}]}), "`file`"),
        (json!({"results": [{"check_id": "r", "path": "a", "line": 3}]}), "`start.line`"),
        (json!({"results": [{"test_id": "r", "filename": "a", "line": 3}]}), "`line_number`"),
        (json!([{"filePath": "a", "messages": [{"ruleId": "r", "loc": {"start": {"line": 3}}}]}]), "`line`"),
        (json!([{"RuleID": "r", "File": "a", "Line": 3}]), "`StartLine`"),
        (json!({"filePath": "a", "line": 3}), "`lineStart`"),
        (json!({"vulnerabilities": [{"location": {"file": "a", "line": 3}}]}), "`start_line`"),
        (json!({"issues": [{"component": "login", "file": "a", "line": 3}]}), "`rule`"),
        (json!({"version": "2.1.0", "runs": [{"results": [{"file": "a", "line": 3}]}]}), "`locations`"),
        (json!({"version": "2.1.0", "runs": [{"results": [{"locations": [region]}]}]}), "`startLine`"),
    ] {
        assert_says(&refusal(file, ""), &["does not fit its format", key]);
    }
}

#[test]
fn a_count_or_an_empty_list_under_another_formats_key_hides_no_findings() {
    let found = json!([{"check_id": "r", "path": "a"}]);
    for key in ["findings", "issues", "vulnerabilities", "runs"] {
        for value in [json!(1), json!([])] {
            assert_has(&inspect(json!({key: value, "results": found})), json!({"format": "semgrep", "findings": [{}]}));
        }
    }
}

#[test]
fn a_bare_list_of_findings_is_native() {
    let expected = json!({"format": "native", "findings": [{"file": "a", "lineStart": 3}, {"file": "b"}]});
    assert_has(&inspect(json!(findings(&["a:3", "b"]))), expected);
}

#[test]
fn xml_csv_a_compressed_file_and_a_markdown_fence_are_refused_by_name() {
    let files: [(&[u8], _); 5] = [
        (b"<?xml version=\"1.0\"?>\n<results/>", ["XML", "SARIF"]),
        (b"\"file\";\"line\"\r\na.py;3\r\n", ["CSV", "SARIF"]),
        (b"\x1f\x8b\x08\x00", ["compressed", "unpack"]),
        (b"Here they are:\n```json\n[]\n```\n", ["Markdown fence", "only the JSON"]),
        (b"Scanning, please wait\n[]", ["not valid JSON", "log lines"]),
    ];
    for (bytes, phrases) in files {
        assert_says(&Workspace::empty().write("scan", bytes).fails("inspect scan"), &phrases);
    }
}
