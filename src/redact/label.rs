//! Finds what announces a credential: `--token`, `API_KEY=`, `Authorization:` or a URL's `://`.

use super::quoting::{is_quote, is_quoting};
use super::shape;

/// A name that ends in one of these is a credential's, even run together as in `PGPASSWORD`.
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "key", "token", "secret", "password", "passwd", "passphrase", "credential", "credentials", "authorization",
    "cookie", "sonar.login", "key_base",
];
/// These count only as a whole word: `DB_PASS`, but not `bypass`.
const LAST_WORDS: &[&str] = &["pass", "pwd", "pw", "auth", "pat", "jwt", "bearer", "sig", "signature"];
/// Keys that open nothing.
const OTHER_KEYS: &[&str] = &["project", "sort", "cache", "primary", "foreign", "public"];
/// A variable that ends in one of these is about a credential, and does not hold one.
const PROPERTIES: &[&str] =
    &["FILE", "PATH", "DIR", "URL", "NAME", "ID", "TYPE", "HEADER", "LIMIT", "COUNT", "LENGTH", "TTL", "ENABLED"];
/// After these, `-p` gives a password.
const TAKE_A_PASSWORD: &[&str] = &["login ", "sshpass "];

pub(super) struct SecretLabel<'a> {
    pub kind: Kind,
    /// All the text before the name.
    pub before: &'a str,
    pub name: &'a str,
    /// Where the name is joined to the value. A label belongs to the quoted string that holds this byte.
    pub joint: usize,
    pub value_start: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// `--token x` or `--token=x`.
    Option,
    /// `--user name:x`.
    Login,
    /// `TOKEN=x`.
    Variable,
    /// `token = x`.
    Assignment,
    /// `Token: x`.
    Field,
    /// `https://name:x@host`.
    Url,
}

pub(super) fn labels(text: &str) -> impl Iterator<Item = SecretLabel<'_>> {
    memchr::memchr3_iter(b'-', b'=', b':', text.as_bytes()).filter_map(|at| match text.as_bytes()[at..] {
        [b'-', ..] => option(text, at),
        [b':', b'/', b'/', ..] => url(text, at),
        [b':', b':', ..] => None,
        _ => named_value(text, at),
    })
}

/// An option that starts at `start`, and whose value is the next word or the next item of a list.
fn option(text: &str, start: usize) -> Option<SecretLabel<'_>> {
    let (before, rest) = text.split_at(start);
    if before.ends_with(is_in_name) {
        return None;
    }
    let (name, after_name) = rest.split_at(rest.find(|c| !is_in_name(c))?);
    let gap = after_name.trim_start_matches(is_quoting);
    let is_list_item = gap.starts_with(',') && gap.len() < after_name.len();
    let value = if is_list_item { gap[1..].trim_start() } else { after_blanks(gap) };
    let kind = match name {
        _ if value.len() == gap.len() || name.ends_with('-') => return None,
        "-u" | "--user" | "--proxy-user" => Kind::Login,
        "-p" if TAKE_A_PASSWORD.iter().any(|command| before.contains(command)) => Kind::Option,
        _ if names_a_credential(name) || shape::starts_with_bare_key(value) => Kind::Option,
        _ => return None,
    };
    Some(SecretLabel { kind, before, name, joint: text.len() - gap.len(), value_start: text.len() - value.len() })
}

/// A backslash at the end of a line is a blank too.
fn after_blanks(text: &str) -> &str {
    let rest = text.trim_start();
    rest.strip_prefix("\\\n").map_or(rest, str::trim_start)
}

/// A name before the `=` or `:` at `joint`. It may be quoted, as in `"token":` or `env["TOKEN"] =`.
fn named_value(text: &str, joint: usize) -> Option<SecretLabel<'_>> {
    let to_name_end = text[..joint].trim_end_matches(|c| is_quoting(c) || c == ' ' || c == ']');
    let before = to_name_end.trim_end_matches(is_in_name);
    let name = &to_name_end[before.len()..];
    let is_login = matches!(name, "--user" | "--proxy-user");
    if !is_login && !names_a_credential(name) {
        return None;
    }
    let is_spaced = text[..joint].ends_with(' ');
    let (kind, sign) = match text.as_bytes()[joint..] {
        _ if is_login => (Kind::Login, "="),
        [b':', b'=', ..] => (Kind::Assignment, ":="),
        [b':', ..] => (Kind::Field, ":"),
        [b'=', b'=', b'=', ..] if is_spaced => (Kind::Assignment, "==="),
        [b'=', b'=', next, ..] if is_spaced || is_quote(next.into()) => (Kind::Assignment, "=="),
        [b'=', b'>', ..] if is_spaced => (Kind::Assignment, "=>"),
        [b'=', b' ', ..] => (Kind::Assignment, "="),
        _ if is_spaced => (Kind::Assignment, "="),
        _ if name.starts_with('-') => (Kind::Option, "="),
        _ => (Kind::Variable, "="),
    };
    let value = text[joint + sign.len()..].trim_start_matches([' ', '\t']);
    // Python writes bytes as `b'…'`.
    let value =
        value.strip_prefix('b').filter(|rest| kind == Kind::Assignment && rest.starts_with(is_quote)).unwrap_or(value);
    Some(SecretLabel { kind, before, name, joint, value_start: text.len() - value.len() })
}

fn url(text: &str, joint: usize) -> Option<SecretLabel<'_>> {
    let before = text[..joint].trim_end_matches(is_in_name);
    let label =
        SecretLabel { kind: Kind::Url, before, name: &text[before.len()..joint], joint, value_start: joint + 3 };
    text[joint..].contains('@').then_some(label)
}

impl SecretLabel<'_> {
    /// As the name in `"token": x` is.
    pub(super) fn is_quoted(&self) -> bool {
        self.before.ends_with(is_quote)
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
}

/// `OPENAI_API_KEY` or `--token`, but not `--max-tokens`, `--no-auth` or `TOKEN_FILE`.
pub(crate) fn names_a_credential(name: &str) -> bool {
    let is_switch = name.starts_with("--no-") || name.starts_with("--skip-");
    !is_switch && (ends_as_a_credential(name) || is_qualified_variable(name))
}

fn ends_as_a_credential(name: &str) -> bool {
    if let Some(start) = without_ending(name, "key") {
        let qualifier = start.trim_end_matches(['-', '_', '.']);
        return !OTHER_KEYS.iter().any(|other| without_ending(qualifier, other).is_some());
    }
    let is_last_word = |word: &&str| {
        without_ending(name, word).is_some_and(|start| {
            let is_camel_case =
                start.ends_with(char::is_lowercase) && name[start.len()..].starts_with(char::is_uppercase);
            is_camel_case || !start.ends_with(char::is_alphanumeric)
        })
    };
    ENDINGS.iter().any(|ending| without_ending(name, ending).is_some()) || LAST_WORDS.iter().any(is_last_word)
}

/// `API_KEY_PROD` or `TOKEN_2`.
fn is_qualified_variable(name: &str) -> bool {
    let is_upper_case = name.bytes().all(|byte| !byte.is_ascii_lowercase());
    is_upper_case
        && name.rsplit_once('_').is_some_and(|(start, last)| !PROPERTIES.contains(&last) && ends_as_a_credential(start))
}

/// Whatever the letter case.
fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}
