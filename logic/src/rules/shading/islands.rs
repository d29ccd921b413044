//! What an island's size and anchor say about the cells beside it.

use super::area::{Area, Groups, Node};
use super::{Deduction, Fault, Why};

/// What is known of the island that a group is a part of.
#[derive(Clone, Copy)]
pub(super) struct Island {
    /// The cell that it goes by: its anchor, or one with a size, or its first.
    pub name: Node,
    pub is_anchored: bool,
    /// The size that it must have in the end.
    pub size: Option<usize>,
}

pub(super) struct Islands<'a> {
    pub area: &'a Area,
    pub groups: &'a Groups,
    /// One for each group.
    pub all: Vec<Island>,
}

impl<'a> Islands<'a> {
    /// Fails if an island has two anchors or two sizes, is too large, or must grow and cannot.
    pub fn new(area: &'a Area, groups: &'a Groups) -> Result<Self, Fault> {
        let mut all: Vec<Island> =
            groups.all.iter().map(|group| Island { name: group.first, is_anchored: false, size: None }).collect();
        for &node in groups.members.iter().filter(|&&node| area.is_anchor[node] || area.sizes[node].is_some()) {
            let Some(island) = groups.of(node).map(|id| &mut all[id]) else { continue };
            let sizes_differ = island.size.zip(area.sizes[node]).is_some_and(|(a, b)| a != b);
            if sizes_differ || island.is_anchored && area.is_anchor[node] {
                return Err(Fault::Joined(island.name, node));
            }
            if !island.is_anchored {
                island.name = node;
            }
            island.is_anchored |= area.is_anchor[node];
            island.size = island.size.or(area.sizes[node]);
        }
        let islands = Self { area, groups, all };
        for (id, (group, island)) in groups.all.iter().zip(&islands.all).enumerate() {
            if island.size.is_some_and(|size| group.size > size) {
                return Err(Fault::TooLarge(island.name));
            }
            if group.exits == 0 && islands.must_grow(id) {
                return Err(if island.size.is_some() {
                    Fault::Cramped(island.name)
                } else {
                    Fault::Unreached(island.name)
                });
            }
        }
        Ok(islands)
    }

    /// How many more cells an island needs, if its size is known.
    pub fn missing(&self, id: usize) -> Option<usize> {
        self.all[id].size.map(|size| size.saturating_sub(self.groups.all[id].size))
    }

    fn must_grow(&self, id: usize) -> bool {
        self.missing(id).is_some_and(|missing| missing > 0) || self.area.has_anchors && !self.all[id].is_anchored
    }

    /// An island that has all its cells gets no more.
    pub fn complete(&self) -> Vec<Deduction> {
        let mut found = Vec::new();
        for node in self.groups.open() {
            for id in self.groups.beside(self.area, node).into_iter().filter(|&id| self.missing(id) == Some(0)) {
                found.push(Deduction { node, present: false, why: Why::Complete(self.all[id].name) });
            }
        }
        found
    }

    /// A cell may not join two anchors, or two sizes, or make an island too large.
    pub fn touching(&self) -> Vec<Deduction> {
        let deduction = |node| Some(Deduction { node, present: false, why: self.fault_of_joining(node)? });
        self.groups.open().filter_map(deduction).collect()
    }

    fn fault_of_joining(&self, node: Node) -> Option<Why> {
        let beside = self.groups.beside(self.area, node);
        if beside.is_empty() {
            return None;
        }
        let size = 1 + beside.iter().map(|&id| self.groups.all[id].size).sum::<usize>();
        let own = Island { name: node, is_anchored: self.area.is_anchor[node], size: self.area.sizes[node] };
        let joined = beside.iter().map(|&id| self.all[id]).chain([own]);
        for (at, a) in joined.clone().enumerate() {
            for b in joined.clone().skip(at + 1) {
                if a.is_anchored && b.is_anchored || a.size.zip(b.size).is_some_and(|(a, b)| a != b) {
                    return Some(Why::Touch(a.name, b.name));
                }
            }
        }
        joined.into_iter().find(|island| island.size.is_some_and(|most| size > most)).map(|it| Why::TooLarge(it.name))
    }

    /// An island that lacks cells or an anchor takes its only way out.
    pub fn growing(&self) -> Vec<Deduction> {
        let mut found = Vec::new();
        for (id, group) in self.groups.all.iter().enumerate() {
            if group.exits == 1 && self.must_grow(id) {
                found.push(Deduction { node: group.last_exit, present: true, why: Why::Growth(self.all[id].name) });
            }
        }
        found
    }
}
