//! A square for each bug, filled by how many scanners found it.

use super::canvas::{Canvas, WIDTH};

const ACROSS: usize = 25;
const STEP: i32 = WIDTH / ACROSS as i32;
const GAP: i32 = 2;

pub(super) fn height(squares: &[usize]) -> i32 {
    STEP * squares.iter().sum::<usize>().div_ceil(ACROSS) as i32
}

/// `squares` says how many have each fill.
pub(super) fn draw(canvas: &Canvas<'_>, squares: &[usize]) {
    let fills = (0..).zip(squares).flat_map(|(fill, &count)| std::iter::repeat_n(fill, count));
    for (place, fill) in fills.enumerate() {
        let (x, y) = ((place % ACROSS) as i32 * STEP, (place / ACROSS) as i32 * STEP);
        canvas.block([(x, y), (x + STEP - GAP, y + STEP - GAP)], fill);
    }
}
