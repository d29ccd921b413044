#![doc = include_str!("../docs/library.md")]

mod canonical;
#[cfg(feature = "cli")]
pub mod cli;
#[doc(hidden)]
pub mod commands;
mod examples;
pub mod model;
mod walkthrough;

pub use canonical::{Canonical, TooSymmetric, transformed};
pub use examples::{example, names as example_names};
/// The finite-domain constraint engine, for puzzles and rules of your own.
pub use gridpuzzle_engine as engine;
pub use gridpuzzle_families::{
    Cancel, Candidates, Cell, CellNameError, Clue, ClueKind, Estimate, Family, FamilyNameError, Flag, Fog, FogTrigger,
    Grid, GridBuilder, GridError, House, HouseKind, Key, KeyNameError, LayerRule, Outcome, Report, Selector, Side,
    Solution, Solver, Spot, SpotNameError, Stats, SudokuLayer, Tally, Total, Value, ValueSet, limits,
};
pub use gridpuzzle_formats::picture::Picture;
pub use gridpuzzle_formats::{
    Entry, Position, ReadError, ReadOptions, Reader, Target, WriteError, find_answer, read_answer, read_str,
    solution_json, write, write_entry,
};
pub use gridpuzzle_logic::{
    Candidate, Explainer, Explanation, FogReport, Form, Hint, Level, Link, Mistake, Profile, Rating, Snapshot, Step,
    Technique, TechniqueStats, UnknownName,
};
pub use gridpuzzle_setter::{
    Checked, Diagnosis, Difference, Difficulty, GenerateError, Generated, Generator, Minimised, OptionError, Part,
    Setter, Symmetry, Verdict, Violation,
};
pub use walkthrough::explanation_html;

/// Solves a puzzle on `processes` threads (0 and 1 mean one), stopping after `max_sols` solutions; -1 finds all.
///
/// The solutions and their order do not depend on `processes`. [`Solver`] has the other options.
///
/// ```
/// use gridpuzzle::{Family, Grid, solve};
///
/// let empty = Grid::builder(Family::Sudoku, 4, 4).build()?;
/// assert_eq!(solve(&empty, 0, -1).solutions.len(), 288);
/// # Ok::<(), gridpuzzle::GridError>(())
/// ```
pub fn solve(grid: &Grid, processes: usize, max_sols: i64) -> Report {
    Solver::new().processes(processes).max_solutions(max_sols.try_into().ok()).solve(grid)
}
