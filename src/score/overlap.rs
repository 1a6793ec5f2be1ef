//! Which scanners find which bugs. Reference runs are not scanners, and versions of a tool are one.

use std::collections::BTreeMap;

use typed_index_collections::TiVec;

use super::{Part, Scores};
use crate::model::{Finders, Row, RowKind, Run, RunId};

impl<'w> Scores<'w> {
    /// The runs that are contestants, ranked or not.
    pub(crate) fn scanners(&self) -> impl Iterator<Item = &'w Run> + Clone + use<'w> {
        self.workspace.runs.iter().filter(|run| !run.info.reference)
    }

    fn finders_of<'a>(&'a self, bug: &'a Row) -> impl Iterator<Item = &'w Run> + Clone {
        self.scanners().filter(|run| self.row(run, bug).is_flagged())
    }

    /// In some trial.
    fn finders(&self, bug: &Row) -> Finders {
        let mut tools = self.finders_of(bug).map(Run::lineage);
        match tools.next() {
            None => Finders::None,
            Some(first) if tools.all(|other| other == first) => Finders::One,
            Some(_) => Finders::Several,
        }
    }

    /// How many of a slice's bugs several scanners found, one did, and none did.
    pub(super) fn finders_in(&self, part: &Part<'_>) -> BTreeMap<Finders, usize> {
        let mut bugs = BTreeMap::new();
        for bug in part.rows().filter(|row| row.kind == RowKind::Vulnerable) {
            *bugs.entry(self.finders(bug)).or_default() += 1;
        }
        bugs
    }

    /// By run, the bugs that it found and no other scanner did.
    pub(super) fn found_alone(&self) -> TiVec<RunId, Vec<&'w Row>> {
        let mut alone: TiVec<RunId, _> = self.scans.iter().map(|_| Vec::new()).collect();
        for bug in self.rows_of_kind(RowKind::Vulnerable).filter(|bug| self.finders(bug) == Finders::One) {
            self.finders_of(bug).for_each(|run| alone[run.id].push(bug));
        }
        alone
    }
}
