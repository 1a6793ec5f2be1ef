//! One row of `truth.json`, as written and as checked.

use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;
use strum::VariantArray;

use super::formats::field::Loose;
use super::place::{Fault, WrittenLines, WrittenPlace, checked_file};
use super::written::{Cwes, Keyed, Number, filled, published};
use crate::model::{BugLines, FixtureId, Label, Place, Row, RowId, RowKind, Span};
use crate::problem::{Problem, Problems};
use crate::text::suggestion;

/// Each finding on a row is measured against all of them.
const MOST_FURTHER_PLACES: usize = 100;

/// One label. It has exactly one of `line`, `lineStart` with `lineEnd`, and `wholeFile`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a row")]
#[schemars(rename = "Row", deny_unknown_fields, transform = one_shape)]
pub(super) struct WrittenRow<'a> {
    /// Unique within the fixture.
    #[serde(borrow)]
    #[schemars(with = "String", extend("type" = ["string", "number"]))]
    id: Loose<'a>,
    /// A few words that name it on pages.
    title: Option<String>,
    /// The path within `source/`.
    file: String,
    /// A point label.
    line: Option<Number>,
    /// The first line of a span label.
    line_start: Option<Number>,
    /// Its last line.
    line_end: Option<Number>,
    /// The label covers the file. A safe one is a control, unless `control` is false.
    whole_file: Option<bool>,
    /// Further places at which the same thing can fairly be reported.
    also: Option<Vec<WrittenPlace>>,
    /// False makes a safe whole-file row an ordinary safe row, with a category.
    control: Option<bool>,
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

/// A row that is sound by itself. Its place in the fixture, and whether it is shadowed, depend on the others.
pub(super) struct CheckedRow<'a> {
    pub name: String,
    pub place: Place,
    /// In the order in which they were written.
    pub also: Vec<Place>,
    pub declared: RowKind,
    pub text: Keyed<'a>,
    label: Label,
    written: WrittenRow<'a>,
}

impl CheckedRow<'_> {
    pub(super) fn places(&self) -> impl Iterator<Item = &Place> {
        [&self.place].into_iter().chain(&self.also)
    }

    pub(super) fn row(&self, fixture: FixtureId, id: RowId, bugs: &BugLines<'_>) -> Row {
        let mut also = self.also.clone();
        also.sort_unstable();
        also.dedup();
        Row {
            id,
            fixture,
            name: self.name.clone(),
            title: published(self.written.title.clone()),
            place: self.place.clone(),
            also,
            label: self.label,
            kind: bugs.kind(self.declared, self.places()),
            // A control counts in no category, even if it names one.
            category: filled(self.written.category.clone()).filter(|_| self.declared != RowKind::Control),
            cwe: self.written.cwe.clone().unwrap_or_default().0,
            severity: filled(self.written.severity.clone()),
            note: published(self.written.note.clone()),
        }
    }
}

impl<'a> WrittenRow<'a> {
    pub(super) fn name(&self) -> &str {
        self.id.text().unwrap_or_default().trim()
    }

    /// Nothing where there is something wrong with it, all of which is reported.
    pub(super) fn checked(self, text: Keyed<'a>, problems: &mut Problems) -> Option<CheckedRow<'a>> {
        let mut report = |fault: Fault| problems.error(fault.problem.at(text.at(&[fault.key])));
        let name = self.checked_name().map_err(&mut report);
        let file = checked_file(&self.file).map_err(&mut report);
        let is_borderline = self.is_borderline().map_err(&mut report);
        let lines = self.lines().map_err(&mut report);
        let label = self.label().map_err(&mut report);
        let (label, lines) = (label.ok()?, lines.ok()?);
        let kind = if is_borderline.ok()? { RowKind::Borderline } else { label.into() };
        let declared = self.declared_kind(kind, lines).map_err(&mut report).ok()?;
        let has_category = self.check_category(declared).map_err(&mut report);
        let also = self.further_places(lines, text, problems)?;
        has_category.ok()?;
        let place = Place { file: file.ok()?, lines };
        Some(CheckedRow { name: name.ok()?, place, also, declared, text, label, written: self })
    }

    /// `kind` is what the label and the confidence make it.
    fn declared_kind(&self, kind: RowKind, lines: Option<Span>) -> Result<RowKind, Fault> {
        match (self.control, kind, lines) {
            (Some(_), _, Some(_)) => Err(Fault::new(
                "control",
                "a row with lines cannot have `control`",
                "remove it, or label the whole file",
            )),
            (None | Some(true), RowKind::Safe, None) => Ok(RowKind::Control),
            (Some(true), ..) => Err(Fault::new(
                "control",
                "only a safe row that is not borderline can be a control",
                "remove `control`",
            )),
            _ => Ok(kind),
        }
    }

    fn further_places(&self, own: Option<Span>, text: Keyed<'_>, problems: &mut Problems) -> Option<Vec<Place>> {
        let written = self.also.as_deref().unwrap_or_default();
        if own.is_none() && !written.is_empty() {
            let problem =
                Problem::new("a whole-file row cannot have further places", "give the row lines, or remove `also`");
            problems.error(problem.at(text.at(&["also"])));
            return None;
        }
        if written.len() > MOST_FURTHER_PLACES {
            let message = format!("a row can have at most {MOST_FURTHER_PLACES} further places");
            problems.error(Problem::new(message, "join neighbouring lines into spans").at(text.at(&["also"])));
            return None;
        }
        let checked = written.iter().enumerate().map(|(index, place)| {
            let at = |fault: Fault| fault.problem.at(text.at(&["also", &index.to_string(), fault.key]));
            problems.accept(place.checked().map_err(at))
        });
        // Each is checked, even after one has failed.
        checked.collect::<Vec<_>>().into_iter().collect()
    }

    fn checked_name(&self) -> Result<String, Fault> {
        let name = filled(Some(self.name().into()));
        name.ok_or_else(|| Fault::new("id", "the row has no id", "give it a short text or a number"))
    }

    fn is_borderline(&self) -> Result<bool, Fault> {
        match self.confidence.map_or(1.0, |number| number.0) {
            confidence @ 0.0..=1.0 => Ok(confidence == 0.0),
            _ => Err(Fault::new("confidence", "`confidence` is out of range", "use a number from 0 to 1")),
        }
    }

    fn lines(&self) -> Result<Option<Span>, Fault> {
        const SHAPES: &str = "use exactly one of `line`, `lineStart` with `lineEnd`, or `\"wholeFile\": true`";
        let written = WrittenLines { line: self.line, start: self.line_start, end: self.line_end };
        match (written.checked(SHAPES)?, self.whole_file) {
            (Some(_), Some(true)) => Err(Fault::new("wholeFile", "the row has two shapes", SHAPES)),
            (None, None | Some(false)) => Err(Fault::new("file", "the row names no lines", SHAPES)),
            (lines, _) => Ok(lines),
        }
    }

    fn label(&self) -> Result<Label, Fault> {
        let typed = self.label.trim();
        let label = Label::VARIANTS.iter().copied().find(|label| label.key().eq_ignore_ascii_case(typed));
        label.ok_or_else(|| {
            let help = if typed.eq_ignore_ascii_case("borderline") {
                "label it `vulnerable` or `safe`, and add `\"confidence\": 0`".into()
            } else {
                suggestion(typed, Label::VARIANTS.iter().map(|label| label.key()))
            };
            Fault { key: "label", problem: Problem::new(format!("unknown label `{}`", self.label), help) }
        })
    }

    fn check_category(&self, declared: RowKind) -> Result<(), Fault> {
        if declared == RowKind::Control || filled(self.category.clone()).is_some() {
            return Ok(());
        }
        Err(Fault::new("label", "the row has no `category`", "add one; only a control may go without"))
    }
}
