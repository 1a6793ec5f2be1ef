//! Binds each template that is not a page to a function.

use askama::Template;

use super::rendered;
use crate::highlight::CodeLine;
use crate::view::pages::blog::Feed;
use crate::view::pages::run::Badge;
use crate::view::parts::chart::Chart;
use crate::view::parts::leaderboard::LeaderboardTables;
use crate::view::parts::table::{Cell, Table};

/// Makes a function of each template that is not a page.
macro_rules! fragments {
    ($($name:ident($($argument:ident: $type:ty),*) => $path:literal,)*) => {$(
        pub(crate) fn $name<'a>($($argument: $type),*) -> String {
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
    table(table: &'a Table<'a>, root: &'a str) => "parts/table.html",
    leaderboard(board: &'a LeaderboardTables<'a>, root: &'a str) => "parts/leaderboard.html",
    figure(chart: &'a Chart<'a>, root: &'a str) => "parts/chart.html",
    code(lines: &'a [CodeLine]) => "parts/code.html",
    link(link: &'a Cell<'a>, root: &'a str) => "parts/link.html",
    badge(badge: &'a Badge) => "badge.svg",
    feed(feed: &'a Feed) => "feed.xml",
    sitemap(addresses: &'a [String]) => "sitemap.xml",
}
