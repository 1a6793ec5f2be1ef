//! The labels and findings behind one line of a leaderboard: what its "12 of 89" counts.

use strum::VariantArray;

use crate::model::{Count, Coverage, FindingOutcome, Metric, Ratio, Row, RowOutcome, Run, Slice};
use crate::route::{Href, PartNumber, Route, Section};
use crate::score::{RowVerdict, ScoredFinding, ScoredRow, ScoredScan};
use crate::text::capitalised;
use crate::view::Site;
use crate::view::parts::figure::Entrant;
use crate::view::parts::run_tag::RunTag;
use crate::view::parts::table::{Cell, Column, Link, Table};
use crate::view::parts::working::working_table;
use crate::view::wording::glossary::applies;
use crate::view::wording::{number, verdict};

/// A longer list is given as a count for each fixture, which leads to that list on the scan's page.
const MOST_LISTED: usize = 60;
/// A scan's page has no list of one category, so a category's are longer.
const MOST_LISTED_OF_CATEGORY: usize = 400;

/// One run on one leaderboard.
pub(crate) struct EvidencePage<'a> {
    pub run: &'a RunTag<'a>,
    pub leaderboard: Link<'a>,
    pub working: Table<'a>,
    pub lists: Vec<EvidenceList<'a>>,
    /// None for a category.
    pub findings: Option<Table<'a>>,
}

/// The labels or findings that make up one count.
pub(crate) struct EvidenceList<'a> {
    pub section: Section,
    pub title: &'static str,
    pub total: String,
    /// How the total comes about, where the entries alone do not show it.
    pub sum: Option<String>,
    pub groups: Vec<EvidenceGroup<'a>>,
}

/// Those of one fixture.
pub(crate) struct EvidenceGroup<'a> {
    pub fixture: &'a str,
    pub absence: Option<Coverage>,
    pub count: String,
    /// The same list on the scan's page.
    pub href: Option<Href<'a>>,
    pub entries: Vec<EvidenceEntry<'a>>,
}

/// A label or a finding.
pub(crate) struct EvidenceEntry<'a> {
    pub link: Link<'a>,
    /// In how many of how many trials, where that is not all.
    pub trials: Option<(usize, usize)>,
}

impl<'a> EvidencePage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, run: &'a Run, slice: &'a Slice) -> Self {
        let board = site.scorecard.leaderboard(slice);
        let entrant = Entrant::new(&site.catalog, board, run.id);
        let lister = Lister { site, run, entrant };
        let with = |section, title, outcome: RowOutcome| {
            lister.of_labels(section, title, |verdict| verdict.outcome == outcome)
        };
        let mut lists = vec![with(Section::Found, "Bugs found", RowOutcome::Found)];
        lists.push(lister.adding_hallucinations(with(Section::FalseAlarms, "False alarms", RowOutcome::FalseAlarm)));
        lists.extend(applies(Metric::HallucinationRate, board).then(|| lister.hallucinations()));
        lists.push(with(Section::Missed, "Bugs missed", RowOutcome::Missed));
        lists.push(with(Section::LeftAlone, "Safe look-alikes left alone", RowOutcome::LeftAlone));
        lists.push(lister.of_labels(Section::Categories, "Found, but not named as labelled", |verdict| {
            verdict.category_agrees() == Some(false)
        }));
        if applies(Metric::BorderlineAgreement, board) {
            lists.push(with(Section::Borderline, "Borderline: agreed with our adjudication", RowOutcome::Agreed));
            lists.push(with(Section::Disagreed, "Borderline: disagreed (defensible)", RowOutcome::Disagreed));
        }
        Self {
            run: entrant.tag(),
            leaderboard: site.catalog.slice_link(slice),
            working: working_table(entrant),
            lists,
            findings: slice.has_findings().then(|| lister.findings()),
        }
    }
}

struct Lister<'a> {
    site: &'a Site<'a>,
    run: &'a Run,
    entrant: Entrant<'a>,
}

impl<'a> Lister<'a> {
    fn scans(&self) -> impl Iterator<Item = (ScoredScan<'a>, &'a [&'a Row])> {
        let fixtures = &self.site.scores.part(&self.entrant.board.slice).fixtures;
        fixtures.iter().map(|(fixture, rows)| (self.site.scores.scan(self.run, fixture), rows.as_slice()))
    }

    fn list(
        &self,
        section: Section,
        title: &'static str,
        mut groups: Vec<(Ratio, EvidenceGroup<'a>)>,
    ) -> EvidenceList<'a> {
        groups.retain(|(share, _)| share.part > 0.0);
        let total = groups.iter().filter_map(|(share, _)| share.value()).fold(0.0, |sum, count| sum + count);
        let mut groups: Vec<EvidenceGroup<'_>> = groups.into_iter().map(|(_, group)| group).collect();
        let most = if self.entrant.board.slice.has_findings() { MOST_LISTED } else { MOST_LISTED_OF_CATEGORY };
        if groups.iter().map(|group| group.entries.len()).sum::<usize>() > most {
            groups.iter_mut().for_each(|group| group.entries.clear());
        }
        EvidenceList { section, title, total: number::count(total), sum: None, groups }
    }

    /// `times` is summed over the scan's trials.
    fn group(
        &self,
        scan: ScoredScan<'a>,
        times: usize,
        entries: Vec<EvidenceEntry<'a>>,
        href: Option<Href<'a>>,
    ) -> (Ratio, EvidenceGroup<'a>) {
        let share = Ratio { part: times as f64, whole: scan.trial_count() as f64 };
        let group = EvidenceGroup {
            fixture: &scan.fixture.title,
            absence: Some(scan.coverage()).filter(|coverage| !coverage.is_usable()),
            count: number::count(share.value().unwrap_or(0.0)),
            href: href.or(self.site.catalog.fixture_href(scan.fixture.id)),
            entries,
        };
        (share, group)
    }

    fn of_labels(
        &self,
        section: Section,
        title: &'static str,
        is_listed: impl Fn(RowVerdict) -> bool,
    ) -> EvidenceList<'a> {
        let group = |(scan, rows): (ScoredScan<'a>, &[&'a Row])| {
            let scored = rows.iter().map(|row| scan.row(row)).filter(|row| row.has_verdict());
            let mut listed: Vec<_> =
                scored.map(|row| (row, row.verdicts().filter(|&it| is_listed(it)).count())).collect();
            listed.retain(|&(_, times)| times > 0);
            let entry = |&(scored, times): &(ScoredRow<'a>, usize)| {
                let text = scored.row.title.clone().unwrap_or_else(|| scored.row.place.to_string());
                let trials = (times < scan.trial_count()).then_some((times, scan.trial_count()));
                EvidenceEntry { link: Link::new(text, self.site.verdict_href(scored)), trials }
            };
            let href = listed.first().map(|&(first, _)| {
                self.site.section_href(scan, section).unwrap_or_else(|| self.site.verdict_href(first))
            });
            self.group(scan, listed.iter().map(|(_, times)| times).sum(), listed.iter().map(entry).collect(), href)
        };
        self.list(section, title, self.scans().map(group).collect())
    }

    fn hallucinations(&self) -> EvidenceList<'a> {
        let group = |(scan, _): (ScoredScan<'a>, _)| {
            let entry = |found: ScoredFinding<'a>| EvidenceEntry {
                link: Link::new(found.finding.location(), self.site.finding_href(found)),
                trials: (scan.trial_count() > 1).then_some((1, scan.trial_count())),
            };
            let entries: Vec<_> = scan.findings_with(FindingOutcome::Hallucination).map(entry).collect();
            self.group(scan, entries.len(), entries, self.site.section_href(scan, Section::Hallucinations))
        };
        self.list(Section::Hallucinations, "Hallucinations", self.scans().map(group).collect())
    }

    /// Each hallucination is a false alarm too, but has its own list.
    fn adding_hallucinations(&self, list: EvidenceList<'a>) -> EvidenceList<'a> {
        let figures = self.entrant.figures();
        let hallucinations = Some(figures.count(Count::Hallucinations)).filter(|&count| count > 0.0);
        let total = number::count(figures.count(Count::Fp));
        let sum = hallucinations.map(|count| {
            let hallucinations = number::of_things(count, "hallucination");
            format!("{total} = {} on safe look-alikes, listed here, + {hallucinations}, listed next.", list.total)
        });
        EvidenceList { total, sum, ..list }
    }

    fn findings(&self) -> Table<'a> {
        let outcomes: Vec<FindingOutcome> = FindingOutcome::VARIANTS
            .iter()
            .copied()
            .filter(|outcome| self.entrant.figures().count(outcome.count()) > 0.0)
            .collect();
        let line = |(scan, _): (ScoredScan<'a>, _)| {
            let cell = |outcome: &FindingOutcome| {
                let first = scan.findings_with(*outcome).next();
                Cell::count(scan.counts()[outcome.count()]).linked(first.map(|found| self.site.finding_href(found)))
            };
            let name = Link::new(&scan.fixture.title, Route::Scan(self.run, scan.fixture, PartNumber::FIRST));
            [name.into()].into_iter().chain(outcomes.iter().map(cell)).collect()
        };
        let columns = outcomes.iter().map(|&outcome| Column::number(capitalised(verdict::of_finding(outcome).word)));
        let lines = self.scans().filter(|(scan, _)| scan.counts()[Count::Findings] > 0.0).map(line);
        Table::new("Where its findings went", [Column::name("Fixture")].into_iter().chain(columns), lines)
            .or_say("It reported nothing.")
    }
}
