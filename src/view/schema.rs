//! The JSON Schemas of the files that are read and written.

use clap::ValueEnum;
use schemars::{Schema, schema_for};

use super::export::ScoresFile;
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

    pub(super) fn description(self) -> String {
        self.to_possible_value()
            .unwrap_or_default()
            .get_help()
            .map(|help| format!("{help}.").replace('`', ""))
            .unwrap_or_default()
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
