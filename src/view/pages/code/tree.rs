//! The tree of a fixture's files, which counts each one's labels.

use crate::model::{Leaderboard, RowKind};
use crate::route::Href;
use crate::text::counted;
use crate::view::layout::code::{CodeFile, CodeLayout, folder_and_name};
use crate::view::parts::label::kind_class;
use crate::view::parts::table::Link;
use crate::view::wording::naming::kind_noun;

/// A larger fixture shows only the files around this one. The search finds any other.
const MOST_FILES: usize = 150;
const NEIGHBOURS: usize = 12;
const SYMBOLS: [(RowKind, char); 4] =
    [(RowKind::Vulnerable, '●'), (RowKind::Safe, '○'), (RowKind::Borderline, '◐'), (RowKind::Control, '◇')];

/// One line of the tree.
pub(crate) enum TreeLine<'a> {
    Folder(&'a str),
    File {
        name: &'a str,
        /// Its place among the fixture's files, by which the page's script knows it.
        number: usize,
        href: Href<'a>,
        is_current: bool,
        counts: Vec<LabelCount>,
    },
    /// A way to the files that are left out.
    More(Link<'a>),
}

/// How many labels of one kind a file has.
pub(crate) struct LabelCount {
    pub class: &'static str,
    /// So that colour does not tell the kind alone.
    pub symbol: char,
    pub count: usize,
    pub description: String,
}

pub(super) fn around<'a>(layout: &'a CodeLayout<'a>, current: usize) -> Vec<TreeLine<'a>> {
    let files = &layout.files;
    let reach = if files.len() > MOST_FILES { NEIGHBOURS } else { MOST_FILES };
    let (first, end) = (current.saturating_sub(reach), files.len().min(current + reach + 1));
    let more = |count: usize, which: &str, file: &CodeFile<'_>| {
        TreeLine::More(Link::new(counted(count, &format!("{which} file")), layout.file_href(file)))
    };
    let mut lines: Vec<TreeLine<'_>> =
        files[..first].last().map(|file| more(first, "earlier", file)).into_iter().collect();
    let mut open_folder = "";
    for file in &files[first..end] {
        let (folder, name) = folder_and_name(file.path);
        if folder != open_folder {
            lines.push(TreeLine::Folder(folder));
            open_folder = folder;
        }
        let is_current = file.number == current && layout.fixture.source.is_some();
        lines.push(TreeLine::File {
            name,
            number: file.number,
            href: layout.file_href(file),
            is_current,
            counts: counts(file),
        });
    }
    lines.extend(files.get(end).map(|file| more(files.len() - end, "later", file)));
    lines
}

/// What each symbol counts, of those that a fixture has.
pub(super) fn legend(board: &Leaderboard) -> Vec<(char, &'static str)> {
    let present = SYMBOLS.into_iter().filter(|&(kind, _)| board.rows_of(kind) > 0);
    present.map(|(kind, symbol)| (symbol, kind_noun(kind))).collect()
}

fn counts(file: &CodeFile<'_>) -> Vec<LabelCount> {
    let of_kind = |(kind, symbol): (RowKind, char)| {
        file.labels.get(&kind).map(|&count| LabelCount {
            class: kind_class(kind),
            symbol,
            count,
            description: counted(count, kind_noun(kind)),
        })
    };
    SYMBOLS.into_iter().filter_map(of_kind).collect()
}
