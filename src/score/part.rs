//! The rows that make up each slice of the corpus, and a run's counts on them.

use std::collections::BTreeMap;

use typed_index_collections::TiSlice;

use super::Counts;
use super::scan::ScanScore;
use crate::model::{Count, Fixture, FixtureId, Row, Slice, Workspace};

/// A slice, with its rows.
pub(crate) struct Part<'w> {
    pub slice: Slice,
    /// Each of its fixtures, with those of the fixture's rows that are in the slice.
    pub fixtures: Vec<(&'w Fixture, Vec<&'w Row>)>,
}

impl<'w> Part<'w> {
    pub(super) fn whole(workspace: &'w Workspace) -> Self {
        Self { slice: Slice::All, fixtures: workspace.fixtures.iter().map(with_every_row).collect() }
    }

    /// Each language, category and fixture, sorted. A sole language is the whole corpus again, so it is left out.
    pub(super) fn slices(workspace: &'w Workspace) -> Vec<Self> {
        let has_several_languages = workspace.has_several_languages();
        let mut slices: BTreeMap<Slice, Vec<_>> = BTreeMap::new();
        for fixture in &workspace.fixtures {
            let language = fixture.language.clone().filter(|_| has_several_languages).map(Slice::Language);
            for slice in language.into_iter().chain([Slice::Fixture(fixture.name.clone())]) {
                slices.entry(slice).or_default().push(with_every_row(fixture));
            }
            let mut by_category: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
            for row in &fixture.rows {
                if let Some(category) = &row.category {
                    by_category.entry(category).or_default().push(row);
                }
            }
            for (category, rows) in by_category {
                slices.entry(Slice::Category(category.into())).or_default().push((fixture, rows));
            }
        }
        slices.into_iter().map(|(slice, fixtures)| Self { slice, fixtures }).collect()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &'w Row> + Clone {
        self.fixtures.iter().flat_map(|(_, rows)| rows).copied()
    }

    /// What one run's `scans` add to the slice, fixture by fixture.
    pub(super) fn counts_by_fixture<'a>(
        &'a self,
        scans: &'a TiSlice<FixtureId, ScanScore>,
    ) -> impl Iterator<Item = (&'a ScanScore, Counts)> {
        self.fixtures.iter().map(move |(fixture, rows)| {
            let scan = &scans[fixture.id];
            if self.slice.has_findings() {
                return (scan, scan.counts);
            }
            let mut counts = scan.counts_of_rows(rows.iter().map(|row| row.id));
            // Kept only to tell a tool that names no category from one that names the wrong one.
            counts[Count::CategorisedFindings] = scan.counts[Count::CategorisedFindings];
            (scan, counts)
        })
    }

    pub(super) fn counts(&self, scans: &TiSlice<FixtureId, ScanScore>) -> Counts {
        self.counts_by_fixture(scans).map(|(_, counts)| counts).sum()
    }
}

fn with_every_row(fixture: &Fixture) -> (&Fixture, Vec<&Row>) {
    (fixture, fixture.rows.iter().collect())
}
