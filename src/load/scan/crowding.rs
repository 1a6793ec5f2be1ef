//! Refuses a scan whose findings each lie on so many labels that scoring it would exhaust the machine.

use rustc_hash::FxHashMap;

use crate::model::{Finding, Fixture, Row, Span};
use crate::problem::Problem;

/// Of a finding and a labelled place that it overlaps.
const MOST_PAIRS: usize = 10_000_000;

pub(super) fn check(findings: &[Finding], fixture: &Fixture) -> Result<(), Problem> {
    let places = || fixture.rows.iter().flat_map(Row::places);
    if findings.len() * places().count() <= MOST_PAIRS {
        return Ok(());
    }
    let mut files: FxHashMap<&str, Ends> = FxHashMap::default();
    for place in places() {
        let (ends, lines) = (files.entry(&place.file).or_default(), place.lines.unwrap_or(Span::EVERY_LINE));
        ends.first_lines.push(lines.start);
        ends.last_lines.push(lines.end);
    }
    files.values_mut().for_each(Ends::sort);
    let overlaps = |finding: &Finding| {
        // One without lines flags only the places that are whole files, and those alone reach the last line of all.
        let lines = finding.span.unwrap_or(Span { start: u32::MAX, end: u32::MAX });
        Some(files.get(finding.file.as_deref()?)?.overlapping(lines))
    };
    if findings.iter().filter_map(overlaps).sum::<usize>() > MOST_PAIRS {
        let message = format!("these findings overlap labels more than {} million times", MOST_PAIRS / 1_000_000);
        return Err(Problem::new(message, "have the scanner report narrower lines, or split the fixture"));
    }
    Ok(())
}

/// Of the labelled places in one file.
#[derive(Default)]
struct Ends {
    first_lines: Vec<u32>,
    last_lines: Vec<u32>,
}

impl Ends {
    fn sort(&mut self) {
        self.first_lines.sort_unstable();
        self.last_lines.sort_unstable();
    }

    fn overlapping(&self, span: Span) -> usize {
        let started = self.first_lines.partition_point(|&line| line <= span.end);
        started - self.last_lines.partition_point(|&line| line < span.start)
    }
}
