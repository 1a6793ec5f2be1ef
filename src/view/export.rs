//! The scores as data: `scores.json`, which is also `score --json`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::glossary;
use crate::model::{Count, Metric, Model, Slice};
use crate::score::{Board, Counts, RULES_VERSION, Scores, Status};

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
    corpus_digest: String,
    rank_by: &'static str,
    tolerance: u32,
    /// With `score --fixture`, the fixture that the figures are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    fixture: Option<&'a str>,
    /// Best first.
    pub runs: Vec<RunScores<'a>>,
    /// What flagging every file earns.
    reference: Figures,
}

/// One run.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RunScores<'a> {
    pub id: &'a str,
    tool: &'a str,
    version: Option<&'a str>,
    variant: Option<&'a str>,
    model: Option<&'a Model>,
    by_maintainer: bool,
    tuned_on: &'a [String],
    /// `headline`, `indicative` or `superseded`.
    pub status: &'static str,
    /// The newer run that replaces a superseded one.
    superseded_by: Option<&'a str>,
    /// The models that an indicative run's tool has not been run with.
    missing_models: &'a [String],
    #[serde(flatten)]
    pub overall: SliceScores,
    /// The best and the worst rank within the bootstrap's 95% interval.
    rank_range: Option<(usize, usize)>,
    /// 95% intervals: Wilson's for proportions, and the bootstrap's for `score` or `f1` where it ranks.
    intervals: BTreeMap<&'static str, (f64, f64)>,
    /// The fixtures with a usable scan.
    pub fixtures: BTreeMap<&'a str, FixtureScores>,
    /// The others, each `failed`, `not scanned` or `not applicable`.
    unscanned: BTreeMap<&'a str, &'static str>,
    /// The languages of which it scanned some fixture, where the corpus has several.
    pub languages: BTreeMap<&'a str, SliceScores>,
    /// The categories of which it scanned some row. They have no counts or metrics of findings.
    pub categories: BTreeMap<&'a str, SliceScores>,
}

/// One run on a leaderboard.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SliceScores {
    /// Only a headline run has one.
    pub rank: Option<usize>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// One scan.
#[derive(Serialize, JsonSchema)]
pub(crate) struct FixtureScores {
    trials: usize,
    /// `complete` or `partial`.
    status: &'static str,
    #[serde(flatten)]
    pub figures: Figures,
}

/// Counts, averaged over trials, and their ratios.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Figures {
    pub counts: CountMap,
    pub metrics: MetricMap,
}

/// The counts that a slice has, in the order of [`Count::ALL`].
pub(crate) struct CountMap(pub [Option<f64>; Count::ALL.len()]);

/// In the order of [`Metric::ALL`].
pub(crate) struct MetricMap(pub [Option<f64>; Metric::ALL.len()]);

impl Figures {
    fn new(counts: &Counts, has_findings: bool) -> Self {
        Self {
            counts: CountMap(
                Count::ALL.map(|count| (has_findings || !count.is_of_findings()).then_some(counts[count])),
            ),
            metrics: MetricMap(Metric::ALL.map(|metric| counts.value(metric))),
        }
    }
}

impl<'a> ScoresFile<'a> {
    /// `board` is of the whole corpus or of one fixture; `slices` are of languages and categories.
    pub(crate) fn new(scores: &'a Scores<'a>, board: &'a Board, slices: &'a [Board]) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            rules_version: RULES_VERSION,
            corpus_digest: scores.corpus_digest(),
            rank_by: scores.rank_by.key(),
            tolerance: scores.workspace.scoring.tolerance,
            fixture: if let Slice::Fixture(name) = &board.slice { Some(name) } else { None },
            runs: board.scanned().map(|run| RunScores::new(scores, board, slices, run)).collect(),
            reference: Figures::new(&board.reference, true),
        }
    }
}

impl<'a> RunScores<'a> {
    fn new(scores: &'a Scores<'a>, board: &Board, slices: &'a [Board], index: usize) -> Self {
        let workspace = scores.workspace;
        let (run, status) = (&workspace.runs[index], &scores.statuses[index]);
        let on = |board: &Board| SliceScores {
            rank: board.standings[index].rank,
            figures: Figures::new(&board.standings[index].counts, board.has_findings()),
        };
        let interval = |metric: Metric| {
            board.interval(index, metric).map(|interval| (metric.key(), (interval.low, interval.high)))
        };
        let mut scored = Self {
            id: &run.id,
            tool: run.tool(),
            version: run.info.version.as_deref(),
            variant: run.info.variant.as_deref(),
            model: run.info.model.as_ref(),
            by_maintainer: run.info.by_maintainer,
            tuned_on: &run.info.tuned_on,
            status: status.name(),
            superseded_by: if let Status::Superseded { by } = status { Some(&workspace.runs[*by].id) } else { None },
            missing_models: if let Status::Indicative { missing } = status { missing } else { &[] },
            overall: on(board),
            rank_range: board.standings[index].rank_range,
            intervals: Metric::ALL.into_iter().filter_map(interval).collect(),
            fixtures: BTreeMap::new(),
            unscanned: BTreeMap::new(),
            languages: BTreeMap::new(),
            categories: BTreeMap::new(),
        };
        for (fixture, _) in &board.rows {
            let (name, scan) = (workspace.fixtures[*fixture].name.as_str(), &scores.scans[index][*fixture]);
            let status = glossary::coverage(scan.coverage);
            if scan.coverage.is_usable() {
                scored.fixtures.insert(
                    name,
                    FixtureScores { trials: scan.trials.len(), status, figures: Figures::new(&scan.counts, true) },
                );
            } else {
                scored.unscanned.insert(name, status);
            }
        }
        for board in slices.iter().filter(|board| board.standings[index].scanned > 0) {
            match &board.slice {
                Slice::Language(language) => scored.languages.insert(language, on(board)),
                Slice::Category(category) => scored.categories.insert(category, on(board)),
                Slice::All | Slice::Fixture(_) => None,
            };
        }
        scored
    }
}

/// A whole count is written without a decimal point.
pub(super) fn json_count(count: f64) -> serde_json::Value {
    if count.fract() == 0.0 { (count as u64).into() } else { count.into() }
}

impl Serialize for CountMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            Count::ALL.iter().zip(self.0).filter_map(|(count, value)| Some((count.key(), json_count(value?)))),
        )
    }
}

impl Serialize for MetricMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Metric::ALL.map(Metric::key).into_iter().zip(self.0))
    }
}

fn object_of(keys: &[&str], value: &serde_json::Value) -> Schema {
    let properties: serde_json::Map<_, _> = keys.iter().map(|&key| (key.into(), value.clone())).collect();
    json_schema!({"type": "object", "properties": properties})
}

impl JsonSchema for CountMap {
    fn schema_name() -> Cow<'static, str> {
        "Counts".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        object_of(&Count::ALL.map(Count::key), &json!({"type": "number", "minimum": 0}))
    }
}

impl JsonSchema for MetricMap {
    fn schema_name() -> Cow<'static, str> {
        "Metrics".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        object_of(&Metric::ALL.map(Metric::key), &json!({"type": ["number", "null"]}))
    }
}
