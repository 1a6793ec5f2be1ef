//! How one scanner file was read. With no fixture to say what is public, messages are never shown.

use serde::Serialize;

use crate::model::{Finding, Health};
use crate::text::counted;
use crate::view::parts::table::{Cell, Column, Table};

/// What `inspect` prints.
#[derive(Serialize)]
pub(crate) struct Inspection<'a> {
    format: &'static str,
    status: &'static str,
    skipped: usize,
    #[serde(serialize_with = "records")]
    findings: &'a [Finding],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct InspectedFinding<'a> {
    file: Option<&'a str>,
    line_start: Option<u32>,
    line_end: Option<u32>,
    rule: Option<&'a str>,
    category: Option<&'a str>,
    cwe: &'a [u32],
}

fn records<S: serde::Serializer>(findings: &[Finding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(findings.iter().map(|finding| InspectedFinding {
        file: finding.file.as_deref(),
        line_start: finding.span.map(|span| span.start),
        line_end: finding.span.map(|span| span.end),
        rule: finding.rule.as_deref(),
        category: finding.category.as_deref(),
        cwe: &finding.cwe,
    }))
}

impl<'a> Inspection<'a> {
    pub(crate) fn new(format: &'static str, health: Health, skipped: usize, findings: &'a [Finding]) -> Self {
        Self { format, status: health.key(), skipped, findings }
    }

    pub(crate) fn summary(&self) -> String {
        format!(
            "A {} scan in the {} format: {}, {} skipped.",
            self.status,
            self.format,
            counted(self.findings.len(), "finding"),
            self.skipped
        )
    }

    pub(crate) fn table(&self) -> Table<'static> {
        let line = |finding: &Finding| {
            let cwes: Vec<String> = finding.cwe.iter().map(u32::to_string).collect();
            let [rule, category] = [&finding.rule, &finding.category].map(|text| text.as_deref().unwrap_or_default());
            [finding.location().to_string(), rule.into(), category.into(), cwes.join(", ")].map(Cell::new).into()
        };
        Table::new("Findings", ["Where", "Rule", "Category", "CWE"].map(Column::text), self.findings.iter().map(line))
    }
}
