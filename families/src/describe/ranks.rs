//! Full rank: the rows and columns of a Latin square, read both ways, in their order as numbers.
//!
//! Each digit starts exactly one line from each side of the square. So a rank fixes the line's first digit, and its
//! place among three rivals, one from each other side.

use super::clues::{Sink, Stater, one_of};
use crate::{Cell, Value};
use gridpuzzle_model::constraint::{all_different, all_of, any_of, holding, implies, linear};
use gridpuzzle_model::{Constraint, Var};

const SIDES: usize = 4;

impl Stater<'_> {
    pub(super) fn full_rank(self, line: &[Cell], rank: Value, may_tie: bool, add: Sink<'_>) {
        let before = usize::from(rank) - 1;
        let digit = self.grid.digits().iter().nth(before / SIDES).unwrap_or_default();
        add(one_of(self.lattice.number(line[0]), [digit]));
        let mut sides = self.grid.lines_from_each_side().to_vec();
        sides.retain(|side| !side.iter().any(|own| own == line));
        let rival_is = |side: &Vec<Vec<Cell>>, excess: std::ops::RangeInclusive<i64>| -> Constraint {
            all_of(side.iter().map(|rival| {
                let terms = self.place_values(rival, 1).chain(self.place_values(line, -1));
                implies(self.lattice.number(rival[0]).is(digit.into()), linear(terms, excess.clone()))
            }))
        };
        let lower = before % SIDES;
        add(holding(sides.iter().map(|side| rival_is(side, i64::MIN..=-1)), lower..=lower));
        let higher = SIDES - 1 - lower;
        add(holding(sides.iter().map(|side| rival_is(side, i64::from(!may_tie)..=i64::MAX)), higher..=higher));
    }

    /// The line as a number, without its first digit and its last, which the others determine.
    fn place_values(self, line: &[Cell], sign: i64) -> impl Iterator<Item = (i64, Var)> {
        let base = i64::from(self.grid.max_value()) + 1;
        let inner = line[1..line.len() - 1].iter().rev().zip(0..);
        inner.map(move |(&cell, power)| (sign * base.pow(power), self.lattice.number(cell)))
    }

    pub(super) fn no_rank_ties(self, add: Sink<'_>) {
        let lines = self.grid.lines_from_each_side().concat();
        for (at, line) in lines.iter().enumerate() {
            for other in &lines[at + 1..] {
                let pairs = || line.iter().zip(other).filter(|(a, b)| a != b);
                // Two lines cannot tie if they have different cells of one row or column at the same place.
                if !pairs().any(|(a, b)| a.row == b.row || a.column == b.column) {
                    add(any_of(pairs().map(|(&a, &b)| all_different([a, b].map(|cell| self.lattice.number(cell))))));
                }
            }
        }
    }
}
