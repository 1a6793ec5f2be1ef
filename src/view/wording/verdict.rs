//! The one wording of verdicts, for pages, `explain` and `diff`.

use std::fmt;

use crate::model::{FindingOutcome, RowOutcome, RowTally};
use crate::score::ScoredRow;

/// A verdict in a word and in a symbol, so that colour never carries it alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Verdict {
    pub word: &'static str,
    pub symbol: char,
    pub tone: Tone,
    /// In how many of how many trials, where there were several.
    pub trials: Option<(usize, usize)>,
}

/// Whether a verdict is to the run's credit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    Good,
    Bad,
    /// The trials differ.
    Mixed,
    Plain,
}

impl Tone {
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Mixed => "mixed",
            Self::Plain => "plain",
        }
    }
}

impl Verdict {
    /// Its trials, where they differ.
    pub(crate) fn split(&self) -> Option<(usize, usize)> {
        self.trials.filter(|_| self.tone == Tone::Mixed)
    }
}

/// "found in 2 of 3".
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word)?;
        self.trials.map_or(Ok(()), |(times, trials)| write!(f, " in {times} of {trials}"))
    }
}

pub(crate) fn of_row(outcome: RowOutcome) -> Verdict {
    let (word, symbol, tone) = match outcome {
        RowOutcome::Found => ("found", '✓', Tone::Good),
        RowOutcome::Missed => ("missed", '✗', Tone::Bad),
        RowOutcome::FalseAlarm => ("false alarm", '!', Tone::Bad),
        RowOutcome::Hallucination => ("hallucination", '!', Tone::Bad),
        RowOutcome::LeftAlone => ("rightly left alone", '○', Tone::Good),
        RowOutcome::Clean => ("nothing reported", '○', Tone::Plain),
        RowOutcome::Agreed => ("agreed with our adjudication", '=', Tone::Plain),
        RowOutcome::Disagreed => ("disagreed (defensible)", '≠', Tone::Plain),
        RowOutcome::Shadowed => ("not counted", '·', Tone::Plain),
    };
    Verdict { word, symbol, tone, trials: None }
}

pub(crate) fn of_finding(outcome: FindingOutcome) -> Verdict {
    let (word, symbol, tone) = match outcome {
        FindingOutcome::Primary => ("primary", '✓', Tone::Good),
        FindingOutcome::Repeat => ("repeat", '↻', Tone::Plain),
        FindingOutcome::FalseAlarm => return of_row(RowOutcome::FalseAlarm),
        FindingOutcome::Hallucination => return of_row(RowOutcome::Hallucination),
        FindingOutcome::Borderline => ("borderline", '≈', Tone::Plain),
        FindingOutcome::OutOfScope => ("out of scope", '·', Tone::Plain),
    };
    Verdict { word, symbol, tone, trials: None }
}

/// A row's verdict over all the trials of a scan.
pub(crate) fn over_trials(row: ScoredRow<'_>) -> Verdict {
    of_tally(row.tally(), row.scan.trial_count())
}

pub(crate) fn of_tally(tally: RowTally, trials: usize) -> Verdict {
    let verdict = of_row(tally.outcome);
    match (tally.times_flagged, trials) {
        (0, _) | (_, 1) => verdict,
        (times, trials) => Verdict {
            trials: Some((times, trials)),
            tone: if times < trials { Tone::Mixed } else { verdict.tone },
            ..verdict
        },
    }
}
