//! A dot and its interval for each run, or for each version of one.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::{ACCENT, Axis, Canvas, LINE, MUTED, RULE, WIDTH};
use crate::model::Interval;
use crate::view::parts::chart::Mark;

const SCALE: i32 = 20;

type Line<'a> = Mark<'a, (f64, Option<Interval>)>;

pub(super) fn height(lines: &[Line]) -> i32 {
    2 * SCALE + LINE * lines.len() as i32
}

pub(super) fn draw(canvas: &mut Canvas<'_>, lines: &[Line], reference: Option<f64>) {
    let ends = lines.iter().flat_map(|line| line.data.1).flat_map(|interval| [interval.low, interval.high]);
    let axis = Axis::covering(lines.iter().map(|line| line.data.0).chain(ends).chain(reference), (14, WIDTH - 14));
    for (x, label) in axis.ticks() {
        for y in [SCALE / 2, height(lines) - SCALE / 2] {
            canvas.text(&label, (x, y), HPos::Center, MUTED);
        }
    }
    for (top, line) in (SCALE..).step_by(LINE as usize).zip(lines) {
        let (value, interval) = line.data;
        let y = top + 24;
        canvas.name(line, top);
        canvas.line([(axis.pixels.0, y), (axis.pixels.1, y)], RULE);
        axis.ticks().for_each(|(x, _)| canvas.line([(x, y - 3), (x, y + 3)], RULE));
        if let Some(x) = reference.map(|reference| axis.at(reference)) {
            canvas.dashed((x, y - 7), (x, y + 8));
        }
        if let Some(Interval { low, high }) = interval {
            canvas.line([(axis.at(low), y), (axis.at(high), y)], ACCENT.stroke_width(3));
        }
        canvas.dot((axis.at(value), y));
    }
}
