//! The one way in which a label is named, wherever it is listed.

use super::table::{Body, Cell};
use crate::model::{Row, RowKind};
use crate::route::{Anchor, Href};
use crate::view::Site;
use crate::view::wording::naming::{category_title, kind_title, label_title};

/// A label, by its title and file.
#[derive(Clone, Copy)]
pub(crate) struct LabelTag<'a> {
    pub row: &'a Row,
    pub title: &'a str,
    /// Its category, unless that is its title too.
    pub category: Option<&'a str>,
    /// Its card in the code view.
    pub href: Href<'a>,
}

impl<'a> LabelTag<'a> {
    pub(crate) fn new(site: &'a Site<'a>, row: &'a Row) -> Self {
        let category = row.title.as_ref().and(row.category.as_deref()).map(|name| category_title(site.scorecard, name));
        Self { row, title: label_title(site.scorecard, row), category, href: site.code[row.fixture].card_href(row) }
    }

    pub(crate) fn kind(&self) -> &'static str {
        kind_title(self.row)
    }

    pub(crate) fn class(&self) -> &'static str {
        kind_class(self.row.kind)
    }

    pub(crate) fn anchor(&self) -> Anchor<'a> {
        self.row.into()
    }

    /// For a table that lists the labels of several fixtures.
    pub(crate) fn cell(self, site: &Site<'a>) -> Cell<'a> {
        Cell::from(Body::Label(self, &site.workspace.fixtures[self.row.fixture].title)).linked(self.href)
    }
}

/// The CSS class that colours a label's tag and its lines.
pub(crate) fn kind_class(kind: RowKind) -> &'static str {
    match kind {
        RowKind::Vulnerable => "bug",
        RowKind::Safe | RowKind::Control | RowKind::Shadowed => "safe",
        RowKind::Borderline => "close",
    }
}
