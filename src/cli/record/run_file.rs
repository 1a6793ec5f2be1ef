//! Fills in `run.json`, keeping every key that a person wrote and their order.

use serde_json::{Value, json};

use crate::cli::{Outcome, console};
use crate::load::formats::Format;
use crate::load::{self, Disk, RUN_FILE};
use crate::model::{Fixture, RunInfo, Workspace};
use crate::problem::{Problem, Problems};

/// What is being run.
#[derive(clap::Args)]
#[command(next_help_heading = "Written to run.json")]
pub(super) struct Identity {
    /// The scanner's name
    #[arg(long)]
    tool: Option<String>,
    /// The scanner's version
    #[arg(long)]
    version: Option<String>,
    /// What sets this configuration apart
    #[arg(long)]
    variant: Option<String>,
    /// The language model that the scanner uses
    #[arg(long)]
    model: Option<String>,
    /// The model runs on this machine. A command with --local-llm implies it
    #[arg(long, requires = "model")]
    local: bool,
    /// A language that the scanner reads; fixtures in others are passed over. May be repeated
    #[arg(long)]
    language: Vec<String>,
    /// The output's format, where its content does not tell it
    #[arg(long, value_parser = Format::named)]
    format: Option<&'static Format>,
}

/// The file as it will be written.
pub(super) struct RunFile {
    path: String,
    json: Value,
    /// What it said before this command.
    earlier: RunInfo,
    pub info: RunInfo,
}

impl RunFile {
    pub(super) fn open(
        disk: Disk<'_>,
        folder: &str,
        workspace: &Workspace,
        identity: &Identity,
        command: &str,
    ) -> Outcome<Self> {
        let path = format!("{folder}/{RUN_FILE}");
        let read = |text: &str| {
            let mut problems = Problems::default();
            load::run_info(&path, text, workspace, &mut problems).filter(|_| problems.errors.is_empty()).ok_or(problems)
        };
        let text = disk.text(&path)?.unwrap_or_else(|| "{}".into());
        let earlier = read(&text)?;
        let mut json = Value::Object(serde_json::from_str(&text).unwrap_or_default());
        let model = identity.model.as_ref().map(|name| {
            let was_local = earlier.model.as_ref().is_some_and(|model| model.name == *name && model.local);
            json!({"name": name, "local": identity.local || was_local || command.contains("--local-llm")})
        });
        let updates = [
            ("tool", json!(identity.tool)),
            ("version", json!(identity.version)),
            ("variant", json!(identity.variant)),
            ("model", json!(model)),
            ("languages", json!(Some(&identity.language).filter(|languages| !languages.is_empty()))),
            ("format", json!(identity.format.map(|format| format.name))),
            ("command", json!(command)),
            ("date", json!(jiff::Timestamp::now().strftime("%F").to_string())),
        ];
        for (key, value) in updates.into_iter().filter(|(_, value)| !value.is_null()) {
            json[key] = value;
        }
        let info = read(&format!("{json:#}"))?;
        Ok(Self { path, json, earlier, info })
    }

    /// Whether the tool, version, variant or model is not the one that made the stored scans.
    fn is_another_scanner(&self) -> bool {
        let (earlier, now) = (&self.earlier, &self.info);
        differs(&earlier.tool, &now.tool)
            || differs(&earlier.version, &now.version)
            || differs(&earlier.variant, &now.variant)
            || differs(&earlier.model, &now.model)
    }

    /// That, or the command is another.
    pub(super) fn describes_something_else(&self) -> bool {
        self.is_another_scanner() || differs(&self.earlier.command, &self.info.command)
    }

    /// Scans that stay must not be credited to another scanner.
    pub(super) fn check_fits_kept_scans(&self) -> Result<(), Problem> {
        if self.is_another_scanner() {
            let message = "this run has scans from another tool, version, variant or model";
            return Err(Problem::new(message, "record under a new run name, or replace every scan with `--force`")
                .in_file(&self.path));
        }
        if self.describes_something_else() {
            console::status("The run's other scans were made by a different command; run.json will show this one.");
        }
        Ok(())
    }

    pub(super) fn default_root(&mut self, root: &str) {
        if self.info.root.is_none() {
            self.info.root = Some(root.into());
            self.json["root"] = root.into();
        }
    }

    /// The file's text, with one more scan.
    pub(super) fn with_scan(&mut self, fixture: &Fixture, seconds: f64) -> String {
        let scan = &mut self.json["scans"][&fixture.name];
        if !scan.is_object() {
            *scan = json!({});
        }
        scan["seconds"] = json!((seconds * 100.0).round() / 100.0);
        scan["sourceDigest"] = json!(fixture.source.as_ref().map(|source| &source.digest));
        format!("{:#}\n", self.json)
    }
}

/// Filling in what was not known is no change.
fn differs<T: PartialEq>(earlier: &Option<T>, now: &Option<T>) -> bool {
    earlier.is_some() && earlier != now
}
