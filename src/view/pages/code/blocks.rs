//! A file as a run of blocks: lines, folded lines, and the cards between them.

use std::borrow::Cow;

use super::{LabelCard, StrayCard};
use crate::highlight;
use crate::model::{Fixture, Span};
use crate::route::{Anchor, outside};
use crate::score::ScoredScan;
use crate::view::Site;
use crate::view::layout::code::CodeFile;
use crate::view::layout::note::About;
use crate::view::parts::label::{LabelTag, kind_class};

/// Lines that stay in sight on each side of a note's.
const CONTEXT: u32 = 8;
/// A shorter quiet stretch is quicker to scroll past than to unfold.
const SHORTEST_FOLD: usize = 16;

/// One step of a file.
pub(crate) enum CodeBlock<'a> {
    Lines(Vec<CodeLine>),
    /// A quiet stretch, with its first and last line.
    Fold(Span, Vec<CodeLine>),
    Label(Box<LabelCard<'a>>),
    FurtherPlace(LabelTag<'a>, Option<(String, String)>),
    Strays(StrayCard<'a>),
}

/// One line of code.
pub(crate) struct CodeLine {
    pub number: u32,
    pub html: String,
    /// Of the label or finding that it belongs to.
    pub class: Option<&'static str>,
}

impl CodeLine {
    pub(crate) fn anchor(&self) -> Anchor<'static> {
        Anchor::Line(self.number)
    }
}

/// The lines of `file` within `part`, each followed by its notes.
pub(super) fn of_file<'a>(
    site: &'a Site<'a>,
    scans: &[ScoredScan<'a>],
    file: &'a CodeFile<'a>,
    fixture: &'a Fixture,
    part: Span,
) -> Vec<CodeBlock<'a>> {
    let mut lines = lines_of(file, fixture, part).into_iter().peekable();
    let mut blocks = Vec::new();
    for note in file.notes.iter().filter(|note| part.contains(note.after)) {
        add_lines(&mut blocks, std::iter::from_fn(|| lines.next_if(|(line, _)| line.number <= note.after)).collect());
        blocks.push(match &note.about {
            About::Label(row) => CodeBlock::Label(LabelCard::new(site, scans, row).into()),
            About::FurtherPlace(row, place) => {
                let upstream = outside::upstream(fixture, &place.file, place.lines);
                CodeBlock::FurtherPlace(LabelTag::new(site, row), upstream.map(|url| (place.to_string(), url)))
            }
            About::Strays(starts, findings) => {
                CodeBlock::Strays(StrayCard::new(site, scans, note.anchor(file), file.path, *starts, findings))
            }
        });
    }
    add_lines(&mut blocks, lines.collect());
    blocks
}

/// Each with whether it is far from every note.
fn lines_of(file: &CodeFile<'_>, fixture: &Fixture, part: Span) -> Vec<(CodeLine, bool)> {
    let Some(source) = fixture.source_file(file.path) else { return Vec::new() };
    let highlight = || highlight::file(source, file.path);
    let is_split = part.start > 0 || part.end < u32::MAX;
    let html = if is_split { Cow::Borrowed(file.highlighted.get_or_init(highlight)) } else { Cow::Owned(highlight()) };

    let has_only_lined_notes = !file.notes.is_empty() && file.notes.iter().all(|note| note.lines().is_some());
    let mut lines: Vec<(CodeLine, bool)> = (1..)
        .zip(html.iter())
        .skip(part.start.saturating_sub(1) as usize)
        .take_while(|&(number, _)| number <= part.end)
        .filter(|&(number, _)| file.line(number).is_some())
        .map(|(number, html)| (CodeLine { number, html: html.clone(), class: None }, has_only_lined_notes))
        .collect();
    // Findings first, so that a label's colour wins where both are on a line.
    let (strays, labels): (Vec<_>, Vec<_>) =
        file.notes.iter().partition(|note| matches!(note.about, About::Strays(..)));
    for note in strays.into_iter().chain(labels) {
        let Some(span) = note.lines() else { continue };
        let class = match note.about {
            About::Label(row) | About::FurtherPlace(row, _) => kind_class(row.kind),
            About::Strays(..) => "stray",
        };
        let first_near = lines.partition_point(|(line, _)| line.number + CONTEXT < span.start);
        for (line, is_quiet) in
            lines[first_near..].iter_mut().take_while(|(line, _)| line.number <= span.end.saturating_add(CONTEXT))
        {
            *is_quiet = false;
            line.class = span.contains(line.number).then_some(class).or(line.class);
        }
    }
    lines
}

fn add_lines(blocks: &mut Vec<CodeBlock<'_>>, lines: Vec<(CodeLine, bool)>) {
    let mut lines = lines.into_iter().peekable();
    while let Some(&(_, is_quiet)) = lines.peek() {
        let stretch = std::iter::from_fn(|| lines.next_if(|&(_, other)| other == is_quiet));
        let stretch: Vec<CodeLine> = stretch.map(|(line, _)| line).collect();
        blocks.push(match &stretch[..] {
            [first, .., last] if is_quiet && stretch.len() >= SHORTEST_FOLD => {
                CodeBlock::Fold(Span { start: first.number, end: last.number }, stretch)
            }
            _ => CodeBlock::Lines(stretch),
        });
    }
}
