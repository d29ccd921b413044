//! A puzzle as data for a page that lets people play or set it: its picture, and where each unknown stands.

use super::board::{css_colour, number_size, places};
use super::page::Page;
use super::pen::{CELL, Point, centre, point, round};
use super::pencil::segment_ends;
use super::walkthrough::candidate_room;
use super::{icons, map};
use gridpuzzle_families::genre::Shape;
use gridpuzzle_families::{Cell, Grid, Key, Lattice, Layer};
use serde_json::{Value as Json, json};

/// Stands between the layers of the picture that lie under a player's shading and those that lie over it.
const GAP: &str = "<!---->";

/// The picture comes in two parts, `below` and `above`, in which the puzzle's own text is escaped.
pub fn scene(grid: &Grid) -> Json {
    let mut page = Page::draw(grid, None, true);
    let lattice = grid.lattice();
    let layout = Layout {
        countries: (grid.genre().shape == Shape::Countries).then(|| map::layout(grid)),
        extra_top: page.high.y + CELL / 4.0,
    };
    let mut layers = lattice.layers();
    layers.dedup();
    let extra: Vec<Cell> = lattice.keys().into_iter().map(Key::cell).filter(|cell| cell.is_extra()).collect();
    extra.iter().for_each(|&cell| page.include(layout.of(cell), CELL / 2.0));
    let unknown = |key: Key| {
        let [from, to] = segment_ends(key).unwrap_or([layout.of(key.cell()); 2]);
        json!({
            "name": key.to_string(),
            "layer": layers.iter().position(|&layer| lattice.layer_of(key) == Some(layer)),
            "from": [round(from.x), round(from.y)],
            "to": [round(to.x), round(to.y)],
            "given": grid.printed(key).map(|value| grid.number(key, value)),
            "isTagged": page.taken.tagged.contains(&key.cell()),
        })
    };
    let unknowns: Json = lattice.keys().into_iter().map(unknown).collect();
    let place =
        |cell: Cell| json!({"name": cell.to_string(), "x": round(layout.of(cell).x), "y": round(layout.of(cell).y)});
    let cells: Json = places(grid.rows(), grid.columns()).chain(extra).map(place).collect();
    let rules = page.legend.sentences(grid);
    let room = candidate_room(grid, &page.taken);
    page.walls.svg += GAP;
    let picture = page.finish(&[], &[]);
    let (below, above) = picture.body.split_once(GAP).unwrap_or((&picture.body, ""));
    json!({
        "title": grid.genre_title(),
        "rows": grid.rows(),
        "columns": grid.columns(),
        "rules": rules,
        "box": [picture.corner.x, picture.corner.y, picture.size.x, picture.size.y],
        "below": below,
        "above": above,
        "cells": cells,
        "unknowns": unknowns,
        "layers": layers.iter().map(|&layer| layer_json(grid, &lattice, layer)).collect::<Json>(),
        "room": room,
        "numberSize": round(number_size(grid)),
        "hasFog": grid.fog().is_some(),
    })
}

struct Layout {
    countries: Option<Vec<Point>>,
    /// Extra cells have no place in the picture, and stand under it.
    extra_top: f64,
}

impl Layout {
    fn of(&self, cell: Cell) -> Point {
        match &self.countries {
            Some(countries) => countries.get(usize::from(cell.column)).copied().unwrap_or_default(),
            None if cell.is_extra() => centre(cell.place()) + point(0.0, self.extra_top),
            None => centre(cell),
        }
    }
}

/// What a player does in a layer, and the label of each of its numbers.
fn layer_json(grid: &Grid, lattice: &Lattice, layer: Layer) -> Json {
    let look = grid.genre().look;
    let is_map = grid.genre().shape == Shape::Countries;
    let (kind, title) = match layer {
        Layer::Shading => ("state", look.states()[1]),
        Layer::Flags(flag) => ("state", flag.name()),
        Layer::Colours => ("colour", "colour"),
        Layer::Walls => ("line", "wall"),
        Layer::Bridges => ("line", "bridge"),
        Layer::Edges | Layer::Links => ("line", "line"),
        _ => ("number", "number"),
    };
    let is_digit = |&number: &i32| {
        let is_listed = || u16::try_from(number).is_ok_and(|digit| grid.digits().contains(digit));
        layer != Layer::Numbers || !grid.has_digits() || is_listed()
    };
    let value = |number: i32| {
        let label = match layer {
            Layer::Shading => look.states()[usize::from(number > 0)].to_owned(),
            Layer::Flags(flag) => flag.states()[usize::from(number > 0)].to_owned(),
            Layer::Colours => grid.colours().get((number - 1) as usize).cloned().unwrap_or_default(),
            Layer::Walls | Layer::Edges | Layer::Links => ["off", "on"][usize::from(number > 0)].to_owned(),
            _ => look.number(number),
        };
        let tint = (layer == Layer::Colours || is_map).then(|| css_colour(grid, number as u16));
        let icon = (layer == Layer::Shading).then(|| icons::states(look)[usize::from(number > 0)]);
        json!({"number": number, "label": label, "tint": tint, "icon": icon})
    };
    json!({"kind": kind, "title": title, "values": lattice.range(layer).filter(is_digit).map(value).collect::<Json>()})
}
