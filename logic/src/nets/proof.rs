//! Cutting a trail down to what its contradiction needs, and putting that into words.

use super::trial::{Cause, Detail, Trial, Unit};
use crate::model::Model;
use crate::search::Story;
use crate::snapshot::Mark;
use crate::words;
use std::collections::BTreeSet;

/// A rule with more grounds than this is not asked about them one by one.
const MOST_GROUNDS_TO_TRIM: usize = 64;

/// Why an assumed candidate is false.
#[derive(Clone)]
pub(super) struct Proof {
    pub assumed: Mark,
    /// The facts that it needs, those of inner nets included.
    pub size: usize,
    /// Its uses of a rule or of a single among numbers, the contradiction included. A printed clue counts once.
    pub moves: usize,
    /// The candidates that its own inner nets remove, in order.
    pub lemmas: Vec<Mark>,
    /// The places in the trail of the earlier facts that it needs.
    outer: Vec<usize>,
    /// The inferences in order, and last the contradiction.
    lines: Vec<Line>,
}

#[derive(Clone)]
struct Line {
    /// A candidate and whether it holds; nothing for the contradiction.
    fact: Option<(Mark, bool)>,
    cause: Cause,
    /// The removals that it rests on, each with the placement that it clashed with, if that is why it went.
    grounds: Vec<(Mark, Option<Mark>)>,
    /// The rule's own words for it, if it has any.
    because: Option<String>,
    inner: Option<Proof>,
}

impl Trial<'_> {
    /// Works back from a contradiction to the assumption at `level`. It winds the board back, so undo must follow.
    pub(super) fn cut(&mut self, level: usize, conflict: Cause, detail: Detail) -> Proof {
        let end = self.trail.len();
        let mut proof = Proof {
            assumed: self.trail[level].mark,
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
            if detail == Detail::Lines && !matches!(cause, Cause::Clash(_)) {
                let grounds = grounds.iter().filter(|_| inner.is_none()).map(|&ground| self.ground(ground));
                let mut grounds: Vec<_> = grounds.collect();
                // One of the values that a placement clears from its own cell stands for them all.
                grounds.dedup_by(|a, b| self.model.has_no_pencil_marks() && a.1.is_some() && a.1 == b.1);
                proof.lines.push(Line { fact, cause, grounds, because, inner: inner.cloned() });
            }
        }
        proof.lines.reverse();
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
        let whole_scope = || rule.scope().iter().flat_map(|&var| self.model.open.marks(var)).collect();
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

impl Proof {
    pub fn story(&self, model: &Model) -> Story {
        let ending = claim(model, &self.lines[self.lines.len() - 1..]);
        let mut story =
            Story::new(format!("If {}, then {ending}", model.placed_text(self.assumed)), vec![self.assumed]);
        self.tell(model, "", &mut story.proof);
        for line in &self.lines {
            let lost: Vec<Mark> = line.grounds.iter().map(|&(gone, _)| gone).collect();
            story.cells.extend(lost.iter().chain(line.fact.as_ref().map(|(mark, _)| mark)).map(|mark| mark.var));
            story.links.extend(line.grounds.iter().filter_map(|&(gone, by)| Some((vec![by?], vec![gone], false))));
            if let Some((mark, holds)) = line.fact.filter(|_| !lost.is_empty()) {
                story.links.push((lost, vec![mark], holds));
            }
        }
        story
    }

    fn tell(&self, model: &Model, indent: &str, out: &mut Vec<String>) {
        out.push(format!("{indent}Assume {}.", model.placed_text(self.assumed)));
        let same_use = |a: &Line, b: &Line| {
            b.fact.is_some()
                && a.because == b.because
                && matches!((a.cause, b.cause), (Cause::Rule { seen: x, .. }, Cause::Rule { seen: y, .. }) if x == y)
        };
        for lines in self.lines.chunk_by(same_use) {
            if let Some(inner) = &lines[0].inner {
                inner.tell(model, &format!("{indent}  "), out);
            }
            out.push(format!("{indent}{} {}.", basis(model, lines), claim(model, lines)));
        }
    }
}

/// Such as `As r1c2=5 and r3c3<>4,`. Several lines come from one use of a rule.
fn basis(model: &Model, lines: &[Line]) -> String {
    let grounds = lines.iter().flat_map(|line| &line.grounds);
    let placed: BTreeSet<Mark> = grounds.clone().filter_map(|&(_, by)| by).collect();
    let mut removed: Vec<Mark> = grounds.filter(|(_, by)| by.is_none()).map(|&(gone, _)| gone).collect();
    removed.retain(|gone| lines.iter().all(|line| line.fact != Some((*gone, false))));
    removed.sort_unstable();
    removed.dedup();
    if placed.is_empty() && removed.is_empty() {
        return "So".to_owned();
    }
    let removed = removed.chunk_by(|a, b| a.var == b.var).map(|marks| model.removed_text(marks));
    format!("As {},", words::all_of(placed.iter().map(|&mark| model.placed_text(mark)).chain(removed),))
}

fn claim(model: &Model, lines: &[Line]) -> String {
    let mut marks: Vec<Mark> = lines.iter().filter_map(|line| Some(line.fact?.0)).collect();
    marks.sort_unstable();
    let outcome = || {
        let (placed, removed): (Vec<Mark>, Vec<Mark>) =
            marks.iter().partition(|&&mark| lines.iter().any(|line| line.fact == Some((mark, true))));
        let parts = [model.placements_text(&placed), model.removed_text(&removed)];
        words::list(parts.iter().filter(|part| !part.is_empty()), ", ")
    };
    match &lines[0].because {
        Some(because) if marks.is_empty() => return because.clone(),
        Some(because) => return format!("{because}, so {}", outcome()),
        None => {}
    }
    match (&marks[..], lines[0].cause) {
        ([], Cause::Last(Unit::Cell(var))) => format!("{} has no candidate", model.name(var)),
        ([], Cause::Last(Unit::House(id, bit))) => {
            format!("{} has no place in {}", model.number(bit), model.groups[id].name)
        }
        ([], Cause::Rule { id, .. }) => model.rules[id].failure(model),
        (&[mark], Cause::Last(Unit::Cell(_))) => format!("one candidate is left: {}", model.placed_text(mark)),
        (&[mark], Cause::Last(Unit::House(id, bit))) => {
            format!("{} has one place in {}: {}", model.number(bit), model.groups[id].name, model.placed_text(mark))
        }
        (_, Cause::Rule { id, .. }) => format!("{} shows that {}", model.rules[id].name(model), outcome()),
        _ => model.removed_text(&marks),
    }
}
