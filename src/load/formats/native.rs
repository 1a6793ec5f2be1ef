//! codesecbench's own format, for tools that have no other.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::field::{Lenient, Loose, kept, kept_cwes};
use super::notice::{Errors, troubles_in};
use super::number::{Line, ReportedCount};
use super::{Format, Json, Report, Trouble, Unreadable};
use crate::load::written::{Cwes, Number};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "native",
    extension: "json",
    marks: &["findings[].file"],
    // Gitleaks 7 has `file` too, so that is no mark.
    hints: &["findings[]", "findings=null", "[].file"],
    clean_output: None,
    read,
};

/// One scanner's findings on one fixture.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(expecting = "an object with `findings`", bound(deserialize = "'de: 'a"))]
#[schemars(title = "codesecbench findings")]
pub(crate) struct NativeScan<'a> {
    #[serde(deserialize_with = "Option::deserialize")]
    #[schemars(with = "Vec<NativeFinding<'a>>")]
    findings: Option<Vec<NativeFinding<'a>>>,
    /// What went wrong. Beside findings the scan is partial, and without any it has failed. The text is never shown.
    #[serde(default)]
    #[schemars(with = "Option<Vec<String>>")]
    errors: Errors<'a>,
    #[serde(default)]
    #[schemars(skip)]
    error: Errors<'a>,
    #[serde(default)]
    #[schemars(skip)]
    analysis_summary: Lenient<'a, AnalysisSummary<'a>>,
}

/// How LLM reviewers say that they gave up.
#[derive(Default, Deserialize)]
#[serde(default)]
struct AnalysisSummary<'a> {
    #[serde(borrow)]
    review_completed: Loose<'a>,
    files_reviewed: ReportedCount,
}

/// It has `line`, or `lineStart` and `lineEnd`, or no line.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a finding")]
struct NativeFinding<'a> {
    /// The path within the fixture's source.
    #[serde(borrow)]
    file: Cow<'a, str>,
    #[serde(default)]
    #[schemars(with = "Option<Number>")]
    line: Line,
    #[serde(default)]
    #[schemars(with = "Option<Number>")]
    line_start: Line,
    #[serde(default)]
    #[schemars(with = "Option<Number>")]
    line_end: Line,
    #[serde(default, borrow)]
    #[schemars(with = "Option<String>")]
    rule: Loose<'a>,
    #[serde(default, borrow)]
    #[schemars(with = "Option<String>")]
    category: Loose<'a>,
    #[serde(default, borrow)]
    #[schemars(with = "Option<Cwes>")]
    cwe: Loose<'a>,
    #[serde(default, borrow)]
    #[schemars(with = "Option<String>")]
    severity: Loose<'a>,
    #[serde(default, borrow)]
    #[schemars(with = "Option<String>")]
    message: Loose<'a>,
    // Other tools' names for the line.
    #[serde(rename = "line_number")]
    #[schemars(skip)]
    snake_line_number: Option<IgnoredAny>,
    #[serde(rename = "lineNumber")]
    #[schemars(skip)]
    camel_line_number: Option<IgnoredAny>,
    #[serde(rename = "start_line")]
    #[schemars(skip)]
    snake_start_line: Option<IgnoredAny>,
    #[serde(rename = "startLine")]
    #[schemars(skip)]
    camel_start_line: Option<IgnoredAny>,
    #[serde(rename = "line_start")]
    #[schemars(skip)]
    snake_line_start: Option<IgnoredAny>,
    #[serde(rename = "lines")]
    #[schemars(skip)]
    lines: Option<IgnoredAny>,
}

impl NativeFinding<'_> {
    fn finding(self) -> Result<Finding, Unreadable> {
        let span = self.line_start.or(self.line).to(self.line_end);
        let other_names = [
            ("line_number", self.snake_line_number),
            ("lineNumber", self.camel_line_number),
            ("start_line", self.snake_start_line),
            ("startLine", self.camel_start_line),
            ("line_start", self.snake_line_start),
            ("lines", self.lines),
        ];
        if let Some((name, _)) = other_names.iter().find(|(_, value)| span.is_none() && value.is_some()) {
            return Err(Unreadable::lines_under(name, "line"));
        }
        Ok(Finding {
            file: kept(&self.file),
            span,
            rule: self.rule.kept(),
            category: self.category.kept(),
            cwe: kept_cwes(self.cwe.cwes()),
            severity: self.severity.kept(),
            message: self.message.kept(),
        })
    }
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let scan =
        if json.is_list() { NativeScan { findings: json.parse()?, ..NativeScan::default() } } else { json.parse()? };
    let Some(findings) = scan.findings else {
        return Ok(Report::without_results());
    };
    let findings = findings.into_iter().map(NativeFinding::finding).collect::<Result<_, _>>()?;
    let mut report = Report { findings, ..Report::default() };
    report.add_trouble(troubles_in(&scan.errors).chain(troubles_in(&scan.error)));
    if let Some(summary) = scan.analysis_summary.object() {
        report.add_trouble(summary.review_completed.is("false").then_some(Trouble::Error));
        report.opened_no_file = summary.files_reviewed.0 == Some(0);
    }
    Ok(report)
}
