//! The leaderboard of a slice, as pages, shortcodes and `score` show it.

use super::catalog::language_title;
use super::figure::{Figure, Figures, figures_of};
use super::glossary;
use super::table::{Badge, Cell, Column, Table};
use super::{Catalog, number};
use crate::model::{Metric, RowKind, Slice};
use crate::score::{Board, Coverage, FEWEST_SAFE_ROWS, Ratio, Status};
use crate::text::{counted, list};
use crate::urls::section;

const REFERENCE: &str = "Flag every file";

/// The ranked runs, the unranked ones, and what a reader should know about both.
pub(crate) struct Leaderboard {
    pub ranked: Table,
    pub indicative: Table,
    pub superseded: Table,
    pub notes: Vec<String>,
}

impl Leaderboard {
    /// Of the runs that are `shown`. Ranks stay those among all runs.
    pub(crate) fn new(catalog: &Catalog<'_>, board: &Board, shown: impl Fn(usize) -> bool) -> Self {
        let (figures, lacks) = figures_of(catalog, board);
        let is_one_fixture = matches!(board.slice, Slice::Fixture(_));
        let table = |name: &str, has_status: fn(&Status) -> bool| {
            let rank = has_status(&Status::Headline).then(|| {
                let column = glossary::RANK.column("rank");
                if is_one_fixture { column.hinted("") } else { column }
            });
            let coverage = (!is_one_fixture).then(|| glossary::COVERAGE.column("coverage"));
            let columns = [Column::text("Run")]
                .into_iter()
                .chain(rank)
                .chain(figures.iter().map(|figure| figure.column()))
                .chain(coverage);
            let runs = board.order.iter().filter(|&&run| shown(run) && has_status(&catalog.scores.statuses[run]));
            Table::new(name, columns, runs.map(|&run| line(catalog, board, run, &figures)))
        };
        let mut ranked = table("Leaderboard", |status| *status == Status::Headline).or_say("No run is ranked yet.");
        let reference = [Cell::new(REFERENCE).detailed("a reference, not a tool"), Cell::default()].into_iter();
        let reference = reference.chain(figures.iter().map(|&figure| reference_cell(catalog, board, figure)));
        ranked.footer.push(reference.chain((!is_one_fixture).then(Cell::default)).collect());

        let notes = lacks.into_iter().map(String::from).chain(caveats(catalog, board)).collect();
        let indicative = table("Indicative local-LLM runs", |status| matches!(status, Status::Indicative { .. }));
        let has_local_model = catalog.workspace.runs.iter().any(|run| run.local_model().is_some());
        let why_none = if has_local_model {
            "No local-LLM run is held back from the ranking."
        } else {
            "No local-LLM run has been submitted."
        };
        Self {
            ranked,
            indicative: indicative.or_say(why_none),
            superseded: table("Superseded runs", |status| matches!(status, Status::Superseded { .. })),
            notes,
        }
    }
}

/// Without source only the labelled files are known, which would flatter the figures of findings.
fn reference_cell(catalog: &Catalog<'_>, board: &Board, figure: Figure) -> Cell {
    let lacks_source = board.rows.iter().any(|(fixture, _)| catalog.workspace.fixtures[*fixture].source.is_none());
    if lacks_source && figure.is_of_findings() {
        Cell::new(number::DASH).detailed("needs source")
    } else {
        figure.plain_cell(&board.reference)
    }
}

fn caveats(catalog: &Catalog<'_>, board: &Board) -> impl Iterator<Item = String> {
    let safe_rows = board.rows_of(RowKind::Safe) + board.rows_of(RowKind::Control);
    let is_by_default = catalog.workspace.scoring.rank_by.is_none();
    let ranking = match (catalog.scores.rank_by, safe_rows) {
        (Metric::F1, _) if is_by_default => Some(format!(
            "Ranked by F1, because fewer than {FEWEST_SAFE_ROWS} safe and control rows cannot support a false-alarm rate."
        )),
        (Metric::Score, 0) => {
            Some("No row here is safe, so the score is recall alone, and flagging everything earns full marks.".into())
        }
        (Metric::Score, 1..FEWEST_SAFE_ROWS) => {
            Some(format!("With only {}, one false alarm moves a score a long way.", counted(safe_rows, "safe row")))
        }
        _ => None,
    };
    let has_trials =
        catalog.scores.scans.iter().any(|scans| board.rows.iter().any(|(fixture, _)| scans[*fixture].trials.len() > 1));
    ranking.into_iter().chain(has_trials.then(|| "Repeated trials are averaged, so counts can be fractions.".into()))
}

fn line(catalog: &Catalog<'_>, board: &Board, run: usize, figures: &[Figure]) -> Vec<Cell> {
    let of_run = Figures::new(catalog, board, run);
    let status = &catalog.scores.statuses[run];
    let mut name = catalog.runs[run].cell().detailed(status_note(catalog, run).unwrap_or_default());
    if of_run.absence().is_some() {
        return [name].into_iter().chain(of_run.cells(figures)).collect();
    }
    let (scanned, fixtures) = (board.standings[run].scanned, board.rows.len());
    let with = |coverage| {
        board.rows.iter().filter(|(fixture, _)| catalog.scores.scans[run][*fixture].coverage == coverage).count()
    };
    let gaps = [Coverage::NotApplicable, Coverage::NotScanned, Coverage::Failed, Coverage::Partial]
        .into_iter()
        .filter(|&coverage| with(coverage) > 0);
    let gaps: Vec<String> =
        gaps.map(|coverage| format!("{} {}", with(coverage), glossary::coverage(coverage))).collect();
    if scanned < fixtures {
        let meaning = format!("Scanned {scanned} of {fixtures} fixtures. The bugs of the others count as missed.");
        name.badges.push(Badge { text: "partial coverage", meaning });
    }
    let coverage = match board.slice {
        Slice::Fixture(_) if gaps.is_empty() => None,
        Slice::Fixture(_) => {
            name.badges.push(Badge {
                text: "partial scan",
                meaning: "The scanner reported errors, or a trial failed.".into(),
            });
            None
        }
        _ => {
            let share = number::ratio(Ratio { part: scanned as f64, whole: fixtures as f64 });
            Some(Cell {
                details: gaps,
                ..Cell::new(share).linked(format!("{}#{}", catalog.runs[run].href, section::FIXTURES))
            })
        }
    };
    let rank = (*status == Status::Headline).then(|| of_run.rank_cell());
    [name].into_iter().chain(rank).chain(of_run.cells(figures)).chain(coverage).collect()
}

/// Why a run is not ranked.
pub(super) fn status_note(catalog: &Catalog<'_>, run: usize) -> Option<String> {
    Some(match &catalog.scores.statuses[run] {
        Status::Headline => return None,
        Status::Superseded { by } => format!("superseded by {}", catalog.runs[*by].name),
        Status::Indicative { missing } if !missing.is_empty() => {
            format!("not yet run on the same fixtures with {}", list(missing))
        }
        Status::Indicative { .. } if catalog.workspace.runs[run].local_model().is_some_and(is_small) => {
            "indicative of low-budget local SAST".into()
        }
        Status::Indicative { .. } => {
            format!("its model is not one of {}", list(&catalog.workspace.scoring.local_llm_models))
        }
    })
}

/// Whether a model's name gives a size under the methodology's 7 billion parameters: `:1.5b`, `-135m`.
fn is_small(model: &str) -> bool {
    model.to_lowercase().split([':', '-', '_']).any(|word| {
        let size = |unit| word.strip_suffix(unit).and_then(|size| size.parse::<f64>().ok());
        size('m').is_some() || size('b').is_some_and(|billions| billions < 7.0)
    })
}

/// One sentence on what a board is of.
pub(crate) fn lead(catalog: &Catalog<'_>, board: &Board) -> String {
    let mut languages = board.rows.iter().map(|(fixture, _)| catalog.workspace.fixtures[*fixture].language.as_deref());
    let sole_language = languages.next().flatten().filter(|first| languages.all(|other| other == Some(*first)));
    let kinds = [
        (RowKind::Vulnerable, "labelled bug"),
        (RowKind::Safe, "safe look-alike"),
        (RowKind::Control, "known-safe file"),
    ];
    let rows = kinds.iter().filter(|(kind, _)| *kind == RowKind::Vulnerable || board.rows_of(*kind) > 0);
    format!(
        "{} against {} in {}, ranked by {}.",
        counted(board.ranked().count(), "scanner run"),
        list(&rows.map(|(kind, noun)| counted(board.rows_of(*kind), noun)).collect::<Vec<_>>()),
        counted(
            board.rows.len(),
            &sole_language.map_or("app".into(), |language| format!("{} app", language_title(language)))
        ),
        glossary::in_prose(catalog.scores.rank_by),
    )
}
