//! Handles that pair a scan, a row, a trial or a finding with its verdicts.

use super::scan::ScanScore;
use super::{Counts, FindingVerdict, RowVerdict, Verdicts};
use crate::model::{
    Coverage, Finding, FindingId, FindingOutcome, Fixture, Row, RowKind, RowOutcome, Run, Trial, TrialId,
};

/// One run on one fixture.
#[derive(Clone, Copy)]
pub(crate) struct ScoredScan<'a> {
    pub run: &'a Run,
    pub fixture: &'a Fixture,
    pub(super) score: &'a ScanScore,
}

impl<'a> ScoredScan<'a> {
    pub(crate) fn coverage(self) -> Coverage {
        self.score.coverage
    }

    pub(crate) fn is_usable(self) -> bool {
        self.score.coverage.is_usable()
    }

    pub(crate) fn counts(self) -> &'a Counts {
        &self.score.counts
    }

    /// A fixture without a usable scan has one, with no findings.
    pub(crate) fn trials(self) -> impl ExactSizeIterator<Item = ScoredTrial<'a>> + Clone {
        self.score.trials.keys().map(move |id| ScoredTrial { scan: self, id })
    }

    pub(crate) fn trial(self, id: TrialId) -> ScoredTrial<'a> {
        ScoredTrial { scan: self, id }
    }

    pub(crate) fn trial_count(self) -> usize {
        self.score.trials.len()
    }

    pub(crate) fn row(self, row: &'a Row) -> ScoredRow<'a> {
        ScoredRow { scan: self, row }
    }

    pub(crate) fn rows(self) -> impl Iterator<Item = ScoredRow<'a>> + Clone {
        self.fixture.rows.iter().map(move |row| self.row(row))
    }

    /// Of every trial.
    pub(crate) fn findings(self) -> impl Iterator<Item = ScoredFinding<'a>> + Clone {
        self.trials().flat_map(ScoredTrial::findings)
    }

    pub(crate) fn findings_with(self, outcome: FindingOutcome) -> impl Iterator<Item = ScoredFinding<'a>> + Clone {
        self.findings().filter(move |found| found.verdict.outcome == outcome)
    }
}

/// One row, over all the trials of a scan.
#[derive(Clone, Copy)]
pub(crate) struct ScoredRow<'a> {
    pub scan: ScoredScan<'a>,
    pub row: &'a Row,
}

impl<'a> ScoredRow<'a> {
    /// One for each trial.
    pub(crate) fn verdicts(self) -> impl Iterator<Item = RowVerdict> + Clone {
        self.scan.score.trials.iter().map(move |trial| trial.rows[self.row.id])
    }

    /// A tool that did not look has no opinion on a borderline row.
    pub(crate) fn has_verdict(self) -> bool {
        self.scan.is_usable() || self.row.kind != RowKind::Borderline
    }

    pub(crate) fn times_flagged(self) -> usize {
        self.verdicts().filter(RowVerdict::is_flagged).count()
    }

    /// In any trial.
    pub(crate) fn is_flagged(self) -> bool {
        self.verdicts().any(|verdict| verdict.is_flagged())
    }

    /// The first trial that flagged it, or else the first: the one that best shows what happened.
    pub(crate) fn telling_trial(self) -> ScoredTrial<'a> {
        let id = self.verdicts().position(|verdict| verdict.is_flagged()).unwrap_or(0).into();
        ScoredTrial { scan: self.scan, id }
    }

    /// In its telling trial.
    pub(crate) fn outcome(self) -> RowOutcome {
        self.telling_trial().verdict_on(self.row).outcome
    }

    pub(crate) fn counts(self) -> Counts {
        self.scan.score.counts_of_rows([self.row.id])
    }
}

/// One trial of a scan.
#[derive(Clone, Copy)]
pub(crate) struct ScoredTrial<'a> {
    pub scan: ScoredScan<'a>,
    pub id: TrialId,
}

impl<'a> ScoredTrial<'a> {
    fn verdicts(self) -> &'a Verdicts {
        &self.scan.score.trials[self.id]
    }

    /// The scanner's file, unless the fixture was not scanned.
    pub(crate) fn read(self) -> Option<&'a Trial> {
        self.scan.run.scans[self.scan.fixture.id].trials.get(self.id)
    }

    pub(crate) fn verdict_on(self, row: &Row) -> RowVerdict {
        self.verdicts().rows[row.id]
    }

    pub(crate) fn finding(self, id: FindingId) -> ScoredFinding<'a> {
        let finding = &self.scan.run.scans[self.scan.fixture.id].trials[self.id].findings[id];
        ScoredFinding { trial: self, id, finding, verdict: &self.verdicts().findings[id] }
    }

    pub(crate) fn findings(self) -> impl ExactSizeIterator<Item = ScoredFinding<'a>> + Clone {
        self.verdicts().findings.keys().map(move |id| self.finding(id))
    }
}

/// One finding of a trial.
#[derive(Clone, Copy)]
pub(crate) struct ScoredFinding<'a> {
    pub trial: ScoredTrial<'a>,
    pub id: FindingId,
    pub finding: &'a Finding,
    pub verdict: &'a FindingVerdict,
}

impl<'a> ScoredFinding<'a> {
    pub(crate) fn scan(self) -> ScoredScan<'a> {
        self.trial.scan
    }

    /// The row that gave its outcome or, out of scope, the nearest in its file.
    pub(crate) fn row(self) -> Option<&'a Row> {
        self.verdict.row.map(|near| &self.trial.scan.fixture.rows[near.id])
    }

    /// The row that gave its outcome, unless it is out of scope.
    pub(crate) fn flagged_row(self) -> Option<&'a Row> {
        self.row().filter(|_| self.verdict.rows_flagged > 0)
    }
}
