//! Turns views into bytes: HTML from askama templates, charts, Markdown and terminal text.

mod assets;
mod chart;
pub(crate) mod diff;
mod fragments;
mod frame;
mod markdown;
mod pages;
mod prose;
mod screen;
pub(crate) mod terminal;

pub(crate) use assets::asset;
pub(crate) use fragments::{badge, feed, sitemap, sitemap_index};
pub(crate) use frame::Frame;
pub(crate) use pages::{NotFoundPage, Page};
pub(crate) use screen::Screen;
