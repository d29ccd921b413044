//! SudokuMaker's cosmetic lines, cages and symbols, as the drawings that SudokuPad would be given.

use super::Reading;
use crate::drawing::{Drawing, List};
use crate::error::{Fault, Parsed};
use crate::fpuzzles::{entries, text_of};
use crate::json::node::{Node, Object};
use crate::limits::DRAWINGS;
use serde_json::{Value as Json, json};

/// SudokuMaker measures in cells, and SudokuPad draws a cell this many pixels wide.
const PIXELS: f64 = 64.0;
/// The longest JSON of a style. Each drawing gets a copy of its parts.
const LONGEST_STYLE: usize = 2_000;

impl Reading {
    pub(super) fn cosmetics(&mut self, code: u32, object: &mut Object) -> Parsed<()> {
        let style = object.optional("style", style_of)?.unwrap_or_default();
        let styles = merged(entries(object.take("params"))?)?;
        let key = ["lines", "cages", "symbols"][code as usize % 2000];
        for node in entries(object.take(key))? {
            let drawing = match key {
                "lines" => line(node, &style)?,
                "cages" => self.cage(node, &style)?,
                _ => symbol(node, &styles)?,
            };
            let drawings = &mut self.findings.presentation.unread_drawings;
            if drawings.len() == DRAWINGS {
                return Err(Fault::new(node.text, format!("there are more drawings than the limit of {DRAWINGS}")));
            }
            drawings.push(drawing);
        }
        Ok(())
    }

    fn cage(&self, node: Node, style: &Json) -> Parsed<Drawing> {
        let mut cage = node.object()?;
        let cells: Vec<_> = self.board.cells(cage.require("cells")?)?.iter().map(|it| [it.row, it.column]).collect();
        let value = cage.take("value").map(text_of).unwrap_or_default();
        let (outline, font) = (&style["cage"]["color"], &style["text"]["color"]);
        Ok(drawing(List::Cages, json!({"cells": cells, "value": value, "outlineC": outline, "fontC": font})))
    }
}

fn style_of(node: Node) -> Parsed<Json> {
    if node.text.len() > LONGEST_STYLE { Err(node.expected("a shorter style")) } else { node.to_json() }
}

/// A symbol's style may leave out what the one before has said.
fn merged(styles: Vec<Node>) -> Parsed<Vec<Json>> {
    let mut so_far = serde_json::Map::new();
    let next = |node: Node| {
        let Json::Object(own) = style_of(node)? else { return Err(node.expected("an object")) };
        so_far.extend(own);
        let whole = Json::from(so_far.clone());
        if whole.to_string().len() > LONGEST_STYLE { Err(node.expected("a shorter style")) } else { Ok(whole) }
    };
    styles.into_iter().take(DRAWINGS).map(next).collect()
}

fn drawing(list: List, mut json: Json) -> Drawing {
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    Drawing { list, json }
}

fn scaled(number: &Json, factor: f64) -> Option<f64> {
    Some(number.as_f64()? * factor)
}

/// The row and the column of `{"x": 1, "y": 2}` or `[1, 2]`.
fn point(json: &Json) -> Option<[f64; 2]> {
    Some([json.get("y").or(json.get(1))?.as_f64()?, json.get("x").or(json.get(0))?.as_f64()?])
}

fn line(node: Node, style: &Json) -> Parsed<Drawing> {
    let points = node.list_of(|item| point(&item.to_json()?).ok_or_else(|| item.expected("a point")))?;
    let thickness = scaled(&style["thickness"], PIXELS);
    Ok(drawing(List::Lines, json!({"wayPoints": points, "color": style["color"], "thickness": thickness})))
}

/// Either an object with its `position` and `params`, or a list of x, y and perhaps the number of its style.
fn symbol(node: Node, styles: &[Json]) -> Parsed<Drawing> {
    let json = node.to_json()?;
    let [row, column] =
        point(json.get("position").unwrap_or(&json)).ok_or_else(|| node.expected("a symbol's place"))?;
    let number = json[2].as_u64().unwrap_or(0) as usize;
    let style = json.get("params").or(styles.get(number)).ok_or_else(|| node.expected("a symbol that has a style"))?;
    let thickness = scaled(&style["strokeWidth"], PIXELS);
    let mut shape = json!({"center": [row, column], "angle": style["angle"]});
    let mut set = |fields: Json| fields.as_object().into_iter().flatten().for_each(|(key, it)| shape[key] = it.clone());
    let paint = json!({"backgroundColor": style["fill"], "borderColor": style["stroke"], "thickness": thickness});
    match style["type"].as_str().unwrap_or_default() {
        "rectangle" => {
            set(json!({"width": style["width"], "height": style["height"]}));
            set(paint);
        }
        "ellipse" => {
            set(json!({"width": scaled(&style["rx"], 2.0), "height": scaled(&style["ry"], 2.0), "rounded": true}));
            set(paint);
        }
        "text" => {
            let size = scaled(&style["size"], PIXELS);
            set(json!({"width": 0, "height": 0, "text": style["text"], "fontSize": size, "color": style["fill"]}));
        }
        "arrow" => {
            let (down, right) = style["angle"].as_f64().unwrap_or(0.0).to_radians().sin_cos();
            let half = scaled(&style["length"], 0.5).unwrap_or(0.25);
            let ends = [-half, half].map(|far| [row + far * down, column + far * right]);
            let arrow = json!({
                "wayPoints": ends, "color": style["stroke"], "thickness": thickness, "headLength": style["headSize"],
            });
            return Ok(drawing(List::Arrows, arrow));
        }
        _ => return Err(node.expected("a rectangle, an ellipse, a text or an arrow")),
    }
    let is_on_top = json.get("layer").or(json.get(3)).is_some_and(|layer| layer == "foreground" || layer == "grid");
    let is_in_a_cell = row.fract() != 0.0 && column.fract() != 0.0;
    Ok(drawing(if is_in_a_cell && !is_on_top { List::Underlays } else { List::Overlays }, shape))
}
