//! The order of a scan's verdicts, those that need attention first, and where its page is split.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::model::{Finding, FindingId, FindingOutcome, Row, RowId, RowKind, RowOutcome, TrialId};
use crate::route::{PartNumber, Section};
use crate::score::{ScoredFinding, ScoredRow, ScoredScan};

/// A label with more findings than this shows the rest in a section of their own.
const MOST_NESTED: usize = 12;
const MOST_ENTRIES: usize = 150;
/// In bytes, roughly: it keeps a part under 100 kB once it is compressed.
const HEAVIEST_PART: usize = 200_000;
/// A link that is made without this layout names the part by a row's place in its fixture, at so many
/// rows a part, as release 1.0.0 did. That part leads on to the true one.
pub(crate) const ROWS_FORWARDED: usize = 400;

/// The sections of a scan's page, in order.
const SECTIONS: [Section; 8] = [
    Section::FalseAlarms,
    Section::Hallucinations,
    Section::Missed,
    Section::OutOfScope,
    Section::Borderline,
    Section::Found,
    Section::Findings,
    Section::LeftAlone,
];

/// One item of a scan's page.
pub(crate) struct Slot {
    pub section: Section,
    pub subject: Subject,
    /// Known-safe files and shadowed labels are listed, but are in no count of labels.
    is_counted: bool,
}

/// What an item is about.
pub(crate) enum Subject {
    /// With the findings whose outcome it gave.
    Row(RowId, Vec<(TrialId, FindingId)>),
    Finding(TrialId, FindingId),
}

/// Empty for a fixture that the run has no usable scan of.
#[derive(Default)]
pub(crate) struct ScanLayout {
    pub parts: Vec<Vec<Slot>>,
    /// Those that hold something, in order.
    pub sections: Vec<SectionExtent>,
    /// Only those that are past the first part.
    rows: FxHashMap<RowId, PartNumber>,
    findings: FxHashMap<(TrialId, FindingId), PartNumber>,
}

/// Where a section starts, and how long it is.
pub(crate) struct SectionExtent {
    pub section: Section,
    pub first_part: PartNumber,
    pub entries: usize,
}

impl ScanLayout {
    pub(crate) fn new(scan: ScoredScan<'_>) -> Self {
        let mut layout = Self::default();
        if !scan.is_usable() {
            return layout;
        }
        let (mut part, mut weight) = (Vec::new(), 0);
        for slot in slots(scan) {
            if part.len() == MOST_ENTRIES || weight > HEAVIEST_PART {
                layout.parts.push(std::mem::take(&mut part));
                weight = 0;
            }
            weight += slot.weight(scan);
            layout.remember(&slot, PartNumber(layout.parts.len()));
            part.push(slot);
        }
        layout.parts.push(part);
        layout
    }

    fn remember(&mut self, slot: &Slot, part: PartNumber) {
        match self.sections.last_mut().filter(|last| last.section == slot.section) {
            Some(last) => last.entries += usize::from(slot.is_counted),
            None => self.sections.push(SectionExtent {
                section: slot.section,
                first_part: part,
                entries: slot.is_counted.into(),
            }),
        }
        match &slot.subject {
            _ if part == PartNumber::FIRST => {}
            Subject::Row(row, nested) => {
                self.rows.insert(*row, part);
                self.findings.extend(nested.iter().map(|&finding| (finding, part)));
            }
            &Subject::Finding(trial, finding) => _ = self.findings.insert((trial, finding), part),
        }
    }

    pub(crate) fn part_with_row(&self, row: &Row) -> PartNumber {
        self.rows.get(&row.id).copied().unwrap_or_default()
    }

    pub(crate) fn part_with_finding(&self, found: ScoredFinding<'_>) -> PartNumber {
        self.findings.get(&(found.trial.id, found.id)).copied().unwrap_or_default()
    }

    pub(crate) fn extent_of(&self, section: Section) -> Option<&SectionExtent> {
        self.sections.iter().find(|extent| extent.section == section)
    }
}

/// The part that forwards to a row's verdict, whichever run it is.
pub(crate) fn forwarding_part(row: &Row) -> PartNumber {
    PartNumber(usize::from(row.id) / ROWS_FORWARDED)
}

fn slots(scan: ScoredScan<'_>) -> Vec<Slot> {
    let mut nested: TiVec<RowId, Vec<_>> = scan.rows().map(|_| Vec::new()).collect();
    let mut apart = Vec::new();
    for found in scan.findings() {
        let section = match (found.verdict.outcome, found.flagged_row()) {
            (FindingOutcome::Hallucination, _) => Section::Hallucinations,
            (_, None) => Section::OutOfScope,
            (_, Some(row)) if nested[row.id].len() == MOST_NESTED => Section::Findings,
            (_, Some(row)) => {
                nested[row.id].push((found.trial.id, found.id));
                continue;
            }
        };
        apart.push(Slot { section, subject: Subject::Finding(found.trial.id, found.id), is_counted: true });
    }
    let of_row = |(row, nested): (ScoredRow<'_>, _)| Slot {
        section: section_of(row.outcome()),
        subject: Subject::Row(row.row.id, nested),
        is_counted: !matches!(row.row.kind, RowKind::Control | RowKind::Shadowed),
    };
    let mut slots: Vec<Slot> = scan.rows().zip(nested).map(of_row).chain(apart).collect();
    slots.sort_by_cached_key(|slot| SECTIONS.iter().position(|&section| section == slot.section));
    slots
}

pub(crate) fn section_of(outcome: RowOutcome) -> Section {
    match outcome {
        RowOutcome::FalseAlarm => Section::FalseAlarms,
        RowOutcome::Hallucination => Section::Hallucinations,
        RowOutcome::Missed => Section::Missed,
        RowOutcome::Agreed | RowOutcome::Disagreed => Section::Borderline,
        RowOutcome::Found => Section::Found,
        RowOutcome::LeftAlone | RowOutcome::Clean | RowOutcome::Shadowed => Section::LeftAlone,
    }
}

impl Slot {
    fn weight(&self, scan: ScoredScan<'_>) -> usize {
        const ENTRY: usize = 500;
        const LINE: usize = 100;
        let of_finding = |&(trial, id): &(TrialId, FindingId)| {
            let Finding { rule, message, .. } = scan.trial(trial).finding(id).finding;
            LINE + [rule, message].into_iter().flatten().map(|text| text.len()).sum::<usize>()
        };
        match &self.subject {
            Subject::Row(_, nested) => ENTRY + LINE * scan.trial_count() + nested.iter().map(of_finding).sum::<usize>(),
            &Subject::Finding(trial, id) => ENTRY + of_finding(&(trial, id)),
        }
    }
}
