//! Runs of inequality signs, read as one.

use super::colour::ordered;
use super::{Role, Rule, Rules};
use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use crate::{Technique, words};
use gridpuzzle_families::{ClueKind, Grid};
use std::collections::BTreeSet;

/// Cells that rise strictly.
struct Chain {
    cells: Vec<Var>,
    /// Those of its signs.
    sentences: Vec<usize>,
}

/// Adds a longest run through each sign, the longest first.
pub(super) fn add(grid: &Grid, model: &Model, rules: &mut Rules) {
    let signs = grid.clues().iter().filter(|clue| clue.kind == ClueKind::Less);
    let signs: Vec<[Var; 2]> = signs.map(|clue| [0, 1].map(|side| model.var(clue.cells[side]))).collect();
    if signs.is_empty() {
        return;
    }
    let (below, above) = (longest_runs(model, &signs, 0), longest_runs(model, &signs, 1));
    let mut chains = BTreeSet::new();
    for &[small, large] in &signs {
        let run = |next: &[(usize, Var)], from: Var| -> Vec<Var> {
            let step = |&var: &Var| (next[var].0 > 0).then_some(next[var].1);
            std::iter::successors(Some(from), step).take(model.open.width()).collect()
        };
        let chain: Vec<Var> = run(&below, small).into_iter().rev().chain(run(&above, large)).collect();
        if chain.len() > 2 {
            chains.insert((std::cmp::Reverse(chain.len()), chain));
        }
    }
    for (_, cells) in chains {
        let signs = rules.iter().filter(|rule| cells.windows(2).any(|pair| pair == rule.scope()));
        let sentences = signs.filter_map(|rule| rule.sentence()).collect();
        rules.push(Box::new(Chain { cells, sentences }));
    }
}

/// For each cell, the length of its longest run towards one side of the signs, and the next cell of that run.
fn longest_runs(model: &Model, signs: &[[Var; 2]], side: usize) -> Vec<(usize, Var)> {
    let mut next = vec![(0, 0); model.open.vars().len()];
    for _ in 0..model.open.width() {
        for sign in signs {
            let (from, to) = (sign[1 - side], sign[side]);
            next[from] = next[from].max((next[to].0 + 1, to));
        }
    }
    next
}

impl Rule for Chain {
    fn scope(&self) -> &[Var] {
        &self.cells
    }

    fn technique(&self) -> Technique {
        Technique::InequalityChain
    }

    fn sentences(&self) -> Vec<usize> {
        self.sentences.clone()
    }

    fn role(&self) -> Role {
        Role::Pattern
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let mut kept: Vec<u64> = self.cells.iter().map(|&var| board.mask(var)).collect();
        for at in (1..kept.len()).chain((1..kept.len()).rev()) {
            (kept[at - 1], kept[at]) = ordered(kept[at - 1], kept[at]);
        }
        if kept.contains(&0) {
            return false;
        }
        removed.extend(self.cells.iter().zip(kept).flat_map(|(&var, kept)| marks_in(var, board.mask(var) & !kept)));
        // What only one sign has to say is left to that sign.
        if removed.chunk_by(|a, b| a.var == b.var).count() < 2 {
            removed.clear();
        }
        true
    }

    fn name(&self, model: &Model) -> String {
        format!("the chain {}", words::list(self.cells.iter().map(|&var| model.key(var)), " < "))
    }

    fn reason(&self, model: &Model, _: &Snapshot) -> String {
        format!("Each cell of {} must leave room for the others", self.name(model))
    }
}
