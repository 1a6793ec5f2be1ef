//! `codesecbench check`.

use std::path::Path;

use super::{Outcome, console, examine};
use crate::load::Depth;
use crate::problem::{Problem, Problems};
use crate::text::counted;

/// Report every problem of the workspace
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  codesecbench check\n  codesecbench check --deny-warnings     In CI")]
pub(super) struct Check {
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Name every place that a warning applies to
    #[arg(long, short)]
    verbose: bool,
}

impl Check {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let (workspace, mut problems) = examine(root, Depth::Everything);
        if self.deny_warnings && problems.warning_count() > 0 {
            problems.error(Problem::new(
                "there are warnings, and `--deny-warnings` is set",
                "mend them; `--verbose` names every place",
            ));
        }
        console::problems_with_places(&problems, if self.verbose { usize::MAX } else { console::PLACES_SHOWN });
        if !problems.errors.is_empty() {
            return Err(Problems::default());
        }
        let sizes =
            [(workspace.fixtures.len(), "fixture"), (workspace.rows().count(), "row"), (workspace.runs.len(), "run")];
        console::status(&format!(
            "No errors in {}.",
            crate::text::list(&sizes.map(|(count, noun)| counted(count, noun)))
        ));
        Ok(())
    }
}
