//! What surrounds every page: its head, navigation and footer.

use super::table::Link;
use crate::model::Workspace;
use crate::model::content::Role;
use crate::route::names::METHODOLOGY;
use crate::route::{Route, TopPage};
use crate::view::pages::blog::Feed;

/// The parts that all pages share.
pub(crate) struct Shell<'a> {
    pub site_title: &'a str,
    pub base_url: Option<&'a str>,
    pub repository: Option<&'a str>,
    pub has_feed: bool,
    pub navigation: Vec<Link<'a>>,
    pub footer: Vec<Link<'a>>,
}

impl<'a> Shell<'a> {
    pub(crate) fn new(workspace: &'a Workspace) -> Self {
        let pages = workspace.content.pages.iter().filter(|page| page.role == Role::Page);
        let (methodology, others): (Vec<_>, Vec<_>) = pages.partition(|page| page.path == METHODOLOGY);
        let mut navigation = vec![
            Link::new("Leaderboard", TopPage::Index),
            Link::new("Fixtures", TopPage::AllFixtures),
            Link::new("Compare", TopPage::Compare),
        ];
        navigation.extend(methodology.into_iter().map(|page| Link::new("Methodology", Route::Markdown(page))));
        navigation.push(Link::new("Data", TopPage::Downloads));
        navigation.extend((!workspace.content.posts().is_empty()).then(|| Link::new("Blog", TopPage::Blog)));
        let mut footer = vec![
            Link::new("Robustness", TopPage::Robustness),
            Link::new("Borderline rows", TopPage::Borderline),
            Link::new("Label review", TopPage::LabelReview),
        ];
        footer.extend(others.into_iter().map(|page| Link::new(&page.title, Route::Markdown(page))));
        Self {
            site_title: &workspace.site.title,
            base_url: workspace.site.base_url.as_deref(),
            repository: workspace.site.repository.as_deref(),
            has_feed: Feed::new(workspace).is_some(),
            navigation,
            footer,
        }
    }
}
