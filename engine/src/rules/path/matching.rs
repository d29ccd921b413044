//! Bipartite matching of cells to numbers: every open cell needs a number of its own.
//!
//! A pocket that the path has walled off with the wrong number of cells fails this at once. Clauses alone would have
//! to try every way of filling it.

use super::{BLOCK, ELSEWHERE, Layout};
use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use crate::{Config, Heuristic};

/// Numbers are counted by their bits here: 63 for each block before theirs, and their own.
pub struct NumberMatching {
    /// For each cell that is not settled, its words and their blocks.
    cells: Lists<(Word, u32)>,
    blocks: usize,
}

/// Cells and numbers in pairs. It outlasts backtracking, which only adds choices. Entries are one more than what
/// they name, and 0 for none.
struct Matching<'a> {
    number_of: &'a mut [u32],
    /// The word that holds each cell's number.
    word_of: &'a mut [u32],
    cell_of: &'a mut [u32],
    /// For each number that the latest search reached, the cell that wants it and its word there.
    wanted_by: &'a mut [[u32; 2]],
    /// Those numbers, as two halves of a mask for each block.
    reached: &'a mut [[u32; 2]],
    /// The cells that it reached, ending with `NONE`.
    queue: &'a mut [u32],
}

fn joined([low, high]: [u32; 2]) -> Mask {
    Mask::from(high) << 32 | Mask::from(low)
}

impl NumberMatching {
    pub fn new(layout: &Layout) -> Self {
        let mut cells = Lists::default();
        for cell in (0..layout.cells).filter(|&cell| layout.settled[cell].is_none()) {
            let words = (0..layout.blocks).map(|block| (layout.word(cell, block), block as u32));
            cells.push(words.filter(|&(word, _)| word != NONE));
        }
        Self { cells, blocks: layout.blocks }
    }

    fn split<'a>(&self, scratch: &'a mut [u32]) -> Matching<'a> {
        let (reached, scratch) = scratch.split_at_mut(2 * self.blocks);
        let (queue, scratch) = scratch.split_at_mut(self.cells.len() + 1);
        let (number_of, scratch) = scratch.split_at_mut(self.cells.len());
        let (word_of, scratch) = scratch.split_at_mut(self.cells.len());
        let (cell_of, wanted_by) = scratch.split_at_mut(self.blocks * BLOCK);
        let wanted_by = wanted_by.as_chunks_mut().0;
        let reached = reached.as_chunks_mut().0;
        Matching { number_of, word_of, cell_of, wanted_by, reached, queue }
    }

    /// Finds a number for a cell, moving others along if need be.
    fn augment(&self, start: u32, matching: &mut Matching<'_>, store: &mut Store) -> bool {
        matching.reached.fill([0; 2]);
        matching.queue[0] = start;
        let mut next = 0;
        let mut len = 1;
        while next < len {
            let cell = matching.queue[next];
            next += 1;
            store.ticks += 1;
            for &(word, block) in &self.cells[cell] {
                let before = joined(matching.reached[block as usize]);
                let fresh = store.domain(word) & !ELSEWHERE & !before;
                matching.reached[block as usize] = [(before | fresh) as u32, ((before | fresh) >> 32) as u32];
                for number in bits::ones(fresh).map(|bit| block as usize * BLOCK + bit) {
                    matching.wanted_by[number] = [cell, word];
                    let Some(holder) = matching.cell_of[number].checked_sub(1) else {
                        matching.hand_over(number);
                        return true;
                    };
                    matching.queue[len] = holder;
                    len += 1;
                }
            }
        }
        matching.queue[len] = NONE;
        false
    }
}

impl Matching<'_> {
    /// Gives a free number to the cell that wants it, that cell's to the next, and so on.
    fn hand_over(&mut self, free: usize) {
        let mut next = Some(free as u32);
        while let Some(number) = next {
            let [cell, word] = self.wanted_by[number as usize];
            self.cell_of[number as usize] = cell + 1;
            self.word_of[cell as usize] = word;
            next = std::mem::replace(&mut self.number_of[cell as usize], number + 1).checked_sub(1);
        }
    }
}

impl Global for NumberMatching {
    /// The tag is where the store keeps the scratch space.
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let mut matching = self.split(run.scratch);
        store.ticks += self.cells.len() as u64 / 8;
        for (number, &word) in matching.number_of.iter_mut().zip(&*matching.word_of) {
            if *number != 0 && store.domain(word) >> ((*number as usize - 1) % BLOCK) & 1 == 0 {
                matching.cell_of[std::mem::take(number) as usize - 1] = 0;
            }
        }
        for cell in 0..self.cells.len() as u32 {
            if matching.number_of[cell as usize] == 0 && !self.augment(cell, &mut matching, store) {
                return Err(store.fail(Cause { source: run.id, tag: run.global }));
            }
        }
        Ok(())
    }

    /// The cells that the failed search reached have lost every number but the too few that it reached.
    fn explain(&self, _: Word, _: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let (reached, queue) = past.store.globals[tag as usize].1.split_at(2 * self.blocks);
        let reached = reached.as_chunks().0;
        for &(word, block) in queue.iter().take_while(|&&cell| cell != NONE).flat_map(|&cell| &self.cells[cell]) {
            let values = past.root[word as usize] & !ELSEWHERE & !joined(reached[block as usize]);
            if values != 0 {
                reason.push(Removal { word, values });
            }
        }
    }

    fn scratch_len(&self) -> usize {
        2 * self.blocks + 3 * self.cells.len() + 1 + 3 * self.blocks * BLOCK
    }

    fn cost(&self) -> Cost {
        Cost::Implied
    }

    fn is_enabled(&self, config: &Config) -> bool {
        config.uses(Heuristic::PathMatching) && self.blocks >= config.thresholds.fewest_matched_blocks
    }
}
