//! The cells of an f-puzzles grid: givens, regions, pencil marks and colours.

use super::{Findings, is_empty};
use crate::Position;
use crate::error::{Fault, Parsed, quote};
use crate::json::node::{Node, Object};
use crate::shapes::{all_cells, usual_boxes};
use crate::values;
use gridpuzzle_families::{Cell, Family, Grid, GridBuilder, Value, ValueSet};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Cells {
    /// Givens and the player's entries alike.
    values: BTreeMap<Cell, Value>,
    givens: Vec<(Cell, Value)>,
    allowed: Vec<(Cell, ValueSet)>,
    regions: BTreeMap<usize, Vec<Cell>>,
    pub(super) position: Position,
}

impl Cells {
    pub(super) fn read(side: usize, node: Node, findings: &mut Findings) -> Parsed<Self> {
        let (items, rows, columns) = crate::json::table(node)?;
        if (rows, columns) != (side, side) {
            let message = format!("expected {side} rows of {side} cells, found {rows} rows of {columns}");
            return Err(Fault::new(node.text, message));
        }
        let boxes = region_numbers(usual_boxes(side));
        let mut cells = Self::default();
        for (cell, item) in items {
            let mut object = item.object()?;
            if let Some(region) = region(&mut object, boxes[&cell])? {
                cells.regions.entry(region).or_default().push(cell);
            }
            cells.add_digits(cell, &mut object, side)?;
            note_the_rest(cell, object, findings)?;
        }
        Ok(cells)
    }

    fn add_digits(&mut self, cell: Cell, object: &mut Object, side: usize) -> Parsed<()> {
        let digit = |node: Node| match node.number::<Value>() {
            Ok(digit) if (1..=side).contains(&digit.into()) => Ok(digit),
            _ => Err(node.expected(format_args!("a digit from 1 to {side} in {cell}"))),
        };
        let marks = |node: Node| Ok(node.list_of(digit)?.into_iter().collect::<ValueSet>());
        let is_given = object.take("given").is_some_and(|node| !is_empty(node) && node.text != "0");
        if let Some(node) = object.take("value").filter(|node| node.text != "0" && !is_empty(*node)) {
            let value = digit(node)?;
            self.values.insert(cell, value);
            if is_given { &mut self.givens } else { &mut self.position.placed }.push((cell, value));
        }
        let nonempty = |set: Option<ValueSet>| set.filter(|set| !set.is_empty()).map(|set| (cell, set));
        self.allowed.extend(nonempty(object.optional("givenPencilMarks", marks)?));
        self.position.candidates.extend(nonempty(object.take("centerPencilMarks").and_then(|node| marks(node).ok())));
        Ok(())
    }

    pub(super) fn has_given_marks(&self) -> bool {
        !self.allowed.is_empty()
    }

    /// The digits of all cells, if each has one: setters also store the solution this way.
    pub(super) fn full_grid(&self, side: usize) -> Option<Vec<Value>> {
        all_cells(side, side).map(|cell| self.values.get(&cell).copied()).collect()
    }

    pub(super) fn builder(&self, side: usize) -> GridBuilder {
        let mut builder = Grid::builder(Family::Sudoku, side, side);
        let mut regions: Vec<_> = self.regions.values().cloned().collect();
        regions.sort_unstable();
        if regions != usual_boxes(side) {
            builder = builder.regions(regions);
        }
        builder = self.givens.iter().fold(builder, |builder, &(cell, value)| builder.given(cell, value));
        // Even a single mark stays a rule, for the cell may have a given as well.
        builder.clues(values::allowed_clues(self.allowed.iter().copied()))
    }
}

/// The place in the list of each cell's region.
pub(super) fn region_numbers(regions: Vec<Vec<Cell>>) -> BTreeMap<Cell, usize> {
    let numbered = regions.into_iter().enumerate();
    numbered.flat_map(|(number, cells)| cells.into_iter().map(move |cell| (cell, number))).collect()
}

/// `null` and -1 both put a cell in no region.
fn region(object: &mut Object, usual: usize) -> Parsed<Option<usize>> {
    if !object.fields.iter().any(|(key, _)| key == "region") {
        return Ok(Some(usual));
    }
    object.take("region").filter(|node| node.text.trim_matches('"') != "-1").map(Node::number).transpose()
}

fn note_the_rest(cell: Cell, object: Object, findings: &mut Findings) -> Parsed<()> {
    for (key, value) in object.fields.into_iter().filter(|(_, value)| !is_empty(*value)) {
        match key.as_str() {
            "cornerPencilMarks" | "candidates" => {}
            "c" | "cArray" | "highlight" => {
                findings.presentation.cell_colours.push((cell, key, value.to_json()?));
            }
            _ => findings.note_unread(format!("cells with the key {}", quote(&key))),
        }
    }
    Ok(())
}
