//! Failed-literal probing on the counts and implications alone, as a look-ahead SAT solver does it.
//!
//! What it finds holds at the root, and so needs no reason. Without causes, a trail of removals or other rules to wake,
//! a probe costs a fraction of one through the store. Mispredictions are most of what is left, so lists grow by a
//! write and a conditional step rather than by a branch.

use super::{Code, Counters, OPEN, SETTLED, SWITCH, SWITCH_OFF, SWITCH_ON, SWITCH_OPEN, Use};
use super::{unpack, values_of, within_reach, word_of};
use crate::store::{Cause, Conflict, NONE, Store};

/// Added to the counter of a rule that has nothing more to say. It goes on counting, so that undoing needs no test.
const DONE: u32 = 4 * SWITCH;

/// What is known of a word: nothing, or bit 0 and bit 1 as in its domain.
const UNKNOWN: u8 = 0b11;

/// With at most this many rules, copying all the counters back is quicker than undoing each change.
const MOST_COPIED: usize = 4096;
/// A change to a rule with at most this many open literals makes them worth probing again.
const MOST_REOPENED: u32 = 3;

/// For each state of a rule's switch, the counts that are allowed whichever way an open switch goes.
type Safe = [u64; 4];

/// If not, the rule is done, or it can end on a count that needs some of its open literals but not all.
#[inline(always)]
fn may_force(counter: u32, safe: &Safe) -> bool {
    let (holding, open, switch) = unpack(counter);
    let counts = within_reach(safe[switch], holding, open);
    let is_tight = (counts == 0) | (open != 0) & (switch != SWITCH_OPEN) & ((counts == 1) | (counts == 1 << open));
    is_tight & (counter < DONE)
}

/// The literals that hold, by word and in order.
struct Assignment {
    values: Vec<u8>,
    /// It has room for every word and one more, and is full up to `len`.
    trail: Vec<Code>,
    len: usize,
}

impl Assignment {
    /// False if the literal already fails.
    #[inline(always)]
    fn assign(&mut self, code: Code) -> bool {
        let values = &mut self.values[word_of(code) as usize];
        let wanted = values_of(code) as u8;
        let before = *values;
        *values = if before == UNKNOWN { wanted } else { before };
        self.trail[self.len] = code;
        self.len += usize::from(before == UNKNOWN);
        before & wanted != 0
    }
}

/// A set of literals.
#[derive(Clone)]
struct Codes(Vec<u64>);

impl Codes {
    #[inline(always)]
    fn insert_both(&mut self, code: Code) {
        self.0[code as usize / 64] |= 0b11 << ((code & !1) % 64);
    }

    #[inline(always)]
    fn remove_both(&mut self, code: Code) {
        self.0[code as usize / 64] &= !(0b11 << ((code & !1) % 64));
    }

    #[inline(always)]
    fn remove(&mut self, code: Code) {
        self.0[code as usize / 64] &= !(1 << (code % 64));
    }

    /// The first that is in both sets, from one on and then from the start.
    #[inline(always)]
    fn next_shared(&self, other: &Self, from: Code) -> Option<Code> {
        let first = from as usize / 64;
        let shared = |index: usize| self.0[index] & other.0[index];
        let ahead = shared(first) >> (from % 64);
        if ahead != 0 {
            return Some(from + ahead.trailing_zeros());
        }
        let index = (first + 1..self.0.len()).chain(0..=first).find(|&index| shared(index) != 0)?;
        Some(64 * index as Code + shared(index).trailing_zeros())
    }
}

/// The lengths of the trail and of the list of rules that are done.
#[derive(Clone, Copy)]
struct Mark(usize, usize);

pub(crate) struct Lookahead<'a> {
    counters: &'a Counters,
    /// Each rule's counter, and what that is at the root if the rules are few.
    tallies: Vec<u32>,
    root_tallies: Option<Vec<u32>>,
    safe: Vec<Safe>,
    assignment: Assignment,
    /// The literals before this place in the trail have been counted.
    head: usize,
    done: Vec<u32>,
    /// Room for the rules that one literal makes tight.
    tight: Vec<u32>,
    /// The literals that are open at the root.
    open: Codes,
    untried: Codes,
    pub failures: u64,
    pub ticks: u64,
}

impl<'a> Lookahead<'a> {
    /// Starts from a store at its first fixpoint.
    pub fn new(counters: &'a Counters, store: &Store) -> Self {
        // A settled rule gets room for as many literals to close as a rule can have.
        let tally = |slot| if store.slot(slot) == SETTLED { DONE + 64 * OPEN } else { store.slot(slot) };
        let tallies: Vec<u32> = (counters.first_slot..).take(counters.rules.len()).map(tally).collect();
        let safe = counters.rules.iter().map(|rule| rule.allowed).map(|[_, off, on]| [off & on, off, on, 0]);
        let words = counters.uses.len();
        let values: Vec<u8> = store.domains[..words].iter().map(|&domain| domain as u8).collect();
        let mut open = Codes(vec![0; words / 32 + 1]);
        let is_open = |&word: &u32| store.domain(word) == 0b11 && counters.reads(word);
        (0..words as u32).filter(is_open).for_each(|word| open.insert_both(2 * word));
        let most_uses = counters.uses.iter().map(<[Use]>::len).max().unwrap_or(0);
        Self {
            counters,
            root_tallies: (tallies.len() <= MOST_COPIED).then(|| tallies.clone()),
            tallies,
            safe: safe.collect(),
            assignment: Assignment { values, trail: vec![0; words + 1], len: 0 },
            head: 0,
            done: Vec::with_capacity(counters.rules.len()),
            tight: vec![0; most_uses],
            untried: open.clone(),
            open,
            failures: 0,
            ticks: 0,
        }
    }

    /// Narrows the store that it started from by what it has proved. The counts need not go through that again.
    pub fn commit(&self, id: u32, global: u32, store: &mut Store) -> Result<(), Conflict> {
        for &code in &self.assignment.trail[..self.assignment.len] {
            store.keep(word_of(code), values_of(code), Cause::DECISION)?;
        }
        for (&tally, slot) in self.tallies.iter().zip(self.counters.first_slot..) {
            store.set_first_slot(slot, if tally < DONE { tally } else { SETTLED });
        }
        store.globals[global as usize].0 = Some(store.trail.len());
        self.counters.meet_needs(id, store)
    }

    /// Probes until nothing more fails, or `keep_going` says no. False if there is no solution.
    pub fn run(&mut self, mut keep_going: impl FnMut(&Self) -> bool) -> bool {
        let mut code = 0;
        while let Some(next) = self.untried.next_shared(&self.open, code).filter(|_| keep_going(self)) {
            code = next;
            if self.fails(code) && !self.prove(code ^ 1) {
                return false;
            }
        }
        true
    }

    fn fails(&mut self, code: Code) -> bool {
        let mark = self.mark();
        let fails = !self.assume(code);
        if !fails {
            // What a probe implied without failing would not fail either.
            self.assignment.trail[mark.0..self.head].iter().for_each(|&implied| self.untried.remove(implied));
        }
        self.undo(mark);
        self.failures += u64::from(fails);
        fails
    }

    /// Makes a literal hold for good, which may make those around its consequences fail.
    fn prove(&mut self, code: Code) -> bool {
        let first = self.head;
        if !self.assume(code) {
            return false;
        }
        if let Some(root) = &mut self.root_tallies {
            root.copy_from_slice(&self.tallies);
        }
        let counters = self.counters;
        for &held in &self.assignment.trail[first..self.head] {
            self.open.remove_both(held);
            let mut tight = 0;
            for &Use { rule, .. } in &counters.uses[word_of(held)] {
                let counter = self.tallies[rule as usize];
                self.tight[tight] = rule;
                tight += usize::from((counter < DONE) & (1..=MOST_REOPENED).contains(&unpack(counter).1));
            }
            for &rule in &self.tight[..tight] {
                counters.literals[rule].iter().for_each(|&near| self.untried.insert_both(near));
                let switch = counters.rules[rule as usize].switch;
                self.untried.insert_both(if switch == NONE { held } else { switch });
            }
        }
        true
    }

    fn mark(&self) -> Mark {
        Mark(self.assignment.len, self.done.len())
    }

    #[inline(always)]
    fn undo(&mut self, Mark(assigned, done): Mark) {
        if let Some(root) = &self.root_tallies {
            self.tallies.copy_from_slice(root);
        } else {
            for &held in &self.assignment.trail[assigned..self.head] {
                for &Use { rule, changes } in &self.counters.uses[word_of(held)] {
                    let counter = &mut self.tallies[rule as usize];
                    *counter = counter.wrapping_sub(changes[held as usize & 1]);
                }
            }
            self.done[done..].iter().for_each(|&rule| self.tallies[rule as usize] -= DONE);
        }
        for &held in &self.assignment.trail[assigned..self.assignment.len] {
            self.assignment.values[word_of(held) as usize] = UNKNOWN;
        }
        self.done.truncate(done);
        self.assignment.len = assigned;
        self.head = assigned;
    }

    /// Assigns a literal and all that follows from it. False at a contradiction.
    fn assume(&mut self, code: Code) -> bool {
        let counters = self.counters;
        let mut fits = self.assignment.assign(code);
        while fits & (self.head < self.assignment.len) {
            let held = self.assignment.trail[self.head];
            self.head += 1;
            self.ticks += 1;
            for &implied in &counters.implications[held] {
                fits &= self.assignment.assign(implied);
            }
            let mut tight = 0;
            let tallies = &mut self.tallies[..];
            let safe = &self.safe[..tallies.len()];
            for &Use { rule, changes } in &counters.uses[word_of(held)] {
                let counter = tallies[rule as usize].wrapping_add(changes[held as usize & 1]);
                tallies[rule as usize] = counter;
                self.tight[tight] = rule;
                tight += usize::from(may_force(counter, &safe[rule as usize]));
            }
            for place in 0..tight {
                fits = fits && self.enforce(self.tight[place]);
            }
        }
        fits
    }

    #[inline(always)]
    fn enforce(&mut self, index: u32) -> bool {
        let tally = &mut self.tallies[index as usize];
        let safe = &self.safe[index as usize];
        let (holding, open, switch) = unpack(*tally);
        let reach = |state: usize| within_reach(safe[state], holding, open);
        if switch == SWITCH_OPEN {
            let is_off = reach(SWITCH_ON) == 0;
            let is_free = !is_off && reach(SWITCH_OFF) != 0;
            return is_free || self.assignment.assign(self.counters.rules[index as usize].switch ^ u32::from(is_off));
        }
        let counts = reach(switch);
        if counts == 0 {
            return false;
        }
        // A rule that holds a word twice is made tight twice.
        if *tally >= DONE || open == 0 || counts != 1 && counts != 1 << open {
            return true;
        }
        *tally += DONE;
        self.done.push(index);
        let codes = &self.counters.literals[index];
        let flip = u32::from(counts == 1);
        // Some of the open literals may already be in the trail, waiting to be counted.
        let opposed: u32 = codes.iter().map(|&code| u32::from(!self.assignment.assign(code ^ flip))).sum();
        opposed == if counts == 1 { holding } else { codes.len() as u32 - holding - open }
    }
}
