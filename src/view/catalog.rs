//! The name and link of each thing on a scorecard, made once for all that show it.

use typed_index_collections::TiVec;

use super::parts::table::{Caveat, Cell, Link};
use crate::model::{Row, RowKind, RunId, RunSummary, Scorecard, Slice, Workspace};
use crate::route::Route;
use crate::text;

/// Names for a scorecard's runs and slices.
pub(crate) struct Catalog<'a> {
    pub scorecard: &'a Scorecard,
    /// What the links lead to.
    pub workspace: &'a Workspace,
    pub runs: TiVec<RunId, RunName<'a>>,
}

/// How a run is named.
pub(crate) struct RunName<'a> {
    /// The tool and its version.
    pub name: String,
    /// The variant and the model, and the folder where those would not tell it from another run.
    pub qualifier: String,
    /// Both on one line.
    pub label: String,
    pub route: Route<'a>,
    pub badges: Vec<Caveat>,
}

impl<'a> Catalog<'a> {
    pub(crate) fn new(scorecard: &'a Scorecard, workspace: &'a Workspace) -> Self {
        let name = |(run, summary)| RunName::new(summary, scorecard, Route::Run(run));
        Self { scorecard, workspace, runs: workspace.runs.iter().zip(&scorecard.runs).map(name).collect() }
    }

    pub(crate) fn slice_link(&self, slice: &'a Slice) -> Link<'a> {
        Link::new(slice_title(self.scorecard, slice), Route::Leaderboard(slice))
    }

    /// Its kind and category.
    pub(crate) fn summary_of(&self, row: &Row) -> String {
        let kind = match row.kind {
            RowKind::Borderline => format!("borderline, adjudicated {}", row.label.key()),
            RowKind::Control => "known-safe control".into(),
            kind => kind.key().into(),
        };
        row.category.iter().fold(kind, |kind, name| format!("{kind} · {}", category_title(self.scorecard, name)))
    }
}

pub(crate) fn slice_title(scorecard: &Scorecard, slice: &Slice) -> String {
    match slice {
        Slice::All => "All fixtures".into(),
        Slice::Language(language) => language_title(language),
        Slice::Category(name) => category_title(scorecard, name).into(),
        Slice::Fixture(name) => scorecard.fixture_named(name).map_or(name, |id| &scorecard.fixtures[id].title).clone(),
    }
}

/// The name, the qualifier and both on one line.
pub(crate) fn names_of(run: &RunSummary, scorecard: &Scorecard) -> [String; 3] {
    let joined = |parts: &[Option<&str>], between| parts.iter().flatten().copied().collect::<Vec<_>>().join(between);
    let identity = |run: &RunSummary| {
        (run.tool.clone(), run.version.clone(), run.variant.clone(), run.model.as_ref().map(|model| model.name.clone()))
    };
    let has_twin = scorecard.runs.iter().any(|other| other.name != run.name && identity(other) == identity(run));
    let model = run.model.as_ref().map(|model| model.name.as_str());
    let name = joined(&[Some(&run.tool), run.version.as_deref()], " ");
    let qualifier = joined(&[run.variant.as_deref(), model, has_twin.then_some(run.name.as_str())], " · ");
    let label = if qualifier.is_empty() { name.clone() } else { format!("{name} · {qualifier}") };
    [name, qualifier, label]
}

impl<'a> RunName<'a> {
    fn new(run: &RunSummary, scorecard: &Scorecard, route: Route<'a>) -> Self {
        let [name, qualifier, label] = names_of(run, scorecard);
        let maintainer = run.by_maintainer.then(|| Caveat {
            text: "by maintainer",
            meaning: "The benchmark's maintainer also makes this tool.".into(),
        });
        let tuned = (!run.tuned_on.is_empty())
            .then(|| Caveat { text: "tuned", meaning: format!("Tuned on {}.", text::list(&run.tuned_on)) });
        Self { name, qualifier, label, route, badges: maintainer.into_iter().chain(tuned).collect() }
    }

    pub(crate) fn cell(&self) -> Cell<'a> {
        Cell { badges: self.badges.clone(), ..Cell::new(&self.name).linked(self.route).detailed(&self.qualifier) }
    }

    pub(crate) fn link(&self) -> Link<'a> {
        Link::new(&self.label, self.route)
    }
}

pub(crate) fn category_title<'a>(scorecard: &'a Scorecard, name: &'a str) -> &'a str {
    scorecard.category(name).map_or(name, |category| &category.title)
}

pub(crate) fn language_title(language: &str) -> String {
    let named = ["JavaScript", "TypeScript", "PHP"].into_iter().find(|name| name.eq_ignore_ascii_case(language));
    named.map_or_else(|| text::capitalised(language), String::from)
}
