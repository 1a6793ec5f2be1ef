//! Prose in which some words stand out, and some of those are links.

use std::fmt;

use crate::route::Href;

/// A sentence or two, put together a phrase at a time.
#[derive(Default)]
pub(crate) struct Sentence<'a>(pub Vec<Phrase<'a>>);

/// A few words of a sentence.
pub(crate) enum Phrase<'a> {
    /// A whole sentence, on a line of its own.
    Headline(String),
    Plain(String),
    Strong(String, Option<Href<'a>>),
}

impl<'a> Sentence<'a> {
    pub(crate) fn headline(text: &str) -> Self {
        Self(vec![Phrase::Headline(format!("{text} "))])
    }

    pub(crate) fn say(mut self, text: impl Into<String>) -> Self {
        self.0.push(Phrase::Plain(text.into()));
        self
    }

    pub(crate) fn stress(self, text: impl Into<String>) -> Self {
        self.link(text, None)
    }

    pub(crate) fn link(mut self, text: impl Into<String>, href: Option<Href<'a>>) -> Self {
        self.0.push(Phrase::Strong(text.into(), href));
        self
    }
}

impl fmt::Display for Sentence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(Phrase::Headline(text) | Phrase::Plain(text) | Phrase::Strong(text, _))| f.write_str(text))
    }
}
