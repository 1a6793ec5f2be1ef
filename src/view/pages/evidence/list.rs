//! The labels or findings that make up one count, grouped by fixture.

use std::fmt;

use crate::model::{Coverage, Slice};
use crate::route::{Href, Section};
use crate::score::{ScoredFinding, ScoredRow, ScoredScan};
use crate::view::Site;
use crate::view::wording::number;

/// A longer list is given as a count for each fixture, which leads to that list on the scan's page.
const MOST_LISTED: usize = 60;
/// A scan's page has no list of one category, so a category's are longer.
const MOST_LISTED_OF_CATEGORY: usize = 400;

/// One list of an evidence page.
pub(crate) struct EvidenceList<'a> {
    pub section: Section,
    pub title: &'static str,
    pub total: String,
    /// How the total comes about, where the entries alone do not show it.
    pub sum: Option<String>,
    pub groups: Vec<EvidenceGroup<'a>>,
}

/// What one fixture adds to a list.
pub(crate) struct EvidenceGroup<'a> {
    pub fixture: &'a str,
    pub absence: Option<Coverage>,
    pub count: String,
    /// The same list on the scan's page.
    pub href: Href<'a>,
    pub entries: Vec<(Counted<'a>, Href<'a>)>,
}

/// Something that adds to a count. It is written as its title, or else its place.
#[derive(Clone, Copy)]
pub(crate) enum Counted<'a> {
    /// With the number of trials in which it does.
    Label(ScoredRow<'a>, usize),
    Finding(ScoredFinding<'a>),
}

impl<'a> EvidenceList<'a> {
    /// `counted` is in the order of the fixtures.
    pub(super) fn new(
        site: &'a Site<'a>,
        slice: &Slice,
        section: Section,
        title: &'static str,
        counted: Vec<Counted<'a>>,
    ) -> Self {
        let is_listed = counted.len() <= if slice.has_findings() { MOST_LISTED } else { MOST_LISTED_OF_CATEGORY };
        let (mut groups, mut total) = (Vec::new(), 0.0);
        for of_scan in counted.chunk_by(|a, b| a.scan().fixture.id == b.scan().fixture.id) {
            let (first, scan) = (of_scan[0], of_scan[0].scan());
            let count = of_scan.iter().map(|each| each.times()).sum::<usize>() as f64 / scan.trial_count() as f64;
            total += count;
            groups.push(EvidenceGroup {
                fixture: &scan.fixture.title,
                absence: Some(scan.coverage()).filter(|coverage| !coverage.is_usable()),
                count: number::count(count),
                href: site.section_href(scan, section).unwrap_or_else(|| first.verdict_href(site)),
                entries: of_scan.iter().filter(|_| is_listed).map(|&each| (each, each.href(site))).collect(),
            });
        }
        Self { section, title, total: number::count(total), sum: None, groups }
    }
}

impl<'a> Counted<'a> {
    fn scan(self) -> ScoredScan<'a> {
        match self {
            Self::Label(scored, _) => scored.scan,
            Self::Finding(found) => found.scan(),
        }
    }

    fn times(self) -> usize {
        if let Self::Label(_, times) = self { times } else { 1 }
    }

    /// In how many of how many trials, where that is not all.
    pub(crate) fn trials(self) -> Option<(usize, usize)> {
        Some((self.times(), self.scan().trial_count())).filter(|(times, trials)| times < trials)
    }

    fn verdict_href(self, site: &'a Site<'a>) -> Href<'a> {
        match self {
            Self::Label(scored, _) => site.verdict_href(scored),
            Self::Finding(found) => site.finding_href(found),
        }
    }

    /// A title leads to its verdict, and a place to its code.
    fn href(self, site: &'a Site<'a>) -> Href<'a> {
        match self {
            Self::Label(ScoredRow { row, .. }, _) if row.title.is_none() => site.code[row.fixture].card_href(row),
            Self::Label(..) => self.verdict_href(site),
            Self::Finding(found) => site.code_href(found),
        }
    }
}

impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Label(ScoredRow { row, .. }, _) => match &row.title {
                Some(title) => title.fmt(f),
                None => row.place.fmt(f),
            },
            Self::Finding(found) => found.finding.location().fmt(f),
        }
    }
}
