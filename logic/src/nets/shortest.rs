//! Nets for puzzles with clues. There a net is the usual way on, so the one with the fewest lines is sought, with every
//! simple technique at its disposal, and it rules out as many values of its cell as the same working will.

use super::proof::Proof;
use super::trial::{Detail, Order, Trial};
use super::{rating, suspects};
use crate::rating::Tenths;
use crate::search::{Flow, GO_ON, Search};
use crate::snapshot::{Mark, bits, marks_in};

/// A longer net is taken only after the hardest arguments from totals have failed, and is rated at least this.
pub(crate) const LONG: Tenths = 91;
const MOST_SHORT_LINES: usize = 12;
/// A net of singles and clues with no more lines than this is taken without looking for a shorter one.
const FEW_LINES: usize = 5;
/// So many nets, the smallest at a glance, are cut down to what they need.
const FINALISTS: usize = 32;
/// A net left over from the last sweep serves if it has at most this many more lines than that sweep's best.
const STALE_LINES: usize = 2;
/// After so many sweeps that found only long nets, no short solve is to be had, and a sweep serves until it is used up.
const PATIENT_SWEEPS: usize = 8;
/// What a net that leads to no placement counts as having in further lines.
const LINES_FOR_NO_PLACEMENT: usize = 2;

#[derive(Clone, Copy)]
struct Refuted {
    mark: Mark,
    order: Order,
    lines: usize,
}

/// What the last sweep found, the best last; and the open candidates at that time.
#[derive(Default)]
pub(super) struct Notes {
    refuted: Vec<Refuted>,
    fewest_lines: usize,
    candidates: usize,
    long_sweeps: usize,
}

/// Whether nets are left over that will serve, so that slow techniques should wait.
pub(crate) fn is_hurried(search: &Search) -> bool {
    let notes = &search.memory.nets.shortest;
    notes.long_sweeps >= PATIENT_SWEEPS
        && notes.refuted.iter().any(|it| search.view.board.offers(it.mark.var, it.mark.bit))
}

pub(crate) fn find(search: &mut Search) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let most_lines = if search.floor < LONG { MOST_SHORT_LINES } else { usize::MAX };
    model.rules.iter().for_each(|rule| rule.prepare(model, board));
    let mut trial = Trial::new(search);
    search.memory.nets.shortest.refuted.retain(|it| board.offers(it.mark.var, it.mark.bit));
    let is_hurried = is_hurried(search);
    let is_fresh = is_hurried || search.memory.nets.shortest.candidates == board.open_candidates();
    let stale_lines = search.memory.nets.shortest.fewest_lines + STALE_LINES;
    if let Some(proof) =
        next_of_sweep(search, &mut trial, if is_fresh { most_lines } else { stale_lines.min(most_lines) })
    {
        return offer(search, &proof);
    }
    if !is_fresh {
        search.memory.nets.shortest = sweep(search, &mut trial);
    }
    while let Some(proof) = next_of_sweep(search, &mut trial, most_lines) {
        offer(search, &proof)?;
        if !search.all {
            break;
        }
    }
    // What was left has all come to nothing, which says nothing of this position.
    let is_used_up = is_hurried && search.found.is_empty() && search.memory.nets.shortest.refuted.is_empty();
    if is_used_up { find(search) } else { GO_ON }
}

fn offer(search: &mut Search, proof: &Proof) -> Flow {
    let ceiling = if search.floor < LONG { LONG - 1 } else { Tenths::MAX };
    let removed = marks_in(proof.assumed.var, proof.assumed_with | 1 << proof.assumed.bit).collect();
    let model = search.view.model;
    search.eliminate(rating(search, proof.size).min(ceiling), removed, || proof.story(model))
}

fn next_of_sweep(search: &mut Search, trial: &mut Trial, most_lines: usize) -> Option<Proof> {
    let (board, refuted) = (search.view.board, &mut search.memory.nets.shortest.refuted);
    while let Some(at) = refuted.iter().rposition(|it| it.lines <= most_lines) {
        let Refuted { mark, order, .. } = refuted.remove(at);
        trial.set_order(order);
        if let Some(proof) = trial.refute(mark, 0, Detail::Lines).filter(|proof| proof.len() <= most_lines) {
            let is_suspect = |other: &Mark| *other != mark && !search.memory.is_witnessed(*other);
            let others = board.marks(mark.var).filter(is_suspect).fold(0, |others, it| others | 1 << it.bit);
            return Some(widened(trial, proof, others));
        }
    }
    None
}

/// Assumes further values of the cell together with the first, for as long as the working hardly grows.
fn widened(trial: &mut Trial, mut proof: Proof, others: u64) -> Proof {
    let mark = proof.assumed;
    let mut nearest_first: Vec<usize> = bits(others).collect();
    nearest_first.sort_by_key(|bit| bit.abs_diff(mark.bit));
    for bit in nearest_first {
        let most_lines =
            if proof.len() <= MOST_SHORT_LINES { MOST_SHORT_LINES.min(proof.len() + 2) } else { proof.len() + 2 };
        let wider = trial.refute_any(mark, proof.assumed_with | 1 << bit);
        proof = wider.filter(|wider| wider.len() <= most_lines).unwrap_or(proof);
    }
    proof
}

fn sweep(search: &Search, trial: &mut Trial) -> Notes {
    let mut refuted: Vec<Refuted> = Vec::new();
    let mut marks: Vec<Mark> = suspects(search).collect();
    for order in [Order::Local, Order::WideLast, Order::Mixed] {
        trial.set_order(order);
        let round = trial.new_round();
        let mut sized = Vec::new();
        for &mark in marks.iter().take_while(|_| !search.budget.has_expired()) {
            if !trial.is_cleared(mark, round) {
                sized.extend(trial.probe(mark, 0, Detail::Size, round).map(|proof| (proof.size, mark)));
            }
        }
        sized.sort_unstable();
        for &(_, mark) in sized.iter().take(if search.all { usize::MAX } else { FINALISTS }) {
            refuted.extend(trial.refute(mark, 0, Detail::Lines).map(|proof| Refuted {
                mark,
                order,
                lines: proof.len(),
            }));
        }
        if !search.all && refuted.iter().any(|it| it.lines <= FEW_LINES) {
            break;
        }
        if order == Order::WideLast {
            // Another order of the same rules refutes the same candidates.
            marks = sized.into_iter().map(|(_, mark)| mark).collect();
        }
    }
    let penalty = |mark| if trial.rivals(mark) > 1 { LINES_FOR_NO_PLACEMENT } else { 0 };
    refuted.sort_by_cached_key(|it| std::cmp::Reverse((it.lines + penalty(it.mark), it.mark)));
    let fewest_lines = refuted.iter().map(|it| it.lines).min().unwrap_or(0);
    let is_long = refuted.is_empty() || fewest_lines > MOST_SHORT_LINES;
    let long_sweeps = search.memory.nets.shortest.long_sweeps + usize::from(is_long);
    Notes { refuted, fewest_lines, candidates: search.view.board.open_candidates(), long_sweeps }
}
