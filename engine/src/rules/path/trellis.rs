//! Every place that a number can take, and every step from one number's place to the next's.

use super::{Arcs, BLOCK, ELSEWHERE, LINKED, Layout};
use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::store::{NONE, Word};

/// With more places than this, a pass over them costs more than it saves.
const MOST_PLACES: usize = 200_000;

/// A number in a cell.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub word: Word,
    pub bit: u32,
    pub cell: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    pub id: u32,
    pub from: u32,
    pub to: u32,
    pub link: Word,
    /// The steps just before and just after it that cross its link the other way; if none, one past the last step.
    pub undone: [u32; 2],
}

/// Lists for each number, from the first.
#[derive(Clone)]
pub struct Trellis {
    pub places: Lists<u32>,
    pub steps: Lists<Step>,
}

impl Trellis {
    /// The places that its lists refer to, and the trellis. `None` if it would be too large.
    pub fn new(layout: &Layout, arcs: &Arcs, links: &[Word], root: &[Mask]) -> Option<(Vec<Place>, Self)> {
        let (places, by_number) = list_places(layout, root)?;
        let mut steps = Vec::<Step>::new();
        let mut numbers = Vec::new();
        let mut place_in = vec![NONE; layout.cells];
        // For each link and way, the latest step across it from an odd number and from an even one.
        let mut latest = vec![[[NONE; 2]; 2]; links.len()];
        for number in 1..layout.cells as u32 {
            let next = &by_number[number];
            let parity = number as usize % 2;
            next.iter().for_each(|&to| place_in[places[to as usize].cell as usize] = to);
            for &from in &by_number[number - 1] {
                let cell = places[from as usize].cell;
                for &(edge, other) in &arcs[cell] {
                    let to = place_in[other as usize];
                    let link = links[edge as usize];
                    let id = steps.len() as u32;
                    if to == NONE || root[link as usize] & LINKED == 0 {
                        continue;
                    }
                    let crossings = &mut latest[edge as usize];
                    let mut undone = [NONE; 2];
                    let back = steps.get_mut(crossings[usize::from(cell > other)][1 - parity] as usize);
                    if let Some(back) = back.filter(|back| back.to == from) {
                        undone[0] = back.id;
                        back.undone[1] = id;
                    }
                    crossings[usize::from(cell < other)][parity] = id;
                    steps.push(Step { id, from, to, link, undone });
                    numbers.push(number - 1);
                }
            }
            next.iter().for_each(|&to| place_in[places[to as usize].cell as usize] = NONE);
        }
        let end = steps.len() as u32;
        let steps = steps.iter().map(|&step| Step { undone: step.undone.map(|id| id.min(end)), ..step });
        let steps = Lists::grouped(layout.cells - 1, numbers.iter().copied().zip(steps));
        Some((places, Self { places: by_number, steps }))
    }
}

/// The places in the order of their numbers, and each number's indices among them.
fn list_places(layout: &Layout, root: &[Mask]) -> Option<(Vec<Place>, Lists<u32>)> {
    let words = layout.words.iter().enumerate().filter(|&(_, &word)| word != NONE);
    let found = words.flat_map(|(slot, &word)| {
        let first = layout.lowest + slot % layout.blocks * BLOCK;
        let cell = (slot / layout.blocks) as u32;
        let place = move |bit: usize| ((first + bit - 1) as u32, Place { word, bit: bit as u32, cell });
        bits::ones(root[word as usize] & !ELSEWHERE).map(place)
    });
    if found.clone().nth(MOST_PLACES).is_some() {
        return None;
    }
    let mut places = Vec::new();
    let mut by_number = Lists::default();
    for own in Lists::grouped(layout.cells, found).iter() {
        by_number.push(places.len() as u32..(places.len() + own.len()) as u32);
        places.extend_from_slice(own);
    }
    Some((places, by_number))
}
