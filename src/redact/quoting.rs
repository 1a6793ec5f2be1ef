//! Takes off one layer of a shell's or JSON's quoting, and remembers where each byte came from.
//!
//! Any text reads: a message is not a command, and may be cut off within a quote.

use std::ops::Range;

/// Unquoted, these end a word.
const OPERATORS: &str = ";|&<>)`";
/// After a closing quote, these show that a string of code or JSON has ended.
const AFTER_A_STRING: [char; 5] = [',', ':', ']', '}', '.'];

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '\'' | '"')
}

pub(super) fn is_quoting(c: char) -> bool {
    is_quote(c) || c == '\\'
}

/// A word without its outermost quotes and escapes: `"a b"'c'` is `a bc`.
pub(super) struct Word {
    pub text: String,
    /// Where it was written.
    pub span: Range<usize>,
    /// For each byte of `text`, the bytes that wrote its character.
    origins: Vec<Range<usize>>,
}

impl Word {
    /// The word that begins at `start`.
    pub(super) fn read(source: &str, start: usize) -> Self {
        let mut word = Self { text: String::new(), span: start..start, origins: Vec::new() };
        let mut open_quote = None;
        while let Some(c) = source[word.span.end..].chars().next() {
            let at = word.span.end;
            let next = source[at + c.len_utf8()..].chars().next();
            match (open_quote, c, next) {
                (Some(quote), _, _) if c == quote => {
                    open_quote = None;
                    word.span.end += 1;
                    if next.is_some_and(|next| AFTER_A_STRING.contains(&next)) {
                        break;
                    }
                }
                (None, '\'' | '"', _) => {
                    open_quote = Some(c);
                    word.span.end += 1;
                }
                (None, '\\', Some(escaped)) | (Some('"'), '\\', Some(escaped @ ('"' | '\\' | '$' | '`'))) => {
                    word.push(escaped, at..at + 1 + escaped.len_utf8());
                }
                (None, _, _) if c.is_whitespace() || OPERATORS.contains(c) => break,
                _ => word.push(c, at..at + c.len_utf8()),
            }
        }
        word
    }

    fn push(&mut self, c: char, origin: Range<usize>) {
        self.text.push(c);
        self.span.end = origin.end;
        self.origins.resize(self.text.len(), origin);
    }

    /// The bytes of the source that wrote these bytes of the word.
    pub(super) fn origins_of(&self, bytes: impl IntoIterator<Item = usize>) -> Vec<usize> {
        bytes.into_iter().flat_map(|byte| self.origins[byte].clone()).collect()
    }
}

/// The quoted strings of `text`, each from its first quote to the end of its word.
pub(super) fn strings(text: &str) -> Vec<Word> {
    let mut strings: Vec<Word> = Vec::new();
    for at in memchr::memchr2_iter(b'\'', b'"', text.as_bytes()) {
        let unread = strings.last().map_or(0, |string| string.span.end);
        if at >= unread && !is_apostrophe(text, at) {
            let start = if text[unread..at].ends_with('\\') { at - 1 } else { at };
            strings.push(Word::read(text, start));
        }
    }
    strings
}

/// As in `it's` and `users'`, but not `-H'…'`.
fn is_apostrophe(text: &str, at: usize) -> bool {
    let before_letter = text[..at].strip_suffix(char::is_alphanumeric);
    text[at..].starts_with('\'') && before_letter.is_some_and(|before| !before.ends_with('-'))
}
