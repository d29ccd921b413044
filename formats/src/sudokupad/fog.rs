//! Where a SudokuPad puzzle keeps its fog.

use super::layout::Layout;
use crate::drawing::{Drawing, List};
use crate::error::Parsed;
use crate::fog::{Fog, trigger, trigger_cells};
use crate::fpuzzles::entries;
use crate::json::node::{Node, Object};
use gridpuzzle_families::Cell;

/// Takes the fog's keys out of the object, and its cages out of the drawings.
pub(super) fn read(object: &mut Object, drawings: &mut Vec<Drawing>, layout: &Layout) -> Parsed<Option<Fog>> {
    let mut has_fog = object.peek("foglight").is_some();
    let mut lit = Vec::new();
    for node in entries(object.take("foglight"))? {
        let [row, column] = node.array("a row and a column")?.map(Node::number::<u8>);
        lit.push(Cell::new(row?.into(), column?.into()));
    }
    drawings.retain(|drawing| {
        let cleared = cleared_by(drawing);
        has_fog |= cleared.is_some();
        lit.extend(cleared.iter().flatten());
        cleared.is_none()
    });
    let inside = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().filter_map(|cell| layout.inside(cell)));
    let mut triggers = Vec::new();
    for node in entries(object.take("triggereffect"))? {
        let entry = node.to_json()?;
        triggers.push(trigger_cells(&entry).map_or(entry, |[cells, clears]| trigger(&inside(cells), &inside(clears))));
    }
    let fog = Fog { lit: inside(lit).into_iter().collect(), triggers };
    Ok((has_fog || fog != Fog::default()).then_some(fog))
}

/// The cells that a cage of the fog clears. `FOW` marks lamps, which clear the cells around too.
fn cleared_by(cage: &Drawing) -> Option<Vec<Cell>> {
    let value = cage.text("value").to_ascii_lowercase();
    let points = cage.points("cells").unwrap_or_default();
    let cells = points.into_iter().map(|point| Cell::new(point.row as usize, point.column as usize));
    match value.as_str() {
        _ if cage.list != List::Cages => None,
        "foglight" => Some(cells.collect()),
        "fow" => {
            Some(cells.flat_map(|lamp| (0..9).filter_map(move |at| lamp.offset(at / 3 - 1, at % 3 - 1))).collect())
        }
        _ => {
            let names = value.strip_prefix("foglight:")?.split('r');
            Some(names.filter_map(|name| format!("r{}", name.trim_matches([' ', ','])).parse().ok()).collect())
        }
    }
}
