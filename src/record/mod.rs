//! Runs a scanner on each fixture and stores what it wrote.
//!
//! Nothing is lost on the way: a stored scan gives way only to a good one, and a new scan that
//! cannot be stored is left in a temporary folder.

mod command;
mod description;
mod local_paths;
mod plan;
mod run_file;
mod scan;
mod scanner;

use std::path::Path;
use std::time::Duration;

pub(crate) use description::Description;
use plan::{Plan, StoredScans, Storing};
use run_file::RunFile;
use scan::NewScan;
use scanner::Scanner;

use crate::load::{self, Disk, RESULTS};
use crate::model::Workspace;
use crate::problem::{Problem, Problems};
use crate::publish::run_folder::{Replacement, RunFolder};
use crate::text::counted;

/// What to record.
pub(crate) struct Request {
    /// The run's folder name.
    pub run: String,
    /// The names of the only fixtures to scan. With none, all that the run reads are.
    pub fixtures: Vec<String>,
    pub trials: u32,
    pub timeout: Option<Duration>,
    /// Whether stored scans are replaced.
    pub force: bool,
    /// The user says that the scanner writes nothing when it finds nothing.
    pub empty_is_clean: bool,
    /// The scanner and its arguments. It is not empty.
    pub command: Vec<String>,
    pub description: Description,
}

/// Shows a line of progress.
type Say = fn(&str);

/// Fails if it cannot start. What goes wrong with a scan is added to `problems`, and the rest go on.
pub(crate) fn run(
    root: &Path,
    workspace: &Workspace,
    request: &Request,
    say: Say,
    problems: &mut Problems,
) -> Result<(), Problems> {
    let disk = Disk { root };
    load::check_run_name(disk, &request.run)?;
    let folder = RunFolder::lock(root, &request.run, || say("Waiting for another `record` of this run to end."))?;
    let scanner = Scanner::new(request, disk)?;
    let run_file = RunFile::open(disk, workspace, request, &scanner.shown_command())?;
    let plan = Plan::new(workspace, request, &run_file, &StoredScans::read(disk, workspace, request), say)?;

    let mut recording = Recording { disk, workspace, request, say, folder, run_file, problems, stored: 0 };
    recording.carry_out(&plan, &scanner);
    let planned = counted(plan.fixtures.len(), "scan");
    say(&format!("Stored {} of {planned} in {}.", recording.stored, request.folder()));
    Ok(())
}

impl Request {
    /// The run's folder within the workspace.
    fn folder(&self) -> String {
        format!("{RESULTS}/{}", self.run)
    }

    /// `broken-scanner | cat` also writes nothing and exits with 0. So empty output is a clean scan
    /// only if the user says so, or the command has shown that it works.
    fn believes(&self, scan: &NewScan<'_>, reported_on: &[&str]) -> bool {
        !scan.has_empty_trial() || self.empty_is_clean || reported_on.iter().any(|name| *name != scan.fixture.name)
    }
}

/// A `record` under way.
struct Recording<'a> {
    disk: Disk<'a>,
    workspace: &'a Workspace,
    request: &'a Request,
    say: Say,
    folder: RunFolder,
    run_file: RunFile<'a>,
    problems: &'a mut Problems,
    stored: usize,
}

impl Recording<'_> {
    fn carry_out(&mut self, plan: &Plan<'_>, scanner: &Scanner<'_>) {
        let mut waiting: Vec<NewScan<'_>> = Vec::new();
        let mut reported_on: Vec<&str> = Vec::new();
        for (number, fixture) in (1..).zip(&plan.fixtures) {
            (self.say)(&format!("[{number}/{}] {}", plan.fixtures.len(), fixture.name));
            match NewScan::make(scanner, fixture, self.request.trials, &mut self.run_file, self.say) {
                Ok(scan) => {
                    reported_on.extend(scan.has_report().then_some(fixture.name.as_str()));
                    waiting.push(scan);
                }
                Err(problem) => {
                    self.problems.error(problem);
                    if scanner.cannot_go_on() || plan.storing == Storing::AllOrNone {
                        break;
                    }
                }
            }
            if plan.storing == Storing::OneByOne {
                let believed = waiting.extract_if(.., |scan| self.request.believes(scan, &reported_on)).collect();
                self.store(believed);
            }
        }

        for scan in waiting.iter().filter(|scan| !self.request.believes(scan, &reported_on)) {
            self.problems.error(scan.may_be_a_crash());
        }
        if self.problems.errors.is_empty() {
            self.store(waiting);
        } else {
            waiting.into_iter().for_each(|scan| scan.keep(self.say));
        }
    }

    /// Stores all of `scans`, or none.
    fn store(&mut self, scans: Vec<NewScan<'_>>) {
        if scans.is_empty() {
            return;
        }
        match self.write(&scans) {
            Ok(()) => {
                self.stored += scans.len();
                scans.into_iter().for_each(|scan| self.problems.append(scan.warnings));
            }
            Err(problems) => {
                self.problems.append(problems);
                scans.into_iter().for_each(|scan| scan.keep(self.say));
            }
        }
    }

    /// The folder is read afresh, since a scan can take hours and people edit meanwhile.
    fn write(&self, scans: &[NewScan<'_>]) -> Result<(), Problems> {
        self.folder.refuse_symlinks()?;
        let stored = StoredScans::read(self.disk, self.workspace, self.request);
        let mut replacements = Vec::new();
        for scan in scans {
            if stored.has(scan.fixture) && !self.request.force {
                let message = format!("a scan of `{}` was stored while the scanner ran", scan.fixture.name);
                return Err(Problem::new(message, "keep that one, or replace it with `--force`").into());
            }
            let old_files = stored.files_of(scan.fixture).iter().map(|file| self.disk.locate(file)).collect();
            replacements.push(Replacement { fixture: &scan.fixture.name, trials: &scan.outputs, old_files });
        }
        Ok(self.folder.store(&replacements, &self.run_file.text_with(scans, &stored)?)?)
    }
}
