//! A file for each kind of page.

pub(crate) mod article;
pub(crate) mod badge;
pub(crate) mod blog;
pub(crate) mod borderline;
pub(crate) mod changes;
pub(crate) mod code;
pub(crate) mod compare;
pub(crate) mod downloads;
pub(crate) mod edition;
pub(crate) mod evidence;
pub(crate) mod fixture;
pub(crate) mod fixture_index;
pub(crate) mod fixtures;
pub(crate) mod leaderboard;
pub(crate) mod review;
pub(crate) mod robustness;
pub(crate) mod run;
pub(crate) mod scan;
