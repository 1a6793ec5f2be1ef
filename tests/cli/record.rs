//! `record`, with shell scripts for scanners.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::support::*;

const FINDS_LINE_1: &str = r#"printf '{"findings": [{"file": "%s/a.py", "line": 1}]}' "$PWD""#;

fn two_fixtures() -> Workspace {
    let workspace = Workspace::empty();
    for (name, language) in [("one", "python"), ("two", "go")] {
        workspace
            .json(&format!("corpus/{name}/truth.json"), &json!({"language": language, "rows": [bug("1", "a.py:1")]}));
        workspace.write(&format!("corpus/{name}/source/a.py"), format!("{name}\n"));
    }
    workspace
}

fn scanner(workspace: &Workspace, script: &str) {
    workspace.write("scan.sh", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(workspace.path("scan.sh"), std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn it_stores_each_scan_and_fills_in_run_json_without_local_paths() {
    let workspace = two_fixtures();
    scanner(&workspace, &format!("{FINDS_LINE_1} > \"$2\"; echo log; exit 1"));
    workspace.run_file("tool", &json!({"notes": "mine", "command": "touch pwned", "scans": {"one": {"costUsd": 2}}}));
    let home = workspace.path("").to_string_lossy().into_owned();
    assert_says(
        &workspace
            .ok(&format!("record tool --tool T --version 1.0 -- {home}scan.sh --rules={home}rules.yml {{output}}"))
            .stderr,
        &["[2/2] two", "1 finding in"],
    );
    let info = workspace.read_json("results/tool/run.json");
    assert_has(
        &info,
        json!({"notes": "mine", "tool": "T", "version": "1.0", "command": "scan.sh --rules=rules.yml {output}", "scans": {"one": {"costUsd": 2}}}),
    );
    assert!(info["date"].is_string() && info["scans"]["two"]["seconds"].is_number());
    let temporary = std::env::temp_dir().to_string_lossy().into_owned();
    assert!(workspace.files("results").values().all(|bytes| !String::from_utf8_lossy(bytes).contains(&temporary)));
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 2}));
}

#[test]
fn the_scanner_works_in_a_copy_with_no_label_in_reach() {
    let workspace = two_fixtures();
    std::os::unix::fs::symlink("../truth.json", workspace.path("corpus/one/source/link")).unwrap();
    scanner(&workspace, "test -f a.py && test ! -e ../truth.json && test ! -e link && rm a.py");
    workspace.ok("record tool --trials 2 -- ./scan.sh");
    assert_eq!(workspace.read("corpus/one/source/a.py"), "one\n");
    assert_has(&workspace.scores()["tool"]["fixtures"]["one"], json!({"trials": 2, "counts": {"findings": 0}}));
}

#[test]
fn only_force_replaces_a_scan_and_only_with_a_good_one() {
    let workspace = two_fixtures();
    scanner(&workspace, FINDS_LINE_1);
    workspace.ok("record tool -- ./scan.sh");
    let stored = workspace.files("results");
    assert_says(&workspace.fails("record tool -- true"), &["--force"]);
    for (script, cause) in [
        ("exit 2", "wrote nothing and exited with 2"),
        ("echo '{\"findings\": ['", "cut off"),
        ("echo '{\"results\": [], \"errors\": [{\"level\": \"error\"}]}'", "an error and no results"),
        ("echo '[]'; kill -9 $$", "was killed"),
        ("sleep 30 & sleep 30", "timed out"),
    ] {
        scanner(&workspace, script);
        let mut command = workspace.command("record tool --force --fixture one --timeout 1 -- ./scan.sh");
        let output = Output::of(command.env("TMPDIR", workspace.path("")));
        assert_says(&output.stderr, &[cause]);
        assert!(output.code == 1 && workspace.files("results") == stored, "{script}");
    }
    assert_says(&workspace.fails("record tool --force -- no-such-scanner"), &["cannot run `no-such-scanner`"]);
    workspace.ok("record tool --force --trials 2 -- true");
    assert_eq!(
        workspace.files("results/tool").keys().collect::<Vec<_>>(),
        ["one/1.json", "one/2.json", "run.json", "two/1.json", "two/2.json"]
    );
}

#[test]
fn an_interrupted_command_keeps_its_finished_scans_and_can_go_on() {
    let workspace = two_fixtures();
    scanner(
        &workspace,
        &format!("grep -q two a.py && touch '{}' && sleep 30\n{FINDS_LINE_1}", workspace.path("waiting").display()),
    );
    let mut record = workspace.command("record tool -- ./scan.sh").stderr(Stdio::null()).spawn().unwrap();
    while !workspace.path("waiting").exists() && record.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", record.id())]).status().unwrap();
    assert_eq!(record.wait().unwrap().code(), Some(1));
    assert_has(&workspace.scores()["tool"]["unscanned"], json!({"two": "not scanned"}));
    scanner(&workspace, FINDS_LINE_1);
    assert_says(&workspace.ok("record tool -- ./scan.sh").stderr, &["Passing over one", "Stored 1 of 1"]);
}

#[test]
fn it_keeps_to_the_runs_languages_version_and_folder() {
    let workspace = two_fixtures();
    assert_says(&workspace.ok("record tool --version 1 --language Python -- true").stderr, &["Passing over two"]);
    assert_says(&workspace.fails("record tool --version 2 --fixture two -- true"), &["another tool, version"]);
    assert_says(&workspace.fails("record ../tool -- true"), &["cannot be a run's name"]);
    assert_says(&workspace.fails("record llm -- true --local-llm"), &["names no local model"]);
    workspace.ok("record llm --model m -- true --local-llm");
    assert_has(&workspace.scores()["llm"], json!({"status": "indicative"}));
}

#[test]
fn a_scan_of_other_code_is_an_error_but_line_ends_dot_files_and_labels_are_not_code() {
    let workspace = two_fixtures();
    workspace.ok("record tool -- true");
    workspace.write("corpus/one/source/a.py", "one\r\n").write("corpus/one/source/.env", "KEY=1\n");
    workspace.truth("one", &[safe("1", "a.py:1"), bug("2", ".env:1")]).ok("check");
    assert_says(
        &workspace.write("corpus/one/source/a.py", "\none\n").fails("check"),
        &["corpus/one/source has changed", "record tool --fixture one --force"],
    );
}

#[test]
fn a_new_version_replaces_every_scan_or_none_and_spares_other_files() {
    let workspace = two_fixtures();
    scanner(&workspace, FINDS_LINE_1);
    workspace.run_file("tool", &json!({"scans": {"one": []}})).ok("record tool --version 1 --trials 2 -- ./scan.sh");
    let stored = workspace.write("results/tool/one/README.md", "mine").files("results");
    assert_says(&workspace.fails("record tool --version 2 --force -- grep -q one a.py"), &["Stored 0 of 2"]);
    assert!(workspace.files("results") == stored);
    workspace.ok("record tool --version 2 --force -- true");
    assert_eq!(
        workspace.files("results/tool").keys().collect::<Vec<_>>(),
        ["one.json", "one/README.md", "run.json", "two.json"]
    );
    workspace.ok("check");
}

#[test]
fn findings_written_elsewhere_are_not_taken_for_a_clean_scan() {
    let workspace = two_fixtures();
    scanner(&workspace, FINDS_LINE_1);
    let output = Output::of(workspace.command("record tool -- ./scan.sh {output}").env("TMPDIR", workspace.path("")));
    assert_says(&output.stderr, &["wrote its findings to stdout", "Stored 0 of 2"]);
    scanner(&workspace, &format!("{FINDS_LINE_1} > report.json"));
    assert_says(&workspace.fails("record tool -- ./scan.sh"), &["to `report.json`", "{output}"]);
    scanner(&workspace, "echo Nothing found; echo No files matched >&2");
    assert_says(
        &workspace.ok("record tool -- ./scan.sh {output}").stderr,
        &["counts as a clean scan", "| No files matched"],
    );
}

#[test]
fn a_rule_id_made_from_a_local_folder_loses_it() {
    let workspace = two_fixtures();
    scanner(&workspace, r#"printf '{"findings": [{"file": "a.py", "rule": "%s.eval"}]}' "$(echo "${1#/}" | tr / .)""#);
    workspace.ok(&format!("record tool -- ./scan.sh {}", workspace.path("rules").display()));
    assert_eq!(workspace.read_json("results/tool/one.json")["findings"][0]["rule"], "local.rules.eval");
}
