//! The places within pages that other pages link to.

use std::fmt::{self, Write};

use percent_encoding::utf8_percent_encode;
use strum::IntoStaticStr;

use super::outside::IN_QUERY;
use crate::model::{FindingId, Row, Run, TrialId};
use crate::text::write_number;

/// What follows the `#` of a link.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Anchor<'a> {
    Section(Section),
    Row(&'a Row),
    Finding(TrialId, FindingId),
    /// Of the file that a page of the code view shows.
    Line(u32),
    /// In the code view, by its place among the fixture's files.
    File(usize),
    /// The findings on no label that stand under this line of that file.
    Strays(usize, u32),
    /// On the compare page. The choice is in the fragment, which survives a redirect that hides `.html`.
    Pair(&'a Run, &'a Run),
}

/// A heading that several pages share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Section {
    Found,
    FalseAlarms,
    Missed,
    LeftAlone,
    Categories,
    Borderline,
    Disagreed,
    Findings,
    Hallucinations,
    OutOfScope,
    Verdicts,
    Fixtures,
    Pages,
}

impl From<Section> for Anchor<'_> {
    fn from(section: Section) -> Self {
        Self::Section(section)
    }
}

impl<'a> From<&'a Row> for Anchor<'a> {
    fn from(row: &'a Row) -> Self {
        Self::Row(row)
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.into())
    }
}

impl fmt::Display for Anchor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Section(section) => section.fmt(f),
            Self::Row(row) => write_row(f, &row.name),
            Self::Finding(trial, finding) => write_numbered(f, "finding", [trial.number(), finding.number()]),
            Self::Line(line) => write!(f, "L{line}"),
            Self::File(file) => write!(f, "file-{}", file + 1),
            Self::Strays(file, line) => write_numbered(f, "unlabelled", [file as u32 + 1, line]),
            Self::Pair(a, b) => {
                write!(f, "a={}&b={}", utf8_percent_encode(&a.name, IN_QUERY), utf8_percent_encode(&b.name, IN_QUERY))
            }
        }
    }
}

/// `finding-1-12`.
fn write_numbered(f: &mut impl Write, word: &str, numbers: [u32; 2]) -> fmt::Result {
    f.write_str(word)?;
    numbers.into_iter().try_for_each(|number| f.write_str("-").and_then(|()| write_number(f, number)))
}

/// Distinct for distinct names, and needs no encoding.
fn write_row(f: &mut impl Write, name: &str) -> fmt::Result {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.');
    f.write_str("row-")?;
    if name.bytes().all(is_plain) {
        return f.write_str(name);
    }
    name.bytes().try_for_each(|byte| if is_plain(byte) { f.write_char(byte.into()) } else { write!(f, "~{byte:02x}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_whose_names_differ_have_anchors_that_differ() {
        let anchors = ["a b", "a-b", "A-b"].map(|name| fmt::from_fn(|f| write_row(f, name)).to_string());
        assert_eq!(anchors, ["row-a~20b", "row-a-b", "row-A-b"]);
    }
}
