//! The one word or sentence for each thing, shared by pages and commands.
//!
//! Readers see "label" where the code and the files say row, and "known-safe file" for control.

pub(crate) mod answer;
pub(crate) mod coverage;
pub(crate) mod glossary;
pub(crate) mod naming;
pub(crate) mod number;
pub(crate) mod reason;
pub(crate) mod sentence;
pub(crate) mod verdict;
