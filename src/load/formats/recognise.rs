//! Tells a scan's format from the top of its JSON, stopping at the first sure sign so that the
//! file is not parsed twice.
//!
//! Signs are paths two keys deep: `runs`, `metrics._totals`, `results[].check_id` (in the first
//! element only), `[].File`, and `results=[]` or `results=null` for a list with nothing in it.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::json::{Json, Unreadable};
use super::{FORMATS, Format};

const KEYS_DEEP: u8 = 2;

pub(super) fn format_of(json: Json<'_>) -> Result<&'static Format, Unreadable> {
    let mut search = Search::default();
    let mut values = serde_json::Deserializer::from_str(json.text);
    loop {
        let walked = Walk { search: &mut search, keys_deep: 0 }.deserialize(&mut values);
        if let Some(format) = search.marked {
            return Ok(format);
        }
        walked.map_err(|error| json.fault(json.text, &error, None))?;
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
    fn step<E: Error>(&mut self, steps: &[&str]) -> Result<(), E> {
        self.path.extend(steps.iter().copied());
        let path = self.path.as_str();
        let hinted = FORMATS.iter().position(|format| format.hints.contains(&path));
        self.hinted = self.hinted.into_iter().chain(hinted).min();
        self.marked = FORMATS.into_iter().find(|format| format.marks.contains(&path));
        self.marked.map_or(Ok(()), |_| Err(E::custom("recognised")))
    }
}

struct Walk<'s> {
    search: &'s mut Search,
    keys_deep: u8,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self { search, keys_deep } = self;
        let length = search.path.len();
        if keys_deep == KEYS_DEEP {
            deserializer.deserialize_ignored_any(IgnoredAny)?;
        } else {
            deserializer.deserialize_any(Walk { search, keys_deep })?;
        }
        search.path.truncate(length);
        Ok(())
    }
}

macro_rules! pass_over {
    ($($visit:ident($type:ty)),*) => {
        $(fn $visit<E: Error>(self, _: $type) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let length = self.search.path.len();
        while let Some(key) = map.next_key::<String>()? {
            self.search.step(&[if length == 0 { "" } else { "." }, &key])?;
            map.next_value_seed(Walk { search: self.search, keys_deep: self.keys_deep + 1 })?;
            self.search.path.truncate(length);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let length = self.search.path.len();
        self.search.step(&["[]"])?;
        if seq.next_element_seed(Walk { search: self.search, keys_deep: self.keys_deep })?.is_none() {
            self.search.path.truncate(length);
            return self.search.step(&["=[]"]);
        }
        IgnoredAny.visit_seq(seq).map(drop)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.search.step(&["=null"])
    }

    pass_over!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
}
