//! A file and its lines, as `truth.json` names them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::path;
use super::written::Number;
use crate::model::{Place, Span};
use crate::problem::Problem;

/// A problem, and the key to point at.
pub(super) struct Fault {
    pub key: &'static str,
    pub problem: Problem,
}

impl Fault {
    pub(super) fn new(key: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { key, problem: Problem::new(message, help) }
    }
}

pub(super) fn checked_file(written: &str) -> Result<String, Fault> {
    let file = path::normalised(written.trim());
    if file.is_empty() || path::escapes(&file) {
        let message = format!("the path `{written}` is not within the fixture");
        return Err(Fault::new("file", message, "write the file's path from `source/`, without `..`"));
    }
    Ok(file)
}

/// A further place. It has `line`, or `lineStart` with `lineEnd`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a place, with `file` and `line`")]
#[schemars(rename = "Place", deny_unknown_fields)]
#[schemars(extend("oneOf" = [{"required": ["line"]}, {"required": ["lineStart", "lineEnd"]}]))]
pub(super) struct WrittenPlace {
    /// The path within `source/`.
    file: String,
    line: Option<Number>,
    line_start: Option<Number>,
    line_end: Option<Number>,
}

impl WrittenPlace {
    pub(super) fn checked(&self) -> Result<Place, Fault> {
        const SHAPES: &str = "use either `line`, or `lineStart` with `lineEnd`";
        let lines = WrittenLines { line: self.line, start: self.line_start, end: self.line_end }.checked(SHAPES)?;
        let lines = lines.ok_or_else(|| Fault::new("file", "the place names no lines", SHAPES))?;
        Ok(Place { file: checked_file(&self.file)?, lines: Some(lines) })
    }
}

/// `line`, or `lineStart` with `lineEnd`, or neither.
pub(super) struct WrittenLines {
    pub line: Option<Number>,
    pub start: Option<Number>,
    pub end: Option<Number>,
}

impl WrittenLines {
    /// `shapes` is the advice for a wrong mix of keys.
    pub(super) fn checked(self, shapes: &str) -> Result<Option<Span>, Fault> {
        let (start, end) = match (self.line, self.start, self.end) {
            (None, None, None) => return Ok(None),
            (Some(point), None, None) => (line("line", point)?, line("line", point)?),
            (None, Some(start), Some(end)) => (line("lineStart", start)?, line("lineEnd", end)?),
            (None, Some(_), None) => return Err(Fault::new("lineStart", "the span has no `lineEnd`", shapes)),
            (None, None, Some(_)) => return Err(Fault::new("lineEnd", "the span has no `lineStart`", shapes)),
            (Some(_), ..) => return Err(Fault::new("line", "the row has two shapes", shapes)),
        };
        if end < start {
            let message = format!("the span is reversed: it ends at {end}, before it starts at {start}");
            return Err(Fault::new("lineEnd", message, "swap `lineStart` and `lineEnd`"));
        }
        Ok(Some(Span { start, end }))
    }
}

fn line(key: &'static str, number: Number) -> Result<u32, Fault> {
    let line = number.whole().filter(|&line| line > 0);
    line.ok_or_else(|| {
        Fault::new(key, format!("{} is not a line", number.0), "lines are whole numbers, counted from 1")
    })
}
