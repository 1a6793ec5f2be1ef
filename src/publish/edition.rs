//! Stores a new edition: all of it, or nothing.

use std::fs;
use std::path::Path;

use super::{create_folder, refuse_symlink, write_draft};
use crate::load::EDITIONS;
use crate::problem::Problem;

/// `files` are names and their text.
pub(crate) fn write(root: &Path, name: &str, files: &[(&str, String)]) -> Result<(), Problem> {
    let editions = root.join(EDITIONS);
    refuse_symlink(&editions)?;
    create_folder(&editions)?;
    let folder = editions.join(name);
    let written = tempfile::Builder::new().prefix(".draft").tempdir_in(&editions).and_then(|stage| {
        // A folder of its own has the usual permissions, which a temporary one lacks.
        let draft = stage.path().join(name);
        fs::create_dir(&draft)?;
        for (name, text) in files {
            write_draft(&draft.join(name), text.as_bytes())?.sync_all()?;
        }
        // This fails if another release took the name meanwhile.
        fs::rename(draft, &folder)
    });
    // It goes only if it is empty.
    let _ = fs::remove_dir(&editions);
    written.map_err(|error| Problem::io("write", &folder, &error))
}
