//! The walk-throughs in `docs/`, run as they are written: each `sh` block is typed, and what
//! it prints must hold the lines of the `text` block after it, in order.

use std::path::Path;
use std::process::Command;

use crate::site::Site;
use crate::support::*;

/// Printed after each block, to part its output from the next one's.
const END_OF_BLOCK: &str = "=== end of block ===";

/// Runs the pages one after another in one shell, as a reader would.
fn follow(pages: &[&str]) -> Workspace {
    let (mut script, mut expected) = (String::from("set -e\nexec 2>&1\n"), Vec::new());
    for page in pages {
        let text = std::fs::read_to_string(Path::new(REPOSITORY).join("docs").join(page)).unwrap();
        for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            match language {
                "sh" => {
                    script += &format!("{block}echo '{END_OF_BLOCK}'\n");
                    expected.push(String::new());
                }
                "text" => *expected.last_mut().unwrap() += block,
                _ => {}
            }
        }
    }
    let home = Workspace::empty();
    home.write(".gitconfig", "[user]\nname = test\nemail = test@example.org\n");
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = Output::of(
        Command::new("sh")
            .args(["-c", &script])
            .current_dir(home.path(""))
            .env("PATH", path)
            .env("HOME", home.path("")),
    );
    assert_eq!(output.code, 0, "{}{}", output.stdout, output.stderr);
    for (printed, expected) in output.stdout.split(END_OF_BLOCK).zip(expected) {
        let mut printed_lines = printed.lines().map(squeezed);
        for line in expected.lines().map(squeezed).filter(|line| line != "…") {
            assert!(printed_lines.any(|each| each.contains(&line)), "no “{line}”, in order, in:\n{printed}");
        }
    }
    home
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn start_a_benchmark_and_publish_it() {
    let home = follow(&["start-a-benchmark.md"]);
    Site { files: home.files("my-benchmark/site") }.assert_links_resolve();
    assert!(!home.read("my-benchmark/site/index.html").contains("Sample"));
}

#[test]
fn submit_a_run() {
    let home = follow(&["start-a-benchmark.md", "submit-a-run.md"]);
    assert_eq!(home.read_json("my-benchmark/results/grepper-2/run.json")["version"], "2");
}

#[test]
fn settle_a_disputed_label() {
    let home = follow(&["start-a-benchmark.md", "settle-a-dispute.md"]);
    let site = Site { files: home.files("my-benchmark/site") };
    assert_says(&site.at("scans/grepper-1/shop.html#row-S1"), &["disagreed (defensible)"]);
    assert_says(&site.at("fixtures/shop~code/shop.py.html#row-S1"), &["Borderline safe", "Grepper"]);
}

#[test]
fn release_an_edition_correct_a_label_add_an_app_and_release_again() {
    let home = follow(&["start-a-benchmark.md", "editions.md"]);
    let [then, now] = ["site-2027.1", "my-benchmark/site"].map(|site| crate::site::Site { files: home.files(site) });
    crate::editions::assert_edition_is_unchanged(&then, &now, "2027.1");
    let post = "posts/2027-01-05-first-results.html";
    assert_says(&then.text(post), &["found 50.0% of 2 bugs"]);
    assert_eq!(then.text(post), now.text(post));
    assert_says(&now.text("changes.html"), &["Corrects shop S1", "label safe → vulnerable", "50.0% → 75.0%"]);
    assert_says(&now.text("index.html"), &["cannot be audited"]);
    now.assert_links_resolve();
}
