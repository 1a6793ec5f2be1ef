//! The corrections page: from each edition to the next, and from the last to now.

use rustc_hash::FxHashMap;

use crate::model::{FixtureId, Imprint, Row, Snapshot};
use crate::route::Href;
use crate::text::counted;
use crate::view::diff::history::Released;
use crate::view::diff::{Diff, NameCells, label_name};
use crate::view::parts::table::{Cell, Table};
use crate::view::{Catalog, Site};

/// `codesecbench diff` lists them all.
const MOST_LINES: usize = 100;

/// Newest first.
pub(crate) struct ChangesPage<'a> {
    pub steps: Vec<Step<'a>>,
}

/// What changed on the way to an edition, or to now.
pub(crate) struct Step<'a> {
    pub title: String,
    /// None for the step to now.
    pub edition: Option<(&'a Imprint, Href<'a>)>,
    pub summary: String,
    pub tables: Vec<Shortened<'a>>,
}

/// The start of a table.
pub(crate) struct Shortened<'a> {
    pub table: Table<'a>,
    pub length: usize,
    /// What it lists follows from what the others list.
    pub is_folded: bool,
}

impl<'a> ChangesPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let history = &site.history;
        let cards = labels_in_the_code(site);
        let to_now = history.latest().zip(history.unreleased.as_ref()).map(|(latest, diff)| Step {
            title: format!("Since edition {}", latest.edition.imprint.name),
            edition: None,
            summary: diff.summary(),
            tables: tables(diff, &site.catalog, &cards),
        });
        let to_edition = |release: &'a Released<'a>| {
            let scorecard = release.catalog.scorecard;
            let first = || {
                format!(
                    "The first edition: {} on {}.",
                    counted(scorecard.runs.len(), "run"),
                    counted(scorecard.fixtures.len(), "fixture")
                )
            };
            Step {
                title: format!("Edition {}", release.edition.imprint.name),
                edition: Some((&release.edition.imprint, release.href())),
                summary: release.step.as_ref().map_or_else(first, Diff::summary),
                tables: release.step.iter().flat_map(|diff| tables(diff, &release.catalog, &cards)).collect(),
            }
        };
        Self { steps: to_now.into_iter().chain(history.releases.iter().rev().map(to_edition)).collect() }
    }
}

/// By their names in a diff. One that stands has its card. One that is gone has its lines, unless they may have moved.
fn labels_in_the_code<'a>(site: &'a Site<'a>) -> FxHashMap<String, Href<'a>> {
    let mut hrefs = FxHashMap::default();
    for Snapshot { scorecard, rows, .. } in site.workspace.editions.iter().map(|edition| &edition.snapshot) {
        for (then, rows) in scorecard.fixtures.iter().zip(rows) {
            let is_unchanged = |&now: &FixtureId| site.scorecard.fixtures[now].source_digest == then.source_digest;
            let Some(now) = site.scorecard.fixture_named(&then.name).filter(is_unchanged) else { continue };
            let lines = |row: &Row| site.code[now].line_href(&row.place.file, row.place.lines);
            hrefs.extend(rows.iter().filter_map(|row| Some((label_name(scorecard, row), lines(row)?))));
        }
    }
    let card = |row: &'a Row| (label_name(site.scorecard, row), site.code[row.fixture].card_href(row));
    hrefs.extend(site.workspace.rows().map(card));
    hrefs
}

impl<'a> Shortened<'a> {
    fn open(mut table: Table<'a>) -> Self {
        let length = table.len();
        table.groups.iter_mut().for_each(|group| group.lines.truncate(MOST_LINES));
        Self { table, length, is_folded: false }
    }

    fn folded(table: Table<'a>) -> Self {
        Self { is_folded: true, ..Self::open(table) }
    }
}

/// `after` names the runs.
fn tables<'a>(diff: &Diff, after: &'a Catalog<'a>, cards: &FxHashMap<String, Href<'a>>) -> Vec<Shortened<'a>> {
    let run_cell =
        |name: &str| after.scorecard.run_named(name).map_or_else(|| Cell::new(name), |run| (&after.runs[run]).into());
    let label_cell = |name: &str| Cell::new(name).linked(cards.get(name).copied());
    let names = NameCells { run: &run_cell, label: &label_cell };
    let changes = diff.main_tables(names).into_iter().map(Shortened::open);
    changes.chain(diff.detail_tables(names).into_iter().map(Shortened::folded)).collect()
}
