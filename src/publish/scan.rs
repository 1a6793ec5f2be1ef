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

/// Puts `trials` in the place of the `old` files or folders, which are removed only once the new
/// scan is whole. `run.json` goes last, so that it never vouches for a scan that is not there.
pub(crate) fn store(
    folder: &Path,
    fixture: &str,
    trials: &[Output],
    old: &[PathBuf],
    run_file: &str,
) -> Result<(), Problem> {
    create_folder(folder)?;
    let new = match trials {
        [only] => {
            let path = folder.join(format!("{fixture}.{}", only.extension));
            // A name that differs only in case is the same file on macOS and Windows.
            for same in old.iter().filter(|old| **old != path && old.as_os_str().eq_ignore_ascii_case(&path)) {
                fs::rename(same, &path).map_err(|error| Problem::io("rename", same, &error))?;
            }
            replace(&path, only.text.as_bytes())?;
            path
        }
        _ => store_trials(&folder.join(fixture), trials)?,
    };
    for path in old.iter().filter(|old| !old.as_os_str().eq_ignore_ascii_case(&new)) {
        let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        removed.map_err(|error| Problem::io("remove", path, &error))?;
    }
    replace(&folder.join(RUN_FILE), run_file.as_bytes())
}

fn store_trials(path: &Path, trials: &[Output]) -> Result<PathBuf, Problem> {
    let (draft, set_aside) = (draft_of(path), draft_of(&draft_of(path)));
    let _ = fs::remove_dir_all(&draft);
    create_folder(&draft)?;
    for (number, trial) in (1..).zip(trials) {
        replace(&draft.join(format!("{number}.{}", trial.extension)), trial.text.as_bytes())?;
    }
    if path.exists() {
        let _ = fs::remove_dir_all(&set_aside);
        fs::rename(path, &set_aside).map_err(|error| Problem::io("replace", path, &error))?;
    }
    fs::rename(&draft, path).map_err(|error| Problem::io("write", path, &error))?;
    let _ = fs::remove_dir_all(&set_aside);
    Ok(path.into())
}
