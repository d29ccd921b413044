//! The rules that count or add up selected cells.

use super::Describer;
use crate::{Cell, Selector, Tally, Total};
use gridpuzzle_model::constraint::{all_of, count, equal, implies, linear};
use gridpuzzle_model::{Constraint, Lit, Role, Var};

/// No digits come near a target this large.
const BEYOND_REACH: u64 = 1 << 30;

impl Describer<'_> {
    pub(super) fn count(&mut self, of: Selector, tally: Tally, cells: &[Cell]) -> Constraint {
        let origin = cells[0];
        let mut others = cells[1..].to_vec();
        if others.is_empty() {
            others.extend((0..9).filter_map(|place| self.lattice.step(origin, (place / 3 - 1, place % 3 - 1))));
        }
        others.retain(|&cell| cell != origin);
        let counted = others.into_iter().map(|cell| (cell, self.selected(of, origin, cell))).collect();
        self.tally(of, tally, origin, counted)
    }

    pub(super) fn sight(&mut self, of: Selector, tally: Tally, cells: &[Cell]) -> Constraint {
        let origin = cells[0];
        let arms: Vec<Vec<Cell>> = match cells {
            [_] => [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| self.lattice.ray(origin, step).collect()).into(),
            _ => cells.split(|&cell| cell == origin).map(<[Cell]>::to_vec).collect(),
        };
        let mut counted = Vec::new();
        for arm in arms {
            let mut is_seen = Lit::TRUE;
            let mut compared = origin;
            for cell in arm {
                let conditions = [is_seen, self.selected(of, compared, cell)];
                // A cell that is seen is in the origin's region, and its wall to the next needs no flag.
                compared = if of == Selector::SameRegion && self.spec.is_for_search() { cell } else { origin };
                let sentence = format!("A line of sight passes only {}", of.cells());
                is_seen = self.all(&conditions, format_args!("{cell}, from {origin},"), &["hidden", "seen"], &sentence);
                counted.push((cell, is_seen));
            }
        }
        self.tally(of, tally, origin, counted)
    }

    /// The cells whose literals hold, and perhaps the origin, come to the total.
    fn tally(&mut self, of: Selector, tally: Tally, origin: Cell, mut counted: Vec<(Cell, Lit)>) -> Constraint {
        if !tally.skips_own {
            counted.push((origin, self.selected(of, origin, origin)));
        }
        let (counter, target) = match tally.total {
            Total::Own => (Some(self.value(origin)), 0),
            Total::In(cell) => (Some(self.value(cell)), 0),
            Total::Is(number) => (None, number.min(BEYOND_REACH)),
        };
        if tally.adds {
            let mut terms = self.selected_values(counted);
            terms.extend(counter.map(|counter| (-1, counter)));
            return linear(terms, target as i64..=target as i64);
        }
        let literals = counted.into_iter().map(|(_, literal)| literal);
        match counter {
            Some(counter) => self.counted_by(literals, counter),
            None => count(literals, target as usize..=target as usize),
        }
    }

    /// A variable is the number of literals that hold. As one count, this gives short reasons: those literals, and the
    /// numbers that the variable falls short of, come to its highest value together.
    pub(super) fn counted_by(&self, literals: impl IntoIterator<Item = Lit>, counter: Var) -> Constraint {
        let (low, high) = self.range(counter).into_inner();
        let short = (low + 1..=high).map(|number| counter.within(..number));
        match usize::try_from(high) {
            Ok(high) => count(literals.into_iter().chain(short), high..=high),
            Err(_) => Lit::FALSE.into(),
        }
    }

    /// Terms that add up the values of the cells whose literals hold.
    pub(super) fn selected_values(&mut self, cells: Vec<(Cell, Lit)>) -> Vec<(i64, Var)> {
        let mut terms = Vec::new();
        for (cell, is_counted) in cells.into_iter().filter(|&(_, literal)| literal != Lit::FALSE) {
            let value = self.value(cell);
            if is_counted == Lit::TRUE {
                terms.push((1, value));
                continue;
            }
            let (low, high) = self.range(value).into_inner();
            let term = self.spec.labelled(low.min(0)..=high.max(0), Role::Determined, format_args!("what {cell} adds"));
            let definition = all_of([implies(is_counted, equal(term, value)), implies(!is_counted, term.is(0))]);
            self.define(term, "A cell adds its value to a sum if it is counted, and 0 if not", definition);
            terms.push((1, term));
        }
        terms
    }
}
