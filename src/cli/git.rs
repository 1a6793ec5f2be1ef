//! Gets a workspace as it was at a git revision, without touching the repository's own index or files.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::load::{CONFIG, CORPUS, RESULTS};
use crate::problem::Problem;

/// A temporary folder with the settings, corpus and results of `revision`.
pub(super) fn checkout(root: &Path, revision: &str) -> Result<TempDir, Problem> {
    let folder = TempDir::new().map_err(|error| Problem::io("create a folder in", &std::env::temp_dir(), &error))?;
    let git = |within: &Path, arguments: &[&str]| {
        let mut command = Command::new("git");
        command
            .current_dir(within)
            .env("GIT_INDEX_FILE", folder.path().join(".index"))
            .args(arguments)
            .stdin(Stdio::null());
        let output = command.output().map_err(|error| {
            Problem::new(format!("cannot run git: {error}"), "install it, or name a workspace's folder as the base")
        })?;
        if !output.status.success() {
            let message =
                format!("`{revision}` is neither a workspace's folder nor a git revision that has this workspace");
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Problem::new(
                message,
                format!("check the name; git said: {}", said.lines().next().unwrap_or_default()),
            ));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\r', '\n']).to_owned())
    };
    let tree = git(root, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}:./")])?;
    let repository = git(root, &["rev-parse", "--absolute-git-dir"])?;
    let in_folder =
        |arguments: &[&str]| git(folder.path(), &[&["--git-dir", &repository, "--work-tree", "."], arguments].concat());
    let present = in_folder(&["ls-tree", "--name-only", &tree, CONFIG, CORPUS, RESULTS])?;
    if !present.lines().any(|name| name == CORPUS) {
        return Err(Problem::new(format!("there is no `{CORPUS}` folder at `{revision}`"), "name a later revision"));
    }
    in_folder(
        &[vec!["restore", "--ignore-skip-worktree-bits", "--source", &tree, "--"], present.lines().collect()].concat(),
    )?;
    Ok(folder)
}
