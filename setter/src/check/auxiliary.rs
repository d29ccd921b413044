//! Rules with auxiliary variables. An answer has no values for those, so only search can tell whether they hold.

use super::Violation;
use crate::shrink::shrink_by;
use gridpuzzle_families::{Grid, Key, Outcome, Solver, Source, Value};
use gridpuzzle_model::{Spec, Statement, Var};

fn has_auxiliary(spec: &Spec, statement: &Statement) -> bool {
    statement.primitive.scope().iter().any(|variable| variable.index() >= spec.answer_len())
}

/// Given that no auxiliary values suit a full answer: some sentences that cannot hold together, and none to spare.
pub(super) fn clash(grid: &Grid, answer: &[Option<Value>], solver: &Solver) -> Vec<Violation> {
    let mut spec = grid.spec();
    for (index, (key, value)) in grid.keys().into_iter().zip(answer).enumerate() {
        spec.give(Var::from_index(index), value.or(grid.printed(key)).map(|value| grid.number(key, value)));
    }
    let with_auxiliaries = spec.statements().iter().filter(|statement| has_auxiliary(&spec, statement));
    let mut suspects: Vec<usize> = with_auxiliaries.filter_map(|statement| statement.sentence).collect();
    suspects.dedup();
    let cannot_hold = |sentences: &[usize]| {
        let mut part = spec.clone();
        let mut is_kept = vec![false; spec.sentences().len()];
        sentences.iter().for_each(|&sentence| is_kept[sentence] = true);
        part.retain(|statement| statement.sentence.is_some_and(|sentence| is_kept[sentence]));
        solver.solve_spec(grid, part).outcome == Outcome::Unsatisfiable
    };
    let culprits = shrink_by(&suspects, &cannot_hold);
    let fault = if culprits.len() == 1 { "that cannot hold" } else { "that cannot hold with the other rules listed" };
    culprits.into_iter().map(|index| violation(grid, &spec, index, fault)).collect()
}

fn violation(grid: &Grid, spec: &Spec, index: usize, fault: &str) -> Violation {
    let sentence = &spec.sentences()[index];
    let keys = match sentence.clue.map(|clue| grid.source(clue)) {
        Some(Source::Given(cell)) => vec![Key::Cell(cell)],
        Some(Source::Rule(_) | Source::Mark(_)) | None => {
            let all = grid.keys();
            let own = spec.statements().iter().filter(|statement| statement.sentence == Some(index));
            let variables = own.flat_map(|statement| statement.primitive.scope());
            let mut keys: Vec<Key> = variables.filter_map(|variable| all.get(variable.index()).copied()).collect();
            keys.sort_unstable();
            keys.dedup();
            keys
        }
    };
    Violation::new(sentence.name, keys, format!("{}, but {fault}", sentence.text.trim_end_matches('.')))
}
