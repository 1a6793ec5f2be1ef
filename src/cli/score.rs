//! `codesecbench score`.

use std::path::Path;

use super::{Outcome, console, find_fixture, find_run, open};
use crate::export::{self, ScoresFile};
use crate::load::Depth;
use crate::model::Slice;
use crate::render::terminal;
use crate::score::Scores;
use crate::view::Catalog;
use crate::view::parts::leaderboard::{LeaderboardTables, lead};

/// Print the leaderboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  codesecbench score
  codesecbench score --run bandit --fixture sample
  codesecbench score --json > scores.json")]
pub(super) struct Score {
    /// Print every count and metric as JSON
    #[arg(long)]
    json: bool,
    /// Show only this run, in more detail. May be repeated
    #[arg(long, value_name = "RUN")]
    run: Vec<String>,
    /// Score only this fixture
    #[arg(long)]
    fixture: Option<String>,
}

impl Score {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::Everything)?;
        let runs = self.run.iter().map(|name| find_run(&workspace, name)).collect::<Result<Vec<_>, _>>()?;
        let fixture = self.fixture.map(|name| find_fixture(&workspace, &name)).transpose()?;
        let scorecard = Scores::of(&workspace).scorecard();
        let board = scorecard.leaderboard(&fixture.map_or(Slice::All, |fixture| Slice::Fixture(fixture.name.clone())));
        if self.json {
            let mut file = ScoresFile::new(&scorecard, board);
            file.keep_runs(|name| runs.is_empty() || runs.iter().any(|run| run.name == name));
            return console::data(export::json(&file));
        }
        let catalog = Catalog::new(&scorecard, &workspace);
        let tables =
            LeaderboardTables::new(&catalog, board, |id| runs.is_empty() || runs.iter().any(|run| run.id == id));
        console::screen(&terminal::leaderboard(&lead(&catalog, board), &tables, !runs.is_empty()))
    }
}
