//! Writing SVG elements. Styles are attributes, so that pictures pasted into one page cannot restyle each other.

use gridpuzzle_families::{Cell, draw::printable};
use std::{fmt, ops};

/// The side of a cell.
pub const CELL: f64 = 60.0;
pub const BLACK: &str = "#111";
pub const WHITE: &str = "#fff";
pub const GREY: &str = "#d2d2d2";
/// For what the solver found, as against what the setter printed.
pub const BLUE: &str = "#1a56b8";

/// Text that stays text in XML and HTML, in content and in attributes.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text), |text, (symbol, entity)| text.replace(*symbol, entity))
}

/// Keeps coordinates short.
pub fn round(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// The top-left corner of a cell.
pub fn corner(cell: Cell) -> Point {
    point(cell.column.into(), cell.row.into()) * CELL
}

pub fn centre(cell: Cell) -> Point {
    corner(cell) + point(CELL, CELL) * 0.5
}

/// The mean of the cells' centres.
pub fn middle(cells: &[Cell]) -> Point {
    cells.iter().fold(Point::default(), |sum, &cell| sum + centre(cell)) * (cells.len() as f64).recip()
}

impl Point {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// A step of length 1 in the direction of `other`.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * (other - self).length().max(1e-9).recip()
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }
}

impl ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl ops::Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", round(self.x), round(self.y))
    }
}

/// How a shape is painted.
#[derive(Clone, Copy, Default)]
pub struct Paint<'a> {
    fill: Option<&'a str>,
    stroke: Option<(&'a str, f64)>,
    dashed: bool,
}

pub fn fill(colour: &str) -> Paint<'_> {
    Paint { fill: Some(colour), ..Paint::default() }
}

pub fn stroke(colour: &str, width: f64) -> Paint<'_> {
    Paint::default().edged(colour, width)
}

impl<'a> Paint<'a> {
    pub fn edged(self, colour: &'a str, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

impl fmt::Display for Paint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"fill="{}""#, self.fill.unwrap_or("none"))?;
        if let Some((colour, width)) = self.stroke {
            write!(f, r#" stroke="{colour}" stroke-width="{width}""#)?;
        }
        f.write_str(if self.dashed { r#" stroke-dasharray="4 4""# } else { "" })
    }
}

/// One layer of a picture.
#[derive(Default)]
pub struct Pen {
    pub svg: String,
}

impl Pen {
    pub fn path(&mut self, data: &str, paint: Paint) {
        if !data.is_empty() {
            self.svg += &format!("<path d=\"{data}\" {paint}/>\n");
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, paint: Paint) {
        self.path(&through(points), paint);
    }

    pub fn circle(&mut self, at: Point, radius: f64, paint: Paint) {
        self.svg += &format!("<circle cx=\"{}\" cy=\"{}\" r=\"{radius}\" {paint}/>\n", round(at.x), round(at.y));
    }

    /// A square with one corner at `at + reach`.
    pub fn square(&mut self, at: Point, reach: Point, paint: Paint) {
        self.path(&(through([at + reach, at + reach.turned(), at - reach, at - reach.turned()]) + "Z"), paint);
    }

    /// The two strokes of an arrow's head; `way` points at the tip and sets their length.
    pub fn chevron(&mut self, tip: Point, way: Point, paint: Paint) {
        let wing = way.turned() * 0.75;
        self.line([tip - way + wing, tip, tip - way - wing], paint);
    }

    /// Text centred on a point. The baseline is set by hand, since not every renderer knows `dominant-baseline`.
    pub fn text(&mut self, at: Point, size: f64, colour: &str, text: &str) {
        self.styled_text(at, size, &format!(r#"fill="{colour}""#), text);
    }

    pub fn styled_text(&mut self, at: Point, size: f64, attributes: &str, text: &str) {
        let (x, y, size, text) = (round(at.x), round(at.y + 0.36 * size), round(size), escape(text));
        self.svg += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {attributes}>{text}</text>\n");
    }

    /// Small centred text on a white ground, to be read over lines.
    pub fn label(&mut self, at: Point, size: f64, text: &str) {
        let half = point(text_width(text, size) / 2.0, size * 0.48);
        self.path(&rectangle(at - half, half * 2.0), fill(WHITE));
        self.text(at, size, BLACK, text);
    }
}

/// A generous estimate: the reader's font is unknown.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|symbol| if symbol < '\u{2e80}' { 0.6 } else { 1.0 }).sum::<f64>() * size
}

/// The font size, at most `size`, at which the text is no wider than `room`.
pub fn fitted(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / text_width(text, 1.0))
}

/// Path data for a line through the points.
pub fn through(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().enumerate().map(|(at, point)| format!("{}{point}", if at == 0 { 'M' } else { 'L' })).collect()
}

pub fn rectangle(corner: Point, size: Point) -> String {
    format!("M{corner}h{width}v{}h-{width}Z", round(size.y), width = round(size.x))
}
