//! The data page.

use strum::VariantArray;

use super::leaderboard::provenance;
use crate::route::{Download, Encoding, PartNumber, Route, SchemaKind};
use crate::view::Site;
use crate::view::parts::table::{Cell, Column, Link, Table};

/// The data page.
pub(crate) struct DownloadsPage<'a> {
    pub provenance: String,
    pub scores: Table<'a>,
    pub verdicts: Table<'a>,
    pub schemas: Table<'a>,
}

impl<'a> DownloadsPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let catalog = &site.catalog;
        let file = |route: Route<'a>, holds: &str| {
            vec![Cell::new(route.to_string().trim_start_matches("data/")).linked(route), Cell::new(holds)]
        };
        let columns = || ["File", "What it holds"].map(Column::text);
        let scores = [
            file(
                Route::Download(Download::ScoresJson),
                "Each run's counts, metrics and intervals: overall, and by fixture, language and category.",
            ),
            file(
                Route::Download(Download::ScoresCsv),
                "The same counts and metrics, with a line for each run and slice.",
            ),
            file(Route::Download(Download::LabelsCsv), "Every row of every fixture, with its note."),
        ];
        let verdicts = site.workspace.fixtures.iter().map(|fixture| {
            let link = |&kind: &Encoding| Link::new(kind.to_string().to_uppercase(), Route::Verdicts(fixture, kind));
            let links = Encoding::VARIANTS.iter().map(link).collect();
            vec![
                Cell::new(&fixture.title).linked(Route::Fixture(fixture, PartNumber::FIRST)),
                Cell { links, ..Cell::default() },
            ]
        });
        let description = |kind| match kind {
            SchemaKind::Truth => "A fixture's truth.json.",
            SchemaKind::Run => "A run's run.json.",
            SchemaKind::Findings => "A scan in the native format.",
            SchemaKind::Scores => "The output of score --json.",
        };
        let schemas = SchemaKind::VARIANTS.iter().map(|&kind| file(Route::Schema(kind), description(kind)));
        Self {
            provenance: provenance(catalog),
            scores: Table::new("Scores and labels", columns(), scores),
            verdicts: Table::new("Verdicts", ["Fixture", "Files"].map(Column::text), verdicts),
            schemas: Table::new("Schemas", ["Schema", "Describes"].map(Column::text), schemas),
        }
    }
}
