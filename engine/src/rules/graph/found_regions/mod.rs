//! Regions of one size in which no value repeats, as in Chaos Construction.
//!
//! A *link* is a literal that says whether two nodes share a region: an edge, or a pair of nodes that another rule asks
//! about. The nodes that true links join are a *group*. Each change has its groups [surveyed](Survey) afresh, and a
//! reason is whatever fault the same survey finds once the removed values are supposed. Bounding a group's reach by the
//! nodes that it still lacks is an idea of the Interactive Sudoku Solver.

mod citing;
mod survey;

use crate::advice::Advice;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::model::Kind;
use crate::reason::Past;
use crate::store::{Cause, Conflict, Literal, Removal, Store, Word};
use crate::{Model, Rule, Value, Var};
use petgraph::unionfind::UnionFind;
use std::sync::Arc;
use survey::Survey;

type Node = u8;

/// Walls cut a graph into regions of one size, in each of which the nodes' values differ.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct FoundRegions {
    variables: Vec<Var>,
    size: usize,
    /// The two nodes of each edge, and then of each pair.
    links: Arc<[[u8; 2]]>,
    edges: usize,
}

impl FoundRegions {
    /// The most nodes that it can have.
    pub const MOST_NODES: usize = 1 << Node::BITS;

    /// There is a variable for each node, and then one for each link. That of an edge is its wall, and so 0 exactly when
    /// its two different nodes share a region. That of a pair is 1 exactly then.
    pub fn new(variables: impl IntoIterator<Item = Var>, size: usize, links: Arc<[[u8; 2]]>, edges: usize) -> Self {
        let rule = Self { variables: variables.into_iter().collect(), size, links, edges };
        assert!(rule.node_count() <= Self::MOST_NODES, "regions to be found have too many nodes");
        rule
    }

    fn node_count(&self) -> usize {
        self.variables.len() - self.links.len()
    }

    /// The value at which a link's variable says that its nodes share a region.
    fn joining(&self, link: usize) -> Value {
        (link >= self.edges).into()
    }
}

impl Rule for FoundRegions {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let (digits, said) = values.split_at(self.node_count());
        let links = || {
            self.links.iter().enumerate().map(|(link, &ends)| (ends.map(usize::from), said[link] == self.joining(link)))
        };
        let mut regions = UnionFind::new(digits.len());
        for ([a, b], _) in links().take(self.edges).filter(|&(_, is_true)| is_true) {
            regions.union(a, b);
        }
        let region_of = |node| (0..digits.len()).filter(|&other| regions.equiv(node, other)).collect::<Vec<_>>();
        let suits = |node| {
            let region = region_of(node);
            region.len() == self.size && region.iter().all(|&other| other == node || digits[other] != digits[node])
        };
        links().all(|([a, b], is_true)| is_true == regions.equiv(a, b)) && (0..digits.len()).all(suits)
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let nodes = self.node_count();
        let scope = model.words(&self.variables);
        let (words, of_links) = scope.split_at(nodes);
        let joining = [0, 1].map(|value| model.mask([value]));
        let links = Lists::filled(nodes, |links| {
            for (link, (&[a, b], &word)) in self.links.iter().zip(of_links).enumerate() {
                let literal = Literal { word, values: joining[usize::from(self.joining(link))] };
                links.push(a.into(), Link { literal, to: b, is_edge: link < self.edges });
                links.push(b.into(), Link { literal, to: a, is_edge: link < self.edges });
            }
        });
        let readers = Lists::filled(model.domains.len(), |readers| {
            words.iter().zip(0..=Node::MAX).for_each(|(&word, node)| readers.push(word, node));
            for (ends, &word) in self.links.iter().zip(of_links) {
                ends.iter().for_each(|&node| readers.push(word, node));
            }
        });
        let values = model.union(&self.variables[..nodes]);
        let required = if values.count_ones() as usize == self.size { values } else { 0 };
        let regions = Regions { links, words: words.to_vec(), size: self.size, required, readers };
        model.post_kind(scope, Kind::Global(Box::new(regions)));
    }
}

#[derive(Clone, Copy, Default)]
struct Link {
    literal: Literal,
    to: Node,
    is_edge: bool,
}

struct Regions {
    /// For each node, with its edges first.
    links: Lists<Link>,
    /// Each node's variable.
    words: Vec<Word>,
    size: usize,
    /// The values that every region holds.
    required: Mask,
    /// For each word, the nodes that it bears on.
    readers: Lists<Node>,
}

impl Global for Regions {
    /// The tag is a node of the group that was surveyed.
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let mut due = [0u64; FoundRegions::MOST_NODES / 64];
        let mark = |due: &mut [u64], node: usize| due[node / 64] |= 1 << (node % 64);
        if run.seen.is_none() {
            (0..self.words.len()).for_each(|node| mark(&mut due, node));
        }
        for entry in &store.trail[run.seen.unwrap_or(store.trail.len())..] {
            if (entry.word as usize) < self.readers.len() {
                self.readers[entry.word].iter().for_each(|&node| mark(&mut due, node.into()));
            }
        }
        let mut findings = Vec::new();
        while let Some(part) = due.iter().position(|&nodes| nodes != 0) {
            let root = (64 * part + bits::first(due[part]) as usize) as Node;
            let mut survey = Survey::new(self, |word| store.domain(word));
            let outcome = survey.deduce(root, &mut findings);
            survey.members().iter().for_each(|&node| due[usize::from(node) / 64] &= !(1 << (node % 64)));
            store.ticks += survey.work();
            let cause = |node: Node| Cause { source: run.id, tag: node.into() };
            outcome.map_err(|_| store.fail(cause(root)))?;
            for (literal, node) in findings.drain(..) {
                let before = store.trail.len();
                store.keep(literal.word, literal.values, cause(node))?;
                if store.trail.len() > before {
                    self.readers[literal.word].iter().for_each(|&node| mark(&mut due, node.into()));
                }
            }
        }
        Ok(())
    }

    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let start = reason.len();
        let mut survey = Survey::new(self, |other| if other == word { values } else { past.domain(other) });
        survey.cite_fault(tag as Node, reason);
        let mut place = 0;
        reason.retain(|removal| {
            place += 1;
            place <= start || { removal.word } != word
        });
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn advice(&self) -> Advice {
        Advice::PREFER_LEARNING
    }
}
