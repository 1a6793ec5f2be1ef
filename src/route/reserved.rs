//! Which names at the top of a site are the build's, and so cannot be those of files in `content/`.

use strum::VariantArray;

use super::names::top_name;
use super::{PartNumber, Route, TopPage};
use crate::model::Workspace;

const FOLDERS: [&str; 9] =
    ["assets", "badges", "categories", "data", "evidence", "fixtures", "languages", "runs", "scans"];

/// What decides the names that the build takes only on some sites.
#[derive(Clone, Copy)]
pub(crate) struct Reserved {
    pub home: TopPage,
    pub has_editions: bool,
}

impl Reserved {
    pub(crate) fn of(workspace: &Workspace) -> Self {
        Self { home: TopPage::home(&workspace.content), has_editions: !workspace.editions.is_empty() }
    }

    pub(crate) fn top_pages(self) -> impl Iterator<Item = TopPage> {
        TopPage::VARIANTS.iter().copied().filter(move |&page| match page {
            TopPage::Leaderboard => self.home == page,
            TopPage::Changes => self.has_editions,
            _ => true,
        })
    }

    /// Whether a file at `path` would collide with what the build writes.
    pub(crate) fn covers(self, path: &str) -> bool {
        let name = top_name(path);
        FOLDERS.contains(&name)
            || (self.has_editions && name == "editions")
            || self.top_pages().any(|page| name == <&str>::from(page))
            || [Route::Feed, Route::Sitemap(PartNumber::FIRST)].iter().any(|route| name == route.to_string())
    }
}
