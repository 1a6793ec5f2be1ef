//! A diff for a terminal, or as Markdown for a pull request.

use std::fmt::Write;

use super::terminal::Screen;
use crate::text::printable;
use crate::view::diff::Diff;

const NOTHING: &str = "Nothing changed: no rule, row, run, verdict or figure.";

/// GitHub refuses a comment or a job summary that is too long.
const MOST_MARKDOWN_LINES: usize = 100;

pub(crate) fn terminal(diff: &Diff) -> String {
    let mut screen = Screen::default();
    let tables = diff.tables();
    if tables.is_empty() {
        screen.line(NOTHING);
    }
    for table in &tables {
        screen.heading(&format!("{} ({})", table.name, table.lines.len())).table(table, false);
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
        let _ = writeln!(text, "\n### {} ({})\n", table.name, table.lines.len());
        text += &markdown_line(table.columns.iter().map(|column| column.title.as_str()));
        text += &format!("|{}\n", " --- |".repeat(table.columns.len()));
        for cells in table.lines.iter().take(MOST_MARKDOWN_LINES) {
            text += &markdown_line(cells.iter().map(|cell| cell.text.as_str()));
        }
        if table.lines.len() > MOST_MARKDOWN_LINES {
            let _ = writeln!(
                text,
                "\nAnd {} more: `codesecbench diff` lists them all.",
                table.lines.len() - MOST_MARKDOWN_LINES
            );
        }
    }
    text
}

/// Escaped, so that a name cannot become a link, a tag or another cell.
fn markdown_line<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let mut line = String::from("|");
    for cell in cells {
        line.push(' ');
        for c in printable(cell).chars() {
            line.extend(r"\`*_[]<>|&~$@#".contains(c).then_some('\\').into_iter().chain([c]));
        }
        line.push_str(" |");
    }
    line + "\n"
}
