//! Rewrites the paths of a scan's findings to those of its fixture. Each distinct path is worked out once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::KnownFiles;
use super::rebase::{self, Doubt, Root};
use super::spelling::{self, Spelling};
use crate::load::formats::Report;
use crate::model::{PathChange, Span};

/// Settles each path's spelling, then the folders that all start with, then letter case. Returns the change
/// to those folders, if one had to be inferred.
pub(super) fn settle(report: &mut Report, root: &Root, known: &KnownFiles<'_>) -> Result<Option<PathChange>, Doubt> {
    let mut distinct = DistinctPaths::of(report, known);
    let change = rebase::apply(&mut distinct.paths, root, known)?;
    distinct.write_back(report, known);
    Ok(change)
}

/// As much of [`settle`] as can be done without a fixture.
pub(crate) fn tidy(report: &mut Report) {
    let known = KnownFiles::default();
    DistinctPaths::of(report, &known).write_back(report, &known);
}

#[derive(Default)]
struct DistinctPaths {
    paths: Vec<String>,
    /// The lines that were written into each path.
    spans: Vec<Option<Span>>,
    /// Which of them each finding has.
    of_findings: Vec<Option<usize>>,
}

impl DistinctPaths {
    fn of(report: &Report, known: &KnownFiles<'_>) -> Self {
        let usual = if report.paths_are_uris { Spelling::Uri } else { Spelling::Plain };
        let (mut paths, mut spans) = (Vec::new(), Vec::new());
        let mut indices: FxHashMap<&str, usize> = FxHashMap::default();
        let mut index_of = |written| {
            *indices.entry(written).or_insert_with(|| {
                let (path, span) = spelling::read(written, usual, known);
                paths.push(path);
                spans.push(span);
                paths.len() - 1
            })
        };
        let of_findings = report.findings.iter().map(|finding| finding.file.as_deref().map(&mut index_of)).collect();
        Self { paths, spans, of_findings }
    }

    fn write_back(self, report: &mut Report, known: &KnownFiles<'_>) {
        // Nothing is left of a path to the scan's own folder, which is no file.
        let file_of = |path: &String| (!path.is_empty()).then(|| known.find(path).unwrap_or(path).into());
        let files: Vec<Option<Arc<str>>> = self.paths.iter().map(file_of).collect();
        for (finding, index) in report.findings.iter_mut().zip(self.of_findings) {
            let Some(index) = index else { continue };
            finding.file.clone_from(&files[index]);
            finding.span = finding.span.or(self.spans[index]);
        }
    }
}
