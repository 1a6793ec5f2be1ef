//! Brings a scan's paths to its fixture's, so that a wrong root never reads as 0% recall.
//!
//! One change is made for the whole scan. Matching path by path on a suffix would confuse an app's
//! many `route.ts` files.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::path::{self, cuts, is_absolute};
use crate::model::{Fixture, PathChange};

/// The files that a scan of one fixture can be expected to name.
#[derive(Default)]
pub(crate) struct KnownFiles<'a> {
    files: FxHashSet<&'a str>,
    /// Each file's every ending, with the folders that come before it.
    starts_by_ending: FxHashMap<&'a str, Vec<&'a str>>,
    has_source: bool,
}

/// Why the paths could not be brought over.
#[derive(Debug, PartialEq)]
pub(super) enum Doubt {
    Tie,
    NoneKnown,
}

impl<'a> KnownFiles<'a> {
    pub(crate) fn of(fixture: &'a Fixture) -> Self {
        let hidden = fixture.source.iter().flat_map(|source| &source.hidden_files).map(String::as_str);
        Self::new(fixture.known_files().into_iter().chain(hidden), fixture.source.is_some())
    }

    fn new(files: impl IntoIterator<Item = &'a str>, has_source: bool) -> Self {
        let files: FxHashSet<&str> = files.into_iter().collect();
        let mut starts_by_ending: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        for (start, ending) in files.iter().flat_map(|file| cuts(file)) {
            starts_by_ending.entry(ending).or_default().push(start);
        }
        Self { files, starts_by_ending, has_source }
    }

    /// Whether the path is a known file, or some change of root would make it one.
    pub(super) fn could_be(&self, path: &str) -> bool {
        self.files.contains(path) || self.changes_landing(path).next().is_some()
    }

    /// Whether some path, once brought over, still looks like a known file under another root. Without
    /// source, a relative one may well be an unlabelled file, unless no path is known at all.
    pub(super) fn look_misplaced<'p>(&self, mut paths: impl Iterator<Item = &'p str> + Clone) -> bool {
        let is_telling = self.has_source || !paths.clone().any(|path| self.files.contains(path));
        paths.any(|path| (is_telling || path::escapes(path)) && !self.stays(path) && self.could_be(path))
    }

    /// Whether the source lacks most of the files that a scan names, as if it were of another app.
    pub(super) fn are_mostly_foreign<'p>(&self, paths: impl Iterator<Item = &'p str>) -> bool {
        self.has_source && {
            let distinct: FxHashSet<&str> = paths.collect();
            2 * distinct.iter().filter(|path| !self.stays(path)).count() > distinct.len()
        }
    }

    fn changes_landing(&self, path: &str) -> impl Iterator<Item = PathChange> {
        let drops = cuts(path).filter(|(_, rest)| self.files.contains(rest));
        let adds = self.starts_by_ending.get(path).into_iter().flatten();
        drops.map(|(start, _)| PathChange::Drop(start.into())).chain(adds.map(|&start| PathChange::Add(start.into())))
    }

    /// Rewrites a scan's normalised paths, by `root` where that is given. Returns the change that
    /// had to be inferred, if any.
    pub(super) fn bring(&self, paths: &mut [String], root: Option<&str>) -> Result<Option<PathChange>, Doubt> {
        let Some(root) = root.map(path::normalised) else {
            return self.infer(paths);
        };
        let start = if root.is_empty() || root.ends_with('/') { root } else { root + "/" };
        let mut matched = false;
        for path in paths.iter_mut().filter(|path| path.starts_with(&start)) {
            path.drain(..start.len());
            matched = true;
        }
        if matched || !self.none_known(paths) { Ok(None) } else { Err(Doubt::NoneKnown) }
    }

    fn none_known(&self, paths: &[String]) -> bool {
        paths.iter().any(|path| !path.is_empty()) && !paths.iter().any(|path| self.files.contains(path.as_str()))
    }

    fn stays(&self, path: &str) -> bool {
        path.is_empty() || self.files.contains(path) || path.split('/').any(|part| part == "node_modules")
    }

    fn infer(&self, paths: &mut [String]) -> Result<Option<PathChange>, Doubt> {
        let distinct: FxHashSet<&str> = paths.iter().map(String::as_str).collect();
        let known_already = distinct.iter().filter(|path| self.files.contains(*path)).count();
        let rest: Vec<&str> = distinct.into_iter().filter(|path| !self.stays(path)).collect();
        let mut landed: BTreeMap<PathChange, usize> = BTreeMap::new();
        for change in rest.iter().flat_map(|path| self.changes_landing(path)) {
            *landed.entry(change).or_default() += 1;
        }
        let most = landed.values().copied().max().unwrap_or(0);
        let best = landed.iter().filter(|&(_, &count)| count == most).map(|(change, _)| change);
        let mut taken = best.filter(|change| match change {
            PathChange::Drop(start) if is_absolute(start) => {
                rest.iter().all(|path| !is_absolute(path) || path.starts_with(start))
            }
            _ => most > known_already && (self.has_source || most >= 2),
        });
        let change = match (taken.next(), taken.next()) {
            (Some(_), Some(_)) => return Err(Doubt::Tie),
            (Some(change), None) => change.clone(),
            _ if self.none_known(paths) && (self.has_source || most > 0) => return Err(Doubt::NoneKnown),
            _ => return Ok(None),
        };
        for path in paths.iter_mut().filter(|path| !self.stays(path)) {
            match &change {
                PathChange::Drop(start) if path.starts_with(start) => drop(path.drain(..start.len())),
                PathChange::Add(start) if !path::escapes(path) => path.insert_str(0, start),
                _ => {}
            }
        }
        Ok(Some(change))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: [&str; 4] = ["app/a/route.ts", "app/b/route.ts", "lib/user.ts", "lib/db.ts"];

    fn brought(paths: &[&str], root: Option<&str>, has_source: bool) -> Result<Vec<String>, Doubt> {
        let mut paths: Vec<String> = paths.iter().map(ToString::to_string).collect();
        KnownFiles::new(FILES, has_source).bring(&mut paths, root).map(|_| paths)
    }

    #[test]
    fn a_shared_absolute_start_is_dropped_from_unlabelled_files_too() {
        assert_eq!(brought(&["/src/lib/db.ts", "/src/x.ts"], None, false).unwrap(), ["lib/db.ts", "x.ts"]);
    }

    #[test]
    fn absolute_paths_from_several_roots_stop_the_build() {
        assert_eq!(brought(&["/src/lib/db.ts", "/usr/x.ts"], None, false), Err(Doubt::NoneKnown));
    }

    #[test]
    fn a_missing_start_is_added_where_it_lands_more_than_were_known() {
        assert_eq!(brought(&["user.ts", "db.ts"], None, false).unwrap(), ["lib/user.ts", "lib/db.ts"]);
        assert_eq!(brought(&["lib/user.ts", "db.ts"], None, true).unwrap(), ["lib/user.ts", "db.ts"]);
    }

    #[test]
    fn one_relative_path_is_enough_only_with_source() {
        assert_eq!(brought(&["db.ts"], None, true).unwrap(), ["lib/db.ts"]);
        assert_eq!(brought(&["db.ts"], None, false), Err(Doubt::NoneKnown));
    }

    #[test]
    fn two_equally_good_changes_stop_the_build() {
        assert_eq!(brought(&["route.ts"], None, true), Err(Doubt::Tie));
    }

    #[test]
    fn unknown_paths_stop_the_build_only_where_the_source_could_tell() {
        assert_eq!(brought(&["other.ts"], None, true), Err(Doubt::NoneKnown));
        assert_eq!(brought(&["other.ts"], None, false).unwrap(), ["other.ts"]);
    }

    #[test]
    fn paths_through_node_modules_stay() {
        let paths = ["node_modules/p/lib/db.ts", "node_modules/p/lib/user.ts", "app/a/route.ts"];
        assert_eq!(brought(&paths, None, true).unwrap(), paths);
    }

    #[test]
    fn a_root_that_matches_settles_it_and_one_that_does_not_is_an_error() {
        assert_eq!(brought(&["C:/ci/other.ts"], Some(r"C:\ci\"), true).unwrap(), ["other.ts"]);
        assert_eq!(brought(&["route.ts"], Some("."), true).unwrap(), ["route.ts"]);
        assert_eq!(brought(&["/src/lib/db.ts"], Some("/ci"), false), Err(Doubt::NoneKnown));
    }
}
