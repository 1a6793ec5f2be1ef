//! What each chart shows, with the same figures as a table.

use strum::VariantArray;

use super::figure::{Figure, Line};
use super::table::{Cell, Column, Link, Table};
use crate::model::{Count, FindingOutcome, Interval, Leaderboard, Metric, RunId, Slice, content};
use crate::text::capitalised;
use crate::view::catalog::slice_title;
use crate::view::wording::{glossary, number, verdict};
use crate::view::{Catalog, Site};

/// A chart and all that goes around it.
pub(crate) struct Chart<'a> {
    pub title: String,
    pub caption: String,
    /// What each fill of a stack, or each column of a grid, stands for.
    pub legend: Vec<String>,
    pub plot: Plot<'a>,
    pub table: Table<'a>,
}

/// The marks to draw. Values are fractions.
pub(crate) enum Plot<'a> {
    /// A dot and its interval on each line, beside the reference's value.
    Intervals { lines: Vec<Mark<'a, (f64, Option<Interval>)>>, reference: Option<f64> },
    /// False-alarm rate across, recall up.
    Scatter(Vec<Mark<'a, (f64, f64)>>),
    /// The share of each of the outcomes of a finding.
    Stacks(Vec<Mark<'a, [f64; 6]>>),
    /// A value for each column, where there is one.
    Grid { columns: Vec<String>, lines: Vec<Mark<'a, Vec<Option<f64>>>> },
}

/// One run in a plot.
pub(crate) struct Mark<'a, T> {
    pub link: Link<'a>,
    /// Its figure, in words.
    pub text: String,
    pub data: T,
}

pub(crate) fn of_board<'a>(site: &'a Site<'a>, board: &'a Leaderboard, kind: content::ChartKind) -> Chart<'a> {
    let catalog = &site.catalog;
    let runs: Vec<RunId> = board.ranked().map(|standing| standing.run).collect();
    match kind {
        content::ChartKind::Scores => intervals(catalog, board, &runs, false),
        content::ChartKind::Tradeoff => tradeoff(catalog, board, &runs),
        content::ChartKind::Findings => findings(catalog, board, &runs),
        content::ChartKind::Categories => categories(site, &runs),
    }
}

fn table<'a>(
    name: &str,
    catalog: &Catalog<'a>,
    runs: &[RunId],
    columns: impl IntoIterator<Item = Column>,
    cells: impl Fn(RunId) -> Vec<Cell<'a>>,
) -> Table<'a> {
    let line = |&run: &RunId| [catalog.runs[run].cell()].into_iter().chain(cells(run)).collect();
    Table::new(name, [Column::text("Run")].into_iter().chain(columns), runs.iter().map(line))
}

fn metric_table<'a>(
    name: &str,
    catalog: &Catalog<'a>,
    board: &'a Leaderboard,
    runs: &[RunId],
    metrics: &[Metric],
) -> Table<'a> {
    let figures: Vec<Figure> = metrics.iter().copied().map(Figure::Metric).collect();
    table(name, catalog, runs, figures.iter().map(|figure| figure.column()), |run| {
        Line::new(catalog, board, run).cells(&figures)
    })
}

/// The ranking metric. As a history, `runs` are one tool's versions, oldest first.
pub(crate) fn intervals<'a>(
    catalog: &Catalog<'a>,
    board: &'a Leaderboard,
    runs: &[RunId],
    is_history: bool,
) -> Chart<'a> {
    let metric = catalog.scorecard.rules.rank_by;
    let name = glossary::term(metric).title;
    let mark = |&run: &RunId| {
        let value = board.standings[run].figures.value(metric)?;
        Some(Mark {
            link: catalog.runs[run].link(),
            text: number::value(metric, Some(value)),
            data: (value, board.standings[run].figures.interval(metric)),
        })
    };
    let title = if is_history { format!("{name} by version") } else { format!("{name}, with 95% intervals") };
    Chart {
        caption: "Each bar is a 95% interval. The dashed line is what flagging every file earns.".into(),
        legend: Vec::new(),
        plot: Plot::Intervals {
            lines: runs.iter().filter_map(mark).collect(),
            reference: board.every_file.value(metric),
        },
        table: metric_table(&title, catalog, board, runs, &[metric]),
        title,
    }
}

/// Where many runs are one tool with different models, the model says more in less room.
fn short_name<'c>(catalog: &'c Catalog<'c>, runs: &[RunId], run: RunId) -> &'c str {
    let card = &catalog.runs[run];
    let namesakes = runs.iter().filter(|&&other| catalog.runs[other].name == card.name).count();
    if namesakes > 3 && !card.qualifier.is_empty() { &card.qualifier } else { &card.label }
}

fn tradeoff<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard, runs: &[RunId]) -> Chart<'a> {
    let title = "Bugs found against false alarms";
    let mark = |&run: &RunId| {
        let counts = &board.standings[run].figures;
        let (alarms, recall) = (counts.value(Metric::FalseAlarmRate)?, counts.value(Metric::Recall)?);
        let [found, wrong] = [recall, alarms].map(|share| number::value(Metric::Recall, Some(share)));
        Some(Mark {
            link: Link::new(short_name(catalog, runs, run), catalog.runs[run].route),
            text: format!("recall {found}, false alarms {wrong}"),
            data: (alarms, recall),
        })
    };
    let marks: Vec<_> = runs.iter().filter_map(mark).collect();
    let caption = if marks.is_empty() {
        "There is nothing to plot: this needs both vulnerable and safe rows."
    } else {
        "Up and to the left is better. A run on the dashed line does no better than chance. Where names would crowd, only the dot is shown."
    };
    Chart {
        title: title.into(),
        caption: caption.into(),
        legend: Vec::new(),
        plot: Plot::Scatter(marks),
        table: metric_table(title, catalog, board, runs, &[Metric::Recall, Metric::FalseAlarmRate]),
    }
}

pub(crate) fn outcomes() -> [FindingOutcome; 6] {
    std::array::from_fn(|index| FindingOutcome::VARIANTS[index])
}

pub(crate) fn outcome_columns() -> [Column; 6] {
    outcomes().map(|outcome| Column {
        key: outcome.count().key(),
        ..Column::number(capitalised(verdict::of_finding(outcome).word))
    })
}

pub(crate) fn findings<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard, runs: &[RunId]) -> Chart<'a> {
    let title = "Where the findings went";
    let counts = |run: RunId| outcomes().map(|outcome| board.standings[run].figures.count(outcome.count()));
    let mark = |&run: &RunId| {
        let all = board.standings[run].figures.count(Count::Findings);
        Mark {
            link: catalog.runs[run].link(),
            text: number::count(all),
            data: counts(run).map(|count| if all > 0.0 { count / all } else { 0.0 }),
        }
    };
    let cells = |run| {
        let href = Line::new(catalog, board, run).href(Figure::Metric(Metric::FindingPrecision));
        counts(run).map(|count| Cell::new(number::count(count)).linked(href)).into()
    };

    Chart {
        title: title.into(),
        caption: "Each bar is all of a run's findings, and their number is on the right. A primary finding is the one credited for a bug.".into(),
        legend: outcomes().map(|outcome| verdict::of_finding(outcome).word.into()).into(),
        plot: Plot::Stacks(runs.iter().map(mark).collect()),
        table: table(title, catalog, runs, outcome_columns(), cells),
    }
}

fn categories<'a>(site: &'a Site<'a>, runs: &[RunId]) -> Chart<'a> {
    let title = "Recall by category";
    let catalog = &site.catalog;
    let boards: Vec<&'a Leaderboard> =
        site.scorecard.slices.iter().filter(|board| matches!(board.slice, Slice::Category(_))).collect();
    let names: Vec<String> = boards.iter().map(|board| slice_title(site.scorecard, &board.slice)).collect();
    let keys: Vec<String> = (1..=boards.len()).map(|number| number.to_string()).collect();
    let mark = |&run: &RunId| {
        let recall = |board: &&'a Leaderboard| {
            board.standings[run].figures.value(Metric::Recall).filter(|_| board.standings[run].scanned > 0)
        };
        Mark { link: catalog.runs[run].link(), text: String::new(), data: boards.iter().map(recall).collect() }
    };
    let cells = |run| {
        let cell = |board: &&'a Leaderboard| {
            let figures = Line::new(catalog, board, run);
            figures.absence().map_or_else(|| figures.cell(Figure::Metric(Metric::Recall)), Cell::new)
        };
        boards.iter().map(cell).collect()
    };
    Chart {
        title: title.into(),
        caption: "The percentage of each category's bugs that a run found.".into(),
        legend: names.clone(),
        plot: Plot::Grid { columns: keys, lines: runs.iter().map(mark).collect() },
        table: table(title, catalog, runs, names.iter().map(Column::number), cells),
    }
}
