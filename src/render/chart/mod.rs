//! Draws charts as inline SVG, and is the only use of plotters.
//!
//! Each is as wide as a phone and grows downwards, with a run's name above its marks, so that no
//! label can collide however many runs there are.

mod canvas;
mod intervals;
mod scatter;
mod stacks;
mod waffle;

use canvas::drawing;

use super::frame::ToRoot;
use crate::view::parts::chart::{Chart, Plot};

pub(super) fn svg(chart: &Chart<'_>, root: &ToRoot) -> String {
    let title = &chart.title;
    match &chart.plot {
        Plot::Intervals { lines, guess } => {
            drawing(title, intervals::height(lines), root, |canvas| intervals::draw(canvas, lines, *guess))
        }
        Plot::Scatter(plot) => drawing(title, scatter::HEIGHT, root, |canvas| scatter::draw(canvas, plot)),
        Plot::Stacks(lines) => drawing(title, stacks::height(lines), root, |canvas| stacks::draw(canvas, lines)),
        Plot::Waffle(squares) => drawing(title, waffle::height(squares), root, |canvas| waffle::draw(canvas, squares)),
    }
}
