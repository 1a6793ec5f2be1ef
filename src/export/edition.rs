//! The downloads of an edition.

use super::sheet::Sheet;
use super::split::{self, LINE, Parts, STANDING_AS_CSV, STANDING_AS_JSON};
use super::{ScoresFile, json, labels_csv, scores_csv};
use crate::model::{Edition, FindingOutcome, FixtureId, Row, RowTally, RunId, Snapshot, TrialId};
use crate::route::{EditionFile, PartNumber, Route};

pub(crate) fn edition_routes(edition: &Edition, file: EditionFile) -> impl Iterator<Item = Route<'_>> {
    (0..parts(&edition.snapshot, file).len()).map(move |part| Route::EditionFile(edition, file, PartNumber(part)))
}

pub(crate) fn edition_file(snapshot: &Snapshot, file: EditionFile, PartNumber(part): PartNumber) -> Vec<u8> {
    let (scorecard, part) = (&snapshot.scorecard, parts(snapshot, file).swap_remove(part));
    let runs = &scorecard.overall.order;
    match file {
        EditionFile::ScoresJson => json(&ScoresFile::of_runs(scorecard, &scorecard.overall, &runs[part])),
        EditionFile::ScoresCsv => scores_csv(scorecard, &runs[part]),
        EditionFile::LabelsCsv => labels_csv(scorecard, split::share(snapshot.rows.iter().flatten(), &part)),
        EditionFile::VerdictsCsv => verdicts_csv(snapshot, split::share(verdict_lines(snapshot), &part)),
    }
}

fn parts(snapshot: &Snapshot, file: EditionFile) -> Parts {
    match file {
        EditionFile::ScoresJson => split::by_run(&snapshot.scorecard, STANDING_AS_JSON),
        EditionFile::ScoresCsv => split::by_run(&snapshot.scorecard, STANDING_AS_CSV),
        EditionFile::LabelsCsv => split::by_row(&snapshot.scorecard, snapshot.rows.iter().flatten()),
        EditionFile::VerdictsCsv => split::by_size(verdict_lines(snapshot).map(|line| line.size(snapshot))),
    }
}

/// A line of `verdicts.csv`.
struct VerdictLine<'a> {
    run: RunId,
    fixture: FixtureId,
    of: Judged<'a>,
}

enum Judged<'a> {
    /// Over all of the scan's trials.
    Row(&'a Row, RowTally),
    /// With its place.
    Finding(TrialId, FindingOutcome, &'a str),
}

impl VerdictLine<'_> {
    fn size(&self, Snapshot { scorecard, .. }: &Snapshot) -> usize {
        let text = match self.of {
            Judged::Row(row, _) => &row.name,
            Judged::Finding(.., place) => place,
        };
        let texts = [text, &scorecard.runs[self.run].name, &scorecard.fixtures[self.fixture].name];
        LINE + texts.into_iter().map(split::escaped).sum::<usize>()
    }
}

fn verdict_lines(snapshot: &Snapshot) -> impl Iterator<Item = VerdictLine<'_>> {
    let scans = snapshot.scans.keys().flat_map(|run| snapshot.rows.keys().map(move |fixture| (run, fixture)));
    scans.flat_map(|(run, fixture)| judged_in(snapshot, run, fixture).map(move |of| VerdictLine { run, fixture, of }))
}

fn judged_in(snapshot: &Snapshot, run: RunId, fixture: FixtureId) -> impl Iterator<Item = Judged<'_>> {
    let scan = &snapshot.scans[run][fixture];
    let rows = snapshot.rows[fixture].iter().zip(&scan.rows).filter_map(|(row, &tally)| Some(Judged::Row(row, tally?)));
    let findings = scan.findings.iter_enumerated().flat_map(|(trial, by_outcome)| {
        by_outcome
            .iter()
            .flat_map(move |(&outcome, places)| places.iter().map(move |place| Judged::Finding(trial, outcome, place)))
    });
    rows.chain(findings)
}

/// `scan` tells a bug that was missed from one in a fixture that the run never read.
fn verdicts_csv<'a>(Snapshot { scorecard, .. }: &Snapshot, lines: impl Iterator<Item = VerdictLine<'a>>) -> Vec<u8> {
    let (of_rows, of_findings) = (["row", "timesFlagged", "timesCategoryAgreed"], ["trial", "place"]);
    let of_all = ["run", "fixture", "scan", "trials", "of", "verdict"];
    let mut sheet = Sheet::new(of_all.into_iter().chain(of_rows).chain(of_findings));
    for VerdictLine { run, fixture, of } in lines {
        let (run, scan) = (&scorecard.runs[run], &scorecard.runs[run].scans[fixture]);
        sheet.text(&*run.name).text(&*scorecard.fixtures[fixture].name);
        sheet.word(scan.coverage.key()).whole(Some(scan.trials));
        match of {
            Judged::Row(row, tally) => {
                sheet.word("row").word(tally.outcome.into()).text(&*row.name);
                sheet.whole(Some(tally.times_flagged)).whole(Some(tally.times_agreed)).blanks(of_findings.len());
            }
            Judged::Finding(trial, outcome, place) => {
                sheet.word("finding").word(outcome.into()).blanks(of_rows.len());
                sheet.whole(Some(trial.number())).text(place);
            }
        }
        sheet.end_line();
    }
    sheet.bytes()
}
