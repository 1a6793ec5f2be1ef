//! The preview server, which shows the last build on this machine only.

mod inputs;
mod preview;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

pub(crate) use inputs::Inputs;
use preview::{Preview, Reply};
use tiny_http::{Header, Method, Request, Response};

use crate::problem::Problem;
use crate::publish::out_folder::OutFolder;

/// Answers in the background until the program ends.
pub(crate) struct Server {
    pub address: String,
    preview: Arc<Mutex<Preview>>,
}

impl Server {
    pub(crate) fn start(port: u16, out: OutFolder) -> Result<Self, Problem> {
        let listener = tiny_http::Server::http(("127.0.0.1", port)).map_err(|error| {
            Problem::new(format!("cannot listen on port {port}: {error}"), "choose another with `--port`")
        })?;
        let preview = Arc::new(Mutex::new(Preview::new(out)));
        let server = Self { address: format!("http://{}/", listener.server_addr()), preview: preview.clone() };
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                // A client can stop halfway through sending or reading, and must hold up nobody else.
                let preview = preview.clone();
                thread::spawn(move || answer(request, &preview));
            }
        });
        Ok(server)
    }

    /// Open pages reload after a good build, and show the error of a bad one.
    pub(crate) fn show_build(&self, error: Option<String>) {
        locked(&self.preview).show_build(error);
    }
}

fn locked(preview: &Mutex<Preview>) -> MutexGuard<'_, Preview> {
    preview.lock().unwrap_or_else(PoisonError::into_inner)
}

fn answer(request: Request, preview: &Mutex<Preview>) {
    let reply = match request.method() {
        _ if !is_for_this_machine(&request) => Reply::refusal(403, "Open this site as 127.0.0.1 or localhost."),
        Method::Get | Method::Head => locked(preview).reply_to(request.url()),
        _ => Reply::refusal(405, "Only GET and HEAD are answered."),
    };
    let charset = if reply.kind.type_() == "text" { "; charset=utf-8" } else { "" };
    let headers = [format!("Content-Type: {}{charset}", reply.kind), "Cache-Control: no-store".into()];
    let headers = headers.iter().filter_map(|header| header.parse::<Header>().ok());
    let response = Response::from_data(reply.body).with_status_code(reply.status);
    // A browser that has gone away is no error.
    let _ = request.respond(headers.fold(response, Response::with_header));
}

/// Another site could point its own name at 127.0.0.1 to read unpublished results.
fn is_for_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.is_none_or(|host| matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost")))
}
