//! The data page.

use strum::VariantArray;

use crate::model::Fixture;
use crate::route::{Download, Route, SchemaKind};
use crate::view::Site;
use crate::view::layout::code::folder_and_name;
use crate::view::parts::table::{Body, Cell, Column, Link, Table};
use crate::view::wording::coverage::provenance;

/// The data page.
pub(crate) struct DownloadsPage<'a> {
    pub provenance: String,
    pub scores: Table<'a>,
    pub verdicts: Table<'a>,
    pub schemas: Table<'a>,
}

impl<'a> DownloadsPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let download = |&file: &Download| {
            let holds = match file {
                Download::ScoresJson => {
                    "Each run's counts, metrics, intervals, ranks, time and cost: overall, and by fixture, language and category."
                }
                Download::ScoresCsv => "The same as a table, with a line for each run on each leaderboard.",
                Download::LabelsCsv => "Every label of every fixture, with its places and its note.",
                Download::RobustnessCsv => "Each run's value and rank under each variation on the robustness page.",
            };
            vec![files_cell(site.downloads.routes(file)), Cell::new(holds)]
        };
        let schema = |&kind: &SchemaKind| {
            let describes = match kind {
                SchemaKind::Truth => "A fixture's truth.json.",
                SchemaKind::Run => "A run's run.json.",
                SchemaKind::Findings => "A scan in the native format.",
                SchemaKind::Scores => "scores.json.",
            };
            vec![named(Route::Schema(kind)).into(), Cell::new(describes)]
        };
        let verdicts = |fixture: &'a Fixture| {
            let name = Cell::new(&fixture.title).linked(site.catalog.fixture_href(fixture.id));
            vec![name, files_cell(site.downloads.verdict_routes(fixture))]
        };
        let columns = |name, text| [Column::name(name), Column::text(text)];
        Self {
            provenance: provenance(site.scorecard),
            scores: Table::new(
                "Scores and labels",
                columns("File", "What it holds"),
                Download::VARIANTS.iter().map(download),
            ),
            verdicts: Table::new("Verdicts", columns("Fixture", "Files"), site.workspace.fixtures.iter().map(verdicts)),
            schemas: Table::new("Schemas", columns("Schema", "Describes"), SchemaKind::VARIANTS.iter().map(schema)),
        }
    }
}

/// The parts of a download.
pub(super) fn files_cell<'a>(routes: impl Iterator<Item = Route<'a>>) -> Cell<'a> {
    Body::Links(routes.map(named).collect()).into()
}

fn named(route: Route<'_>) -> Link<'_> {
    Link::new(folder_and_name(&route.to_string()).1, route)
}
