//! Lines and tables for a terminal. All text passes through [`Screen::put`], so no input can bring escape codes.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::text::printable;
use crate::view::parts::table::{Cell, Column, Holds, Shown, Table};

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

/// Output being put together.
#[derive(Default)]
pub(crate) struct Screen(String);

/// One line of a table. One with fewer texts than columns ends in a remark, which may run on.
struct GridLine(Style, Vec<String>);

impl Screen {
    pub(super) fn put(&mut self, style: Style, text: &str) -> &mut Self {
        if !text.is_empty() {
            let _ = write!(self.0, "{style}{}{style:#}", printable(text));
        }
        self
    }

    pub(super) fn end_line(&mut self) -> &mut Self {
        self.0.truncate(self.0.trim_end_matches(' ').len());
        self.0.push('\n');
        self
    }

    pub(crate) fn line(&mut self, text: &str) -> &mut Self {
        self.put(PLAIN, text).end_line()
    }

    pub(super) fn notes(&mut self, notes: &[String]) -> &mut Self {
        notes.iter().fold(self, |screen, note| screen.put(DIM, note).end_line())
    }

    pub(super) fn heading(&mut self, text: &str) -> &mut Self {
        if !self.0.is_empty() {
            self.end_line();
        }
        self.put(BOLD, text).end_line()
    }

    /// Less the columns that a page shows only on request.
    pub(crate) fn table(&mut self, table: &Table<'_>) -> &mut Self {
        let columns: Vec<&Column> = table.columns.iter().filter(|column| column.shown != Shown::Extra).collect();
        let mut lines = headings(&columns);
        for group in &table.groups {
            lines.extend(
                group.title.iter().flat_map(|title| [GridLine(PLAIN, Vec::new()), GridLine(BOLD, vec![title.clone()])]),
            );
            lines.extend(group.lines.iter().map(|cells| texts(cells, &table.columns)));
        }
        let width_of = |column: usize| {
            let bounded =
                lines.iter().filter(|GridLine(_, texts)| column + 1 < texts.len() || texts.len() == columns.len());
            bounded.map(|GridLine(_, texts)| printable(&texts[column]).width()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..columns.len()).map(width_of).collect();
        for GridLine(style, texts) in &lines {
            for ((text, column), room) in texts.iter().zip(&columns).zip(&widths) {
                let padding = " ".repeat(room.saturating_sub(printable(text).width()));
                match column.holds {
                    Holds::Number | Holds::Remark | Holds::Drawing(_) => self.put(PLAIN, &padding).put(*style, text),
                    Holds::Name | Holds::Text => self.put(*style, text).put(PLAIN, &padding),
                };
                self.put(PLAIN, "  ");
            }
            self.end_line();
        }
        self
    }

    pub(crate) fn finish(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}

/// That of a column of figures takes two lines, to keep the column narrow.
fn headings(columns: &[&Column]) -> Vec<GridLine> {
    let halves = columns.iter().map(|column| match column.holds {
        Holds::Drawing(_) => ("95%", "interval"),
        Holds::Number | Holds::Remark => column.title.rsplit_once(' ').unwrap_or(("", &column.title)),
        Holds::Name | Holds::Text => ("", column.title.as_str()),
    });
    let (upper, lower): (Vec<String>, Vec<String>) = halves.map(|(upper, lower)| (upper.into(), lower.into())).unzip();
    let upper = upper.iter().any(|half| !half.is_empty()).then_some(GridLine(BOLD, upper));
    upper.into_iter().chain([GridLine(BOLD, lower)]).collect()
}

fn texts(cells: &[Cell<'_>], columns: &[Column]) -> GridLine {
    let shown = cells.iter().zip(columns).filter(|(_, column)| column.shown != Shown::Extra);
    let text = |cell: &Cell<'_>| {
        cell.caveat.as_ref().map_or_else(|| cell.text(), |caveat| format!("{} ({caveat})", cell.text()))
    };
    GridLine(PLAIN, shown.map(|(cell, _)| text(cell)).collect())
}
