//! Turns one scanner file into a trial: reads it, settles its paths, and keeps only what may be published.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::formats::{self, Format, Report};
use super::root::Doubt;
pub(crate) use super::root::KnownFiles;
use super::{RUN_FILE, path};
use crate::model::{Finding, Fixture, Health, PathChange, RunInfo, Trial};
use crate::problem::{Problem, Problems, Warning};
use crate::text;

const LARGEST_SCAN: u64 = 512 << 20;
const CREDENTIAL_CWES: [u32; 5] = [259, 321, 522, 547, 798];

const FAILED: Warning = Warning {
    message: "the scanner failed, so these count as finding nothing",
    help: "scan again; `codesecbench inspect FILE` shows how a file is read",
};
const PARTIAL: Warning = Warning {
    message: "the scanner reported errors beside its results, so these are scored and marked as partial",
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
    message: "no finding has a line in these scans, so they can flag only whole-file rows",
    help: "check with `codesecbench inspect FILE` that the lines are where the format has them",
};

/// A scanner file's bytes. `name` is how messages call it.
pub(crate) fn bytes(location: &Path, name: &str) -> Result<Vec<u8>, Problem> {
    let refused = |error| Problem::io("read", name.as_ref(), &error);
    let file = File::open(location).map_err(refused)?;
    let size = file.metadata().map_err(refused)?.len();
    let mut bytes = Vec::new();
    if size <= LARGEST_SCAN {
        bytes.reserve_exact(size as usize + 1);
        file.take(LARGEST_SCAN + 1).read_to_end(&mut bytes).map_err(refused)?;
    }
    if size.max(bytes.len() as u64) > LARGEST_SCAN {
        let message = format!("the scan is larger than {} MB", LARGEST_SCAN >> 20);
        return Err(Problem::new(message, "scan only the fixture's own code, without its dependencies").in_file(name));
    }
    Ok(bytes)
}

/// What a scanner file says, with its paths as written.
pub(crate) fn report(
    bytes: &[u8],
    name: &str,
    format: Option<&'static Format>,
) -> Result<(&'static Format, Report), Problem> {
    formats::read(&text::decode(bytes), format).map_err(|fault| fault.in_file(name))
}

/// Normalises the findings' paths, then lets `bring` rewrite them, each distinct one once.
pub(crate) fn settle_paths<T>(
    report: &mut Report,
    known: &KnownFiles<'_>,
    bring: impl FnOnce(&mut [String]) -> T,
) -> T {
    let mut paths = Vec::new();
    let mut places: FxHashMap<&str, usize> = FxHashMap::default();
    let mut place_of = |written| {
        *places.entry(written).or_insert_with(|| {
            paths.push(path_of(written, report.paths_are_uris, known));
            paths.len() - 1
        })
    };
    let places: Vec<usize> = report.findings.iter().map(|finding| place_of(&*finding.file)).collect();
    let outcome = bring(&mut paths);
    for (finding, place) in report.findings.iter_mut().zip(places) {
        if *finding.file != paths[place] {
            finding.file = paths[place].as_str().into();
        }
    }
    outcome
}

/// Some tools encode their URIs and some do not, so only the fixture can say which this is.
fn path_of(written: &str, is_uri: bool, known: &KnownFiles<'_>) -> String {
    let raw = path::normalised(written);
    if !is_uri || !written.contains('%') {
        return raw;
    }
    let decoded = path::normalised(&percent_decode_str(written).decode_utf8_lossy());
    if known.could_be(&raw) && !known.could_be(&decoded) { raw } else { decoded }
}

/// A run's settings and a fixture: all that is needed to read their scan.
pub(crate) struct Reader<'a> {
    pub info: &'a RunInfo,
    pub fixture: &'a Fixture,
    pub known: &'a KnownFiles<'a>,
}

impl Reader<'_> {
    /// `name` is the file's path in the workspace.
    pub(crate) fn trial(&self, bytes: &[u8], name: &str, problems: &mut Problems) -> Result<Trial, Problem> {
        let declared = self.info.format.as_deref().and_then(|format| Format::named(format).ok());
        let (format, mut report) = report(bytes, name, declared)?;
        if report.by_local_llm && !self.info.model.as_ref().is_some_and(|model| model.local) {
            let message = "a finding says that a local LLM made it, but the run names no local model";
            return Err(Problem::new(message, super::run_file::NAME_THE_MODEL).in_file(name));
        }
        let root = self.info.root.as_ref().map(|root| root.replace("{fixture}", &self.fixture.name));
        let root = if self.fixture.has_errors { Some(".".into()) } else { root };
        let path_change = settle_paths(&mut report, self.known, |paths| self.known.bring(paths, root.as_deref()))
            .map_err(|doubt| self.root_problem(&doubt).in_file(name))?;
        let health = report.health();
        match health {
            Health::Complete => {}
            Health::Failed => problems.warn(FAILED, name),
            Health::Partial if report.lacks_pages => problems.warn(LACKS_PAGES, name),
            Health::Partial => problems.note(PARTIAL, name),
        }
        let mut findings = report.findings;
        if !findings.is_empty() && findings.iter().all(|finding| finding.span.is_none()) {
            problems.warn(NO_LINES, name);
        }
        let paths = findings.iter().map(|finding| &*finding.file).filter(|_| !self.fixture.has_errors);
        if self.known.look_misplaced(paths.clone()) {
            problems.warn(MISPLACED, name);
        } else if self.known.are_mostly_foreign(paths) {
            problems.warn(FOREIGN, name);
        }
        for finding in &mut findings {
            self.withhold_private(finding, report.by_secret_scanner);
        }
        findings.sort_unstable();
        findings.shrink_to_fit();
        let path_change = path_change.map(|change| match change {
            PathChange::Drop(start) if path::escapes(&start) => {
                PathChange::Drop(shown(start.trim_end_matches('/')) + "/")
            }
            change => change,
        });
        Ok(Trial { path: name.into(), format: format.name, health, skipped: report.skipped, path_change, findings })
    }

    fn root_problem(&self, doubt: &Doubt) -> Problem {
        let name = &self.fixture.name;
        let message = match doubt {
            Doubt::Tie => format!("the scan's paths fit the files of `{name}` in more than one way"),
            Doubt::NoneKnown => format!("none of the scan's paths is a file of `{name}`"),
        };
        let help = format!(
            "set `root` in {RUN_FILE} to the start to strip from each path, or to \".\" to take them as they are; \
             `codesecbench inspect` lists them"
        );
        Problem::new(message, help)
    }

    /// A message can quote the code, so it is kept only where that gives nothing away.
    fn withhold_private(&self, finding: &mut Finding, by_secret_scanner: bool) {
        let is_public = if self.fixture.source.is_some() {
            self.fixture.shows_whole(&finding.file)
        } else {
            !by_secret_scanner
                && !self.info.categories_of(finding).iter().any(|c| c.eq_ignore_ascii_case("secrets"))
                && !finding.cwe.iter().any(|cwe| CREDENTIAL_CWES.contains(cwe))
        };
        if !is_public {
            finding.message = Box::default();
        }
        if path::escapes(&finding.file) {
            finding.file = shown(&finding.file).into();
        }
    }
}

/// A path outside the fixture, without the folders of someone's machine. It can match no row.
fn shown(path: &str) -> String {
    format!("{}{}", Finding::OUTSIDE, path::last_part(path))
}
