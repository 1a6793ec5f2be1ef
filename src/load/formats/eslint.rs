//! ESLint `-f json`.

use std::borrow::Cow;

use serde::Deserialize;

use super::field::{Loose, kept, nullable};
use super::notice::{self, FILE_IGNORED};
use super::number::Line;
use super::{Format, Json, Report, Trouble, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format =
    Format { name: "eslint", extension: "json", marks: &["[].messages"], hints: &["=[]"], clean_output: None, read };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a linted file")]
struct LintedFile<'a> {
    #[serde(borrow)]
    file_path: Cow<'a, str>,
    #[serde(deserialize_with = "nullable")]
    messages: Vec<Message<'a>>,
    #[serde(default)]
    suppressed_messages: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a message", bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    rule_id: Loose<'a>,
    fatal: Loose<'a>,
    line: Option<Line>,
    end_line: Line,
    severity: Loose<'a>,
    message: Loose<'a>,
}

impl LintedFile<'_> {
    fn is_unparsed(&self) -> bool {
        self.messages.iter().any(|message| message.fatal.is("true"))
    }

    fn is_ignored(&self) -> bool {
        self.messages.iter().any(|message| message.message.text().is_some_and(|text| text.starts_with(FILE_IGNORED)))
    }
}

impl Message<'_> {
    /// A message of no rule is about the whole file. Whether that spoils the scan depends on the other files.
    fn as_notice(&self) -> Option<Trouble> {
        match self.rule_id.text() {
            None => Some(Trouble::Harmless),
            rule => notice::trouble_in(rule, self.message.text()),
        }
    }

    fn severity(&self) -> Option<&str> {
        match self.severity.text()? {
            "1" => Some("warning"),
            "2" => Some("error"),
            other => Some(other),
        }
    }
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let files: Vec<LintedFile<'_>> = json.parse()?;
    let opened = files.iter().filter(|file| !file.is_ignored()).count();
    let unparsed = files.iter().filter(|file| file.is_unparsed()).count();
    let mut report =
        Report { trouble: Trouble::of_files(unparsed, opened), opened_no_file: opened == 0, ..Report::default() };
    for file in files {
        report.set_aside += file.suppressed_messages.objects().count();
        let path = kept(&file.file_path);
        for message in file.messages {
            if let Some(trouble) = message.as_notice() {
                report.add_notice(trouble);
                continue;
            }
            let line = message.line.ok_or_else(|| Unreadable::misfit("a message has no `line`, as ESLint's all do"))?;
            report.findings.push(Finding {
                file: path.clone(),
                span: line.to(message.end_line),
                rule: message.rule_id.kept(),
                severity: message.severity().and_then(kept),
                message: message.message.kept(),
                ..Finding::default()
            });
        }
    }
    Ok(report)
}
