//! All that the compare page's script needs. Its shape is the `Comparison` type of `compare.js`.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::duel::DuelData;
use super::{compared_metrics, runs_in_order};
use crate::model::{Row, RowKind, Run};
use crate::route::{Anchor, Route};
use crate::score::ScoredRow;
use crate::score::duel::MOST_DUELLISTS;
use crate::view::Site;
use crate::view::layout::scan::forwarding_part;
use crate::view::wording::glossary::term;
use crate::view::wording::naming::label_title;
use crate::view::wording::verdict::{Verdict, over_trials};

/// Addresses are from the site's root, where the page is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CompareData<'a> {
    /// The titles of the compared metrics.
    metrics: Vec<&'static str>,
    /// Each distinct verdict, once.
    verdicts: Vec<VerdictData>,
    labels: Vec<LabelData<'a>>,
    runs: Vec<RunData<'a>>,
    duels: Vec<DuelData<'a>>,
    /// Said of a pair that has no duel.
    if_untested: String,
}

#[derive(Serialize)]
struct VerdictData {
    text: String,
    tone: &'static str,
    #[serde(rename = "isFlagged")]
    is_flagged: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LabelData<'a> {
    title: &'a str,
    place: String,
    is_bug: bool,
    /// After a run's `scanFolder`, its verdict.
    in_scan: String,
    in_code: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunData<'a> {
    id: &'a str,
    name: &'a str,
    scan_folder: String,
    /// For each label, its place among the verdicts. None where the run has no scan of its fixture.
    verdicts: Vec<Option<usize>>,
}

impl<'a> CompareData<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let is_counted = |row: &&Row| matches!(row.kind, RowKind::Vulnerable | RowKind::Safe | RowKind::Control);
        let rows: Vec<&Row> = site.workspace.rows().filter(is_counted).collect();
        let mut verdicts = Vec::new();
        let mut numbers: FxHashMap<Verdict, usize> = FxHashMap::default();
        let mut number_of = |scored: ScoredRow<'_>| {
            *numbers.entry(over_trials(scored)).or_insert_with_key(|verdict| {
                let text = format!("{} {verdict}", verdict.symbol);
                verdicts.push(VerdictData { text, tone: verdict.tone.class(), is_flagged: scored.is_flagged() });
                verdicts.len() - 1
            })
        };
        let mut of_run = |run: &'a Run| {
            let scored = rows.iter().map(|row| site.scores.row(run, row));
            RunData {
                id: &run.name,
                name: &site.catalog.runs[run.id].name.lead,
                scan_folder: Route::scan_folder(run).to_string(),
                verdicts: scored.map(|scored| scored.scan.is_usable().then(|| number_of(scored))).collect(),
            }
        };
        let runs = runs_in_order(site).into_iter().map(&mut of_run).collect();
        let label = |&row: &&'a Row| {
            let fixture = &site.workspace.fixtures[row.fixture];
            LabelData {
                title: label_title(site.scorecard, row),
                place: format!("{} · {}", fixture.title, row.place),
                is_bug: row.kind == RowKind::Vulnerable,
                in_code: site.code[row.fixture].card_href(row).to_string(),
                in_scan: format!("{}#{}", Route::scan_file(fixture, forwarding_part(row)), Anchor::Row(row)),
            }
        };
        Self {
            metrics: compared_metrics(site.scorecard).into_iter().map(|metric| term(metric).title).collect(),
            verdicts,
            labels: rows.iter().map(label).collect(),
            runs,
            duels: site.analysis.duels.all.iter().map(|duel| DuelData::new(site, duel)).collect(),
            if_untested: format!(
                "No test is stored for this pair. There is one for consecutive versions, and among the best \
                 {MOST_DUELLISTS} runs that are not superseded. The lists below still show where they differ."
            ),
        }
    }
}
