//! The words and the drawings of walls, bridges, marks and looks, and steps that rest on notes.

use super::puzzles::{RECIPES, Setter};
use crate::{Candidate, Explainer, Mistake, Snapshot, Technique};
use gridpuzzle_families::{Cell, Family, Grid, Key, Outcome, Side, Spot};
use std::collections::HashSet;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// The sentences of a whole solve, and a drawing of its end.
fn solved(grid: &Grid) -> (Vec<String>, String) {
    let explanation = Explainer::new().explain(grid);
    let mut position = explanation.start.clone();
    explanation.steps.iter().for_each(|step| position.apply(step));
    (explanation.steps.into_iter().map(|step| step.reason).collect(), position.format(grid))
}

#[test]
fn steps_of_every_family_lead_to_the_solution_and_rate_as_rating_does() {
    let mut missing: HashSet<Family> = Family::all().collect();
    for (name, recipe) in RECIPES {
        let grid = recipe(&mut Setter::new(7, 0));
        missing.remove(&grid.family());
        let explanation = Explainer::new().explain(&grid);
        assert_eq!(explanation.start, Snapshot::new(&grid), "{name}");
        assert_eq!(explanation.rating(), Explainer::new().rate(&grid), "{name}");
        let mut position = explanation.start.clone();
        for step in &explanation.steps {
            assert!(step.placements.len() + step.eliminations.len() > 0, "{name}: {step:?}");
            position.apply(step);
        }
        let values: Option<Vec<_>> = grid.keys().into_iter().map(|key| position.value(key)).collect();
        assert_eq!(values.as_deref(), Some(explanation.solution.unwrap().values()), "{name}");
    }
    assert_eq!(missing, HashSet::new());
}

#[test]
fn hints_alone_solve_a_puzzle_with_hidden_unknowns() {
    for family in [Family::Shikaku, Family::Galaxies, Family::Tents, Family::Lits, Family::Kurodoko, Family::Hashi] {
        let grid = Setter::new(3, 0).pencil(family, 5);
        let mut position = Snapshot::new(&grid);
        while !position.is_full() {
            let hint = Explainer::new().hint(&grid, &position);
            assert_eq!(hint.mistakes, [], "{family:?}");
            assert!(hint.outcome == Outcome::Multiple || hint.steps[0].technique != Technique::Guess, "{family:?}");
            position = hint.position;
            position.apply(&hint.steps[0]);
        }
    }
}

#[test]
fn walls_follow_from_notes_about_rectangles() {
    let grid = Grid::builder(Family::Shikaku, 2, 3).given(cell("r1c1"), 4).given(cell("r1c3"), 2).build().unwrap();
    let steps = Explainer::new().explain(&grid).steps;
    let wall = Candidate { key: Key::Vertical(cell("r1c3")), value: 1 };
    let step = steps.iter().find(|step| step.placements.contains(&wall)).unwrap();
    assert!(step.reason.contains("the rectangle r1c3-r2c3 is chosen, so a wall parts r1c2 and r1c3"), "{step}");
    let note = "covers r1c3, and the rectangle r1c2-r1c3 is ruled out, so the rectangle r1c3-r2c3 is chosen.";
    assert!(step.proof.iter().any(|line| line.ends_with(note)), "{step:?}");
    assert_eq!(solved(&grid).1, "+---+---+---+\n| 4 x   | 2 |\n+ x + x + x +\n|   x   |   |\n+---+---+---+");
}

#[test]
fn bridges_are_counted_in_words() {
    let islands = [("r1c1", 2), ("r1c3", 3), ("r3c3", 1)];
    let blank = Grid::builder(Family::Hashi, 3, 3);
    let grid = islands.iter().fold(blank, |builder, &(at, number)| builder.given(cell(at), number)).build().unwrap();
    let (reasons, drawing) = solved(&grid);
    assert_eq!(reasons[0], "The number of bridges at r1c1 is 2, so two bridges join r1c1 and r1c3.");
    assert_eq!(drawing, "  2 ===== 3\n          |\n          |\n          |\n          1");
    let hint = serde_json::to_value(Explainer::new().hint(&grid, &Snapshot::new(&grid))).unwrap();
    assert_eq!(hint["steps"][0]["placements"], serde_json::json!([{ "cell": "r1c1-r1c3", "value": 2 }]));
    let bridge = Key::Bridge(cell("r1c1"), cell("r1c3"));
    let mut position = Snapshot::new(&grid);
    position.place(Candidate { key: bridge, value: 1 });
    assert_eq!(Explainer::new().hint(&grid, &position).mistakes, [Mistake::WrongValue(bridge)]);
}

#[test]
fn a_line_is_drawn_with_its_runs_and_starts_with_their_overlap() {
    let lines = [(Side::Left, 0, &[2][..]), (Side::Top, 0, &[]), (Side::Top, 2, &[1])];
    let blank = Grid::builder(Family::Nonogram, 1, 3);
    let marked =
        |builder: gridpuzzle_families::GridBuilder, &(side, line, runs)| builder.mark(Spot::Outside(side, line), runs);
    let grid = lines.iter().fold(blank, marked).build().unwrap();
    let steps = Explainer::new().all_hints(&grid, &Snapshot::new(&grid)).steps;
    assert!(steps.iter().any(|step| step.reason.ends_with("to fill the line overlap, so r1c2 is shaded.")));
    assert_eq!(solved(&grid).1, "   0       1\n2 [ ] [#] [#]");
}

#[test]
fn cells_are_told_in_the_look_of_their_genre() {
    let grid = Grid::builder(Family::Akari, 1, 3).given(cell("r1c2"), 2).build().unwrap();
    let (reasons, drawing) = solved(&grid);
    assert_eq!(reasons[0], "A bulb lights r1c1, so r1c1 is a bulb.");
    assert_eq!(drawing, "[*]  2  [*]");
    let letters = Grid::builder(Family::EasyAsAbc, 2, 2).parameter(2).mark(Spot::Outside(Side::Left, 0), &[2]);
    let (reasons, drawing) = solved(&letters.build().unwrap());
    assert!(reasons.iter().any(|reason| reason.ends_with("so r1c1=B.")), "{reasons:?}");
    assert_eq!(drawing, "B [B] [A]\n  [A] [B]");
}
