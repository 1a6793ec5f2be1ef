//! Semgrep and OpenGrep `--json`, and the other tools that borrow its shape.

use serde::Deserialize;

use super::field::{Line, Loose, cwe_set, nullable};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "semgrep",
    extension: "json",
    marks: &["results[].check_id", "results[].start"],
    hints: &["results=[]", "results=null", "errors[].level"],
    clean_output: None,
    read,
};

#[derive(Deserialize)]
#[serde(expecting = "an object with `results`")]
struct Output<'a> {
    #[serde(borrow)]
    results: Option<Vec<Match<'a>>>,
    #[serde(default, borrow, deserialize_with = "nullable")]
    errors: Vec<ToolError<'a>>,
}

#[derive(Deserialize)]
struct ToolError<'a> {
    #[serde(default, borrow)]
    level: Loose<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "a result")]
struct Match<'a> {
    path: Box<str>,
    #[serde(default, borrow)]
    check_id: Loose<'a>,
    #[serde(default, deserialize_with = "nullable")]
    start: Position,
    #[serde(default, deserialize_with = "nullable")]
    end: Position,
    #[serde(default, borrow, deserialize_with = "nullable")]
    extra: Extra<'a>,
}

/// The column is not read: tools that borrow this shape write 1 as filler.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `line`")]
struct Position {
    line: Line,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Extra<'a> {
    message: Loose<'a>,
    severity: Loose<'a>,
    is_ignored: Option<bool>,
    #[serde(deserialize_with = "nullable")]
    metadata: Metadata<'a>,
}

#[derive(Default, Deserialize)]
struct Metadata<'a> {
    #[serde(default, borrow)]
    cwe: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let output: Output<'_> = json.parse()?;
    let has_errors = output
        .errors
        .iter()
        .any(|error| ["error", ""].iter().any(|level| error.level.text().eq_ignore_ascii_case(level)));
    let Some(results) = output.results else {
        return Ok(Report::without_results());
    };
    let mut report = Report { has_errors, findings: Vec::with_capacity(results.len()), ..Report::default() };
    for result in results {
        if result.extra.is_ignored == Some(true) {
            report.skipped += 1;
            continue;
        }
        report.findings.push(Finding {
            file: result.path,
            span: result.start.line.to(result.end.line),
            rule: result.check_id.into(),
            cwe: cwe_set(result.extra.metadata.cwe.cwes()),
            severity: result.extra.severity.into(),
            message: result.extra.message.into(),
            ..Finding::default()
        });
    }
    Ok(report)
}
