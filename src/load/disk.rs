//! The workspace's files, named by their path within it so that no message holds a local path.
//!
//! No symlink is followed, since one could lead anywhere on this machine.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::path;
use crate::problem::{Position, Problem, Problems, line_at};
use crate::text;

pub(crate) const CONFIG: &str = "codesecbench.toml";
pub(crate) const CONTENT: &str = "content";
pub(crate) const CORPUS: &str = "corpus";
pub(crate) const EDITIONS: &str = "editions";
pub(crate) const HELD_OUT: &str = "heldout";
pub(crate) const RESULTS: &str = "results";
pub(crate) const RUN_FILE: &str = "run.json";
/// Everything that a build reads.
pub(crate) const INPUTS: [&str; 6] = [CONFIG, CONTENT, CORPUS, EDITIONS, HELD_OUT, RESULTS];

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
    is_symlink: bool,
}

impl Disk<'_> {
    pub(crate) fn locate(self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub(super) fn refuse_symlink(self, path: &str) -> Result<(), Problem> {
        if self.locate(path).is_symlink() { Err(symlink_problem(path)) } else { Ok(()) }
    }

    pub(super) fn bytes(self, path: &str) -> Result<Vec<u8>, Problem> {
        fs::read(self.locate(path)).map_err(|error| Problem::io("read", path.as_ref(), &error))
    }

    /// The text of a file that someone wrote, with LF line ends. Nothing where there is no such file.
    pub(crate) fn text(self, path: &str) -> Result<Option<String>, Problem> {
        self.refuse_symlink(path)?;
        let bytes = match fs::read(self.locate(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| Problem::io("read", path.as_ref(), &error))?,
        };
        let (decoded, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = text::with_lf(&decoded);
        // UTF-16 without a byte-order mark reads as UTF-8 that is half NULs.
        let fault = if is_malformed { text.find(char::REPLACEMENT_CHARACTER) } else { text.find('\0') };
        let Some(offset) = fault else { return Ok(Some(text)) };
        let problem = Problem::new("the file holds bytes that are not valid text", "save it as UTF-8");
        Err(problem.at(Position::line(path, Some(line_at(&text, offset)))))
    }

    /// What a folder holds, by name. A symlink in it is an error, since leaving it out would move figures.
    pub(super) fn list(self, folder: &str, problems: &mut Problems) -> Vec<Entry> {
        let (symlinks, entries): (Vec<_>, Vec<_>) =
            self.entries(folder, problems).into_iter().partition(|entry| entry.is_symlink);
        symlinks.iter().for_each(|symlink| problems.error(symlink_problem(&symlink.path)));
        entries
    }

    /// What a folder holds, by name, less its symlinks.
    pub(super) fn list_without_symlinks(self, folder: &str, problems: &mut Problems) -> Vec<Entry> {
        self.entries(folder, problems).into_iter().filter(|entry| !entry.is_symlink).collect()
    }

    /// Less dot-files and `README.md`. A missing folder holds nothing.
    fn entries(self, folder: &str, problems: &mut Problems) -> Vec<Entry> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            let (name, kind) = (entry.file_name().to_string_lossy().into_owned(), entry.file_type()?);
            Ok(Entry {
                path: format!("{folder}/{name}"),
                name: path::composed(&name).into(),
                is_folder: kind.is_dir(),
                is_symlink: kind.is_symlink(),
            })
        };
        let read = || match fs::read_dir(self.locate(folder)).and_then(|entries| entries.map(describe).collect()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            listed => listed.map_err(|error| Problem::io("read", folder.as_ref(), &error)),
        };
        let mut entries = problems.accept(self.refuse_symlink(folder).and_then(|()| read())).unwrap_or_default();
        entries.retain(|entry| !path::is_passed_over(&entry.name));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries
    }
}

fn symlink_problem(path: &str) -> Problem {
    let problem = Problem::new(
        "this is a symlink, which could lead anywhere on this machine",
        "put a copy of what it leads to in its place",
    );
    problem.in_file(path)
}
