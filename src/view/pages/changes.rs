//! The corrections page: from each edition to the next, and from the last to now.

use rustc_hash::FxHashMap;

use crate::model::Imprint;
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
        // A label that still stands leads to its code and its note.
        let cards: FxHashMap<String, Href<'a>> = site
            .workspace
            .rows()
            .map(|row| (label_name(site.scorecard, row), site.code[row.fixture].card_href(row)))
            .collect();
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

/// `after` names the runs.
fn tables<'a>(diff: &Diff, after: &'a Catalog<'a>, cards: &FxHashMap<String, Href<'a>>) -> Vec<Shortened<'a>> {
    let run_cell =
        |name: &str| after.scorecard.run_named(name).map_or_else(|| Cell::new(name), |run| (&after.runs[run]).into());
    let label_cell = |name: &str| Cell::new(name).linked(cards.get(name).copied());
    let names = NameCells { run: &run_cell, label: &label_cell };
    let shortened = |mut table: Table<'a>, is_folded| {
        let length = table.len();
        table.groups.iter_mut().for_each(|group| group.lines.truncate(MOST_LINES));
        Shortened { table, length, is_folded }
    };
    let changes = diff.main_tables(names).into_iter().map(|table| shortened(table, false));
    changes.chain(diff.detail_tables(names).into_iter().map(|table| shortened(table, true))).collect()
}
