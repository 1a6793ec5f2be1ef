//! Parses scanner JSON, with errors that say where but never quote: the file can hold secrets.

use serde::Deserialize;
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::FORMATS;
use crate::problem::{Place, Problem, line_at};

const DEEPEST_NESTING: usize = 128;

/// Why a file is not a scan.
#[derive(Debug)]
pub(crate) struct Unreadable {
    message: String,
    help: String,
    line: Option<usize>,
}

impl Unreadable {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), line: None }
    }

    pub(super) fn blank() -> Self {
        Self::new(
            "the scan is empty, as a crashed scanner would leave it",
            "scan again; or, if this is how getdebug, trufflehog or gitleaks wrote a clean scan, declare that `format`",
        )
    }

    pub(super) fn unrecognised() -> Self {
        let names = FORMATS.map(|format| format.name).join(", ");
        Self::new("the file is not in a known scanner format", format!("the formats are: {names}"))
    }

    pub(crate) fn in_file(self, file: &str) -> Problem {
        Problem::new(self.message, self.help).at(Place::line(file, self.line))
    }
}

/// The text of a scan.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    pub text: &'a str,
}

impl<'a> Json<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Unreadable> {
        match too_deep_at(text.as_bytes()) {
            None => Ok(Self { text }),
            Some(offset) => Err(Unreadable {
                message: format!("the JSON is nested more than {DEEPEST_NESTING} deep"),
                help: "no scanner writes this; store the tool's own output".into(),
                line: Some(line_at(text, offset)),
            }),
        }
    }

    /// The file as one value.
    pub(super) fn parse<T: Deserialize<'a>>(self) -> Result<T, Unreadable> {
        self.parse_slice(self.text)
    }

    /// A part that an earlier parse left raw.
    pub(super) fn parse_part<T: Deserialize<'a>>(self, part: &'a RawValue) -> Result<T, Unreadable> {
        self.parse_slice(part.get())
    }

    /// The file as one value after another.
    pub(super) fn parse_each<T: Deserialize<'a>>(self) -> impl Iterator<Item = Result<T, Unreadable>> {
        let parts = serde_json::Deserializer::from_str(self.text).into_iter::<&RawValue>();
        parts.map(move |part| self.parse_part(part.map_err(|error| self.fault(self.text, &error, None))?))
    }

    fn parse_slice<T: Deserialize<'a>>(self, slice: &'a str) -> Result<T, Unreadable> {
        serde_json::from_str(slice).map_err(|error| {
            // Tracking the path is slow, so only a failed parse is repeated with it.
            let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(slice));
            self.fault(slice, &error, tracked.err().map(|error| known_part(error.path())))
        })
    }

    pub(super) fn fault(self, slice: &str, error: &serde_json::Error, path: Option<String>) -> Unreadable {
        let slice_line = line_at(self.text, slice.as_ptr().addr() - self.text.as_ptr().addr());
        let described = error.to_string();
        let described = described.rsplit_once(" at line ").map_or(described.as_str(), |(text, _)| text);
        let (message, help) = match error.classify() {
            Category::Eof => ("the JSON is cut off".into(), "the scanner did not finish writing; scan again"),
            Category::Syntax | Category::Io => (
                format!("the scan is not valid JSON: {described}"),
                "store only the scanner's JSON, with no log lines or other text around it",
            ),
            Category::Data => {
                // Serde quotes the value that it found, and then says what it expected.
                let fault = match described.rsplit_once(", expected ") {
                    Some((_, expected)) => format!("expected {expected}"),
                    None => described.into(),
                };
                let at = path.filter(|path| !path.is_empty()).map_or(String::new(), |path| format!(" at `{path}`"));
                (
                    format!("the scan does not fit its format: {fault}{at}"),
                    "store the scanner's output unedited, and check any declared `format`",
                )
            }
        };
        Unreadable { message, help: help.into(), line: Some(slice_line + error.line().saturating_sub(1)) }
    }
}

/// A path as far as the first key after its last index. Deeper keys can be the file's own words.
fn known_part(path: &serde_path_to_error::Path) -> String {
    let path = path.to_string();
    let last_index = path.rfind(']').map_or(0, |bracket| bracket + "].".len());
    let end = path.get(last_index..).and_then(|rest| rest.find('.')).map_or(path.len(), |dot| last_index + dot);
    path[..end].into()
}

/// Where nesting passes the limit. Serde checks only the values that it does not skip.
fn too_deep_at(bytes: &[u8]) -> Option<usize> {
    // Setting this bit turns square brackets into curly ones.
    const CURLY: u8 = 0x20;
    // A vectorised estimate, blind to strings, clears real files without the exact pass.
    let mut estimate = 0_usize;
    let may_be_deep = bytes.chunks(DEEPEST_NESTING).any(|chunk| {
        let count = |bracket| usize::from(chunk.iter().map(|byte| u8::from(byte | CURLY == bracket)).sum::<u8>());
        let peak = estimate + count(b'{');
        estimate = peak.saturating_sub(count(b'}'));
        peak > DEEPEST_NESTING
    });
    if !may_be_deep {
        return None;
    }
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    bytes.iter().position(|&byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > DEEPEST_NESTING
    })
}
