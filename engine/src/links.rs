//! What a removal on the trail leads to: each word's peers, and the propagators that read it.

use crate::Heuristic;
use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{NONE, Word};
use std::ops::Range;

/// Propagators to wake: bits of one word of the agenda.
#[derive(Clone, Copy, Default)]
pub struct Wake {
    pub index: u32,
    pub propagators: u64,
}

#[derive(Default)]
pub struct Links {
    /// For each word, the words that must differ from it.
    pub peers: Lists<Word>,
    /// For each word, the propagators to run when it changes, as a whole agenda of two words. Empty if that is too few.
    pub short_wakes: Vec<[u64; 2]>,
    /// The same for a longer agenda.
    pub wakes: Lists<Wake>,
    /// For each propagator, the bits in its word of the agenda that cost no more than it does.
    pub as_cheap: Vec<u64>,
    /// Lists of words outside a scope that all differ from the same places in it.
    pub common_peers: Lists<Word>,
    /// For each of those lists, a bit for each such place.
    pub seen_places: Vec<u64>,
    /// For each propagator, which of those lists are its own.
    pub own_lists: Vec<Range<u32>>,
}

impl Links {
    /// The links that a search needs if it never goes beyond these domains.
    pub fn new(plan: &Plan, domains: &[Mask]) -> Self {
        let mut links = Self { peers: peers(domains, &plan.groups), ..Self::default() };
        links.find_cost_classes(plan);
        links.find_wakes(plan, domains);
        links.own_lists = vec![0..0; plan.propagators.len()];
        if plan.config.uses(Heuristic::RequiredValues) {
            links.find_common_peers(plan);
        }
        links
    }

    fn find_cost_classes(&mut self, plan: &Plan) {
        for class in plan.propagators.chunks(64).flat_map(|word| word.chunk_by(|a, b| a.cost == b.cost)) {
            let end = self.as_cheap.len() + class.len();
            self.as_cheap.resize(end, bits::up_to((end as i64 - 1) % 64));
        }
    }

    fn find_wakes(&mut self, plan: &Plan, domains: &[Mask]) {
        let watched = plan.propagators.iter().zip(0u32..).flat_map(|(propagator, id)| {
            let open = plan.scopes[propagator.scope].iter().filter(|&&word| !bits::is_fixed(domains[word as usize]));
            open.map(move |&word| (word, id))
        });
        if plan.propagators.len() <= 128 {
            self.short_wakes = vec![[0; 2]; domains.len()];
            return watched.for_each(|(word, id)| self.short_wakes[word as usize][id as usize / 64] |= 1 << (id % 64));
        }
        self.wakes.reserve(domains.len(), domains.len());
        for ids in Lists::grouped(domains.len(), watched).iter() {
            self.wakes.push(ids.chunk_by(|a, b| a / 64 == b / 64).map(|run| Wake {
                index: run[0] / 64,
                propagators: run.iter().fold(0, |mask, id| mask | 1 << (id % 64)),
            }));
        }
    }

    /// Visits the numbers of the propagators that a word wakes.
    pub fn for_each_reader(&self, word: Word, mut visit: impl FnMut(usize)) {
        let mut visit_word = |index: usize, set: u64| bits::ones(set).for_each(|bit| visit(64 * index + bit));
        match self.short_wakes.get(word as usize) {
            Some(short) => short.iter().enumerate().for_each(|(index, &set)| visit_word(index, set)),
            None => self.wakes[word].iter().for_each(|wake| visit_word(wake.index as usize, wake.propagators)),
        }
    }

    fn find_common_peers(&mut self, plan: &Plan) {
        // For each word, the places of the scope that it differs from.
        let mut seen = Vec::new();
        let mut found = Vec::new();
        for (propagator, own_lists) in plan.propagators.iter().zip(&mut self.own_lists) {
            let scope = &plan.scopes[propagator.scope];
            if !matches!(&propagator.kind, Kind::Filter(filter) if filter.reports_required()) || scope.len() > 64 {
                continue;
            }
            seen.resize(plan.word_count(), 0u64);
            for (place, &word) in scope.iter().enumerate() {
                for &peer in &self.peers[word] {
                    if seen[peer as usize] == 0 {
                        found.push((0, peer));
                    }
                    seen[peer as usize] |= 1 << place;
                }
            }
            scope.iter().for_each(|&word| seen[word as usize] = 0);
            found.retain_mut(|(places, word)| {
                *places = std::mem::take(&mut seen[*word as usize]);
                *places & places.wrapping_sub(1) != 0
            });
            found.sort_unstable();
            let start = self.common_peers.len() as u32;
            for alike in found.chunk_by(|a, b| a.0 == b.0) {
                self.seen_places.push(alike[0].0);
                self.common_peers.push(alike.iter().map(|&(_, word)| word));
            }
            *own_lists = start..self.common_peers.len() as u32;
            found.clear();
        }
    }
}

fn peers(domains: &[Mask], groups: &Lists<Word>) -> Lists<Word> {
    if groups.len() == 0 {
        return Lists::filled(domains.len(), |_| {});
    }
    let members = groups.iter().zip(0u32..).flat_map(|(group, index)| group.iter().map(move |&word| (word, index)));
    let mut peers = Lists::default();
    peers.reserve(domains.len(), groups.iter().map(|group| group.len().pow(2)).sum());
    // For each word, the last word among whose peers it was put.
    let mut listed_for = vec![NONE; domains.len()];
    for (memberships, word) in Lists::grouped(domains.len(), members).iter().zip(0u32..) {
        listed_for[word as usize] = word;
        peers.push(memberships.iter().flat_map(|&group| &groups[group]).copied().filter(|&peer| {
            domains[peer as usize] & domains[word as usize] != 0
                && std::mem::replace(&mut listed_for[peer as usize], word) != word
        }));
    }
    peers
}
