//! Answers the preview's requests, from the files that the build wrote and no others.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde_json::json;
use tiny_http::{Header, Method, Request, Response};

use crate::urls;

/// Added to each page as it is served, so it is never in the published files.
const RELOAD_SCRIPT: &str = include_str!("../../../templates/assets/reload.js");
/// No file of the site starts with a dot.
const STATE_PATH: &str = ".preview";
const BLANK_PAGE: &str = "<!doctype html><html lang=\"en\"><title>No site yet</title><body>";

/// What the server knows of the last build.
pub(super) struct Preview {
    out: PathBuf,
    files: BTreeSet<String>,
    /// Goes up with each good build, and tells a page to reload.
    build: u64,
    error: Option<String>,
}

impl Preview {
    pub(super) fn new(out: PathBuf) -> Self {
        // Distinct for each process, so that a page left open reloads when the server is restarted.
        Self { out, files: BTreeSet::new(), build: u64::from(std::process::id()) << 20, error: None }
    }

    pub(super) fn update(&mut self, files: BTreeSet<String>, error: Option<String>) {
        self.build += u64::from(error.is_none());
        (self.files, self.error) = (files, error);
    }

    /// The status, the name that gives the content's type, and the content.
    fn content(&self, url: &str) -> (u16, String, Vec<u8>) {
        let path = url.split('?').next().unwrap_or_default().trim_start_matches('/');
        if path == STATE_PATH {
            return (200, "state.json".into(), json!({"build": self.build, "error": self.error}).to_string().into());
        }
        let candidates = [path.into(), format!("{path}.html"), format!("{path}{}", urls::HOME)];
        let (status, name) = candidates
            .into_iter()
            .find(|name| self.files.contains(name))
            .map_or((404, urls::NOT_FOUND.into()), |name| (200, name));
        let mut bytes = self.read(&name).unwrap_or_else(|| BLANK_PAGE.into());
        if name.ends_with(".html") {
            bytes.extend(
                format!("<script data-build=\"{}\" data-state=\"/{STATE_PATH}\">{RELOAD_SCRIPT}</script>", self.build)
                    .bytes(),
            );
        }
        (status, name, bytes)
    }

    /// A symlink put in a page's place could lead out of the site.
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.out.join(self.files.get(name)?).canonicalize().ok()?;
        path.starts_with(self.out.canonicalize().ok()?).then(|| fs::read(path).ok())?
    }
}

pub(super) fn answer(request: Request, preview: &Mutex<Preview>) {
    // Another site could point its own name at 127.0.0.1 to read unpublished results.
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    let is_local = host.is_none_or(|host| matches!(host.split(':').next(), Some("127.0.0.1" | "localhost")));
    let (status, name, bytes) = match request.method() {
        _ if !is_local => (403, "error.txt".into(), "Open this site as 127.0.0.1 or localhost.".into()),
        Method::Get | Method::Head => preview.lock().unwrap_or_else(PoisonError::into_inner).content(request.url()),
        _ => (405, "error.txt".into(), "Only GET and HEAD are answered.".into()),
    };
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if kind.type_() == "text" { "; charset=utf-8" } else { "" };
    let headers = [format!("Content-Type: {kind}{charset}"), "Cache-Control: no-store".into()];
    let headers = headers.iter().filter_map(|header| header.parse::<Header>().ok());
    // A browser that has gone away is no error.
    let _ = request.respond(headers.fold(Response::from_data(bytes).with_status_code(status), Response::with_header));
}
