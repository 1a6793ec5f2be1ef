//! What `score` prints.

use crate::model::Leaderboard;
use crate::view::Catalog;
use crate::view::parts::board::Board;
use crate::view::parts::figure::Entrant;
use crate::view::parts::table::Table;
use crate::view::parts::working::working_table;
use crate::view::wording::answer;
use crate::view::wording::coverage::{scope, what_it_read};
use crate::view::wording::naming::slice_title;
use crate::view::wording::sentence::Sentence;

/// A leaderboard, with the columns that fit a terminal.
pub(crate) struct Summary<'a> {
    pub answer: Sentence<'a>,
    pub scope: String,
    pub board: Board<'a>,
}

impl<'a> Summary<'a> {
    pub(crate) fn new(catalog: &'a Catalog<'a>, board: &'a Leaderboard) -> Self {
        Self {
            answer: answer::of_leaderboard(catalog, board),
            scope: scope(catalog.scorecard, board),
            board: Board::new(catalog, board),
        }
    }
}

/// One run's figures, each with the sum that gives it.
pub(crate) struct RunDetail<'a> {
    pub title: String,
    pub remarks: Vec<String>,
    /// Nothing for a run that scanned none of the slice.
    pub figures: Option<Table<'a>>,
}

impl<'a> RunDetail<'a> {
    pub(crate) fn new(entrant: Entrant<'a>) -> Self {
        let Entrant { catalog, board, standing } = entrant;
        let (tag, slice) = (entrant.tag(), slice_title(catalog.scorecard, &board.slice));
        let standing_there = match (standing.absence, standing.rank) {
            (Some(why), _) => format!("{slice}: {}.", why.key()),
            (None, rank) => {
                let rank =
                    rank.map_or("not ranked".into(), |rank| format!("rank {rank} of {}", board.ranked().count()));
                format!("{slice}: {rank}. Fixtures scanned: {}.", what_it_read(catalog.scorecard, board, standing))
            }
        };
        Self {
            title: tag.marked(&tag.name),
            remarks: [standing_there].into_iter().chain(tag.marks.iter().map(|mark| mark.meaning.clone())).collect(),
            figures: standing.absence.is_none().then(|| working_table(entrant)),
        }
    }
}
