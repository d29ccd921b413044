//! What callers of [`Explainer`] rely on.

use super::puzzles::{RECIPES, Setter};
use crate::{Candidate, Explainer, Explanation, Level, Mistake, Profile, Snapshot, Technique};
use gridpuzzle_families::genre::{Arrow, Direction};
use gridpuzzle_families::{Cancel, Cell, Family, Grid, Key, Outcome, Solver};
use std::time::Duration;

/// Arto Inkala's puzzle of 2012.
const INKALA: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn sudoku(line: &str) -> Grid {
    let values: Vec<_> = line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u16).collect();
    let side = values.len().isqrt();
    Grid::builder(Family::Sudoku, side, side).givens(&values).build().unwrap()
}

fn at(name: &str, value: u16) -> Candidate {
    Candidate { key: Key::Cell(name.parse().unwrap()), value }
}

fn replay(explanation: &Explanation) -> Snapshot {
    let mut position = explanation.start.clone();
    for step in &explanation.steps {
        for used in step.premises.iter().chain(&step.eliminations).chain(&step.placements).chain(&step.cleared) {
            assert!(position.candidates(used.key).contains(&used.value), "{used} is already gone before {step}");
        }
        position.apply(step);
    }
    position
}

#[test]
fn steps_replay_to_a_solution_in_every_family_and_profile() {
    for ((name, recipe), loosen) in RECIPES.iter().flat_map(|recipe| [(recipe, 0), (recipe, 2)]) {
        let grid = recipe(&mut Setter::new(7, loosen));
        for profile in Profile::all() {
            let explainer = Explainer::new().profile(profile);
            let explanation = explainer.explain(&grid);
            let end = replay(&explanation);
            let values: Option<Vec<_>> = grid.keys().into_iter().map(|key| end.value(key)).collect();
            assert_eq!(values.as_deref(), explanation.solution.as_ref().map(|found| found.values()), "{name}");
            assert!(explanation.steps.iter().all(|step| profile.includes(step.technique)), "{name}");
            assert_eq!(explanation.rating(), explainer.rate(&grid), "{name}");
            assert!(explanation.outcome == Outcome::Unique || explanation.guesses() > 0, "{name}");
            assert_eq!(explainer.hint(&grid, &explanation.start).steps.len(), 1, "{name}");
        }
    }
}

#[test]
fn a_wrong_given_is_never_explained_as_a_solution() {
    for (name, recipe) in RECIPES {
        let grid = recipe(&mut Setter::new(3, 0));
        let arrow = Arrow { direction: Direction::Up, count: Some(3) }.pack().unwrap();
        let values = [1, 3, if *name == "yajilin" { arrow } else { grid.max_value() }];
        let changed = grid.cells().flat_map(|cell| values.map(|value| grid.to_builder().given(cell, value).build()));
        let marked = grid.marks().flat_map(|(spot, _)| values.map(|it| grid.to_builder().mark(spot, &[it]).build()));
        let unmarked = grid.marks().map(|(spot, _)| grid.to_builder().without_mark(spot).build());
        let is_broken = |grid: &Grid| Solver::new().max_solutions(Some(1)).count(grid).count == 0;
        let Some(broken) = changed.chain(marked).chain(unmarked).flatten().find(is_broken) else {
            assert!(grid.genre().rooms && grid.printed_cells().next().is_none(), "{name} cannot be broken");
            continue;
        };
        let explanation = Explainer::new().explain(&broken);
        assert_eq!((explanation.outcome, explanation.guesses()), (Outcome::Unsatisfiable, 0), "{name}");
        assert_eq!(explanation.steps.last().unwrap().technique, Technique::Contradiction, "{name}");
        assert_eq!(explanation.rating().value, None);
    }
}

#[test]
fn the_hardest_sudoku_takes_nested_nets_and_no_guess() {
    let explanation = Explainer::new().explain(&sudoku(INKALA));
    assert!(replay(&explanation).is_full());
    assert_eq!(explanation.guesses(), 0);
    assert_eq!(explanation.rating().hardest, Some(Technique::NestedForcingNet));
    let nets = explanation.steps.iter().filter(|step| step.technique == Technique::NestedForcingNet);
    nets.for_each(|net| assert!(net.proof.iter().any(|line| line.starts_with("  Assume")), "{net}"));
}

#[test]
fn a_full_grid_has_no_steps_and_rating_zero() {
    let grid = sudoku("1234341221434321");
    assert!(Explainer::new().explain(&grid).steps.is_empty());
    assert!(Explainer::new().hint(&grid, &Snapshot::new(&grid)).steps.is_empty());
    assert_eq!(Explainer::new().rate(&grid).value, Some(0.0));
}

#[test]
fn switches_and_ceilings_leave_techniques_out() {
    let (grid, limited) = (sudoku(INKALA), Explainer::new().disable(Technique::NestedForcingNet));
    assert!(limited.explain(&grid).guesses() > 0);
    let stuck = limited.disable(Technique::Guess).explain(&grid);
    assert!(!replay(&stuck).is_full());
    assert_eq!(stuck.rating().value, Some(13.0));
    assert_eq!(Explainer::new().max_rating(Level::Expert.ceiling()).rate(&grid).hardest, Some(Technique::Guess));
    let added = Explainer::new().profile(Profile::RulesOnly).enable(Technique::NestedForcingNet);
    assert_eq!(added.explain(&grid).guesses(), 0);
}

#[test]
fn a_timeout_or_a_cancel_is_no_verdict() {
    let cancel = Cancel::new();
    cancel.cancel();
    for explainer in [Explainer::new().cancel(cancel), Explainer::new().timeout(Some(Duration::ZERO))] {
        let grid = sudoku(INKALA);
        assert_eq!(explainer.explain(&grid).outcome, Outcome::TimedOut);
        assert_eq!(explainer.rate(&grid).value, None);
        assert_eq!(explainer.hint(&grid, &Snapshot::new(&grid)).outcome, Outcome::TimedOut);
    }
}

#[test]
fn a_hint_names_mistakes_first() {
    let grid = sudoku(INKALA);
    let mut position = Snapshot::new(&grid);
    position.place(at("r1c2", 2));
    position.eliminate(at("r9c9", 2));
    let hint = Explainer::new().hint(&grid, &position);
    assert_eq!(hint.mistakes, [Mistake::WrongValue(at("r1c2", 0).key), Mistake::MissingCandidate(at("r9c9", 0).key)]);
    assert!(hint.steps.is_empty());
}

#[test]
fn a_hint_finds_a_wrong_entry_among_the_givens() {
    let grid = sudoku(&format!("82{}", &INKALA[2..]));
    let hint = Explainer::new().hint(&grid, &Snapshot::new(&grid));
    assert_eq!(hint.mistakes, [Mistake::Unsolvable, Mistake::Suspect(at("r1c2", 0).key)]);
    assert!(hint.steps.is_empty());
}

#[test]
fn a_hint_to_a_placement_is_the_start_of_the_explanation() {
    for (name, recipe) in RECIPES {
        let grid = recipe(&mut Setter::new(7, 0));
        let (steps, start) = (Explainer::new().every_step(true).explain(&grid).steps, Snapshot::new(&grid));
        let placed = steps.iter().position(|step| !step.placements.is_empty()).expect(name);
        let hint = Explainer::new().every_step(true).hint_to_placement(&grid, &start);
        let short = Explainer::new().hint_to_placement(&grid, &start).steps;
        assert_eq!(short.last().unwrap().placements, steps[placed].placements, "{name}");
        assert_eq!((&hint.steps[..], hint.position), (&steps[..=placed], start), "{name}");
    }
}

#[test]
fn an_open_slitherlink_is_completed_from_the_players_edges() {
    let grid = Grid::builder(Family::Slitherlink, 9, 9).build().unwrap();
    let (mut position, edge) = (Snapshot::new(&grid), |key| Candidate { key, value: 1 });
    (0..9).step_by(2).for_each(|at| position.place(edge(Key::Horizontal(Cell::new(at, at)))));
    assert_eq!(Explainer::new().hint(&grid, &position).mistakes, []);
    position.place(edge(Key::Horizontal(Cell::new(4, 3))));
    position.place(edge(Key::Vertical(Cell::new(4, 4))));
    assert_eq!(Explainer::new().hint(&grid, &position).mistakes, [Mistake::Incompatible]);
}

#[test]
fn with_several_solutions_only_what_suits_none_is_a_mistake() {
    let grid = sudoku("1...............");
    let mistakes = |entries: &[Candidate]| {
        let mut position = Snapshot::new(&grid);
        entries.iter().for_each(|&entry| position.place(entry));
        Explainer::new().hint(&grid, &position).mistakes
    };
    (1..=4).for_each(|value| assert_eq!(mistakes(&[at("r4c4", value)]), []));
    assert_eq!(mistakes(&[at("r1c4", 1)]), [Mistake::WrongValue(at("r1c4", 0).key)]);
    assert_eq!(mistakes(&[at("r2c3", 2), at("r2c4", 3)]), [Mistake::Incompatible]);
}

#[test]
fn a_hint_goes_on_from_the_players_edges() {
    let grid = Grid::builder(Family::Slitherlink, 1, 2).given(Cell::new(0, 0), 4).build().unwrap();
    let mut position = Snapshot::new(&grid);
    position.place(Candidate { key: Key::Horizontal(Cell::new(0, 0)), value: 1 });
    let hint = Explainer::new().hint(&grid, &position);
    assert_eq!(
        hint.steps[0].reason,
        "The 4 at r1c1 needs every edge that is left, so h2c1 is on, v1c1 is on, v1c2 is on."
    );
    assert_eq!(hint.position.format(&grid), "+---+   +\n  4\n+   +   +");
}

#[test]
fn names_are_read_in_any_case_and_unknown_ones_list_the_choices() {
    Technique::all().for_each(|technique| assert_eq!(technique.name().to_uppercase().parse(), Ok(technique)));
    assert!("X-Wing".parse::<Technique>().unwrap_err().to_string().ends_with("a form of fish"));
    assert_eq!("Rules only".parse(), Ok(Profile::RulesOnly));
    assert!("fiendish".parse::<Level>().unwrap_err().to_string().ends_with("easy, medium, hard, expert, extreme"));
}

#[test]
fn the_ladder_rises() {
    assert!(crate::ladder::LADDER.is_sorted_by_key(|rung| rung.floor));
}
