//! The command as it is stored and published: without local paths or credentials.

use super::local_paths::LocalPaths;
use crate::redact::{self, REDACTED};

/// A shorter value could be an ordinary word of the command.
const SHORTEST_SECRET: usize = 8;

/// As a shell would take it.
pub(super) fn shown(words: &[String], local_paths: &LocalPaths) -> String {
    let secrets = secrets_in_environment();
    let shown_word = |word: &String| {
        let word = secrets.iter().fold(word.clone(), |word, secret| word.replace(secret, REDACTED));
        quoted(local_paths.hidden(&word))
    };
    let words: Vec<String> = words.iter().map(shown_word).collect();
    redact::credentials(&words.join(" ")).into()
}

/// A shell turns `-k "$API_KEY"` into a bare value, which only its variable shows to be a secret.
fn secrets_in_environment() -> Vec<String> {
    let variables =
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    let is_secret = |(name, value): &(String, String)| {
        redact::names_a_credential(name) && name != "PWD" && value.len() >= SHORTEST_SECRET
    };
    variables.filter(is_secret).map(|(_, value)| value).collect()
}

/// Unlike shlex, this leaves `--format=json` and `{output}` as they were typed.
fn quoted(word: String) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:=,+@%{}".contains(c));
    if is_plain { word } else { shlex::try_quote(&word).unwrap_or_default().into() }
}
