//! Whether a cell is selected, as a literal.

use super::Describer;
use crate::{Cell, Flag, Key, Selector, ValueSet};
use gridpuzzle_model::constraint::{all_of, among, any_of, clause, count, equal};
use gridpuzzle_model::{Constraint, Lit, Number};

/// That a cell is selected, with the cell that it is compared with.
pub(super) type Fact = (Selector, [Cell; 2]);

impl Describer<'_> {
    /// Whether a cell is selected. Only a relative selector looks at the `origin`.
    pub(super) fn selected(&mut self, of: Selector, origin: Cell, cell: Cell) -> Lit {
        let fact = (of, if of.is_relative() { [origin.min(cell), origin.max(cell)] } else { [cell; 2] });
        if let Some(&known) = self.facts.get(&fact) {
            return known;
        }
        let links = || self.lattice.links_at(cell);
        let literal = match of {
            Selector::Shaded => self.lattice.flag(Flag::Shaded, cell),
            Selector::Unshaded => !self.lattice.flag(Flag::Shaded, cell),
            Selector::Doublers => self.lattice.flag(Flag::Doubler, cell),
            Selector::Negators => self.lattice.flag(Flag::Negator, cell),
            Selector::OnLine => {
                let sentence = "A cell is on the line exactly when the line joins it to a neighbour";
                self.flag(cell, &["off the line", "on the line"], sentence, clause(links()))
            }
            Selector::OffLine => !self.selected(Selector::OnLine, origin, cell),
            Selector::LineEnds => {
                let sentence = "The line ends in a cell that it joins to just one neighbour";
                self.flag(cell, &["no end of the line", "an end of the line"], sentence, count(links(), 1..=1))
            }
            Selector::Turns => {
                let turns = all_of(self.arms(cell).map(clause));
                self.flag(cell, &["no turn", "a turn"], "The line turns where it runs both across and down", turns)
            }
            Selector::Straights => {
                let is_straight = any_of(self.arms(cell).map(|arms| count(arms, 2..)));
                let sentence = "The line is straight where it leaves by opposite sides";
                self.flag(cell, &["not passed straight", "passed straight"], sentence, is_straight)
            }
            Selector::SameColour => self.same_colour(fact.1),
            Selector::SameRegion => self.together(origin, cell),
            Selector::Digits(digits) => self.holds_one_of(cell, digits),
        };
        self.facts.insert(fact, literal);
        literal
    }

    /// Literals that all hold when two neighbours are selected together: for the line, when it joins them.
    pub(super) fn joined(&mut self, of: Selector, a: Cell, b: Cell) -> Vec<Lit> {
        match of {
            Selector::OnLine => vec![self.lattice.link(a, b)],
            _ if of.is_relative() => vec![self.selected(of, a, b)],
            _ => vec![self.selected(of, a, a), self.selected(of, b, b)],
        }
    }

    /// The two links across, and the two up and down.
    fn arms(&self, cell: Cell) -> [[Lit; 2]; 2] {
        [[(0, -1), (0, 1)], [(-1, 0), (1, 0)]]
            .map(|steps| steps.map(|step| self.lattice.links_from::<1>(cell, step)[0]))
    }

    fn same_colour(&mut self, [a, b]: [Cell; 2]) -> Lit {
        if a == b {
            return Lit::TRUE;
        }
        let [first, second] = [a, b].map(|cell| self.lattice.variable(Key::Flag(Flag::Shaded, cell)));
        let sentence = "Two cells have one colour if both are shaded or neither is";
        self.flag(
            format_args!("the pair {a},{b}"),
            &["of two colours", "of one colour"],
            sentence,
            equal(first, second),
        )
    }

    fn holds_one_of(&mut self, cell: Cell, digits: ValueSet) -> Lit {
        let variable = self.digit(cell);
        let (low, high) = (digits.min().unwrap_or(1), digits.max().unwrap_or(0));
        if (low..=high).count() == digits.len() {
            return variable.within(Number::from(low)..=high.into());
        }
        let meaning: Constraint = among([variable], digits.iter().map(Number::from), 1..);
        let name = format!("the digit of {cell}, as to {digits:?},");
        self.flag(name, &["outside", "inside"], "A digit is inside a set that lists it", meaning)
    }
}
