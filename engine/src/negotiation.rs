//! Local search by negotiated congestion, as routers of circuits do it (McMurchie and Ebeling's PathFinder).
//!
//! An assignment keeps some of the rules at all times. The others ask that each of some resources is used exactly once,
//! and a resource that is not is a *fault*. An overused resource gets dearer and an unused one cheaper, and the
//! assignment around each fault is redone the cheapest way, until no fault is left.

use crate::filter::LocalSearch;
use crate::store::Literal;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use std::collections::HashSet;
use std::hash::Hash;

/// A toll that breaks up a solution, so that the search goes on to another.
const KICK: f32 = 2.0;

/// What a negotiation improves. Tolls are on a scale where sharing a resource with another user costs 1.
pub trait Assignment: Send {
    type Choice: Clone + Eq + Hash + Send;

    /// How much a lone fault changes its toll in a round.
    const TOLL_STEP: f32;
    /// What is left of a toll after a round.
    const TOLL_KEPT: f32;
    /// The greatest random part of a price, which breaks ties.
    const NOISE: f32;
    /// If so, a repair mostly just moves a fault. Each is then tolled, and not only those that a repair leaves.
    const HAS_SMALL_REPAIRS: bool;
    /// Whether an assignment with a few faults is a good place for CDCL to start from.
    const GIVES_PHASES: bool;

    /// How many users a resource has.
    fn load(&self, resource: u32) -> usize;

    /// Redoes some of the assignment around a resource, the cheapest way. Returns the ticks that it took.
    fn repair(&mut self, resource: u32, prices: &mut Prices) -> u64;

    /// What tells one assignment from another.
    fn choices(&self) -> &[Self::Choice];

    /// The decisions that lead to the assignment with these choices.
    fn literals(&self, choices: &[Self::Choice]) -> Option<Vec<Literal>>;
}

pub struct Prices {
    tolls: Vec<f32>,
    noise: f32,
    pub random: Pcg32,
}

impl Prices {
    /// No tolls yet, for resources numbered below `count`.
    pub fn new<A: Assignment>(count: usize, seed: u64) -> Self {
        Self { tolls: vec![0.0; count], noise: A::NOISE, random: Pcg32::seed_from_u64(seed) }
    }

    #[inline(always)]
    pub fn of(&mut self, resource: usize, is_taken: bool) -> f32 {
        self.tolls[resource] + f32::from(is_taken) + self.noise * self.random.random::<f32>()
    }

    #[inline(always)]
    pub fn toll(&self, resource: u32) -> f32 {
        self.tolls[resource as usize]
    }

    fn charge(&mut self, resource: u32, step: f32, load: usize) {
        self.tolls[resource as usize] += step * (load as f32 - 1.0);
    }
}

pub struct Negotiation<A: Assignment> {
    assignment: A,
    /// The resources that must each have one user.
    resources: Vec<u32>,
    prices: Prices,
    faults: Vec<u32>,
    /// The solutions that it has handed out.
    found: HashSet<Vec<A::Choice>>,
    /// The choices with the fewest faults since they were last asked for, and how many those are.
    nearest: Vec<A::Choice>,
    fewest_faults: usize,
    share: f32,
}

impl<A: Assignment> Negotiation<A> {
    pub fn new(assignment: A, resources: Vec<u32>, prices: Prices, share: f32) -> Self {
        Self {
            assignment,
            resources,
            prices,
            faults: Vec::new(),
            found: HashSet::new(),
            nearest: Vec::new(),
            fewest_faults: usize::MAX,
            share,
        }
    }

    /// One round: a repair and a new toll at each fault. Returns the ticks that it took.
    fn repair_faults(&mut self) -> u64 {
        // Scaled down when there are many faults, so that the changes of one round do not pile up.
        let step = A::TOLL_STEP / (self.faults.len() as f32).sqrt().sqrt();
        for toll in &mut self.prices.tolls {
            *toll *= A::TOLL_KEPT;
        }
        let mut ticks = 0;
        if A::HAS_SMALL_REPAIRS {
            for &resource in &self.faults {
                self.prices.charge(resource, step, self.assignment.load(resource));
            }
        }
        for &resource in &self.faults {
            if A::HAS_SMALL_REPAIRS {
                ticks += self.assignment.repair(resource, &mut self.prices);
            } else if self.assignment.load(resource) != 1 {
                ticks += self.assignment.repair(resource, &mut self.prices);
                self.prices.charge(resource, step, self.assignment.load(resource));
            }
        }
        ticks
    }
}

impl<A: Assignment> LocalSearch for Negotiation<A> {
    fn explore(&mut self, ticks: u64) -> Option<Vec<Literal>> {
        let mut spent = 0;
        while spent < ticks {
            spent += 1 + self.resources.len() as u64 / 16;
            self.faults.clear();
            self.faults.extend(self.resources.iter().filter(|&&resource| self.assignment.load(resource) != 1));
            if !self.faults.is_empty() {
                if A::GIVES_PHASES && self.faults.len() <= self.fewest_faults {
                    self.fewest_faults = self.faults.len();
                    self.assignment.choices().clone_into(&mut self.nearest);
                }
                spent += self.repair_faults();
            } else if self.found.contains(self.assignment.choices()) {
                let resource = *self.resources.choose(&mut self.prices.random)?;
                self.prices.tolls[resource as usize] += KICK;
                spent += self.assignment.repair(resource, &mut self.prices);
            } else {
                self.found.insert(self.assignment.choices().to_vec());
                return self.assignment.literals(self.assignment.choices());
            }
        }
        None
    }

    fn take_nearest(&mut self) -> Option<Vec<Literal>> {
        let is_known = std::mem::replace(&mut self.fewest_faults, usize::MAX) != usize::MAX;
        is_known.then(|| self.assignment.literals(&self.nearest))?
    }

    fn share(&self) -> f32 {
        self.share
    }
}
