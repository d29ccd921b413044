//! Each kind of clue, in terms of the engine's few general rules.

use super::Board;
use crate::definition::in_ratio;
use crate::geometry::SIDE_STEPS;
use crate::{Cell, Clue, ClueKind, Value, ValueSet};
use gridpuzzle_engine::rules::*;
use gridpuzzle_engine::{Rule, Var};

type Boxed = Box<dyn Rule>;
pub(super) type Sink<'a> = &'a mut dyn FnMut(Boxed);

fn relation(a: Var, b: Var, fits: impl Fn(Value, Value) -> bool + Send + Sync + 'static) -> Boxed {
    Box::new(Relation::new(a, b, fits))
}

fn one_of(variable: Var, values: impl IntoIterator<Item = Value>) -> Boxed {
    Box::new(AllowedValueCount::new([variable], values, [1]))
}

fn all_of(rules: impl IntoIterator<Item = Boxed>) -> Boxed {
    let mut rules: Vec<Boxed> = rules.into_iter().collect();
    if rules.len() == 1 { rules.remove(0) } else { Box::new(Combination::all_of(rules)) }
}

fn any_of(rules: impl IntoIterator<Item = Boxed>) -> Boxed {
    Box::new(Combination::any_of(rules.into_iter().collect()))
}

fn equal_sums(left: &[Var], right: &[Var]) -> Boxed {
    Box::new(Sum::weighted(left.iter().map(|&cell| (1, cell)).chain(right.iter().map(|&cell| (-1, cell))), 0))
}

/// The pairs of a line that are at most `reach` steps apart.
fn within(line: &[Var], reach: usize) -> impl Iterator<Item = (Var, Var)> {
    line.iter().enumerate().flat_map(move |(place, &a)| line[place + 1..].iter().take(reach).map(move |&b| (a, b)))
}

impl Board<'_> {
    /// The whole of a clue as one rule.
    pub(super) fn whole_rule(&self, clue: &Clue) -> Boxed {
        let mut rules = Vec::new();
        if !matches!(clue.kind, ClueKind::Cage(Some(_)) | ClueKind::Renban) {
            let groups = self.grid.distinct_groups(clue);
            rules.extend(groups.iter().map(|group| Box::new(AtMostOnce::new(self.vars(group))) as Boxed));
        }
        self.rules(clue, &mut |rule| rules.push(rule));
        all_of(rules)
    }

    /// The rules that, with the clue's [distinct groups](crate::Grid::distinct_groups), say all that it says.
    pub(super) fn rules(&self, clue: &Clue, add: Sink<'_>) {
        use ClueKind::*;
        let (line, digits) = (self.vars(&clue.cells).collect::<Vec<Var>>(), self.grid.digits());
        let cells = || line.iter().copied();
        let parts = || clue.parts().iter().map(|part| self.whole_rule(part));
        let of_parity = |remainder| digits.iter().filter(move |digit| digit % 2 == remainder);
        match clue.kind {
            Cage(None) | AllDifferent | Diagonal | AntiDiagonal | Windoku | DisjointGroups | AntiKnight | AntiKing => {}
            VisitsEveryPoint => {}
            Cage(Some(target)) => add(Box::new(SumAndAtMostOnce::new(cells(), target))),
            Sum(target) | LittleKiller(target) => add(Box::new(gridpuzzle_engine::rules::Sum::new(cells(), target))),
            Xv(target) => add(relation(line[0], line[1], move |a, b| a + b == target)),
            Product(target) => add(Box::new(Prod::new(cells(), target))),
            Difference(target) => add(Box::new(Diff::new(line[0], line[1], target))),
            WhiteDot(target) => add(Box::new(Diff::new(line[0], line[1], target.into()))),
            Quotient(target) => add(Box::new(Div::new(line[0], line[1], target))),
            BlackDot(target) => add(Box::new(Div::new(line[0], line[1], target.into()))),
            AnyOperation(target) => add(any_operation(&line, target)),
            Allowed(values) => cells().for_each(|cell| add(one_of(cell, values.iter()))),
            Odd => cells().for_each(|cell| add(one_of(cell, of_parity(1)))),
            Even => cells().for_each(|cell| add(one_of(cell, of_parity(0)))),
            Minimum => self.grid.rim(&clue.cells).for_each(|[low, high]| add(self.less(low, high))),
            Maximum => self.grid.rim(&clue.cells).for_each(|[high, low]| add(self.less(low, high))),
            Quadruple(ref values) => quadruple(&line, values, add),
            RegionSum => {
                let pieces: Vec<Vec<Var>> =
                    self.grid.region_pieces(&clue.cells).iter().map(|piece| self.vars(piece).collect()).collect();
                all_equal_sums(&pieces, add);
            }
            Sandwich(target) => {
                let crusts = [digits.min(), digits.max()].map(Option::unwrap_or_default);
                add(Box::new(gridpuzzle_engine::rules::Sandwich::new(cells(), crusts, target)));
            }
            XSum(target) => add(x_sum(&line, digits, target)),
            Skyscraper(count) => add(self.skyscraper(clue, count)),
            RowIndex | ColumnIndex | BoxIndex => clue.cells.iter().for_each(|&cell| self.index(&clue.kind, cell, add)),
            AntiQueen(queens) => {
                for (diagonal, queen) in
                    self.grid.all_diagonals().iter().flat_map(|line| queens.iter().map(move |queen| (line, queen)))
                {
                    add(Box::new(AllowedValueCount::new(self.vars(diagonal), [queen], [0, 1])));
                }
            }
            NonConsecutive | Miracle => self.forbid(self.grid.pairs(&SIDE_STEPS), |a, b| a.abs_diff(b) == 1, add),
            NegativeWhiteDot(gap) => self.forbid(self.grid.unmarked_pairs(clue), move |a, b| a.abs_diff(b) == gap, add),
            NegativeBlackDot(ratio) => {
                self.forbid(self.grid.unmarked_pairs(clue), move |a, b| in_ratio(a, b, ratio.into()), add)
            }
            NegativeXv => self.forbid(self.grid.unmarked_pairs(clue), |a, b| matches!(a + b, 5 | 10), add),
            Not(ref part) => add(Box::new(Combination::not(self.whole_rule(part)))),
            AllOf(_) => parts().for_each(add),
            AnyOf(_) => add(any_of(parts())),
            Exactly(count, _) => add(Box::new(Combination::exactly(count, parts().collect()))),
            Less | Thermometer | SlowThermometer | Clone | Palindrome | Arrow(_) | DoubleArrow | Renban
            | Whispers(_) | Nabner | Between | Lockout(_) | Entropic | Modular(_) | Zipper => {
                self.line_rules(&clue.kind, &line, add)
            }
        }
    }

    fn line_rules(&self, kind: &ClueKind, line: &[Var], add: Sink<'_>) {
        use ClueKind::*;
        let (half, digits) = (line.len() / 2, self.grid.digits());
        let mirrored = || line.iter().zip(line.iter().rev()).take(half).map(|(&a, &b)| (a, b));
        let ends = || ([line[0], line[line.len() - 1]], &line[1..line.len() - 1]);
        match *kind {
            Less | Thermometer => within(line, 1).for_each(|(a, b)| add(Box::new(Ineq::new(a, b)))),
            SlowThermometer => within(line, 1).for_each(|(a, b)| add(relation(a, b, |a, b| a <= b))),
            Clone => (0..half).for_each(|place| add(relation(line[place], line[half + place], |a, b| a == b))),
            Palindrome => mirrored().for_each(|(a, b)| add(relation(a, b, |a, b| a == b))),
            Renban => add(Box::new(ConsecutiveSet::new(line.iter().copied()))),
            Whispers(gap) => within(line, 1).for_each(|(a, b)| add(relation(a, b, move |a, b| a.abs_diff(b) >= gap))),
            // A longer line cannot fit in 64 digits, which its distinct group already says.
            Nabner => {
                within(line, if line.len() > 64 { 0 } else { 64 }).for_each(|(a, b)| add(Box::new(DiffGe2::new(a, b))))
            }
            Arrow(bulb) => {
                let places = line[..bulb].iter().rev().zip(0..).map(|(&cell, power)| (-(10i32.pow(power)), cell));
                add(Box::new(gridpuzzle_engine::rules::Sum::weighted(
                    places.chain(line[bulb..].iter().map(|&cell| (1, cell))),
                    0,
                )));
            }
            DoubleArrow => add(equal_sums(&ends().0, ends().1)),
            Zipper => {
                let middle = (line.len() % 2 == 1).then(|| vec![line[half]]);
                all_equal_sums(&middle.into_iter().chain(mirrored().map(|(a, b)| vec![a, b])).collect::<Vec<_>>(), add);
            }
            Between => {
                let ([first, last], inner) = ends();
                let rising = |low: Var, high: Var| {
                    let raise = inner.iter().map(|&cell| Box::new(Ineq::new(low, cell)) as Boxed);
                    all_of(raise.chain(inner.iter().map(|&cell| Box::new(Ineq::new(cell, high)) as Boxed)))
                };
                add(any_of([rising(first, last), rising(last, first)]));
                let pairs = inner.iter().flat_map(|&cell| [(first, cell), (last, cell)]);
                pairs.for_each(|(end, cell)| add(Box::new(Uneq::new(end, cell))));
            }
            Lockout(gap) => add(lockout(ends().0, ends().1, gap)),
            Entropic => {
                let third = |third| digits.iter().filter(|&digit| self.grid.third(digit) == third).collect();
                rotate_classes(line, &[third(0), third(1), third(2)], add);
            }
            Modular(modulus) => {
                let class = |remainder| digits.iter().filter(|digit| digit % modulus == remainder).collect();
                rotate_classes(line, &(0..modulus).map(class).collect::<Vec<_>>(), add);
            }
            _ => unreachable!("{} is not a line", kind.name()),
        }
    }

    fn less(&self, smaller: Cell, larger: Cell) -> Boxed {
        Box::new(Ineq::new(self.var(smaller), self.var(larger)))
    }

    fn forbid(
        &self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        clash: impl Fn(Value, Value) -> bool + Copy + Send + Sync + 'static,
        add: Sink<'_>,
    ) {
        pairs.into_iter().for_each(|[a, b]| add(relation(self.var(a), self.var(b), move |a, b| !clash(a, b))));
    }

    /// The state is the number of towers seen and the height of the tallest. Along a row or a column heights differ,
    /// so the tallest cannot recur and must leave room below it for all that came before.
    fn skyscraper(&self, clue: &Clue, count: Value) -> Boxed {
        let (grid, cells) = (self.grid, &clue.cells);
        let in_line = |part: fn(&Cell) -> u16| cells.iter().all(|cell| part(cell) == part(&cells[0]));
        let no_repeats = cells.iter().enumerate().all(|(place, cell)| !cells[..place].contains(cell));
        let distinct = grid.family().is_latin()
            && grid.grids().is_empty()
            && no_repeats
            && (in_line(|cell| cell.row) || in_line(|cell| cell.column));
        let lowest = usize::from(grid.digits().min().unwrap_or(0));
        let step = move |place: usize, state: u16, height: Value| {
            let (seen, tallest) = (state / 65, state % 65);
            let (seen, new_tallest) = if seen == 0 || height > tallest { (seen + 1, height) } else { (seen, tallest) };
            let crowded = distinct && (place > 0 && height == tallest || usize::from(new_tallest) < lowest + place);
            (seen <= count && !crowded).then_some(seen * 65 + new_tallest)
        };
        Box::new(Automaton::new(self.vars(cells), step, move |state| state / 65 == count))
    }

    /// The cell holds the place at which its own place is written. Its line has no repeats, so the reverse holds too.
    fn index(&self, kind: &ClueKind, cell: Cell, add: Sink<'_>) {
        let line = self.grid.indexed_line(kind, cell);
        let own = line.iter().position(|&other| other == cell).unwrap_or_default() as Value + 1;
        add(one_of(self.var(cell), 1..=line.len() as Value));
        for (other, place) in self.vars(&line).zip(1..).filter(|&(_, place)| place != own) {
            add(relation(self.var(cell), other, move |pointer, value| (pointer == place) == (value == own)));
        }
    }
}

fn any_operation(cells: &[Var], target: u64) -> Boxed {
    match *cells {
        [a, b] => relation(a, b, move |a, b| {
            [a + b, a * b, a.abs_diff(b)].map(u64::from).contains(&target) || in_ratio(a, b, target)
        }),
        _ => any_of([Box::new(Sum::new(cells.to_vec(), target)) as Boxed, Box::new(Prod::new(cells.to_vec(), target))]),
    }
}

fn quadruple(cells: &[Var], values: &[Value], add: Sink<'_>) {
    let at_least = |values: &[Value], count: usize| {
        Box::new(AllowedValueCount::new(cells.to_vec(), values.to_vec(), count..=cells.len()))
    };
    let listed: ValueSet = values.iter().copied().collect();
    for digit in listed.iter() {
        add(at_least(&[digit], values.iter().filter(|&&value| value == digit).count()));
    }
    add(at_least(values, values.len()));
}

/// Pieces are compared pairwise while they are few; a long line only with its first few.
fn all_equal_sums(pieces: &[Vec<Var>], add: Sink<'_>) {
    let mut pieces: Vec<&Vec<Var>> = pieces.iter().collect();
    pieces.sort_by_key(|piece| piece.len());
    for (place, short) in pieces.iter().enumerate().take(4) {
        pieces[place + 1..].iter().for_each(|long| add(equal_sums(short, long)));
    }
}

fn x_sum(line: &[Var], digits: ValueSet, target: u64) -> Boxed {
    any_of(digits.iter().filter_map(|count| {
        let rest = line.get(1..usize::from(count)).unwrap_or_default();
        let rest_sum = Sum::new(rest.iter().copied(), target.checked_sub(count.into())?);
        (usize::from(count) <= line.len()).then(|| all_of([one_of(line[0], [count]), Box::new(rest_sum)]))
    }))
}

/// The automaton reads both ends first. Its state is then their range.
fn lockout(ends: [Var; 2], inner: &[Var], gap: Value) -> Boxed {
    let step = move |place: usize, state: u16, value: Value| match place {
        0 => Some(value),
        1 => (state.abs_diff(value) >= gap).then(|| state.min(value) * 65 + state.max(value)),
        _ => (value < state / 65 || state % 65 < value).then_some(state),
    };
    Box::new(Automaton::new(ends.into_iter().chain(inner.iter().copied()), step, |_| true))
}

/// Cells fewer steps apart than there are classes are in different classes, so the classes repeat along the line.
fn rotate_classes(line: &[Var], classes: &[ValueSet], add: Sink<'_>) {
    let mut class_of = [0u8; 65];
    for (class, number) in classes.iter().zip(0..) {
        class.iter().for_each(|digit| class_of[usize::from(digit)] = number);
    }
    let same = move |a: Value, b: Value| class_of[usize::from(a)] == class_of[usize::from(b)];
    let window = &line[..classes.len().min(line.len())];
    // Along a short line every window is checked, which deduces more; the first implies the others.
    let checked = if line.len() * classes.len() <= 400 { line } else { window };
    within(checked, classes.len() - 1).for_each(|(a, b)| add(relation(a, b, move |a, b| !same(a, b))));
    line.iter().zip(&line[window.len()..]).for_each(|(&a, &b)| add(relation(a, b, same)));
}
