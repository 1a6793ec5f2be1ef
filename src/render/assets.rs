//! The files of `templates/assets/`. The styles and the scripts are each joined into one.

use crate::route::Asset;

macro_rules! joined {
    ($($path:literal),*) => {
        concat!($(include_str!(concat!("../../templates/assets/", $path))),*)
    };
}

pub(super) const STYLESHEET: &str = joined!(
    "styles/base.css",
    "styles/controls.css",
    "styles/tables.css",
    "styles/leaderboard.css",
    "styles/charts.css",
    "styles/verdicts.css",
    "styles/code.css",
    "styles/prose.css",
    "styles/print.css"
);
/// They share one scope, so each comes after those that it uses.
const SCRIPT: &str = joined!(
    "scripts/dom.js",
    "scripts/address.js",
    "scripts/tables.js",
    "scripts/fixture-index.js",
    "scripts/search.js",
    "scripts/matrix.js",
    "scripts/code.js",
    "scripts/page.js"
);
/// These two run before any other file can be relied on, so they are written into their pages.
pub(super) const FINAL_SLASH: &str = joined!("final-slash.js");
pub(super) const FIND_ROOT: &str = joined!("find-root.js");

pub(crate) fn asset(asset: Asset) -> &'static str {
    match asset {
        Asset::Stylesheet => STYLESHEET,
        Asset::Script => SCRIPT,
        Asset::CompareScript => joined!("compare.js"),
        Asset::Icon => joined!("icon.svg"),
    }
}
