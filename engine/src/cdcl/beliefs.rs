//! Belief propagation over houses: a guess at how likely each value is, to steer towards a solution.

use crate::bits::{self, Mask};
use crate::filter::Guide;
use crate::lists::Lists;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Literal, Word};

/// Odds are kept within this factor of even, so that sums can be updated by subtraction.
const LONGEST_ODDS: f64 = 1e7;
/// Passes over the words before each decision.
const SWEEPS: u64 = 3;

pub struct Beliefs {
    /// The words that are in some house and open at the root, each with where its odds start.
    words: Vec<(Word, usize)>,
    /// For each word, where the totals of each of its houses start.
    houses: Lists<u32>,
    root: Vec<Mask>,
    /// For each word, value and house, the odds that the word takes the value, leaving that house out of account.
    odds: Vec<f64>,
    /// For each house and value, the sum of its words' odds.
    totals: Vec<f64>,
}

impl Beliefs {
    /// Whether the model is all houses, since beliefs that ignore a rule mislead.
    pub fn suit(plan: &Plan) -> bool {
        let mut rules = plan.propagators.iter().filter(|propagator| !propagator.is_implied());
        rules.all(|propagator| matches!(propagator.kind, Kind::House(_)))
    }

    pub fn new(plan: &Plan, root: &[Mask]) -> Self {
        let houses = plan.propagators.iter().filter(|propagator| !propagator.is_implied());
        let count = houses.clone().count();
        let members = houses
            .zip(0..)
            .flat_map(|(house, index)| plan.scopes[house.scope].iter().map(move |&word| (word, 64 * index)));
        let (houses, mut words, mut len) = (Lists::grouped(root.len(), members), Vec::new(), 0);
        for word in
            (0..root.len() as Word).filter(|&word| !bits::is_fixed(root[word as usize]) && !houses[word].is_empty())
        {
            words.push((word, len));
            len += root[word as usize].count_ones() as usize * houses[word].len();
        }
        Self { words, houses, root: root.to_vec(), odds: vec![0.25; len], totals: vec![0.0; 64 * count] }
    }

    /// Updates the odds of one word's values, and returns the likeliest with its probability.
    fn update(&mut self, values: &[(Word, u32, u32)]) -> (f64, Literal) {
        let (word, mut weights, mut sum, mut best) = (values[0].0, [0.0; 64], 0.0, (0.0, values[0].1));
        let houses = &self.houses[word];
        let rivals = |total: f64, own: f64| (total - own).max(1.0 / LONGEST_ODDS);
        for (&(_, bit, place), weight) in values.iter().zip(&mut weights) {
            let each = houses.iter().zip(&self.odds[place as usize..]);
            *weight =
                1.0 / each.map(|(&house, &own)| rivals(self.totals[(house + bit) as usize], own)).product::<f64>();
            sum += *weight;
            best = if *weight > best.0 { (*weight, bit) } else { best };
        }

        for (&(_, bit, place), &weight) in values.iter().zip(&weights) {
            let against_others = weight / (sum - weight).max(sum / LONGEST_ODDS);
            for (&house, own) in houses.iter().zip(&mut self.odds[place as usize..]) {
                let total = &mut self.totals[(house + bit) as usize];
                let odds = (against_others * rivals(*total, *own)).min(LONGEST_ODDS);
                *total += odds - std::mem::replace(own, odds);
            }
        }
        (best.0 / sum, Literal { word, values: 1 << best.1 })
    }
}

impl Guide for Beliefs {
    /// The odds carry over from the last call, so a few sweeps will do.
    fn likeliest(&mut self, domains: &[Mask], ticks: &mut u64) -> Option<Literal> {
        let mut open = Vec::new();
        self.totals.fill(0.0);
        for &(word, start) in self.words.iter().filter(|&&(word, _)| !bits::is_fixed(domains[word as usize])) {
            let houses = &self.houses[word];
            for (bit, place) in bits::ones(self.root[word as usize]).zip((start..).step_by(houses.len())) {
                if domains[word as usize] >> bit & 1 == 1 {
                    open.push((word, bit as u32, place as u32));
                    houses
                        .iter()
                        .zip(&self.odds[place..])
                        .for_each(|(&house, odds)| self.totals[house as usize + bit] += odds);
                }
            }
        }
        *ticks += (1 + SWEEPS) * open.len() as u64 / 2;
        let mut best = None;
        for _ in 0..SWEEPS {
            best =
                open.chunk_by(|a, b| a.0 == b.0).map(|values| self.update(values)).max_by(|a, b| a.0.total_cmp(&b.0));
        }
        best.map(|(_, literal)| literal)
    }
}
