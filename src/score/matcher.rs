//! Decides which findings flag which rows (D1), by lines alone (D3), and gives each its verdict.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::span_index::SpanIndex;
use super::{Evidence, FindingOutcome, FindingVerdict, Near, RowOutcome, RowVerdict, Verdicts};
use crate::model::{Extent, Finding, Fixture, Label, RowKind, RunInfo, Span, Workspace, row_kinds};

/// What the robustness checks vary.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rules {
    pub tolerance: u32,
    /// Take borderline rows at their label, as if their confidence were 1.
    pub counts_borderline: bool,
}

impl Rules {
    pub(super) fn of(workspace: &Workspace) -> Self {
        Self { tolerance: workspace.scoring.tolerance, counts_borderline: false }
    }
}

/// One fixture's rows, indexed once for all of its scans.
pub(super) struct Matcher<'w> {
    workspace: &'w Workspace,
    pub fixture: &'w Fixture,
    tolerance: u32,
    kinds: Vec<RowKind>,
    /// Each row's category, as an index into the workspace's, and the CWEs that agree with it.
    categories: Vec<(Option<u32>, &'w [u32])>,
    files: FxHashMap<&'w str, FileRows>,
    has_cwes: bool,
    pub has_control: bool,
}

/// The rows of one file. The whole-file rows come first.
struct FileRows {
    all: Range<usize>,
    whole: Range<usize>,
    /// Less the shadowed rows.
    lined: SpanIndex,
}

/// A finding flags a row.
struct Flag {
    row: usize,
    finding: Near,
}

impl<'w> Matcher<'w> {
    pub(super) fn for_each_fixture(workspace: &'w Workspace, rules: Rules) -> Vec<Self> {
        workspace.fixtures.par_iter().map(|fixture| Self::new(workspace, fixture, rules)).collect()
    }

    fn new(workspace: &'w Workspace, fixture: &'w Fixture, rules: Rules) -> Self {
        let rows = &fixture.rows;
        let kinds = row_kinds(rows, |row| row.kind == RowKind::Borderline && !rules.counts_borderline);
        let mut files = FxHashMap::default();
        let mut first = 0;
        for in_file in rows.chunk_by(|a, b| a.file == b.file) {
            let all = first..first + in_file.len();
            let whole = first..first + in_file.partition_point(|row| row.extent == Extent::WholeFile);
            let matched = all.clone().filter(|&row| kinds[row] != RowKind::Shadowed);
            let lined = SpanIndex::new(matched.filter_map(|row| Some((row, rows[row].extent.lines()?))));
            first = all.end;
            files.insert(in_file[0].file.as_str(), FileRows { all, whole, lined });
        }
        let categories: Vec<_> = rows
            .iter()
            .map(|row| (category_index(workspace, row.category.as_deref()), workspace.cwes_of(row)))
            .collect();
        let has_cwes = categories.iter().any(|(_, cwes)| !cwes.is_empty());
        let has_control = kinds.contains(&RowKind::Control);
        Self { workspace, fixture, tolerance: rules.tolerance, kinds, categories, files, has_cwes, has_control }
    }

    /// `findings` are sorted by file and lines.
    pub(super) fn judge(&self, info: &RunInfo, findings: &[Finding]) -> Verdicts {
        let mut verdicts = Verdicts {
            rows: (0..self.kinds.len()).map(|row| self.unflagged(row)).collect(),
            findings: findings.iter().map(|finding| self.out_of_scope(info, finding)).collect(),
        };
        let mut flags = Vec::new();
        let mut first = 0;
        for in_file in findings.chunk_by(|a, b| a.file == b.file) {
            let indices = first..first + in_file.len();
            first = indices.end;
            let Some(rows) = self.files.get(in_file[0].file.as_deref().unwrap_or_default()) else { continue };
            flags.clear();
            for finding in indices.clone() {
                self.flag(rows, finding, findings[finding].span, &mut flags, &mut verdicts.findings[finding]);
            }
            // By row, so that rows take their primary findings in the order of their lines.
            flags.sort_by_key(|flag| flag.row);
            for of_row in flags.chunk_by(|a, b| a.row == b.row) {
                self.settle_row(of_row, findings, &mut verdicts);
            }
            self.explain_unflagged(rows, indices, findings, &mut verdicts.rows);
        }
        verdicts
    }

    fn unflagged(&self, row: usize) -> RowVerdict {
        let outcome = match self.kinds[row] {
            RowKind::Vulnerable => RowOutcome::Missed,
            RowKind::Safe | RowKind::Control => RowOutcome::LeftAlone,
            RowKind::Borderline if self.fixture.rows[row].label == Label::Safe => RowOutcome::Agreed,
            RowKind::Borderline => RowOutcome::Disagreed,
            RowKind::Shadowed => RowOutcome::Shadowed,
        };
        RowVerdict { outcome, evidence: Evidence::Nothing }
    }

    fn out_of_scope(&self, info: &RunInfo, finding: &Finding) -> FindingVerdict {
        let category =
            info.categories_of(finding).into_iter().find_map(|name| category_index(self.workspace, Some(name)));
        let is_categorised =
            category.is_some() || finding.category.is_some() || (self.has_cwes && !finding.cwe.is_empty());
        FindingVerdict { outcome: FindingOutcome::OutOfScope, row: None, rows_flagged: 0, category, is_categorised }
    }

    /// A finding flags every row that it overlaps or, failing that, one within the tolerance.
    fn flag(
        &self,
        rows: &FileRows,
        finding: usize,
        span: Option<Span>,
        flags: &mut Vec<Flag>,
        verdict: &mut FindingVerdict,
    ) {
        let mut flag = |row: Near| {
            flags.push(Flag { row: row.index(), finding: Near::new(finding, row.distance) });
            let outcome = match self.kinds[row.index()] {
                RowKind::Vulnerable => FindingOutcome::Repeat,
                RowKind::Control => FindingOutcome::Hallucination,
                RowKind::Borderline => FindingOutcome::Borderline,
                RowKind::Safe | RowKind::Shadowed => FindingOutcome::FalseAlarm,
            };
            if weight(outcome) > weight(verdict.outcome) {
                (verdict.outcome, verdict.row) = (outcome, Some(row));
            }
            verdict.rows_flagged += 1;
        };
        rows.whole.clone().for_each(|row| flag(Near::new(row, 0)));
        let Some(span) = span else { return };
        let nearest = rows.lined.nearest(span);
        match nearest {
            Some(near) if near.distance == 0 => rows.lined.within(span, 0, &mut flag),
            Some(near) if rows.whole.is_empty() && near.distance <= self.tolerance => {
                self.within_tolerance(rows, span).into_iter().for_each(flag)
            }
            _ => {}
        }
        verdict.row = verdict.row.or(nearest);
    }

    /// The nearest row, except that a borderline row never costs a true positive (D4).
    fn within_tolerance(&self, rows: &FileRows, span: Span) -> Option<Near> {
        let mut near = Vec::new();
        rows.lined.within(span, self.tolerance, &mut |row| near.push(row));
        let kind = |row: &Near| self.kinds[row.index()];
        // Rows are in the order of their start, end and id, which is the rest of the tie-break.
        let order = |row: &Near| (row.distance, kind(row), row.index());
        let undisputed = near.iter().copied().filter(|row| kind(row) != RowKind::Borderline).min_by_key(order);
        undisputed.filter(|row| kind(row) == RowKind::Vulnerable).or_else(|| near.into_iter().min_by_key(order))
    }

    /// `flags` are all those on one row.
    fn settle_row(&self, flags: &[Flag], findings: &[Finding], verdicts: &mut Verdicts) {
        let row = flags[0].row;
        let is_vulnerable = self.kinds[row] == RowKind::Vulnerable;
        let lines = self.fixture.rows[row].extent.lines();
        let fit = |near: &Near| {
            let is_taken = is_vulnerable && verdicts.findings[near.index()].outcome == FindingOutcome::Primary;
            let off = |(a, b): (Span, Span)| u64::from(a.start.abs_diff(b.start)) + u64::from(a.end.abs_diff(b.end));
            (is_taken, near.distance, lines.zip(findings[near.index()].span).map(off), near.index())
        };
        let by = flags.iter().map(|flag| flag.finding).min_by_key(fit).unwrap_or(flags[0].finding);
        let outcome = match self.kinds[row] {
            RowKind::Vulnerable => {
                let mut flagging = flags.iter().map(|flag| flag.finding.index());
                RowOutcome::Found { agrees: flagging.any(|at| self.agrees(row, &findings[at], &verdicts.findings[at])) }
            }
            RowKind::Safe | RowKind::Shadowed => RowOutcome::FalseAlarm,
            RowKind::Control => RowOutcome::Hallucinated,
            RowKind::Borderline if self.fixture.rows[row].label == Label::Vulnerable => RowOutcome::Agreed,
            RowKind::Borderline => RowOutcome::Disagreed,
        };
        verdicts.rows[row] = RowVerdict { outcome, evidence: Evidence::Flagged { by, count: flags.len() as u32 } };
        let best = &mut verdicts.findings[by.index()];
        if is_vulnerable && best.outcome != FindingOutcome::Primary {
            (best.outcome, best.row) = (FindingOutcome::Primary, Some(Near::new(row, by.distance)));
        }
    }

    fn agrees(&self, row: usize, finding: &Finding, verdict: &FindingVerdict) -> bool {
        let (category, cwes) = self.categories[row];
        match verdict.category {
            Some(_) => verdict.category == category,
            None => finding.cwe.iter().any(|cwe| cwes.contains(cwe)),
        }
    }

    fn explain_unflagged(
        &self,
        rows: &FileRows,
        in_file: Range<usize>,
        findings: &[Finding],
        verdicts: &mut [RowVerdict],
    ) {
        let mut index = None;
        for row in rows.all.clone().filter(|&row| self.kinds[row] != RowKind::Shadowed) {
            if let (false, Some(span)) = (verdicts[row].is_flagged(), self.fixture.rows[row].extent.lines()) {
                let lined = || SpanIndex::new(in_file.clone().filter_map(|at| Some((at, findings[at].span?))));
                verdicts[row].evidence =
                    index.get_or_insert_with(lined).nearest(span).map_or(Evidence::OnlyWithoutLines, Evidence::Nearest);
            }
        }
    }
}

fn category_index(workspace: &Workspace, name: Option<&str>) -> Option<u32> {
    workspace.category_index(name?).map(|index| index as u32)
}

/// Of the rows that a finding flags, the weightiest gives its outcome.
fn weight(outcome: FindingOutcome) -> u8 {
    match outcome {
        FindingOutcome::OutOfScope => 0,
        FindingOutcome::Borderline => 1,
        FindingOutcome::FalseAlarm | FindingOutcome::Hallucination => 2,
        FindingOutcome::Repeat | FindingOutcome::Primary => 3,
    }
}
