//! `codesecbench diff`.

use std::path::Path;

use super::{Outcome, console, find_run, open};
use crate::load::{self, CORPUS, Depth, Disk};
use crate::model::Workspace;
use crate::problem::Problem;
use crate::score::Scores;
use crate::score::diff::Both;
use crate::view::diff::{Diff, State};
use crate::{export, render};

/// Show what changed since another state of the workspace, or between two runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  codesecbench diff HEAD                     What would my edits change?
  codesecbench diff origin/main --markdown   For a pull request
  codesecbench diff 2027.1                   Since that edition
  codesecbench diff --runs mytool-1.0 mytool-1.1 --fail-on-regression")]
pub(super) struct DiffCommand {
    /// Another workspace's folder, an edition, or a git revision
    #[arg(required_unless_present = "runs", conflicts_with = "runs")]
    base: Option<String>,
    /// Compare two runs of this workspace
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    runs: Option<Vec<String>>,
    /// Print Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Exit 1 if the rules changed, an edition or a run was removed, or a run's figures or status changed
    #[arg(long)]
    fail_on_change: bool,
    /// Exit 1 if a bug was lost or a false alarm gained
    #[arg(long)]
    fail_on_regression: bool,
}

impl DiffCommand {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::Results)?;
        let diff = if let Some([a, b]) = self.runs.as_deref() {
            let runs = Both { before: find_run(&workspace, a)?.id, after: find_run(&workspace, b)?.id };
            scored(&workspace, |side| Diff::of_runs(side, runs))
        } else {
            since_base(root, &workspace, self.base.as_deref().unwrap_or_default())?
        };
        match (self.json, self.markdown) {
            (true, _) => console::data(export::json(&diff)),
            (_, true) => console::data(render::diff::markdown(&diff)),
            _ => console::screen(&render::diff::terminal(&diff)),
        }?;
        if self.fail_on_change && diff.changes_what_is_published() {
            return Err(Problem::new(
                "a rule or a published result changed, and `--fail-on-change` is set",
                "have the change signed off",
            )
            .into());
        }
        if self.fail_on_regression && diff.has_regression() {
            return Err(Problem::new(
                "a bug was lost or a false alarm gained, and `--fail-on-regression` is set",
                "`codesecbench explain` shows the code of each",
            )
            .into());
        }
        Ok(())
    }
}

fn since_base(root: &Path, workspace: &Workspace, base: &str) -> Outcome<Diff> {
    let since = |before: State<'_>| scored(workspace, |after| Diff::of_states(Both { before, after }));
    let since_folder = |folder: &Path| -> Outcome<Diff> {
        let lost = load::edition::lost_since(Disk { root: folder }, Disk { root });
        Ok(scored(&open_base(folder, base)?, since).with_editions_lost(&lost))
    };
    if Path::new(base).join(CORPUS).is_dir() {
        return since_folder(Path::new(base));
    }
    match load::edition::named(Disk { root }, base)? {
        Some(edition) => Ok(since(State::of_edition(&edition))),
        None => since_folder(load::revision::checkout(root, base)?.path()),
    }
}

fn scored<T>(workspace: &Workspace, then: impl FnOnce(State<'_>) -> T) -> T {
    let scores = Scores::of(workspace);
    then(State { snapshot: &scores.snapshot(scores.scorecard()), live: Some((workspace, &scores)) })
}

/// Its warnings are not shown: they are not the reader's to mend.
fn open_base(folder: &Path, base: &str) -> Outcome<Workspace> {
    let (workspace, mut problems) = load::workspace(folder, Depth::Results);
    if problems.errors.is_empty() {
        return Ok(workspace);
    }
    problems.error(Problem::new(
        format!("the errors above are in the base, `{base}`"),
        "compare with a state of the workspace that passes `check`",
    ));
    Err(problems)
}
