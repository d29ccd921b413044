//! What is known of totals: of houses, of clues, and of cells that differ.

use crate::clues::{Fillings, Rows};
use crate::model::Model;
use crate::snapshot::{Snapshot, Var, bits};
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// What a digit adds to a total: its value, or 1 if it is in a class.
#[derive(Clone)]
pub(super) struct Measure {
    /// `None` for values.
    pub class: Option<u64>,
    of_bit: Vec<i64>,
    /// The bits, from the one that adds least.
    rising: Vec<usize>,
}

impl Measure {
    pub fn new(model: &Model, class: Option<u64>) -> Self {
        let of = |bit: usize| class.map_or(model.number(bit).into(), |class| (class >> bit & 1) as i64);
        let of_bit: Vec<i64> = (0..model.open.width()).map(of).collect();
        let mut rising: Vec<usize> = (0..of_bit.len()).collect();
        rising.sort_by_key(|&bit| of_bit[bit]);
        Self { class, of_bit, rising }
    }

    pub fn of(&self, bit: usize) -> i64 {
        self.of_bit[bit]
    }

    /// The least and the most that some candidates can add.
    pub fn range(&self, mask: u64) -> (i64, i64) {
        bits(mask).map(|bit| self.of(bit)).fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
    }

    /// The least that cells which differ can add, each times `sign`. `None` if they cannot differ.
    ///
    /// The sets of digits that they can take form a matroid, so it is enough to take each cheapest digit that fits.
    pub fn least(&self, masks: &[u64], sign: i64) -> Option<i64> {
        let mut held: SmallVec<[usize; 16]> = smallvec::smallvec![usize::MAX; masks.len()];
        let mut total = 0;
        let mut missing = masks.len();
        for rank in 0..self.rising.len() {
            let bit = self.rising[if sign > 0 { rank } else { self.rising.len() - 1 - rank }];
            if missing > 0 && find_room(masks, &mut held, bit, &mut 0) {
                total += sign * self.of(bit);
                missing -= 1;
            }
        }
        (missing == 0).then_some(total)
    }
}

/// Gives a digit to some cell, moving other digits if need be.
fn find_room(masks: &[u64], held: &mut [usize], bit: usize, visited: &mut u64) -> bool {
    for place in (0..masks.len()).filter(|&place| masks[place] >> bit & 1 == 1) {
        if *visited >> place & 1 == 0 {
            *visited |= 1 << place;
            if held[place] == usize::MAX || find_room(masks, held, held[place], visited) {
                held[place] = bit;
                return true;
            }
        }
    }
    false
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// A group that holds every digit.
    House(usize),
    /// One of [`Model::equations`].
    Equation(usize),
    /// The fillings of one of [`Model::wholes`].
    Clue(usize),
    /// Some cells of a group.
    Differing(usize),
}

/// The terms add up to at least `least`.
#[derive(Clone)]
pub(super) struct Bound {
    pub terms: Vec<(Var, i64)>,
    pub least: i64,
    pub source: Source,
    /// Whether they add up to just that.
    pub is_exact: bool,
}

impl Bound {
    /// How much a proof should avoid it. Several exact ones are added up in one line.
    pub fn cost(&self) -> f64 {
        match self.source {
            Source::House(_) => 0.8,
            _ if self.is_exact => 0.6,
            _ => 1.0,
        }
    }

    /// What a filling of its clue makes of the terms.
    pub fn total(&self, measure: &Measure, fillings: &Fillings, row: usize) -> i64 {
        let bit = |var: Var| fillings.vars.iter().position(|&own| own == var).map_or(0, |at| fillings.row(row)[at]);
        self.terms.iter().map(|&(var, weight)| weight * measure.of(bit(var).into())).sum()
    }
}

/// Collects the bounds that say more than the candidates do.
struct Collector<'a> {
    board: &'a Snapshot,
    measure: &'a Measure,
    bounds: Vec<Bound>,
    exact: BTreeSet<Vec<(Var, i64)>>,
}

impl Collector<'_> {
    fn add(&mut self, mut terms: Vec<(Var, i64)>, (low, high): (i64, i64), source: Source) {
        terms.sort_unstable();
        if self.exact.contains(&terms) {
            return;
        }
        for (sign, least) in [(1, low), (-1, -high)] {
            let terms: Vec<(Var, i64)> = terms.iter().map(|&(var, weight)| (var, sign * weight)).collect();
            let lowest = |&(var, weight): &(Var, i64)| {
                let (low, high) = self.measure.range(self.board.mask(var));
                (weight * low).min(weight * high)
            };
            if terms.iter().map(lowest).sum::<i64>() < least {
                self.bounds.push(Bound { terms, least, source, is_exact: low == high });
            }
        }
        if low == high {
            self.exact.insert(terms);
        }
    }

    fn add_clue(&mut self, model: &Model, id: usize, fillings: &Fillings, rows: &Rows) {
        let vars = &fillings.vars;
        let within = |group: usize| (0..vars.len()).filter(move |&at| model.groups_of[vars[at]].contains(&group));
        let groups = vars.iter().flat_map(|&var| &model.groups_of[var]).filter(|&&group| model.groups[group].full);
        let parts = groups.map(|&group| within(group).map(|at| (at, 1)).collect::<Vec<(usize, i64)>>());
        let mut forms: BTreeSet<_> = parts.filter(|part| part.len() > 1).collect();
        forms.insert((0..vars.len()).map(|at| (at, 1)).collect());
        forms.extend((vars.len() == 2).then(|| vec![(0, 1), (1, -1)]));
        for form in forms {
            let total =
                |row| form.iter().map(|&(at, it)| it * self.measure.of(fillings.row(row)[at].into())).sum::<i64>();
            let range =
                rows.iter().map(total).fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)));
            self.add(form.iter().map(|&(at, weight)| (vars[at], weight)).collect(), range, Source::Clue(id));
        }
    }
}

/// Those of houses and clues. Cells that differ give too many to list, and are looked at as they are needed.
pub(super) fn stated(model: &Model, board: &Snapshot, measure: &Measure) -> Vec<Bound> {
    let mut collector = Collector { board, measure, bounds: Vec::new(), exact: BTreeSet::new() };
    for (id, house) in model.houses() {
        let digits = house.vars.iter().fold(0, |digits, &var| digits | model.open.mask(var));
        let total = bits(digits).map(|bit| measure.of(bit)).sum();
        collector.add(house.vars.iter().map(|&var| (var, 1)).collect(), (total, total), Source::House(id));
    }
    for (id, equation) in model.equations.iter().enumerate().filter(|_| measure.class.is_none()) {
        collector.add(equation.terms.clone(), (equation.total, equation.total), Source::Equation(id));
    }
    for (id, whole) in model.wholes.iter().enumerate() {
        whole.prepare(model, board);
        if let Some((fillings, rows)) = whole.fillings(board).filter(|(_, rows)| rows.len() > 1) {
            collector.add_clue(model, id, fillings, &rows);
        }
    }
    collector.bounds
}
