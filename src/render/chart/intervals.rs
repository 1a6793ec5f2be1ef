//! A dot and its interval for each run, or for each version of one.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Canvas, LINE, MUTED, PALE, RULE, WIDTH};
use crate::model::{Interval, Measure};
use crate::view::parts::chart::Plotted;
use crate::view::wording::number;

/// The height of the numbers above and below.
const SCALE: i32 = 20;

pub(super) fn height(lines: &[Plotted<'_, Measure>]) -> i32 {
    2 * SCALE + LINE * lines.len() as i32
}

pub(super) fn draw(canvas: &mut Canvas<'_>, lines: &[Plotted<'_, Measure>], guess: Option<f64>) {
    let ends = lines.iter().flat_map(|line| line.data.interval).flat_map(|interval| [interval.low, interval.high]);
    let axis = Axis::covering(lines.iter().map(|line| line.data.value).chain(ends).chain(guess), 14, WIDTH - 14);
    for tick in axis.scale.ticks() {
        for y in [SCALE / 2, height(lines) - SCALE / 2] {
            canvas.text(&number::tick(tick), (axis.at(tick), y), HPos::Center, MUTED);
        }
    }
    for (top, line) in (SCALE..).step_by(LINE as usize).zip(lines) {
        let y = top + 21;
        canvas.name(line, top);
        canvas.line((axis.from, y), (axis.to, y), RULE);
        if let Some(Interval { low, high }) = line.data.interval {
            canvas.line((axis.at(low), y), (axis.at(high), y), PALE.stroke_width(4));
        }
        if let Some(x) = guess.map(|guess| axis.at(guess)) {
            canvas.dashed((x, y - 6), (x, y + 7));
        }
        canvas.dot(line, (axis.at(line.data.value), y));
    }
}
