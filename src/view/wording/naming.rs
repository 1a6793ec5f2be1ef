//! What runs, slices and labels are called.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiSlice, TiVec};

use super::number;
use crate::model::{Label, Leaderboard, Row, RowKind, RunId, RunSummary, Scorecard, Slice};
use crate::text::capitalised;

/// Past this many runs of one tool, its name says nothing, and a run goes by its model or variant.
const MOST_NAMED_BY_TOOL: usize = 3;

/// A run's name, led by what tells it apart from the others.
pub(crate) struct RunName {
    /// No other run has the same.
    pub lead: String,
    /// The rest of its tool, version, variant and model.
    pub rest: Option<String>,
}

impl fmt::Display for RunName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lead)?;
        self.rest.as_ref().map_or(Ok(()), |rest| write!(f, " ({rest})"))
    }
}

fn model_of(run: &RunSummary) -> Option<&str> {
    run.model.as_ref().map(|model| model.name.as_str())
}

fn joined<'a>(parts: impl IntoIterator<Item = Option<&'a str>>, between: &str) -> Option<String> {
    let parts: Vec<&str> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(between))
}

/// The tool, version, variant and model. Unlike a [`RunName`], it does not depend on the other runs.
pub(crate) fn identity(run: &RunSummary) -> String {
    let tool = joined([Some(&*run.tool), run.version.as_deref()], " ");
    joined([tool.as_deref(), run.variant.as_deref(), model_of(run)], " · ").unwrap_or_default()
}

pub(crate) fn run_names(runs: &TiSlice<RunId, RunSummary>) -> TiVec<RunId, RunName> {
    let mut by_tool: FxHashMap<&str, BTreeSet<_>> = FxHashMap::default();
    let mut by_lineage: FxHashMap<_, usize> = FxHashMap::default();
    for run in runs {
        by_tool.entry(&run.tool).or_default().insert((run.variant.as_deref(), model_of(run)));
        *by_lineage.entry((&run.tool, &run.variant, model_of(run))).or_default() += 1;
    }
    let name = |run: &RunSummary| {
        let has_other_versions = by_lineage[&(&run.tool, &run.variant, model_of(run))] > 1;
        let (told, untold) =
            if has_other_versions { (run.version.as_deref(), None) } else { (None, run.version.as_deref()) };
        name_among(run, &by_tool[&*run.tool], told, untold)
    };
    let mut names: TiVec<RunId, RunName> = runs.iter().map(name).collect();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    names.iter().for_each(|name| *uses.entry(name.lead.clone()).or_default() += 1);
    for (name, run) in names.iter_mut().zip(runs).filter(|(name, _)| uses[&name.lead] > 1) {
        *name = RunName { lead: run.name.clone(), rest: Some(identity(run)) };
    }
    names
}

/// `kin` are the variants and models of the run's tool. Its version is in the lead, or else in the rest.
fn name_among(
    run: &RunSummary,
    kin: &BTreeSet<(Option<&str>, Option<&str>)>,
    version_in_lead: Option<&str>,
    version_in_rest: Option<&str>,
) -> RunName {
    let (variant, model) = (run.variant.as_deref(), model_of(run));
    let own_variant = variant.filter(|_| kin.iter().any(|(other, _)| *other != variant));
    let own_model = model.filter(|_| kin.iter().any(|(_, other)| *other != model));
    let (shared_variant, shared_model) = (variant.xor(own_variant), model.xor(own_model));
    let goes_by_tool = kin.len() <= MOST_NAMED_BY_TOOL || own_variant.or(own_model).is_none();
    let (lead_tool, rest_tool) = if goes_by_tool { (Some(&*run.tool), None) } else { (None, Some(&*run.tool)) };
    let lead = joined([lead_tool, own_model, own_variant], " · ");
    let rest = joined([rest_tool, version_in_rest], " ");
    RunName {
        lead: joined([lead.as_deref(), version_in_lead], " ").unwrap_or_default(),
        rest: joined([rest.as_deref(), shared_variant, shared_model], " · "),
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

pub(crate) fn category_title<'a>(scorecard: &'a Scorecard, name: &'a str) -> &'a str {
    scorecard.category(name).map_or(name, |category| &category.title)
}

pub(crate) fn language_title(language: &str) -> String {
    let named = ["JavaScript", "TypeScript", "PHP"].into_iter().find(|name| name.eq_ignore_ascii_case(language));
    named.map_or_else(|| capitalised(language), String::from)
}

/// Its own, or else its category's.
pub(crate) fn label_title<'a>(scorecard: &'a Scorecard, row: &'a Row) -> &'a str {
    let category = || row.category.as_deref().map(|name| category_title(scorecard, name));
    row.title.as_deref().or_else(category).unwrap_or("Known-safe file")
}

/// The word on a label's tag.
pub(crate) fn kind_title(row: &Row) -> &'static str {
    match (row.kind, row.label) {
        (RowKind::Vulnerable, _) => "Bug",
        (RowKind::Safe, _) => "Safe",
        (RowKind::Borderline, Label::Vulnerable) => "Borderline bug",
        (RowKind::Borderline, Label::Safe) => "Borderline safe",
        (RowKind::Control, _) => "Known-safe",
        (RowKind::Shadowed, _) => "Safe, not counted",
    }
}

/// One label of the kind, in a sentence.
pub(crate) fn kind_noun(kind: RowKind) -> &'static str {
    match kind {
        RowKind::Vulnerable => "bug",
        RowKind::Safe => "safe look-alike",
        RowKind::Borderline => "borderline label",
        RowKind::Control => "known-safe file",
        RowKind::Shadowed => "uncounted label",
    }
}

/// "114 bugs", "66 safe look-alikes": each of these kinds that a leaderboard has.
pub(crate) fn label_counts(board: &Leaderboard, kinds: &[RowKind]) -> Vec<String> {
    let present = kinds.iter().filter(|&&kind| board.rows_of(kind) > 0);
    present.map(|&kind| number::of_things(board.rows_of(kind) as f64, kind_noun(kind))).collect()
}
