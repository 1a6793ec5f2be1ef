//! Seeded, made-up workspaces and scanner files of any size.

use std::fs::{self, File};
use std::io::{BufWriter, Result, Write};
use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const CWES: [u32; 6] = [89, 79, 287, 200, 22, 918];
const WORDS: [&str; 12] = [
    "the",
    "request",
    "value",
    "reaches",
    "a",
    "query",
    "without",
    "`escape()`",
    "user's",
    "input",
    "<input>",
    "check",
];
const LINES_PER_ROW: u32 = 20;

/// The size of a workspace. Files and rows are for each fixture, and findings for each trial.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub fixtures: u32,
    pub runs: u32,
    pub trials: u32,
    pub files: u32,
    pub rows: u32,
    pub findings: u32,
    pub categories: u32,
    /// Of Markdown.
    pub pages: u32,
    pub has_source: bool,
    /// The runs are versions of one tool.
    pub is_one_tool: bool,
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(2027))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.random_range(0..limit)
    }

    fn sentence(&mut self, words: usize) -> String {
        (0..words).map(|_| WORDS[self.below(12) as usize]).collect::<Vec<_>>().join(" ")
    }
}

fn file_name(file: u32) -> String {
    format!("src/module{file}/handler.{}", if file.is_multiple_of(2) { "ts" } else { "py" })
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)
}

pub(crate) fn workspace(root: &Path, shape: Shape) -> Result<()> {
    let mut dice = Dice::new();
    for fixture in 0..shape.fixtures {
        let folder = root.join(format!("corpus/app-{fixture}"));
        let rows = (0..shape.rows).map(|row| self::row(&mut dice, shape, row));
        let control = json!({"id": "K", "file": file_name(shape.files), "wholeFile": true, "label": "safe"});
        let language = ["typescript", "python"][fixture as usize % 2];
        let truth = json!({"language": language, "repository": "https://example.org/app", "commit": "0".repeat(40), "rows": rows.chain([control]).collect::<Vec<_>>()});
        write(&folder.join("truth.json"), &format!("{truth:#}"))?;
        for file in (0..=shape.files).filter(|_| shape.has_source) {
            write(&folder.join("source").join(file_name(file)), &source(&mut dice, file, lines_per_file(shape)))?;
        }
        for (run, trial) in (0..shape.runs).flat_map(|run| (0..shape.trials).map(move |trial| (run, trial))) {
            let results: Vec<Value> =
                (0..shape.findings).map(|_| Made::in_fixture(&mut dice, shape, run).written_as("semgrep")).collect();
            let name = if shape.trials == 1 { ".json".into() } else { format!("/{trial}.json") };
            write(
                &root.join(format!("results/tool-{run}/app-{fixture}{name}")),
                &format!("{:#}", json!({"results": results})),
            )?;
        }
    }
    for run in (0..shape.runs).filter(|_| shape.is_one_tool) {
        let identity = json!({"tool": "Tool", "version": format!("1.{run}")});
        write(&root.join(format!("results/tool-{run}/run.json")), &identity.to_string())?;
    }
    for page in 0..shape.pages {
        let text = format!("# Page {page}\n\n{} {{{{ metric tool-0 recall }}}}\n", dice.sentence(200));
        write(&root.join(format!("content/page-{page}.md")), &text)?;
    }
    Ok(())
}

fn lines_per_file(shape: Shape) -> u32 {
    LINES_PER_ROW * shape.rows.div_ceil(shape.files)
}

/// Rows are dealt to the files in turn.
fn place_of(shape: Shape, row: u32) -> (u32, u32) {
    (row % shape.files, row / shape.files * LINES_PER_ROW + 5)
}

fn row(dice: &mut Dice, shape: Shape, row: u32) -> Value {
    let ((file, line), category) = (place_of(shape, row), dice.below(shape.categories));
    json!({
        "id": format!("R{row}"), "file": file_name(file), "lineStart": line, "lineEnd": line + dice.below(5),
        "label": if row % 4 == 3 { "safe" } else { "vulnerable" }, "confidence": u8::from(row % 13 != 12),
        "category": format!("kind-{category}"), "cwe": CWES[category as usize % CWES.len()], "note": dice.sentence(40),
    })
}

fn source(dice: &mut Dice, file: u32, lines: u32) -> String {
    let line = |line| match (file % 2, dice.below(1000)) {
        (0, number) => format!("const value{line} = await load(\"key\", {number});\n"),
        (_, number) => format!("value{line} = load('key', {number})  # cached\n"),
    };
    (0..lines).map(line).collect()
}

/// A made-up finding.
struct Made {
    file: String,
    line: u32,
    cwe: u32,
    message: String,
}

impl Made {
    /// Runs differ in how often they aim at a row.
    fn in_fixture(dice: &mut Dice, shape: Shape, run: u32) -> Self {
        let (file, line) = if dice.below(100) < 30 + run * 7 % 65 {
            place_of(shape, dice.below(shape.rows))
        } else {
            (dice.below(shape.files + 1), 1 + dice.below(lines_per_file(shape)))
        };
        Self::at(dice, file, line)
    }

    fn at(dice: &mut Dice, file: u32, line: u32) -> Self {
        Self { file: file_name(file), line, cwe: CWES[dice.below(6) as usize], message: dice.sentence(30) }
    }

    fn written_as(&self, format: &str) -> Value {
        let Self { file, line, cwe, message } = self;
        let (rule, tag, code) =
            (format!("rules.security.check-{cwe}"), format!("CWE-{cwe}"), "run(request.query.value)");
        match format {
            "native" => json!({"file": file, "line": line, "rule": rule, "cwe": cwe, "message": message}),
            "sarif" => {
                let place = json!({"artifactLocation": {"uri": file}, "region": {"startLine": line, "snippet": {"text": code}}});
                json!({"ruleId": rule, "message": {"text": message}, "locations": [{"physicalLocation": place}], "properties": {"tags": [tag]}})
            }
            "semgrep" => {
                let position = json!({"line": line, "col": 5, "offset": line * 40});
                let extra = json!({"message": message, "severity": "ERROR", "lines": code, "metadata": {"cwe": [tag], "category": "security"}});
                json!({"check_id": rule, "path": file, "start": position, "end": position, "extra": extra})
            }
            "bandit" => {
                json!({"code": code, "filename": file, "issue_cwe": {"id": cwe}, "issue_text": message, "line_number": line, "line_range": [line], "test_id": rule})
            }
            "eslint" => {
                json!({"filePath": file, "messages": [{"ruleId": rule, "severity": 2, "message": message, "line": line}], "source": code})
            }
            "gitleaks" => {
                json!({"RuleID": rule, "File": file, "StartLine": line, "EndLine": line, "Match": code, "Message": message})
            }
            "trufflehog" => {
                json!({"SourceMetadata": {"Data": {"Filesystem": {"file": file, "line": line}}}, "DetectorName": rule, "Raw": message})
            }
            "getdebug" => {
                json!({"filePath": file, "lineStart": line, "lineEnd": line, "category": rule, "cwe": tag, "explanation": message})
            }
            "gitlab" => {
                json!({"name": message, "location": {"file": file, "start_line": line}, "identifiers": [{"type": "id", "value": rule}, {"type": "cwe", "value": cwe}]})
            }
            _ => {
                json!({"component": format!("app:{file}"), "project": "app", "line": line, "rule": rule, "message": message})
            }
        }
    }
}

/// Each format, with what goes before, between and after its findings.
pub(crate) const FORMATS: [(&str, [&str; 3]); 10] = [
    ("sarif", [r#"{"version":"2.1.0","runs":[{"results":["#, ",", "]}]}"]),
    ("native", [r#"{"findings":["#, ",", "]}"]),
    ("semgrep", [r#"{"results":["#, ",", "]}"]),
    ("bandit", [r#"{"results":["#, ",", "]}"]),
    ("eslint", ["[", ",", "]"]),
    ("gitleaks", ["[", ",", "]"]),
    ("trufflehog", ["", "\n", "\n"]),
    ("getdebug", ["", "\n", "\n"]),
    ("gitlab", [r#"{"vulnerabilities":["#, ",", "]}"]),
    ("sonarqube", [r#"{"issues":["#, ",", "]}"]),
];

/// Compact JSON, which has the most findings for its size.
pub(crate) fn scanner_file(
    path: &Path,
    (format, [start, between, end]): (&str, [&str; 3]),
    megabytes: usize,
) -> Result<()> {
    let (mut dice, mut out, mut size) = (Dice::new(), BufWriter::new(File::create(path)?), 0);
    while size < megabytes * 1_000_000 {
        let (file, line) = (dice.below(2000), 1 + dice.below(500));
        let record = Made::at(&mut dice, file, line).written_as(format).to_string();
        write!(out, "{}{record}", if size == 0 { start } else { between })?;
        size += record.len();
    }
    out.write_all(end.as_bytes())?;
    out.flush()
}
