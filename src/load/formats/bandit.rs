//! Bandit `-f json`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::field::{Lenient, Loose, kept, kept_cwes, nullable};
use super::notice::{Errors, troubles_in};
use super::number::{Line, ReportedCount};
use super::{Format, Json, Report, Trouble, Unreadable};
use crate::model::{Finding, Span};

pub(super) const FORMAT: Format = Format {
    name: "bandit",
    extension: "json",
    marks: &["results[].test_id", "metrics._totals"],
    hints: &[],
    clean_output: None,
    read,
};

const TOTALS: &str = "_totals";

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `results`", bound(deserialize = "'de: 'a"))]
struct BanditReport<'a> {
    results: Option<Vec<Issue<'a>>>,
    /// One for each file that it could not parse.
    errors: Errors<'a>,
    /// By file, and for all under [`TOTALS`].
    metrics: Lenient<'a, BTreeMap<String, Lenient<'a, Size>>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Size {
    loc: ReportedCount,
}

#[derive(Deserialize)]
#[serde(expecting = "a result")]
struct Issue<'a> {
    #[serde(borrow)]
    filename: Cow<'a, str>,
    line_number: Line,
    #[serde(default, deserialize_with = "nullable")]
    line_range: Vec<Line>,
    #[serde(default)]
    test_id: Loose<'a>,
    #[serde(default)]
    issue_cwe: Lenient<'a, Cwe<'a>>,
    #[serde(default)]
    issue_severity: Loose<'a>,
    #[serde(default)]
    issue_text: Loose<'a>,
}

#[derive(Deserialize)]
struct Cwe<'a> {
    #[serde(default, borrow)]
    id: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let output: BanditReport<'_> = json.parse()?;
    let Some(results) = output.results else {
        return Ok(Report::without_results());
    };
    let metrics = output.metrics.object();
    let files = metrics.map_or(0, |metrics| metrics.keys().filter(|name| *name != TOTALS).count());
    let unparsed = troubles_in(&output.errors).filter(|&trouble| trouble != Trouble::Harmless).count();
    let lines_read = metrics.and_then(|metrics| metrics.get(TOTALS)?.object()?.loc.0);
    Ok(Report {
        findings: results.into_iter().map(finding).collect(),
        trouble: Trouble::of_files(unparsed, files),
        opened_no_file: lines_read == Some(0),
        ..Report::default()
    })
}

fn finding(issue: Issue<'_>) -> Finding {
    let lines = issue.line_range.iter().chain([&issue.line_number]).filter_map(|line| line.0);
    let cwes = issue.issue_cwe.objects().flat_map(|cwe| cwe.id.cwes());
    Finding {
        file: kept(&issue.filename),
        span: Span::reported(lines.clone().min(), lines.max()),
        rule: issue.test_id.kept(),
        category: None,
        cwe: kept_cwes(cwes.chain(issue.issue_cwe.cwes())),
        severity: issue.issue_severity.kept(),
        message: issue.issue_text.kept(),
    }
}
