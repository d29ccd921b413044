//! Belief propagation over houses: a guess at how likely each value is, to steer towards a solution.
//!
//! It takes turns with activity.

use crate::bits::{self, Mask};
use crate::filter::Guide;
use crate::lists::Lists;
use crate::plan::Plan;
use crate::store::{Literal, Word};

/// Odds are kept within this factor of even, so that sums can be updated by subtraction.
const LONGEST_ODDS: f64 = 1e7;
/// Passes over the words before each decision.
const SWEEPS: u64 = 3;

/// A value that a word can still take.
#[derive(Clone, Copy)]
struct Candidate {
    word: Word,
    bit: u32,
    /// Where its entries in [`Beliefs::odds`] start.
    first_odds: u32,
}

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
    /// The model must be all houses, since beliefs that ignore a rule mislead.
    pub fn new(plan: &Plan, root: &[Mask]) -> Self {
        let all_houses = plan.propagators.iter().filter(|propagator| !propagator.is_implied());
        let totals = vec![0.0; 64 * all_houses.clone().count()];
        let members = all_houses
            .zip(0..)
            .flat_map(|(house, index)| plan.scopes[house.scope].iter().map(move |&word| (word, 64 * index)));
        let houses = Lists::grouped(root.len(), members);
        let mut words = Vec::new();
        let mut odds_len = 0;
        for (&domain, word) in root.iter().zip(0..) {
            if !bits::is_fixed(domain) && !houses[word].is_empty() {
                words.push((word, odds_len));
                odds_len += domain.count_ones() as usize * houses[word].len();
            }
        }
        Self { words, houses, root: root.to_vec(), odds: vec![0.25; odds_len], totals }
    }

    /// Lists the values left to open words, word by word, and sums their odds into `totals`.
    fn list_candidates(&mut self, domains: &[Mask]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        self.totals.fill(0.0);
        for &(word, start) in self.words.iter().filter(|&&(word, _)| !bits::is_fixed(domains[word as usize])) {
            let houses = &self.houses[word];
            for (bit, first_odds) in bits::ones(self.root[word as usize]).zip((start..).step_by(houses.len())) {
                if domains[word as usize] >> bit & 1 == 1 {
                    candidates.push(Candidate { word, bit: bit as u32, first_odds: first_odds as u32 });
                    for (&house, odds) in houses.iter().zip(&self.odds[first_odds..]) {
                        self.totals[house as usize + bit] += odds;
                    }
                }
            }
        }
        candidates
    }

    /// Updates the odds of one word's values, and returns the likeliest with its probability.
    fn update(&mut self, candidates: &[Candidate]) -> (f64, Literal) {
        let word = candidates[0].word;
        let houses = &self.houses[word];
        // The odds that another word of a house takes the value.
        let rivals = |total: f64, own: f64| (total - own).max(1.0 / LONGEST_ODDS);
        let mut weights = [0.0; 64];
        let mut sum = 0.0;
        let mut best = (0.0, candidates[0].bit);
        for (&Candidate { bit, first_odds, .. }, weight) in candidates.iter().zip(&mut weights) {
            let each = houses.iter().zip(&self.odds[first_odds as usize..]);
            let against: f64 = each.map(|(&house, &own)| rivals(self.totals[(house + bit) as usize], own)).product();
            *weight = 1.0 / against;
            sum += *weight;
            if *weight > best.0 {
                best = (*weight, bit);
            }
        }
        for (&Candidate { bit, first_odds, .. }, &weight) in candidates.iter().zip(&weights) {
            let against_other_values = weight / (sum - weight).max(sum / LONGEST_ODDS);
            for (&house, own) in houses.iter().zip(&mut self.odds[first_odds as usize..]) {
                let total = &mut self.totals[(house + bit) as usize];
                let odds = (against_other_values * rivals(*total, *own)).min(LONGEST_ODDS);
                *total += odds - *own;
                *own = odds;
            }
        }
        let (weight, bit) = best;
        (weight / sum, Literal { word, values: 1 << bit })
    }
}

impl Guide for Beliefs {
    /// The odds carry over from the last call, so a few sweeps will do.
    fn likeliest(&mut self, domains: &[Mask], ticks: &mut u64) -> Option<Literal> {
        let candidates = self.list_candidates(domains);
        *ticks += (1 + SWEEPS) * candidates.len() as u64 / 2;
        let mut best = None;
        for _ in 0..SWEEPS {
            let words = candidates.chunk_by(|a, b| a.word == b.word);
            best = words.map(|candidates| self.update(candidates)).max_by(|a, b| a.0.total_cmp(&b.0));
        }
        best.map(|(_, literal)| literal)
    }
}
