//! A shaded cell for each run and category.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::{ACCENT, Canvas, INK, LINE, MUTED, WIDTH};
use crate::view::parts::chart::Mark;
use crate::view::wording::number::{DASH, rough};

const HEADINGS: i32 = 20;
/// A narrower cell has no room for a number.
const NARROWEST_WITH_TEXT: i32 = 24;

pub(super) fn height(lines: &[Mark<'_, Vec<Option<f64>>>]) -> i32 {
    HEADINGS + LINE * lines.len() as i32
}

pub(super) fn draw(canvas: &mut Canvas<'_>, columns: &[String], lines: &[Mark<'_, Vec<Option<f64>>>]) {
    let count = columns.len().max(1) as i32;
    let edge = |column: i32| column * WIDTH / count;
    let middle = |column: i32| (edge(column) + edge(column + 1)) / 2;
    let every = (NARROWEST_WITH_TEXT * count + WIDTH - 1) / WIDTH;
    for (column, heading) in (0..).zip(columns).step_by(every as usize) {
        canvas.text(heading, (middle(column), HEADINGS / 2), HPos::Center, MUTED);
    }
    for (top, line) in (HEADINGS..).step_by(LINE as usize).zip(lines) {
        canvas.name(line, top);
        for (column, value) in (0..).zip(&line.data) {
            if let Some(share) = value {
                // Light enough at its darkest for the number to stay legible.
                let shade = ((0.05 + 0.55 * share) * 100.0).round() / 100.0;
                canvas.block([(edge(column), top + 17), (edge(column + 1) - 1, top + 32)], ACCENT.mix(shade));
            }
            if every == 1 {
                let text = value.map_or(DASH.into(), rough);
                canvas.text(&text, (middle(column), top + 25), HPos::Center, INK);
            }
        }
    }
}
