//! Writes a small workspace to start from.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::create_folder;
use crate::load::{CORPUS, RESULTS};
use crate::problem::Problem;
use crate::route::SchemaKind;

macro_rules! starter_files {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../templates/starter/", $path)))),*] };
}

const FILES: [(&str, &str); 6] = starter_files!(
    "codesecbench.toml",
    "corpus/sample/truth.json",
    "corpus/sample/source/app.py",
    "corpus/sample/source/known_safe.py",
    "results/sample/run.json",
    "results/sample/sample.json"
);

/// Each file's path, and whether it was written: one that is already there is kept as it is.
pub(crate) fn write(root: &Path) -> Result<Vec<(&'static str, bool)>, Problem> {
    // Made-up results must never join real ones.
    for folder in [CORPUS, RESULTS].map(|name| root.join(name)) {
        if fs::read_dir(&folder).into_iter().flatten().flatten().any(|entry| entry.path().is_dir()) {
            let message = format!("{} already has something in it", folder.display());
            return Err(Problem::new(
                message,
                "`init` starts a new workspace: name another folder, or run `codesecbench check` on this one",
            ));
        }
    }
    let schema = crate::export::schema(SchemaKind::Truth);
    let generated = [("corpus/schema.json", schema.as_str()), (".gitignore", "/site/\n")];
    let create = |(name, text): (&'static str, &str)| {
        let path = root.join(name);
        create_folder(path.parent().unwrap_or(root))?;
        match fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => Ok((name, true)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok((name, false)),
            Err(error) => Err(Problem::io("write", &path, &error)),
        }
    };
    FILES.into_iter().chain(generated).map(create).collect()
}
