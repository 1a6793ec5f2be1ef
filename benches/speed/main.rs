//! Times every command and every reader on generated input, and prints Markdown tables.
//!
//! `cargo bench` runs them all. `cargo bench -- WORD` runs the workspaces with WORD in their name,
//! or the readers if WORD is `readers`. Python, where it is installed, gives the baseline.
#![allow(clippy::print_stdout, reason = "the tables are the output")]

mod generate;

use std::fs;
use std::io::{BufRead, BufReader, Error, Result};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use generate::Shape;
use wait4::Wait4;

const BINARY: &str = env!("CARGO_BIN_EXE_codesecbench");
const GENERATE: &str = "generate:";
const PARSE_ALL_JSON: &str =
    "import json, pathlib\nfor p in pathlib.Path().glob('[cr][oe]*/**/*.json'): json.loads(p.read_bytes())";

const BASE: Shape = Shape {
    fixtures: 26,
    runs: 21,
    trials: 2,
    files: 10,
    rows: 30,
    findings: 18,
    categories: 6,
    pages: 0,
    has_source: false,
    is_one_tool: false,
};
const TINY: Shape = Shape { fixtures: 2, runs: 2, trials: 1, has_source: true, ..BASE };
const ONE_FILE: Shape = Shape { fixtures: 1, runs: 4, trials: 1, files: 1, rows: 3_000, findings: 3_000, ..BASE };
const WORKSPACES: [(&str, Shape); 13] = [
    ("tiny", TINY),
    ("tiny, 30 versions", Shape { runs: 30, is_one_tool: true, ..TINY }),
    ("tiny, 300 versions", Shape { runs: 300, is_one_tool: true, ..TINY }),
    ("tiny, 300 pages", Shape { pages: 300, ..TINY }),
    ("tiny, 3,000 pages", Shape { pages: 3_000, ..TINY }),
    ("base", BASE),
    ("base with source", Shape { has_source: true, ..BASE }),
    ("base, 10 × fixtures", Shape { fixtures: 260, ..BASE }),
    ("base, 10 × runs", Shape { runs: 210, ..BASE }),
    ("base, 10 × categories", Shape { categories: 60, ..BASE }),
    ("one file", ONE_FILE),
    ("one file, 10 × rows and findings", Shape { rows: 30_000, findings: 30_000, ..ONE_FILE }),
    ("million", Shape { fixtures: 260, runs: 60, trials: 1, findings: 65, has_source: true, ..BASE }),
];

fn main() -> Result<()> {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    if let Some(name) = word.strip_prefix(GENERATE) {
        return WORKSPACES
            .iter()
            .filter(|(each, _)| *each == name)
            .try_for_each(|(_, shape)| generate::workspace(".".as_ref(), *shape));
    }
    println!(
        "| Workspace | Python | `build-site` | Rebuild | `serve` | `score` | `check` | `explain` | `diff` | Memory | Site | Largest file |"
    );
    println!("|---|{}", "--:|".repeat(11));
    for (name, _) in WORKSPACES.into_iter().filter(|(name, _)| name.contains(&word)) {
        let folder = tempfile::tempdir()?;
        // In a process of its own, because a child's peak memory is never below its parent's.
        Command::new(std::env::current_exe()?).arg(format!("{GENERATE}{name}")).current_dir(&folder).status()?;
        println!("| {name} | {} |", time_commands(folder.path())?.join(" | "));
    }
    if "readers".contains(&word) {
        println!("\n| Format | File | `inspect --json` | Memory |\n|---|--:|--:|--:|");
        for (format, megabytes) in
            generate::FORMATS.map(|format| (format, 20)).into_iter().chain([(generate::FORMATS[0], 200)])
        {
            let folder = tempfile::tempdir()?;
            generate::scanner_file(&folder.path().join("scan"), format, megabytes)?;
            let (time, memory) = measure(BINARY, folder.path(), &["inspect", "scan", "--json"], || Ok(()))?;
            println!("| {} | {megabytes} MB | {} | {} |", format.0, written(time), in_megabytes(memory));
        }
    }
    Ok(())
}

fn time_commands(root: &Path) -> Result<Vec<String>> {
    let site = root.join("site");
    let time = |arguments: &[&str]| measure(BINARY, root, arguments, || Ok(())).map(|(time, _)| written(time));
    let python = python()
        .and_then(|python| measure(&python, root, &["-c", PARSE_ALL_JSON], || Ok(())))
        .map_or("—".into(), |(time, _)| written(time));
    let (build, memory) =
        measure(BINARY, root, &["build-site"], || if site.exists() { fs::remove_dir_all(&site) } else { Ok(()) })?;
    let (rebuild, _) = measure(BINARY, root, &["build-site"], || flip_one_label(root))?;
    let files = walkdir::WalkDir::new(&site).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let sizes: Vec<u64> = files.filter_map(|entry| Some(entry.metadata().ok()?.len())).collect();
    Ok(vec![
        python,
        written(build),
        written(rebuild),
        written(time_serve(root)?),
        time(&["score", "--json"])?,
        time(&["check"])?,
        time(&["explain", "tool-0", "app-0"])?,
        time(&["diff", "."])?,
        in_megabytes(memory),
        format!("{} files, {}", sizes.len(), in_megabytes(sizes.iter().sum())),
        in_megabytes(sizes.into_iter().max().unwrap_or(0)),
    ])
}

/// The interpreter itself: `python3` can be a wrapper that takes longer than the work.
fn python() -> Result<String> {
    let output = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output()?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Makes the first row of the first fixture safe, or vulnerable again.
fn flip_one_label(root: &Path) -> Result<()> {
    const LABEL: &str = r#""label": ""#;
    let path = root.join("corpus/app-0/truth.json");
    let mut truth = fs::read_to_string(&path)?;
    let start = truth.find(LABEL).unwrap_or_default() + LABEL.len();
    let (old, new) = if truth[start..].starts_with("safe") { ("safe", "vulnerable") } else { ("vulnerable", "safe") };
    truth.replace_range(start..start + old.len(), new);
    let draft = root.join("truth.draft");
    fs::write(&draft, truth)?;
    fs::rename(draft, path)
}

/// From saving a label to the end of the rebuild, with the wait for the next poll.
fn time_serve(root: &Path) -> Result<Duration> {
    let mut server =
        Command::new(BINARY).current_dir(root).args(["serve", "--port", "0"]).stderr(Stdio::piped()).spawn()?;
    let mut lines =
        server.stderr.take().into_iter().flat_map(|stderr| BufReader::new(stderr).lines().map_while(Result::ok));
    let mut wait_for = |word: &str| lines.find(|line| line.starts_with(word)).ok_or(Error::other("the server stopped"));
    wait_for("Serving")?;
    let time = median(|| {
        flip_one_label(root)?;
        let started = Instant::now();
        wait_for("Built").map(|_| started.elapsed())
    });
    server.kill()?;
    server.wait()?;
    time
}

/// The median time and the peak memory. `prepare` runs, untimed, before each repeat.
fn measure(
    program: &str,
    folder: &Path,
    arguments: &[&str],
    prepare: impl Fn() -> Result<()>,
) -> Result<(Duration, u64)> {
    let mut peak = 0;
    let time = median(|| {
        prepare()?;
        let started = Instant::now();
        let usage = Command::new(program)
            .current_dir(folder)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?
            .wait4()?;
        peak = peak.max(usage.rusage.maxrss);
        usage.status.success().then(|| started.elapsed()).ok_or(Error::other(format!("{arguments:?} failed")))
    })?;
    Ok((time, peak))
}

/// Of at least three repeats, and up to 15 where they are quick.
fn median(mut time: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    let mut times = Vec::new();
    while times.len() < 3 || (times.len() < 15 && times.iter().sum::<Duration>() < Duration::from_secs(2)) {
        times.push(time()?);
    }
    times.sort();
    Ok(times[times.len() / 2])
}

fn written(time: Duration) -> String {
    if time.as_secs() == 0 { format!("{} ms", time.as_millis()) } else { format!("{:.2} s", time.as_secs_f64()) }
}

fn in_megabytes(bytes: u64) -> String {
    format!("{:.*} MB", usize::from(bytes < 10_000_000), bytes as f64 / 1e6)
}
