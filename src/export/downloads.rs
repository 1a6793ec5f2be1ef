//! The downloads of a site, and what each part of a large one holds.

use std::iter::repeat_n;

use rayon::prelude::*;
use strum::VariantArray;
use typed_index_collections::TiVec;

use super::robustness::robustness_csv;
use super::split::{self, LINE, Parts, STANDING_AS_CSV, STANDING_AS_JSON};
use super::verdicts::{TrialShare, VerdictsFile};
use super::{ScoresFile, json, labels_csv, scores_csv};
use crate::model::{Fixture, FixtureId, Scorecard, Workspace};
use crate::route::{Download, Encoding, PartNumber, Route};
use crate::score::robustness::Robustness;
use crate::score::{ScoredScan, Scores};

/// All that is in `data/`, but the schemas.
pub(crate) struct Downloads<'a> {
    workspace: &'a Workspace,
    scorecard: &'a Scorecard,
    robustness: &'a Robustness<'a>,
    verdicts: TiVec<FixtureId, Vec<Vec<TrialShare<'a>>>>,
}

impl<'a> Downloads<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        scores: &'a Scores<'a>,
        scorecard: &'a Scorecard,
        robustness: &'a Robustness<'a>,
    ) -> Self {
        let by_trial = |fixture| {
            let trials = scores.scans_of(fixture).flat_map(ScoredScan::trials);
            let shares: Vec<TrialShare<'_>> = trials.flat_map(TrialShare::all_of).collect();
            let parts = split::by_size(shares.iter().map(|share| share.size));
            parts.into_iter().map(|part| shares[part].to_vec()).collect()
        };
        let verdicts: Vec<_> = workspace.fixtures.raw.par_iter().map(by_trial).collect();
        Self { workspace, scorecard, robustness, verdicts: verdicts.into() }
    }

    fn parts(&self, download: Download) -> Parts {
        match download {
            Download::ScoresJson => split::by_run(self.scorecard, STANDING_AS_JSON),
            Download::ScoresCsv => split::by_run(self.scorecard, STANDING_AS_CSV),
            Download::LabelsCsv => split::by_row(self.scorecard, self.workspace.rows()),
            Download::RobustnessCsv => {
                split::by_size(repeat_n(self.robustness.rankings().count() * 2 * LINE, self.scorecard.runs.len()))
            }
        }
    }

    pub(crate) fn routes(&self, download: Download) -> impl Iterator<Item = Route<'a>> + use<'a> {
        (0..self.parts(download).len()).map(move |part| Route::Download(download, PartNumber(part)))
    }

    pub(crate) fn verdict_routes(&self, fixture: &'a Fixture) -> impl Iterator<Item = Route<'a>> + use<'a> {
        let parts = self.verdicts[fixture.id].len();
        let in_encoding =
            move |&encoding| (0..parts).map(move |part| Route::Verdicts(fixture, encoding, PartNumber(part)));
        Encoding::VARIANTS.iter().flat_map(in_encoding)
    }

    pub(crate) fn file(&self, download: Download, PartNumber(part): PartNumber) -> Vec<u8> {
        let (scorecard, part) = (self.scorecard, self.parts(download).swap_remove(part));
        let runs = &scorecard.overall.order;
        match download {
            Download::ScoresJson => json(&ScoresFile::of_runs(scorecard, &scorecard.overall, &runs[part])),
            Download::ScoresCsv => scores_csv(scorecard, &runs[part]),
            Download::LabelsCsv => labels_csv(scorecard, split::share(self.workspace.rows(), &part)),
            Download::RobustnessCsv => robustness_csv(scorecard, self.robustness, &runs[part]),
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
