//! What looks wrong in a scan that can still be scored.

use rustc_hash::FxHashSet;

use super::KnownFiles;
use crate::load::formats::Report;
use crate::load::path;
use crate::model::{Finding, Fixture, Health, Row};
use crate::problem::{Problems, Warning};

const FAILED: Warning = Warning {
    message: "the scanner failed, so these count as finding nothing",
    help: "scan again; `codesecbench inspect FILE` shows how a file is read",
};
const PARTIAL: Warning = Warning {
    message: "the scanner reported errors or left files out, so these are scored and marked as partial",
    help: "see the errors in the file, and scan again if they can be mended",
};
const LACKS_PAGES: Warning = Warning {
    message: "these exports have fewer records than their `paging.total`",
    help: "export every page, one after another in the same file",
};
const MISPLACED: Warning = Warning {
    message: "some paths in these scans look like the fixture's files seen from another folder, and so flag nothing",
    help: "if they are the fixture's files, set `root` in run.json to the start to strip",
};
const FOREIGN: Warning = Warning {
    message: "most of the files that these scans name are not in the fixture's source",
    help: "check that each is a scan of the fixture that it is named after",
};
const NO_LINES: Warning = Warning {
    message: "no finding has a line in these scans, so they can flag only whole-file labels",
    help: "check with `codesecbench inspect FILE` that the lines are where the format has them",
};

pub(super) fn of_health(report: &Report, name: &str, problems: &mut Problems) {
    if report.health() == Health::Failed {
        return problems.warn(FAILED, name);
    }
    if report.tool_had_trouble() {
        problems.note(PARTIAL, name);
    }
    if report.lacks_pages {
        problems.warn(LACKS_PAGES, name);
    }
}

/// Findings need no lines where their files are labelled whole, as in a suite with one test case a file.
pub(super) fn of_lines(findings: &[Finding], fixture: &Fixture) -> Option<Warning> {
    if findings.is_empty() || findings.iter().any(|finding| finding.span.is_some()) {
        return None;
    }
    let files = files_of(findings);
    let mut places = fixture.rows.iter().flat_map(Row::places).filter(|place| files.contains(&*place.file)).peekable();
    let are_labelled_whole = places.peek().is_some() && places.all(|place| place.lines.is_none());
    (!are_labelled_whole).then_some(NO_LINES)
}

/// Of paths that are already settled.
pub(super) fn of_paths(findings: &[Finding], known: &KnownFiles<'_>) -> Option<Warning> {
    let files = files_of(findings);
    let astray: Vec<&str> = files.iter().copied().filter(|file| known.is_astray(file)).collect();
    // Without source, a relative path may well be an unlabelled file, unless no path is known at all.
    let should_be_known = known.has_source() || astray.len() == files.len();
    if astray.iter().any(|file| (should_be_known || path::escapes(file)) && known.could_be(file)) {
        Some(MISPLACED)
    } else {
        (known.has_source() && 2 * astray.len() > files.len()).then_some(FOREIGN)
    }
}

fn files_of(findings: &[Finding]) -> FxHashSet<&str> {
    findings.iter().filter_map(|finding| finding.file.as_deref()).collect()
}
