//! Reads one fixture: its `truth.json`, checked against its source.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::config::check_web_address;
use super::disk::{Disk, Entry};
use super::row::WrittenRow;
use super::source;
use super::written::{Written, filled, published};
use crate::model::{Fixture, Row, RowKind, Source, row_kinds};
use crate::problem::{Problem, Problems, Warning};
use crate::text::{closest, counted};

const SHADOWED: Warning = Warning {
    message: "these safe rows overlap a vulnerable row, so they are shadowed: shown, but not counted",
    help: "narrow the spans until they do not overlap, or remove the safe row",
};

/// `corpus/<fixture>/truth.json`: one app's labels.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "an object with `rows`")]
#[schemars(title = "codesecbench truth", deny_unknown_fields)]
pub(crate) struct TruthFile<'a> {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The app's name. The default is the folder's.
    title: Option<String>,
    /// What the app does.
    description: Option<String>,
    /// Its main language. Each language has a leaderboard.
    language: Option<String>,
    /// Its frameworks and SDKs.
    stack: Option<String>,
    /// Where its code is published. With `commit`, pages link to the lines there.
    repository: Option<String>,
    /// The revision that was labelled.
    commit: Option<String>,
    /// Who or what made the labels.
    labelled_by: Option<String>,
    /// The labels.
    // Raw, so that each is parsed alone and one bad row does not hide the next.
    #[serde(borrow)]
    #[schemars(with = "Vec<WrittenRow<'a>>")]
    rows: Vec<&'a RawValue>,
    /// Yours to fill; never read.
    #[serde(rename = "meta")]
    _meta: Option<serde_json::Value>,
}

/// The fixture in `folder`. Where there are errors, it has as much as could be read.
pub(super) fn read(disk: Disk<'_>, folder: &Entry, problems: &mut Problems) -> Fixture {
    let mut fixture = Fixture { name: folder.name.clone(), title: folder.name.clone(), ..Fixture::default() };
    let path = format!("{}/truth.json", folder.path);
    let missing = || {
        Problem::new("the fixture has no labels", "write this file, or move the folder out of the corpus")
            .in_file(&path)
    };
    let Some(text) = problems.accept(disk.text(&path).and_then(|text| text.ok_or_else(missing))) else {
        return fixture;
    };
    let written = Written { path: &path, text: &text };
    let Some(truth) = written.json::<TruthFile<'_>>(&text, problems) else {
        return fixture;
    };
    fixture.title = filled(truth.title).unwrap_or(fixture.title);
    fixture.description = published(truth.description);
    fixture.language = filled(truth.language).map(|language| language.to_lowercase());
    fixture.stack = published(truth.stack);
    fixture.repository = published(truth.repository);
    fixture.commit = filled(truth.commit);
    fixture.labelled_by = filled(truth.labelled_by);
    check_web_address(written, "repository", fixture.repository.as_deref(), problems);

    let mut rows = parse_rows(written, &truth.rows, problems);
    rows.sort_by(|(a, _), (b, _)| (&a.file, a.extent, &a.id).cmp(&(&b.file, b.extent, &b.id)));
    let (mut rows, parts): (Vec<Row>, Vec<&str>) = rows.into_iter().unzip();
    let kinds = row_kinds(&rows, |row| row.kind == RowKind::Borderline);
    for (row, kind) in rows.iter_mut().zip(kinds) {
        row.kind = kind;
    }
    fixture.source = problems.accept(source::read(disk, &folder.path, &rows)).flatten();
    check_rows(written, &rows, &parts, fixture.source.as_ref(), problems);
    fixture.rows = rows;
    fixture
}

/// Each good row, with its text.
fn parse_rows<'a>(written: Written<'a>, parts: &[&'a RawValue], problems: &mut Problems) -> Vec<(Row, &'a str)> {
    let mut rows = Vec::new();
    let mut ids: FxHashMap<String, &str> = FxHashMap::default();
    for part in parts.iter().map(|part| part.get()) {
        let Some(row) = written.json::<WrittenRow<'_>>(part, problems) else { continue };
        if let Some(first) = ids.insert(row.id().to_owned(), part) {
            let help = format!("give each row its own id; the other is at {}", written.place_of(first, "id"));
            problems
                .error(Problem::new(format!("duplicate row id `{}`", row.id()), help).at(written.place_of(part, "id")));
        }
        match row.checked() {
            Ok(row) => rows.push((row, part)),
            Err(faults) => {
                for (key, problem) in faults {
                    problems.error(problem.at(written.place_of(part, key)));
                }
            }
        }
    }
    rows
}

fn check_rows(written: Written<'_>, rows: &[Row], parts: &[&str], source: Option<&Source>, problems: &mut Problems) {
    let controls = rows.iter().rev().filter(|row| row.kind == RowKind::Control);
    let controls: FxHashMap<&str, &Row> = controls.map(|row| (row.file.as_str(), row)).collect();
    for (row, part) in rows.iter().zip(parts) {
        if row.kind == RowKind::Shadowed {
            problems.warn(SHADOWED, format_args!("{} row {}", written.path, row.id));
        }
        let mut refuse =
            |key, message, help| problems.error(Problem::new(message, help).at(written.place_of(part, key)));
        if let Some(control) = controls.get(row.file.as_str()).filter(|control| !std::ptr::eq(**control, row)) {
            let help = format!("row `{}` declares the whole file safe; remove one of the two", control.id);
            refuse("file", format!("row `{}` is in a control file", row.id), help);
        }
        let Some(source) = source else { continue };
        match (source.files.get(&row.file), row.extent.lines()) {
            (None, _) => {
                let files = || source.files.keys().map(String::as_str);
                let meant = files()
                    .find(|file| row.file.ends_with(&format!("/{file}")))
                    .or_else(|| closest(&row.file, files()));
                let help = meant
                    .map_or("write the file's path from `source/`".into(), |file| format!("did you mean `{file}`?"));
                refuse("file", format!("`{}` is not in source/", row.file), help);
            }
            (Some(file), Some(span)) if span.end > file.line_count => {
                let length = counted(file.line_count as usize, "line");
                let message = format!("row `{}` runs to line {}, past the end of `{}`", row.id, span.end, row.file);
                let key = if part.contains("\"lineEnd\"") { "lineEnd" } else { "line" };
                refuse(key, message, format!("the file has {length}; label the code as it is now"));
            }
            _ => {}
        }
    }
}
