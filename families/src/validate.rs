//! What makes a puzzle well formed.

use crate::genre::{Givens, Marks, Shape};
use crate::grid::Slot;
use crate::{Cell, Clue, ClueKind, Family, Grid, Layer, Value};
use std::collections::HashSet;

/// The largest puzzles that are accepted.
pub mod limits {
    /// Digits in a puzzle with colours, digits of its own, or rules about more than sums and which cells differ.
    pub const SYMBOLS: usize = 64;
    /// The side of a Sudoku or a Latin square.
    pub const SQUARE_SIDE: usize = 100;
    /// Rows or columns of any other grid. A Kakuro has its clue row and column besides.
    pub const SIDE: usize = 200;
    /// Cells of a Hidato or a Numbrix.
    pub const PATH_CELLS: usize = 2_500;
    /// Countries of a map.
    pub const COUNTRIES: usize = 40_000;
    /// Rows or columns of a grid that has layers, and columns of its extra cells.
    pub const LAYERED_SIDE: usize = 32;
    /// Cells of a grid whose regions are to be found.
    pub const FOUND_REGION_CELLS: usize = 256;
    /// Extra cells beside a grid.
    pub const EXTRA_CELLS: usize = 2_000;
    /// Overlapping grids.
    pub const GRIDS: usize = 1_000;
    /// Rules, nested ones included.
    pub const RULES: usize = 200_000;
    /// Cells of one rule.
    pub const RULE_CELLS: usize = 4_096;
    /// Cells that the rules reach, added up. A rule about the whole grid counts every cell four times, and an index
    /// rule counts a line for each of its cells.
    pub const REACH: usize = 2_000_000;
    /// Transitions of one rule's automaton, over the states that each cell of its line can be reached in.
    pub const TRANSITIONS: usize = 2_000_000;
    /// The same, added up over all the rules.
    pub const ALL_TRANSITIONS: usize = 20_000_000;
    /// Depth of rules about rules.
    pub const NESTING: usize = 16;
    /// The highest number that a cell of a pencil puzzle could hold: the size of a room, or of an area with no given.
    pub const REGION: usize = 4_096;
    /// Literals that the rules of a pencil puzzle come to. Only huge rooms, or huge areas with few clues, get near it.
    pub const LITERALS: usize = 4_000_000;
}

/// Why a puzzle is not well formed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct GridError {
    cause: String,
    clue: Option<usize>,
    statement: Option<usize>,
}

impl GridError {
    pub(crate) fn new(cause: String) -> Self {
        Self { cause, clue: None, statement: None }
    }

    pub(crate) fn in_statement(cause: String, statement: Option<usize>) -> Self {
        Self { statement, ..Self::new(cause) }
    }

    /// The index of the sentence at fault, if one of a [`Puzzle`](crate::Puzzle) is.
    pub fn statement(&self) -> Option<usize> {
        self.statement
    }

    /// The index of the clue at fault, if one is.
    pub fn clue(&self) -> Option<usize> {
        self.clue
    }
}

macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if $condition {} else { return Err(GridError::new(format!($($cause)+))) }
    };
}

mod layers;
mod variants;

pub(crate) use layers::{as_cage, placed_clue};

type Checked = Result<(), GridError>;

pub(crate) fn size(family: Family, rows: usize, columns: usize) -> Checked {
    require!(rows > 0 && columns > 0, "a {rows}x{columns} grid has no cells");
    let (most_rows, most_columns) = match family.genre().shape {
        Shape::Countries => (1, limits::COUNTRIES),
        Shape::Open { .. } => (limits::SYMBOLS, limits::SYMBOLS),
        Shape::Runs => (limits::SIDE + 1, limits::SIDE + 1),
        Shape::Path { .. } if rows.saturating_mul(columns) <= limits::PATH_CELLS => (rows, columns),
        Shape::Square(_) | Shape::Path { .. } | Shape::Rectangle | Shape::Any => (limits::SIDE, limits::SIDE),
    };
    require!(
        rows <= most_rows && columns <= most_columns,
        "a {family} of {rows}x{columns} is past the limit of {most_rows}x{most_columns}"
    );
    Ok(())
}

/// Also blocks the cells that lie between overlapping grids.
pub(crate) fn grid(grid: &mut Grid) -> Checked {
    size(grid.family, grid.rows, grid.columns)?;
    authorship(grid)?;
    if !grid.grids.is_empty() {
        overlapping(grid)?;
    }
    shape(grid)?;
    digits(grid)?;
    // Before anything builds the lattice.
    layers::grid(grid)?;
    parameter(grid)?;
    regions(grid)?;
    rooms(grid)?;
    givens(grid)?;
    marks(grid)?;
    statements(grid)?;
    colours(grid)?;
    let mut tally = Tally::default();
    for (index, rule) in grid.clues.iter().enumerate() {
        clue(grid, rule, 0, &mut tally).map_err(|error| GridError {
            cause: format!("rule {} ({}): {error}", index + 1, rule.kind.name()),
            clue: Some(index),
            statement: None,
        })?;
    }
    if grid.genre().shape == Shape::Runs { runs(grid) } else { Ok(()) }
}

/// An author's statements name the cells of one lattice, and stand in for a family's rules.
fn authorship(grid: &Grid) -> Checked {
    let Some(custom) = grid.custom() else {
        require!(grid.family != Family::Custom, "a custom puzzle needs statements of its own");
        return Ok(());
    };
    require!(grid.family == Family::Custom, "a {} cannot have statements of its own", grid.family);
    require!(grid.cells().eq(custom.lattice.cells()), "the cells of a custom puzzle cannot be changed");
    Ok(())
}

fn overlapping(grid: &mut Grid) -> Checked {
    require!(grid.family.has_boxes(), "a {} cannot be made of overlapping grids", grid.family);
    require!(grid.grids.len() <= limits::GRIDS, "there are more than {} grids", limits::GRIDS);
    let mut covered = vec![false; grid.slots.len()];
    for &corner in &grid.grids {
        for place in 0..81 {
            let cell = corner.offset(place / 9, place % 9).filter(|&cell| grid.contains(cell));
            require!(cell.is_some(), "the 9x9 grid at {corner} runs over the edge or over a missing cell");
            cell.into_iter().for_each(|cell| covered[grid.index(cell)] = true);
        }
    }
    for (index, slot) in grid.slots.iter_mut().enumerate().filter(|(index, _)| !covered[*index]) {
        let cell = Cell::new(index / grid.columns, index % grid.columns);
        require!(!matches!(slot, Slot::Given(_)), "{cell} holds a given but lies in none of the grids");
        *slot = Slot::Blocked;
    }
    Ok(())
}

fn shape(grid: &Grid) -> Checked {
    let Grid { family, rows, columns, .. } = *grid;
    if family.is_latin() && grid.grids.is_empty() {
        require!(rows == columns, "a {family} must be square, not {rows}x{columns}");
        let most = if has_colours(grid) { limits::SYMBOLS } else { limits::SQUARE_SIDE };
        require!(rows <= most, "a {family} of side {rows} is past the limit of {most}");
    }
    let Some(index) = grid.slots.iter().position(|slot| *slot == Slot::Blocked) else {
        return path_length(grid);
    };
    let may_block =
        matches!(grid.genre().shape, Shape::Path { .. } | Shape::Runs | Shape::Any) || !grid.grids.is_empty();
    require!(
        may_block,
        "{} is missing, but a {family} has no blocked cells",
        Cell::new(index / columns, index % columns)
    );
    require!(grid.cells().next().is_some(), "every cell is blocked");
    path_length(grid)
}

fn path_length(grid: &Grid) -> Checked {
    let fits = !grid.family.is_path() || grid.cells().count() <= limits::PATH_CELLS;
    require!(fits, "a {} has at most {} cells", grid.family, limits::PATH_CELLS);
    Ok(())
}

fn digits(grid: &Grid) -> Checked {
    let Some(digits) = grid.digits else { return Ok(()) };
    let family = grid.family;
    require!(grid.has_digits(), "a {family} cannot have its own digits");
    require!(!digits.is_empty(), "the list of digits is empty");
    let highest = if digits.contains(0) { 63 } else { 64 };
    require!(digits.max() <= Some(highest), "digits must lie within 1 to 64, or within 0 to 63");
    let has_lines = grid.genre().shape == Shape::Open { lines: true };
    let side = if has_lines { grid.rows.max(grid.columns) } else { grid.side() };
    require!(
        !(family.is_latin() || has_lines) || digits.len() >= side,
        "{} digits cannot fill a row of {side} cells",
        digits.len()
    );
    Ok(())
}

fn givens(grid: &Grid) -> Checked {
    let digits = grid.digits();
    let (low, high) = match grid.kind_of_givens() {
        Givens::Answers => {
            let lattice = grid.lattice();
            let layer = lattice.layers().into_iter().find(|layer| matches!(layer, Layer::Numbers | Layer::Shading));
            layer.map_or((1, 0), |layer| lattice.range(layer).into_inner())
        }
        &Givens::Numbers { low, high, .. } => (low.into(), high.into()),
        Givens::Symbols(names) => (1, names.len() as i32),
        Givens::None | Givens::Lists | Givens::Arrows => (1, 0),
    };
    let offset = if grid.givens_are_answers() { grid.offset() } else { 0 };
    let has_own_clues = grid.custom().is_some() && grid.has_lone_clues();
    for (cell, value) in grid.printed_cells() {
        let number = i32::from(value).saturating_add(offset);
        if has_own_clues {
            let is_stated = grid.clue_values(cell).contains(&value);
            require!(is_stated, "{cell} holds {value}, but no statement says what that means there");
        } else if grid.digits.is_some() {
            require!(digits.contains(value), "{cell} holds {value}, which is not among the digits {digits:?}");
        } else if !(low..=high).contains(&number) && grid.kind_of_givens().name(value).is_none() {
            require!(
                low <= high || grid.custom().is_some(),
                "{cell} holds {number}, which is no clue of a {}",
                grid.family
            );
            require!(low <= high, "{cell} holds {number}, but no statement says what that means");
            require!((low..=high).contains(&number), "{cell} holds {number}, outside {low} to {high}");
        }
    }
    Ok(())
}

fn regions(grid: &Grid) -> Checked {
    let Some(regions) = &grid.regions else { return Ok(()) };
    let are_houses = grid.family.is_latin();
    let is_open = matches!(grid.genre().shape, Shape::Open { .. });
    require!(
        are_houses || is_open || grid.genre().rooms || grid.custom().is_some(),
        "a {} has no regions",
        grid.family
    );
    let mut seen = vec![false; grid.slots.len()];
    for (region, number) in regions.iter().zip(1..) {
        require!(
            !are_houses || region.len() == grid.side(),
            "region {number} has {} cells, not {}",
            region.len(),
            grid.side()
        );
        require!(!is_open || !region.is_empty(), "region {number} has no cells");
        for &cell in region {
            require!(grid.contains(cell), "region {number} names {cell}, which is not in the grid");
            let is_new = !std::mem::replace(&mut seen[grid.index(cell)], true);
            require!(is_new, "region {number} names {cell}, which already has a region");
        }
    }
    Ok(())
}

/// Also sorts the rooms, and makes one room of a grid that names none.
fn rooms(grid: &mut Grid) -> Checked {
    grid.room_of.clear();
    if !grid.genre().rooms {
        return Ok(());
    }
    let mut rooms = grid.regions.take().unwrap_or_else(|| vec![grid.cells().collect()]);
    require!(rooms.iter().all(|room| !room.is_empty()), "a room has no cells");
    rooms.iter_mut().for_each(|room| room.sort_unstable());
    rooms.sort_unstable();
    let mut room_of = vec![u32::MAX; grid.slots.len()];
    for (room, number) in rooms.iter().zip(0..) {
        room.iter().for_each(|&cell| room_of[grid.index(cell)] = number);
    }
    if let Some(index) = room_of.iter().position(|&room| room == u32::MAX) {
        return Err(GridError::new(format!("{} is in no room", grid.cell_at(index))));
    }
    grid.regions = Some(rooms);
    grid.room_of = room_of;
    Ok(())
}

/// Also fills in the usual one.
fn parameter(grid: &mut Grid) -> Checked {
    let Some(parameter) = grid.genre().parameter else {
        require!(grid.parameter.is_none(), "the rules of a {} depend on no number", grid.family);
        return Ok(());
    };
    let value = *grid.parameter.get_or_insert(parameter.usual);
    require!(
        (1..=parameter.most).contains(&value),
        "the {} must be 1 to {}, not {value}",
        parameter.name,
        parameter.most
    );
    Ok(())
}

/// No genre's statements pass the limit on a grid of this many cells.
const FEW_CELLS: usize = 400;

fn statements(grid: &Grid) -> Checked {
    let family = grid.family;
    if let Some(numbers) = grid.genre().numbers {
        let highest = usize::from(*numbers(grid).end());
        require!(highest <= limits::REGION, "a cell could hold {highest}, past the limit of {}", limits::REGION);
    }
    let literals = grid.genre().literals.filter(|_| grid.slots.len() > FEW_CELLS).map_or(0, |count| count(grid));
    require!(
        literals <= limits::LITERALS,
        "this {family} has rooms or open areas so large that its rules pass the limit of {} literals",
        limits::LITERALS
    );
    Ok(())
}

fn marks(grid: &Grid) -> Checked {
    for (spot, numbers) in grid.marks() {
        require!(grid.has_spot(spot), "a {} of this size has no mark at {spot}", grid.family);
        match (grid.genre().marks, numbers) {
            (Marks::None | Marks::Dots, _) => require!(numbers.is_empty(), "the dot at {spot} cannot have a number"),
            (Marks::Lists, _) => {
                require!(numbers.len() <= limits::SIDE, "the list at {spot} has more than {} numbers", limits::SIDE);
                require!(!numbers.contains(&0), "the list at {spot} has a 0; a line with no run has an empty list");
            }
            (Marks::Counts | Marks::Letters | Marks::Points, &[number]) => {
                let known = grid.mark_values();
                require!(known.contains(&number), "{spot} has {number}, outside {} to {}", known.start, known.end - 1);
            }
            (Marks::Counts | Marks::Letters | Marks::Points, _) => {
                return Err(GridError::new(format!("{spot} needs one number")));
            }
        }
    }
    Ok(())
}

fn has_colours(grid: &Grid) -> bool {
    grid.genre().answer.contains(&Layer::Colours)
}

fn colours(grid: &Grid) -> Checked {
    let count = grid.colours.len();
    if has_colours(grid) {
        let most = limits::SYMBOLS - 1;
        require!((1..=most).contains(&count), "expected from 1 to the limit of {most} colours, found {count}");
    } else {
        require!(count == 0, "a {} has no colours", grid.family);
    }
    for (index, name) in grid.colours.iter().enumerate() {
        require!(!grid.colours[..index].contains(name), "the colour {name:?} is named twice");
    }
    for (&cell, &colour) in &grid.given_colours {
        require!(grid.contains(cell), "{cell} has a colour but is not in the grid");
        require!((1..=count).contains(&colour.into()), "{cell} has colour {colour}, outside 1 to {count}");
    }
    Ok(())
}

/// What the checks of all the clues share.
#[derive(Default)]
struct Tally {
    rules: usize,
    reach: usize,
    transitions: usize,
    /// The grid's unknowns, once a clue has named an extra cell.
    lattice: Option<crate::Lattice>,
    /// Whether the clue is inside an `of-digits` rule.
    is_of_digits: bool,
    /// The cells that are in a region, once a clue has asked.
    in_regions: Option<HashSet<Cell>>,
}

fn clue(grid: &Grid, rule: &Clue, depth: usize, tally: &mut Tally) -> Checked {
    tally.rules += 1;
    require!(tally.rules <= limits::RULES, "there are more rules than the limit of {}", limits::RULES);
    require!(depth <= limits::NESTING, "rules are nested more than {} deep", limits::NESTING);
    require!(rule.cells.len() <= limits::RULE_CELLS, "it has more than {} cells", limits::RULE_CELLS);
    tally.reach += reach(grid, rule);
    require!(tally.reach <= limits::REACH, "the rules reach more than {} cells in all", limits::REACH);
    let suits = match rule.kind {
        ClueKind::VisitsEveryPoint if grid.layers.contains(&crate::SudokuLayer::Loop) => true,
        ClueKind::VisitsEveryPoint => {
            grid.genre().answer.iter().any(|layer| matches!(layer, Layer::Edges | Layer::Links))
        }
        _ => grid.has_digits(),
    };
    require!(suits, "a {} cannot have this rule", grid.family);
    for &cell in rule.cells.iter().filter(|&&cell| !grid.contains(cell)) {
        layers::cell_beside(grid, cell, tally)?;
    }
    cell_count(rule)?;
    if grid.is_layered {
        layers::arguments(grid, rule, depth, tally)?;
    }
    arguments(grid, rule, tally)?;
    variants::arguments(grid, rule, tally)?;
    rule.parts().iter().try_for_each(|part| clue(grid, part, depth + 1, tally))?;
    let is_too_wide = depth == 0 && grid.digits().len() > limits::SYMBOLS && grid.needs_few_digits(rule);
    require!(!is_too_wide, "a grid with this rule has at most {} digits", limits::SYMBOLS);
    Ok(())
}

/// About how many small rules the clue becomes.
fn reach(grid: &Grid, rule: &Clue) -> usize {
    use ClueKind::*;
    match rule.kind {
        RowIndex | ColumnIndex | BoxIndex => rule.cells.len() * grid.side(),
        Not(_) | AllOf(_) | AnyOf(_) | Exactly(..) => 0,
        AntiQueen(digits) => 4 * grid.slots.len() * digits.len(),
        NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv => 4 * grid.slots.len(),
        AntiTaxicab => grid.slots.len() * grid.digits().iter().map(usize::from).sum::<usize>(),
        GlobalEntropy(ref sets) => 4 * grid.slots.len() * sets.len(),
        FullRank(..) | NoRankTies => 8 * grid.slots.len(),
        IndexLine => rule.cells.len().pow(2),
        Relation(ref pairs) => rule.cells.len() + pairs.len(),
        Regex(_) => rule.cells.len() + 1_000,
        LookAndSay(ref counts) => rule.cells.len() * counts.len(),
        SameValues(_) | CountingCircles | CountDistinct => rule.cells.len() * grid.digits().len(),
        Lunchbox(_) => rule.cells.len() * grid.digits().len().pow(2),
        Rellik(_) => (rule.cells.len() << grid.digits().len().min(variants::FEW_DIGITS)) / 32,
        _ if rule.cells.is_empty() => 4 * grid.slots.len(),
        _ => rule.cells.len(),
    }
}

fn cell_count(rule: &Clue) -> Checked {
    use ClueKind::*;
    let count = rule.cells.len();
    match rule.kind {
        Difference(_) | Quotient(_) | Less | WhiteDot(_) | BlackDot(_) | Xv(_) => {
            require!(count == 2, "it needs 2 cells, not {count}");
        }
        Diagonal | AntiDiagonal | Windoku | DisjointGroups | AntiKnight | AntiKing | AntiQueen(_) | NonConsecutive
        | Miracle | VisitsEveryPoint | Not(_) | AllOf(_) | AnyOf(_) | Exactly(..) | NoRankTies | GlobalEntropy(_)
        | AntiTaxicab | DutchFlatmates => {
            require!(count == 0, "it takes no cells");
        }
        Clone | NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv => {
            require!(count.is_multiple_of(2), "it needs an even number of cells, not {count}");
        }
        Between | Lockout(_) | DoubleArrow | SplitPea | Lunchbox(_) => require!(count >= 2, "it needs two ends"),
        CountDistinct => require!(count >= 2, "it needs a cell that counts and a cell to count"),
        ValueIndex => require!(count >= 3, "it needs at least 3 cells, not {count}"),
        Arrow(bulb) => {
            require!((1..=9).contains(&bulb), "a bulb has 1 to 9 cells, not {bulb}");
            require!(count > bulb, "it has no cell beyond its bulb");
        }
        Layered(_) => {}
        _ => require!(count > 0, "it has no cells"),
    }
    if matches!(rule.kind, Cage(_) | AllDifferent | Sum(_) | Product(_) | AnyOperation(_) | Difference(_) | Quotient(_))
        || matches!(rule.kind, CountingCircles | Rellik(_) | EqualityCage | Lunchbox(_))
    {
        let mut cells = rule.cells.clone();
        cells.sort_unstable();
        for pair in cells.windows(2) {
            require!(pair[0] != pair[1], "it names {} twice", pair[0]);
        }
    }
    Ok(())
}

fn arguments(grid: &Grid, rule: &Clue, tally: &mut Tally) -> Checked {
    use ClueKind::*;
    let digits = grid.digits();
    let known = |values: &mut dyn Iterator<Item = Value>| {
        for value in values {
            require!(digits.contains(value), "{value} is not among the grid's digits {digits:?}");
        }
        Ok(())
    };
    match &rule.kind {
        Allowed(values) | AntiQueen(values) => known(&mut values.iter())?,
        Quadruple(values) => known(&mut values.iter().copied())?,
        NumberedRoom(value) | HiddenSkyscraper(value) if !digits.contains(*value) => known(&mut [*value].into_iter())?,
        GroupLine(sets) | GlobalEntropy(sets) => known(&mut sets.iter().flat_map(|set| set.iter()))?,
        LookAndSay(counts) => known(&mut counts.iter().map(|&(_, digit)| digit))?,
        Relation(pairs) => known(&mut pairs.iter().flatten().copied())?,
        Modular(modulus) => require!((1..=64).contains(modulus), "the modulus must be 1 to 64, not {modulus}"),
        Sandwich(_) | XSum(_) | Skyscraper(_) | NumberedRoom(_) | IndexLine => {
            require!(rule.cells.len() <= limits::SYMBOLS, "its line has more than {} cells", limits::SYMBOLS);
        }
        Diagonal | AntiDiagonal => require!(grid.family.is_latin(), "a {} has no diagonals", grid.family),
        RowIndex | ColumnIndex => {
            require!(grid.family.is_latin() && grid.grids.is_empty(), "it needs a single square grid");
        }
        Windoku => {
            let (height, width) = grid.box_shape();
            require!(grid.family.is_latin() && height > 1 && width > 1, "a grid of this size has no windows");
        }
        DisjointGroups | RegionSum | BoxIndex => {
            let in_regions = tally.in_regions.get_or_insert_with(|| grid.regions().into_iter().flatten().collect());
            require!(!in_regions.is_empty(), "the grid has no regions");
            require!(rule.kind == RegionSum || grid.family.is_latin(), "it needs a square whose regions are houses");
            for cell in rule.cells.iter().filter(|_| rule.kind == BoxIndex) {
                require!(in_regions.contains(cell), "{cell} is in no region");
            }
        }
        _ => {}
    }
    Ok(())
}

/// Every maximal line of two or more white cells must be a cage, and every white cell must be in one.
fn runs(grid: &Grid) -> Checked {
    let sorted = |clue: &Clue| {
        let mut cells = clue.cells.clone();
        cells.sort_unstable();
        cells
    };
    let cages: HashSet<_> =
        grid.clues.iter().filter(|clue| matches!(clue.kind, ClueKind::Cage(_))).map(sorted).collect();
    for cell in grid.cells() {
        let mut lone = !cages.contains([cell].as_slice());
        for (down, right, way) in [(0, 1, "across"), (1, 0, "down")] {
            let step = |from: &Cell, sign: i16| from.offset(sign * down, sign * right).filter(|&to| grid.contains(to));
            if step(&cell, -1).is_some() {
                lone = false;
            } else if step(&cell, 1).is_some() {
                lone = false;
                let run: Vec<_> = std::iter::successors(Some(cell), |from| step(from, 1)).collect();
                require!(cages.contains(&run), "the {} white cells {way} from {cell} are not one run", run.len());
            }
        }
        require!(!lone, "the white cell {cell} is in no run");
    }
    Ok(())
}
