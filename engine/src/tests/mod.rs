//! Every rule against its plain definition, on seeded random problems small enough for brute force.

mod auxiliaries;
mod copying;
mod found_regions;
mod graphs;
mod harness;
mod heuristics;
mod incremental;
mod integers;
mod primitives;
mod problems;
mod rules;
mod searches;
mod verifier;

use crate::{Model, Rule, Value, Var};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Makes the same rules each time that it is given the same random numbers.
type Recipe = fn(&mut Dice, &[Var]) -> Vec<Box<dyn Rule>>;

#[derive(Clone)]
struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    /// Between `least` and `most` different items, in a random order.
    fn some<T: Copy>(&mut self, items: &[T], least: usize, most: usize) -> Vec<T> {
        let mut left = items.to_vec();
        let count = least + self.below(most.min(items.len()) + 1 - least);
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }
}

struct Problem {
    lowest: Value,
    domains: Vec<Vec<Value>>,
    recipe: Recipe,
    dice: Dice,
}

impl Problem {
    fn variables(&self) -> (Model, Vec<Var>) {
        let mut model = Model::new(self.lowest);
        let declare = |domain: &Vec<Value>| {
            let variable = model.variable(domain[0]..=domain[domain.len() - 1]);
            model.restrict(variable, domain.iter().copied());
            variable
        };
        let variables = self.domains.iter().map(declare).collect();
        (model, variables)
    }

    fn model(&self) -> Model {
        let (mut model, variables) = self.variables();
        (self.recipe)(&mut self.dice.clone(), &variables).into_iter().for_each(|rule| model.add_boxed(rule));
        model
    }

    /// Every solution, in order, by the rules' plain definitions alone.
    fn brute_force(&self) -> Vec<Vec<Value>> {
        let rules = (self.recipe)(&mut self.dice.clone(), &self.variables().1);
        let mut prefixes = vec![Vec::new()];
        for (index, domain) in self.domains.iter().enumerate() {
            let completes = |rule: &&dyn Rule| rule.scope().iter().map(|var| var.index()).max().unwrap_or(0) == index;
            let longer =
                prefixes.iter().flat_map(|prefix| domain.iter().map(move |&value| [prefix, &[value][..]].concat()));
            let read = |rule: &dyn Rule, values: &[Value]| {
                rule.scope().iter().map(|var| values[var.index()]).collect::<Vec<_>>()
            };
            let due: Vec<_> = rules.iter().map(Box::as_ref).filter(completes).collect();
            prefixes = longer.filter(|values| due.iter().all(|rule| rule.holds(&read(*rule, values)))).collect();
        }
        prefixes
    }
}
