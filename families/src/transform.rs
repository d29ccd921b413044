//! The same puzzle turned, mirrored or relabelled.

use crate::genre::{Arrow, Direction, Frame, Givens, Labels, Marks, Shape};
use crate::{Cell, Clue, ClueKind, Grid, GridBuilder, Side, Spot, Value};
use std::collections::BTreeMap;

/// One of the eight symmetries of a square: the flips come first, and then rows and columns change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Turn {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { flips_rows: bits & 1 != 0, flips_columns: bits & 2 != 0, transposes: bits & 4 != 0 })
    }

    fn flips(self) -> bool {
        self.flips_rows || self.flips_columns
    }

    /// A place is flipped to `last` less itself.
    fn place(self, cell: Cell, last: [u16; 2]) -> Cell {
        let row = if self.flips_rows { last[0] - cell.row } else { cell.row };
        let column = if self.flips_columns { last[1] - cell.column } else { cell.column };
        if self.transposes { Cell { row: column, column: row } } else { Cell { row, column } }
    }

    fn side(self, side: Side) -> Side {
        let flipped = side as usize ^ usize::from(if side.has_rows() { self.flips_columns } else { self.flips_rows });
        Side::ALL[flipped ^ (2 * usize::from(self.transposes))]
    }
}

struct Turning<'a> {
    grid: &'a Grid,
    turn: Turn,
    last: [u16; 2],
}

impl Grid {
    /// The puzzle after a turn, with no title or author, and with its rules and regions in a fixed order. `None` if a
    /// rule would change its meaning.
    #[doc(hidden)]
    pub fn turned(&self, turn: Turn) -> Option<Self> {
        let is_identity = !turn.flips() && !turn.transposes;
        if self.custom().is_some() || self.is_layered() || self.fog().is_some() {
            return is_identity.then(|| Self { name: None, author: None, ..self.clone() });
        }
        let has_oblong_boxes =
            self.family.has_boxes() && self.regions.is_none() && self.box_shape().0 != self.box_shape().1;
        if !is_identity && self.genre().shape == Shape::Countries || turn.transposes && has_oblong_boxes {
            return None;
        }
        // The clue row and the clue column of a grid of runs stay where they are.
        let is_border = |cell: Cell| cell.row == 0 || cell.column == 0;
        let has_border = self.genre().shape == Shape::Runs && !self.cells().any(is_border);
        let last = [self.rows, self.columns].map(|count| count as u16 - u16::from(!has_border));
        Turning { grid: self, turn, last }.builder()?.build().ok()
    }

    /// The ways to relabel it that its genre and its rules allow.
    #[doc(hidden)]
    pub fn labels(&self) -> Labels {
        let is_blind = self.custom().is_none() && !self.is_layered() && self.clues.iter().all(is_blind_to_digits);
        if is_blind { self.genre().labels } else { Labels::Fixed }
    }

    /// The labels that are printed, in reading order and then round the edge.
    #[doc(hidden)]
    pub fn printed_labels(&self) -> impl Iterator<Item = Value> + '_ {
        let marks = self.marks().flat_map(|(_, numbers)| numbers.iter().copied());
        let is_label = |&value: &Value| value != Givens::HIDDEN && (value != 0 || self.digits().contains(0));
        self.printed_cells().map(|(_, value)| value).chain(marks).filter(is_label)
    }

    /// The puzzle with some labels replaced.
    #[doc(hidden)]
    pub fn relabelled(&self, labels: &BTreeMap<Value, Value>) -> Option<Self> {
        let new = |value: &Value| labels.get(value).copied().unwrap_or(*value);
        let mut builder = self.printed_cells().fold(self.to_builder(), |all, (cell, it)| all.given(cell, new(&it)));
        for (spot, numbers) in self.marks() {
            builder = builder.mark(spot, &numbers.iter().map(new).collect::<Vec<_>>());
        }
        builder.build().ok()
    }
}

fn is_blind_to_digits(clue: &Clue) -> bool {
    use ClueKind::*;
    let is_distinct =
        matches!(clue.kind, Cage(None) | AllDifferent | Diagonal | AntiDiagonal | Windoku | DisjointGroups);
    is_distinct || matches!(clue.kind, AntiKnight | AntiKing | Clone | Palindrome | SameValues(_))
}

impl Turning<'_> {
    fn cell(&self, cell: Cell) -> Cell {
        self.turn.place(cell, self.last)
    }

    fn sorted(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.iter().map(|&cell| self.cell(cell)).collect();
        cells.sort_unstable();
        cells
    }

    fn builder(&self) -> Option<GridBuilder> {
        let grid = self.grid;
        let (rows, columns) = if self.turn.transposes { (grid.columns, grid.rows) } else { (grid.rows, grid.columns) };
        let mut builder = Grid::builder(grid.family, rows, columns).colours(grid.colours.iter().cloned());
        let cells = self.sorted(&grid.cells().collect::<Vec<_>>());
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)));
        builder = places.filter(|place| cells.binary_search(place).is_err()).fold(builder, GridBuilder::block);
        for (cell, value) in grid.printed_cells() {
            builder = builder.given(self.place_of_given(cell), self.given(value)?);
        }
        for (&cell, &colour) in &grid.given_colours {
            builder = builder.given_colour(self.cell(cell), Some(colour));
        }
        for (spot, numbers) in grid.marks() {
            builder = self.mark(builder, spot, numbers);
        }
        if let Some(regions) = &grid.regions {
            let mut regions: Vec<_> = regions.iter().map(|cells| self.sorted(cells)).collect();
            regions.sort_unstable();
            builder = builder.regions(regions);
        }
        let corner = |&first: &Cell| Some(top_left([first, first.offset(8, 8)?].map(|cell| self.cell(cell))));
        let mut corners: Vec<Cell> = grid.grids.iter().map(corner).collect::<Option<_>>()?;
        corners.sort_unstable();
        builder = grid.digits.into_iter().fold(builder.grids(corners), GridBuilder::digits);
        builder = grid.parameter.into_iter().fold(builder, GridBuilder::parameter);
        Some(builder.clues(self.clues(&grid.clues)?))
    }

    /// A number that speaks of its room is printed in the room's first cell.
    fn place_of_given(&self, cell: Cell) -> Cell {
        let rooms = self.grid.regions.iter().flatten().filter(|_| self.grid.genre().frame == Frame::Corner);
        let mut own = rooms.filter(|room| room.contains(&cell));
        let is_alone = |room: &&Vec<Cell>| room.iter().filter(|&&it| self.grid.given(it).is_some()).count() == 1;
        own.find(is_alone).map_or(self.cell(cell), |room| self.sorted(room)[0])
    }

    fn given(&self, value: Value) -> Option<Value> {
        match Arrow::unpack(value).filter(|_| self.grid.genre().givens == Givens::Arrows) {
            Some(arrow) => {
                let direction = Direction::ALL[self.turn.side(Side::ALL[arrow.direction as usize]) as usize];
                Arrow { direction, ..arrow }.pack()
            }
            None => Some(value),
        }
    }

    fn mark(&self, builder: GridBuilder, spot: Spot, numbers: &[Value]) -> GridBuilder {
        let mut numbers = numbers.to_vec();
        let spot = match spot {
            Spot::Point(point) => Spot::Point(self.turn.place(point, self.last.map(|last| last + 1))),
            Spot::Between(first, last) => {
                let [a, b] = [first, last].map(|cell| self.cell(cell));
                Spot::Between(top_left([a, b]), Cell { row: a.row.max(b.row), column: a.column.max(b.column) })
            }
            Spot::Outside(side, line) => {
                let cell = self.cell(if side.has_rows() {
                    Cell { row: line, column: 0 }
                } else {
                    Cell { row: 0, column: line }
                });
                let mut side = self.turn.side(side);
                // A list or a count stands only above or to the left, and a list reads from there.
                if self.grid.genre().marks != Marks::Letters && matches!(side, Side::Bottom | Side::Right) {
                    side = Side::ALL[side as usize ^ 1];
                    numbers.reverse();
                }
                Spot::Outside(side, if side.has_rows() { cell.row } else { cell.column })
            }
        };
        builder.mark(spot, &numbers)
    }

    fn clues(&self, clues: &[Clue]) -> Option<Vec<Clue>> {
        let mut clues: Vec<Clue> = clues.iter().map(|clue| self.clue(clue)).collect::<Option<_>>()?;
        clues.sort_by_cached_key(|clue| (clue.cells.clone(), format!("{:?}", clue.kind)));
        Some(clues)
    }

    fn clue(&self, clue: &Clue) -> Option<Clue> {
        use ClueKind::*;
        let Turn { flips_rows, flips_columns, transposes } = self.turn;
        let kind = match &clue.kind {
            Diagonal if flips_rows != flips_columns => AntiDiagonal,
            AntiDiagonal if flips_rows != flips_columns => Diagonal,
            // Their digits name rows, columns or places.
            RowIndex | ColumnIndex if self.turn.flips() => return None,
            RowIndex if transposes => ColumnIndex,
            ColumnIndex if transposes => RowIndex,
            BoxIndex if self.turn.flips() || transposes => return None,
            DisjointGroups if self.grid.regions.is_some() && (self.turn.flips() || transposes) => return None,
            Windoku if self.grid.side() != 9 && (self.turn.flips() || transposes) => return None,
            DutchFlatmates if flips_rows || transposes => return None,
            Not(part) => Not(Box::new(self.clue(part)?)),
            AllOf(parts) => AllOf(self.clues(parts)?),
            AnyOf(parts) => AnyOf(self.clues(parts)?),
            Exactly(count, parts) => Exactly(*count, self.clues(parts)?),
            kind => kind.clone(),
        };
        let mut cells: Vec<Cell> = clue.cells.iter().map(|&cell| self.cell(cell)).collect();
        if is_set(&kind) {
            cells.sort_unstable();
        } else if is_reversible(&kind) && cells.iter().rev().lt(&cells) {
            cells.reverse();
        }
        Some(Clue::new(kind, cells))
    }
}

fn top_left([a, b]: [Cell; 2]) -> Cell {
    Cell { row: a.row.min(b.row), column: a.column.min(b.column) }
}

/// Whether the order of its cells says nothing.
fn is_set(kind: &ClueKind) -> bool {
    use ClueKind::*;
    matches!(kind, Cage(_) | AllDifferent | Sum(_) | Product(_) | Difference(_) | Quotient(_) | AnyOperation(_))
        || matches!(
            kind,
            Allowed(_) | Odd | Even | Minimum | Maximum | Quadruple(_) | RowIndex | ColumnIndex | BoxIndex
        )
        || matches!(kind, WhiteDot(_) | BlackDot(_) | Xv(_) | Renban | Nabner)
        || matches!(kind, CountingCircles | LookAndSay(_) | Rellik(_) | EqualityCage)
}

/// Whether its line says the same from either end.
fn is_reversible(kind: &ClueKind) -> bool {
    use ClueKind::*;
    matches!(kind, Whispers(_) | Palindrome | Between | Lockout(_) | RegionSum | Entropic | Modular(_) | Zipper)
        || matches!(kind, ParityLine | SameDifference | Sequence | SumLine(_) | DoubleArrow | SplitPea | Lunchbox(_))
        || matches!(kind, Sandwich(_) | LittleKiller(_))
}
