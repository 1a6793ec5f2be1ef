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
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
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
    // In one step: the server could catch a file that is being written while it is empty, and so valid.
    workspace.write("next.toml", "[site]\ntitel = 'x'");
    std::fs::rename(workspace.path("next.toml"), workspace.path("codesecbench.toml")).unwrap();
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

#[test]
fn a_half_sent_request_holds_up_no_other() {
    let workspace = Workspace::starter();
    let server = Server::start(&workspace);
    let [mut in_headers, mut in_body] = [(); 2].map(|()| TcpStream::connect(&server.address).unwrap());
    write!(in_headers, "GET / HTTP/1.1\r\nHo").unwrap();
    write!(in_body, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\nhalf").unwrap();
    // Once it has answered, the server is waiting for the rest of the body.
    assert_says(&BufReader::new(&in_body).lines().next().unwrap().unwrap(), &[" 405 "]);
    assert_says(&server.get("/"), &["200 OK"]);
}

#[test]
fn the_404_page_leads_home_from_any_depth() {
    let workspace = Workspace::starter();
    workspace.write("codesecbench.toml", "site.base_url = 'https://example.org/bench'");
    let server = Server::start(&workspace);
    let first_base = |page: &str| page.split_once(r#"<base href=""#)?.1.split('"').next().map(String::from);
    let missing = server.get("/a/b/c");
    assert_says(&missing, &[" 404 ", r#"href="leaderboard.html""#]);
    assert_eq!(first_base(&missing).as_deref(), Some("/"));
    assert_eq!(first_base(&workspace.read("site/404.html")).as_deref(), Some("https://example.org/bench/"));
    assert_eq!(first_base(&server.get("/runs/sample")), None);
}

#[cfg(unix)]
#[test]
fn it_follows_no_symlink_that_is_put_in_the_site() {
    let (workspace, elsewhere) = (Workspace::starter(), Workspace::empty());
    elsewhere.write("index.html", "PRIVATE").write("sample.html", "PRIVATE");
    let server = Server::start(&workspace);
    workspace.write("site/.private", "PRIVATE");
    for (link, target, page) in [
        ("site/index.html", workspace.path("site/.private"), "/"),
        ("site/runs", elsewhere.path(""), "/runs/sample.html"),
        ("site", elsewhere.path(""), "/index.html"),
    ] {
        workspace.link(link, &target);
        let response = server.get(page);
        assert!(response.contains(" 404 ") && !response.contains("PRIVATE"), "{link}");
    }
    assert_says(&workspace.fails("serve --port 0"), &["`site` is a symlink", "--out"]);
}
