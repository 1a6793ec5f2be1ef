//! Where the scanners, taken together, cast doubt on the labels.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{ScoredFinding, Scores};
use crate::model::{FindingOutcome, Fixture, Row, RowKind, Run, Span};

/// The rows and places that deserve a second look.
pub(crate) struct Review<'a> {
    /// Vulnerable rows that no run found.
    pub unfound: Vec<Vote<'a>>,
    /// Safe rows that more than half of the runs flag, the most flagged first.
    pub mostly_flagged: Vec<Vote<'a>>,
    /// The most agreed on first.
    pub unlabelled: Vec<Cluster<'a>>,
}

/// A row, and how many of the runs that scanned its fixture flagged it in some trial.
pub(crate) struct Vote<'a> {
    pub row: &'a Row,
    pub flagged: usize,
    pub scanned: usize,
}

/// Out-of-scope findings of several tools that start within the tolerance of each other.
pub(crate) struct Cluster<'a> {
    pub fixture: &'a Fixture,
    pub file: &'a str,
    pub starts: Span,
    /// One for each tool. Versions of a tool are one tool; its variants and models are not.
    pub findings: Vec<ScoredFinding<'a>>,
}

impl<'a> Review<'a> {
    pub(super) fn of(scores: &'a Scores<'a>) -> Self {
        // Each of a tool's old versions would sway the vote.
        let is_current = |run: &&Run| !scores.statuses[run.id].is_superseded();
        let mut mostly_flagged: Vec<Vote<'_>> =
            votes(scores, RowKind::Safe, is_current).filter(|vote| 2 * vote.flagged > vote.scanned).collect();
        mostly_flagged.sort_by_key(|vote| Reverse(vote.flagged));
        let mut unlabelled: Vec<Cluster<'_>> =
            scores.workspace.fixtures.raw.par_iter().flat_map_iter(|fixture| clusters_in(scores, fixture)).collect();
        unlabelled.sort_by_key(|cluster| Reverse(cluster.findings.len()));
        let unfound = votes(scores, RowKind::Vulnerable, |_| true).filter(|vote| vote.flagged == 0).collect();
        Self { unfound, mostly_flagged, unlabelled }
    }
}

fn votes<'a>(
    scores: &'a Scores<'a>,
    kind: RowKind,
    has_a_vote: impl Fn(&&Run) -> bool + Copy,
) -> impl Iterator<Item = Vote<'a>> {
    scores.rows_of_kind(kind).map(move |row| {
        let usable =
            scores.scanners().filter(has_a_vote).map(|run| scores.row(run, row)).filter(|row| row.scan.is_usable());
        Vote { row, flagged: usable.clone().filter(|row| row.is_flagged()).count(), scanned: usable.count() }
    })
}

/// An out-of-scope finding that has a line.
struct Stray<'a> {
    file: &'a str,
    start: u32,
    found: ScoredFinding<'a>,
}

fn clusters_in<'a>(scores: &'a Scores<'a>, fixture: &'a Fixture) -> Vec<Cluster<'a>> {
    let stray = |found: ScoredFinding<'a>| {
        Some(Stray { file: found.finding.file.as_deref()?, start: found.finding.span?.start, found })
    };
    let out_of_scope =
        scores.scanners().flat_map(|run| scores.scan(run, fixture).findings_with(FindingOutcome::OutOfScope));
    let mut strays: Vec<Stray<'_>> = out_of_scope.filter_map(stray).collect();
    strays.sort_by_key(|stray| (stray.file, stray.start));
    let tolerance = scores.workspace.scoring.tolerance;
    let mut clusters = Vec::new();
    let mut rest = strays.as_slice();
    while let Some(first) = rest.first() {
        let size = rest.iter().take_while(|it| it.file == first.file && it.start - first.start <= tolerance).count();
        let (near, later) = rest.split_at(size);
        let mut findings: Vec<ScoredFinding<'_>> = Vec::new();
        for stray in near {
            if findings.iter().all(|other| other.scan().run.lineage() != stray.found.scan().run.lineage()) {
                findings.push(stray.found);
            }
        }
        findings.sort_by_key(|found| found.scan().run.id);
        if findings.len() > 1 {
            let starts = Span { start: first.start, end: near.last().map_or(first.start, |last| last.start) };
            clusters.push(Cluster { fixture, file: first.file, starts, findings });
        }
        rest = later;
    }
    clusters
}
