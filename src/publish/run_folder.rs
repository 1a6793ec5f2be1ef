//! Stores recorded scans in their run's folder, for one `record` at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use walkdir::WalkDir;

use super::{create_folder, draft_of, open_lock, refuse_symlink, remove, write_draft};
use crate::load::{RESULTS, RUN_FILE};
use crate::problem::Problem;

/// One trial's output, ready to store.
pub(crate) struct Output {
    pub text: String,
    pub extension: &'static str,
}

/// A fixture's new scan, and the files of the scan that it replaces.
pub(crate) struct Replacement<'a> {
    pub fixture: &'a str,
    pub trials: &'a [Output],
    pub old_files: Vec<PathBuf>,
}

/// A run's folder, which no other `record` writes to until this is dropped. It is made with the first scan.
pub(crate) struct RunFolder {
    path: PathBuf,
    lock_path: PathBuf,
    _lock: Handle,
}

impl RunFolder {
    /// Calls `on_wait` before it waits for another `record`.
    pub(crate) fn lock(workspace: &Path, run: &str, on_wait: impl Fn()) -> Result<Self, Problem> {
        let results = workspace.join(RESULTS);
        refuse_symlink(&results)?;
        create_folder(&results)?;
        let lock_path = results.join(format!(".{run}.lock"));
        let folder = loop {
            let lock =
                wait_for(open_lock(&lock_path)?, &on_wait).map_err(|error| Problem::io("lock", &lock_path, &error))?;
            // The last holder removes the file, and a lock on a removed file keeps nobody out.
            if Handle::from_path(&lock_path).is_ok_and(|named| named == lock) {
                break Self { path: results.join(run), lock_path, _lock: lock };
            }
        };
        folder.refuse_symlinks()?;
        Ok(folder)
    }

    /// Anywhere on the way to a scan or to `run.json`.
    pub(crate) fn refuse_symlinks(&self) -> Result<(), Problem> {
        self.path.ancestors().take(2).try_for_each(refuse_symlink)?;
        let walk = WalkDir::new(&self.path).min_depth(1).max_depth(2).into_iter();
        let entries = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.flatten().try_for_each(|entry| refuse_symlink(entry.path()))
    }

    /// Nothing stored is touched until every new file is on the disk, so a full disk changes nothing.
    pub(crate) fn store(&self, scans: &[Replacement<'_>], run_file: &str) -> Result<(), Problem> {
        let mut files: Vec<(PathBuf, &str)> = scans.iter().flat_map(|scan| self.files_of(scan)).collect();
        // Last, so that it never vouches for a scan that is not there.
        files.push((self.path.join(RUN_FILE), run_file));
        let stored = put_in_place(&files).and_then(|()| remove_replaced(scans, &files));

        for (path, _) in &files {
            let _ = fs::remove_file(draft_of(path));
        }
        // A folder goes only if nothing is left in it.
        for folder in scans.iter().map(|scan| self.path.join(scan.fixture)).chain([self.path.clone()]) {
            let _ = fs::remove_dir(folder);
        }
        stored
    }

    fn files_of<'a>(&self, scan: &Replacement<'a>) -> Vec<(PathBuf, &'a str)> {
        let path = |number: usize, extension: &str| match scan.trials.len() {
            1 => self.path.join(format!("{}.{extension}", scan.fixture)),
            _ => self.path.join(scan.fixture).join(format!("{number}.{extension}")),
        };
        (1..).zip(scan.trials).map(|(number, trial)| (path(number, trial.extension), trial.text.as_str())).collect()
    }
}

impl Drop for RunFolder {
    /// `results/` is committed, so the lock does not stay in it.
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock_path);
    }
}

fn wait_for(lock: File, on_wait: impl Fn()) -> std::io::Result<Handle> {
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            on_wait();
            lock.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Handle::from_file(lock)
}

fn put_in_place(files: &[(PathBuf, &str)]) -> Result<(), Problem> {
    for (path, text) in files {
        path.parent().map(create_folder).transpose()?;
        // Some file systems say that they are full only when asked to sync.
        let written = write_draft(&draft_of(path), text.as_bytes()).and_then(|draft| draft.sync_all());
        written.map_err(|error| Problem::io("write", path, &error))?;
    }
    for (path, _) in files {
        fs::rename(draft_of(path), path).map_err(|error| Problem::io("write", path, &error))?;
    }
    Ok(())
}

fn remove_replaced(scans: &[Replacement<'_>], new_files: &[(PathBuf, &str)]) -> Result<(), Problem> {
    // On macOS and Windows, `chat.JSON` is by now the new `chat.json`.
    let is_new = |old: &Path| new_files.iter().any(|(new, _)| is_same_file(old, new).unwrap_or(old == new));
    let old_files = scans.iter().flat_map(|scan| &scan.old_files);
    old_files.filter(|old| !is_new(old)).try_for_each(|old| remove(old))
}
