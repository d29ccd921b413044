//! What the methods that work from a genre's description share.
//!
//! They make a random puzzle that has a solution, and then roll again round a place where it has another, until there
//! is none. That is Moser and Tardos's resampling. It works because most ambiguity in a pencil puzzle is local.

use super::judge::Judge;
use super::{GenerateError, Random};
use gridpuzzle_engine::{Answer, Budget, Incremental, Int, Lit, Search};
use gridpuzzle_families::{Cell, Grid, Key, Outcome, Solution, Solver, Value};
use gridpuzzle_model::constraint::{all_of, implies};
use gridpuzzle_model::{Constraint, Lowered, Role, Spec};
use rand::{Rng, RngCore, seq::IndexedRandom};

/// A wish is dropped if granting it takes more dead ends than this.
const CONFLICTS_A_WISH: u64 = 40;
/// An attempt ends after this many rolls for each cell.
const ROLLS_A_CELL: usize = 3;

/// A random puzzle that has a solution.
pub(super) trait Resample {
    fn grid(&self) -> Grid;

    /// Chooses afresh all that lies in some cells.
    fn resample(&mut self, is_inside: &dyn Fn(Cell) -> bool, random: &mut Random);
}

/// Whether a cell lies in a small square round a place.
pub(super) fn window(centre: Cell, random: &mut Random) -> impl Fn(Cell) -> bool + use<> {
    let radius = random.random_range(1..=2);
    move |cell| cell.row.abs_diff(centre.row) <= radius && cell.column.abs_diff(centre.column) <= radius
}

/// Rolls until the puzzle has one solution, unless that takes too long.
pub(super) fn make_unique(
    puzzle: &mut impl Resample,
    judge: &mut Judge,
    random: &mut Random,
) -> Result<Option<(Grid, Solution)>, GenerateError> {
    let cells: Vec<Cell> = puzzle.grid().cells().collect();
    for _ in 0..ROLLS_A_CELL * cells.len() {
        let grid = puzzle.grid();
        let mut report = judge.prove(&grid)?;
        let places = match &report.solutions[..] {
            [_] if report.outcome == Outcome::Unique => return Ok(report.solutions.pop().map(|only| (grid, only))),
            [first, second] => differences(&grid.keys(), first.values(), second.values()),
            _ => cells.clone(),
        };
        let Some(&centre) = places.choose(random) else { break };
        puzzle.resample(&window(centre, random), random);
    }
    Ok(None)
}

fn differences(keys: &[Key], first: &[Value], second: &[Value]) -> Vec<Cell> {
    (0..keys.len()).filter(|&at| first[at] != second[at]).map(|at| keys[at].cell()).collect()
}

/// The solution of a puzzle that has been proved to have just one.
pub(super) fn only_solution(grid: &Grid) -> Solution {
    Solver::new().max_solutions(Some(1)).solve(grid).solutions.pop().expect("a draft has a solution")
}

/// Makes some statements hold only if a new literal does, and returns that.
pub(super) fn switched(spec: &mut Spec, state: impl FnOnce(&mut Spec)) -> gridpuzzle_model::Lit {
    let first = spec.statements().len();
    state(spec);
    let statements = spec.split_off(first).into_iter().map(|statement| Constraint::from_primitive(statement.primitive));
    let switch = spec.variable(0..=1, Role::Auxiliary).into();
    spec.imply().that(implies(switch, all_of(statements)));
    switch
}

/// A model, and a solution of it that grants as many wishes as it can, the earlier ones first.
pub(super) struct Wishes {
    solver: Incremental,
    variables: Vec<Int>,
    budget: Budget,
    granted: Vec<Lit>,
    /// The engine's values. It obeys all that has been granted.
    solution: Vec<Value>,
}

impl Wishes {
    /// `None` if the time runs out, or the model is too hard to solve. It is an error if there is no solution.
    pub fn new(lowered: Lowered, judge: &Judge, random: &mut Random) -> Result<Option<Self>, GenerateError> {
        let (model, variables) = lowered.into_parts();
        let solver = Search::new().seed(Some(random.next_u64())).incremental(model);
        let mut solver = solver.map_err(|error| GenerateError::Impossible(error.to_string()))?;
        let solution = match solver.solve(&[], &judge.budget_to_fill()) {
            Answer::Satisfiable(solution) => solution,
            Answer::Unsatisfiable(_) => return Err(GenerateError::no_grid()),
            Answer::Interrupted => return Ok(None),
        };
        let budget = judge.budget_to_fill().max_conflicts(Some(CONFLICTS_A_WISH));
        Ok(Some(Self { solver, variables, budget, granted: Vec::new(), solution }))
    }

    /// Starts again from some wishes that the present solution obeys.
    pub fn keep_only(&mut self, granted: impl IntoIterator<Item = Lit>) {
        self.granted = granted.into_iter().collect();
    }

    /// Grants a wish that the present solution obeys.
    pub fn keep(&mut self, wish: Lit) {
        self.granted.push(wish);
    }

    /// Takes back the last few wishes that were granted.
    pub fn take_back(&mut self, count: usize) {
        self.granted.truncate(self.granted.len() - count);
    }

    /// Grants a wish if some solution obeys it and all the earlier ones.
    pub fn grant(&mut self, wish: Lit) -> bool {
        self.granted.push(wish);
        let Answer::Satisfiable(solution) = self.solver.solve(&self.granted, &self.budget) else {
            self.granted.pop();
            return false;
        };
        self.solution = solution;
        true
    }

    /// The value of one of the description's variables in the present solution.
    pub fn value(&self, variable: usize) -> i64 {
        self.variables[variable].value(&self.solution)
    }
}
