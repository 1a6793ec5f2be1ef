//! Recall against the false-alarm rate, with the diagonal of chance.

use plotters::style::text_anchor::HPos;

use super::{ACCENT, Axis, Canvas, INK, MUTED, Point, RULE, WIDTH, fitted, width_of};
use crate::view::parts::chart::Mark;

pub(super) const HEIGHT: i32 = 360;
const LEFT: i32 = 30;
const TOP: i32 = 30;
const BOTTOM: i32 = HEIGHT - 40;
const WIDEST_LABEL: i32 = 230;
/// From a dot to the near end of its label.
const REACH: i32 = 14;

/// Its top-left and bottom-right corners.
type Bounds = [Point; 2];

pub(super) fn draw(canvas: &mut Canvas<'_>, marks: &[Mark<'_, (f64, f64)>]) {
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
    let mut taken: Vec<Bounds> = dots.iter().copied().map(around).collect();
    // Marks come best first, so the leaders are the ones that get a label.
    for (mark, &(x, y)) in marks.iter().zip(&dots) {
        canvas.dot((x, y));
        canvas.link(mark, (x - 7, y - 7), (14, 14));
        let label = fitted(&mark.link.text, WIDEST_LABEL);
        let width = width_of(&label);
        let places =
            [0, -14, 14, -28, 28].into_iter().flat_map(|rise| [1, -1].map(|side| (side, (x + side * REACH, y + rise))));
        for (side, (anchor, middle)) in places {
            let (left, align) = if side > 0 { (anchor, HPos::Left) } else { (anchor - width, HPos::Right) };
            let bounds = [(left - 2, middle - 7), (left + width + 2, middle + 7)];
            // A line joins each label to its dot, and must pass no other.
            let halfway = ((x + anchor) / 2, (y + middle) / 2);
            let passes_a_dot = dots.iter().any(|&dot| dot != (x, y) && overlap(around(dot), [halfway, halfway]));
            let is_inside = left >= LEFT && left + width <= WIDTH && (TOP - 4..=BOTTOM).contains(&middle);
            if is_inside && !passes_a_dot && !taken.iter().any(|other| overlap(*other, bounds)) {
                canvas.line([(x + side * 4, y + (middle - y).signum() * 3), (anchor - side * 2, middle)], ACCENT);
                canvas.text(&label, (anchor, middle), align, INK);
                taken.push(bounds);
                break;
            }
        }
    }
}

fn around((x, y): Point) -> Bounds {
    [(x - 6, y - 6), (x + 6, y + 6)]
}

fn overlap([a_start, a_end]: Bounds, [b_start, b_end]: Bounds) -> bool {
    a_start.0 < b_end.0 && b_start.0 < a_end.0 && a_start.1 < b_end.1 && b_start.1 < a_end.1
}
