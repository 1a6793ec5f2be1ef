//! GitLab's SAST report.

use serde::Deserialize;

use super::field::{Line, Loose, cwe_set, nullable};
use super::{Format, Json, Report, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format =
    Format { name: "gitlab", extension: "json", marks: &["vulnerabilities"], hints: &[], clean_output: None, read };

#[derive(Deserialize)]
#[serde(expecting = "an object with `vulnerabilities`", bound(deserialize = "'de: 'a"))]
struct Output<'a> {
    vulnerabilities: Option<Vec<Vulnerability<'a>>>,
    #[serde(default, deserialize_with = "nullable")]
    scan: Scan<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Scan<'a> {
    status: Loose<'a>,
    r#type: Loose<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "a vulnerability", bound(deserialize = "'de: 'a"))]
struct Vulnerability<'a> {
    location: Location,
    #[serde(default, deserialize_with = "nullable")]
    identifiers: Vec<Identifier<'a>>,
    #[serde(default)]
    severity: Loose<'a>,
    #[serde(default)]
    name: Loose<'a>,
    #[serde(default)]
    message: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Location {
    file: Box<str>,
    start_line: Line,
    end_line: Line,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Identifier<'a> {
    r#type: Loose<'a>,
    value: Loose<'a>,
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let Output { vulnerabilities, scan } = json.parse()?;
    // The analysers are Go programs, so `null` is an empty list once the scan says that it succeeded.
    let Some(vulnerabilities) = vulnerabilities.or_else(|| (scan.status.text() == "success").then(Vec::new)) else {
        return Ok(Report::without_results());
    };
    let findings = vulnerabilities.into_iter().map(|found| {
        let cwes = found.identifiers.iter().filter(|id| id.r#type.text().eq_ignore_ascii_case("cwe"));
        Finding {
            file: found.location.file,
            span: found.location.start_line.to(found.location.end_line),
            rule: found.identifiers.first().map_or("", |id| id.value.text()).into(),
            cwe: cwe_set(cwes.flat_map(|id| id.value.cwes())),
            severity: found.severity.into(),
            message: found.message.or(found.name).into(),
            ..Finding::default()
        }
    });
    Ok(Report {
        findings: findings.collect(),
        has_errors: scan.status.text() == "failure",
        by_secret_scanner: scan.r#type.text() == "secret_detection",
        ..Report::default()
    })
}
