//! The JSON Schemas, generated from the types that read and write each kind of file.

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
        SchemaKind::Scores => schema_for!(ScoresFile<'_>),
    };
    format!("{:#}\n", schema.as_value())
}
