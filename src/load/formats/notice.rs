//! What a tool says of itself: its errors, and the results that would be false alarms if scored as findings.

use std::collections::BTreeMap;

use super::Trouble;
use super::field::{Lenient, Loose};

/// Rule ids, and the families that stand before a `/` in Biome's.
const RULES: [(&str, Trouble); 13] = [
    // Ruff, Flake8 and Pylint
    ("invalid-syntax", Trouble::Error),
    ("syntax-error", Trouble::Error),
    ("io-error", Trouble::Error),
    ("E902", Trouble::Error),
    ("E999", Trouble::Error),
    // oxlint, and ESLint's SARIF
    ("OXL0001", Trouble::Error),
    ("OXL0999", Trouble::Error),
    ("ESL0999", Trouble::Error),
    // Biome
    ("parse", Trouble::Error),
    ("internalError/", Trouble::Error),
    ("args/fileNotFound", Trouble::Error),
    ("files/missingHandler", Trouble::Gap),
    ("suppressions/", Trouble::Harmless),
];

/// How ESLint's messages start for a rule that it could not run. They carry that rule's own id.
const RULE_NOT_RUN: [&str; 3] =
    ["Definition for rule '", "Configuration for rule \"", "Inline configuration for rule \""];

/// How messages of no rule start, in ESLint and older Ruff.
const WITHOUT_RULE: [(&str, Trouble); 4] = [
    ("SyntaxError: ", Trouble::Error),
    ("Parsing error: ", Trouble::Error),
    ("Unused eslint-", Trouble::Harmless),
    (FILE_IGNORED, Trouble::Harmless),
];

/// How ESLint's message starts for a file that it did not open.
pub(super) const FILE_IGNORED: &str = "File ignored ";

/// What a result means for the scan, if it is a notice and not a finding.
pub(super) fn trouble_in(rule: Option<&str>, message: Option<&str>) -> Option<Trouble> {
    let says = |start: &str| message.is_some_and(|message| message.starts_with(start));
    let Some(rule) = rule else {
        return WITHOUT_RULE.into_iter().find_map(|(start, trouble)| says(start).then_some(trouble));
    };
    if RULE_NOT_RUN.into_iter().any(says) {
        return Some(Trouble::Gap);
    }
    let is_rule = |id: &str| if id.ends_with('/') { rule.starts_with(id) } else { rule == id };
    RULES.into_iter().find_map(|(id, trouble)| is_rule(id).then_some(trouble))
}

/// An `errors` field, in whatever shape a tool or a model wrote it.
pub(super) type Errors<'a> = Lenient<'a, BTreeMap<String, Loose<'a>>>;

/// What each error means for the scan. Only Semgrep's have a `level`, and `warn` is its timeout or parse failure.
pub(super) fn troubles_in<'e>(errors: &'e Errors<'_>) -> impl Iterator<Item = Trouble> + 'e {
    errors.items().iter().map(|error| match error {
        Lenient::Object(fields) => match fields.get("level") {
            Some(level) if level.is("info") => Trouble::Harmless,
            Some(level) if level.is("warn") || level.is("warning") => Trouble::Gap,
            _ if fields.is_empty() => Trouble::Harmless,
            _ => Trouble::Error,
        },
        _ if matches!(error.text(), None | Some("0" | "false")) => Trouble::Harmless,
        _ => Trouble::Error,
    })
}
