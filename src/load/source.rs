//! Reads a fixture's `source/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{CORPUS, Disk, path};
use crate::model::{Fixture, Source, SourceFile};
use crate::problem::Problem;
use crate::text;

const LARGEST_WITH_EXCERPTS: usize = 2 << 20;

/// The source in a fixture's `folder`, if it has any. A dot-file is shown only if `is_labelled`.
pub(super) fn read(
    disk: Disk<'_>,
    folder: &str,
    is_labelled: impl Fn(&str) -> bool,
) -> Result<Option<Source>, Problem> {
    let folder = format!("{folder}/source");
    if disk.locate(&folder).is_symlink() {
        return Err(Problem::new(
            "the source is a symlink, which could lead anywhere on this machine",
            "put a copy of the code here",
        )
        .in_file(folder));
    }
    let files = files_under(&disk.locate(&folder))?;
    if files.is_empty() {
        return Ok(None);
    }
    let mut source = Source::default();
    let mut digest = Sha256::new();
    for (name, location) in files {
        let is_hidden = name.split('/').any(|part| part.starts_with('.'));
        if is_hidden && !is_labelled(&name) {
            source.hidden_files.push(name);
            continue;
        }
        let bytes = fs::read(&location).map_err(|error| Problem::io("read", &location, &error))?;
        let text = text::decode(&bytes).replace("\r\n", "\n");
        if !is_hidden {
            digest.update(format!("{name}\0{}\0", text.len()));
            digest.update(&text);
        }
        let line_count = u32::try_from(text.lines().count()).unwrap_or(u32::MAX);
        let is_shown = bytes.len() <= LARGEST_WITH_EXCERPTS && !text.contains('\0');
        source.files.insert(name, SourceFile { line_count, text: is_shown.then_some(text) });
    }
    source.digest = text::digest(digest);
    Ok((!source.files.is_empty()).then_some(source))
}

/// By normalised path. Symlinks are left out, since they could lead anywhere on this machine.
fn files_under(folder: &Path) -> Result<BTreeMap<String, PathBuf>, Problem> {
    let mut files = BTreeMap::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    let walk = WalkDir::new(folder).into_iter();
    for entry in walk.filter_entry(|entry| entry.file_name() != "node_modules" && entry.file_name() != ".git") {
        let entry = entry.map_err(|error| Problem::io("read", folder, &error.into()))?;
        if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(folder)) {
            files.insert(path::normalised(&name.to_string_lossy()), entry.into_path());
        }
    }
    Ok(files)
}

/// Copies a fixture's source for a scanner to work in: dot-files too, and nothing that leads out of it.
pub(crate) fn copy_source(disk: Disk<'_>, fixture: &Fixture, to: &Path) -> Result<(), Problem> {
    let folders = disk.list(CORPUS, &mut Default::default());
    for folder in folders.iter().filter(|folder| folder.name == fixture.name) {
        for (name, from) in files_under(&disk.locate(&folder.path).join("source"))? {
            let copy = to.join(name);
            let copied = fs::create_dir_all(copy.parent().unwrap_or(to)).and_then(|()| fs::copy(&from, &copy));
            copied.map_err(|error| Problem::io("copy", &from, &error))?;
        }
    }
    Ok(())
}
