//! The data page, and the schemas that it offers.

use clap::ValueEnum;
use schemars::{Schema, schema_for};

use super::export::ScoresFile;
use super::leaderboard::provenance;
use super::table::{Cell, Column, Table};
use super::{Link, Site};
use crate::load::TruthFile;
use crate::load::formats::NativeScan;
use crate::model::RunInfo;
use crate::urls;

/// A kind of file that has a JSON Schema.
#[derive(Debug, Clone, Copy, ValueEnum)]
pub(crate) enum SchemaKind {
    /// A fixture's truth.json
    Truth,
    /// A run's run.json
    Run,
    /// A scan in the native format
    Findings,
    /// The output of `score --json`
    Scores,
}

impl SchemaKind {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    pub(crate) fn path(self) -> String {
        urls::schema(self.to_possible_value().unwrap_or_default().get_name())
    }

    /// Generated from the types that read and write the file.
    pub(crate) fn json(self) -> String {
        let schema: Schema = match self {
            Self::Truth => schema_for!(TruthFile<'_>),
            Self::Run => schema_for!(RunInfo),
            Self::Findings => schema_for!(NativeScan<'_>),
            Self::Scores => schema_for!(ScoresFile<'_>),
        };
        format!("{:#}\n", schema.as_value())
    }
}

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
        let schemas = SchemaKind::all().map(|kind| {
            let value = kind.to_possible_value().unwrap_or_default();
            file(&kind.path(), &value.get_help().map(|help| format!("{help}.").replace('`', "")).unwrap_or_default())
        });
        Self {
            provenance: provenance(catalog),
            scores: Table::new("Scores and labels", columns(), scores),
            verdicts: Table::new("Verdicts", ["Fixture", "Files"].map(Column::text), verdicts),
            schemas: Table::new("Schemas", ["Schema", "Describes"].map(Column::text), schemas),
        }
    }
}
