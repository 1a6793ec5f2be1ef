//! Splits long lists over several pages, so that none grows with the corpus.

use std::ops::Range;

use crate::route::{Href, PartNumber, Route};

/// Rows and findings on a scan's page.
pub(crate) const SCAN_ENTRIES: usize = 400;
/// Rows on a fixture's page and on the borderline page.
pub(crate) const ROWS: usize = 150;
/// Lines in each list of the label review.
pub(crate) const REVIEW_LINES: usize = 200;

/// One part of a split page.
#[derive(Clone, Copy)]
pub(crate) struct Pager<'a> {
    pub route: Route<'a>,
    per_part: usize,
    parts: usize,
}

impl<'a> Pager<'a> {
    /// An empty list still has its page.
    pub(crate) fn new(route: Route<'a>, items: usize, per_part: usize) -> Self {
        Self { route, per_part, parts: items.div_ceil(per_part).max(1) }
    }

    pub(crate) fn routes(self) -> impl Iterator<Item = Route<'a>> {
        (0..self.parts).map(move |part| self.route.with_part(PartNumber(part)))
    }

    pub(crate) fn is_first(&self) -> bool {
        self.route.part() == PartNumber::FIRST
    }

    /// Which of `length` items are in this part, where `before` others come ahead of them.
    pub(crate) fn range(&self, before: usize, length: usize) -> Range<usize> {
        let PartNumber(part) = self.route.part();
        let [start, end] = [part, part + 1].map(|part| (part * self.per_part).saturating_sub(before).min(length));
        start..end
    }

    /// A link to an entry on any part, relative to this one.
    pub(crate) fn link_to(&self, entry: Href<'_>) -> String {
        let link = entry.to_string();
        let start =
            if entry.route.part() == self.route.part() { link.find('#') } else { link.rfind('/').map(|at| at + 1) };
        link[start.unwrap_or(0)..].into()
    }

    /// The first part, the last, and those near this one. None for a page that is not split.
    pub(crate) fn links(&self) -> Vec<Route<'a>> {
        const NEAR: usize = 6;
        let is_shown = |route: &Route<'_>| {
            let PartNumber(part) = route.part();
            self.parts > 1 && (part == 0 || part + 1 == self.parts || part.abs_diff(self.route.part().0) <= NEAR)
        };
        self.routes().filter(is_shown).collect()
    }
}
