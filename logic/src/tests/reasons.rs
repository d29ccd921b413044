//! Each step's premises imply its conclusion.
//!
//! The soundness tests show that a step is true of the puzzle. This shows that it is true for the reason given: the
//! search engine, which shares no code with the techniques, gets only the sentences and the candidates that the step
//! cites, and must find no way to deny its conclusion.

use super::puzzles::{RECIPES, Setter};
use crate::model::{Kind, Model};
use crate::search::{Finding, Read};
use crate::snapshot::Mark;
use crate::{Explainer, Snapshot, Technique};
use gridpuzzle_families::{Grid, Solver};
use gridpuzzle_model::constraint::{all_different, among};
use gridpuzzle_model::{Spec, Var};
use std::collections::{BTreeSet, HashSet};

fn state(spec: &mut Spec, model: &Model, mark: Mark, holds: bool) {
    let times = usize::from(holds);
    spec.imply().that(among([Var::from_index(mark.var)], [model.number(mark.bit)], times..=times));
}

/// The family's rules, the cited sentences, the cells that differ and the candidates that are read as gone. No givens.
fn premises(grid: &Grid, model: &Model, board: &Snapshot, reads: &[Read]) -> Spec {
    let cited = |read: &Read| match *read {
        Read::Rule(id) => model.rules[id].sentences(),
        Read::Sentence(id) => vec![id],
        Read::Cell(_) | Read::Digits(..) | Read::Places(..) => Vec::new(),
    };
    let cited: BTreeSet<usize> = reads.iter().flat_map(cited).collect();
    let mut spec = grid.spec();
    let of_family: Vec<bool> = spec.sentences().iter().map(|sentence| sentence.clue.is_none()).collect();
    spec.retain(|statement| statement.sentence.is_some_and(|id| of_family[id] || cited.contains(&id)));
    for var in board.answers() {
        let digits = model.open.marks(var).map(|mark| model.number(mark.bit));
        spec.give(Var::from_index(var), None);
        spec.imply().that(among([Var::from_index(var)], digits, 1..));
    }
    for group in &model.groups {
        spec.imply().that(all_different(group.vars.iter().copied().map(Var::from_index)));
    }
    for gone in reads.iter().flat_map(|read| read.absent(model, board)) {
        state(&mut spec, model, gone, false);
    }
    spec
}

/// A conclusion that the premises leave open.
fn unproved(grid: &Grid, model: &Model, premises: &Spec, finding: &Finding) -> Option<Mark> {
    let removed = finding.effect.removed.iter().map(|&mark| (mark, true));
    let mut denials = removed.chain(finding.effect.placed.iter().map(|&mark| (mark, false)));
    let is_possible = |&(mark, holds): &(Mark, bool)| {
        let mut spec = premises.clone();
        state(&mut spec, model, mark, holds);
        // Counting arguments can be too hard for search, which then finds no counterexample either.
        Solver::new().max_solutions(Some(1)).max_conflicts(2_000).solve_spec(grid, spec).count > 0
    };
    denials.find(is_possible).map(|(mark, _)| mark)
}

/// Checks a solve, and returns its techniques.
fn check(name: &str, grid: &Grid, explainer: &Explainer) -> HashSet<Technique> {
    let model = Model::of(grid);
    let mut checked = HashSet::new();
    if model.kind != Kind::Digits || model.is_stated || model.is_layered {
        return checked;
    }
    let budget = explainer.start();
    let mut run = explainer.run(grid, &model, model.start(grid), &budget);
    while let Some(finding) = run.find(false).pop() {
        if finding.rating > 15 || !checked.contains(&finding.technique) {
            let premises = premises(grid, &model, &run.board, &finding.reads(&model, &run.board));
            let text = &finding.story.as_ref().unwrap().text;
            assert_eq!(unproved(grid, &model, &premises, &finding), None, "{name}: {text}\n{}", run.board.format(grid));
            checked.insert(finding.technique);
        }
        run.apply(finding);
    }
    checked
}

#[test]
fn the_premises_of_each_step_imply_its_conclusion() {
    let mut checked = HashSet::new();
    for (name, recipe) in RECIPES.iter().take_while(|(name, _)| *name != "hidato") {
        for seed in 0..3 {
            checked.extend(check(name, &recipe(&mut Setter::new(seed, 0)), &Explainer::new().max_rating(9.4)));
        }
        // Easier techniques seldom leave this one anything to do.
        checked.extend(check(name, &recipe(&mut Setter::new(0, 0)), &Explainer::new().only(Technique::TwoClues)));
    }
    use Technique::*;
    let wanted = [HiddenSingle, Clue, CageCombinations, RuleOf45, TwoClues, SumBounds, Aic, ForcingNet];
    assert_eq!(wanted.iter().filter(|technique| !checked.contains(technique)).collect::<Vec<_>>(), [&Guess; 0]);
}

#[test]
fn a_step_that_cites_too_little_is_caught() {
    let (_, recipe) = RECIPES.iter().find(|(name, _)| *name == "killer").unwrap();
    let grid = recipe(&mut Setter::new(0, 0));
    let (model, explainer) = (Model::of(&grid), Explainer::new().only(Technique::CageCombinations));
    let budget = explainer.start();
    let mut run = explainer.run(&grid, &model, model.start(&grid), &budget);
    let finding = run.find(false).pop().unwrap();
    assert!(unproved(&grid, &model, &premises(&grid, &model, &run.board, &[]), &finding).is_some());
}
