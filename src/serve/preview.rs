//! What the server has at each address: the files that the build wrote, and no others.

use std::collections::BTreeSet;

use mime_guess::{Mime, mime};
use serde_json::json;

use crate::publish::out_folder::OutFolder;
use crate::route::TopPage;

/// Added to each page as it is served, so it is never in the published files.
const RELOAD_SCRIPT: &str = include_str!("../../templates/assets/reload.js");
/// No file of the site starts with a dot.
const STATE_PATH: &str = ".preview";
const BLANK_PAGE: &str = "<!doctype html><html lang=\"en\"><title>No site yet</title><body>";

pub(super) struct Reply {
    pub status: u16,
    pub kind: Mime,
    pub body: Vec<u8>,
}

impl Reply {
    pub(super) fn refusal(status: u16, reason: &str) -> Self {
        Self { status, kind: mime::TEXT_PLAIN, body: reason.into() }
    }
}

/// What the server knows of the last build.
pub(super) struct Preview {
    out: OutFolder,
    files: BTreeSet<String>,
    /// Goes up with each good build, and tells a page to reload.
    build: u64,
    error: Option<String>,
}

impl Preview {
    pub(super) fn new(out: OutFolder) -> Self {
        // Distinct for each process, so that a page left open reloads when the server is restarted.
        Self { out, files: BTreeSet::new(), build: u64::from(std::process::id()) << 20, error: None }
    }

    pub(super) fn show_build(&mut self, error: Option<String>) {
        self.build += u64::from(error.is_none());
        self.files = self.out.built_files();
        self.error = error;
    }

    pub(super) fn reply_to(&self, url: &str) -> Reply {
        let path = url.split('?').next().unwrap_or_default().trim_start_matches('/');
        if path == STATE_PATH {
            let state = json!({"build": self.build, "error": self.error});
            return Reply { status: 200, kind: mime::APPLICATION_JSON, body: state.to_string().into() };
        }
        let names = [path.into(), format!("{path}.html"), format!("{path}{}", TopPage::Index.route())];
        names.iter().find_map(|name| self.file(name)).unwrap_or_else(|| self.not_found())
    }

    fn file(&self, name: &str) -> Option<Reply> {
        let mut body = self.read(name)?;
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        if kind == mime::TEXT_HTML {
            body.extend(self.reload_script().bytes());
        }
        Some(Reply { status: 200, kind, body })
    }

    /// The page is shown at any depth, and its links start from the site's root.
    fn not_found(&self) -> Reply {
        let stored = self.read(&TopPage::NotFound.route().to_string()).unwrap_or_else(|| BLANK_PAGE.into());
        let page = String::from_utf8_lossy(&stored).replacen("<head>", "<head><base href=\"/\">", 1);
        Reply { status: 404, kind: mime::TEXT_HTML, body: (page + &self.reload_script()).into() }
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.out.read(self.files.get(name)?)
    }

    fn reload_script(&self) -> String {
        format!("<script data-build=\"{}\" data-state=\"/{STATE_PATH}\">{RELOAD_SCRIPT}</script>", self.build)
    }
}
