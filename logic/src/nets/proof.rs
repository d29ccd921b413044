//! Cutting a trail down to what its contradiction needs.

use super::trial::{Cause, Detail, Trial, Unit};
use crate::search::Read;
use crate::snapshot::Mark;

/// A rule with more grounds than this is not asked about them one by one.
const MOST_GROUNDS_TO_TRIM: usize = 64;

/// Why an assumed candidate is false.
#[derive(Clone)]
pub(super) struct Proof {
    pub assumed: Mark,
    /// Further bits of the same unknown. What is assumed is that it has one of them all.
    pub assumed_with: u64,
    /// The facts that it needs, those of inner nets included.
    pub size: usize,
    /// Its uses of a rule or of a single among numbers, the contradiction included. A printed clue counts once.
    pub moves: usize,
    /// The candidates that its own inner nets remove, in order.
    pub lemmas: Vec<Mark>,
    /// The places in the trail of the earlier facts that it needs.
    outer: Vec<usize>,
    /// The inferences in order, and last the contradiction.
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    /// A candidate and whether it holds; nothing for the contradiction.
    pub fact: Option<(Mark, bool)>,
    pub cause: Cause,
    /// Where in the trail it could first be said. The facts from one use of a rule share that.
    pub time: usize,
    /// The removals that it rests on, each with the placement that it clashed with, if that is why it went.
    pub grounds: Vec<(Mark, Option<Mark>)>,
    /// The rule's own words for it, if it has any.
    pub because: Option<String>,
    pub inner: Option<Proof>,
}

impl Trial<'_> {
    /// Works back from a contradiction to the assumption at `level`. It winds the board back, so undo must follow.
    pub(super) fn cut(&mut self, level: usize, conflict: Cause, detail: Detail) -> Proof {
        let end = self.trail.len();
        let mut proof = Proof {
            assumed: self.trail[level].mark,
            assumed_with: 0,
            size: 1,
            moves: 0,
            lemmas: Vec::new(),
            outer: Vec::new(),
            lines: Vec::new(),
        };
        let (mut needed, mut wound_to, mut grounds) = (vec![false; end + 1], end, Vec::new());
        needed[end] = true;
        let mut last_use = None;
        let mut clues_used = Vec::new();
        for at in (level + 1..=end).rev() {
            if !needed[at] {
                continue;
            }
            let fact = self.trail.get(at).map(|fact| (fact.mark, fact.holds));
            let cause = self.trail.get(at).map_or(conflict, |fact| fact.cause);
            let mut inner = None;
            let mut because = None;
            grounds.clear();
            match cause {
                Cause::Assumed => {}
                Cause::Clash(placement) => grounds.push(placement),
                Cause::Last(unit) => {
                    proof.moves += usize::from(!self.is_echo(cause));
                    self.rest_of(unit, at, &mut grounds);
                }
                Cause::Rule { id, seen } => {
                    let undone = self.trail[seen..wound_to].iter().filter(|fact| !fact.holds);
                    undone.for_each(|fact| self.board.restore(fact.mark));
                    wound_to = seen;
                    let rule = &self.model.rules[id];
                    let clue = self.horizon.and_then(|_| rule.quote()?.clue);
                    let is_new_clue = clue.is_none_or(|clue| !clues_used.contains(&clue));
                    clues_used.extend(clue);
                    proof.moves += rule.moves() * usize::from(last_use.replace(seen) != Some(seen) && is_new_clue);
                    // A rule places a value by removing the others, which follow it in the trail.
                    let target = fact.map(|(mark, holds)| if holds { self.trail[at + 1].mark } else { mark });
                    if detail == Detail::Lines {
                        because = rule.because(self.model, &self.board, target);
                    }
                    grounds = self.rule_grounds(id, target, detail);
                }
                Cause::Net(id) => {
                    grounds.extend(&self.inner[id].outer);
                    proof.lemmas.push(self.inner[id].assumed);
                    inner = Some(&self.inner[id]);
                }
            }
            let is_cleared_with_others = matches!(cause, Cause::Clash(_))
                && self.model.has_no_pencil_marks()
                && fact.is_some_and(|(mark, _)| !self.model.is_binary(mark.var));
            proof.size += usize::from(!is_cleared_with_others) + inner.map_or(0, |inner| inner.size);
            grounds.iter().for_each(|&ground| needed[ground] = true);
            if detail == Detail::Lines && !matches!(cause, Cause::Clash(_) | Cause::Assumed) {
                let grounds = grounds.iter().filter(|_| inner.is_none()).map(|&ground| self.ground(ground));
                let mut grounds: Vec<_> = grounds.collect();
                // One of the values that a placement clears from its own cell stands for them all.
                grounds.dedup_by(|a, b| self.model.has_no_pencil_marks() && a.1.is_some() && a.1 == b.1);
                let time = match cause {
                    Cause::Rule { seen, .. } if fact.is_some() => seen,
                    _ => at,
                };
                proof.lines.push(Line { fact, cause, time, grounds, because, inner: inner.cloned() });
            }
        }
        proof.lines.reverse();
        if self.model.has_digits() {
            gather(&mut proof.lines);
        }
        proof.lemmas.reverse();
        proof.outer = (0..level).filter(|&at| needed[at]).collect();
        proof
    }

    /// Whether a fact only repeats that the other values of a shaded cell, an edge or the like are gone.
    fn is_echo(&self, cause: Cause) -> bool {
        matches!(cause, Cause::Last(Unit::Cell(var)) if self.model.has_no_pencil_marks() || self.model.is_binary(var))
    }

    fn ground(&self, at: usize) -> (Mark, Option<Mark>) {
        let clash =
            if let Cause::Clash(placement) = self.trail[at].cause { Some(self.trail[placement].mark) } else { None };
        (self.trail[at].mark, clash)
    }

    /// The place in the trail where a candidate went.
    fn removal(&self, mark: Mark) -> Option<usize> {
        (self.removed_at[self.board.slot(mark)] as usize).checked_sub(1)
    }

    /// The removals from a unit before a place in the trail.
    fn rest_of(&self, unit: Unit, before: usize, grounds: &mut Vec<usize>) {
        let earlier = |mark| self.removal(mark).filter(|&at| at < before);
        match unit {
            Unit::Cell(var) => grounds.extend(self.model.open.marks(var).filter_map(earlier)),
            Unit::House(id, bit) => {
                grounds.extend(self.model.groups[id].vars.iter().filter_map(|&var| earlier(Mark { var, bit })));
            }
        }
    }

    /// The removals from which a rule removes `target`, or fails. The board must be as the rule saw it.
    fn rule_grounds(&mut self, id: usize, target: Option<Mark>, detail: Detail) -> Vec<usize> {
        let rule = &self.model.rules[id];
        let known = rule.grounds(&self.board, target);
        let trim = known.is_none() && detail != Detail::Size;
        let whole_scope = || rule.scope().iter().flat_map(|&var| self.start.marks(var)).collect();
        let mut lost: Vec<Mark> = known.unwrap_or_else(whole_scope);
        lost.retain(|&mark| !self.board.has(mark) && self.removal(mark).is_some());
        if trim && lost.chunk_by(|a, b| a.var == b.var).count() <= MOST_GROUNDS_TO_TRIM {
            let all = lost.clone();
            lost = self.trim(id, target, all.chunk_by(|a, b| a.var == b.var));
            if lost.len() <= MOST_GROUNDS_TO_TRIM {
                lost = self.trim(id, target, lost.chunks(1));
            }
            all.iter().for_each(|&mark| self.board.remove(mark));
        }
        lost.into_iter().filter_map(|mark| self.removal(mark)).collect()
    }

    /// Puts back on the board each batch of removals that the rule can do without, and returns the others.
    fn trim<'m>(&mut self, id: usize, target: Option<Mark>, batches: impl Iterator<Item = &'m [Mark]>) -> Vec<Mark> {
        let (mut kept, mut removed) = (Vec::new(), Vec::new());
        for batch in batches {
            batch.iter().for_each(|&mark| self.board.restore(mark));
            removed.clear();
            let possible = self.model.rules[id].narrow(&self.board, &mut removed);
            if possible && target.is_none_or(|target| !removed.contains(&target)) {
                batch.iter().for_each(|&mark| self.board.remove(mark));
                kept.extend(batch);
            }
        }
        kept
    }
}

/// Brings together the facts from each use of a rule, with the last candidates that it leaves.
fn gather(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let (Cause::Last(Unit::Cell(_)), Some(_)) = (lines[at].cause, lines[at].fact) else { continue };
        let is_ground = |line: &&Line| lines[at].grounds.iter().any(|&(gone, _)| line.fact == Some((gone, false)));
        let is_before = |line: &Line, placed: Mark| {
            lines[..at].iter().all(|other| other.fact != Some((placed, true)) || other.time < line.time)
        };
        let latest = lines[..at].iter().rev().find(is_ground).filter(|line| {
            matches!(line.cause, Cause::Rule { .. })
                && lines[at].grounds.iter().flat_map(|it| it.1).all(|it| is_before(line, it))
        });
        if let Some(Line { time, because, .. }) = latest.cloned() {
            (lines[at].time, lines[at].because) = (time, because);
        }
    }
    let last_alike = |line: &Line| lines.iter().rposition(|it| it.time == line.time && it.because == line.because);
    let keys: Vec<_> = lines.iter().map(|line| (line.time, last_alike(line))).collect();
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by_key(|&at| keys[at]);
    let sorted: Vec<Line> = order.into_iter().map(|at| lines[at].clone()).collect();
    lines.clone_from_slice(&sorted);
}

impl Proof {
    /// What it reads of the position that it starts from.
    pub fn reads(&self, reads: &mut Vec<Read>) {
        reads.extend((self.assumed_with != 0).then_some(Read::Cell(self.assumed.var)));
        for line in &self.lines {
            match line.cause {
                Cause::Last(Unit::Cell(var)) => reads.push(Read::Cell(var)),
                Cause::Last(Unit::House(id, bit)) => reads.push(Read::Places(id, bit)),
                Cause::Rule { id, .. } => reads.push(Read::Rule(id)),
                Cause::Net(_) => line.inner.iter().for_each(|inner| inner.reads(reads)),
                Cause::Assumed | Cause::Clash(_) => {}
            }
        }
    }
}
