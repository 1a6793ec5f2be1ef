//! Gitleaks `--report-format json`, versions 7 and 8. No text is read: most of it is the secret.

use std::borrow::Cow;

use serde::Deserialize;

use super::field::{Loose, kept};
use super::number::{Line, ReportedCount};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "gitleaks",
    extension: "json",
    marks: &["[].RuleID", "[].StartLine", "[].lineNumber"],
    hints: &[],
    clean_output: Some("null"),
    read,
};

/// The aliases are version 7's names.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "a leak")]
struct Leak<'a> {
    #[serde(borrow, alias = "file")]
    file: Cow<'a, str>,
    #[serde(alias = "lineNumber")]
    start_line: Line,
    #[serde(default)]
    end_line: Line,
    #[serde(default)]
    end_column: ReportedCount,
    #[serde(default, rename = "RuleID", alias = "rule")]
    rule: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let findings = json.parse::<Vec<Leak<'_>>>()?.into_iter().map(|leak| Finding {
        file: kept(&leak.file),
        span: leak.start_line.up_to(leak.end_line, leak.end_column),
        rule: leak.rule.kept(),
        ..Finding::default()
    });
    Ok(Report { findings: findings.collect(), by_secret_scanner: true, ..Report::default() })
}
