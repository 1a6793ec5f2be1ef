//! A file for each kind of page.

pub(crate) mod article;
pub(crate) mod blog;
pub(crate) mod borderline;
pub(crate) mod compare;
pub(crate) mod downloads;
pub(crate) mod evidence;
pub(crate) mod fixture;
pub(crate) mod fixtures;
pub(crate) mod leaderboard;
pub(crate) mod review;
pub(crate) mod robustness;
pub(crate) mod run;
pub(crate) mod scan;
