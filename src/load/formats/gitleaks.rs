//! Gitleaks `--report-format json`, versions 7 and 8. No text is read: most of it is the secret.

use serde::Deserialize;

use super::field::{Line, Loose};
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

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "a leak")]
struct Leak<'a> {
    #[serde(alias = "file")]
    file: Box<str>,
    #[serde(default, alias = "lineNumber")]
    start_line: Line,
    #[serde(default)]
    end_line: Line,
    #[serde(default)]
    end_column: Line,
    #[serde(default, borrow, rename = "RuleID", alias = "rule")]
    rule: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let findings = json.parse::<Vec<Leak<'_>>>()?.into_iter().map(|leak| Finding {
        file: leak.file,
        span: leak.start_line.up_to(leak.end_line, leak.end_column),
        rule: leak.rule.into(),
        ..Finding::default()
    });
    Ok(Report { findings: findings.collect(), by_secret_scanner: true, ..Report::default() })
}
