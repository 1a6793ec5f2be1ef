//! A bar for each run, divided by what became of its findings.

use super::canvas::{Canvas, LINE, WIDTH};
use crate::view::parts::chart::Plotted;

pub(super) fn height(lines: &[Plotted<'_, Vec<f64>>]) -> i32 {
    LINE * lines.len() as i32
}

pub(super) fn draw(canvas: &mut Canvas<'_>, lines: &[Plotted<'_, Vec<f64>>]) {
    for (top, line) in (0..).step_by(LINE as usize).zip(lines) {
        canvas.name(line, top);
        let mut filled = 0.0;
        for (fill, share) in (0..).zip(&line.data).filter(|(_, share)| **share > 0.0) {
            let [from, to] = [filled, filled + share].map(|share| (share * f64::from(WIDTH)).round() as i32);
            // A gap parts each from the next.
            canvas.block([(from, top + 16), ((to - 1).max(from + 1), top + 24)], fill);
            filled += share;
        }
    }
}
