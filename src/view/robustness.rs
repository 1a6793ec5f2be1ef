//! The robustness page: which conclusions survive a change of rules or of corpus.

use super::table::{Cell, Column, Table};
use super::{Catalog, Site, glossary, number};
use crate::score::robustness::{Ranking, Stability, Variation, rankings, stability};
use crate::text::{first_of, list};

/// The ranking under each variation.
pub(crate) struct RobustnessPage {
    pub conclusions: Vec<String>,
    pub by_rules: Table,
    pub by_run: Table,
    pub by_fixture: Table,
}

impl RobustnessPage {
    pub(crate) fn new(site: &Site<'_>) -> Self {
        let (catalog, board) = (&site.catalog, site.overall());
        let metric = catalog.scores.rank_by;
        let runs: Vec<usize> = board.ranked().collect();
        let all = rankings(catalog.scores);
        let (without, by_rules): (Vec<&Ranking>, Vec<&Ranking>) =
            all.iter().partition(|ranking| matches!(ranking.variation, Variation::Without(_)));
        let cell = |rank: Option<usize>, value: String| Cell::new(number::rank(rank)).detailed(value);
        let head = |run: usize| {
            let standing = &board.standings[run];
            [catalog.runs[run].cell(), cell(standing.rank, number::value(metric, standing.counts.value(metric)))]
        };
        let head_columns = || [Column::text("Run"), Column::number("As published")];

        let under_rules = |&run: &usize| {
            let cells = by_rules
                .iter()
                .map(|ranking| cell(ranking.ranks[run], number::value(ranking.metric, ranking.values[run])));
            head(run).into_iter().chain(cells).collect()
        };
        let columns =
            head_columns().into_iter().chain(by_rules.iter().map(|ranking| Column::number(title(catalog, ranking))));
        let spread = |&run: &usize| {
            let ranks = || without.iter().filter_map(|ranking| ranking.ranks[run]);
            let values = || without.iter().filter_map(|ranking| ranking.values[run]);
            let ends = [values().reduce(f64::min), values().reduce(f64::max)]
                .map(|value| Cell::new(number::value(metric, value)));
            Some(
                head(run)
                    .into_iter()
                    .chain([Cell::new(number::ranks(ranks().min().zip(ranks().max())?))])
                    .chain(ends)
                    .collect(),
            )
        };
        let name = glossary::in_prose(metric);
        let spread_columns =
            ["Ranks taken".into(), format!("Lowest {name}"), format!("Highest {name}")].map(Column::number);
        let left_out = |ranking: &&Ranking| {
            let moved = runs.iter().filter(|&&run| ranking.ranks[run] != board.standings[run].rank);
            let moved: Vec<String> = moved
                .map(|&run| format!("{} to {}", catalog.runs[run].label, number::rank(ranking.ranks[run])))
                .collect();
            let first = first_of(&labels(catalog, &leaders(&runs, |run| ranking.ranks[run])), 3);
            vec![
                Cell::new(title(catalog, ranking)),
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
            conclusions: conclusions(site, &runs, &all),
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

fn title(catalog: &Catalog<'_>, ranking: &Ranking) -> String {
    match ranking.variation {
        Variation::Tolerance(lines) => format!("Tolerance {lines}"),
        Variation::RankedBy(metric) => format!("Ranked by {}", glossary::in_prose(metric)),
        Variation::BorderlineCounted => "Borderline rows counted".into(),
        Variation::CategoryRequired => "Category required".into(),
        Variation::Without(fixture) => format!("Without {}", catalog.fixtures[fixture].link.text),
    }
}

fn leaders(runs: &[usize], rank: impl Fn(usize) -> Option<usize>) -> Vec<usize> {
    runs.iter().copied().filter(|&run| rank(run) == Some(1)).collect()
}

fn labels<'a>(catalog: &'a Catalog<'_>, runs: &[usize]) -> Vec<&'a str> {
    runs.iter().map(|&run| catalog.runs[run].label.as_str()).collect()
}

fn conclusions(site: &Site<'_>, runs: &[usize], all: &[Ranking]) -> Vec<String> {
    let (catalog, board) = (&site.catalog, site.overall());
    if runs.len() < 2 {
        return vec!["With fewer than two ranked runs, there is no order to test.".into()];
    }
    let published = |run: usize| board.standings[run].rank;
    let first = leaders(runs, published);
    let upsets = all.iter().filter(|ranking| leaders(runs, |run| ranking.ranks[run]) != first);
    let upsets: Vec<String> = upsets.map(|ranking| format!("“{}”", title(catalog, ranking))).collect();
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
    let Stability { steady_runs, pairs, steady_pairs } = stability(board, all);
    vec![
        holds + &changes,
        format!("Runs that never move by more than one place: {steady_runs} of {}.", runs.len()),
        format!("Pairs of runs whose order holds in every variation: {steady_pairs} of {pairs}."),
    ]
}
