//! Full rank: the rows and columns of a Latin square, read both ways, in their order as numbers.
//!
//! Each digit starts exactly one line from each side of the square. So a rank fixes the line's first digit, and its
//! place among three rivals, one from each other side.

use super::clues::{Sink, Stater, one_of};
use crate::{Cell, Value};
use gridpuzzle_model::constraint::{all_different, all_of, any_of, digits, holding, implies, linear};
use gridpuzzle_model::{Constraint, DigitRule, Var};

const SIDES: usize = 4;

impl Stater<'_> {
    pub(super) fn full_rank(self, line: &[Cell], rank: Value, may_tie: bool, add: Sink<'_>) {
        let (digit, lower) = self.begin_ranked(line, rank, add);
        let sides = self.other_sides(line);
        let rival_is = |side: &Vec<Vec<Cell>>, excess: std::ops::RangeInclusive<i64>| -> Constraint {
            all_of(side.iter().map(|rival| {
                let terms = self.place_values(rival, 1).chain(self.place_values(line, -1));
                implies(self.lattice.number(rival[0]).is(digit.into()), linear(terms, excess.clone()))
            }))
        };
        add(holding(sides.iter().map(|side| rival_is(side, i64::MIN..=-1)), lower..=lower));
        let higher = SIDES - 1 - lower;
        add(holding(sides.iter().map(|side| rival_is(side, i64::from(!may_tie)..=i64::MAX)), higher..=higher));
    }

    pub(super) fn full_rank_for_search(self, line: &[Cell], rank: Value, may_tie: bool, add: Sink<'_>) {
        let (_, lower) = self.begin_ranked(line, rank, add);
        let place = |cell: &Cell| self.grid.index(*cell) as u16;
        let groups = self.other_sides(line).iter().map(|side| side.iter().flatten().map(place).collect()).collect();
        let rule = DigitRule::Rank { line: line.iter().map(place).collect(), groups, lower: lower as u8, may_tie };
        add(digits(self.grid.cells().map(|cell| self.lattice.number(cell)), rule));
    }

    /// States the line's first digit. Returns that, and how many of its rivals are lower.
    fn begin_ranked(self, line: &[Cell], rank: Value, add: Sink<'_>) -> (Value, usize) {
        let before = usize::from(rank) - 1;
        let digit = self.grid.digits().iter().nth(before / SIDES).unwrap_or_default();
        add(one_of(self.lattice.number(line[0]), [digit]));
        (digit, before % SIDES)
    }

    fn other_sides(self, line: &[Cell]) -> Vec<Vec<Vec<Cell>>> {
        let mut sides = self.grid.lines_from_each_side().to_vec();
        sides.retain(|side| !side.iter().any(|own| own == line));
        sides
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
