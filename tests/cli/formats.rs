//! Each scanner format and its quirks, through `inspect`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::*;

/// In each sample, this is in every field that can hold a secret.
pub(crate) const MARKER: &str = "PLANTED";

/// Each format's name, and a file with one finding on lines 3 to 4 of `src/a.py` (line 3, for TruffleHog).
pub(crate) fn samples() -> [(&'static str, Value); 10] {
    let m = MARKER;
    let region = json!({"startLine": 3, "endLine": 4, "snippet": {"text": m}});
    let location = json!({"physicalLocation": {"artifactLocation": {"uri": "src/a.py"}, "region": region, "contextRegion": {"startLine": 1, "snippet": {"text": m}}}});
    let result =
        json!({"ruleId": "r", "message": {"text": "m"}, "locations": [location], "partialFingerprints": {"email": m}});
    [
        (
            "native",
            json!({"findings": [{"file": "src/a.py", "lineStart": 3, "lineEnd": 4, "rule": "r", "snippet": m}]}),
        ),
        (
            "sarif",
            json!({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "t"}}, "artifacts": [{"contents": {"text": m}}], "results": [result]}]}),
        ),
        (
            "semgrep",
            json!({"results": [{"check_id": "r", "path": "src/a.py", "start": {"line": 3}, "end": {"line": 4, "col": 1}, "extra": {"lines": m, "fix": m, "metavars": {"$X": m}}}], "errors": [{"level": "warn", "message": m}]}),
        ),
        (
            "bandit",
            json!({"errors": [], "results": [{"code": m, "filename": "./src/a.py", "line_number": 4, "line_range": [3, 4], "test_id": "r"}]}),
        ),
        (
            "eslint",
            json!([{"filePath": "src/a.py", "messages": [{"ruleId": "r", "line": 3, "endLine": 4, "fix": {"text": m}}], "source": m}]),
        ),
        (
            "gitleaks",
            json!([{"RuleID": "r", "File": "src/a.py", "StartLine": 3, "EndLine": 4, "Secret": m, "Match": m, "Author": m, "Email": m, "Message": m, "Description": m}]),
        ),
        (
            "trufflehog",
            json!({"SourceMetadata": {"Data": {"Git": {"file": "src/a.py", "line": 3, "email": m}}}, "DetectorName": "r", "Raw": m, "RawV2": m, "Redacted": m}),
        ),
        (
            "getdebug",
            json!({"filePath": "src/a.py", "lineStart": 3, "lineEnd": 4, "category": "r", "snippet": m, "title": m, "explanation": m}),
        ),
        (
            "gitlab",
            json!({"version": "15.0.0", "vulnerabilities": [{"location": {"file": "src/a.py", "start_line": 3, "end_line": 4}, "identifiers": [{"type": "x", "value": "r"}], "raw_source_code_extract": m, "description": m}]}),
        ),
        (
            "sonarqube",
            json!({"paging": {"total": 1}, "issues": [{"component": "org:app:src/a.py", "project": "org:app", "rule": "r", "textRange": {"startLine": 3, "endLine": 4}, "author": m}]}),
        ),
    ]
}

fn inspect_with(text: impl ToString, options: &str) -> Value {
    Workspace::empty().write("scan", text.to_string()).ok(&format!("inspect scan --json {options}")).json()
}

fn inspect(text: impl ToString) -> Value {
    inspect_with(text, "")
}

fn refusal(text: impl ToString, options: &str) -> String {
    Workspace::empty().write("scan", text.to_string()).fails(&format!("inspect scan {options}"))
}

fn sarif(run: Value) -> Value {
    inspect(json!({"version": "2.1.0", "runs": [run]}))
}

fn at(artifact: Value, region: Value) -> Value {
    json!({"physicalLocation": {"artifactLocation": artifact, "region": region}})
}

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
fn errors_make_a_scan_partial_beside_results_and_failed_without() {
    let found = json!([{"check_id": "r", "path": "a"}]);
    let parse_error = json!({"ruleId": null, "fatal": true});
    for (file, status) in [
        (json!({"results": found, "errors": [{"level": "error"}]}), "partial"),
        (json!({"results": [], "errors": [{"level": "error"}]}), "failed"),
        (json!({"errors": [{"level": "error"}]}), "failed"),
        (json!({"results": [], "errors": [{"message": "no level"}]}), "failed"),
        (json!({"results": [], "errors": [{"level": "warn"}]}), "complete"),
        (json!({"errors": [{"reason": "syntax"}], "metrics": {"_totals": {}}, "results": []}), "failed"),
        (json!([{"filePath": "a", "messages": [parse_error]}]), "failed"),
        (json!([{"filePath": "a", "messages": [parse_error, {"ruleId": "r"}]}]), "partial"),
        (json!({"vulnerabilities": [], "scan": {"status": "failure"}}), "failed"),
        (json!({"vulnerabilities": null, "scan": {"status": "success"}}), "complete"),
        (json!({"version": "2.1.0", "runs": null}), "failed"),
        (json!({"version": "2.1.0", "runs": [{}]}), "failed"),
        (
            json!({"version": "2.1.0", "runs": [{"results": [], "invocations": [{"executionSuccessful": true, "toolConfigurationNotifications": [{"level": "error"}]}]}]}),
            "failed",
        ),
        (
            json!({"version": "2.1.0", "runs": [{"results": [{}], "invocations": [{"executionSuccessful": false}]}]}),
            "partial",
        ),
    ] {
        assert_eq!(inspect(&file)["status"], status, "{file}");
    }
}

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
fn sarif_skips_what_is_suppressed_passed_absent_or_unparsed() {
    let skipped = [
        json!({"kind": "pass"}),
        json!({"baselineState": "absent"}),
        json!({"suppressions": [{}]}),
        json!({"suppressions": [{"status": "accepted"}]}),
        json!({"ruleId": "invalid-syntax"}),
    ];
    let kept = [
        json!({"suppressions": []}),
        json!({"suppressions": [{"status": "rejected"}]}),
        json!({"suppressions": [{"state": "underReview"}]}),
        json!({"kind": "fail", "suppressions": null}),
    ];
    assert_has(
        &sarif(json!({"results": ([&skipped[..], &kept].concat())})),
        json!({"skipped": 5, "findings": [{}, {}, {}, {}]}),
    );
}

#[test]
fn sarif_paths_follow_artifacts_and_bases_even_in_a_cycle() {
    let bases = json!({"SRC": {"uri": "src", "uriBaseId": "TOP"}, "TOP": {"uri": "file:///C:/ci/"}, "LOOP": {"uri": "x/", "uriBaseId": "LOOP"}});
    let artifacts = [
        json!({"uri": "a.js", "uriBaseId": "SRC"}),
        json!({"index": 0}),
        json!({"uri": "c.js", "uriBaseId": "LOOP", "index": -1}),
        json!({"uri": "%5Bid%5D/a%2520b.js", "uriBaseId": "UNDEFINED"}),
    ];
    let run = json!({"originalUriBaseIds": bases, "artifacts": [{"location": {"uri": "b.js"}}], "results": [{"locations": artifacts.map(|artifact| at(artifact, json!({"charOffset": 4})))}]});
    let files =
        ["C:/ci/src/a.js", "b.js", "x/c.js", "[id]/a%20b.js"].map(|file| json!({"file": file, "lineStart": null}));
    assert_has(&sarif(run), json!({"findings": files}));
}

#[test]
fn a_sarif_uri_stays_raw_where_only_that_is_a_known_file() {
    let workspace = Workspace::with_rows(&[bug("raw", "a%20b.js:1"), bug("encoded", "[id]/c d.js:1")]);
    let locations =
        ["/src/a%20b.js", "/src/%5Bid%5D/c%20d.js"].map(|uri| at(json!({"uri": uri}), json!({"startLine": 1})));
    workspace.json(
        "results/tool/app.sarif",
        &json!({"version": "2.1.0", "runs": [{"results": [{"locations": locations}]}]}),
    );
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 2}));
}

#[test]
fn sarif_rules_are_found_by_id_before_index_and_give_cwes_and_a_category() {
    let taxon = |id: &str, taxonomy: &str| json!({"id": id, "toolComponent": {"name": taxonomy}});
    let tool = json!({
        "driver": {"rules": [{"id": "first", "properties": {"tags": ["external/cwe/cwe-079", "2021"], "category": "xss"}}]},
        "extensions": [{"rules": [{"id": "second", "relationships": [{"target": taxon("89", "CWE")}, {"target": taxon("3", "OWASP")}]}]}],
    });
    let results = json!([
        {"ruleIndex": 0},
        {"ruleId": "second", "ruleIndex": 0},
        {"rule": {"index": 0, "toolComponent": {"index": 0}}, "taxa": [taxon("22", "cwe")], "properties": {"cwe": "CWE-798: Title"}},
    ]);
    let expected = json!([{"rule": "first", "cwe": [79], "category": "xss"}, {"rule": "second", "cwe": [89], "category": null}, {"rule": "second", "cwe": [22, 89, 798]}]);
    assert_has(&sarif(json!({"results": results, "tool": tool}))["findings"], expected);
}

#[test]
fn a_sarif_message_is_filled_in_from_its_rule_and_a_long_one_is_cut() {
    let workspace = Workspace::with_rows(&[bug("1", "a:1")]);
    let results = json!([{"ruleId": "r", "message": {"id": "default", "arguments": ["x", "{0}"]}}, {"message": {"text": "é".repeat(3000)}}]);
    let tool =
        json!({"driver": {"rules": [{"id": "r", "messageStrings": {"default": {"text": "{1} then {0} {kept}"}}}]}});
    workspace
        .json("results/tool/app.sarif", &json!({"version": "2.1.0", "runs": [{"tool": tool, "results": results}]}));
    assert_says(&workspace.ok("explain tool app").stdout, &["{0} then x {kept}", &format!(" {}…", "é".repeat(1999))]);
}

#[test]
fn other_sarif_versions_and_external_files_are_refused_by_name() {
    assert_says(
        &refusal(json!({"version": "1.0.0", "runs": [{"tool": {"name": "t"}, "results": 7}]}), ""),
        &["SARIF 1.x"],
    );
    assert_says(&refusal(json!({"version": "2.0.0-csd.2", "runs": []}), ""), &["SARIF 2.0"]);
    let external = json!({"version": "2.1.0", "runs": [{"externalPropertyFileReferences": {"results": []}}]});
    assert_says(&refusal(external, ""), &["externalPropertyFileReferences"]);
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

#[test]
fn nesting_past_128_is_refused_even_in_a_field_that_is_not_read() {
    let nested =
        |depth: usize| format!(r#"{{"findings": [], "x": {}{}}}"#, "[".repeat(depth - 1), "]".repeat(depth - 1));
    assert_eq!(inspect(nested(128))["status"], "complete");
    assert_says(&refusal(nested(129), ""), &["nested more than 128 deep"]);
    assert_eq!(inspect(json!({"findings": [], "x": format!("\"{}", "[".repeat(500))}))["status"], "complete");
}

#[test]
fn a_scan_over_512_mb_is_refused_unread() {
    let workspace = Workspace::empty();
    std::fs::File::create(workspace.path("scan")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_says(&workspace.fails("inspect scan"), &["larger than 512 MB"]);
}

#[test]
fn a_mutated_file_gives_a_result_or_an_error_and_never_a_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let values = [
        json!(null),
        json!(-1),
        json!(1e300),
        json!(u32::MAX),
        json!("é/../%ff"),
        json!([]),
        json!({}),
        json!([[null]]),
        json!(true),
    ];
    let workspace = Workspace::with_rows(&[bug("1", "src/a.py:3")]);
    for (format, sample) in samples() {
        for trial in 0..300 {
            let mut file = sample.clone();
            let mut node = &mut file;
            while rng.random_bool(0.85)
                && (node.as_object().is_some_and(|map| !map.is_empty())
                    || node.as_array().is_some_and(|list| !list.is_empty()))
            {
                let mut children: Vec<&mut Value> = if node.is_object() {
                    node.as_object_mut().unwrap().values_mut().collect()
                } else {
                    node.as_array_mut().unwrap().iter_mut().collect()
                };
                node = children.swap_remove(rng.random_range(0..children.len()));
            }
            *node = values[rng.random_range(0..values.len())].clone();
            let mut bytes = file.to_string().into_bytes();
            if trial % 3 == 0 {
                let place = rng.random_range(0..bytes.len());
                bytes[place] = rng.random();
            }
            workspace.write(&format!("results/{format}/app/{trial}.json"), bytes);
        }
    }
    let report = workspace.fails("check");
    assert!(!report.contains("panicked") && !report.contains(MARKER), "{report}");
    // What could be read must also score and render.
    for file in workspace
        .files("results")
        .keys()
        .filter(|file| report.lines().any(|line| line.contains("-->") && line.contains(*file)))
    {
        std::fs::remove_file(workspace.path("results").join(file)).unwrap();
    }
    workspace.ok("build-site");
}
