//! A table of text, as pages and the terminal both show it.

use super::Link;

/// The first column names each line.
#[derive(Default)]
pub(crate) struct Table {
    /// For screen readers.
    pub name: String,
    pub columns: Vec<Column>,
    pub lines: Vec<Vec<Cell>>,
    /// Lines that stay last when the table is sorted.
    pub footer: Vec<Vec<Cell>>,
    /// Said in place of a table with no lines.
    pub if_empty: String,
    /// Its lines are different things, so sorting them would mean nothing.
    pub has_fixed_order: bool,
}

impl Table {
    pub(super) fn new(
        name: impl Into<String>,
        columns: impl IntoIterator<Item = Column>,
        lines: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            name: name.into(),
            columns: columns.into_iter().collect(),
            lines: lines.into_iter().collect(),
            ..Self::default()
        }
    }

    pub(super) fn or_say(self, why_empty: impl Into<String>) -> Self {
        Self { if_empty: why_empty.into(), ..self }
    }
}

/// A column's heading.
#[derive(Default)]
pub(crate) struct Column {
    pub title: String,
    /// What it is, in a few plain words.
    pub hint: &'static str,
    /// Its name in `scores.json`, if it is there.
    pub key: &'static str,
    pub is_number: bool,
}

impl Column {
    pub(super) fn text(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(super) fn number(title: impl Into<String>) -> Self {
        Self { is_number: true, ..Self::text(title) }
    }

    pub(super) fn hinted(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }
}

/// Empty text means none.
#[derive(Default)]
pub(crate) struct Cell {
    pub text: String,
    /// From the site's root.
    pub href: String,
    /// Smaller lines under the text.
    pub details: Vec<String>,
    pub badges: Vec<Badge>,
    /// More links, after the text.
    pub links: Vec<Link>,
    pub tooltip: String,
    /// It stands in for all the cells to its right.
    pub fills_line: bool,
}

/// A caveat beside a run's name.
#[derive(Clone)]
pub(crate) struct Badge {
    pub text: &'static str,
    pub meaning: String,
}

impl Cell {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(super) fn filling_line(text: impl Into<String>) -> Self {
        Self { fills_line: true, ..Self::new(text) }
    }

    pub(super) fn linked(self, href: impl Into<String>) -> Self {
        Self { href: href.into(), ..self }
    }

    pub(super) fn detailed(mut self, detail: impl Into<String>) -> Self {
        self.details.extend(Some(detail.into()).filter(|detail| !detail.is_empty()));
        self
    }
}
