//! Random problems.

use super::{Dice, Problem, Recipe};
use crate::rules::*;
use crate::{Domains, Rule, Value, Var};

/// A rule that the engine has never seen: the first value is the largest. It narrows only in part.
struct FirstIsLargest(Vec<Var>);

impl Rule for FirstIsLargest {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn holds(&self, values: &[Value]) -> bool {
        values.iter().all(|&value| value <= values[0])
    }

    fn narrow(&self, domains: &mut Domains<'_>) {
        let most = domains.values(0).last().unwrap_or(0);
        domains.retain(self.0.len() - 1, |value| value <= most);
    }
}

pub const KINDS: usize = 26;

pub fn rule_of_kind(kind: usize, dice: &mut Dice, variables: &[Var]) -> Box<dyn Rule> {
    let scope = dice.some(variables, 2, 6);
    let (a, b, count) = (scope[0], scope[1], scope.len());
    let (small, sum) = (dice.below(4) as u64, (count + dice.below(4 * count)) as u64);
    let mut parts = |least| {
        (0..least + dice.below(3)).map(|_| rule_of_kind(dice.below(KINDS - 2), dice, variables)).collect::<Vec<_>>()
    };
    match kind {
        0 => Box::new(AtMostOnce::new(scope)),
        1 => Box::new(AtLeastOnce::new(scope, dice.some(&[0, 1, 2, 3, 4, 5], 0, 3))),
        2 => Box::new(SumAndAtMostOnce::new(scope, sum)),
        3 => Box::new(Sum::new(scope, sum)),
        4 => {
            Box::new(Sum::weighted(scope.iter().map(|&var| ([1, 1, -1, -1, 2, -3][dice.below(6)], var)), small as i64))
        }
        5 => Box::new(Prod::new(scope, [0, 4, 6, 12, 24, 30, 60, 120][dice.below(8)])),
        6 => Box::new(Diff::new(a, b, small)),
        7 => Box::new(Div::new(a, b, small)),
        8 if small == 0 => {
            let rows: [u128; 7] = std::array::from_fn(|_| dice.below(128) as u128);
            Box::new(Partners::new(a, b, move |value| rows[usize::from(value) % 7]))
        }
        8 => Box::new(Ineq::new(a, b)),
        9 if small == 0 => Box::new(Uneq::new(a, b)),
        9 => Box::new(DiffGe2::new(a, b)),
        10 => Box::new(AllowedValueCount::new(
            scope,
            dice.some(&[0, 1, 2, 3, 4], 1, 2),
            dice.some(&[0, 1, 2, 3, 4], 0, 3),
        )),
        11 => Box::new(if small < 2 { Parity::even(scope) } else { Parity::odd(scope) }),
        12 => Box::new(ConsecutiveSet::new(scope)),
        13 => Box::new(Sandwich::new(scope, [1, 4], sum % 9)),
        14 => {
            let step =
                |place: usize, state: u16, value: Value| (state != value).then_some((state + value * place as u16) % 5);
            Box::new(Automaton::new(scope, step, move |state| u64::from(state) >= small))
        }
        15 => Box::new(FirstIsLargest(scope)),
        16 => {
            let places: Vec<usize> = (0..=count).collect();
            Box::new(Patterns::new(scope, small as Value, (0..6).map(|_| dice.some(&places, 0, 2))))
        }
        17 => Box::new(Pieces::new(scope, 2 + sum as u32 % 7, small < 2)),
        18 => {
            let bits = |items: Vec<u32>| items.into_iter().fold(0, |set, item| set | 1 << item);
            Box::new(OneOfSets::new(scope, (0..5).map(|_| bits(dice.some(&[0, 1, 2, 3, 4, 5, 6], count, count)))))
        }
        19 => {
            let values = dice.some(&[0, 1, 2, 3, 4, 5], 2, 6);
            let classes = values.chunks(1 + dice.below(3) / 2).map(|class| (class.to_vec(), 1 + dice.below(31) as u64));
            Box::new(Occurrences::new(scope, classes.collect()))
        }
        20 => Box::new(Skyline::new(scope, small as usize)),
        21 => Box::new(Lunchbox::new(scope, sum % 7)),
        22 => {
            let places: Vec<u16> = (0..count as u16).collect();
            let len = count.min(3);
            let line = dice.some(&places, len, len);
            let mut group = |_| [(); 2].map(|()| dice.some(&places, len, len)).concat();
            let groups = (0..1 + sum % 2).map(&mut group).collect();
            Box::new(Rank::new(scope, line, groups, small as usize / 2, small % 2 == 0))
        }
        23 => Box::new(Combination::not(parts(1).remove(0))),
        24 => Box::new(Combination::any_of(vec![
            Box::new(Combination::all_of(parts(1))),
            Box::new(Combination::exactly(1, parts(0))),
        ])),
        _ => Box::new(Combination::exactly(small as usize, parts(1))),
    }
}

fn with_domains(dice: &mut Dice, count: usize, values: usize, recipe: Recipe) -> Problem {
    let lowest = Value::from(!dice.one_in(3));
    let all: Vec<Value> = (lowest..).take(values).collect();
    let domain = |_| {
        let least = if dice.one_in(6) { 1 } else { values - 2 };
        let mut domain = dice.some(&all, least, values);
        domain.sort_unstable();
        domain
    };
    Problem { lowest, domains: (0..count).map(domain).collect(), recipe, dice: dice.clone() }
}

/// One rule, sometimes over variables that are known to differ.
pub fn single_rule(seed: u64) -> Problem {
    with_domains(&mut Dice::new(seed), 5, 6, |dice, variables| {
        let groups = (0..dice.below(3)).map(|_| Box::new(AtMostOnce::new(dice.some(variables, 2, 5))) as Box<dyn Rule>);
        let mut rules: Vec<_> = groups.collect();
        rules.push(rule_of_kind(dice.below(KINDS), dice, variables));
        rules
    })
}

/// A Latin square of order 4 with a few more rules.
pub fn latin_square(seed: u64) -> Problem {
    let mut problem = with_domains(&mut Dice::new(seed), 16, 4, |dice, cells| {
        let lines = (0..4).flat_map(|line| {
            [[0, 1, 2, 3].map(|at| cells[4 * line + at]), [0, 1, 2, 3].map(|at| cells[4 * at + line])]
        });
        let mut rules: Vec<_> = lines.map(|line| Box::new(AtMostOnce::new(line)) as Box<dyn Rule>).collect();
        rules.extend((0..1 + dice.below(3)).map(|_| rule_of_kind(dice.below(KINDS), dice, cells)));
        rules
    });
    let full: Vec<Value> = (problem.lowest..).take(4).collect();
    problem.domains.iter_mut().skip(2).for_each(|domain| domain.clone_from(&full));
    problem
}

/// A long cage over more than nine values, which has more sets than a vector has lanes.
pub fn long_cage(seed: u64) -> Problem {
    let mut dice = Dice::new(seed);
    let values: Vec<Value> = (1..=[12, 16, 18][dice.below(3)]).collect();
    let mut domains: Vec<_> = (0..9).map(|_| dice.some(&values, 2, 3)).collect();
    domains.iter_mut().for_each(|domain| domain.sort_unstable());
    let recipe: Recipe = |dice, variables| {
        let scope = dice.some(variables, 4, 9);
        let sum = (scope.len() * (6 + dice.below(4))) as u64;
        match dice.below(3) {
            0 => vec![Box::new(AtMostOnce::new(dice.some(variables, 3, 5))), Box::new(Sum::new(scope, sum))],
            _ => vec![Box::new(SumAndAtMostOnce::new(scope, sum))],
        }
    };
    Problem { lowest: 1, domains, recipe, dice }
}

/// Classes of several values each, whose counts lie in a range.
pub fn short_census(seed: u64) -> Problem {
    with_domains(&mut Dice::new(seed), 5, 6, |dice, variables| {
        let values = dice.some(&[0, 1, 2, 3, 4, 5, 6], 7, 7);
        let classes = [&values[..2], &values[2..4], &values[4..]];
        let classes = classes.map(|class| (class.to_vec(), ((2 << dice.below(3)) - 1) << dice.below(3)));
        vec![Box::new(Occurrences::new(dice.some(variables, 3, 5), classes.into()))]
    })
}

/// Enough variables in one group for matching to run.
pub fn large_group(seed: u64) -> Problem {
    let mut dice = Dice::new(seed);
    let values: Vec<Value> = (1..=11 + dice.below(2) as Value).collect();
    let mut domains: Vec<_> = (0..11).map(|_| dice.some(&values, 2, 4)).collect();
    domains.iter_mut().for_each(|domain| domain.sort_unstable());
    let recipe: Recipe = |dice, variables| {
        let pairs = (0..55).map(|pair| (pair % 11, (pair % 11 + 1 + pair / 11) % 11));
        let mut rules: Vec<_> =
            pairs.map(|(a, b)| Box::new(Uneq::new(variables[a], variables[b])) as Box<dyn Rule>).collect();
        rules.extend([Box::new(AtMostOnce::new(variables.to_vec())), rule_of_kind(8, dice, variables)]);
        rules
    };
    Problem { lowest: 1, domains, recipe, dice }
}

/// A loop in a random graph of seven nodes, which may have parallel edges, with a count or two.
pub fn single_loop(seed: u64) -> Problem {
    let mut dice = Dice::new(seed);
    let domains = (0..12).map(|_| if dice.one_in(12) { vec![dice.below(2) as Value] } else { vec![0, 1] }).collect();
    let recipe: Recipe = |dice, variables| {
        let edges = variables.iter().map(|&edge| (edge, dice.some(&[0, 1, 2, 3, 4, 5, 6], 2, 2)));
        let mut rules: Vec<Box<dyn Rule>> =
            vec![Box::new(SingleLoop::new(edges.map(|(edge, ends)| (edge, ends[0], ends[1]))))];
        rules.extend((0..dice.below(2)).map(|_| rule_of_kind(10, dice, variables)));
        rules
    };
    Problem { lowest: 0, domains, recipe, dice }
}

/// A path in a random graph of seven nodes, sometimes bipartite, sometimes with another rule on its cells.
pub fn path(seed: u64) -> Problem {
    let mut dice = Dice::new(seed);
    let domains =
        (0..7).map(|_| if dice.one_in(6) { vec![1 + dice.below(7) as Value] } else { (1..=7).collect() }).collect();
    let recipe: Recipe = |dice, cells| {
        let (bipartite, pairs) = (dice.one_in(3), (0..7).flat_map(|a| (0..a).map(move |b| (a, b))));
        let adjacent: Vec<_> = pairs
            .filter(|(a, b)| if bipartite { (a + b) % 2 == 1 && !dice.one_in(6) } else { !dice.one_in(3) })
            .collect();
        let differing = (1..7).map(|last| Box::new(AtMostOnce::new(cells[..=last].to_vec())) as Box<dyn Rule>);
        let mut rules: Vec<_> = differing.collect();
        rules.push(Box::new(ConsecutiveAdjacency::new(cells.to_vec(), adjacent)));
        rules.extend(dice.one_in(3).then(|| rule_of_kind(8, dice, cells)));
        rules
    };
    Problem { lowest: Value::from(dice.one_in(2)), domains, recipe, dice }
}
