//! Finds the strings that are credentials wherever they stand: providers' keys, JWTs and private keys.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

const PEM_BEGIN: &str = "-----BEGIN ";
const PEM_END: &str = "-----END ";
const PEM_RULE: &str = "-----";

/// What comes before the first `-` or `_` of most keys.
#[rustfmt::skip]
const TAGS: &[&str] = &[
    // Model providers
    "sk", "gsk", "hf", "xai", "pplx", "r8", "nvapi", "lsv2", "pcsk", "tvly",
    // Code hosts, registries and scanners
    "ghp", "gho", "ghu", "ghs", "ghr", "github", "glpat", "npm", "pypi", "dckr", "sqa", "sqp", "squ",
    // Clouds, payments and messages
    "GOCSPX", "dop", "sbp", "sb", "rk", "whsec", "shpat", "xoxa", "xoxb", "xoxp", "xoxs", "xapp",
];
/// How other keys start. `eyJ` is how base64 writes the start of a JWT.
const PREFIXES: &[&str] = &["AKIA", "ASIA", "AIza", "ya29.", "hvs.", "SG.", "eyJ"];
/// What comes before a key, and is no part of it.
const LEADS: &[&str] = &["Bearer ", "slack.com/services/", "/api/webhooks/"];
/// An escaped newline, `=` or space parts two words, though it ends in a letter or digit.
const ESCAPES: &[&str] = &[r"\n", "%3D", "%20"];

/// With the tags among its patterns, this search is seven times slower.
static STARTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let patterns = [PREFIXES, LEADS, &[PEM_BEGIN]].concat();
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(patterns).expect("a few short patterns fit")
});

pub(super) fn keys(text: &str) -> impl Iterator<Item = Range<usize>> {
    let tagged = memchr::memchr2_iter(b'-', b'_', text.as_bytes()).filter_map(|at| tagged_key(text, at));
    tagged.chain(STARTS.find_iter(text).filter_map(|start| other_key(text, start.range())))
}

fn tagged_key(text: &str, separator: usize) -> Option<Range<usize>> {
    let tag = last_word(&text[..separator]);
    let length = TAGS.contains(&tag).then(|| key_length(&text[separator..], "-_."))??;
    Some(separator - tag.len()..separator + length)
}

fn other_key(text: &str, found: Range<usize>) -> Option<Range<usize>> {
    let (start, rest) = (&text[found.clone()], &text[found.end..]);
    if start == PEM_BEGIN {
        Some(found.start..found.end + private_key_length(rest)?)
    } else if LEADS.contains(&start) {
        Some(found.end..found.end + key_length(rest, "-_.~+/=")?)
    } else if last_word(&text[..found.start]).is_empty() {
        Some(found.start..found.end + key_length(rest, "-_.")?)
    } else {
        None
    }
}

/// The letters and digits that `text` ends with.
fn last_word(text: &str) -> &str {
    let Some(before) = text.bytes().rposition(|byte| !byte.is_ascii_alphanumeric()) else { return text };
    let escape = ESCAPES.iter().find(|escape| text.as_bytes()[before..].starts_with(escape.as_bytes()));
    &text[before + escape.map_or(1, |escape| escape.len())..]
}

/// The length of the key that `rest` starts with. `hf_hub_download` is a name, and has none.
fn key_length(rest: &str, punctuation: &str) -> Option<usize> {
    let key = start_of(rest, punctuation).trim_end_matches('.');
    (key.len() >= 12 && (looks_random(key) || runs(key).any(|run| run.len() >= 16))).then_some(key.len())
}

/// Of what follows `-----BEGIN `, to the block's last line or to where it was cut off.
fn private_key_length(rest: &str) -> Option<usize> {
    let (_, body) = rest.split_once(PEM_RULE).filter(|(kind, _)| kind.contains("PRIVATE KEY"))?;
    let after_block = body.split_once(PEM_END).and_then(|(_, last_line)| last_line.split_once(PEM_RULE));
    if let Some((_, after)) = after_block {
        return Some(rest.len() - after.len());
    }
    let cut_off = start_of(body, "+/=\\\r\n ");
    runs(cut_off).any(|run| run.len() >= 16).then(|| rest.len() - body.len() + cut_off.trim_end().len())
}

/// Whether it mixes letters and digits for longer than `sha256` or `base64` does.
pub(super) fn looks_random(text: &str) -> bool {
    let is_mixed = |run: &str| run.contains(|c: char| c.is_ascii_digit()) && run.contains(char::is_alphabetic);
    runs(text).any(|run| run.len() >= 7 && is_mixed(run))
}

/// Whether `text` starts with a long run of digits and both cases, which no name or hash is.
pub(super) fn starts_with_bare_key(text: &str) -> bool {
    let word = start_of(text, "");
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    word.len() >= 24 && kinds.iter().all(|kind| word.as_bytes().iter().any(kind))
}

/// As much of `text` as is letters, digits and this punctuation.
fn start_of<'a>(text: &'a str, punctuation: &str) -> &'a str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !punctuation.contains(c));
    &text[..end.unwrap_or(text.len())]
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
}
