use super::brute::puzzles;
use crate::{Part, Setter, Verdict};
use gridpuzzle_families::{Cancel, Cell, Clue, ClueKind, Family, Grid, Outcome, Solver, Value};
use rand::{Rng, seq::IndexedRandom};
use std::collections::BTreeSet;

/// The grid with only the parts that `keeps` accepts. A Kakuro's runs differ whatever it says.
fn with(grid: &Grid, keeps: impl Fn(&Part) -> bool) -> Grid {
    let blanks = grid.cells().filter(|&cell| grid.given(cell).is_some_and(|value| !keeps(&Part::Given(cell, value))));
    let rules =
        grid.clues().iter().enumerate().filter_map(|(index, clue)| match keeps(&Part::Rule(index, clue.clone())) {
            true => Some(clue.clone()),
            false => (grid.family() == Family::Kakuro).then(|| Clue::new(ClueKind::Cage(None), clue.cells.clone())),
        });
    blanks.fold(grid.to_builder().without_clues(), |builder, cell| builder.blank(cell)).clues(rules).build().unwrap()
}

#[test]
fn counts_and_candidates_agree_with_brute_force() {
    for (world, grid, _) in puzzles() {
        let solutions = world.solutions(&grid);
        let (count, candidates) = (Solver::new().count(&grid), Solver::new().candidates(&grid));
        assert_eq!(
            (count.count, count.complete, candidates.complete),
            (solutions.len() as u64, true, true),
            "{grid:?}"
        );
        let values = |key: usize| Vec::from_iter(solutions.iter().map(|values| values[key]).collect::<BTreeSet<_>>());
        assert_eq!(candidates.values, (0..grid.keys().len()).map(values).collect::<Vec<_>>(), "{grid:?}");
    }
}

#[test]
fn a_clash_has_no_solution_and_no_spare_part() {
    for (world, grid, _) in puzzles().filter(|(world, grid, _)| world.solutions(grid).is_empty()) {
        let diagnosis = Setter::new().diagnose(&grid);
        let clash = &diagnosis.clash;
        assert_eq!((diagnosis.outcome, diagnosis.complete), (Outcome::Unsatisfiable, true));
        assert!(world.solutions(&with(&grid, |part| clash.contains(part))).is_empty(), "{grid:?}");
        for spare in clash {
            let rest = with(&grid, |part| part != spare && clash.contains(part));
            assert!(!world.solutions(&rest).is_empty(), "{spare} in {grid:?}");
        }
    }
}

#[test]
fn the_fixes_are_the_givens_that_one_solution_has() {
    for (world, grid, _) in puzzles().filter(|(world, grid, _)| world.solutions(grid).len() > 1) {
        let solutions = world.solutions(&grid);
        let diagnosis = Setter::new().diagnose(&grid);
        let mut listing_few = Setter::new();
        listing_few.solutions_listed = 3;
        assert_eq!(listing_few.diagnose(&grid), diagnosis);
        let givens = grid.cells().flat_map(|cell| (0..=grid.max_value().max(4)).map(move |value| (cell, value)));
        let fixes =
            givens.filter(|&(cell, value)| solutions.iter().filter(|one| world.shown(one, cell) == value).count() == 1);
        assert_eq!(
            diagnosis.fixes,
            fixes.map(|(cell, value)| Part::Given(cell, value)).collect::<Vec<_>>(),
            "{grid:?}"
        );
        let [first, second] = [0, 1].map(|index| diagnosis.solutions[index].values());
        assert!(first != second && solutions.contains(&first) && solutions.contains(&second));
        assert_eq!(diagnosis.differences.len(), first.iter().zip(second).filter(|(a, b)| a != b).count());
    }
}

#[test]
fn minimising_keeps_the_solution_and_leaves_no_spare_part() {
    for (world, grid, _) in puzzles() {
        let (solutions, minimised) = (world.solutions(&grid), Setter::new().minimise(&grid));
        if solutions.len() != 1 {
            assert_eq!((&minimised.grid, minimised.removed.len()), (&grid, 0));
            continue;
        }
        let spare = |grid: &Grid| -> Vec<Part> {
            let is_spare = |gone: &Part| world.solutions(&with(grid, |part| part != gone)).len() == 1;
            Part::all(grid).into_iter().filter(is_spare).collect()
        };
        assert_eq!(minimised.redundant, spare(&grid), "{grid:?}");
        assert_eq!(minimised.grid, with(&grid, |part| !minimised.removed.contains(part)));
        assert_eq!((world.solutions(&minimised.grid), spare(&minimised.grid)), (solutions, vec![]), "{grid:?}");
    }
}

#[test]
fn checking_agrees_with_brute_force() {
    let mut seen = std::collections::HashSet::new();
    for (world, grid, mut random) in puzzles() {
        let solutions = world.solutions(&grid);
        for blanks in [0.0, 0.0, 0.0, 0.2, 0.7, 0.9] {
            let filling = solutions.choose(&mut random).copied().filter(|_| random.random_ratio(2, 3));
            let filling = filling.unwrap_or_else(|| world.fillings.choose(&mut random).unwrap());
            let mut answer: Vec<Option<Value>> =
                filling.iter().map(|&value| (!random.random_bool(blanks)).then_some(value)).collect();
            if random.random_ratio(1, 3) {
                answer[random.random_range(0..filling.len())] = filling.choose(&mut random).copied();
            }
            let fits = solutions
                .iter()
                .any(|one| one.iter().zip(&answer).all(|(&value, own)| own.is_none_or(|own| own == value)));
            let checked = Setter::new().check(&grid, &answer);
            let allowed: &[Verdict] = match (fits, checked.blanks) {
                (true, 0) => &[Verdict::Correct],
                (true, _) => &[Verdict::Completable],
                (false, 0) => &[Verdict::Wrong],
                (false, _) => &[Verdict::Wrong, Verdict::DeadEnd],
            };
            assert!(allowed.contains(&checked.verdict), "{checked:?} for {answer:?} in {grid:?}");
            assert_eq!(checked.verdict == Verdict::Wrong, !checked.violations.is_empty());
            seen.insert(checked.verdict);
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn threads_change_nothing() {
    let (one, three) = (Setter::new(), Setter::new().processes(3));
    for (_, grid, _) in puzzles().step_by(11) {
        assert_eq!((one.diagnose(&grid), one.minimise(&grid)), (three.diagnose(&grid), three.minimise(&grid)));
    }
}

#[test]
fn a_dot_that_is_left_out_of_a_clash_does_not_become_a_missing_dot() {
    let cells = [0, 1, 2].map(|column| Cell::new(0, column));
    let givens = cells
        .iter()
        .zip(1..)
        .fold(Grid::builder(Family::LatinSquare, 6, 6), |builder, (&cell, value)| builder.given(cell, value));
    let builder =
        givens.clue(Clue::new(ClueKind::WhiteDot(1), [cells[0], cells[1]])).clue(ClueKind::NegativeWhiteDot(1));
    let clash = Setter::new().diagnose(&builder.build().unwrap()).clash;
    assert_eq!(
        clash,
        [Part::Given(cells[1], 2), Part::Given(cells[2], 3), Part::Rule(1, ClueKind::NegativeWhiteDot(1).into())]
    );
}

#[test]
fn cancelled_work_is_marked_incomplete() {
    let (cancel, grid) = (Cancel::new(), Grid::builder(Family::Sudoku, 16, 16).build().unwrap());
    cancel.cancel();
    let setter = Setter::new().cancel(cancel);
    assert!(!setter.diagnose(&grid).complete && !setter.minimise(&grid).complete);
}
