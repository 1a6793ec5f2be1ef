//! The name and link of each thing on a scorecard, made once for all that show it.

use typed_index_collections::TiVec;

use super::parts::run_tag::RunTag;
use super::parts::table::Link;
use super::wording::naming::{RunName, run_names, slice_title};
use crate::model::{Edition, FixtureId, Leaderboard, RunId, Scorecard, Slice, Workspace};
use crate::route::{Anchor, Href, PartNumber, Route, Section, TopPage};

/// A scorecard, ready to be shown. A leaderboard needs nothing else, so an edition's looks like today's.
pub(crate) struct Catalog<'a> {
    pub scorecard: &'a Scorecard,
    pub origin: Origin<'a>,
    pub runs: TiVec<RunId, RunTag<'a>>,
}

/// Where a scorecard comes from, which decides what its figures can link to.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Live(&'a Workspace),
    /// Its runs and fixtures may be long gone.
    Edition(&'a Edition),
}

impl<'a> Catalog<'a> {
    pub(crate) fn new(scorecard: &'a Scorecard, origin: Origin<'a>) -> Self {
        let tag = |(id, name): (RunId, RunName)| {
            let href = origin.workspace().map(|workspace| Route::Run(&workspace.runs[id]).href());
            RunTag::new(scorecard, id, name, href)
        };
        Self { scorecard, origin, runs: run_names(&scorecard.runs).into_iter_enumerated().map(tag).collect() }
    }

    pub(crate) fn of_edition(edition: &'a Edition) -> Self {
        Self::new(&edition.snapshot.scorecard, Origin::Edition(edition))
    }

    pub(crate) fn leaderboard_href(&self, slice: &'a Slice) -> Href<'a> {
        match (self.origin, slice) {
            (Origin::Live(workspace), Slice::All) => TopPage::home(&workspace.content).into(),
            (Origin::Live(_), _) => Route::Leaderboard(slice).href(),
            (Origin::Edition(edition), _) => Route::Edition(edition, slice).href(),
        }
    }

    pub(crate) fn slice_link(&self, slice: &'a Slice) -> Link<'a> {
        Link::new(slice_title(self.scorecard, slice), self.leaderboard_href(slice))
    }

    pub(crate) fn fixture_href(&self, fixture: FixtureId) -> Option<Href<'a>> {
        Some(Route::Fixture(&self.origin.workspace()?.fixtures[fixture], PartNumber::FIRST).href())
    }

    /// What a run's figures on a leaderboard count.
    pub(crate) fn evidence_href(&self, run: RunId, slice: &'a Slice, section: Option<Section>) -> Option<Href<'a>> {
        // A scan's page has only the sections that hold something, and may be split.
        let section = section.map(|section| if slice.is_one_fixture() { Section::Verdicts } else { section });
        let route = Route::Evidence(&self.origin.workspace()?.runs[run], slice);
        Some(Href { route, anchor: section.map(Anchor::Section) })
    }

    pub(crate) fn languages(&self) -> impl Iterator<Item = &'a Leaderboard> + Clone + use<'a> {
        self.scorecard.slices.iter().filter(|board| matches!(board.slice, Slice::Language(_)))
    }

    pub(crate) fn categories(&self) -> impl Iterator<Item = &'a Leaderboard> + Clone + use<'a> {
        self.scorecard.slices.iter().filter(|board| matches!(board.slice, Slice::Category(_)))
    }

    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &'a Leaderboard> + Clone + use<'a> {
        self.scorecard.slices.iter().filter(|board| board.slice.is_one_fixture())
    }
}

impl<'a> Origin<'a> {
    pub(crate) fn workspace(self) -> Option<&'a Workspace> {
        if let Self::Live(workspace) = self { Some(workspace) } else { None }
    }
}
