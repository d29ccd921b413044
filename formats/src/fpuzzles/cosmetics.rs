//! The drawings and cell colours of f-puzzles, in SudokuPad's notation.

use crate::drawing::{Drawing, List};
use gridpuzzle_families::Cell;
use serde_json::{Value as Json, json};

/// SudokuPad draws a line of width 1 this thick.
const THICKNESS: f64 = 32.0;

/// The colours that f-puzzles stores by their place in its palette.
const PALETTE: [&str; 10] =
    ["#ffffff", "#a8a8a8", "#000000", "#ffa0a0", "#ffe060", "#ffffb0", "#b0ffb0", "#60d060", "#d0d0ff", "#8080f0"];

/// An entry of the list with this key. A `line` may have several paths.
pub(crate) fn of_entry(key: &str, entry: &Json) -> Vec<Drawing> {
    let cells = centres(&entry["cells"]);
    let drawing = |list, json| Drawing { list, json };
    match key {
        "line" => {
            let thickness = entry["width"].as_f64().unwrap_or(0.5) * THICKNESS;
            let colour = entry["outlineC"].as_str().unwrap_or("#000000");
            let line = |path| json!({"wayPoints": centres(path), "color": colour, "thickness": thickness});
            let paths = entry["lines"].as_array().filter(|paths| !paths.is_empty());
            paths.map_or(&[Json::Null][..], |paths| paths).iter().map(|path| drawing(List::Lines, line(path))).collect()
        }
        "cage" => {
            let cells: Vec<_> = cells.iter().map(|centre| centre.map(|at| at.floor() as i64)).collect();
            // The editor has real killer cages, so custom does not make these digits differ.
            let cage = json!({"cells": cells, "value": entry["value"], "outlineC": entry["outlineC"], "unique": false});
            vec![drawing(List::Cages, cage)]
        }
        _ => {
            let mean = |axis: usize| cells.iter().map(|centre| centre[axis]).sum::<f64>() / cells.len() as f64;
            let mut shape =
                json!({"center": [mean(0), mean(1)], "width": 0.5, "height": 0.5, "rounded": key == "circle"});
            // The site strokes a shape that has no colours, so it is still there to be read.
            if key != "text" && entry["baseC"].is_null() {
                shape["borderColor"] = "#000000".into();
            }
            let keys = [
                ("width", "width"),
                ("height", "height"),
                ("angle", "angle"),
                ("value", "text"),
                ("fontC", "color"),
                ("baseC", "backgroundColor"),
                ("outlineC", "borderColor"),
            ];
            for (own, theirs) in keys.into_iter().filter(|(own, _)| !entry[own].is_null()) {
                shape[theirs] = entry[own].clone();
            }
            vec![drawing(List::Overlays, shape)]
        }
    }
}

/// A coloured cell. Of several colours, the first counts.
pub(crate) fn of_colour(cell: Cell, colour: &Json) -> Drawing {
    let colour = colour.get(0).unwrap_or(colour);
    let by_place = || Some(*PALETTE.get(usize::try_from(colour.as_u64()?).ok()?)?);
    let colour = colour.as_str().or_else(by_place).unwrap_or("grey");
    let centre = [cell.row, cell.column].map(|at| f64::from(at) + 0.5);
    Drawing {
        list: List::Underlays,
        json: json!({"center": centre, "width": 1, "height": 1, "backgroundColor": colour}),
    }
}

/// Names such as `R0C3`, which may lie outside the grid.
fn centres(names: &Json) -> Vec<[f64; 2]> {
    let centre = |name: &Json| {
        let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some([row.parse::<f64>().ok()? - 0.5, column.parse::<f64>().ok()? - 0.5])
    };
    names.as_array().into_iter().flatten().filter_map(centre).collect()
}
