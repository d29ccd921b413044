//! Belief propagation for a path: how likely each number is in each cell.
//!
//! Walks that never turn straight back are counted number by number, forwards and backwards. A cell that many
//! numbers want weighs less with each of them, until every cell is wanted about once.
//!
//! Guessing links instead, or reinforcing beliefs without guessing, stalls a few faults short on bipartite graphs.

use super::LINKED;
use super::trellis::{Place, Step, Trellis};
use crate::bits::Mask;
use crate::filter::Guide;
use crate::search::Random;
use crate::store::Literal;

/// Sweeps from even odds. After them, one sweep for each batch of guesses keeps up.
const FIRST_SWEEPS: u32 = 20;
/// One sweep serves for a guess on one in this many of the open numbers.
const NUMBERS_A_GUESS: usize = 50;
/// Odds are kept within this factor of even, so that they can be subtracted from their totals.
const LONGEST_ODDS: f32 = 1e4;
const TINY: f32 = 1e-30;

/// What is believed of one place.
#[derive(Clone, Copy, Default)]
struct Belief {
    /// Its odds if no other number wanted the cell.
    odds: f32,
    /// A random factor, which makes each fresh start find other walks.
    bias: f32,
    weight: f32,
    /// The weight of the walks that lead to it from the start, and from the end.
    reaching: [f32; 2],
    chance: f32,
}

pub struct Walks {
    places: Vec<Place>,
    at_root: Trellis,
    /// What is left of it in `domains`, which are empty after a fresh start.
    open: Trellis,
    domains: Vec<Mask>,
    beliefs: Vec<Belief>,
    /// For each cell, the sum of its places' odds.
    totals: Vec<f32>,
    /// For each step, the weight of the walks that end with it, from the start and from the end; then a zero.
    along: Vec<[f32; 2]>,
    /// The next guesses, the likeliest last.
    guesses: Vec<(f32, Literal)>,
    random: Random,
}

impl Walks {
    pub fn new(places: Vec<Place>, trellis: Trellis) -> Self {
        let mut walks = Self {
            open: trellis.clone(),
            domains: Vec::new(),
            beliefs: vec![Belief::default(); places.len()],
            totals: vec![0.0; trellis.places.len()],
            along: vec![[0.0; 2]; trellis.steps.total_len() + 1],
            guesses: Vec::new(),
            random: Random::new(Some(0)),
            at_root: trellis,
            places,
        };
        walks.forget();
        walks
    }

    fn keep_possible(&mut self, domains: &[Mask]) {
        let possible = |place: u32| {
            let Place { word, bit, .. } = self.places[place as usize];
            domains[word as usize] >> bit & 1 == 1
        };
        self.open.places.retain(|&place| possible(place));
        self.open.steps.retain(|&Step { id, from, to, link, .. }| {
            self.along[id as usize] = [0.0; 2];
            possible(from) & possible(to) & (domains[link as usize] & LINKED != 0)
        });
    }

    fn weigh(&mut self) {
        let open =
            || self.open.places.iter().flatten().map(|&at| (at as usize, self.places[at as usize].cell as usize));
        self.totals.fill(0.0);
        open().for_each(|(place, cell)| self.totals[cell] += self.beliefs[place].odds);
        for (place, cell) in open() {
            let belief = &mut self.beliefs[place];
            let total = self.totals[cell];
            belief.weight = belief.bias / (total - belief.odds).max(total / LONGEST_ODDS);
            belief.reaching = [0.0; 2];
        }
    }

    /// Counts walks from the start (0) or from the end (1), scaling each number's to a sum of one.
    fn count<const WAY: usize>(&mut self) {
        let beliefs = &mut self.beliefs;
        let last = self.open.steps.len() as u32;
        // The number that lies so many steps along this way.
        let number_at = |steps: u32| if WAY == 0 { steps } else { last - steps };
        for &place in &self.open.places[number_at(0)] {
            beliefs[place as usize].reaching[WAY] = 1.0;
        }
        for index in 0..last {
            let number = number_at(index);
            let next_number = number_at(index + 1);
            let leaving = self.open.places[number].iter().map(|&place| &beliefs[place as usize]);
            let scale = 1.0 / leaving.map(|belief| belief.reaching[WAY] * belief.weight).sum::<f32>().max(TINY);
            let steps = &self.open.steps[number.min(next_number)];
            if steps.is_empty() {
                // Two settled numbers have no link between them, and the walks start afresh.
                for &place in &self.open.places[next_number] {
                    beliefs[place as usize].reaching[WAY] = 1.0;
                }
            }
            for step in steps {
                let [from, to] = if WAY == 0 { [step.from, step.to] } else { [step.to, step.from] };
                let from = beliefs[from as usize];
                let onward = from.reaching[WAY] - self.along[step.undone[WAY] as usize][WAY];
                // The floor keeps rounding from ruling a step out for good.
                let weight = (onward * from.weight * scale).max(1e-12);
                self.along[step.id as usize][WAY] = weight;
                beliefs[to as usize].reaching[WAY] += weight;
            }
        }
    }

    /// Moves the odds half way to what the walks say; all the way makes them swing.
    fn update(&mut self) {
        let through = |belief: &Belief| belief.reaching[0] * belief.reaching[1];
        for places in self.open.places.iter() {
            let weights = places.iter().map(|&place| &self.beliefs[place as usize]);
            let total = weights.map(|belief| through(belief) * belief.weight).sum::<f32>().max(TINY);
            for &place in places {
                let belief = &mut self.beliefs[place as usize];
                belief.chance = through(belief) * belief.weight / total;
                let odds = through(belief) * belief.bias / total / (1.0 - belief.chance).max(1.0 / LONGEST_ODDS);
                belief.odds = (belief.odds + odds.clamp(0.01 / LONGEST_ODDS, LONGEST_ODDS)) / 2.0;
            }
        }
    }

    fn rank(&mut self) {
        let open = self.open.places.iter().filter(|places| places.len() > 1);
        self.guesses.clear();
        self.guesses.extend(open.clone().flatten().map(|&place| {
            let Place { word, bit, .. } = self.places[place as usize];
            (self.beliefs[place as usize].chance, Literal { word, values: 1 << bit })
        }));
        let kept = 1 + open.count() / NUMBERS_A_GUESS;
        if kept < self.guesses.len() {
            self.guesses.select_nth_unstable_by(kept, |a, b| b.0.total_cmp(&a.0));
            self.guesses.truncate(kept);
        }
        self.guesses.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    fn next_guess(&mut self, domains: &[Mask]) -> Option<Literal> {
        std::iter::from_fn(|| self.guesses.pop()).map(|(_, guess)| guess).find(|guess| guess.is_undecided(domains))
    }
}

impl Guide for Walks {
    fn likeliest(&mut self, domains: &[Mask], ticks: &mut u64) -> Option<Literal> {
        let fresh = self.domains.is_empty();
        *ticks += domains.len() as u64 / 64;
        if fresh || domains.iter().zip(&self.domains).any(|(now, before)| now & !before != 0) {
            self.open.clone_from(&self.at_root);
            *ticks += self.along.len() as u64 / 4;
        } else if let Some(guess) = self.next_guess(domains) {
            return Some(guess);
        }
        domains.clone_into(&mut self.domains);
        self.keep_possible(domains);
        for _ in 0..if fresh { FIRST_SWEEPS } else { 1 } {
            self.weigh();
            self.count::<0>();
            self.count::<1>();
            self.update();
            *ticks += self.open.steps.total_len() as u64 / 2;
        }
        self.rank();
        self.next_guess(domains)
    }

    fn forget(&mut self) {
        self.domains.clear();
        self.beliefs.fill_with(|| Belief { odds: 0.1, bias: 1.0 + self.random.jitter() / 2.0, ..Belief::default() });
    }
}
