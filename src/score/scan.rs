//! One scan's verdicts and counts, averaged over its trials.

use super::matcher::Matcher;
use super::{Counts, Verdicts};
use crate::model::{Count, Finding, Health, RunInfo, Scan, Span};

/// Whether there is a scan to score. "Not scanned" is not "found nothing".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coverage {
    Complete,
    /// Some trial had errors or failed.
    Partial,
    Failed,
    NotScanned,
    /// The fixture's language is not among the run's.
    NotApplicable,
}

impl Coverage {
    pub(crate) fn is_usable(self) -> bool {
        matches!(self, Self::Complete | Self::Partial)
    }
}

/// One run on one fixture.
#[derive(Debug)]
pub(crate) struct ScanScore {
    pub coverage: Coverage,
    /// Never empty: without a usable scan, the fixture counts as one empty trial.
    pub trials: Vec<Verdicts>,
    pub counts: Counts,
}

impl ScanScore {
    pub(super) fn of(matcher: &Matcher<'_>, info: &RunInfo, scan: &Scan) -> Self {
        let coverage = match scan.trials.as_slice() {
            [] if info.reads(matcher.fixture) => Coverage::NotScanned,
            [] => Coverage::NotApplicable,
            _ if !scan.is_usable() => Coverage::Failed,
            trials if trials.iter().all(|trial| trial.health == Health::Complete) => Coverage::Complete,
            _ => Coverage::Partial,
        };
        let trials = if coverage.is_usable() {
            scan.trials.iter().map(|trial| matcher.judge(info, &trial.findings)).collect()
        } else {
            vec![matcher.judge(info, &[])]
        };
        Self::new(matcher, coverage, trials)
    }

    pub(super) fn flagging_every_file(matcher: &Matcher<'_>) -> Self {
        let finding =
            |file: &str| Finding { file: Some(file.into()), span: Some(Span::EVERY_LINE), ..Finding::default() };
        let findings: Vec<Finding> = matcher.fixture.known_files().into_iter().map(finding).collect();
        Self::new(matcher, Coverage::Complete, vec![matcher.judge(&RunInfo::default(), &findings)])
    }

    fn new(matcher: &Matcher<'_>, coverage: Coverage, trials: Vec<Verdicts>) -> Self {
        let mut of_findings = Counts::default();
        for verdict in trials.iter().flat_map(|trial| &trial.findings) {
            verdict.add_to(&mut of_findings, matcher.has_control);
        }
        let mut score = Self { coverage, counts: of_findings.averaged(trials.len()), trials };
        score.counts += score.counts_of_rows(0..matcher.fixture.rows.len());
        score
    }

    /// The sums of these rows' verdicts. The counts of findings are left at 0.
    pub(crate) fn counts_of_rows(&self, rows: impl IntoIterator<Item = usize>) -> Counts {
        let mut counts = Counts::default();
        for row in rows {
            self.trials.iter().for_each(|trial| trial.rows[row].add_to(&mut counts));
        }
        if !self.coverage.is_usable() {
            // A tool that did not look has no opinion to agree or disagree with.
            (counts[Count::BorderlineAgreed], counts[Count::BorderlineDisagreed]) = (0.0, 0.0);
        }
        counts.averaged(self.trials.len())
    }

    /// In how many trials a row was flagged.
    pub(crate) fn times_flagged(&self, row: usize) -> usize {
        self.trials.iter().filter(|trial| trial.rows[row].is_flagged()).count()
    }

    /// The first trial that flagged a row, or else the first: the one that best shows what happened.
    pub(crate) fn telling_trial(&self, row: usize) -> usize {
        self.trials.iter().position(|trial| trial.rows[row].is_flagged()).unwrap_or(0)
    }
}
