//! The rows and findings behind one line of a leaderboard: what its "12 of 89" counts.

use super::catalog::{RowCard, RunCard};
use super::chart::outcome_columns;
use super::figure::Figures;
use super::table::{Cell, Column, Table};
use super::{Catalog, Link, glossary, number, verdict};
use crate::model::{Count, RowKind};
use crate::score::{Board, FindingOutcome, RowOutcome};
use crate::text::capitalised;
use crate::urls::section;

/// A scan's page has the rest.
const FINDINGS_LISTED: usize = 12;

/// One run on one board.
pub(crate) struct EvidencePage<'a> {
    pub title: String,
    pub run: &'a RunCard,
    pub leaderboard: Link,
    pub figures: Table,
    pub has_trials: bool,
    pub lists: Vec<RowList<'a>>,
    /// Each with its anchor. None on a category's page.
    pub findings: Vec<(&'static str, Table)>,
}

/// The rows that have some outcome.
pub(crate) struct RowList<'a> {
    pub anchor: &'static str,
    pub title: String,
    pub total: String,
    pub groups: Vec<RowGroup<'a>>,
}

/// Those of one fixture.
pub(crate) struct RowGroup<'a> {
    pub fixture: &'a Link,
    /// Why the fixture has no scan, in which case its rows link to their labels.
    pub absence: Option<&'static str>,
    /// Each row, with in how many of how many trials where that is not all.
    pub rows: Vec<(&'a RowCard<'a>, Option<(usize, usize)>)>,
}

impl<'a> EvidencePage<'a> {
    pub(crate) fn new(catalog: &'a Catalog<'a>, board: &Board, run: usize) -> Self {
        let counts = &board.standings[run].counts;
        let list = |anchor, title: &str, total: f64, is_listed: fn(RowOutcome) -> bool| RowList {
            anchor,
            title: capitalised(title),
            total: number::count(total),
            groups: board
                .rows
                .iter()
                .filter_map(|(fixture, rows)| group(catalog, run, *fixture, rows, is_listed))
                .collect(),
        };
        let word = |outcome| verdict::of_row(outcome).word;
        let mut lists = vec![
            list(section::FOUND, "bugs found", counts[Count::Tp], |outcome| {
                matches!(outcome, RowOutcome::Found { .. })
            }),
            list(section::FALSE_ALARMS, "false alarms", counts[Count::Fp], |outcome| {
                matches!(outcome, RowOutcome::FalseAlarm | RowOutcome::Hallucinated)
            }),
            list("missed", "bugs missed", counts[Count::Fn], |outcome| outcome == RowOutcome::Missed),
            list("left-alone", "safe rows left alone", counts[Count::Tn], |outcome| outcome == RowOutcome::LeftAlone),
            list(
                section::CATEGORIES,
                "found, but not named as labelled",
                counts[Count::Tp] - counts[Count::CategoryAgreed],
                |outcome| outcome == RowOutcome::Found { agrees: false },
            ),
        ];
        if board.rows_of(RowKind::Borderline) > 0 {
            let titles =
                [RowOutcome::Agreed, RowOutcome::Disagreed].map(|outcome| format!("borderline: {}", word(outcome)));
            lists.push(list(section::BORDERLINE, &titles[0], counts[Count::BorderlineAgreed], |outcome| {
                outcome == RowOutcome::Agreed
            }));
            lists.push(list("disagreed", &titles[1], counts[Count::BorderlineDisagreed], |outcome| {
                outcome == RowOutcome::Disagreed
            }));
        }
        let slice = catalog.slice_link(&board.slice);
        Self {
            title: format!("{}: {}", catalog.runs[run].label, slice.text),
            run: &catalog.runs[run],
            leaderboard: slice,
            figures: Figures::new(catalog, board, run).summary(),
            has_trials: catalog.scores.scans[run].iter().any(|scan| scan.trials.len() > 1),
            findings: if board.has_findings() { findings(catalog, board, run) } else { Vec::new() },
            lists,
        }
    }
}

fn group<'a>(
    catalog: &'a Catalog<'a>,
    run: usize,
    fixture: usize,
    rows: &[usize],
    is_listed: fn(RowOutcome) -> bool,
) -> Option<RowGroup<'a>> {
    let (scan, card) = (&catalog.scores.scans[run][fixture], &catalog.fixtures[fixture]);
    let is_usable = scan.coverage.is_usable();
    let listed = |&row: &usize| {
        let times = scan.trials.iter().filter(|trial| is_listed(trial.rows[row].outcome)).count();
        let has_verdict = is_usable || catalog.workspace.fixtures[fixture].rows[row].kind != RowKind::Borderline;
        (times > 0 && has_verdict)
            .then(|| (&card.rows[row], (times < scan.trials.len()).then_some((times, scan.trials.len()))))
    };
    let rows: Vec<_> = rows.iter().filter_map(listed).collect();
    (!rows.is_empty()).then(|| RowGroup {
        fixture: &card.link,
        absence: (!is_usable).then(|| glossary::coverage(scan.coverage)),
        rows,
    })
}

fn findings(catalog: &Catalog<'_>, board: &Board, run: usize) -> Vec<(&'static str, Table)> {
    let scans = &catalog.scores.scans[run];
    let scanned =
        || board.rows.iter().map(|(fixture, _)| *fixture).filter(|&fixture| scans[fixture].coverage.is_usable());
    let name = |fixture: usize| Cell::new(&catalog.fixtures[fixture].link.text).linked(catalog.scan_page(run, fixture));
    let count = |fixture: usize, outcome: FindingOutcome| scans[fixture].counts[outcome.count()];
    let by_outcome = |fixture| {
        [name(fixture)]
            .into_iter()
            .chain(FindingOutcome::ALL.map(|outcome| Cell::new(number::count(count(fixture, outcome)))))
            .collect()
    };
    let listing = |title: &str, outcome| {
        let line = |fixture| {
            let links = finding_links(catalog, run, fixture, outcome);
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
            section::FINDINGS,
            Table::new(
                "Where its findings went",
                [Column::text("Fixture")].into_iter().chain(outcome_columns()),
                scanned().map(by_outcome),
            ),
        ),
        (section::HALLUCINATIONS, listing("Hallucinations", FindingOutcome::Hallucination).or_say(why_none)),
        (
            section::OUT_OF_SCOPE,
            listing("Out-of-scope findings", FindingOutcome::OutOfScope).or_say("It has no finding that flags no row."),
        ),
    ]
}

/// The first of a scan's findings with this outcome, and a link to the rest.
pub(super) fn finding_links(catalog: &Catalog<'_>, run: usize, fixture: usize, outcome: FindingOutcome) -> Vec<Link> {
    let has_trials = catalog.scores.scans[run][fixture].trials.len() > 1;
    let mut findings = catalog.scores.findings_with(run, fixture, outcome);
    let mut links = Vec::new();
    for (at, finding) in findings.by_ref().take(FINDINGS_LISTED) {
        let text =
            if has_trials { format!("{} (trial {})", finding.location(), at.trial + 1) } else { finding.location() };
        links.push(Link::new(text, catalog.finding_href(fixture, at)));
    }
    if let Some((next, _)) = findings.next() {
        links.push(Link::new(format!("and {} more", 1 + findings.count()), catalog.finding_href(fixture, next)));
    }
    links
}
