//! A note or a scanner's message as HTML: escaped, with `backticks` set as code.

use std::fmt;

use askama::filters::HtmlSafe;
use pulldown_cmark_escape::{FmtWriter, escape_html_body_text};

/// For the content of an element, never an attribute: quotes are left as they are.
pub(super) struct Prose<'a>(&'a str);

impl<'a> Prose<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }
}

impl HtmlSafe for Prose<'_> {}

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ticks = memchr::memchr_iter(b'`', self.0.as_bytes());
        let mut done = 0;
        while let Some((open, close)) = ticks.next().zip(ticks.next()).filter(|(open, close)| open + 1 < *close) {
            escape_html_body_text(FmtWriter(&mut *f), &self.0[done..open])?;
            f.write_str("<code>")?;
            escape_html_body_text(FmtWriter(&mut *f), &self.0[open + 1..close])?;
            f.write_str("</code>")?;
            done = close + 1;
        }
        escape_html_body_text(FmtWriter(f), &self.0[done..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_all_else_stays_text() {
        assert_eq!(Prose("a `<b>` & `c").to_string(), "a <code>&lt;b&gt;</code> &amp; `c");
    }
}
