//! A note or a scanner's message as HTML: escaped, with `backticks` set as code.

use std::fmt;

use askama::filters::{Escaper, Html, HtmlSafe};

pub(super) struct Prose<'a>(&'a str);

impl<'a> Prose<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }
}

impl HtmlSafe for Prose<'_> {}

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0;
        while let Some((before, code, after)) = rest.split_once('`').and_then(|(before, rest)| {
            let (code, after) = rest.split_once('`').filter(|(code, _)| !code.is_empty())?;
            Some((before, code, after))
        }) {
            Html.write_escaped_str(&mut *f, before)?;
            f.write_str("<code>")?;
            Html.write_escaped_str(&mut *f, code)?;
            f.write_str("</code>")?;
            rest = after;
        }
        Html.write_escaped_str(f, rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_all_else_stays_text() {
        assert_eq!(Prose("a `<b>` & `c").to_string(), "a <code>&#60;b&#62;</code> &#38; `c");
    }
}
