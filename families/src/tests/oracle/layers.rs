//! Digits with layers: every filling, with every way to draw each layer, is held against the rules in plain words.

use super::extend;
use crate::tests::definitions;
use crate::tests::geometry::{apart, pairs, region, share_side};
use crate::{Cell, Clue, ClueKind, Family, Flag, Grid, Key, LayerRule, Selector, SudokuLayer, Tally, Total, Value};
use std::collections::BTreeMap;

/// A whole answer, or the part of one that a layer's own rule reads.
#[derive(Clone, Copy)]
struct Answer<'a> {
    grid: &'a Grid,
    values: &'a BTreeMap<Key, Value>,
    reads_values: bool,
}

/// Every answer that obeys the houses, the givens and the layers' own rules.
pub fn without_clues(grid: &Grid) -> Vec<BTreeMap<Key, Value>> {
    let cells: Vec<Cell> = grid.keys().into_iter().filter(|key| matches!(key, Key::Cell(_))).map(Key::cell).collect();
    let must_differ = |a: Cell, b: Cell| {
        let share_line = grid.family() != Family::Freeform && (a.row == b.row || a.column == b.column);
        grid.contains(a) && grid.contains(b) && (share_line || region(grid, a).contains(&b))
    };
    let fits = |digits: &[Value]| {
        let (cell, digit) = (cells[digits.len() - 1], digits[digits.len() - 1]);
        let mut earlier = cells.iter().zip(&digits[..digits.len() - 1]);
        grid.given(cell).is_none_or(|it| it == digit)
            && earlier.all(|(&it, &own)| own != digit || !must_differ(it, cell))
    };
    let fillings = extend(Vec::new(), cells.len(), &Vec::from_iter(grid.digits().iter()), fits);
    let keyed = |digits: Vec<Value>| cells.iter().copied().map(Key::Cell).zip(digits).collect();
    let mut answers: Vec<BTreeMap<Key, Value>> = fillings.into_iter().map(keyed).collect();
    for layer in grid.layers() {
        let drawings = drawings(grid, layer);
        let both =
            answers.iter().flat_map(|it| drawings.iter().map(|more| it.iter().chain(more).map(|(&k, &v)| (k, v))));
        let suits = |values: &BTreeMap<Key, Value>| Answer::new(grid, values).digits_suit(layer);
        answers = both.map(Iterator::collect).filter(suits).collect();
    }
    answers
}

pub fn holds(grid: &Grid, clue: &Clue, values: &BTreeMap<Key, Value>) -> bool {
    Answer::new(grid, values).holds(clue)
}

pub fn solutions(grid: &Grid) -> Vec<Vec<Value>> {
    let is_right = |values: &BTreeMap<Key, Value>| grid.clues().iter().all(|clue| holds(grid, clue, values));
    without_clues(grid).into_iter().filter(is_right).map(|values| values.into_values().collect()).collect()
}

/// Every way to draw a layer, whatever the digits.
fn drawings(grid: &Grid, layer: &SudokuLayer) -> Vec<BTreeMap<Key, Value>> {
    let is_own = |key: &Key| match (layer, *key) {
        (SudokuLayer::Loop | SudokuLayer::Path, Key::Across(_) | Key::Down(_)) => true,
        (SudokuLayer::Regions(_), Key::Horizontal(_) | Key::Vertical(_)) => true,
        (_, Key::Flag(flag, _)) => layer.flag() == Some(flag),
        _ => false,
    };
    let keys: Vec<Key> = grid.keys().into_iter().filter(is_own).collect();
    let is_one_a_row = matches!(layer, SudokuLayer::Doublers | SudokuLayer::Negators);
    let sets = (0..1u32 << keys.len()).filter(|set| !is_one_a_row || set.count_ones() as usize == grid.rows());
    let all = sets.map(|set| keys.iter().zip(0..).map(|(&key, bit)| (key, (set >> bit & 1) as Value)).collect());
    all.filter(|values| Answer::new(grid, values).has_shape(layer)).collect()
}

/// The cells among some that can be reached from one.
fn reach(cells: &[Cell], from: Cell, joined: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
    let mut reached = vec![from];
    while let Some(&next) = cells.iter().find(|it| !reached.contains(it) && reached.iter().any(|&at| joined(at, **it)))
    {
        reached.push(next);
    }
    reached
}

fn is_connected(cells: &[Cell]) -> bool {
    cells.first().is_none_or(|&first| reach(cells, first, share_side).len() == cells.len())
}

impl<'a> Answer<'a> {
    fn new(grid: &'a Grid, values: &'a BTreeMap<Key, Value>) -> Self {
        Self { grid, values, reads_values: true }
    }

    fn cells(self) -> Vec<Cell> {
        self.grid.cells().collect()
    }

    fn all(self, of: Selector) -> Vec<Cell> {
        self.grid.cells().filter(|&cell| self.is(of, cell, cell)).collect()
    }

    fn is_linked(self, a: Cell, b: Cell) -> bool {
        let key = if a.row == b.row { Key::Across(a.min(b)) } else { Key::Down(a.min(b)) };
        share_side(a, b) && self.values[&key] == 1
    }

    fn linked(self, cell: Cell) -> Vec<Cell> {
        self.grid.cells().filter(|&other| self.is_linked(cell, other)).collect()
    }

    fn is_open(self, a: Cell, b: Cell) -> bool {
        let key = if a.row == b.row { Key::Vertical(a.max(b)) } else { Key::Horizontal(a.max(b)) };
        share_side(a, b) && self.values[&key] == 0
    }

    fn found_region(self, cell: Cell) -> Vec<Cell> {
        reach(&self.cells(), cell, |a, b| self.is_open(a, b))
    }

    fn digit(self, cell: Cell) -> Value {
        if !cell.is_region() {
            return self.values[&Key::Cell(cell)];
        }
        let first = |cell| self.found_region(cell).into_iter().min();
        let earlier = self.grid.cells().filter(|&it| Some(it) == first(it) && Some(it) < first(cell.place()));
        self.grid.digits().min().unwrap() + earlier.count() as Value
    }

    fn value(self, cell: Cell) -> i64 {
        let factor = |layer: &SudokuLayer| match *layer {
            _ if !self.reads_values || !self.grid.contains(cell) => 1,
            SudokuLayer::Doublers if self.is(Selector::Doublers, cell, cell) => 2,
            SudokuLayer::Negators if self.is(Selector::Negators, cell, cell) => -1,
            SudokuLayer::Multiplied(of, factor) if self.is(of, cell, cell) => factor.into(),
            _ => 1,
        };
        i64::from(self.digit(cell)) * self.grid.layers().iter().map(factor).product::<i64>()
    }

    fn sum(self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.value(cell)).sum()
    }

    fn is(self, of: Selector, origin: Cell, cell: Cell) -> bool {
        let has = |flag, cell| self.values[&Key::Flag(flag, cell)] == 1;
        match of {
            Selector::Shaded => has(Flag::Shaded, cell),
            Selector::Unshaded => !has(Flag::Shaded, cell),
            Selector::Doublers => has(Flag::Doubler, cell),
            Selector::Negators => has(Flag::Negator, cell),
            Selector::OnLine => !self.linked(cell).is_empty(),
            Selector::OffLine => self.linked(cell).is_empty(),
            Selector::LineEnds => self.linked(cell).len() == 1,
            Selector::Turns => matches!(self.linked(cell)[..], [a, b] if apart(a, b) == (1, 1)),
            Selector::Straights => matches!(self.linked(cell)[..], [a, b] if apart(a, b) != (1, 1)),
            Selector::SameColour => has(Flag::Shaded, cell) == has(Flag::Shaded, origin),
            Selector::SameRegion => self.found_region(origin).contains(&cell),
            Selector::Digits(digits) => digits.contains(self.digit(cell)),
        }
    }

    fn has_block(self, of: Selector) -> bool {
        self.grid.cells().any(|corner| {
            let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| corner.offset(down, right).unwrap());
            block.iter().all(|&cell| self.grid.contains(cell) && self.is(of, corner, cell))
        })
    }

    fn has_shape(self, layer: &SudokuLayer) -> bool {
        use Selector::*;
        let grid = self.grid;
        match *layer {
            SudokuLayer::ConnectedShading => is_connected(&self.all(Shaded)),
            SudokuLayer::YinYang => {
                is_connected(&self.all(Shaded)) && is_connected(&self.all(Unshaded)) && !self.has_block(SameColour)
            }
            SudokuLayer::Cave => {
                let is_on_rim = |cell: &Cell| grid.cells().filter(|&other| share_side(*cell, other)).count() < 4;
                let walls = self.all(Shaded);
                is_connected(&self.all(Unshaded))
                    && walls.iter().all(|&it| reach(&walls, it, share_side).iter().any(is_on_rim))
            }
            SudokuLayer::Loop | SudokuLayer::Path => {
                let line = self.all(OnLine);
                line.iter().all(|&cell| self.linked(cell).len() <= 2)
                    && self.all(LineEnds).len() == if *layer == SudokuLayer::Loop { 0 } else { 2 }
                    && line.first().is_some_and(|&it| reach(&line, it, |a, b| self.is_linked(a, b)).len() == line.len())
            }
            SudokuLayer::Regions(size) => grid.cells().all(|cell| {
                let own = self.found_region(cell);
                own.len() == size && own.iter().all(|&other| !share_side(cell, other) || self.is_open(cell, other))
            }),
            SudokuLayer::Doublers | SudokuLayer::Negators => {
                let marked = self.all(if *layer == SudokuLayer::Doublers { Doublers } else { Negators });
                let are_apart =
                    |a: Cell, b: Cell| a.row != b.row && a.column != b.column && !region(grid, a).contains(&b);
                marked.iter().all(|&a| marked.iter().all(|&b| a == b || are_apart(a, b)))
            }
            SudokuLayer::Shading | SudokuLayer::Multiplied(..) | SudokuLayer::ExtraCells { .. } => true,
        }
    }

    /// The regions must be listed before doublers or negators.
    fn digits_suit(self, layer: &SudokuLayer) -> bool {
        let has_only_found_regions = self.grid.regions().is_empty() && self.grid.found_region_size().is_some();
        let of = match layer {
            SudokuLayer::Regions(_) => Selector::SameRegion,
            SudokuLayer::Doublers => Selector::Doublers,
            SudokuLayer::Negators => Selector::Negators,
            _ => return true,
        };
        pairs(self.grid).into_iter().filter(|&(a, b)| self.is(of, a, a) && self.is(of, a, b)).all(|(a, b)| {
            let share_house =
                of != Selector::SameRegion && has_only_found_regions && self.is(Selector::SameRegion, a, b);
            self.digit(a) != self.digit(b) && !share_house
        })
    }

    fn holds(self, clue: &Clue) -> bool {
        let holding = || clue.parts().iter().filter(|part| self.holds(part)).count();
        match &clue.kind {
            ClueKind::Not(_) => holding() == 0,
            ClueKind::AllOf(parts) => holding() == parts.len(),
            ClueKind::AnyOf(_) => holding() > 0,
            &ClueKind::Exactly(count, _) => holding() == count,
            ClueKind::Layered(rule) => self.layer_rule(rule, &clue.cells),
            ClueKind::VisitsEveryPoint => self.all(Selector::OffLine).is_empty(),
            _ => self.arithmetic(clue).unwrap_or_else(|| definitions::holds(self.grid, clue, &|cell| self.digit(cell))),
        }
    }

    /// The clues that read values, which may be negative.
    fn arithmetic(self, clue: &Clue) -> Option<bool> {
        use ClueKind::*;
        let cells = &clue.cells[..];
        let line: Vec<i64> = cells.iter().map(|&cell| self.value(cell)).collect();
        let n = clue.kind.target().unwrap_or(0) as i64;
        let within = |reach: usize, fits: &dyn Fn(i64, i64) -> bool| {
            line.iter().enumerate().all(|(at, &a)| line[at + 1..].iter().take(reach).all(|&b| fits(a, b)))
        };
        // The random grids have no dot, X or V beside a negative rule.
        let sides = |fits: &dyn Fn(i64, i64) -> bool| {
            pairs(self.grid).into_iter().all(|(a, b)| !share_side(a, b) || fits(self.value(a), self.value(b)))
        };
        let are_equal = |sums: Vec<i64>| sums.iter().all(|&sum| sum == sums[0]);
        let last = line.len().saturating_sub(1);
        Some(match clue.kind {
            Cage(Some(_)) => self.sum(cells) == n && self.holds(&Clue::new(AllDifferent, cells.to_vec())),
            Sum(_) | LittleKiller(_) | Xv(_) => self.sum(cells) == n,
            WeightedSum(n, ref weights) => {
                line.iter().zip(weights).map(|(a, &b)| a * i64::from(b)).sum::<i64>() == n.into()
            }
            Product(_) => line.iter().product::<i64>() == n,
            Difference(_) | WhiteDot(_) => (line[0] - line[1]).abs() == n,
            Quotient(_) | BlackDot(_) => line[0] == n * line[1] || line[1] == n * line[0],
            Less | Thermometer => within(1, &|a, b| a < b),
            SlowThermometer => line.is_sorted(),
            Whispers(_) => within(1, &|a, b| (a - b).abs() >= n),
            ParityLine => within(1, &|a, b| a.rem_euclid(2) != b.rem_euclid(2)),
            Modular(_) => within(n as usize - 1, &|a, b| a.rem_euclid(n) != b.rem_euclid(n)),
            Nabner => within(last, &|a, b| (a - b).abs() > 1),
            Renban => within(last, &|a, b| a != b) && line.iter().max()? - line.iter().min()? == last as i64,
            Palindrome => line.iter().eq(line.iter().rev()),
            Between => line[1..last].iter().all(|&it| line[0].min(line[last]) < it && it < line[0].max(line[last])),
            Arrow(bulb) => line[..bulb].iter().fold(0, |number, it| 10 * number + it) == self.sum(&cells[bulb..]),
            DoubleArrow => line[0] + line[last] == self.sum(&cells[1..last]),
            RegionSum => {
                let pieces = cells.chunk_by(|&a, &b| region(self.grid, a) == region(self.grid, b));
                are_equal(pieces.map(|piece| self.sum(piece)).collect())
            }
            EqualSums(_) => are_equal(clue.groups().into_iter().map(|group| self.sum(group)).collect()),
            Zipper => are_equal(
                (0..=last / 2).map(|at| line[at] + if 2 * at == last { 0 } else { line[last - at] }).collect(),
            ),
            Sandwich(_) => {
                let places = |crust| (0..=last).filter(|&at| Some(self.digit(cells[at])) == crust).collect::<Vec<_>>();
                let crusts = [self.grid.digits().min(), self.grid.digits().max()].map(places);
                matches!((&crusts[0][..], &crusts[1][..]), (&[a], &[b]) if self.sum(&cells[a.min(b) + 1..a.max(b)]) == n)
            }
            NonConsecutive => sides(&|a, b| (a - b).abs() != 1),
            NegativeWhiteDot(_) => sides(&|a, b| (a - b).abs() != n),
            NegativeBlackDot(_) => sides(&|a, b| a != n * b && b != n * a),
            NegativeXv => sides(&|a, b| a + b != 5 && a + b != 10),
            _ => return None,
        })
    }

    /// A clue that has the wrong number of cells for its kind is broken.
    fn holds_of(self, clue: &Clue, cells: &[Cell]) -> bool {
        let clue = clue.over(cells);
        crate::validate::placed_clue(self.grid, &clue).is_ok() && self.holds(&clue)
    }

    fn comes_to(self, of: Selector, tally: Tally, origin: Cell, mut cells: Vec<Cell>) -> bool {
        cells.extend((!tally.skips_own && self.is(of, origin, origin)).then_some(origin));
        let total = match tally.total {
            Total::Own => self.value(origin),
            Total::In(cell) => self.value(cell),
            Total::Is(number) => number as i64,
        };
        total == if tally.adds { self.sum(&cells) } else { cells.len() as i64 }
    }

    fn runs(self, of: Selector, line: &[Cell]) -> Vec<Vec<Cell>> {
        let pieces = line.chunk_by(|&a, &b| self.is(of, a, a) && self.is(of, a, b));
        pieces.filter(|piece| self.is(of, piece[0], piece[0])).map(<[Cell]>::to_vec).collect()
    }

    /// The line from one end to the other, or the loop twice round.
    fn walk(self, from: Cell) -> Vec<Cell> {
        let mut walk = vec![from];
        let is_onward = |walk: &[Cell], next: &Cell| walk.len() < 2 || walk[walk.len() - 2] != *next;
        while walk.len() < 2 * self.all(Selector::OnLine).len()
            && let Some(next) = self.linked(walk[walk.len() - 1]).into_iter().find(|next| is_onward(&walk, next))
        {
            walk.push(next);
        }
        walk
    }

    fn along_the_line(self, clue: &Clue) -> bool {
        let ends = self.all(Selector::LineEnds);
        let walk = self.walk(*ends.first().unwrap_or(&self.all(Selector::OnLine)[0]));
        match clue.kind {
            ClueKind::RegionSum => {
                let pieces: Vec<_> = walk.chunk_by(|&a, &b| region(self.grid, a).contains(&b)).collect();
                // The walk round a loop starts and stops in the middle of a piece.
                let whole = if ends.is_empty() { pieces.get(1..pieces.len() - 1).unwrap_or(&[]) } else { &pieces };
                whole.iter().all(|piece| self.sum(piece) == self.sum(whole[0]))
            }
            ClueKind::Entropic | ClueKind::Modular(_) | ClueKind::GroupLine(_) => self.holds_of(clue, &walk),
            _ => walk.windows(2).all(|two| self.holds_of(clue, &[two[0].min(two[1]), two[0].max(two[1])])),
        }
    }

    fn layer_rule(self, rule: &LayerRule, cells: &[Cell]) -> bool {
        let grid = self.grid;
        let among =
            |of, cells: &[Cell]| cells.iter().copied().filter(|&it| self.is(of, cells[0], it)).collect::<Vec<_>>();
        let both = |of, &(a, b): &(Cell, Cell)| self.is(of, a, a) && self.is(of, a, b);
        match *rule {
            LayerRule::Are(of) => among(of, cells).len() == cells.len(),
            LayerRule::Count(of, tally) => {
                let near = grid.cells().filter(|&it| cells.len() == 1 && matches!(apart(it, cells[0]), (0..=1, 0..=1)));
                let others =
                    cells.iter().copied().chain(near).filter(|&it| it != cells[0] && self.is(of, cells[0], it));
                self.comes_to(of, tally, cells[0], others.collect())
            }
            LayerRule::Sight(of, tally) => {
                let ray = |(down, right): (i16, i16)| {
                    (1..9i16).filter_map(move |far| cells[0].offset(far * down, far * right))
                };
                let rays =
                    [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|way| ray(way).filter(|&it| grid.contains(it)).collect());
                let listed = cells.split(|&cell| cell == cells[0]).map(<[Cell]>::to_vec);
                let arms: Vec<Vec<Cell>> = if cells.len() == 1 { rays.into() } else { listed.collect() };
                let seen = arms.into_iter().flat_map(|arm| arm.into_iter().take_while(|&it| self.is(of, cells[0], it)));
                self.comes_to(of, tally, cells[0], seen.collect())
            }
            LayerRule::Area(of) => cells.iter().all(|&cell| {
                let area = reach(&among(of, &[vec![cell], self.cells()].concat()), cell, share_side);
                self.is(of, cell, cell) && area.len() as i64 == self.value(cell)
            }),
            LayerRule::Connected(of, size) => {
                let mut area = if cells.is_empty() { self.all(of) } else { among(of, cells) };
                area.sort_unstable();
                area.dedup();
                !area.is_empty() && is_connected(&area) && size.is_none_or(|size| size == area.len())
            }
            LayerRule::NoBlock(of) => !self.has_block(of),
            LayerRule::Apart(of, corners) => pairs(grid).iter().filter(|pair| both(of, pair)).all(|&(a, b)| {
                let is_line = of == Selector::OnLine;
                match apart(a, b) {
                    (0, 1) | (1, 0) => is_line && self.is_linked(a, b),
                    (1, 1) if corners => is_line && self.linked(a).iter().any(|&it| self.is_linked(it, b)),
                    _ => true,
                }
            }),
            LayerRule::Only(of, ref clue) => match (&among(of, cells)[..], &clue.kind) {
                ([], &ClueKind::Sum(sum) | &ClueKind::LittleKiller(sum) | &ClueKind::Cage(Some(sum))) => sum == 0,
                ([], _) => true,
                (kept, _) => self.holds_of(clue, kept),
            },
            LayerRule::EachRun(of, ref clue) => self.runs(of, cells).iter().all(|run| self.holds_of(clue, run)),
            LayerRule::Along(Selector::OnLine, ref clue) => self.along_the_line(clue),
            LayerRule::Along(of, ref clue) => pairs(grid)
                .iter()
                .all(|pair| !share_side(pair.0, pair.1) || !both(of, pair) || self.holds_of(clue, &[pair.0, pair.1])),
            LayerRule::EqualRuns(of) => {
                self.runs(of, cells).windows(2).all(|two| self.sum(&two[0]) == self.sum(&two[1]))
            }
            LayerRule::RunSums(of, ref sums) => {
                self.runs(of, cells).iter().map(|run| self.sum(run)).eq(sums.iter().map(|&sum| sum as i64))
            }
            LayerRule::Joined => cells.windows(2).all(|two| self.is_linked(two[0], two[1])),
            LayerRule::OfDigits(ref clue) => Self { reads_values: false, ..self }.holds(&clue.over(cells)),
        }
    }
}
