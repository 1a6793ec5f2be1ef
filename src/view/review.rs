//! The label review: where the runs suggest that a label deserves a second look.

use super::pager::{self, Pager};
use super::table::{Cell, Column, Table};
use super::{Catalog, Link};
use crate::score::FindingAt;
use crate::score::review::{Cluster, Vote, mostly_flagged, unfound, unlabelled};
use crate::urls;

/// Of the tools that agree on a place, how many are linked.
const TOOLS_LISTED: usize = 4;

/// All three lists, before they are split into pages.
pub(crate) struct Review<'a> {
    unfound: Vec<Vote>,
    mostly_flagged: Vec<Vote>,
    unlabelled: Vec<Cluster<'a>>,
}

/// One part of the review.
pub(crate) struct ReviewPage {
    pub unfound: Table,
    pub mostly_flagged: Table,
    pub unlabelled: Table,
    /// The length of each whole list.
    pub totals: [usize; 3],
    pub pager: Pager,
}

impl<'a> Review<'a> {
    pub(crate) fn new(catalog: &Catalog<'a>) -> Self {
        let scores = catalog.scores;
        Self { unfound: unfound(scores), mostly_flagged: mostly_flagged(scores), unlabelled: unlabelled(scores) }
    }

    fn totals(&self) -> [usize; 3] {
        [self.unfound.len(), self.mostly_flagged.len(), self.unlabelled.len()]
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Pager> + use<> {
        Pager::split(urls::REVIEW, self.totals().into_iter().max().unwrap_or(0), pager::REVIEW_LINES)
    }

    pub(crate) fn page(&self, catalog: &Catalog<'_>, pager: Pager) -> ReviewPage {
        let why_empty =
            |total: usize, why: &'static str| if total == 0 { why } else { "All of these are on earlier pages." };
        let votes = |name, votes: &[Vote], why| {
            let line = |vote: &Vote| {
                let (fixture, row) = vote.at;
                let card = &catalog.fixtures[fixture].rows[row];
                let tally = format!("{} of {}", vote.flagged, vote.scanned);
                vec![
                    catalog.row_cell(fixture, row),
                    Cell::new(tally),
                    Cell::new(&card.location),
                    Cell::new(&card.summary),
                ]
            };
            let columns = [
                Column::text("Row"),
                Column::number("Runs that flag it"),
                Column::text("Where"),
                Column::text("Label"),
            ];
            Table::new(name, columns, votes[pager.range(0, votes.len())].iter().map(line))
                .or_say(why_empty(votes.len(), why))
        };
        let place = |cluster: &Cluster<'_>| {
            let link =
                |at: &FindingAt| Link::new(&catalog.runs[at.run].label, catalog.finding_href(cluster.fixture, *at));
            vec![
                Cell::new(format!("{}:{}", cluster.file, cluster.starts))
                    .detailed(&catalog.fixtures[cluster.fixture].link.text),
                Cell::new(cluster.findings.len().to_string()),
                Cell { links: cluster.findings.iter().take(TOOLS_LISTED).map(link).collect(), ..Cell::default() },
            ]
        };
        let columns = [Column::text("Place"), Column::number("Tools"), Column::text("Among their findings")];
        let places = self.unlabelled[pager.range(0, self.unlabelled.len())].iter().map(place);
        ReviewPage {
            unfound: votes("Bugs that no run found", &self.unfound, "Every vulnerable row was found by some run."),
            mostly_flagged: votes(
                "Safe rows that most runs flag",
                &self.mostly_flagged,
                "No safe row is flagged by more than half of the runs that scanned it.",
            ),
            unlabelled: Table::new("Unlabelled places", columns, places)
                .or_say(why_empty(self.unlabelled.len(), "No two tools report the same unlabelled place.")),
            totals: self.totals(),
            pager,
        }
    }
}
