//! Steps that come from statements: what they rest on, and how they read.

use super::genres;
use super::puzzles::{RECIPES, Setter};
use crate::{Candidate, Explainer, Mistake, Snapshot, Step, Technique, TooLarge};
use gridpuzzle_families::{Budget, Cancel, Cell, Family, Grid, Key, Lattice, Outcome, Puzzle, Solver};
use gridpuzzle_model::constraint::{all_different, among, clause, linear};
use gridpuzzle_model::{GraphRule, Primitive, Spec, Statement, Var};
use std::collections::HashSet;

/// The statements that a step says it uses. `None` for a technique that may use any.
fn cited(grid: &Grid, step: &Step) -> Option<Spec> {
    use Technique::*;
    let mut spec = grid.spec();
    let sentences = spec.sentences().to_vec();
    let keys = grid.keys();
    let is_quoted = |statement: &Statement| step.reason.contains(&sentences[statement.sentence.unwrap()].text);
    // What a step takes from notes is not among its premises.
    let names_a_note = spec.labels().iter().any(|(_, label)| step.reason.contains(&label.text));
    if names_a_note
        || ["auxiliary variable", " is on the loop", " is off the loop"].iter().any(|it| step.reason.contains(it))
        || !step.proof.is_empty()
    {
        return None;
    }
    match step.technique {
        Line | Placings | SharedCount | CountBalance | NoLoop | Rule | CutOff | IslandComplete | IslandsTouch
        | IslandGrowth | IslandReach | IslandRoom => spec.retain(is_quoted),
        // The loop, and the counts of the step's own edges.
        EdgeCount | LoopPoint | InsideOutside | LoopConnectivity => spec.retain(|statement| {
            let is_in_step = |variable: &Var| keys.get(variable.index()).is_some_and(|key| step.cells.contains(key));
            matches!(statement.primitive, Primitive::Graph { rule: GraphRule::Cycle, .. })
                || statement.primitive.scope().iter().all(is_in_step)
        }),
        _ => return None,
    }
    Some(spec)
}

/// Whether some filling obeys the statements and the premises, but not the conclusion. It has no givens.
fn has_counterexample(grid: &Grid, mut spec: Spec, step: &Step) -> bool {
    let lattice = grid.lattice();
    (0..lattice.len()).for_each(|index| spec.give(Var::from_index(index), None));
    let number = |candidate: &Candidate| grid.number(candidate.key, candidate.value);
    for left in step.premises.chunk_by(|a, b| a.key == b.key) {
        spec.imply().that(among([lattice.variable(left[0].key)], left.iter().map(number), 1..));
    }
    let holds = |candidate: &Candidate| lattice.variable(candidate.key).is(number(candidate));
    spec.imply().that(clause(step.eliminations.iter().map(holds).chain(step.placements.iter().map(|it| !holds(it)))));
    Solver::new().max_solutions(Some(1)).solve_spec(grid, spec).count > 0
}

#[test]
fn a_step_follows_from_its_premises_and_the_statements_that_it_cites() {
    let mut checked = HashSet::new();
    let mut needed_a_premise = 0;
    for (seed, (name, recipe)) in (0..4).flat_map(|seed| RECIPES.iter().map(move |recipe| (seed, recipe))) {
        let grid = recipe(&mut Setter::new(seed, 0));
        for step in Explainer::new().max_rating(9.4).explain(&grid).steps {
            let Some(spec) = cited(&grid, &step) else { continue };
            assert!(!has_counterexample(&grid, spec.clone(), &step), "{name}: {step:?}");
            checked.insert(step.technique);
            needed_a_premise += usize::from(has_counterexample(&grid, spec, &Step { premises: Vec::new(), ..step }));
        }
    }
    assert!(checked.len() >= 9 && needed_a_premise > 100, "{checked:?}, {needed_a_premise}");
}

fn reasons(grid: &Grid) -> Vec<String> {
    Explainer::new().explain(grid).steps.into_iter().map(|step| step.reason).collect()
}

#[test]
fn steps_of_shading_quote_the_rules() {
    let grid = Grid::builder(Family::Nurikabe, 1, 3).given(Cell::new(0, 0), 2).build().unwrap();
    let island = "Each island holds one number, which is its size, and the island of 2 at r1c1";
    let expected = [
        "A numbered cell is unshaded, so r1c1 is unshaded.".to_owned(),
        format!("{island} must grow and has one way out, so r1c2 is unshaded."),
        format!("{island} is complete, so r1c3 is shaded."),
    ];
    assert_eq!(reasons(&grid), expected);
    let mut position = Snapshot::new(&grid);
    assert_eq!(position.format(&grid), " 2   .   .");
    Explainer::new().explain(&grid).steps.iter().for_each(|step| position.apply(step));
    assert_eq!(position.format(&grid), "[2] [ ] [#]");
}

#[test]
fn a_cell_between_equal_numbers_is_an_easy_what_if() {
    let grid = Grid::builder(Family::Hitori, 3, 3).givens(&[1, 2, 1, 2, 3, 4, 5, 1, 3]).build().unwrap();
    let hint = Explainer::new().hint(&grid, &Snapshot::new(&grid));
    assert_eq!((hint.steps[0].technique, hint.steps[0].rating), (Technique::WhatIf, 2.2));
    assert_eq!(hint.steps[0].placements, [Candidate { key: Key::Cell(Cell::new(0, 1)), value: 0 }]);
}

#[test]
fn a_hint_goes_on_from_the_players_links() {
    let grid = Grid::builder(Family::Masyu, 2, 3).given(Cell::new(0, 1), 1).build().unwrap();
    let mut position = Snapshot::new(&grid);
    position.place(Candidate { key: Key::Across(Cell::new(0, 0)), value: 1 });
    let hint = Explainer::new().hint(&grid, &position);
    assert_eq!(hint.steps[0].reason, "The loop has one way through r1c1, so a line joins r1c1 and r2c1.");
    let placed = serde_json::to_value(&hint).unwrap()["steps"][0]["placements"].take();
    assert_eq!(placed, serde_json::json!([{ "cell": "r1c1-r2c1", "value": 1 }]));
    position.place(Candidate { key: Key::Down(Cell::new(0, 2)), value: 0 });
    assert_eq!(position.format(&grid), "+---○   +\n        x\n+   +   +");
    assert_eq!(Explainer::new().hint(&grid, &position).mistakes, [Mistake::WrongValue(Key::Down(Cell::new(0, 2)))]);
}

#[test]
fn pencil_marks_of_a_custom_puzzle_are_held_against_every_solution() {
    let grid = genres::negative_numbers().build().unwrap();
    let mut position = Snapshot::new(&grid);
    let keep_lowest_two = |position: &mut Snapshot, column| {
        (2..5).for_each(|value| position.eliminate(Candidate { key: Key::Cell(Cell::new(1, column)), value }));
    };
    keep_lowest_two(&mut position, 2);
    assert_eq!(Explainer::new().hint(&grid, &position).mistakes, []);
    keep_lowest_two(&mut position, 3);
    keep_lowest_two(&mut position, 4);
    assert_eq!(Explainer::new().hint(&grid, &position).mistakes, [Mistake::Incompatible]);
}

#[test]
fn negative_numbers_and_control_characters_are_written_as_text() {
    let lattice = Lattice::numbers(1, 2, -3..=0);
    let [a, b] = [0, 1].map(|column| lattice.number(Cell::new(0, column)));
    let mut puzzle = Puzzle::new("Below", &lattice);
    puzzle.say("The right\x1b is one less.").that(linear([(1, a), (-1, b)], 1..=1));
    let grid = puzzle.given(Cell::new(0, 0), -1).build().unwrap();
    let explanation = Explainer::new().explain(&grid);
    assert_eq!(reasons(&grid), ["The right\\u{1b} is one less, and r1c1=-1, so r1c2=-2."]);
    assert_eq!(serde_json::to_value(&explanation).unwrap()["steps"][0]["placements"][0]["value"], -2);
    assert_eq!(explanation.start.format(&grid), "[-1] -3,-2,-1,0");
}

#[test]
fn a_sudoku_of_over_64_digits_is_explained_by_singles() {
    let digit = |at: usize| ((at / 81 * 9 + at / 729 + at % 81) % 81 + 1) as u16;
    let givens: Vec<u16> = (0..81 * 81).map(|at| if at % 23 == 0 { 0 } else { digit(at) }).collect();
    let grid = Grid::builder(Family::Sudoku, 81, 81).givens(&givens).build().unwrap();
    let explanation = Explainer::new().explain(&grid);
    let mut position = explanation.start.clone();
    explanation.steps.iter().for_each(|step| position.apply(step));
    assert!(grid.keys().into_iter().enumerate().all(|(at, key)| position.value(key) == Some(digit(at))));
    assert_eq!(explanation.rating().hardest, Some(Technique::HiddenSingle));
}

#[test]
fn the_widest_numbers_have_steps_until_there_are_too_many_candidates() {
    let counting = |rows| {
        let lattice = Lattice::numbers(rows, 2, -30_000..=30_000);
        let cells: Vec<Var> = lattice.cells().map(|cell| lattice.number(cell)).collect();
        let mut puzzle = Puzzle::new("Count", &lattice);
        puzzle.say("Each is one more").each(cells.windows(2).map(|two| linear([(1, two[1]), (-1, two[0])], 1..=1)));
        puzzle.say("The ends differ").that(all_different([cells[0], cells[cells.len() - 1]]));
        puzzle.given(Cell::new(0, 0), -7).build().unwrap()
    };
    let explanation = Explainer::new().explain(&counting(2));
    assert_eq!((explanation.guesses(), explanation.rating().level()), (0, Some(crate::Level::Easy)));
    let large = counting(70);
    assert!(TooLarge::check(&large).unwrap_err().to_string().contains("limited to 8388608"));
    let explanation = Explainer::new().explain(&large);
    assert_eq!((explanation.outcome, explanation.steps.len(), explanation.rating().value), (Outcome::Unique, 0, None));
    assert_eq!(Explainer::new().rate(&large).value, None);
}

#[test]
fn the_smallest_boards_have_steps_or_none() {
    for (family, rows, columns) in [Family::Hitori, Family::Masyu, Family::Nurikabe]
        .into_iter()
        .flat_map(|family| [(family, 1, 1), (family, 1, 2), (family, 2, 1), (family, 2, 2)])
    {
        let grid = Grid::builder(family, rows, columns).givens(&vec![1; rows * columns]).build().unwrap();
        let explanation = Explainer::new().explain(&grid);
        let is_broken = explanation.steps.last().is_some_and(|step| step.technique == Technique::Contradiction);
        assert_eq!(is_broken, explanation.outcome == Outcome::Unsatisfiable, "{grid:?}");
        assert!(!explanation.start.format(&grid).is_empty());
    }
}

#[test]
fn a_shared_budget_stops_a_call() {
    let cancel = Cancel::new();
    let explainer = Explainer::new().budget(Budget::new().cancel(Some(cancel.clone())));
    let grid = Setter::new(1, 0).hitori(5);
    assert_eq!(explainer.rate(&grid).outcome, Outcome::Unique);
    cancel.cancel();
    assert_eq!(explainer.rate(&grid).outcome, Outcome::TimedOut);
}
