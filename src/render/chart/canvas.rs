//! The few shapes that charts are made of.
//!
//! Plotters writes only fixed colours and no links. So `charts.css` recolours the values below for
//! each theme, and links are laid over the drawing.

use std::fmt::Write;

use askama::filters::{Html, escape};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::render::frame::ToRoot;
use crate::text::{printable, shortened};
use crate::view::parts::chart::Plotted;
use crate::view::parts::forest::Scale;

pub(super) const WIDTH: i32 = 400;
/// The height of one run's name and marks.
pub(super) const LINE: i32 = 30;

pub(super) const INK: RGBColor = RGBColor(0x11, 0x11, 0x11);
pub(super) const MUTED: RGBColor = RGBColor(0x66, 0x66, 0x66);
pub(super) const RULE: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);
pub(super) const PALE: RGBColor = RGBColor(0x99, 0xBB, 0xEE);
const ACCENT: RGBColor = RGBColor(0x00, 0x55, 0xCC);
const PAPER: RGBColor = RGBColor(0xFE, 0xFE, 0xFE);

pub(super) type Point = (i32, i32);
/// The top-left and bottom-right corners.
pub(super) type Bounds = [Point; 2];

pub(super) fn drawing(title: &str, height: i32, root: &ToRoot, draw: impl FnOnce(&mut Canvas<'_>)) -> String {
    let mut svg = String::new();
    let links = {
        let area = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32)).into_drawing_area();
        let mut canvas = Canvas { area, root, links: String::new() };
        draw(&mut canvas);
        canvas.links
    };
    // Plotters' own element has a fixed size, and no place for a name or for links.
    let shapes = svg.split_once('>').map_or("", |(_, rest)| rest.trim_end().trim_end_matches("</svg>"));
    let title = escaped(title);
    format!(
        r#"<svg viewBox="0 0 {WIDTH} {height}" role="group" aria-label="{title}"><g aria-hidden="true">{shapes}</g>{links}</svg>"#
    )
}

/// A generous guess in pixels: the reader's own font decides.
pub(super) fn width_of(text: &str) -> i32 {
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
pub(super) fn fitted(text: &str, room: i32) -> String {
    // No letter is narrower than four pixels.
    let lengths = (1..=text.chars().count().min(room.unsigned_abs() as usize / 4)).rev();
    lengths.map(|length| shortened(text, length)).find(|text| width_of(text) <= room).unwrap_or_default().into()
}

fn escaped(text: &str) -> String {
    let Ok(escaped) = escape(printable(text), Html);
    escaped.to_string()
}

/// A drawing in a string, where nothing can fail.
pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    root: &'a ToRoot,
    links: String,
}

impl Canvas<'_> {
    pub(super) fn text(&self, text: &str, at: Point, align: HPos, colour: RGBColor) {
        // Plotters divides the size by 1.24, which leaves 12 pixels.
        let style = ("sans-serif", 14.88).into_font().color(&colour).pos(Pos::new(align, VPos::Center));
        let _ = self.area.draw(&Text::new(printable(text), at, style));
    }

    pub(super) fn line(&self, from: Point, to: Point, style: impl Into<ShapeStyle>) {
        let _ = self.area.draw(&PathElement::new([from, to], style));
    }

    /// The stylesheet dashes lines of this colour.
    pub(super) fn dashed(&self, from: Point, to: Point) {
        self.line(from, to, MUTED);
    }

    /// Hollow for a run that left fixtures out.
    pub(super) fn dot<T>(&self, run: &Plotted<'_, T>, at: Point) {
        let _ = self.area.draw(&Circle::new(at, 4, ACCENT.filled()));
        if run.has_gaps {
            let _ = self.area.draw(&Circle::new(at, 3, PAPER.filled()));
        }
    }

    /// `fill` is its place in the chart's legend. The stylesheet colours `#0000A0` and those after it.
    pub(super) fn block(&self, bounds: Bounds, fill: u8) {
        let _ = self.area.draw(&Rectangle::new(bounds, RGBColor(0, 0, 0xA0 + fill).filled()));
    }

    /// Makes an area a link to a run, if it has a page.
    pub(super) fn link<T>(&mut self, run: &Plotted<'_, T>, [(x, y), (right, bottom)]: Bounds) {
        let Some(href) = run.href else { return };
        let (title, width, height) = (escaped(&format!("{}: {}", run.name, run.text)), right - x, bottom - y);
        let area = format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        let _ = write!(self.links, r#"<a href="{}{href}"><title>{title}</title>{area}</a>"#, self.root);
    }

    /// Writes a run's name and figure on the line that starts at `top`, and links the line to it.
    pub(super) fn name<T>(&mut self, run: &Plotted<'_, T>, top: i32) {
        self.text(&fitted(&run.name, WIDTH - width_of(&run.text) - 8), (0, top + 8), HPos::Left, INK);
        self.text(&run.text, (WIDTH, top + 8), HPos::Right, INK);
        self.link(run, [(0, top), (WIDTH, top + LINE)]);
    }
}

/// A scale, laid between two pixels.
pub(super) struct Axis {
    pub scale: Scale,
    pub from: i32,
    pub to: i32,
}

impl Axis {
    pub(super) fn covering(values: impl Iterator<Item = f64>, from: i32, to: i32) -> Self {
        Self { scale: Scale::covering(values, 6), from, to }
    }

    pub(super) fn at(&self, value: f64) -> i32 {
        self.from + (self.scale.along(value) * f64::from(self.to - self.from)).round() as i32
    }
}
