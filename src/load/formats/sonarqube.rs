//! SonarQube's issue and hotspot exports: one page, or several concatenated.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::field::{Lenient, Loose, kept, nullable};
use super::notice::{Errors, troubles_in};
use super::number::{Line, ReportedCount};
use super::{Format, Json, Report, Trouble, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "sonarqube",
    extension: "json",
    marks: &["issues[].component", "hotspots[].component"],
    hints: &["issues[]", "issues=null", "hotspots[]", "hotspots=null"],
    clean_output: None,
    read,
};

/// The rules, in any language, under which an analyser reports a file that it could not parse.
const PARSE_FAILURES: [&str; 2] = [":S2260", ":ParsingError"];

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a page of `issues` or `hotspots`", bound(deserialize = "'de: 'a"))]
struct ExportPage<'a> {
    issues: Option<Vec<SonarIssue<'a>>>,
    hotspots: Option<Vec<SonarIssue<'a>>>,
    paging: Lenient<'a, Paging>,
    /// Where older servers give it.
    total: ReportedCount,
    errors: Errors<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Paging {
    total: ReportedCount,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an issue or a hotspot")]
struct SonarIssue<'a> {
    key: Loose<'a>,
    #[serde(borrow)]
    component: Cow<'a, str>,
    project: Loose<'a>,
    line: Line,
    #[serde(deserialize_with = "nullable")]
    text_range: TextRange,
    rule: Loose<'a>,
    severity: Loose<'a>,
    message: Loose<'a>,
    status: Loose<'a>,
    resolution: Loose<'a>,
    /// Takes the place of `status` and `resolution` on newer servers.
    issue_status: Loose<'a>,
    // A hotspot's names for its rule and severity.
    rule_key: Loose<'a>,
    vulnerability_probability: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextRange {
    start_line: Line,
    end_line: Line,
}

impl SonarIssue<'_> {
    /// An acknowledged hotspot has been reviewed and still stands.
    fn is_resolved(&self) -> bool {
        !matches!(self.resolution.text(), None | Some("ACKNOWLEDGED"))
            || matches!(self.status.text(), Some("RESOLVED" | "CLOSED"))
            || matches!(self.issue_status.text(), Some("FIXED" | "ACCEPTED" | "FALSE_POSITIVE"))
    }

    /// A project's key can hold colons itself, so it is stripped by name where that is given.
    fn file(&self) -> Option<&str> {
        let component = &*self.component;
        match self.project.text().and_then(|project| component.strip_prefix(project)) {
            Some("") => None,
            Some(rest) if rest.starts_with(':') => rest.strip_prefix(':'),
            _ => component.rsplit(':').next(),
        }
    }

    fn add_to(&self, report: &mut Report) -> Result<(), Unreadable> {
        let rule = self.rule.text().or(self.rule_key.text()).filter(|_| !self.component.is_empty());
        let rule = rule.ok_or_else(|| Unreadable::misfit("an issue lacks SonarQube's `component` or `rule`"))?;
        if self.is_resolved() {
            report.set_aside += 1;
        } else if PARSE_FAILURES.iter().any(|failure| rule.ends_with(failure)) {
            report.add_notice(Trouble::Gap);
        } else {
            report.findings.push(Finding {
                file: self.file().and_then(kept),
                span: self.text_range.start_line.or(self.line).to(self.text_range.end_line),
                rule: kept(rule),
                severity: self.severity.kept().or_else(|| self.vulnerability_probability.kept()),
                message: self.message.kept(),
                ..Finding::default()
            });
        }
        Ok(())
    }
}

/// The issues, or the hotspots, of all pages so far.
#[derive(Default)]
struct Export<'a> {
    on_server: usize,
    present: usize,
    keys: FxHashSet<Cow<'a, str>>,
}

impl<'a> Export<'a> {
    /// Counts a record, unless an earlier page had it: a page stored twice is not two pages.
    fn admits(&mut self, record: &SonarIssue<'a>) -> bool {
        let is_new = match &record.key {
            Loose::Text(key) if !key.is_empty() => self.keys.insert(key.clone()),
            _ => true,
        };
        self.present += usize::from(is_new);
        is_new
    }
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let mut report = Report { lacks_results: true, ..Report::default() };
    let (mut issues, mut hotspots) = (Export::default(), Export::default());
    for page in json.parse_each::<ExportPage<'_>>() {
        let page = page?;
        let has_records = page.issues.is_some() || page.hotspots.is_some();
        report.lacks_results &= !has_records;
        report.add_trouble(troubles_in(&page.errors).chain((!has_records).then_some(Trouble::Error)));
        let total = page.paging.object().and_then(|paging| paging.total.0).or(page.total.0);
        for (records, export) in [(page.issues, &mut issues), (page.hotspots, &mut hotspots)] {
            let Some(records) = records else { continue };
            export.on_server = export.on_server.max(total.unwrap_or(0));
            for record in records.iter().filter(|record| export.admits(record)) {
                record.add_to(&mut report)?;
            }
        }
    }
    report.lacks_pages = [issues, hotspots].iter().any(|export| export.present < export.on_server);
    Ok(report)
}
