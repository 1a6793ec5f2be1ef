//! What stands between the lines of a file in the code view: labels, and findings that are on none.

use std::collections::BTreeMap;

use crate::model::{Finding, FindingOutcome, Fixture, Place, Row, Span};
use crate::score::cluster::{Cluster, clusters};
use crate::score::{ScoredFinding, ScoredScan, Scores};

/// Findings that start this close to the first of them are at one place.
const SAME_PLACE: u32 = 2;

/// Something that is shown under a line of a file.
pub(crate) struct Note<'a> {
    /// 0 for one on the whole file, which comes before its first line.
    pub after: u32,
    pub about: About<'a>,
}

/// What a note is about.
pub(crate) enum About<'a> {
    Label(&'a Row),
    FurtherPlace(&'a Row, &'a Place),
    /// Out-of-scope findings, or hallucinations, of any runs. They start on these lines, if they give any.
    Strays(Option<Span>, Vec<ScoredFinding<'a>>),
}

impl Note<'_> {
    /// The lines that it is about.
    pub(crate) fn lines(&self) -> Option<Span> {
        match self.about {
            About::Label(row) => row.place.lines,
            About::FurtherPlace(_, place) => place.lines,
            About::Strays(starts, _) => starts,
        }
    }
}

/// By file, in the order of their lines.
pub(super) fn notes_by_file<'a>(scores: &'a Scores<'a>, fixture: &'a Fixture) -> BTreeMap<&'a str, Vec<Note<'a>>> {
    let mut files: BTreeMap<&str, Vec<Note<'_>>> = BTreeMap::new();
    let mut add = |file: &'a str, about: About<'a>| {
        let mut note = Note { after: 0, about };
        note.after = note.lines().map_or(0, |lines| lines.end);
        files.entry(file).or_default().push(note);
    };
    for row in &fixture.rows {
        add(&row.place.file, About::Label(row));
        row.also.iter().for_each(|place| add(&place.file, About::FurtherPlace(row, place)));
    }
    let findings = scores.scans_of(fixture).flat_map(ScoredScan::findings);
    let strays = findings.filter(|&found| is_stray(found) && shown_file(found).is_some());
    for Cluster { file, starts, findings } in clusters(strays, SAME_PLACE) {
        add(file, About::Strays(starts, findings));
    }
    files.values_mut().for_each(|notes| notes.sort_by_key(|note| note.after));
    files
}

pub(super) fn is_stray(found: ScoredFinding<'_>) -> bool {
    matches!(found.verdict.outcome, FindingOutcome::OutOfScope | FindingOutcome::Hallucination)
}

/// A finding's file, unless it is known not to be one of the fixture's.
pub(super) fn shown_file<'a>(found: ScoredFinding<'a>) -> Option<&'a str> {
    let (fixture, file) = (found.scan().fixture, found.finding.file.as_deref()?);
    let is_shown = if fixture.source.is_some() {
        fixture.source_file(file).is_some()
    } else {
        !file.starts_with(Finding::OUTSIDE)
    };
    is_shown.then_some(file)
}
