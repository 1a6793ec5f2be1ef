//! Binds each page's view to its template in `templates/pages/`.

use askama::Template;

use super::fragments::{board, figure, table};
use super::frame::{Frame, ToRoot};
use super::prose::Prose;
use super::{assets, markdown};
use crate::route::{Asset, Route, Section, TopPage};
use crate::view::pages::article::Article;
use crate::view::pages::blog::BlogPage;
use crate::view::pages::borderline::BorderlinePage;
use crate::view::pages::changes::ChangesPage;
use crate::view::pages::code::{CodeBlock, CodePage, TreeLine};
use crate::view::pages::compare::ComparePage;
use crate::view::pages::downloads::DownloadsPage;
use crate::view::pages::evidence::EvidencePage;
use crate::view::pages::fixture::FixturePage;
use crate::view::pages::fixtures::FixturesPage;
use crate::view::pages::leaderboard::LeaderboardPage;
use crate::view::pages::review::ReviewPage;
use crate::view::pages::robustness::RobustnessPage;
use crate::view::pages::run::RunPage;
use crate::view::pages::scan::{ScanEntry, ScanPage};
use crate::view::parts::table::{Body, Gauge};
use crate::view::wording::sentence::Phrase;

/// A view that has a page's template.
pub(crate) trait Page {
    fn html(&self, frame: &Frame<'_>) -> String;
}

/// It has nothing to show.
pub(crate) struct NotFoundPage;

fn rendered(page: &impl Template) -> String {
    // Askama's own guess leaves out the loops, which are most of a page.
    let mut text = String::with_capacity(1 << 17);
    page.render_into(&mut text).expect("writing to a string cannot fail");
    text
}

macro_rules! pages {
    ($($view:ident $(<$life:lifetime>)? => $path:literal,)*) => {$(
        const _: () = {
            #[derive(Template)]
            #[template(path = $path, whitespace = "minimize")]
            struct BoundPage<'a> {
                frame: &'a Frame<'a>,
                root: &'a ToRoot,
                #[allow(dead_code, reason = "the 404 page has nothing to show")]
                page: &'a $view $(<$life>)?,
            }

            impl $(<$life>)? Page for $view $(<$life>)? {
                fn html(&self, frame: &Frame<'_>) -> String {
                    rendered(&BoundPage { frame, root: &frame.root, page: self })
                }
            }
        };
    )*};
}

pages! {
    Article<'a> => "pages/article.html",
    BlogPage<'a> => "pages/blog.html",
    BorderlinePage<'a> => "pages/borderline.html",
    ChangesPage<'a> => "pages/changes.html",
    CodePage<'a> => "pages/code.html",
    ComparePage<'a> => "pages/compare.html",
    DownloadsPage<'a> => "pages/downloads.html",
    EvidencePage<'a> => "pages/evidence.html",
    FixturePage<'a> => "pages/fixture.html",
    FixturesPage<'a> => "pages/fixtures.html",
    LeaderboardPage<'a> => "pages/leaderboard.html",
    ReviewPage<'a> => "pages/review.html",
    RobustnessPage<'a> => "pages/robustness.html",
    RunPage<'a> => "pages/run.html",
    ScanPage<'a> => "pages/scan.html",
    NotFoundPage => "pages/not-found.html",
}
