//! One run's page, and its badge.

use super::catalog::{RunCard, language_title};
use super::chart::{self, Chart};
use super::figure::{Figure, Figures, figures_of};
use super::leaderboard::status_note;
use super::table::{Cell, Column, Table};
use super::{Catalog, Fact, Link, Site, facts, glossary, number};
use crate::model::{ScanInfo, Slice};
use crate::score::{Board, Coverage, Status};
use crate::text::{capitalised, counted, list, printable};
use crate::urls;

/// A run's page.
pub(crate) struct RunPage<'a> {
    pub run: &'a RunCard,
    /// Its rank, or why it has none.
    pub standing: String,
    pub notes: &'a str,
    pub figures: Table,
    pub facts: Vec<Fact>,
    /// The command that records it again.
    pub reproduction: Option<String>,
    pub category_map: Table,
    pub by_fixture: Table,
    pub by_language: Table,
    pub by_category: Table,
    pub findings: Chart,
    pub found_alone: Table,
    pub history: Option<Chart>,
    pub comparison: Option<Link>,
    pub badge: Link,
    pub badge_markdown: String,
}

impl<'a> RunPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, run: usize) -> Self {
        let (catalog, overall) = (&site.catalog, site.overall());
        let (id, info) = (&catalog.workspace.runs[run].id, &catalog.workspace.runs[run].info);
        let history = catalog.scores.history(run);
        let rival = overall.ranked().find(|&other| other != run).map(|other| {
            Link::new(
                format!("Compare with {}", catalog.runs[other].label),
                urls::comparison(id, &catalog.workspace.runs[other].id),
            )
        });
        let badge = Link::new(Badge::new(site, run).description(), urls::badge(id));
        let public =
            |path: &str| urls::absolute(catalog.workspace.site.base_url.as_deref().unwrap_or("SITE_ADDRESS/"), path);
        let trials = catalog.scores.scans[run].iter().map(|scan| scan.trials.len()).max().filter(|&most| most > 1);
        let trials = trials.map(|most| format!(" --trials {most}")).unwrap_or_default();
        let map = info.categories.iter().map(|(rule, category)| vec![Cell::new(rule), Cell::new(category)]);
        let slices = |name, is_wanted: fn(&Slice) -> bool| {
            by_slice(catalog, run, name, site.boards.iter().filter(|board| is_wanted(&board.slice)), overall)
        };
        Self {
            run: &catalog.runs[run],
            standing: standing(catalog, overall, run),
            notes: info.notes.as_deref().unwrap_or_default(),
            figures: Figures::new(catalog, overall, run).summary(),
            facts: provenance(catalog, run),
            reproduction: info.command.as_ref().map(|command| {
                format!("codesecbench record {}{trials} --force -- {command}", shlex::try_quote(id).unwrap_or_default())
            }),
            category_map: Table::new("Rules mapped to categories", ["Rule", "Category"].map(Column::text), map),
            by_fixture: by_fixture(site, run),
            by_language: slices("Language", |slice| matches!(slice, Slice::Language(_))),
            by_category: slices("Category", |slice| matches!(slice, Slice::Category(_)))
                .or_say("No row names a category."),
            findings: chart::findings(catalog, overall, &[run]),
            found_alone: found_alone(site, run),
            history: (history.len() > 1).then(|| chart::intervals(catalog, overall, &history, true)),
            comparison: rival,
            badge_markdown: format!(
                "[![Benchmark result]({})]({})",
                public(&badge.href),
                public(&catalog.runs[run].href)
            ),
            badge,
        }
    }
}

fn standing(catalog: &Catalog<'_>, board: &Board, run: usize) -> String {
    let standing = &board.standings[run];
    let place = match (standing.rank, standing.rank_range) {
        (Some(rank), Some(range)) => {
            let metric = glossary::in_prose(catalog.scores.rank_by);
            format!(
                "Rank {rank} of {} by {metric}, with a likely range of {}",
                board.ranked().count(),
                number::ranks(range)
            )
        }
        _ => format!("Not ranked: {}", status_note(catalog, run).unwrap_or_default()),
    };
    format!("{place}. It scanned {} of {}.", standing.scanned, counted(board.rows.len(), "fixture"))
}

fn provenance(catalog: &Catalog<'_>, run: usize) -> Vec<Fact> {
    let run = &catalog.workspace.runs[run];
    let info = &run.info;
    let total = |amount: fn(&ScanInfo) -> Option<f64>, written: fn(f64) -> String| {
        let amounts: Vec<f64> = info.scans.values().filter_map(amount).collect();
        let sum = format!("{} for one trial of {}", written(amounts.iter().sum()), counted(amounts.len(), "fixture"));
        Some(if amounts.is_empty() { "not recorded".into() } else { sum })
    };
    facts([
        ("Run", Some(run.id.clone())),
        ("Tool", Some(run.tool().into())),
        ("Version", info.version.clone()),
        ("Variant", info.variant.clone()),
        (
            "Model",
            info.model
                .as_ref()
                .map(|model| format!("{} ({})", model.name, if model.local { "local" } else { "hosted" })),
        ),
        ("Home page", info.url.clone()),
        (
            "Reads",
            info.languages
                .as_ref()
                .map(|languages| list(&languages.iter().map(|name| language_title(name)).collect::<Vec<_>>())),
        ),
        ("Date", info.date.clone()),
        ("Time", total(|scan| scan.seconds, number::duration)),
        ("Cost", total(|scan| scan.cost_usd, number::dollars)),
    ])
}

/// A line for each of `boards`. Their columns are those of `like`, less any that the boards cannot have.
fn by_slice<'a>(
    catalog: &Catalog<'_>,
    run: usize,
    kind: &str,
    boards: impl Iterator<Item = &'a Board>,
    like: &Board,
) -> Table {
    let boards: Vec<&Board> = boards.collect();
    let mut figures = figures_of(catalog, like).0;
    figures.retain(|figure| !figure.is_of_findings() || boards.iter().all(|board| board.has_findings()));
    let line = |board: &&Board| {
        let Link { text, href } = catalog.slice_link(&board.slice);
        let of_run = Figures::new(catalog, board, run);
        let own = figures_of(catalog, board).0;
        // A figure that this slice lacks has no list to link to.
        let cell = |figure: &Figure| {
            if own.contains(figure) { of_run.cell(*figure) } else { figure.plain_cell(&board.standings[run].counts) }
        };
        let cells =
            of_run.absence().map_or_else(|| figures.iter().map(cell).collect(), |why| vec![Cell::filling_line(why)]);
        [Cell::new(text).linked(href)].into_iter().chain(cells).collect()
    };
    let columns = [Column::text(kind)].into_iter().chain(figures.iter().map(|figure| figure.column()));
    Table::new(format!("By {}", kind.to_lowercase()), columns, boards.iter().map(line))
}

fn by_fixture(site: &Site<'_>, run: usize) -> Table {
    let catalog = &site.catalog;
    let mut table = by_slice(catalog, run, "Fixture", site.fixture_boards.iter(), site.overall());
    for (index, (line, scan)) in table
        .lines
        .iter_mut()
        .zip(&catalog.scores.scans[run])
        .enumerate()
        .filter(|(_, (_, scan))| scan.coverage.is_usable())
    {
        let info = catalog.workspace.runs[run].info.scans.get(&catalog.workspace.fixtures[index].name);
        let about = [
            (scan.coverage == Coverage::Partial).then(|| "partial scan".into()),
            (scan.trials.len() > 1).then(|| counted(scan.trials.len(), "trial")),
            info.and_then(|info| info.seconds).map(number::duration),
            info.and_then(|info| info.cost_usd).map(number::dollars),
        ];
        line[0] = Cell::new(&line[0].text)
            .linked(catalog.scan_page(run, index))
            .detailed(about.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    }
    table
}

fn found_alone(site: &Site<'_>, run: usize) -> Table {
    let catalog = &site.catalog;
    let line = |&(fixture, row): &(usize, usize)| {
        let card = &catalog.fixtures[fixture].rows[row];
        let place = Cell::new(&card.location).linked([catalog.runs[run].scan_folder.as_str(), &card.in_scan].concat());
        vec![catalog.row_cell(fixture, row), place, Cell::new(&card.summary)]
    };
    Table::new(
        "Bugs that only it found",
        ["Row", "Where", "Label"].map(Column::text),
        site.found_alone[run].iter().map(line),
    )
    .or_say("Every bug that it found, if any, was found by another tool too.")
}

/// A small image for a vendor's own pages.
pub(crate) struct Badge {
    pub benchmark: String,
    pub result: String,
}

impl Badge {
    pub(crate) fn new(site: &Site<'_>, run: usize) -> Self {
        let scores = site.catalog.scores;
        let value = number::value(scores.rank_by, site.overall().standings[run].counts.value(scores.rank_by));
        let caveat = match &scores.statuses[run] {
            Status::Headline => String::new(),
            status => format!(" ({})", status.name()),
        };
        let result = format!("{} {value}{caveat}", capitalised(&glossary::in_prose(scores.rank_by)));
        Self { benchmark: printable(&scores.workspace.site.title).into(), result }
    }

    pub(crate) fn description(&self) -> String {
        format!("{}: {}", self.benchmark, self.result)
    }

    /// Of each half, in pixels.
    pub(crate) fn widths(&self) -> [usize; 2] {
        [&self.benchmark, &self.result].map(|text| 7 * text.chars().count() + 12)
    }
}
