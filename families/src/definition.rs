//! The plain meaning of every clue. The solver never uses it to deduce, so it serves as a second opinion.

use crate::geometry::SIDE_STEPS;
use crate::{Cell, Clue, ClueKind, Grid, Value};

pub(crate) fn in_ratio(a: Value, b: Value, ratio: u64) -> bool {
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

impl Grid {
    /// Whether a clue of this grid holds when each cell has the value that `value_of` gives it.
    pub fn clue_holds(&self, clue: &Clue, value_of: &dyn Fn(Cell) -> Value) -> bool {
        use ClueKind::*;
        let read = |cells: &[Cell]| cells.iter().map(|&cell| value_of(cell)).collect::<Vec<_>>();
        let line = read(&clue.cells);
        let distinct = || self.distinct_groups(clue).iter().all(|group| all_differ(&read(group)));
        let unmarked = |fits: &dyn Fn(Value, Value) -> bool| {
            self.unmarked_pairs(clue).iter().all(|&[a, b]| fits(value_of(a), value_of(b)))
        };
        let apart = || self.pairs(&SIDE_STEPS).all(|[a, b]| value_of(a).abs_diff(value_of(b)) != 1);
        let differ_by = |target: u64| line.len() == 2 && u64::from(line[0].abs_diff(line[1])) == target;
        let ratio_of = |target: u64| line.len() == 2 && in_ratio(line[0], line[1], target);
        let holding = || clue.parts().iter().filter(|part| self.clue_holds(part, value_of)).count();
        match &clue.kind {
            Cage(target) => distinct() && target.is_none_or(|target| sum(&line) == target),
            AllDifferent | Diagonal | AntiDiagonal | Windoku | DisjointGroups | AntiKnight | AntiKing => distinct(),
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
            Minimum => self.rim(&clue.cells).all(|[inside, outside]| value_of(inside) < value_of(outside)),
            Maximum => self.rim(&clue.cells).all(|[inside, outside]| value_of(inside) > value_of(outside)),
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
            Entropic => within(&line, 2, |a, b| self.third(a) != self.third(b)),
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
            RegionSum => self.region_pieces(&clue.cells).windows(2).all(|two| sum(&read(two[0])) == sum(&read(two[1]))),
            Zipper => zipper(&line),
            Sandwich(target) => sandwich(&line, [self.digits().min(), self.digits().max()], *target),
            XSum(target) => line.get(..usize::from(line[0])).is_some_and(|first| sum(first) == *target),
            Skyscraper(count) => {
                let seen = (0..line.len()).filter(|&at| line[..at].iter().all(|&before| before < line[at]));
                seen.count() == usize::from(*count)
            }
            RowIndex | ColumnIndex | BoxIndex => clue.cells.iter().all(|&cell| {
                let through = self.indexed_line(&clue.kind, cell);
                let pointed_at = |from: Cell| through.get(usize::from(value_of(from)).checked_sub(1)?).copied();
                pointed_at(cell).and_then(pointed_at) == Some(cell)
            }),
            AntiQueen(queens) => self
                .all_diagonals()
                .iter()
                .all(|diagonal| within(&read(diagonal), usize::MAX, |a, b| a != b || !queens.contains(a))),
            NonConsecutive => apart(),
            Miracle => distinct() && apart(),
            NegativeWhiteDot(gap) => unmarked(&|a, b| a.abs_diff(b) != *gap),
            NegativeBlackDot(ratio) => unmarked(&|a, b| !in_ratio(a, b, (*ratio).into())),
            NegativeXv => unmarked(&|a, b| !matches!(sum(&[a, b]), 5 | 10)),
            // It speaks of edges, so no value of a cell can break it.
            VisitsEveryPoint => true,
            Not(_) => holding() == 0,
            AllOf(parts) => holding() == parts.len(),
            AnyOf(_) => holding() > 0,
            Exactly(count, _) => holding() == *count,
        }
    }

    /// 0, 1 or 2 for a low, middle or high digit.
    pub(crate) fn third(&self, value: Value) -> usize {
        let digits = self.digits();
        let (rank, outer) = (digits.iter().filter(|&digit| digit < value).count(), (digits.len() + 1) / 3);
        usize::from(rank >= outer) + usize::from(rank >= digits.len() - outer)
    }

    /// Each cell of a group with each of its side neighbours outside the group.
    pub(crate) fn rim<'a>(&'a self, group: &'a [Cell]) -> impl Iterator<Item = [Cell; 2]> + 'a {
        let pairs = group.iter().flat_map(|&inside| self.neighbours(inside).map(move |outside| [inside, outside]));
        pairs.filter(|[_, outside]| !group.contains(outside))
    }
}
