//! `codesecbench record`.

use std::path::Path;
use std::time::Duration;

use super::{Outcome, console, find_fixture, open};
use crate::load::Depth;
use crate::load::formats::Format;
use crate::problem::Problems;
use crate::record::{self, Description, Request};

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
    /// The scanner writes nothing when it finds nothing: take that, with exit code 0, as a clean scan
    #[arg(long)]
    empty_is_clean: bool,
    /// The scanner and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,

    /// The scanner's name
    #[arg(long, help_heading = IN_RUN_FILE)]
    tool: Option<String>,
    /// The scanner's version
    #[arg(long, help_heading = IN_RUN_FILE)]
    version: Option<String>,
    /// What sets this configuration apart
    #[arg(long, help_heading = IN_RUN_FILE)]
    variant: Option<String>,
    /// The language model that the scanner uses
    #[arg(long, help_heading = IN_RUN_FILE)]
    model: Option<String>,
    /// The model runs on this machine. A model in `local_llm_models` or a command with --local-llm implies it
    #[arg(long, requires = "model", help_heading = IN_RUN_FILE)]
    local: bool,
    /// The run is a yardstick, and takes no rank
    #[arg(long, help_heading = IN_RUN_FILE)]
    reference: bool,
    /// A language that the scanner reads; fixtures in others are passed over. May be repeated
    #[arg(long, help_heading = IN_RUN_FILE)]
    language: Vec<String>,
    /// The output's format, where its content does not tell it
    #[arg(long, value_parser = Format::named, help_heading = IN_RUN_FILE)]
    format: Option<&'static Format>,
}

const IN_RUN_FILE: &str = "Written to run.json";

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0")
}

impl Record {
    pub(super) fn run(self, root: &Path) -> Outcome {
        let workspace = open(root, Depth::Corpus)?;
        for name in &self.fixture {
            find_fixture(&workspace, name)?;
        }
        let mut problems = Problems::default();
        record::run(root, &workspace, &self.into_request(), console::status, &mut problems)?;
        if !problems.errors.is_empty() {
            return Err(problems);
        }
        console::problems(&problems);
        Ok(())
    }

    fn into_request(self) -> Request {
        let Self { tool, version, variant, model, local, reference, language: languages, format, .. } = self;
        Request {
            run: self.run,
            fixtures: self.fixture,
            trials: self.trials,
            timeout: self.timeout,
            force: self.force,
            empty_is_clean: self.empty_is_clean,
            command: self.command,
            description: Description { tool, version, variant, model, local, reference, languages, format },
        }
    }
}
