//! A loop lies inside one biconnected block of the edges that are left.

use super::Graph;
use crate::bits::Mask;
use crate::filter::{Cost, Global, Run};
use crate::reason::Past;
use crate::store::{Cause, Conflict, NONE, Removal, Store, Word};
use std::sync::Arc;

/// The tag of a bridge. Any other tag is the node that cuts an edge off from a chosen one, or `NONE` if no node does.
const BRIDGE: u32 = NONE - 1;

pub struct Blocks(pub Arc<Graph>);

/// A depth-first forest, as arrays over the nodes.
struct Forest<'a> {
    /// When each node was reached, from 1; 0 if it was not.
    time: &'a mut [u32],
    /// The earliest time that a back edge from its subtree leads to.
    low: &'a mut [u32],
    parent_edge: &'a mut [u32],
    /// During the walk, the next arc to try; after it, the node that cuts it off from the root's block, or `NONE`.
    cursor: &'a mut [u32],
    /// The nodes in order of time.
    order: &'a mut [u32],
    reached: usize,
}

impl Blocks {
    fn parent(&self, node: u32, edge: u32) -> u32 {
        let [a, b] = self.0.ends[edge as usize];
        a ^ b ^ node
    }

    /// Walks the component of `root`, leaving by `first_edge` first.
    fn walk(&self, root: u32, first_edge: u32, forest: &mut Forest<'_>, store: &Store) {
        let enter = |forest: &mut Forest<'_>, node: u32, by: u32| {
            forest.order[forest.reached] = node;
            forest.reached += 1;
            let (index, time) = (node as usize, forest.reached as u32);
            (forest.time[index], forest.low[index], forest.parent_edge[index], forest.cursor[index]) =
                (time, time, by, 0);
            node
        };
        let mut node = enter(forest, root, NONE);
        if first_edge != NONE {
            node = enter(forest, self.parent(root, first_edge), first_edge);
        }
        loop {
            let (index, came_by) = (node as usize, forest.parent_edge[node as usize]);
            if let Some(&(edge, next)) = self.0.arcs[node].get(forest.cursor[index] as usize) {
                forest.cursor[index] += 1;
                if edge == came_by || store.domain(self.0.word(edge)) == self.0.off {
                    continue;
                }
                match forest.time[next as usize] {
                    0 => node = enter(forest, next, edge),
                    time => forest.low[index] = forest.low[index].min(time),
                }
            } else if came_by == NONE {
                return;
            } else {
                node = self.parent(node, came_by);
                forest.low[node as usize] = forest.low[node as usize].min(forest.low[index]);
            }
        }
    }

    fn drop_bridges(&self, forest: &Forest<'_>, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let tops = forest.order[..forest.reached]
            .iter()
            .filter(|&&node| forest.low[node as usize] == forest.time[node as usize]);
        let mut bridges = tops.map(|&node| forest.parent_edge[node as usize]).filter(|&edge| edge != NONE);
        bridges.try_for_each(|edge| store.keep(self.0.word(edge), self.0.off, Cause { source: id, tag: BRIDGE }))
    }

    /// Drops every edge outside the block of the forest's first edge.
    fn drop_other_blocks(&self, forest: &mut Forest<'_>, id: u32, store: &mut Store) -> Result<(), Conflict> {
        for (place, &node) in forest.order[..forest.reached].iter().enumerate() {
            forest.cursor[node as usize] = NONE;
            if place > 1 {
                let parent = self.parent(node, forest.parent_edge[node as usize]) as usize;
                let cut_here = forest.cursor[parent] == NONE && forest.low[node as usize] >= forest.time[parent];
                forest.cursor[node as usize] = if cut_here { parent as u32 } else { forest.cursor[parent] };
            }
        }
        for (&word, &[a, b]) in self.0.words.iter().zip(&self.0.ends) {
            let deeper = if forest.time[a as usize] > forest.time[b as usize] { a } else { b } as usize;
            let tag = if forest.time[deeper] == 0 { NONE } else { forest.cursor[deeper] };
            if forest.time[deeper] == 0 || tag != NONE {
                store.keep(word, self.0.off, Cause { source: id, tag })?;
            }
        }
        Ok(())
    }
}

impl Global for Blocks {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let (graph, nodes) = (&self.0, self.0.arcs.len());
        store.ticks += graph.words.len() as u64;
        let mut arrays = run.scratch.chunks_mut(nodes.max(1));
        let mut next = || arrays.next().unwrap_or_default();
        let mut forest =
            Forest { time: next(), low: next(), parent_edge: next(), cursor: next(), order: next(), reached: 0 };
        forest.time.fill(0);
        let Some(anchor) = graph.words.iter().position(|&word| store.domain(word) == graph.on) else {
            for node in 0..nodes {
                if forest.time[node] == 0 {
                    self.walk(node as u32, NONE, &mut forest, store);
                }
            }
            return self.drop_bridges(&forest, run.id, store);
        };
        self.walk(graph.ends[anchor][0], anchor as u32, &mut forest, store);
        self.drop_other_blocks(&mut forest, run.id, store)?;
        self.drop_bridges(&forest, run.id, store)
    }

    /// The dropped edges that fence in the edge's side of the cut and, unless it is a bridge, a chosen edge outside.
    fn explain(&self, word: Word, _: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let (graph, own) = (&self.0, self.0.edge_of[word as usize]);
        let [a, b] = graph.ends[own as usize];
        let (mut inside, mut fence) = (vec![false; graph.arcs.len()], Vec::new());
        let mut frontier = vec![if a == tag { b } else { a }];
        if tag != BRIDGE && a != tag && b != tag {
            frontier.push(b);
        }
        frontier.iter().for_each(|&node| inside[node as usize] = true);
        while let Some(node) = frontier.pop() {
            for &(edge, next) in graph.arcs[node].iter().filter(|&&(edge, next)| edge != own && next != tag) {
                if past.domain(graph.word(edge)) == graph.off {
                    fence.push((edge, next));
                } else if !std::mem::replace(&mut inside[next as usize], true) {
                    frontier.push(next);
                }
            }
        }
        let crossing = fence.into_iter().filter(|&(_, next)| !inside[next as usize]);
        reason.extend(crossing.map(|(edge, _)| Removal { word: graph.word(edge), values: graph.on }));
        if tag != BRIDGE {
            reason.extend(
                graph.earliest_chosen(past, |edge| graph.ends[edge as usize].iter().all(|&end| !inside[end as usize])),
            );
        }
    }

    fn scratch_len(&self) -> usize {
        5 * self.0.arcs.len()
    }

    fn cost(&self) -> Cost {
        Cost::Optional
    }
}
