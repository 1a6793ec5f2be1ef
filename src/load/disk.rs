//! The workspace's files, named by their path within it so that no message holds a local path.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::path;
use crate::problem::{Problem, Problems};
use crate::text;

pub(crate) const CONFIG: &str = "codesecbench.toml";
pub(crate) const CONTENT: &str = "content";
pub(crate) const CORPUS: &str = "corpus";
pub(crate) const RESULTS: &str = "results";
pub(crate) const RUN_FILE: &str = "run.json";
/// Everything that a build reads.
pub(crate) const INPUTS: [&str; 4] = [CONFIG, CONTENT, CORPUS, RESULTS];

/// A workspace's folder.
#[derive(Clone, Copy)]
pub(crate) struct Disk<'a> {
    pub root: &'a Path,
}

/// A file or folder.
pub(super) struct Entry {
    /// With its accents composed, as they are when typed: macOS can store them apart.
    pub name: String,
    /// The path within the workspace.
    pub path: String,
    pub is_folder: bool,
}

impl Disk<'_> {
    pub(crate) fn locate(self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub(super) fn bytes(self, path: &str) -> Result<Vec<u8>, Problem> {
        fs::read(self.locate(path)).map_err(|error| Problem::io("read", path.as_ref(), &error))
    }

    /// A file's text, or nothing where there is no such file.
    pub(crate) fn text(self, path: &str) -> Result<Option<String>, Problem> {
        match fs::read(self.locate(path)) {
            Ok(bytes) => Ok(Some(text::decode(&bytes).into_owned())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Problem::io("read", path.as_ref(), &error)),
        }
    }

    /// What a folder holds, by name, less dot-files and `README.md`. A missing folder holds nothing.
    pub(super) fn list(self, folder: &str, problems: &mut Problems) -> Vec<Entry> {
        let listed = fs::read_dir(self.locate(folder)).and_then(|entries| {
            let described = entries.map(|entry| {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                let kind = entry.file_type()?;
                let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
                Ok(Entry { path: format!("{folder}/{name}"), name: path::composed(&name).into(), is_folder })
            });
            described.collect::<std::io::Result<Vec<Entry>>>()
        });
        let mut entries = listed.unwrap_or_else(|error| {
            if error.kind() != ErrorKind::NotFound {
                problems.error(Problem::io("read", folder.as_ref(), &error));
            }
            Vec::new()
        });
        entries.retain(|entry| !entry.name.starts_with('.') && !entry.name.eq_ignore_ascii_case("README.md"));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries
    }
}
