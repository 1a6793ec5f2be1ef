//! `codesecbench inspect`.

use std::path::PathBuf;

use super::{Outcome, console};
use crate::load::formats::Format;
use crate::load::scan;
use crate::render::Screen;
use crate::view::terminal::inspection::Inspection;

/// Show how one scanner file is read. It needs no workspace
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  codesecbench inspect report.sarif\n  codesecbench inspect out.ndjson --format getdebug --json"
)]
pub(super) struct Inspect {
    /// The scanner's output
    file: PathBuf,
    /// Its format, where the content does not tell it
    #[arg(long, value_parser = Format::named)]
    format: Option<&'static Format>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(super) fn run(self) -> Outcome {
        let name = self.file.to_string_lossy();
        let (format, mut report) = scan::report(&scan::bytes(&self.file, &name)?, &name, self.format)?;
        scan::tidy_paths(&mut report);
        let inspection = Inspection::new(format.name, report.health(), report.skipped(), &report.findings);
        if self.json {
            return console::data(crate::export::json(&inspection));
        }
        let mut screen = Screen::default();
        screen.line(&inspection.summary());
        if !report.findings.is_empty() {
            screen.line("").table(&inspection.table());
        }
        console::screen(&screen.finish())
    }
}
