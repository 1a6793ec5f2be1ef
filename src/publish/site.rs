//! Writes the site, touching only what a build wrote and only where it changed.
//!
//! A manifest lists the build's own files. It names a file before that file is written, so
//! whenever a build is killed, the next one knows what it may replace and remove.

use std::collections::BTreeSet;
use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Component, Path};

use rayon::prelude::*;

use super::{create_folder, draft_of, replace};
use crate::problem::Problem;
use crate::render::File;

const MANIFEST: &str = ".codesecbench-files";
/// Locked while a build is under way, to keep a second one waiting.
const LOCK: &str = ".codesecbench-lock";

/// What a build did.
pub(crate) struct Written {
    pub files: usize,
    pub changed: usize,
    pub removed: usize,
}

pub(crate) fn write(out: &Path, files: &[File<'_>]) -> Result<Written, Problem> {
    refuse_foreign_folder(out)?;
    create_folder(out)?;
    let lock_path = out.join(LOCK);
    let lock = fs::File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(&lock_path)
        .and_then(|file| file.lock().map(|()| file));
    let lock = lock.map_err(|error| Problem::io("write in", out, &error))?;
    // The lock file is empty between builds, so anything in it was left by one that did not finish.
    let was_cut_short = lock.metadata().is_ok_and(|metadata| metadata.len() > 0);

    let manifest = read_manifest(out)?;
    let old: BTreeSet<&str> = listed(&manifest).collect();
    let new: BTreeSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
    refuse_to_overwrite(out, new.difference(&old).copied())?;
    lock.set_len(1).map_err(|error| Problem::io("write", &lock_path, &error))?;
    if !new.is_subset(&old) {
        write_manifest(out, old.union(&new).copied())?;
    }
    if was_cut_short {
        old.iter().try_for_each(|path| remove(&draft_of(&out.join(path))))?;
    }

    let folders: BTreeSet<&Path> = new.iter().filter_map(|path| Path::new(path).parent()).collect();
    folders.into_iter().try_for_each(|folder| create_folder(&out.join(folder)))?;
    let write_one = |file: &File<'_>| {
        let (path, bytes) = (out.join(&file.path), (file.render)());
        if old.contains(file.path.as_str()) && holds(&path, &bytes).unwrap_or(false) {
            return Ok(0);
        }
        replace(&path, &bytes).map(|()| 1)
    };
    let changed = files.par_iter().map(write_one).sum::<Result<usize, Problem>>()?;

    let stale: Vec<&&str> = old.difference(&new).collect();
    for path in &stale {
        remove(&out.join(path))?;
        // This fails, as it should, at the first folder that still holds something.
        let _ = Path::new(path).ancestors().skip(1).try_for_each(|folder| fs::remove_dir(out.join(folder)));
    }
    if !stale.is_empty() {
        write_manifest(out, new.iter().copied())?;
    }
    lock.set_len(0).map_err(|error| Problem::io("write", &lock_path, &error))?;
    Ok(Written { files: files.len(), changed, removed: stale.len() })
}

/// Compares a piece at a time, which stays in the processor's cache and stops at the first difference.
fn holds(path: &Path, bytes: &[u8]) -> std::io::Result<bool> {
    let mut file = fs::File::open(path)?;
    if file.metadata()?.len() != bytes.len() as u64 {
        return Ok(false);
    }
    let mut stored = [0; 1 << 15];
    for piece in bytes.chunks(stored.len()) {
        file.read_exact(&mut stored[..piece.len()])?;
        if stored[..piece.len()] != *piece {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The paths of the files that a build wrote in `out`.
pub(crate) fn files_in(out: &Path) -> BTreeSet<String> {
    listed(&read_manifest(out).unwrap_or_default()).map(String::from).collect()
}

fn read_manifest(out: &Path) -> Result<String, Problem> {
    let path = out.join(MANIFEST);
    match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        read => read.map_err(|error| Problem::io("read", &path, &error)),
    }
}

/// A line that no build could have written is not believed, since these files get removed.
fn listed(manifest: &str) -> impl Iterator<Item = &str> {
    let is_plain =
        |part: Component<'_>| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    manifest.lines().filter(move |line| !line.is_empty() && Path::new(line).components().all(is_plain))
}

fn write_manifest<'a>(out: &Path, paths: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
    replace(&out.join(MANIFEST), paths.flat_map(|path| [path, "\n"]).collect::<String>().as_bytes())
}

fn remove(path: &Path) -> Result<(), Problem> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Problem::io("remove", path, &error)),
        _ => Ok(()),
    }
}

fn refuse_foreign_folder(out: &Path) -> Result<(), Problem> {
    let mut names =
        fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    match names.find(|name| !name.starts_with('.') && name != "CNAME") {
        Some(name) if !out.join(MANIFEST).exists() => Err(Problem::new(
            format!("{} holds files that no build wrote, such as `{name}`", out.display()),
            "choose an empty or new folder with `--out`, or empty this one yourself",
        )),
        _ => Ok(()),
    }
}

fn refuse_to_overwrite<'a>(out: &Path, paths: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
    // Most paths are in a folder that is not there yet, which one look settles.
    let present: BTreeSet<_> =
        fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.file_name().to_ascii_lowercase()).collect();
    let mut in_reach = paths
        .filter(|path| Path::new(path).iter().next().is_some_and(|top| present.contains(top)))
        .map(|path| out.join(path));
    match in_reach.find(|path| path.symlink_metadata().is_ok()) {
        Some(path) => Err(Problem::new(
            format!("the site now has a file at {}, but no build wrote the one that is there", path.display()),
            "move that file away",
        )),
        None => Ok(()),
    }
}
