//! The meaning of each kind of clue, as constraints. The forms in `searched` are tested against these.

use super::{automata, sets};
use crate::geometry::SIDE_STEPS;
use crate::{Cell, Clue, ClueKind, Grid, Lattice, Value, ValueSet};
use gridpuzzle_model::constraint::{
    accepted, all_different, all_of, among, any_of, count_in, digits, equal, holding, linear, sum,
};
use gridpuzzle_model::{Constraint, DigitRule, Number, PairTable, Var};
use smallvec::SmallVec;
use std::collections::HashSet;
use std::sync::Arc;

pub(super) type Sink<'a> = &'a mut dyn FnMut(Constraint);

/// The pieces of a line that each of the others is compared with. One would do, but more deduce more.
const PIECES_COMPARED: usize = 4;
/// Along a line whose length times its classes is at most this, every window is stated, though the first implies them.
const SHORT_ROTATION: usize = 400;

#[derive(Clone, Copy)]
pub(super) struct Stater<'a> {
    pub grid: &'a Grid,
    pub lattice: &'a Lattice,
    /// If so, a clue may be stated in a form that is quicker to search and harder to follow.
    pub is_for_search: bool,
}

impl Stater<'_> {
    /// Hands over constraints that together say all that the clue says.
    pub(super) fn state(self, clue: &Clue, add: Sink<'_>) {
        use ClueKind::*;
        let grid = self.grid;
        let line: SmallVec<[Var; 16]> = self.lattice.numbers_at(&clue.cells).collect();
        if self.is_for_search && self.state_for_search(clue, &line, add).is_some() {
            return;
        }
        let cells = || line.iter().copied();
        let parts = || clue.parts().iter().map(|part| self.whole(part));
        let groups = || -> Vec<Vec<Var>> {
            clue.groups().into_iter().map(|group| self.lattice.numbers_at(group).collect()).collect()
        };
        let half = line.len() / 2;
        let mirrored = || cells().zip(cells().rev()).take(half).map(<[Var; 2]>::from);
        let ends = || [line[0], line[line.len() - 1]];
        let inner = || &line[1..line.len() - 1];
        let of_parity = |remainder| grid.digits().iter().filter(move |digit| digit % 2 == remainder);
        // These two say in one constraint that their cells differ.
        if !matches!(clue.kind, Cage(Some(_)) | Renban) {
            grid.distinct_groups(clue).iter().for_each(|group| add(all_different(self.lattice.numbers_at(group))));
        }
        match clue.kind {
            Cage(None) | AllDifferent | Diagonal | AntiDiagonal | Windoku | DisjointGroups | AntiKnight | AntiKing => {}
            Cage(Some(target)) => add(digits(cells(), DigitRule::DistinctSum(target))),
            Sum(target) | LittleKiller(target) => add(total(cells(), target)),
            Product(target) => add(digits(cells(), DigitRule::Product(target))),
            Difference(target) => add(digits(cells(), DigitRule::Difference(target))),
            WhiteDot(target) => add(digits(cells(), DigitRule::Difference(target.into()))),
            Quotient(target) => add(digits(cells(), DigitRule::Ratio(target))),
            BlackDot(target) => add(digits(cells(), DigitRule::Ratio(target.into()))),
            Xv(target) => self.relate(within(&line, 1), |a, b| a + b == target, add),
            AnyOperation(target) => self.any_operation(&line, target, add),
            Allowed(values) => cells().for_each(|cell| add(one_of(cell, values.iter()))),
            Odd => cells().for_each(|cell| add(one_of(cell, of_parity(1)))),
            Even => cells().for_each(|cell| add(one_of(cell, of_parity(0)))),
            Minimum => self.pairs(grid.rim(&clue.cells)).for_each(|[inside, outside]| add(less(inside, outside))),
            Maximum => self.pairs(grid.rim(&clue.cells)).for_each(|[inside, outside]| add(less(outside, inside))),
            Quadruple(ref values) => quadruple(&line, values, add),
            Clone => self.relate((0..half).map(|place| [line[place], line[half + place]]), |a, b| a == b, add),

            Less | Thermometer => within(&line, 1).for_each(|[a, b]| add(less(a, b))),
            SlowThermometer => self.relate(within(&line, 1), |a, b| a <= b, add),
            Arrow(bulb) => {
                let places = line[..bulb].iter().rev().zip(0..).map(|(&cell, power)| (-(10i64.pow(power)), cell));
                add(linear(places.chain(line[bulb..].iter().map(|&cell| (1, cell))), 0..=0));
            }
            DoubleArrow => add(equal_sums(&ends(), inner())),
            Renban => add(digits(cells(), DigitRule::Consecutive)),
            Whispers(gap) => self.relate(within(&line, 1), |a, b| a.abs_diff(b) >= gap, add),
            Palindrome => self.relate(mirrored(), |a, b| a == b, add),
            Between => between(ends(), inner(), add),
            Lockout(gap) => add(digits(ends().iter().chain(inner()).copied(), DigitRule::Outside { gap })),
            RegionSum => {
                let pieces = grid.region_pieces(&clue.cells).into_iter();
                all_equal_sums(pieces.map(|piece| self.lattice.numbers_at(piece).collect()).collect(), add);
            }
            Entropic => self.rotate(&line, 3, |digit| grid.third(digit), add),
            Modular(modulus) => self.rotate(&line, modulus.into(), |digit| (digit % modulus).into(), add),
            // A line that is longer than the digits already breaks its distinct group.
            Nabner if line.len() > grid.digits().len() => {}
            Nabner => self.relate(within(&line, line.len()), |a, b| a.abs_diff(b) >= 2, add),
            Zipper => {
                let middle = (line.len() % 2 == 1).then(|| vec![line[half]]);
                all_equal_sums(middle.into_iter().chain(mirrored().map(Vec::from)).collect(), add);
            }

            Sandwich(target) => {
                let crusts = [grid.digits().min(), grid.digits().max()].map(|crust| crust.unwrap_or(0).into());
                add(digits(cells(), DigitRule::Sandwich { crusts, sum: target }));
            }
            XSum(target) => add(x_sum(&line, grid.digits(), target)),
            Skyscraper(count) => add(digits(cells(), DigitRule::Visible(count))),
            RowIndex | ColumnIndex | BoxIndex => clue.cells.iter().for_each(|&cell| self.index(&clue.kind, cell, add)),

            AntiQueen(queens) => {
                for diagonal in grid.all_diagonals() {
                    queens
                        .iter()
                        .for_each(|queen| add(among(self.lattice.numbers_at(&diagonal), [queen.into()], ..=1)));
                }
            }
            NonConsecutive | Miracle => {
                self.relate(self.pairs(grid.pairs(&SIDE_STEPS)), |a, b| a.abs_diff(b) != 1, add);
            }
            NegativeWhiteDot(gap) => self.relate(self.unmarked(clue), |a, b| a.abs_diff(b) != gap, add),
            NegativeBlackDot(ratio) => self.relate(self.unmarked(clue), |a, b| !in_ratio(a, b, ratio.into()), add),
            NegativeXv => self.relate(self.unmarked(clue), |a, b| !matches!(a + b, 5 | 10), add),
            VisitsEveryPoint => self.visit_every_point(add),

            Not(ref part) => add(!self.whole(part)),
            AllOf(_) => parts().for_each(add),
            AnyOf(_) => add(any_of(parts())),
            Exactly(count, _) => add(holding(parts(), count..=count)),

            EqualSums(_) => all_equal_sums(groups(), add),
            SameValues(_) => sets::same_values(&groups(), grid.digits(), add),
            CountingCircles => sets::counting_circles(&line, grid.digits(), add),
            LookAndSay(ref counts) => sets::look_and_say(&line, counts, add),
            CountDistinct => sets::count_distinct(line[0], &line[1..], grid.digits(), add),
            Rellik(target) => sets::rellik(&line, grid.digits(), target, add),
            EqualityCage => sets::equality(&line, grid.digits(), add),
            WeightedSum(target, ref weights) => {
                let terms = weights.iter().map(|&weight| i64::from(weight)).zip(cells());
                add(linear(terms, i64::from(target)..=target.into()));
            }

            ParityLine => self.relate(within(&line, 1), |a, b| a % 2 != b % 2, add),
            SameDifference | Sequence | SumLine(_) | SumLoop(_) | Regex(_) | Automaton(_) | HiddenSkyscraper(_) => {
                // Validation has refused a clue whose automaton cannot be made.
                let automaton = automata::of(&clue.kind, grid.digits()).and_then(Result::ok);
                add(automaton.map_or_else(|| any_of([]), |automaton| accepted(cells(), automaton)));
            }
            GroupLine(ref sets) => {
                cells().for_each(|cell| add(one_of(cell, sets.iter().flat_map(|set| set.iter()))));
                let set_of = |digit| sets.iter().position(|set| set.contains(digit)).unwrap_or(sets.len());
                self.rotate(&line, sets.len(), set_of, add);
            }
            IndexLine => index_line(&line, add),
            SplitPea => {
                let reading = |tens, units| {
                    linear([(-10, tens), (-1, units)].into_iter().chain(inner().iter().map(|&cell| (1, cell))), 0..=0)
                };
                let [first, last] = ends();
                add(any_of([reading(first, last), reading(last, first)]));
            }
            Lunchbox(target) => add(lunchbox(&line, grid.digits(), target)),
            ValueIndex => {
                let places = line[2..].iter().zip(1..=grid.max_value());
                add(any_of(places.map(|(&cell, steps)| all_of([one_of(line[1], [steps]), equal(line[0], cell)]))));
            }
            Relation(ref pairs) => {
                let pairs: HashSet<_> = pairs.iter().collect();
                self.relate(within(&line, 1), |a, b| pairs.contains(&[a, b]), add);
            }

            NumberedRoom(digit) => self.numbered_room(clue, &line, digit, add),
            FullRank(rank, may_tie) => self.full_rank(&clue.cells, rank, may_tie, add),
            NoRankTies => self.no_rank_ties(add),
            GlobalEntropy(ref sets) => self.global_entropy(sets, add),
            AntiTaxicab => self.anti_taxicab(add),
            Layered(_) => unreachable!("a grid with a rule about layers is described by `layers::Describer`"),
            DutchFlatmates => grid.cells().for_each(|cell| add(self.flatmates(cell))),
        }
    }

    fn whole(self, clue: &Clue) -> Constraint {
        let mut constraints = Vec::new();
        self.state(clue, &mut |constraint| constraints.push(constraint));
        all_of(constraints)
    }

    fn pairs(self, pairs: impl IntoIterator<Item = [Cell; 2]>) -> impl Iterator<Item = [Var; 2]> {
        pairs.into_iter().map(move |pair| pair.map(|cell| self.lattice.number(cell)))
    }

    fn unmarked(self, negative: &Clue) -> impl Iterator<Item = [Var; 2]> {
        self.pairs(self.grid.unmarked_pairs(negative))
    }

    /// The digits of each pair fit.
    pub(super) fn relate(
        self,
        pairs: impl Iterator<Item = [Var; 2]>,
        fits: impl Fn(Value, Value) -> bool,
        add: Sink<'_>,
    ) {
        let table = Arc::new(PairTable::new(self.grid.digits().iter(), fits));
        pairs.for_each(|pair| add(digits(pair, DigitRule::Pair(Arc::clone(&table)))));
    }

    fn any_operation(self, cells: &[Var], target: u64, add: Sink<'_>) {
        if let [a, b] = *cells {
            let gives_target =
                |a: Value, b| [a + b, a * b, a.abs_diff(b)].map(u64::from).contains(&target) || in_ratio(a, b, target);
            self.relate([[a, b]].into_iter(), gives_target, add);
        } else {
            let cells = cells.iter().copied();
            add(any_of([total(cells.clone(), target), digits(cells, DigitRule::Product(target))]));
        }
    }

    /// Cells fewer steps apart than there are classes are in different classes, so the classes repeat along the line.
    fn rotate(self, line: &[Var], classes: usize, class_of: impl Fn(Value) -> usize, add: Sink<'_>) {
        let class_of: Vec<usize> = (0..=self.grid.max_value()).map(class_of).collect();
        let same = |a: Value, b: Value| class_of[usize::from(a)] == class_of[usize::from(b)];
        let window = &line[..classes.min(line.len())];
        let stated = if line.len() * classes <= SHORT_ROTATION { line } else { window };
        self.relate(within(stated, classes - 1), |a, b| !same(a, b), add);
        self.relate(line.iter().zip(&line[window.len()..]).map(|(&a, &b)| [a, b]), same, add);
    }

    /// Whether the cells are different ones of one row or column, so that their digits differ.
    pub(super) fn is_in_one_house(self, cells: &[Cell]) -> bool {
        let share = |part: fn(&Cell) -> u16| cells.iter().all(|cell| part(cell) == part(&cells[0]));
        let no_repeats = cells.iter().enumerate().all(|(place, cell)| !cells[..place].contains(cell));
        self.grid.family().is_latin()
            && cells.iter().all(|cell| cell.is_plain())
            && self.grid.grids().is_empty()
            && no_repeats
            && (share(|cell| cell.row) || share(|cell| cell.column))
    }

    /// The cell holds the place at which its own place is written. Its line has no repeats, so the reverse holds too.
    fn index(self, kind: &ClueKind, cell: Cell, add: Sink<'_>) {
        let line = self.grid.indexed_line(kind, cell);
        let pointer = self.lattice.number(cell);
        let own = line.iter().position(|&other| other == cell).unwrap_or_default() as Number + 1;
        add(one_of(pointer, 1..=line.len() as Value));
        for (other, place) in self.lattice.numbers_at(&line).zip(1..).filter(|&(_, place)| place != own) {
            add(digits([pointer, other], DigitRule::Together([place, own])));
        }
    }

    fn numbered_room(self, clue: &Clue, line: &[Var], digit: Value, add: Sink<'_>) {
        let places = || line.iter().copied().zip(1..=line.len() as Value);
        add(any_of(places().map(|(cell, place)| all_of([one_of(line[0], [place]), one_of(cell, [digit])]))));
        if self.is_in_one_house(&clue.cells) {
            self.point_from_first(line, digit, add);
        }
    }

    /// The first cell holds the number of a later one exactly when that holds the digit.
    pub(super) fn point_from_first(self, line: &[Var], digit: Value, add: Sink<'_>) {
        for (&cell, place) in line.iter().zip(1..).skip(1) {
            add(digits([line[0], cell], DigitRule::Together([place, digit.into()])));
        }
    }

    fn global_entropy(self, sets: &[ValueSet], add: Sink<'_>) {
        for square in self.squares() {
            sets.iter().for_each(|set| add(among(square.clone(), set.iter().map(Number::from), 1..)));
        }
    }

    /// Every 2x2 square.
    pub(super) fn squares(self) -> impl Iterator<Item = Vec<Var>> {
        let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let from = move |corner| steps.into_iter().map(|(down, right)| self.beside(corner, down, right)).collect();
        self.grid.cells().filter_map(from)
    }

    fn anti_taxicab(self, add: Sink<'_>) {
        for digit in self.grid.digits().iter() {
            self.relate(self.pairs(self.taxicab_pairs(digit)), |a, b| a != digit || b != digit, add);
        }
    }

    /// The cells that are so many side steps apart.
    pub(super) fn taxicab_pairs(self, distance: Value) -> Vec<[Cell; 2]> {
        let quarter = (0..distance as i16).map(|down| (down, distance as i16 - down));
        let steps: Vec<_> = quarter.flat_map(|(down, right)| [(down, right), (right, -down)]).collect();
        self.grid.pairs(&steps).collect()
    }

    fn flatmates(self, cell: Cell) -> Constraint {
        let mates = [(-1, 1), (1, 9)].map(|(down, digit)| Some(one_of(self.beside(cell, down, 0)?, [digit])));
        let is_not_five = among([self.lattice.number(cell)], [5], 0..=0);
        any_of(mates.into_iter().flatten().chain([is_not_five]))
    }

    fn beside(self, cell: Cell, down: i16, right: i16) -> Option<Var> {
        cell.offset(down, right).filter(|&other| self.grid.contains(other)).map(|other| self.lattice.number(other))
    }

    fn visit_every_point(self, add: Sink<'_>) {
        let graph = self.lattice.line_graph();
        let mut meeting = vec![Vec::new(); graph.nodes().len()];
        for &(a, b, drawn) in graph.edges() {
            meeting[a].push(drawn);
            meeting[b].push(drawn);
        }
        meeting.into_iter().for_each(|segments| add(count_in(segments, [2])));
    }
}

fn in_ratio(a: Value, b: Value, ratio: u64) -> bool {
    let is_multiple = |large: Value, small: Value| u64::from(small).checked_mul(ratio) == Some(large.into());
    is_multiple(a, b) || is_multiple(b, a)
}

/// The pairs of a line that are at most `reach` steps apart.
fn within(line: &[Var], reach: usize) -> impl Iterator<Item = [Var; 2]> {
    line.iter().enumerate().flat_map(move |(place, &a)| line[place + 1..].iter().take(reach).map(move |&b| [a, b]))
}

fn less(smaller: Var, larger: Var) -> Constraint {
    digits([smaller, larger], DigitRule::Less)
}

pub(super) fn one_of(variable: Var, values: impl IntoIterator<Item = Value>) -> Constraint {
    among([variable], values.into_iter().map(Number::from), 1..)
}

fn total(cells: impl IntoIterator<Item = Var>, target: u64) -> Constraint {
    // No digits come near a target this large.
    let target = target.min(1 << 40) as i64;
    sum(cells, target..=target)
}

fn equal_sums(left: &[Var], right: &[Var]) -> Constraint {
    linear(left.iter().map(|&cell| (1, cell)).chain(right.iter().map(|&cell| (-1, cell))), 0..=0)
}

fn all_equal_sums(mut pieces: Vec<Vec<Var>>, add: Sink<'_>) {
    pieces.sort_by_key(Vec::len);
    for (place, short) in pieces.iter().enumerate().take(PIECES_COMPARED) {
        pieces[place + 1..].iter().for_each(|long| add(equal_sums(short, long)));
    }
}

fn quadruple(cells: &[Var], values: &[Value], add: Sink<'_>) {
    let at_least = |values: &[Value], count| among(cells.to_vec(), values.iter().map(|&it| it.into()), count..);
    let listed: ValueSet = values.iter().copied().collect();
    for digit in listed.iter() {
        add(at_least(&[digit], values.iter().filter(|&&value| value == digit).count()));
    }
    // This follows from the others, but sees sooner that the cells have no room for anything else.
    add(at_least(values, values.len()));
}

fn between([first, last]: [Var; 2], inner: &[Var], add: Sink<'_>) {
    let rising = |low, high| {
        let above = inner.iter().map(|&cell| less(low, cell));
        all_of(above.chain(inner.iter().map(|&cell| less(cell, high))))
    };
    add(any_of([rising(first, last), rising(last, first)]));
    for &cell in inner {
        add(all_different([first, cell]));
        add(all_different([last, cell]));
    }
}

fn index_line(line: &[Var], add: Sink<'_>) {
    for (&pointer, own) in line.iter().zip(1..) {
        add(one_of(pointer, 1..=line.len() as Value));
        for (&other, place) in line.iter().zip(1..).filter(|&(_, place)| place > own) {
            add(digits([pointer, other], DigitRule::Together([place, own])));
        }
    }
}

/// A sandwich, for each pair of digits that leaves room for the others between them.
fn lunchbox(line: &[Var], all_digits: ValueSet, sum: u64) -> Constraint {
    let sorted: Vec<Value> = all_digits.iter().collect();
    let ranges = (line.len()..=sorted.len()).flat_map(|length| sorted.windows(length));
    any_of(ranges.map(|range| {
        let crusts = [range[0], range[range.len() - 1]].map(Number::from);
        let within_range = among(line.to_vec(), range.iter().map(|&digit| digit.into()), line.len()..);
        all_of([within_range, digits(line.to_vec(), DigitRule::Sandwich { crusts, sum })])
    }))
}

fn x_sum(line: &[Var], all_digits: ValueSet, target: u64) -> Constraint {
    let fitting = all_digits.iter().filter(|&count| usize::from(count) <= line.len() && u64::from(count) <= target);
    any_of(fitting.map(|count| {
        let rest = line.get(1..count.into()).unwrap_or_default();
        all_of([one_of(line[0], [count]), total(rest.to_vec(), target - u64::from(count))])
    }))
}
