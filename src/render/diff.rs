//! A diff for a terminal, or as Markdown for a pull request.

use std::fmt::Write;

use super::screen::Screen;
use crate::text::printable;
use crate::view::diff::Diff;
use crate::view::parts::table::Cell;

const NOTHING: &str = "Nothing changed: no rule, label, run, verdict or figure.";

/// GitHub refuses a comment or a job summary that is too long.
const MOST_MARKDOWN_LINES: usize = 100;

pub(crate) fn terminal(diff: &Diff) -> String {
    let mut screen = Screen::default();
    let tables = diff.tables();
    if tables.is_empty() {
        screen.line(NOTHING);
    }
    for table in &tables {
        screen.heading(&format!("{} ({})", table.name, table.len())).table(table);
    }
    screen.finish()
}

pub(crate) fn markdown(diff: &Diff) -> String {
    let mut text = String::from("## Benchmark changes\n");
    let tables = diff.tables();
    if tables.is_empty() {
        let _ = writeln!(text, "\n{NOTHING}");
    }
    for table in &tables {
        let _ = writeln!(text, "\n### {} ({})\n", table.name, table.len());
        text += &markdown_line(table.columns.iter().map(|column| column.title.clone()));
        text += &format!("|{}\n", " --- |".repeat(table.columns.len()));
        for cells in table.lines().take(MOST_MARKDOWN_LINES) {
            text += &markdown_line(cells.iter().map(Cell::text));
        }
        if table.len() > MOST_MARKDOWN_LINES {
            let _ =
                writeln!(text, "\nAnd {} more: `codesecbench diff` lists them all.", table.len() - MOST_MARKDOWN_LINES);
        }
    }
    text
}

/// Escaped, so that a name cannot become a link, a tag or another cell.
fn markdown_line(cells: impl Iterator<Item = String>) -> String {
    let mut line = String::from("|");
    for cell in cells {
        line.push(' ');
        for c in printable(&cell).chars() {
            line.extend(r"\`*_[]<>|&~$@#".contains(c).then_some('\\').into_iter().chain([c]));
        }
        line.push_str(" |");
    }
    line + "\n"
}
