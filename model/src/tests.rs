//! Random descriptions, lowered and searched, against brute force over the plain definitions.

use crate::constraint::*;
use crate::{Automaton, Constraint, Division, Graph, Lit, Number, Partial, Role, Spec, Var};
use gridpuzzle_engine::Search;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::{BTreeSet, HashSet};

struct Maker {
    random: Pcg32,
    spec: Spec,
}

impl Maker {
    fn new(seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut spec = Spec::new();
        for index in 0..5 {
            let low = [0, 0, 1, -2, 62, 1000][random.random_range(0..6)];
            // Now and then one variable is too wide for a word.
            let more = if index == 0 && random.random_ratio(1, 8) { 70 } else { random.random_range(1..=2) };
            spec.variable(low..=low + more, if index < 3 { Role::Answer } else { Role::Auxiliary });
        }
        Self { random, spec }
    }

    fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end)
    }

    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    fn variable(&mut self) -> Var {
        Var::from_index(self.below(5))
    }

    fn value(&mut self, variable: Var) -> Number {
        let declared = self.spec.variables()[variable.index()];
        self.random.random_range(declared.low..=declared.high)
    }

    fn any_value(&mut self) -> Number {
        let variable = self.variable();
        self.value(variable)
    }

    fn literal(&mut self) -> Lit {
        let variable = self.variable();
        let value = self.value(variable);
        let literal =
            [Lit::TRUE, variable.is(value), variable.within(value..), variable.within(..value)][self.below(4)];
        if self.random.random_ratio(1, 3) { !literal } else { literal }
    }

    fn graph(&mut self) -> Graph {
        let nodes = [(); 4].map(|()| if self.random.random() { Lit::TRUE } else { self.literal() });
        let edges = self.some(7, |maker| {
            let a = maker.below(4);
            (a, (a + 1 + maker.below(3)) % 4, maker.literal())
        });
        Graph::new(nodes, edges)
    }

    fn division(&mut self) -> Constraint {
        let mut division = Division::new(self.graph()).size(self.below(4), self.below(4) as Number);
        if self.random.random() {
            division = division.size(self.below(4), self.variable());
        }
        if self.random.random() {
            division = division.one_each(self.some(3, |maker| maker.below(4)));
        }
        if self.random.random() { division.exact_borders().into() } else { division.into() }
    }

    fn constraint(&mut self, depth: usize) -> Constraint {
        let variables = self.some(3, Self::variable);
        let least = self.below(3);
        let counts = least..=least + self.below(2);
        match self.below(if depth < 2 { 17 } else { 12 }) {
            0 => clause(self.some(3, Self::literal)),
            1 => count(self.some(6, Self::literal), counts),
            2 => among(variables, self.some(3, Self::any_value), counts),
            3 => all_different(variables),
            4 | 5 => {
                let terms = self.some(3, |maker| (maker.below(7) as i64 - 3, maker.variable()));
                let total: i64 = terms.iter().map(|&(weight, it)| weight * i64::from(self.value(it))).sum();
                if self.random.random() { linear(terms, total..=total) } else { linear(terms, ..total) }
            }
            6 => {
                let rows = self.some(6, |maker| variables.iter().map(|&variable| maker.value(variable)).collect());
                table(variables, rows)
            }
            7 => {
                let transitions = self
                    .some(8, |it| (it.below(2) as u32, it.any_value() - 2..=it.any_value() + 2, it.below(2) as u32));
                accepted(variables, Automaton::new(transitions, [self.below(2) as u32]))
            }
            8 => [connected, tree, forest][self.below(3)](self.graph()),
            9 => cycle(self.graph()),
            10 => path(self.graph(), self.random.random::<bool>().then_some([2, 0])),
            11 => self.division(),
            12 => holding(self.some(3, |maker| maker.constraint(depth + 1)), counts),
            13 => !self.constraint(depth + 1),
            14 => implies(self.literal(), self.constraint(depth + 1)),
            15 => iff(self.literal(), equal(self.variable(), self.variable())),
            _ => iff(self.literal(), self.constraint(depth + 1)),
        }
    }
}

fn brute_force(spec: &Spec) -> BTreeSet<Vec<Number>> {
    let mut all = vec![Vec::new()];
    for variable in spec.variables() {
        let longer = |prefix: &Vec<Number>| {
            (variable.low..=variable.high).map(|it| [&prefix[..], &[it]].concat()).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).collect();
    }
    all.retain(|values| spec.statements().iter().all(|it| it.primitive.holds(&|variable| values[variable.index()])));
    all.into_iter().map(|values| values[..spec.answer_len()].to_vec()).collect()
}

#[test]
fn lowering_keeps_the_meaning_of_every_primitive() {
    let mut verdicts = BTreeSet::new();
    let mut kinds = HashSet::new();
    for seed in 0..3000 {
        let mut maker = Maker::new(seed);
        for _ in 0..=seed % 2 {
            let constraint = maker.constraint(0);
            maker.spec.say("A rule").that(constraint);
        }
        let spec = maker.spec;
        assert_eq!(spec.validate(), Ok(()), "seed {seed}");
        let (model, integers) = spec.lower(&|| true).unwrap().into_parts();
        let (solutions, summary) = Search::new().solve(model).unwrap();
        let answer = |solution: &Vec<u16>| integers[..3].iter().map(|it| it.value(solution) as Number).collect();
        let expected = brute_force(&spec);
        assert_eq!(solutions.iter().map(answer).collect::<BTreeSet<Vec<Number>>>(), expected, "seed {seed}: {spec:?}");
        assert_eq!(summary.count, expected.len() as u64, "seed {seed}: {spec:?}");
        verdicts.insert(expected.len().min(2));
        kinds.extend(spec.statements().iter().map(|statement| std::mem::discriminant(&statement.primitive)));
    }
    assert_eq!(verdicts.len(), 3, "the descriptions must include ones with no solution, one and many");
    assert_eq!(kinds.len(), 11, "every primitive but the digit rules, which the families' oracle tests");
}

#[test]
fn a_breach_leaves_no_way_to_fill_the_blanks_and_every_full_failure_has_one() {
    let mut faults = HashSet::new();
    for seed in 0..6000 {
        let mut maker = Maker::new(seed);
        let primitive = maker.constraint(0).into_primitive();
        let values: Vec<Option<Number>> =
            (0..5).map(|index| Some(maker.value(Var::from_index(index))).filter(|_| maker.below(4) > 0)).collect();
        let breaches = primitive.breaches(Partial { variables: maker.spec.variables(), values: &values });

        let mut filled = Spec::new();
        for (declared, value) in maker.spec.variables().iter().zip(&values) {
            filled.variable(value.map_or(declared.low..=declared.high, |value| value..=value), Role::Answer);
        }
        filled.say("A rule").that(Constraint::from_primitive(primitive.clone()));
        let can_hold = !brute_force(&filled).is_empty();
        assert_eq!(breaches.is_empty(), can_hold, "seed {seed}: {breaches:?} of {primitive:?} in {values:?}");

        for breach in breaches {
            assert!(breach.culprits.iter().all(|it| values[it.index()].is_some() && primitive.scope().contains(it)));
            faults.insert(std::mem::discriminant(&breach.fault));
        }
    }
    assert_eq!(faults.len(), 10, "every fault but the gap in a numbered path, which the checks of answers test");
}
