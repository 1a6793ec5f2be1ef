//! A run's figures as cells, each with its "12 of 89" and a link to what it counts.

use strum::VariantArray;

use super::table::{Cell, Column, Table};
use crate::model::{Count, Coverage, Figures, Interval, Leaderboard, Metric, RowKind, RunId, Slice};
use crate::route::{Anchor, Href, Route, Section};
use crate::view::Catalog;
use crate::view::wording::glossary::{self, Term};
use crate::view::wording::number;

/// A column of figures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Metric(Metric),
    OutOfScope,
}

impl Figure {
    pub(crate) fn term(self) -> glossary::Term {
        match self {
            Self::Metric(metric) => glossary::term(metric),
            Self::OutOfScope => glossary::OUT_OF_SCOPE,
        }
    }

    pub(crate) fn column(self) -> Column {
        match self {
            Self::Metric(metric) => metric_column(metric),
            Self::OutOfScope => term_column(self.term(), Count::OutOfScope.key()),
        }
    }

    pub(crate) fn is_of_findings(self) -> bool {
        matches!(self, Self::OutOfScope | Self::Metric(Metric::FindingPrecision | Metric::HallucinationRate))
    }

    /// The section that lists what the figure counts: on a scan's page, or on a page of evidence.
    fn section(self, slice: &Slice) -> Option<Section> {
        use Metric::{
            BorderlineAgreement, CategoryAgreement, F1, FalseAlarmRate, FindingPrecision, HallucinationRate, Precision,
            Recall, Score,
        };
        Some(match self {
            Self::Metric(Score | F1) => return None,
            _ if slice.is_one_fixture() => Section::Verdicts,
            Self::Metric(Recall) => Section::Found,
            Self::Metric(Precision | FalseAlarmRate) => Section::FalseAlarms,
            Self::Metric(FindingPrecision) => Section::Findings,
            Self::Metric(HallucinationRate) => Section::Hallucinations,
            Self::Metric(CategoryAgreement) => Section::Categories,
            Self::Metric(BorderlineAgreement) => Section::Borderline,
            Self::OutOfScope => Section::OutOfScope,
        })
    }

    /// Without a link or an interval.
    pub(crate) fn plain_cell<'a>(self, figures: &Figures) -> Cell<'a> {
        let Self::Metric(metric) = self else {
            return Cell::new(number::count(figures.count(Count::OutOfScope)))
                .detailed(format!("of {}", number::count(figures.count(Count::Findings))));
        };
        let cell = Cell::new(number::value(metric, figures.value(metric)));
        match (figures.value(metric), figures.measure(metric).and_then(|measure| measure.ratio)) {
            (None, _) => cell.detailed(glossary::why_no_value(metric, figures)),
            (_, Some(ratio)) => cell.detailed(number::ratio(ratio)),
            (_, None) => cell,
        }
    }
}

/// The figures that a board has, the ranking metric first, and why it lacks any others.
pub(crate) fn figures_of<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard) -> (Vec<Figure>, Vec<&'static str>) {
    use Metric::{
        BorderlineAgreement, CategoryAgreement, FalseAlarmRate, FindingPrecision, HallucinationRate, Precision, Recall,
        Score,
    };
    let rank_by = catalog.scorecard.rules.rank_by;
    let has = |kind| board.rows_of(kind) > 0;
    let mut figures = vec![Figure::Metric(rank_by)];
    figures.extend(
        [Score, Recall, Precision, FalseAlarmRate].into_iter().filter(|&metric| metric != rank_by).map(Figure::Metric),
    );
    let mut lacks = Vec::new();
    if board.slice.has_findings() {
        figures.push(Figure::Metric(FindingPrecision));
        if has(RowKind::Control) {
            figures.push(Figure::Metric(HallucinationRate));
        } else {
            lacks.push("There is no hallucination rate, because no file here is labelled as a known-safe control.");
        }
        figures.push(Figure::OutOfScope);
    } else {
        lacks.push("A category is a set of rows, so finding precision, hallucination rate and out-of-scope findings do not apply.");
    }
    figures.push(Figure::Metric(CategoryAgreement));
    if has(RowKind::Borderline) {
        figures.push(Figure::Metric(BorderlineAgreement));
    } else {
        lacks.push("There is no borderline agreement, because no row here is borderline.");
    }
    (figures, lacks)
}

/// One run's line on one board.
pub(crate) struct Line<'a, 'c> {
    catalog: &'c Catalog<'a>,
    board: &'a Leaderboard,
    run: RunId,
}

pub(crate) fn term_column(term: Term, key: &'static str) -> Column {
    Column { key, ..Column::number(term.title).hinted(term.hint) }
}

pub(crate) fn metric_column(metric: Metric) -> Column {
    term_column(glossary::term(metric), metric.key())
}

/// Every metric, for the methodology page.
pub(crate) fn metrics_table() -> Table<'static> {
    let line = |&metric| {
        let term = glossary::term(metric);
        [term.title, term.formula, term.meaning].map(Cell::new).into()
    };
    Table::new("Metrics", ["Metric", "Formula", "In words"].map(Column::text), Metric::VARIANTS.iter().map(line))
}

impl<'a, 'c> Line<'a, 'c> {
    pub(crate) fn new(catalog: &'c Catalog<'a>, board: &'a Leaderboard, run: RunId) -> Self {
        Self { catalog, board, run }
    }

    pub(crate) fn href(&self, figure: Figure) -> Href<'a> {
        let route = Route::Evidence(&self.catalog.workspace.runs[self.run], &self.board.slice);
        Href { route, anchor: figure.section(&self.board.slice).map(Anchor::from) }
    }

    fn interval(&self, metric: Metric) -> Option<Interval> {
        self.board.standings[self.run].figures.interval(metric)
    }

    /// The headline figures show their interval, and the others have it as a tooltip.
    pub(crate) fn cell(&self, figure: Figure) -> Cell<'a> {
        let cell = figure.plain_cell(&self.board.standings[self.run].figures).linked(self.href(figure));
        let Figure::Metric(metric) = figure else { return cell };
        match self.interval(metric).map(|interval| number::interval(metric, interval)) {
            Some(interval) if Metric::RANKING.contains(&metric) => cell.detailed(interval),
            Some(interval) => Cell { tooltip: format!("95% interval: {interval}"), ..cell },
            None => cell,
        }
    }

    /// A cell for each figure, or one that says why there are none.
    pub(crate) fn cells(&self, figures: &[Figure]) -> Vec<Cell<'a>> {
        match self.absence() {
            Some(why) => vec![Cell::filling_line(why)],
            None => figures.iter().map(|&figure| self.cell(figure)).collect(),
        }
    }

    /// Why the run has no figures here, if it scanned none of the slice.
    pub(crate) fn absence(&self) -> Option<&'static str> {
        self.board.standings[self.run].absence.map(Coverage::key)
    }

    pub(crate) fn rank_cell(&self) -> Cell<'a> {
        let standing = &self.board.standings[self.run];
        let rank = standing.rank.map_or_else(|| number::DASH.into(), |rank| rank.to_string());
        Cell::new(rank).detailed(standing.rank_range.map(number::ranks).unwrap_or_default())
    }

    /// Every figure on a line of its own, with its interval.
    pub(crate) fn summary(&self) -> Table<'a> {
        let columns = [Column::text("Figure"), Column::number("Value"), Column::number("95% interval")];
        let line = |figure: Figure| {
            let interval = match figure {
                Figure::Metric(metric) => self.interval(metric).map(|interval| number::interval(metric, interval)),
                Figure::OutOfScope => None,
            };
            let value = figure.plain_cell(&self.board.standings[self.run].figures).linked(self.href(figure));
            vec![
                Cell::new(figure.term().title).detailed(figure.term().hint),
                value,
                Cell::new(interval.unwrap_or_default()),
            ]
        };
        Table {
            has_fixed_order: true,
            ..Table::new("Figures", columns, figures_of(self.catalog, self.board).0.into_iter().map(line))
        }
    }
}
