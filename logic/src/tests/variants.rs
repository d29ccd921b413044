//! Reasoning across clues, saying less, named forms and fog.

use super::puzzles::{RECIPES, Setter};
use crate::{Explainer, Explanation, Form, Snapshot, Technique};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Fog, Grid, GridBuilder, Key};

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn sudoku(side: usize) -> GridBuilder {
    Grid::builder(Family::Sudoku, side, side)
}

fn replayed(explanation: &Explanation) -> Snapshot {
    let mut position = explanation.start.clone();
    explanation.steps.iter().for_each(|step| position.apply(step));
    position
}

#[test]
fn two_arrows_that_need_too_much_are_refuted_by_their_sums() {
    let arrows = ["r4c1 r3c1 r2c1 r1c1", "r4c2 r3c2 r2c2 r1c2"].map(|line| Clue::new(ClueKind::Arrow(1), cells(line)));
    let steps = Explainer::new().explain(&sudoku(9).clues(arrows).build().unwrap()).steps;
    assert!(steps.len() <= 6, "{:#?}", steps.iter().map(ToString::to_string).collect::<Vec<_>>());
    assert!(steps.iter().all(|step| step.technique != Technique::ForcingNet));
    assert_eq!(steps.last().unwrap().technique, Technique::Contradiction);
}

#[test]
fn a_whole_thermometer_is_one_step() {
    let grid = sudoku(9).clue(Clue::new(ClueKind::Thermometer, (0..9).map(|at| Cell::new(0, at)))).build().unwrap();
    let first = Explainer::new().hint(&grid, &Snapshot::new(&grid)).steps.remove(0);
    assert_eq!(first.eliminations.len() + 8 * first.placements.len(), 72, "{first}");
}

#[test]
fn dropping_idle_steps_keeps_the_rating_and_the_solution() {
    let mut saved = 0;
    for (name, recipe) in RECIPES.iter().filter(|(name, _)| ["killer", "lines", "sudoku"].contains(name)) {
        for seed in 0..4 {
            let grid = recipe(&mut Setter::new(seed, 0));
            let (short, long) = (Explainer::new().explain(&grid), Explainer::new().every_step(true).explain(&grid));
            assert_eq!((short.rating(), replayed(&short).is_full()), (long.rating(), true), "{name} {seed}");
            assert!(long.steps.iter().all(|step| !step.reason.starts_with("Singles")));
            saved += long.steps.len() - short.steps.len();
        }
    }
    assert!(saved > 300, "{saved}");
}

#[test]
fn a_form_switches_its_own_size_only() {
    let form = |name: &str| name.parse::<Form>().unwrap();
    let none = Technique::all().fold(Explainer::new(), Explainer::disable);
    let allowed = |digits: &[u16], at: &str| Clue::new(ClueKind::Allowed(digits.iter().copied().collect()), cells(at));
    let clues = [allowed(&[1, 2], "r1c1 r1c9"), allowed(&[3, 4, 5], "r9c1 r9c5 r9c9")];
    let grid = sudoku(9).clues(clues).build().unwrap();
    let ratings = |explainer: Explainer| -> Vec<f64> {
        let steps = explainer.all_hints(&grid, &Snapshot::new(&grid)).steps;
        steps.iter().filter(|step| step.technique == Technique::NakedSubset).map(|step| step.rating).collect()
    };
    let triples = ratings(none.switch(form("Naked Triple"), true));
    assert!(!triples.is_empty() && triples.iter().all(|&rating| rating == 3.6), "{triples:?}");
    let others = ratings(Explainer::new().only(Technique::NakedSubset).switch(form("naked-triple"), false));
    assert!(!others.is_empty() && !others.contains(&3.6), "{others:?}");
}

/// Its three thermometers settle the grid. Only the first shows at the start if just the top row is lit.
fn fogged(lit: &str) -> Grid {
    let thermometers = ["r1c1 r1c2 r1c3 r1c4", "r2c3 r2c4 r3c4", "r3c2 r3c1 r4c1"];
    let grid = sudoku(4).clues(thermometers.map(|line| Clue::new(ClueKind::Thermometer, cells(line))));
    grid.given(Cell::new(1, 0), 3).build().unwrap().with_fog(Some(Fog::new(cells(lit))))
}

#[test]
fn under_fog_a_step_waits_for_its_clue() {
    let grid = fogged("r1c1 r1c2 r1c3 r1c4");
    let explanation = Explainer::new().every_step(true).explain(&grid);
    assert!(explanation.fog.as_ref().is_some_and(|fog| fog.is_solvable), "{:?}", explanation.outcome);
    assert_eq!(explanation.start.value(Key::Cell(Cell::new(1, 0))), None);
    assert!(replayed(&explanation).is_full());
    let mut entered = Vec::new();
    for step in &explanation.steps {
        let covered = grid.cells_under_fog(&entered);
        let is_covered = |key: &Key| covered.contains(&key.cell());
        assert!(step.technique != Technique::Clue || !step.cells.iter().all(is_covered), "{step}");
        entered.extend(step.placements.iter().map(|placed| placed.key.cell()));
    }
    assert_eq!(Explainer::new().rate(&grid), explanation.rating());
}

#[test]
fn a_solve_that_sticks_under_fog_says_where() {
    let grid = fogged("r4c4");
    let explanation = Explainer::new().explain(&grid);
    let fog = explanation.fog.as_ref().unwrap();
    assert_eq!((fog.is_solvable, fog.covered.len()), (false, 15));
    assert_eq!(explanation.steps[0].technique, Technique::Fog);
    assert!(replayed(&explanation).is_full());
    assert_eq!(Explainer::new().hint(&grid, &explanation.start).steps[0].technique, Technique::Fog);
}
