//! A page that steps through a solve. It takes the steps as plain data.

use super::board::{css_colour, number_size};
use super::clues::Taken;
use super::page::Page;
use super::pen::{CELL, Point, centre, escape, point, round};
use super::pencil::segment_ends;
use super::{heading, html, icons, map};
use gridpuzzle_families::genre::{Look, Shape};
use gridpuzzle_families::{Cell, Grid, Key, Layer, Value};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

/// A value that an unknown may take.
pub type Mark = (Key, Value);

/// One link of a chain, between two groups of candidates.
#[derive(Clone, Debug)]
pub struct Link {
    /// Where the arrow starts.
    pub from: Vec<Mark>,
    /// Where it ends.
    pub to: Vec<Mark>,
    /// The ends are not both false if it is strong, and not both true if it is weak.
    pub strong: bool,
}

/// What the working says of a [`Link`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct LinkInWorking {
    /// Whether it starts from something true.
    pub from_holds: bool,
    /// Its line, from 0.
    pub line: usize,
}

/// One step.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The technique's name.
    pub technique: String,
    /// Why it works here.
    pub reason: String,
    /// The working of a long step, one inference a line.
    pub proof: Vec<String>,
    /// The pattern's cells or edges.
    pub cells: Vec<Key>,
    /// The pattern's candidates.
    pub candidates: Vec<Mark>,
    /// The chain, if there is one.
    pub links: Vec<Link>,
    /// What the step settles.
    pub placements: Vec<Mark>,
    /// What it rules out.
    pub eliminations: Vec<Mark>,
    /// What goes without saying, such as a placed digit's candidates in its row.
    pub consequences: Vec<Mark>,
}

/// A whole solve.
#[derive(Clone, Debug)]
pub struct Walkthrough<'a> {
    /// The puzzle.
    pub grid: &'a Grid,
    /// The candidates of each unknown before the first step.
    pub candidates: BTreeMap<Key, Vec<Value>>,
    /// What had been settled by then, beyond the givens.
    pub placed: BTreeMap<Key, Value>,
    /// The steps.
    pub frames: Vec<Frame>,
    /// What to say before the first step and after the last.
    pub verdict: String,
}

/// One page for the [`Walkthrough::section`]s of some puzzles.
pub fn walkthrough_page(sections: &[String]) -> String {
    let script = [include_str!("board.js"), include_str!("walkthrough.js")].concat();
    html::document("Step by step", &format!("{}<script>\n{script}</script>\n", sections.concat()))
}

impl Walkthrough<'_> {
    /// The markup for this puzzle, which [`walkthrough_page`] brings to life.
    pub fn section(&self) -> String {
        self.section_with(&[])
    }

    /// The same, given the place in the working of each link of each frame. Other links are taken for one chain.
    #[doc(hidden)]
    pub fn section_with(&self, workings: &[Vec<LinkInWorking>]) -> String {
        let mut page = Page::draw(self.grid, None, false);
        // The script's frames go here, under the clues' labels.
        page.walls.svg += "<g class=\"under\"/>\n";
        if self.grid.genre().shape != Shape::Countries {
            page.draw_coordinates();
        }
        let title = Some(heading(self.grid).join(" ")).filter(|title| !title.is_empty());
        let title = escape(title.as_deref().unwrap_or(self.grid.genre_title()));
        let rules = page.legend.sentences(self.grid);
        let rules: String = rules.iter().map(|rule| format!("<li>{}</li>", escape(rule))).collect();
        // With no `<` in it, the data cannot end its script element.
        let data = self.data(&page.taken, workings).to_string().replace('<', "\\u003c");
        let picture = page.finish(&[], &[]);
        format!(
            "<section class=\"walk\">\n<h1>{title}</h1>\n<div class=\"board\" style=\"--zoomed: {}px\">{picture}</div>\n\
             <div>\n{}<ul class=\"rules\">{rules}</ul>\n</div>\n\
             <script type=\"application/json\">{data}</script>\n</section>\n",
            round(picture.size.x * 1.4),
            include_str!("controls.html"),
        )
    }

    fn data(&self, taken: &Taken, workings: &[Vec<LinkInWorking>]) -> Json {
        let grid = self.grid;
        let lattice = grid.lattice();
        let is_map = grid.genre().shape == Shape::Countries;
        let places = Places { countries: is_map.then(|| map::layout(grid)), is_shading: lattice.has(Layer::Shading) };
        let open: Vec<Key> = self.candidates.keys().copied().filter(|&key| grid.printed(key).is_none()).collect();
        let unknown = |key: &Key| {
            let (at, kind) = places.of(*key);
            let (name, values, placed) = (key.to_string(), &self.candidates[key], self.placed.get(key));
            let mut unknown = json!({
                "name": name, "x": round(at.x), "y": round(at.y), "kind": kind, "values": values, "placed": placed,
            });
            if key.is_segment() {
                unknown["length"] = length(*key).into();
            }
            if matches!(key, Key::Cell(cell) if taken.tagged.contains(cell)) {
                unknown["isTagged"] = true.into();
            }
            unknown
        };
        let step =
            |(at, frame): (usize, &Frame)| frame.data(&open, &places, workings.get(at).map_or(&[], Vec::as_slice));
        let colour = |colour: Value| json!({"name": grid.colours().get(usize::from(colour) - 1), "tint": css_colour(grid, colour)});
        let colours = if is_map { grid.max_value() } else { grid.colours().len() as Value };
        let look = grid.genre().look;
        let letters = (0..=grid.max_value()).filter(|_| look == Look::Letters).map(|value| look.number(value.into()));
        let strands = if lattice.has(Layer::Bridges) { &["0", "1", "2"][..] } else { &["off", "on"] };
        json!({
            "states": look.states(),
            "icons": icons::states(look),
            "letters": letters.collect::<Json>(),
            "strands": strands,
            "unknowns": open.iter().map(unknown).collect::<Json>(),
            "steps": self.frames.iter().enumerate().map(step).collect::<Json>(),
            "digits": grid.digits().iter().collect::<Json>(),
            "colours": (1..=colours).map(colour).collect::<Json>(),
            "room": candidate_room(grid, taken),
            "numberSize": round(number_size(grid)),
            "offset": grid.number(Key::Cell(Cell::new(0, 0)), 0),
            "isMap": is_map,
            "verdict": self.verdict,
        })
    }
}

impl Page<'_> {
    /// Steps name cells as r1c2. The letters keep these apart from clues outside the grid.
    fn draw_coordinates(&mut self) {
        let (edge, grey) = (self.low - point(20.0, 14.0), "#595959");
        for row in 0..self.grid.rows() {
            self.marks.text(point(edge.x, (row as f64 + 0.5) * CELL), 15.0, grey, &format!("r{}", row + 1));
        }
        for column in 0..self.grid.columns() {
            self.marks.text(point((column as f64 + 0.5) * CELL, edge.y), 15.0, grey, &format!("c{}", column + 1));
        }
        self.include(edge, 2.0);
    }
}

/// The part of a cell in which candidates are clear of the clues, measured from its middle.
pub(super) fn candidate_room(grid: &Grid, taken: &Taken) -> Json {
    let (top, height, width) = match () {
        () if grid.genre().shape == Shape::Countries => (-16, 34, 36),
        () if grid.lattice().has(Layer::Colours) => (-27, 41, 52),
        () if taken.has_cages() || has_small_text(grid) => (-15, 40, 48),
        () => (-26, 52, 52),
    };
    json!({"top": top, "height": height, "width": width})
}

/// The length of a segment. Anything else is as long as a cell.
fn length(key: Key) -> f64 {
    segment_ends(key).map_or(CELL, |[from, to]| (to - from).length())
}

/// Whether the top of a cell may hold a clue or a label.
fn has_small_text(grid: &Grid) -> bool {
    !grid.givens_are_answers() || grid.custom().is_some_and(|custom| !custom.labels.is_empty())
}

struct Places {
    countries: Option<Vec<Point>>,
    is_shading: bool,
}

impl Places {
    /// The middle of an unknown, and what the script calls its kind.
    fn of(&self, key: Key) -> (Point, &'static str) {
        match (key, segment_ends(key)) {
            (_, Some([from, to])) => ((from + to) * 0.5, if from.y == to.y { "across" } else { "down" }),
            (Key::Colour(cell), _) => (centre(cell), "colour"),
            (Key::Cell(cell), _) if self.is_shading => (centre(cell), "shade"),
            (Key::Cell(cell), _) => {
                let country = self.countries.as_ref().and_then(|countries| countries.get(usize::from(cell.column)));
                (country.copied().unwrap_or(centre(cell)), "cell")
            }
            _ => (Point::default(), "cell"),
        }
    }
}

impl Frame {
    /// Unknowns are named by their place in `open`, which is sorted.
    fn data(&self, open: &[Key], places: &Places, working: &[LinkInWorking]) -> Json {
        let marks = |marks: &[Mark]| -> Json {
            marks.iter().filter_map(|(key, value)| Some(json!([open.binary_search(key).ok()?, value]))).collect()
        };
        let cell = |&key: &Key| {
            let (at, kind) = places.of(key);
            let across = |thin| if kind == thin { 18.0 } else { length(key) - 5.0 };
            json!({"x": round(at.x), "y": round(at.y), "width": across("down"), "height": across("across")})
        };
        let link = |(at, link): (usize, &Link)| {
            let told = working.get(at).copied().unwrap_or(LinkInWorking { from_holds: !link.strong, line: 0 });
            json!({
                "from": marks(&link.from),
                "to": marks(&link.to),
                "fromHolds": told.from_holds,
                "toHolds": link.strong,
                "line": told.line,
            })
        };
        json!({
            "technique": self.technique,
            "reason": self.reason,
            "proof": self.proof,
            "cells": self.cells.iter().map(cell).collect::<Json>(),
            "candidates": marks(&self.candidates),
            "links": self.links.iter().enumerate().map(link).collect::<Json>(),
            "placements": marks(&self.placements),
            "eliminations": marks(&self.eliminations),
            "consequences": marks(&self.consequences),
        })
    }
}
