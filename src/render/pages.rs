//! Binds each page's view to its template in `templates/`.

use askama::Template;

use super::fragments::{figure, leaderboard, table};
use super::prose::Prose;
use super::{markdown, rendered};
use crate::route::{Asset, Route, Section, TopPage, outside, root_from};
use crate::view::pages::article::Article;
use crate::view::pages::blog::BlogPage;
use crate::view::pages::borderline::BorderlinePage;
use crate::view::pages::compare::ComparePage;
use crate::view::pages::downloads::DownloadsPage;
use crate::view::pages::evidence::EvidencePage;
use crate::view::pages::fixture::FixturePage;
use crate::view::pages::fixtures::FixturesPage;
use crate::view::pages::leaderboard::LeaderboardPage;
use crate::view::pages::review::ReviewPage;
use crate::view::pages::robustness::RobustnessPage;
use crate::view::pages::run::RunPage;
use crate::view::pages::scan::ScanPage;
use crate::view::parts::matrix::MatrixCell;
use crate::view::parts::shell::Shell;

/// Where a page stands on the site.
pub(crate) struct Frame<'a> {
    shell: &'a Shell<'a>,
    path: String,
    /// What goes before a path to link to it.
    root: String,
    canonical: Option<String>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(shell: &'a Shell<'a>, route: Route<'_>) -> Self {
        let path = route.to_string();
        // The 404 page is served at any depth, where no relative link can be right.
        if let Route::Top(TopPage::NotFound, _) = route {
            return Self { shell, path, root: shell.base_url.unwrap_or_default().into(), canonical: None };
        }
        let canonical = shell.base_url.map(|base_url| outside::public(base_url, route));
        Self { shell, root: root_from(&path), path, canonical }
    }
}

/// A view that has a page's template.
pub(crate) trait Page {
    fn html(&self, frame: &Frame<'_>) -> String;
}

pub(crate) struct NotFoundPage;

macro_rules! pages {
    ($($view:ident $(<$life:lifetime>)? => $path:literal,)*) => {$(
        const _: () = {
            #[derive(Template)]
            #[template(path = $path, whitespace = "minimize")]
            struct Bound<'a> {
                frame: &'a Frame<'a>,
                root: &'a str,
                #[allow(dead_code, reason = "the 404 page has nothing to show")]
                page: &'a $view $(<$life>)?,
            }

            impl $(<$life>)? Page for $view $(<$life>)? {
                fn html(&self, frame: &Frame<'_>) -> String {
                    rendered(&Bound { frame, root: &frame.root, page: self }, 1 << 18)
                }
            }
        };
    )*};
}

pages! {
    LeaderboardPage<'a> => "leaderboard.html",
    FixturePage<'a> => "fixture.html",
    FixturesPage<'a> => "corpus.html",
    RunPage<'a> => "run.html",
    ScanPage<'a> => "scan.html",
    EvidencePage<'a> => "evidence.html",
    BorderlinePage<'a> => "borderline.html",
    ComparePage<'a> => "compare.html",
    RobustnessPage<'a> => "robustness.html",
    ReviewPage<'a> => "review.html",
    DownloadsPage<'a> => "downloads.html",
    Article<'a> => "article.html",
    BlogPage<'a> => "blog.html",
    NotFoundPage => "not-found.html",
}
