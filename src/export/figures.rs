//! Counts, metrics and intervals as `scores.json` writes them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::json;
use strum::VariantArray;

use crate::model::{Count, Figures, Metric};

/// Counts, averaged over trials, and their ratios.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Figures")]
pub(super) struct FiguresRecord<'a> {
    counts: CountMap<'a>,
    metrics: MetricMap<'a>,
    /// 95% intervals: Wilson's for proportions, Newcombe's for `score`, and the bootstrap's for `f1` where it ranks.
    intervals: BTreeMap<&'static str, (f64, f64)>,
}

struct CountMap<'a>(&'a Figures);
struct MetricMap<'a>(&'a Figures);

impl<'a> FiguresRecord<'a> {
    pub(super) fn new(figures: &'a Figures) -> Self {
        let ends =
            |&metric: &Metric| figures.interval(metric).map(|interval| (metric.key(), (interval.low, interval.high)));
        let intervals = Metric::VARIANTS.iter().filter_map(ends).collect();
        Self { counts: CountMap(figures), metrics: MetricMap(figures), intervals }
    }
}

/// A count. A whole one is written without a decimal point.
#[derive(Clone, Copy)]
pub(crate) struct WrittenCount(pub f64);

impl Serialize for WrittenCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_u64(self.0 as u64) } else { serializer.serialize_f64(self.0) }
    }
}

impl Serialize for CountMap<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.counts.iter().map(|(count, &value)| (count, WrittenCount(value))))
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
