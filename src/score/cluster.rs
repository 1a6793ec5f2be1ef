//! Gathers the findings, of any runs, that are at much the same place.

use super::ScoredFinding;
use crate::model::Span;

/// Findings in one file that start near each other, or that give no line.
pub(crate) struct Cluster<'a> {
    pub file: &'a str,
    /// From the first line on which one starts to the last.
    pub starts: Option<Span>,
    pub findings: Vec<ScoredFinding<'a>>,
}

/// In the order of files and lines. Each takes in those that start within `reach` lines of its first: with a reach
/// of 2, findings on lines 10, 12 and 13 make two clusters. A finding without a file is in none.
pub(crate) fn clusters<'a>(findings: impl Iterator<Item = ScoredFinding<'a>>, reach: u32) -> Vec<Cluster<'a>> {
    let placed = |found: ScoredFinding<'a>| {
        Some((found.finding.file.as_deref()?, found.finding.span.map(|span| span.start), found))
    };
    let mut findings: Vec<_> = findings.filter_map(placed).collect();
    findings.sort_by_key(|&(file, start, _)| (file, start));

    let mut clusters = Vec::new();
    let mut rest = findings.as_slice();
    while let Some(&(file, first, _)) = rest.first() {
        let furthest = (file, first.map(|first| first.saturating_add(reach)));
        let (near, later) = rest.split_at(rest.partition_point(|&(file, start, _)| (file, start) <= furthest));
        let last = near.last().and_then(|&(_, start, _)| start);
        clusters.push(Cluster {
            file,
            starts: first.zip(last).map(|(start, end)| Span { start, end }),
            findings: near.iter().map(|&(.., found)| found).collect(),
        });
        rest = later;
    }
    clusters
}
