//! Some counts of one kind against some of another, such as rooms against rows. A literal that both have counts for
//! both, so the difference between their totals must come from the rest.
//!
//! The counts are the nodes of a flow, and the literals its arcs. An arc that lies on no cycle of the residual graph is
//! the same in every flow (Régin's argument), and the nodes beyond it are the counts to name.

use super::{Count, Counts};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::stated::Literal;
use crate::rules::{Role, Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var};
use crate::{Technique, words};
use petgraph::graph::DiGraph;
use std::collections::{BTreeMap, VecDeque};

/// Only this many kinds of count are set against each other.
const MOST_KINDS: usize = 6;

/// Exact counts of which no two share a literal, each with what a sentence calls it.
pub(crate) type Family = Vec<(String, Vec<Literal>, isize)>;

struct Balance {
    technique: Technique,
    scope: Vec<Var>,
    /// The counts of the first family, those of the second, and last a node for the literals that only one has.
    nodes: Vec<Node>,
    first_len: usize,
    arcs: Vec<Arc>,
}

#[derive(Default)]
struct Node {
    name: String,
    total: isize,
    arcs: Vec<usize>,
}

struct Arc {
    literal: Literal,
    /// Its count in each family.
    ends: [usize; 2],
}

/// Counts whose totals settle all the literals that only one side of them has.
struct Argument {
    nodes: Vec<usize>,
    settled: Vec<(Literal, bool)>,
}

/// For each undecided literal, whether the flow has it. If not, its arc leads from the first family to the second.
type Flow = Vec<Option<bool>>;

pub(super) fn add(counts: &Counts, rules: &mut Rules) {
    let mut kinds: BTreeMap<&str, Vec<&Count>> = BTreeMap::new();
    for count in counts.all.iter().filter(|count| count.low == count.high) {
        kinds.entry(count.kind).or_default().push(count);
    }
    let member = |count: &&Count| (format!("\"{}\"", count.quote.text), count.literals.clone(), count.low);
    let apart = kinds.values().filter(|counts| counts.len() > 1 && share_nothing(counts));
    let families: Vec<Family> = apart.take(MOST_KINDS).map(|counts| counts.iter().map(member).collect()).collect();
    for (at, first) in families.iter().enumerate() {
        for second in &families[at + 1..] {
            rules.extend(Balance::new(Technique::CountBalance, first, second).map(|rule| Box::new(rule) as _));
        }
    }
}

/// For a loop that must pass some points: the light ones of a chessboard against the dark ones.
pub(crate) fn add_parity([light, dark]: &[Family; 2], rules: &mut Rules) {
    rules.extend(Balance::new(Technique::LoopParity, light, dark).map(|rule| Box::new(rule) as _));
}

fn share_nothing(counts: &[&Count]) -> bool {
    let mut literals: Vec<Literal> = counts.iter().flat_map(|count| &count.literals).copied().collect();
    literals.sort_unstable();
    literals.windows(2).all(|two| two[0] != two[1])
}

impl Balance {
    /// `None` if the families have nothing in common.
    fn new(technique: Technique, first: &Family, second: &Family) -> Option<Self> {
        let outside = first.len() + second.len();
        let mut ends: BTreeMap<Literal, [usize; 2]> = BTreeMap::new();
        let mut nodes = Vec::new();
        for (side, family) in [first, second].into_iter().enumerate() {
            for (name, literals, total) in family {
                literals.iter().for_each(|&literal| ends.entry(literal).or_insert([outside; 2])[side] = nodes.len());
                nodes.push(Node { name: name.clone(), total: *total, arcs: Vec::new() });
            }
        }
        ends.values().find(|ends| !ends.contains(&outside))?;
        nodes.push(Node::default());
        for (arc, ends) in ends.values().enumerate() {
            ends.iter().for_each(|&node| nodes[node].arcs.push(arc));
        }
        let scope = Literal::scope(&ends.keys().copied().collect::<Vec<_>>());
        let arcs = ends.into_iter().map(|(literal, ends)| Arc { literal, ends }).collect();
        Some(Self { technique, scope, nodes, first_len: first.len(), arcs })
    }

    fn outside(&self) -> usize {
        self.nodes.len() - 1
    }

    /// How many more of its literals a count needs.
    fn lack(&self, board: &Snapshot, node: usize) -> isize {
        let holding = self.nodes[node].arcs.iter().filter(|&&arc| self.arcs[arc].literal.truth(board) == Some(true));
        self.nodes[node].total - holding.count() as isize
    }

    /// The arcs that leave a node, or else those that enter it, each with its far end.
    fn onward(&self, flow: &Flow, node: usize, forwards: bool) -> impl Iterator<Item = (usize, usize)> {
        self.nodes[node].arcs.iter().filter_map(move |&arc| {
            let near = usize::from(flow[arc]? == forwards);
            let ends = self.arcs[arc].ends;
            (ends[near] == node).then_some((arc, ends[1 - near]))
        })
    }

    /// A way to meet every count, if there is one.
    fn flow(&self, board: &Snapshot) -> Option<Flow> {
        let mut flow: Flow = self.arcs.iter().map(|arc| arc.literal.truth(board).is_none().then_some(false)).collect();
        let mut lacks: Vec<isize> = (0..self.outside()).map(|node| self.lack(board, node)).collect();
        lacks.push(isize::MAX);
        let mut reached_by = vec![None; self.nodes.len()];
        for start in 0..self.outside() {
            while lacks[start] > 0 {
                let forwards = start < self.first_len;
                let is_opposite = |node: usize| node == self.outside() || (node < self.first_len) != forwards;
                reached_by.fill(None);
                let mut queue = VecDeque::from([start]);
                let mut end = loop {
                    let node = queue.pop_front()?;
                    if is_opposite(node) && lacks[node] > 0 {
                        break node;
                    }
                    for (arc, next) in self.onward(&flow, node, forwards) {
                        if next != start && reached_by[next].is_none() {
                            reached_by[next] = Some((arc, node));
                            queue.push_back(next);
                        }
                    }
                };
                lacks[start] -= 1;
                lacks[end] -= 1;
                while let Some((arc, earlier)) = reached_by[end] {
                    flow[arc] = flow[arc].map(|has| !has);
                    end = earlier;
                }
            }
        }
        lacks.iter().all(|&lack| lack >= 0).then_some(flow)
    }

    /// The nodes that a node leads to, or that lead to it, unless they are over `most` or the outside is one.
    fn closure(&self, flow: &Flow, start: usize, forwards: bool, most: usize) -> Option<Vec<usize>> {
        let mut is_member = vec![false; self.nodes.len()];
        is_member[start] = true;
        let mut nodes = vec![start];
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            if node == self.outside() || nodes.len() > most {
                return None;
            }
            done += 1;
            let beyond = self.onward(flow, node, forwards).map(|(_, next)| next);
            nodes.extend(beyond.filter(|&next| !std::mem::replace(&mut is_member[next], true)));
        }
        nodes.sort_unstable();
        Some(nodes)
    }

    /// The argument with the fewest counts.
    fn argument(&self, flow: &Flow) -> Option<Argument> {
        let directed = |(arc, has): (&Arc, &Option<bool>)| {
            let tail = usize::from((*has)?);
            Some((arc.ends[tail], arc.ends[1 - tail]))
        };
        let arcs: Vec<(usize, usize)> = self.arcs.iter().zip(flow).filter_map(directed).collect();
        let mut component = vec![0; self.nodes.len()];
        for members in petgraph::algo::kosaraju_scc(&DiGraph::<(), (), usize>::from_edges(&arcs)) {
            members.iter().for_each(|member| component[member.index()] = members[0].index());
        }
        let crossing = arcs.iter().map(|&(tail, head)| (component[tail], component[head])).filter(|(a, b)| a != b);
        let mut starts: Vec<_> = crossing.flat_map(|(tail, head)| [(head, true), (tail, false)]).collect();
        starts.sort_unstable();
        starts.dedup();
        let mut best: Option<Vec<usize>> = None;
        for (start, forwards) in starts {
            let most = best.as_ref().map_or(usize::MAX, |nodes| nodes.len() - 1);
            best = self.closure(flow, start, forwards, most).or(best);
        }
        let nodes = best?;
        let is_inner = |arc: usize| self.arcs[arc].ends.iter().all(|end| nodes.binary_search(end).is_ok());
        let leaving = nodes.iter().flat_map(|&node| &self.nodes[node].arcs).filter(|&&arc| !is_inner(arc));
        let settled = leaving.filter_map(|&arc| Some((self.arcs[arc].literal, flow[arc]?))).collect();
        Some(Argument { nodes, settled })
    }

    fn argue(&self, board: &Snapshot) -> Option<Argument> {
        self.argument(&self.flow(board)?)
    }

    fn words(&self, board: &Snapshot) -> Option<String> {
        let Argument { nodes, .. } = self.argue(board)?;
        let (first, second) = nodes.split_at(nodes.partition_point(|&node| node < self.first_len));
        let [first, second] = [first, second].map(|nodes| {
            let lack: isize = nodes.iter().map(|&node| self.lack(board, node)).sum();
            let names = words::all_of(nodes.iter().map(|&node| &self.nodes[node].name));
            format!("{lack} more for {}", if nodes.is_empty() { "none" } else { &names })
        });
        Some(match self.technique {
            Technique::LoopParity => format!(
                "on a chessboard each piece of the loop joins two colours, and it takes {first} of one colour, but \
                 {second} of the other"
            ),
            _ => format!("it takes {first}, and {second}, and what the two share counts for both"),
        })
    }
}

impl Rule for Balance {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        self.technique
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn effort(&self) -> u64 {
        20 * self.arcs.len() as u64
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Some(flow) = self.flow(board) else { return false };
        let settled = self.argument(&flow).into_iter().flat_map(|argument| argument.settled);
        removed.extend(settled.flat_map(|(literal, holds)| literal.deciding(board, holds)));
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        let counts = self.argue(board).map_or(0, |argument| argument.nodes.len());
        let weight = if self.technique == Technique::LoopParity { 1 } else { 2 };
        (weight * counts.saturating_sub(4)).min(18) as Tenths
    }

    fn name(&self, _: &Model) -> String {
        match self.technique {
            Technique::LoopParity => "the rule that the loop passes as many light cells as dark ones".to_owned(),
            _ => format!("the counts like {} and {}", self.nodes[0].name, self.nodes[self.first_len].name),
        }
    }

    fn because(&self, _: &Model, board: &Snapshot, _: Option<Mark>) -> Option<String> {
        self.words(board)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        words::capitalised(&self.words(board).unwrap_or_else(|| self.name(model)))
    }

    fn grounds(&self, board: &Snapshot, _: Option<Mark>) -> Option<Vec<Mark>> {
        let nodes = self.argue(board)?.nodes;
        let arcs = nodes.iter().flat_map(|&node| &self.nodes[node].arcs);
        Some(arcs.flat_map(|&arc| self.arcs[arc].literal.grounds(board)).collect())
    }
}
