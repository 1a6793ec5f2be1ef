//! One run on one fixture: every row and finding, with its verdict, its reason and its code.

use std::borrow::Cow;

use super::Catalog;
use super::catalog::{FixtureCard, RowCard, RunCard};
use super::excerpt::{self, ExcerptLine};
use super::figure::figures_of;
use super::pager::{self, Pager};
use super::table::Cell;
use super::verdict::{self, Reasons, Verdict};
use crate::model::{Finding, Health, PathChange, Span, Trial};
use crate::score::FindingAt;
use crate::score::{Board, Evidence, FindingOutcome, RowOutcome};
use crate::text::{counted, shortened};
use crate::urls;

/// A missed row's excerpt shows the nearest finding only if it is this close.
const NEAR_MISS: u32 = 15;
/// The finding's own entry has the whole message.
const LONGEST_ALARM: usize = 200;

/// The page of a usable scan, or one part of it.
pub(crate) struct ScanPage<'a> {
    pub title: String,
    pub run: &'a RunCard,
    pub fixture: &'a FixtureCard<'a>,
    pub figures: Vec<(&'static str, Cell)>,
    /// How the files were read.
    pub notes: Vec<String>,
    pub has_code: bool,
    pub has_findings: bool,
    pub rows: Vec<RowEntry<'a>>,
    pub findings: Vec<FindingEntry<'a>>,
    pub pager: Pager,
}

/// A row and what became of it.
pub(crate) struct RowEntry<'a> {
    pub row: &'a RowCard<'a>,
    pub verdict: Verdict,
    /// One for each trial, or one for all where no trial has anything of its own to say.
    pub reasons: Vec<Reason>,
    /// For a false alarm, which is what a vendor disputes: the rule that raised it, and how its message starts.
    pub alarm: Option<(&'a str, Cow<'a, str>)>,
    pub excerpt: Vec<ExcerptLine<'a>>,
    pub dispute: Option<String>,
}

/// Why a verdict is what it is.
pub(crate) struct Reason {
    /// From 1, where the trials are told apart.
    pub trial: Option<usize>,
    pub text: String,
    /// The finding or row that it speaks of, relative to this page.
    pub href: Option<String>,
    /// The place of that finding or row among the scan's entries.
    subject: Option<usize>,
    pub disagreement: Option<String>,
}

/// A finding and what became of it.
pub(crate) struct FindingEntry<'a> {
    place: usize,
    pub anchor: String,
    /// From 1, within its trial.
    pub number: usize,
    pub finding: &'a Finding,
    pub location: String,
    pub upstream: Option<String>,
    /// Its rule, category and severity.
    pub summary: String,
    pub verdict: Verdict,
    pub reason: Reason,
    pub excerpt: Vec<ExcerptLine<'a>>,
    pub dispute: Option<String>,
}

/// One pager for each part of a usable scan's page.
pub(crate) fn parts(catalog: &Catalog<'_>, run: usize, fixture: usize) -> impl Iterator<Item = Pager> + use<> {
    let findings: usize = catalog.scores.scans[run][fixture].trials.iter().map(|trial| trial.findings.len()).sum();
    Pager::split(&catalog.scan_page(run, fixture), catalog.fixtures[fixture].rows.len() + findings, pager::SCAN_ENTRIES)
}

impl<'a> ScanPage<'a> {
    /// `board` is the fixture's own.
    pub(crate) fn new(catalog: &'a Catalog<'a>, board: &Board, run: usize, pager: Pager) -> Self {
        let fixture = board.rows[0].0;
        let card = &catalog.fixtures[fixture];
        let read = &catalog.workspace.runs[run].scans[fixture].trials;
        let trials = (0..read.len()).map(|trial| Reasons::new(catalog, run, fixture, trial)).collect();
        let builder = Builder { catalog, run, fixture, card, trials, pager };
        let findings = (0..read.len()).flat_map(|trial| {
            let first = catalog.place_in_scan(fixture, FindingAt { run, trial, finding: 0 });
            builder.pager.range(first, read[trial].findings.len()).map(move |finding| (trial, finding))
        });
        let figures = figures_of(catalog, board).0.into_iter();
        Self {
            title: format!("{} on {}", catalog.runs[run].label, card.link.text),
            run: &catalog.runs[run],
            fixture: card,
            figures: figures
                .map(|figure| (figure.term().title, figure.plain_cell(&board.standings[run].counts)))
                .collect(),
            notes: read.iter().map(note_on).collect(),
            has_code: catalog.workspace.fixtures[fixture].source.is_some(),
            has_findings: read.iter().any(|trial| !trial.findings.is_empty()),
            rows: builder.pager.range(0, card.rows.len()).map(|row| builder.row(row)).collect(),
            findings: findings.map(|(trial, finding)| builder.finding(trial, finding)).collect(),
            pager: builder.pager,
        }
    }

    /// Keeps one row of a page that is not split, and the findings that link to it or that it links to.
    pub(crate) fn narrow_to(&mut self, row: usize) {
        let entry = self.rows.swap_remove(row);
        self.findings.retain(|found| {
            found.reason.subject == Some(row) || entry.reasons.iter().any(|reason| reason.subject == Some(found.place))
        });
        self.rows = vec![entry];
    }
}

fn note_on(trial: &Trial) -> String {
    let mut note = format!("`{}`, read as {}: {}.", trial.path, trial.format, counted(trial.findings.len(), "finding"));
    if trial.skipped > 0 {
        note += &format!(
            " Skipped {}: suppressed, passed, resolved or a parse error.",
            counted(trial.skipped, "other result")
        );
    }
    note += match trial.health {
        Health::Complete => "",
        Health::Partial => " The scan is partial: the scanner reported errors, or the export lacks pages.",
        Health::Failed => " The scanner failed, so this trial counts as finding nothing.",
    };
    match &trial.path_change {
        Some(PathChange::Drop(start)) => {
            note + &format!(" To match the fixture, `{start}` was dropped from the start of its paths.")
        }
        Some(PathChange::Add(start)) => {
            note + &format!(" To match the fixture, `{start}` was added to the start of its paths.")
        }
        None => note,
    }
}

struct Builder<'a> {
    catalog: &'a Catalog<'a>,
    run: usize,
    fixture: usize,
    card: &'a FixtureCard<'a>,
    trials: Vec<Reasons<'a>>,
    pager: Pager,
}

impl<'a> Builder<'a> {
    fn place_of(&self, trial: usize, finding: usize) -> usize {
        self.catalog.place_in_scan(self.fixture, FindingAt { run: self.run, trial, finding })
    }

    fn row(&self, row: usize) -> RowEntry<'a> {
        let scan = &self.catalog.scores.scans[self.run][self.fixture];
        let evidence = |trial: usize| scan.trials[trial].rows[row].evidence;
        let is_silent = (0..self.trials.len()).all(|trial| evidence(trial) == Evidence::Nothing);
        let told = if is_silent { &self.trials[..1] } else { &self.trials };
        let mut marked: Vec<Span> = Vec::new();
        let mut reasons = Vec::with_capacity(told.len());
        for (trial, of_trial) in told.iter().enumerate() {
            let near = evidence(trial).finding();
            let is_shown = |distance| distance <= NEAR_MISS || scan.trials[trial].rows[row].is_flagged();
            marked.extend(
                near.filter(|near| is_shown(near.distance)).and_then(|near| of_trial.findings[near.index()].span),
            );
            let subject = near.map(|near| self.place_of(trial, near.index()));
            reasons.push(Reason {
                trial: (told.len() > 1).then_some(trial + 1),
                text: of_trial.of_row(row),
                href: subject
                    .zip(near)
                    .map(|(place, near)| self.pager.link_to(place, &urls::finding_anchor(trial, near.index()))),
                subject,
                disagreement: of_trial.disagreement(row),
            });
        }
        let (card, label) = (&self.card.rows[row], &self.catalog.workspace.fixtures[self.fixture].rows[row]);
        let verdict = verdict::over_trials(scan, row);
        let subject = format_args!("row {} ({})", card.id, card.location);
        let telling = scan.telling_trial(row);
        let is_alarm =
            matches!(scan.trials[telling].rows[row].outcome, RowOutcome::FalseAlarm | RowOutcome::Hallucinated);
        let alarm =
            evidence(telling).finding().filter(|_| is_alarm).map(|near| &self.trials[telling].findings[near.index()]);
        RowEntry {
            alarm: alarm.filter(|found| found.rule.is_some() || found.message.is_some()).map(|found| {
                (
                    found.rule.as_deref().unwrap_or_default(),
                    shortened(found.message.as_deref().unwrap_or_default(), LONGEST_ALARM),
                )
            }),
            dispute: self.dispute(subject, &card.anchor, verdict, &reasons[telling].text),
            excerpt: excerpt::around(self.card.code(&label.file), label.extent.lines(), &marked),
            row: card,
            verdict,
            reasons,
        }
    }

    fn finding(&self, trial: usize, index: usize) -> FindingEntry<'a> {
        let of_trial = self.trials[trial];
        let (finding, judged) = (&of_trial.findings[index], of_trial.verdicts.findings[index]);
        let row = judged.row.map(|near| near.index());
        let label = judged.row.filter(|near| near.distance <= NEAR_MISS || judged.rows_flagged > 0);
        let label =
            label.and_then(|near| self.catalog.workspace.fixtures[self.fixture].rows[near.index()].extent.lines());
        let category = of_trial.category_of(index);
        let mut summary = vec![
            finding.rule.as_deref().unwrap_or_default(),
            &category,
            finding.severity.as_deref().unwrap_or_default(),
        ];
        summary.retain(|part| !part.is_empty());
        summary.dedup();
        let (anchor, location, verdict) =
            (urls::finding_anchor(trial, index), finding.location(), verdict::of_finding(judged.outcome));
        let text = of_trial.of_finding(index);
        // A primary finding is already marked in its row's excerpt.
        let code = if judged.outcome == FindingOutcome::Primary {
            &[]
        } else {
            self.card.code(finding.file.as_deref().unwrap_or_default())
        };
        FindingEntry {
            dispute: self.dispute(format_args!("the finding at {location}"), &anchor, verdict, &text),
            reason: Reason {
                trial: (self.trials.len() > 1).then_some(trial + 1),
                text,
                href: row.map(|row| self.pager.link_to(row, &self.card.rows[row].anchor)),
                subject: row,
                disagreement: None,
            },
            upstream: self.card.upstream.as_ref().and_then(|upstream| {
                urls::upstream_lines(upstream, finding.file.as_deref().unwrap_or_default(), finding.span)
            }),
            excerpt: excerpt::around(code, label, finding.span.as_slice()),
            summary: summary.join(" · "),
            place: self.place_of(trial, index),
            number: index + 1,
            anchor,
            finding,
            location,
            verdict,
        }
    }

    fn dispute(
        &self,
        subject: std::fmt::Arguments<'_>,
        anchor: &str,
        verdict: Verdict,
        reason: &str,
    ) -> Option<String> {
        let run = &self.catalog.workspace.runs[self.run].id;
        let claim = format_args!("Verdict: {verdict}: {reason}");
        self.catalog.dispute(
            format_args!("{run} on {}, {subject}", self.catalog.workspace.fixtures[self.fixture].name),
            claim,
            &self.pager,
            anchor,
        )
    }
}
