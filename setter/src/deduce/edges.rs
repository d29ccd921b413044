//! A Slitherlink's counts at cells and points, and the ban on closing the loop early.
//!
//! Points, edges and cells lie in one padded array at twice the scale. A node, which is a point or a cell, then has its
//! four edges one step away in each direction, and an edge has its four nodes there.

use super::Place;
use gridpuzzle_families::Value;

const UNKNOWN: u8 = 0;
/// A decided edge holds one of these, and adds it to each of its nodes.
const OFF: u8 = 1;
const ON: u8 = 5;
/// A node starts at a multiple of this: its clue, or one of the two below.
const KIND: u8 = 25;
const POINT: u8 = 5 * KIND;
const NO_CLUE: u8 = 6 * KIND;

/// For each state of a node, what its unknown edges must be.
const FORCED: [u8; 256] = {
    let (mut forced, mut node) = ([UNKNOWN; 256], 0);
    while node < NO_CLUE {
        let (kind, on, off) = (node / KIND, node % KIND / ON, node % ON);
        forced[node as usize] = match (kind * KIND == POINT, on, off) {
            _ if on + off >= 4 => UNKNOWN,
            (true, 2, _) | (true, 0, 3) => OFF,
            (true, 1, 2) => ON,
            (false, ..) if on == kind => OFF,
            (false, ..) if off == 4 - kind => ON,
            _ => UNKNOWN,
        };
        node += 1;
    }
    forced
};

#[derive(Clone)]
pub(crate) struct Edges {
    columns: usize,
    width: usize,
    board: Vec<u8>,
    /// For a point at the end of a strand, the other end; otherwise 0. Indexed by half the point's place.
    far_end: Vec<u16>,
    strands: usize,
    is_closed: bool,
    /// Nodes that force their unknown edges.
    due: Vec<u16>,
    /// The edges that would close a strand.
    gaps: Vec<u16>,
}

impl Edges {
    pub fn new(rows: usize, columns: usize) -> Self {
        let (width, height) = (2 * columns + 3, 2 * rows + 3);
        let is_rim = |row: usize, column: usize| row == 0 || column == 0 || row == height - 1 || column == width - 1;
        let start = |row: usize, column: usize| match (row % 2, column % 2) {
            (0, 0) => NO_CLUE,
            (1, 1) => {
                let outward = [row == 1, column == 1, row == height - 2, column == width - 2];
                POINT + OFF * outward.into_iter().map(u8::from).sum::<u8>()
            }
            _ if is_rim(row, column) => OFF,
            _ => UNKNOWN,
        };
        let board: Vec<u8> = (0..height).flat_map(|row| (0..width).map(move |column| start(row, column))).collect();
        let far_end = vec![0; board.len() / 2 + 1];
        Self { columns, width, board, far_end, strands: 0, is_closed: false, due: Vec::new(), gaps: Vec::new() }
    }

    pub fn give(&mut self, place: Place, count: Value) {
        let node = self.node(place);
        self.board[node] = self.board[node] % KIND + count as u8 * KIND;
        self.wake(node);
    }

    /// Whether an edge of the cell is unknown.
    pub fn is_open(&self, place: Place) -> bool {
        self.around(self.node(place)).iter().any(|&edge| self.board[edge] == UNKNOWN)
    }

    /// Deduces all it can, and says whether that closes the loop.
    pub fn solve(&mut self) -> bool {
        while !self.is_closed {
            if let Some(node) = self.due.pop() {
                let state = FORCED[usize::from(self.board[usize::from(node)])];
                if state != UNKNOWN {
                    self.around(node.into()).into_iter().for_each(|edge| self.decide(edge, state));
                }
            } else if let Some(gap) = (self.strands > 1).then(|| self.gaps.pop()).flatten() {
                // The gap's ends may have grown since, but an edge between two points of one strand is off anyway.
                self.decide(gap.into(), OFF);
            } else {
                return false;
            }
        }
        true
    }

    fn node(&self, place: Place) -> usize {
        (place / self.columns + 1) * 2 * self.width + (place % self.columns + 1) * 2
    }

    fn around(&self, at: usize) -> [usize; 4] {
        [at - 1, at + 1, at - self.width, at + self.width]
    }

    #[inline]
    fn wake(&mut self, node: usize) {
        if FORCED[usize::from(self.board[node])] != UNKNOWN {
            self.due.push(node as u16);
        }
    }

    #[inline]
    fn decide(&mut self, edge: usize, state: u8) {
        if self.board[edge] != UNKNOWN {
            return;
        }
        self.board[edge] = state;
        for node in self.around(edge) {
            self.board[node] += state;
            self.wake(node);
        }
        if state == ON {
            let step = if self.board[edge - 1] < NO_CLUE && self.board[edge - 1] >= POINT { 1 } else { self.width };
            self.join(edge - step, edge + step);
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let far = |point: usize| usize::from(self.far_end[point / 2]);
        self.is_closed |= far(a) == b;
        self.strands = self.strands + 1 - usize::from(far(a) != 0) - usize::from(far(b) != 0);
        let [first, last] = [a, b].map(|point| if far(point) == 0 { point } else { far(point) });
        (self.far_end[first / 2], self.far_end[last / 2]) = (last as u16, first as u16);
        let distance = first.abs_diff(last);
        if (distance == 2 || distance == 2 * self.width) && self.board[first.midpoint(last)] == UNKNOWN {
            self.gaps.push(first.midpoint(last) as u16);
        }
    }
}
