//! `codesecbench score`.

use std::path::Path;

use super::{Outcome, console, find_fixture, find_run, open};
use crate::load::Depth;
use crate::model::Slice;
use crate::render::{self, terminal};
use crate::score::{Board, Scores};
use crate::view::Catalog;
use crate::view::export::ScoresFile;
use crate::view::leaderboard::{Leaderboard, lead};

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
        let runs = self.run.iter().map(|id| find_run(&workspace, id)).collect::<Result<Vec<usize>, _>>()?;
        self.fixture.as_deref().map(|name| find_fixture(&workspace, name)).transpose()?;
        let scores = Scores::of(&workspace);
        let board = match self.fixture {
            Some(name) => Board::counted(&scores, Slice::Fixture(name)),
            None => Board::resampled(&scores, Slice::All),
        };
        if self.json {
            let slices =
                workspace.slices().into_iter().filter(|slice| board.slice == Slice::All && *slice != Slice::All);
            let slices: Vec<Board> = slices.map(|slice| Board::counted(&scores, slice)).collect();
            let mut file = ScoresFile::new(&scores, &board, &slices);
            file.runs.retain(|run| runs.is_empty() || self.run.iter().any(|id| id == run.id));
            return console::data(render::json(&file));
        }
        let catalog = Catalog::new(&scores);
        let leaderboard = Leaderboard::new(&catalog, &board, |run| runs.is_empty() || runs.contains(&run));
        console::screen(&terminal::leaderboard(&lead(&catalog, &board), &leaderboard, !runs.is_empty()))
    }
}
