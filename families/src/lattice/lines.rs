//! The line of a loop or a path. It joins points: the corners of the cells if it runs along their edges, and their
//! centres if it links them. The faces are the squares between four points.

use super::{Lattice, Layer, rectangle};
use crate::{Cell, Key};
use gridpuzzle_model::{Graph, Lit, Var};

/// One piece of a line.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// Its name.
    pub key: Key,
    /// Whether the line has it.
    pub drawn: Lit,
    /// The two points that it joins, numbered in reading order.
    pub points: [usize; 2],
    /// The faces on its two sides, numbered in reading order. `None` is the outside of the grid.
    pub faces: [Option<usize>; 2],
}

impl Lattice {
    /// Whether a line along the edges has each side of a cell: above, below, left and right.
    pub fn sides(&self, cell: Cell) -> [Lit; 4] {
        let below = Cell { row: cell.row.saturating_add(1), ..cell };
        let right = Cell { column: cell.column.saturating_add(1), ..cell };
        [Key::Horizontal(cell), Key::Horizontal(below), Key::Vertical(cell), Key::Vertical(right)]
            .map(|edge| self.variable(edge).into())
    }

    /// Whether a line between the centres joins two cells that share a side.
    pub fn link(&self, a: Cell, b: Cell) -> Lit {
        Key::link(a, b).map_or(Var::UNKNOWN, |key| self.variable(key)).into()
    }

    /// Whether an edge or a wall is drawn between two cells that share a side.
    pub fn wall(&self, a: Cell, b: Cell) -> Lit {
        let edge = if a.row == b.row { Key::Vertical } else { Key::Horizontal };
        Key::link(a, b).map_or(Var::UNKNOWN, |_| self.variable(edge(a.max(b)))).into()
    }

    /// The links from a cell to each of its neighbours.
    pub fn links_at(&self, cell: Cell) -> impl Iterator<Item = Lit> + '_ {
        self.neighbours(cell).map(move |other| self.link(cell, other))
    }

    /// The first links from a cell in one direction, such as `(0, 1)` for the right. Those off the grid are false.
    pub fn links_from<const N: usize>(&self, cell: Cell, step: (i16, i16)) -> [Lit; N] {
        let mut reached = Some(cell);
        std::array::from_fn(|_| {
            let from = reached;
            reached = from.and_then(|from| self.step(from, step));
            from.zip(reached).map_or(Lit::FALSE, |(a, b)| self.link(a, b))
        })
    }

    /// The points, joined by the segments that the line has. With links, a cell's point is its [node](Self::node).
    pub fn line_graph(&self) -> Graph {
        if !self.has(Layer::Edges) {
            let links = self.side_pairs().map(|[a, b]| (self.node(a), self.node(b), self.link(a, b)));
            return Graph::new(self.cells().map(|_| Lit::TRUE), links);
        }
        let (rows, columns) = self.point_shape();
        let edges = self.segments().map(|segment| (segment.points[0], segment.points[1], segment.drawn));
        Graph::new(vec![Lit::TRUE; rows * columns], edges)
    }

    /// Whether the answer has a layer.
    #[doc(hidden)]
    pub fn has(&self, layer: Layer) -> bool {
        self.tables.iter().any(|table| table.layer == layer)
    }

    /// The rows and the columns of points.
    #[doc(hidden)]
    pub fn point_shape(&self) -> (usize, usize) {
        let more = usize::from(self.has(Layer::Edges));
        (self.rows() + more, self.columns() + more)
    }

    /// The rows and the columns of faces.
    #[doc(hidden)]
    pub fn face_shape(&self) -> (usize, usize) {
        let (rows, columns) = self.point_shape();
        (rows.saturating_sub(1), columns.saturating_sub(1))
    }

    /// Every segment, by its first point.
    #[doc(hidden)]
    pub fn segments(&self) -> impl Iterator<Item = Segment> + '_ {
        let (rows, columns) = self.point_shape();
        let along_edges = self.has(Layer::Edges);
        rectangle(rows, columns).flat_map(move |at| {
            let (row, column) = (usize::from(at.row), usize::from(at.column));
            let point = row * columns + column;
            let face = |row: usize, column: usize| {
                (row < rows - 1 && column < columns - 1).then(|| row * (columns - 1) + column)
            };
            let (across, down) = match along_edges {
                true => (Key::Horizontal(at), Key::Vertical(at)),
                false => (Key::Across(at), Key::Down(at)),
            };
            let segment = |key, far_point, far_face| {
                let drawn = self.index(key).map_or(Lit::FALSE, |index| Var::from_index(index).into());
                Segment { key, drawn, points: [point, far_point], faces: [face(row, column), far_face] }
            };
            let across = (column + 1 < columns).then(|| segment(across, point + 1, face(row.wrapping_sub(1), column)));
            let down = (row + 1 < rows).then(|| segment(down, point + columns, face(row, column.wrapping_sub(1))));
            across.into_iter().chain(down).filter(|segment| segment.drawn != Lit::FALSE)
        })
    }
}
