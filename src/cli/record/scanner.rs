//! Runs the command from the command line, and no other, in a copy of a fixture's source.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::command;
use super::local_paths::LocalPaths;
use crate::cli::console;
use crate::load::{self, Disk};
use crate::model::Fixture;
use crate::problem::Problem;
use crate::text;

const OUTPUT: &str = "{output}";
const STDERR_LINES_SHOWN: usize = 5;

/// Set by Ctrl-C, or when the program cannot be started at all.
static STOP: AtomicBool = AtomicBool::new(false);

/// A command, ready to run on any fixture.
pub(super) struct Scanner {
    program: PathBuf,
    words: Vec<String>,
    timeout: Option<Duration>,
    local_paths: LocalPaths,
}

/// A trial that ran to its end.
pub(super) struct Attempt {
    /// Without local paths.
    pub text: String,
    pub exit_code: i32,
    pub seconds: f64,
}

impl Scanner {
    /// `words` is not empty.
    pub(super) fn new(words: &[String], timeout: Option<Duration>, workspace: &Path) -> Result<Self, Problem> {
        ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))
            .map_err(|error| Problem::new(format!("cannot listen for Ctrl-C: {error}"), "run the command again"))?;
        // `./scan.sh` is meant from here, and must never be a file of the fixture.
        let program = Path::new(&words[0]);
        let program = std::path::absolute(program)
            .ok()
            .filter(|_| program.components().count() > 1)
            .unwrap_or_else(|| program.into());
        Ok(Self { program, words: words.into(), timeout, local_paths: LocalPaths::new(words, workspace) })
    }

    pub(super) fn shown_command(&self) -> String {
        command::shown(&self.words, &self.local_paths)
    }

    pub(super) fn cannot_go_on(&self) -> bool {
        STOP.load(Ordering::Relaxed)
    }

    /// Each trial has a fresh copy of the source, and leaves what it wrote in `scratch`.
    pub(super) fn attempt(
        &self,
        disk: Disk<'_>,
        fixture: &Fixture,
        scratch: &Path,
        trial: u32,
    ) -> Result<Attempt, Problem> {
        let copy = scratch_folder()?;
        load::copy_source(disk, fixture, copy.path())?;
        let [output, stdout, stderr] =
            ["output.json", "stdout", "stderr"].map(|name| scratch.join(format!("{trial}-{name}")));
        let create = |path: &Path| File::create(path).map_err(|error| Problem::io("write", path, &error));
        let mut command = std::process::Command::new(&self.program);
        command.args(self.words[1..].iter().map(|word| word.replace(OUTPUT, &output.to_string_lossy())));
        command.current_dir(copy.path()).env("PWD", copy.path()).env_remove("OLDPWD");
        command.stdin(Stdio::null()).stdout(create(&stdout)?).stderr(create(&stderr)?);

        // As a group, so that a timeout also ends whatever the scanner started.
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let started = Instant::now();
        let mut child = command.spawn().map_err(|error| {
            STOP.store(true, Ordering::Relaxed);
            Problem::new(
                format!("cannot run `{}`: {error}", self.words[0]),
                "install it or give its path, and pass its arguments as separate words",
            )
        })?;
        let status = self.wait(&mut *child, started);
        let seconds = started.elapsed().as_secs_f64();
        let _ = child.kill();
        let status = status?;
        let exit_code = status.code().ok_or_else(|| {
            Problem::new(format!("the scanner was killed ({status})"), "see its output for the cause")
        })?;

        let written = if self.words.iter().any(|word| word.contains(OUTPUT)) { &output } else { &stdout };
        let bytes = if written.exists() { load::scan::bytes(written, "the scanner's output")? } else { Vec::new() };
        if bytes.trim_ascii().is_empty() {
            refuse_stray_report(&stdout, copy.path(), fixture)?;
        }
        Ok(Attempt {
            text: self.local_paths.with_folders(copy.path(), scratch).hidden(&text::decode(&bytes)),
            exit_code,
            seconds,
        })
    }

    fn wait(&self, child: &mut dyn ChildWrapper, started: Instant) -> Result<ExitStatus, Problem> {
        loop {
            if STOP.load(Ordering::Relaxed) {
                return Err(Problem::new("interrupted", "run the same command again to go on from here"));
            }
            if let Some(status) = child.try_wait().map_err(|error| Problem::io("wait for", &self.program, &error))? {
                return Ok(status);
            }
            if let Some(timeout) = self.timeout.filter(|timeout| started.elapsed() > *timeout) {
                return Err(Problem::new(
                    format!("the scanner timed out after {} s", timeout.as_secs_f64()),
                    "allow it longer with `--timeout`",
                ));
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// Its name has no leading dot, since scanners pass over hidden folders.
pub(super) fn scratch_folder() -> Result<TempDir, Problem> {
    TempDir::with_prefix("codesecbench-")
        .map_err(|error| Problem::io("create a folder in", &std::env::temp_dir(), &error))
}

/// Some tools write nothing for a clean scan, but so does one that was told to write elsewhere.
fn refuse_stray_report(stdout: &Path, copy: &Path, fixture: &Fixture) -> Result<(), Problem> {
    let has_findings = |path: &Path| {
        let report = load::scan::bytes(path, "").and_then(|bytes| load::scan::report(&bytes, "", None));
        report.is_ok_and(|(_, report)| !report.findings.is_empty())
    };
    if has_findings(stdout) {
        let message = format!("the scanner wrote its findings to stdout, and not to the file that {OUTPUT} stands for");
        return Err(Problem::new(message, format!("check the option that names the file, or leave {OUTPUT} out")));
    }
    let files = WalkDir::new(copy).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let mut names = files
        .filter_map(|entry| Some(load::path::normalised(&entry.path().strip_prefix(copy).ok()?.to_string_lossy())));
    let known = fixture.known_files();
    match names.find(|name| !known.contains(&name.as_str()) && has_findings(&copy.join(name))) {
        Some(name) => Err(Problem::new(
            format!("the scanner wrote its findings to `{name}`"),
            format!("put {OUTPUT} in the command where it names that file"),
        )),
        None => Ok(()),
    }
}

/// Shows the end of a trial's stderr.
pub(super) fn show_stderr(scratch: &Path, trial: u32) {
    let stderr = fs::read(scratch.join(format!("{trial}-stderr"))).unwrap_or_default();
    let stderr = text::decode(&stderr);
    let lines: Vec<&str> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    for line in &lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..] {
        console::status(&format!("      | {}", text::shortened(line, 200)));
    }
}

/// Shows what a bad trial said, and keeps whatever the scanner wrote.
pub(super) fn explained(mut problem: Problem, fixture: &str, scratch: TempDir, trial: u32) -> Problem {
    show_stderr(scratch.path(), trial);
    let mut files = fs::read_dir(scratch.path()).into_iter().flatten().flatten();
    if files.any(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 0)) {
        console::status(&format!("      What the scanner wrote is kept in {}", scratch.keep().display()));
    }
    problem.message = format!("nothing was stored for `{fixture}`: {}", problem.message);
    problem
}
