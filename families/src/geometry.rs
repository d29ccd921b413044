//! Houses and neighbours.

use crate::genre::{Houses, Shape};
use crate::{Cell, Clue, ClueKind, Grid, Value};
use std::collections::HashSet;
use std::fmt;

/// Steps that reach each pair of neighbours once.
pub(crate) const SIDE_STEPS: [(i16, i16); 2] = [(0, 1), (1, 0)];
pub(crate) const KING_STEPS: [(i16, i16); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
pub(crate) const KNIGHT_STEPS: [(i16, i16); 4] = [(1, 2), (1, -2), (2, 1), (2, -1)];

/// What makes a group of cells a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row of one grid.
    Row,
    /// A column of one grid.
    Column,
    /// A box, or a region that replaces one.
    Region,
    /// A long or a broken diagonal.
    Diagonal,
    /// A window, a disjoint group, or a cage or extra region as long as a row.
    Extra,
}

/// As many cells as a row has, which all differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct House {
    /// What kind of house it is.
    pub kind: HouseKind,
    /// Its cells.
    pub cells: Vec<Cell>,
}

impl HouseKind {
    /// The name of its rule in a check.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
            Self::Region | Self::Extra => "region",
        }
    }
}

impl fmt::Display for House {
    /// Such as `row 3`, or `the region of r1c4`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.cells.first() else { return f.write_str(self.kind.name()) };
        match self.kind {
            HouseKind::Row => write!(f, "row {}", first.row + 1),
            HouseKind::Column => write!(f, "column {}", first.column + 1),
            HouseKind::Diagonal => write!(f, "the diagonal from {first}"),
            HouseKind::Region | HouseKind::Extra => write!(f, "the region of {first}"),
        }
    }
}

fn shifted(corner: Cell, row: usize, column: usize) -> Cell {
    Cell::new(usize::from(corner.row) + row, usize::from(corner.column) + column)
}

fn rectangle(corner: Cell, (height, width): (usize, usize)) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(height * width);
    for row in 0..height {
        cells.extend((0..width).map(|column| shifted(corner, row, column)));
    }
    cells
}

impl Grid {
    /// The height and width of the default boxes. A prime side gives whole rows.
    pub fn box_shape(&self) -> (usize, usize) {
        let side = self.side();
        let height = (1..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height)).unwrap_or(1);
        (height, side / height)
    }

    /// The boxes, or the regions that replace them.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        if let Some(regions) = &self.regions {
            return regions.clone();
        }
        if !self.family.has_boxes() {
            return Vec::new();
        }
        let mut corners: Vec<Cell> = self.corners().iter().flat_map(|&corner| self.box_corners(corner)).collect();
        corners.sort_unstable();
        corners.dedup();
        corners.into_iter().map(|corner| rectangle(corner, self.box_shape())).collect()
    }

    /// Every house: rows, columns, regions, then those that the family and the clues add.
    /// Each holds every digit unless the grid has more digits than a row has cells.
    pub fn houses(&self) -> Vec<House> {
        let mut houses = self.family_houses();
        for clue in self.clues.iter().filter(|_| self.family.is_latin()) {
            let diagonal = matches!(clue.kind, ClueKind::Diagonal | ClueKind::AntiDiagonal);
            let kind = if diagonal { HouseKind::Diagonal } else { HouseKind::Extra };
            let groups = self.distinct_groups(clue).into_iter().filter(|cells| cells.len() == self.side());
            houses.extend(groups.map(|cells| House { kind, cells }));
        }
        houses
    }

    /// The groups of cells that a clue outright says are different, such as a cage or each knight's move.
    pub fn distinct_groups(&self, clue: &Clue) -> Vec<Vec<Cell>> {
        let each_grid = || self.corners().iter().copied();
        let moves = |steps: &[(i16, i16)]| self.pairs(steps).map(Vec::from).collect();
        match clue.kind {
            ClueKind::Cage(_)
            | ClueKind::AllDifferent
            | ClueKind::Renban
            | ClueKind::Thermometer
            | ClueKind::Rellik(_)
            | ClueKind::EqualityCage
            | ClueKind::Lunchbox(_)
            | ClueKind::Nabner => {
                vec![clue.cells.clone()]
            }
            ClueKind::Diagonal => each_grid().map(|corner| self.diagonal(corner, 0, false)).collect(),
            ClueKind::AntiDiagonal => each_grid().map(|corner| self.diagonal(corner, 0, true)).collect(),
            ClueKind::Windoku => each_grid().flat_map(|corner| self.windows(corner)).collect(),
            ClueKind::DisjointGroups => each_grid().flat_map(|corner| self.disjoint_groups(corner)).collect(),
            ClueKind::AntiKnight => moves(&KNIGHT_STEPS),
            ClueKind::AntiKing => moves(&KING_STEPS),
            ClueKind::Miracle => moves(&[KNIGHT_STEPS, KING_STEPS].concat()),
            _ => Vec::new(),
        }
    }

    /// The cells that share a side with a cell and, in a Hidato, those that share a corner.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let both_ways = self.neighbour_steps().iter().flat_map(|&(down, right)| [(-down, -right), (down, right)]);
        both_ways.filter_map(move |(down, right)| cell.offset(down, right)).filter(|&other| self.contains(other))
    }

    pub(crate) fn neighbour_steps(&self) -> &'static [(i16, i16)] {
        if self.genre().shape == (Shape::Path { corners: true }) { &KING_STEPS } else { &SIDE_STEPS }
    }

    /// The houses that need no clue.
    #[doc(hidden)]
    pub fn family_houses(&self) -> Vec<House> {
        let further = match self.genre().shape {
            Shape::Square(further) => further,
            Shape::Open { lines } => {
                let regions = self.regions().into_iter().map(|cells| House { kind: HouseKind::Region, cells });
                return self.lattice().lines().filter(|_| lines).chain(regions).collect();
            }
            Shape::Runs | Shape::Countries | Shape::Path { .. } | Shape::Rectangle | Shape::Any => return Vec::new(),
        };
        let side = self.side();
        let mut houses = Vec::with_capacity(3 * side * self.corners().len());
        let mut add = |kind, cells| houses.push(House { kind, cells });
        for &corner in self.corners() {
            (0..side).for_each(|row| add(HouseKind::Row, rectangle(shifted(corner, row, 0), (1, side))));
            (0..side).for_each(|column| add(HouseKind::Column, rectangle(shifted(corner, 0, column), (side, 1))));
        }
        self.regions().into_iter().for_each(|cells| add(HouseKind::Region, cells));
        let shifts = match further {
            Houses::Lines | Houses::Boxes => 0,
            Houses::LongDiagonals => 1,
            Houses::BrokenDiagonals => side,
        };
        for (shift, rising) in (0..shifts).flat_map(|shift| [(shift, false), (shift, true)]) {
            add(HouseKind::Diagonal, self.diagonal(Cell::new(0, 0), shift, rising));
        }
        houses
    }

    /// The top-left cell of each grid.
    pub(crate) fn corners(&self) -> &[Cell] {
        if self.grids.is_empty() { &[Cell { row: 0, column: 0 }] } else { &self.grids }
    }

    /// Each pair of cells that one of the steps joins.
    #[doc(hidden)]
    pub fn pairs<'a>(&'a self, steps: &'a [(i16, i16)]) -> impl Iterator<Item = [Cell; 2]> + 'a {
        self.cells().flat_map(move |cell| {
            let others = steps.iter().filter_map(move |&(down, right)| cell.offset(down, right));
            others.filter(|&other| self.contains(other)).map(move |other| [cell, other])
        })
    }

    /// The side neighbours that a negative rule applies to.
    pub(crate) fn unmarked_pairs(&self, negative: &Clue) -> Vec<[Cell; 2]> {
        let exempts = |clue: &&Clue| match clue.kind {
            ClueKind::Xv(_) => negative.kind == ClueKind::NegativeXv,
            ClueKind::WhiteDot(_) | ClueKind::BlackDot(_) => negative.kind != ClueKind::NegativeXv,
            _ => false,
        };
        // A mark counts wherever it is drawn, even inside a rule that says it may lie.
        let mut marks: Vec<&Clue> = self.clues.iter().collect();
        let mut next = 0;
        while let Some(&clue) = marks.get(next) {
            marks.extend(clue.parts());
            next += 1;
        }
        let listed = marks.into_iter().filter(exempts).chain([negative]).flat_map(|clue| clue.cells.chunks(2));
        let exempt: HashSet<_> = listed.map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).collect();
        self.pairs(&SIDE_STEPS).filter(|pair| !exempt.contains(pair)).collect()
    }

    /// 0, 1 or 2 for a low, middle or high digit.
    pub(crate) fn third(&self, value: Value) -> usize {
        let digits = self.digits();
        let rank = digits.iter().filter(|&digit| digit < value).count();
        let outer = (digits.len() + 1) / 3;
        usize::from(rank >= outer) + usize::from(rank >= digits.len() - outer)
    }

    /// Each cell of a group with each of its side neighbours outside the group.
    pub(crate) fn rim<'a>(&'a self, group: &'a [Cell]) -> impl Iterator<Item = [Cell; 2]> + 'a {
        let pairs = group.iter().flat_map(|&inside| self.neighbours(inside).map(move |outside| [inside, outside]));
        pairs.filter(|[_, outside]| !group.contains(outside))
    }

    /// Every whole diagonal of the board, in both directions.
    pub(crate) fn all_diagonals(&self) -> Vec<Vec<Cell>> {
        let count = self.rows + self.columns;
        let mut lines = vec![Vec::new(); 2 * count];
        for cell in self.cells() {
            let (row, column) = (usize::from(cell.row), usize::from(cell.column));
            lines[row + column].push(cell);
            lines[count + self.columns + row - column].push(cell);
        }
        lines.retain(|line| line.len() > 1);
        lines
    }

    /// The rows or columns of a square as seen from its left, right, top and bottom.
    pub(crate) fn lines_from_each_side(&self) -> [Vec<Vec<Cell>>; 4] {
        let side = self.side();
        let rows: Vec<_> = (0..side).map(|row| rectangle(Cell::new(row, 0), (1, side))).collect();
        let columns: Vec<_> = (0..side).map(|column| rectangle(Cell::new(0, column), (side, 1))).collect();
        let reversed = |lines: &[Vec<Cell>]| lines.iter().map(|line| line.iter().rev().copied().collect()).collect();
        [rows.clone(), reversed(&rows), columns.clone(), reversed(&columns)]
    }

    /// The line cut wherever the region changes.
    pub(crate) fn region_pieces<'a>(&self, line: &'a [Cell]) -> Vec<&'a [Cell]> {
        let regions = self.regions();
        let region_of = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        line.chunk_by(|a, b| region_of(a) == region_of(b)).collect()
    }

    /// The row, column or region through which an indexing clue reads `cell`, in order.
    pub(crate) fn indexed_line(&self, kind: &ClueKind, cell: Cell) -> Vec<Cell> {
        match kind {
            ClueKind::RowIndex => rectangle(Cell { row: 0, ..cell }, (self.rows, 1)),
            ClueKind::ColumnIndex => rectangle(Cell { column: 0, ..cell }, (1, self.columns)),
            _ => {
                let mut region = self.regions().into_iter().find(|region| region.contains(&cell)).unwrap_or_default();
                region.sort_unstable();
                region
            }
        }
    }

    fn box_corners(&self, corner: Cell) -> impl Iterator<Item = Cell> {
        let (height, width) = self.box_shape();
        (0..self.side()).map(move |number| shifted(corner, number / height * height, number % height * width))
    }

    fn diagonal(&self, corner: Cell, shift: usize, rising: bool) -> Vec<Cell> {
        let side = self.side();
        let column = |row| (if rising { side - 1 - row } else { row } + shift) % side;
        (0..side).map(|row| shifted(corner, row, column(row))).collect()
    }

    fn windows(&self, corner: Cell) -> Vec<Vec<Cell>> {
        let (side, (height, width)) = (self.side(), self.box_shape());
        let starts = |length: usize| (1..side.saturating_sub(length)).step_by(length + 1);
        let corners = starts(height).flat_map(|row| starts(width).map(move |column| shifted(corner, row, column)));
        corners.map(|window| rectangle(window, (height, width))).collect()
    }

    /// The five further houses that the four windows of a 9x9 Windoku imply, with its rows and columns.
    #[doc(hidden)]
    pub fn implied_windows(&self) -> Vec<Vec<Cell>> {
        const BANDS: [[usize; 3]; 3] = [[0, 4, 8], [1, 2, 3], [5, 6, 7]];
        let window = |corner, (rows, columns): (usize, usize)| {
            BANDS[rows].iter().flat_map(|&row| BANDS[columns].map(|column| shifted(corner, row, column))).collect()
        };
        let corners = self.corners().iter().filter(|_| self.side() == 9 && self.digits().len() == 9);
        corners
            .flat_map(|&corner| [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].map(|bands| window(corner, bands)))
            .collect()
    }

    fn disjoint_groups(&self, corner: Cell) -> Vec<Vec<Cell>> {
        let side = self.side();
        let within = |from: u16, at: u16| at.checked_sub(from).is_some_and(|steps| usize::from(steps) < side);
        let mut regions = self.regions();
        regions.retain(|region| region.iter().all(|at| within(corner.row, at.row) && within(corner.column, at.column)));
        regions.iter_mut().for_each(|region| region.sort_unstable());
        (0..side).map(|place| regions.iter().map(|region| region[place]).collect()).collect()
    }
}
