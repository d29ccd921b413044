//! The step of a rule that has a sentence: what it changes, and the few facts that it needs for that.

use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Rule, effect};
use crate::search::{Flow, Read, Search, Story};
use crate::snapshot::{Mark, Snapshot, Var};
use gridpuzzle_families::Key;

/// The most times that a rule is asked whether it can do without some facts. Those still unasked are kept.
const MOST_TRIES: usize = 200;

/// A pattern that takes more effort than this is not asked about single facts.
const MOST_EFFORT: u64 = 600;

/// A rule, and what it removes.
type Use<'a> = (&'a dyn Rule, Vec<Mark>);

pub(crate) fn offer(search: &mut Search, id: usize, rating: Tenths, removed: Vec<Mark>) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let rule = &*model.rules[id];
    let is_visible = removed.iter().any(|mark| model.is_visible(mark.var));
    let mut uses = vec![(rule, removed)];
    if rule.scope().iter().all(|&var| model.is_visible(var)) {
        uses.extend(siblings(model, board, id));
    } else if is_visible && !search.all {
        uses.extend(other_consequences(search, id));
    }
    let removed = uses.iter().flat_map(|(_, removed)| removed).copied().collect();
    let effect = effect(model, board, removed);
    let is_number = |&var: &Var| !model.is_binary(var) && model.is_visible(var) == is_visible;
    let last_numbers: Vec<Var> = effect.placed.iter().map(|mark| mark.var).filter(is_number).collect();
    let story = search.wordy.then(|| story(search, &uses, &last_numbers));
    search.offer(rating, effect, || story.unwrap_or_default())
}

/// A note often settles several parts of the answer by one sentence, such as all the walls of a rectangle.
fn other_consequences<'a>(search: &Search<'a>, id: usize) -> Vec<Use<'a>> {
    let (model, board) = (search.view.model, search.view.board);
    let sentence_of = |id: usize| model.rules[id].quote().map(|quote| quote.sentence);
    let later = (id + 1..model.rules.len()).take_while(|&other| sentence_of(other) == sentence_of(id));
    let mut uses = Vec::new();
    for other in later.filter(|&other| search.memory.agenda.is_awake(other)) {
        let rule = &*model.rules[other];
        let mut removed = Vec::new();
        let is_plain = rule.technique() == Technique::Rule && rule.difficulty(board) == 0;
        if is_plain && rule.narrow(board, &mut removed) && removed.iter().any(|mark| model.is_visible(mark.var)) {
            uses.push((rule, removed));
        }
    }
    uses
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

/// If the step places the `last_numbers` that some cells have left, it also rests on the candidates of those cells.
fn story(search: &Search, uses: &[Use], last_numbers: &[Var]) -> Story {
    let (model, board) = (search.view.model, search.view.board);
    let rule = uses[0].0;
    let sentence = rule.quote().map(|quote| quote.sentence);
    let needed = uses.iter().flat_map(|(rule, removed)| needed(model, board, *rule, removed));
    let sources = |var| search.memory.notebook.sources(model, var, sentence.unwrap_or(usize::MAX));
    let mut needed: Vec<Var> = needed.flat_map(sources).collect();
    needed.sort_unstable();
    needed.dedup();
    let mut text = rule.reason(model, board);
    // A pattern has words of its own for its facts.
    if matches!(rule.technique(), Technique::Rule | Technique::NoCrossing) && !needed.is_empty() {
        text += &format!(", and {}", model.facts_text(board, &needed));
    }
    let unnamed: Vec<Var> = last_numbers.iter().flat_map(|&var| sources(var)).collect();
    for var in unnamed {
        if !needed.contains(&var) {
            needed.push(var);
        }
    }
    let cells = uses.iter().flat_map(|(_, removed)| removed).map(|mark| mark.var).collect();
    let read = uses.iter().flat_map(|(rule, _)| rule.scope()).map(|&var| Read::Cell(var));
    let reads = read.chain(uses.iter().flat_map(|(rule, _)| rule.sentences()).map(Read::Sentence)).collect();
    Story { cells, sentence, reads, ..Story::new(text, needed.iter().flat_map(|&var| board.marks(var)).collect()) }
}

/// Unknowns whose candidates are enough for a rule to remove some marks, if nothing else is known. Near ones are
/// preferred.
fn needed(model: &Model, board: &Snapshot, rule: &dyn Rule, removed: &[Mark]) -> Vec<Var> {
    let mut known: Vec<Var> = rule.scope().to_vec();
    known.retain(|&var| board.row(var) != model.open.row(var));
    let keys = board.keys();
    let target = keys.get(removed[0].var);
    let how_far = |var: Var| keys.get(var).zip(target).map_or(0, |(&key, &target)| distance(key, target));
    known.sort_by_cached_key(|&var| std::cmp::Reverse(how_far(var)));
    if rule.effort() > MOST_EFFORT && rule.technique() != Technique::Rule {
        return within_a_window(model, board, rule, removed, &known, how_far);
    }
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

/// Those of the `known` unknowns, which have the farthest first, that lie in a window large enough for the rule.
fn within_a_window(
    model: &Model,
    board: &Snapshot,
    rule: &dyn Rule,
    removed: &[Mark],
    known: &[Var],
    how_far: impl Fn(Var) -> u16,
) -> Vec<Var> {
    let mut relaxed = model.open.clone();
    let mut first = known.len();
    let mut radius: u16 = 2;
    while first > 0 {
        let wider = known.partition_point(|&var| how_far(var) > radius);
        known[wider..first].iter().for_each(|&var| relaxed.row_mut(var).copy_from_slice(board.row(var)));
        first = wider;
        if rule.removes_all(&relaxed, removed) {
            break;
        }
        radius = radius.saturating_mul(2);
    }
    known[first..].to_vec()
}

/// Roughly how many steps apart two unknowns are.
fn distance(a: Key, b: Key) -> u16 {
    let place = |key| match key {
        Key::Cell(cell) | Key::Colour(cell) | Key::Flag(_, cell) | Key::Horizontal(cell) | Key::Vertical(cell) => {
            Some(cell)
        }
        link => link.linked().map(|[first, _]| first),
    };
    place(a).zip(place(b)).map_or(0, |(a, b)| a.row.abs_diff(b.row).saturating_add(a.column.abs_diff(b.column)))
}
