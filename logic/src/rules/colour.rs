//! Coloured Sudoku: side neighbours differ in colour, and the earlier colour holds the larger number.

use super::{Rule, Rules};
use crate::Technique;
use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use gridpuzzle_model::Statement;

/// The numbers of two neighbours, then their colours.
struct Neighbours([Var; 4]);

/// Each statement is about one pair of neighbours.
pub(super) fn add<'a>(statements: impl Iterator<Item = &'a Statement>, rules: &mut Rules) {
    for statement in statements {
        let mut scope: Vec<Var> = Vec::with_capacity(8);
        statement.primitive.for_each_variable(&mut |variable| scope.push(variable.index()));
        scope.sort_unstable();
        scope.dedup();
        rules.extend(scope.try_into().ok().map(|scope| Box::new(Neighbours(scope)) as _));
    }
}

/// The candidates of each side that allow `small < large`.
pub(super) fn ordered(small: u64, large: u64) -> (u64, u64) {
    let below_largest = large.checked_ilog2().map_or(0, |top| (1 << top) - 1);
    let above_smallest = (!1u64).checked_shl(small.trailing_zeros()).unwrap_or(0);
    (small & below_largest, large & above_smallest)
}

impl Rule for Neighbours {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn technique(&self) -> Technique {
        Technique::Clue
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let (masks, mut kept) = (self.0.map(|var| board.mask(var)), [0; 4]);
        for (low, high) in [(0, 1), (1, 0)] {
            let (numbers, colours) = (ordered(masks[low], masks[high]), ordered(masks[2 + high], masks[2 + low]));
            if numbers.0 != 0 && colours.0 != 0 {
                for (at, mask) in [(low, numbers.0), (high, numbers.1), (2 + high, colours.0), (2 + low, colours.1)] {
                    kept[at] |= mask;
                }
            }
        }
        if kept[0] != 0 {
            removed.extend((0..4).flat_map(|at| marks_in(self.0[at], masks[at] & !kept[at])));
        }
        kept[0] != 0
    }

    fn name(&self, model: &Model) -> String {
        format!("the order of colours at {}", model.cells_text(&self.0[..2]))
    }

    fn reason(&self, model: &Model, _: &Snapshot) -> String {
        format!(
            "{} differ in colour, and the colour listed earlier holds the larger number",
            model.cells_text(&self.0[..2])
        )
    }
}
