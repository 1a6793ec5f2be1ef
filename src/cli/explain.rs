//! `codesecbench explain`.

use std::path::Path;

use super::{Outcome, console, find_fixture, find_run, open, unknown};
use crate::load::Depth;
use crate::model::Slice;
use crate::render::terminal::{self, Screen};
use crate::score::{Board, Scores};
use crate::view::pager::Pager;
use crate::view::scan::ScanPage;
use crate::view::{Catalog, glossary};

/// Print one scan's verdicts, with their reasons and the code
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  codesecbench explain sample sample\n  codesecbench explain sample sample V1")]
pub(super) struct Explain {
    /// The run's folder name
    run: String,
    /// The fixture's folder name
    fixture: String,
    /// Show only this row, and the findings that bear on it
    row: Option<String>,
}

impl Explain {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::Results)?;
        let (run, fixture) = (find_run(&workspace, &self.run)?, find_fixture(&workspace, &self.fixture)?);
        let ids = || workspace.fixtures[fixture].rows.iter().map(|row| row.id.as_str());
        let row = self
            .row
            .map(|id| ids().position(|known| known == id).ok_or_else(|| unknown("row", &id, ids())))
            .transpose()?;
        let scores = Scores::of(&workspace);
        let coverage = scores.scans[run][fixture].coverage;
        if !coverage.is_usable() {
            let text = format!(
                "{} on {}: {}. Its bugs count as missed.",
                self.run,
                self.fixture,
                glossary::coverage(coverage)
            );
            return console::screen(&Screen::default().line(&text).finish());
        }
        let catalog = Catalog::new(&scores);
        let mut page =
            ScanPage::new(&catalog, &Board::counted(&scores, Slice::Fixture(self.fixture)), run, Pager::whole());
        if let Some(row) = row {
            page.narrow_to(row);
        }
        console::screen(&terminal::scan(&page))
    }
}
