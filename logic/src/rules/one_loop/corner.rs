//! Patterns of one clue, of two side by side, or of a diagonal run, with the points at their corners. They cover the
//! familiar ones: a clue in a corner, a line that reaches a 3 or a 1, neighbouring 3s, and 3-2-2-3.

use super::{Board, ON, UNDECIDED};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Role, Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use crate::{Technique, words};
use smallvec::SmallVec;
use std::rc::Rc;

/// The most cells in a diagonal run.
const LONGEST_RUN: usize = 5;

struct Patch {
    board: Rc<Board>,
    cells: SmallVec<[usize; 2]>,
    /// The cells' own edges, then the others at their corners.
    edges: Vec<Var>,
    /// The edges of each cell, as bits that index `edges`.
    rims: SmallVec<[u64; 2]>,
    /// The edges at each corner, likewise, and how many of them may be on.
    corners: Vec<(u64, u8)>,
    /// The rim round two neighbours, if a loop that small cannot be the solution.
    too_small: Option<u64>,
}

pub(super) fn add(board: &Rc<Board>, rules: &mut Rules) {
    let has_clue = |&cell: &usize| board.clues[cell].is_some_and(|clue| clue > 0);
    let clues = (0..board.outside()).filter(has_clue).count();
    let mut patches = Vec::new();
    let mut add = |cells: &[usize]| patches.push(Box::new(Patch::new(board, cells, clues)));
    for cell in (0..board.outside()).filter(has_clue) {
        let step = |from: usize, down: usize, right: isize| {
            Some(board.face(from / board.columns + down, (from % board.columns).wrapping_add_signed(right)))
                .filter(has_clue)
        };
        add(&[cell]);
        [(0, 1), (1, 0)]
            .into_iter()
            .filter_map(|(down, right)| step(cell, down, right))
            .for_each(|next| add(&[cell, next]));
        for right in [-1, 1] {
            let mut run = vec![cell];
            while let Some(next) = step(run[run.len() - 1], 1, right) {
                run.push(next);
                add(&run);
                if board.clues[next] != Some(2) || run.len() == LONGEST_RUN {
                    break;
                }
            }
        }
    }
    patches.sort_by_cached_key(|patch| patch.hardness());
    rules.extend(patches.into_iter().map(|patch| patch as _));
}

impl Patch {
    /// `clues` counts the board's clues above 0.
    fn new(board: &Rc<Board>, cells: &[usize], clues: usize) -> Self {
        let mut edges = Vec::with_capacity(8 * cells.len() + 4);
        let mut indexed = |some: &[Var]| {
            some.iter().fold(0, |mask, edge| {
                let at = edges.iter().position(|known| known == edge).unwrap_or(edges.len());
                if at == edges.len() {
                    edges.push(*edge);
                }
                mask | 1 << at
            })
        };
        let rims: SmallVec<[u64; 2]> = cells.iter().map(|&cell| indexed(&board.rims[cell])).collect();
        let mut points: SmallVec<[usize; 32]> =
            cells.iter().flat_map(|&cell| &board.rims[cell]).flat_map(|&edge| board.ends[edge]).collect();
        points.sort_unstable();
        points.dedup();
        let corners = points.iter().map(|&point| (indexed(&board.spokes[point]), board.degrees(point))).collect();
        // A loop round two cells touches eight, so any ninth clue is left wanting.
        let too_small = matches!(rims[..], [a, b] if a & b != 0 && clues > 8).then(|| rims[0] ^ rims[1]);
        Self { board: Rc::clone(board), cells: cells.into(), edges, rims, corners, too_small }
    }

    fn hardness(&self) -> Tenths {
        let threes = self.cells.iter().all(|&cell| self.board.clues[cell] == Some(3));
        if threes { 2 * (self.cells.len() as Tenths - 1) } else { [0, 3, 10, 14, 16, 18][self.cells.len()] }
    }

    /// The edges in a state, as bits.
    fn edges_in(&self, position: &Snapshot, state: u64) -> u64 {
        self.edges.iter().rev().fold(0, |mask, &edge| mask << 1 | u64::from(position.mask(edge) == state))
    }

    /// The edges that can be off, and those that can be on.
    fn options(&self, on: u64, undecided: u64) -> [u64; 2] {
        let mut seen = [0; 2];
        self.draw(0, on, undecided, &mut seen);
        seen
    }

    /// The decided edges that the pattern cannot do without.
    fn needed(&self, position: &Snapshot) -> Vec<Mark> {
        let (on, open) = (self.edges_in(position, ON), self.edges_in(position, UNDECIDED));
        let upshot = |forgotten: u64| self.options(on & !forgotten, open | forgotten).map(|seen| seen & open);
        let (wanted, mut forgotten, mut needed) = (upshot(0), 0, Vec::new());
        for at in (0..self.edges.len()).rev().filter(|at| open >> at & 1 == 0) {
            if upshot(forgotten | 1 << at) == wanted {
                forgotten |= 1 << at;
            } else {
                needed.push(Mark { var: self.edges[at], bit: (on >> at & 1) as usize });
            }
        }
        needed.sort_unstable();
        needed
    }

    /// Tries each way to draw the cells from `at` on, and notes in `seen` the edges that can be off, and on.
    fn draw(&self, at: usize, on: u64, undecided: u64, seen: &mut [u64; 2]) {
        let could_show_more = !on & !seen[0] | (on | undecided) & !seen[1] != 0;
        if !could_show_more {
            return;
        }
        let Some(&rim) = self.rims.get(at) else { return self.finish(on, undecided, seen) };
        let (free, mut choice) = (rim & undecided, 0);
        loop {
            if Some((rim & (on | choice)).count_ones() as usize) == self.board.clues[self.cells[at]] {
                self.draw(at + 1, on | choice, undecided & !rim, seen);
            }
            choice = choice.wrapping_sub(free) & free;
            if choice == 0 {
                return;
            }
        }
    }

    /// With the cells drawn, each corner decides what its other edges can be.
    fn finish(&self, mut on: u64, mut undecided: u64, seen: &mut [u64; 2]) {
        for &(corner, degrees) in &self.corners {
            let free = corner & undecided;
            let options = degrees >> (corner & on).count_ones() & ((2 << free.count_ones()) - 1);
            match options {
                0 => return,
                1 => undecided &= !free,
                _ if options == 1 << free.count_ones() => (on, undecided) = (on | free, undecided & !free),
                _ => {}
            }
        }
        if self.too_small.is_none_or(|rim| on & rim != rim) {
            *seen = [seen[0] | !on, seen[1] | on | undecided];
        }
    }
}

impl Rule for Patch {
    fn scope(&self) -> &[Var] {
        &self.edges
    }

    fn technique(&self) -> Technique {
        Technique::Corner
    }

    fn role(&self) -> Role {
        Role::Pattern
    }

    fn narrow(&self, position: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let undecided = self.edges_in(position, UNDECIDED);
        let seen = self.options(self.edges_in(position, ON), undecided);
        let possible = seen != [0; 2];
        for at in bits(undecided).filter(|_| possible) {
            removed.extend(marks_in(self.edges[at], UNDECIDED & !(seen[0] >> at & 1 | (seen[1] >> at & 1) << 1)));
        }
        possible
    }

    fn difficulty(&self, _: &Snapshot) -> Tenths {
        self.hardness()
    }

    fn is_sorted_by_difficulty(&self) -> bool {
        true
    }

    fn name(&self, _: &Model) -> String {
        words::all_of(self.cells.iter().map(|&cell| self.board.clue_name(cell)))
    }

    fn reason(&self, model: &Model, position: &Snapshot) -> String {
        let known = words::all_of(self.needed(position).into_iter().map(|mark| model.placed_text(mark)));
        let given = if known.is_empty() { known } else { format!("as {known}, ") };
        let layout = match self.rims[..] {
            [_] => "",
            [a, b] if a & b != 0 => ", side by side,",
            _ => ", corner to corner,",
        };
        let faults = if self.too_small.is_some() { "break off, branch or close early" } else { "break off or branch" };
        let clues = self.name(model);
        words::capitalised(&format!(
            "{given}any other way to satisfy {clues}{layout} makes the loop {faults} at a corner"
        ))
    }
}
