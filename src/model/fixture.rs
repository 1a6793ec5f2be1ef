//! A labelled app: its rows and its source.

use std::collections::BTreeMap;

use super::Span;

/// One labelled app.
#[derive(Debug, Default)]
pub(crate) struct Fixture {
    /// The folder's name.
    pub name: String,
    pub title: String,
    pub description: Option<String>,
    /// In lower case.
    pub language: Option<String>,
    pub stack: Option<String>,
    pub repository: Option<String>,
    pub commit: Option<String>,
    pub labelled_by: Option<String>,
    /// Sorted by file, extent and id, so that the order in `truth.json` changes nothing.
    pub rows: Vec<Row>,
    pub source: Option<Source>,
    /// Some of it could not be read, so what refers to it cannot be checked against it.
    pub has_errors: bool,
}

impl Fixture {
    pub(crate) fn has_control(&self) -> bool {
        self.rows.iter().any(|row| row.kind == RowKind::Control)
    }

    pub(crate) fn source_file(&self, path: &str) -> Option<&SourceFile> {
        self.source.as_ref()?.files.get(path)
    }

    /// Whether the site shows all of this file.
    pub(crate) fn shows_whole(&self, path: &str) -> bool {
        self.source_file(path).is_some_and(|file| matches!(file.text, SourceText::Whole(_)))
    }

    /// The source files and the files that rows name, sorted.
    pub(crate) fn known_files(&self) -> Vec<&str> {
        let in_source = self.source.iter().flat_map(|source| source.files.keys());
        let mut files: Vec<&str> = in_source.chain(self.rows.iter().map(|row| &row.file)).map(String::as_str).collect();
        files.sort_unstable();
        files.dedup();
        files
    }
}

/// The code under `source/`.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub files: BTreeMap<String, SourceFile>,
    /// Dot-files and git-ignored or generated ones that no row names. They are never shown, but scanners report them.
    pub hidden_files: Vec<String>,
    pub digest: String,
}

/// One file of a fixture's source.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub line_count: u32,
    pub text: SourceText,
}

/// As much of a source file as may be published, with LF line ends.
#[derive(Debug)]
pub(crate) enum SourceText {
    Whole(String),
    /// The file may hold secrets, so these are only the lines that rows name, by number.
    Private(BTreeMap<u32, String>),
    /// It is binary, or too large.
    Unreadable,
}

/// One label.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    pub id: String,
    pub file: String,
    pub extent: Extent,
    pub label: Label,
    pub kind: RowKind,
    pub category: Option<String>,
    pub cwe: Vec<u32>,
    pub severity: Option<String>,
    pub note: Option<String>,
}

impl Row {
    /// `lib/user.ts:9–12`, or the file alone.
    pub(crate) fn location(&self) -> String {
        match self.extent {
            Extent::WholeFile => self.file.clone(),
            Extent::Lines(span) => format!("{}:{span}", self.file),
        }
    }
}

/// What a row covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    WholeFile,
    Lines(Span),
}

impl Extent {
    pub(crate) fn lines(self) -> Option<Span> {
        match self {
            Self::WholeFile => None,
            Self::Lines(span) => Some(span),
        }
    }
}

/// What the labeller decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    Vulnerable,
    Safe,
}

impl Label {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Vulnerable => "vulnerable",
            Self::Safe => "safe",
        }
    }
}

/// The part that a row plays in scoring. Where rows are equally near a finding, the first kind wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RowKind {
    Vulnerable,
    /// Confidence 0: outside the headline figures.
    Borderline,
    /// A near-miss that looks like a bug.
    Safe,
    /// The known-safe file.
    Control,
    /// Safe, but overlapping a vulnerable row, so that lines cannot tell the two apart.
    Shadowed,
}

impl RowKind {
    pub(crate) const ALL: [Self; 5] = [Self::Vulnerable, Self::Safe, Self::Borderline, Self::Control, Self::Shadowed];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Vulnerable => "vulnerable",
            Self::Borderline => "borderline",
            Self::Safe => "safe",
            Self::Control => "control",
            Self::Shadowed => "shadowed",
        }
    }
}

/// The kind of each of `rows`, which are sorted by file and extent.
pub(crate) fn row_kinds(rows: &[Row], is_borderline: impl Fn(&Row) -> bool) -> Vec<RowKind> {
    let span = |row: &Row| row.extent.lines().unwrap_or(Span::EVERY_LINE);
    let mut kinds = Vec::with_capacity(rows.len());
    for in_file in rows.chunk_by(|a, b| a.file == b.file) {
        // Each vulnerable row's start, with the furthest line that it or an earlier one reaches.
        let mut reach: Vec<(u32, u32)> = Vec::new();
        for row in in_file.iter().filter(|row| row.label == Label::Vulnerable && !is_borderline(row)) {
            reach.push((span(row).start, span(row).end.max(reach.last().map_or(0, |last| last.1))));
        }
        let overlaps_a_bug = |span: Span| {
            let begun = &reach[..reach.partition_point(|&(start, _)| start <= span.end)];
            begun.last().is_some_and(|&(_, end)| end >= span.start)
        };
        kinds.extend(in_file.iter().map(|row| match (row.label, row.extent) {
            _ if is_borderline(row) => RowKind::Borderline,
            (Label::Vulnerable, _) => RowKind::Vulnerable,
            (Label::Safe, Extent::WholeFile) => RowKind::Control,
            (Label::Safe, Extent::Lines(span)) if overlaps_a_bug(span) => RowKind::Shadowed,
            (Label::Safe, Extent::Lines(_)) => RowKind::Safe,
        }));
    }
    kinds
}
