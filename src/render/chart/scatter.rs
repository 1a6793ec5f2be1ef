//! Recall against the false-alarm rate, with the diagonal of chance.

use plotters::style::text_anchor::HPos;

use super::{Axis, Canvas, INK, MUTED, Point, RULE, WIDTH};
use crate::text::shortened;
use crate::view::chart::Mark;

pub(super) const HEIGHT: i32 = 360;
const LEFT: i32 = 30;
const TOP: i32 = 30;
const BOTTOM: i32 = HEIGHT - 40;
const LONGEST_LABEL: usize = 38;
/// A generous guess: the reader's own font decides.
const LETTER_WIDTH: i32 = 7;

/// Its top-left and bottom-right corners.
type Bounds = [Point; 2];

pub(super) fn draw(canvas: &mut Canvas<'_>, marks: &[Mark<(f64, f64)>]) {
    let across = Axis::covering(marks.iter().map(|mark| mark.data.0), (LEFT, WIDTH - 14));
    let up = Axis::covering(marks.iter().map(|mark| mark.data.1), (BOTTOM, TOP));
    for (x, label) in across.ticks() {
        canvas.line([(x, TOP), (x, BOTTOM)], RULE);
        canvas.text(&label, (x, BOTTOM + 14), HPos::Center, MUTED);
    }
    for (y, label) in up.ticks() {
        canvas.line([(across.pixels.0, y), (across.pixels.1, y)], RULE);
        canvas.text(&label, (LEFT - 8, y), HPos::Right, MUTED);
    }
    canvas.text("↑ Recall, %", (0, 9), HPos::Left, MUTED);
    canvas.text("False alarms, % →", (WIDTH, HEIGHT - 8), HPos::Right, MUTED);
    let chance = across.high().min(up.high());
    canvas.dashed((LEFT, BOTTOM), (across.at(chance), up.at(chance)));

    let dots: Vec<Point> = marks.iter().map(|mark| (across.at(mark.data.0), up.at(mark.data.1))).collect();
    let mut taken: Vec<Bounds> = dots.iter().map(|&(x, y)| [(x - 5, y - 5), (x + 5, y + 5)]).collect();
    // Marks come best first, so the leaders are the ones that get a label.
    for (mark, &(x, y)) in marks.iter().zip(&dots) {
        canvas.dot((x, y));
        canvas.link(mark, (x - 7, y - 7), (14, 14));
        let label = shortened(&mark.link.text, LONGEST_LABEL);
        let width = LETTER_WIDTH * unicode_width::UnicodeWidthStr::width(&*label) as i32;
        let places =
            [0, -12, 12].into_iter().flat_map(|rise| [(x + 8, y + rise, HPos::Left), (x - 8, y + rise, HPos::Right)]);
        for (anchor, middle, align) in places {
            let left = if matches!(align, HPos::Left) { anchor } else { anchor - width };
            let bounds = [(left, middle - 7), (left + width, middle + 7)];
            let is_inside = left >= LEFT && left + width <= WIDTH && (TOP - 4..=BOTTOM).contains(&middle);
            if is_inside && !taken.iter().any(|other| overlap(*other, bounds)) {
                canvas.text(&label, (anchor, middle), align, INK);
                taken.push(bounds);
                break;
            }
        }
    }
}

fn overlap([a_start, a_end]: Bounds, [b_start, b_end]: Bounds) -> bool {
    a_start.0 < b_end.0 && b_start.0 < a_end.0 && a_start.1 < b_end.1 && b_start.1 < a_end.1
}
