//! The robustness page: which conclusions survive a change of rules or of corpus.

use crate::model::{RankRange, RunId};
use crate::score::robustness::{Ranking, Robustness, Variation};
use crate::text::{first_of, list};
use crate::view::parts::table::{Cell, Column, Table};
use crate::view::wording::{glossary, number};
use crate::view::{Catalog, Site};

/// The ranking under each variation.
pub(crate) struct RobustnessPage<'a> {
    pub conclusions: Vec<String>,
    pub by_rules: Table<'a>,
    pub by_run: Table<'a>,
    pub by_fixture: Table<'a>,
}

impl<'a> RobustnessPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        let (catalog, board) = (&site.catalog, &site.scorecard.overall);
        let metric = catalog.scorecard.rules.rank_by;
        let runs: Vec<RunId> = board.ranked().map(|standing| standing.run).collect();
        let Robustness { by_rules, by_fixture: without, .. } = &site.analysis.robustness;
        let cell = |rank: Option<usize>, value: String| Cell::new(number::rank(rank)).detailed(value);
        let head = |run: RunId| {
            let standing = &board.standings[run];
            [catalog.runs[run].cell(), cell(standing.rank, number::value(metric, standing.figures.value(metric)))]
        };
        let head_columns = || [Column::text("Run"), Column::number("As published")];

        let under_rules = |&run: &RunId| {
            let cells = by_rules
                .iter()
                .map(|ranking| cell(ranking.ranks[run], number::value(ranking.metric, ranking.values[run])));
            head(run).into_iter().chain(cells).collect()
        };
        let columns = head_columns().into_iter().chain(by_rules.iter().map(|ranking| Column::number(title(ranking))));
        let spread = |&run: &RunId| {
            let ranks = || without.iter().filter_map(|ranking| ranking.ranks[run]);
            let values = || without.iter().filter_map(|ranking| ranking.values[run]);
            let ends = [values().reduce(f64::min), values().reduce(f64::max)]
                .map(|value| Cell::new(number::value(metric, value)));
            Some(
                head(run)
                    .into_iter()
                    .chain([Cell::new(number::ranks(RankRange { best: ranks().min()?, worst: ranks().max()? }))])
                    .chain(ends)
                    .collect(),
            )
        };
        let name = glossary::in_prose(metric);
        let spread_columns =
            ["Ranks taken".into(), format!("Lowest {name}"), format!("Highest {name}")].map(Column::number);
        let left_out = |ranking: &Ranking<'_>| {
            let moved = runs.iter().filter(|&&run| ranking.ranks[run] != board.standings[run].rank);
            let moved: Vec<String> = moved
                .map(|&run| format!("{} to {}", catalog.runs[run].label, number::rank(ranking.ranks[run])))
                .collect();
            let first = first_of(&labels(catalog, &leaders(&runs, |run| ranking.ranks[run])), 3);
            vec![
                Cell::new(title(ranking)),
                Cell::new(first),
                Cell::new(moved.len().to_string()),
                Cell::new(first_of(&moved, 4)),
            ]
        };
        let fixture_columns = [
            Column::text("Variation"),
            Column::text("First"),
            Column::number("Runs that move"),
            Column::text("Their new ranks"),
        ];
        Self {
            conclusions: conclusions(site, &runs),
            by_rules: Table::new("Ranks under other rules", columns, runs.iter().map(under_rules))
                .or_say("No run is ranked yet."),
            by_run: Table::new(
                "Ranks with a fixture left out",
                head_columns().into_iter().chain(spread_columns),
                runs.iter().filter_map(spread),
            )
            .or_say("This needs a ranked run and at least two fixtures."),
            by_fixture: Table::new(
                "Each fixture left out",
                fixture_columns,
                without.iter().filter(|_| !runs.is_empty()).map(left_out),
            ),
        }
    }
}

fn title(ranking: &Ranking<'_>) -> String {
    match ranking.variation {
        Variation::Tolerance(lines) => format!("Tolerance {lines}"),
        Variation::RankedBy(metric) => format!("Ranked by {}", glossary::in_prose(metric)),
        Variation::BorderlineCounted => "Borderline rows counted".into(),
        Variation::Matched(crate::model::Matching::Category) => "Category required".into(),
        Variation::Matched(_) => "Lines alone".into(),
        Variation::CategoriesWeightedEqually => "Categories weighted equally".into(),
        Variation::Without(fixture) => format!("Without {}", fixture.title),
    }
}

fn leaders(runs: &[RunId], rank: impl Fn(RunId) -> Option<usize>) -> Vec<RunId> {
    runs.iter().copied().filter(|&run| rank(run) == Some(1)).collect()
}

fn labels<'a>(catalog: &'a Catalog<'a>, runs: &[RunId]) -> Vec<&'a str> {
    runs.iter().map(|&run| catalog.runs[run].label.as_str()).collect()
}

fn conclusions<'a>(site: &'a Site<'a>, runs: &[RunId]) -> Vec<String> {
    let (catalog, board) = (&site.catalog, &site.scorecard.overall);
    if runs.len() < 2 {
        return vec!["With fewer than two ranked runs, there is no order to test.".into()];
    }
    let published = |run: RunId| board.standings[run].rank;
    let first = leaders(runs, published);
    let all: Vec<_> = site.analysis.robustness.rankings().collect();
    let upsets = all.iter().filter(|ranking| leaders(runs, |run| ranking.ranks[run]) != first);
    let upsets: Vec<String> = upsets.map(|ranking| format!("“{}”", title(ranking))).collect();
    let holds = format!(
        "First place ({}) is unchanged in {} of {} variations.",
        list(&labels(catalog, &first)),
        all.len() - upsets.len(),
        all.len()
    );
    let changes = if upsets.is_empty() {
        String::new()
    } else {
        format!(" It changes, or comes to be shared, under {}.", first_of(&upsets, 6))
    };
    let Robustness { steady_runs, pairs, steady_pairs, .. } = site.analysis.robustness;
    vec![
        holds + &changes,
        format!("Runs that never move by more than one place: {steady_runs} of {}.", runs.len()),
        format!("Pairs of runs whose order holds in every variation: {steady_pairs} of {pairs}."),
    ]
}
