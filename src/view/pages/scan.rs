//! One run on one fixture: every row and finding, with its verdict, its reason and its code.

use std::borrow::Cow;

use crate::model::{Finding, FindingOutcome, Health, PathChange, Row, RowOutcome, Trial};
use crate::route::{Anchor, PartNumber, Route, outside};
use crate::score::{Evidence, ScoredFinding, ScoredScan, ScoredTrial};
use crate::text::{counted, shortened};
use crate::view::Site;
use crate::view::catalog::RunName;
use crate::view::parts::excerpt::{self, ExcerptLine};
use crate::view::parts::figure::figures_of;
use crate::view::parts::pager::{self, Pager};
use crate::view::parts::table::{Cell, Link};
use crate::view::site::RowCard;
use crate::view::wording::reason;
use crate::view::wording::verdict::{self, Verdict};

/// A missed row's excerpt shows the nearest finding only if it is this close.
const NEAR_MISS: u32 = 15;
/// The finding's own entry has the whole message.
const LONGEST_ALARM: usize = 200;

/// The page of a usable scan, or one part of it.
pub(crate) struct ScanPage<'a> {
    pub title: String,
    pub run: &'a RunName<'a>,
    pub fixture: Link<'a>,
    pub figures: Vec<(&'static str, Cell<'a>)>,
    /// How the files were read.
    pub notes: Vec<String>,
    pub has_code: bool,
    pub has_findings: bool,
    pub rows: Vec<RowEntry<'a>>,
    pub findings: Vec<FindingEntry<'a>>,
    pub pager: Pager<'a>,
}

/// A row and what became of it.
pub(crate) struct RowEntry<'a> {
    pub row: RowCard<'a>,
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
    pub trial: Option<u32>,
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
    pub anchor: Anchor<'a>,
    /// From 1, within its trial.
    pub number: u32,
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

impl<'a> ScanPage<'a> {
    pub(crate) fn pager(scan: ScoredScan<'a>, part: PartNumber) -> Pager<'a> {
        let entries = scan.fixture.rows.len() + scan.trials().map(|trial| trial.findings().len()).sum::<usize>();
        Pager::new(Route::Scan(scan.run, scan.fixture, part), entries, pager::SCAN_ENTRIES)
    }

    pub(crate) fn new(site: &'a Site<'a>, scan: ScoredScan<'a>, pager: Pager<'a>) -> Self {
        let (board, name) = (site.board_of(scan.fixture), &site.catalog.runs[scan.run.id]);
        let builder = Builder { site, scan, pager };
        let rows = scan.fixture.rows.len();
        let findings = pager.range(rows, scan.findings().count());
        let figures = figures_of(&site.catalog, board).0.into_iter();
        Self {
            title: format!("{} on {}", name.label, scan.fixture.title),
            run: name,
            fixture: Link::new(&scan.fixture.title, Route::Fixture(scan.fixture, PartNumber::FIRST)),
            figures: figures
                .map(|figure| (figure.term().title, figure.plain_cell(&board.standings[scan.run.id].figures)))
                .collect(),
            notes: scan.trials().filter_map(ScoredTrial::read).map(note_on).collect(),
            has_code: scan.fixture.source.is_some(),
            has_findings: scan.findings().next().is_some(),
            rows: scan.fixture.rows.raw[pager.range(0, rows)].iter().map(|row| builder.row(row)).collect(),
            findings: scan
                .findings()
                .skip(findings.start)
                .take(findings.len())
                .map(|found| builder.finding(found))
                .collect(),
            pager,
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
    site: &'a Site<'a>,
    scan: ScoredScan<'a>,
    pager: Pager<'a>,
}

impl<'a> Builder<'a> {
    fn row(&self, row: &'a Row) -> RowEntry<'a> {
        let scored = self.scan.row(row);
        let is_silent = scored.verdicts().all(|verdict| verdict.evidence == Evidence::Nothing);
        let told = if is_silent { 1 } else { self.scan.trial_count() };
        let (mut marked, mut reasons) = (Vec::new(), Vec::new());
        for trial in self.scan.trials().take(told) {
            let verdict = trial.verdict_on(row);
            let near = verdict.evidence.finding();
            let shown = near.filter(|near| near.distance <= NEAR_MISS || verdict.is_flagged());
            marked.extend(shown.and_then(|near| trial.finding(near.id).finding.span));
            let found = near.map(|near| trial.finding(near.id));
            reasons.push(Reason {
                trial: (told > 1).then_some(trial.id.number()),
                text: reason::of_row(trial, row),
                href: found.map(|found| self.pager.link_to(Site::finding_href(found))),
                subject: found.map(Site::position_in_scan),
                disagreement: reason::disagreement(self.site.scorecard, trial, row),
            });
        }
        let (verdict, telling) = (verdict::over_trials(scored), scored.telling_trial());
        let is_alarm = matches!(scored.outcome(), RowOutcome::FalseAlarm | RowOutcome::Hallucination);
        let alarm = telling
            .verdict_on(row)
            .evidence
            .finding()
            .filter(|_| is_alarm)
            .map(|near| telling.finding(near.id).finding);
        let subject = format!("row {} ({})", row.name, row.place);
        RowEntry {
            alarm: alarm.filter(|found| found.rule.is_some() || found.message.is_some()).map(|found| {
                (
                    found.rule.as_deref().unwrap_or_default(),
                    shortened(found.message.as_deref().unwrap_or_default(), LONGEST_ALARM),
                )
            }),
            dispute: self.dispute(&subject, row.into(), verdict, &reason::of_row(telling, row)),
            excerpt: excerpt::around(self.site.code(self.scan.fixture, &row.place.file), row.place.lines, &marked),
            row: self.site.card(row),
            verdict,
            reasons,
        }
    }

    fn finding(&self, found: ScoredFinding<'a>) -> FindingEntry<'a> {
        let (finding, judged, fixture) = (found.finding, found.verdict, self.scan.fixture);
        let is_near = judged.row.is_some_and(|near| near.distance <= NEAR_MISS || judged.rows_flagged > 0);
        let label = found.row().filter(|_| is_near).and_then(|row| row.place.lines);
        let category = reason::category_of(self.site.scorecard, found);
        let mut summary: Vec<&str> =
            [finding.rule.as_deref(), category.as_deref(), finding.severity.as_deref()].into_iter().flatten().collect();
        summary.dedup();
        let (anchor, location) = (Anchor::Finding(found.trial.id, found.id), finding.location());
        let (verdict, text) =
            (verdict::of_finding(judged.outcome), reason::of_finding(found, self.site.scorecard.rules.tolerance));
        // A primary finding is already marked in its row's excerpt.
        let file = finding.file.as_deref();
        let code = file
            .filter(|_| judged.outcome != FindingOutcome::Primary)
            .map_or(&[][..], |file| self.site.code(fixture, file));
        FindingEntry {
            dispute: self.dispute(&format!("the finding at {location}"), anchor, verdict, &text),
            reason: Reason {
                trial: (self.scan.trial_count() > 1).then_some(found.trial.id.number()),
                text,
                href: found.row().map(|row| self.pager.link_to(self.site.verdict_href(self.scan.run, row))),
                subject: found.row().map(|row| row.id.into()),
                disagreement: None,
            },
            upstream: file.and_then(|file| outside::upstream(fixture, file, finding.span)),
            excerpt: excerpt::around(code, label, finding.span.as_slice()),
            summary: summary.join(" · "),
            place: Site::position_in_scan(found),
            number: found.id.number(),
            anchor,
            finding,
            location,
            verdict,
        }
    }

    fn dispute(&self, subject: &str, anchor: Anchor<'_>, verdict: Verdict, reason: &str) -> Option<String> {
        self.site.dispute(self.pager.route.at(anchor), || {
            [
                format!("{} on {}, {subject}", self.scan.run.name, self.scan.fixture.name),
                format!("Verdict: {verdict}: {reason}"),
            ]
        })
    }
}
