//! A table of text, as pages and the terminal both show it.

use crate::route::Href;

/// A link within the site.
#[derive(Clone)]
pub(crate) struct Link<'a> {
    pub text: String,
    pub href: Href<'a>,
}

impl<'a> Link<'a> {
    pub(crate) fn new(text: impl Into<String>, href: impl Into<Href<'a>>) -> Self {
        Self { text: text.into(), href: href.into() }
    }
}

/// The first column names each line.
#[derive(Default)]
pub(crate) struct Table<'a> {
    /// For screen readers.
    pub name: String,
    pub columns: Vec<Column>,
    pub lines: Vec<Vec<Cell<'a>>>,
    /// Lines that stay last when the table is sorted.
    pub footer: Vec<Vec<Cell<'a>>>,
    /// Said in place of a table with no lines.
    pub if_empty: String,
    /// Its lines are different things, so sorting them would mean nothing.
    pub has_fixed_order: bool,
}

impl<'a> Table<'a> {
    pub(crate) fn new(
        name: impl Into<String>,
        columns: impl IntoIterator<Item = Column>,
        lines: impl IntoIterator<Item = Vec<Cell<'a>>>,
    ) -> Self {
        Self {
            name: name.into(),
            columns: columns.into_iter().collect(),
            lines: lines.into_iter().collect(),
            ..Self::default()
        }
    }

    pub(crate) fn or_say(self, why_empty: impl Into<String>) -> Self {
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
    pub(crate) fn text(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(crate) fn number(title: impl Into<String>) -> Self {
        Self { is_number: true, ..Self::text(title) }
    }

    pub(crate) fn hinted(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }
}

/// Empty text means none.
#[derive(Default)]
pub(crate) struct Cell<'a> {
    pub text: String,
    /// From the site's root.
    pub href: Option<Href<'a>>,
    /// Smaller lines under the text.
    pub details: Vec<String>,
    pub badges: Vec<Caveat>,
    /// More links, after the text.
    pub links: Vec<Link<'a>>,
    pub tooltip: String,
    /// It stands in for all the cells to its right.
    pub fills_line: bool,
}

/// A caveat beside a run's name.
#[derive(Clone)]
pub(crate) struct Caveat {
    pub text: &'static str,
    pub meaning: String,
}

impl<'a> Cell<'a> {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(crate) fn filling_line(text: impl Into<String>) -> Self {
        Self { fills_line: true, ..Self::new(text) }
    }

    pub(crate) fn linked(self, href: impl Into<Href<'a>>) -> Self {
        Self { href: Some(href.into()), ..self }
    }

    pub(crate) fn detailed(mut self, detail: impl Into<String>) -> Self {
        self.details.extend(Some(detail.into()).filter(|detail| !detail.is_empty()));
        self
    }
}
