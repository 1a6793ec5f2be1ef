//! The command as it is stored and published: without local paths or credentials.

use super::local_paths::LocalPaths;

const REDACTED: &str = "REDACTED";

/// As a shell would take it.
pub(super) fn shown(words: &[String], local_paths: &LocalPaths) -> String {
    let mut follows_option = false;
    let mut redacted = |token: &str| {
        let shown = match token.split_once('=') {
            Some((name, _)) if names_a_credential(name) => format!("{name}={REDACTED}"),
            _ if follows_option && !token.starts_with('-') => REDACTED.into(),
            _ => token.into(),
        };
        follows_option = token.starts_with('-') && names_a_credential(token);
        shown
    };
    // A word can be a whole shell script.
    let words =
        words.iter().map(|word| local_paths.hidden(word).split(' ').map(&mut redacted).collect::<Vec<_>>().join(" "));
    words.map(quoted).collect::<Vec<_>>().join(" ")
}

/// `OPENAI_API_KEY` or `--token`, but not `--max-tokens` or `--detect-secrets`.
fn names_a_credential(name: &str) -> bool {
    let name = name.to_lowercase();
    !name.contains('=') && ["key", "token", "secret", "password"].iter().any(|ending| name.ends_with(ending))
}

/// Unlike shlex, this leaves `--format=json` and `{output}` as they were typed.
fn quoted(word: String) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:=,+@%{}".contains(c));
    if is_plain { word } else { shlex::try_quote(&word).unwrap_or_default().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_redacted_and_other_options_are_not() {
        let words = shlex::split("env API_KEY=a scan --token b --api-key=c . --max-tokens 9 'X_SECRET=d run'").unwrap();
        let expected =
            "env API_KEY=REDACTED scan --token REDACTED --api-key=REDACTED . --max-tokens 9 'X_SECRET=REDACTED run'";
        assert_eq!(shown(&words, &LocalPaths::new(&[], ".".as_ref())), expected);
    }
}
