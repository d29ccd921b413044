//! Naked and hidden singles in groups whose integers do not share one word's layout.
//!
//! One propagator follows the trail for all such groups, so a removal costs a step for each group of its word.

use crate::Model;
use crate::advice::Advice;
use crate::bits::Mask;
use crate::blocks::{Block, Blocks};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::model::Kind;
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};

/// A group's values are counted only if they lie within a range this many times its size.
const SPARSEST_HOUSE: usize = 64;
/// In a tag, marks a naked single; the rest is the word that was fixed. Any other tag is the slot of a value's count.
const NAKED: u32 = 1 << 31;

/// A group of integers that all differ, before it is simplified.
pub(crate) struct WideGroup {
    blocks: Vec<Block>,
    members: usize,
}

impl Model {
    pub(super) fn post_wide_group(&mut self, members: &[Blocks]) {
        let mut names: Vec<(Word, i64)> = members.iter().map(|member| (member[0].word, member[0].first)).collect();
        names.sort_unstable();
        // An integer named twice would have to differ from itself.
        self.impossible |= names.windows(2).any(|two| two[0] == two[1]);
        let blocks = members.iter().flat_map(|member| member.iter().copied()).collect();
        self.wide_groups.push(WideGroup { blocks, members: members.len() });
    }

    /// Posts the propagator for the wide groups so far.
    pub(crate) fn finish_wide_groups(&mut self) {
        if self.wide_groups.is_empty() {
            return;
        }
        let mut groups = std::mem::take(&mut self.wide_groups);
        groups.iter_mut().for_each(|group| self.remove_givens(group));
        if self.impossible {
            return;
        }
        let mut singles = Singles { groups: Lists::default(), memberships: Lists::default(), houses: Vec::new() };
        let mut memberships = Vec::new();
        for group in &groups {
            let open = group.blocks.iter().filter(|block| self.domains[block.word as usize] & block.real != 0);
            let index = singles.groups.push(open.copied());
            let house = self.count_values(group, index);
            let membership = |&block: &Block| (block.word, Membership { block, group: index, house });
            memberships.extend(singles.groups[index].iter().map(membership));
            singles.houses.extend(house);
        }
        singles.memberships = Lists::grouped(self.domains.len(), memberships.iter().copied());
        let words = 0..self.domains.len() as Word;
        let scope: Vec<Word> = words.filter(|&word| !singles.memberships[word].is_empty()).collect();
        self.post_kind(scope, Kind::Global(Box::new(singles)));
    }

    /// Takes the fixed members out of a group, and their values out of the rest. This needs no trail, which would
    /// otherwise get an entry for each given and each of its peers.
    fn remove_givens(&mut self, group: &mut WideGroup) {
        let mut givens = Vec::new();
        group.blocks.retain(|block| {
            let given = block.fixed(self.domains[block.word as usize]);
            givens.extend(given);
            given.is_none()
        });
        givens.sort_unstable();
        self.impossible |= givens.windows(2).any(|two| two[0] == two[1]);
        group.members = group.members.saturating_sub(givens.len());
        // Blocks mostly share a few layouts, so the last two masks are worth keeping.
        let mut recent = [(i64::MIN, 0); 2];
        for block in &group.blocks {
            if recent[0].0 != block.first {
                recent.swap(0, 1);
            }
            if recent[0].0 != block.first {
                let from = givens.partition_point(|&given| given < block.first);
                let near = givens[from..].iter().take_while(|&&given| given < block.first + 64);
                recent[0] = (block.first, near.fold(0, |mask: Mask, given| mask | 1 << (given - block.first)));
            }
            self.keep(block.word, !(recent[0].1 & block.real));
        }
    }

    /// If the group has no value to spare, so that each must occur, makes slots to count their places.
    fn count_values(&mut self, group: &WideGroup, index: u32) -> Option<House> {
        let with_domains = group.blocks.iter().map(|block| (block, self.domains[block.word as usize]));
        let bounds = with_domains.clone().filter_map(|block| crate::blocks::bounds([block].into_iter()));
        let (first, last) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let len =
            usize::try_from(last - first + 1).ok().filter(|&len| len <= SPARSEST_HOUSE * group.members.max(64))?;
        let mut occurs = vec![false; len];
        for (block, domain) in with_domains {
            block.values(domain).for_each(|value| occurs[(value - first) as usize] = true);
        }
        let values = occurs.iter().filter(|&&occurs| occurs).count();
        self.impossible |= values < group.members;
        if values != group.members {
            return None;
        }
        let start = self.slots.len() as u32;
        self.slots.extend(occurs.iter().map(|&occurs| if occurs { 0 } else { NONE }));
        Some(House { group: index, first, start, len: len as u32 })
    }
}

/// A group that must hold each of its values. A slot counts each value's places; it is `NONE` for a foreign value.
#[derive(Clone, Copy)]
struct House {
    group: u32,
    /// The value whose slot is `start`.
    first: i64,
    start: u32,
    len: u32,
}

impl House {
    #[inline(always)]
    fn slot(&self, value: i64) -> u32 {
        self.start + (value - self.first) as u32
    }
}

#[derive(Clone, Copy, Default)]
struct Membership {
    block: Block,
    group: u32,
    house: Option<House>,
}

struct Singles {
    groups: Lists<Block>,
    /// For each word, its groups.
    memberships: Lists<Membership>,
    /// In the order of their slots.
    houses: Vec<House>,
}

impl Singles {
    fn start(&self, id: u32, store: &mut Store) -> Result<(), Conflict> {
        for house in &self.houses {
            let mut counts = vec![0; house.len as usize];
            for block in &self.groups[house.group] {
                block.values(store.domain(block.word)).for_each(|value| counts[(value - house.first) as usize] += 1);
            }
            for (slot, count) in (house.start..).zip(counts) {
                if store.slot(slot) != NONE {
                    store.set_slot(slot, count);
                }
            }
        }
        for house in &self.houses {
            for value in house.first..house.first + i64::from(house.len) {
                if store.slot(house.slot(value)) <= 1 {
                    self.place(house, value, id, store)?;
                }
            }
        }
        (0..self.memberships.len() as Word).try_for_each(|word| self.clear_peers(word, id, store))
    }

    /// Puts a value in the one place of a house that may be left for it.
    fn place(&self, house: &House, value: i64, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let blocks = &self.groups[house.group];
        let cause = Cause { source: id, tag: house.slot(value) };
        store.ticks += blocks.len() as u64 / 16;
        match blocks.iter().find(|block| store.domain(block.word) & block.only(value) != 0) {
            Some(block) => store.keep(block.word, block.only(value), cause),
            None => Err(store.fail(cause)),
        }
    }

    /// If a word is fixed, removes its value from the rest of its groups.
    fn clear_peers(&self, word: Word, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let cause = Cause { source: id, tag: NAKED | word };
        for membership in &self.memberships[word] {
            let Some(value) = membership.block.fixed(store.domain(word)) else { break };
            let blocks = &self.groups[membership.group];
            store.ticks += blocks.len() as u64 / 8;
            for block in blocks.iter().filter(|block| block.word != word) {
                store.keep(block.word, !block.only(value), cause)?;
            }
        }
        Ok(())
    }
}

impl Global for Singles {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let mut next = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() {
            self.start(run.id, store)?;
        }
        while let Some(&entry) = store.trail.get(next) {
            if store.latest[entry.word as usize] as usize == next {
                self.clear_peers(entry.word, run.id, store)?;
            }
            next += 1;
            for membership in &self.memberships[entry.word] {
                let Some(house) = &membership.house else { continue };
                for value in membership.block.values(entry.values) {
                    let places = store.slot(house.slot(value)) - 1;
                    store.set_slot(house.slot(value), places);
                    if places <= 1 {
                        self.place(house, value, run.id, store)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn explain(&self, _: Word, _: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        if tag & NAKED != 0 {
            let fixed = tag & !NAKED;
            return reason.push(Removal { word: fixed, values: !past.domain(fixed) });
        }
        let house = &self.houses[self.houses.partition_point(|house| house.start <= tag) - 1];
        let value = house.first + i64::from(tag - house.start);
        for block in &self.groups[house.group] {
            let values = block.only(value) & past.root[block.word as usize];
            if values != 0 && past.domain(block.word) & values == 0 {
                reason.push(Removal { word: block.word, values });
            }
        }
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
