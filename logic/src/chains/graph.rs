//! The links between candidates. Weak: at most one end is true. Strong: at least one is.

use crate::rules::Rule;
use crate::search::View;
use crate::snapshot::{Mark, Snapshot, Var, bits};
use std::collections::HashMap;

/// A clue gives weak links only when this few of its cells are open, as a person would see them.
const LINKED_CELLS: usize = 3;

pub(crate) fn gives_links(rule: &dyn Rule, board: &Snapshot) -> bool {
    rule.scope().iter().filter(|&&var| !board.is_placed(var)).nth(LINKED_CELLS).is_none()
}

/// One digit in one cell, or somewhere in a group of cells where two houses cross.
pub(super) struct Node {
    pub bit: usize,
    /// Its first cell.
    pub var: Var,
    /// Weakly linked nodes, in order, so single candidates first.
    pub weak: Vec<usize>,
    pub strong: Vec<Strong>,
}

#[derive(Clone, Copy)]
pub(super) struct Strong {
    pub to: usize,
    /// The house with no other place for the digit; none for a cell with two candidates.
    pub house: Option<usize>,
}

pub(crate) struct Graph {
    pub(super) nodes: Vec<Node>,
    /// The nodes before this are single candidates.
    pub(super) singles: usize,
    /// The cells of each later node.
    grouped: Vec<Vec<Var>>,
    /// The first node of each cell.
    firsts: Vec<usize>,
}

impl Graph {
    pub(super) fn of<'a>(view: &'a View) -> &'a Self {
        view.graph.get_or_init(|| {
            let mut graph = Self::of_cells(view);
            graph.link_houses(view);
            graph.link_groups(view);
            graph.link_clues(view);
            graph
        })
    }

    pub(super) fn single(&self, view: &View, mark: Mark) -> usize {
        self.firsts[mark.var] + (view.board.mask(mark.var) & !(!0 << mark.bit)).count_ones() as usize
    }

    /// A node's candidate, or the first of them.
    pub(super) fn mark(&self, node: usize) -> Mark {
        Mark { var: self.nodes[node].var, bit: self.nodes[node].bit }
    }

    pub(super) fn cells(&self, node: usize) -> &[Var] {
        node.checked_sub(self.singles).map_or(std::slice::from_ref(&self.nodes[node].var), |group| &self.grouped[group])
    }

    pub(super) fn marks(&self, node: usize) -> Vec<Mark> {
        self.cells(node).iter().map(|&var| Mark { var, bit: self.nodes[node].bit }).collect()
    }

    /// The single candidates that are weakly linked to a node.
    pub(super) fn weak_singles(&self, node: usize) -> &[usize] {
        let weak = &self.nodes[node].weak;
        &weak[..weak.partition_point(|&other| other < self.singles)]
    }

    /// The single candidates, with the links that their cells and peers give.
    fn of_cells(view: &View) -> Self {
        let (model, board) = (view.model, view.board);
        let mut graph = Self { nodes: Vec::new(), singles: 0, grouped: Vec::new(), firsts: Vec::new() };
        for var in board.vars() {
            graph.firsts.push(graph.singles);
            graph.singles += board.open_mask(var).count_ones() as usize;
        }
        for mark @ Mark { var, bit } in board.open_vars().flat_map(|var| board.marks(var)) {
            let (id, own) = (graph.nodes.len(), graph.firsts[var]..graph.firsts[var] + board.count(var));
            let rivals = own.clone().filter(|&other| other != id);
            let strong = rivals.clone().filter(|_| own.len() == 2).map(|to| Strong { to, house: None }).collect();
            let peers = model.peers[var].iter().filter(|&&peer| board.offers(peer, bit));
            let mut weak = Vec::with_capacity(32);
            weak.extend(peers.map(|&var| graph.single(view, Mark { var, ..mark })).chain(rivals));
            weak.sort_unstable();
            graph.nodes.push(Node { bit, var, weak, strong });
        }
        graph
    }

    /// Links the two parts of a digit's places in a house, where each is one cell or lies in a crossing house.
    fn link_houses(&mut self, view: &View) {
        let mut known = HashMap::new();
        for (id, house) in view.model.houses() {
            for (bit, &places) in view.places(id).iter().enumerate().filter(|(_, places)| places.count_ones() > 1) {
                let crossings = house.crossings.iter().map(|&(_, crossing)| crossing);
                let is_node =
                    |part: u64| part.count_ones() == 1 || crossings.clone().any(|crossing| part & !crossing == 0);
                let pair = (places.count_ones() == 2).then_some(places & places.wrapping_neg());
                let groups = crossings.clone().map(|crossing| places & crossing).filter(|part| part.count_ones() > 1);
                for part in pair.into_iter().chain(groups).filter(|&part| part != places && is_node(places ^ part)) {
                    let [a, b] = [part, places ^ part].map(|part| self.node(view, id, part, bit, &mut known));
                    if !self.nodes[a].strong.iter().any(|link| link.to == b && link.house == Some(id)) {
                        self.nodes[a].strong.push(Strong { to: b, house: Some(id) });
                        self.nodes[b].strong.push(Strong { to: a, house: Some(id) });
                    }
                }
            }
        }
    }

    fn node(
        &mut self,
        view: &View,
        house: usize,
        places: u64,
        bit: usize,
        known: &mut HashMap<(usize, Vec<Var>), usize>,
    ) -> usize {
        if places.count_ones() == 1 {
            return self
                .single(view, Mark { var: view.model.groups[house].vars[places.trailing_zeros() as usize], bit });
        }
        let mut cells = view.cells_at(house, places);
        cells.sort_unstable();
        *known.entry((bit, cells)).or_insert_with_key(|(_, cells)| {
            self.nodes.push(Node { bit, var: cells[0], weak: Vec::new(), strong: Vec::new() });
            self.grouped.push(cells.clone());
            self.nodes.len() - 1
        })
    }

    /// Links each group to the nodes of its digit that it wholly sees.
    fn link_groups(&mut self, view: &View) {
        let groups = self.singles..self.nodes.len();
        for group in groups.clone() {
            let seen = view.seeing_all(self.cells(group).iter().copied(), self.nodes[group].bit);
            let seen: Vec<usize> = seen.into_iter().map(|mark| self.single(view, mark)).collect();
            seen.iter().for_each(|&single| self.nodes[single].weak.push(group));
            self.nodes[group].weak = seen;
        }
        for group in groups {
            let through_first = &self.nodes[self.single(view, self.mark(group))].weak;
            let sees = |other: usize| {
                self.cells(other).iter().all(|&a| self.cells(group).iter().all(|&b| view.model.sees(a, b)))
            };
            let seen: Vec<usize> =
                through_first.iter().copied().filter(|&other| other >= self.singles && sees(other)).collect();
            self.nodes[group].weak.extend(seen);
        }
    }

    /// Links the candidates that a clue does not allow together.
    fn link_clues(&mut self, view: &View) {
        let (mut board, mut removed) = (view.board.clone(), Vec::new());
        for rule in view.model.linking.iter().filter(|rule| gives_links(&***rule, view.board)) {
            for var in rule.scope().iter().copied().filter(|&var| !view.board.is_placed(var)) {
                for bit in bits(view.board.mask(var)) {
                    board.row_mut(var)[0] = 1 << bit;
                    removed.clear();
                    rule.narrow(&board, &mut removed);
                    let from = self.single(view, Mark { var, bit });
                    for &gone in removed.iter().filter(|gone| gone.var != var && !board.is_placed(gone.var)) {
                        let to = self.single(view, gone);
                        self.add_weak(from, to);
                        self.add_weak(to, from);
                    }
                }
                board.row_mut(var)[0] = view.board.mask(var);
            }
        }
    }

    fn add_weak(&mut self, from: usize, to: usize) {
        let weak = &mut self.nodes[from].weak;
        if let Err(at) = weak.binary_search(&to) {
            weak.insert(at, to);
        }
    }
}

/// A breadth-first walk of inferences, which remembers what made each node true or false.
pub(super) struct Walk {
    /// Indexed by truth, then by node: the start number, and the node before.
    reached: [Vec<(usize, usize)>; 2],
    start: usize,
}

impl Walk {
    pub fn new(graph: &Graph) -> Self {
        Self { reached: [(); 2].map(|()| vec![(0, 0); graph.nodes.len()]), start: 0 }
    }

    /// Forgets the last walk and assumes something of a node.
    pub fn begin(&mut self, node: usize, truth: bool) {
        self.start += 1;
        self.reach(node, truth, usize::MAX);
    }

    /// Whether this is news.
    pub fn reach(&mut self, node: usize, truth: bool, from: usize) -> bool {
        let entry = &mut self.reached[usize::from(truth)][node];
        let news = entry.0 != self.start;
        if news {
            *entry = (self.start, from);
        }
        news
    }

    /// The nodes from one that was reached back to the start.
    pub fn back_from(&self, node: usize, truth: bool) -> impl Iterator<Item = usize> + '_ {
        let before = |&(node, truth): &(usize, bool)| {
            Some((self.reached[usize::from(truth)][node].1, !truth)).filter(|&(from, _)| from != usize::MAX)
        };
        std::iter::successors(Some((node, truth)), before).map(|(node, _)| node)
    }
}
