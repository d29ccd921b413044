//! From a puzzle to an engine model. Its first variables are the grid's keys, in order.

mod clues;
mod implied_sums;
mod narrower;
mod patience;
mod queens;
mod slitherlink;

pub use narrower::Narrower;

use crate::geometry::SIDE_STEPS;
use crate::{Cell, ClueKind, Family, Grid, Value};
use gridpuzzle_engine::rules::{AtMostOnce, Combination, ConsecutiveAdjacency, Ineq, Relation, Uneq};
use gridpuzzle_engine::{Model, Rule, Var};
use patience::Patience;

/// Whether a model has the rules that follow from the others: innies, outies and queens' patterns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Implied {
    Included,
    LeftOut,
}

/// Whether the puzzle is made of cages of three cells or fewer on average. Those seldom need their innies and outies,
/// which are most of the work of building the model.
pub(crate) fn has_small_cages(grid: &Grid) -> bool {
    use ClueKind::{AnyOperation, Cage, Difference, Product, Quotient, Sum};
    let mut kinds = grid.clues().iter().map(|clue| &clue.kind);
    grid.family().is_latin()
        && grid.clues().iter().map(|clue| clue.cells.len()).sum::<usize>() <= 3 * grid.clues().len()
        && kinds.clone().any(|kind| matches!(kind, Cage(Some(_)) | Sum(_)))
        && kinds
            .all(|kind| matches!(kind, Cage(_) | Sum(_) | Product(_) | Difference(_) | Quotient(_) | AnyOperation(_)))
}

/// `None` if `keep_going`, which is asked only for a large puzzle, says no.
pub(crate) fn build(grid: &Grid, implied: Implied, keep_going: &dyn Fn() -> bool) -> Option<Model> {
    match grid.family() {
        Family::Slitherlink => Some(slitherlink::build(grid)),
        Family::Hidato | Family::Numbrix => Some(path(grid)),
        _ => digits(grid, implied, Patience::new(grid.digits().len(), keep_going)),
    }
}

/// A grid with a variable for each of its cells.
struct Board<'a> {
    grid: &'a Grid,
    /// By place in the rectangle.
    variables: Vec<Option<Var>>,
}

impl<'a> Board<'a> {
    fn new(grid: &'a Grid, mut variable: impl FnMut(Cell) -> Var) -> Self {
        let mut variables = vec![None; grid.rows() * grid.columns()];
        grid.cells().for_each(|cell| variables[grid.index(cell)] = Some(variable(cell)));
        Self { grid, variables }
    }

    /// Variables over the grid's digits, in a new model.
    fn of_digits(grid: &'a Grid, given: impl Fn(Cell) -> Option<Value>) -> (Self, Model) {
        let digits = grid.digits();
        let (lowest, highest) = (digits.min().unwrap_or(1), digits.max().unwrap_or(1));
        let mut model = Model::new(lowest.min(1));
        let board = Self::new(grid, |cell| {
            let variable = model.variable(given(cell).map_or(lowest..=highest, |value| value..=value));
            if digits.len() <= usize::from(highest - lowest) {
                model.restrict(variable, digits.iter());
            }
            variable
        });
        (board, model)
    }

    fn var(&self, cell: Cell) -> Var {
        self.variables[self.grid.index(cell)].expect("a grid's clues name only its own cells")
    }

    fn vars<'c>(&'c self, cells: &'c [Cell]) -> impl Iterator<Item = Var> + Clone + 'c {
        cells.iter().map(|&cell| self.var(cell))
    }

    fn add_distinct(&self, cells: &[Cell], model: &mut Model) {
        match *cells {
            [a, b] if model.must_differ(self.var(a), self.var(b)) => {}
            [a, b] => model.add(Uneq::new(self.var(a), self.var(b))),
            _ => model.add(AtMostOnce::new(self.vars(cells))),
        }
    }
}

fn path(grid: &Grid) -> Model {
    let (mut model, last) = (Model::new(1), grid.max_value());
    let board = Board::new(grid, |cell| model.variable(grid.given(cell).map_or(1..=last, |value| value..=value)));
    let adjacent = grid.pairs(grid.neighbour_steps()).map(|[a, b]| (board.var(a).index(), board.var(b).index()));
    model.add(ConsecutiveAdjacency::new(board.variables.iter().flatten().copied(), adjacent));
    model
}

fn digits(grid: &Grid, implied: Implied, mut patience: Patience<'_>) -> Option<Model> {
    let (board, mut model) = Board::of_digits(grid, |cell| grid.given(cell));
    let houses = grid.family_houses();
    houses.iter().for_each(|house| board.add_distinct(&house.cells, &mut model));
    if grid.family() == Family::ColouredSudoku {
        add_colours(&board, &mut model);
    }
    let post_rules = |clue, model: &mut Model, patience: &mut Patience<'_>| {
        board.rules(clue, &mut |rule| {
            if patience.allows(rule.scope().len()) {
                model.add_boxed(rule);
            }
        });
    };
    // Tables and sums are built tighter once it is known what cells can hold and which of them differ.
    for clue in grid.clues() {
        match clue.kind {
            ClueKind::Allowed(values) => board.vars(&clue.cells).for_each(|cell| model.restrict(cell, values.iter())),
            ClueKind::Cage(Some(_)) | ClueKind::Renban => post_rules(clue, &mut model, &mut patience),
            _ => {
                for group in grid.distinct_groups(clue).iter().take_while(|group| patience.allows(group.len())) {
                    board.add_distinct(group, &mut model);
                }
            }
        }
        if patience.has_run_out {
            return None;
        }
        if clue.kind == ClueKind::Windoku {
            grid.implied_windows().iter().for_each(|window| board.add_distinct(window, &mut model));
        }
    }
    for clue in grid
        .clues()
        .iter()
        .filter(|clue| !matches!(clue.kind, ClueKind::Allowed(_) | ClueKind::Cage(_) | ClueKind::Renban))
    {
        post_rules(clue, &mut model, &mut patience);
        if patience.has_run_out {
            return None;
        }
    }
    if implied == Implied::Included && grid.digits().len() == grid.side() {
        implied_sums::add(&board, &houses, &mut model);
        if grid.family() == Family::PandiagonalLatinSquare {
            queens::add_patterns(&board, &mut model);
        }
    }
    Some(model)
}

/// Side neighbours differ in colour, and the one whose colour comes first holds the larger number.
fn add_colours(board: &Board<'_>, model: &mut Model) {
    let (grid, count) = (board.grid, board.grid.colours().len() as Value);
    let colours =
        Board::new(grid, |cell| model.variable(grid.given_colour(cell).map_or(1..=count, |colour| colour..=colour)));
    for [a, b] in grid.pairs(&SIDE_STEPS) {
        let outranks = |a, b| -> Box<dyn Rule> {
            let larger = Relation::new(board.var(a), board.var(b), |a, b| a > b);
            Box::new(Combination::all_of(vec![Box::new(Ineq::new(colours.var(a), colours.var(b))), Box::new(larger)]))
        };
        model.add(Combination::any_of(vec![outranks(a, b), outranks(b, a)]));
    }
}
