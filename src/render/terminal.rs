//! Text for a terminal. All of it passes through [`Screen::put`], so no input can bring escape codes.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;
use crate::view::pages::scan::{Reason, ScanPage};
use crate::view::parts::excerpt::ExcerptLine;
use crate::view::parts::leaderboard::LeaderboardTables;
use crate::view::parts::table::{Cell, Table};
use crate::view::wording::verdict::{Tone, Verdict};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Output being put together.
#[derive(Default)]
pub(crate) struct Screen(String);

impl Screen {
    fn put(&mut self, style: Style, text: &str) -> &mut Self {
        if !text.is_empty() {
            let _ = write!(self.0, "{style}{}{style:#}", printable(text));
        }
        self
    }

    fn end_line(&mut self) -> &mut Self {
        self.0.truncate(self.0.trim_end_matches(' ').len());
        self.0.push('\n');
        self
    }

    pub(crate) fn line(&mut self, text: &str) -> &mut Self {
        self.put(PLAIN, text).end_line()
    }

    pub(crate) fn heading(&mut self, text: &str) -> &mut Self {
        if !self.0.is_empty() {
            self.end_line();
        }
        self.put(BOLD, text).end_line()
    }

    /// `with_details` puts each cell's smaller lines under it.
    pub(crate) fn table(&mut self, table: &Table, with_details: bool) -> &mut Self {
        // A heading of several words takes two lines, to keep the columns narrow.
        let titles: Vec<(&str, &str)> = table
            .columns
            .iter()
            .map(|column| column.title.rsplit_once(' ').filter(|_| column.is_number).unwrap_or(("", &column.title)))
            .collect();
        let mut lines: Vec<(Style, Vec<String>)> = vec![
            (BOLD, titles.iter().map(|title| title.0.into()).collect()),
            (BOLD, titles.iter().map(|title| title.1.into()).collect()),
        ];
        for cells in table.lines.iter().chain(&table.footer) {
            let text = |(place, cell): (usize, &Cell)| {
                let is_aside = !with_details && (place == 0 || table.columns[place].key == "rank");
                let asides = cell
                    .details
                    .iter()
                    .map(String::as_str)
                    .filter(|_| is_aside)
                    .chain(cell.badges.iter().map(|badge| badge.text));
                match asides.collect::<Vec<_>>().join(", ") {
                    aside if aside.is_empty() => cell.text.clone(),
                    aside => format!("{} ({aside})", cell.text),
                }
            };
            lines.push((PLAIN, cells.iter().enumerate().map(text).collect()));
            let depth = cells.iter().map(|cell| cell.details.len()).max().filter(|_| with_details).unwrap_or(0);
            lines.extend((0..depth).map(|depth| {
                (DIM, cells.iter().map(|cell| cell.details.get(depth).cloned().unwrap_or_default()).collect())
            }));
        }
        lines.retain(|(_, texts)| texts.iter().any(|text| !text.is_empty()));
        let width = |text: &String| printable(text).width();
        // A short line ends in a remark that may run on over the empty columns.
        let full = titles.len();
        let in_column = |column: usize| {
            lines
                .iter()
                .filter(move |(_, texts)| column == 0 || texts.len() == full)
                .map(move |(_, texts)| width(&texts[column]))
        };
        let widths: Vec<usize> = (0..table.columns.len()).map(|column| in_column(column).max().unwrap_or(0)).collect();
        for (style, texts) in &lines {
            for ((text, column), room) in texts.iter().zip(&table.columns).zip(&widths) {
                let padding = " ".repeat(room.saturating_sub(width(text)));
                let (before, after) = if column.is_number { (padding.as_str(), "") } else { ("", padding.as_str()) };
                self.put(PLAIN, before).put(*style, text).put(PLAIN, after).put(PLAIN, "  ");
            }
            self.end_line();
        }
        self
    }

    fn verdict(&mut self, verdict: Verdict) -> &mut Self {
        let colour = match verdict.tone {
            Tone::Good => Some(AnsiColor::Green),
            Tone::Bad => Some(AnsiColor::Red),
            Tone::Mixed => Some(AnsiColor::Yellow),
            Tone::Plain => None,
        };
        self.end_line().put(BOLD.fg_color(colour.map(Into::into)), &format!("{} {verdict}", verdict.symbol))
    }

    fn reason(&mut self, reason: &Reason) {
        let trial = reason.trial.map(|trial| format!("trial {trial}: ")).unwrap_or_default();
        let disagreement = reason.disagreement.as_ref().map(|text| format!("; {text}")).unwrap_or_default();
        self.line(&format!("  {trial}{}{disagreement}", reason.text));
    }

    fn remark_and_code(&mut self, remark: &str, excerpt: &[ExcerptLine<'_>]) {
        for line in remark.lines().filter(|line| !line.trim().is_empty()) {
            self.put(PLAIN, "  ").put(DIM, line).end_line();
        }
        for line in excerpt {
            if line.follows_gap {
                self.put(DIM, "        ⋮").end_line();
            }
            let gutter = format!(
                "  {}{:>6} {} ",
                if line.is_flagged { '▶' } else { ' ' },
                line.number,
                if line.is_labelled { '┃' } else { '│' }
            );
            let style = if line.is_labelled || line.is_flagged { PLAIN } else { DIM };
            self.put(style, &gutter).put(style, &line.code.text.replace('\t', "    ")).end_line();
        }
    }

    pub(crate) fn finish(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}

pub(crate) fn leaderboard(lead: &str, board: &LeaderboardTables<'_>, with_details: bool) -> String {
    let mut screen = Screen::default();
    screen.line(lead).end_line().table(&board.ranked, with_details);
    for table in [&board.indicative, &board.superseded].into_iter().filter(|table| !table.lines.is_empty()) {
        screen.heading(&table.name).table(table, with_details);
    }
    if !board.notes.is_empty() {
        screen.end_line();
    }
    for note in &board.notes {
        screen.put(DIM, note).end_line();
    }
    screen.finish()
}

pub(crate) fn scan(page: &ScanPage<'_>) -> String {
    let mut screen = Screen::default();
    screen.heading(&page.title);
    for note in &page.notes {
        screen.put(DIM, note).end_line();
    }
    if page.has_code {
        screen.put(DIM, "In the code, ┃ marks the label and ▶ the finding.").end_line();
    }
    screen.heading("Rows");
    for entry in &page.rows {
        let row = &entry.row;
        screen
            .verdict(entry.verdict)
            .put(PLAIN, &format!("  {}  {}  ", row.row.name, row.row.place))
            .put(DIM, &row.summary)
            .end_line();
        entry.reasons.iter().for_each(|reason| screen.reason(reason));
        screen.remark_and_code(row.row.note.as_deref().unwrap_or_default(), &entry.excerpt);
    }
    if !page.findings.is_empty() {
        screen.heading("Findings");
    }
    for entry in &page.findings {
        screen
            .verdict(entry.verdict)
            .put(PLAIN, &format!("  finding {}  {}  ", entry.number, entry.location))
            .put(DIM, &entry.summary)
            .end_line();
        screen.reason(&entry.reason);
        screen.remark_and_code(entry.finding.message.as_deref().unwrap_or_default(), &entry.excerpt);
    }
    screen.finish()
}
