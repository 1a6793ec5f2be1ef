//! A workspace's editions, and what changed from each to the next.

use rayon::prelude::*;

use super::{Diff, State};
use crate::model::{Edition, Scorecard, Slice, Workspace};
use crate::route::{Href, Route};
use crate::score::Scores;
use crate::score::diff::Both;
use crate::view::Catalog;

/// Oldest first. Empty for a workspace with no edition.
pub(crate) struct History<'a> {
    pub releases: Vec<Released<'a>>,
    /// From the latest edition to now.
    pub unreleased: Option<Diff>,
}

/// One edition, ready to be shown.
pub(crate) struct Released<'a> {
    pub edition: &'a Edition,
    pub catalog: Catalog<'a>,
    /// From the edition before it.
    pub step: Option<Diff>,
    /// Whether the live results differ from its own.
    pub has_moved_since: bool,
}

impl<'a> Released<'a> {
    pub(crate) fn href(&self) -> Href<'a> {
        Route::Edition(self.edition, &Slice::All).href()
    }
}

impl<'a> History<'a> {
    pub(crate) fn new(workspace: &'a Workspace, scores: &Scores<'_>, scorecard: &Scorecard) -> Self {
        let editions = &workspace.editions;
        let Some(latest) = editions.last() else { return Self { releases: Vec::new(), unreleased: None } };
        let snapshot = scores.snapshot(scorecard.clone());
        let now = State { snapshot: &snapshot, live: Some((workspace, scores)) };
        let from =
            |edition: &Edition, after: State<'_>| Diff::of_states(Both { before: State::of_edition(edition), after });
        let release = |(index, edition): (usize, &'a Edition)| Released {
            edition,
            catalog: Catalog::of_edition(edition),
            step: editions[..index].last().map(|previous| from(previous, State::of_edition(edition))),
            has_moved_since: from(edition, now).moves_results(),
        };
        Self { releases: editions.par_iter().enumerate().map(release).collect(), unreleased: Some(from(latest, now)) }
    }

    pub(crate) fn latest(&self) -> Option<&Released<'a>> {
        self.releases.last()
    }

    pub(crate) fn of(&self, edition: &Edition) -> &Released<'a> {
        self.named(&edition.imprint.name).expect("the edition is one of the workspace's")
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Released<'a>> {
        self.releases.iter().find(|release| release.edition.imprint.name == name)
    }
}
