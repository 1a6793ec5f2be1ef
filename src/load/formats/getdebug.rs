//! getdebug `--json`: one object a line. Its titles and explanations can be a model's account of
//! the code, so they are not read.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::field::{Loose, kept, kept_cwes};
use super::number::Line;
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format =
    Format { name: "getdebug", extension: "ndjson", marks: &["filePath"], hints: &[], clean_output: Some(""), read };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a finding")]
struct GetdebugFinding<'a> {
    #[serde(borrow)]
    file_path: Cow<'a, str>,
    #[serde(default)]
    line_start: Line,
    #[serde(default)]
    line_end: Line,
    #[serde(default)]
    category: Loose<'a>,
    #[serde(default)]
    cwe: Loose<'a>,
    #[serde(default)]
    secondary_cwe: Loose<'a>,
    #[serde(default)]
    severity: Loose<'a>,
    #[serde(default)]
    detection: Loose<'a>,
    /// Where other tools with a `filePath` put the line.
    line: Option<IgnoredAny>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report::default();
    for record in json.parse_each::<GetdebugFinding<'_>>() {
        let record = record?;
        report.by_local_llm |= record.detection.is("local-llm");
        let (span, category) = (record.line_start.to(record.line_end), record.category.kept());
        if span.is_none() && (category.is_none() || record.line.is_some()) {
            return Err(Unreadable::misfit("a finding has getdebug's `filePath` but not its `lineStart`"));
        }
        report.findings.push(Finding {
            file: kept(&record.file_path),
            span,
            rule: category.clone(),
            category,
            cwe: kept_cwes(record.cwe.cwes().chain(record.secondary_cwe.cwes())),
            severity: record.severity.kept(),
            message: None,
        });
    }
    Ok(report)
}
