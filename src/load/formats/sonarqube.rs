//! SonarQube's issue and hotspot exports: one page, or several concatenated.

use serde::Deserialize;

use super::field::{Line, Loose, nullable};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "sonarqube",
    extension: "json",
    marks: &["issues", "hotspots"],
    hints: &[],
    clean_output: None,
    read,
};

#[derive(Deserialize)]
#[serde(expecting = "a page of `issues` or `hotspots`", bound(deserialize = "'de: 'a"))]
struct Page<'a> {
    issues: Option<Vec<Record<'a>>>,
    hotspots: Option<Vec<Record<'a>>>,
    #[serde(default, deserialize_with = "nullable")]
    paging: Paging,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Paging {
    total: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an issue or a hotspot", bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    component: Box<str>,
    #[serde(default)]
    project: Loose<'a>,
    #[serde(default)]
    line: Line,
    #[serde(default, deserialize_with = "nullable")]
    text_range: TextRange,
    #[serde(default, alias = "ruleKey")]
    rule: Loose<'a>,
    #[serde(default, alias = "vulnerabilityProbability")]
    severity: Loose<'a>,
    #[serde(default)]
    message: Loose<'a>,
    #[serde(default)]
    status: Loose<'a>,
    #[serde(default)]
    resolution: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextRange {
    start_line: Line,
    end_line: Line,
}

impl Record<'_> {
    /// An acknowledged hotspot has been reviewed and still stands.
    fn is_resolved(&self) -> bool {
        !matches!(self.resolution.text(), "" | "ACKNOWLEDGED") || matches!(self.status.text(), "RESOLVED" | "CLOSED")
    }

    /// A project's key can hold colons itself, so it is stripped by name where that is given.
    fn file(&self) -> &str {
        let after_project = self.component.strip_prefix(self.project.text()).and_then(|rest| rest.strip_prefix(':'));
        after_project.or_else(|| Some(self.component.rsplit_once(':')?.1)).unwrap_or(&self.component)
    }
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report::default();
    // For issues and for hotspots: how many the server has, and how many are here.
    let mut tallies = [(0, 0); 2];
    for page in json.parse_each::<Page<'_>>() {
        let page = page?;
        report.has_errors |= page.issues.is_none() && page.hotspots.is_none();
        report.lacks_results |= report.has_errors && report.findings.is_empty();
        for (records, (total, present)) in [page.issues, page.hotspots].into_iter().zip(&mut tallies) {
            let Some(records) = records else { continue };
            *total = page.paging.total.max(*total);
            *present += records.len();
            for record in records {
                if record.is_resolved() {
                    report.skipped += 1;
                    continue;
                }
                report.findings.push(Finding {
                    file: record.file().into(),
                    span: record.text_range.start_line.or(record.line).to(record.text_range.end_line),
                    rule: record.rule.into(),
                    severity: record.severity.into(),
                    message: record.message.into(),
                    ..Finding::default()
                });
            }
        }
    }
    report.lacks_pages = tallies.iter().any(|(total, present)| present < total);
    Ok(report)
}
