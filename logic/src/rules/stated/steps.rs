//! The step of a rule that has a sentence: what it changes, and the few facts that it needs for that.

use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Rule, effect};
use crate::search::{Flow, Search, Story};
use crate::snapshot::{Mark, Snapshot, Var};
use crate::{Technique, words};
use gridpuzzle_families::Key;

/// The most times that a rule is asked whether it can do without some facts. Those still unasked are kept.
const MOST_TRIES: usize = 200;

/// A rule, and what it removes.
type Use<'a> = (&'a dyn Rule, Vec<Mark>);

pub(crate) fn offer(search: &mut Search, id: usize, rating: Tenths, mut removed: Vec<Mark>) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let rule = &*model.rules[id];
    rule.keep_first_argument(board, &mut removed);
    let mut uses = vec![(rule, removed)];
    uses.extend(siblings(model, board, id));
    let removed = uses.iter().flat_map(|(_, removed)| removed).copied().collect();
    let effect = effect(model, board, removed);
    let last_number = effect.placed.first().map(|mark| mark.var).filter(|&var| !model.is_binary(var));
    search.offer(rating, effect, || story(model, board, &uses, last_number))
}

/// A sentence about pairs often says several things of one decided cell, such as that all its neighbours are unshaded.
fn siblings<'a>(model: &'a Model, board: &Snapshot, id: usize) -> Vec<Use<'a>> {
    let sentence_of_pair = |id: usize| {
        let rule = &model.rules[id];
        let is_pair = rule.scope().len() == 2 && rule.technique() == Technique::Rule && rule.difficulty(board) == 0;
        rule.quote().filter(|_| is_pair).map(|quote| quote.sentence)
    };
    let Some(sentence) = sentence_of_pair(id) else { return Vec::new() };
    let decided = model.rules[id].scope().iter().filter(|&&var| board.has_at_most_one(var));
    let others = decided.flat_map(|&var| &model.watchers[var]);
    let mut uses = Vec::new();
    for &other in others.filter(|&&other| other != id && sentence_of_pair(other) == Some(sentence)) {
        let mut removed = Vec::new();
        if model.rules[other].narrow(board, &mut removed) && !removed.is_empty() {
            uses.push((&*model.rules[other], removed));
        }
    }
    uses
}

/// If the step places the `last_number` that a cell has left, it also rests on the candidates of that cell.
fn story(model: &Model, board: &Snapshot, uses: &[Use], last_number: Option<Var>) -> Story {
    let rule = uses[0].0;
    let mut needed: Vec<Var> = uses.iter().flat_map(|(rule, removed)| needed(model, board, *rule, removed)).collect();
    needed.sort_unstable();
    needed.dedup();
    let mut text = rule.reason(model, board);
    // A pattern has words of its own for its facts.
    if rule.technique() == Technique::Rule && !needed.is_empty() {
        text += &format!(", and {}", words::list(needed.iter().map(|&var| model.left_text(board, var)), ", "));
    }
    needed.extend(last_number.filter(|var| !needed.contains(var)));
    let cells = uses.iter().flat_map(|(_, removed)| removed).map(|mark| mark.var).collect();
    Story { cells, ..Story::new(text, needed.iter().flat_map(|&var| board.marks(var)).collect()) }
}

/// Unknowns whose candidates are enough for a rule to remove some marks, if nothing else is known. Near ones are
/// preferred.
fn needed(model: &Model, board: &Snapshot, rule: &dyn Rule, removed: &[Mark]) -> Vec<Var> {
    let mut known: Vec<Var> = rule.scope().to_vec();
    known.retain(|&var| board.row(var) != model.open.row(var));
    let target = model.key(removed[0].var);
    known.sort_by_cached_key(|&var| std::cmp::Reverse(distance(model.key(var), target)));
    let mut relaxed = board.clone();
    let mut needed = Vec::new();
    let mut batches = vec![&known[..]];
    let mut tries = 0;
    while let Some(batch) = batches.pop().filter(|batch| !batch.is_empty()) {
        batch.iter().for_each(|&var| relaxed.row_mut(var).copy_from_slice(model.open.row(var)));
        tries += 1;
        if tries <= MOST_TRIES && rule.removes_all(&relaxed, removed) {
            continue;
        }
        batch.iter().for_each(|&var| relaxed.row_mut(var).copy_from_slice(board.row(var)));
        if batch.len() == 1 || tries > MOST_TRIES {
            needed.extend(batch);
        } else {
            let (far, near) = batch.split_at(batch.len() / 2);
            batches.extend([near, far]);
        }
    }
    needed
}

/// Roughly how many steps apart two unknowns are.
fn distance(a: Key, b: Key) -> u16 {
    let place = |key| match key {
        Key::Cell(cell) | Key::Colour(cell) | Key::Horizontal(cell) | Key::Vertical(cell) => Some(cell),
        link => link.linked().map(|[first, _]| first),
    };
    place(a).zip(place(b)).map_or(0, |(a, b)| a.row.abs_diff(b.row).saturating_add(a.column.abs_diff(b.column)))
}
