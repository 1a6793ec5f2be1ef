//! Takes credentials out of free text: a command line, a note, a URL or a finding's message.
//!
//! A credential is known by the label before it (`--token`, `API_KEY=`) or by its own shape (`ghp_…`).

mod label;
mod quoting;
mod shape;
#[cfg(test)]
mod tests;
mod value;

use std::borrow::Cow;

pub(crate) use label::names_a_credential;

/// What stands where a credential was.
pub(crate) const REDACTED: &str = "REDACTED";

/// `text` with each credential replaced by `REDACTED`. Doing it again changes nothing.
pub(crate) fn credentials(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    // Taking one out can change how the quotes after it read.
    while let Some(redacted) = once(&text).filter(|redacted| *redacted != text) {
        text = redacted.into();
    }
    text
}

/// Nothing where there is no credential, as in nearly every text.
fn once(text: &str) -> Option<String> {
    let mut secret_bytes = value::secret_bytes(text);
    secret_bytes.extend(shape::keys(text).flatten());
    if secret_bytes.is_empty() {
        return None;
    }
    secret_bytes.sort_unstable();

    let mut redacted = String::with_capacity(text.len());
    let mut is_within_secret = false;
    for (at, c) in text.char_indices() {
        if secret_bytes.binary_search(&at).is_err() {
            redacted.push(c);
            // A shell can quote one value in several pieces. Their quotes stay, so that they still pair up.
            is_within_secret &= quoting::is_quoting(c);
        } else if !is_within_secret {
            redacted.push_str(REDACTED);
            is_within_secret = true;
        }
    }
    Some(redacted)
}
