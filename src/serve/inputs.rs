//! Notices changes to a workspace by polling, which works the same on every system and file system.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::load::INPUTS;

const POLL: Duration = Duration::from_millis(100);

/// Everything that a build reads, as it was last seen.
pub(crate) struct Inputs<'a> {
    root: &'a Path,
    seen: Vec<Stamp>,
}

#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

impl<'a> Inputs<'a> {
    pub(crate) fn watch(root: &'a Path) -> Self {
        Self { root, seen: stamps(root) }
    }

    pub(crate) fn wait_for_change(&mut self) {
        loop {
            let started = Instant::now();
            let now = stamps(self.root);
            if now != self.seen {
                self.seen = now;
                return;
            }
            // Looking takes longer in a large workspace, and should not keep a core busy.
            thread::sleep(POLL.max(4 * started.elapsed()));
        }
    }
}

/// The walk starts above the inputs, so that it does not follow one that is a symlink.
fn stamps(root: &Path) -> Vec<Stamp> {
    let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_read);
    let stamp = |entry: DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some(Stamp { path: entry.into_path(), size: metadata.len(), modified: metadata.modified().ok() })
    };
    entries.flatten().filter_map(stamp).collect()
}

fn is_read(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    match entry.depth() {
        1 => INPUTS.iter().any(|input| name == *input),
        _ => name != "node_modules" && name != ".git",
    }
}
