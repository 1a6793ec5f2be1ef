//! `scores.json`, which is also `score --json`, and `scores.csv`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::json;
use strum::VariantArray;

use super::sheet::Sheet;
use crate::model::{Count, Figures, Leaderboard, Metric, Model, Scorecard, Shortfall, Slice, Standing, Status};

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
    /// With `score --fixture`, the fixture that the figures are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    fixture: Option<&'a str>,
    /// Best first.
    runs: Vec<RunScores<'a>>,
    /// What flagging every file earns.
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
    /// `headline`, `indicative` or `superseded`.
    status: &'static str,
    /// The newer run that replaces a superseded one.
    superseded_by: Option<&'a str>,
    /// The models that an indicative run's tool has not been run with.
    missing_models: &'a [String],
    #[serde(flatten)]
    overall: SliceScores<'a>,
    /// The best and the worst rank within the bootstrap's 95% interval.
    rank_range: Option<(usize, usize)>,
    /// 95% intervals: Wilson's for proportions, and the bootstrap's for `score` or `f1` where it ranks.
    intervals: BTreeMap<&'static str, (f64, f64)>,
    /// The fixtures with a usable scan.
    fixtures: BTreeMap<&'a str, FixtureScores<'a>>,
    /// The others, each `failed`, `not scanned` or `not applicable`.
    unscanned: BTreeMap<&'a str, &'static str>,
    /// The languages of which it scanned some fixture, where the corpus has several.
    languages: BTreeMap<&'a str, SliceScores<'a>>,
    /// The categories of which it scanned some row. They have no counts or metrics of findings.
    categories: BTreeMap<&'a str, SliceScores<'a>>,
}

/// One run on a leaderboard.
#[derive(Serialize, JsonSchema)]
struct SliceScores<'a> {
    /// Only a headline run has one.
    rank: Option<usize>,
    #[serde(flatten)]
    figures: FiguresRecord<'a>,
}

/// One scan.
#[derive(Serialize, JsonSchema)]
struct FixtureScores<'a> {
    trials: usize,
    /// `complete` or `partial`.
    status: &'static str,
    #[serde(flatten)]
    figures: FiguresRecord<'a>,
}

/// Counts, averaged over trials, and their ratios.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Figures")]
struct FiguresRecord<'a> {
    counts: CountMap<'a>,
    metrics: MetricMap<'a>,
}

struct CountMap<'a>(&'a Figures);
struct MetricMap<'a>(&'a Figures);

impl<'a> FiguresRecord<'a> {
    fn new(figures: &'a Figures) -> Self {
        Self { counts: CountMap(figures), metrics: MetricMap(figures) }
    }
}

impl<'a> ScoresFile<'a> {
    /// `board` is of the whole corpus or of one fixture.
    pub(crate) fn new(scorecard: &'a Scorecard, board: &'a Leaderboard) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            rules_version: scorecard.rules.version,
            corpus_digest: &scorecard.corpus_digest,
            rank_by: scorecard.rules.rank_by.key(),
            tolerance: scorecard.rules.tolerance,
            fixture: if let Slice::Fixture(name) = &board.slice { Some(name) } else { None },
            runs: board.scanned().map(|standing| RunScores::new(scorecard, board, standing)).collect(),
            reference: FiguresRecord::new(&board.every_file),
        }
    }

    pub(crate) fn keep_runs(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.runs.retain(|run| is_kept(run.id));
    }

    pub(crate) fn csv(&self) -> Vec<u8> {
        let keys =
            Metric::VARIANTS.iter().map(|metric| metric.key()).chain(Count::VARIANTS.iter().map(|count| count.key()));
        let mut sheet = Sheet::new(["run", "status", "slice", "name", "rank"].into_iter().chain(keys));
        for run in &self.runs {
            let mut line = |slice: &str, name: &str, rank: Option<usize>, record: &FiguresRecord<'_>| {
                let figures = record.counts.0;
                sheet.text(run.id).text(run.status).text(slice).text(name).value(rank);
                Metric::VARIANTS.iter().for_each(|&metric| _ = sheet.value(figures.value(metric)));
                Count::VARIANTS.iter().for_each(|count| _ = sheet.value(figures.counts.get(count)));
                sheet.end_line();
            };
            line("all", "", run.overall.rank, &run.overall.figures);
            run.languages.iter().for_each(|(name, scores)| line("language", name, scores.rank, &scores.figures));
            run.categories.iter().for_each(|(name, scores)| line("category", name, scores.rank, &scores.figures));
            run.fixtures.iter().for_each(|(name, scores)| line("fixture", name, None, &scores.figures));
        }
        sheet.bytes()
    }
}

impl<'a> RunScores<'a> {
    fn new(scorecard: &'a Scorecard, board: &'a Leaderboard, standing: &'a Standing) -> Self {
        let run = &scorecard.runs[standing.run];
        let on = |standing: &'a Standing| SliceScores {
            rank: standing.rank,
            figures: FiguresRecord::new(&standing.figures),
        };
        let intervals =
            standing.figures.metrics.iter().filter_map(|(metric, measure)| Some((metric.key(), measure.interval?)));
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
            overall: on(standing),
            rank_range: standing.rank_range.map(|range| (range.best, range.worst)),
            intervals: intervals.map(|(key, interval)| (key, (interval.low, interval.high))).collect(),
            fixtures: BTreeMap::new(),
            unscanned: BTreeMap::new(),
            languages: BTreeMap::new(),
            categories: BTreeMap::new(),
        };
        for part in scorecard.slices.iter().filter(|part| board.slice == Slice::All || part.slice == board.slice) {
            let there = &part.standings[standing.run];
            match (&part.slice, there.absence) {
                (Slice::Language(name), None) => _ = scored.languages.insert(name, on(there)),
                (Slice::Category(name), None) => _ = scored.categories.insert(name, on(there)),
                (Slice::Fixture(name), Some(why)) => _ = scored.unscanned.insert(name, why.key()),
                (Slice::Fixture(name), None) => {
                    let scan = &run.scans[part.fixtures[0]];
                    let figures = FiguresRecord::new(&there.figures);
                    scored
                        .fixtures
                        .insert(name, FixtureScores { trials: scan.trials, status: scan.coverage.key(), figures });
                }
                _ => {}
            }
        }
        scored
    }
}

/// A count. A whole one is written without a decimal point.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_u64(self.0 as u64) } else { serializer.serialize_f64(self.0) }
    }
}

impl Serialize for CountMap<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.counts.iter().map(|(count, &value)| (count, Number(value))))
    }
}

impl Serialize for MetricMap<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Metric::VARIANTS.iter().map(|&metric| (metric, self.0.value(metric))))
    }
}

fn object_of(keys: impl Iterator<Item = &'static str>, value: &serde_json::Value) -> Schema {
    let properties: serde_json::Map<_, _> = keys.map(|key| (key.into(), value.clone())).collect();
    json_schema!({"type": "object", "properties": properties})
}

impl JsonSchema for CountMap<'_> {
    fn schema_name() -> Cow<'static, str> {
        "Counts".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        object_of(Count::VARIANTS.iter().map(|count| count.key()), &json!({"type": "number", "minimum": 0}))
    }
}

impl JsonSchema for MetricMap<'_> {
    fn schema_name() -> Cow<'static, str> {
        "Metrics".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        object_of(Metric::VARIANTS.iter().map(|metric| metric.key()), &json!({"type": ["number", "null"]}))
    }
}
