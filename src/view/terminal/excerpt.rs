//! A few lines of source, with a label and findings marked.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::model::Span;
use crate::text::shortened;

const CONTEXT: u32 = 2;
/// A longer label shows only its two ends.
const LONGEST_LABEL: u32 = 30;
/// A longer finding shows only its start.
const LONGEST_FINDING: u32 = 8;
const LONGEST_TEXT: usize = 400;

/// One line of an excerpt.
pub(crate) struct ExcerptLine<'a> {
    pub number: u32,
    pub text: Cow<'a, str>,
    pub is_labelled: bool,
    pub is_flagged: bool,
    /// Lines were left out before this one.
    pub follows_gap: bool,
}

/// Of the lines of `code` that may be shown.
pub(super) fn around<'a>(code: &[Option<&'a str>], label: Option<Span>, findings: &[Span]) -> Vec<ExcerptLine<'a>> {
    let head = |span: Span, lines: u32| Span { end: span.end.min(span.start.saturating_add(lines - 1)), ..span };
    let tail = |span: Span, lines: u32| Span { start: span.start.max(span.end.saturating_sub(lines - 1)), ..span };
    let ends = label.into_iter().flat_map(|label| [head(label, LONGEST_LABEL / 2), tail(label, LONGEST_LABEL / 2)]);
    let shown = ends.chain(findings.iter().map(|&finding| head(finding, LONGEST_FINDING)));
    let numbers: BTreeSet<u32> =
        shown.flat_map(|span| span.start.saturating_sub(CONTEXT).max(1)..=span.end.saturating_add(CONTEXT)).collect();
    let mut lines: Vec<ExcerptLine<'a>> = Vec::new();
    for number in numbers {
        let Some(Some(text)) = code.get(number as usize - 1) else { continue };
        lines.push(ExcerptLine {
            number,
            text: shortened(text, LONGEST_TEXT),
            is_labelled: label.is_some_and(|label| label.contains(number)),
            is_flagged: findings.iter().any(|finding| finding.contains(number)),
            follows_gap: lines.last().is_some_and(|last| last.number + 1 < number),
        });
    }
    lines
}
