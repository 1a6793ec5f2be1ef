//! The data page.

use super::home::provenance;
use super::schema::SchemaKind;
use super::table::{Cell, Column, Table};
use super::{Link, Site};
use crate::urls;

/// The data page.
pub(crate) struct DownloadsPage {
    pub provenance: String,
    pub scores: Table,
    pub verdicts: Table,
    pub schemas: Table,
}

impl DownloadsPage {
    pub(crate) fn new(site: &Site<'_>) -> Self {
        let catalog = &site.catalog;
        let file = |path: &str, holds: &str| {
            vec![Cell::new(path.rsplit('/').next().unwrap_or(path)).linked(path), Cell::new(holds)]
        };
        let columns = || ["File", "What it holds"].map(Column::text);
        let scores = [
            file(
                urls::SCORES_JSON,
                "Each run's counts, metrics and intervals: overall, and by fixture, language and category.",
            ),
            file(urls::SCORES_CSV, "The same counts and metrics, with a line for each run and slice."),
            file(urls::LABELS_CSV, "Every row of every fixture, with its note."),
        ];
        let verdicts = catalog.workspace.fixtures.iter().zip(&catalog.fixtures).map(|(fixture, card)| {
            let links = ["json", "csv"].map(|kind| Link::new(kind.to_uppercase(), urls::verdicts(&fixture.name, kind)));
            vec![Cell::new(&card.link.text).linked(&card.link.href), Cell { links: links.into(), ..Cell::default() }]
        });
        let schemas = SchemaKind::all().map(|kind| file(&kind.path(), &kind.description()));
        Self {
            provenance: provenance(catalog),
            scores: Table::new("Scores and labels", columns(), scores),
            verdicts: Table::new("Verdicts", ["Fixture", "Files"].map(Column::text), verdicts),
            schemas: Table::new("Schemas", ["Schema", "Describes"].map(Column::text), schemas),
        }
    }
}
