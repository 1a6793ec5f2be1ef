//! The leaderboard of a slice, as pages, shortcodes and `score` show it.

use super::figure::{Figure, Line, figures_of, term_column};
use super::table::{Caveat, Cell, Column, Table};
use crate::model::{Coverage, Leaderboard, Metric, Ratio, RowKind, RunId, Shortfall, Slice, Status};
use crate::route::Section;
use crate::score::FEWEST_SAFE_ROWS;
use crate::text::{counted, list};
use crate::view::Catalog;
use crate::view::catalog::language_title;
use crate::view::wording::{glossary, number};

const REFERENCE: &str = "Flag every file";

/// The ranked runs, the unranked ones, and what a reader should know about both.
pub(crate) struct LeaderboardTables<'a> {
    pub ranked: Table<'a>,
    pub indicative: Table<'a>,
    pub superseded: Table<'a>,
    pub notes: Vec<String>,
}

impl<'a> LeaderboardTables<'a> {
    /// Of the runs that are `shown`. Ranks stay those among all runs.
    pub(crate) fn new(catalog: &Catalog<'a>, board: &'a Leaderboard, shown: impl Fn(RunId) -> bool) -> Self {
        let (figures, lacks) = figures_of(catalog, board);
        let is_one_fixture = matches!(board.slice, Slice::Fixture(_));
        let table = |name: &str, has_status: fn(&Status) -> bool| {
            let rank = has_status(&Status::Headline).then(|| {
                let column = term_column(glossary::RANK, "rank");
                if is_one_fixture { column.hinted("") } else { column }
            });
            let coverage = (!is_one_fixture).then(|| term_column(glossary::COVERAGE, "coverage"));
            let columns = [Column::text("Run")]
                .into_iter()
                .chain(rank)
                .chain(figures.iter().map(|figure| figure.column()))
                .chain(coverage);
            let runs = board.order.iter().filter(|&&run| shown(run) && has_status(&catalog.scorecard.runs[run].status));
            Table::new(name, columns, runs.map(|&run| line(catalog, board, run, &figures)))
        };
        let mut ranked = table("Leaderboard", |status| *status == Status::Headline).or_say("No run is ranked yet.");
        let reference = [Cell::new(REFERENCE).detailed("a reference, not a tool"), Cell::default()].into_iter();
        let reference = reference.chain(figures.iter().map(|&figure| reference_cell(catalog, board, figure)));
        ranked.footer.push(reference.chain((!is_one_fixture).then(Cell::default)).collect());

        let notes = lacks.into_iter().map(String::from).chain(caveats(catalog, board)).collect();
        let indicative =
            table("Indicative local-LLM runs", |status| matches!(status, Status::Indicative(_) | Status::Reference));
        let has_local_model = catalog.scorecard.runs.iter().flat_map(|run| &run.model).any(|model| model.local);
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
fn reference_cell<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard, figure: Figure) -> Cell<'a> {
    let lacks_source =
        board.fixtures.iter().any(|&fixture| catalog.scorecard.fixtures[fixture].source_digest.is_none());
    if lacks_source && figure.is_of_findings() {
        Cell::new(number::DASH).detailed("needs source")
    } else {
        figure.plain_cell(&board.every_file)
    }
}

fn caveats<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard) -> impl Iterator<Item = String> {
    let safe_rows = board.rows_of(RowKind::Safe);
    let is_by_default = catalog.scorecard.rules.is_rank_by_a_fallback;
    let ranking = match (catalog.scorecard.rules.rank_by, safe_rows) {
        (Metric::F1, _) if is_by_default => Some(format!(
            "Ranked by F1, because fewer than {FEWEST_SAFE_ROWS} safe rows cannot support a false-alarm rate."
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
        catalog.scorecard.runs.iter().any(|run| board.fixtures.iter().any(|&fixture| run.scans[fixture].trials > 1));
    ranking.into_iter().chain(has_trials.then(|| "Repeated trials are averaged, so counts can be fractions.".into()))
}

fn line<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard, run: RunId, figures: &[Figure]) -> Vec<Cell<'a>> {
    let of_run = Line::new(catalog, board, run);
    let status = &catalog.scorecard.runs[run].status;
    let mut name = catalog.runs[run].cell().detailed(status_note(catalog, run).unwrap_or_default());
    if of_run.absence().is_some() {
        return [name].into_iter().chain(of_run.cells(figures)).collect();
    }
    let (scanned, fixtures) = (board.standings[run].scanned, board.fixtures.len());
    let with = |coverage| {
        board
            .fixtures
            .iter()
            .filter(|&&fixture| catalog.scorecard.runs[run].scans[fixture].coverage == coverage)
            .count()
    };
    let gaps = [Coverage::NotApplicable, Coverage::NotScanned, Coverage::Failed, Coverage::Partial]
        .into_iter()
        .filter(|&coverage| with(coverage) > 0);
    let gaps: Vec<String> = gaps.map(|coverage| format!("{} {}", with(coverage), coverage.key())).collect();
    if scanned < fixtures {
        let meaning = format!("Scanned {scanned} of {fixtures} fixtures. The bugs of the others count as missed.");
        name.badges.push(Caveat { text: "partial coverage", meaning });
    }
    let coverage = match board.slice {
        Slice::Fixture(_) if gaps.is_empty() => None,
        Slice::Fixture(_) => {
            name.badges.push(Caveat {
                text: "partial scan",
                meaning: "The scanner reported errors, or a trial failed.".into(),
            });
            None
        }
        _ => {
            let share = number::ratio(Ratio { part: scanned as f64, whole: fixtures as f64 });
            Some(Cell { details: gaps, ..Cell::new(share).linked(catalog.runs[run].route.at(Section::Fixtures)) })
        }
    };
    let rank = (*status == Status::Headline).then(|| of_run.rank_cell());
    [name].into_iter().chain(rank).chain(of_run.cells(figures)).chain(coverage).collect()
}

/// Why a run is not ranked.
pub(crate) fn status_note<'a>(catalog: &Catalog<'a>, run: RunId) -> Option<String> {
    Some(match &catalog.scorecard.runs[run].status {
        Status::Headline => return None,
        Status::Reference => "a reference, not a contestant".into(),
        Status::Superseded { by } => format!("superseded by {}", catalog.runs[*by].name),
        Status::Indicative(Shortfall::MissingModels(missing)) => {
            format!("not yet run on the same fixtures with {}", list(missing))
        }
        Status::Indicative(Shortfall::SmallModel) => "indicative of low-budget local SAST".into(),
        Status::Indicative(Shortfall::UnlistedModel) => {
            format!("its model is not one of {}", list(&catalog.scorecard.rules.local_llm_models))
        }
    })
}

/// One sentence on what a board is of.
pub(crate) fn lead<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard) -> String {
    let mut languages = board.fixtures.iter().map(|&fixture| catalog.scorecard.fixtures[fixture].language.as_deref());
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
            board.fixtures.len(),
            &sole_language.map_or("app".into(), |language| format!("{} app", language_title(language)))
        ),
        glossary::in_prose(catalog.scorecard.rules.rank_by),
    )
}
