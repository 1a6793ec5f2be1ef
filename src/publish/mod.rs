//! All writes to the user's folders: the site, a recorded scan, and a new workspace.

pub(crate) mod scan;
pub(crate) mod site;
pub(crate) mod starter;

use std::fs;
use std::path::{Path, PathBuf};

use crate::problem::Problem;

/// Where a file is written before it takes its name. The name is fixed, so that a later command can
/// clear up after one that was killed, and starts with a dot, so that nothing reads it.
fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.draft", path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Leaves the old file or the new, never a part of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let draft = draft_of(path);
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        Problem::io("write", path, &error)
    })
}

fn create_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path).map_err(|error| Problem::io("create", path, &error))
}
