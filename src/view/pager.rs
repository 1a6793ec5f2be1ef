//! Splits long lists over several pages, so that none grows with the corpus.

use std::ops::Range;

use crate::urls;

/// Rows and findings on a scan's page.
pub(crate) const SCAN_ENTRIES: usize = 400;
/// Rows on a fixture's page and on the borderline page.
pub(crate) const ROWS: usize = 150;
/// Lines in each list of the label review.
pub(crate) const REVIEW_LINES: usize = 200;

/// One part of a split page.
#[derive(Clone)]
pub(crate) struct Pager {
    page: String,
    per_part: usize,
    parts: usize,
    index: usize,
}

/// A link to one part.
pub(crate) struct PartLink {
    pub number: usize,
    pub href: String,
    pub is_current: bool,
}

impl Pager {
    /// One for each part. An empty list still has its page.
    pub(super) fn split(page: &str, items: usize, per_part: usize) -> impl Iterator<Item = Self> + use<> {
        let (page, parts) = (page.to_owned(), items.div_ceil(per_part).max(1));
        (0..parts).map(move |index| Self { page: page.clone(), per_part, parts, index })
    }

    /// One part that holds everything, for the terminal.
    pub(crate) fn whole() -> Self {
        Self { page: String::new(), per_part: usize::MAX, parts: 1, index: 0 }
    }

    pub(crate) fn path(&self) -> String {
        urls::part(&self.page, self.index)
    }

    pub(crate) fn is_first(&self) -> bool {
        self.index == 0
    }

    /// Which of `length` items are in this part, where `before` others come ahead of them.
    pub(super) fn range(&self, before: usize, length: usize) -> Range<usize> {
        let [start, end] =
            [self.index, self.index + 1].map(|index| (index * self.per_part).saturating_sub(before).min(length));
        start..end
    }

    /// The link from this part to the anchor of the item at `place`, relative to this page.
    pub(super) fn link_to(&self, place: usize, anchor: &str) -> String {
        match place / self.per_part {
            index if index == self.index => ["#", anchor].concat(),
            index => format!("{}#{anchor}", urls::part(self.page.rsplit('/').next().unwrap_or_default(), index)),
        }
    }

    /// The first part, the last, and those near this one. None for a page that is not split.
    pub(crate) fn links(&self) -> Vec<PartLink> {
        const NEAR: usize = 6;
        let shown = (0..self.parts).filter(|&index| {
            self.parts > 1 && (index == 0 || index + 1 == self.parts || index.abs_diff(self.index) <= NEAR)
        });
        shown
            .map(|index| PartLink {
                number: index + 1,
                href: urls::part(&self.page, index),
                is_current: index == self.index,
            })
            .collect()
    }
}
