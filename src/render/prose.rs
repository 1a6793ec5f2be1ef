//! A note or a scanner's message as HTML: escaped, with `backticks` set as code.

use std::fmt;

use askama::filters::HtmlSafe;

/// For the content of an element, never for an attribute.
pub(super) struct Prose<'a>(&'a str);

impl<'a> Prose<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }

    fn write(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        let mut ticks = memchr::memchr_iter(b'`', self.0.as_bytes());
        let mut done = 0;
        while let Some((open, close)) = ticks.next().zip(ticks.next()).filter(|(open, close)| open + 1 < *close) {
            write_escaped(out, &self.0[done..open])?;
            out.write_str("<code>")?;
            write_escaped(out, &self.0[open + 1..close])?;
            out.write_str("</code>")?;
            done = close + 1;
        }
        write_escaped(out, &self.0[done..])
    }
}

impl HtmlSafe for Prose<'_> {}

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

/// Notes and messages are most of a site's bytes, and askama's escaper takes them one at a time.
fn write_escaped(out: &mut dyn fmt::Write, text: &str) -> fmt::Result {
    let mut done = 0;
    for at in memchr::memchr2_iter(b'<', b'&', text.as_bytes()) {
        out.write_str(&text[done..at])?;
        out.write_str(if text[at..].starts_with('<') { "&lt;" } else { "&amp;" })?;
        done = at + 1;
    }
    out.write_str(&text[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_all_else_stays_text() {
        assert_eq!(Prose("a `<b>` & `c").to_string(), "a <code>&lt;b></code> &amp; `c");
    }
}
