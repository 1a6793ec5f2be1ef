//! Where a page stands on the site, and how links are written from there.

use std::fmt;

use askama::filters::HtmlSafe;
use askama::{FastWritable, Values};

use crate::route::{Anchor, Href, Route, TopPage, outside, root_from};
use crate::view::parts::shell::Shell;
use crate::view::parts::table::Link;
use crate::view::wording::verdict::Verdict;

/// What every page's template needs besides its own view.
pub(crate) struct Frame<'a> {
    pub(super) shell: &'a Shell<'a>,
    pub(super) route: Route<'a>,
    pub(super) root: ToRoot,
    pub(super) canonical: Option<String>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(shell: &'a Shell<'a>, route: Route<'a>) -> Self {
        let base_url = shell.base_url.filter(|_| !matches!(route, Route::Top(TopPage::NotFound, _)));
        let canonical = base_url.map(|base_url| outside::public(base_url, route));
        Self { shell, route, root: ToRoot(root_from(&route.to_string())), canonical }
    }

    pub(super) fn is_index(&self) -> bool {
        matches!(self.route, Route::Top(TopPage::Index, _))
    }

    pub(super) fn is_current(&self, link: &Link<'_>) -> bool {
        self.shell.is_current(link, self.route)
    }

    pub(super) fn edition_note(&self) -> Option<&str> {
        self.shell.edition_note(self.route)
    }
}

/// What goes before a path to link to it: `../../`.
pub(crate) struct ToRoot(String);

impl fmt::Display for ToRoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// It starts every link, and this spares each a formatter.
impl FastWritable for ToRoot {
    fn write_into(&self, dest: &mut dyn fmt::Write, values: &dyn Values) -> askama::Result<()> {
        self.0.write_into(dest, values)
    }
}

// Addresses are made of slugs, and verdicts of fixed words.
impl HtmlSafe for ToRoot {}
impl HtmlSafe for Route<'_> {}
impl HtmlSafe for Href<'_> {}
impl HtmlSafe for Anchor<'_> {}
impl HtmlSafe for Verdict {}
