//! Which rows a finding flags: every one that it overlaps or, failing that, one within the tolerance.

use rustc_hash::FxHashMap;
use typed_index_collections::TiSlice;

use super::Matcher;
use super::span_index::SpanIndex;
use crate::model::{Fixture, Place, Row, RowId, RowKind, SourceFile, Span};
use crate::score::Near;

/// The places in one file, less those of shadowed rows.
pub(super) struct FileRows<'w> {
    pub whole: Vec<RowId>,
    /// In the order of start, end and the row's name, which breaks ties.
    pub lined: SpanIndex<RowId>,
    source: Option<&'w SourceFile>,
}

impl<'w> FileRows<'w> {
    pub(super) fn by_file(fixture: &'w Fixture, kinds: &TiSlice<RowId, RowKind>) -> FxHashMap<&'w str, Self> {
        let matched = fixture.rows.iter().filter(|row| kinds[row.id] != RowKind::Shadowed);
        let mut places: Vec<(&Place, &Row)> =
            matched.flat_map(|row| row.places().map(move |place| (place, row))).collect();
        places.sort_by_key(|&(place, row)| (place, &row.name));
        let of_file = |places: &[(&'w Place, &Row)]| {
            let (Place { file, .. }, _) = *places.first()?;
            let rows = Self {
                whole: places.iter().filter(|(place, _)| place.lines.is_none()).map(|(_, row)| row.id).collect(),
                lined: SpanIndex::new(places.iter().filter_map(|(place, row)| Some((place.lines?, row.id)))),
                source: fixture.source_file(file),
            };
            Some((file.as_str(), rows))
        };
        places.chunk_by(|(a, _), (b, _)| a.file == b.file).filter_map(of_file).collect()
    }

    /// The row that a finding which flags nothing comes closest to.
    pub(super) fn nearest(&self, span: Option<Span>) -> Option<Near<RowId>> {
        let whole = self.whole.first().map(|&id| Near { id, distance: 0 });
        whole.or_else(|| self.lined.nearest(span?))
    }
}

impl Matcher<'_> {
    /// Fills `reached` with the rows that a finding in `file` flags, each once. Those that it cannot
    /// flag are as if they were not there.
    pub(super) fn reach(
        &self,
        file: &FileRows<'_>,
        span: Option<Span>,
        can_flag: impl Fn(RowId) -> bool,
        reached: &mut Vec<Near<RowId>>,
    ) {
        reached.clear();
        reached.extend(file.whole.iter().filter(|&&id| can_flag(id)).map(|&id| Near { id, distance: 0 }));
        // Lines that the file does not have are near nothing.
        let is_in_file = |span: &Span| !file.source.is_some_and(|source| source.ends_before(*span));
        let Some(span) = span.filter(is_in_file) else { return };
        file.lined.within(span, 0, |row| reached.extend(can_flag(row.id).then_some(row)));
        if reached.is_empty() {
            file.lined.within(span, self.rules.tolerance, |row| reached.extend(can_flag(row.id).then_some(row)));
            let nearest = self.nearest_of(reached);
            reached.clear();
            reached.extend(nearest);
        }
        reached.sort_by_key(|row| row.id);
        reached.dedup_by_key(|row| row.id);
    }

    /// The nearest row, except that a borderline one does not stand in the way of a bug.
    fn nearest_of(&self, rows: &[Near<RowId>]) -> Option<Near<RowId>> {
        let is = |row: &Near<RowId>, kind| self.kinds[row.id] == kind;
        let order = |row: &Near<RowId>| (row.distance, !is(row, RowKind::Vulnerable), !is(row, RowKind::Borderline));
        let undisputed = rows.iter().copied().filter(|row| !is(row, RowKind::Borderline)).min_by_key(order);
        undisputed.filter(|row| is(row, RowKind::Vulnerable)).or_else(|| rows.iter().copied().min_by_key(order))
    }
}
