//! The rules as they are written, with every place of every row tried against every finding.

use serde_json::{Value, json};

use super::case::{CONTROL_FILE, Case, Found, Place, Row};

const TOLERANCE: u32 = 5;

/// In the order that breaks a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Vulnerable,
    Borderline,
    Safe,
    Control,
    Shadowed,
}

/// Nothing where a finding can never reach the place.
fn distance(place: Place, found: Place) -> Option<u32> {
    match (place.lines, found.lines) {
        _ if place.file != found.file => None,
        (None, _) => Some(0),
        (_, None) => None,
        (Some(own), Some(found)) => (own.0..=own.1).map(|line| line.abs_diff(line.clamp(found.0, found.1))).min(),
    }
}

fn overlap(a: Place, b: Place) -> bool {
    distance(a, b) == Some(0) || distance(b, a) == Some(0)
}

/// How near a finding is to the best place of a row, and then how far their ends are apart.
fn fit(row: &Row, found: Place) -> Option<(u32, u32)> {
    let ends = |place: Place| place.lines.zip(found.lines).map_or(0, |(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1));
    row.places().filter_map(|place| Some((distance(place, found)?, ends(place)))).min()
}

/// A place that a finding reaches.
struct Reached<'a> {
    distance: u32,
    kind: Kind,
    place: Place,
    row: &'a Row,
}

impl Case {
    pub(super) fn kind(&self, row: &Row) -> Kind {
        let bugs = self.rows.iter().filter(|other| other.is_vulnerable && !other.is_borderline);
        let mut bug_places = bugs.flat_map(Row::places);
        match row {
            Row { is_borderline: true, .. } => Kind::Borderline,
            Row { is_vulnerable: true, .. } => Kind::Vulnerable,
            _ if row.place.file == CONTROL_FILE => Kind::Control,
            _ if bug_places.any(|bug| row.places().any(|own| overlap(bug, own))) => Kind::Shadowed,
            _ => Kind::Safe,
        }
    }

    fn can_flag(&self, found: &Found, row: &Row) -> bool {
        match self.kind(row) {
            Kind::Shadowed => false,
            Kind::Control => true,
            _ => !self.matches_by_category || found.category == row.category,
        }
    }

    /// A row comes once for each of its places that is overlapped.
    pub(super) fn flagged_by(&self, found: &Found) -> Vec<&Row> {
        let is_in_file = |&(start, _): &(u32, u32)| self.length_of(found.place.file).is_none_or(|last| start <= last);
        let at = Place { lines: found.place.lines.filter(is_in_file), ..found.place };
        let mut near = Vec::new();
        for (row, place) in self.rows.iter().flat_map(|row| row.places().map(move |place| (row, place))) {
            let distance = distance(place, at).filter(|&lines| lines <= TOLERANCE && self.can_flag(found, row));
            near.extend(distance.map(|distance| Reached { distance, kind: self.kind(row), place, row }));
        }
        near.sort_by_key(|near| (near.distance, near.kind, near.place, &near.row.id));
        let overlapped: Vec<&Row> = near.iter().filter(|near| near.distance == 0).map(|near| near.row).collect();
        if !overlapped.is_empty() {
            return overlapped;
        }
        let undisputed = near.iter().find(|near| near.kind != Kind::Borderline);
        let nearest = undisputed.filter(|near| near.kind == Kind::Vulnerable).or(near.first());
        nearest.map(|near| near.row).into_iter().collect()
    }

    pub(super) fn naive_counts(&self, scan: &[Found]) -> Value {
        let flags: Vec<Vec<&Row>> = scan.iter().map(|found| self.flagged_by(found)).collect();
        let on = |row: &Row| {
            (0..scan.len()).filter(|&at| flags[at].iter().any(|flagged| flagged.id == row.id)).collect::<Vec<_>>()
        };
        let of = |kind| self.rows.iter().filter(move |row| self.kind(row) == kind);
        let hit = |kind| of(kind).filter(|row| !on(row).is_empty()).count();
        let mut bugs: Vec<&Row> = of(Kind::Vulnerable).collect();
        bugs.sort_by_key(|row| (row.place, &row.id));
        let mut taken = Vec::new();
        for row in bugs {
            let free = on(row).into_iter().filter(|at| !taken.contains(at));
            taken.extend(free.min_by_key(|&at| (fit(row, scan[at].place), scan[at].place, scan[at].category)));
        }
        let has = |flagged: &[&Row], kind| flagged.iter().any(|row| self.kind(row) == kind);
        let findings = |is_counted: &dyn Fn(&[&Row]) -> bool| flags.iter().filter(|rows| is_counted(rows)).count();
        let hallucinations = scan.iter().filter(|found| found.place.file == CONTROL_FILE).count();
        let agreed = of(Kind::Borderline).filter(|row| on(row).is_empty() != row.is_vulnerable).count();
        let is_named_rightly = |row: &&Row| on(row).iter().any(|&at| scan[at].category == row.category);
        json!({
            "tp": hit(Kind::Vulnerable),
            "fn": of(Kind::Vulnerable).count() - hit(Kind::Vulnerable),
            "fp": hit(Kind::Safe) + hallucinations,
            "tn": of(Kind::Safe).count() - hit(Kind::Safe),
            "hallucinations": hallucinations,
            "primary": taken.len(),
            "repeats": findings(&|rows| has(rows, Kind::Vulnerable)) - taken.len(),
            "falseAlarmFindings": findings(&|rows| has(rows, Kind::Safe) && !has(rows, Kind::Vulnerable)),
            "outOfScope": findings(&|rows| rows.is_empty()),
            "borderlineFindings": findings(&is_only_borderline),
            "categoryAgreed": of(Kind::Vulnerable).filter(is_named_rightly).count(),
            "borderlineAgreed": agreed,
            "borderlineDisagreed": of(Kind::Borderline).count() - agreed,
        })
    }
}

pub(super) fn is_only_borderline(flagged: &[&Row]) -> bool {
    !flagged.is_empty() && flagged.iter().all(|row| row.is_borderline)
}
