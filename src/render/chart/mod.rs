//! Draws charts as inline SVG, and is the only use of plotters.
//!
//! Each is as wide as a phone and grows downwards, with a run's name above its marks, so that no
//! label can collide however many runs there are. Plotters writes only fixed colours and no links:
//! the stylesheet recolours the values below for each theme, and links are laid over the drawing.

mod grid;
mod intervals;
mod scatter;
mod stacks;

use std::fmt::Write;

use askama::filters::{Html, escape};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::text::{printable, shortened};
use crate::view::parts::chart::{Chart, Mark, Plot};

const WIDTH: i32 = 380;
/// The height of one run's name and marks.
const LINE: i32 = 34;

const INK: RGBColor = RGBColor(0x11, 0x11, 0x11);
const MUTED: RGBColor = RGBColor(0x66, 0x66, 0x66);
const RULE: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);
const ACCENT: RGBColor = RGBColor(0x00, 0x55, 0xCC);
const PAPER: RGBColor = RGBColor(0xFE, 0xFE, 0xFE);

type Point = (i32, i32);

pub(super) fn svg(chart: &Chart, root: &str) -> String {
    type Draw<'a> = Box<dyn Fn(&mut Canvas<'_>) + 'a>;
    let (height, draw): (i32, Draw<'_>) = match &chart.plot {
        Plot::Intervals { lines, reference } => {
            (intervals::height(lines), Box::new(|canvas| intervals::draw(canvas, lines, *reference)))
        }
        Plot::Scatter(marks) => (scatter::HEIGHT, Box::new(|canvas| scatter::draw(canvas, marks))),
        Plot::Stacks(lines) => (stacks::height(lines), Box::new(|canvas| stacks::draw(canvas, lines))),
        Plot::Grid { columns, lines } => (grid::height(lines), Box::new(|canvas| grid::draw(canvas, columns, lines))),
    };
    let mut drawing = String::new();
    let links = {
        let area = SVGBackend::with_string(&mut drawing, (WIDTH as u32, height as u32)).into_drawing_area();
        let mut canvas = Canvas { area, root, links: String::new() };
        draw(&mut canvas);
        canvas.links
    };
    let shapes = drawing.split_once('>').map_or("", |(_, rest)| rest.trim_end().trim_end_matches("</svg>"));
    let title = escaped(&chart.title);
    format!(
        r#"<svg viewBox="0 0 {WIDTH} {height}" role="group" aria-label="{title}"><g aria-hidden="true">{shapes}</g>{links}</svg>"#
    )
}

/// A generous guess in pixels: the reader's own font decides.
fn width_of(text: &str) -> i32 {
    let tenths = |c: char| match c {
        ' ' | '.' | '·' | '-' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' => 45,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 120,
        'A'..='Z' => 90,
        _ if c.is_ascii() => 77,
        _ => 125,
    };
    text.chars().map(tenths).sum::<i32>() / 10
}

/// Cut short where it would be wider than `room`.
fn fitted(text: &str, room: i32) -> String {
    // No letter is narrower than four pixels.
    let lengths = (1..=text.chars().count().min(room.unsigned_abs() as usize / 4)).rev();
    lengths.map(|length| shortened(text, length)).find(|text| width_of(text) <= room).unwrap_or_default().into()
}

fn escaped(text: &str) -> String {
    let Ok(escaped) = escape(printable(text), Html);
    escaped.to_string()
}

/// A drawing in a string, where nothing can fail.
struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    root: &'a str,
    links: String,
}

impl Canvas<'_> {
    fn text(&self, text: &str, at: Point, align: HPos, colour: RGBColor) {
        // Plotters divides the size by 1.24, which leaves 12 pixels.
        let style = ("sans-serif", 14.88).into_font().color(&colour).pos(Pos::new(align, VPos::Center));
        let _ = self.area.draw(&Text::new(printable(text), at, style));
    }

    fn line(&self, points: impl Into<Vec<Point>>, style: impl Into<ShapeStyle>) {
        let _ = self.area.draw(&PathElement::new(points, style));
    }

    /// The stylesheet dashes lines of this colour.
    fn dashed(&self, from: Point, to: Point) {
        self.line([from, to], MUTED);
    }

    fn dot(&self, at: Point) {
        let _ = self.area.draw(&Circle::new(at, 5, PAPER.filled()));
        let _ = self.area.draw(&Circle::new(at, 4, ACCENT.filled()));
    }

    fn block(&self, corners: [Point; 2], colour: impl Color) {
        let _ = self.area.draw(&Rectangle::new(corners, colour.filled()));
    }

    /// Makes a rectangle a link to the mark's run, with its name and figure as the tooltip.
    fn link<T>(&mut self, mark: &Mark<'_, T>, (x, y): Point, (width, height): Point) {
        let title =
            if mark.text.is_empty() { mark.link.text.clone() } else { format!("{}: {}", mark.link.text, mark.text) };
        let (href, title) = (escaped(&format!("{}{}", self.root, mark.link.href)), escaped(&title));
        let _ = write!(
            self.links,
            r#"<a href="{href}"><title>{title}</title><rect x="{x}" y="{y}" width="{width}" height="{height}"/></a>"#
        );
    }

    /// Writes a run's name and figure on the line that starts at `top`, and links the line to it.
    fn name<T>(&mut self, mark: &Mark<'_, T>, top: i32) {
        self.text(&fitted(&mark.link.text, WIDTH - width_of(&mark.text) - 8), (0, top + 9), HPos::Left, INK);
        if !mark.text.is_empty() {
            self.text(&mark.text, (WIDTH, top + 9), HPos::Right, INK);
        }
        self.link(mark, (0, top), (WIDTH, LINE));
    }
}

/// Values to pixels, with round ends and a few round ticks.
struct Axis {
    /// In hundredths.
    ticks: Vec<i32>,
    pixels: (i32, i32),
}

impl Axis {
    /// Takes in 0 and all of `values`.
    fn covering(values: impl Iterator<Item = f64>, pixels: (i32, i32)) -> Self {
        let (low, high) = values.fold((0.0_f64, 0.05_f64), |(low, high), value| (low.min(value), high.max(value)));
        let step =
            [1, 2, 5, 10, 20].into_iter().find(|&step| (high - low) * 100.0 <= f64::from(6 * step)).unwrap_or(50);
        let steps = |value: f64| value * 100.0 / f64::from(step);
        let ticks = ((steps(low) + 1e-9).floor() as i32..=(steps(high) - 1e-9).ceil() as i32).map(|tick| tick * step);
        Self { ticks: ticks.collect(), pixels }
    }

    fn high(&self) -> f64 {
        f64::from(self.ticks[self.ticks.len() - 1]) / 100.0
    }

    fn at(&self, value: f64) -> i32 {
        let low = f64::from(self.ticks[0]) / 100.0;
        self.pixels.0 + ((value - low) / (self.high() - low) * f64::from(self.pixels.1 - self.pixels.0)).round() as i32
    }

    /// Each tick's pixel and label.
    fn ticks(&self) -> impl Iterator<Item = (i32, String)> {
        self.ticks.iter().map(|&tick| (self.at(f64::from(tick) / 100.0), tick.to_string().replace('-', "−")))
    }
}
