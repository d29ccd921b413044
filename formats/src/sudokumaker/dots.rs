//! White dots, black dots and XV, with what their absence rules out.

use super::Reading;
use crate::error::{Fault, Parsed};
use crate::fpuzzles::entries;
use crate::json::node::{Node, Object};
use crate::shapes::all_cells;
use gridpuzzle_families::{Cell, Clue, ClueKind, Value, limits};
use std::collections::BTreeSet;

/// The marks of one kind.
#[derive(Default)]
struct Marks {
    edges: BTreeSet<[Cell; 2]>,
    /// The values that neighbours with no such mark do not have.
    ruled_out: BTreeSet<Value>,
    /// The edges on which a dot also lifts the other colour's negative rule.
    overriding: BTreeSet<[Cell; 2]>,
}

/// For differences, ratios and sums.
#[derive(Default)]
pub(super) struct Negatives([Marks; 3]);

impl Reading {
    pub(super) fn dots(&mut self, code: u32, object: &mut Object) -> Parsed<()> {
        let (place, kind, usual, override_key): (_, fn(Value) -> ClueKind, _, _) = match code {
            200 => (0, ClueKind::WhiteDot, Some(1), Some("overrideNegativeRatios")),
            201 => (1, ClueKind::BlackDot, Some(2), Some("overrideNegativeDifferences")),
            _ => (2, ClueKind::Xv, None, None),
        };
        let overrides = override_key.and_then(|key| object.take(key)).map_or(Ok(true), Node::boolean)?;
        let marks = &mut self.negatives.0[place];
        for node in entries(object.take("negative"))? {
            marks.ruled_out.insert(node.number()?);
        }
        for node in entries(object.take("clues"))? {
            let mut clue = node.object()?;
            let edge = self.board.edge(clue.require("edge")?)?;
            let value = clue.optional("value", Node::number)?.or(usual).ok_or_else(|| node.expected("a value"))?;
            marks.edges.insert(edge);
            marks.overriding.extend(overrides.then_some(edge));
            self.clues.push(Clue::new(kind(value), edge));
        }
        Ok(())
    }

    pub(super) fn add_negatives(&mut self, place: &str) -> Parsed<()> {
        let [white, black, sums] = std::mem::take(&mut self.negatives).0;
        let board = &self.board;
        let steps = all_cells(board.rows, board.columns).flat_map(|cell| [(cell, 0, 1), (cell, 1, 0)]);
        let edges = steps.filter_map(|(cell, down, right)| {
            Some([cell, board.at(cell.row as isize + down, cell.column as isize + right)?])
        });
        let edges: Vec<_> = edges.collect();
        if (white.ruled_out.len() + black.ruled_out.len() + sums.ruled_out.len()) * edges.len() > limits::RULES {
            return Err(Fault::new(place, format!("the negative rules come to more than {} rules", limits::RULES)));
        }
        let never = |kind, edge: &[Cell; 2]| Clue::from(ClueKind::Not(Box::new(Clue::new(kind, *edge))));
        // Our negative rules give way to a dot of either colour, so one that does not override gets its own rule.
        let binding = |own: &Marks, other: &Marks| &(&other.edges - &other.overriding) - &own.edges;
        for &gap in &white.ruled_out {
            self.clues.push(ClueKind::NegativeWhiteDot(gap).into());
            self.clues.extend(binding(&white, &black).iter().map(|edge| never(ClueKind::Difference(gap.into()), edge)));
        }
        for &ratio in &black.ruled_out {
            self.clues.push(ClueKind::NegativeBlackDot(ratio).into());
            self.clues.extend(binding(&black, &white).iter().map(|edge| never(ClueKind::Quotient(ratio.into()), edge)));
        }
        let mut ruled_out = sums.ruled_out;
        if ruled_out.contains(&5) && ruled_out.contains(&10) {
            ruled_out.retain(|sum| !matches!(sum, 5 | 10));
            self.clues.push(ClueKind::NegativeXv.into());
        }
        for sum in ruled_out {
            let unmarked = edges.iter().filter(|&edge| !sums.edges.contains(edge));
            self.clues.extend(unmarked.map(|edge| never(ClueKind::Sum(sum.into()), edge)));
        }
        Ok(())
    }
}
