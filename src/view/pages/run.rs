//! One run's page, and its badge.

use crate::model::{Coverage, Leaderboard, Row, Run, RunId, ScanInfo, Slice, Status};
use crate::route::{Anchor, Href, PartNumber, Route, TopPage, outside};
use crate::score::ScoredScan;
use crate::text::{capitalised, counted, list, printable};
use crate::view::catalog::{RunName, language_title};
use crate::view::parts::chart::{self, Chart};
use crate::view::parts::fact::{Fact, facts};
use crate::view::parts::figure::{Figure, Line, figures_of};
use crate::view::parts::leaderboard::status_note;
use crate::view::parts::table::{Cell, Column, Link, Table};
use crate::view::wording::{glossary, number};
use crate::view::{Catalog, Site};

/// A run's page.
pub(crate) struct RunPage<'a> {
    pub run: &'a RunName<'a>,
    /// Its rank, or why it has none.
    pub standing: String,
    pub notes: &'a str,
    pub figures: Table<'a>,
    pub facts: Vec<Fact>,
    /// The command that records it again.
    pub reproduction: Option<String>,
    pub category_map: Table<'a>,
    pub by_fixture: Table<'a>,
    pub by_language: Table<'a>,
    pub by_category: Table<'a>,
    pub findings: Chart<'a>,
    pub found_alone: Table<'a>,
    pub history: Option<Chart<'a>>,
    pub comparison: Option<Link<'a>>,
    pub badge: Link<'a>,
    pub badge_markdown: String,
}

impl<'a> RunPage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, of_run: &'a Run) -> Self {
        let (catalog, overall) = (&site.catalog, &site.scorecard.overall);
        let (run, id, info) = (of_run.id, &of_run.name, &of_run.info);
        let history: Vec<RunId> = site.analysis.history(of_run).iter().map(|run| run.id).collect();
        let rival = overall.ranked().map(|standing| standing.run).find(|&other| other != run).map(|other| {
            let href = TopPage::Compare.route().at(Anchor::Pair(of_run, &site.workspace.runs[other]));
            Link::new(format!("Compare with {}", catalog.runs[other].label), href)
        });
        let badge = Link::new(Badge::new(site, run).description(), Route::Badge(of_run));
        let public =
            |href: Href<'_>| outside::public(site.workspace.site.base_url.as_deref().unwrap_or("SITE_ADDRESS/"), href);
        let trials = site.scores.scans_by(of_run).map(ScoredScan::trial_count).max().filter(|&most| most > 1);
        let trials = trials.map(|most| format!(" --trials {most}")).unwrap_or_default();
        let map = info.categories.iter().map(|(rule, category)| vec![Cell::new(rule), Cell::new(category)]);
        let slices = |name, is_wanted: fn(&Slice) -> bool| {
            by_slice(catalog, run, name, site.scorecard.slices.iter().filter(|board| is_wanted(&board.slice)), overall)
        };
        Self {
            run: &catalog.runs[run],
            standing: standing(catalog, overall, run),
            notes: info.notes.as_deref().unwrap_or_default(),
            figures: Line::new(catalog, overall, run).summary(),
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
                public(badge.href),
                public(Route::Run(of_run).href())
            ),
            badge,
        }
    }
}

fn standing<'a>(catalog: &Catalog<'a>, board: &'a Leaderboard, run: RunId) -> String {
    let standing = &board.standings[run];
    let place = match (standing.rank, standing.rank_range) {
        (Some(rank), Some(range)) => {
            let metric = glossary::in_prose(catalog.scorecard.rules.rank_by);
            format!(
                "Rank {rank} of {} by {metric}, with a likely range of {}",
                board.ranked().count(),
                number::ranks(range)
            )
        }
        _ => format!("Not ranked: {}", status_note(catalog, run).unwrap_or_default()),
    };
    format!("{place}. It scanned {} of {}.", standing.scanned, counted(board.fixtures.len(), "fixture"))
}

fn provenance<'a>(catalog: &Catalog<'a>, run: RunId) -> Vec<Fact> {
    let run = &catalog.workspace.runs[run];
    let info = &run.info;
    let total = |amount: fn(&ScanInfo) -> Option<f64>, written: fn(f64) -> String| {
        let amounts: Vec<f64> = info.scans.values().filter_map(amount).collect();
        let sum = format!("{} for one trial of {}", written(amounts.iter().sum()), counted(amounts.len(), "fixture"));
        Some(if amounts.is_empty() { "not recorded".into() } else { sum })
    };
    facts([
        ("Run", Some(run.name.clone())),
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
    catalog: &Catalog<'a>,
    run: RunId,
    kind: &str,
    boards: impl Iterator<Item = &'a Leaderboard>,
    like: &'a Leaderboard,
) -> Table<'a> {
    let boards: Vec<&'a Leaderboard> = boards.collect();
    let mut figures = figures_of(catalog, like).0;
    figures.retain(|figure| !figure.is_of_findings() || boards.iter().all(|board| board.slice.has_findings()));
    let line = |board: &&'a Leaderboard| {
        let Link { text, href } = catalog.slice_link(&board.slice);
        let of_run = Line::new(catalog, board, run);
        let own = figures_of(catalog, board).0;
        // A figure that this slice lacks has no list to link to.
        let cell = |figure: &Figure| {
            if own.contains(figure) { of_run.cell(*figure) } else { figure.plain_cell(&board.standings[run].figures) }
        };
        let cells =
            of_run.absence().map_or_else(|| figures.iter().map(cell).collect(), |why| vec![Cell::filling_line(why)]);
        [Cell::new(text).linked(href)].into_iter().chain(cells).collect()
    };
    let columns = [Column::text(kind)].into_iter().chain(figures.iter().map(|figure| figure.column()));
    Table::new(format!("By {}", kind.to_lowercase()), columns, boards.iter().map(line))
}

fn by_fixture<'a>(site: &'a Site<'a>, run: RunId) -> Table<'a> {
    let boards = site.workspace.fixtures.iter().map(|fixture| site.board_of(fixture));
    let mut table = by_slice(&site.catalog, run, "Fixture", boards, &site.scorecard.overall);
    let scans = site.scores.scans_by(&site.workspace.runs[run]);
    for (line, scan) in table.lines.iter_mut().zip(scans).filter(|(_, scan)| scan.is_usable()) {
        let summary = &site.scorecard.runs[run].scans[scan.fixture.id];
        let about = [
            (summary.coverage == Coverage::Partial).then(|| "partial scan".into()),
            (summary.trials > 1).then(|| counted(summary.trials, "trial")),
            summary.seconds.map(number::duration),
            summary.cost_usd.map(number::dollars),
        ];
        line[0] = Cell::new(&scan.fixture.title)
            .linked(Route::Scan(scan.run, scan.fixture, PartNumber::FIRST))
            .detailed(about.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    }
    table
}

fn found_alone<'a>(site: &'a Site<'a>, run: RunId) -> Table<'a> {
    let line = |&row: &&'a Row| {
        let place = Cell::new(row.place.to_string()).linked(site.verdict_href(&site.workspace.runs[run], row));
        vec![site.row_cell(row), place, Cell::new(site.catalog.summary_of(row))]
    };
    Table::new(
        "Bugs that only it found",
        ["Row", "Where", "Label"].map(Column::text),
        site.analysis.found_alone[run].iter().map(line),
    )
    .or_say("Every bug that it found, if any, was found by another tool too.")
}

/// A small image for a vendor's own pages.
pub(crate) struct Badge {
    pub benchmark: String,
    pub result: String,
}

impl Badge {
    pub(crate) fn new<'a>(site: &Site<'a>, run: RunId) -> Self {
        let scores = &site.scorecard.rules;
        let value = number::value(scores.rank_by, site.scorecard.overall.standings[run].figures.value(scores.rank_by));
        let caveat = match &site.scorecard.runs[run].status {
            Status::Headline => String::new(),
            status => format!(" ({})", status.key()),
        };
        let result = format!("{} {value}{caveat}", capitalised(&glossary::in_prose(scores.rank_by)));
        Self { benchmark: printable(&site.workspace.site.title).into(), result }
    }

    pub(crate) fn description(&self) -> String {
        format!("{}: {}", self.benchmark, self.result)
    }

    /// Of each half, in pixels.
    pub(crate) fn widths(&self) -> [usize; 2] {
        [&self.benchmark, &self.result].map(|text| 7 * text.chars().count() + 12)
    }
}
