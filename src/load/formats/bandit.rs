//! Bandit `-f json`.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::field::{Line, Loose, cwe_set, nullable};
use super::{Format, Json, Report, Unreadable};
use crate::model::{Finding, Span};

pub(super) const FORMAT: Format = Format {
    name: "bandit",
    extension: "json",
    marks: &["results[].test_id", "metrics._totals"],
    hints: &[],
    clean_output: None,
    read,
};

#[derive(Deserialize)]
#[serde(expecting = "an object with `results`")]
struct Output<'a> {
    #[serde(borrow)]
    results: Option<Vec<Issue<'a>>>,
    #[serde(default, deserialize_with = "nullable")]
    errors: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a result", bound(deserialize = "'de: 'a"))]
struct Issue<'a> {
    filename: Box<str>,
    #[serde(default)]
    line_number: Line,
    #[serde(default, deserialize_with = "nullable")]
    line_range: Vec<Line>,
    #[serde(default)]
    test_id: Loose<'a>,
    #[serde(default, deserialize_with = "nullable")]
    issue_cwe: Cwe<'a>,
    #[serde(default)]
    issue_severity: Loose<'a>,
    #[serde(default)]
    issue_text: Loose<'a>,
}

#[derive(Default, Deserialize)]
struct Cwe<'a> {
    #[serde(default, borrow)]
    id: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let output: Output<'_> = json.parse()?;
    let Some(results) = output.results else {
        return Ok(Report::without_results());
    };
    let findings = results.into_iter().map(|issue| {
        let lines = issue.line_range.iter().chain([&issue.line_number]).filter_map(|line| line.0);
        Finding {
            span: Span::reported(lines.clone().min(), lines.max()),
            file: issue.filename,
            rule: issue.test_id.into(),
            cwe: cwe_set(issue.issue_cwe.id.cwes()),
            severity: issue.issue_severity.into(),
            message: issue.issue_text.into(),
            ..Finding::default()
        }
    });
    Ok(Report { findings: findings.collect(), has_errors: !output.errors.is_empty(), ..Report::default() })
}
