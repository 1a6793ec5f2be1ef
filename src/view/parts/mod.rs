//! The pieces that several pages are made of.

pub(crate) mod borderline;
pub(crate) mod chart;
pub(crate) mod excerpt;
pub(crate) mod fact;
pub(crate) mod figure;
pub(crate) mod leaderboard;
pub(crate) mod matrix;
pub(crate) mod pager;
pub(crate) mod shell;
pub(crate) mod table;
