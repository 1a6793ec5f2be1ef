//! The code view: a file's lines, with each label and unlabelled finding as a card under them.

mod blocks;
mod cards;
mod tree;

pub(crate) use blocks::CodeBlock;
pub(crate) use cards::{LabelCard, StrayCard};
pub(crate) use tree::TreeLine;

use crate::model::{Fixture, SourceFile, SourceText, Span};
use crate::route::{Anchor, PartNumber, outside};
use crate::view::Site;
use crate::view::layout::code::CodeFile;
use crate::view::parts::fixture_head::FixtureHead;
use crate::view::parts::pager::Pager;
use crate::view::parts::run_tag::RunTag;

/// One page of the code view, or one part of it.
pub(crate) struct CodePage<'a> {
    pub head: FixtureHead<'a>,
    pub title: &'a str,
    /// Those that scanned the fixture, by their names in the address.
    pub runs: Vec<(&'a str, &'a RunTag<'a>)>,
    pub tree: Vec<TreeLine<'a>>,
    pub legend: Vec<(char, &'static str)>,
    pub files: Vec<FileView<'a>>,
    /// Why there is no code, for a fixture without source.
    pub notice: Option<&'static str>,
    pub pager: Pager<'a>,
}

/// A file, or as much of it as is on this part.
pub(crate) struct FileView<'a> {
    pub path: &'a str,
    pub anchor: Anchor<'a>,
    /// In the fixture's own repository.
    pub upstream: Option<String>,
    /// Why it is not shown whole.
    pub notice: Option<&'static str>,
    pub blocks: Vec<CodeBlock<'a>>,
}

impl<'a> CodePage<'a> {
    pub(crate) fn new(site: &'a Site<'a>, fixture: &'a Fixture, slug: &str, part: PartNumber) -> Self {
        let layout = &site.code[fixture.id];
        let listing = layout.listing(slug);
        let files = layout.files_on(listing, part);
        let scans = site.scans_in_order(fixture);
        let view = |&(file, lines): &(&'a CodeFile<'a>, Span)| FileView {
            path: file.path,
            anchor: Anchor::File(file.number),
            upstream: outside::upstream(fixture, file.path, None),
            notice: fixture.source_file(file.path).and_then(why_not_whole),
            blocks: blocks::of_file(site, &scans, file, fixture, lines),
        };
        Self {
            head: FixtureHead::new(site, fixture),
            title: files.first().filter(|_| fixture.source.is_some()).map_or("Labels", |(file, _)| file.path),
            runs: scans.iter().map(|scan| (scan.run.name.as_str(), &site.catalog.runs[scan.run.id])).collect(),
            tree: tree::around(layout, files.first().map_or(0, |(file, _)| file.number)),
            legend: tree::legend(site.board_of(fixture)),
            files: files.iter().map(view).collect(),
            notice: match (&fixture.source, fixture.repository.as_ref().and(fixture.commit.as_ref())) {
                (Some(_), _) => None,
                (None, Some(_)) => {
                    Some("The source is not stored here, so each place links to its lines in the app's own repository.")
                }
                (None, None) => {
                    Some("There is no code to show: this fixture has neither its source nor a repository and commit.")
                }
            },
            pager: layout.pager(listing, part),
        }
    }
}

fn why_not_whole(file: &SourceFile) -> Option<&'static str> {
    match file.text {
        SourceText::Whole(_) => None,
        SourceText::Private(_) => Some("This file may hold secrets, so only the lines that labels name are shown."),
        SourceText::Unreadable => Some("This file is binary or larger than 2 MB, so it is not shown."),
    }
}
