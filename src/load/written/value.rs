//! Values that people type in more than one way.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::load::formats::field::{Loose, cwe_number, cwe_set, each_cwe};

/// Trimmed, and nothing where that leaves nothing.
pub(crate) fn filled(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Free text that the site shows: [`filled`], and without credentials.
pub(crate) fn published(text: Option<String>) -> Option<String> {
    filled(text).map(|text| crate::redact::credentials(&text).into_owned())
}

/// A number, which people also type in quotes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Number(pub f64);

impl Number {
    pub(crate) fn whole(self) -> Option<u32> {
        (self.0.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&self.0)).then_some(self.0 as u32)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0.0))
    }
}

impl Visitor<'_> for Number {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self, E> {
        Ok(Self(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number as f64))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        Ok(Self(number as f64))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Self).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

impl JsonSchema for Number {
    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["number", "string"], "pattern": "^\\s*-?[0-9.]+\\s*$"})
    }
}

/// `79`, `"CWE-79"` or a list of them.
#[derive(Debug, Default, Clone)]
pub(crate) struct Cwes(pub Vec<u32>);

impl<'de> Deserialize<'de> for Cwes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |text| {
            cwe_number(text).ok_or_else(|| Error::invalid_value(Unexpected::Str(text), &"a CWE, as 79 or \"CWE-79\""))
        };
        let written = Loose::deserialize(deserializer)?;
        let texts = written.items().iter().map(|item| item.text().unwrap_or_default());
        let cwes = texts.flat_map(each_cwe).map(read).collect::<Result<Vec<_>, _>>()?;
        Ok(Self(cwe_set(cwes).into()))
    }
}

impl JsonSchema for Cwes {
    fn schema_name() -> Cow<'static, str> {
        "Cwes".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "79, \"CWE-79\" or a list of them.",
            "type": ["integer", "string", "array"],
            "items": {"type": ["integer", "string"]},
        })
    }
}
