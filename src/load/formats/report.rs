//! What a reader makes of a file, and how that tells a complete scan from a partial or failed one.

use crate::model::{Finding, Health};

/// What a file says, with paths as the scanner wrote them.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
    /// Results that are suppressed, passed or resolved. They show that the tool did its work.
    pub(super) set_aside: usize,
    /// Results in which the tool speaks of itself, such as parse errors.
    pub(super) notices: usize,
    /// The worst that the tool reported.
    pub(super) trouble: Trouble,
    pub(super) opened_no_file: bool,
    /// The file has no list of results.
    pub(super) lacks_results: bool,
    /// The file is only some pages of an export.
    pub lacks_pages: bool,
    pub paths_are_uris: bool,
    /// Every finding is about a credential.
    pub by_secret_scanner: bool,
    pub by_local_llm: bool,
}

/// How far something that a tool says of itself casts doubt on its scan.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trouble {
    #[default]
    Harmless,
    /// Some files or rules were left out, and the rest was scanned.
    Gap,
    /// Perhaps nothing was scanned: only a result shows otherwise.
    Error,
}

impl Trouble {
    /// A tool could not parse `unparsed` of its `files`.
    pub(super) fn of_files(unparsed: usize, files: usize) -> Self {
        match unparsed {
            0 => Self::Harmless,
            _ if unparsed < files => Self::Gap,
            _ => Self::Error,
        }
    }
}

impl Report {
    pub(super) fn without_results() -> Self {
        Self { trouble: Trouble::Error, lacks_results: true, ..Self::default() }
    }

    pub(super) fn add_trouble(&mut self, troubles: impl IntoIterator<Item = Trouble>) {
        self.trouble = troubles.into_iter().fold(self.trouble, Trouble::max);
    }

    pub(super) fn add_notice(&mut self, trouble: Trouble) {
        self.notices += 1;
        self.add_trouble([trouble]);
    }

    /// How many results are not findings.
    pub(crate) fn skipped(&self) -> usize {
        self.set_aside + self.notices
    }

    pub(crate) fn tool_had_trouble(&self) -> bool {
        self.trouble != Trouble::Harmless
    }

    pub(crate) fn health(&self) -> Health {
        let has_results = !self.findings.is_empty() || self.set_aside > 0;
        if !has_results && (self.trouble == Trouble::Error || self.opened_no_file) {
            Health::Failed
        } else if self.tool_had_trouble() || self.lacks_pages {
            Health::Partial
        } else {
            Health::Complete
        }
    }
}
