//! Every number needs the one before it and the one after it next door, across links that the path may use.

use super::rewiring::Rewiring;
use super::warnsdorff::Warnsdorff;
use super::{Arcs, BLOCK, ELSEWHERE, LINKED, Layout, UNLINKED, rerouting};
use crate::advice::Advice;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Guide, LocalSearch, Run};
use crate::lists::Lists;
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use crate::{Config, Heuristic, Model};

/// The bit of a block's highest number.
const TOP: Mask = 1 << (BLOCK - 1);
/// The tag for numbers that lack a step. A tag that is neither this nor the next is the word that took the number.
const UNSUPPORTED: u32 = NONE;
/// The tag for a link that no step can cross.
const NO_STEP: u32 = NONE - 1;

/// One block of one cell.
#[derive(Clone, Copy)]
struct Part {
    word: Word,
    block: u32,
    /// The numbers that need no step back, and those that need no step on.
    ends: [Mask; 2],
    /// No other cell ever had its number.
    settled: bool,
}

/// A neighbour's words around one block. One that does not exist is a word that holds no number.
#[derive(Clone, Copy)]
struct Near {
    link: Word,
    same: Word,
    lower: Word,
    upper: Word,
    /// The part whose word is `same`; any part if there is none.
    part: u32,
}

impl Near {
    /// The numbers whose predecessor this neighbour can hold, and those whose successor it can.
    /// Only the numbers in `wanted` are sure to be right.
    #[inline(always)]
    fn supports(&self, wanted: Mask, domain: impl Fn(Word) -> Mask) -> (Mask, Mask) {
        let same = domain(self.same) & !ELSEWHERE;
        let mut before = same << 1;
        let mut after = same >> 1;
        if wanted & (1 | TOP) != 0 {
            before |= (domain(self.lower) & TOP) >> (BLOCK - 1);
            after |= (domain(self.upper) & 1) << (BLOCK - 1);
        }
        (before, after)
    }

    #[inline(always)]
    fn can_step(&self, from: Mask, domain: impl Fn(Word) -> Mask) -> bool {
        let (before, after) = self.supports(from, domain);
        from & !ELSEWHERE & (before | after) != 0
    }

    /// Appends the removal of the predecessors of `before` and of the successors of `after`.
    fn explain(&self, before: Mask, after: Mask, reason: &mut Vec<Removal>) {
        let same = (before >> 1 | after << 1) & !ELSEWHERE;
        let all =
            [(self.same, same), (self.lower, (before & 1) << (BLOCK - 1)), (self.upper, (after & TOP) >> (BLOCK - 1))];
        reason
            .extend(all.into_iter().filter(|&(_, values)| values != 0).map(|(word, values)| Removal { word, values }));
    }
}

/// What a word is to the path.
#[derive(Clone, Copy)]
enum Role {
    Other,
    Part(u32),
    Link([u32; 2]),
}

pub struct Steps {
    layout: Layout,
    arcs: Arcs,
    parts: Vec<Part>,
    /// For each part, its cell's neighbours.
    near: Lists<Near>,
    parts_of_cell: Lists<u32>,
    words_of_block: Lists<Word>,
    roles: Vec<Role>,
    links: Vec<Word>,
    /// For each link, the parts of its first cell that could step across it, each with the other cell's words.
    crossings: Lists<(Word, Near)>,
}

impl Steps {
    pub fn new(layout: Layout, edges: &[[usize; 2]], arcs: Arcs, links: Vec<Word>, model: &mut Model) -> Self {
        let nothing = model.word(ELSEWHERE);
        let mut roles = vec![Role::Other; model.domains.len()];
        let mut parts = Vec::with_capacity(layout.cells);
        let mut parts_of_cell = Lists::default();
        for cell in 0..layout.cells {
            let first = parts.len() as u32;
            for block in (0..layout.blocks).filter(|&block| layout.word(cell, block) != NONE && !layout.is_done(cell)) {
                let word = layout.word(cell, block);
                roles[word as usize] = Role::Part(parts.len() as u32);
                parts.push(Part {
                    word,
                    block: block as u32,
                    ends: layout.ends(cell, block),
                    settled: layout.settled[cell].is_some(),
                });
            }
            parts_of_cell.push(first..parts.len() as u32);
        }
        let domain = |word: Word| model.domains[word as usize];
        // A neighbour's words around a part.
        let around = |part: &Part, cell: usize, link: Word| {
            let block = part.block as usize;
            let [same, lower, upper] = [block, block.wrapping_sub(1), block + 1].map(|block| layout.word(cell, block));
            let real = |word: Word| if word == NONE { nothing } else { word };
            let index = if let Some(&Role::Part(index)) = roles.get(same as usize) { index } else { 0 };
            Near { link, same: real(same), lower: real(lower), upper: real(upper), part: index }
        };
        let mut near = Lists::default();
        for (own, arcs) in parts_of_cell.iter().zip(arcs.iter()) {
            for part in own.iter().map(|&part| &parts[part as usize]) {
                near.push(arcs.iter().map(|&(edge, other)| around(part, other as usize, links[edge as usize])));
            }
        }
        let mut crossings = Lists::default();
        for (&[a, b], &link) in edges.iter().zip(&links) {
            let own = parts_of_cell[a as u32].iter().map(|&part| &parts[part as usize]);
            let crossing = |part: &Part| {
                let near = around(part, b, link);
                near.can_step(domain(part.word), domain).then_some((part.word, near))
            };
            crossings.push(own.filter_map(crossing));
        }
        for (&[a, b], &link) in edges.iter().zip(&links) {
            roles[link as usize] = Role::Link([a as u32, b as u32]);
        }
        let words_of_block = Lists::grouped(
            layout.blocks,
            parts.iter().filter(|part| !part.settled).map(|part| (part.block, part.word)),
        );
        Self { layout, arcs, parts, near, parts_of_cell, words_of_block, roles, links, crossings }
    }

    fn crossings(&self, link: Word) -> &[(Word, Near)] {
        &self.crossings[link - self.links[0]]
    }

    fn role(&self, word: Word) -> Role {
        self.roles.get(word as usize).copied().unwrap_or(Role::Other)
    }

    /// Queues the parts that a removal can affect, and takes a placed number from the other cells.
    #[inline(always)]
    fn notice(
        &self,
        word: Word,
        lost: Mask,
        id: u32,
        queue: &mut Queue<'_>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let part = match self.role(word) {
            Role::Other => return Ok(()),
            Role::Part(part) => part,
            Role::Link(cells) => {
                let parts = cells.iter().flat_map(|&cell| &self.parts_of_cell[cell]);
                parts.for_each(|&part| queue.push_if(part, store.domain(self.parts[part as usize].word) != ELSEWHERE));
                return Ok(());
            }
        };
        let numbers = lost & !ELSEWHERE;
        let beside = (numbers << 1 | numbers >> 1) & !ELSEWHERE;
        queue.push_if(part, lost != ELSEWHERE);
        for near in &self.near[part] {
            let usable = store.domain(near.link) != UNLINKED;
            queue.push_if(near.part, usable & (store.domain(near.same) & beside != 0));
            if numbers & (1 | TOP) != 0 && usable {
                for (other, lost) in [(near.lower, numbers & 1), (near.upper, numbers & TOP)] {
                    if let Role::Part(other) = self.role(other) {
                        queue.push_if(other, lost != 0);
                    }
                }
            }
        }
        let number = bits::if_fixed(store.domain(word)) & !ELSEWHERE;
        if number == 0 || self.parts[part as usize].settled {
            return Ok(());
        }
        let others = &self.words_of_block[self.parts[part as usize].block];
        store.ticks += others.len() as u64 / 16;
        store.take_from_others(word, others, Cause { source: id, tag: word })
    }

    /// Keeps the numbers of a part that have both steps, by different links, and drops links that no step can cross.
    fn revise(&self, part: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let Part { word, ends: [mut before_any, mut after_any], .. } = self.parts[part as usize];
        let numbers = store.domain(word) & !ELSEWHERE;
        let mut supported = before_any & after_any;
        let mut across_every_link = Mask::MAX;
        store.ticks += 3;
        for near in &self.near[part] {
            let link = store.domain(near.link);
            if link == UNLINKED {
                continue;
            }
            let (before, after) = near.supports(numbers, |word| store.domain(word));
            supported |= before_any & after | after_any & before;
            before_any |= before;
            after_any |= after;
            across_every_link &= if link == LINKED { before | after } else { Mask::MAX };
            if numbers & (before | after) == 0 && !self.can_cross(near.link, store) {
                store.keep(near.link, UNLINKED, Cause { source: id, tag: NO_STEP })?;
            }
        }
        store.keep(word, supported & across_every_link | ELSEWHERE, Cause { source: id, tag: UNSUPPORTED })
    }

    fn can_cross(&self, link: Word, store: &Store) -> bool {
        self.crossings(link).iter().any(|&(word, near)| near.can_step(store.domain(word), |word| store.domain(word)))
    }

    fn explain_unsupported(&self, part: u32, mut numbers: Mask, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let [mut before_any, mut after_any] = self.parts[part as usize].ends;
        let mut seen = smallvec::SmallVec::<[(Near, Mask, Mask, Mask); 8]>::new();
        for &near in &self.near[part] {
            let link = past.domain(near.link);
            let (before, after) = near.supports(numbers, |word| past.domain(word));
            let stranded = if link == LINKED { numbers & !(before | after) } else { 0 };
            if stranded != 0 {
                reason.push(Removal { word: near.link, values: UNLINKED });
                near.explain(stranded, stranded, reason);
                numbers &= !stranded;
            }
            if link != UNLINKED {
                before_any |= before;
                after_any |= after;
            }
            seen.push((near, link, before, after));
        }
        // A number that lacks one step needs only that one explained. The rest have both, but only by one link.
        let no_before = numbers & !before_any;
        let no_after = numbers & before_any & !after_any;
        let need_before = numbers & !no_after;
        let need_after = numbers & !no_before;
        for (near, link, before, after) in seen {
            let (root_before, root_after) = near.supports(numbers, |word| past.root[word as usize]);
            if link != UNLINKED {
                near.explain(need_before & !before, need_after & !after, reason);
            } else if need_before & root_before | need_after & root_after != 0 {
                reason.push(Removal { word: near.link, values: LINKED });
            }
        }
    }
}

/// A first-in, first-out set of parts.
struct Queue<'a> {
    ring: &'a mut [u32],
    waiting: &'a mut [u32],
    head: usize,
    len: usize,
}

impl Queue<'_> {
    #[inline(always)]
    fn push_if(&mut self, part: u32, wanted: bool) {
        let waiting = &mut self.waiting[part as usize];
        self.ring[(self.head + self.len) & (self.ring.len() - 1)] = part;
        self.len += (u32::from(wanted) & !*waiting) as usize;
        *waiting |= u32::from(wanted);
    }

    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let part = self.ring[self.head];
        self.head = (self.head + 1) & (self.ring.len() - 1);
        self.waiting[part as usize] = 0;
        Some(part)
    }
}

impl Global for Steps {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let (waiting, ring) = run.scratch.split_at_mut(self.parts.len());
        let mut queue = Queue { ring, waiting, head: 0, len: 0 };
        let mut drain = || {
            let mut seen = run.seen.unwrap_or(store.trail.len());
            if run.seen.is_none() {
                self.parts.iter().try_for_each(|part| self.notice(part.word, 0, run.id, &mut queue, store))?;
            }
            loop {
                while let Some(&entry) = store.trail.get(seen) {
                    seen += 1;
                    self.notice(entry.word, entry.values, run.id, &mut queue, store)?;
                }
                let Some(part) = queue.pop() else { return Ok(()) };
                self.revise(part, run.id, store)?;
            }
        };
        let result = drain();
        while queue.pop().is_some() {}
        result
    }

    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        match (tag, self.role(word)) {
            (UNSUPPORTED, Role::Part(part)) => self.explain_unsupported(part, values, past, reason),
            (NO_STEP, _) => {
                for &(word, near) in self.crossings(word) {
                    let numbers = past.domain(word) & !ELSEWHERE;
                    let at_root = past.root[word as usize] & !ELSEWHERE;
                    let (before, after) = near.supports(at_root, |word| past.root[word as usize]);
                    reason.push(Removal { word, values: at_root & !numbers & (before | after) });
                    near.explain(numbers, numbers, reason);
                }
            }
            _ => reason.push(Removal { word: tag, values: !values }),
        }
    }

    fn scratch_len(&self) -> usize {
        self.parts.len() + (self.parts.len() + 1).next_power_of_two()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn advice(&self) -> Advice {
        self.layout.advice()
    }

    fn local_search(&self, root: &[Mask], config: &Config, seed: u64) -> Option<Box<dyn LocalSearch>> {
        if config.uses(Heuristic::PathRewiring)
            && let Some(rewiring) = Rewiring::new(&self.layout, &self.arcs, seed)
        {
            return Some(Box::new(rewiring));
        }
        if !config.uses(Heuristic::PathLocalSearch) {
            return None;
        }
        Some(Box::new(rerouting::new(&self.layout, &self.arcs, &self.links, root, seed)?))
    }

    fn guide(&self, config: &Config) -> Option<Box<dyn Guide>> {
        let is_wanted = self.layout.is_open() && config.uses(Heuristic::PathWarnsdorff);
        is_wanted.then(|| Box::new(Warnsdorff::new(self.layout.clone(), self.arcs.clone())) as _)
    }
}
