//! Picks a scan's reader from the top of its JSON, stopping at the first mark so that the file is not
//! parsed twice.
//!
//! Marks and hints are paths: `runs`, `metrics._totals`, `issues[]` for a list, `results[].check_id` (in
//! its first element only), `[].File`, and `results=[]` or `results=null` for a list with nothing in it.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::json::{self, Json};
use super::{FORMATS, Format, Unreadable};

pub(super) fn format_of(json: Json<'_>) -> Result<&'static Format, Unreadable> {
    let mut search = Search::default();
    let mut values = serde_json::Deserializer::from_str(json.text);
    loop {
        let walked = (&mut search).deserialize(&mut values);
        if let Some(format) = search.marked {
            return Ok(format);
        }
        walked.map_err(|error| json::fault(&error, None).on_line(error.line()))?;
        if values.end().is_ok() {
            return search.hinted.map(|index| FORMATS[index]).ok_or_else(Unreadable::unrecognised);
        }
    }
}

#[derive(Default)]
struct Search {
    path: String,
    marked: Option<&'static Format>,
    hinted: Option<usize>,
}

impl Search {
    /// Extends the path. A mark ends the walk, by way of an error.
    fn step<E: Error>(&mut self, step: &str) -> Result<(), E> {
        self.path.push_str(step);
        let path = self.path.as_str();
        let hinted = FORMATS.iter().position(|format| format.hints.contains(&path));
        self.hinted = self.hinted.into_iter().chain(hinted).min();
        self.marked = FORMATS.into_iter().find(|format| format.marks.contains(&path));
        self.marked.map_or(Ok(()), |_| Err(E::custom("recognised")))
    }

    fn leads_to_a_sign(&self) -> bool {
        let mut signs = FORMATS.iter().flat_map(|format| format.marks.iter().chain(format.hints));
        signs.any(|sign| sign.len() > self.path.len() && sign.starts_with(&self.path))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Search {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let length = self.path.len();
        if self.leads_to_a_sign() {
            deserializer.deserialize_any(&mut *self)?;
        } else {
            deserializer.deserialize_ignored_any(IgnoredAny)?;
        }
        self.path.truncate(length);
        Ok(())
    }
}

macro_rules! pass_over {
    ($($visit:ident($type:ty)),*) => {
        $(fn $visit<E: Error>(self, _: $type) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for &mut Search {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        if !self.path.is_empty() {
            self.path.push('.');
        }
        let length = self.path.len();
        while let Some(key) = map.next_key::<String>()? {
            // An empty key would leave the path as it is, however deep the walk went.
            self.step(if key.is_empty() { "\"\"" } else { &key })?;
            map.next_value_seed(&mut *self)?;
            self.path.truncate(length);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let length = self.path.len();
        self.step("[]")?;
        if seq.next_element_seed(&mut *self)?.is_none() {
            self.path.truncate(length);
            return self.step("=[]");
        }
        IgnoredAny.visit_seq(seq).map(drop)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.step("=null")
    }

    pass_over!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
}
