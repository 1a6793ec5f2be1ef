//! What the pages of a site are made from.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::Catalog;
use super::parts::pager;
use super::parts::shell::Shell;
use super::parts::table::Cell;
use crate::highlight::{self, CodeLine};
use crate::model::{Fixture, FixtureId, Leaderboard, Row, Run, Scorecard, Slice, Workspace};
use crate::route::{Anchor, Href, PartNumber, Route, outside};
use crate::score::{Analysis, ScoredFinding, Scores};

/// A workspace, its scores, and their names.
pub(crate) struct Site<'a> {
    pub workspace: &'a Workspace,
    pub scores: &'a Scores<'a>,
    pub scorecard: &'a Scorecard,
    pub analysis: &'a Analysis<'a>,
    pub catalog: Catalog<'a>,
    pub shell: Shell<'a>,
    code: TiVec<FixtureId, FxHashMap<&'a str, OnceLock<Vec<Option<CodeLine>>>>>,
}

/// How a row is named.
pub(crate) struct RowCard<'a> {
    pub row: &'a Row,
    pub anchor: Anchor<'a>,
    /// Its kind and category.
    pub summary: String,
    /// On its fixture's page.
    pub href: Href<'a>,
    pub upstream: Option<String>,
}

impl<'a> Site<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        scores: &'a Scores<'a>,
        scorecard: &'a Scorecard,
        analysis: &'a Analysis<'a>,
    ) -> Self {
        let files = |fixture: &'a Fixture| {
            fixture
                .source
                .iter()
                .flat_map(|source| source.files.keys())
                .map(|path| (&**path, OnceLock::new()))
                .collect()
        };
        let code = workspace.fixtures.iter().map(files).collect();
        Self {
            workspace,
            scores,
            scorecard,
            analysis,
            catalog: Catalog::new(scorecard, workspace),
            shell: Shell::new(workspace),
            code,
        }
    }

    pub(crate) fn board_of(&self, fixture: &Fixture) -> &'a Leaderboard {
        self.scorecard.leaderboard(&Slice::Fixture(fixture.name.clone()))
    }

    /// Each line of a source file, where it may be shown.
    pub(crate) fn code(&self, fixture: &Fixture, file: &str) -> &[Option<CodeLine>] {
        let extension = file.rsplit('.').next().unwrap_or_default();
        let found = self.code[fixture.id].get(file).zip(fixture.source_file(file));
        found.map_or(&[], |(lines, source)| lines.get_or_init(|| highlight::file(&source.text, extension)))
    }

    pub(crate) fn card(&self, row: &'a Row) -> RowCard<'a> {
        let fixture = &self.workspace.fixtures[row.fixture];
        RowCard {
            row,
            anchor: row.into(),
            summary: self.catalog.summary_of(row),
            href: Route::Fixture(fixture, PartNumber(usize::from(row.id) / pager::ROWS)).at(row),
            upstream: outside::upstream(fixture, &row.place.file, row.place.lines),
        }
    }

    pub(crate) fn row_cell(&self, row: &'a Row) -> Cell<'a> {
        Cell::new(&row.name).linked(self.card(row).href).detailed(&self.workspace.fixtures[row.fixture].title)
    }

    pub(crate) fn verdict_href(&self, run: &'a Run, row: &'a Row) -> Href<'a> {
        let part = PartNumber(usize::from(row.id) / pager::SCAN_ENTRIES);
        Route::Scan(run, &self.workspace.fixtures[row.fixture], part).at(row)
    }

    /// A scan's page lists its rows and then each trial's findings. This is a finding's place among them.
    pub(crate) fn position_in_scan(found: ScoredFinding<'_>) -> usize {
        let earlier = found.scan().trials().take(found.trial.id.into()).map(|trial| trial.findings().len());
        found.scan().fixture.rows.len() + earlier.sum::<usize>() + usize::from(found.id)
    }

    pub(crate) fn finding_href(found: ScoredFinding<'a>) -> Href<'a> {
        let part = PartNumber(Self::position_in_scan(found) / pager::SCAN_ENTRIES);
        Route::Scan(found.scan().run, found.scan().fixture, part).at(Anchor::Finding(found.trial.id, found.id))
    }

    /// A filled-in issue about an entry, where the site has a repository.
    pub(crate) fn dispute(&self, entry: Href<'_>, subject_and_claim: impl FnOnce() -> [String; 2]) -> Option<String> {
        let repository = self.workspace.site.repository.as_ref()?;
        let [subject, claim] = subject_and_claim();
        let page = outside::public(self.workspace.site.base_url.as_deref().unwrap_or_default(), entry);
        let body = format!("{claim}\nPage: {page}\n\nWhat the code shows instead:\n");
        Some(outside::new_issue(repository, &format!("Dispute: {subject}"), &body))
    }
}
