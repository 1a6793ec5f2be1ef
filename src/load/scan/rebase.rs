//! Makes a scan's paths start where its fixture's do, so that a scan made from another folder never reads as
//! 0% recall.
//!
//! One change is made for the whole scan. Matching path by path on a suffix would confuse an app's
//! many `route.ts` files.

use std::collections::{BTreeMap, BTreeSet};

use unicase::UniCase;

use super::KnownFiles;
use crate::load::path;
use crate::model::PathChange;

/// What `run.json` says of the folder that a scan's paths start with.
pub(super) enum Root {
    Unstated,
    /// `"."`: there is none, however the paths look.
    AsWritten,
    /// Normalised, and ending in a slash.
    Given(String),
}

impl Root {
    pub(super) fn given(root: &str) -> Self {
        match path::normalised(root) {
            root if root.is_empty() => Self::AsWritten,
            root => Self::Given(format!("{}/", root.trim_end_matches('/'))),
        }
    }

    /// The start that was taken off the paths, whether given or inferred.
    pub(super) fn stripped<'a>(&'a self, inferred: Option<&'a PathChange>) -> Option<&'a str> {
        match (self, inferred) {
            (Self::Given(start), _) | (_, Some(PathChange::Drop(start))) => Some(start),
            _ => None,
        }
    }
}

/// Why the paths cannot be scored as they are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    Tie,
    NoneKnown,
    WrongRoot,
}

/// Rewrites a scan's normalised paths. Returns the change that had to be inferred, if any.
pub(super) fn apply(paths: &mut [String], root: &Root, known: &KnownFiles<'_>) -> Result<Option<PathChange>, Doubt> {
    match root {
        Root::AsWritten => Ok(None),
        Root::Given(start) => strip_given(paths, start, known).map(|()| None),
        Root::Unstated => {
            let change = Survey::of(paths, known).change()?;
            if let Some(change) = &change {
                paths.iter_mut().filter(|path| known.is_astray(path)).for_each(|path| make(change, path));
            }
            Ok(change)
        }
    }
}

fn make(change: &PathChange, path: &mut String) {
    match change {
        PathChange::Drop(start) => *path = path::after(path, start).unwrap_or(path).into(),
        PathChange::Add(start) if !path::escapes(path) => path.insert_str(0, start),
        PathChange::Add(_) => {}
    }
}

fn strip_given(paths: &mut [String], start: &str, known: &KnownFiles<'_>) -> Result<(), Doubt> {
    let matched = paths.iter().any(|path| path::after(path, start).is_some());
    let strip = PathChange::Drop(start.into());
    paths.iter_mut().for_each(|path| make(&strip, path));
    let survey = Survey::of(paths, known);
    let another_fits_better = survey.most_found > survey.known_already;
    if another_fits_better || (survey.is_all_astray() && (known.has_source() || !matched)) {
        return Err(Doubt::WrongRoot);
    }
    Ok(())
}

/// How a scan's distinct paths stand to the known files.
struct Survey<'p> {
    known_already: usize,
    astray: Vec<&'p str>,
    /// The changes that turn the most astray paths into known files, and how many that is.
    best: Vec<PathChange>,
    most_found: usize,
    has_source: bool,
}

impl<'p> Survey<'p> {
    fn of(paths: &'p [String], known: &'p KnownFiles<'_>) -> Self {
        let files: BTreeSet<&str> = paths.iter().filter_map(|path| known.find(path)).collect();
        let astray: BTreeSet<&str> = paths.iter().map(String::as_str).filter(|path| known.is_astray(path)).collect();
        let (mut by_dropping, mut by_adding) = (BTreeMap::new(), BTreeMap::new());
        for path in astray.iter().copied().map(UniCase::new).collect::<BTreeSet<_>>() {
            for start in known.extra_starts(path.into_inner()) {
                *by_dropping.entry(UniCase::new(start)).or_insert(0) += 1;
            }
            for &start in known.missing_starts(path.into_inner()) {
                *by_adding.entry(start).or_insert(0) += 1;
            }
        }
        let most_found = by_dropping.values().chain(by_adding.values()).copied().max().unwrap_or(0);
        by_dropping.retain(|_, found| *found == most_found);
        by_adding.retain(|_, found| *found == most_found);
        let drops = by_dropping.into_keys().map(|start| PathChange::Drop(start.to_string()));
        let adds = by_adding.into_keys().map(|start| PathChange::Add(start.into()));
        Self {
            known_already: files.len(),
            astray: astray.into_iter().collect(),
            best: drops.chain(adds).collect(),
            most_found,
            has_source: known.has_source(),
        }
    }

    fn is_all_astray(&self) -> bool {
        self.known_already == 0 && !self.astray.is_empty()
    }

    fn change(&self) -> Result<Option<PathChange>, Doubt> {
        let mut convincing = self.best.iter().filter(|change| self.is_convincing(change));
        match (convincing.next(), convincing.next()) {
            (Some(_), Some(_)) => Err(Doubt::Tie),
            (None, _) if self.is_all_astray() && (self.has_source || self.most_found > 0) => Err(Doubt::NoneKnown),
            (change, _) => Ok(change.cloned()),
        }
    }

    /// An absolute path is surely not the fixture's own. A relative one could be, so it takes more to move it.
    fn is_convincing(&self, change: &PathChange) -> bool {
        match change {
            PathChange::Drop(start) if path::is_absolute(start) => {
                self.astray.iter().all(|path| !path::is_absolute(path) || path::after(path, start).is_some())
            }
            _ => self.most_found > self.known_already && (self.has_source || self.most_found >= 2),
        }
    }
}
