//! One picture while it is being drawn.

use super::Picture;
use super::board::number_size;
use super::clues::Taken;
use super::legend::Legend;
use super::pen::{BLACK, Pen, Point, point, text_width};
use gridpuzzle_families::genre::Shape;
use gridpuzzle_families::{Cell, Grid, Key, Solution, Value};
use std::collections::{BTreeMap, HashMap};

const MARGIN: f64 = 12.0;
/// Words under a tiny grid still get lines this long.
const NARROWEST_TEXT: f64 = 320.0;

/// The layers are listed from the bottom up.
pub struct Page<'a> {
    pub grid: &'a Grid,
    pub answer: Option<BTreeMap<Key, Value>>,
    pub pencil_marks: bool,
    /// The font size of the numbers in the cells.
    pub number_size: f64,
    pub shades: Pen,
    pub lines: Pen,
    pub thin_lines: Pen,
    pub bulbs: Pen,
    pub discs: Pen,
    pub walls: Pen,
    pub marks: Pen,
    pub numbers: Pen,
    pub legend: Legend,
    pub taken: Taken,
    pub lines_through: HashMap<Cell, u8>,
    pub line_tags: Vec<(Point, String)>,
    /// The corners of what has been drawn.
    pub low: Point,
    pub high: Point,
}

impl<'a> Page<'a> {
    pub fn draw(grid: &'a Grid, solution: Option<&Solution>, pencil_marks: bool) -> Self {
        let [shades, lines, thin_lines, bulbs, discs, walls, marks, numbers] = Default::default();
        let (legend, taken, lines_through, line_tags, low, high) = Default::default();
        let answer = solution.map(|solution| grid.values_by_key(solution));
        let number_size = number_size(grid);
        #[rustfmt::skip]
        let mut page = Self {
            grid, answer, pencil_marks, number_size, shades, lines, thin_lines, bulbs, discs, walls, marks, numbers,
            legend, taken, lines_through, line_tags, low, high,
        };
        if grid.genre().shape == Shape::Countries {
            page.draw_map();
        } else {
            page.draw_board();
            page.draw_clues();
            page.draw_line_tags();
        }
        page
    }

    pub fn value(&self, key: Key) -> Option<Value> {
        self.answer.as_ref().map_or_else(|| self.grid.printed(key), |answer| answer.get(&key).copied())
    }

    /// Grows the picture to hold everything within `reach` of a point.
    pub fn include(&mut self, at: Point, reach: f64) {
        self.low = point(self.low.x.min(at.x - reach), self.low.y.min(at.y - reach));
        self.high = point(self.high.x.max(at.x + reach), self.high.y.max(at.y + reach));
    }

    /// The picture with lines of words above and below it.
    pub fn finish(mut self, above: &[String], below: &[String]) -> Picture {
        if !(above.is_empty() && below.is_empty()) {
            let extra = point((NARROWEST_TEXT - (self.high.x - self.low.x)).max(0.0) / 2.0, 0.0);
            (self.low, self.high) = (self.low - extra, self.high + extra);
        }
        let (width, mut words) = (self.high.x - self.low.x, Pen::default());
        let size = (width / 40.0).clamp(13.0, 32.0);
        let title: Vec<String> = above.iter().flat_map(|text| wrap(text, 1.5 * size, width)).collect();
        self.low.y -= 2.0 * size * title.len() as f64;
        for (line, number) in title.iter().zip(0..) {
            let at = self.low + point(width / 2.0, (2.0 * f64::from(number) + 0.5) * size);
            words.text(at, 1.4 * size, BLACK, line);
        }
        self.high.y += if below.is_empty() { 0.0 } else { 0.6 * size };
        for line in below.iter().flat_map(|text| wrap(text, 0.87 * size, width)) {
            self.high.y += 1.4 * size;
            let style = format!(r#"fill="{BLACK}" text-anchor="start""#);
            words.styled_text(point(self.low.x, self.high.y - 0.5 * size), size, &style, &line);
        }
        let layers = [
            self.shades,
            self.lines,
            self.thin_lines,
            self.bulbs,
            self.discs,
            self.walls,
            self.marks,
            self.numbers,
            words,
        ];
        let margin = point(MARGIN, MARGIN);
        Picture {
            corner: self.low - margin,
            size: self.high - self.low + margin * 2.0,
            title: self.grid.name().unwrap_or(self.grid.genre_title()).to_owned(),
            has_small_print: self.taken.has_cages(),
            body: layers.map(|layer| layer.svg).concat(),
        }
    }
}

/// Breaks between words, and inside a word that is longer than a line.
fn wrap(text: &str, size: f64, width: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for symbol in text.chars() {
        line.push(symbol);
        if text_width(&line, size) > width {
            let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest));
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}
