//! ESLint `-f json`.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::field::{Line, Loose, nullable};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format =
    Format { name: "eslint", extension: "json", marks: &["[].messages"], hints: &["=[]"], clean_output: None, read };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a linted file")]
struct LintedFile<'a> {
    file_path: Box<str>,
    #[serde(borrow, deserialize_with = "nullable")]
    messages: Vec<Message<'a>>,
    #[serde(default, deserialize_with = "nullable")]
    suppressed_messages: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a message", bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    rule_id: Option<Box<str>>,
    fatal: Option<bool>,
    line: Line,
    end_line: Line,
    severity: Loose<'a>,
    message: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report::default();
    for file in json.parse::<Vec<LintedFile<'_>>>()? {
        report.skipped += file.suppressed_messages.len();
        for message in file.messages {
            // A message of no rule is about the file itself: it did not parse, or was ignored.
            let Some(rule) = message.rule_id else {
                match message.fatal {
                    Some(true) => report.skip_parse_error(),
                    _ => report.skipped += 1,
                }
                continue;
            };
            let severity = match message.severity.text() {
                "1" => "warning",
                "2" => "error",
                other => other,
            };
            report.findings.push(Finding {
                file: file.file_path.clone(),
                span: message.line.to(message.end_line),
                rule,
                severity: severity.into(),
                message: message.message.into(),
                ..Finding::default()
            });
        }
    }
    Ok(report)
}
