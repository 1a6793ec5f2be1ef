//! Files that the program wrote for itself to read later: an edition's, and held-out totals.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::problem::{Position, Problem};

/// `remedy` says how to get the file back as it was written.
pub(super) fn parse<T: DeserializeOwned>(path: &str, text: &str, remedy: &str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let message = if error.is_eof() { "the file is cut off" } else { "the file is not as codesecbench wrote it" };
        Problem::new(message, remedy).at(Position::line(path, Some(error.line().max(1))))
    })
}

/// Looks at the version alone, since the rest of a newer file may have any shape.
pub(super) fn check_format(path: &str, text: &str, newest: u32, remedy: &str) -> Result<(), Problem> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Versioned {
        format_version: u32,
    }
    let Versioned { format_version } = parse(path, text, remedy)?;
    if format_version > newest {
        let message = format!("the file is in format {format_version}, and this release reads up to {newest}");
        return Err(Problem::new(message, "install a newer codesecbench").in_file(path));
    }
    Ok(())
}
