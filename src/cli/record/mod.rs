//! `codesecbench record`: runs a scanner on each fixture and stores what it wrote.

mod command;
mod local_paths;
mod run_file;
mod scanner;

use std::path::Path;
use std::time::Duration;

use super::{Outcome, console, find_fixture, open};
use crate::load::formats::Format;
use crate::load::scan::{KnownFiles, Reader};
use crate::load::{self, Depth, Disk, RESULTS};
use crate::model::{Fixture, Health, RunInfo, Workspace};
use crate::problem::{Problem, Problems};
use crate::publish::scan::{Output, store};
use crate::text::counted;
use crate::view::number;
use run_file::{Identity, RunFile};
use scanner::{Attempt, Scanner};

/// Run a scanner on each fixture and store its output
///
/// The command runs in a temporary copy of the fixture's source, so give it absolute paths to
/// anything else. Its output is stdout, or the file that {output} stands for.
#[derive(clap::Args)]
#[command(
    disable_version_flag = true,
    after_help = "Examples:
  codesecbench record bandit --tool Bandit --version 1.9.4 --language python -- bandit -q -r . -f json
  codesecbench record mytool --trials 3 --timeout 600 -- mytool scan . --sarif {output}"
)]
pub(super) struct Record {
    /// The run's folder name under results/
    run: String,
    /// Scan only this fixture. May be repeated
    #[arg(long)]
    fixture: Vec<String>,
    /// Repeat each scan, for a scanner whose results vary
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    trials: u32,
    /// Stop a trial after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Replace scans that are already stored
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    identity: Identity,
    /// The scanner and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0")
}

impl Record {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let (workspace, disk) = (open(root, Depth::Corpus)?, Disk { root });
        load::check_run_name(disk, &self.run)?;
        let folder = format!("{RESULTS}/{}", self.run);
        let scanner = Scanner::new(&self.command, self.timeout, root)?;
        let mut run_file = RunFile::open(disk, &folder, &workspace, &self.identity, &scanner.shown_command())?;
        let stored = load::stored_scans(disk, &folder, &workspace, &mut Problems::default());
        let chosen = self.choose(&workspace, &run_file.info, |fixture| !stored[fixture].is_empty())?;
        if (0..stored.len()).any(|fixture| !stored[fixture].is_empty() && !chosen.contains(&fixture)) {
            run_file.check_fits_kept_scans()?;
        }
        // An old scan that outlived a failure would be credited to the new version or command.
        let is_all_or_none =
            run_file.describes_something_else() && chosen.iter().any(|&fixture| !stored[fixture].is_empty());
        let batch = if is_all_or_none { chosen.len() } else { 1 };

        let mut problems = Problems::default();
        let (mut number, mut recorded) = (0, 0);
        for fixtures in chosen.chunks(batch).take_while(|_| !scanner.cannot_go_on()) {
            let scans = fixtures.iter().map(|&index| {
                number += 1;
                console::status(&format!("[{number}/{}] {}", chosen.len(), workspace.fixtures[index].name));
                self.scan(&scanner, disk, &workspace.fixtures[index], &mut run_file, &mut problems)
            });
            let scans = scans.collect::<Result<Vec<_>, _>>();
            for (&index, (outputs, seconds)) in fixtures.iter().zip(problems.accept(scans).unwrap_or_default()) {
                let fixture = &workspace.fixtures[index];
                let old: Vec<_> = stored[index].iter().map(|file| disk.locate(file)).collect();
                store(&disk.locate(&folder), &fixture.name, &outputs, &old, &run_file.with_scan(fixture, seconds))?;
                recorded += 1;
            }
        }
        console::status(&format!("Stored {} of {} in {folder}.", recorded, counted(chosen.len(), "scan")));
        if recorded == chosen.len() {
            console::problems(&problems);
            return Ok(());
        }
        Err(problems)
    }

    /// The fixtures to scan. Stored ones are passed over, so an interrupted command can be run again.
    fn choose(
        &self,
        workspace: &Workspace,
        info: &RunInfo,
        is_stored: impl Fn(usize) -> bool,
    ) -> Result<Vec<usize>, Problem> {
        let named = self.fixture.iter().map(|name| find_fixture(workspace, name)).collect::<Result<Vec<usize>, _>>()?;
        let mut chosen = Vec::new();
        for (index, fixture) in
            workspace.fixtures.iter().enumerate().filter(|(index, _)| named.is_empty() || named.contains(index))
        {
            let why_not = match fixture.source {
                None => "it has no source/",
                _ if named.is_empty() && !info.reads(fixture) => "its language is not among the run's",
                _ if is_stored(index) && !self.force => "it already has a scan, which only `--force` replaces",
                _ => {
                    chosen.push(index);
                    continue;
                }
            };
            console::status(&format!("Passing over {}: {why_not}.", fixture.name));
        }
        if chosen.is_empty() {
            return Err(Problem::new("there is no fixture to scan", "see why each was passed over, above"));
        }
        Ok(chosen)
    }

    /// Every trial's output, and their mean time. One bad trial spoils the scan, since keeping only
    /// the good ones would flatter the tool; what it wrote is then left in a temporary folder.
    fn scan(
        &self,
        scanner: &Scanner,
        disk: Disk<'_>,
        fixture: &Fixture,
        run_file: &mut RunFile,
        problems: &mut Problems,
    ) -> Result<(Vec<Output>, f64), Problem> {
        let scratch = scanner::scratch_folder()?;
        let (mut outputs, mut seconds) = (Vec::new(), 0.0);
        for trial in 1..=self.trials {
            let attempt = scanner.attempt(disk, fixture, scratch.path(), trial);
            match attempt.and_then(|attempt| Ok((attempt.seconds, read(attempt, fixture, run_file, problems)?))) {
                Ok((took, (output, findings))) => {
                    let which = if self.trials > 1 { format!("trial {trial}: ") } else { String::new() };
                    console::status(&format!(
                        "      {which}{} in {}",
                        counted(findings, "finding"),
                        number::duration(took)
                    ));
                    // No findings can also mean that the tool found no files, and said so.
                    if findings == 0 {
                        scanner::show_stderr(scratch.path(), trial);
                    }
                    outputs.push(output);
                    seconds += took;
                }
                Err(problem) => return Err(scanner::explained(problem, &fixture.name, scratch, trial)),
            }
        }
        Ok((outputs, seconds / f64::from(self.trials)))
    }
}

/// Reads the output as a build would, so that nothing is stored that `check` would refuse.
fn read(
    attempt: Attempt,
    fixture: &Fixture,
    run_file: &mut RunFile,
    problems: &mut Problems,
) -> Result<(Output, usize), Problem> {
    let Attempt { mut text, exit_code, .. } = attempt;
    if matches!(text.trim(), "" | "null") {
        if exit_code != 0 {
            return Err(Problem::new(
                format!("the scanner wrote nothing and exited with {exit_code}"),
                "empty output is a clean scan only with exit code 0",
            ));
        }
        console::status("      The scanner wrote nothing and exited with 0, which counts as a clean scan.");
        // Unlike an empty file, this reads as clean whatever the run's format.
        text = "[]\n".into();
    }
    if text.contains(local_paths::SOURCE_STAND_IN) {
        run_file.default_root(local_paths::SOURCE_STAND_IN);
    }
    let reader = Reader { info: &run_file.info, fixture, known: &KnownFiles::of(fixture) };
    let mut warnings = Problems::default();
    let trial = reader.trial(text.as_bytes(), &format!("the output for {}", fixture.name), &mut warnings)?;
    if trial.health == Health::Failed {
        return Err(Problem::new("the scanner reported an error and no results", "see its output for the error"));
    }
    problems.append(warnings);
    let extension = Format::named(trial.format).map_or("json", |format| format.extension);
    Ok((Output { text, extension }, trial.findings.len()))
}
