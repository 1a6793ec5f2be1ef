//! The JSON Schemas, generated from the types that read and write each kind of file.

use schemars::generate::SchemaSettings;
use schemars::schema_for;

use super::ScoresFile;
use crate::load::TruthFile;
use crate::load::formats::NativeScan;
use crate::model::RunInfo;
use crate::route::SchemaKind;

pub(crate) fn schema(kind: SchemaKind) -> String {
    let schema = match kind {
        SchemaKind::Truth => schema_for!(TruthFile<'_>),
        SchemaKind::Run => schema_for!(RunInfo),
        SchemaKind::Findings => schema_for!(NativeScan<'_>),
        // This file is written, not read: a key is required only if it is always written.
        SchemaKind::Scores => {
            SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<ScoresFile<'_>>()
        }
    };
    format!("{:#}\n", schema.as_value())
}
