//! `codesecbench explain`.

use std::path::Path;

use super::{Outcome, console, find_fixture, find_run, open, unknown};
use crate::load::Depth;
use crate::render::{Screen, terminal};
use crate::score::Scores;
use crate::view::terminal::explanation::Explanation;
use crate::view::{Catalog, Origin};

/// Print one scan's verdicts, with their reasons and the code
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  codesecbench explain sample sample\n  codesecbench explain sample sample V1")]
pub(super) struct Explain {
    /// The run's folder name
    run: String,
    /// The fixture's folder name
    fixture: String,
    /// Show only the label with this id, and the findings that bear on it
    label: Option<String>,
}

impl Explain {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::Results)?;
        let (run, fixture) = (find_run(&workspace, &self.run)?, find_fixture(&workspace, &self.fixture)?);
        let find_label = |name: String| {
            let names = fixture.rows.iter().map(|row| row.name.as_str());
            fixture.rows.iter().find(|row| row.name == name).ok_or_else(|| unknown("label", &name, names))
        };
        let only = self.label.map(find_label).transpose()?;
        let scores = Scores::of(&workspace);
        let scan = scores.scan(run, fixture);
        if !scan.is_usable() {
            let text =
                format!("{} on {}: {}. Its bugs count as missed.", run.name, fixture.name, scan.coverage().key());
            return console::screen(&Screen::default().line(&text).finish());
        }
        let scorecard = scores.scorecard();
        let catalog = Catalog::new(&scorecard, Origin::Live(&workspace));
        console::screen(&terminal::explanation(&Explanation::new(&catalog, scan, only)))
    }
}
