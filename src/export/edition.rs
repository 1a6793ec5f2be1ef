//! An edition's `verdicts.csv`, and the totals of a private workspace.

use super::sheet::Sheet;
use crate::model::{HeldOutResult, RunTotals, Scorecard, Snapshot, Standing, Totals};

/// A line for each run and row, over all of its trials, and one for each finding.
/// `scan` tells a bug that was missed from one in a fixture that the run never read.
pub(crate) fn tallies_csv(snapshot: &Snapshot) -> Vec<u8> {
    let of_rows = ["row", "timesFlagged", "timesCategoryAgreed"];
    let headings =
        ["run", "fixture", "scan", "trials", "of", "verdict"].into_iter().chain(of_rows).chain(["trial", "place"]);
    let mut sheet = Sheet::new(headings);
    for (run, scans) in snapshot.scorecard.runs.iter().zip(&snapshot.scans) {
        for (id, scan) in scans.iter_enumerated() {
            let start_line = |sheet: &mut Sheet, of: &str, verdict: &str| {
                sheet.text(&*run.name).text(&*snapshot.scorecard.fixtures[id].name);
                sheet.text(run.scans[id].coverage.key()).value(Some(run.scans[id].trials));
                sheet.text(of).text(verdict);
            };
            for (row, tally) in snapshot.rows[id].iter().zip(&scan.rows) {
                let Some(tally) = tally else { continue };
                start_line(&mut sheet, "row", tally.outcome.into());
                sheet.text(&*row.name).value(Some(tally.times_flagged)).value(Some(tally.times_agreed));
                sheet.blanks(2).end_line();
            }
            for (trial, by_outcome) in scan.findings.iter_enumerated() {
                for (&outcome, place) in
                    by_outcome.iter().flat_map(|(outcome, places)| std::iter::repeat(outcome).zip(places))
                {
                    start_line(&mut sheet, "finding", outcome.into());
                    sheet.blanks(of_rows.len()).value(Some(trial.number())).text(&**place).end_line();
                }
            }
        }
    }
    sheet.bytes()
}

pub(crate) fn totals(scorecard: &Scorecard) -> Totals {
    let of_run = |standing: &Standing| {
        let run = &scorecard.runs[standing.run];
        RunTotals {
            id: run.name.clone(),
            tool: run.tool.clone(),
            version: run.version.clone(),
            variant: run.variant.clone(),
            model: run.model.clone(),
            result: HeldOutResult { scanned: standing.scanned, figures: standing.figures.clone() },
        }
    };
    Totals {
        format_version: Totals::FORMAT,
        rules_version: scorecard.rules.version,
        tolerance: scorecard.rules.tolerance,
        matching: scorecard.rules.matching,
        corpus_digest: scorecard.corpus_digest.clone(),
        fixtures: scorecard.fixtures.len(),
        runs: scorecard.overall.standings.iter().map(of_run).collect(),
    }
}
