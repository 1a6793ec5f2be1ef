//! Binds each view to its template in `templates/`.

use askama::Template;

use super::markdown;
use super::prose::Prose;
use crate::highlight::CodeLine;
use crate::urls;
use crate::view::Link;
use crate::view::article::{Article, BlogPage, Feed};
use crate::view::borderline::BorderlinePage;
use crate::view::chart::Chart;
use crate::view::compare::ComparePage;
use crate::view::downloads::DownloadsPage;
use crate::view::evidence::EvidencePage;
use crate::view::fixture::{CorpusPage, FixturePage};
use crate::view::home::LeaderboardPage;
use crate::view::leaderboard::Leaderboard;
use crate::view::review::ReviewPage;
use crate::view::robustness::RobustnessPage;
use crate::view::run::{Badge, RunPage};
use crate::view::scan::ScanPage;
use crate::view::shell::Shell;
use crate::view::table::Table;

/// Where a page stands on the site.
pub(super) struct Frame<'a> {
    shell: &'a Shell<'a>,
    path: &'a str,
    /// What goes before a path to link to it.
    root: String,
    canonical: Option<String>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(shell: &'a Shell<'a>, path: &'a str) -> Self {
        // The 404 page is served at any depth, where no relative link can be right.
        if path == urls::NOT_FOUND {
            return Self { shell, path, root: shell.base_url.unwrap_or_default().into(), canonical: None };
        }
        Self {
            shell,
            path,
            root: urls::root_from(path),
            canonical: shell.base_url.map(|base_url| urls::absolute(base_url, path)),
        }
    }
}

/// A view that has a page's template.
pub(super) trait Page {
    fn html(&self, frame: &Frame<'_>) -> String;
}

pub(super) struct NotFound;

fn rendered(template: &impl Template, capacity: usize) -> String {
    let mut text = String::with_capacity(capacity);
    template.render_into(&mut text).expect("writing to a string cannot fail");
    text
}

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
    CorpusPage => "corpus.html",
    RunPage<'a> => "run.html",
    ScanPage<'a> => "scan.html",
    EvidencePage<'a> => "evidence.html",
    BorderlinePage<'a> => "borderline.html",
    ComparePage => "compare.html",
    RobustnessPage => "robustness.html",
    ReviewPage => "review.html",
    DownloadsPage => "downloads.html",
    Article<'a> => "article.html",
    BlogPage<'a> => "blog.html",
    NotFound => "not-found.html",
}

/// Makes a function of each template that is not a page.
macro_rules! fragments {
    ($($name:ident($($argument:ident: $type:ty),*) => $path:literal,)*) => {$(
        pub(super) fn $name<'a>($($argument: $type),*) -> String {
            #[derive(Template)]
            #[template(path = $path, whitespace = "minimize")]
            struct Bound<'a> {
                $($argument: $type,)*
            }
            rendered(&Bound { $($argument),* }, Bound::SIZE_HINT)
        }
    )*};
}

fragments! {
    table(table: &'a Table, root: &'a str) => "parts/table.html",
    leaderboard(board: &'a Leaderboard, root: &'a str) => "parts/leaderboard.html",
    figure(chart: &'a Chart, root: &'a str) => "parts/chart.html",
    code(lines: &'a [CodeLine]) => "parts/code.html",
    link(link: &'a Link, root: &'a str) => "parts/link.html",
    badge(badge: &'a Badge) => "badge.svg",
    feed(feed: &'a Feed) => "feed.xml",
    sitemap(addresses: &'a [String]) => "sitemap.xml",
}
