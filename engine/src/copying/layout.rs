//! Where a small model's domains lie on a [`Board`], and what each word bears on.

use super::words::{MOST_WORDS, Words};
use super::{Board, FEW_VECTORS, LANES, MOST_VECTORS, SLOTS, houses};
use crate::Heuristic;
use crate::bits::Mask;
use crate::filter::Cost;
use crate::lists::Lists;
use crate::model::{Kind, Model};
use crate::plan::Plan;
use crate::rules::PairTable;
use crate::store::{Conflict, Store};

/// The agenda is one number, with a bit for each filter.
const MOST_FILTERS: usize = 128;
/// A word has room for the houses of a Sudoku. Any more are kept apart.
const USUAL_HOUSES: usize = 3;

/// One way of a table of pairs, from a word to its partner.
#[derive(Clone, Copy, Default)]
pub struct Arc {
    /// For each value of the partner, the values of the word that go with it.
    pub supports: [u16; LANES],
    pub partner: u8,
}

/// A word's place in one of its houses.
#[derive(Clone, Copy)]
pub struct Membership {
    /// The slot that repeats its domain.
    pub copy: u16,
    /// The slot of the values that the house has yet to place.
    pub missing: u16,
}

impl Default for Membership {
    /// Nothing reads the last slot.
    fn default() -> Self {
        Self { copy: SLOTS as u16 - 1, missing: SLOTS as u16 - 1 }
    }
}

/// What one word bears on.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The words that must differ from it.
    pub peers: Words,
    /// The filters that read it.
    pub wakes: u128,
    pub memberships: [Membership; USUAL_HOUSES],
}

pub struct House {
    /// Its list in [`Plan::scopes`].
    pub scope: u32,
    pub words: Words,
}

#[derive(Default)]
pub struct Layout {
    /// How many vectors the domains take. The houses come after them.
    pub vectors: usize,
    /// The slots in use, as they are at the first fixpoint.
    pub root: Vec<u16>,
    pub cells: Vec<Cell>,
    /// For each word.
    pub arcs: Lists<Arc>,
    /// The words that have arcs, and those that other filters read.
    pub paired: Words,
    pub filtered: Words,
    /// The numbers among the propagators of the filters that are no tables of pairs.
    pub filters: Vec<u32>,
    /// The filters that take turns with the houses, those that wait for them, and those that may be skipped.
    pub cheap: u128,
    pub costly: u128,
    pub optional: u128,
    pub scratch_len: usize,
    pub houses: Vec<House>,
    /// The vectors that each sixteen houses take.
    pub house_rows: usize,
    /// Each word's fourth house, then each word's fifth, and so on.
    pub more_memberships: Vec<[Membership; MOST_WORDS]>,
    /// For each sixteen houses, a bit for each in which a value's places can have a peer in common outside it.
    pub pointing: Vec<u32>,
    pub uses_required: bool,
}

fn fits_lane(values: Mask) -> bool {
    values <= u16::MAX.into()
}

impl Layout {
    /// Whether a board can hold the model. It has no trail, which global rules follow.
    pub fn suits(model: &Model) -> bool {
        let is_plain = model.auxiliary.is_empty() && model.positional.is_empty();
        let values = || model.domains.iter().fold(0, |all, domain| all | domain);
        if !is_plain || model.domains.len() > MOST_WORDS || !fits_lane(values()) {
            return false;
        }
        let mut filters = 0;
        let mut houses = 0usize;
        let mut longest = 0;
        for (kind, scope) in model.kinds.iter().zip(model.scopes.iter()) {
            match kind {
                Kind::House(required) if fits_lane(*required) && Words::of(scope).len() == scope.len() => {
                    houses += 1;
                    longest = longest.max(scope.len());
                }
                Kind::Filter(filter) => filters += usize::from(filter.as_pairs().is_none()),
                Kind::House(_) | Kind::Global(_) => return false,
            }
        }
        let house_slots = houses.next_multiple_of(LANES) * (houses::FIRST_PLACE + longest);
        filters <= MOST_FILTERS && MOST_WORDS + house_slots < SLOTS
    }

    /// Lays out a model that it [suits](Self::suits), and takes the store to the first fixpoint.
    pub fn start(plan: &Plan, store: &mut Store) -> Result<Self, Conflict> {
        let words = store.domains.len();
        let mut layout = Self {
            vectors: if words <= FEW_VECTORS * LANES { FEW_VECTORS } else { MOST_VECTORS },
            cells: vec![Cell::default(); words],
            scratch_len: store.scratch.len().max(words),
            uses_required: plan.config.uses(Heuristic::RequiredValues),
            ..Self::default()
        };
        layout.find_peers(plan);
        layout.place_filters(plan);
        layout.place_houses(plan);
        layout.root.iter_mut().zip(&store.domains).for_each(|(slot, &domain)| *slot = domain as u16);
        layout.root = match layout.vectors {
            FEW_VECTORS => Board::<FEW_VECTORS>::new(plan, &layout).first_fixpoint(&mut store.ticks)?,
            _ => Board::<MOST_VECTORS>::new(plan, &layout).first_fixpoint(&mut store.ticks)?,
        };
        store.domains.iter_mut().zip(layout.root()).for_each(|(domain, left)| *domain = left);
        Ok(layout)
    }

    /// The domains at the first fixpoint.
    pub fn root(&self) -> impl Iterator<Item = Mask> {
        self.root[..self.cells.len()].iter().map(|&domain| domain.into())
    }

    fn find_peers(&mut self, plan: &Plan) {
        for group in plan.groups.iter() {
            let members = Words::of(group);
            group.iter().for_each(|&word| self.cells[word as usize].peers |= members);
        }
        self.cells.iter_mut().zip(0..).for_each(|(cell, word)| cell.peers = cell.peers & !Words::of(&[word]));
    }

    fn place_filters(&mut self, plan: &Plan) {
        let mut tables = Vec::new();
        for (propagator, id) in plan.propagators.iter().zip(0..) {
            let Kind::Filter(filter) = &propagator.kind else { continue };
            let scope = &plan.scopes[propagator.scope];
            if let Some(table) = filter.as_pairs() {
                tables.push((table, scope[0], scope[1]));
                self.paired |= Words::of(scope);
                continue;
            }
            let bit = 1 << self.filters.len();
            self.filters.push(id);
            self.filtered |= Words::of(scope);
            scope.iter().for_each(|&word| self.cells[word as usize].wakes |= bit);
            match propagator.cost {
                Cost::Low | Cost::Medium => self.cheap |= bit,
                Cost::High | Cost::Implied => self.costly |= bit,
                Cost::Optional => self.optional |= bit,
            }
        }
        self.arcs = Lists::filled(self.cells.len(), |arcs| {
            for &(&PairTable { rows }, first, second) in &tables {
                arcs.push(first, Arc { supports: rows[1], partner: second as u8 });
                arcs.push(second, Arc { supports: rows[0], partner: first as u8 });
            }
        });
    }

    fn place_houses(&mut self, plan: &Plan) {
        let houses = plan.propagators.iter().filter_map(|propagator| match propagator.kind {
            Kind::House(required) => Some((propagator.scope, required as u16)),
            _ => None,
        });
        let count = houses.clone().count();
        let longest = houses.clone().map(|(scope, _)| plan.scopes[scope].len()).max().unwrap_or(0);
        self.house_rows = houses::FIRST_PLACE + longest;
        self.houses.reserve(count);
        self.pointing = vec![0; count.div_ceil(LANES)];
        self.root = vec![0; LANES * (self.vectors + self.pointing.len() * self.house_rows)];
        let mut joined = [0u16; MOST_WORDS];
        for (index, (scope, required)) in houses.enumerate() {
            let missing = LANES * (self.vectors + index / LANES * self.house_rows) + index % LANES;
            self.root[missing] = required;
            // No value has been looked at with two places or with three.
            self.root[missing + LANES * houses::POINTED] = u16::MAX;
            for (place, &word) in plan.scopes[scope].iter().enumerate() {
                let copy = missing + LANES * (houses::FIRST_PLACE + place);
                *self.membership(word as usize, joined[word as usize].into()) =
                    Membership { copy: copy as u16, missing: missing as u16 };
                joined[word as usize] += 1;
            }
            let house = House { scope, words: Words::of(&plan.scopes[scope]) };
            if plan.config.uses(Heuristic::LockedCandidates) && self.can_point(&house, plan) {
                self.pointing[index / LANES] |= 1 << (index % LANES);
            }
            self.houses.push(house);
        }
    }

    fn membership(&mut self, word: usize, number: usize) -> &mut Membership {
        let Some(beyond) = number.checked_sub(USUAL_HOUSES) else { return &mut self.cells[word].memberships[number] };
        if beyond == self.more_memberships.len() {
            self.more_memberships.push([Membership::default(); MOST_WORDS]);
        }
        &mut self.more_memberships[beyond][word]
    }

    fn can_point(&self, house: &House, plan: &Plan) -> bool {
        let mut seen = Words::default();
        plan.scopes[house.scope].iter().any(|&word| {
            let outside = self.cells[word as usize].peers & !house.words;
            let is_shared = seen & outside != Words::default();
            seen |= outside;
            is_shared
        })
    }
}
