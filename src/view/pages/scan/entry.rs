//! One item of a scan's page: a verdict, its reason, a line of code, and a link into the code view.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::model::{Finding, FindingId, FindingOutcome, Row, Span, TrialId};
use crate::route::{Anchor, Href, Route};
use crate::score::{Evidence, ScoredFinding, ScoredRow, ScoredScan, ScoredTrial};
use crate::text::{list, shortened};
use crate::view::Site;
use crate::view::layout::scan::Subject;
use crate::view::parts::dispute;
use crate::view::parts::label::LabelTag;
use crate::view::wording::verdict::{Verdict, over_trials};
use crate::view::wording::{reason, verdict};

/// The code view has the whole line.
const LONGEST_CODE: usize = 160;
const LINES_TRIED: usize = 8;

/// A label with the findings on it, or a finding that stands alone.
pub(crate) enum ScanEntry<'a> {
    Label(LabelEntry<'a>),
    Finding(FindingEntry<'a>, Standalone<'a>),
}

/// A label and what became of it.
pub(crate) struct LabelEntry<'a> {
    pub label: LabelTag<'a>,
    pub verdict: Verdict,
    pub code: Option<Cow<'a, str>>,
    /// For the trials that the findings below do not explain.
    pub reasons: Vec<Reason<'a>>,
    pub findings: Vec<FindingEntry<'a>>,
    pub dispute: Option<String>,
}

/// Why a label has its verdict in some trials.
pub(crate) struct Reason<'a> {
    /// "Trials 1 and 3", unless it holds for all.
    pub trials: Option<String>,
    pub text: String,
    /// The place that it names, or else the finding that it speaks of.
    pub href: Option<Href<'a>>,
}

/// A finding and why it has its verdict.
pub(crate) struct FindingEntry<'a> {
    pub anchor: Anchor<'a>,
    /// Where the scan has several.
    pub trial: Option<u32>,
    pub reason: String,
    /// The label's further place, where the reason names one.
    pub href: Option<Href<'a>>,
    /// It is credited for a bug that it does not name as labelled.
    pub is_misnamed: bool,
    /// Its rule, category and severity.
    pub named: Option<String>,
    pub finding: &'a Finding,
}

/// What a finding needs when it is under no label.
pub(crate) struct Standalone<'a> {
    pub verdict: Verdict,
    /// In the code view, unless the fixture has no such file.
    pub href: Option<Href<'a>>,
    pub code: Option<Cow<'a, str>>,
    pub dispute: Option<String>,
}

impl<'a> ScanEntry<'a> {
    pub(super) fn new(site: &'a Site<'a>, scan: ScoredScan<'a>, subject: &Subject, page: Route<'a>) -> Self {
        let finding = |&(trial, id): &(TrialId, FindingId)| scan.trial(trial).finding(id);
        match subject {
            Subject::Row(row, nested) => {
                let nested: Vec<ScoredFinding<'_>> = nested.iter().map(finding).collect();
                Self::Label(LabelEntry::new(site, scan.row(&scan.fixture.rows[*row]), &nested, page))
            }
            &Subject::Finding(trial, id) => {
                let found = finding(&(trial, id));
                let standalone = Standalone {
                    verdict: verdict::of_finding(found.verdict.outcome),
                    href: site.code[scan.fixture.id].finding_href(found),
                    code: found.finding.file.as_deref().and_then(|file| code_at(site, scan, file, found.finding.span)),
                    dispute: dispute::of_finding(site, found, page),
                };
                Self::Finding(FindingEntry::new(site, found), standalone)
            }
        }
    }
}

impl<'a> LabelEntry<'a> {
    fn new(site: &'a Site<'a>, scored: ScoredRow<'a>, nested: &[ScoredFinding<'a>], page: Route<'a>) -> Self {
        let ScoredRow { scan, row } = scored;
        let in_its_place = |found: &ScoredFinding<'_>| {
            let (found, place) = (found.finding, &row.place);
            found.span.filter(|&span| found.file.as_deref() == Some(&place.file) && place.fit(Some(span)).0 == 0)
        };
        let flagged_lines = nested.iter().find_map(in_its_place);
        Self {
            label: LabelTag::new(site, row),
            verdict: over_trials(scored),
            code: code_at(site, scan, &row.place.file, flagged_lines.or(row.place.lines)),
            reasons: reasons(site, scored, nested),
            findings: nested.iter().map(|&found| FindingEntry::new(site, found)).collect(),
            dispute: dispute::of_verdict(site, scored, page),
        }
    }
}

/// Trials that have the same reason share it.
fn reasons<'a>(
    site: &'a Site<'a>,
    ScoredRow { scan, row }: ScoredRow<'a>,
    nested: &[ScoredFinding<'a>],
) -> Vec<Reason<'a>> {
    let mut shared: Vec<(Vec<TrialId>, Reason<'a>)> = Vec::new();
    for trial in scan.trials() {
        let found = trial.verdict_on(row).evidence.finding().map(|near| trial.finding(near.id));
        if found.is_some_and(|found| nested.iter().any(|other| (other.trial.id, other.id) == (trial.id, found.id))) {
            continue;
        }
        let text = reason::of_row_in_full(site.scorecard, trial, row);
        match shared.iter_mut().find(|(_, reason)| reason.text == text) {
            Some((trials, _)) => trials.push(trial.id),
            None => {
                shared.push((vec![trial.id], Reason { trials: None, text, href: subject_of_reason(site, trial, row) }))
            }
        }
    }
    let named = |(trials, reason): (Vec<TrialId>, Reason<'a>)| Reason {
        trials: (trials.len() < scan.trial_count()).then(|| names_of_trials(&trials)),
        ..reason
    };
    shared.into_iter().map(named).collect()
}

/// "Trials 1 and 3".
fn names_of_trials(trials: &[TrialId]) -> String {
    let numbers: Vec<String> = trials.iter().map(|trial| trial.number().to_string()).collect();
    [if trials.len() == 1 { "Trial " } else { "Trials " }, &list(&numbers)].concat()
}

/// The place that the reason for a row's verdict names, or else the finding that it speaks of.
fn subject_of_reason<'a>(site: &'a Site<'a>, trial: ScoredTrial<'a>, row: &Row) -> Option<Href<'a>> {
    match trial.verdict_on(row).evidence {
        Evidence::Flagged { by, .. } => {
            let found = trial.finding(by.id);
            further_place_href(site, found, row).or(Some(site.finding_href(found)))
        }
        Evidence::Nearest(near) => Some(site.finding_href(trial.finding(near.id))),
        Evidence::UnderAnotherPath(id) => Some(site.code_href(trial.finding(id))),
        Evidence::OnlyWithoutLines | Evidence::Nothing => None,
    }
}

fn further_place_href<'a>(site: &'a Site<'a>, found: ScoredFinding<'_>, row: &Row) -> Option<Href<'a>> {
    let place = reason::further_place(found.finding, row)?;
    site.code[row.fixture].line_href(&place.file, place.lines)
}

impl<'a> FindingEntry<'a> {
    fn new(site: &'a Site<'a>, found: ScoredFinding<'a>) -> Self {
        let agrees = found.flagged_row().and_then(|row| found.trial.verdict_on(row).category_agrees());
        Self {
            anchor: Anchor::Finding(found.trial.id, found.id),
            trial: (found.scan().trial_count() > 1).then(|| found.trial.id.number()),
            reason: reason::of_finding(found, &site.scorecard.rules),
            href: found.flagged_row().and_then(|row| further_place_href(site, found, row)),
            is_misnamed: agrees == Some(false) && found.verdict.outcome == FindingOutcome::Primary,
            named: reason::names_of(site.scorecard, found),
            finding: found.finding,
        }
    }
}

/// The longest of the first few of these lines, which says more than an opening `try:`.
fn code_at<'a>(site: &Site<'a>, scan: ScoredScan<'_>, file: &str, lines: Option<Span>) -> Option<Cow<'a, str>> {
    let (file, lines) = (site.code[scan.fixture.id].file(file)?, lines?);
    let shown = (lines.start..=lines.end).map_while(|number| file.line(number));
    let longest = shown.take(LINES_TRIED).map(str::trim).min_by_key(|line| Reverse(line.len()));
    longest.filter(|line| !line.is_empty()).map(|line| shortened(line, LONGEST_CODE))
}
