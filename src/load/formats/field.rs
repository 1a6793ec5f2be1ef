//! The fields that formats share, read as leniently as real tools write them.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::model::Span;

/// A line or column number. `"42"` and `42.0` are 42; 0 or below, or `null`, is none.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Line(pub Option<u32>);

impl Line {
    pub(super) fn to(self, end: Self) -> Option<Span> {
        Span::reported(self.0, end.0)
    }

    /// For formats whose end column is exclusive: stopping at column 1 takes nothing of that line.
    pub(super) fn up_to(self, end: Self, end_column: Self) -> Option<Span> {
        let stops_short = end_column.0 == Some(1);
        Span::reported(self.0, end.0.map(|line| line - u32::from(stops_short)))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(None))
    }
}

impl Visitor<'_> for Line {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a line number")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self, E> {
        if number.fract() != 0.0 || number > f64::from(u32::MAX) {
            return Err(E::invalid_value(Unexpected::Float(number), &self));
        }
        Ok(Self((number > 0.0).then_some(number as u32)))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        match text.trim().parse() {
            Ok(number) => self.visit_f64(number),
            Err(_) if text.trim().is_empty() => Ok(Self(None)),
            Err(_) => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<Self, E> {
        Ok(Self(None))
    }
}

/// Any JSON value, keeping only its text: a number is its digits, and an object or `null` is nothing.
#[derive(Debug, Default, Clone)]
pub(crate) enum Loose<'a> {
    #[default]
    Nothing,
    Text(Cow<'a, str>),
    List(Vec<Loose<'a>>),
}

impl Loose<'_> {
    /// The text, or empty for anything else.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            _ => "",
        }
    }

    /// The text of the value, or of each in its list.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let items = match self {
            Self::Nothing => &[],
            Self::Text(_) => std::slice::from_ref(self),
            Self::List(items) => items.as_slice(),
        };
        items.iter().map(Self::text)
    }

    /// The CWEs in a field that is known to hold them.
    pub(super) fn cwes(&self) -> impl Iterator<Item = u32> {
        self.texts().flat_map(each_cwe).filter_map(cwe_number)
    }

    pub(super) fn or(self, other: Self) -> Self {
        if self.text().is_empty() { other } else { self }
    }
}

impl From<Loose<'_>> for Box<str> {
    fn from(value: Loose<'_>) -> Self {
        match value {
            Loose::Text(text) => text.into(),
            _ => Self::default(),
        }
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Loose<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LooseVisitor)
    }
}

struct LooseVisitor;

macro_rules! as_text {
    ($($visit:ident($type:ty)),*) => {
        $(fn $visit<E: Error>(self, value: $type) -> Result<Self::Value, E> {
            Ok(Loose::Text(value.to_string().into()))
        })*
    };
}

impl<'de> Visitor<'de> for LooseVisitor {
    type Value = Loose<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Loose::Text(text.into()))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Loose::Nothing)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose()).collect::<Result<_, _>>().map(Loose::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_map(map).map(|_| Loose::Nothing)
    }

    as_text!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
}

/// Reads `null` as the default: Go tools write it for an empty list.
pub(super) fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(field: D) -> Result<T, D::Error> {
    Option::deserialize(field).map(Option::unwrap_or_default)
}

/// Splits `"CWE-79, CWE-89"`, but not a title that holds a comma.
pub(crate) fn each_cwe(text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c| c == ',' || c == ';';
    let is_list = text.contains(is_mark) && text.split(is_mark).all(|part| cwe_number(part).is_some());
    text.split(move |c| is_list && is_mark(c))
}

/// `79`, or any form that [`cwe_tag`] reads.
pub(crate) fn cwe_number(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|&number| number > 0).or_else(|| cwe_tag(text))
}

/// `CWE-79`, `cwe-079`, `external/cwe/cwe-079`, `CWE:79` or `CWE-79: Title`, but never bare digits.
pub(super) fn cwe_tag(text: &str) -> Option<u32> {
    let text = text.trim();
    let (prefix, rest) = text.strip_prefix("external/cwe/").unwrap_or(text).split_at_checked(3)?;
    let rest = rest.trim_start_matches(['-', ':', '_', ' ']);
    let digits = &rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())];
    digits.parse().ok().filter(|&number| number > 0 && prefix.eq_ignore_ascii_case("cwe"))
}

/// Sorted, each once.
pub(crate) fn cwe_set(cwes: impl IntoIterator<Item = u32>) -> Box<[u32]> {
    let mut cwes: Vec<u32> = cwes.into_iter().collect();
    cwes.sort_unstable();
    cwes.dedup();
    cwes.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cwe_is_read_in_each_spelling() {
        for text in ["79", "CWE-79", "cwe-079", "external/cwe/cwe-079", "CWE:79", "CWE-79: Title 2"] {
            assert_eq!(cwe_number(text), Some(79), "{text}");
        }
        assert_eq!(cwe_number("CWE-798"), Some(798));
        for text in ["79", "CVE-2021", "cwe", "CWE-0", "é"] {
            assert_eq!(cwe_tag(text), None, "{text}");
        }
    }
}
