//! A bar for each run, divided by what became of its findings.

use plotters::style::RGBColor;

use super::{Canvas, LINE, WIDTH};
use crate::view::parts::chart::Mark;

pub(super) fn height(lines: &[Mark<'_, [f64; 6]>]) -> i32 {
    LINE * lines.len() as i32
}

pub(super) fn draw(canvas: &mut Canvas<'_>, lines: &[Mark<'_, [f64; 6]>]) {
    for (top, line) in (0..).step_by(LINE as usize).zip(lines) {
        canvas.name(line, top);
        let mut filled = 0.0;
        for (place, share) in (0..).zip(line.data).filter(|(_, share)| *share > 0.0) {
            let [from, to] = [filled, filled + share].map(|share| (share * f64::from(WIDTH)).round() as i32);
            // The stylesheet gives `#0000A0` to `#0000A5` their colours. A gap parts each from the next.
            canvas.block([(from, top + 18), ((to - 1).max(from + 1), top + 29)], RGBColor(0, 0, 0xA0 + place));
            filled += share;
        }
    }
}
