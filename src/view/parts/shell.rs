//! What surrounds every page: its head, navigation and footer.

use rustc_hash::FxHashMap;

use super::table::Link;
use crate::model::content::{Content, Role};
use crate::model::{RowKind, Workspace};
use crate::route::names::METHODOLOGY;
use crate::route::{Route, Section, TopPage};
use crate::view::diff::history::{History, Released};
use crate::view::pages::blog::Feed;

/// The blog's page lists them all, so that a page does not grow with the number of the others.
const MOST_PAGES_IN_FOOTER: usize = 8;

/// The parts that all pages share.
pub(crate) struct Shell<'a> {
    pub site_title: &'a str,
    pub base_url: Option<&'a str>,
    pub repository: Option<&'a str>,
    pub has_feed: bool,
    pub home: Route<'a>,
    pub methodology: Route<'a>,
    pub navigation: Vec<Link<'a>>,
    pub footer: Vec<Link<'a>>,
    /// How the live results stand to the latest edition, if there is one.
    live: Option<String>,
    /// By its name, how each edition stands to the live results.
    editions: FxHashMap<&'a str, String>,
}

impl<'a> Shell<'a> {
    pub(crate) fn new(workspace: &'a Workspace, history: &History<'a>) -> Self {
        let content = &workspace.content;
        let methodology = content.pages.iter().find(|page| page.path == METHODOLOGY);
        let home = TopPage::home(content).route();
        // A draft can take the built-in page's place.
        let methodology = methodology.map_or(home, Route::Markdown);
        let mut navigation = vec![
            Link::new("Leaderboard", home),
            Link::new("Fixtures", TopPage::AllFixtures),
            Link::new("Compare", TopPage::Compare),
            Link::new("Methodology", methodology),
            Link::new("Data", TopPage::Downloads),
        ];
        navigation.extend((!content.posts().is_empty()).then(|| Link::new("Blog", TopPage::Blog)));

        let mut footer =
            vec![Link::new("Robustness", TopPage::Robustness), Link::new("Label review", TopPage::LabelReview)];
        let has_borderline = workspace.rows().any(|row| row.kind == RowKind::Borderline);
        footer.extend(has_borderline.then(|| Link::new("Borderline labels", TopPage::Borderline)));
        footer.extend(history.latest().map(|_| Link::new("Editions and changes", TopPage::Changes)));
        let mut pages = other_pages(content);
        footer.extend(pages.by_ref().take(MOST_PAGES_IN_FOOTER));
        footer.extend(pages.next().map(|_| Link::new("All pages", TopPage::Blog.route().at(Section::Pages))));
        let about_edition = |release: &Released<'a>| {
            let name = release.edition.imprint.name.as_str();
            let relation = if release.has_moved_since { "differs from" } else { "same as" };
            (name, format!("Edition {name}: {relation} live"))
        };
        Self {
            site_title: &workspace.site.title,
            base_url: workspace.site.base_url.as_deref(),
            repository: workspace.site.repository.as_deref(),
            has_feed: Feed::new(workspace).is_some(),
            live: history.latest().map(|latest| {
                let name = &latest.edition.imprint.name;
                if latest.has_moved_since {
                    format!("Live: changed since {name}")
                } else {
                    format!("Edition {name} is current")
                }
            }),
            editions: history.releases.iter().map(about_edition).collect(),
            home,
            methodology,
            navigation,
            footer,
        }
    }

    /// Which figures the reader of `page` sees. Nothing for a workspace with no edition.
    pub(crate) fn edition_note(&self, page: Route<'_>) -> Option<&str> {
        let pinned = match page {
            Route::Edition(edition, _) => Some(edition.imprint.name.as_str()),
            Route::Markdown(page) => page.edition.as_deref(),
            _ => None,
        };
        pinned.map_or(self.live.as_ref(), |name| self.editions.get(name)).map(String::as_str)
    }

    /// Whether a link of the main navigation leads to the part of the site that `page` is in.
    pub(crate) fn is_current(&self, link: &Link<'_>, page: Route<'_>) -> bool {
        let section = match page {
            Route::Top(TopPage::Index, _) | Route::Leaderboard(_) | Route::Run(_) | Route::Evidence(..) => self.home,
            Route::Fixture(..) | Route::Code(..) | Route::Scan(..) => TopPage::AllFixtures.route(),
            Route::Markdown(page) if page.role == Role::Post => TopPage::Blog.route(),
            other => other,
        };
        match (link.href.route, section) {
            (Route::Top(linked, _), Route::Top(current, _)) => linked == current,
            (Route::Markdown(linked), Route::Markdown(current)) => linked.path == current.path,
            _ => false,
        }
    }
}

/// The Markdown pages that are in no menu of their own.
pub(crate) fn other_pages(content: &Content) -> impl Iterator<Item = Link<'_>> {
    let pages = content.pages.iter().filter(|page| page.role == Role::Page && page.path != METHODOLOGY);
    pages.map(|page| Link::new(&page.title, Route::Markdown(page)))
}
