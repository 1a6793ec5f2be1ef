//! The list of posts, and their feed.

use jiff::civil::Date;

use crate::model::Workspace;
use crate::model::content::MarkdownPage;
use crate::route::outside::public;
use crate::route::{Route, TopPage};
use crate::text::printable;
use crate::view::parts::shell::other_pages;
use crate::view::parts::table::Link;

/// The list of posts.
pub(crate) struct BlogPage<'a> {
    pub posts: Vec<&'a MarkdownPage>,
    /// The Markdown pages that are not posts.
    pub pages: Vec<Link<'a>>,
}

impl<'a> BlogPage<'a> {
    pub(crate) fn new(workspace: &'a Workspace) -> Self {
        Self { posts: workspace.content.posts(), pages: other_pages(&workspace.content).collect() }
    }
}

/// The Atom feed. Its text is fit for XML.
pub(crate) struct Feed {
    pub title: String,
    pub home: String,
    pub address: String,
    pub updated: Date,
    /// Newest first.
    pub entries: Vec<FeedEntry>,
}

/// One dated post.
pub(crate) struct FeedEntry {
    pub title: String,
    pub summary: String,
    pub address: String,
    pub date: Date,
}

impl Feed {
    /// Nothing without a `base_url` or a dated post.
    pub(crate) fn new(workspace: &Workspace) -> Option<Self> {
        let base_url = workspace.site.base_url.as_ref()?;
        let entry = |post: &MarkdownPage| {
            Some(FeedEntry {
                title: printable(&post.title).into(),
                summary: printable(post.description.as_deref().unwrap_or(&post.title)).into(),
                address: public(base_url, Route::Markdown(post)),
                date: post.date?,
            })
        };
        let entries: Vec<FeedEntry> = workspace.content.posts().into_iter().filter_map(entry).collect();
        Some(Self {
            title: printable(&workspace.site.title).into(),
            home: public(base_url, TopPage::Blog),
            address: public(base_url, Route::Feed),
            updated: entries.first()?.date,
            entries,
        })
    }
}
