//! The leaderboard of a slice, and the page around it.

use super::article::Article;
use super::chart::{self, Chart};
use super::figure::{Figure, Figures, figures_of};
use super::glossary::{self, Term};
use super::table::{Badge, Cell, Column, Table};
use super::{Catalog, Link, Site, number};
use crate::model::content::{self, Role};
use crate::model::{Count, Metric, RowKind, Slice};
use crate::score::{Board, Coverage, FEWEST_SAFE_ROWS, RULES_VERSION, Ratio, Status};
use crate::text::{counted, first_of, list};

pub(super) const REFERENCE: &str = "Flag every file";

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
        let table = |name: &str, status: &str| {
            let rank = (status == Status::Headline.name()).then(|| {
                let column = glossary::RANK.column("rank");
                if is_one_fixture { column.hinted("") } else { column }
            });
            let coverage = (!is_one_fixture).then(|| glossary::COVERAGE.column("coverage"));
            let columns = [Column::text("Run")]
                .into_iter()
                .chain(rank)
                .chain(figures.iter().map(|figure| figure.column()))
                .chain(coverage);
            let runs = board.order.iter().filter(|&&run| shown(run) && catalog.scores.statuses[run].name() == status);
            Table::new(name, columns, runs.map(|&run| line(catalog, board, run, &figures)))
        };
        let mut ranked = table("Leaderboard", "headline").or_say("No run is ranked yet.");
        let reference = [Cell::new(REFERENCE).detailed("a reference, not a tool"), Cell::default()].into_iter();
        let reference = reference.chain(figures.iter().map(|figure| figure.plain_cell(&board.reference)));
        ranked.footer.push(reference.chain((!is_one_fixture).then(Cell::default)).collect());

        let mut notes: Vec<String> = lacks.into_iter().map(String::from).collect();
        if catalog.scores.rank_by == Metric::F1 && catalog.workspace.scoring.rank_by.is_none() {
            notes.push(format!("Ranked by F1, because fewer than {FEWEST_SAFE_ROWS} safe and control rows cannot support a false-alarm rate."));
        }
        if catalog
            .scores
            .scans
            .iter()
            .any(|scans| board.rows.iter().any(|(fixture, _)| scans[*fixture].trials.len() > 1))
        {
            notes.push("Repeated trials are averaged, so counts can be fractions.".into());
        }
        let indicative = table("Indicative local-LLM runs", "indicative");
        let has_local_model = catalog.workspace.runs.iter().any(|run| run.local_model().is_some());
        let why_none = if has_local_model {
            "No local-LLM run is held back from the ranking."
        } else {
            "No local-LLM run has been submitted."
        };
        Self {
            ranked,
            indicative: indicative.or_say(why_none),
            superseded: table("Superseded runs", "superseded"),
            notes,
        }
    }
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
            Some(Cell { details: gaps, ..Cell::new(share).linked(format!("{}#fixtures", catalog.runs[run].href)) })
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
    format!(
        "{} against {} and {} in {}, ranked by {}.",
        counted(board.ranked().count(), "scanner run"),
        counted(board.rows_of(RowKind::Vulnerable), "labelled bug"),
        counted(board.rows_of(RowKind::Safe), "safe look-alike"),
        counted(board.rows.len(), "app"),
        glossary::in_prose(catalog.scores.rank_by),
    )
}

/// The front page, or the same for one language or category.
pub(crate) struct LeaderboardPage<'a> {
    pub title: String,
    pub lead: String,
    /// What the category is.
    pub description: &'a str,
    pub leaderboard: Leaderboard,
    /// How far the top of the table can be trusted.
    pub reading: String,
    /// The other leaderboards, under their headings.
    pub slices: [(&'static str, Vec<Link>); 2],
    pub introduction: Option<Article<'a>>,
    pub charts: Vec<Chart>,
    pub terms: Vec<Term>,
    pub provenance: String,
}

impl<'a> LeaderboardPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, board: &Board) -> Self {
        let catalog = &site.catalog;
        let is_overall = board.slice == Slice::All;
        let links = |is_wanted: fn(&Slice) -> bool| {
            site.boards
                .iter()
                .filter(|board| is_wanted(&board.slice))
                .map(|board| catalog.slice_link(&board.slice))
                .collect()
        };
        let introduction =
            catalog.workspace.content.pages.iter().find(|page| is_overall && page.role == Role::Introduction);
        let charts = content::Chart::ALL.into_iter().take(if is_overall { usize::MAX } else { 2 });
        let category = if let Slice::Category(id) = &board.slice { catalog.workspace.category(id) } else { None };
        let terms = figures_of(catalog, board).0.into_iter().map(Figure::term);
        Self {
            title: if is_overall {
                "Leaderboard".into()
            } else {
                format!("{} leaderboard", catalog.slice_title(&board.slice))
            },
            lead: lead(catalog, board),
            description: category.and_then(|category| category.description.as_deref()).unwrap_or_default(),
            leaderboard: Leaderboard::new(catalog, board, |_| true),
            reading: reading(catalog, board),
            slices: [
                ("By language", links(|slice| matches!(slice, Slice::Language(_)))),
                ("By category", links(|slice| matches!(slice, Slice::Category(_)))),
            ],
            introduction: introduction.map(|page| Article::new(site, page)),
            charts: charts
                .filter(|_| board.ranked().next().is_some())
                .map(|kind| chart::of_board(site, board, kind))
                .collect(),
            terms: [glossary::RANK].into_iter().chain(terms).chain([glossary::COVERAGE]).collect(),
            provenance: if is_overall { provenance(catalog) } else { String::new() },
        }
    }
}

fn reading(catalog: &Catalog<'_>, board: &Board) -> String {
    let ranked: Vec<usize> = board.ranked().collect();
    let [leader, others @ ..] = ranked.as_slice() else { return String::new() };
    let level: Vec<&str> = others
        .iter()
        .filter(|&&run| !board.lead(*leader, run).1)
        .map(|&run| catalog.runs[run].label.as_str())
        .collect();
    let name = &catalog.runs[*leader].label;
    match level.len() {
        _ if others.is_empty() => String::new(),
        _ if ranked.iter().all(|&run| board.standings[run].counts[Count::Tp] == 0.0) => {
            "No ranked run found any of these bugs.".into()
        }
        0 => format!("{name} is ahead of every other run by more than chance."),
        1 | 2 => format!("On these rows, any gap from {name} to {} could be chance.", list(&level)),
        many => {
            format!("On these rows, any gap from {name} to {many} of the other {} runs could be chance.", others.len())
        }
    }
}

/// Who made the labels, and which labels and rules the figures come from.
pub(super) fn provenance(catalog: &Catalog<'_>) -> String {
    let mut labellers: Vec<&str> =
        catalog.workspace.fixtures.iter().filter_map(|fixture| fixture.labelled_by.as_deref()).collect();
    labellers.sort_unstable();
    labellers.dedup();
    let credit = if labellers.is_empty() { String::new() } else { format!("Labels: {}. ", first_of(&labellers, 5)) };
    let tolerance = counted(catalog.workspace.scoring.tolerance as usize, "line");
    format!(
        "{credit}Scoring rules version {RULES_VERSION}, with a tolerance of {tolerance}. Corpus digest {}.",
        catalog.scores.corpus_digest()
    )
}
