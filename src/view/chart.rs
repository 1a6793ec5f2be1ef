//! What each chart shows, with the same figures as a table.

use super::figure::{Figure, Figures};
use super::table::{Cell, Column, Table};
use super::{Catalog, Link, Site, glossary, number, verdict};
use crate::model::{Count, Metric, Slice, content};
use crate::score::{Board, FindingOutcome, Interval};
use crate::text::capitalised;

/// A chart and all that goes around it.
pub(crate) struct Chart {
    pub title: String,
    pub caption: String,
    /// What each fill of a stack, or each column of a grid, stands for.
    pub legend: Vec<String>,
    pub plot: Plot,
    pub table: Table,
}

/// The marks to draw. Values are fractions.
pub(crate) enum Plot {
    /// A dot and its interval on each line, beside the reference's value.
    Intervals { lines: Vec<Mark<(f64, Option<Interval>)>>, reference: Option<f64> },
    /// False-alarm rate across, recall up.
    Scatter(Vec<Mark<(f64, f64)>>),
    /// The share of each of [`FindingOutcome::ALL`].
    Stacks(Vec<Mark<[f64; 6]>>),
    /// A value for each column, where there is one.
    Grid { columns: Vec<String>, lines: Vec<Mark<Vec<Option<f64>>>> },
}

/// One run in a plot.
pub(crate) struct Mark<T> {
    pub link: Link,
    /// Its figure, in words.
    pub text: String,
    pub data: T,
}

pub(super) fn of_board(site: &Site<'_>, board: &Board, kind: content::Chart) -> Chart {
    let catalog = &site.catalog;
    let runs: Vec<usize> = board.ranked().collect();
    match kind {
        content::Chart::Scores => intervals(catalog, board, &runs, false),
        content::Chart::Tradeoff => tradeoff(catalog, board, &runs),
        content::Chart::Findings => findings(catalog, board, &runs),
        content::Chart::Categories => categories(site, &runs),
    }
}

fn table(
    name: &str,
    catalog: &Catalog<'_>,
    runs: &[usize],
    columns: impl IntoIterator<Item = Column>,
    cells: impl Fn(usize) -> Vec<Cell>,
) -> Table {
    let line = |&run: &usize| [catalog.runs[run].cell()].into_iter().chain(cells(run)).collect();
    Table::new(name, [Column::text("Run")].into_iter().chain(columns), runs.iter().map(line))
}

fn metric_table(name: &str, catalog: &Catalog<'_>, board: &Board, runs: &[usize], metrics: &[Metric]) -> Table {
    let figures: Vec<Figure> = metrics.iter().copied().map(Figure::Metric).collect();
    table(name, catalog, runs, figures.iter().map(|figure| figure.column()), |run| {
        Figures::new(catalog, board, run).cells(&figures)
    })
}

/// The ranking metric. As a history, `runs` are one tool's versions, oldest first.
pub(super) fn intervals(catalog: &Catalog<'_>, board: &Board, runs: &[usize], is_history: bool) -> Chart {
    let metric = catalog.scores.rank_by;
    let name = glossary::term(metric).title;
    let mark = |&run: &usize| {
        let value = board.standings[run].counts.value(metric)?;
        Some(Mark {
            link: catalog.runs[run].link(),
            text: number::value(metric, Some(value)),
            data: (value, board.interval(run, metric)),
        })
    };
    let title = if is_history { format!("{name} by version") } else { format!("{name}, with 95% intervals") };
    Chart {
        caption: "Each bar is a 95% interval. The dashed line is what flagging every file earns.".into(),
        legend: Vec::new(),
        plot: Plot::Intervals {
            lines: runs.iter().filter_map(mark).collect(),
            reference: board.reference.value(metric),
        },
        table: metric_table(&title, catalog, board, runs, &[metric]),
        title,
    }
}

/// Where many runs are one tool with different models, the model says more in less room.
fn short_name<'a>(catalog: &'a Catalog<'_>, runs: &[usize], run: usize) -> &'a str {
    let card = &catalog.runs[run];
    let namesakes = runs.iter().filter(|&&other| catalog.runs[other].name == card.name).count();
    if namesakes > 3 && !card.qualifier.is_empty() { &card.qualifier } else { &card.label }
}

fn tradeoff(catalog: &Catalog<'_>, board: &Board, runs: &[usize]) -> Chart {
    let title = "Bugs found against false alarms";
    let mark = |&run: &usize| {
        let counts = &board.standings[run].counts;
        let (alarms, recall) = (counts.value(Metric::FalseAlarmRate)?, counts.value(Metric::Recall)?);
        let [found, wrong] = [recall, alarms].map(|share| number::value(Metric::Recall, Some(share)));
        Some(Mark {
            link: Link::new(short_name(catalog, runs, run), &catalog.runs[run].href),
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

pub(super) fn outcome_columns() -> [Column; 6] {
    FindingOutcome::ALL.map(|outcome| Column {
        key: outcome.count().key(),
        ..Column::number(capitalised(verdict::of_finding(outcome).word))
    })
}

pub(super) fn findings(catalog: &Catalog<'_>, board: &Board, runs: &[usize]) -> Chart {
    let title = "Where the findings went";
    let counts = |run: usize| FindingOutcome::ALL.map(|outcome| board.standings[run].counts[outcome.count()]);
    let mark = |&run: &usize| {
        let all = board.standings[run].counts[Count::Findings];
        Mark {
            link: catalog.runs[run].link(),
            text: number::count(all),
            data: counts(run).map(|count| if all > 0.0 { count / all } else { 0.0 }),
        }
    };
    let cells = |run| {
        let href = Figures::new(catalog, board, run).href(Figure::Metric(Metric::FindingPrecision));
        counts(run).map(|count| Cell::new(number::count(count)).linked(&href)).into()
    };

    Chart {
        title: title.into(),
        caption: "Each bar is all of a run's findings, and their number is on the right. A primary finding is the one credited for a bug.".into(),
        legend: FindingOutcome::ALL.map(|outcome| verdict::of_finding(outcome).word.into()).into(),
        plot: Plot::Stacks(runs.iter().map(mark).collect()),
        table: table(title, catalog, runs, outcome_columns(), cells),
    }
}

fn categories(site: &Site<'_>, runs: &[usize]) -> Chart {
    let title = "Recall by category";
    let catalog = &site.catalog;
    let boards: Vec<&Board> = site.boards.iter().filter(|board| matches!(board.slice, Slice::Category(_))).collect();
    let names: Vec<String> = boards.iter().map(|board| catalog.slice_title(&board.slice)).collect();
    let keys: Vec<String> = (1..=boards.len()).map(|number| number.to_string()).collect();
    let mark = |&run: &usize| {
        let recall = |board: &&Board| {
            board.standings[run].counts.value(Metric::Recall).filter(|_| board.standings[run].scanned > 0)
        };
        Mark { link: catalog.runs[run].link(), text: String::new(), data: boards.iter().map(recall).collect() }
    };
    let cells = |run| {
        let cell = |board: &&Board| {
            let figures = Figures::new(catalog, board, run);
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
