//! The list of the files that a build wrote, which tells them from the user's own.
//!
//! It names a file before that file is written, so whenever a build is killed, the next one knows
//! what it may replace and remove.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use super::{refuse_symlink, replace};
use crate::problem::Problem;

const NAME: &str = ".codesecbench-files";

pub(super) struct Manifest(String);

impl Manifest {
    /// Nothing where no build has written to `out`.
    pub(super) fn read(out: &Path) -> Result<Option<Self>, Problem> {
        let path = out.join(NAME);
        refuse_symlink(&path)?;
        match fs::read_to_string(&path) {
            Ok(text) => Ok(Some(Self(text))),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(Problem::io("read", &path, &error)),
        }
    }

    /// A line that no build could have written is not believed, since these files get removed.
    pub(super) fn paths(&self) -> BTreeSet<&str> {
        let is_plain =
            |part: Component<'_>| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        self.0.lines().filter(|line| !line.is_empty() && Path::new(line).components().all(is_plain)).collect()
    }

    pub(super) fn write<'a>(out: &Path, paths: impl Iterator<Item = &'a &'a str>) -> Result<(), Problem> {
        let text: String = paths.flat_map(|path| [path, "\n"]).collect();
        replace(&out.join(NAME), text.as_bytes())
    }
}
