//! A run's figures as cells, each with its "12 of 89" and a link to what it counts.

use super::table::{Cell, Column, Table};
use super::{Catalog, glossary, number};
use crate::model::{Count, Metric, RowKind, Slice};
use crate::score::{Board, Counts, Interval};
use crate::urls::{self, section};

/// A column of figures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Metric(Metric),
    OutOfScope,
}

impl Figure {
    pub(super) fn term(self) -> glossary::Term {
        match self {
            Self::Metric(metric) => glossary::term(metric),
            Self::OutOfScope => glossary::OUT_OF_SCOPE,
        }
    }

    pub(super) fn column(self) -> Column {
        match self {
            Self::Metric(metric) => glossary::column(metric),
            Self::OutOfScope => self.term().column(Count::OutOfScope.key()),
        }
    }

    pub(super) fn is_of_findings(self) -> bool {
        matches!(self, Self::OutOfScope | Self::Metric(Metric::FindingPrecision | Metric::HallucinationRate))
    }

    /// The section that lists what the figure counts: on a scan's page, or on a page of evidence.
    fn anchor(self, slice: &Slice) -> &'static str {
        use Metric::{
            BorderlineAgreement, CategoryAgreement, F1, FalseAlarmRate, FindingPrecision, HallucinationRate, Precision,
            Recall, Score,
        };
        match self {
            Self::Metric(Score | F1) => "",
            _ if matches!(slice, Slice::Fixture(_)) => section::VERDICTS,
            Self::Metric(Recall) => section::FOUND,
            Self::Metric(Precision | FalseAlarmRate) => section::FALSE_ALARMS,
            Self::Metric(FindingPrecision) => section::FINDINGS,
            Self::Metric(HallucinationRate) => section::HALLUCINATIONS,
            Self::Metric(CategoryAgreement) => section::CATEGORIES,
            Self::Metric(BorderlineAgreement) => section::BORDERLINE,
            Self::OutOfScope => section::OUT_OF_SCOPE,
        }
    }

    /// Without a link or an interval.
    pub(super) fn plain_cell(self, counts: &Counts) -> Cell {
        let Self::Metric(metric) = self else {
            return Cell::new(number::count(counts[Count::OutOfScope]))
                .detailed(format!("of {}", number::count(counts[Count::Findings])));
        };
        let cell = Cell::new(number::value(metric, counts.value(metric)));
        match (counts.value(metric), counts.ratio(metric)) {
            (None, _) => cell.detailed(glossary::why_no_value(metric, counts)),
            (_, Some(ratio)) => cell.detailed(number::ratio(ratio)),
            (_, None) => cell,
        }
    }
}

/// The figures that a board has, the ranking metric first, and why it lacks any others.
pub(super) fn figures_of(catalog: &Catalog<'_>, board: &Board) -> (Vec<Figure>, Vec<&'static str>) {
    use Metric::{
        BorderlineAgreement, CategoryAgreement, FalseAlarmRate, FindingPrecision, HallucinationRate, Precision, Recall,
        Score,
    };
    let rank_by = catalog.scores.rank_by;
    let has = |kind| board.rows_of(kind) > 0;
    let mut figures = vec![Figure::Metric(rank_by)];
    figures.extend(
        [Score, Recall, Precision, FalseAlarmRate].into_iter().filter(|&metric| metric != rank_by).map(Figure::Metric),
    );
    let mut lacks = Vec::new();
    if board.has_findings() {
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
pub(super) struct Figures<'a> {
    catalog: &'a Catalog<'a>,
    board: &'a Board,
    run: usize,
    evidence: String,
}

impl<'a> Figures<'a> {
    pub(super) fn new(catalog: &'a Catalog<'a>, board: &'a Board, run: usize) -> Self {
        Self { catalog, board, run, evidence: urls::evidence(&catalog.workspace.runs[run].id, &board.slice) }
    }

    pub(super) fn href(&self, figure: Figure) -> String {
        match figure.anchor(&self.board.slice) {
            "" => self.evidence.clone(),
            anchor => [&self.evidence, "#", anchor].concat(),
        }
    }

    fn interval(&self, metric: Metric) -> Option<Interval> {
        self.board.interval(self.run, metric)
    }

    /// The headline figures show their interval, and the others have it as a tooltip.
    pub(super) fn cell(&self, figure: Figure) -> Cell {
        let cell = figure.plain_cell(&self.board.standings[self.run].counts).linked(self.href(figure));
        let Figure::Metric(metric) = figure else { return cell };
        match self.interval(metric).map(|interval| number::interval(metric, interval)) {
            Some(interval) if Metric::RANKING.contains(&metric) => cell.detailed(interval),
            Some(interval) => Cell { tooltip: format!("95% interval: {interval}"), ..cell },
            None => cell,
        }
    }

    /// A cell for each figure, or one that says why there are none.
    pub(super) fn cells(&self, figures: &[Figure]) -> Vec<Cell> {
        match self.absence() {
            Some(why) => vec![Cell::filling_line(why)],
            None => figures.iter().map(|&figure| self.cell(figure)).collect(),
        }
    }

    /// Why the run has no figures here, if it scanned none of the slice.
    pub(super) fn absence(&self) -> Option<&'static str> {
        self.board.absence(self.catalog.scores, self.run).map(glossary::coverage)
    }

    pub(super) fn rank_cell(&self) -> Cell {
        let standing = &self.board.standings[self.run];
        let rank = standing.rank.map_or_else(|| number::DASH.into(), |rank| rank.to_string());
        Cell::new(rank).detailed(standing.rank_range.map(number::ranks).unwrap_or_default())
    }

    /// Every figure on a line of its own, with its interval.
    pub(super) fn summary(&self) -> Table {
        let columns = [Column::text("Figure"), Column::number("Value"), Column::number("95% interval")];
        let line = |figure: Figure| {
            let interval = match figure {
                Figure::Metric(metric) => self.interval(metric).map(|interval| number::interval(metric, interval)),
                Figure::OutOfScope => None,
            };
            let value = figure.plain_cell(&self.board.standings[self.run].counts).linked(self.href(figure));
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
