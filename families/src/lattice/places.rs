//! Groups of cells that rules speak of.

use super::{Lattice, rectangle};
use crate::{Cell, House, HouseKind, Side};
use gridpuzzle_model::{Graph, Lit};

impl Lattice {
    /// The height.
    pub fn rows(&self) -> usize {
        self.board.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.board.columns
    }

    /// Whether the cell is inside the rectangle and has not been taken out.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.board.number(cell).is_some()
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        rectangle(self.rows(), self.columns()).filter(|&cell| self.contains(cell))
    }

    pub(crate) fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        rectangle(self.rows(), self.columns()).filter(|&cell| !self.contains(cell))
    }

    /// The rows, then the columns.
    pub fn lines(&self) -> impl Iterator<Item = House> + '_ {
        let line = |kind, first: Cell, height, width| {
            let places =
                rectangle(height, width).map(|at| Cell { row: first.row + at.row, column: first.column + at.column });
            House { kind, cells: places.filter(|&cell| self.contains(cell)).collect() }
        };
        let rows = rectangle(self.rows(), 1).map(move |first| line(HouseKind::Row, first, 1, self.columns()));
        let columns = rectangle(1, self.columns()).map(move |first| line(HouseKind::Column, first, self.rows(), 1));
        rows.chain(columns).filter(|line| !line.cells.is_empty())
    }

    /// The cells that share a side with a cell.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Each two cells that share a side, once.
    pub fn side_pairs(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        let pairs =
            move |cell| [(0, 1), (1, 0)].into_iter().filter_map(move |step| Some([cell, self.step(cell, step)?]));
        self.cells().flat_map(pairs)
    }

    /// Each 2x2 block of cells.
    pub fn blocks(&self) -> impl Iterator<Item = [Cell; 4]> + '_ {
        self.cells().filter_map(|cell| {
            Some([cell, self.step(cell, (0, 1))?, self.step(cell, (1, 0))?, self.step(cell, (1, 1))?])
        })
    }

    pub(crate) fn is_on_rim(&self, cell: Cell) -> bool {
        [0, self.rows() - 1].contains(&cell.row.into()) || [0, self.columns() - 1].contains(&cell.column.into())
    }

    /// The cells from one outwards, up to the edge or a hole, without the first.
    pub fn ray(&self, cell: Cell, step: (i16, i16)) -> impl Iterator<Item = Cell> + Clone + '_ {
        std::iter::successors(self.step(cell, step), move |&last| self.step(last, step))
    }

    /// A row or a column as it is seen from one side.
    pub(crate) fn line_from(&self, side: Side, line: u16) -> House {
        let (kind, len) =
            if side.has_rows() { (HouseKind::Row, self.columns()) } else { (HouseKind::Column, self.rows()) };
        let cell =
            |at: u16| if side.has_rows() { Cell { row: line, column: at } } else { Cell { row: at, column: line } };
        let mut cells: Vec<Cell> = (0..len as u16).map(cell).collect();
        cells.retain(|&cell| self.contains(cell));
        if matches!(side, Side::Bottom | Side::Right) {
            cells.reverse();
        }
        House { kind, cells }
    }

    /// The cell some rows down and some columns to the right, if there is one.
    #[inline]
    pub fn step(&self, cell: Cell, (down, right): (i16, i16)) -> Option<Cell> {
        cell.offset(down, right).filter(|&other| self.contains(other))
    }

    /// A cell's node in a [graph of cells](Self::cell_graph): its place among [`Self::cells`].
    #[inline]
    pub fn node(&self, cell: Cell) -> usize {
        self.board.number(cell).unwrap_or(usize::MAX)
    }

    /// The cells for which a literal holds, joined where they share a side.
    pub fn cell_graph(&self, present: impl FnMut(Cell) -> Lit) -> Graph {
        Graph::new(self.cells().map(present), self.side_pairs().map(|[a, b]| (self.node(a), self.node(b), Lit::TRUE)))
    }
}
