//! A sample of each scanner format, and the tests of how scans are read.

mod fields;
mod health;
mod messages;
mod recognition;
mod sarif;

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
            json!({"results": [{"check_id": "r", "path": "src/a.py", "start": {"line": 3}, "end": {"line": 4, "col": 1}, "extra": {"lines": m, "fix": m, "metavars": {"$X": m}}}], "errors": [{"level": "info", "message": m}]}),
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
    let report = workspace.fails("check --verbose");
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
