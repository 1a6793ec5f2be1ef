//! TruffleHog 3 `--json`: one object a line, perhaps among log lines.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::field::{Line, Loose, nullable};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "trufflehog",
    extension: "ndjson",
    marks: &["SourceMetadata"],
    hints: &[],
    clean_output: Some(""),
    read,
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "a result or a log line")]
struct Record<'a> {
    source_metadata: Option<Metadata>,
    #[serde(default, borrow)]
    detector_name: Loose<'a>,
    #[serde(default, borrow, rename = "level")]
    log_level: Loose<'a>,
}

#[derive(Deserialize)]
struct Metadata {
    /// One entry, named after the kind of source: `Filesystem`, `Git`.
    #[serde(rename = "Data", deserialize_with = "nullable")]
    data: BTreeMap<String, Place>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Place {
    file: Box<str>,
    line: Line,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report { by_secret_scanner: true, ..Report::default() };
    for record in json.parse_each::<Record<'_>>() {
        let record = record?;
        match (record.source_metadata, record.log_level.text()) {
            (Some(metadata), _) => {
                let place = metadata.data.into_values().next().unwrap_or_default();
                report.findings.push(Finding {
                    file: place.file,
                    span: place.line.to(place.line),
                    rule: record.detector_name.into(),
                    ..Finding::default()
                });
            }
            (None, "") => return Err(Unreadable::unrecognised()),
            (None, level) => report.has_errors |= level == "error",
        }
    }
    Ok(report)
}
