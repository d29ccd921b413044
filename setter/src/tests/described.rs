//! The tools on puzzles that have only their description: the pencil genres, and authors' own.

use super::generation::proved;
use crate::part::{Unmarked, only};
use crate::{Difficulty, GenerateError, Generator, Part, Setter, Symmetry, Verdict};
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::recipe::Method;
use gridpuzzle_families::{Cell, Family, Grid, Lattice, Outcome, Puzzle, Solver, Value};
use gridpuzzle_model::constraint::{connected, count, count_in, cycle, iff, linear};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg as Random;
use std::collections::HashSet;

fn genres() -> impl Iterator<Item = Family> {
    let is_described = |method| matches!(method, Method::LoneClues | Method::Sampled(_));
    Family::all().filter(move |family| family.genre().recipe.as_ref().is_some_and(|recipe| is_described(recipe.method)))
}

fn solutions(grid: &Grid) -> Vec<Vec<Value>> {
    Solver::new().solve(grid).solutions.iter().map(|solution| solution.values().to_vec()).collect()
}

/// Blanks are dots.
fn messages(grid: &Grid, answer: &str) -> Vec<String> {
    let values = answer.chars().filter(|it| !it.is_whitespace()).map(|it| it.to_digit(10).map(|it| it as Value));
    Setter::new().check(grid, &values.collect::<Vec<_>>()).violations.iter().map(ToString::to_string).collect()
}

/// A number counts the shaded cells round it, through an auxiliary variable, and the shaded cells are connected.
fn mines(side: usize) -> Puzzle {
    let lattice = Lattice::shading(side, side);
    let mut puzzle = Puzzle::new("Mines", &lattice);
    puzzle.say("The mines are connected").that(connected(lattice.cell_graph(|cell| lattice.shaded(cell))));
    for cell in lattice.cells() {
        let near = puzzle.variable(format!("near {cell}"), 0..=4);
        let terms = lattice.neighbours(cell).map(|other| (1, lattice.number(other))).chain([(-1, near)]);
        puzzle.say(format_args!("The mines beside {cell} are counted")).that(linear(terms, 0..=0));
        for number in 0..=4 {
            puzzle.clue(cell, number, format_args!("{cell} has {number} beside it")).that(near.is(number.into()));
        }
    }
    puzzle
}

#[test]
fn every_genre_gives_different_unique_puzzles_alike_on_any_threads() {
    for family in genres() {
        let generator = Generator::new(family).size(6, if family.genre().parameter.is_some() { 6 } else { 5 }).seed(3);
        assert_eq!(proved(&generator.clone().processes(3), 5), proved(&generator, 5));
        assert_eq!(proved(&Generator::like(&proved(&generator, 1)[0]), 1)[0].family(), family);
    }
}

#[test]
fn a_check_agrees_with_the_solver_on_answers_near_a_solution() {
    let mut random = Random::seed_from_u64(1);
    let mut seen = HashSet::new();
    let generators = genres().map(|family| Generator::new(family).size(5, 5));
    for generator in generators.chain([Generator::like(&mines(4).build().unwrap())]) {
        for puzzle in generator.batch(3).unwrap() {
            for blanks in [0.0, 0.5, 0.8].repeat(12) {
                let truth = puzzle.solution.values();
                let mut answer: Vec<_> = truth.iter().map(|&it| (!random.random_bool(blanks)).then_some(it)).collect();
                let changed = random.random_range(0..truth.len());
                let is_right = random.random_ratio(1, 3);
                answer[changed] = Some(if is_right { truth[changed] } else { Value::from(truth[changed] == 0) });
                let checked = Setter::new().check(&puzzle.grid, &answer);
                assert_eq!(matches!(checked.verdict, Verdict::Correct | Verdict::Completable), is_right, "{checked:?}");
                assert_eq!(checked.verdict == Verdict::Wrong, !checked.violations.is_empty());
                assert!(checked.blanks > 0 || checked.verdict != Verdict::DeadEnd);
                seen.insert(checked.verdict);
            }
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn every_genre_can_be_minimised_and_then_mended() {
    let mut mended = 0;
    for family in genres() {
        let grid = &proved(&Generator::new(family).size(5, 5), 1)[0];
        let minimal = Setter::new().minimise(grid).grid;
        assert_eq!(solutions(&minimal), solutions(grid), "{family}");
        let parts = Part::all(&minimal);
        let Some((last, others)) = parts.split_last() else { continue };
        let diagnosis = Setter::new().diagnose(&only(&minimal, others, Unmarked::Constrained).unwrap());
        assert_eq!(diagnosis.outcome, Outcome::Multiple, "{family}");
        mended += usize::from(diagnosis.fixes.contains(last));
    }
    assert!(mended >= 15, "only {mended} genres had the missing clue among their fixes");
}

#[test]
fn a_violation_quotes_the_sentence_and_names_the_cells() {
    let grid = |family, givens: &[Value]| Grid::builder(family, 2, 3).givens(givens).build().unwrap();
    let hitori = grid(Family::Hitori, &[1, 2, 1, 2, 3, 4]);
    assert_eq!(messages(&hitori, "0.0 ..."), ["At most one 1 in row 1 is unshaded, but r1c1 r1c3 are unshaded"]);
    assert_eq!(messages(&hitori, "11. ..."), ["Shaded cells do not share a side, but r1c1 r1c2 are shaded"]);
    assert_eq!(messages(&hitori, "100 010"), ["The unshaded cells are connected, but r2c1 is cut off from the rest"]);

    let nurikabe = grid(Family::Nurikabe, &[1, 0, 2, 0, 0, 0]);
    let islands =
        |answer| messages(&nurikabe, answer).concat().replace("Each island holds one number, which is its size", "");
    assert_eq!(islands("000 111"), ", but the region of r1c1 r1c2 r1c3 has 2");
    assert_eq!(islands("010 111"), ", but the region of r1c3 cannot reach size 2");
    assert_eq!(islands("01. 0.."), ", but the region of r1c1 r2c1 is larger than 1");

    let masyu = grid(Family::Masyu, &[0, 1, 0, 0, 0, 0]);
    assert_eq!(messages(&masyu, "11 11 101"), [""; 0]);
    let straight = "The loop goes straight through the white circle at r1c2, but r1c1-r1c2 r1c2-r2c2 are drawn and \
                    r1c2-r1c3 is not drawn";
    assert_eq!(messages(&masyu, "10 10 110"), [straight]);

    let path = Grid::builder(Family::Numbrix, 2, 2).build().unwrap();
    assert!(messages(&path, "1. .2").concat().ends_with("1 at r1c1 does not touch 2 at r2c2"));
}

#[test]
fn a_rule_that_fails_only_through_auxiliary_variables_is_named() {
    let grid = mines(2).given(Cell::new(0, 0), 2).build().unwrap();
    assert_eq!(messages(&grid, "01 11"), [""; 0]);
    let sentences: Vec<_> =
        messages(&grid, "01 01").iter().map(|it| it.split(',').next().unwrap().to_owned()).collect();
    assert_eq!(sentences, ["The mines beside r1c1 are counted", "r1c1 has 2 beside it"]);
}

#[test]
fn a_clash_names_the_authors_statements_and_hides_the_numbers_that_it_can_spare() {
    let texts = |grid: Grid| Setter::new().diagnose(&grid).clash.iter().map(Part::to_string).collect::<Vec<_>>();
    let crowded = mines(3).given(Cell::new(0, 0), 3).given(Cell::new(2, 2), 1).build().unwrap();
    assert_eq!(texts(crowded), ["given 3 at r1c1", "statement 2: The mines beside r1c1 are counted"]);
    let too_large = Grid::builder(Family::Nurikabe, 2, 3).givens(&[1, 0, 5, 0, 0, 0]).build().unwrap();
    assert_eq!(texts(too_large), ["given 5 at r1c3"]);
    let cornered = Grid::builder(Family::Masyu, 3, 3).givens(&[1, 0, 0, 0, 0, 0, 0, 0, 2]).build().unwrap();
    assert_eq!(texts(cornered), ["given white at r1c1"]);
}

#[test]
fn the_fixes_of_lone_clues_are_those_that_leave_one_solution() {
    let masyu = Grid::builder(Family::Masyu, 3, 4).given(Cell::new(0, 0), 2).build().unwrap();
    let few_mines = mines(2).given(Cell::new(0, 0), 2).build().unwrap();
    for grid in [masyu, few_mines] {
        let open = grid.cells().filter(|&cell| grid.given(cell).is_none());
        let givens = open.flat_map(|cell| grid.clue_values(cell).into_iter().map(move |value| (cell, value)));
        let is_fix = |&(cell, value): &_| solutions(&grid.to_builder().given(cell, value).build().unwrap()).len() == 1;
        let named = |(cell, value)| format!("given {} at {cell}", grid.given_name(value));
        let expected: Vec<String> = givens.filter(is_fix).map(named).collect();
        assert!(!expected.is_empty());
        assert_eq!(Setter::new().diagnose(&grid).fixes.iter().map(Part::to_string).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn numbers_that_act_together_are_hidden_by_minimising_and_shown_by_a_fix() {
    let grids = proved(&Generator::new(Family::Nurikabe).size(5, 5), 4);
    let mut each = grids.iter().map(|grid| (grid, Setter::new().minimise(grid)));
    let (grid, minimised) = each.find(|(_, minimised)| !minimised.removed.is_empty()).unwrap();
    assert_eq!(solutions(&minimised.grid), solutions(grid));
    assert_eq!(minimised.grid.printed_cells().count(), grid.printed_cells().count());

    let (cell, value) = minimised.grid.printed_cells().find(|&(_, value)| value != Givens::HIDDEN).unwrap();
    let diagnosis = Setter::new().diagnose(&minimised.grid.to_builder().given(cell, Givens::HIDDEN).build().unwrap());
    assert_eq!(diagnosis.outcome, Outcome::Multiple);
    assert!(diagnosis.fixes.contains(&Part::Given(cell, value)), "{diagnosis:?}");
}

#[test]
fn an_authors_puzzle_is_generated_from_its_clues() {
    let example = mines(5).given(Cell::new(0, 0), 2).build().unwrap();
    let generator = Generator::like(&example).difficulty(Difficulty::ANY);
    for grid in proved(&generator, 3) {
        assert_eq!(grid.custom(), example.custom());
        assert_eq!(Setter::new().minimise(&grid).redundant, []);
    }
    for grid in proved(&Generator::for_layout(example.clone()), 3) {
        assert_eq!(grid.given(Cell::new(0, 0)), Some(2));
    }
    let symmetric = &proved(&generator.symmetry(Symmetry::Rotate180), 1)[0];
    let image = |cell: Cell| Cell { row: 4 - cell.row, column: 4 - cell.column };
    assert!(symmetric.printed_cells().all(|(cell, _)| symmetric.given(image(cell)).is_some()));
}

#[test]
fn a_puzzle_with_no_clues_is_generated_from_givens_or_refused() {
    let lattice = Lattice::shading(3, 4).with_links();
    let mut detour = Puzzle::new("Detour", &lattice);
    detour.say("One loop").that(cycle(lattice.line_graph()));
    for cell in lattice.cells() {
        detour.say("A cell is shaded or visited").that(iff(lattice.shaded(cell), count(lattice.links_at(cell), ..=0)));
    }
    proved(&Generator::like(&detour.build().unwrap()), 5);

    let lattice = Lattice::edges(2, 2);
    let mut bare = Puzzle::new("Bare", &lattice);
    bare.say("Two sides").that(count_in(lattice.sides(Cell::new(0, 0)), [2]));
    let refusal = Generator::like(&bare.build().unwrap()).batch(1).unwrap_err();
    assert!(matches!(&refusal, GenerateError::Impossible(cause) if cause.contains("nothing to print")), "{refusal}");
}
