//! A loop along the edges: the counts at cells and points, and the ban on closing early.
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

const BROKEN: u8 = 2;

/// For each state of a node, what its unknown edges must be, or that it is broken.
const FORCED: [u8; 256] = {
    let (mut forced, mut node) = ([UNKNOWN; 256], 0);
    while node < NO_CLUE {
        let (kind, on, off) = (node / KIND, node % KIND / ON, node % ON);
        forced[node as usize] = match (kind * KIND == POINT, on, off) {
            (true, 3.., _) | (true, 1, 3) => BROKEN,
            (false, ..) if on > kind || off > 4 - kind => BROKEN,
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
    is_broken: bool,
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
        Self {
            columns,
            width,
            board,
            far_end,
            strands: 0,
            is_closed: false,
            is_broken: false,
            due: Vec::new(),
            gaps: Vec::new(),
        }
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
                self.obey(node.into());
            } else if let Some(gap) = (self.strands > 1).then(|| self.gaps.pop()).flatten() {
                // The gap's ends may have grown since, but an edge between two points of one strand is off anyway.
                self.decide(gap.into(), OFF);
            } else {
                return false;
            }
        }
        true
    }

    /// As [`Self::solve`], but also rules out whatever breaks a rule within so many rounds of deductions.
    /// The solution only spares it the trials that cannot fail.
    pub fn solve_looking_ahead(&mut self, rounds: usize, solution: &[Value]) -> bool {
        let (width, columns) = (self.width, self.columns);
        let rows = self.board.len() / width / 2 - 1;
        let across = (0..=rows).flat_map(|row| (0..columns).map(move |column| (2 * row + 1) * width + 2 * column + 2));
        let down = (0..rows).flat_map(|row| (0..=columns).map(move |column| (2 * row + 2) * width + 2 * column + 1));
        let mut edges = across.chain(down).zip(solution).cycle();
        let mut trial = self.clone();
        while !self.solve() {
            let open = edges.by_ref().take(solution.len()).filter(|&(edge, _)| self.board[edge] == UNKNOWN);
            let mut wrong = open.map(|(edge, &value)| (edge, if value == 1 { OFF } else { ON }));
            let Some((edge, state)) = wrong.find(|&(edge, state)| trial.fails(self, edge, state, rounds)) else {
                return false;
            };
            self.decide(edge, ON + OFF - state);
        }
        true
    }

    /// Becomes a copy of `start`, and tries an edge there.
    fn fails(&mut self, start: &Self, edge: usize, state: u8, rounds: usize) -> bool {
        self.board.copy_from_slice(&start.board);
        self.far_end.copy_from_slice(&start.far_end);
        (self.strands, self.is_closed, self.is_broken) = (start.strands, false, false);
        self.due.clear();
        self.gaps.clear();
        self.decide(edge, state);
        let mut done = 0;
        for _ in 0..rounds {
            while let Some(gap) = (self.strands > 1 && !self.is_closed).then(|| self.gaps.pop()).flatten() {
                self.decide(gap.into(), OFF);
            }
            let round = done..self.due.len();
            if self.is_broken || self.is_closed || round.is_empty() {
                break;
            }
            done = round.end;
            round.for_each(|index| self.obey(self.due[index].into()));
        }
        self.is_broken
    }

    #[inline]
    fn obey(&mut self, node: usize) {
        let state = FORCED[usize::from(self.board[node])];
        if state == ON || state == OFF {
            self.around(node).into_iter().for_each(|edge| self.decide(edge, state));
        }
    }

    fn node(&self, place: Place) -> usize {
        (place / self.columns + 1) * 2 * self.width + (place % self.columns + 1) * 2
    }

    fn around(&self, at: usize) -> [usize; 4] {
        [at - 1, at + 1, at - self.width, at + self.width]
    }

    #[inline]
    fn wake(&mut self, node: usize) {
        let state = FORCED[usize::from(self.board[node])];
        if state != UNKNOWN {
            self.is_broken |= state == BROKEN;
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
        if state == ON && !self.is_broken {
            let step = if self.board[edge - 1] < NO_CLUE && self.board[edge - 1] >= POINT { 1 } else { self.width };
            self.join(edge - step, edge + step);
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let far = |point: usize| usize::from(self.far_end[point / 2]);
        self.is_closed |= far(a) == b;
        self.strands = self.strands + 1 - usize::from(far(a) != 0) - usize::from(far(b) != 0);
        self.is_broken |= self.is_closed && self.strands > 0;
        let [first, last] = [a, b].map(|point| if far(point) == 0 { point } else { far(point) });
        (self.far_end[first / 2], self.far_end[last / 2]) = (last as u16, first as u16);
        let distance = first.abs_diff(last);
        if (distance == 2 || distance == 2 * self.width) && self.board[first.midpoint(last)] == UNKNOWN {
            self.gaps.push(first.midpoint(last) as u16);
        }
    }
}
