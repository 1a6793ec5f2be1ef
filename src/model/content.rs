//! The pages written in Markdown, parsed and checked.

use pulldown_cmark::Event;

use super::{Count, Metric, RowKind, Slice};

/// The front page's title, unless `index.md` gives one.
pub(crate) const HOME_TITLE: &str = "Leaderboard";

/// All of `content/` that is published.
#[derive(Debug, Default)]
pub(crate) struct Content {
    pub pages: Vec<Page>,
    /// The images and other files that pages link to: their path on the site, and their bytes.
    pub attachments: Vec<(String, Vec<u8>)>,
}

impl Content {
    /// Newest first.
    pub(crate) fn posts(&self) -> Vec<&Page> {
        let mut posts: Vec<&Page> = self.pages.iter().filter(|page| page.role == Role::Post).collect();
        posts.sort_by_key(|post| std::cmp::Reverse(post.date));
        posts
    }
}

/// One Markdown file.
#[derive(Debug)]
pub(crate) struct Page {
    /// Its path on the site.
    pub path: String,
    pub role: Role,
    pub title: String,
    pub description: Option<String>,
    pub date: Option<jiff::civil::Date>,
    pub headings: Vec<Heading>,
    pub body: Vec<Piece>,
}

/// Where a page appears.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// `index.md`: shown under the leaderboard.
    Introduction,
    Post,
    Page,
}

/// A heading, and the anchor that leads to it.
#[derive(Debug)]
pub(crate) struct Heading {
    pub level: u8,
    pub anchor: String,
    pub text: String,
}

/// A step of a page's body.
#[derive(Debug)]
pub(crate) enum Piece {
    /// Holds no raw HTML and no unchecked link.
    Markdown(Event<'static>),
    Code {
        language: String,
        text: String,
    },
    Inline(Inline),
    Block(Block),
}

/// A shortcode that stands within a sentence. Runs are indices into the workspace's.
#[derive(Debug)]
pub(crate) enum Inline {
    RunName(usize),
    Rank(usize, Slice),
    Metric(usize, Metric, Slice),
    Count(usize, Count, Slice),
    Corpus(CorpusFact),
    Setting(Setting),
}

/// Something counted over the whole workspace.
#[derive(Debug, Clone, Copy)]
pub(crate) enum CorpusFact {
    Fixtures,
    Categories,
    Runs,
    Rows,
    RowsOfKind(RowKind),
    /// Vulnerable rows that no run found.
    Unfound,
}

/// A scoring setting in force.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Setting {
    Tolerance,
    RankBy,
    LocalModels,
}

/// A shortcode that is a paragraph of its own.
#[derive(Debug)]
pub(crate) enum Block {
    Leaderboard(Slice),
    Chart(Chart),
    Fixtures,
    Categories,
    Metrics,
}

/// A chart of the whole corpus.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Chart {
    Scores,
    Tradeoff,
    Findings,
    Categories,
}

impl Chart {
    pub(crate) const ALL: [Self; 4] = [Self::Scores, Self::Tradeoff, Self::Findings, Self::Categories];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Scores => "scores",
            Self::Tradeoff => "tradeoff",
            Self::Findings => "findings",
            Self::Categories => "categories",
        }
    }
}
