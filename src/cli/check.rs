//! `codesecbench check`.

use std::path::Path;

use super::{Outcome, console, examine};
use crate::build;
use crate::load::Depth;
use crate::problem::{Problem, Problems, Verbosity};
use crate::text::counted;

/// Report every problem of the workspace
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  codesecbench check\n  codesecbench check --deny-warnings     In CI")]
pub(super) struct Check {
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Name every place that a warning applies to, and list errors past the first hundred
    #[arg(long, short)]
    verbose: bool,
}

impl Check {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let (workspace, mut problems) = examine(root, Depth::Everything);
        if problems.errors.is_empty() {
            problems.append(build::with_site(&workspace, build::check_links).err().unwrap_or_default());
        }
        if self.deny_warnings && problems.warning_count() > 0 {
            problems.error(Problem::new(
                "there are warnings, and `--deny-warnings` is set",
                "mend them; `--verbose` names every place",
            ));
        }
        console::report(&problems, if self.verbose { Verbosity::Full } else { Verbosity::Brief });
        if !problems.errors.is_empty() {
            return Err(Problems::default());
        }
        let sizes =
            [(workspace.fixtures.len(), "fixture"), (workspace.rows().count(), "label"), (workspace.runs.len(), "run")];
        console::status(&format!(
            "No errors in {}.",
            crate::text::list(&sizes.map(|(count, noun)| counted(count, noun)))
        ));
        Ok(())
    }
}
