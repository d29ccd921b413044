//! Learnt clauses, with two watched literals each.

use crate::bits::{self, Mask};
use crate::propagate::Listener;
use crate::store::{Cause, Conflict, Literal, Loss, Store, Word};

/// Clauses that span at most this many levels are kept while there is room.
const CORE_GLUE: u32 = 2;
/// Clauses that span at most this many levels survive two clean-ups unused.
const MIDDLE_GLUE: u32 = 6;
/// Past this many literals, clean-ups spare no tier. It bounds the memory of a long search.
const MOST_LITERALS: usize = 6_000_000;

/// The slot before a clause's literals.
#[derive(Clone, Copy)]
struct Header {
    len: u32,
    /// The levels that it spanned when learnt; 0 if it must never be dropped.
    glue: u32,
    /// Clean-ups that it may still survive without being used.
    grace: u32,
}

impl From<Literal> for Header {
    fn from(slot: Literal) -> Self {
        Self { len: slot.word, glue: slot.values as u32, grace: (slot.values >> 32) as u32 }
    }
}

impl From<Header> for Literal {
    fn from(header: Header) -> Self {
        Self { word: header.len, values: u64::from(header.grace) << 32 | u64::from(header.glue) }
    }
}

#[derive(Clone, Copy)]
struct Watch {
    values: Mask,
    /// Another literal of the clause: while it is true the clause need not be read.
    blocker: Literal,
    clause: u32,
}

pub struct Clauses {
    arena: Vec<Literal>,
    /// Two lists a word: literals that any loss may falsify, and those that only fixing the word can.
    watches: Vec<Vec<Watch>>,
    root: Vec<Mask>,
}

#[inline(always)]
fn is_true(literal: Literal, store: &Store) -> bool {
    store.domain(literal.word) & !literal.values == 0
}

impl Clauses {
    pub fn new(root: &[Mask]) -> Self {
        Self { arena: Vec::new(), watches: vec![Vec::new(); 2 * root.len()], root: root.to_vec() }
    }

    /// Adds a clause whose first literal is the one to assert, and whose second became false last.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> Cause {
        let clause = self.arena.len() as u32;
        self.arena.push(Header { len: literals.len() as u32, glue, grace: 1 }.into());
        self.arena.extend_from_slice(literals);
        self.watch_first_two(clause);
        Cause { source: Cause::CLAUSE, tag: clause }
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize + 1;
        &self.arena[start..start + self.arena[clause as usize].word as usize]
    }

    /// The values that a clause leaves to the word that it narrowed.
    pub fn asserted(&self, clause: u32, word: Word) -> Mask {
        self.literals(clause).iter().find(|literal| { literal.word } == word).map_or(0, |literal| literal.values)
    }

    pub fn mark_used(&mut self, clause: u32) {
        let header = Header::from(self.arena[clause as usize]);
        self.arena[clause as usize] = Header { grace: if header.glue <= MIDDLE_GLUE { 2 } else { 1 }, ..header }.into();
    }

    pub fn is_full(&self) -> bool {
        self.arena.len() > MOST_LITERALS * 3 / 2
    }

    /// Drops the less useful clauses, and renumbers the rest in the causes on the trail.
    pub fn clean_up(&mut self, store: &mut Store) {
        let is_clause = |loss: &&mut Loss| loss.cause.source == Cause::CLAUSE && loss.level > 0;
        let mut reasons: Vec<u32> = store.trail.iter_mut().filter(is_clause).map(|loss| loss.cause.tag).collect();
        reasons.sort_unstable();
        let doomed = self.least_useful(&reasons);
        let (mut from, mut to, mut moves) = (0, 0, Vec::new());
        self.watches.iter_mut().for_each(Vec::clear);
        while let Some(&slot) = self.arena.get(from) {
            let header = Header::from(slot);
            let end = from + 1 + header.len as usize;
            if doomed.binary_search(&(from as u32)).is_err() {
                self.arena.copy_within(from..end, to);
                self.arena[to] = Header { grace: header.grace.saturating_sub(1), ..header }.into();
                self.watch_first_two(to as u32);
                moves.push((from as u32, to as u32));
                to += end - from;
            }
            from = end;
        }
        self.arena.truncate(to);
        for loss in store.trail.iter_mut().filter(is_clause) {
            loss.cause.tag = moves[moves.partition_point(|&(old, _)| old < loss.cause.tag)].1;
        }
        self.watches.iter_mut().filter(|list| list.capacity() > 64).for_each(|list| list.shrink_to(2 * list.len()));
    }

    /// The clauses to drop, in arena order.
    fn least_useful(&self, reasons: &[u32]) -> Vec<u32> {
        let crowded = self.arena.len() > MOST_LITERALS;
        let mut droppable = Vec::new();
        let mut clause = 0;
        while let Some(header) = self.arena.get(clause as usize).map(|&slot| Header::from(slot)) {
            let idle = header.glue > CORE_GLUE && header.grace == 0;
            if header.glue > 0 && (idle || crowded) && reasons.binary_search(&clause).is_err() {
                droppable.push((header.glue, header.len, clause));
            }
            clause += 1 + header.len;
        }
        droppable.sort_unstable();
        let mut doomed: Vec<u32> = droppable[droppable.len() / 4..].iter().map(|&(.., clause)| clause).collect();
        doomed.sort_unstable();
        doomed
    }

    fn watch_first_two(&mut self, clause: u32) {
        if let &[first, second, ..] = self.literals(clause) {
            self.watch(first, second, clause);
            self.watch(second, first, clause);
        }
    }

    #[inline(always)]
    fn watch(&mut self, literal: Literal, blocker: Literal, clause: u32) {
        let only_when_fixed = bits::is_fixed(self.root[literal.word as usize] & !literal.values);
        let list = 2 * literal.word as usize + usize::from(only_when_fixed);
        self.watches[list].push(Watch { values: literal.values, blocker, clause });
    }

    #[inline(always)]
    fn visit(&mut self, list: usize, loss: Loss, store: &mut Store) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[list]);
        let (domain, mut index, mut result) = (store.domain(loss.word), 0, Ok(()));
        store.ticks += watches.len() as u64 / 16;
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            if (watch.values & domain != 0) | (watch.values & loss.values == 0) || is_true(watch.blocker, store) {
                continue;
            }
            store.ticks += 1;
            let (clause, start) = (watch.clause, watch.clause as usize + 1);
            let len = self.arena[start - 1].word as usize;
            let literals = &mut self.arena[start..start + len];
            if { literals[0].word } == loss.word {
                literals.swap(0, 1);
            }
            let other = literals[0];
            watch.blocker = other;
            if is_true(other, store) {
                continue;
            }
            if let Some(place) =
                literals[2..].iter().position(|literal| store.domain(literal.word) & literal.values != 0)
            {
                literals.swap(1, place + 2);
                let replacement = literals[1];
                self.watch(replacement, other, clause);
                index -= 1;
                watches.swap_remove(index);
            } else if let Err(conflict) =
                store.keep(other.word, other.values, Cause { source: Cause::CLAUSE, tag: clause })
            {
                result = Err(conflict);
                break;
            }
        }
        self.watches[list] = watches;
        result
    }
}

impl Listener for Clauses {
    #[inline(always)]
    fn on_loss(&mut self, loss: Loss, store: &mut Store) -> Result<(), Conflict> {
        let list = 2 * loss.word as usize;
        if !self.watches[list].is_empty() {
            self.visit(list, loss, store)?;
        }
        if bits::is_fixed(store.domain(loss.word)) && !self.watches[list + 1].is_empty() {
            self.visit(list + 1, loss, store)?;
        }
        Ok(())
    }
}
