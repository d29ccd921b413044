//! Where a drawing breaks a rule about a graph. It compares what is certainly present with what may be.

use super::{Breach, Fault, Partial};
use crate::{Graph, GraphRule, Number, Size, Var};
use petgraph::unionfind::UnionFind;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// Some of a graph's nodes and edges.
struct Part {
    has_node: Vec<bool>,
    /// For each node, the edges that meet there.
    edges_at: Vec<Vec<usize>>,
    /// For each node, one node of its component that stands for them all.
    component: Vec<usize>,
}

impl Part {
    fn new(graph: &Graph, partial: Partial, includes: fn(Option<bool>) -> bool) -> Self {
        let has_node: Vec<bool> = graph.nodes().iter().map(|&literal| includes(partial.truth(literal))).collect();
        let mut edges_at = vec![Vec::new(); has_node.len()];
        let mut joined = UnionFind::new(has_node.len());
        for (edge, &(a, b, literal)) in graph.edges().iter().enumerate() {
            if has_node[a] && has_node[b] && includes(partial.truth(literal)) {
                edges_at[a].push(edge);
                edges_at[b].push(edge);
                joined.union(a, b);
            }
        }
        Self { has_node, edges_at, component: joined.into_labeling() }
    }

    fn nodes(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.has_node.len()).filter(|&node| self.has_node[node])
    }

    /// Sorts some nodes by their components, the largest group first.
    fn groups(&self, nodes: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for node in nodes {
            groups.entry(self.component[node]).or_default().push(node);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| (Reverse(group.len()), group[0]));
        groups
    }

    /// At the node that stands for each component, how many of some nodes it has.
    fn tally(&self, nodes: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut counts = vec![0; self.has_node.len()];
        for node in nodes.filter(|&node| self.has_node[node]) {
            counts[self.component[node]] += 1;
        }
        counts
    }
}

struct Drawing<'a> {
    graph: &'a Graph,
    partial: Partial<'a>,
    certain: Part,
    possible: Part,
}

pub(super) fn breaches(graph: &Graph, rule: &GraphRule, partial: Partial) -> Vec<Breach> {
    let certain = Part::new(graph, partial, |truth| truth == Some(true));
    let possible = Part::new(graph, partial, |truth| truth != Some(false));
    let drawing = Drawing { graph, partial, certain, possible };
    match rule {
        GraphRule::Connected => drawing.cut_off(),
        GraphRule::Tree => [drawing.cut_off(), drawing.cycles()].concat(),
        GraphRule::Forest => drawing.cycles(),
        GraphRule::Cycle => [drawing.branches(), drawing.dead_ends(&[]), drawing.early_loops()].concat(),
        GraphRule::Path(None) => [drawing.branches(), drawing.cycles()].concat(),
        GraphRule::Path(Some(ends)) => [drawing.branches(), drawing.dead_ends(ends), drawing.cycles()].concat(),
        GraphRule::Division { sizes, one_each, .. } => {
            let mut breaches = one_each.as_ref().map(|anchors| drawing.wrong_anchors(anchors)).unwrap_or_default();
            // Two regions that have run together are one fault, though neither now has its size.
            let blamed: HashSet<Var> = breaches.iter().flat_map(|breach| breach.culprits.clone()).collect();
            let is_new = |breach: &Breach| !breach.culprits.iter().any(|culprit| blamed.contains(culprit));
            breaches.extend(drawing.wrong_sizes(sizes).into_iter().filter(is_new));
            breaches
        }
    }
}

impl Drawing<'_> {
    /// Blames what draws some edges: their own variables, or else those of their ends.
    fn blame_edges(&self, fault: Fault, edges: &[usize]) -> Breach {
        let variables = edges.iter().flat_map(|&edge| {
            let (a, b, literal) = self.graph.edges()[edge];
            let of_ends = [a, b].map(|end| self.graph.nodes()[end].variable());
            literal.variable().map_or(of_ends, |own| [Some(own), None])
        });
        self.partial.blame(fault, variables.flatten())
    }

    /// Blames what draws some nodes: their own variables, or else those of their edges.
    fn blame_nodes(&self, fault: Fault, nodes: &[usize]) -> Breach {
        let own = self.partial.blame(fault, nodes.iter().filter_map(|&node| self.graph.nodes()[node].variable()));
        if own.culprits.is_empty() { self.blame_edges(fault, &self.edges_of(nodes)) } else { own }
    }

    fn edges_of(&self, nodes: &[usize]) -> Vec<usize> {
        let mut edges: Vec<usize> = nodes.iter().flat_map(|&node| self.certain.edges_at[node].clone()).collect();
        edges.sort_unstable();
        edges
    }

    fn degree(&self, node: usize) -> usize {
        self.certain.edges_at[node].len()
    }

    /// The largest piece is taken to be the one that was meant.
    fn cut_off(&self) -> Vec<Breach> {
        let pieces = self.possible.groups(self.certain.nodes());
        pieces.iter().skip(1).map(|piece| self.blame_nodes(Fault::CutOff, piece)).collect()
    }

    /// What is left once every leaf has been pruned.
    fn cycles(&self) -> Vec<Breach> {
        let mut degrees: Vec<usize> = self.certain.edges_at.iter().map(Vec::len).collect();
        let mut leaves: Vec<usize> = self.certain.nodes().filter(|&node| degrees[node] == 1).collect();
        let mut pruned = HashSet::new();
        while let Some(leaf) = leaves.pop() {
            for &edge in self.certain.edges_at[leaf].iter().filter(|&&edge| pruned.insert(edge)) {
                let (a, b, _) = self.graph.edges()[edge];
                for end in [a, b] {
                    degrees[end] -= 1;
                    leaves.extend((degrees[end] == 1).then_some(end));
                }
            }
        }
        let blame = |nodes: &Vec<usize>| {
            let mut edges = self.edges_of(nodes);
            edges.retain(|edge| !pruned.contains(edge));
            self.blame_edges(Fault::Closed, &edges)
        };
        self.certain.groups(self.certain.nodes().filter(|&node| degrees[node] > 1)).iter().map(blame).collect()
    }

    fn branches(&self) -> Vec<Breach> {
        let forks = self.certain.edges_at.iter().filter(|edges| edges.len() > 2);
        forks.map(|edges| self.blame_edges(Fault::Branch, edges)).collect()
    }

    fn dead_ends(&self, allowed: &[usize]) -> Vec<Breach> {
        let is_dead_end = |&node: &usize| self.degree(node) == 1 && self.possible.edges_at[node].len() == 1;
        let ends = self.certain.nodes().filter(is_dead_end).filter(|node| !allowed.contains(node));
        ends.map(|node| self.blame_edges(Fault::DeadEnd, &self.certain.edges_at[node])).collect()
    }

    /// Of several loops, the longest is taken to be the one that was meant.
    fn early_loops(&self) -> Vec<Breach> {
        if self.possible.edges_at.iter().all(Vec::is_empty) {
            return vec![self.partial.blame(Fault::NoLine, [])];
        }
        let lines = self.certain.groups(self.certain.nodes().filter(|&node| self.degree(node) > 0));
        let is_early = |line: &&Vec<usize>| lines.len() > 1 && line.iter().all(|&node| self.degree(node) == 2);
        let loops: Vec<_> = lines.iter().filter(is_early).collect();
        let meant = usize::from(loops.len() > 1);
        loops[meant..].iter().map(|line| self.blame_edges(Fault::Closed, &self.edges_of(line))).collect()
    }

    fn wrong_anchors(&self, anchors: &[usize]) -> Vec<Breach> {
        let held = self.certain.tally(anchors.iter().copied());
        let reachable = self.possible.tally(anchors.iter().copied());
        let fault = |region: &Vec<usize>| {
            let count = held[self.certain.component[region[0]]];
            let is_wrong = count > 1 || reachable[self.possible.component[region[0]]] == 0;
            is_wrong.then(|| self.blame_nodes(Fault::Anchors(count), region))
        };
        self.certain.groups(self.certain.nodes()).iter().filter_map(fault).collect()
    }

    fn wrong_sizes(&self, sizes: &[(usize, Size)]) -> Vec<Breach> {
        let least = self.certain.tally(self.certain.nodes());
        let most = self.possible.tally(self.possible.nodes());
        let mut faults = BTreeMap::new();
        for &(node, size) in sizes.iter().filter(|&&(node, _)| self.certain.has_node[node]) {
            let (low, high) = match size {
                Size::Fixed(size) => (size, size),
                Size::Of(variable) => self.partial.bounds(variable),
            };
            let region = self.certain.component[node];
            if least[region] as Number > high {
                faults.insert(region, Fault::TooLarge(high));
            } else if (most[self.possible.component[node]] as Number) < low {
                faults.insert(region, Fault::TooSmall(low));
            }
        }
        let fault =
            |region: &Vec<usize>| Some(self.blame_nodes(*faults.get(&self.certain.component[region[0]])?, region));
        self.certain.groups(self.certain.nodes()).iter().filter_map(fault).collect()
    }
}
