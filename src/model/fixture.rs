//! A labelled app: its rows and its source.

use std::collections::BTreeMap;

use typed_index_collections::TiVec;

use super::{FixtureId, Row, RowId, RowKind, Span};

/// One labelled app.
#[derive(Debug, Default)]
pub(crate) struct Fixture {
    pub id: FixtureId,
    /// The folder's name.
    pub name: String,
    /// The name as it stands in addresses.
    pub slug: String,
    pub title: String,
    pub description: Option<String>,
    /// In lower case.
    pub language: Option<String>,
    pub stack: Option<String>,
    pub repository: Option<String>,
    pub commit: Option<String>,
    pub labelled_by: Option<String>,
    /// Sorted by place and name, so that the order in `truth.json` changes nothing.
    pub rows: TiVec<RowId, Row>,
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
        let labelled = self.rows.iter().flat_map(Row::places).map(|place| &place.file);
        let mut files: Vec<&str> = in_source.chain(labelled).map(String::as_str).collect();
        files.sort_unstable();
        files.dedup();
        files
    }
}

/// The code under `source/`.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub files: BTreeMap<String, SourceFile>,
    /// Dot-files and git-ignored or generated ones that no row names, sorted. They are never shown,
    /// but scanners report them.
    pub hidden_files: Vec<String>,
    pub digest: String,
}

impl Source {
    pub(crate) fn hides(&self, file: &str) -> bool {
        self.hidden_files.binary_search_by(|hidden| hidden.as_str().cmp(file)).is_ok()
    }
}

/// One file of a fixture's source.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub line_count: u32,
    pub text: SourceText,
}

impl SourceFile {
    /// Each line, where it may be shown.
    pub(crate) fn lines(&self) -> Vec<Option<&str>> {
        match &self.text {
            SourceText::Whole(text) => text.split_terminator('\n').map(Some).collect(),
            SourceText::Private(shown) => {
                let last = shown.keys().next_back().copied().unwrap_or(0);
                (1..=last).map(|number| shown.get(&number).map(String::as_str)).collect()
            }
            SourceText::Unreadable => Vec::new(),
        }
    }

    pub(crate) fn ends_before(&self, span: Span) -> bool {
        self.line_count < span.start
    }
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
