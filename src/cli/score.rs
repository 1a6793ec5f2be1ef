//! `codesecbench score`.

use std::path::Path;

use super::{Outcome, console, find_fixture, find_run, open};
use crate::export;
use crate::export::ScoresFile;
use crate::load::Depth;
use crate::model::{RunId, Slice};
use crate::render::terminal;
use crate::score::Scores;
use crate::view::parts::figure::Entrant;
use crate::view::terminal::score::{RunDetail, Summary};
use crate::view::{Catalog, Origin};

/// Print the leaderboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  codesecbench score
  codesecbench score --run bandit --fixture sample
  codesecbench score --json > scores.json
  codesecbench score --totals > ../public/heldout/private.json")]
pub(super) struct Score {
    /// Print every count and metric as JSON
    #[arg(long)]
    json: bool,
    /// Print only each run's overall figures, as JSON for another workspace's heldout/
    #[arg(long, conflicts_with_all = ["json", "fixture"])]
    totals: bool,
    /// Show only this run, in more detail. May be repeated
    #[arg(long, value_name = "RUN")]
    run: Vec<String>,
    /// Score only this fixture
    #[arg(long)]
    fixture: Option<String>,
}

impl Score {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::AllButMessages)?;
        let runs = self.run.iter().map(|name| find_run(&workspace, name)).collect::<Result<Vec<_>, _>>()?;
        let fixture = self.fixture.map(|name| find_fixture(&workspace, &name)).transpose()?;
        let scorecard = Scores::of(&workspace).scorecard();
        let board = scorecard.leaderboard(&fixture.map_or(Slice::All, |fixture| Slice::Fixture(fixture.name.clone())));
        let is_chosen = |name: &str| runs.is_empty() || runs.iter().any(|run| run.name == name);
        if self.totals {
            let mut totals = export::totals(&scorecard);
            totals.runs.retain(|run| is_chosen(&run.id));
            return console::data(export::json(&totals));
        }
        if self.json {
            let chosen: Vec<RunId> =
                board.order.iter().copied().filter(|&run| is_chosen(&scorecard.runs[run].name)).collect();
            return console::data(export::json(&ScoresFile::of_runs(&scorecard, board, &chosen)));
        }
        let catalog = Catalog::new(&scorecard, Origin::Live(&workspace));
        if runs.is_empty() {
            return console::screen(&terminal::leaderboard(&Summary::new(&catalog, board)));
        }
        let details: Vec<_> = runs.iter().map(|run| RunDetail::new(Entrant::new(&catalog, board, run.id))).collect();
        console::screen(&terminal::runs(&details))
    }
}
