//! The one word or sentence for each thing, shared by pages and commands.

pub(crate) mod glossary;
pub(crate) mod number;
pub(crate) mod reason;
pub(crate) mod verdict;
