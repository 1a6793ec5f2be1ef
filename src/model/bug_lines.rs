//! Where a fixture's bugs are, which decides the safe rows that they shadow.

use rustc_hash::FxHashMap;

use super::{Place, RowKind, Span};

/// The lines that vulnerable rows cover in each file, as sorted spans that do not overlap.
pub(crate) struct BugLines<'a>(FxHashMap<&'a str, Vec<Span>>);

impl<'a> BugLines<'a> {
    pub(crate) fn new(places: impl Iterator<Item = &'a Place>) -> Self {
        let mut places: Vec<&Place> = places.collect();
        places.sort_unstable();
        let mut files: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        for place in places {
            let (spans, lines) = (files.entry(&place.file).or_default(), place.lines.unwrap_or(Span::EVERY_LINE));
            match spans.last_mut() {
                Some(last) if lines.start <= last.end => last.end = last.end.max(lines.end),
                _ => spans.push(lines),
            }
        }
        Self(files)
    }

    /// The kind of a row that is `declared` so, at these places: a safe one that touches a bug is shadowed.
    pub(crate) fn kind<'p>(&self, declared: RowKind, mut places: impl Iterator<Item = &'p Place>) -> RowKind {
        if declared == RowKind::Safe && places.any(|place| self.touch(place)) { RowKind::Shadowed } else { declared }
    }

    fn touch(&self, place: &Place) -> bool {
        let Some(spans) = self.0.get(place.file.as_str()) else { return false };
        let lines = place.lines.unwrap_or(Span::EVERY_LINE);
        let first_to_reach_it = spans.get(spans.partition_point(|span| span.end < lines.start));
        first_to_reach_it.is_some_and(|span| span.start <= lines.end)
    }
}
