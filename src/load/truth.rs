//! Reads one fixture: its `truth.json`, checked against its source.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::disk::{Disk, Entry};
use super::place::Fault;
use super::row::{CheckedRow, WrittenRow};
use super::source;
use super::written::{Keyed, Syntax, Written, filled, published};
use crate::model::{BugLines, Fixture, FixtureId, Place, RowKind, Source};
use crate::problem::{Problem, Problems, Warning};
use crate::route::names::slug;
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
pub(super) fn read(disk: Disk<'_>, id: FixtureId, folder: &Entry, problems: &mut Problems) -> Fixture {
    let name = &folder.name;
    let unread = Fixture { id, name: name.clone(), slug: slug(name), title: name.clone(), ..Fixture::default() };
    let path = format!("{}/truth.json", folder.path);
    let missing = Problem::new("the fixture has no labels", "write this file, or move the folder out of the corpus");
    let Some(text) = problems.accept(disk.text(&path).and_then(|text| text.ok_or(missing.in_file(&path)))) else {
        return unread;
    };
    let file = Written { path: &path, text: &text }.keyed(Syntax::Json);
    let Some(truth) = file.parse_json::<TruthFile<'_>>(problems) else { return unread };
    let repository = published(truth.repository);
    file.check_web_address(&["repository"], repository.as_deref(), problems);

    let mut checked = checked_rows(file, &truth.rows, problems);
    checked.sort_by(|a, b| (&a.place, &a.name).cmp(&(&b.place, &b.name)));
    let vulnerable = checked.iter().filter(|row| row.declared == RowKind::Vulnerable);
    let bugs = BugLines::new(vulnerable.flat_map(CheckedRow::places));
    let rows: Vec<_> = checked.iter().enumerate().map(|(index, row)| row.row(id, index.into(), &bugs)).collect();
    for row in rows.iter().filter(|row| row.kind == RowKind::Shadowed) {
        problems.warn(SHADOWED, format_args!("{path} row {}", row.name));
    }
    let source = problems.accept(source::read(disk, &folder.path, &rows)).flatten();
    check_places(&checked, source.as_ref(), problems);
    Fixture {
        title: filled(truth.title).unwrap_or_else(|| name.clone()),
        description: published(truth.description),
        language: filled(truth.language).map(|language| language.to_lowercase()),
        stack: published(truth.stack),
        repository,
        commit: filled(truth.commit),
        labelled_by: published(truth.labelled_by),
        rows: rows.into(),
        source,
        ..unread
    }
}

/// The rows that are sound by themselves.
fn checked_rows<'a>(file: Keyed<'a>, parts: &[&'a RawValue], problems: &mut Problems) -> Vec<CheckedRow<'a>> {
    let mut rows = Vec::new();
    let mut by_name: FxHashMap<String, Keyed<'_>> = FxHashMap::default();
    for text in parts.iter().map(|part| file.within(part.get())) {
        if problems.are_too_many() {
            break;
        }
        let Some(row) = text.parse_json::<WrittenRow<'_>>(problems) else { continue };
        if let Some(first) = by_name.insert(row.name().to_owned(), text) {
            let help = format!("give each row its own id; the other is at {}", first.at(&["id"]));
            problems.error(Problem::new(format!("duplicate row id `{}`", row.name()), help).at(text.at(&["id"])));
        }
        rows.extend(row.checked(text, problems));
    }
    rows
}

fn check_places(rows: &[CheckedRow<'_>], source: Option<&Source>, problems: &mut Problems) {
    let controls = rows.iter().rev().filter(|row| row.declared == RowKind::Control);
    let controls: FxHashMap<&str, &str> = controls.map(|row| (&*row.place.file, &*row.name)).collect();
    for row in rows {
        for (index, place) in row.places().enumerate() {
            if problems.are_too_many() {
                return;
            }
            let control = controls.get(&*place.file).filter(|control| **control != row.name);
            let in_control = control.map(|control| {
                let help = format!("row `{control}` declares the whole file safe; remove one of the two, or give that row `\"control\": false`");
                Fault::new("file", format!("row `{}` has a place in a known-safe file", row.name), help)
            });
            let Some(fault) = in_control.or_else(|| fault_in_source(&row.name, place, source?)) else { continue };
            let position = match index.checked_sub(1) {
                None => row.text.at(&[fault.key]),
                Some(further) => row.text.at(&["also", &further.to_string(), fault.key]),
            };
            problems.error(fault.problem.at(position));
        }
    }
}

fn fault_in_source(row: &str, place: &Place, source: &Source) -> Option<Fault> {
    let Some(file) = source.files.get(&place.file) else {
        let files = || source.files.keys().map(String::as_str);
        let is_its_end = |file: &&str| place.file.strip_suffix(file).is_some_and(|start| start.ends_with('/'));
        let help = match files().find(is_its_end).or_else(|| closest(&place.file, files())) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "write the file's path from `source/`".into(),
        };
        return Some(Fault::new("file", format!("`{}` is not in source/", place.file), help));
    };
    let lines = place.lines.filter(|lines| lines.end > file.line_count)?;
    Some(Fault::new(
        if lines.start == lines.end { "line" } else { "lineEnd" },
        format!("row `{row}` runs to line {}, past the end of `{}`", lines.end, place.file),
        format!("the file has {}; label the code as it is now", counted(file.line_count as usize, "line")),
    ))
}
