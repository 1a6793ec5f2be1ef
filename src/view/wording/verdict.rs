//! The one wording of verdicts, for pages, `explain` and `diff`.

use std::fmt;

use strum::IntoStaticStr;

use crate::model::{FindingOutcome, RowOutcome, RowTally};
use crate::score::ScoredRow;

/// A verdict in a word and in a symbol, so that colour never carries it alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Verdict {
    pub word: &'static str,
    pub symbol: &'static str,
    pub tone: Tone,
    /// In how many of how many trials it was so, where that is not in all.
    pub trials: Option<(usize, usize)>,
}

/// Whether a verdict is to the run's credit. Its name is its CSS class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Tone {
    Good,
    Bad,
    /// It made our call on a borderline label, which earns nothing.
    Alike,
    /// The trials differ.
    Mixed,
    Plain,
}

impl Tone {
    pub(crate) fn class(self) -> &'static str {
        self.into()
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
        RowOutcome::Found => ("found", "✓", Tone::Good),
        RowOutcome::Missed => ("missed", "✗", Tone::Bad),
        RowOutcome::LeftAlone => ("left alone", "○", Tone::Good),
        RowOutcome::FalseAlarm => ("false alarm", "!", Tone::Bad),
        RowOutcome::Clean => ("nothing reported", "–", Tone::Plain),
        RowOutcome::Hallucination => ("hallucination", "‼\u{fe0e}", Tone::Bad),
        RowOutcome::Agreed => ("agreed", "=", Tone::Alike),
        RowOutcome::Disagreed => ("disagreed (defensible)", "≠", Tone::Plain),
        RowOutcome::Shadowed => ("not counted", "·", Tone::Plain),
    };
    Verdict { word, symbol, tone, trials: None }
}

pub(crate) fn of_finding(outcome: FindingOutcome) -> Verdict {
    let (word, symbol, tone) = match outcome {
        FindingOutcome::Primary => ("first report", "✓", Tone::Good),
        FindingOutcome::Repeat => ("repeat", "↻", Tone::Plain),
        FindingOutcome::FalseAlarm => return of_row(RowOutcome::FalseAlarm),
        FindingOutcome::Hallucination => return of_row(RowOutcome::Hallucination),
        FindingOutcome::Borderline => ("borderline", "≈", Tone::Plain),
        FindingOutcome::OutOfScope => ("out of scope", "·", Tone::Plain),
    };
    Verdict { word, symbol, tone, trials: None }
}

/// A row's verdict over all the trials of a scan.
pub(crate) fn over_trials(row: ScoredRow<'_>) -> Verdict {
    of_tally(row.tally(), row.scan.trial_count())
}

pub(crate) fn of_tally(tally: RowTally, trials: usize) -> Verdict {
    let flagged = tally.times_flagged;
    if flagged == 0 || flagged == trials {
        return of_row(tally.outcome);
    }
    // Whichever way a borderline row is labelled, its trials are told by how many agreed.
    let (outcome, times) = match tally.outcome {
        RowOutcome::Disagreed => (RowOutcome::Agreed, trials - flagged),
        outcome => (outcome, flagged),
    };
    Verdict { trials: Some((times, trials)), tone: Tone::Mixed, ..of_row(outcome) }
}
