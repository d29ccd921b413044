//! Doublers and negators: one in each house, all with different digits.

use super::Describer;
use crate::{Flag, HouseKind, Layer};
use gridpuzzle_model::Role;
use gridpuzzle_model::constraint::{all_different, all_of, clause, count, equal, implies};

impl Describer<'_> {
    pub(super) fn state_modifiers(&mut self, flag: Flag) {
        let name = flag.name();
        let mut houses = self.grid.family_houses();
        houses.retain(|house| house.kind != HouseKind::Diagonal);
        let mut digits = Vec::new();
        for house in &houses {
            let flags: Vec<_> = house.cells.iter().map(|&cell| self.lattice.flag(flag, cell)).collect();
            let sentence = format_args!("There is one {name} in {house}");
            self.spec.say(sentence).named(name).that(count(flags.iter().copied(), 1..=1));
            if house.kind == HouseKind::Row {
                let label = format_args!("the digit of the {name} in {house}");
                let digit = self.spec.labelled(self.lattice.range(Layer::Numbers), Role::Determined, label);
                let cells = self.lattice.numbers_at(&house.cells).zip(flags);
                let definition = all_of(cells.map(|(cell, is_it)| implies(is_it, equal(cell, digit))));
                self.define(digit, format_args!("The {name} of {house} is one of its cells"), definition);
                digits.push(digit);
            }
        }
        self.spec.say(format_args!("The {name}s hold different digits")).named(name).that(all_different(digits));
        if self.grid.found_region_size().is_some() && houses.iter().all(|house| house.kind != HouseKind::Region) {
            let apart: Vec<_> = self
                .pairs()
                .into_iter()
                .map(|([a, b], together)| clause([!together, !self.lattice.flag(flag, a), !self.lattice.flag(flag, b)]))
                .collect();
            self.spec.say(format_args!("No region has two {name}s")).named(name).each(apart);
        }
    }
}
