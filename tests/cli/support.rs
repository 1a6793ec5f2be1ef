//! Throw-away workspaces, and a driver for the command.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_codesecbench");
pub(crate) const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// For `command_after`: a write that takes a file past a few kilobytes fails, as on a full disk.
#[cfg(unix)]
pub(crate) const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 16";

pub(crate) struct Workspace(TempDir);

#[derive(Debug)]
pub(crate) struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Workspace {
    pub(crate) fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// One fixture, `app`, without source.
    pub(crate) fn with_rows(rows: &[Value]) -> Self {
        let workspace = Self::empty();
        workspace.truth("app", rows);
        workspace
    }

    /// What `init` writes.
    pub(crate) fn starter() -> Self {
        let workspace = Self::empty();
        workspace.ok("init");
        workspace
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub(crate) fn json(&self, path: &str, value: &Value) -> &Self {
        self.write(path, format!("{value:#}\n"))
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn read_json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    pub(crate) fn edit(&self, path: &str, from: &str, to: &str) -> &Self {
        assert!(self.read(path).contains(from), "{path} has no {from}");
        self.write(path, self.read(path).replacen(from, to, 1))
    }

    pub(crate) fn truth(&self, fixture: &str, rows: &[Value]) -> &Self {
        self.json(&format!("corpus/{fixture}/truth.json"), &json!({"rows": rows}))
    }

    /// `name` is `run/fixture`, or `run/fixture/trial`.
    pub(crate) fn scan(&self, name: &str, findings: &[Value]) -> &Self {
        self.json(&format!("results/{name}.json"), &json!({"findings": findings}))
    }

    pub(crate) fn run_file(&self, run: &str, info: &Value) -> &Self {
        self.json(&format!("results/{run}/run.json"), info)
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").args(shlex::split(arguments).unwrap());
        command
    }

    /// The command, run by a shell after `setup`.
    #[cfg(unix)]
    pub(crate) fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.current_dir(self.0.path()).args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), BINARY]);
        command
    }

    /// Puts a symlink to `target` in the place of whatever is at `path`.
    #[cfg(unix)]
    pub(crate) fn link(&self, path: &str, target: &Path) -> &Self {
        let path = self.path(path);
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn exits(&self, code: i32, arguments: &str) -> Output {
        let output = Output::of(&mut self.command(arguments));
        assert_eq!(output.code, code, "{arguments}\n{}{}", output.stdout, output.stderr);
        output
    }

    #[track_caller]
    pub(crate) fn ok(&self, arguments: &str) -> Output {
        self.exits(0, arguments)
    }

    /// The command's stderr.
    #[track_caller]
    pub(crate) fn fails(&self, arguments: &str) -> String {
        self.exits(1, arguments).stderr
    }

    /// Each run of `score --json`, by id.
    #[track_caller]
    pub(crate) fn scores(&self) -> Value {
        let scores = self.ok("score --json").json();
        scores["runs"].as_array().unwrap().iter().map(|run| (run["id"].as_str().unwrap(), run.clone())).collect()
    }

    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path(folder))
    }
}

pub(crate) fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

/// `at` is `file`, `file:line` or `file:start-end`.
pub(crate) fn finding(at: &str) -> Value {
    let (file, lines) = at.split_once(':').unwrap_or((at, ""));
    match lines.split('-').filter_map(|line| line.parse().ok()).collect::<Vec<u32>>()[..] {
        [start, end] => json!({"file": file, "lineStart": start, "lineEnd": end}),
        [line] => json!({"file": file, "line": line}),
        _ => json!({"file": file}),
    }
}

pub(crate) fn findings(places: &[&str]) -> Vec<Value> {
    places.iter().copied().map(finding).collect()
}

pub(crate) fn with(mut value: Value, more: Value) -> Value {
    value.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    value
}

pub(crate) fn bug(id: &str, at: &str) -> Value {
    let row = with(finding(at), json!({"id": id, "label": "vulnerable", "category": "injection"}));
    if at.contains(':') { row } else { with(row, json!({"wholeFile": true})) }
}

pub(crate) fn safe(id: &str, at: &str) -> Value {
    with(bug(id, at), json!({"label": "safe"}))
}

pub(crate) fn borderline(row: Value) -> Value {
    with(row, json!({"confidence": 0}))
}

pub(crate) fn control(file: &str) -> Value {
    json!({"id": "K", "file": file, "wholeFile": true, "label": "safe"})
}

/// Asserts that `actual` has each of `expected`'s keys, with its value. Numbers may differ in the ninth decimal.
#[track_caller]
pub(crate) fn assert_has(actual: &Value, expected: Value) {
    fn has(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(actual), Value::Object(expected)) => {
                expected.iter().all(|(key, value)| actual.get(key).is_some_and(|actual| has(actual, value)))
            }
            (Value::Array(actual), Value::Array(expected)) => {
                actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| has(a, b))
            }
            (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9,
            _ => actual == expected,
        }
    }
    assert!(has(actual, &expected), "expected {expected}\nin {actual}");
}

#[track_caller]
pub(crate) fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no “{phrase}” in:\n{text}");
    }
}
