//! The classic 9x9 Sudoku kernel: solves, counts and proves uniqueness with vector instructions.
//!
//! The instructions are chosen at run time. Every backend walks the same tree, so the solutions, their order and the
//! number of guesses do not depend on the processor.
//!
//! ```
//! use gridpuzzle_kernel::{Start, search};
//!
//! let tally = search(Start::Givens(&[0; 81]), 2, &mut || true, None);
//! assert_eq!((tally.solutions, tally.complete), (2, false));
//! ```

mod board;
mod branch;
mod lanes;
mod propagate;
#[cfg(test)]
mod tests;
mod tree;

/// A grid in reading order: 0 is a blank, 1 to 9 a digit.
pub type Digits = [u8; 81];

/// Candidates in reading order: bit `d - 1` is set where digit `d` is allowed.
pub type Marks = [u16; 81];

/// The puzzle to search.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// Given digits. A value above 9 fits no cell, so it leaves no solution.
    Givens(&'a Digits),
    /// Pencil marks. Bits above the ninth are ignored.
    Marks(&'a Marks),
}

/// What a search found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The solutions found, at most the limit.
    pub solutions: u64,
    /// The two-way choices made. Counting can need fewer than listing.
    pub guesses: u64,
    /// Whether the whole tree was searched, which makes `solutions` the exact count.
    pub complete: bool,
}

/// Searches until the tree is exhausted, `limit` solutions are found, or either callback returns `false`.
///
/// `keep_going` is polled every few thousand guesses. Without `on_solution` the solutions are only counted.
/// Clashing givens or an empty mark give a complete search with no solution. Nothing is allocated.
pub fn search(
    start: Start,
    limit: u64,
    keep_going: &mut dyn FnMut() -> bool,
    on_solution: Option<&mut dyn FnMut(&Digits) -> bool>,
) -> Tally {
    lanes::run_fastest(tree::Search::new(limit, keep_going, on_solution), start)
}
