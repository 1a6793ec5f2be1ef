//! A list of names and values.

use crate::route::outside::is_web_address;

/// One line of a list of facts.
pub(crate) struct Fact {
    pub name: &'static str,
    pub value: String,
}

impl Fact {
    pub(crate) fn is_link(&self) -> bool {
        is_web_address(&self.value)
    }
}

/// The facts that have a value.
pub(crate) fn facts(all: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Vec<Fact> {
    all.into_iter().filter_map(|(name, value)| Some(Fact { name, value: value? })).collect()
}
