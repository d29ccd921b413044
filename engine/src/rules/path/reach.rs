//! The numbers that each cell can hold, judged by its distance from the givens and by parity.

use super::{BLOCK, ELSEWHERE, Layout};
use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::{Model, Value, Var};

const FAR: usize = usize::MAX / 4;

type Arcs = Lists<(u32, u32)>;

/// `None` if the givens clash or leave some cell no number.
pub fn numbers_in_reach(cells: &[Var], arcs: &Arcs, model: &Model) -> Option<Layout> {
    let (count, lowest) = (cells.len(), usize::from(model.lowest()));
    let blocks = count.checked_sub(lowest).map_or(1, |last| last / BLOCK + 1);
    let mut layout = Layout {
        cells: count,
        blocks,
        lowest,
        bipartite: false,
        masks: vec![0; count * blocks],
        words: Vec::new(),
        settled: Vec::new(),
    };
    let mut declared = Vec::with_capacity(layout.masks.len());
    cells.iter().for_each(|&cell| declared.extend(declared_numbers(cell, &layout, model)));
    let mut givens: Vec<(usize, usize)> = declared
        .chunks(blocks)
        .enumerate()
        .filter_map(|(cell, masks)| Some((sole_number(masks, lowest)?, cell)))
        .collect();
    givens.sort_unstable();
    let mut walk = Walk {
        arcs,
        is_given: vec![false; count],
        distances: [(); 2].map(|()| vec![FAR; count]),
        reached: [vec![], vec![]],
    };
    for &(number, cell) in &givens {
        walk.is_given[cell] = true;
        layout.allow(cell, number, number);
    }
    let anchors: Vec<Option<(usize, usize)>> =
        [None].into_iter().chain(givens.iter().copied().map(Some)).chain([None]).collect();
    for ends in anchors.windows(2) {
        walk.fill_gap([ends[0], ends[1]], &mut layout)?;
    }
    layout.masks.iter_mut().zip(declared).for_each(|(mask, declared)| *mask &= declared);
    keep_parity(&mut layout, arcs, givens.first().copied())?;
    layout.masks.chunks(blocks).all(|masks| masks.iter().any(|&mask| mask != 0)).then_some(layout)
}

/// The numbers of a path that a variable was declared with, block by block.
fn declared_numbers(cell: Var, layout: &Layout, model: &Model) -> impl Iterator<Item = Mask> {
    let (wide, narrow, last) = (model.wide.get(&cell.index()), model.domain(cell), layout.cells as i64);
    (0..layout.blocks).map(move |block| {
        let bit = |value: Value| model.bit(value) - (block * BLOCK) as i64;
        let mask = match wide {
            None => narrow.checked_shr((block * BLOCK) as u32).unwrap_or(0),
            Some(wide) => match &wide.listed {
                Some(listed) => listed.iter().fold(0, |mask, &value| mask | bits::only(bit(value))),
                None => bits::span(bit(*wide.range.start()), bit(*wide.range.end())),
            },
        };
        mask & bits::span(bit(1), bit(1) + last - 1) & !ELSEWHERE
    })
}

pub fn sole_number(masks: &[Mask], lowest: usize) -> Option<usize> {
    let block = masks.iter().position(|&mask| mask != 0)?;
    let alone = bits::is_fixed(masks[block]) && masks[block + 1..].iter().all(|&mask| mask == 0);
    alone.then(|| lowest + block * BLOCK + masks[block].trailing_zeros() as usize)
}

impl Layout {
    fn allow(&mut self, cell: usize, low: usize, high: usize) {
        for block in (low - self.lowest) / BLOCK..=(high - self.lowest) / BLOCK {
            let first = (self.lowest + block * BLOCK) as i64;
            self.masks[cell * self.blocks + block] |= bits::span(low as i64 - first, high as i64 - first) & !ELSEWHERE;
        }
    }
}

/// Distances from the givens on either side of a gap, through cells that are not given.
struct Walk<'a> {
    arcs: &'a Arcs,
    is_given: Vec<bool>,
    distances: [Vec<usize>; 2],
    reached: [Vec<usize>; 2],
}

impl Walk<'_> {
    fn spread(&mut self, side: usize, from: usize, steps: usize) {
        let (distances, reached) = (&mut self.distances[side], &mut self.reached[side]);
        reached.drain(..).for_each(|cell| distances[cell] = FAR);
        reached.push(from);
        distances[from] = 0;
        let mut next = 0;
        while let Some(&cell) = reached.get(next).filter(|&&cell| distances[cell] < steps) {
            next += 1;
            for &(_, neighbour) in &self.arcs[cell as u32] {
                let neighbour = neighbour as usize;
                if distances[neighbour] == FAR && !self.is_given[neighbour] {
                    distances[neighbour] = distances[cell] + 1;
                    reached.push(neighbour);
                }
            }
        }
    }

    /// Hands out the numbers between two givens, each a number and its cell, or beyond the outermost given.
    fn fill_gap(&mut self, ends: [Option<(usize, usize)>; 2], layout: &mut Layout) -> Option<()> {
        let (below, above) = (ends[0].map_or(0, |end| end.0), ends[1].map_or(layout.cells + 1, |end| end.0));
        let length = above.checked_sub(below + 1)?;
        for (side, end) in ends.iter().enumerate() {
            end.inspect(|&(_, cell)| self.spread(side, cell, length));
        }
        let mut offer = |cell: usize| {
            let steps = |side: usize| ends[side].map_or(1, |_| self.distances[side][cell]);
            if !self.is_given[cell] && steps(0) + steps(1) <= length + 1 {
                layout.allow(cell, below + steps(0), above - steps(1));
            }
        };
        match ends.iter().position(Option::is_some) {
            Some(side) => self.reached[side].iter().for_each(|&cell| offer(cell)),
            None => (0..self.is_given.len()).for_each(offer),
        }
        Some(())
    }
}

/// In a bipartite graph the path alternates sides, so odd numbers lie on one side: the larger, or that of an odd given.
/// `None` if the graph is not connected, or its sides are too unequal.
fn keep_parity(layout: &mut Layout, arcs: &Arcs, given: Option<(usize, usize)>) -> Option<()> {
    let (mut sides, mut frontier, mut bipartite) = (vec![None; layout.cells], Vec::new(), true);
    if let Some(first) = sides.first_mut() {
        *first = Some(false);
        frontier.push((0, false));
    }
    while let Some((cell, side)) = frontier.pop() {
        for &(_, neighbour) in &arcs[cell] {
            match sides[neighbour as usize].replace(!side) {
                None => frontier.push((neighbour, !side)),
                Some(known) => bipartite &= known != side,
            }
        }
    }
    layout.bipartite = bipartite;
    let sides: Vec<bool> = sides.into_iter().collect::<Option<_>>()?;
    let surplus: i64 = sides.iter().map(|&side| if side { 1 } else { -1 }).sum();
    let odd_side = match (surplus, given) {
        _ if !bipartite => return Some(()),
        (1 | -1, _) => surplus == 1,
        (0, Some((number, cell))) => sides[cell] == (number % 2 == 1),
        (0, None) => return Some(()),
        _ => return None,
    };
    for (masks, side) in layout.masks.chunks_mut(layout.blocks).zip(sides) {
        for (block, mask) in masks.iter_mut().enumerate() {
            let first_is_odd = (layout.lowest + block * BLOCK) % 2 == 1;
            *mask &= 0x5555_5555_5555_5555 << usize::from(first_is_odd != (side == odd_side));
        }
    }
    Some(())
}
