//! Where the runs, taken together, cast doubt on the labels.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::RowAt;
use super::{FindingAt, FindingOutcome, Scores};
use crate::model::{RowKind, Span};

/// A row, and how many of the runs that scanned its fixture flagged it in some trial.
pub(crate) struct Vote {
    pub at: RowAt,
    pub flagged: usize,
    pub scanned: usize,
}

fn votes(scores: &Scores<'_>, kind: RowKind) -> impl Iterator<Item = Vote> {
    scores.rows_of_kind(kind).map(|(fixture, row)| {
        let usable = scores.scans.iter().map(|scans| &scans[fixture]).filter(|scan| scan.coverage.is_usable());
        Vote {
            at: (fixture, row),
            flagged: usable.clone().filter(|scan| scan.times_flagged(row) > 0).count(),
            scanned: usable.count(),
        }
    })
}

/// Vulnerable rows that no run found.
pub(crate) fn unfound(scores: &Scores<'_>) -> Vec<Vote> {
    votes(scores, RowKind::Vulnerable).filter(|vote| vote.flagged == 0).collect()
}

/// Safe rows that more than half of the runs flag, the most flagged first.
pub(crate) fn mostly_flagged(scores: &Scores<'_>) -> Vec<Vote> {
    let mut votes: Vec<Vote> = votes(scores, RowKind::Safe).filter(|vote| 2 * vote.flagged > vote.scanned).collect();
    votes.sort_by_key(|vote| Reverse(vote.flagged));
    votes
}

/// Out-of-scope findings of several tools that start within the tolerance of each other.
pub(crate) struct Cluster<'w> {
    pub fixture: usize,
    pub file: &'w str,
    pub starts: Span,
    /// One for each tool. Versions of a tool are one tool; its variants and models are not.
    pub findings: Vec<FindingAt>,
}

/// The most agreed on first.
pub(crate) fn unlabelled<'w>(scores: &Scores<'w>) -> Vec<Cluster<'w>> {
    let runs = &scores.workspace.runs;
    let tools: Vec<usize> =
        runs.iter().map(|run| runs.iter().take_while(|other| other.lineage() != run.lineage()).count()).collect();
    let fixtures = (0..scores.workspace.fixtures.len()).into_par_iter();
    let mut clusters: Vec<Cluster<'_>> =
        fixtures.flat_map_iter(|fixture| clusters_in(scores, fixture, &tools)).collect();
    clusters.sort_by_key(|cluster| Reverse(cluster.findings.len()));
    clusters
}

fn clusters_in<'w>(scores: &Scores<'w>, fixture: usize, tools: &[usize]) -> Vec<Cluster<'w>> {
    let strays = (0..scores.scans.len()).flat_map(|run| scores.findings_with(run, fixture, FindingOutcome::OutOfScope));
    let mut strays: Vec<(&str, u32, FindingAt)> = strays
        .filter_map(|(at, found)| Some((found.file.as_deref().unwrap_or_default(), found.span?.start, at)))
        .collect();
    strays.sort_unstable();
    let mut clusters = Vec::new();
    let mut rest = strays.as_slice();
    while let Some(&(file, start, _)) = rest.first() {
        let size = rest
            .iter()
            .take_while(|other| other.0 == file && other.1 - start <= scores.workspace.scoring.tolerance)
            .count();
        let mut findings: Vec<FindingAt> = rest[..size].iter().map(|stray| stray.2).collect();
        findings.sort_by_key(|at| tools[at.run]);
        findings.dedup_by_key(|at| tools[at.run]);
        if findings.len() > 1 {
            clusters.push(Cluster { fixture, file, starts: Span { start, end: rest[size - 1].1 }, findings });
        }
        rest = &rest[size..];
    }
    clusters
}
