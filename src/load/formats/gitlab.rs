//! GitLab's SAST and secret detection reports.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::field::{Lenient, Loose, PathText, kept, kept_cwes};
use super::notice::{Errors, troubles_in};
use super::number::Line;
use super::{Format, Json, Report, Trouble, Unreadable};
use crate::model::Finding;

pub(super) const FORMAT: Format = Format {
    name: "gitlab",
    extension: "json",
    marks: &["vulnerabilities[].location"],
    hints: &["vulnerabilities[]", "vulnerabilities=null"],
    clean_output: None,
    read,
};

const SECRET_DETECTION: &str = "secret_detection";

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `vulnerabilities`", bound(deserialize = "'de: 'a"))]
struct GitlabReport<'a> {
    version: Loose<'a>,
    vulnerabilities: Option<Vec<Vulnerability<'a>>>,
    scan: Lenient<'a, ScanStatus<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct ScanStatus<'a> {
    status: Loose<'a>,
    r#type: Loose<'a>,
    /// At the levels `info`, `warn` and `fatal`.
    messages: Errors<'a>,
    /// Set where only the files of a merge request were scanned.
    partial_scan: Loose<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "a vulnerability")]
struct Vulnerability<'a> {
    #[serde(borrow)]
    location: Location<'a>,
    #[serde(default)]
    identifiers: Lenient<'a, Identifier<'a>>,
    /// Older reports say here what kind of scan they are.
    #[serde(default)]
    category: Loose<'a>,
    #[serde(default)]
    severity: Loose<'a>,
    #[serde(default)]
    name: Loose<'a>,
    #[serde(default)]
    message: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `file`")]
struct Location<'a> {
    #[serde(borrow)]
    file: Option<PathText<'a>>,
    start_line: Line,
    end_line: Line,
    line: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Identifier<'a> {
    r#type: Loose<'a>,
    value: Loose<'a>,
}

impl GitlabReport<'_> {
    /// Snyk and CycloneDX have `vulnerabilities` too, so a file with none must show that it is GitLab's.
    fn is_gitlabs(&self) -> bool {
        match self.vulnerabilities.as_deref() {
            Some(found @ [_, ..]) => found.iter().any(|found| found.location.file.is_some()),
            _ => {
                self.version.text().is_some_and(|version| version.contains('.'))
                    || self.scan.objects().any(|scan| scan.status.text().is_some())
            }
        }
    }
}

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let output: GitlabReport<'_> = json.parse()?;
    if !output.is_gitlabs() {
        return Err(Unreadable::unrecognised());
    }
    let untold = ScanStatus::default();
    let scan = output.scan.object().unwrap_or(&untold);
    // The analysers are Go programs, so `null` is an empty list once the scan says that it succeeded.
    let Some(vulnerabilities) = output.vulnerabilities.or_else(|| scan.status.is("success").then(Vec::new)) else {
        return Ok(Report::without_results());
    };
    let mut report = Report { by_secret_scanner: scan.r#type.is(SECRET_DETECTION), ..Report::default() };
    report.add_trouble(troubles_in(&scan.messages));
    report.add_trouble(scan.status.is("failure").then_some(Trouble::Error));
    report.add_trouble(scan.partial_scan.object().map(|_| Trouble::Gap));
    for found in vulnerabilities {
        report.by_secret_scanner |= found.category.is(SECRET_DETECTION);
        report.findings.push(finding(found)?);
    }
    Ok(report)
}

fn finding(found: Vulnerability<'_>) -> Result<Finding, Unreadable> {
    let span = found.location.start_line.to(found.location.end_line);
    if span.is_none() && found.location.line.is_some() {
        return Err(Unreadable::lines_under("line", "start_line"));
    }
    let cwes = found.identifiers.objects().filter(|id| id.r#type.is("cwe"));
    Ok(Finding {
        file: found.location.file.and_then(|file| kept(&file.0)),
        span,
        rule: found.identifiers.objects().next().and_then(|id| id.value.kept()),
        category: None,
        cwe: kept_cwes(cwes.flat_map(|id| id.value.cwes())),
        severity: found.severity.kept(),
        message: found.message.kept().or_else(|| found.name.kept()),
    })
}
