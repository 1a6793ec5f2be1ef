//! Why a file is not a scan. No message quotes the file, which can hold secrets.

use super::FORMATS;
use crate::problem::{Position, Problem};

const STORE_ANOTHER: &str = "store the scanner's SARIF or JSON output, or convert its findings to the native format";

/// The first bytes of gzip, zip, bzip2, xz and Zstandard files.
const COMPRESSED: [&[u8]; 5] = [b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];

/// What is wrong with a scanner's file, and what to do.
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

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn blank() -> Self {
        Self::new(
            "the scan is empty, as a crashed scanner would leave it",
            "scan again; or, if this is how getdebug, trufflehog or gitleaks wrote a clean scan, declare that `format`",
        )
    }

    pub(super) fn unrecognised() -> Self {
        let names = FORMATS.map(|format| format.name).join(", ");
        Self::new("the file is not in a known scanner format", format!("{STORE_ANOTHER}; the formats are: {names}"))
    }

    /// The file has a format's keys, but not its shape.
    pub(super) fn misfit(fault: &str) -> Self {
        Self::new(
            format!("the scan does not fit its format: {fault}"),
            "store the scanner's output unedited, and check any declared `format`; \
             if it only resembles the format, store the scanner's SARIF or convert it to the native format",
        )
    }

    /// A record would read as having no line, and so as a miss.
    pub(super) fn lines_under(found: &str, expected: &str) -> Self {
        Self::misfit(&format!("a finding has `{found}` in place of `{expected}`"))
    }

    /// Names the kind of a file that could not be read, if it is a kind that scanners also write.
    pub(super) fn not_json(bytes: &[u8], text: &str) -> Option<Self> {
        let text = text.trim_start();
        if COMPRESSED.iter().any(|start| bytes.starts_with(start)) {
            Some(Self::new("the scan is compressed", "unpack it, and store the SARIF or JSON file that it holds"))
        } else if text.starts_with('<') {
            Some(Self::new("the scan is XML or HTML, which is not read", STORE_ANOTHER))
        } else if text.lines().any(|line| line.trim_start().starts_with("```")) {
            Some(Self::new("the scan is in a Markdown fence", "store only the JSON between the ``` lines"))
        } else if text.lines().next().is_some_and(is_table_header) {
            Some(Self::new("the scan is CSV, which is not read", STORE_ANOTHER))
        } else {
            None
        }
    }

    pub(crate) fn in_file(self, file: &str) -> Problem {
        Problem::new(self.message, self.help).at(Position::line(file, self.line))
    }
}

/// `file,line,rule`, but not a sentence from a log, whose commas have a space after them.
fn is_table_header(line: &str) -> bool {
    let columns = line.split([',', ';', '\t']).map(|column| column.trim_matches('"'));
    columns.clone().count() > 1 && columns.into_iter().all(|column| column.starts_with(char::is_alphabetic))
}
