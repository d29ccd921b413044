//! No step removes a value that some solution has.
//!
//! A real solve tells the techniques which candidates are true, to save time, and that would hide a faulty proof.
//! Here they are told nothing, and every step that they can find is checked, not only the easiest.

use super::puzzles::{RECIPES, Setter, every_kind};
use crate::model::Model;
use crate::search::{Effect, Finding};
use crate::{Explainer, Snapshot, Technique};
use gridpuzzle_families::{Cell, Clue, Family, Grid, Solver, Value};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::cell::RefCell;
use std::collections::HashSet;

/// Every technique is tried at about one position in this many, and wherever singles and clues run out.
const SAMPLING: usize = 25;
const MOST_NETS: usize = 3;

fn check(finding: &Finding, model: &Model, board: &Snapshot, truth: &[Vec<Value>], grid: &Grid) {
    let blame =
        || format!("{}: {}\n{}\n{grid:?}", finding.technique, finding.story.as_ref().unwrap().text, board.format(grid));
    assert!(finding.effect.placed.len() + finding.effect.removed.len() > 0, "no effect from {}", blame());
    // A false note about a hidden unknown shows as a false step or contradiction later.
    let effect = finding.effect.part(model, true);
    for &mark in &effect.removed {
        assert!(
            board.has(mark) && !truth[mark.var].contains(&model.open.number(mark.bit)),
            "{mark:?} removed by {}",
            blame()
        );
    }
    for &mark in &effect.placed {
        assert!(truth[mark.var] == [model.open.number(mark.bit)], "{mark:?} placed by {}", blame());
    }
}

/// Solves as far as logic goes, and returns the techniques that found anything.
fn audit(grid: &Grid, truth: &[Vec<Value>]) -> HashSet<Technique> {
    let (model, mut fired) = (Model::of(grid), HashSet::new());
    let (explainer, unique) = (Explainer::new().max_rating(9.4), truth.iter().all(|values| values.len() == 1));
    let budget = explainer.start();
    let mut run = explainer.run(grid, &model, model.start(grid), &budget);
    run.memory.unique = unique;
    let mut surveys = 0;
    let mut nets = 0;
    for number in 0.. {
        for (&key, values) in grid.keys().iter().zip(truth) {
            let left = run.board.candidates(key);
            assert!(
                values.iter().all(|value| left.contains(value)),
                "a placement cleared too much at {key} of {grid:?}"
            );
        }
        let next = run.find(false).pop();
        let is_hard = next.as_ref().is_none_or(|finding| finding.rating > 40);
        if number % SAMPLING == SAMPLING - 1 || is_hard && surveys < 3 {
            surveys += usize::from(is_hard);
            let costly = |technique| matches!(technique, Technique::NestedForcingNet | Technique::AlsXyWing);
            for technique in Technique::all().filter(|&technique| !costly(technique) || is_hard && surveys == 1) {
                let mut alone = Explainer::new().only(technique).run(grid, &model, run.board.clone(), &budget);
                alone.memory.unique = unique;
                alone.memory.nets.effort = crate::nets::NESTED_EFFORT - 300_000;
                let findings = alone.find(true);
                findings.iter().for_each(|finding| check(finding, &model, &run.board, truth, grid));
                fired.extend(findings.first().map(|finding| finding.technique));
            }
        }
        let Some(finding) = next else { break };
        check(&finding, &model, &run.board, truth, grid);
        fired.insert(finding.technique);
        nets += usize::from(model.has_clues() && finding.rating >= 85);
        run.apply(finding);
        // Among clues, nets with no witnesses are slow to find. A true value moves the solve on to other positions.
        if nets > MOST_NETS {
            nets = 0;
            let open = run.board.open_vars().find(|&var| model.is_visible(var) && truth[var].len() == 1);
            let Some(var) = open else { break };
            let mark = run.board.marks(var).find(|mark| model.open.number(mark.bit) == truth[var][0]).unwrap();
            run.apply(Finding { technique: Technique::Guess, rating: 10, effect: Effect::place(mark), story: None });
        }
    }
    assert!(run.contradiction().is_none(), "a false contradiction in {grid:?}");
    fired
}

/// Audits puzzles of every recipe, and returns the techniques that never fired on one with `several` solutions.
fn silent_techniques(several: bool) -> Vec<Technique> {
    let cases = std::env::var("PROPTEST_CASES").map_or(3, |cases| cases.parse().unwrap());
    let fired = RefCell::new(HashSet::new());
    for (name, recipe) in RECIPES {
        let cases =
            if matches!(*name, "sudoku" | "slitherlink" | "nurikabe" | "simple loop") { 6 * cases } else { cases };
        let config = Config { cases, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
        let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let audited = runner.run(&(0..u64::MAX), |seed| {
            let grid = recipe(&mut Setter::new(seed, if several { 1 + seed as usize % 2 } else { 0 }));
            let truth = Solver::new().candidates(&grid).values;
            let techniques = audit(&grid, &truth);
            if several == truth.iter().any(|values| values.len() > 1) {
                fired.borrow_mut().extend(techniques);
            }
            Ok(())
        });
        audited.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
    Technique::all().filter(|technique| !fired.borrow().contains(technique)).collect()
}

/// A puzzle that can be solved, whose one clue is of the kind at this place of [`every_kind`].
fn with_clue(place: usize) -> Option<Grid> {
    let row = |length| (0..length).map(|column| Cell::new(0, column)).collect();
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| Cell::new(row, column)).to_vec();
    let apart = [(0, 0), (0, 1), (3, 3), (3, 4)].map(|(row, column)| Cell::new(row, column)).to_vec();
    let shapes: [Vec<Cell>; 9] = [row(4), row(6), block, row(3), row(2), row(1), Vec::new(), apart, row(9)];
    let bases = [(Family::Sudoku, 6), (Family::Sudoku, 9), (Family::Slitherlink, 3)];
    for ((family, side), number) in bases.into_iter().flat_map(|base| (2..=12).map(move |number| (base, number))) {
        for cells in &shapes {
            let clue = Clue::new(every_kind(number).swap_remove(place), cells.clone());
            let grid = Grid::builder(family, side, side).clue(clue).build();
            if grid.as_ref().is_ok_and(|grid| Solver::new().max_solutions(Some(1)).count(grid).count > 0) {
                return grid.ok();
            }
        }
    }
    None
}

#[test]
fn every_step_is_sound_with_every_kind_of_clue() {
    for (place, kind) in every_kind(1).iter().enumerate() {
        let rules = with_clue(place).unwrap_or_else(|| panic!("no puzzle has a {} clue", kind.name()));
        let grid = if rules.has_digits() { Setter::new(1, 0).fill(rules.to_builder()) } else { rules };
        assert!(!audit(&grid, &Solver::new().candidates(&grid).values).is_empty(), "{}", kind.name());
    }
}

#[test]
fn every_step_is_sound_with_any_islands() {
    let mut fired = HashSet::new();
    for seed in 0..600 {
        let grid = super::genres::random_islands(&mut Setter::new(seed, 0).random).build().unwrap();
        let truth = Solver::new().candidates(&grid).values;
        if truth.iter().all(|values| !values.is_empty()) {
            fired.extend(audit(&grid, &truth));
        }
    }
    use Technique::{CutOff, IslandComplete, IslandGrowth, IslandReach, IslandRoom, IslandsTouch};
    assert!(fired.is_superset(&[CutOff, IslandComplete, IslandGrowth, IslandReach, IslandRoom, IslandsTouch].into()));
}

#[test]
fn every_step_is_sound_on_unique_puzzles() {
    assert_eq!(silent_techniques(false), [Technique::Guess, Technique::Contradiction, Technique::Fog]);
}

#[test]
fn every_step_is_sound_on_puzzles_with_several_solutions() {
    use Technique::{Bug, Contradiction, Fog, Guess, UniqueRectangle};
    assert_eq!(silent_techniques(true), [UniqueRectangle, Bug, Guess, Contradiction, Fog]);
}
