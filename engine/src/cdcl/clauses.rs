//! Learnt clauses, with two watched literals each.

use crate::bits::{self, Mask};
use crate::propagate::Listener;
use crate::store::{Cause, Conflict, Literal, Store, TrailEntry, Word};

/// Clauses that span at most this many levels are kept while there is room.
const CORE_GLUE: u32 = 2;
/// Clauses that span at most this many levels survive two reductions unused.
const MIDDLE_GLUE: u32 = 6;
/// Past this many literals, reductions spare no tier. It bounds the memory of a long search.
const MOST_LITERALS: usize = 3_000_000;

/// What the arena holds before a clause's literals, packed into the shape of one.
#[derive(Clone, Copy)]
struct Header {
    len: u32,
    /// The levels that it spanned when learnt; 0 if it must never be dropped.
    glue: u32,
    /// Reductions that it may still survive without being used.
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

/// Where a word's watches are.
#[derive(Clone, Copy)]
struct WordWatches {
    root: Mask,
    /// The values whose removal some watch waits for.
    watched: Mask,
    /// Its first entry in [`Clauses::lists`].
    start: usize,
}

/// A literal is watched at one of its values, and moves on when that one is lost. The common literal that excludes
/// a single value instead waits for the word to be fixed to it.
pub struct Clauses {
    /// The clauses end to end. A clause goes by the index of its header.
    arena: Vec<Literal>,
    words: Vec<WordWatches>,
    /// For each word and value, the index into `watches` for losing it and for being fixed to it; 0 if there is none.
    lists: Vec<[u32; 2]>,
    watches: Vec<Vec<Watch>>,
}

const ON_REMOVAL: usize = 0;
const ON_FIXING: usize = 1;

#[inline(always)]
fn is_true(literal: Literal, store: &Store) -> bool {
    store.domain(literal.word) & !literal.values == 0
}

impl Clauses {
    pub fn new(root: &[Mask]) -> Self {
        let mut len = 0;
        let place_word = |&root: &Mask| {
            let start = len;
            len += (bits::last(root) + 1) as usize;
            WordWatches { root, watched: 0, start }
        };
        let words = root.iter().map(place_word).collect();
        Self { arena: Vec::new(), words, lists: vec![[0; 2]; len], watches: vec![Vec::new()] }
    }

    /// Adds a clause whose first literal is the one to assert, and whose second became false last.
    pub fn add(&mut self, literals: &[Literal], glue: u32, store: &Store) -> Cause {
        let clause = self.arena.len() as u32;
        self.arena.push(Header { len: literals.len() as u32, glue, grace: 1 }.into());
        self.arena.extend_from_slice(literals);
        self.watch_first_two(clause, store);
        Cause { source: Cause::CLAUSE, tag: clause }
    }

    /// Like [`Self::add`], for a clause that the rules do not imply, and that must therefore never be deleted.
    pub fn add_permanent(&mut self, literals: &[Literal], store: &Store) -> Cause {
        self.add(literals, 0, store)
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize + 1;
        &self.arena[start..start + self.arena[clause as usize].word as usize]
    }

    /// Each clause, with its glue.
    pub fn iter(&self) -> impl Iterator<Item = (&[Literal], u32)> {
        let mut rest = &self.arena[..];
        std::iter::from_fn(move || {
            let header = Header::from(*rest.split_off_first()?);
            Some((rest.split_off(..header.len as usize)?, header.glue))
        })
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
    pub fn reduce(&mut self, store: &mut Store) {
        let is_clause = |entry: &&mut TrailEntry| entry.cause.source == Cause::CLAUSE && entry.level > 0;
        let mut reasons: Vec<u32> = store.trail.iter_mut().filter(is_clause).map(|entry| entry.cause.tag).collect();
        reasons.sort_unstable();
        let doomed = self.least_useful(&reasons);
        let mut from = 0;
        let mut to = 0;
        let mut moves = Vec::new();
        self.watches.iter_mut().for_each(Vec::clear);
        while let Some(&slot) = self.arena.get(from) {
            let header = Header::from(slot);
            let end = from + 1 + header.len as usize;
            if doomed.binary_search(&(from as u32)).is_err() {
                self.arena.copy_within(from..end, to);
                self.arena[to] = Header { grace: header.grace.saturating_sub(1), ..header }.into();
                self.watch_first_two(to as u32, store);
                moves.push((from as u32, to as u32));
                to += end - from;
            }
            from = end;
        }
        self.arena.truncate(to);
        for entry in store.trail.iter_mut().filter(is_clause) {
            entry.cause.tag = moves[moves.partition_point(|&(old, _)| old < entry.cause.tag)].1;
        }
        self.watches.iter_mut().filter(|list| list.capacity() > 64).for_each(|list| list.shrink_to(2 * list.len()));
    }

    /// The clauses to drop, in arena order: the worse three quarters of those that are idle and no reason.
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

    fn watch_first_two(&mut self, clause: u32, store: &Store) {
        let &[first, second, ..] = self.literals(clause) else { return };
        for (literal, blocker) in [(first, second), (second, first)] {
            // A false literal is watched at the value that backtracking restores first.
            let mut history = [store.domain(literal.word)]
                .into_iter()
                .chain(store.history(literal.word).map(|(_, entry)| entry.values));
            let support =
                history.find(|values| values & literal.values != 0).unwrap_or(self.words[literal.word as usize].root);
            self.watch(literal.word, support, Watch { values: literal.values, blocker, clause });
        }
    }

    /// Files a watch under one of the `support` values of its literal.
    #[inline(always)]
    fn watch(&mut self, word: Word, support: Mask, watch: Watch) {
        let own = &mut self.words[word as usize];
        let excluded = own.root & !watch.values;
        let (event, value) = if bits::is_fixed(excluded) {
            (ON_FIXING, excluded)
        } else {
            (ON_REMOVAL, bits::lowest(support & watch.values))
        };
        own.watched |= if event == ON_REMOVAL { value } else { 0 };
        let list = &mut self.lists[own.start + value.trailing_zeros() as usize][event];
        if *list == 0 {
            *list = self.watches.len() as u32;
            self.watches.push(Vec::new());
        }
        self.watches[*list as usize].push(watch);
    }

    /// Moves on every watch that waited for an event, and asserts the clauses that have one literal left.
    #[inline(always)]
    fn visit(&mut self, word: Word, bit: usize, event: usize, store: &mut Store) -> Result<(), Conflict> {
        let list = self.lists[self.words[word as usize].start + bit][event] as usize;
        if list == 0 {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[list]);
        let domain = store.domain(word);
        let mut index = 0;
        let mut result = Ok(());
        store.ticks += watches.len() as u64 / 4;
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            if is_true(watch.blocker, store) {
                continue;
            }
            let mut next = Literal { word, values: watch.values };
            if watch.values & domain == 0 {
                store.ticks += 1;
                let start = watch.clause as usize + 1;
                let len = self.arena[start - 1].word as usize;
                let literals = &mut self.arena[start..start + len];
                if { literals[0].word } == word {
                    literals.swap(0, 1);
                }
                watch.blocker = literals[0];
                if is_true(watch.blocker, store) {
                    continue;
                }
                let Some(place) =
                    literals[2..].iter().position(|literal| store.domain(literal.word) & literal.values != 0)
                else {
                    let cause = Cause { source: Cause::CLAUSE, tag: watch.clause };
                    result = store.keep(watch.blocker.word, watch.blocker.values, cause);
                    if result.is_err() {
                        break;
                    }
                    continue;
                };
                literals.swap(1, place + 2);
                next = literals[1];
            }
            index -= 1;
            let moved = Watch { values: next.values, ..watches.swap_remove(index) };
            self.watch(next.word, store.domain(next.word), moved);
        }
        self.watches[list] = watches;
        result
    }
}

impl Listener for Clauses {
    #[inline(always)]
    fn on_removal(&mut self, entry: TrailEntry, store: &mut Store) -> Result<(), Conflict> {
        if self.arena.is_empty() {
            return Ok(());
        }
        for bit in bits::ones(entry.values & self.words[entry.word as usize].watched) {
            self.visit(entry.word, bit, ON_REMOVAL, store)?;
        }
        let domain = store.domain(entry.word);
        if bits::is_fixed(domain) && store.latest[entry.word as usize] as usize + 1 == store.head {
            self.visit(entry.word, domain.trailing_zeros() as usize, ON_FIXING, store)?;
        }
        Ok(())
    }
}
