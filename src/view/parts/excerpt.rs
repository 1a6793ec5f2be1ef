//! A few lines of source, with a label and findings marked.

use crate::highlight::CodeLine;
use crate::model::Span;

const CONTEXT: u32 = 2;
/// A longer label shows only its two ends.
const LONGEST_LABEL: u32 = 30;
/// A longer finding shows only its start.
const LONGEST_FINDING: u32 = 8;
const LONGEST_FILE: u32 = 120;

/// One line of an excerpt.
pub(crate) struct ExcerptLine<'a> {
    pub number: u32,
    pub code: &'a CodeLine,
    pub is_labelled: bool,
    pub is_flagged: bool,
    /// Lines were left out before this one.
    pub follows_gap: bool,
}

impl ExcerptLine<'_> {
    pub(crate) fn class(&self) -> &'static str {
        match (self.is_labelled, self.is_flagged) {
            (true, true) => "label flag",
            (true, false) => "label",
            (false, true) => "flag",
            (false, false) => "",
        }
    }
}

/// Empty where the file has no excerpts, or the lines are past its end.
pub(crate) fn around<'a>(code: &'a [Option<CodeLine>], label: Option<Span>, findings: &[Span]) -> Vec<ExcerptLine<'a>> {
    if code.is_empty() {
        return Vec::new();
    }
    let head = |span: Span, lines: u32| Span { end: span.end.min(span.start.saturating_add(lines - 1)), ..span };
    let tail = |span: Span, lines: u32| Span { start: span.start.max(span.end.saturating_sub(lines - 1)), ..span };
    let ends = label.into_iter().flat_map(|label| [head(label, LONGEST_LABEL / 2), tail(label, LONGEST_LABEL / 2)]);
    let shown = ends.chain(findings.iter().map(|&finding| head(finding, LONGEST_FINDING)));
    let mut numbers: Vec<u32> =
        shown.flat_map(|span| span.start.saturating_sub(CONTEXT).max(1)..=span.end.saturating_add(CONTEXT)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    lines(code, &numbers, label, findings)
}

/// A file that is labelled as a whole, from its start.
pub(crate) fn whole<'a>(code: &'a [Option<CodeLine>]) -> Vec<ExcerptLine<'a>> {
    lines(code, &(1..=LONGEST_FILE).collect::<Vec<_>>(), None, &[])
}

fn lines<'a>(
    code: &'a [Option<CodeLine>],
    numbers: &[u32],
    label: Option<Span>,
    findings: &[Span],
) -> Vec<ExcerptLine<'a>> {
    let mut lines: Vec<ExcerptLine<'a>> = Vec::new();
    for &number in numbers {
        let Some(Some(code)) = code.get(number as usize - 1) else { continue };
        lines.push(ExcerptLine {
            number,
            code,
            is_labelled: label.is_some_and(|label| label.contains(number)),
            is_flagged: findings.iter().any(|finding| finding.contains(number)),
            follows_gap: lines.last().is_some_and(|last| last.number + 1 < number),
        });
    }
    lines
}
