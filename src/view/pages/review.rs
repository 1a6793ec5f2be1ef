//! The label review: where the runs suggest that a label deserves a second look.

use crate::route::Route;
use crate::score::ScoredFinding;
use crate::score::review::{Cluster, Review, Vote};
use crate::view::Site;
use crate::view::parts::pager::{self, Pager};
use crate::view::parts::table::{Cell, Column, Link, Table};

/// Of the tools that agree on a place, how many are linked.
const TOOLS_LISTED: usize = 4;

/// One part of the review.
pub(crate) struct ReviewPage<'a> {
    pub unfound: Table<'a>,
    pub mostly_flagged: Table<'a>,
    pub unlabelled: Table<'a>,
    /// The whole lists.
    pub review: &'a Review<'a>,
    pub pager: Pager<'a>,
}

impl<'a> ReviewPage<'a> {
    pub(crate) fn pager(site: &Site<'a>, route: Route<'a>) -> Pager<'a> {
        let Review { unfound, mostly_flagged, unlabelled } = &site.analysis.review;
        Pager::new(route, unfound.len().max(mostly_flagged.len()).max(unlabelled.len()), pager::REVIEW_LINES)
    }

    pub(crate) fn new(site: &'a Site<'a>, route: Route<'a>) -> Self {
        let (review, pager) = (&site.analysis.review, Self::pager(site, route));
        let why_empty =
            |total: usize, why: &'static str| if total == 0 { why } else { "All of these are on earlier pages." };
        let votes = |name, votes: &[Vote<'a>], why| {
            let line = |vote: &Vote<'a>| {
                let tally = format!("{} of {}", vote.flagged, vote.scanned);
                vec![
                    site.row_cell(vote.row),
                    Cell::new(tally),
                    Cell::new(vote.row.place.to_string()),
                    Cell::new(site.catalog.summary_of(vote.row)),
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
        let place = |cluster: &Cluster<'a>| {
            let link = |&found: &ScoredFinding<'a>| {
                Link::new(&site.catalog.runs[found.scan().run.id].label, Site::finding_href(found))
            };
            vec![
                Cell::new(format!("{}:{}", cluster.file, cluster.starts)).detailed(&cluster.fixture.title),
                Cell::new(cluster.findings.len().to_string()),
                Cell { links: cluster.findings.iter().take(TOOLS_LISTED).map(link).collect(), ..Cell::default() },
            ]
        };
        let columns = [Column::text("Place"), Column::number("Tools"), Column::text("Among their findings")];
        let places = review.unlabelled[pager.range(0, review.unlabelled.len())].iter().map(place);
        ReviewPage {
            unfound: votes("Bugs that no run found", &review.unfound, "Every vulnerable row was found by some run."),
            mostly_flagged: votes(
                "Safe rows that most runs flag",
                &review.mostly_flagged,
                "No safe row is flagged by more than half of the runs that scanned it.",
            ),
            unlabelled: Table::new("Unlabelled places", columns, places)
                .or_say(why_empty(review.unlabelled.len(), "No two tools report the same unlabelled place.")),
            review,
            pager,
        }
    }
}
