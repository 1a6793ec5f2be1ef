//! codesecbench's own format, for tools that have no other.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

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
}

impl NativeFinding<'_> {
    fn finding(self) -> Finding {
        Finding {
            file: kept(&self.file),
            span: self.line_start.or(self.line).to(self.line_end),
            rule: self.rule.kept(),
            category: self.category.kept(),
            cwe: kept_cwes(self.cwe.cwes()),
            severity: self.severity.kept(),
            message: self.message.kept(),
        }
    }
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let scan =
        if json.is_list() { NativeScan { findings: json.parse()?, ..NativeScan::default() } } else { json.parse()? };
    let Some(findings) = scan.findings else {
        return Ok(Report::without_results());
    };
    let findings: Vec<Finding> = findings.into_iter().map(NativeFinding::finding).collect();
    if let Some(key) = other_key_with_lines(json, &findings) {
        return Err(Unreadable::lines_under(&key, "line"));
    }
    let mut report = Report { findings, ..Report::default() };
    report.add_trouble(troubles_in(&scan.errors).chain(troubles_in(&scan.error)));
    if let Some(summary) = scan.analysis_summary.object() {
        report.add_trouble(summary.review_completed.is("false").then_some(Trouble::Error));
        report.opened_no_file = summary.files_reviewed.0 == Some(0);
    }
    Ok(report)
}

/// A finding without a line may have it under another tool's name, and would then be scored as a miss.
fn other_key_with_lines(json: Json<'_>, findings: &[Finding]) -> Option<String> {
    type Fields<'a> = BTreeMap<String, &'a RawValue>;
    #[derive(Deserialize)]
    struct AsWritten<'a> {
        #[serde(borrow)]
        findings: Vec<Fields<'a>>,
    }
    findings.iter().find(|finding| finding.span.is_none())?;
    let written: Vec<Fields<'_>> =
        if json.is_list() { json.parse().ok()? } else { json.parse::<AsWritten<'_>>().ok()?.findings };
    let lineless = written.into_iter().zip(findings).filter(|(_, finding)| finding.span.is_none());
    lineless.flat_map(|(fields, _)| fields).find(|(key, value)| gives_lines(key, value.get())).map(|(key, _)| key)
}

/// `value` is JSON.
fn gives_lines(key: &str, value: &str) -> bool {
    const NAMES: [&str; 8] =
        ["lines", "lineno", "linenum", "linenumber", "linenumbers", "linerange", "startline", "beginline"];
    const HOLDERS: [&str; 7] = ["location", "loc", "position", "range", "region", "span", "start"];
    let plain = key.replace(['_', '-'], "").to_ascii_lowercase();
    let is_a_name =
        NAMES.contains(&&*plain) || (["line", "linestart"].contains(&&*plain) && !["line", "lineStart"].contains(&key));
    let holds_one = HOLDERS.contains(&&*plain) && value.starts_with('{') && value.to_ascii_lowercase().contains("line");
    (is_a_name || holds_one) && value.contains(|c: char| ('1'..='9').contains(&c))
}
