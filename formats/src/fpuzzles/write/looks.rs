//! Drawings for the add-on rules, of which the sites themselves show nothing.
//!
//! The names and colours are those of the userscripts that define the rules. On opening a link, a userscript knows
//! its own drawings by the name and replaces them with the rule.

use super::Root;
use serde_json::{Value as Json, json};

/// A key, the name of its rule, and its colour.
type Look = (&'static str, &'static str, &'static str);

const LINES: [Look; 10] = [
    ("renban", "Renban", "#F067F0"),
    ("whispers", "German Whispers", "#67F067"),
    ("entropicline", "Entropic Line", "#FFCCAA"),
    ("modularline", "Modular Line", "#33BBBB"),
    ("regionsumline", "Region Sum Line", "#2ECBFF"),
    ("nabner", "Nabner", "#C9C883"),
    ("doublearrow", "Double Arrow", "#C54B8B"),
    ("zipperline", "Zipper Line", "#CDB1EC"),
    ("slowthermometer", "Slow Thermometer", "#6495ED"),
    ("lockout", "Lockout", "#AABEEF"),
];

const INDEXERS: [Look; 3] = [
    ("rowindexer", "Row Indexer", "#7CC77C"),
    ("columnindexer", "Column Indexer", "#C77C7C"),
    ("boxindexer", "Box Indexer", "#7C7CC7"),
];

/// A key, the name of its rule, and the symbol round its number.
const OUTSIDE: [(&str, &str, &str); 2] = [("xsum", "X Sum", "◯"), ("skyscraper", "Skyscraper", "▯")];

/// The kinds of whisper line. Only the first two have a look of their own; any other shows its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Whisper {
    German,
    Dutch,
    Other,
}

impl Whisper {
    /// The kind of an entry, and the least difference along it.
    pub(super) fn of(entry: &Json, side: usize) -> (Self, usize) {
        let german = side.div_ceil(2);
        let gap = entry["value"].as_str().and_then(|gap| gap.parse().ok()).unwrap_or(german);
        let kind = match german.checked_sub(gap) {
            Some(0) => Self::German,
            Some(1) => Self::Dutch,
            _ => Self::Other,
        };
        (kind, gap)
    }
}

pub(super) fn draw_add_ons(root: &mut Root, side: usize) {
    for look in LINES {
        for entry in root.list(look.0).to_vec() {
            draw_line(root, &entry, look, side);
        }
    }
    for (key, name, colour) in INDEXERS {
        for entry in root.list(key).to_vec() {
            let cage = json!({"cells": entry["cells"], "outlineC": colour, "fontC": "#000000", "fromConstraint": name});
            root.push("cage", cage);
        }
    }
    for (key, name, symbol) in OUTSIDE {
        for entry in root.list(key).to_vec() {
            root.push("text", text(&[entry["cell"].clone()], symbol.into(), 1.2, name));
            root.push("text", text(&[entry["cell"].clone()], entry["value"].clone(), 0.7, name));
        }
    }
}

fn draw_line(root: &mut Root, entry: &Json, (key, name, colour): Look, side: usize) {
    let Some(cells @ [first, .., last]) = entry["lines"][0].as_array().map(Vec::as_slice) else { return };
    let mut line = json!({"lines": entry["lines"], "outlineC": colour, "width": 0.25, "fromConstraint": name});
    let circle = |cell: &Json, fill: &str| {
        json!({
            "cells": [cell], "baseC": fill, "outlineC": colour, "width": 0.8, "height": 0.8, "fromConstraint": name,
        })
    };
    match key {
        "slowthermometer" => root.push("circle", circle(first, colour)),
        "doublearrow" => [first, last].into_iter().for_each(|end| root.push("circle", circle(end, "#FFFFFF"))),
        "lockout" => {
            line["isLLConstraint"] = true.into();
            [first, last].into_iter().for_each(|end| root.push("rectangle", diamond(end)));
        }
        "whispers" => match Whisper::of(entry, side) {
            (Whisper::German, _) => {}
            (Whisper::Dutch, _) => {
                line["outlineC"] = "#FF9A00".into();
                line["fromConstraint"] = "Dutch Whispers".into();
            }
            (Whisper::Other, gap) => {
                // The userscript has no such rule. It keeps a drawing whose name it does not know.
                let name = format!("Whispers {gap}");
                line["outlineC"] = "#F08080".into();
                line["fromConstraint"] = name.as_str().into();
                root.push("text", text(&cells[..2], format!("≥{gap}").into(), 0.4, &name));
            }
        },
        _ => {}
    }
    root.push("line", line);
}

fn diamond(cell: &Json) -> Json {
    json!({
        "cells": [cell], "baseC": "#E7E6FF", "outlineC": "#0000FF", "fontC": "#000000",
        "width": 0.55, "height": 0.55, "angle": 45, "isLLConstraint": true,
    })
}

fn text(cells: &[Json], value: Json, size: f64, name: &str) -> Json {
    json!({"cells": cells, "value": value, "fontC": "#000000", "size": size, "fromConstraint": name})
}
