//! The numbers that each cell can hold, judged by its distance from the givens and by parity.

use super::distances::Distances;
use super::{Arcs, BLOCK, ELSEWHERE, Layout};
use crate::bits::{self, Mask};
use crate::{Model, Value, Var};

/// A cell that starts with one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Given {
    number: usize,
    cell: usize,
}

/// `None` if the givens clash or leave some cell no number.
pub fn numbers_in_reach(cells: &[Var], arcs: &Arcs, model: &Model) -> Option<Layout> {
    let count = cells.len();
    let lowest = usize::from(model.lowest());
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
    let as_given = |(cell, masks)| Some(Given { number: sole_number(masks, lowest)?, cell });
    let mut givens: Vec<Given> = declared.chunks(blocks).enumerate().filter_map(as_given).collect();
    givens.sort_unstable();
    let mut gaps = Gaps { arcs, is_given: vec![false; count], distances: [(); 2].map(|()| Distances::new(count)) };
    for &Given { number, cell } in &givens {
        gaps.is_given[cell] = true;
        layout.allow(cell, number, number);
    }
    let mut below = None;
    for above in givens.iter().copied().map(Some).chain([None]) {
        gaps.fill([below, above], &mut layout)?;
        below = above;
    }
    layout.masks.iter_mut().zip(declared).for_each(|(mask, declared)| *mask &= declared);
    keep_parity(&mut layout, arcs, givens.first().copied())?;
    layout.masks.chunks(blocks).all(|masks| masks.iter().any(|&mask| mask != 0)).then_some(layout)
}

/// The numbers of a path that a variable was declared with, block by block.
fn declared_numbers(cell: Var, layout: &Layout, model: &Model) -> impl Iterator<Item = Mask> {
    let wide = model.wide.get(&cell.index());
    let narrow = model.domain(cell);
    let last = layout.cells as i64;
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

/// Hands out the numbers that lie between one given and the next.
struct Gaps<'a> {
    arcs: &'a Arcs,
    is_given: Vec<bool>,
    /// From the given below the gap and from the one above it, through cells that are not given.
    distances: [Distances; 2],
}

impl Gaps<'_> {
    /// An end is `None` where the gap runs to the end of the path. Returns `None` if two givens have one number.
    fn fill(&mut self, ends: [Option<Given>; 2], layout: &mut Layout) -> Option<()> {
        let below = ends[0].map_or(0, |end| end.number);
        let above = ends[1].map_or(layout.cells + 1, |end| end.number);
        let length = above.checked_sub(below + 1)?;
        let open_neighbours =
            |cell: u32| self.arcs[cell].iter().map(|&(_, other)| other).filter(|&other| !self.is_given[other as usize]);
        for (distances, end) in self.distances.iter_mut().zip(ends) {
            if let Some(end) = end {
                distances.measure(end.cell as u32, length, open_neighbours);
            }
        }
        let mut offer = |cell: usize| {
            let steps = |side: usize| ends[side].map_or(1, |_| self.distances[side].steps[cell]);
            if !self.is_given[cell] && steps(0) + steps(1) <= length + 1 {
                layout.allow(cell, below + steps(0), above - steps(1));
            }
        };
        match ends.iter().position(Option::is_some) {
            Some(side) => self.distances[side].reached.iter().for_each(|&cell| offer(cell as usize)),
            None => (0..self.is_given.len()).for_each(offer),
        }
        Some(())
    }
}

/// In a bipartite graph the path alternates sides, so odd numbers lie on one side: the larger, or that of an odd given.
/// `None` if the graph is not connected, or its sides are too unequal.
fn keep_parity(layout: &mut Layout, arcs: &Arcs, given: Option<Given>) -> Option<()> {
    let mut sides = vec![None; layout.cells];
    let mut frontier = Vec::new();
    let mut bipartite = true;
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
        (0, Some(Given { number, cell })) => sides[cell] == (number % 2 == 1),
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
