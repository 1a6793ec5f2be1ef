//! The command as it is stored and published: without local paths or credentials.

use super::local_paths::LocalPaths;
use crate::redact::{self, REDACTED};

/// A shorter value could be an ordinary word of the command.
const SHORTEST_SECRET: usize = 8;

/// As a shell would take it.
pub(super) fn shown(words: &[String], local_paths: &LocalPaths) -> String {
    let shown_word = |word: &String| quoted(local_paths.hidden(&without_secrets_of(words, word)));
    let words: Vec<String> = words.iter().map(shown_word).collect();
    redact::credentials(&words.join(" ")).into()
}

/// `text` less the secrets that were passed in the command, which a scanner may repeat in its report.
pub(super) fn without_secrets_of(command: &[String], text: &str) -> String {
    let passed = secrets_in_environment().into_iter().filter(|secret| command.iter().any(|word| word.contains(secret)));
    passed.fold(text.into(), |text, secret| text.replace(&secret, REDACTED))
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
