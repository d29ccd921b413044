//! Where print puts each kind of clue. The text and the SVG pictures both go by this.

use crate::{Cell, Clue, ClueKind, Family, Grid, Value};
use std::collections::{BTreeSet, HashSet};

/// Whether two cells are side by side, or one is above the other.
pub fn share_side(a: Cell, b: Cell) -> bool {
    u32::from(a.row.abs_diff(b.row)) + u32::from(a.column.abs_diff(b.column)) == 1
}

/// Whether one outline can hold the cells.
pub fn is_connected(cells: &[Cell]) -> bool {
    let mut unreached: HashSet<Cell> = cells.iter().skip(1).copied().collect();
    let mut frontier = Vec::from_iter(cells.first().copied());
    while let Some(cell) = frontier.pop() {
        let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(|(down, right)| cell.offset(down, right));
        frontier.extend(sides.filter(|side| unreached.remove(side)));
    }
    unreached.is_empty()
}

/// What stands in the corner of a cage, if the clue is a cage with a target.
pub fn cage_label(clue: &Clue) -> Option<String> {
    let sign = match clue.kind {
        ClueKind::Cage(_) => "",
        ClueKind::Sum(_) | ClueKind::Product(_) | ClueKind::AnyOperation(_) if clue.cells.len() == 1 => "",
        ClueKind::Sum(_) => "+",
        ClueKind::Product(_) => "×",
        ClueKind::Difference(_) => "−",
        ClueKind::Quotient(_) => "÷",
        ClueKind::AnyOperation(_) => "?",
        ClueKind::Rellik(target) => return Some(format!("≠{target}")),
        ClueKind::EqualityCage => return Some("=".into()),
        ClueKind::LookAndSay(ref counts) => {
            let said: Vec<_> = counts.iter().map(|(count, digit)| format!("{count}×{digit}")).collect();
            return Some(said.join(","));
        }
        _ => return None,
    };
    Some(format!("{}{sign}", clue.kind.target()?))
}

/// The row and column just before a straight line of cells that crosses the whole board; -1 is above or left of it.
pub fn outside_place(grid: &Grid, line: &[Cell]) -> Option<(i32, i32)> {
    let place = |cell: &Cell| (i32::from(cell.row), i32::from(cell.column));
    let (first, second) = (place(line.first()?), place(line.get(1)?));
    let (down, right) = (second.0 - first.0, second.1 - first.1);
    let along = |steps: i32| (first.0 + steps * down, first.1 + steps * right);
    let on_board =
        |(row, column): (i32, i32)| row >= 0 && column >= 0 && grid.contains(Cell::new(row as _, column as _));
    let straight = down.abs().max(right.abs()) == 1 && line.iter().zip(0..).all(|(cell, at)| place(cell) == along(at));
    (straight && !on_board(along(-1)) && !on_board(along(line.len() as i32))).then(|| along(-1))
}

/// The black cell of a Kakuro that shows a run's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunHead {
    /// The cell before the run.
    pub cell: Cell,
    /// Whether the run goes across rather than down.
    pub across: bool,
}

/// For each clue, its black cell if it is a Kakuro's run and has one.
pub fn run_heads(grid: &Grid) -> Vec<Option<RunHead>> {
    let mut taken = HashSet::new();
    let head = |clue: &Clue, across: bool| {
        let (down, right) = (i16::from(!across), i16::from(across));
        let first = *clue.cells.iter().min()?;
        let cell = first.offset(-down, -right).filter(|&cell| !grid.contains(cell))?;
        let next = |cell: &Cell| cell.offset(down, right).filter(|&cell| grid.contains(cell));
        let run: BTreeSet<Cell> = std::iter::successors(Some(first), next).collect();
        (run == clue.cells.iter().copied().collect()).then_some(RunHead { cell, across })
    };
    let free_head = |clue: &Clue| {
        let is_run = grid.family() == Family::Kakuro && matches!(clue.kind, ClueKind::Cage(_));
        [true, false].into_iter().filter(|_| is_run).filter_map(|way| head(clue, way)).find(|&head| taken.insert(head))
    };
    grid.clues().iter().map(free_head).collect()
}

/// The pairs of a map's countries that touch, each once, counted from 0.
pub fn borders(grid: &Grid) -> BTreeSet<(usize, usize)> {
    let groups = grid.clues().iter().filter(|clue| clue.kind == ClueKind::AllDifferent);
    let pairs = groups.flat_map(|clue| clue.cells.iter().flat_map(|a| clue.cells.iter().map(move |b| (a, b))));
    pairs.filter(|(a, b)| a < b).map(|(a, b)| (a.column.into(), b.column.into())).collect()
}

/// Light enough for black text. The first four are a map's usual red, blue, green and yellow.
const PALETTE: [(&str, [u8; 3]); 10] = [
    ("red", [255, 150, 145]),
    ("blue", [145, 190, 255]),
    ("green", [150, 220, 150]),
    ("yellow", [255, 235, 130]),
    ("purple", [205, 165, 245]),
    ("orange", [255, 190, 115]),
    ("cyan", [150, 235, 235]),
    ("magenta", [255, 170, 225]),
    ("white", [245, 245, 245]),
    ("tan", [210, 185, 155]),
];

/// Red, green and blue for a colour of a map or a Coloured Sudoku. A name such as `g` or `green` gets its own hue.
pub fn colour_of(grid: &Grid, colour: Value) -> [u8; 3] {
    let index = usize::from(colour.saturating_sub(1));
    let named = |name: &String| PALETTE.iter().position(|(hue, _)| hue.starts_with(&name.to_lowercase()));
    let hues: Vec<Option<usize>> = grid.colours().iter().map(named).collect();
    let all_named = hues.iter().enumerate().all(|(at, hue)| hue.is_some() && !hues[..at].contains(hue));
    let hue = hues.get(index).copied().flatten().filter(|_| all_named);
    PALETTE[hue.unwrap_or(index % PALETTE.len())].1
}
