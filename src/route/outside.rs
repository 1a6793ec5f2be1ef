//! Whole web addresses: the site's own, a fixture's repository, and the form for a dispute.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Href, Route, TopPage};
use crate::model::{Finding, Fixture, Span};

pub(super) const IN_QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_PATH: &AsciiSet = &IN_QUERY.remove(b'/');

/// A page's public address. `base_url` ends in a slash.
pub(crate) fn public<'a>(base_url: &str, href: impl Into<Href<'a>>) -> String {
    match href.into() {
        Href { route: Route::Top(TopPage::Index | TopPage::Leaderboard, _), anchor: None } => base_url.into(),
        href => format!("{base_url}{href}"),
    }
}

/// Pages link to these addresses, and any other scheme could run a script.
pub(crate) fn is_web_address(url: &str) -> bool {
    let has_scheme = |scheme: &str| url.len() > scheme.len() && url.to_ascii_lowercase().starts_with(scheme);
    (has_scheme("https://") || has_scheme("http://")) && !url.contains(|c: char| c.is_whitespace() || c.is_control())
}

pub(crate) fn with_final_slash(url: &str) -> String {
    format!("{}/", url.trim_end_matches('/'))
}

fn repository_home(repository: &str) -> &str {
    repository.trim_end_matches('/').trim_end_matches(".git")
}

/// Some lines of a fixture without source, in its own repository at the commit that was labelled.
pub(crate) fn upstream(fixture: &Fixture, file: &str, lines: Option<Span>) -> Option<String> {
    if fixture.source.is_some() || file.starts_with(Finding::OUTSIDE) {
        return None;
    }
    let repository = repository_home(fixture.repository.as_ref()?);
    let [commit, file] = [fixture.commit.as_ref()?, file].map(|text| utf8_percent_encode(text, IN_PATH));
    Some(match lines {
        Some(Span { start, end }) if start < end => format!("{repository}/blob/{commit}/{file}#L{start}-L{end}"),
        Some(Span { start, .. }) => format!("{repository}/blob/{commit}/{file}#L{start}"),
        None => format!("{repository}/blob/{commit}/{file}"),
    })
}

/// A new issue on the benchmark's repository, filled in.
pub(crate) fn new_issue(repository: &str, title: &str, body: &str) -> String {
    let [title, body] = [title, body].map(|text| utf8_percent_encode(text, IN_QUERY));
    format!("{}/issues/new?title={title}&body={body}", repository_home(repository))
}
