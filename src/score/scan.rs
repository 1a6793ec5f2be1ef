//! One scan's verdicts and counts, averaged over its trials.

use typed_index_collections::{TiSlice, TiVec};

use super::matcher::{Matcher, Vocabulary};
use super::{Counts, Verdicts};
use crate::model::{Count, Coverage, Finding, FindingId, Health, RowId, Run, Span, TrialId};

/// One run on one fixture.
#[derive(Debug)]
pub(super) struct ScanScore {
    pub coverage: Coverage,
    /// Never empty: without a usable scan, the fixture counts as one empty trial.
    pub trials: TiVec<TrialId, Verdicts>,
    pub counts: Counts,
}

impl ScanScore {
    pub(super) fn of(matcher: &Matcher<'_>, run: &Run, vocabulary: &Vocabulary<'_>) -> Self {
        let scan = &run.scans[matcher.fixture.id];
        let coverage = match scan.trials.raw.as_slice() {
            [] if run.info.reads(matcher.fixture) => Coverage::NotScanned,
            [] => Coverage::NotApplicable,
            _ if !scan.is_usable() => Coverage::Failed,
            trials if trials.iter().all(|trial| trial.health == Health::Complete) => Coverage::Complete,
            _ => Coverage::Partial,
        };
        let trials = if coverage.is_usable() {
            scan.trials.iter().map(|trial| matcher.judge(vocabulary, &trial.findings)).collect()
        } else {
            vec![matcher.judge(vocabulary, TiSlice::from_ref(&[]))].into()
        };
        Self::new(matcher, coverage, trials)
    }

    /// Adds to each verdict on a row that no finding flagged the finding that came closest.
    pub(super) fn explained(mut self, matcher: &Matcher<'_>, run: &Run) -> Self {
        for (trial, verdicts) in run.scans[matcher.fixture.id].trials.iter().zip(&mut self.trials) {
            matcher.explain_unflagged(&trial.findings, verdicts);
        }
        self
    }

    pub(super) fn flagging_every_file(matcher: &Matcher<'_>) -> Self {
        let finding =
            |file: &str| Finding { file: Some(file.into()), span: Some(Span::EVERY_LINE), ..Finding::default() };
        let findings: TiVec<FindingId, Finding> = matcher.fixture.known_files().into_iter().map(finding).collect();
        Self::new(matcher, Coverage::Complete, vec![matcher.judge(&Vocabulary::default(), &findings)].into())
    }

    fn new(matcher: &Matcher<'_>, coverage: Coverage, trials: TiVec<TrialId, Verdicts>) -> Self {
        let mut of_findings = Counts::default();
        for verdict in trials.iter().flat_map(|trial| &trial.findings) {
            verdict.add_to(&mut of_findings, 1.0);
        }
        if matcher.has_control {
            of_findings[Count::ControlledFindings] = of_findings[Count::Findings];
        }
        let mut score = Self { coverage, counts: of_findings.averaged(trials.len()), trials };
        score.counts += score.counts_of_rows(matcher.fixture.rows.keys());
        score
    }

    /// The sums of these rows' verdicts. The counts of findings are left at 0.
    pub(super) fn counts_of_rows(&self, rows: impl IntoIterator<Item = RowId>) -> Counts {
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
}
