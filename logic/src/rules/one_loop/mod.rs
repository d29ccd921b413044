//! One loop, along the edges of the cells or through their centres: the shape of its board, and its patterns.
//!
//! An edge here is any segment of the line: an unknown whose bit 0 is "off" and bit 1 is "on". It joins two points and
//! parts two faces. For a loop along the edges the faces are the cells, and for one through the cells the points are.

mod corner;
mod count;
mod early_loop;
mod sides;
pub(crate) mod visits;

use super::stated::{Literal, Stated};
use super::{Rules, counts};
use crate::snapshot::{Mark, Snapshot, Var};
use gridpuzzle_families::{Cell, Lattice, Layer};
use gridpuzzle_model::{GraphRule, Lit, Primitive, Statement};
use petgraph::unionfind::UnionFind;
use std::rc::Rc;

const OFF: u64 = 0b01;
const ON: u64 = 0b10;
const UNDECIDED: u64 = 0b11;

/// The candidate that must go for an edge to be on, or off.
fn deciding(var: Var, on: bool) -> Mark {
    Mark { var, bit: usize::from(!on) }
}

/// Faces and points are numbered in reading order. The face past the last stands for everything round the board.
struct Board {
    /// The rows and the columns of faces.
    rows: usize,
    columns: usize,
    through_cells: bool,
    edges: Vec<Var>,
    /// How many edges of each face are on, where a statement says so.
    clues: Vec<Option<usize>>,
    /// The edges round each face, and round the outside.
    rims: Vec<Vec<Var>>,
    /// The edges at each point.
    spokes: Vec<Vec<Var>>,
    /// The two points of each edge.
    ends: Vec<[usize; 2]>,
    /// The two faces of each edge.
    sides: Vec<[usize; 2]>,
    /// Whether a statement says that the loop passes each point.
    is_visited: Vec<bool>,
    /// The other statements that read nothing but edges.
    others: Vec<Primitive>,
}

/// What a count of edges is about.
#[derive(Clone, Copy)]
enum Place {
    Face(usize),
    Point(usize),
}

impl Board {
    fn new(lattice: &Lattice) -> Self {
        let (rows, columns) = lattice.face_shape();
        let points = (rows + 1) * (columns + 1);
        let outside = rows * columns;
        let mut board = Self {
            rows,
            columns,
            through_cells: lattice.has(Layer::Links),
            edges: Vec::new(),
            clues: vec![None; outside + 1],
            rims: vec![Vec::new(); outside + 1],
            spokes: vec![Vec::new(); points],
            ends: vec![[0; 2]; lattice.len()],
            sides: vec![[0; 2]; lattice.len()],
            is_visited: vec![false; points],
            others: Vec::new(),
        };
        // The loop cannot pass between the faces round a hole, so one of them stands for all.
        let mut faces = UnionFind::new(outside + 1);
        for hole in (0..points).filter(|_| board.through_cells) {
            let (row, column) = (hole / (columns + 1), hole % (columns + 1));
            if !lattice.contains(Cell::new(row, column)) {
                for (up, left) in [(0, 1), (1, 0), (1, 1)] {
                    faces.union(board.face(row, column), board.face(row.wrapping_sub(up), column.wrapping_sub(left)));
                }
            }
        }
        for segment in lattice.segments() {
            let Some(edge) = lattice.index(segment.key) else { continue };
            board.edges.push(edge);
            board.ends[edge] = segment.points;
            board.sides[edge] = segment.faces.map(|face| faces.find(face.unwrap_or(outside)));
        }
        board.edges.sort_unstable();
        for &edge in &board.edges {
            board.ends[edge].iter().for_each(|&point| board.spokes[point].push(edge));
            board.sides[edge].iter().for_each(|&face| board.rims[face].push(edge));
        }
        board
    }

    fn is_edge(&self, var: Var) -> bool {
        self.edges.binary_search(&var).is_ok()
    }

    /// Takes in a statement that counts the sides of a cell, or sends the loop through a point. False for any other.
    fn take_count(&mut self, primitive: &Primitive) -> bool {
        let Primitive::Count { literals, allowed } = primitive else { return false };
        let [count] = allowed[..] else { return false };
        let drawn = |&literal: &Lit| literal.variable().filter(|&it| literal == it.into()).map(|it| it.index());
        let Some(mut edges) = literals.iter().map(drawn).collect::<Option<Vec<Var>>>() else { return false };
        edges.sort_unstable();
        let Some(&first) = edges.first().filter(|&&first| self.is_edge(first)) else { return false };
        let is_rim = |&face: &usize| !self.through_cells && face != self.outside() && self.rims[face] == edges;
        if let Some(face) = self.sides[first].into_iter().find(is_rim).filter(|_| count <= edges.len()) {
            return *self.clues[face].get_or_insert(count) == count;
        }
        let point = self.ends[first].into_iter().find(|&point| count == 2 && self.spokes[point] == edges);
        point.inspect(|&point| self.is_visited[point] = true).is_some()
    }

    fn outside(&self) -> usize {
        self.rows * self.columns
    }

    fn face(&self, row: usize, column: usize) -> usize {
        if row < self.rows && column < self.columns { row * self.columns + column } else { self.outside() }
    }

    /// Each face with a clue, and the clue.
    fn clued(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.clues.iter().enumerate().filter_map(|(cell, &clue)| Some((cell, clue?)))
    }

    fn far_end(&self, edge: Var, point: usize) -> usize {
        self.ends[edge][0] + self.ends[edge][1] - point
    }

    /// How many edges of the loop may meet at a point, as bits.
    fn degrees(&self, point: usize) -> u8 {
        if self.is_visited[point] { 0b100 } else { 0b101 }
    }

    /// Such as `the 3 at r1c2`.
    fn clue_name(&self, cell: usize) -> String {
        format!("the {} at {}", self.clues[cell].unwrap_or(0), Cell::new(cell / self.columns, cell % self.columns))
    }

    /// A point is named by the cell that it is the centre of, or a corner of.
    fn point_name(&self, point: usize) -> String {
        let (row, column) = (point / (self.columns + 1), point % (self.columns + 1));
        if self.through_cells {
            return Cell::new(row, column).to_string();
        }
        let corner = [["top left", "top right"], ["bottom left", "bottom right"]];
        let cell = Cell::new(row.min(self.rows - 1), column.min(self.columns - 1));
        format!("the {} corner of {cell}", corner[usize::from(row == self.rows)][usize::from(column == self.columns)])
    }
}

/// How many of some edges are on, and how many undecided.
fn tally(position: &Snapshot, edges: &[Var]) -> (usize, usize) {
    let count = |state| edges.iter().filter(|&&edge| position.mask(edge) == state).count();
    (count(ON), count(UNDECIDED))
}

/// If a statement says that the line is one loop, adds its patterns and takes out the statements that they stand for.
pub(super) fn add(stated: &Stated, statements: &mut Vec<&Statement>, rules: &mut Rules) {
    let lattice = stated.lattice;
    let is_loop = |statement: &&Statement| matches!(&statement.primitive, Primitive::Graph { graph, rule: GraphRule::Cycle } if **graph == lattice.line_graph());
    let has_line = lattice.has(Layer::Edges) || lattice.has(Layer::Links);
    let Some(at) = statements.iter().position(|it| has_line && stated.model.open.width() <= 64 && is_loop(it)) else {
        return;
    };
    statements.remove(at);
    let mut board = Board::new(lattice);
    // An author's counts are told in the author's own sentences. The patterns still know of them.
    let keeps_sentences = stated.grid.custom().is_some() || stated.grid.is_layered();
    statements.retain(|statement| {
        if board.take_count(&statement.primitive) {
            return keeps_sentences;
        }
        let mut reads_edges = true;
        statement.primitive.for_each_variable(&mut |variable| reads_edges &= board.is_edge(variable.index()));
        board.others.extend(reads_edges.then(|| statement.primitive.clone()));
        true
    });
    let board = Rc::new(board);
    if !keeps_sentences {
        count::add_clues(&board, rules);
    }
    count::add_points(&board, rules);
    early_loop::add(&board, rules);
    corner::add(&board, rules);
    sides::add(&board, rules);
    if board.through_cells {
        counts::add_parity(&by_colour(stated, &board), rules);
    }
}

/// The points that the loop must pass, each with its two edges to find: the light ones of a chessboard, and the dark.
fn by_colour(stated: &Stated, board: &Board) -> [counts::Family; 2] {
    let mut colours = [Vec::new(), Vec::new()];
    for point in (0..board.spokes.len()).filter(|&point| board.is_visited[point]) {
        let drawn = |&edge: &Var| Literal::of(stated.model, gridpuzzle_model::Var::from_index(edge).into());
        let colour = (point / (board.columns + 1) + point % (board.columns + 1)) % 2;
        colours[colour].push((board.point_name(point), board.spokes[point].iter().filter_map(drawn).collect(), 2));
    }
    colours
}
