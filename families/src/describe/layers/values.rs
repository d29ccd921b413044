//! The clues that do arithmetic, where a cell's value may be a multiple of its digit, and so negative or large.

use super::Describer;
use crate::geometry::SIDE_STEPS;
use crate::{Cell, Clue, ClueKind, Selector};
use gridpuzzle_model::constraint::{accepted, all_different, all_of, among, any_of, equal, implies, linear, table};
use gridpuzzle_model::{Automaton, Constraint, Lit, Number, Role, Var};
use std::collections::{BTreeMap, BTreeSet};

impl Describer<'_> {
    pub(super) fn digit(&mut self, cell: Cell) -> Var {
        if cell.is_region() {
            self.number_regions();
        }
        self.lattice.number(cell)
    }

    /// What the clue that is being stated reads in a cell.
    pub(super) fn value(&mut self, cell: Cell) -> Var {
        let digit = self.digit(cell);
        if !self.reads_values || !cell.is_plain() {
            return digit;
        }
        if let Some(&known) = self.values.get(&cell) {
            return known;
        }
        // Each way for the cell to be selected or not, and the factor that it then has.
        let mut cases: Vec<(Vec<Lit>, Number)> = vec![(Vec::new(), 1)];
        for (of, factor) in self.grid.multipliers().collect::<Vec<(Selector, i8)>>() {
            let selected = self.selected(of, cell, cell);
            let split = |(conditions, so_far): (Vec<Lit>, Number)| {
                [(!selected, 1), (selected, Number::from(factor))]
                    .map(|(condition, factor)| ([&conditions[..], &[condition]].concat(), so_far * factor))
            };
            cases = cases.into_iter().flat_map(split).collect();
        }
        let all = self.all_values();
        let value =
            self.spec.labelled(all[0]..=all[all.len() - 1], Role::Determined, format_args!("the value of {cell}"));
        let mut definition = vec![table([digit, value], self.products(cases.iter().map(|&(_, factor)| factor)))];
        for (conditions, factor) in cases {
            let is_case =
                self.all(&conditions, format_args!("the factor {factor} at {cell}"), &["wrong", "right"], RULE);
            definition.push(implies(is_case, table([digit, value], self.products([factor]))));
        }
        self.define(value, RULE, all_of(definition));
        self.values.insert(cell, value);
        value
    }

    /// Each digit with its product by each factor.
    fn products(&self, factors: impl IntoIterator<Item = Number>) -> BTreeSet<Vec<Number>> {
        let digits = self.grid.digits().iter().map(Number::from);
        factors.into_iter().flat_map(|factor| digits.clone().map(move |digit| vec![digit, digit * factor])).collect()
    }

    /// Every value that a cell could have, in rising order.
    fn all_values(&self) -> Vec<Number> {
        let mut values: BTreeSet<Number> = self.grid.digits().iter().map(Number::from).collect();
        for (_, factor) in self.grid.multipliers() {
            values.extend(values.clone().into_iter().map(|value| value * Number::from(factor)));
        }
        values.into_iter().collect()
    }

    /// What a clue says, if values differ from digits and its kind [reads them](ClueKind::reads_values).
    pub(super) fn of_values(&mut self, clue: &Clue) -> Option<Vec<Constraint>> {
        use ClueKind::*;
        if !self.reads_values || !clue.kind.reads_values() {
            return None;
        }
        let cells = &clue.cells[..];
        let line = self.line(cells);
        let half = line.len() / 2;
        let mirrored = || (0..half).map(|place| [cells[place], cells[cells.len() - 1 - place]]);
        let target = clue.kind.target().map_or(0, |target| target.min(1 << 40) as i64);
        let total = |cells: &[Var], target| linear(cells.iter().map(|&cell| (1, cell)), target..=target);
        let in_ratio = |a: i64, b: i64| a == b * target || b == a * target;
        Some(match clue.kind {
            Cage(_) => vec![all_different(self.line_of_digits(cells)), total(&line, target)],
            Sum(_) | LittleKiller(_) | Xv(_) => vec![total(&line, target)],
            WeightedSum(target, ref weights) => {
                vec![linear(weights.iter().map(|&weight| weight.into()).zip(line), i64::from(target)..=target.into())]
            }
            Product(_) => vec![self.product(line, target)],
            Difference(_) | WhiteDot(_) => self.relate(within(cells, 1), |a, b| (a - b).abs() == target),
            Quotient(_) | BlackDot(_) => self.relate(within(cells, 1), in_ratio),
            Less | Thermometer => self.relate(within(cells, 1), |a, b| a < b),
            SlowThermometer => self.relate(within(cells, 1), |a, b| a <= b),
            Whispers(_) => self.relate(within(cells, 1), |a, b| (a - b).abs() >= target),
            ParityLine => self.relate(within(cells, 1), |a, b| (a - b) % 2 != 0),
            Modular(modulus) => self.relate(within(cells, usize::from(modulus) - 1), |a, b| (a - b) % target != 0),
            Nabner => self.relate(within(cells, cells.len()), |a, b| (a - b).abs() >= 2),
            Renban => self.relate(within(cells, cells.len()), |a, b| (1..cells.len() as i64).contains(&(a - b).abs())),
            Palindrome => self.relate(mirrored().collect(), |a, b| a == b),
            NonConsecutive => self.relate(self.grid.pairs(&SIDE_STEPS).collect(), |a, b| (a - b).abs() != 1),
            NegativeWhiteDot(_) => self.relate(self.grid.unmarked_pairs(clue), |a, b| (a - b).abs() != target),
            NegativeBlackDot(_) => self.relate(self.grid.unmarked_pairs(clue), |a, b| !in_ratio(a, b)),
            NegativeXv => self.relate(self.grid.unmarked_pairs(clue), |a, b| !matches!(a + b, 5 | 10)),
            Between => {
                let rising =
                    |low, high| all_of(line[1..line.len() - 1].iter().flat_map(|&it| [less(low, it), less(it, high)]));
                vec![any_of([rising(line[0], line[line.len() - 1]), rising(line[line.len() - 1], line[0])])]
            }
            Arrow(bulb) => {
                let places = line[..bulb].iter().rev().zip(0..).map(|(&cell, power)| (-(10i64.pow(power)), cell));
                vec![linear(places.chain(line[bulb..].iter().map(|&cell| (1, cell))), 0..=0)]
            }
            DoubleArrow => self.equal_sums(&[&[cells[0], cells[cells.len() - 1]], &cells[1..cells.len() - 1]]),
            RegionSum => self.equal_sums(&self.grid.region_pieces(cells)),
            EqualSums(_) => self.equal_sums(&clue.groups()),
            Zipper => {
                let pairs: Vec<[Cell; 2]> = mirrored().collect();
                let middle = (cells.len() % 2 == 1).then(|| &cells[half..=half]);
                self.equal_sums(&middle.into_iter().chain(pairs.iter().map(|pair| &pair[..])).collect::<Vec<_>>())
            }
            Sandwich(_) => {
                let digits = self.line_of_digits(cells);
                let crusts = [self.grid.digits().min(), self.grid.digits().max()].map(|it| it.unwrap_or(0).into());
                let ways = (0..cells.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
                let mut constraints: Vec<_> = crusts.map(|it| among(digits.clone(), [it], 1..=1)).into();
                for (first, last) in ways {
                    for [one, other] in [crusts, [crusts[1], crusts[0]]] {
                        let are_crusts = [digits[first].is(one), digits[last].is(other)];
                        constraints.push(self.when(&are_crusts, total(&line[first + 1..last], target)));
                    }
                }
                constraints
            }
            _ => return None,
        })
    }

    fn line(&mut self, cells: &[Cell]) -> Vec<Var> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    fn line_of_digits(&mut self, cells: &[Cell]) -> Vec<Var> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    /// The values of each pair fit.
    fn relate(&mut self, pairs: Vec<[Cell; 2]>, fits: impl Fn(i64, i64) -> bool) -> Vec<Constraint> {
        let all = self.all_values();
        let every_pair = all.iter().flat_map(|&a| all.iter().map(move |&b| vec![a, b]));
        let rows: Vec<_> = every_pair.filter(|row| fits(row[0].into(), row[1].into())).collect();
        pairs.into_iter().map(|pair| table(self.line(&pair), rows.clone())).collect()
    }

    fn equal_sums(&mut self, groups: &[&[Cell]]) -> Vec<Constraint> {
        let mut groups: Vec<Vec<Var>> = groups.iter().map(|group| self.line(group)).collect();
        groups.sort_by_key(Vec::len);
        let like_shortest = |group: &Vec<Var>| match (&groups[0][..], &group[..]) {
            (&[a], &[b]) => equal(a, b),
            (shortest, _) => linear(shortest.iter().map(|&it| (1, it)).chain(group.iter().map(|&it| (-1, it))), 0..=0),
        };
        groups[1..].iter().map(like_shortest).collect()
    }

    /// The state is the product so far, which must divide the target.
    fn product(&self, line: Vec<Var>, target: i64) -> Constraint {
        if target == 0 {
            return among(line, [0], 1..);
        }
        let values = self.all_values();
        let mut states = BTreeMap::from([(1i64, 0u32)]);
        let mut waiting = vec![1];
        let mut transitions = Vec::new();
        while let Some(so_far) = waiting.pop() {
            for &value in values.iter().filter(|&&value| value != 0 && target % (so_far * i64::from(value)) == 0) {
                let product = so_far * i64::from(value);
                let unused = states.len() as u32;
                let next = *states.entry(product).or_insert(unused);
                waiting.extend((next == unused).then_some(product));
                transitions.push((states[&so_far], value..=value, next));
            }
        }
        accepted(line, Automaton::new(transitions, states.get(&target).copied()))
    }
}

const RULE: &str = "A cell's value is its digit times the factors that apply to it";

/// The pairs of a line that are at most `reach` steps apart.
fn within(line: &[Cell], reach: usize) -> Vec<[Cell; 2]> {
    (0..line.len()).flat_map(|at| line[at + 1..].iter().take(reach).map(move |&later| [line[at], later])).collect()
}

fn less(smaller: Var, larger: Var) -> Constraint {
    linear([(1, smaller), (-1, larger)], ..0)
}
