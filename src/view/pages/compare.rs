//! The compare page, and the verdicts that its script fills it from. The script scores nothing.

use serde::Serialize;

use crate::model::{Coverage, Metric, Row, RowKind, Run};
use crate::route::{Anchor, TopPage};
use crate::score::RESAMPLES;
use crate::score::duel::Pooled;
use crate::view::Site;
use crate::view::parts::figure::{Figure, Line};
use crate::view::parts::table::{Cell, Column, Table};
use crate::view::wording::{glossary, number, verdict};

/// The page, before its script runs.
pub(crate) struct ComparePage<'a> {
    pub can_compare: bool,
    pub best_pairs: Table<'a>,
}

/// The ranking metric, and then the others that are made from rows alone.
fn figures<'a>(site: &'a Site<'a>) -> Vec<Figure> {
    let rank_by = site.scorecard.rules.rank_by;
    let others =
        [Metric::Recall, Metric::Precision, Metric::FalseAlarmRate].into_iter().filter(|&metric| metric != rank_by);
    [rank_by].into_iter().chain(others).map(Figure::Metric).collect()
}

impl<'a> ComparePage<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let (catalog, board) = (&site.catalog, &site.scorecard.overall);
        let metric = catalog.scorecard.rules.rank_by;
        let figures = figures(site);
        let line = |pair: &Pooled| {
            let (a, b) = (pair.first, pair.second);
            let href = TopPage::Compare.route().at(Anchor::Pair(&site.workspace.runs[a], &site.workspace.runs[b]));
            let name =
                Cell::new(&catalog.runs[a].label).linked(href).detailed(format!("with {}", catalog.runs[b].label));
            let gain = pair
                .figures
                .value(metric)
                .zip(board.standings[a].figures.value(metric))
                .map(|(both, alone)| number::change(both - alone));
            let cells = figures.iter().map(|figure| figure.plain_cell(&pair.figures));
            [name].into_iter().chain(cells).chain([Cell::new(gain.unwrap_or_else(|| number::DASH.into()))]).collect()
        };
        let gain = Column::number("Gain").hinted("over the better one alone");
        let columns =
            [Column::text("Pair")].into_iter().chain(figures.iter().map(|figure| figure.column())).chain([gain]);
        let pairs = &site.analysis.duels.best_pairs;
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
    location: String,
    summary: String,
    is_bug: bool,
    in_scan: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunData<'a> {
    id: &'a str,
    label: &'a str,
    scan_folder: String,
    /// For each figure: its value, its "12 of 89" and its link.
    figures: Vec<(String, Vec<String>, String)>,
    /// For each row, an index into the verdicts.
    verdicts: Vec<usize>,
    /// Against each run: in how many resamples this one is ahead, and whether that is beyond chance.
    leads: Vec<(usize, bool)>,
}

impl<'a> CompareData<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let (catalog, board) = (&site.catalog, &site.scorecard.overall);
        let figures = figures(site);
        let kinds = [RowKind::Vulnerable, RowKind::Safe, RowKind::Control];
        let rows: Vec<&Row> =
            kinds.into_iter().flat_map(|kind| site.workspace.rows().filter(move |row| row.kind == kind)).collect();
        let halves = |run: &'a Run, row: &'a Row| {
            let link = site.verdict_href(run, row).to_string();
            let (folder, file) = link.split_at(link.rfind('/').map_or(0, |slash| slash + 1));
            (folder.to_owned(), file.to_owned())
        };
        let mut distinct = Vec::new();
        let mut runs = Vec::new();
        for &run in &board.order {
            let index_of = |&row: &&'a Row| {
                let scored = site.scores.row(&site.workspace.runs[run], row);
                let key = (
                    scored.scan.is_usable().then(|| (verdict::over_trials(scored), scored.is_flagged())),
                    Some(scored.scan.coverage()).filter(|coverage| !coverage.is_usable()),
                );
                distinct.iter().position(|known| *known == key).unwrap_or_else(|| {
                    distinct.push(key);
                    distinct.len() - 1
                })
            };
            let cells = Line::new(catalog, board, run).cells(&figures);
            runs.push(RunData {
                id: &catalog.workspace.runs[run].name,
                label: &catalog.runs[run].label,
                scan_folder: format!("scans/{}/", site.workspace.runs[run].slug),
                figures: cells
                    .into_iter()
                    .map(|cell| (cell.text, cell.details, cell.href.map(|href| href.to_string()).unwrap_or_default()))
                    .collect(),
                verdicts: rows.iter().map(index_of).collect(),
                leads: board
                    .order
                    .iter()
                    .map(|&other| {
                        let duels = site.analysis.duels.all.iter();
                        let mut sides =
                            duels.flat_map(|duel| [(&duel.first, &duel.second), (&duel.second, &duel.first)]);
                        sides
                            .find(|(a, b)| (a.run, b.run) == (run, other))
                            .map_or((0, false), |(own, _)| (own.wins, own.is_really_ahead()))
                    })
                    .collect(),
            });
        }
        let verdicts = distinct.into_iter().map(|key| match key {
            (Some((verdict, is_flagged)), _) => VerdictData {
                text: format!("{} {verdict}", verdict.symbol),
                tone: verdict.tone.class(),
                is_flagged,
                has_scan: true,
            },
            (None, coverage) => VerdictData {
                text: coverage.map_or("", Coverage::key).into(),
                tone: verdict::Tone::Plain.class(),
                is_flagged: false,
                has_scan: false,
            },
        });
        let row = |&row: &&'a Row| RowData {
            fixture: &site.workspace.fixtures[row.fixture].title,
            location: row.place.to_string(),
            summary: catalog.summary_of(row),
            is_bug: row.kind == RowKind::Vulnerable,
            in_scan: site.workspace.runs.first().map(|run| halves(run, row).1).unwrap_or_default(),
        };
        Self {
            metric: glossary::in_prose(catalog.scorecard.rules.rank_by),
            resamples: RESAMPLES,
            figures: figures.iter().map(|figure| figure.term().title).collect(),
            verdicts: verdicts.collect(),
            rows: rows.iter().map(row).collect(),
            runs,
        }
    }
}
