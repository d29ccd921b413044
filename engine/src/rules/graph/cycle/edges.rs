//! The edges that a cycle is chosen from.

use super::blocks::Blocks;
use super::strands::Strands;
use crate::Model;
use crate::bits::Mask;
use crate::model::{Kind, Scope};
use crate::reason::Past;
use crate::rules::count::Count;
use crate::rules::graph::topology::Topology;
use crate::store::{NONE, Removal, Word};
use std::sync::Arc;

/// Each edge has a word of its own, which is `on` if the edge is chosen and `off` if it is dropped.
pub struct Edges {
    pub topology: Topology,
    pub words: Vec<Word>,
    /// For each word, its edge or `NONE`. It may end before the last word.
    pub edge_of: Vec<u32>,
    pub on: Mask,
    pub off: Mask,
    /// Whether choosing no edge at all is allowed.
    pub may_be_empty: bool,
}

impl Edges {
    /// Posts that the chosen edges form one cycle.
    pub fn post(self, model: &mut Model) {
        for arcs in self.topology.arcs.iter().filter(|arcs| !arcs.is_empty()) {
            let words: Scope = arcs.iter().map(|arc| self.word(arc.edge)).collect();
            let is_table = self.on == 0b10 && model.try_post_ones(&words, |degree| matches!(degree, 0 | 2));
            if !is_table {
                model.post_filter(words, Box::new(Count::new(arcs.iter().map(|_| self.on), [0, 2])));
            }
        }
        let edges = Arc::new(self);
        let strands = Strands::new(edges.clone(), &mut model.slots);
        model.post_kind(edges.words.iter().copied(), Kind::Global(Box::new(strands)));
        model.post_kind(edges.words.iter().copied(), Kind::Global(Box::new(Blocks(edges.clone()))));
    }

    #[inline(always)]
    pub fn word(&self, edge: u32) -> Word {
        self.words[edge as usize]
    }

    /// The edge whose word this is, or `NONE`.
    #[inline(always)]
    pub fn edge_of(&self, word: Word) -> u32 {
        self.edge_of.get(word as usize).copied().unwrap_or(NONE)
    }

    pub fn chosen(&self, edge: u32) -> Removal {
        Removal { word: self.word(edge), values: self.off }
    }

    pub fn dropped(&self, edge: u32) -> Removal {
        Removal { word: self.word(edge), values: self.on }
    }

    /// That the earliest of the eligible edges was chosen, unless one was chosen before the search began.
    pub fn earliest_chosen(&self, past: &Past<'_>, is_eligible: impl Fn(u32) -> bool) -> Option<Removal> {
        let mut edges = self.words.iter().zip(0..);
        if edges.any(|(&word, edge)| past.root[word as usize] == self.on && is_eligible(edge)) {
            return None;
        }
        let choices = past.store.trail[..past.position].iter().filter(|entry| entry.values == self.off);
        let earliest = choices.map(|entry| self.edge_of(entry.word)).find(|&edge| edge != NONE && is_eligible(edge));
        earliest.map(|edge| self.chosen(edge))
    }
}
