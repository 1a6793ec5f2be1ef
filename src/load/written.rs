//! Files that people write. Their errors quote the text, and an unknown key is one.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;

use super::formats::field::{Loose, cwe_number, cwe_set, each_cwe};
use crate::problem::{Place, Problem, Problems};
use crate::text::suggestion;

const CHECK_THE_VALUE: &str = "give each key the kind of value that it takes, with text in double quotes";

/// A file's text and its path in the workspace. A `part` is always a slice of that text.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

impl<'a> Written<'a> {
    fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub(super) fn place(self, at: Range<usize>) -> Place {
        Place::quoting(self.path, self.text, at)
    }

    /// Where `key` is set within `part`, or else where the part starts.
    pub(super) fn place_of(self, part: &str, key: &str) -> Place {
        let is_key = |at: &usize| {
            let before = part[..*at].chars().next_back().unwrap_or('\n');
            let after = part[at + key.len()..].trim_start_matches(['"', ' ', '\t']);
            "\"\n\t [.{,".contains(before) && after.starts_with([':', '=', ']', '.'])
        };
        let found = || part.match_indices(key).map(|(at, _)| at).filter(is_key);
        // In JSON the word can also stand in a note, but a key is quoted.
        let at = found().find(|&at| part[..at].ends_with('"')).or_else(|| found().next());
        let start = self.offset_of(part) + at.unwrap_or(0);
        self.place(start..start + at.map_or(1, |_| key.len()))
    }

    pub(super) fn json<T: Deserialize<'a> + JsonSchema>(self, part: &'a str, problems: &mut Problems) -> Option<T> {
        let mut deserializer = serde_json::Deserializer::from_str(part);
        let parsed = self.parse(part, &mut deserializer, problems).and_then(|value| deserializer.end().map(|()| value));
        problems.accept(parsed.map_err(|error| {
            let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = self.offset_of(part) + line_start + error.column().saturating_sub(1);
            let described = error.to_string();
            let message = described.rsplit_once(" at line ").map_or(described.as_str(), |(message, _)| message);
            let help = match error.classify() {
                Category::Data if message.starts_with("missing") => "add it; `codesecbench schema` lists the keys",
                Category::Data if message.starts_with("duplicate") => "keep one of the two",
                Category::Data => CHECK_THE_VALUE,
                _ if message.contains("escape") => "write a path with `/`, or each backslash twice",
                _ => "this must be plain JSON: straight double quotes, no comments, no comma after the last item",
            };
            Problem::new(message, help).at(self.place(at..at + 1))
        }))
    }

    pub(super) fn toml<T: DeserializeOwned + JsonSchema>(self, part: &str, problems: &mut Problems) -> Option<T> {
        let parsed = toml::Deserializer::parse(part).and_then(|deserializer| self.parse(part, deserializer, problems));
        problems.accept(parsed.map_err(|error| {
            let (at, offset) = (error.span().unwrap_or(0..0), self.offset_of(part));
            Problem::new(error.message(), CHECK_THE_VALUE).at(self.place(offset + at.start..offset + at.end))
        }))
    }

    pub(super) fn yaml<T: DeserializeOwned + JsonSchema>(self, part: &str, problems: &mut Problems) -> Option<T> {
        let parsed = self.parse(part, serde_norway::Deserializer::from_str(part), problems);
        problems.accept(parsed.map_err(|error| {
            let at = self.offset_of(part) + error.location().map_or(0, |location| location.index());
            let described = error.to_string();
            let message = described.split(" at line ").next().unwrap_or_default();
            Problem::new(message, "write `key: value`, with `true` or `false` for a flag, and double quotes around text that holds a colon")
                .at(self.place(at..at + 1))
        }))
    }

    /// Reports every unknown key, where serde alone would stop at the first.
    fn parse<'de, T, D>(self, part: &str, deserializer: D, problems: &mut Problems) -> Result<T, D::Error>
    where
        T: Deserialize<'de> + JsonSchema,
        D: Deserializer<'de>,
    {
        serde_ignored::deserialize(deserializer, |path| {
            let mut keys = keys_of(&path);
            let key = keys.pop().unwrap_or_default();
            let help = suggestion(&key, keys_allowed::<T>(&keys).iter().map(String::as_str));
            problems.error(Problem::new(format!("unknown key `{key}`"), help).at(self.place_of(part, &key)));
        })
    }
}

fn keys_of(path: &serde_ignored::Path<'_>) -> Vec<String> {
    use serde_ignored::Path;
    match path {
        Path::Root => Vec::new(),
        Path::Map { parent, key } => keys_of(parent).into_iter().chain([key.clone()]).collect(),
        Path::Seq { parent, .. }
        | Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => keys_of(parent),
    }
}

/// The keys of the object at `within`, from the type's own schema.
fn keys_allowed<T: JsonSchema>(within: &[String]) -> Vec<String> {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let root = settings.into_generator().into_root_schema_for::<T>();
    let schema = within
        .iter()
        .fold(root.as_value(), |schema, key| schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]));
    schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()).collect()
}

/// Trimmed, and nothing where that leaves nothing.
pub(super) fn filled(text: Option<String>) -> Option<String> {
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
    pub(super) fn whole(self) -> Option<u32> {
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
        let cwes = written
            .items()
            .iter()
            .map(|item| item.text().unwrap_or_default())
            .flat_map(each_cwe)
            .map(read)
            .collect::<Result<Vec<_>, _>>()?;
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
