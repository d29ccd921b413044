//! Forcing nets: assume a candidate, follow singles and clues, and rule it out if they end in a contradiction.

mod proof;
pub(crate) mod shortest;
mod telling;
mod trial;
pub(crate) mod what_if;

use crate::rating::{GUESS, Tenths, for_length};
use crate::search::{Flow, GO_ON, Search};
use crate::snapshot::Mark;
use proof::Proof;
use std::collections::BTreeMap;
use trial::{Detail, Order, Trial};

/// The lowest ratings of nets that nest one deep, and two.
pub(crate) const NESTED: [Tenths; 2] = [95, 110];

/// The inferences that one solve may spend on nested nets. Past it they give way to guesses, the same on any machine.
pub(crate) const NESTED_EFFORT: u64 = 400_000_000;

/// With more open candidates than this, one sweep serves several steps.
const LARGE: usize = 400;

/// How many nested nets are compared, when none is as easy as an earlier step.
const NESTED_RIVALS: usize = 3;
/// After so many nets, the easy techniques are likely to have work again.
const BULK: usize = 12;

/// What the nets keep from step to step.
#[derive(Default)]
pub(crate) struct Notes {
    /// Candidates that a sweep refuted, the best last. They stay refuted as the position shrinks.
    refuted: Vec<Mark>,
    /// Whether that sweep needed the wide rules. It is so slow that it always serves several steps.
    was_wide: bool,
    /// How often each candidate has withstood a nested net.
    withstood: BTreeMap<Mark, usize>,
    what_if: what_if::Notes,
    shortest: shortest::Notes,
    pub effort: u64,
}

/// A net is never rated as high as one that nests deeper.
fn rating(search: &Search, size: usize) -> Tenths {
    let deeper = NESTED.into_iter().find(|&floor| floor > search.floor).unwrap_or(GUESS);
    // Only digits have chains, so other direct nets spread over the ratings of chains too.
    let weight = if search.view.model.has_digits() || search.floor >= NESTED[0] { 1 } else { 5 };
    (search.floor + weight * for_length(size)).min(deeper - 1)
}

fn offer(search: &mut Search, proof: &Proof) -> Flow {
    let model = search.view.model;
    search.eliminate(rating(search, proof.size), vec![proof.assumed], || proof.story(model))
}

/// A net that keeps to the assumed digit.
pub(crate) fn nishio(search: &mut Search) -> Flow {
    let mut trial = Trial::new(search);
    trial.one_digit = true;
    let ranked = sweep(search, &mut trial);
    offer_best(search, &mut trial, ranked).map_break(drop).map_continue(drop)
}

/// A net of singles and clues. The rules that read the whole grid join in only if nothing is found without them.
pub(crate) fn direct(search: &mut Search) -> Flow {
    if search.harmless + 1 >= search.limit && !search.view.model.has_digits() {
        return in_bulk(search);
    }
    if let Some(proof) = from_last_sweep(search) {
        return offer(search, &proof);
    }
    let mut trial = Trial::new(search);
    let mut ranked = sweep(search, &mut trial);
    let is_wide = ranked.is_empty() && trial.widen();
    if is_wide {
        ranked = sweep(search, &mut trial);
    }
    let rest = offer_best(search, &mut trial, ranked)?;
    if is_wide || search.view.board.open_candidates() > LARGE {
        (search.memory.nets.refuted, search.memory.nets.was_wide) = (rest, is_wide);
    }
    GO_ON
}

/// Any few nets that are easy enough, where it does not matter which is the easiest.
fn in_bulk(search: &mut Search) -> Flow {
    let mut trial = Trial::new(search);
    let mut marks: Vec<Mark> = suspects(search).collect();
    marks.sort_by_cached_key(|&mark| trial.rivals(mark));
    loop {
        let round = trial.new_round();
        for &mark in &marks {
            search.tick()?;
            if let Some(proof) =
                (!trial.is_cleared(mark, round)).then(|| trial.probe(mark, 0, Detail::Size, round)).flatten()
            {
                offer(search, &proof)?;
            }
            if search.found.len() >= BULK {
                return Flow::Break(());
            }
        }
        if !search.found.is_empty() || trial.is_wide() || !trial.widen() {
            return GO_ON;
        }
    }
}

/// The net of the best candidate that is left from the last sweep, if it is no harder than an earlier step.
fn from_last_sweep(search: &mut Search) -> Option<Proof> {
    let (board, notes) = (search.view.board, &mut search.memory.nets);
    let mark =
        std::iter::from_fn(|| notes.refuted.pop()).find(|&mark| board.has(mark) && !board.is_placed(mark.var))?;
    let (mut trial, detail) = (Trial::new(search), Detail::finished(search));
    let mut proof = trial.refute(mark, 0, detail);
    if proof.is_none() && search.memory.nets.was_wide && trial.widen() {
        proof = trial.refute(mark, 0, detail);
    }
    proof.take_if(|proof| rating(search, proof.size) > search.memory.hardest);
    if proof.is_none() {
        search.memory.nets.refuted.clear();
    }
    proof
}

/// Offers the last of the refuted candidates, or all if all are wanted, and returns the rest.
fn offer_best(search: &mut Search, trial: &mut Trial, mut ranked: Vec<Mark>) -> std::ops::ControlFlow<(), Vec<Mark>> {
    while let Some(mark) = ranked.pop() {
        search.tick()?;
        if let Some(proof) = trial.refute(mark, 0, Detail::finished(search)) {
            let _ = offer(search, &proof);
        }
        if !search.all {
            break;
        }
    }
    std::ops::ControlFlow::Continue(ranked)
}

/// The candidates that a direct net refutes, the best last. Among nets no harder than an earlier step, one that
/// leads to a placement is best.
fn sweep(search: &Search, trial: &mut Trial) -> Vec<Mark> {
    let (mut refuted, round) = (Vec::new(), trial.new_round());
    for mark in suspects(search) {
        if !trial.is_cleared(mark, round) && !search.budget.has_expired() {
            let size = trial.probe(mark, 0, Detail::Size, round).map(|proof| proof.size);
            let rank = |size| (rating(search, size).max(search.memory.hardest), trial.rivals(mark) > 1, size, mark);
            refuted.extend(size.map(rank));
        }
    }
    refuted.sort_unstable();
    refuted.into_iter().rev().map(|(.., mark)| mark).collect()
}

fn suspects<'a>(search: &'a Search) -> impl Iterator<Item = Mark> + 'a {
    let board = search.view.board;
    board.open_vars().flat_map(|var| board.marks(var)).filter(|&mark| is_suspect(search, mark))
}

fn is_suspect(search: &Search, mark: Mark) -> bool {
    let is_brief = search.floor < what_if::THOROUGH_FLOOR;
    !search.memory.is_witnessed(mark) && search.view.model.is_worth_assuming(search.view.board, mark, is_brief)
}

/// A net that may use nets, `depth` deep. Trying all would take too long, so the likeliest candidates go first.
pub(crate) fn nested(search: &mut Search, depth: usize) -> Flow {
    let effort = NESTED_EFFORT.saturating_sub(search.memory.nets.effort);
    if effort == 0 {
        return GO_ON;
    }
    let (mut trial, detail, mut proofs) = (Trial::new(search), Detail::finished(search), Vec::new());
    trial.effort_left = effort;
    if search.view.model.has_clues() {
        trial.set_order(Order::WideLast);
    }
    let (round, rivals) = (trial.new_round(), if depth == 1 { NESTED_RIVALS } else { 1 });
    for mark in likeliest_first(search, &mut trial) {
        let is_easy = |proof: &Proof| rating(search, proof.size) <= search.memory.hardest;
        if trial.is_spent() || !search.all && (proofs.len() >= rivals || proofs.iter().any(is_easy)) {
            break;
        }
        match (!trial.is_cleared(mark, round)).then(|| trial.probe(mark, depth, detail, round)).flatten() {
            Some(proof) => proofs.push(proof),
            None => *search.memory.nets.withstood.entry(mark).or_default() += 1,
        }
    }
    search.memory.nets.effort += effort - trial.effort_left;
    proofs.sort_by_key(|proof| proof.size);
    let mut wanted = proofs.into_iter().take(if search.all { usize::MAX } else { 1 });
    wanted.try_for_each(|proof| offer(search, &if depth == 1 { trial.shorten(proof, detail) } else { proof }))
}

/// Candidates that have not withstood a net before, whose removal places a value, and from which much follows.
fn likeliest_first(search: &Search, trial: &mut Trial) -> Vec<Mark> {
    let withstood = |mark| search.memory.nets.withstood.get(&mark).copied().unwrap_or(0);
    let rank = |mark| (withstood(mark), trial.rivals(mark).min(3), std::cmp::Reverse(trial.consequences(mark)), mark);
    let mut ranked: Vec<_> = suspects(search).take_while(|_| !search.budget.has_expired()).map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., mark)| mark).collect()
}
