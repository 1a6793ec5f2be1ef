//! One label on a fixture's code.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Category, FixtureId, RowId, Span};

/// One label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub id: RowId,
    pub fixture: FixtureId,
    /// Its `id` in `truth.json`.
    pub name: String,
    pub title: Option<String>,
    pub place: Place,
    /// Further places at which the same thing can fairly be reported, sorted.
    pub also: Vec<Place>,
    pub label: Label,
    pub kind: RowKind,
    pub category: Option<String>,
    pub cwe: Vec<u32>,
    pub severity: Option<String>,
    pub note: Option<String>,
}

impl Row {
    /// Its own place first.
    pub(crate) fn places(&self) -> impl Iterator<Item = &Place> + Clone {
        [&self.place].into_iter().chain(&self.also)
    }

    /// The CWEs that agree with it: its own or, where it has none, those of its `category`.
    pub(crate) fn cwes<'a>(&'a self, category: Option<&'a Category>) -> &'a [u32] {
        category.filter(|_| self.cwe.is_empty()).map_or(&self.cwe, |category| &category.cwe)
    }

    /// Of its places in `file`, the one that is nearest to `span` and then fits it best.
    pub(crate) fn place_nearest(&self, file: &str, span: Option<Span>) -> &Place {
        if self.also.is_empty() {
            return &self.place;
        }
        let in_file = self.places().filter(|place| place.file == file);
        in_file.min_by_key(|place| place.fit(span)).unwrap_or(&self.place)
    }
}

/// Some lines of a file, or all of it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    pub file: String,
    /// None for the whole file.
    pub lines: Option<Span>,
}

impl Place {
    /// How far a finding's lines are from here, and then how far its ends are from these. Lower is better.
    pub(crate) fn fit(&self, span: Option<Span>) -> (u32, u64) {
        self.lines.zip(span).map_or((0, 0), |(lines, span)| (lines.distance(span), lines.misfit(span)))
    }
}

/// `lib/user.ts:9–12`, or the file alone.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.lines.map_or(Ok(()), |lines| f.write_str(":").and_then(|()| lines.fmt(f)))
    }
}

/// What the labeller decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub(crate) enum Label {
    Vulnerable,
    Safe,
}

impl Label {
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }
}

/// The part that a row plays in scoring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub(crate) enum RowKind {
    Vulnerable,
    /// A near-miss that looks like a bug.
    Safe,
    /// Confidence 0: outside the headline figures.
    Borderline,
    /// The known-safe file.
    Control,
    /// Safe, but overlapping a vulnerable row, so that lines cannot tell the two apart.
    Shadowed,
}

impl RowKind {
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }
}

impl From<Label> for RowKind {
    fn from(label: Label) -> Self {
        match label {
            Label::Vulnerable => Self::Vulnerable,
            Label::Safe => Self::Safe,
        }
    }
}
