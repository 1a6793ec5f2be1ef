//! codesecbench's own format, for tools that have no other.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;

use super::field::{Line, Loose, cwe_set};
use super::{Format, Json, Report, Unreadable};
use crate::load::written::{Cwes, Number};
use crate::model::Finding;

pub(super) const FORMAT: Format =
    Format { name: "native", extension: "json", marks: &["findings"], hints: &[], clean_output: None, read };

/// One scanner's findings on one fixture.
#[derive(Deserialize, JsonSchema)]
#[serde(expecting = "an object with `findings`")]
#[schemars(title = "codesecbench findings")]
pub(crate) struct NativeScan<'a> {
    #[serde(borrow, deserialize_with = "Option::deserialize")]
    #[schemars(with = "Vec<NativeFinding<'a>>")]
    findings: Option<Vec<NativeFinding<'a>>>,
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

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let Some(findings) = json.parse::<NativeScan<'_>>()?.findings else {
        return Ok(Report::without_results());
    };
    let findings = findings.into_iter().map(|found| Finding {
        file: found.file.into(),
        span: found.line_start.or(found.line).to(found.line_end),
        rule: found.rule.into(),
        category: found.category.into(),
        cwe: cwe_set(found.cwe.cwes()),
        severity: found.severity.into(),
        message: found.message.into(),
    });
    Ok(Report { findings: findings.collect(), ..Report::default() })
}
