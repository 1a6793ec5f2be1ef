//! The sitemap of a site that has an address. A large one is an index of several.

use super::routes::routes;
use crate::render;
use crate::route::{PartNumber, Route, TopPage, outside};
use crate::view::Site;

/// The protocol's limit for one file.
const MOST_ADDRESSES: usize = 50_000;

/// Every page, once, but the one for wrong addresses.
fn is_listed(route: &Route<'_>) -> bool {
    route.to_string().ends_with(".html") && !matches!(route, Route::Top(TopPage::NotFound | TopPage::Leaderboard, _))
}

/// For a site that has the `others`.
pub(super) fn routes_for(site: &Site<'_>, others: &[Route<'_>]) -> Vec<Route<'static>> {
    if site.shell.base_url.is_none() {
        return Vec::new();
    }
    let lists = others.iter().filter(|route| is_listed(route)).count().div_ceil(MOST_ADDRESSES);
    let files = if lists > 1 { lists + 1 } else { 1 };
    (0..files).map(|part| Route::Sitemap(PartNumber(part))).collect()
}

pub(super) fn xml<'a>(site: &'a Site<'a>, PartNumber(part): PartNumber) -> String {
    let addresses = |routes: &[Route<'_>]| -> Vec<String> {
        routes.iter().map(|&route| outside::public(site.shell.base_url.unwrap_or_default(), route)).collect()
    };
    let pages: Vec<Route<'_>> = routes(site).into_iter().filter(is_listed).collect();
    match part.checked_sub(1) {
        Some(list) => {
            render::sitemap(&addresses(pages.chunks(MOST_ADDRESSES).nth(list).unwrap_or_default())).to_string()
        }
        None if pages.len() > MOST_ADDRESSES => {
            render::sitemap_index(&addresses(&routes_for(site, &pages)[1..])).to_string()
        }
        None => render::sitemap(&addresses(&pages)).to_string(),
    }
}
