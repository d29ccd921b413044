//! The unknowns of a grid, numbered once: its cells, the edges round them and the links between them.

mod bridges;
mod layers;
mod lines;
mod places;

pub use lines::Segment;

use crate::{Cell, Flag, Key, limits};
use gridpuzzle_model::{Lit, Number, Role, Spec, Var};
use smallvec::SmallVec;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// One kind of thing that a solver writes or draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    /// A number in each cell.
    Numbers,
    /// Each cell is shaded (1) or not (0). It has the keys of [`Self::Numbers`], so a grid has only one of the two.
    Shading,
    /// A named colour in each cell.
    Colours,
    /// A line along the edges of the cells.
    Edges,
    /// A line between the centres of neighbouring cells. A grid does not have both kinds of line.
    Links,
    /// Walls on the inner edges, which cut the grid into regions.
    Walls,
    /// Up to two bridges between islands. Its tables are those of links, in which a bridge may fill several places.
    Bridges,
    /// A number in each of some cells beside the grid.
    Extra,
    /// Each cell is (1) or is not (0) something, besides holding a number.
    Flags(Flag),
}

/// The keys of one kind, as a rectangle. JSON writes an answer as such tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// The layer that it is a part of.
    pub layer: Layer,
    /// Its name in JSON.
    pub name: &'static str,
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    kind: Kind,
    /// The number of its first key.
    first: usize,
    /// If it has holes: the number of the key at each place, or [`HOLE`].
    numbers: Vec<u32>,
    /// The number of its keys.
    len: usize,
    /// If its keys are bridges: all those of the lattice.
    bridges: Option<Arc<[Key]>>,
}

const HOLE: u32 = u32::MAX;

/// The variants of [`Key`], without their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Cell,
    Colour,
    Horizontal,
    Vertical,
    Across,
    Down,
    Extra,
    Flag(Flag),
}

impl Kind {
    #[inline(always)]
    fn of(key: Key) -> (Self, Cell) {
        match key {
            Key::Cell(cell) if cell.is_extra() => (Self::Extra, cell.place()),
            Key::Flag(flag, cell) => (Self::Flag(flag), cell),
            Key::Cell(cell) => (Self::Cell, cell),
            Key::Colour(cell) => (Self::Colour, cell),
            Key::Horizontal(cell) => (Self::Horizontal, cell),
            Key::Vertical(cell) => (Self::Vertical, cell),
            Key::Across(cell) => (Self::Across, cell),
            Key::Down(cell) => (Self::Down, cell),
            Key::Bridge(a, b) => (if a.row == b.row { Self::Across } else { Self::Down }, a),
        }
    }

    fn at(self, cell: Cell) -> Key {
        match self {
            Self::Cell => Key::Cell(cell),
            Self::Colour => Key::Colour(cell),
            Self::Horizontal => Key::Horizontal(cell),
            Self::Vertical => Key::Vertical(cell),
            Self::Across => Key::Across(cell),
            Self::Down => Key::Down(cell),
            Self::Extra => Key::Cell(Cell::extra(cell.row.into(), cell.column.into())),
            Self::Flag(flag) => Key::Flag(flag, cell),
        }
    }
}

impl Layer {
    /// The kind and the name of each table, and how many more rows and columns it has than the grid.
    fn tables(self) -> &'static [(Kind, &'static str, isize, isize)] {
        match self {
            Self::Numbers | Self::Shading => &[(Kind::Cell, "values", 0, 0)],
            Self::Colours => &[(Kind::Colour, "colours", 0, 0)],
            Self::Edges | Self::Walls => &[(Kind::Horizontal, "horizontal", 1, 0), (Kind::Vertical, "vertical", 0, 1)],
            Self::Links | Self::Bridges => &[(Kind::Across, "horizontal", 0, -1), (Kind::Down, "vertical", -1, 0)],
            Self::Flags(Flag::Shaded) => &[(Kind::Flag(Flag::Shaded), "shading", 0, 0)],
            Self::Flags(Flag::Doubler) => &[(Kind::Flag(Flag::Doubler), "doublers", 0, 0)],
            Self::Flags(Flag::Negator) => &[(Kind::Flag(Flag::Negator), "negators", 0, 0)],
            // Its table has a size of its own.
            Self::Extra => &[],
        }
    }
}

impl Table {
    /// The key at a place, unless the table has a hole there.
    pub fn key(&self, place: Cell) -> Option<Key> {
        let number = self.number(place)?;
        Some(self.bridges.as_ref().map_or(self.kind.at(place), |bridges| bridges[number]))
    }

    fn whole(layer: Layer, name: &'static str, kind: Kind, (rows, columns): (usize, usize), first: usize) -> Self {
        Self { layer, name, rows, columns, kind, first, numbers: Vec::new(), len: rows * columns, bridges: None }
    }

    /// Makes holes of the places that do not exist.
    fn keep(&mut self, exists: impl IntoIterator<Item = bool>) {
        let mut next = self.first as u32..;
        self.numbers =
            exists.into_iter().map(|exists| if exists { next.next().unwrap_or(HOLE) } else { HOLE }).collect();
        self.len = next.start as usize - self.first;
    }

    #[inline(always)]
    fn number(&self, place: Cell) -> Option<usize> {
        let (row, column) = (usize::from(place.row), usize::from(place.column));
        if row >= self.rows || column >= self.columns {
            return None;
        }
        match self.numbers.get(row * self.columns + column) {
            None => Some(self.first + row * self.columns + column),
            Some(&HOLE) => None,
            Some(&number) => Some(number as usize),
        }
    }
}

/// The places of a rectangle, in reading order. Nested ranges would make every loop over the cells slower.
fn rectangle(rows: usize, columns: usize) -> impl Iterator<Item = Cell> + Clone {
    let mut next = Cell::new(0, 0);
    (0..rows * columns).map(move |_| {
        let cell = next;
        let ends_row = usize::from(cell.column) + 1 == columns;
        next = if ends_row { Cell { row: cell.row + 1, column: 0 } } else { Cell { column: cell.column + 1, ..cell } };
        cell
    })
}

/// A grid of cells, and the unknowns that a solver fills in on it.
///
/// Asking for an unknown that the lattice lacks does not panic: the statement that uses it is refused, by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lattice {
    /// The cells, whether or not they have unknowns.
    board: Table,
    tables: SmallVec<[Table; 2]>,
    numbers: RangeInclusive<Number>,
    colours: Number,
    len: usize,
    /// The auxiliary variable for the number of the first cell's region, once a description has made those.
    first_region_number: Option<Var>,
}

impl Lattice {
    /// A number from a range in each cell. The range may be negative, and may have up to 65,535 values.
    pub fn numbers(rows: usize, columns: usize, values: RangeInclusive<Number>) -> Self {
        Self::new(rows, columns, &[Layer::Numbers], &[]).ranging(values, 0)
    }

    /// Each cell is shaded or not.
    pub fn shading(rows: usize, columns: usize) -> Self {
        Self::new(rows, columns, &[Layer::Shading], &[])
    }

    /// A line runs along the edges of the cells.
    pub fn edges(rows: usize, columns: usize) -> Self {
        Self::new(rows, columns, &[Layer::Edges], &[])
    }

    /// A line runs between the centres of neighbouring cells.
    pub fn links(rows: usize, columns: usize) -> Self {
        Self::new(rows, columns, &[Layer::Links], &[])
    }

    /// Adds a line along the edges to numbers or shading, in place of any other line.
    #[must_use]
    pub fn with_edges(&self) -> Self {
        self.with_line(Layer::Edges)
    }

    /// Adds a line between the centres to numbers or shading, in place of any other line.
    #[must_use]
    pub fn with_links(&self) -> Self {
        self.with_line(Layer::Links)
    }

    /// Takes some cells out, with their links. Their edges stay.
    #[must_use]
    pub fn without(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let holes: Vec<Cell> = self.holes().chain(cells.into_iter().filter(|&cell| self.contains(cell))).collect();
        self.rebuilt(&self.layers(), &holes)
    }

    fn with_line(&self, line: Layer) -> Self {
        let mut layers = self.layers();
        layers.retain(|layer| !matches!(layer, Layer::Edges | Layer::Links));
        layers.push(line);
        self.rebuilt(&layers, &self.holes().collect::<Vec<_>>())
    }

    fn rebuilt(&self, layers: &[Layer], holes: &[Cell]) -> Self {
        Self::new(self.rows(), self.columns(), layers, holes).ranging(self.numbers.clone(), self.colours)
    }

    /// A size past every limit gives no cells, so that nothing large is built before the puzzle is refused.
    pub(crate) fn new(rows: usize, columns: usize, layers: &[Layer], holes: &[Cell]) -> Self {
        let fits = rows.saturating_mul(columns) <= (limits::SIDE + 1).pow(2);
        let (rows, columns) = if fits && rows.min(columns) > 0 { (rows, columns) } else { (0, 0) };
        let mut board = Table::whole(Layer::Numbers, "", Kind::Cell, (rows, columns), 0);
        if !holes.is_empty() {
            let mut is_cell = vec![true; rows * columns];
            for place in holes.iter().filter_map(|&hole| board.number(hole)) {
                is_cell[place] = false;
            }
            board.keep(is_cell);
        }
        let mut lattice =
            Self { board, tables: SmallVec::new(), numbers: 0..=1, colours: 0, len: 0, first_region_number: None };
        layers.iter().for_each(|&layer| lattice.add(layer, !holes.is_empty()));
        lattice
    }

    fn add(&mut self, layer: Layer, has_holes: bool) {
        for &(kind, name, more_rows, more_columns) in layer.tables() {
            let rows = self.rows().saturating_add_signed(more_rows);
            let columns = self.columns().saturating_add_signed(more_columns);
            let mut table = Table::whole(layer, name, kind, (rows, columns), self.len);
            if layer == Layer::Walls {
                table.keep(rectangle(rows, columns).map(|place| self.is_inner_edge(kind, place)));
            } else if has_holes {
                table.keep(rectangle(rows, columns).map(|place| self.has_room_for(kind, place)));
            }
            self.len += table.len;
            self.tables.push(table);
        }
    }

    pub(crate) fn ranging(self, numbers: RangeInclusive<Number>, colours: Number) -> Self {
        Self { numbers, colours, ..self }
    }

    fn has_room_for(&self, kind: Kind, place: Cell) -> bool {
        let has = |down, right| place.offset(down, right).is_some_and(|cell| self.contains(cell));
        match kind {
            Kind::Cell | Kind::Colour | Kind::Flag(_) => has(0, 0),
            Kind::Horizontal | Kind::Vertical | Kind::Extra => true,
            Kind::Across => has(0, 0) && has(0, 1),
            Kind::Down => has(0, 0) && has(1, 0),
        }
    }

    fn is_inner_edge(&self, kind: Kind, place: Cell) -> bool {
        self.contains(place) && self.step(place, if kind == Kind::Horizontal { (-1, 0) } else { (0, -1) }).is_some()
    }

    /// The layers, in the order of their keys.
    #[doc(hidden)]
    pub fn layers(&self) -> Vec<Layer> {
        let mut layers: Vec<Layer> = self.tables.iter().map(|table| table.layer).collect();
        layers.dedup();
        layers
    }

    /// The tables, in the order of their keys.
    #[doc(hidden)]
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The numbers that the unknowns of a layer can be.
    #[doc(hidden)]
    pub fn range(&self, layer: Layer) -> RangeInclusive<Number> {
        match layer {
            Layer::Numbers | Layer::Extra => self.numbers.clone(),
            Layer::Colours => 1..=self.colours,
            Layer::Shading | Layer::Edges | Layer::Links | Layer::Walls | Layer::Flags(_) => 0..=1,
            Layer::Bridges => 0..=2,
        }
    }

    /// The number of unknowns.
    #[doc(hidden)]
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The unknowns, in the order of their variables.
    pub fn keys(&self) -> Vec<Key> {
        if let Some(bridges) = self.tables.first().and_then(|table| table.bridges.as_ref()) {
            return bridges.to_vec();
        }
        let mut keys = Vec::with_capacity(self.len);
        for table in &self.tables {
            keys.extend(rectangle(table.rows, table.columns).filter_map(|place| table.key(place)));
        }
        keys
    }

    /// The place of a key among [`Self::keys`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn index(&self, key: Key) -> Option<usize> {
        let (kind, place) = Kind::of(key);
        let table = self.tables.iter().find(|table| table.kind == kind)?;
        let number = table.number(place)?;
        let is_own = table.bridges.as_ref().map_or(!matches!(key, Key::Bridge(..)), |bridges| bridges[number] == key);
        is_own.then_some(number)
    }

    /// The layer that has a key.
    #[doc(hidden)]
    pub fn layer_of(&self, key: Key) -> Option<Layer> {
        self.tables.iter().find(|table| table.kind == Kind::of(key).0).map(|table| table.layer)
    }

    /// The variable of any unknown. That of a shaded cell or of a drawn line is 1.
    #[inline]
    pub fn variable(&self, key: Key) -> Var {
        self.index(key).map_or(Var::UNKNOWN, Var::from_index)
    }

    /// The number in a cell.
    #[inline]
    pub fn number(&self, cell: Cell) -> Var {
        // The cells come first, if they have unknowns.
        let cells = self.tables.first().filter(|table| table.kind == Kind::Cell);
        cells.and_then(|table| table.number(cell)).map_or_else(|| self.number_beside(cell), Var::from_index)
    }

    /// The numbers in some cells.
    pub fn numbers_at<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = Var> + Clone + 'a {
        cells.iter().map(|&cell| self.number(cell))
    }

    /// The cell is shaded.
    #[inline]
    pub fn shaded(&self, cell: Cell) -> Lit {
        self.number(cell).into()
    }

    /// Makes the first variables of an empty description.
    #[doc(hidden)]
    pub fn declare(&self, spec: &mut Spec) {
        spec.reserve(self.len, 0);
        for table in &self.tables {
            for _ in 0..table.len {
                spec.variable(self.range(table.layer), Role::Answer);
            }
        }
    }
}
