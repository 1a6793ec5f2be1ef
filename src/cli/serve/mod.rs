//! `codesecbench serve`: builds, and builds again whenever an input changes.

mod http;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::build_site::BuildSite;
use super::{Outcome, console};
use crate::load::{self, CORPUS, Depth, INPUTS};
use crate::problem::Problem;
use crate::publish;
use http::Preview;

const POLL: Duration = Duration::from_millis(100);

/// Preview the site on this machine, rebuilding it as you edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  codesecbench serve --open\n  codesecbench serve --port 0     On any free port")]
pub(super) struct Serve {
    /// The port on 127.0.0.1
    #[arg(long, value_name = "N", default_value_t = 4000)]
    port: u16,
    /// Open the site in a browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    build: BuildSite,
}

impl Serve {
    pub(super) fn run(self, root: &Path) -> Outcome {
        // Other errors can be mended while the server waits.
        if !root.join(CORPUS).is_dir() {
            return Err(load::workspace(root, Depth::Corpus).1);
        }
        let server = tiny_http::Server::http(("127.0.0.1", self.port)).map_err(|error| {
            Problem::new(format!("cannot listen on port {}: {error}", self.port), "choose another with `--port`")
        })?;
        let address = format!("http://{}/", server.server_addr());
        let preview = Arc::new(Mutex::new(Preview::new(self.build.out(root))));
        let mut inputs = snapshot(root);
        self.rebuild(root, &preview);
        let shared = preview.clone();
        thread::spawn(move || server.incoming_requests().for_each(|request| http::answer(request, &shared)));
        console::status(&format!("Serving {address} (Ctrl-C stops it)"));
        if self.open && open::that_detached(&address).is_err() {
            console::status("No browser could be started: open that address yourself.");
        }
        loop {
            let started = Instant::now();
            let now = snapshot(root);
            if now == inputs {
                // Looking takes longer in a large workspace, and should not keep a core busy.
                thread::sleep(POLL.max(4 * started.elapsed()));
            } else {
                inputs = now;
                self.rebuild(root, &preview);
            }
        }
    }

    fn rebuild(&self, root: &Path, preview: &Mutex<Preview>) {
        let problems = self.build.run(root).inspect_err(console::problems).err();
        let error =
            problems.map(|problems| anstream::adapter::strip_str(&problems.render(console::PLACES_SHOWN)).to_string());
        let files = publish::site::files_in(&self.build.out(root));
        preview.lock().unwrap_or_else(PoisonError::into_inner).update(files, error);
    }
}

/// Each input's path, size and time of change. Polling works the same on every system and file system.
fn snapshot(root: &Path) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let walks = INPUTS.into_iter().flat_map(|input| {
        WalkDir::new(root.join(input))
            .into_iter()
            .filter_entry(|entry| entry.file_name() != "node_modules" && entry.file_name() != ".git")
    });
    let described = walks.flatten().filter_map(|entry| {
        let metadata = entry.metadata().ok()?;
        let modified = metadata.modified().ok();
        Some((entry.into_path(), metadata.len(), modified))
    });
    described.collect()
}
