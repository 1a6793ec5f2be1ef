//! Where each line, label and finding stands among a fixture's pages.
//!
//! Long pages are split by an estimate of their size. That is settled for the whole site before any page
//! is made, so that every link can lead to the right part.

pub(crate) mod code;
pub(crate) mod note;
pub(crate) mod scan;
