//! Locked candidates: a value that a house has only where it crosses another leaves the rest of that other.
//!
//! One pass looks at every crossing. A propagator for each house costs twice as much.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::reason::Past;
use crate::store::{Cause, Conflict, Removal, Store, Word};

/// The pass costs time in proportion to the model, so larger models do better without.
const MOST_HOUSES: usize = 64;

pub(crate) struct LockedCandidates {
    /// First the words that each two crossing houses share, then what the cuts leave over.
    parts: Lists<Word>,
    /// Ways to cut a house into parts. It needs several if its crossings overlap.
    cuts: Lists<u32>,
    /// For each crossing, a cut of each of its houses that has it as a part.
    sides: Vec<[u32; 2]>,
    /// The parts and the cuts again, in threes, so that a pass has no inner loops. A part's last three may repeat a
    /// word, and a cut's is filled up with an empty part.
    part_threes: Vec<(u32, [u32; 3])>,
    cut_threes: Vec<(u32, [u32; 3])>,
}

fn in_threes(lists: &Lists<u32>, filler: impl Fn(&[u32]) -> u32) -> Vec<(u32, [u32; 3])> {
    let chunks = lists.iter().zip(0..).flat_map(|(list, index)| list.chunks(3).map(move |chunk| (index, chunk)));
    chunks.map(|(index, chunk)| (index, [0, 1, 2].map(|at| chunk.get(at).copied().unwrap_or(filler(chunk))))).collect()
}

impl LockedCandidates {
    /// Each house must hold all the values of its words, once each. `None` if there is nothing to gain.
    pub fn new(houses: &[&[Word]], domains: &[Mask]) -> Option<Self> {
        if houses.len() > MOST_HOUSES {
            return None;
        }
        let mut memberships = vec![0u64; domains.len()];
        for (index, house) in houses.iter().enumerate() {
            for &word in *house {
                // Scratch space holds 32 values.
                if domains[word as usize] > u32::MAX.into() {
                    return None;
                }
                memberships[word as usize] |= 1 << index;
            }
        }
        let mut parts = Lists::default();
        let mut pairs = Vec::new();
        for (index, house) in houses.iter().enumerate() {
            let (_, crossed) = bits::once_and_twice(house.iter().map(|&word| memberships[word as usize]));
            for other in bits::ones(crossed & !bits::up_to(index as i64)) {
                parts.push(house.iter().copied().filter(|&word| memberships[word as usize] >> other & 1 == 1));
                pairs.push([index, other]);
            }
        }
        if pairs.is_empty() {
            return None;
        }
        let mut crossings = Self {
            parts,
            cuts: Lists::default(),
            sides: vec![[0; 2]; pairs.len()],
            part_threes: Vec::new(),
            cut_threes: Vec::new(),
        };
        let ends = pairs.iter().zip(0u32..).flat_map(|(&[a, b], part)| [(a as u32, (part, 0)), (b as u32, (part, 1))]);
        for (house, ends) in houses.iter().zip(Lists::grouped(houses.len(), ends).iter()) {
            crossings.cut(house, ends.to_vec());
        }
        crossings.part_threes = in_threes(&crossings.parts, |words| words[0]);
        crossings.cut_threes = in_threes(&crossings.cuts, |_| crossings.parts.len() as u32);
        Some(crossings)
    }

    /// Cuts a house until each of its crossings, given with the house's side of it, is a part of some cut.
    fn cut(&mut self, house: &[Word], mut ends: Vec<(u32, usize)>) {
        while !ends.is_empty() {
            let mut left = bits::up_to(house.len() as i64 - 1);
            let mut cut = Vec::with_capacity(4);
            ends.retain(|&(part, side)| {
                let in_part = |word| u64::from(self.parts[part].contains(word));
                let places = house.iter().rev().fold(0, |places, word| places << 1 | in_part(word));
                let fits = places & !left == 0;
                if fits {
                    left &= !places;
                    cut.push(part);
                    self.sides[part as usize][side] = self.cuts.len() as u32;
                }
                !fits
            });
            if left != 0 {
                cut.push(self.parts.len() as u32);
                self.parts.push(bits::ones(left).map(|place| house[place]));
            }
            self.cuts.push(cut);
        }
    }

    /// The words of one side's house that are outside the crossing.
    fn outside(&self, crossing: u32, side: usize) -> impl Iterator<Item = Word> {
        let others = self.cuts[self.sides[crossing as usize][side]].iter().filter(move |&&part| part != crossing);
        others.flat_map(|&part| &self.parts[part]).copied()
    }
}

impl Global for LockedCandidates {
    /// The tag is twice the crossing, plus the side that has the value nowhere else.
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        store.ticks += self.parts.len() as u64 / 4;
        run.scratch.fill(0);
        let (in_part, counts) = run.scratch.split_at_mut(self.parts.len() + 1);
        for &(part, [a, b, c]) in &self.part_threes {
            in_part[part as usize] |= (store.domain(a) | store.domain(b) | store.domain(c)) as u32;
        }
        // For each cut, the values in at least one of its parts, and in at least two.
        let counts = counts.as_chunks_mut::<2>().0;
        for &(cut, [a, b, c]) in &self.cut_threes {
            let a = in_part[a as usize];
            let b = in_part[b as usize];
            let c = in_part[c as usize];
            let [once, twice] = counts[cut as usize];
            counts[cut as usize] = [once | a | b | c, twice | once & a | b & c | (once | a) & (b | c)];
        }
        for ((sides, values), crossing) in self.sides.iter().zip(&*in_part).zip(0u32..) {
            let elsewhere = [values & counts[sides[0] as usize][1], values & counts[sides[1] as usize][1]];
            if elsewhere[0] == elsewhere[1] {
                continue;
            }
            for side in 0..2 {
                let locked = Mask::from(elsewhere[1 - side] & !elsewhere[side]);
                if locked != 0 {
                    let cause = Cause { source: run.id, tag: 2 * crossing + side as u32 };
                    self.outside(crossing, 1 - side).try_for_each(|word| store.keep(word, !locked, cause))?;
                }
            }
        }
        Ok(())
    }

    fn explain(&self, _: Word, values: Mask, tag: u32, _: &Past<'_>, reason: &mut Vec<Removal>) {
        reason.extend(self.outside(tag / 2, tag as usize % 2).map(|word| Removal { word, values }));
    }

    fn scratch_len(&self) -> usize {
        self.parts.len() + 1 + 2 * self.cuts.len()
    }

    fn cost(&self) -> Cost {
        Cost::Implied
    }
}
