//! Turns views into bytes: HTML from askama templates, charts, Markdown and terminal text.

mod chart;
pub(crate) mod diff;
mod fragments;
mod markdown;
mod pages;
mod prose;
pub(crate) mod terminal;

pub(crate) use fragments::{badge, feed, sitemap};
pub(crate) use pages::{Frame, NotFoundPage, Page};

use crate::route::Asset;

/// The text of a file in `templates/assets/`.
pub(crate) fn asset(asset: Asset) -> &'static str {
    match asset {
        Asset::Stylesheet => include_str!("../../templates/assets/site.css"),
        Asset::Script => include_str!("../../templates/assets/site.js"),
        Asset::CompareScript => include_str!("../../templates/assets/compare.js"),
        Asset::Icon | Asset::CompareData => include_str!("../../templates/assets/icon.svg"),
    }
}

fn rendered(template: &impl askama::Template, capacity: usize) -> String {
    let mut text = String::with_capacity(capacity);
    template.render_into(&mut text).expect("writing to a string cannot fail");
    text
}
