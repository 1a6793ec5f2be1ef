//! `scores.json`, which is also `score --json`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::figures::FiguresRecord;
use crate::model::{HeldOut, Leaderboard, Model, RunId, Scorecard, Shortfall, Slice, Standing, Status};

const SCHEMA_VERSION: u32 = 1;

/// Every run's figures. Ratios are unrounded fractions, and `null` where the denominator is 0.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(title = "codesecbench scores")]
pub(crate) struct ScoresFile<'a> {
    schema_version: u32,
    /// The version of the scoring rules.
    rules_version: u32,
    /// Computed from the labels.
    corpus_digest: &'a str,
    rank_by: &'static str,
    tolerance: u32,
    /// `lines` or `category`.
    #[serde(rename = "match")]
    matching: &'static str,
    /// With `score --fixture`, the fixture that the figures are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    fixture: Option<&'a str>,
    /// Best first.
    runs: Vec<RunScores<'a>>,
    /// What flagging every file earns. Where a fixture has no source, it has no figures of findings.
    reference: FiguresRecord<'a>,
}

/// One run.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct RunScores<'a> {
    id: &'a str,
    tool: &'a str,
    version: Option<&'a str>,
    variant: Option<&'a str>,
    model: Option<&'a Model>,
    by_maintainer: bool,
    tuned_on: &'a [String],
    /// `headline`, `indicative`, `superseded` or `reference`.
    status: &'static str,
    /// The newer run that replaces a superseded one.
    superseded_by: Option<&'a str>,
    /// The models that an indicative run's tool has not been run with.
    missing_models: &'a [String],
    #[serde(flatten)]
    overall: SliceScores<'a>,
    /// The fixtures with a usable scan.
    fixtures: BTreeMap<&'a str, FixtureScores<'a>>,
    /// The others, each `failed`, `not scanned` or `not applicable`.
    unscanned: BTreeMap<&'a str, &'static str>,
    /// The languages of which it scanned some fixture, where the corpus has several.
    languages: BTreeMap<&'a str, SliceScores<'a>>,
    /// The categories of which it scanned some row. They have no counts or metrics of findings.
    categories: BTreeMap<&'a str, SliceScores<'a>>,
    /// Its totals on each private corpus of `heldout/`. They cannot be audited.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    held_out: BTreeMap<&'a str, FiguresRecord<'a>>,
}

/// One run on a leaderboard.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SliceScores<'a> {
    /// Only a headline run has one.
    rank: Option<usize>,
    /// From 1 + the runs that are really ahead, to all the ranked runs less those really behind. A fixture has none.
    rank_range: Option<(usize, usize)>,
    #[serde(flatten)]
    figures: FiguresRecord<'a>,
    /// For a run that left some of the fixtures out, the rate on the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    false_alarm_rate_on_scanned: Option<f64>,
    /// For one trial of each scanned fixture that has a time recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    /// For one trial of each scanned fixture that has a cost recorded, in US dollars.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_usd: Option<f64>,
}

impl<'a> SliceScores<'a> {
    fn new(standing: &'a Standing) -> Self {
        Self {
            rank: standing.rank,
            rank_range: standing.rank_range.map(|range| (range.best, range.worst)),
            figures: FiguresRecord::new(&standing.figures),
            false_alarm_rate_on_scanned: standing.false_alarms_on_scanned.map(|rate| rate.value),
            seconds: standing.seconds.map(|amount| amount.total),
            cost_usd: standing.cost_usd.map(|amount| amount.total),
        }
    }
}

/// One scan.
#[derive(Serialize, JsonSchema)]
struct FixtureScores<'a> {
    trials: usize,
    /// `complete` or `partial`.
    status: &'static str,
    #[serde(flatten)]
    scores: SliceScores<'a>,
}

impl<'a> ScoresFile<'a> {
    /// `board` is of the whole corpus or of one fixture.
    pub(crate) fn of_runs(scorecard: &'a Scorecard, board: &'a Leaderboard, runs: &[RunId]) -> Self {
        let standings = runs.iter().map(|&run| &board.standings[run]).filter(|standing| standing.scanned > 0);
        Self {
            schema_version: SCHEMA_VERSION,
            rules_version: scorecard.rules.version,
            corpus_digest: &scorecard.corpus_digest,
            rank_by: scorecard.rules.rank_by.key(),
            tolerance: scorecard.rules.tolerance,
            matching: scorecard.rules.matching.key(),
            fixture: if let Slice::Fixture(name) = &board.slice { Some(name) } else { None },
            runs: standings.map(|standing| RunScores::new(scorecard, board, standing)).collect(),
            reference: FiguresRecord::new(&board.every_file),
        }
    }
}

impl<'a> RunScores<'a> {
    fn new(scorecard: &'a Scorecard, board: &'a Leaderboard, standing: &'a Standing) -> Self {
        let run = &scorecard.runs[standing.run];
        let on_held_out = |set: &'a HeldOut| Some((set.name.as_str(), FiguresRecord::new(set.figures(standing.run)?)));
        let mut scored = Self {
            id: &run.name,
            tool: &run.tool,
            version: run.version.as_deref(),
            variant: run.variant.as_deref(),
            model: run.model.as_ref(),
            by_maintainer: run.by_maintainer,
            tuned_on: &run.tuned_on,
            status: run.status.key(),
            superseded_by: if let Status::Superseded { by } = run.status {
                Some(&scorecard.runs[by].name)
            } else {
                None
            },
            missing_models: if let Status::Indicative(Shortfall::MissingModels(missing)) = &run.status {
                missing
            } else {
                &[]
            },
            overall: SliceScores::new(standing),
            fixtures: BTreeMap::new(),
            unscanned: BTreeMap::new(),
            languages: BTreeMap::new(),
            categories: BTreeMap::new(),
            held_out: scorecard.held_out.iter().filter_map(on_held_out).collect(),
        };
        for part in scorecard.slices.iter().filter(|part| board.slice == Slice::All || part.slice == board.slice) {
            let there = &part.standings[standing.run];
            match (&part.slice, there.absence) {
                (Slice::Language(name), None) => _ = scored.languages.insert(name, SliceScores::new(there)),
                (Slice::Category(name), None) => _ = scored.categories.insert(name, SliceScores::new(there)),
                (Slice::Fixture(name), Some(why)) => _ = scored.unscanned.insert(name, why.key()),
                (Slice::Fixture(name), None) => {
                    let scan = &run.scans[part.fixtures[0]];
                    let scores = SliceScores::new(there);
                    scored
                        .fixtures
                        .insert(name, FixtureScores { trials: scan.trials, status: scan.coverage.key(), scores });
                }
                _ => {}
            }
        }
        scored
    }
}
