//! A graph of cells, and the groups that its present cells form in a position.

use crate::rules::stated::{Literal, Stated};
use crate::snapshot::Snapshot;
use gridpuzzle_families::Cell;
use gridpuzzle_model::{Graph, Lit};
use smallvec::SmallVec;

/// A cell, by its place in reading order. In a graph that is not of cells, a node or an edge.
pub(super) type Node = usize;

pub(super) struct Area {
    pub names: Vec<String>,
    /// Whether each cell is present: of the kind that the statement is about.
    pub literals: Vec<Literal>,
    pub neighbours: Vec<SmallVec<[Node; 4]>>,
    /// The size of a cell's island, where that is stated.
    pub sizes: Vec<Option<usize>>,
    /// Whether every island holds exactly one anchor.
    pub has_anchors: bool,
    pub is_anchor: Vec<bool>,
}

/// Present cells that are joined by their sides.
pub(super) struct Group {
    pub first: Node,
    /// Where its cells begin in [`Groups::members`].
    start: usize,
    pub size: usize,
    /// The undecided cells beside it, counted up to two.
    pub exits: usize,
    pub last_exit: Node,
}

pub(super) struct Groups {
    /// Whether each cell is present, if that is decided.
    pub states: Vec<Option<bool>>,
    /// The group of each present cell.
    group_of: Vec<u32>,
    pub all: Vec<Group>,
    /// The present cells, group by group.
    pub members: Vec<Node>,
}

const NO_GROUP: u32 = u32::MAX;

impl Area {
    /// `None` unless the graph joins the cells by their sides, and the answer says which are present.
    pub fn of_cells(stated: &Stated, graph: &Graph) -> Option<Self> {
        let lattice = stated.lattice;
        let cells: Vec<Cell> = lattice.cells().collect();
        if graph.nodes().len() != cells.len() || *graph != lattice.cell_graph(|it| graph.nodes()[lattice.node(it)]) {
            return None;
        }
        let neighbours = |&cell: &Cell| lattice.neighbours(cell).map(|other| lattice.node(other)).collect();
        let names = cells.iter().map(Cell::to_string).collect();
        Some(Self::new(names, stated.literals(graph.nodes())?, cells.iter().map(neighbours).collect()))
    }

    /// An edge that may be absent, such as a bridge, becomes a node between its ends. `None` if an end may be absent too.
    pub fn of_any(stated: &Stated, graph: &Graph) -> Option<Self> {
        let model = stated.model;
        let is_outside = |node: Node| node + 1 == graph.nodes().len() && node == stated.lattice.cells().count();
        let name = |(node, literal): (Node, &Lit)| match literal.variable() {
            Some(variable) => model.name(variable.index()),
            None if is_outside(node) => "the edge of the grid".to_owned(),
            None => "its known part".to_owned(),
        };
        let mut literals = stated.literals(graph.nodes())?;
        let mut names: Vec<String> = graph.nodes().iter().enumerate().map(name).collect();
        let mut neighbours = vec![SmallVec::new(); names.len()];
        let join = |neighbours: &mut Vec<SmallVec<[Node; 4]>>, a: Node, b: Node| {
            neighbours[a].push(b);
            neighbours[b].push(a);
        };
        for &(a, b, edge) in graph.edges().iter().filter(|&&(_, _, edge)| edge != Lit::FALSE) {
            let Some(variable) = edge.variable() else {
                join(&mut neighbours, a, b);
                continue;
            };
            if graph.nodes()[a] != Lit::TRUE || graph.nodes()[b] != Lit::TRUE {
                return None;
            }
            literals.push(Literal::of(model, edge)?);
            names.push(model.name(variable.index()));
            neighbours.push(SmallVec::new());
            [a, b].into_iter().for_each(|end| join(&mut neighbours, end, names.len() - 1));
            if let Some([first, second]) = model.open.keys().get(variable.index()).and_then(|key| key.linked()) {
                names[a.min(b)] = first.to_string();
                names[a.max(b)] = second.to_string();
            }
        }
        Some(Self::new(names, literals, neighbours))
    }

    fn new(names: Vec<String>, literals: Vec<Literal>, neighbours: Vec<SmallVec<[Node; 4]>>) -> Self {
        let sizes = vec![None; names.len()];
        Self { is_anchor: vec![false; names.len()], names, literals, neighbours, sizes, has_anchors: false }
    }

    pub fn groups(&self, board: &Snapshot) -> Groups {
        let states: Vec<_> = self.literals.iter().map(|literal| literal.truth(board)).collect();
        let mut group_of = vec![NO_GROUP; states.len()];
        let mut all = Vec::new();
        let mut members = Vec::with_capacity(states.len());
        for first in 0..states.len() {
            if states[first] != Some(true) || group_of[first] != NO_GROUP {
                continue;
            }
            let start = members.len();
            let mut group = Group { first, start, size: 0, exits: 0, last_exit: first };
            group_of[first] = all.len() as u32;
            members.push(first);
            while let Some(&node) = members.get(start + group.size) {
                group.size += 1;
                for &next in &self.neighbours[node] {
                    if states[next].is_none() && group.exits < 2 && next != group.last_exit {
                        group.exits += 1;
                        group.last_exit = next;
                    } else if states[next] == Some(true) && group_of[next] == NO_GROUP {
                        group_of[next] = all.len() as u32;
                        members.push(next);
                    }
                }
            }
            all.push(group);
        }
        Groups { states, group_of, all, members }
    }
}

impl Groups {
    /// The group of a cell, if it is present.
    pub fn of(&self, node: Node) -> Option<usize> {
        Some(self.group_of[node]).filter(|&group| group != NO_GROUP).map(|group| group as usize)
    }

    pub fn cells_of(&self, group: usize) -> &[Node] {
        &self.members[self.all[group].start..][..self.all[group].size]
    }

    /// The undecided cells.
    pub fn open(&self) -> impl Iterator<Item = Node> + '_ {
        (0..self.states.len()).filter(|&node| self.states[node].is_none())
    }

    /// The different groups beside a cell.
    pub fn beside(&self, area: &Area, node: Node) -> SmallVec<[usize; 4]> {
        let mut beside = SmallVec::new();
        for group in area.neighbours[node].iter().filter_map(|&next| self.of(next)) {
            if !beside.contains(&group) {
                beside.push(group);
            }
        }
        beside
    }
}
