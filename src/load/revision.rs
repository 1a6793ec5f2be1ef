//! Gets a workspace as it was at a git revision, without touching the repository's own index or files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{CONFIG, CORPUS, EDITIONS, HELD_OUT, RESULTS};
use crate::model::Commit;
use crate::problem::Problem;

/// What the figures are made from.
const SCORED: [&str; 4] = [CONFIG, CORPUS, HELD_OUT, RESULTS];
/// How git's listings start the line of a nested repository's commit.
const GITLINK: &str = "160000 commit ";

/// A temporary folder with the settings, corpus, results and editions of `revision`, those in submodules too.
pub(crate) fn checkout(root: &Path, revision: &str) -> Result<TempDir, Problem> {
    let in_workspace = |arguments: &[&str]| {
        git(Command::new("git").current_dir(root).args(arguments), |said| {
            let message = format!(
                "`{revision}` is not a workspace's folder, an edition, or a git revision that has this workspace"
            );
            Problem::new(message, format!("check the name; git said: {said}"))
        })
    };
    let tree = in_workspace(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}:./")])?;
    let git_dir = in_workspace(&["rev-parse", "--absolute-git-dir"])?;

    let copy = TempDir::new().map_err(|error| Problem::io("create a folder in", &std::env::temp_dir(), &error))?;
    let base = Base { root, revision, copy: copy.path() };
    base.restore(
        &Repository { git_dir: git_dir.into(), folder: PathBuf::new() },
        &tree,
        &[&SCORED[..], &[EDITIONS]].concat(),
    )?;
    for folder in nested_repositories(root).filter(|folder| !copy.path().join(folder).exists()) {
        // A submodule that was added since is new. Of one that git does not track, nothing is known.
        if in_workspace(&["ls-files", "--", &folder.to_string_lossy()])?.is_empty() {
            return Err(base.cannot_see(&folder, "add it to this repository with `git submodule add`"));
        }
    }
    if !copy.path().join(CORPUS).exists() {
        return Err(Problem::new(format!("there is no `{CORPUS}` folder at `{revision}`"), "name a later revision"));
    }
    Ok(copy)
}

/// Nothing outside a git repository, or in one that has none of the workspace.
pub(crate) fn current(root: &Path) -> Option<Commit> {
    let ask = |arguments: &[&str]| {
        let mut command = Command::new("git");
        command.current_dir(root).arg("--no-optional-locks").args(arguments);
        git(&mut command, |said| Problem::new(said, "")).ok()
    };
    ask(&["rev-parse", "--verify", &format!("HEAD:./{CORPUS}")])?;
    let changes = ask(&[&["status", "--porcelain", "--"][..], &SCORED].concat())?;
    Some(Commit { hash: ask(&["rev-parse", "HEAD"])?, had_uncommitted_changes: !changes.is_empty() })
}

struct Repository {
    git_dir: PathBuf,
    /// Where its files are within the workspace.
    folder: PathBuf,
}

/// The workspace at `root`, being copied as it was at `revision`.
struct Base<'a> {
    root: &'a Path,
    revision: &'a str,
    copy: &'a Path,
}

impl Base<'_> {
    /// Copies what `tree` has of `paths`, and then each repository nested in them.
    fn restore(&self, repository: &Repository, tree: &str, paths: &[&str]) -> Result<(), Problem> {
        let in_copy = |arguments: &[&str], paths: &[&str]| {
            let mut command = Command::new("git");
            command.current_dir(self.copy.join(&repository.folder));
            command.env("GIT_INDEX_FILE", self.copy.join(&repository.folder).join(".index"));
            command.arg("--git-dir").arg(&repository.git_dir).args(["--work-tree", ".", "--literal-pathspecs"]);
            git(command.args(arguments).arg("--").args(paths), |said| {
                self.cannot_see(&repository.folder, &format!("fetch the rest of its history; git said: {said}"))
            })
        };
        let names = in_copy(&["ls-tree", "-z", "--name-only", tree], paths)?;
        let present: Vec<&str> = names.split_terminator('\0').collect();
        if present.is_empty() {
            return Ok(());
        }
        in_copy(&["restore", "--ignore-skip-worktree-bits", "--no-recurse-submodules", "--source", tree], &present)?;

        let listing = in_copy(&["ls-tree", "-z", "-r", tree], &present)?;
        for (commit, path) in listing.split('\0').filter_map(|line| line.strip_prefix(GITLINK)?.split_once('\t')) {
            self.restore(&self.nested_at(repository.folder.join(path))?, commit, &["."])?;
        }
        Ok(())
    }

    fn nested_at(&self, folder: PathBuf) -> Result<Repository, Problem> {
        match std::path::absolute(self.root.join(&folder).join(".git")) {
            Ok(git_dir) if is_repository(self.root, &folder) => Ok(Repository { git_dir, folder }),
            _ => Err(self.cannot_see(&folder, "check it out with `git submodule update --init --recursive`")),
        }
    }

    fn cannot_see(&self, folder: &Path, remedy: &str) -> Problem {
        let what = match folder.file_name() {
            Some(_) => format!("the nested repository `{}`", folder.display()),
            None => "the workspace".into(),
        };
        Problem::new(
            format!("cannot see {what} as it was at `{}`", self.revision),
            format!("name a copy of the workspace as the base, or {remedy}"),
        )
    }
}

/// Those of `corpus/`, `results/`, the fixtures and the runs that are repositories of their own.
fn nested_repositories(root: &Path) -> impl Iterator<Item = PathBuf> {
    let with_children = move |top: &'static str| {
        let entries = fs::read_dir(root.join(top)).into_iter().flatten().flatten();
        let children = entries.map(move |entry| Path::new(top).join(entry.file_name()));
        [PathBuf::from(top)].into_iter().chain(children)
    };
    let tops = [CORPUS, RESULTS].into_iter().filter(|top| !root.join(top).is_symlink());
    tops.flat_map(with_children).filter(|folder| is_repository(root, folder))
}

/// Never by way of a symlink.
fn is_repository(root: &Path, folder: &Path) -> bool {
    let git_dir = folder.join(".git");
    let mut steps = git_dir.ancestors().filter(|step| step.file_name().is_some());
    steps.all(|step| !root.join(step).is_symlink()) && root.join(&git_dir).exists()
}

/// What git printed. `refused` is given the first line of its complaint.
fn git(command: &mut Command, refused: impl FnOnce(&str) -> Problem) -> Result<String, Problem> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        Problem::new(format!("cannot run git: {error}"), "install it, or name a workspace's folder as the base")
    })?;
    if !output.status.success() {
        return Err(refused(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\r', '\n']).to_owned())
}
