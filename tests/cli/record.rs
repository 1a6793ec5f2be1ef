//! `record`, with shell scripts for scanners.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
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

/// A command that fails, and leaves what the scanner wrote in the workspace's `kept/`.
#[track_caller]
fn fails_keeping(workspace: &Workspace, mut command: Command) -> String {
    std::fs::create_dir_all(workspace.path("kept")).unwrap();
    let output = Output::of(command.env("TMPDIR", workspace.path("kept")));
    assert_eq!(output.code, 1, "{}", output.stderr);
    output.stderr
}

fn has_kept_a_report(workspace: &Workspace) -> bool {
    workspace.files("kept").values().any(|bytes| bytes.starts_with(br#"{"findings""#))
}

fn wait_for_file(workspace: &Workspace, path: &str, record: &mut Child) {
    while !workspace.path(path).exists() && record.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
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
    scanner(&workspace, "test -f a.py && test ! -e ../truth.json && test ! -e link && rm a.py && echo []");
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
    workspace.ok("record tool --force --trials 2 -- echo []");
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
    wait_for_file(&workspace, "waiting", &mut record);
    Command::new("sh").args(["-c", &format!("kill -INT {}", record.id())]).status().unwrap();
    assert_eq!(record.wait().unwrap().code(), Some(1));
    assert_has(&workspace.scores()["tool"]["unscanned"], json!({"two": "not scanned"}));
    scanner(&workspace, FINDS_LINE_1);
    assert_says(&workspace.ok("record tool -- ./scan.sh").stderr, &["Passing over one", "Stored 1 of 1"]);
}

#[test]
fn it_keeps_to_the_runs_languages_version_and_folder() {
    let workspace = two_fixtures();
    assert_says(&workspace.ok("record tool --version 1 --language Python -- echo []").stderr, &["Passing over two"]);
    assert_says(&workspace.fails("record tool --version 2 --fixture two -- true"), &["not recorded with this version"]);
    assert_says(&workspace.fails("record ../tool -- true"), &["cannot be a run's name"]);
    assert_says(&workspace.fails("record llm --empty-is-clean -- true --local-llm"), &["names no local model"]);
    workspace.ok("record llm --model m --empty-is-clean -- true --local-llm");
    assert_has(&workspace.scores()["llm"], json!({"status": "indicative"}));
}

#[test]
fn a_scan_of_other_code_is_an_error_but_line_ends_dot_files_and_labels_are_not_code() {
    let workspace = two_fixtures();
    workspace.ok("record tool -- echo []");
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
    scanner(&workspace, &format!("grep -q one a.py && {FINDS_LINE_1}"));
    let stderr = fails_keeping(&workspace, workspace.command("record tool --version 2 --force -- ./scan.sh"));
    assert_says(&stderr, &["Stored 0 of 2", "for one is kept in"]);
    assert!(workspace.files("results") == stored && has_kept_a_report(&workspace));
    workspace.ok("record tool --version 2 --force -- echo []");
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
        &workspace.ok("record tool --empty-is-clean -- ./scan.sh {output}").stderr,
        &["no output", "| No files matched"],
    );
}

#[test]
fn a_rule_id_made_from_a_local_folder_loses_it() {
    let workspace = two_fixtures();
    scanner(&workspace, r#"printf '{"findings": [{"file": "a.py", "rule": "%s.eval"}]}' "$(echo "${1#/}" | tr / .)""#);
    workspace.ok(&format!("record tool -- ./scan.sh {}", workspace.path("rules").display()));
    assert_eq!(workspace.read_json("results/tool/one.json")["findings"][0]["rule"], "local.rules.eval");
}

#[test]
fn the_temporary_folder_is_hidden_even_where_it_is_glued_to_a_word() {
    let workspace = two_fixtures();
    scanner(&workspace, r#"printf '{"findings": [{"file": "a.py", "fingerprint": "R1_%s/a.py_%s_1"}]}' "$PWD" "$PWD""#);
    workspace.ok("record tool -- ./scan.sh");
    let stored = workspace.read_json("results/tool/one.json");
    assert_eq!(stored["findings"][0]["fingerprint"], "R1_/scanned-source/a.py_/scanned-source_1");
}

#[test]
fn empty_output_is_clean_only_beside_a_report_on_another_fixture_or_when_the_user_says_so() {
    let workspace = two_fixtures();
    scanner(&workspace, FINDS_LINE_1);
    workspace.ok("record tool -- ./scan.sh");
    let stored = workspace.files("results");
    scanner(&workspace, "no-such-scanner . | cat");
    let stderr = fails_keeping(&workspace, workspace.command("record tool --force -- ./scan.sh"));
    assert_says(&stderr, &["not found", "may have crashed", "--empty-is-clean", "Stored 0 of 2"]);
    assert!(workspace.files("results") == stored);

    for (reported, empty) in [("one", "two"), ("two", "one")] {
        scanner(&workspace, &format!("grep -q {reported} a.py && {FINDS_LINE_1}; exit 0"));
        workspace.ok("record tool --force -- ./scan.sh");
        assert_eq!(workspace.read(&format!("results/tool/{empty}.json")), "[]\n");
        assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 1}));
    }
    assert_says(&workspace.fails("record quiet --empty-is-clean -- false"), &["exited with 1"]);
    assert_says(&workspace.ok("record quiet --empty-is-clean -- true").stderr, &["Stored 2 of 2"]);
}

#[test]
fn what_is_edited_while_the_scanner_runs_is_kept() {
    let workspace = two_fixtures();
    let record_while_writing = |file: &str, text: &str, options: &str| {
        let path = workspace.path("results/tool").join(file);
        scanner(&workspace, &format!("echo '{text}' > '{}'; {FINDS_LINE_1}", path.display()));
        workspace.command(&format!("record tool {options} -- ./scan.sh"))
    };
    workspace.run_file("tool", &json!({}));
    let edit = r#"{"notes": "mine", "date": "2020-01-01"}"#;
    assert_eq!(Output::of(&mut record_while_writing("run.json", edit, "--fixture one")).code, 0);
    let info = workspace.read_json("results/tool/run.json");
    assert_has(&info, json!({"notes": "mine", "date": "2020-01-01", "command": "./scan.sh", "scans": {"one": {}}}));

    for (file, text, options, cause) in [
        ("two.json", "[]", "--fixture two", "was stored while the scanner ran"),
        ("run.json", r#"{"version": "9"}"#, "--force --version 2", "`version` was edited"),
        ("run.json", r#"{"notes": "half"#, "--force --version 2", "run.json"),
    ] {
        assert_says(&fails_keeping(&workspace, record_while_writing(file, text, options)), &[cause, "is kept in"]);
        assert_eq!(workspace.read(&format!("results/tool/{file}")).trim(), text);
    }
}

#[test]
fn a_second_record_of_a_run_waits_for_the_first_and_both_scans_are_stored() {
    let workspace = two_fixtures();
    let [started, go] = ["started", "go"].map(|name| workspace.path(name).display().to_string());
    scanner(&workspace, &format!("touch '{started}'; until test -e '{go}'; do sleep 0.01; done; {FINDS_LINE_1}"));
    let start = |fixture: &str| {
        let arguments = format!("record tool --timeout 60 --fixture {fixture} -- ./scan.sh");
        workspace.command(&arguments).stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut first = start("one");
    wait_for_file(&workspace, "started", &mut first);
    let mut second = start("two");
    let said = BufReader::new(second.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    workspace.write("go", "");
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
    assert_says(&said, &["Waiting for another `record`"]);
    assert_has(&workspace.read_json("results/tool/run.json"), json!({"scans": {"one": {}, "two": {}}}));
    assert_eq!(
        workspace.files("results").keys().collect::<Vec<_>>(),
        ["tool/one.json", "tool/run.json", "tool/two.json"]
    );
}

#[test]
fn a_full_disk_changes_nothing_and_the_new_scan_is_kept() {
    let workspace = two_fixtures();
    workspace.run_file("tool", &json!({"meta": "x".repeat(50_000)})).ok("record tool --version 1 -- echo []");
    let stored = workspace.files("results");
    scanner(&workspace, FINDS_LINE_1);
    let record = workspace.command_after(FULL_DISK, "record tool --version 2 --trials 2 --force -- ./scan.sh");
    assert_says(&fails_keeping(&workspace, record), &["cannot write", "run.json", "Stored 0 of 2"]);
    assert!(workspace.files("results") == stored && has_kept_a_report(&workspace));
    assert!(!workspace.path("results/tool/one").exists());
}

#[test]
fn stored_scans_are_not_credited_to_what_is_named_later() {
    let workspace = two_fixtures();
    workspace.ok("record tool --fixture one -- echo []");
    for key in ["tool", "version", "variant", "model"] {
        let stderr = workspace.fails(&format!("record tool --{key} new -- echo []"));
        assert_says(&stderr, &[&format!("not recorded with this {key}")]);
    }
    assert_says(&workspace.ok("record tool --tool tool -- echo []").stderr, &["Stored 1 of 1"]);
}

#[test]
fn another_command_does_not_inherit_the_version_or_model() {
    let workspace = two_fixtures();
    scanner(&workspace, FINDS_LINE_1);
    workspace.ok("record tool --version 1 --model small -- ./scan.sh small");
    workspace.ok("record tool --force -- ./scan.sh small");
    assert_says(&workspace.fails("record tool --force -- ./scan.sh large"), &["`--version` and `--model`"]);
    workspace.ok("record tool --force --version 1 --model large -- ./scan.sh large");
    assert_has(&workspace.read_json("results/tool/run.json"), json!({"version": "1", "model": {"name": "large"}}));
}

#[test]
fn a_replaced_scan_loses_its_cost_and_the_others_keep_theirs() {
    let workspace = two_fixtures();
    workspace.scan("tool/one", &[]).scan("tool/two", &[]);
    workspace.run_file("tool", &json!({"scans": {"one": {"costUsd": 5}, "two": {"costUsd": 7}}}));
    workspace.ok("record tool --force --fixture one -- echo []");
    let scans = &workspace.read_json("results/tool/run.json")["scans"];
    assert_eq!([scans["one"].get("costUsd"), scans["two"].get("costUsd")], [None, Some(&json!(7))]);
}

#[test]
fn the_end_of_stderr_is_shown_beside_findings_and_never_stored() {
    let workspace = two_fixtures();
    scanner(&workspace, &format!("echo early >&2; seq 9 >&2; echo 3 model calls failed >&2; {FINDS_LINE_1}"));
    let stderr = workspace.ok("record tool -- ./scan.sh").stderr;
    assert!(stderr.contains("| 3 model calls failed") && !stderr.contains("early"), "{stderr}");
    assert!(workspace.files("results").values().all(|bytes| !String::from_utf8_lossy(bytes).contains("model calls")));
}

#[test]
fn findings_beside_errors_are_stored_with_them() {
    let workspace = two_fixtures();
    let report = json!({"findings": [finding("a.py:1")], "errors": ["b.py timed out"]});
    scanner(&workspace, &format!("echo '{report}'"));
    workspace.ok("record tool -- ./scan.sh");
    assert_eq!(workspace.read_json("results/tool/one.json"), report);
}

#[test]
fn a_listed_model_is_local_and_a_reference_is_marked() {
    let workspace = two_fixtures();
    workspace.write("codesecbench.toml", "scoring.local_llm_models = ['small']");
    workspace.ok("record listed --model small --reference -- echo []");
    workspace.ok("record hosted --model large -- echo []");
    let [listed, hosted] = ["listed", "hosted"].map(|run| workspace.read_json(&format!("results/{run}/run.json")));
    assert_has(&listed, json!({"model": {"local": true}, "reference": true}));
    assert!(hosted["model"]["local"] == false && hosted.get("reference").is_none());
}

#[test]
fn no_credential_reaches_run_json() {
    let workspace = two_fixtures();
    scanner(&workspace, FINDS_LINE_1);
    let arguments = r#"--env=API_KEY=a --password "it's b" -c 'x --token "c d"' -k from-a-variable --max-tokens 9"#;
    let mut record = workspace.command(&format!("record tool -- ./scan.sh {arguments}"));
    assert_eq!(Output::of(record.env("SCANNER_TOKEN", "from-a-variable")).code, 0);
    assert_eq!(
        workspace.read_json("results/tool/run.json")["command"],
        r#"./scan.sh --env=API_KEY=REDACTED --password "REDACTED" -c 'x --token "REDACTED"' -k REDACTED --max-tokens 9"#
    );
}

#[test]
fn a_secret_of_the_command_that_the_scanner_repeats_is_not_stored() {
    let workspace = two_fixtures();
    let report = r#"[{"file": "a.py", "line": 1, "message": "asked with from-a-variable"}]"#;
    let mut record = workspace.command(&format!("record tool --fixture one -- echo '{report}'"));
    assert_eq!(Output::of(record.env("SCANNER_TOKEN", "from-a-variable")).code, 0);
    assert_eq!(workspace.read_json("results/tool/one.json")[0]["message"], "asked with REDACTED");
}

#[test]
fn no_symlink_in_results_is_followed() {
    let elsewhere = Workspace::empty();
    let before = elsewhere.write("private/file", "PRIVATE").files("");
    for (link, target) in [
        ("results", "private"),
        ("results/.tool.lock", "private/new"),
        ("results/tool", "private"),
        ("results/tool/run.json", "private/file"),
        ("results/tool/one.json", "private/file"),
        ("results/tool/one", "private"),
        ("results/tool/one/1.json", "private/file"),
    ] {
        let stderr =
            two_fixtures().link(link, &elsewhere.path(target)).fails("record tool --force --trials 2 -- echo []");
        assert_says(&stderr, &[link, "symlink"]);
        assert!(!stderr.contains("private") && !stderr.contains("PRIVATE"), "{stderr}");
    }
    let workspace = two_fixtures();
    for draft in [".one.json.draft", ".run.json.draft"] {
        workspace.link(&format!("results/tool/{draft}"), &elsewhere.path("private/file"));
    }
    workspace.ok("record tool -- echo []");
    assert!(elsewhere.files("") == before);
}
