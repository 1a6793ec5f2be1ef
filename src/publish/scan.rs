//! Stores a recorded scan in its run's folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::{create_folder, draft_of, replace};
use crate::load::RUN_FILE;
use crate::problem::Problem;

/// One trial's output, ready to store.
pub(crate) struct Output {
    pub text: String,
    pub extension: &'static str,
}

/// Puts `trials` in the place of the `old` files, which are touched only once every new one is
/// written. `run.json` goes last, so that it never vouches for a scan that is not there.
pub(crate) fn store(
    folder: &Path,
    fixture: &str,
    trials: &[Output],
    old: &[PathBuf],
    run_file: &str,
) -> Result<(), Problem> {
    let path = |(number, trial): (usize, &Output)| match trials.len() {
        1 => folder.join(format!("{fixture}.{}", trial.extension)),
        _ => folder.join(fixture).join(format!("{number}.{}", trial.extension)),
    };
    let new: Vec<PathBuf> = (1..).zip(trials).map(path).collect();
    for (path, trial) in new.iter().zip(trials) {
        create_folder(path.parent().unwrap_or(folder))?;
        fs::write(draft_of(path), &trial.text).map_err(|error| Problem::io("write", path, &error))?;
    }
    // Before the renames: on macOS and Windows, `chat.JSON` would by then be the new `chat.json`.
    for path in old.iter().filter(|old| !new.contains(old)) {
        fs::remove_file(path).map_err(|error| Problem::io("remove", path, &error))?;
    }
    for path in &new {
        fs::rename(draft_of(path), path).map_err(|error| Problem::io("write", path, &error))?;
    }
    // A folder of trials goes only if nothing is left in it.
    let _ = fs::remove_dir(folder.join(fixture));
    replace(&folder.join(RUN_FILE), run_file.as_bytes())
}
