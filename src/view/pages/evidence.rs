//! The rows and findings behind one line of a leaderboard: what its "12 of 89" counts.

use crate::model::{Count, FindingOutcome, Leaderboard, Row, RowKind, RowOutcome, Run};
use crate::route::{Href, PartNumber, Route, Section};
use crate::score::{RowVerdict, ScoredScan};
use crate::text::capitalised;
use crate::view::Site;
use crate::view::catalog::RunName;
use crate::view::parts::chart;
use crate::view::parts::figure::Line;
use crate::view::parts::table::{Cell, Column, Link, Table};
use crate::view::wording::{number, verdict};

/// A scan's page has the rest.
const FINDINGS_LISTED: usize = 12;

/// One run on one board.
pub(crate) struct EvidencePage<'a> {
    pub title: String,
    pub run: &'a RunName<'a>,
    pub leaderboard: Link<'a>,
    pub figures: Table<'a>,
    pub has_trials: bool,
    pub lists: Vec<RowList<'a>>,
    /// Each with its anchor. None on a category's page.
    pub findings: Vec<(Section, Table<'a>)>,
}

/// The rows that have some outcome.
pub(crate) struct RowList<'a> {
    pub anchor: Section,
    pub title: String,
    pub total: String,
    pub groups: Vec<RowGroup<'a>>,
}

/// Those of one fixture.
pub(crate) struct RowGroup<'a> {
    pub fixture: &'a str,
    /// Why the fixture has no scan, in which case its rows link to their labels.
    pub absence: Option<&'static str>,
    /// Each row, with in how many of how many trials where that is not all.
    pub rows: Vec<(&'a Row, Href<'a>, Option<(usize, usize)>)>,
}

impl<'a> EvidencePage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, board: &'a Leaderboard, of_run: &'a Run) -> Self {
        let (catalog, run) = (&site.catalog, of_run.id);
        let counts = |count| board.standings[run].figures.count(count);
        let list = |anchor, title: &str, total: f64, is_listed: fn(RowVerdict) -> bool| RowList {
            anchor,
            title: capitalised(title),
            total: number::count(total),
            groups: site
                .scores
                .part(&board.slice)
                .fixtures
                .iter()
                .filter_map(|(fixture, rows)| group(site, site.scores.scan(of_run, fixture), rows, is_listed))
                .collect(),
        };
        let word = |outcome| verdict::of_row(outcome).word;
        let mut lists = vec![
            list(Section::Found, "bugs found", counts(Count::Tp), |verdict| {
                matches!(verdict.outcome, RowOutcome::Found)
            }),
            list(Section::FalseAlarms, "false alarms", counts(Count::Fp), |verdict| {
                matches!(verdict.outcome, RowOutcome::FalseAlarm | RowOutcome::Hallucination)
            }),
            list(Section::Missed, "bugs missed", counts(Count::Fn), |verdict| verdict.outcome == RowOutcome::Missed),
            list(Section::LeftAlone, "safe rows left alone", counts(Count::Tn), |verdict| {
                verdict.outcome == RowOutcome::LeftAlone
            }),
            list(
                Section::Categories,
                "found, but not named as labelled",
                counts(Count::Tp) - counts(Count::CategoryAgreed),
                |verdict| verdict.category_agrees() == Some(false),
            ),
        ];
        if board.rows_of(RowKind::Borderline) > 0 {
            let titles =
                [RowOutcome::Agreed, RowOutcome::Disagreed].map(|outcome| format!("borderline: {}", word(outcome)));
            lists.push(list(Section::Borderline, &titles[0], counts(Count::BorderlineAgreed), |verdict| {
                verdict.outcome == RowOutcome::Agreed
            }));
            lists.push(list(Section::Disagreed, &titles[1], counts(Count::BorderlineDisagreed), |verdict| {
                verdict.outcome == RowOutcome::Disagreed
            }));
        }
        let slice = catalog.slice_link(&board.slice);
        Self {
            title: format!("{}: {}", catalog.runs[run].label, slice.text),
            run: &catalog.runs[run],
            leaderboard: slice,
            figures: Line::new(catalog, board, run).summary(),
            has_trials: site.scores.scans_by(of_run).any(|scan| scan.trial_count() > 1),
            findings: if board.slice.has_findings() { findings(site, board, of_run) } else { Vec::new() },
            lists,
        }
    }
}

fn group<'a>(
    site: &Site<'a>,
    scan: ScoredScan<'a>,
    rows: &[&'a Row],
    is_listed: fn(RowVerdict) -> bool,
) -> Option<RowGroup<'a>> {
    let listed = |&row: &&'a Row| {
        let (times, trials) =
            (scan.row(row).verdicts().filter(|verdict| is_listed(*verdict)).count(), scan.trial_count());
        let href = if scan.is_usable() { site.verdict_href(scan.run, row) } else { site.card(row).href };
        (times > 0 && scan.row(row).has_verdict()).then(|| (row, href, (times < trials).then_some((times, trials))))
    };
    let rows: Vec<_> = rows.iter().filter_map(listed).collect();
    let absence = (!scan.is_usable()).then(|| scan.coverage().key());
    (!rows.is_empty()).then(|| RowGroup { fixture: &scan.fixture.title, absence, rows })
}

fn findings<'a>(site: &'a Site<'a>, board: &'a Leaderboard, run: &'a Run) -> Vec<(Section, Table<'a>)> {
    let scans = board.fixtures.iter().map(|&fixture| site.scores.scan(run, &site.workspace.fixtures[fixture]));
    let scanned = || scans.clone().filter(|scan| scan.is_usable());
    let name =
        |scan: ScoredScan<'a>| Cell::new(&scan.fixture.title).linked(Route::Scan(run, scan.fixture, PartNumber::FIRST));
    let count = |scan: ScoredScan<'a>, outcome: FindingOutcome| scan.counts()[outcome.count()];
    let by_outcome = |fixture| {
        [name(fixture)]
            .into_iter()
            .chain(chart::outcomes().map(|outcome| Cell::new(number::count(count(fixture, outcome)))))
            .collect()
    };
    let listing = |title: &str, outcome| {
        let line = |fixture| {
            let links = finding_links(fixture, outcome);
            vec![name(fixture), Cell::new(number::count(count(fixture, outcome))), Cell { links, ..Cell::default() }]
        };
        let columns = [Column::text("Fixture"), Column::number("Count"), Column::text("Findings")];
        Table::new(title, columns, scanned().filter(|&fixture| count(fixture, outcome) > 0.0).map(line))
    };
    let has_control = board.rows_of(RowKind::Control) > 0;
    let why_none = if has_control {
        "It reported nothing in a known-safe file."
    } else {
        "No file here is labelled as a known-safe control."
    };
    vec![
        (
            Section::Findings,
            Table::new(
                "Where its findings went",
                [Column::text("Fixture")].into_iter().chain(chart::outcome_columns()),
                scanned().map(by_outcome),
            ),
        ),
        (Section::Hallucinations, listing("Hallucinations", FindingOutcome::Hallucination).or_say(why_none)),
        (
            Section::OutOfScope,
            listing("Out-of-scope findings", FindingOutcome::OutOfScope).or_say("It has no finding that flags no row."),
        ),
    ]
}

/// The first of a scan's findings with this outcome, and a link to the rest.
pub(crate) fn finding_links<'a>(scan: ScoredScan<'a>, outcome: FindingOutcome) -> Vec<Link<'a>> {
    let mut findings = scan.findings_with(outcome);
    let mut links = Vec::new();
    for found in findings.by_ref().take(FINDINGS_LISTED) {
        let location = found.finding.location();
        let text =
            if scan.trial_count() > 1 { format!("{location} (trial {})", found.trial.id.number()) } else { location };
        links.push(Link::new(text, Site::finding_href(found)));
    }
    if let Some(next) = findings.next() {
        links.push(Link::new(format!("and {} more", 1 + findings.count()), Site::finding_href(next)));
    }
    links
}
