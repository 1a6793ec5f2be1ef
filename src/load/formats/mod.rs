//! Scanner output. Each format has a file of its own and a line in [`FORMATS`].

mod bandit;
mod eslint;
pub(super) mod field;
mod getdebug;
mod gitlab;
mod gitleaks;
mod json;
mod native;
mod notice;
mod number;
mod recognise;
mod report;
mod sarif;
mod semgrep;
mod sonarqube;
mod trufflehog;
mod unreadable;

use json::Json;
pub(crate) use native::NativeScan;
pub(crate) use report::Report;
use report::Trouble;
pub(crate) use unreadable::Unreadable;

use crate::text::{self, suggestion};

/// Where two formats could claim a file with no findings, the earlier one does.
pub(crate) const FORMATS: [&Format; 10] = [
    &native::FORMAT,
    &semgrep::FORMAT,
    &bandit::FORMAT,
    &eslint::FORMAT,
    &gitleaks::FORMAT,
    &trufflehog::FORMAT,
    &getdebug::FORMAT,
    &gitlab::FORMAT,
    &sonarqube::FORMAT,
    &sarif::FORMAT,
];

/// Parts of the names of tools that look only for credentials.
const SECRET_SCANNERS: [&str; 9] =
    ["secret", "leaks", "trufflehog", "ggshield", "gitguardian", "nosey", "kingfisher", "talisman", "credscan"];

/// One way of writing findings down.
#[derive(Debug)]
pub(crate) struct Format {
    pub name: &'static str,
    /// What `record` ends its files with.
    pub extension: &'static str,
    /// JSON paths, as [`recognise`] writes them, any one of which picks this reader.
    marks: &'static [&'static str],
    /// Paths that pick it for a file that has no format's mark.
    hints: &'static [&'static str],
    /// What the tool writes for a clean scan that a crash would leave too, so that it is
    /// believed only where the format is declared.
    clean_output: Option<&'static str>,
    /// Refuses a file that lacks what the format requires, since other tools use the same keys.
    read: fn(Json<'_>) -> Result<Report, Unreadable>,
}

impl Format {
    /// The format of this name, or advice.
    pub(crate) fn named(name: &str) -> Result<&'static Self, String> {
        let found = FORMATS.into_iter().find(|format| format.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| suggestion(name, FORMATS.map(|format| format.name)))
    }
}

/// Reads a scanner's output, in the declared format or else the one that its content shows.
pub(crate) fn read(bytes: &[u8], declared: Option<&'static Format>) -> Result<(&'static Format, Report), Unreadable> {
    let text = json::without_half_characters(text::decode(bytes));
    read_json(Json { text: &text }, declared).map_err(|fault| Unreadable::not_json(bytes, &text).unwrap_or(fault))
}

fn read_json(json: Json<'_>, declared: Option<&'static Format>) -> Result<(&'static Format, Report), Unreadable> {
    let body = json.text.trim();
    if let Some(format) = declared.filter(|format| format.clean_output == Some(body)) {
        return Ok((format, Report::default()));
    }
    if body.is_empty() || body == "null" {
        return Err(Unreadable::blank());
    }
    let format = match declared {
        Some(format) => format,
        None => recognise::format_of(json)?,
    };
    if json.is_empty_list() {
        return Ok((format, Report::default()));
    }
    let report = (format.read)(json)?;
    // Any JSON object lacks a format's results, but only the tool's own is a failed scan.
    if report.lacks_results && !recognise::format_of(json).is_ok_and(|found| found.name == format.name) {
        return Err(Unreadable::new(
            format!("the file is not in the {} format", format.name),
            "correct the declared `format`, or leave it out",
        ));
    }
    Ok((format, report))
}

pub(super) fn is_secret_scanner(tool: &str) -> bool {
    let tool = tool.to_ascii_lowercase();
    SECRET_SCANNERS.iter().any(|name| tool.contains(name))
}
