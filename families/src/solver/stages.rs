//! Searching in two stages: a cheap try that settles most puzzles, then the engine with the whole description.

use super::{Report, Solver, Visitor};
use crate::describe::Implied;
use crate::{ClueKind, Grid, Value};
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

/// The short cuts that are tried before the engine searches a whole description. They change the time that a search
/// takes and the order of its solutions, never which solutions there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FastPaths {
    /// Classic 9x9 Sudokus go to the vector kernel.
    pub kernel: bool,
    /// Numbered paths start on bit boards.
    pub bit_boards: bool,
    /// The bit boards have stalled after this much work, and a 64th more for each solution.
    pub board_work: u64,
    /// With this many solutions the bit boards go on to the end, so that the solutions need not all be remembered.
    pub many_solutions: u64,
    /// The boards count far faster than the engine, so once that has found many solutions they get this many times
    /// their work again.
    pub second_chance: u64,
    /// A puzzle of small cages first gets this many dead ends without its innies and outies.
    pub first_try: Option<u64>,
    /// A large square with hardly any givens is first tried with shifted rows.
    pub cyclic_guess: bool,
}

impl Default for FastPaths {
    fn default() -> Self {
        Self {
            kernel: true,
            bit_boards: true,
            // About ten milliseconds.
            board_work: 1 << 21,
            many_solutions: 1024,
            second_chance: 256,
            // About as long as working out the innies and outies would take.
            first_try: Some(24),
            cyclic_guess: true,
        }
    }
}

impl FastPaths {
    /// Every puzzle is solved from its description alone.
    pub fn none() -> Self {
        Self { kernel: false, bit_boards: false, first_try: None, cyclic_guess: false, ..Self::default() }
    }
}

/// Whether the puzzle is made of cages of three cells or fewer on average. Those seldom need their innies and outies,
/// which are most of the work of building the model.
fn has_small_cages(grid: &Grid) -> bool {
    use ClueKind::{AnyOperation, Cage, Difference, Product, Quotient, Sum};
    let mut kinds = grid.clues().iter().map(|clue| &clue.kind);
    grid.family().is_latin()
        && grid.clues().iter().map(|clue| clue.cells.len()).sum::<usize>() <= 3 * grid.clues().len()
        && kinds.clone().any(|kind| matches!(kind, Cage(Some(_)) | Sum(_)))
        && kinds
            .all(|kind| matches!(kind, Cage(_) | Sum(_) | Product(_) | Difference(_) | Quotient(_) | AnyOperation(_)))
}

impl Solver {
    pub(super) fn visit_model(&self, grid: &Grid, visit: Visitor<'_>) -> Report {
        let may_guess = self.fast_paths.cyclic_guess && self.seed.is_none() && self.limit() > 0;
        let guessed = if may_guess { super::cyclic::solutions(grid) } else { Vec::new() };
        if !guessed.is_empty() {
            return self.visit_guessed(grid, guessed, visit);
        }
        let Some(first_try) = self.first_try(grid) else { return self.visit_with(Implied::Included, grid, visit) };
        let mut known = Vec::new();
        let mut flow = Continue(());
        let first = first_try.visit_with(Implied::LeftOut, grid, &mut |values| {
            known.push(values.to_vec());
            flow = visit(values);
            flow
        });
        if flow.is_break() || self.is_answered_by(&first) { first } else { self.visit_rest(grid, known, &first, visit) }
    }

    fn visit_guessed(&self, grid: &Grid, guessed: Vec<Vec<Value>>, visit: Visitor<'_>) -> Report {
        let so_far = |count| Report::new(count, false, false, Default::default());
        for (values, count) in guessed.iter().zip(1..) {
            if visit(values).is_break() || count == self.limit() {
                return so_far(count);
            }
        }
        let earlier = so_far(guessed.len() as u64);
        self.visit_rest(grid, guessed, &earlier, visit)
    }

    pub(super) fn count_model(&self, grid: &Grid) -> Report {
        let Some(first_try) = self.first_try(grid) else { return self.count_with(Implied::Included, grid) };
        let first = first_try.count_with(Implied::LeftOut, grid);
        match self.is_answered_by(&first) {
            true => first,
            false => self.after(&first).count_with(Implied::Included, grid).following(&first),
        }
    }

    /// Hands out the solutions that an earlier stage has not.
    pub(super) fn visit_rest(
        &self,
        grid: &Grid,
        known: Vec<Vec<Value>>,
        earlier: &Report,
        visit: Visitor<'_>,
    ) -> Report {
        let known: HashSet<Vec<Value>> = known.into_iter().collect();
        let mut count = earlier.count;
        let mut visit_new = |values: &[Value]| -> ControlFlow<()> {
            if known.contains(values) {
                return Continue(());
            }
            count += 1;
            visit(values)?;
            if count == self.limit() { Break(()) } else { Continue(()) }
        };
        let rest = self.after(earlier).visit_with(Implied::Included, grid, &mut visit_new);
        rest.following(&Report { count, ..earlier.clone() })
    }

    /// The same options, with the dead ends that are left.
    pub(super) fn after(&self, spent: &Report) -> Self {
        let left = self.budget.conflict_limit().map(|most| most.saturating_sub(spent.stats.conflicts));
        self.clone().budget(self.budget.clone().max_conflicts(left))
    }

    /// Enough to tell a verdict. Its first solutions are the same whatever the limit, and so the order is.
    fn first_try(&self, grid: &Grid) -> Option<Self> {
        let conflicts = self.fast_paths.first_try.filter(|_| has_small_cages(grid))?;
        let conflicts = self.budget.conflict_limit().map_or(conflicts, |most| most.min(conflicts));
        Some(self.clone().processes(1).max_solutions(Some(self.limit().min(2))).max_conflicts(conflicts))
    }

    pub(super) fn is_answered_by(&self, report: &Report) -> bool {
        report.complete || report.count == self.limit()
    }
}
