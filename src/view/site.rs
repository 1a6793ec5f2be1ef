//! What the pages of a site are made from.

use rayon::prelude::*;
use typed_index_collections::TiVec;

use super::diff::history::History;
use super::layout::code::CodeLayout;
use super::layout::scan::ScanLayout;
use super::parts::shell::Shell;
use super::{Catalog, Origin};
use crate::export::Downloads;
use crate::model::{Fixture, FixtureId, Leaderboard, RunId, Scorecard, Standing, Workspace};
use crate::route::{Anchor, Href, Route, Section};
use crate::score::{Analysis, ScoredFinding, ScoredRow, ScoredScan, Scores};

/// A workspace, its scores, their names, and where each thing stands on the site.
pub(crate) struct Site<'a> {
    pub workspace: &'a Workspace,
    pub scores: &'a Scores<'a>,
    pub scorecard: &'a Scorecard,
    pub analysis: &'a Analysis<'a>,
    pub catalog: Catalog<'a>,
    pub history: History<'a>,
    pub shell: Shell<'a>,
    pub downloads: Downloads<'a>,
    pub code: TiVec<FixtureId, CodeLayout<'a>>,
    scans: TiVec<RunId, TiVec<FixtureId, ScanLayout>>,
    fixture_boards: TiVec<FixtureId, &'a Leaderboard>,
}

impl<'a> Site<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        scores: &'a Scores<'a>,
        scorecard: &'a Scorecard,
        analysis: &'a Analysis<'a>,
    ) -> Self {
        let code: Vec<_> = workspace.fixtures.raw.par_iter().map(|fixture| CodeLayout::new(scores, fixture)).collect();
        let of_run = |run| scores.scans_by(run).map(ScanLayout::new).collect();
        let scans: Vec<_> = workspace.runs.raw.par_iter().map(of_run).collect();
        let catalog = Catalog::new(scorecard, Origin::Live(workspace));
        let history = History::new(workspace, scores, scorecard);
        Self {
            workspace,
            scores,
            scorecard,
            analysis,
            fixture_boards: catalog.fixtures().collect(),
            shell: Shell::new(workspace, &history),
            downloads: Downloads::new(workspace, scores, scorecard, &analysis.robustness),
            catalog,
            history,
            code: code.into(),
            scans: scans.into(),
        }
    }

    pub(crate) fn board_of(&self, fixture: &Fixture) -> &'a Leaderboard {
        self.fixture_boards[fixture.id]
    }

    pub(crate) fn layout_of(&self, scan: ScoredScan<'_>) -> &ScanLayout {
        &self.scans[scan.run.id][scan.fixture.id]
    }

    /// The usable scans of a fixture: the ranked runs' from best to worst, then the others, and superseded ones last.
    pub(crate) fn scans_in_order(&self, fixture: &'a Fixture) -> Vec<ScoredScan<'a>> {
        let mut standings: Vec<&Standing> = self.board_of(fixture).ranked_first().collect();
        standings.sort_by_key(|each| self.scorecard.runs[each.run].status.is_superseded());
        standings.into_iter().map(|standing| self.scores.scan(&self.workspace.runs[standing.run], fixture)).collect()
    }

    /// Its verdict or, where the run has no scan of its fixture, its card.
    pub(crate) fn verdict_href(&'a self, ScoredRow { scan, row }: ScoredRow<'a>) -> Href<'a> {
        if !scan.is_usable() {
            return self.code[row.fixture].card_href(row);
        }
        Route::Scan(scan.run, scan.fixture, self.layout_of(scan).part_with_row(row)).at(row)
    }

    pub(crate) fn finding_href(&self, found: ScoredFinding<'a>) -> Href<'a> {
        let scan = found.scan();
        let part = self.layout_of(scan).part_with_finding(found);
        Route::Scan(scan.run, scan.fixture, part).at(Anchor::Finding(found.trial.id, found.id))
    }

    /// Its place in the code view or, where the fixture has no such file, its verdict.
    pub(crate) fn code_href(&'a self, found: ScoredFinding<'a>) -> Href<'a> {
        self.code[found.scan().fixture.id].finding_href(found).unwrap_or_else(|| self.finding_href(found))
    }

    /// Where a section of a usable scan's page starts, if it has that section.
    pub(crate) fn section_href(&self, scan: ScoredScan<'a>, section: Section) -> Option<Href<'a>> {
        Some(Route::Scan(scan.run, scan.fixture, self.layout_of(scan).extent_of(section)?.first_part).at(section))
    }
}
