//! Where a request's random numbers start.

use super::{Generator, Random, Symmetry};
use gridpuzzle_families::Grid;
use rand::{RngCore, SeedableRng};

/// The seed, mixed with every option that says what to make. With the seed alone, an easy batch and a hard one would
/// share solution grids, which leaks between a training set and a test set. Limits on the work take no part.
pub(super) fn series(options: &Generator, blank: &Grid, symmetry: Symmetry) -> u64 {
    // Text is the same on every platform and compiler, which `Hash` does not promise.
    let mut words = vec![
        format!("{} {}x{}", options.family, blank.rows(), blank.columns()),
        format!("jigsaw {} symmetry {symmetry}", options.jigsaw),
    ];
    words.extend(options.difficulty.map(|range| format!("ratings {} {}", range.lowest, range.highest)));
    words.extend(options.technique.map(|technique| technique.to_string()));
    words.extend(options.clues.iter().map(|count| format!("givens {} {}", count.start(), count.end())));
    words.extend(blank.clues().iter().map(ToString::to_string));
    words.extend(blank.cells().filter_map(|cell| Some(format!("{cell}={}", blank.given(cell)?))));
    let mix = |state: u64, byte: u8| Random::seed_from_u64(state).next_u64() ^ u64::from(byte);
    words.join("\n").bytes().fold(options.seed, mix)
}

#[cfg(test)]
mod tests {
    use crate::{Difficulty, Generator, Symmetry};
    use gridpuzzle_families::Family;
    use gridpuzzle_logic::{Level, Technique};
    use std::collections::HashSet;

    fn sudoku() -> Generator {
        Generator::new(Family::Sudoku).seed(1)
    }

    #[test]
    fn requests_that_differ_share_no_solution_grid() {
        let requests = [
            sudoku(),
            sudoku().difficulty(Level::Easy.into()),
            sudoku().difficulty(Level::Medium.into()),
            sudoku().difficulty(Level::Hard.into()),
            sudoku().difficulty(Difficulty::ANY),
            sudoku().technique(Technique::NakedSingle),
            sudoku().symmetry(Symmetry::None),
            sudoku().seed(2),
            Generator::new(Family::KillerSudoku).seed(1),
        ];
        let puzzles = requests.iter().flat_map(|request| request.batch(10).unwrap());
        let solutions: HashSet<_> = puzzles.map(|puzzle| puzzle.solution).collect();
        assert_eq!(solutions.len(), 10 * requests.len());
    }

    #[test]
    fn spelling_out_a_default_or_allowing_more_work_changes_nothing() {
        let spelt_out = sudoku().size(9, 9).symmetry(Symmetry::Rotate180).effort(3);
        assert_eq!(spelt_out.batch(3), sudoku().batch(3));
    }
}
