//! The meaning of every clue as a puzzle book gives it, written without the description or its geometry.

use super::geometry::{apart, on_anti_diagonal, on_diagonal, pairs, region, share_side, share_window};
use crate::{Cell, Clue, ClueKind, Grid, Value};

fn in_ratio(a: Value, b: Value, ratio: u64) -> bool {
    let times = |small: Value, large: Value| u64::from(small).checked_mul(ratio) == Some(large.into());
    times(a, b) || times(b, a)
}

fn sum(values: &[Value]) -> u64 {
    values.iter().map(|&value| u64::from(value)).sum()
}

fn product_is(values: &[Value], target: u64) -> bool {
    let product = values.iter().try_fold(1u64, |product, &value| product.checked_mul(value.into()));
    if values.contains(&0) { target == 0 } else { product == Some(target) }
}

/// Whether `fits` holds for all pairs at most `reach` steps apart.
fn within(values: &[Value], reach: usize, fits: impl Fn(Value, Value) -> bool) -> bool {
    values.iter().enumerate().all(|(at, &a)| values[at + 1..].iter().take(reach).all(|&b| fits(a, b)))
}

fn all_differ(values: &[Value]) -> bool {
    within(values, usize::MAX, |a, b| a != b)
}

/// The lower end, the higher end and the inner values of a line.
fn ends(line: &[Value]) -> (Value, Value, &[Value]) {
    let (first, last) = (line[0], line[line.len() - 1]);
    (first.min(last), first.max(last), &line[1..line.len() - 1])
}

fn zipper(line: &[Value]) -> bool {
    let half = line.len() / 2;
    let pair = |at: usize| sum(&[line[at], line[line.len() - 1 - at]]);
    let target = if line.len() % 2 == 1 { line[half].into() } else { pair(0) };
    (0..half).all(|at| pair(at) == target)
}

/// Each crust must occur exactly once.
fn sandwich(line: &[Value], crusts: [Option<Value>; 2], target: u64) -> bool {
    let places = crusts.map(|crust| (0..line.len()).filter(|&at| Some(line[at]) == crust).collect::<Vec<_>>());
    match (places[0].as_slice(), places[1].as_slice()) {
        (&[a], &[b]) if a != b => sum(&line[a.min(b) + 1..a.max(b)]) == target,
        _ => false,
    }
}

/// Whether a clue of this grid holds when each cell has the value that `value_of` gives it.
pub fn holds(grid: &Grid, clue: &Clue, value_of: &dyn Fn(Cell) -> Value) -> bool {
    use ClueKind::*;
    let read = |cells: &[Cell]| cells.iter().map(|&cell| value_of(cell)).collect::<Vec<_>>();
    let line = read(&clue.cells);
    // Whether every two cells that go together have values that fit.
    let every = |together: &dyn Fn(Cell, Cell) -> bool, fit: &dyn Fn(Value, Value) -> bool| {
        pairs(grid).into_iter().all(|(a, b)| fit(value_of(a), value_of(b)) || !together(a, b))
    };
    let differ = |together: &dyn Fn(Cell, Cell) -> bool| every(together, &|a, b| a != b);
    let knights_differ = || differ(&|a, b| matches!(apart(a, b), (1, 2) | (2, 1)));
    let kings_differ = || differ(&|a, b| matches!(apart(a, b), (0..=1, 0..=1)));
    let beats_neighbours = |beats: fn(Value, Value) -> bool| {
        let outside = || grid.cells().filter(|cell| !clue.cells.contains(cell));
        clue.cells.iter().all(|&a| outside().all(|b| !share_side(a, b) || beats(value_of(a), value_of(b))))
    };
    let unmarked = |fits: &dyn Fn(Value, Value) -> bool| {
        every(&|a, b| share_side(a, b) && !is_exempt(grid.clues(), clue, [a, b]), fits)
    };
    let non_consecutive = || every(&share_side, &|a, b| a.abs_diff(b) != 1);
    let differ_by = |target: u64| line.len() == 2 && u64::from(line[0].abs_diff(line[1])) == target;
    let ratio_of = |target: u64| line.len() == 2 && in_ratio(line[0], line[1], target);
    let holding = || clue.parts().iter().filter(|part| holds(grid, part, value_of)).count();
    match &clue.kind {
        Cage(target) => all_differ(&line) && target.is_none_or(|target| sum(&line) == target),
        AllDifferent => all_differ(&line),
        Diagonal => differ(&|a, b| on_diagonal(a) && on_diagonal(b)),
        AntiDiagonal => differ(&|a, b| on_anti_diagonal(grid, a) && on_anti_diagonal(grid, b)),
        Windoku => differ(&|a, b| share_window(grid, a, b)),
        DisjointGroups => {
            let place = |cell| region(grid, cell).iter().position(|&own| own == cell);
            differ(&|a, b| place(a).is_some() && place(a) == place(b))
        }
        AntiKnight => knights_differ(),
        AntiKing => kings_differ(),
        Sum(target) | LittleKiller(target) => sum(&line) == *target,
        Xv(target) => sum(&line) == u64::from(*target),
        Product(target) => product_is(&line, *target),
        Difference(target) => differ_by(*target),
        WhiteDot(target) => differ_by((*target).into()),
        Quotient(target) => ratio_of(*target),
        BlackDot(target) => ratio_of((*target).into()),
        &AnyOperation(target) => {
            sum(&line) == target || product_is(&line, target) || differ_by(target) || ratio_of(target)
        }
        Less | Thermometer => line.is_sorted_by(|a, b| a < b),
        SlowThermometer => line.is_sorted(),
        Allowed(values) => line.iter().all(|&value| values.contains(value)),
        Odd => line.iter().all(|value| value % 2 == 1),
        Even => line.iter().all(|value| value % 2 == 0),
        Minimum => beats_neighbours(|inside, outside| inside < outside),
        Maximum => beats_neighbours(|inside, outside| inside > outside),
        Quadruple(values) => {
            let count = |list: &[Value], value| list.iter().filter(|&other| other == value).count();
            values.iter().all(|value| count(&line, value) >= count(values, value))
        }
        Clone => line[..line.len() / 2] == line[line.len() / 2..],
        Arrow(bulb) => {
            line[..*bulb].iter().fold(0, |number, &digit| number * 10 + u64::from(digit)) == sum(&line[*bulb..])
        }
        DoubleArrow => {
            let (low, high, inner) = ends(&line);
            sum(&[low, high]) == sum(inner)
        }
        Renban => within(&line, usize::MAX, |a, b| a != b && usize::from(a.abs_diff(b)) < line.len()),
        Whispers(gap) => within(&line, 1, |a, b| a.abs_diff(b) >= *gap),
        Nabner => within(&line, usize::MAX, |a, b| a.abs_diff(b) >= 2),
        Entropic => within(&line, 2, |a, b| third(grid, a) != third(grid, b)),
        Modular(modulus) => within(&line, usize::from(*modulus) - 1, |a, b| a % modulus != b % modulus),
        Palindrome => line.iter().eq(line.iter().rev()),
        Between => {
            let (low, high, inner) = ends(&line);
            inner.iter().all(|&value| low < value && value < high)
        }
        Lockout(gap) => {
            let (low, high, inner) = ends(&line);
            high - low >= *gap && inner.iter().all(|&value| value < low || high < value)
        }
        RegionSum => {
            let pieces = clue.cells.chunk_by(|&a, &b| region(grid, a) == region(grid, b));
            pieces.map(|piece| sum(&read(piece))).is_sorted_by(|a, b| a == b)
        }
        Zipper => zipper(&line),
        Sandwich(target) => sandwich(&line, [grid.digits().min(), grid.digits().max()], *target),
        XSum(target) => line.get(..usize::from(line[0])).is_some_and(|first| sum(first) == *target),
        Skyscraper(count) => {
            let seen = (0..line.len()).filter(|&at| line[..at].iter().all(|&before| before < line[at]));
            seen.count() == usize::from(*count)
        }
        RowIndex | ColumnIndex | BoxIndex => clue.cells.iter().all(|&cell| {
            let through: Vec<Cell> = match clue.kind {
                RowIndex => grid.cells().filter(|other| other.column == cell.column).collect(),
                ColumnIndex => grid.cells().filter(|other| other.row == cell.row).collect(),
                _ => region(grid, cell),
            };
            let pointed_at = |from: Cell| through.get(usize::from(value_of(from)).checked_sub(1)?).copied();
            pointed_at(cell).and_then(pointed_at) == Some(cell)
        }),
        AntiQueen(queens) => every(&|a, b| apart(a, b).0 == apart(a, b).1, &|a, b| a != b || !queens.contains(a)),
        NonConsecutive => non_consecutive(),
        Miracle => knights_differ() && kings_differ() && non_consecutive(),
        NegativeWhiteDot(gap) => unmarked(&|a, b| a.abs_diff(b) != *gap),
        NegativeBlackDot(ratio) => unmarked(&|a, b| !in_ratio(a, b, (*ratio).into())),
        NegativeXv => unmarked(&|a, b| !matches!(sum(&[a, b]), 5 | 10)),
        // It speaks of edges, so no value of a cell can break it.
        VisitsEveryPoint => true,
        Not(_) => holding() == 0,
        AllOf(parts) => holding() == parts.len(),
        AnyOf(_) => holding() > 0,
        Exactly(count, _) => holding() == *count,
        _ => super::variants::holds(grid, clue, value_of),
    }
}

/// 0, 1 or 2 for a low, middle or high digit. The outer thirds have a third of the digits each, to the nearest.
fn third(grid: &Grid, value: Value) -> usize {
    let digits: Vec<Value> = grid.digits().iter().collect();
    let outer = (digits.len() as f64 / 3.0).round() as usize;
    if digits[..outer].contains(&value) { 0 } else { 1 + usize::from(digits[digits.len() - outer..].contains(&value)) }
}

/// Whether a negative rule lists the pair, or a mark of its kind is drawn there, even inside a rule about rules.
fn is_exempt(clues: &[Clue], negative: &Clue, [a, b]: [Cell; 2]) -> bool {
    let lists = |clue: &Clue| clue.cells.chunks(2).any(|pair| pair == [a, b] || pair == [b, a]);
    let is_mark = |clue: &Clue| match negative.kind {
        ClueKind::NegativeXv => matches!(clue.kind, ClueKind::Xv(_)),
        _ => matches!(clue.kind, ClueKind::WhiteDot(_) | ClueKind::BlackDot(_)),
    };
    lists(negative)
        || clues.iter().any(|clue| is_mark(clue) && lists(clue) || is_exempt(clue.parts(), negative, [a, b]))
}
