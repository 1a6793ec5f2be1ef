//! The pieces that several pages are made of.

pub(crate) mod board;
pub(crate) mod borderline;
pub(crate) mod chart;
pub(crate) mod corpus;
pub(crate) mod dispute;
pub(crate) mod fact;
pub(crate) mod figure;
pub(crate) mod fixture_head;
pub(crate) mod forest;
pub(crate) mod heat;
pub(crate) mod label;
pub(crate) mod matrix;
pub(crate) mod pager;
pub(crate) mod run_tag;
pub(crate) mod shell;
pub(crate) mod table;
pub(crate) mod working;
