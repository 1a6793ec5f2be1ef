//! The filled-in report that a "Dispute" link opens. There is none where the site names no repository.

use super::label::LabelTag;
use crate::model::Finding;
use crate::route::{Anchor, Href, Route, outside};
use crate::score::{ScoredFinding, ScoredRow, ScoredTrial};
use crate::view::Site;
use crate::view::wording::verdict::{Verdict, over_trials};
use crate::view::wording::{reason, verdict};

pub(crate) fn of_label(site: &Site<'_>, label: LabelTag<'_>) -> Option<String> {
    let repository = site.workspace.site.repository.as_ref()?;
    let (row, fixture) = (label.row, &site.workspace.fixtures[label.row.fixture].name);
    let claim = format!("Label: {} ({}), at {}", label.title, label.kind(), row.place);
    Some(report(site, repository, &format!("{fixture} {}", row.name), &claim, label.href))
}

pub(crate) fn of_verdict(site: &Site<'_>, scored: ScoredRow<'_>, page: Route<'_>) -> Option<String> {
    let repository = site.workspace.site.repository.as_ref()?;
    let (row, trial) = (scored.row, scored.telling_trial());
    let subject = format!("{} on {}, {} ({})", scored.scan.run.name, scored.scan.fixture.name, row.name, row.place);
    let found = trial.verdict_on(row).evidence.finding().map(|near| trial.finding(near.id).finding);
    let claim = claim(over_trials(scored), &reason::of_row(trial, row), trial, found);
    Some(report(site, repository, &subject, &claim, page.at(row)))
}

pub(crate) fn of_finding(site: &Site<'_>, found: ScoredFinding<'_>, page: Route<'_>) -> Option<String> {
    let repository = site.workspace.site.repository.as_ref()?;
    let scan = found.scan();
    let subject = format!("{} on {}, the finding at {}", scan.run.name, scan.fixture.name, found.finding.location());
    let reason = reason::of_finding(found, &site.scorecard.rules);
    let claim = claim(verdict::of_finding(found.verdict.outcome), &reason, found.trial, Some(found.finding));
    Some(report(site, repository, &subject, &claim, page.at(Anchor::Finding(found.trial.id, found.id))))
}

fn claim(verdict: Verdict, reason: &str, trial: ScoredTrial<'_>, found: Option<&Finding>) -> String {
    let rule = found.and_then(|found| found.rule.as_deref()).unwrap_or("none");
    format!("Verdict: {verdict}: {reason}\nRule: {rule}\nTrial: {} of {}", trial.id.number(), trial.scan.trial_count())
}

/// The page is named only where the site has an address: a relative one would lead nowhere from a report.
fn report(site: &Site<'_>, repository: &str, subject: &str, claim: &str, entry: Href<'_>) -> String {
    let page =
        site.workspace.site.base_url.as_ref().map(|base_url| format!("Page: {}\n", outside::public(base_url, entry)));
    let body = format!("{claim}\n{}\nWhat the code shows instead:\n", page.unwrap_or_default());
    outside::new_issue(repository, &format!("Dispute: {subject}"), &body)
}
