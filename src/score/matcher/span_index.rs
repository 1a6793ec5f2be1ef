//! Finds the spans that overlap another, or the nearest, in logarithmic time.

use crate::model::Span;
use crate::score::Near;

/// Spans sorted by start. The middle of any range is a node of an implicit interval tree.
pub(super) struct SpanIndex<Id>(Vec<IndexedSpan<Id>>);

struct IndexedSpan<Id> {
    span: Span,
    id: Id,
    /// The highest end in the range that this entry is the middle of.
    subtree_end: u32,
    /// Among this entry and those before it, the position of the one that ends last.
    furthest: usize,
}

impl<Id: Copy> SpanIndex<Id> {
    /// `spans` are sorted by start.
    pub(super) fn new(spans: impl Iterator<Item = (Span, Id)>) -> Self {
        let mut entries: Vec<IndexedSpan<Id>> = Vec::with_capacity(spans.size_hint().1.unwrap_or(0));
        for (span, id) in spans {
            let earlier = entries.last().map(|last| last.furthest).filter(|&at| entries[at].span.end >= span.end);
            entries.push(IndexedSpan { span, id, subtree_end: 0, furthest: earlier.unwrap_or(entries.len()) });
        }
        mark_subtree_ends(&mut entries);
        Self(entries)
    }

    pub(super) fn spans(&self) -> impl Iterator<Item = (Span, Id)> {
        self.0.iter().map(|entry| (entry.span, entry.id))
    }

    /// Visits, in order, each span at most `reach` lines from `span`.
    pub(super) fn within(&self, span: Span, reach: u32, mut visit: impl FnMut(Near<Id>)) {
        search(&self.0, span, reach, &mut visit);
    }

    /// Of two that are equally near, the earlier.
    pub(super) fn nearest(&self, span: Span) -> Option<Near<Id>> {
        let (begun, later) = self.0.split_at(self.0.partition_point(|entry| entry.span.start <= span.end));
        let candidates = begun.last().map(|last| &self.0[last.furthest]).into_iter().chain(later.first());
        let near = |entry: &IndexedSpan<Id>| Near { id: entry.id, distance: entry.span.distance(span) };
        candidates.map(near).min_by_key(|near| near.distance)
    }
}

fn mark_subtree_ends<Id>(entries: &mut [IndexedSpan<Id>]) -> u32 {
    let (before, rest) = entries.split_at_mut(entries.len() / 2);
    let Some((middle, after)) = rest.split_first_mut() else { return 0 };
    middle.subtree_end = middle.span.end.max(mark_subtree_ends(before)).max(mark_subtree_ends(after));
    middle.subtree_end
}

fn search<Id: Copy>(entries: &[IndexedSpan<Id>], span: Span, reach: u32, visit: &mut impl FnMut(Near<Id>)) {
    let (before, rest) = entries.split_at(entries.len() / 2);
    let Some((middle, after)) = rest.split_first() else { return };
    if middle.subtree_end.saturating_add(reach) < span.start {
        return;
    }
    search(before, span, reach, visit);
    let distance = middle.span.distance(span);
    if distance <= reach {
        visit(Near { id: middle.id, distance });
    }
    if middle.span.start <= span.end.saturating_add(reach) {
        search(after, span, reach, visit);
    }
}
