//! The easy deductions on a small path, made before any table is built. They often settle every cell.

use super::{BLOCK, ELSEWHERE, Layout};
use crate::bits::Mask;
use crate::lists::Lists;

/// Two blocks of numbers, or as many cells.
type Set = u128;

fn is_single(set: Set) -> bool {
    set & set.wrapping_sub(1) == 0
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

struct Sweep {
    numbers: Vec<Set>,
    /// For each cell, the neighbours that it may still step to.
    near: Vec<Set>,
    /// The path's first number and its last.
    ends: [Set; 2],
    /// The cells to look at again.
    waiting: Set,
}

/// Narrows the layout's masks, if they are few enough. `None` if there is no solution.
pub fn narrow(layout: &mut Layout, arcs: &Lists<(u32, u32)>) -> Option<()> {
    if layout.blocks > 2 {
        return Some(());
    }
    let joined = |masks: &[Mask]| masks.iter().rev().fold(0, |set, &mask| set << BLOCK | Set::from(mask));
    let mut sweep = Sweep {
        numbers: layout.masks.chunks(layout.blocks).map(joined).collect(),
        near: arcs.iter().map(|arcs| arcs.iter().fold(0, |near, &(_, other)| near | 1 << other)).collect(),
        ends: [1, layout.cells].map(|number| 1 << (number - layout.lowest)),
        waiting: (1 << layout.cells) - 1,
    };
    while sweep.waiting != 0 {
        members(sweep.waiting).try_for_each(|cell| sweep.revise(cell))?;
        sweep.place_singles()?;
    }
    for (masks, numbers) in layout.masks.chunks_mut(layout.blocks).zip(sweep.numbers) {
        masks
            .iter_mut()
            .enumerate()
            .for_each(|(block, mask)| *mask = (numbers >> (block * BLOCK)) as Mask & !ELSEWHERE);
    }
    Some(())
}

impl Sweep {
    #[inline(always)]
    fn keep(&mut self, cell: usize, kept: Set) -> Option<()> {
        let numbers = &mut self.numbers[cell];
        self.waiting |= if *numbers & !kept == 0 { 0 } else { self.near[cell] | 1 << cell };
        *numbers &= kept;
        (*numbers != 0).then_some(())
    }

    /// Keeps the numbers that have both steps, to different neighbours.
    fn revise(&mut self, cell: usize) -> Option<()> {
        let (own, [mut before_any, mut after_any]) = (self.numbers[cell], self.ends);
        let (mut supported, mut near) = (before_any & after_any, 0);
        for other in members(self.near[cell]) {
            let (before, after) = (self.numbers[other] << 1, self.numbers[other] >> 1);
            supported |= before_any & after | after_any & before;
            (before_any, after_any) = (before_any | before, after_any | after);
            near |= Set::from(own & (before | after) != 0) << other;
        }
        self.near[cell] = near;
        self.keep(cell, supported)?;
        self.waiting &= !(1 << cell);
        let own = self.numbers[cell];
        if near.count_ones() == 2 && own & (self.ends[0] | self.ends[1]) == 0 {
            members(near).try_for_each(|other| self.keep(other, own << 1 | own >> 1))?;
        }
        Some(())
    }

    /// Takes placed numbers from the other cells, and places those that have one cell left.
    fn place_singles(&mut self) -> Option<()> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &numbers in &self.numbers {
            placed |= if is_single(numbers) { numbers } else { 0 };
            (once, twice) = (once | numbers, twice | once & numbers);
        }
        for cell in 0..self.numbers.len() {
            let numbers = self.numbers[cell];
            if !is_single(numbers) {
                let hidden = numbers & !twice;
                self.keep(cell, if hidden == 0 { !placed } else { hidden & hidden.wrapping_neg() })?;
            }
        }
        Some(())
    }
}
