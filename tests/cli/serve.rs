//! `serve`, on a free port of this machine.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::*;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(workspace: &Workspace) -> Self {
        let mut process = workspace.command("serve --port 0").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.strip_prefix("Serving http://")?.split('/').next()?.to_owned())).unwrap();
        std::thread::spawn(move || lines.count());
        Self { process, address }
    }

    fn get_as(&self, host: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.get_as(&self.address, path)
    }

    #[track_caller]
    fn wait_for(&self, path: &str, phrase: &str) {
        let came = (0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            self.get(path).contains(phrase)
        });
        assert!(came, "{path} never had {phrase}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn it_rebuilds_on_a_change_and_keeps_the_last_good_site_on_an_error() {
    let workspace = Workspace::starter();
    let server = Server::start(&workspace);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_says(&server.get("/"), &["200 OK", "text/html", "Sample benchmark", "location.reload"]);
    workspace.edit("codesecbench.toml", "Sample benchmark", "Renamed");
    server.wait_for("/runs/sample", "Renamed");
    workspace.write("codesecbench.toml", "[site]\ntitel = 'x'");
    server.wait_for("/.preview", "unknown key `titel`");
    assert_says(&server.get("/index.html"), &["Renamed"]);
    assert!(workspace.files("site").values().all(|bytes| !String::from_utf8_lossy(bytes).contains("location.reload")));
}

#[test]
fn it_serves_nothing_but_the_built_site() {
    let workspace = Workspace::starter();
    workspace.write("site/.git/config", "private");
    let server = Server::start(&workspace);
    for path in ["/../codesecbench.toml", "/%2e%2e/codesecbench.toml", "/.git/config", "/.codesecbench-files", "/nope"]
    {
        assert_says(&server.get(path), &[" 404 ", "There is no page at this address"]);
    }
    assert_says(&server.get_as("elsewhere.example", "/"), &[" 403 "]);
    let port = server.address.rsplit(':').next().unwrap();
    assert_says(&workspace.fails(&format!("serve --port {port}")), &["cannot listen", "--port"]);
}
