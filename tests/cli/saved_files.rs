//! Files as people and their tools save them give the same result as clean ones.

use serde_json::json;

use crate::support::*;

type Saving = fn(&str) -> Vec<u8>;

const SAVINGS: [Saving; 5] = [
    |text| text.replace('\n', "\r").into(),
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
];

#[test]
fn a_bom_utf_16_and_any_line_ends_in_every_file_give_the_same_site() {
    let clean = Workspace::starter();
    clean.write("content/about.md", "---\ntitle: Café\n---\n\n## One\n\n{{ leaderboard }}\n\n```py\nx = 1\n```\n");
    let inputs = clean.files("");
    clean.ok("build-site");
    for save in SAVINGS {
        let saved = Workspace::empty();
        for (path, bytes) in &inputs {
            saved.write(path, save(std::str::from_utf8(bytes).unwrap()));
        }
        saved.ok("build-site");
        assert!(saved.files("site") == clean.files("site"));
    }
}

#[test]
fn labels_and_scans_as_people_type_them_score_the_same() {
    let clean = Workspace::empty();
    clean.truth(
        "café app",
        &[with(bug("1", "my lib/café.ts:42"), json!({"cwe": [79, 89]})), borderline(safe("2", "b.ts:1"))],
    );
    clean.scan("my tool/café app", &[with(finding("my lib/café.ts:42"), json!({"cwe": 89}))]);

    let typed = Workspace::empty();
    let rows = [
        json!({"id": 1, "file": r".\my lib\café.ts", "line": "42", "label": "Vulnerable ", "category": " injection", "cwe": "CWE-79, cwe-089", "meta": {"by": 1}}),
        json!({"id": "2", "file": "./b.ts", "lineStart": 1.0, "lineEnd": "1", "wholeFile": false, "label": "SAFE", "confidence": "0", "category": "injection", "note": null}),
    ];
    typed.json("corpus/café app/truth.json", &json!({"$schema": "../schema.json", "meta": 1, "rows": rows}));
    let found = json!({"file": "C:\\ci\\my lib\\cafe\u{301}.ts", "line": "42", "cwe": ["CWE-89: SQL"]});
    typed.json("results/my tool/cafe\u{301} app.JSON", &json!({"findings": [found]}));
    typed
        .write("results/my tool/README.md", "Notes")
        .write("results/my tool/.DS_Store", "")
        .write("corpus/README.md", "Notes");
    assert_eq!(typed.ok("score --json").json(), clean.ok("score --json").json());
    typed.ok("check --deny-warnings");
    crate::site::Site::build(&typed).assert_links_resolve();
}

#[test]
fn a_scan_made_from_another_folder_scores_the_same_or_stops() {
    let workspace = Workspace::with_rows(&[bug("1", "app/a/route.ts:1"), bug("2", "app/b/route.ts:1")]);
    for (run, start) in [
        ("plain", "app/"),
        ("absolute", "/src/app/"),
        ("above", "corpus/app/source/app/"),
        ("within", ""),
        ("declared", "/ci/app/x/app/"),
    ] {
        workspace
            .scan(&format!("{run}/app"), &["a", "b"].map(|folder| finding(&format!("{start}{folder}/route.ts:1"))));
    }
    workspace.run_file("declared", &json!({"root": "/ci/{fixture}/x"}));
    assert!(workspace.scores().as_object().unwrap().values().all(|run| run["counts"]["tp"] == 2));
    assert_says(&workspace.ok("explain within app").stdout, &["`app/` was added"]);
    workspace.scan("vague/app", &findings(&["route.ts:1"]));
    assert_says(&workspace.fails("score"), &["results/vague/app.json", "set `root`"]);
}

#[test]
fn a_written_file_in_another_encoding_is_refused_but_source_and_scans_are_not() {
    let latin_1 = |text: String| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    let written = [
        ("codesecbench.toml", "[site]\ntitle = 'Café'"),
        ("corpus/sample/truth.json", "{\"rows\": [],\n\"title\": \"Café\"}"),
        ("results/sample/run.json", "{\n\"tool\": \"Café\"}"),
        ("content/about.md", "\n# Café"),
        ("content/wide.md", "\n\0#\0 \0A\0"),
    ];
    for (path, text) in written {
        let report = Workspace::starter().write(path, latin_1(text.into())).fails("check");
        assert_says(&report, &[&format!("{path}:2"), "save it as UTF-8"]);
    }
    let workspace = Workspace::with_rows(&[bug("1", "a.py:1")]);
    let scan = json!({"findings": [with(finding("a.py:1"), json!({"message": "Café"}))]});
    workspace
        .write("corpus/app/source/a.py", latin_1("# Café".into()))
        .write("results/tool/app.json", latin_1(scan.to_string()));
    assert_eq!(workspace.scores()["tool"]["counts"]["tp"], 1);
}
