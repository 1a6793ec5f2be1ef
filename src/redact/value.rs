//! Decides whether what follows a label is a secret, and where it ends.

use std::ops::Range;

use super::label::{Kind, SecretLabel, labels};
use super::quoting::{self, Word, is_quote};
use super::shape::looks_random;

const SCHEMES: &[&str] = &["bearer", "basic", "token", "digest", "apikey", "negotiate"];
const KEYWORDS: &[&str] = &["true", "false", "none", "null", "nil", "undefined", "lambda", "await", "%s"];
/// What follows an option or a scheme in a sentence: "the --token option", "Bearer tokens".
#[rustfmt::skip]
const PROSE: &[&str] = &[
    "a", "an", "and", "are", "argument", "as", "auth", "authentication", "flag", "for", "from", "header", "in", "is",
    "on", "option", "or", "parameter", "the", "to", "token", "tokens", "was", "with",
];
/// What code reads a credential from.
const OBJECTS: &[&str] = &["args", "config", "env", "os", "process", "req", "request", "self", "settings", "this"];

/// `TOKEN=a b` has the value `a` in a script, but `a b` in one argument of a command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Script,
    Argument,
}

/// The bytes of `text` that are labelled secrets.
pub(super) fn secret_bytes(text: &str) -> Vec<usize> {
    within(text, Context::Script)
}

/// A label in a quoted string is judged once that string is unquoted, so any nesting reads alike.
fn within(text: &str, context: Context) -> Vec<usize> {
    let labels: Vec<SecretLabel<'_>> = labels(text).collect();
    if labels.is_empty() {
        return Vec::new();
    }
    let strings = quoting::strings(text);
    let is_unquoted = |label: &&SecretLabel<'_>| !strings.iter().any(|string| string.span.contains(&label.joint));
    let secrets = labels.iter().filter(is_unquoted).filter_map(|label| secret_after(label, text, context));
    let nested =
        strings.iter().map(|string| string.origins_of(within(&string.text, context_after(&text[..string.span.start]))));
    secrets.chain(nested).flatten().collect()
}

/// A string is a script after `sh -c`, `bash -lc` or `env -S`.
fn context_after(before: &str) -> Context {
    match before.split_whitespace().next_back() {
        Some("-c" | "-ec" | "-euc" | "-lc" | "-xc" | "-S" | "/c" | "-Command" | "eval") => Context::Script,
        _ => Context::Argument,
    }
}

fn secret_after(label: &SecretLabel<'_>, text: &str, context: Context) -> Option<Vec<usize>> {
    let opens_argument =
        context == Context::Argument && !label.before.contains(|c: char| c.is_whitespace() || "{[(\"'".contains(c));
    let is_joined = text[label.joint..].starts_with(['=', ':']);
    let rest = &text[label.value_start..];
    if opens_argument && is_joined && label.kind != Kind::Assignment && !is_code(rest) {
        let secret = secret_part(label.kind, rest)?;
        return Some(secret.map(|byte| label.value_start + byte).collect());
    }

    let scheme = if label.kind == Kind::Field { scheme_length(rest) } else { 0 };
    let word = Word::read(text, label.value_start + scheme);
    if text[word.span.clone()].starts_with(|c| is_quote(c) || c == '\\') {
        let secret = secret_part(label.kind, &word.text).filter(|_| !is_in_query(label, &word.text))?;
        return Some(word.origins_of(secret));
    }
    let value = without_punctuation(label.kind, &word.text);
    let after_value = text.get(word.span.start + value.len()..).unwrap_or_default();
    let is_secret = match label.kind {
        Kind::Url | Kind::Login => true,
        Kind::Option => is_joined || !(value.starts_with("--") || is_short_option(value) || PROSE.contains(&value)),
        _ if is_code(value) || is_passed_on(label, value, after_value) => false,
        Kind::Variable => true,
        Kind::Assignment => looks_random(value),
        Kind::Field if scheme > 0 => !PROSE.contains(&value),
        Kind::Field => looks_random(value) || is_data(label, after_value),
    };
    is_secret.then(|| secret_part(label.kind, value).map(|secret| word.origins_of(secret)))?
}

/// An unquoted value, less the end of its sentence or list item.
fn without_punctuation(kind: Kind, word: &str) -> &str {
    let item = if kind == Kind::Field { word.split([',', '}']).next().unwrap_or(word) } else { word };
    item.trim_end_matches([',', '.'])
}

/// `X-Api-Key: x` and `{token: x}` are data, where "the API key: it is sent" is prose.
fn is_data(label: &SecretLabel<'_>, after_value: &str) -> bool {
    let is_header = label.name.starts_with("X-") || label.name.starts_with("x-");
    let lead = label.before.trim_end_matches([' ', '\t']);
    let starts_entry = lead.is_empty() || lead.ends_with(['\n', '{', ',']) || lead.ends_with("-H");
    let ends_entry = after_value.is_empty() || after_value.starts_with(['\n', '\r', ',', '}']);
    let is_tight = label.value_start == label.joint + 1;
    is_header || (starts_entry && is_tight) || ((starts_entry || label.is_quoted()) && ends_entry)
}

/// What to hide of a value: not a user's name, a host or a scheme, and nothing of a placeholder.
fn secret_part(kind: Kind, value: &str) -> Option<Range<usize>> {
    let part = match kind {
        Kind::Url => password_in_url(value)?,
        // `--user 1000:1000` gives a user and a group.
        Kind::Login if value.starts_with(|c: char| c.is_ascii_digit()) && !looks_random(value) => return None,
        Kind::Login => match value.split_once(':')? {
            (token, "") => 0..token.len(),
            (name, _) => name.len() + 1..value.len(),
        },
        _ => scheme_length(value)..value.len(),
    };
    (!is_placeholder(&value[part.clone()])).then_some(part)
}

/// In what follows `://`: the password, or a token in the user's place.
fn password_in_url(address: &str) -> Option<Range<usize>> {
    let authority = address.split(['/', '?', '#']).next()?;
    let has_port = authority.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    // A password that was not escaped can hold a slash.
    let is_cut_short = authority.contains(':') && !has_port && !authority.contains(['@', '[']);
    let end = if is_cut_short { address.rfind('@')? } else { authority.rfind('@')? };
    match address[..end].split_once(':') {
        Some((name, _)) if !looks_random(name) => Some(name.len() + 1..end),
        Some(_) => Some(0..end),
        None => looks_random(&address[..end]).then_some(0..end),
    }
}

/// Of `Bearer ` and its like, where `value` starts with one.
fn scheme_length(value: &str) -> usize {
    match value.split_once(' ') {
        Some((word, token)) if is_among(SCHEMES, word) => value.len() - token.trim_start().len(),
        _ => 0,
    }
}

fn is_short_option(word: &str) -> bool {
    word.starts_with('-') && word.len() == 2
}

/// `request.form["pw"]`, `get_token()` or `process.env.KEY`.
fn is_code(value: &str) -> bool {
    let after_name = value.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._".contains(c));
    let name = &value[..value.len() - after_name.len()];
    let is_call = after_name.starts_with(['(', '[']) && name.contains(['.', '_']) && !looks_random(name);
    is_call || name.split_once('.').is_some_and(|(object, _)| OBJECTS.contains(&object))
}

/// `find(password=new_password)` and `token=user.token` pass a variable of much the same name.
fn is_passed_on(label: &SecretLabel<'_>, value: &str, after_value: &str) -> bool {
    let is_namesake = label.name.starts_with(value) || value.rsplit('_').next() == Some(label.name);
    let is_attribute = value.rsplit_once('.').is_some_and(|(_, attribute)| attribute == label.name);
    (is_attribute || (is_namesake && after_value.starts_with([')', ',', '}']))) && !looks_random(value)
}

/// In `password='" + input + "'` and `password=' OR 1=1`, the quote is that of an SQL query.
fn is_in_query(label: &SecretLabel<'_>, quoted: &str) -> bool {
    let is_column = label.kind == Kind::Variable && label.name.bytes().all(|byte| byte.is_ascii_lowercase());
    is_column && quoted.trim_start_matches(is_quote).starts_with(['+', ' ']) && !looks_random(quoted)
}

/// `$TOKEN`, `${token}`, `<your key>`, `***` or `None`.
fn is_placeholder(value: &str) -> bool {
    let is_enclosed = |(open, close)| value.starts_with(open) && value.ends_with(close) && !value.contains(':');
    let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    !value.contains(char::is_alphanumeric)
        || [("{", "}"), ("${", "}"), ("<", ">")].into_iter().any(is_enclosed)
        || value.strip_prefix('$').is_some_and(|name| name.starts_with('(') || is_variable(name))
        || is_among(KEYWORDS, value)
}

fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
