//! SudokuMaker's fog lights, and its custom clearing.

use super::Reading;
use crate::error::{Fault, Parsed};
use crate::fog::trigger;
use crate::fpuzzles::{entries, text_of};
use crate::json::node::{Node, Object};
use crate::shapes::all_cells;
use gridpuzzle_families::Cell;
use std::collections::{BTreeMap, BTreeSet};

/// What a digit can clear, by its distance in rows and columns: itself, side and corner neighbours, a knight's moves,
/// its row and its column.
const PATTERNS: [fn(u16, u16) -> bool; 6] = [
    |rows, columns| rows + columns == 0,
    |rows, columns| rows + columns == 1,
    |rows, columns| rows * columns == 1,
    |rows, columns| rows * columns == 2,
    |rows, _| rows == 0,
    |_, columns| columns == 0,
];
/// The patterns that make up the usual 3x3.
const USUAL: [usize; 3] = [0, 1, 2];
/// The most cells that all the triggers clear, added up.
const MOST_CLEARED: usize = 600_000;

impl Reading {
    pub(super) fn fog_lights(&mut self, object: &mut Object) -> Parsed<()> {
        let fog = self.findings.presentation.fog.get_or_insert_default();
        for list in ["cells", "lightCells"].into_iter().filter_map(|key| object.take(key)) {
            fog.lit.extend(self.board.cells(list)?);
        }
        Ok(())
    }

    /// Each cell but the `overrides` clears the patterns, and each trigger clears the effects of its label.
    pub(super) fn fog_triggers(&mut self, object: &mut Object) -> Parsed<()> {
        let pattern = |node: Node| {
            node.number()
                .ok()
                .filter(|&number| number < PATTERNS.len())
                .ok_or_else(|| node.expected("a pattern up to 5"))
        };
        let patterns = object.optional("patterns", |node| node.list_of(pattern))?.unwrap_or(USUAL.into());
        let patterns = BTreeSet::from_iter(patterns);
        let overrides = object.optional("overrides", |node| self.board.cells(node))?.unwrap_or_default();
        let triggers = self.labelled(object.take("triggers"))?;
        let mut effects = BTreeMap::<String, BTreeSet<Cell>>::new();
        for (label, cells) in self.labelled(object.take("effects"))? {
            effects.entry(label).or_default().extend(cells);
        }
        let fog = self.findings.presentation.fog.get_or_insert_default();
        if patterns == USUAL.into() && overrides.is_empty() && triggers.is_empty() {
            return Ok(());
        } else if !fog.triggers.is_empty() {
            return Err(object.node.expected("one set of fog triggers only"));
        }
        let cells = all_cells(self.board.rows, self.board.columns);
        let by_pattern = cells.clone().filter(|cell| !overrides.contains(cell)).map(|cell| {
            let is_cleared = |other: &Cell| {
                patterns
                    .iter()
                    .any(|&at| PATTERNS[at](cell.row.abs_diff(other.row), cell.column.abs_diff(other.column)))
            };
            (vec![cell], cells.clone().filter(is_cleared).collect::<Vec<_>>())
        });
        let by_label = triggers
            .into_iter()
            .filter_map(|(label, cells)| Some((cells, Vec::from_iter(effects.get(&label)?.clone()))));
        let mut cleared = 0;
        for (cells, clears) in by_pattern.chain(by_label).filter(|(_, clears)| !clears.is_empty()) {
            cleared += clears.len();
            if cleared > MOST_CLEARED {
                return Err(Fault::new(
                    object.node.text,
                    format!("the fog triggers clear more than {MOST_CLEARED} cells in all"),
                ));
            }
            fog.triggers.push(trigger(&cells, &clears));
        }
        Ok(())
    }

    fn labelled(&self, list: Option<Node>) -> Parsed<Vec<(String, Vec<Cell>)>> {
        let group = |node: Node| {
            let mut group = node.object()?;
            Ok((group.take("label").map(text_of).unwrap_or_default(), self.board.cells(group.require("cells")?)?))
        };
        entries(list)?.into_iter().map(group).collect()
    }
}
