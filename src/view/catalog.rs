//! The name and address of each run, fixture, row and finding, made once for all that show them.

use std::fmt::Arguments;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Link;
use super::pager::{self, Pager};
use super::table::{Badge, Cell};
use crate::highlight::{self, CodeLine};
use crate::model::{Fixture, Row, RowKind, Run, Slice, SourceText, Workspace};
use crate::score::FindingAt;
use crate::score::Scores;
use crate::{text, urls};

/// Runs and fixtures are in the workspace's order.
pub(crate) struct Catalog<'a> {
    pub workspace: &'a Workspace,
    pub scores: &'a Scores<'a>,
    pub runs: Vec<RunCard>,
    pub fixtures: Vec<FixtureCard<'a>>,
}

/// How a run is named.
pub(crate) struct RunCard {
    /// The tool and its version.
    pub name: String,
    /// The variant and the model, and the id where those would not tell it from another run.
    pub qualifier: String,
    /// Both on one line.
    pub label: String,
    pub href: String,
    pub scan_folder: String,
    pub badges: Vec<Badge>,
}

/// How a fixture is named.
pub(crate) struct FixtureCard<'a> {
    pub link: Link,
    pub scan_file: String,
    /// Where its files can be read, for a fixture without source.
    pub upstream: Option<String>,
    pub rows: Vec<RowCard<'a>>,
    code: FxHashMap<&'a str, (&'a SourceText, OnceLock<Vec<Option<CodeLine>>>)>,
}

/// How a row is named.
pub(crate) struct RowCard<'a> {
    pub id: &'a str,
    pub anchor: String,
    pub location: String,
    /// Its kind and category.
    pub summary: String,
    pub note: &'a str,
    /// On its fixture's page.
    pub href: String,
    /// On a scan's page, after the run's `scan_folder`.
    pub in_scan: String,
    pub upstream: Option<String>,
}

impl<'a> Catalog<'a> {
    pub(crate) fn new(scores: &'a Scores<'a>) -> Self {
        let workspace = scores.workspace;
        Self {
            workspace,
            scores,
            runs: workspace.runs.iter().map(|run| RunCard::new(run, &workspace.runs)).collect(),
            fixtures: workspace.fixtures.par_iter().map(|fixture| FixtureCard::new(fixture, workspace)).collect(),
        }
    }

    /// Pages would do this on demand, but would then wait on each other for the same file.
    pub(super) fn highlight_labelled_files(&self) {
        let files = self.workspace.fixtures.iter().zip(&self.fixtures);
        let files = files.flat_map(|(fixture, card)| {
            fixture.rows.chunk_by(|a, b| a.file == b.file).map(move |rows| (card, &rows[0].file))
        });
        files.collect::<Vec<_>>().into_par_iter().for_each(|(card, file)| _ = card.code(file));
    }

    pub(super) fn slice_title(&self, slice: &Slice) -> String {
        match slice {
            Slice::All => "All fixtures".into(),
            Slice::Language(language) => language_title(language),
            Slice::Category(id) => category_title(self.workspace, id).into(),
            Slice::Fixture(name) => {
                self.workspace.fixture_index(name).map_or(name, |at| &self.fixtures[at].link.text).clone()
            }
        }
    }

    pub(super) fn slice_link(&self, slice: &Slice) -> Link {
        Link::new(self.slice_title(slice), urls::leaderboard(slice))
    }

    pub(crate) fn scan_page(&self, run: usize, fixture: usize) -> String {
        [self.runs[run].scan_folder.as_str(), &self.fixtures[fixture].scan_file].concat()
    }

    /// A scan's page lists its rows and then each trial's findings. This is a finding's place among them.
    pub(super) fn place_in_scan(&self, fixture: usize, at: FindingAt) -> usize {
        let earlier = self.scores.scans[at.run][fixture].trials[..at.trial].iter().map(|trial| trial.findings.len());
        self.fixtures[fixture].rows.len() + earlier.sum::<usize>() + at.finding
    }

    pub(super) fn finding_href(&self, fixture: usize, at: FindingAt) -> String {
        let page = urls::part(&self.scan_page(at.run, fixture), self.place_in_scan(fixture, at) / pager::SCAN_ENTRIES);
        [&page, "#", &urls::finding_anchor(at.trial, at.finding)].concat()
    }

    /// A filled-in issue about the entry at `anchor`, where the site has a repository.
    pub(super) fn dispute(
        &self,
        subject: Arguments<'_>,
        claim: Arguments<'_>,
        page: &Pager,
        anchor: &str,
    ) -> Option<String> {
        let site = &self.workspace.site;
        let repository = site.repository.as_ref()?;
        let page = urls::absolute(site.base_url.as_deref().unwrap_or_default(), &page.path());
        let body = format!("{claim}\nPage: {page}#{anchor}\n\nWhat the code shows instead:\n");
        Some(urls::new_issue(repository, &format!("Dispute: {subject}"), &body))
    }

    pub(super) fn row_cell(&self, fixture: usize, row: usize) -> Cell {
        let card = &self.fixtures[fixture];
        Cell::new(card.rows[row].id).linked(&card.rows[row].href).detailed(&card.link.text)
    }
}

impl RunCard {
    fn new(run: &Run, all: &[Run]) -> Self {
        let info = &run.info;
        let joined =
            |parts: &[Option<&str>], between| parts.iter().flatten().copied().collect::<Vec<_>>().join(between);
        let (tool, variant, model) = run.lineage();
        let has_twin = all
            .iter()
            .any(|other| other.id != run.id && other.lineage() == run.lineage() && other.info.version == info.version);
        let name = joined(&[Some(tool), info.version.as_deref()], " ");
        let qualifier = joined(&[variant, model, has_twin.then_some(run.id.as_str())], " · ");
        let maintainer = info.by_maintainer.then(|| Badge {
            text: "by maintainer",
            meaning: "The benchmark's maintainer also makes this tool.".into(),
        });
        let tuned = (!info.tuned_on.is_empty())
            .then(|| Badge { text: "tuned", meaning: format!("Tuned on {}.", text::list(&info.tuned_on)) });
        Self {
            label: if qualifier.is_empty() { name.clone() } else { format!("{name} · {qualifier}") },
            name,
            qualifier,
            href: urls::run(&run.id),
            scan_folder: urls::scan_folder(&run.id),
            badges: maintainer.into_iter().chain(tuned).collect(),
        }
    }

    pub(super) fn cell(&self) -> Cell {
        Cell { badges: self.badges.clone(), ..Cell::new(&self.name).linked(&self.href).detailed(&self.qualifier) }
    }

    pub(super) fn link(&self) -> Link {
        Link::new(&self.label, &self.href)
    }
}

impl<'a> FixtureCard<'a> {
    fn new(fixture: &'a Fixture, workspace: &Workspace) -> Self {
        let (href, scan_file) = (urls::fixture(&fixture.name), urls::scan_file(&fixture.name));
        let upstream = urls::upstream(fixture).filter(|_| fixture.source.is_none());
        let card = |(place, row): (usize, &'a Row)| {
            let anchor = urls::row_anchor(&row.id);
            let kind = match row.kind {
                RowKind::Borderline => format!("borderline, adjudicated {}", row.label.name()),
                RowKind::Control => "known-safe control".into(),
                kind => kind.name().into(),
            };
            RowCard {
                id: &row.id,
                location: row.location(),
                summary: row
                    .category
                    .iter()
                    .fold(kind, |kind, id| format!("{kind} · {}", category_title(workspace, id))),
                note: row.note.as_deref().unwrap_or_default(),
                href: format!("{}#{anchor}", urls::part(&href, place / pager::ROWS)),
                in_scan: format!("{}#{anchor}", urls::part(&scan_file, place / pager::SCAN_ENTRIES)),
                upstream: upstream
                    .as_ref()
                    .and_then(|upstream| urls::upstream_lines(upstream, &row.file, row.extent.lines())),
                anchor,
            }
        };
        let files = fixture.source.iter().flat_map(|source| &source.files);
        Self {
            rows: fixture.rows.iter().enumerate().map(card).collect(),
            code: files.map(|(path, file)| (path.as_str(), (&file.text, OnceLock::new()))).collect(),
            link: Link::new(&fixture.title, href),
            scan_file,
            upstream,
        }
    }

    /// Each line of a source file, where it may be shown.
    pub(super) fn code(&self, file: &str) -> &[Option<CodeLine>] {
        let extension = file.rsplit('.').next().unwrap_or_default();
        self.code.get(file).map_or(&[], |(text, lines)| lines.get_or_init(|| highlight::file(text, extension)))
    }
}

pub(super) fn category_title<'a>(workspace: &'a Workspace, id: &'a str) -> &'a str {
    workspace.category(id).map_or(id, |category| &category.title)
}

pub(super) fn language_title(language: &str) -> String {
    let named = ["JavaScript", "TypeScript", "PHP"].into_iter().find(|name| name.eq_ignore_ascii_case(language));
    named.map_or_else(|| text::capitalised(language), String::from)
}
