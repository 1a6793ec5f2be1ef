//! getdebug `--json`: one object a line. Its titles and explanations can be a model's account of
//! the code, so they are not read.

use serde::Deserialize;

use super::field::{Line, Loose, cwe_set};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format =
    Format { name: "getdebug", extension: "ndjson", marks: &["filePath"], hints: &[], clean_output: Some(""), read };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a finding", bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    file_path: Box<str>,
    #[serde(default)]
    line_start: Line,
    #[serde(default)]
    line_end: Line,
    #[serde(default)]
    category: Loose<'a>,
    #[serde(default)]
    cwe: Loose<'a>,
    #[serde(default)]
    severity: Loose<'a>,
    #[serde(default)]
    detection: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report::default();
    for record in json.parse_each::<Record<'_>>() {
        let record = record?;
        report.by_local_llm |= record.detection.text() == "local-llm";
        report.findings.push(Finding {
            file: record.file_path,
            span: record.line_start.to(record.line_end),
            rule: record.category.text().into(),
            category: record.category.into(),
            cwe: cwe_set(record.cwe.cwes()),
            severity: record.severity.into(),
            ..Finding::default()
        });
    }
    Ok(report)
}
