//! TruffleHog 3 `--json`: one object a line, perhaps among log lines.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::field::{Loose, PathText, kept, nullable};
use super::number::{Line, ReportedCount};
use super::{Format, Json, Report, Trouble, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "trufflehog",
    extension: "ndjson",
    marks: &["SourceMetadata"],
    hints: &[],
    clean_output: Some(""),
    read,
};

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a result or a log line", bound(deserialize = "'de: 'a"))]
struct TrufflehogLine<'a> {
    #[serde(rename = "SourceMetadata")]
    source: Option<SourceMetadata<'a>>,
    #[serde(rename = "DetectorName")]
    detector: Loose<'a>,
    // The rest are a log line's.
    level: Loose<'a>,
    msg: Loose<'a>,
    /// How much it read.
    bytes: ReportedCount,
}

#[derive(Deserialize)]
struct SourceMetadata<'a> {
    /// One entry, named after the kind of source: `Filesystem`, `Git`.
    #[serde(borrow, rename = "Data", deserialize_with = "nullable")]
    data: BTreeMap<String, SecretOrigin<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SecretOrigin<'a> {
    #[serde(borrow)]
    file: Option<PathText<'a>>,
    line: Line,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report { by_secret_scanner: true, ..Report::default() };
    for record in json.parse_each::<TrufflehogLine<'_>>() {
        let record = record?;
        if let Some(source) = record.source {
            let origin = source.data.into_values().next().unwrap_or_default();
            report.findings.push(Finding {
                file: origin.file.and_then(|file| kept(&file.0)),
                span: origin.line.to(origin.line),
                rule: record.detector.kept(),
                ..Finding::default()
            });
        } else {
            let level = record.level.text().ok_or_else(Unreadable::unrecognised)?;
            report.add_trouble(matches!(level, "error" | "fatal" | "panic").then_some(Trouble::Error));
            report.opened_no_file |= record.msg.is("finished scanning") && record.bytes.0 == Some(0);
        }
    }
    Ok(report)
}
