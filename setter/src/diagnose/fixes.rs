//! The givens that would each make a solution unique.

use crate::part::{has_spare_givens, hidden_form};
use crate::{Difference, Part, Setter};
use gridpuzzle_families::genre::{Arrow, Direction, Givens};
use gridpuzzle_families::{Budget, Cell, Grid, Key, Outcome, Solution, Solver, Value};
use gridpuzzle_model::{Primitive, Spec, Var};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

/// A given that could be printed: the key that it is printed at, and its value.
type Given = (Key, Value);

/// How to tell which givens agree with a solution.
enum Reading {
    /// Givens are the values of these keys.
    Answers(Vec<Key>),
    /// These givens agree if their statements hold of the numbers of these keys. The others need a search.
    Statements(Vec<(Given, Vec<Primitive>)>, Vec<Key>),
}

impl Reading {
    fn new(grid: &Grid, possible: &[Given]) -> Self {
        if grid.givens_are_answers() {
            return Self::Answers(grid.keys());
        }
        let lattice = grid.lattice();
        let mut base = grid.spec();
        base.retain(|_| false);
        let statements = |&given: &Given| {
            let (Key::Cell(cell), value) = given else { return None };
            let first = base.statements().len();
            grid.state_given(&lattice, cell, value, &mut base);
            Some((given, plain_statements(&base, first)?))
        };
        let lone = possible.iter().filter(|_| grid.has_lone_clues());
        Self::Statements(lone.filter_map(statements).collect(), grid.keys())
    }

    fn agreeing(&self, grid: &Grid, solution: &[Value]) -> Vec<Given> {
        match self {
            Self::Answers(keys) => keys.iter().copied().zip(solution.iter().copied()).collect(),
            Self::Statements(givens, keys) => {
                let number = |variable: Var| grid.number(keys[variable.index()], solution[variable.index()]);
                let agreeing = givens.iter().filter(|(_, statements)| statements.iter().all(|it| it.holds(&number)));
                agreeing.map(|&(given, _)| given).collect()
            }
        }
    }

    fn covers(&self, given: Given) -> bool {
        match self {
            Self::Answers(_) => true,
            Self::Statements(givens, _) => givens.binary_search_by_key(&given, |&(given, _)| given).is_ok(),
        }
    }
}

/// The statements from the `first` on, unless one has an auxiliary variable.
fn plain_statements(spec: &Spec, first: usize) -> Option<Vec<Primitive>> {
    let is_plain = |primitive: &Primitive| primitive.scope().iter().all(|it| it.index() < spec.answer_len());
    spec.statements()[first..].iter().map(|statement| Some(statement.primitive.clone()).filter(is_plain)).collect()
}

/// For each given, the one solution known to agree with it, or none once two do.
struct Witnesses<'a> {
    grid: &'a Grid,
    reading: Reading,
    only: HashMap<Given, Option<Rc<[Value]>>>,
}

impl Witnesses<'_> {
    fn note(&mut self, solution: &Solution) -> ControlFlow<()> {
        let values: Rc<[Value]> = solution.values().into();
        for given in self.reading.agreeing(self.grid, &values) {
            let witness = self.only.entry(given).or_insert_with(|| Some(Rc::clone(&values)));
            witness.take_if(|known| *known != values);
        }
        ControlFlow::Continue(())
    }
}

/// In rising order. Clues that act together could be changed in endless ways, so those are tried only where a number
/// is hidden or two solutions differ, and with numbers no larger than the puzzle has.
fn possible_clues(grid: &Grid, differences: &[Difference]) -> Vec<Given> {
    let is_open = |&cell: &Cell| grid.given(cell).is_none_or(|value| Some(value) == hidden_form(grid));
    let differs = |cell: Cell| differences.iter().any(|difference| difference.key == Key::Cell(cell));
    let numbers =
        grid.printed_cells().map(|(_, value)| value).filter(|&value| grid.kind_of_givens().name(value).is_none());
    let largest = numbers.fold(grid.rows().max(grid.columns()) as Value, Value::max);
    let mut possible = Vec::new();
    for cell in grid.cells().filter(is_open) {
        let values = match *grid.kind_of_givens() {
            _ if grid.has_lone_clues() => grid.clue_values(cell),
            // A new clue of such a genre would change the unknowns.
            _ if grid.given(cell).is_none() && (grid.genre().clue.is_some() || !has_spare_givens(grid)) => continue,
            _ if grid.given(cell).is_none() && !differs(cell) => continue,
            Givens::Numbers { low, high, .. } => (low..=high.min(largest)).collect(),
            Givens::Arrows => arrows(largest),
            Givens::None | Givens::Answers | Givens::Symbols(_) | Givens::Lists => grid.clue_values(cell),
        };
        possible.extend(values.into_iter().map(|value| (Key::Cell(cell), value)));
    }
    possible
}

fn arrows(largest: Value) -> Vec<Value> {
    let counts = |direction| (0..=largest).filter_map(move |count| Arrow { direction, count: Some(count) }.pack());
    Direction::ALL.into_iter().flat_map(counts).collect()
}

/// The marks of one number that would each make the solution unique.
fn marks(grid: &Grid, solver: &Solver, budget: &Budget) -> Vec<Part> {
    let open = grid.spots().into_iter().filter(|&spot| grid.mark(spot).is_none());
    let possible = open.flat_map(|spot| grid.mark_values().map(move |number| Part::mark(grid, spot, &[number])));
    let is_fix = |part: &Part| {
        part.write(grid, grid.to_builder()).build().is_ok_and(|fixed| solver.count(&fixed).outcome == Outcome::Unique)
    };
    possible.take_while(|_| !budget.has_expired()).filter(is_fix).collect()
}

/// The values that some solution has where the puzzle could print them.
fn possible_answers(grid: &Grid, witnesses: &Witnesses, unlisted: Option<Solver>) -> Vec<Given> {
    let mut possible: Vec<Given> = match unlisted {
        None => witnesses.only.keys().copied().collect(),
        Some(solver) => {
            let candidates = grid.keys().into_iter().zip(solver.candidates(grid).values);
            candidates.flat_map(|(key, values)| values.into_iter().map(move |value| (key, value))).collect()
        }
    };
    possible.retain(|&(key, _)| !key.is_segment() && grid.printed(key).is_none());
    possible.sort_unstable();
    possible
}

pub(super) fn find(setter: &Setter, grid: &Grid, differences: &[Difference], budget: &Budget) -> Vec<Part> {
    let solver = |most| setter.solver(budget, most);
    let mut possible = if grid.givens_are_answers() { Vec::new() } else { possible_clues(grid, differences) };
    let mut witnesses = Witnesses { grid, reading: Reading::new(grid, &possible), only: HashMap::new() };
    let is_listed = solver(setter.solutions_listed).for_each(grid, |solution| witnesses.note(solution)).complete;
    if grid.givens_are_answers() {
        possible = possible_answers(grid, &witnesses, (!is_listed).then(|| solver(2)));
    }
    let mut fixes = Vec::new();
    for ((key, value), seed) in possible.into_iter().zip(0..) {
        let Some(part) = Part::printed(grid, key, value) else { continue };
        let is_fix = match witnesses.only.get(&(key, value)) {
            Some(None) => false,
            witness if is_listed && witnesses.reading.covers((key, value)) => witness.is_some(),
            _ if budget.has_expired() => false,
            // Random solutions settle many other givens on the way.
            _ => part.write(grid, grid.to_builder()).build().is_ok_and(|fixed| {
                let report = solver(2).seed(seed).for_each(&fixed, |solution| witnesses.note(solution));
                report.complete && report.count == 1
            }),
        };
        fixes.extend(is_fix.then_some(part));
    }
    fixes.extend(marks(grid, &solver(2), budget));
    fixes
}
