//! One row of `truth.json`, as written and as checked.

use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;

use super::formats::field::Loose;
use super::path;
use super::written::{Cwes, Number, filled, published};
use crate::model::{Extent, Label, Row, RowKind, Span};
use crate::problem::Problem;
use crate::text::suggestion;

/// One label. It has exactly one of `line`, `lineStart` with `lineEnd`, and `wholeFile`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a row")]
#[schemars(rename = "Row", deny_unknown_fields, transform = one_shape)]
pub(super) struct WrittenRow<'a> {
    /// Unique within the fixture.
    #[serde(borrow)]
    #[schemars(with = "String", extend("type" = ["string", "number"]))]
    id: Loose<'a>,
    /// The path within `source/`.
    file: String,
    /// A point label.
    line: Option<Number>,
    /// The first line of a span label.
    line_start: Option<Number>,
    /// Its last line.
    line_end: Option<Number>,
    /// The label covers the file. A safe one is a control.
    whole_file: Option<bool>,
    /// What the labeller decided.
    #[schemars(extend("enum" = ["vulnerable", "safe"]))]
    label: String,
    /// From 0 to 1; the default is 1. At 0 the row is borderline.
    confidence: Option<Number>,
    /// The kind of bug. Only a control may go without.
    category: Option<String>,
    /// The CWEs that agree with this row, in place of its category's.
    cwe: Option<Cwes>,
    /// Any word; shown, never scored.
    severity: Option<String>,
    /// Why the row has its label.
    note: Option<String>,
    /// Yours to fill; never read.
    #[serde(rename = "meta")]
    _meta: Option<serde_json::Value>,
}

fn one_shape(schema: &mut Schema) {
    let whole_file = json!({"required": ["wholeFile"], "properties": {"wholeFile": {"const": true}}});
    schema.insert("oneOf".into(), json!([{"required": ["line"]}, {"required": ["lineStart", "lineEnd"]}, whole_file]));
}

/// A problem, and the key to point at.
pub(super) type Fault = (&'static str, Problem);

impl WrittenRow<'_> {
    pub(super) fn id(&self) -> &str {
        self.id.text().unwrap_or_default().trim()
    }

    /// The row, or all that is wrong with it. Its kind says only whether it is borderline: the
    /// other kinds depend on its neighbours.
    pub(super) fn checked(self) -> Result<Row, Vec<Fault>> {
        let mut faults = Vec::new();
        let id = self.id().to_owned();
        if id.is_empty() {
            faults.push(("id", Problem::new("the row has no id", "give it a short text or a number")));
        }
        let file = path::normalised(self.file.trim());
        if file.is_empty() || path::escapes(&file) {
            let message = format!("the path `{}` is not within the fixture", self.file);
            faults.push(("file", Problem::new(message, "write the file's path from `source/`, without `..`")));
        }
        let confidence = self.confidence.map_or(1.0, |number| number.0);
        if !(0.0..=1.0).contains(&confidence) {
            faults.push(("confidence", Problem::new("`confidence` is out of range", "use a number from 0 to 1")));
        }
        let is_borderline = confidence == 0.0;
        let extent = self.extent().map_err(|fault| faults.push(fault)).ok();
        let label = self.label().map_err(|fault| faults.push(fault)).ok();
        let category = filled(self.category);
        let may_be_control = !is_borderline && label != Some(Label::Vulnerable) && self.whole_file == Some(true);
        if category.is_none() && !may_be_control {
            faults.push(("label", Problem::new("the row has no `category`", "add one; only a control may go without")));
        }
        let (Some(extent), Some(label), true) = (extent, label, faults.is_empty()) else {
            return Err(faults);
        };
        let kind = if is_borderline { RowKind::Borderline } else { RowKind::Safe };
        let cwe = self.cwe.unwrap_or_default().0;
        Ok(Row {
            id,
            file,
            extent,
            label,
            kind,
            category,
            cwe,
            severity: filled(self.severity),
            note: published(self.note),
        })
    }

    fn label(&self) -> Result<Label, Fault> {
        let labels = [Label::Vulnerable, Label::Safe];
        labels.into_iter().find(|label| label.name().eq_ignore_ascii_case(self.label.trim())).ok_or_else(|| {
            let help = if self.label.trim().eq_ignore_ascii_case("borderline") {
                "label it `vulnerable` or `safe`, and add `\"confidence\": 0`".into()
            } else {
                suggestion(&self.label, labels.map(Label::name))
            };
            ("label", Problem::new(format!("unknown label `{}`", self.label), help))
        })
    }

    fn extent(&self) -> Result<Extent, Fault> {
        const SHAPES: &str = "use exactly one of `line`, `lineStart` with `lineEnd`, or `\"wholeFile\": true`";
        let line = |key, number: Number| {
            let problem = || {
                (key, Problem::new(format!("{} is not a line", number.0), "lines are whole numbers, counted from 1"))
            };
            number.whole().filter(|&line| line > 0).ok_or_else(problem)
        };
        let (start, end) = match (self.line, self.line_start, self.line_end, self.whole_file == Some(true)) {
            (None, None, None, true) => return Ok(Extent::WholeFile),
            (Some(point), None, None, false) => (line("line", point)?, line("line", point)?),
            (None, Some(start), Some(end), false) => (line("lineStart", start)?, line("lineEnd", end)?),
            (None, None, None, false) => return Err(("file", Problem::new("the row names no lines", SHAPES))),
            (None, Some(_), None, false) => {
                return Err(("lineStart", Problem::new("the span has no `lineEnd`", SHAPES)));
            }
            (None, None, Some(_), false) => {
                return Err(("lineEnd", Problem::new("the span has no `lineStart`", SHAPES)));
            }
            (point, ..) => {
                return Err((
                    if point.is_some() { "line" } else { "wholeFile" },
                    Problem::new("the row has two shapes", SHAPES),
                ));
            }
        };
        if end < start {
            let message = format!("the span is reversed: it ends at {end}, before it starts at {start}");
            return Err(("lineEnd", Problem::new(message, "swap `lineStart` and `lineEnd`")));
        }
        Ok(Extent::Lines(Span { start, end }))
    }
}
