//! What surrounds every page: its head, navigation and footer.

use super::article::Feed;
use super::{Link, Site};
use crate::model::content::Role;
use crate::urls;

/// The parts that all pages share.
pub(crate) struct Shell<'a> {
    pub site_title: &'a str,
    pub base_url: Option<&'a str>,
    pub repository: Option<&'a str>,
    pub has_feed: bool,
    pub navigation: Vec<Link>,
    pub footer: Vec<Link>,
}

impl<'a> Shell<'a> {
    pub(crate) fn new(site: &Site<'a>) -> Self {
        let workspace = site.catalog.workspace;
        let links = |all: &[(&str, &str)]| all.iter().map(|&(text, href)| Link::new(text, href)).collect::<Vec<_>>();
        let mut navigation = links(&[
            ("Leaderboard", urls::HOME),
            ("Fixtures", urls::FIXTURES),
            ("Compare", urls::COMPARE),
            ("Methodology", urls::METHODOLOGY),
            ("Data", urls::DOWNLOADS),
        ]);
        let has_posts = !workspace.content.posts().is_empty();
        navigation.extend(has_posts.then(|| Link::new("Blog", urls::BLOG)));
        let mut footer = links(&[
            ("Robustness", urls::ROBUSTNESS),
            ("Borderline rows", urls::BORDERLINE),
            ("Label review", urls::REVIEW),
        ]);
        let pages =
            workspace.content.pages.iter().filter(|page| page.role == Role::Page && page.path != urls::METHODOLOGY);
        footer.extend(pages.map(|page| Link::new(&page.title, &page.path)));
        Self {
            site_title: &workspace.site.title,
            base_url: workspace.site.base_url.as_deref(),
            repository: workspace.site.repository.as_deref(),
            has_feed: Feed::new(site).is_some(),
            navigation,
            footer,
        }
    }
}
