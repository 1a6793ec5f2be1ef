//! The labels and findings behind one line of a leaderboard: what its "12 of 89" counts.

mod list;

use list::{Counted, EvidenceList};
use strum::VariantArray;

use crate::model::{Count, FindingOutcome, Metric, RowOutcome, Run, Slice};
use crate::route::{PartNumber, Route, Section};
use crate::score::{RowVerdict, ScoredScan};
use crate::text::capitalised;
use crate::view::Site;
use crate::view::parts::figure::Entrant;
use crate::view::parts::run_tag::RunTag;
use crate::view::parts::table::{Cell, Column, Link, Table};
use crate::view::parts::working::working_table;
use crate::view::wording::glossary::applies;
use crate::view::wording::{number, verdict};

/// One run on one leaderboard.
pub(crate) struct EvidencePage<'a> {
    pub run: &'a RunTag<'a>,
    pub leaderboard: Link<'a>,
    pub working: Table<'a>,
    pub lists: Vec<EvidenceList<'a>>,
    /// None for a category.
    pub findings: Option<Table<'a>>,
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
    fn slice(&self) -> &'a Slice {
        &self.entrant.board.slice
    }

    fn scans(&self) -> impl Iterator<Item = ScoredScan<'a>> {
        let scores = self.site.scores;
        scores.part(self.slice()).fixtures.iter().map(|(fixture, _)| scores.scan(self.run, fixture))
    }

    fn of_labels(
        &self,
        section: Section,
        title: &'static str,
        is_listed: impl Fn(RowVerdict) -> bool,
    ) -> EvidenceList<'a> {
        let scores = self.site.scores;
        let rows = scores.part(self.slice()).rows().map(|row| scores.row(self.run, row));
        let counted = rows.filter(|row| row.has_verdict()).filter_map(|row| {
            let times = row.verdicts().filter(|&verdict| is_listed(verdict)).count();
            (times > 0).then_some(Counted::Label(row, times))
        });
        EvidenceList::new(self.site, self.slice(), section, title, counted.collect())
    }

    fn hallucinations(&self) -> EvidenceList<'a> {
        let findings = self.scans().flat_map(|scan| scan.findings_with(FindingOutcome::Hallucination));
        let counted = findings.map(Counted::Finding).collect();
        EvidenceList::new(self.site, self.slice(), Section::Hallucinations, "Hallucinations", counted)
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
        let is_present = |outcome: &FindingOutcome| self.entrant.figures().count(outcome.count()) > 0.0;
        let outcomes: Vec<FindingOutcome> = FindingOutcome::VARIANTS.iter().copied().filter(is_present).collect();
        let line = |scan: ScoredScan<'a>| {
            let cell = |outcome: &FindingOutcome| {
                let first = scan.findings_with(*outcome).next();
                Cell::count(scan.counts()[outcome.count()]).linked(first.map(|found| self.site.finding_href(found)))
            };
            let name = Link::new(&scan.fixture.title, Route::Scan(self.run, scan.fixture, PartNumber::FIRST));
            [name.into()].into_iter().chain(outcomes.iter().map(cell)).collect()
        };
        let columns = outcomes.iter().map(|&outcome| Column::number(capitalised(verdict::of_finding(outcome).word)));
        let lines = self.scans().filter(|scan| scan.counts()[Count::Findings] > 0.0).map(line);
        Table::new("Where its findings went", [Column::name("Fixture")].into_iter().chain(columns), lines)
            .or_say("It reported nothing.")
    }
}
