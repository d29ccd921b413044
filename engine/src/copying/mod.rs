//! Propagation for depth-first search of a small model, with no trail.
//!
//! Each domain is one 16-bit lane, so a few vector instructions take a value from all of a word's peers. A guess copies
//! the lanes, and backtracking copies them back. It runs the same filters as [`Store`](crate::store::Store) does.

mod filters;
mod houses;
mod layout;
mod search;
mod words;

pub use layout::Layout;

use crate::Heuristic;
use crate::bits::{self, Mask};
use crate::plan::Plan;
use crate::rules::PairTable;
use crate::store::{Conflict, Word};
use filters::Call;
use layout::{Cell, Membership};
use wide::{bytemuck, u16x16};
use words::{MOST_WORDS, Words};

const LANES: usize = 16;
const SLOTS: usize = 2048;
/// The two sizes of board, in vectors of domains. The smaller holds a 9x9 grid.
pub const FEW_VECTORS: usize = 6;
pub const MOST_VECTORS: usize = MOST_WORDS / LANES;

/// The domains of the words, and then the rows of the houses.
#[repr(align(32))]
struct Slots([u16; SLOTS]);

impl Slots {
    #[inline(always)]
    fn domain(&self, word: u8) -> u16 {
        self.0[usize::from(word)]
    }

    #[inline(always)]
    fn at(&mut self, slot: u16) -> &mut u16 {
        &mut self.0[usize::from(slot) % SLOTS]
    }

    #[inline(always)]
    fn vectors(&self) -> &[u16x16; SLOTS / LANES] {
        bytemuck::cast_ref(&self.0)
    }

    #[inline(always)]
    fn vectors_mut(&mut self) -> &mut [u16x16; SLOTS / LANES] {
        bytemuck::cast_mut(&mut self.0)
    }
}

#[derive(Clone, Copy)]
enum Failure<'a> {
    Emptied(Word),
    /// The rule's scope.
    Rule(&'a [Word]),
}

/// `V` is the number of vectors that the domains take.
pub struct Board<'a, const V: usize> {
    plan: &'a Plan,
    layout: &'a Layout,
    cells: &'a [Cell],
    slots: Slots,
    /// The slots in use at the start of each level, end to end.
    copies: Vec<u16>,
    level: u32,
    /// The words that have been fixed or emptied, and whose peers have yet to hear of it.
    fresh: Words,
    /// Those that have been fixed since the last assumption, and whose peers have heard.
    fixed: Words,
    /// For each word, the values that it is about to lose.
    losses: [u16x16; V],
    has_losses: bool,
    /// The words that have changed since their partners in tables of pairs last heard of them.
    moved: Words,
    /// The words that have changed since the rows of the houses were last brought up to date.
    stale: Words,
    /// The filters that must run, and those after the one that ran last.
    agenda: u128,
    turn: u128,
    calls: Vec<Call<'a>>,
    /// The filters whose required values are yet to leave their common peers.
    requiring: u128,
    /// Whether optional filters may be skipped.
    backs_off: bool,
    failure: Failure<'a>,
    scratch: Vec<Mask>,
    ticks: u64,
}

impl<'a, const V: usize> Board<'a, V> {
    /// A board at the first fixpoint.
    pub fn new(plan: &'a Plan, layout: &'a Layout) -> Self {
        let mut board = Self {
            plan,
            layout,
            cells: &layout.cells,
            slots: Slots([0; SLOTS]),
            copies: Vec::new(),
            level: 0,
            fresh: Words::default(),
            fixed: Words::default(),
            losses: [u16x16::ZERO; V],
            has_losses: false,
            moved: Words::default(),
            stale: Words::default(),
            agenda: 0,
            turn: 0,
            calls: layout.filters.iter().filter_map(|&id| Call::new(plan, id)).collect(),
            requiring: 0,
            backs_off: plan.config.uses(Heuristic::Backoff),
            failure: Failure::Emptied(0),
            scratch: vec![0; layout.scratch_len],
            ticks: 0,
        };
        board.slots.0[..layout.root.len()].copy_from_slice(&layout.root);
        board
    }

    /// Runs every rule, and returns the slots in use.
    fn first_fixpoint(&mut self, ticks: &mut u64) -> Result<Vec<u16>, Conflict> {
        self.notice(Words::of_lanes::<V>(|vector| self.slots.vectors()[vector]));
        // A rule of no words is woken by none.
        self.agenda = self.layout.cheap | self.layout.costly | self.layout.optional;
        self.backs_off = false;
        self.propagate()?;
        *ticks += self.ticks;
        Ok(self.slots.0[..self.layout.root.len()].to_vec())
    }

    /// Cheaper steps come first, but the cheap filters and the houses take turns.
    fn propagate(&mut self) -> Result<(), Conflict> {
        let layout = self.layout;
        let mut has_pointed = false;
        loop {
            self.settle()?;
            let class = if self.agenda & layout.cheap & self.turn != 0 {
                layout.cheap
            } else if !self.stale.is_empty::<V>() {
                has_pointed = false;
                self.turn = u128::MAX;
                self.place_hidden_singles()?;
                continue;
            } else if self.agenda & layout.cheap != 0 {
                layout.cheap
            } else if self.agenda & layout.costly != 0 {
                layout.costly
            } else if !has_pointed || self.requiring != 0 {
                has_pointed = true;
                self.take_locked_candidates();
                continue;
            } else if self.agenda != 0 {
                layout.optional
            } else {
                return Ok(());
            };
            self.run_next(class)?;
        }
    }

    #[inline(never)]
    fn take_locked_candidates(&mut self) {
        if self.requiring != 0 {
            self.clear_common_peers();
        }
        self.point();
        if self.has_losses {
            self.take_losses();
        }
    }

    /// Takes the values of fixed words from their peers, and follows the tables of pairs.
    #[inline(always)]
    fn settle(&mut self) -> Result<(), Conflict> {
        loop {
            if !self.fresh.is_empty::<V>() {
                self.clear_peers()?;
            } else if !(self.moved & self.layout.paired).is_empty::<V>() {
                self.follow_arcs();
            } else {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn for_each_membership(&mut self, word: u8, visit: impl Fn(&mut Slots, Membership)) {
        for membership in self.cells[usize::from(word)].memberships {
            visit(&mut self.slots, membership);
        }
        for more in &self.layout.more_memberships {
            visit(&mut self.slots, more[usize::from(word)]);
        }
    }

    #[inline(never)]
    fn clear_peers(&mut self) -> Result<(), Conflict> {
        let fresh = std::mem::take(&mut self.fresh);
        self.fixed |= fresh;
        let mut emptied = None;
        fresh.for_each::<V>(|word| {
            let value = self.slots.domain(word);
            emptied = if value == 0 { Some(word) } else { emptied };
            self.for_each_membership(word, |slots, membership| *slots.at(membership.missing) &= !value);
            self.take_later(&self.cells[usize::from(word)].peers, value);
        });
        if let Some(word) = emptied {
            return Err(self.fail(Failure::Emptied(word.into())));
        }
        self.take_losses();
        Ok(())
    }

    #[inline(always)]
    fn take_later(&mut self, words: &Words, values: u16) {
        for vector in 0..V {
            self.losses[vector] |= words.lanes(vector) & u16x16::splat(values);
        }
        self.has_losses = true;
    }

    #[inline(never)]
    fn take_losses(&mut self) {
        self.has_losses = false;
        self.ticks += V as u64 / 2;
        let changed = Words::of_lanes::<V>(|vector| {
            let domains = &mut self.slots.vectors_mut()[vector];
            let lost = *domains & std::mem::take(&mut self.losses[vector]);
            *domains ^= lost;
            lost
        });
        self.notice(changed);
    }

    #[inline(never)]
    fn follow_arcs(&mut self) {
        let layout = self.layout;
        (std::mem::take(&mut self.moved) & layout.paired).for_each::<V>(|word| {
            let domain = self.slots.domain(word);
            self.ticks += 1;
            for arc in &layout.arcs[word.into()] {
                self.remove(arc.partner, !PairTable::supported(&arc.supports, domain));
            }
        });
    }

    /// Passes on that some words have changed. If one is empty, [`Self::clear_peers`] will find out.
    #[inline(always)]
    fn notice(&mut self, changed: Words) {
        let open = Words::of_lanes::<V>(|vector| {
            let domains = self.slots.vectors()[vector];
            domains & (domains - u16x16::ONE)
        });
        self.fresh |= changed & !open;
        self.moved |= changed;
        self.stale |= changed;
        let mut agenda = self.agenda;
        (changed & self.layout.filtered).for_each::<V>(|word| agenda |= self.cells[usize::from(word)].wakes);
        self.agenda = agenda;
    }

    #[inline(always)]
    fn remove(&mut self, word: u8, values: u16) {
        let domain = self.slots.at(word.into());
        if *domain & values == 0 {
            return;
        }
        *domain &= !values;
        let is_fixed = bits::is_fixed((*domain).into());
        let own = Words::only::<V>(word);
        self.fresh.add::<V>(std::hint::select_unpredictable(is_fixed, own, Words::default()));
        self.moved.add::<V>(own);
        self.stale.add::<V>(own);
        self.agenda |= self.cells[usize::from(word)].wakes;
    }

    #[inline(always)]
    fn keep(&mut self, word: u8, values: u16) -> Result<(), Conflict> {
        if self.slots.domain(word) & values == 0 {
            return Err(self.fail(Failure::Emptied(word.into())));
        }
        self.remove(word, !values);
        Ok(())
    }

    fn fail(&mut self, failure: Failure<'a>) -> Conflict {
        self.failure = failure;
        Conflict
    }
}
