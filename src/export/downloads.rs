//! The downloads of a site. One that could pass 25 MB, which some hosts refuse, is split into whole files.

use rayon::prelude::*;
use strum::VariantArray;
use typed_index_collections::TiVec;

use super::robustness::robustness_csv;
use super::verdicts::VerdictsFile;
use super::{ScoresFile, json, labels_csv, scores_csv};
use crate::model::{Fixture, FixtureId, Row, RunId, Scorecard, Workspace};
use crate::route::{Download, Encoding, PartNumber, Route};
use crate::score::robustness::Robustness;
use crate::score::{ScoredScan, ScoredTrial, Scores};

const LARGEST_FILE: usize = 25_000_000;

// Sizes in bytes that a record stays under, apart from its text.
const STANDING_AS_JSON: usize = 1_400;
const STANDING_AS_CSV: usize = 500;
const VERDICT: usize = 130;
const LINE: usize = 100;

/// What each part of each download holds.
pub(crate) struct Downloads<'a> {
    scorecard: &'a Scorecard,
    robustness: &'a Robustness<'a>,
    scores_json: Vec<Vec<RunId>>,
    scores_csv: Vec<Vec<RunId>>,
    robustness_csv: Vec<Vec<RunId>>,
    labels: Vec<Vec<&'a Row>>,
    verdicts: TiVec<FixtureId, Vec<Vec<ScoredTrial<'a>>>>,
}

impl<'a> Downloads<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        scores: &'a Scores<'a>,
        scorecard: &'a Scorecard,
        robustness: &'a Robustness<'a>,
    ) -> Self {
        let boards = scorecard.leaderboards().count();
        let by_run = |bytes: usize| split(scorecard.overall.order.iter().copied(), |_| bytes);
        let by_trial =
            |fixture| split(scores.scans_of(fixture).flat_map(ScoredScan::trials), |&trial| size_of_trial(trial));
        let verdicts: Vec<_> = workspace.fixtures.raw.par_iter().map(by_trial).collect();
        Self {
            scorecard,
            robustness,
            scores_json: by_run(boards * STANDING_AS_JSON),
            scores_csv: by_run(boards * STANDING_AS_CSV),
            robustness_csv: by_run(robustness.rankings().count() * 2 * LINE),
            labels: split(workspace.rows(), |row| size_of_row(row)),
            verdicts: verdicts.into(),
        }
    }

    pub(crate) fn routes(&self, download: Download) -> impl Iterator<Item = Route<'a>> + use<'a> {
        let parts = match download {
            Download::ScoresJson => self.scores_json.len(),
            Download::ScoresCsv => self.scores_csv.len(),
            Download::LabelsCsv => self.labels.len(),
            Download::RobustnessCsv => self.robustness_csv.len(),
        };
        (0..parts).map(move |part| Route::Download(download, PartNumber(part)))
    }

    pub(crate) fn verdict_routes(&self, fixture: &'a Fixture) -> impl Iterator<Item = Route<'a>> + use<'a> {
        let parts = self.verdicts[fixture.id].len();
        let in_encoding =
            move |&encoding| (0..parts).map(move |part| Route::Verdicts(fixture, encoding, PartNumber(part)));
        Encoding::VARIANTS.iter().flat_map(in_encoding)
    }

    pub(crate) fn file(&self, download: Download, PartNumber(part): PartNumber) -> Vec<u8> {
        let scorecard = self.scorecard;
        match download {
            Download::ScoresJson => json(&ScoresFile::of_runs(scorecard, &scorecard.overall, &self.scores_json[part])),
            Download::ScoresCsv => scores_csv(scorecard, &self.scores_csv[part]),
            Download::LabelsCsv => labels_csv(scorecard, self.labels[part].iter().copied()),
            Download::RobustnessCsv => robustness_csv(scorecard, self.robustness, &self.robustness_csv[part]),
        }
    }

    pub(crate) fn verdicts(&self, fixture: &'a Fixture, encoding: Encoding, PartNumber(part): PartNumber) -> Vec<u8> {
        let file = VerdictsFile::new(fixture, &self.verdicts[fixture.id][part]);
        match encoding {
            Encoding::Json => json(&file),
            Encoding::Csv => file.csv(),
        }
    }
}

/// There is always a first part. An item that is too large by itself has a part of its own.
fn split<T>(items: impl Iterator<Item = T>, size_of: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let (mut parts, mut part, mut size) = (Vec::new(), Vec::new(), 0);
    for item in items {
        let added = size_of(&item);
        if size + added > LARGEST_FILE && !part.is_empty() {
            parts.push(std::mem::take(&mut part));
            size = 0;
        }
        size += added;
        part.push(item);
    }
    parts.push(part);
    parts
}

fn size_of_row(row: &Row) -> usize {
    let texts = [&row.title, &row.note, &row.category].into_iter().flatten().chain([&row.name]);
    2 * LINE + texts.chain(row.places().map(|place| &place.file)).map(String::len).sum::<usize>()
}

fn size_of_trial(trial: ScoredTrial<'_>) -> usize {
    let ScoredScan { run, fixture, .. } = trial.scan;
    let record = VERDICT + run.name.len() + fixture.name.len();
    let rows = fixture.rows.iter().map(|row| record + row.name.len());
    let findings = trial.findings().map(|found| {
        let texts = [found.finding.file.as_deref(), found.finding.rule.as_deref(), found.row().map(|row| &*row.name)];
        record + texts.into_iter().flatten().map(str::len).sum::<usize>()
    });
    rows.chain(findings).sum()
}
