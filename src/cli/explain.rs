//! `codesecbench explain`.

use std::path::Path;

use super::{Outcome, console, find_fixture, find_run, open, unknown};
use crate::build;
use crate::load::Depth;
use crate::render::terminal::{self, Screen};
use crate::route::{PartNumber, Route};
use crate::view::pages::scan::ScanPage;
use crate::view::parts::pager::Pager;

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
        let names = || fixture.rows.iter().map(|row| row.name.as_str());
        let row =
            self.row.map(|name| names().position(|known| known == name).ok_or_else(|| unknown("row", &name, names())));
        let row = row.transpose()?;
        build::with_site(&workspace, |site| {
            let scan = site.scores.scan(&site.workspace.runs[run.id], &site.workspace.fixtures[fixture.id]);
            if !scan.is_usable() {
                let text =
                    format!("{} on {}: {}. Its bugs count as missed.", run.name, fixture.name, scan.coverage().key());
                return console::screen(&Screen::default().line(&text).finish());
            }
            let whole = Pager::new(Route::Scan(scan.run, scan.fixture, PartNumber::FIRST), 1, usize::MAX);
            let mut page = ScanPage::new(site, scan, whole);
            if let Some(row) = row {
                page.narrow_to(row);
            }
            console::screen(&terminal::scan(&page))
        })
    }
}
