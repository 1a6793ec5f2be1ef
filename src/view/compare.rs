//! The compare page, and the verdicts that its script fills it from. The script scores nothing.

use serde::Serialize;

use super::figure::{Figure, Figures};
use super::table::{Cell, Column, Table};
use super::{Site, glossary, number, verdict};
use crate::model::{Metric, RowKind};
use crate::score::RESAMPLES;
use crate::score::RowAt;
use crate::score::overlap::{Pair, best_pairs};
use crate::urls;

const PAIRS_LISTED: usize = 5;

/// The page, before its script runs.
pub(crate) struct ComparePage {
    pub can_compare: bool,
    pub best_pairs: Table,
}

/// The ranking metric, and then the others that are made from rows alone.
fn figures(site: &Site<'_>) -> Vec<Figure> {
    let rank_by = site.catalog.scores.rank_by;
    let others =
        [Metric::Recall, Metric::Precision, Metric::FalseAlarmRate].into_iter().filter(|&metric| metric != rank_by);
    [rank_by].into_iter().chain(others).map(Figure::Metric).collect()
}

impl ComparePage {
    pub(crate) fn new(site: &Site<'_>) -> Self {
        let (catalog, board) = (&site.catalog, site.overall());
        let metric = catalog.scores.rank_by;
        let figures = figures(site);
        let line = |pair: &Pair| {
            let [a, b] = pair.runs;
            let href = urls::comparison(&catalog.workspace.runs[a].id, &catalog.workspace.runs[b].id);
            let name =
                Cell::new(&catalog.runs[a].label).linked(href).detailed(format!("with {}", catalog.runs[b].label));
            let gain = pair
                .counts
                .value(metric)
                .zip(board.standings[a].counts.value(metric))
                .map(|(both, alone)| number::change(both - alone));
            let cells = figures.iter().map(|figure| figure.plain_cell(&pair.counts));
            [name].into_iter().chain(cells).chain([Cell::new(gain.unwrap_or_else(|| number::DASH.into()))]).collect()
        };
        let gain = Column::number("Gain").hinted("over the better one alone");
        let columns =
            [Column::text("Pair")].into_iter().chain(figures.iter().map(|figure| figure.column())).chain([gain]);
        let pairs = best_pairs(catalog.scores, board, PAIRS_LISTED);
        Self {
            can_compare: catalog.runs.len() > 1,
            best_pairs: Table::new("Best pairs", columns, pairs.iter().map(line))
                .or_say("A pair needs two ranked runs."),
        }
    }
}

/// All that the script needs. Its shape is the `Comparison` type of `compare.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CompareData<'a> {
    metric: String,
    resamples: usize,
    figures: Vec<&'static str>,
    /// Each distinct verdict, once.
    verdicts: Vec<VerdictData>,
    rows: Vec<RowData<'a>>,
    /// Best first.
    runs: Vec<RunData<'a>>,
}

#[derive(Serialize, PartialEq)]
#[serde(rename_all = "camelCase")]
struct VerdictData {
    text: String,
    tone: &'static str,
    is_flagged: bool,
    has_scan: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RowData<'a> {
    fixture: &'a str,
    location: &'a str,
    summary: &'a str,
    is_bug: bool,
    in_scan: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunData<'a> {
    id: &'a str,
    label: &'a str,
    scan_folder: &'a str,
    /// For each figure: its value, its "12 of 89" and its link.
    figures: Vec<(String, Vec<String>, String)>,
    /// For each row, an index into the verdicts.
    verdicts: Vec<usize>,
    /// Against each run: in how many resamples this one is ahead, and whether that is beyond chance.
    leads: Vec<(usize, bool)>,
}

impl<'a> CompareData<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let (catalog, board) = (&site.catalog, site.overall());
        let figures = figures(site);
        let kinds = [RowKind::Vulnerable, RowKind::Safe, RowKind::Control];
        let rows: Vec<RowAt> = kinds.into_iter().flat_map(|kind| catalog.scores.rows_of_kind(kind)).collect();
        let mut distinct = Vec::new();
        let mut runs = Vec::new();
        for &run in &board.order {
            let index_of = |&(fixture, row): &RowAt| {
                let scan = &catalog.scores.scans[run][fixture];
                let key = if scan.coverage.is_usable() {
                    Ok((verdict::over_trials(scan, row), scan.times_flagged(row) > 0))
                } else {
                    Err(scan.coverage)
                };
                distinct.iter().position(|known| *known == key).unwrap_or_else(|| {
                    distinct.push(key);
                    distinct.len() - 1
                })
            };
            let cells = Figures::new(catalog, board, run).cells(&figures);
            runs.push(RunData {
                id: &catalog.workspace.runs[run].id,
                label: &catalog.runs[run].label,
                scan_folder: &catalog.runs[run].scan_folder,
                figures: cells.into_iter().map(|cell| (cell.text, cell.details, cell.href)).collect(),
                verdicts: rows.iter().map(index_of).collect(),
                leads: board.order.iter().map(|&other| board.lead(run, other)).collect(),
            });
        }
        let verdicts = distinct.into_iter().map(|key| match key {
            Ok((verdict, is_flagged)) => VerdictData {
                text: format!("{} {verdict}", verdict.symbol),
                tone: verdict.tone.class(),
                is_flagged,
                has_scan: true,
            },
            Err(coverage) => VerdictData {
                text: glossary::coverage(coverage).into(),
                tone: verdict::Tone::Plain.class(),
                is_flagged: false,
                has_scan: false,
            },
        });
        let row = |&(fixture, row): &RowAt| {
            let card = &catalog.fixtures[fixture];
            let is_bug = catalog.workspace.fixtures[fixture].rows[row].kind == RowKind::Vulnerable;
            RowData {
                fixture: &card.link.text,
                location: &card.rows[row].location,
                summary: &card.rows[row].summary,
                is_bug,
                in_scan: &card.rows[row].in_scan,
            }
        };
        Self {
            metric: glossary::in_prose(catalog.scores.rank_by),
            resamples: RESAMPLES,
            figures: figures.iter().map(|figure| figure.term().title).collect(),
            verdicts: verdicts.collect(),
            rows: rows.iter().map(row).collect(),
            runs,
        }
    }
}
