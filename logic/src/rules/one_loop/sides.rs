//! Arguments about the whole board: which faces are inside the loop, and which edges the loop can reach.

use super::{Board, OFF, ON, UNDECIDED, deciding};
use crate::Technique;
use crate::model::Model;
use crate::rules::{Role, Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var};
use std::rc::Rc;

/// Crossing an edge that is on changes sides, and crossing one that is off does not.
struct InsideOutside {
    board: Rc<Board>,
}

/// All of the loop lies in one piece of the edges that are not off.
struct Connectivity {
    board: Rc<Board>,
}

pub(super) fn add(board: &Rc<Board>, rules: &mut Rules) {
    rules.push(Box::new(InsideOutside { board: Rc::clone(board) }));
    rules.push(Box::new(Connectivity { board: Rc::clone(board) }));
}

/// How a flood reached a face or a point.
#[derive(Clone, Copy)]
struct Reached {
    root: usize,
    /// Whether an odd number of the edges from the root are on.
    odd: bool,
    by: Option<Var>,
}

/// Spreads from each root that is not yet reached, over the edges that are not in the state `barrier`.
fn flood(
    position: &Snapshot,
    edges_at: &[Vec<Var>],
    joins: &[[usize; 2]],
    roots: impl Iterator<Item = usize>,
    barrier: u64,
) -> Vec<Option<Reached>> {
    let (mut reached, mut queue) = (vec![None; edges_at.len()], std::collections::VecDeque::new());
    for root in roots {
        if reached[root].is_none() {
            reached[root] = Some(Reached { root, odd: false, by: None });
            queue.push_back((root, false));
        }
        while let Some((from, odd)) = queue.pop_front() {
            for &edge in edges_at[from].iter().filter(|&&edge| position.mask(edge) != barrier) {
                let (to, odd) = (joins[edge][0] + joins[edge][1] - from, odd ^ (position.mask(edge) == ON));
                if reached[to].is_none() {
                    reached[to] = Some(Reached { root, odd, by: Some(edge) });
                    queue.push_back((to, odd));
                }
            }
        }
    }
    reached
}

impl InsideOutside {
    /// Each edge whose faces are on known sides of each other, and whether that puts it on.
    fn verdicts(&self, position: &Snapshot) -> impl Iterator<Item = (Var, bool)> {
        let reached = flood(position, &self.board.rims, &self.board.sides, (0..self.board.rims.len()).rev(), UNDECIDED);
        self.board.edges.iter().filter_map(move |&edge| {
            let (a, b) = (reached[self.board.sides[edge][0]]?, reached[self.board.sides[edge][1]]?);
            (a.root == b.root).then_some((edge, a.odd != b.odd))
        })
    }
}

impl Rule for InsideOutside {
    fn scope(&self) -> &[Var] {
        &self.board.edges
    }

    fn technique(&self) -> Technique {
        Technique::InsideOutside
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn narrow(&self, position: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        for (edge, on) in self.verdicts(position) {
            match position.mask(edge) {
                // One edge at a time, so that a step has one argument.
                UNDECIDED if removed.is_empty() => removed.push(deciding(edge, on)),
                UNDECIDED => {}
                state if (state == ON) != on => return false,
                _ => {}
            }
        }
        true
    }

    fn name(&self, _: &Model) -> String {
        "the rule that the loop parts inside from outside".to_owned()
    }

    fn reason(&self, model: &Model, position: &Snapshot) -> String {
        let Some((edge, on)) = self.verdicts(position).find(|&(edge, _)| position.mask(edge) == UNDECIDED) else {
            return self.name(model);
        };
        let (times, sides) = if on { ("an odd", "different sides") } else { ("an even", "the same side") };
        let face = if self.board.through_cells { "side" } else { "cell" };
        format!(
            "A walk round from one {face} of {} to the other crosses the loop {times} number of times, which puts them on {sides}",
            model.key(edge)
        )
    }

    /// The edges of the shortest such walk.
    fn grounds(&self, position: &Snapshot, target: Option<Mark>) -> Option<Vec<Mark>> {
        let [from, mut cell] = self.board.sides[target?.var];
        let reached = flood(position, &self.board.rims, &self.board.sides, [from].into_iter(), UNDECIDED);
        let mut walk = Vec::new();
        while let Some(edge) = reached[cell]?.by {
            walk.push(deciding(edge, position.mask(edge) == ON));
            cell = self.board.sides[edge][0] + self.board.sides[edge][1] - cell;
        }
        Some(walk)
    }
}

impl Connectivity {
    /// The first edge that is on, and the points that the loop could reach from it.
    fn reach(&self, position: &Snapshot) -> Option<(Var, Vec<Option<Reached>>)> {
        let first = self.board.edges.iter().copied().find(|&edge| position.mask(edge) == ON)?;
        Some((first, flood(position, &self.board.spokes, &self.board.ends, self.board.ends[first].into_iter(), OFF)))
    }
}

impl Rule for Connectivity {
    fn scope(&self) -> &[Var] {
        &self.board.edges
    }

    fn technique(&self) -> Technique {
        Technique::LoopConnectivity
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn narrow(&self, position: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Some((_, reached)) = self.reach(position) else {
            return self.board.edges.iter().any(|&edge| position.mask(edge) == UNDECIDED);
        };
        let mut cut_off = self.board.edges.iter().copied().filter(|&edge| reached[self.board.ends[edge][0]].is_none());
        removed
            .extend(cut_off.clone().filter(|&edge| position.mask(edge) == UNDECIDED).map(|edge| deciding(edge, false)));
        cut_off.all(|edge| position.mask(edge) != ON)
    }

    fn name(&self, _: &Model) -> String {
        "the rule that the loop is in one piece".to_owned()
    }

    fn reason(&self, model: &Model, position: &Snapshot) -> String {
        let line = self.reach(position).map_or(String::new(), |(first, _)| format!(" through {}", model.key(first)));
        format!("There is one loop, and edges that are off wall a part of the board away from the line{line}")
    }

    /// The wall, an edge that is on inside it, and if the rule fails one outside.
    fn grounds(&self, position: &Snapshot, target: Option<Mark>) -> Option<Vec<Mark>> {
        let (first, reached) = self.reach(position)?;
        let inside = |edge: Var| self.board.ends[edge].map(|point| reached[point].is_some());
        let wall = self
            .board
            .edges
            .iter()
            .filter(|&&edge| inside(edge)[0] != inside(edge)[1])
            .map(|&edge| deciding(edge, false));
        let stray = self
            .board
            .edges
            .iter()
            .copied()
            .find(|&edge| target.is_none() && position.mask(edge) == ON && !inside(edge)[0]);
        Some(wall.chain([first].into_iter().chain(stray).map(|edge| deciding(edge, true))).collect())
    }
}
