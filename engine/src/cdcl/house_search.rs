//! Local search for a model of houses, by negotiated congestion.
//!
//! Every word always has a value. The resources are the values of the houses, and a repair lets each word that could
//! mend one take its cheapest value. Dealing whole houses again, by the cheapest matching, is no quicker.

use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::model::Kind;
use crate::negotiation::{Assignment, Negotiation, Prices};
use crate::plan::Plan;
use crate::store::{Literal, Word};
use rand::seq::SliceRandom;
use std::ops::Range;

/// What a candidate pays if all its resources are taken, however many houses it lies in.
const FULL_CLASH: f32 = 3.0;

/// The words that are open and lie in a house. They go by their place among those.
pub struct Choices {
    /// Each word's candidates, as indices into `candidates`.
    spans: Vec<Range<u32>>,
    /// Each value of each word, with the word's place.
    candidates: Vec<(Literal, u32)>,
    /// For each candidate, the resources that it uses; and the reverse.
    resources: Lists<u32>,
    users: Lists<u32>,
    /// For each word, its candidate.
    chosen: Vec<u32>,
    /// For each resource.
    loads: Vec<u32>,
    /// The price of sharing a resource with one other word.
    clash: f32,
}

/// `None` if no open word lies in a house. The model must be all houses.
pub fn new(plan: &Plan, root: &[Mask], seed: u64) -> Option<Negotiation<Choices>> {
    let mut choices = Choices::new(plan, root)?;
    let count = choices.loads.len();
    let mut prices = Prices::new::<Choices>(count, seed);
    let mut order: Vec<usize> = (0..choices.spans.len()).collect();
    order.shuffle(&mut prices.random);
    order.into_iter().for_each(|place| choices.take_cheapest(place, &prices));
    // With two houses a word, beliefs are mostly the quicker way.
    let share = if plan.has_third_houses() { 2.0 } else { 0.5 };
    Some(Negotiation::new(choices, (0..count as u32).collect(), prices, share))
}

impl Choices {
    fn new(plan: &Plan, root: &[Mask]) -> Option<Self> {
        let mut spans = Vec::new();
        let mut candidates = Vec::new();
        let mut first_candidates = vec![0; root.len()];
        let is_open = |word: Word| !bits::is_fixed(root[word as usize]);
        for word in (0..root.len() as Word).filter(|&word| is_open(word) && !plan.houses()[word].is_empty()) {
            let first = candidates.len() as u32;
            let literals = bits::ones(root[word as usize]).map(|bit| Literal { word, values: 1 << bit });
            candidates.extend(literals.map(|literal| (literal, spans.len() as u32)));
            spans.push(first..candidates.len() as u32);
            first_candidates[word as usize] = first;
        }
        let mut users = Lists::default();
        for house in &plan.propagators {
            let Kind::House(required) = house.kind else { continue };
            let scope = &plan.scopes[house.scope];
            let placed = scope.iter().fold(0, |placed, &word| placed | bits::if_fixed(root[word as usize]));
            for value in bits::ones(required & !placed).map(|bit| 1 << bit) {
                let holders = scope.iter().map(|&word| word as usize).filter(|&word| root[word] & value != 0);
                users.push(holders.map(|word| first_candidates[word] + (root[word] & (value - 1)).count_ones()));
            }
        }
        let uses = users.iter().zip(0..).flat_map(|(users, resource)| users.iter().map(move |&user| (user, resource)));
        (users.total_len() > 0).then(|| Self {
            chosen: vec![0; spans.len()],
            loads: vec![0; users.len()],
            clash: FULL_CLASH * candidates.len() as f32 / users.total_len() as f32,
            resources: Lists::grouped(candidates.len(), uses),
            users: users.clone(),
            spans,
            candidates,
        })
    }

    /// The word must hold no resources.
    #[inline]
    fn take_cheapest(&mut self, place: usize, prices: &Prices) {
        let mut cheapest = (f32::INFINITY, 0);
        for candidate in self.spans[place].clone() {
            let price_of = |&resource: &u32| prices.toll(resource) + self.clash * self.loads[resource as usize] as f32;
            let price = self.resources[candidate].iter().map(price_of).sum::<f32>();
            cheapest = std::hint::select_unpredictable(price < cheapest.0, (price, candidate), cheapest);
        }
        self.chosen[place] = cheapest.1;
        for &resource in &self.resources[cheapest.1] {
            self.loads[resource as usize] += 1;
        }
    }
}

impl Assignment for Choices {
    type Choice = u32;

    const TOLL_STEP: f32 = 0.79;
    const TOLL_KEPT: f32 = 0.9;
    const NOISE: f32 = 0.0;
    const HAS_SMALL_REPAIRS: bool = true;
    const GIVES_PHASES: bool = true;

    fn load(&self, resource: u32) -> usize {
        self.loads[resource as usize] as usize
    }

    /// Lets each word that holds the resource choose again, or each that could if none does.
    fn repair(&mut self, resource: u32, prices: &mut Prices) -> u64 {
        let is_unused = self.load(resource) == 0;
        let mut ticks = 1;
        for index in 0..self.users[resource].len() {
            let candidate = self.users[resource][index];
            let place = self.candidates[candidate as usize].1 as usize;
            if is_unused || self.chosen[place] == candidate {
                for &held in &self.resources[self.chosen[place]] {
                    self.loads[held as usize] -= 1;
                }
                self.take_cheapest(place, prices);
                ticks += 1 + self.spans[place].len() as u64 / 3;
            }
        }
        ticks
    }

    fn choices(&self) -> &[u32] {
        &self.chosen
    }

    fn literals(&self, choices: &[u32]) -> Option<Vec<Literal>> {
        Some(choices.iter().map(|&candidate| self.candidates[candidate as usize].0).collect())
    }
}

#[test]
fn it_finds_different_squares_that_keep_the_givens() {
    use crate::filter::LocalSearch;
    use crate::{Config, Model, Var, rules::AtMostOnce};
    const SIDE: usize = 9;
    let mut model = Model::new(0);
    let cells: Vec<Var> = (0..SIDE * SIDE).map(|_| model.variable(0..=SIDE as u16 - 1)).collect();
    let rows = cells.chunks(SIDE).map(<[Var]>::to_vec);
    let columns = (0..SIDE).map(|column| cells[column..].iter().copied().step_by(SIDE).collect());
    let lines: Vec<Vec<Var>> = rows.chain(columns).collect();
    for line in &lines {
        model.add(AtMostOnce::new(line.iter().copied()));
    }
    for at in (0..SIDE * SIDE).step_by(4) {
        model.restrict(cells[at], [((at / SIDE + at) % SIDE) as u16]);
    }
    let (plan, store) = Plan::prepare(model, &Config::default()).unwrap().unwrap();
    let mut search = new(&plan, &store.domains, 0).unwrap();
    let squares = [(); 3].map(|()| search.explore(1 << 22).expect("a solution"));
    assert!(squares[0] != squares[1] && squares[1] != squares[2] && squares[0] != squares[2]);
    for square in squares {
        let value = |cell: &Var| {
            let root = store.domains[cell.index()];
            let chosen = square.iter().find(|literal| literal.word as usize == cell.index());
            chosen.map_or(root, |literal| literal.values)
        };
        assert!(lines.iter().all(|line| bits::once_and_twice(line.iter().map(value)) == ((1 << SIDE) - 1, 0)));
    }
}
