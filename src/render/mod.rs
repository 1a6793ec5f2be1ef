//! Turns views into bytes: HTML from askama templates, charts, Markdown, CSV and terminal text.

mod chart;
mod csv;
pub(crate) mod diff;
mod html;
mod markdown;
mod prose;
pub(crate) mod terminal;

use std::borrow::Cow;

use serde::Serialize;

use crate::model::content::Role;
use crate::urls;
use crate::view::Site;
use crate::view::article::{Article, BlogPage, Feed};
use crate::view::borderline::{self, BorderlinePage};
use crate::view::compare::{CompareData, ComparePage};
use crate::view::downloads::DownloadsPage;
use crate::view::evidence::EvidencePage;
use crate::view::export::ScoresFile;
use crate::view::fixture::{self, CorpusPage, FixturePage};
use crate::view::home::LeaderboardPage;
use crate::view::review::Review;
use crate::view::robustness::RobustnessPage;
use crate::view::run::{Badge, RunPage};
use crate::view::scan::{self, ScanPage};
use crate::view::schema::SchemaKind;
use crate::view::shell::Shell;
use crate::view::verdict_export::VerdictsFile;
use html::{Frame, Page};

const STYLESHEET: &str = include_str!("../../templates/assets/site.css");
const ASSETS: [(&str, &str); 4] = [
    (urls::STYLESHEET, STYLESHEET),
    (urls::SCRIPT, include_str!("../../templates/assets/site.js")),
    (urls::COMPARE_SCRIPT, include_str!("../../templates/assets/compare.js")),
    (urls::ICON, include_str!("../../templates/assets/icon.svg")),
];

/// One file of the site. It is rendered when it is written, so a large site is never all in memory.
pub(crate) struct File<'a> {
    pub path: String,
    pub render: Box<dyn Fn() -> Cow<'a, [u8]> + Send + Sync + 'a>,
}

/// Every file of the site. Nothing can fail from here on: the input has been checked.
pub(crate) fn files<'a>(site: &'a Site<'a>, shell: &'a Shell<'a>) -> Vec<File<'a>> {
    let mut plan = Plan { site, shell, files: Vec::new() };
    plan.overviews();
    plan.content();
    plan.data();
    (0..site.catalog.fixtures.len()).for_each(|fixture| plan.fixture(fixture));
    (0..site.catalog.runs.len()).for_each(|run| plan.run(run));
    plan.sitemap();
    plan.files
}

/// Compact, with a final newline.
pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1 << 19);
    serde_json::to_writer(&mut bytes, value).expect("views have only text as keys");
    bytes.push(b'\n');
    bytes
}

struct Plan<'a> {
    site: &'a Site<'a>,
    shell: &'a Shell<'a>,
    files: Vec<File<'a>>,
}

impl<'a> Plan<'a> {
    fn file<T: Into<Vec<u8>>>(&mut self, path: impl Into<String>, render: impl Fn() -> T + Send + Sync + 'a) {
        self.files.push(File { path: path.into(), render: Box::new(move || Cow::Owned(render().into())) });
    }

    fn copy(&mut self, path: &str, bytes: &'a [u8]) {
        self.files.push(File { path: path.into(), render: Box::new(move || Cow::Borrowed(bytes)) });
    }

    fn page<P: Page>(&mut self, path: impl Into<String>, view: impl Fn() -> P + Send + Sync + 'a) {
        let (shell, path) = (self.shell, path.into());
        self.file(path.clone(), move || view().html(&Frame::new(shell, &path)));
    }

    fn overviews(&mut self) {
        let site = self.site;
        for board in &site.boards {
            self.page(urls::leaderboard(&board.slice), move || LeaderboardPage::new(site, board));
        }
        self.page(urls::ROBUSTNESS, move || RobustnessPage::new(site));
        self.page(urls::FIXTURES, move || CorpusPage::new(site));
        self.page(urls::COMPARE, move || ComparePage::new(site));
        self.file(urls::COMPARE_DATA, move || {
            [b"window.comparison = ".to_vec(), json(&CompareData::new(site))].concat()
        });
        for part in borderline::parts(&site.catalog) {
            self.page(part.path(), move || BorderlinePage::new(site, part.clone()));
        }
        let review = std::sync::Arc::new(Review::new(&site.catalog));
        for part in review.parts() {
            let review = review.clone();
            self.page(part.path(), move || review.page(&site.catalog, part.clone()));
        }
        self.page(urls::NOT_FOUND, || html::NotFound);
    }

    fn content(&mut self) {
        let site = self.site;
        let content = &site.catalog.workspace.content;
        for page in content.pages.iter().filter(|page| page.role != Role::Introduction) {
            self.page(&page.path, move || Article::new(site, page));
        }
        self.page(urls::BLOG, move || BlogPage::new(site));
        if let Some(feed) = Feed::new(site) {
            self.file(urls::FEED, move || html::feed(&feed));
        }
        content.attachments.iter().for_each(|(path, bytes)| self.copy(path, bytes));
        ASSETS.into_iter().for_each(|(path, text)| self.copy(path, text.as_bytes()));
    }

    fn data(&mut self) {
        let site = self.site;
        let scores = move || ScoresFile::new(site.catalog.scores, site.overall(), &site.boards);
        self.page(urls::DOWNLOADS, move || DownloadsPage::new(site));
        self.file(urls::SCORES_JSON, move || json(&scores()));
        self.file(urls::SCORES_CSV, move || csv::scores(&scores()));
        self.file(urls::LABELS_CSV, move || csv::labels(site.catalog.workspace));
        SchemaKind::all().for_each(|kind| self.file(kind.path(), move || kind.json()));
    }

    fn fixture(&mut self, fixture: usize) {
        let site = self.site;
        let (name, verdicts) =
            (&site.catalog.workspace.fixtures[fixture].name, move || VerdictsFile::new(site.catalog.scores, fixture));
        self.file(urls::verdicts(name, "json"), move || json(&verdicts()));
        self.file(urls::verdicts(name, "csv"), move || csv::verdicts(&verdicts()));
        for part in fixture::parts(&site.catalog, fixture) {
            self.page(part.path(), move || FixturePage::new(site, fixture, part.clone()));
        }
    }

    fn run(&mut self, run: usize) {
        let (site, catalog) = (self.site, &self.site.catalog);
        let id = &catalog.workspace.runs[run].id;
        self.page(urls::run(id), move || RunPage::new(site, run));
        self.file(urls::badge(id), move || html::badge(&Badge::new(site, run)));

        for board in site.boards.iter().filter(|board| board.standings[run].scanned > 0) {
            self.page(urls::evidence(id, &board.slice), move || EvidencePage::new(catalog, board, run));
        }
        for (fixture, board) in
            site.fixture_boards.iter().enumerate().filter(|(_, board)| board.standings[run].scanned > 0)
        {
            for part in scan::parts(catalog, run, fixture) {
                self.page(part.path(), move || ScanPage::new(catalog, board, run, part.clone()));
            }
        }
    }

    fn sitemap(&mut self) {
        let Some(base_url) = self.shell.base_url else { return };
        let pages =
            self.files.iter().map(|file| &file.path).filter(|path| path.ends_with(".html") && *path != urls::NOT_FOUND);
        let addresses: Vec<String> = pages.map(|path| urls::absolute(base_url, path)).collect();
        self.file(urls::SITEMAP, move || html::sitemap(&addresses));
    }
}
