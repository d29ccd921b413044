//! There is one loop: a line may not close unless that solves the puzzle, and once it has closed nothing else is on.

use super::{Board, ON, UNDECIDED, deciding};
use crate::Technique;
use crate::model::Model;
use crate::rules::{Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var};
use std::collections::HashSet;
use std::rc::Rc;

/// Watches the line through one edge. Each edge that joins a line looks at all of it.
struct EarlyLoop {
    board: Rc<Board>,
    edge: [Var; 1],
    /// The clues of the whole board added up, which the edges of a solution must match.
    clue_total: usize,
    /// The points that the loop must pass.
    visits: usize,
}

/// A line that is closed, or that one more edge would close.
struct Ring {
    edges: Vec<Var>,
    closing: Option<Var>,
}

pub(super) fn add(board: &Rc<Board>, rules: &mut Rules) {
    let clue_total = board.clued().map(|(_, clue)| clue).sum();
    let visits = board.is_visited.iter().filter(|&&is_visited| is_visited).count();
    for &edge in &board.edges {
        rules.push(Box::new(EarlyLoop { board: Rc::clone(board), edge: [edge], clue_total, visits }));
    }
}

impl EarlyLoop {
    /// Follows the line from one end of the edge to its last point, or right round. `None` if it branches.
    fn follow(&self, position: &Snapshot, side: usize, visit: &mut impl FnMut(Var)) -> Option<(usize, bool)> {
        let (mut edge, mut point) = (self.edge[0], self.board.ends[self.edge[0]][side]);
        loop {
            let mut onward = self.board.spokes[point].iter().filter(|&&next| next != edge && position.mask(next) == ON);
            match (onward.next(), onward.next()) {
                (None, _) => return Some((point, false)),
                (Some(&next), None) if next == self.edge[0] => return Some((point, true)),
                (Some(&next), None) => edge = next,
                _ => return None,
            }
            visit(edge);
            point = self.board.far_end(edge, point);
        }
    }

    fn ring(&self, position: &Snapshot) -> Option<Ring> {
        if position.mask(self.edge[0]) != ON {
            return None;
        }
        let (head, closed) = self.follow(position, 0, &mut |_| {})?;
        let mut closing = None;
        if !closed {
            // Most lines have no other end within one edge, and need not be followed the other way.
            let is_on_line = |point: usize| self.board.spokes[point].iter().any(|&edge| position.mask(edge) == ON);
            let mut open = self.board.spokes[head].iter().filter(|&&edge| position.mask(edge) == UNDECIDED);
            open.find(|&&edge| is_on_line(self.board.far_end(edge, head)))?;
            let (tail, _) = self.follow(position, 1, &mut |_| {})?;
            let joins = |&edge: &Var| self.board.far_end(edge, head) == tail && position.mask(edge) == UNDECIDED;
            closing = Some(self.board.spokes[head].iter().copied().find(joins)?);
        }
        let mut edges = self.edge.to_vec();
        for side in 0..2 - usize::from(closed) {
            self.follow(position, side, &mut |edge| edges.push(edge));
        }
        Some(Ring { edges, closing })
    }

    /// Whether the ring, closed, would satisfy every statement about the line alone.
    fn solves(&self, ring: &Ring) -> bool {
        let (board, edges) = (&self.board, ring.edges.iter().chain(&ring.closing));
        let beside_clues =
            edges.clone().flat_map(|&edge| board.sides[edge]).filter(|&cell| board.clues[cell].is_some());
        if beside_clues.count() != self.clue_total || edges.clone().count() < self.visits {
            return false;
        }
        let mut edges: Vec<Var> = edges.copied().collect();
        edges.sort_unstable();
        let is_on = |edge: &Var| edges.binary_search(edge).is_ok();
        board.clued().all(|(face, clue)| board.rims[face].iter().filter(|edge| is_on(edge)).count() == clue)
            && board.others.iter().all(|other| other.holds(&|variable| is_on(&variable.index()).into()))
    }

    /// An edge that is on, but not in the ring.
    fn stray(&self, position: &Snapshot, ring: &Ring) -> Option<Var> {
        let edges: HashSet<Var> = ring.edges.iter().copied().collect();
        self.board.edges.iter().copied().find(|edge| position.mask(*edge) == ON && !edges.contains(edge))
    }
}

impl Rule for EarlyLoop {
    fn scope(&self) -> &[Var] {
        &self.edge
    }

    fn technique(&self) -> Technique {
        Technique::EarlyLoop
    }

    fn narrow(&self, position: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Some(ring) = self.ring(position) else { return true };
        let too_soon = !self.solves(&ring) || self.stray(position, &ring).is_some();
        match ring.closing {
            Some(edge) => removed.extend(too_soon.then_some(deciding(edge, false))),
            None if too_soon => return false,
            None => removed.extend(
                self.board
                    .edges
                    .iter()
                    .copied()
                    .filter(|&edge| position.mask(edge) == UNDECIDED)
                    .map(|edge| deciding(edge, false)),
            ),
        }
        true
    }

    fn name(&self, model: &Model) -> String {
        format!("the rule that the line through {} may not close early", model.key(self.edge[0]))
    }

    fn failure(&self, model: &Model) -> String {
        format!("the line through {} closes too soon", model.key(self.edge[0]))
    }

    fn reason(&self, model: &Model, position: &Snapshot) -> String {
        match self.ring(position).and_then(|ring| ring.closing) {
            Some(edge) => {
                format!("{} would close the line through {} too soon", model.key(edge), model.key(self.edge[0]))
            }
            None => "The loop is complete".to_owned(),
        }
    }

    fn grounds(&self, position: &Snapshot, _: Option<Mark>) -> Option<Vec<Mark>> {
        let ring = self.ring(position)?;
        let stray = self.solves(&ring).then(|| self.stray(position, &ring)).flatten();
        Some(ring.edges.into_iter().chain(stray).map(|edge| deciding(edge, true)).collect())
    }
}
