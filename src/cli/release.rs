//! `codesecbench release`.

use std::path::Path;

use super::{Outcome, console, open};
use crate::load::{self, Depth, EDITIONS};
use crate::model::Imprint;
use crate::problem::Problem;
use crate::{build, publish, redact};

/// Freeze today's figures, labels and verdicts as an edition that can be cited
#[derive(clap::Args)]
#[command(after_help = "Example:\n  codesecbench release 2027.1 --note 'Adds two Go apps'")]
pub(super) struct Release {
    /// The edition's folder name under editions/
    name: String,
    /// What is new in it
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
}

impl Release {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::AllButMessages)?;
        let name = load::edition::check_new_name(&self.name, &workspace)?;
        let note = self.note.as_deref().map(str::trim).filter(|note| !note.is_empty());
        let imprint = Imprint {
            number: workspace.editions.last().map_or(1, |last| last.imprint.number + 1),
            date: jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date(),
            note: note.map(|note| redact::credentials(note).into()),
            benchmark: workspace.site.title.clone(),
            commit: load::revision::current(root),
            name,
        };
        let snapshot = build::with_site(&workspace, |site| {
            build::check_links(site).map(|()| site.scores.snapshot(site.scorecard.clone()))
        })?;
        let files = load::edition::files_of(&imprint, &snapshot)
            .map_err(|error| Problem::new(format!("cannot store the edition: {error}"), "report this as a bug"))?;
        publish::edition::write(root, &imprint.name, &files)?;
        console::status(&format!("Released {EDITIONS}/{}. Commit it, and never edit it.", imprint.name));
        if imprint.commit.is_some_and(|commit| commit.had_uncommitted_changes) {
            console::status(
                "Its citation says that the workspace had uncommitted changes. \
                 To cite a commit alone, delete the edition, commit, and release again.",
            );
        }
        Ok(())
    }
}
