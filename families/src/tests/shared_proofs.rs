//! Threads that share the kernel's proof must give what one thread gives.

use crate::{Outcome, Solver};
use gridpuzzle_kernel::{Marks, Start, Tally, search};

/// Enough for the kernel to poll, which is when threads can take over.
const MANY_GUESSES: u64 = 4096;

fn alone(marks: &Marks) -> (Tally, Vec<[u8; 81]>) {
    let mut solutions = Vec::new();
    let mut keep = |digits: &[u8; 81]| {
        solutions.push(*digits);
        true
    };
    let tally = search(Start::Marks(marks), 3, &mut || true, Some(&mut keep));
    (tally, solutions)
}

/// Adds marks to a full grid, `stride` apart, while it stays unique. Once that is slow, it gives the puzzle, the same
/// with each of a few cells denied its digit, and the last try that had further solutions.
fn slow_puzzles(stride: usize) -> Vec<Marks> {
    let solution = alone(&[0x1FF; 81]).1[0].map(|digit| 1 << (digit - 1));
    let mut marks: Marks = solution;
    let mut ambiguous = marks;
    for place in (0..729).map(|step| step * stride % 729) {
        let mut wider = marks;
        wider[place / 9] |= 1 << (place % 9);
        let (tally, _) = alone(&wider);
        if tally.solutions > 1 {
            ambiguous = wider;
            continue;
        }
        marks = wider;
        if tally.guesses > 6 * MANY_GUESSES {
            break;
        }
    }
    let denied = |cell: usize| {
        let mut narrower = marks;
        narrower[cell] &= !solution[cell];
        narrower
    };
    [marks, ambiguous].into_iter().chain([8, 40, 72].map(denied)).collect()
}

#[test]
fn a_shared_proof_has_the_solutions_of_one_thread() {
    let solver = Solver::new().processes(2).max_solutions(Some(3));
    let mut slow_outcomes = Vec::new();
    // Few strides give a slow puzzle.
    for marks in [2, 79, 167, 409].into_iter().flat_map(slow_puzzles) {
        let (tally, expected) = alone(&marks);
        for after_guesses in [0, MANY_GUESSES] {
            let mut solutions = Vec::new();
            let report = solver.visit_with_threads(&marks, after_guesses, &mut |digits| {
                solutions.push(*digits);
                true
            });
            assert_eq!(solutions, expected);
            assert_eq!((report.count, report.complete), (tally.solutions, tally.complete));
            slow_outcomes.extend((tally.guesses > MANY_GUESSES).then_some(report.outcome));
        }
    }
    for outcome in [Outcome::Unsatisfiable, Outcome::Unique, Outcome::Multiple] {
        assert!(slow_outcomes.contains(&outcome), "no slow puzzle was {outcome:?}");
    }
}
