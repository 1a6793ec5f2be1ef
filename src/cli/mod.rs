//! The command line: a file for each command, each of which strings the stages together.

mod build_site;
mod check;
mod console;
mod diff;
mod explain;
mod init;
mod inspect;
mod opened;
mod record;
mod release;
mod score;
mod serve;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use opened::Opened;
use strum::VariantArray;

use crate::load::{self, Depth};
use crate::model::{Fixture, Run, Workspace};
use crate::problem::{Problem, Problems};
use crate::route::SchemaKind;
use crate::text::suggestion;

/// How the program ends. Wrong usage ends it earlier, with code 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Code 0: done.
    Done,
    /// Code 1: the input has errors, or a gate failed.
    Failed,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Done => Self::SUCCESS,
            Exit::Failed => Self::FAILURE,
        }
    }
}

type Outcome<T = ()> = Result<T, Problems>;

/// Scores code-security scanners against labelled apps, and writes the results as a static site
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  codesecbench init my-benchmark     Start a workspace
  codesecbench serve --open          Preview it while you edit
  codesecbench record bandit -- bandit -q -r . -f json
  codesecbench build-site            Write site/

Exit codes: 0 done, 1 the input has errors or a gate failed, 2 wrong usage."
)]
struct Arguments {
    /// Work on the workspace in DIR. Other paths stay relative to the current folder
    #[arg(short = 'C', value_name = "DIR", global = true, default_value = ".", hide_default_value = true)]
    workspace: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Check(check::Check),
    Score(score::Score),
    BuildSite(build_site::BuildSite),
    Serve(serve::Serve),
    Record(record::Record),
    Inspect(inspect::Inspect),
    Explain(explain::Explain),
    Diff(diff::DiffCommand),
    Release(release::Release),
    /// Print the JSON Schema of a kind of file
    #[command(after_help = "Example:\n  codesecbench schema truth > corpus/schema.json")]
    Schema {
        /// A truth.json, a run.json, a scan in the native format, or the output of `score --json`
        #[arg(value_parser = schema_kind())]
        kind: SchemaKind,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(codesecbench completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn schema_kind() -> impl TypedValueParser<Value = SchemaKind> {
    PossibleValuesParser::new(SchemaKind::VARIANTS.iter().map(<&str>::from)).try_map(|name| name.parse::<SchemaKind>())
}

/// Runs the command that the process's arguments name.
pub fn run() -> Exit {
    let Arguments { workspace: root, command } = Arguments::parse();
    let outcome = match command {
        Command::Init(command) => command.run(&root),
        Command::Check(command) => command.run(&root),
        Command::Score(command) => command.run(&root),
        Command::BuildSite(command) => command.run(&root),
        Command::Serve(command) => command.run(&root),
        Command::Record(command) => command.run(&root),
        Command::Inspect(command) => command.run(),
        Command::Explain(command) => command.run(&root),
        Command::Diff(command) => command.run(&root),
        Command::Release(command) => command.run(&root),
        Command::Schema { kind } => console::data(crate::export::schema(kind)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
            console::data(script)
        }
    };
    outcome.inspect_err(console::problems).map_or(Exit::Failed, |()| Exit::Done)
}

/// The workspace, and all that is wrong or doubtful in it.
fn examine(root: &Path, depth: Depth) -> (Workspace, Problems) {
    let (workspace, mut problems) = load::workspace(root, depth);
    if problems.errors.is_empty() {
        crate::score::warn_of_gaps(&workspace, &mut problems);
    }
    (workspace, problems)
}

/// The workspace, once its warnings are shown; or all that is wrong with it.
fn open(root: &Path, depth: Depth) -> Outcome<Opened> {
    let (workspace, problems) = examine(root, depth);
    if !problems.errors.is_empty() {
        return Err(problems);
    }
    console::problems(&problems);
    Ok(Opened(workspace))
}

fn find_run<'w>(workspace: &'w Workspace, name: &str) -> Result<&'w Run, Problem> {
    workspace.run(name).ok_or_else(|| unknown("run", name, workspace.run_names()))
}

fn find_fixture<'w>(workspace: &'w Workspace, name: &str) -> Result<&'w Fixture, Problem> {
    workspace.fixture(name).ok_or_else(|| unknown("fixture", name, workspace.fixture_names()))
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    Problem::new(format!("there is no {kind} `{name}`"), suggestion(name, known))
}
