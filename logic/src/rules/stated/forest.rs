//! A graph with no cycle: an edge may not join two nodes that are already joined.

use super::{Literal, Quote, Stated};
use crate::Technique;
use crate::model::Model;
use crate::rules::{Role, Rule};
use crate::snapshot::{Mark, Snapshot, Var};
use gridpuzzle_model::{Graph, Lit};
use petgraph::unionfind::UnionFind;
use std::collections::VecDeque;

pub(super) struct Forest {
    quote: Quote,
    scope: Vec<Var>,
    edges: Vec<Edge>,
    /// The edges at each node.
    spokes: Vec<Vec<usize>>,
}

struct Edge {
    ends: [usize; 2],
    literal: Literal,
}

impl Forest {
    /// `None` unless every node is present.
    pub fn new(stated: &Stated, quote: &Quote, graph: &Graph) -> Option<Self> {
        if graph.nodes().iter().any(|&node| node != Lit::TRUE) {
            return None;
        }
        let mut spokes = vec![Vec::new(); graph.nodes().len()];
        let mut edges = Vec::new();
        for &(a, b, literal) in graph.edges() {
            spokes[a].push(edges.len());
            spokes[b].push(edges.len());
            edges.push(Edge { ends: [a, b], literal: Literal::of(stated.model, literal)? });
        }
        let literals: Vec<Literal> = edges.iter().map(|edge| edge.literal).collect();
        Some(Self { quote: quote.clone(), scope: Literal::scope(&literals), edges, spokes })
    }

    /// The undecided edges that would close a cycle, or else an edge that does.
    fn closing(&self, board: &Snapshot) -> Result<Vec<usize>, usize> {
        let mut joined = UnionFind::new(self.spokes.len());
        let mut open = Vec::new();
        for (id, Edge { ends: [a, b], literal }) in self.edges.iter().enumerate() {
            match literal.truth(board) {
                Some(true) if !joined.union(*a, *b) => return Err(id),
                None => open.push(id),
                Some(_) => {}
            }
        }
        open.retain(|&id| joined.find_mut(self.edges[id].ends[0]) == joined.find_mut(self.edges[id].ends[1]));
        Ok(open)
    }

    /// The cycle that removes `target`, or that breaks the rule. Its closing edge is first.
    fn cycle(&self, board: &Snapshot, target: Option<Mark>) -> Option<Vec<usize>> {
        let removes_target = |&id: &usize| self.edges[id].literal.deciding(board, false).any(|it| Some(it) == target);
        let closing = self.closing(board).map_or_else(Some, |open| open.into_iter().find(removes_target))?;
        let [from, mut node] = self.edges[closing].ends;
        let far_end = |edge: usize, node: usize| self.edges[edge].ends[0] + self.edges[edge].ends[1] - node;
        let mut reached_by = vec![None; self.spokes.len()];
        let mut queue = VecDeque::from([from]);
        while let Some(here) = queue.pop_front().filter(|&here| here != node) {
            for &edge in &self.spokes[here] {
                let is_drawn = edge != closing && self.edges[edge].literal.truth(board) == Some(true);
                if is_drawn && reached_by[far_end(edge, here)].is_none() {
                    reached_by[far_end(edge, here)] = Some(edge);
                    queue.push_back(far_end(edge, here));
                }
            }
        }
        let mut cycle = vec![closing];
        while node != from {
            cycle.push(reached_by[node]?);
            node = far_end(reached_by[node]?, node);
        }
        Some(cycle)
    }

    fn words(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        let cycle: Vec<Var> = self.cycle(board, target)?.into_iter().map(|id| self.edges[id].literal.var()).collect();
        Some(match target {
            Some(mark) => {
                format!("a loop through {} would close if {}", model.cells_text(&cycle[1..]), model.placed_text(mark))
            }
            None => format!("a loop closes through {}", model.cells_text(&cycle)),
        })
    }
}

impl Rule for Forest {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        Technique::NoLoop
    }

    fn role(&self) -> Role {
        Role::Global
    }

    fn effort(&self) -> u64 {
        self.edges.len() as u64
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Ok(closing) = self.closing(board) else { return false };
        removed.extend(closing.into_iter().flat_map(|id| self.edges[id].literal.deciding(board, false)));
        true
    }

    fn keep_first_argument(&self, _: &Snapshot, removed: &mut Vec<Mark>) {
        removed.truncate(1);
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, _: &Model) -> String {
        format!("{} is broken", self.quote.name())
    }

    fn because(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        self.words(model, board, target)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let mut removed = Vec::new();
        self.narrow(board, &mut removed);
        let words = self.words(model, board, removed.first().copied());
        format!("{}, and {}", self.quote.text, words.unwrap_or_default())
    }

    fn grounds(&self, board: &Snapshot, target: Option<Mark>) -> Option<Vec<Mark>> {
        let cycle = self.cycle(board, target)?;
        Some(cycle.into_iter().flat_map(|id| self.edges[id].literal.grounds(board)).collect())
    }
}
