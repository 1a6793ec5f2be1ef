//! `codesecbench init`.

use std::path::{Path, PathBuf};

use super::{Outcome, console};
use crate::publish::starter;

/// Start a small workspace that builds at once. Nothing is overwritten
#[derive(clap::Args)]
#[command(after_help = "Example:\n  codesecbench init my-benchmark")]
pub(super) struct Init {
    /// Where to put it [default: the current folder]
    dir: Option<PathBuf>,
}

impl Init {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let root = self.dir.as_deref().unwrap_or(root);
        for (path, is_new) in starter::write(root)? {
            console::status(&format!("{} {path}", if is_new { "  wrote" } else { "   kept" }));
        }
        console::status(&format!(
            "The fixture and the run are samples: replace them with your own. To see the site, run `codesecbench serve --open` in {}",
            root.display()
        ));
        Ok(())
    }
}
