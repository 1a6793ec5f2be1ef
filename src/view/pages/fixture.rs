//! One fixture's results: its leaderboard, and its labels against the runs.

use crate::model::{Count, FindingOutcome, Fixture, Metric, Row, RowKind};
use crate::route::{Href, PartNumber, Route};
use crate::score::{ScoredFinding, ScoredScan};
use crate::view::Site;
use crate::view::parts::board::Board;
use crate::view::parts::borderline::Calls;
use crate::view::parts::fact::{Fact, facts};
use crate::view::parts::figure::{Entrant, metric_column};
use crate::view::parts::fixture_head::FixtureHead;
use crate::view::parts::matrix::{LABELS_PER_PART, Matrix};
use crate::view::parts::pager::Pager;
use crate::view::parts::table::{Body, Column, Link, Table};
use crate::view::wording::answer;
use crate::view::wording::sentence::Sentence;

/// The scan's page has the rest.
const HALLUCINATIONS_LISTED: usize = 12;

/// A fixture's page, or one part of it.
pub(crate) struct FixturePage<'a> {
    pub head: FixtureHead<'a>,
    pub answer: Sentence<'a>,
    pub facts: Vec<Fact>,
    /// On the first part only.
    pub board: Option<Board<'a>>,
    pub matrix: Matrix<'a>,
    pub has_borderline: bool,
    /// Of the borderline labels on this part.
    pub calls: Vec<Calls<'a>>,
    /// On the first part only, and only with a known-safe file.
    pub hallucinations: Option<Table<'a>>,
    pub pager: Pager<'a>,
}

/// A label's line in its fixture's table of verdicts.
pub(crate) fn line_in_matrix<'a>(fixture: &'a Fixture, row: &'a Row) -> Href<'a> {
    Route::Fixture(fixture, PartNumber(usize::from(row.id) / LABELS_PER_PART)).at(row)
}

impl<'a> FixturePage<'a> {
    pub(crate) fn pager(fixture: &'a Fixture, part: PartNumber) -> Pager<'a> {
        Pager::of_list(Route::Fixture(fixture, part), fixture.rows.len(), LABELS_PER_PART)
    }

    pub(crate) fn new(site: &'a Site<'a>, fixture: &'a Fixture, part: PartNumber) -> Self {
        let (board, pager) = (site.board_of(fixture), Self::pager(fixture, part));
        let rows = pager.share_of(&fixture.rows.raw, LABELS_PER_PART);
        let borderline: Vec<&Row> = rows.iter().filter(|row| row.kind == RowKind::Borderline).collect();
        Self {
            head: FixtureHead::new(site, fixture),
            answer: answer::of_leaderboard(&site.catalog, board),
            facts: facts([
                ("Labels", Some(fixture.labelled_by.clone().unwrap_or_else(|| "not stated".into()))),
                ("Repository", fixture.repository.clone()),
                ("Commit", fixture.commit.clone()),
            ]),
            board: pager.is_first().then(|| Board::new(&site.catalog, board)),
            matrix: Matrix::new(site, fixture, rows),
            has_borderline: board.rows_of(RowKind::Borderline) > 0,
            calls: Calls::tables(site, fixture, &borderline),
            hallucinations: (pager.is_first() && fixture.has_control()).then(|| hallucinations(site, fixture)),
            pager,
        }
    }
}

fn hallucinations<'a>(site: &'a Site<'a>, fixture: &'a Fixture) -> Table<'a> {
    let line = |scan: ScoredScan<'a>| {
        let entrant = Entrant::new(&site.catalog, site.board_of(fixture), scan.run.id);
        let mut findings = scan.findings_with(FindingOutcome::Hallucination);
        let link = |found: ScoredFinding<'a>| Link::new(found.finding.location().to_string(), site.code_href(found));
        let mut links: Vec<Link<'_>> = findings.by_ref().take(HALLUCINATIONS_LISTED).map(link).collect();
        links.extend(
            findings
                .next()
                .map(|next| Link::new(format!("and {} more", 1 + findings.count()), site.finding_href(next))),
        );
        vec![entrant.tag().into(), entrant.metric(Metric::HallucinationRate), Body::Links(links).into()]
    };
    let scans = site.scans_in_order(fixture).into_iter().filter(|scan| scan.counts()[Count::Hallucinations] > 0.0);
    let columns = [Column::name("Scanner"), metric_column(Metric::HallucinationRate), Column::text("Where")];
    Table::new("Hallucinations", columns, scans.map(line)).or_say("No run reported anything in the known-safe file.")
}
