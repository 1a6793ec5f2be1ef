//! All writes to the user's folders: the site, a recorded scan, an edition, and a new workspace.
//!
//! No symlink within those folders is followed, so nothing is written or removed outside them.

pub(crate) mod edition;
mod manifest;
pub(crate) mod out_folder;
pub(crate) mod run_folder;
pub(crate) mod site;
pub(crate) mod starter;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::problem::Problem;

/// Where a file is written before it takes its name. The name is fixed, so that a later command can
/// clear up after one that was killed, and starts with a dot, so that nothing reads it.
fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.draft", path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Whatever has the draft's name is removed rather than written through, as it could be a symlink.
fn write_draft(draft: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = match File::create_new(draft) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            fs::remove_file(draft)?;
            File::create_new(draft)?
        }
        created => created?,
    };
    file.write_all(bytes)?;
    Ok(file)
}

/// Leaves the old file or the new, never a part of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let draft = draft_of(path);
    write_draft(&draft, bytes).and_then(|_| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        Problem::io("write", path, &error)
    })
}

/// A file that is already gone is no error.
fn remove(path: &Path) -> Result<(), Problem> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Problem::io("remove", path, &error)),
        _ => Ok(()),
    }
}

fn create_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path).map_err(|error| Problem::io("create", path, &error))
}

fn refuse_symlink(path: &Path) -> Result<(), Problem> {
    if path.is_symlink() {
        let message = format!("{} is a symlink, and those are never followed", path.display());
        return Err(Problem::new(message, "remove it, or put what it leads to in its place"));
    }
    Ok(())
}

/// Opens a file to lock, and keeps what it holds.
fn open_lock(path: &Path) -> Result<File, Problem> {
    refuse_symlink(path)?;
    let opened = File::options().create(true).truncate(false).write(true).open(path);
    opened.map_err(|error| Problem::io("write in", path.parent().unwrap_or(path), &error))
}
