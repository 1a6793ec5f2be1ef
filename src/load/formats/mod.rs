//! Scanner output. Each format has a file of its own and a line in [`FORMATS`].

mod bandit;
mod eslint;
pub(super) mod field;
mod getdebug;
mod gitlab;
mod gitleaks;
mod json;
mod native;
mod recognise;
mod sarif;
mod semgrep;
mod sonarqube;
mod trufflehog;

pub(crate) use json::Unreadable;
pub(crate) use native::NativeScan;

use crate::model::{Finding, Health};
use crate::text::{shortened, suggestion};
use json::Json;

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

const LONGEST_MESSAGE: usize = 2_000;

/// One way of writing findings down.
#[derive(Debug)]
pub(crate) struct Format {
    pub name: &'static str,
    /// What `record` ends its files with.
    pub extension: &'static str,
    /// JSON paths, as [`recognise`] writes them, any one of which settles the format.
    marks: &'static [&'static str],
    /// Paths that suggest it, for a file that has no format's mark.
    hints: &'static [&'static str],
    /// What the tool writes for a clean scan that a crash would leave too, so that it is
    /// believed only where the format is declared.
    clean_output: Option<&'static str>,
    read: fn(Json<'_>) -> Result<Report, Unreadable>,
}

impl Format {
    /// The format of this name, or advice.
    pub(crate) fn named(name: &str) -> Result<&'static Self, String> {
        let found = FORMATS.into_iter().find(|format| format.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| suggestion(name, FORMATS.map(|format| format.name)))
    }
}

/// What a file says, with paths as the scanner wrote them.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
    /// Results that are not findings, parse errors among them.
    pub skipped: usize,
    parse_errors: usize,
    lacks_results: bool,
    /// The tool reported an error, or wrote no list of results.
    pub has_errors: bool,
    /// The file is only some pages of an export.
    pub lacks_pages: bool,
    pub paths_are_uris: bool,
    /// Every finding is about a credential.
    pub by_secret_scanner: bool,
    pub by_local_llm: bool,
}

impl Report {
    fn without_results() -> Self {
        Self { has_errors: true, lacks_results: true, ..Self::default() }
    }

    fn skip_parse_error(&mut self) {
        self.skipped += 1;
        self.parse_errors += 1;
        self.has_errors = true;
    }

    pub(crate) fn health(&self) -> Health {
        let has_no_results = self.findings.is_empty() && self.skipped == self.parse_errors;
        match (self.has_errors, has_no_results) {
            (true, true) => Health::Failed,
            (true, false) => Health::Partial,
            (false, _) if self.lacks_pages => Health::Partial,
            (false, _) => Health::Complete,
        }
    }
}

/// Reads a scanner's output, in the declared format or else the one that its content shows.
pub(crate) fn read(text: &str, declared: Option<&'static Format>) -> Result<(&'static Format, Report), Unreadable> {
    let json = Json::new(text)?;
    let body = text.trim();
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
    if body.strip_prefix('[').is_some_and(|rest| rest.trim_start() == "]") {
        return Ok((format, Report::default()));
    }
    let mut report = (format.read)(json)?;
    // Any JSON object lacks a format's results, but only the tool's own is a failed scan.
    if report.lacks_results && !recognise::format_of(json).is_ok_and(|found| found.name == format.name) {
        return Err(Unreadable::new(
            format!("the file is not in the {} format", format.name),
            "correct the declared `format`, or leave it out",
        ));
    }
    for finding in report.findings.iter_mut().filter(|finding| finding.message.len() > LONGEST_MESSAGE) {
        finding.message = shortened(&finding.message, LONGEST_MESSAGE).into();
    }
    Ok((format, report))
}
