//! A net in words, and as links for a picture.

use super::proof::{Line, Proof};
use super::trial::{Cause, Unit};
use crate::model::Model;
use crate::search::{Story, Tie};
use crate::snapshot::{Mark, marks_in};
use crate::words;
use std::collections::BTreeSet;

impl Proof {
    /// Its lines, with those of one use of a rule together.
    fn uses(&self) -> impl Iterator<Item = &[Line]> {
        self.lines.chunk_by(|a, b| b.fact.is_some() && a.time == b.time && a.because == b.because)
    }

    /// The lines of its working. It must have been cut with [`Detail::Lines`](super::trial::Detail::Lines).
    pub fn len(&self) -> usize {
        1 + self.uses().map(|lines| 1 + lines[0].inner.as_ref().map_or(0, Self::len)).sum::<usize>()
    }

    fn assumed_marks(&self) -> Vec<Mark> {
        let mut marks: Vec<Mark> = marks_in(self.assumed.var, self.assumed_with).chain([self.assumed]).collect();
        marks.sort_unstable();
        marks
    }

    fn assumption(&self, model: &Model) -> String {
        match self.assumed_with {
            0 => model.placed_text(self.assumed),
            others => {
                format!(
                    "{} is one of {}",
                    model.name(self.assumed.var),
                    model.digits_text(others | 1 << self.assumed.bit)
                )
            }
        }
    }

    pub fn story(&self, model: &Model) -> Story {
        let ending = claim(model, &self.lines[self.lines.len() - 1..]);
        let mut story = Story::new(format!("If {}, then {ending}", self.assumption(model)), self.assumed_marks());
        self.tell(model, "", &mut story);
        self.reads(&mut story.reads);
        story
    }

    fn tell(&self, model: &Model, indent: &str, story: &mut Story) {
        let line = story.proof.len();
        story.links.push(Tie { from: Vec::new(), to: self.assumed_marks(), from_holds: true, to_holds: true, line });
        story.proof.push(format!("{indent}Assume {}.", self.assumption(model)));
        for lines in self.uses() {
            if let Some(inner) = &lines[0].inner {
                inner.tell(model, &format!("{indent}  "), story);
            }
            story.links.extend(ties(model, lines, story.proof.len()));
            story.proof.push(format!("{indent}{} {}.", basis(model, lines), claim(model, lines)));
            let marks =
                lines.iter().flat_map(|line| line.grounds.iter().map(|it| it.0).chain(line.fact.map(|it| it.0)));
            story.cells.extend(marks.map(|mark| mark.var).filter(|_| indent.is_empty()));
        }
    }
}

/// The placements and the removals that some lines rest on.
fn grounds_of(lines: &[Line]) -> (BTreeSet<Mark>, Vec<Mark>) {
    let grounds = lines.iter().flat_map(|line| &line.grounds);
    let placed = grounds.clone().filter_map(|&(_, by)| by).collect();
    let mut removed: Vec<Mark> = grounds.filter(|(_, by)| by.is_none()).map(|&(gone, _)| gone).collect();
    removed.retain(|gone| lines.iter().all(|line| line.fact != Some((*gone, false))));
    removed.sort_unstable();
    removed.dedup();
    (placed, removed)
}

/// The placements and the removals that some lines conclude. A placement stands for the removals from its own cell.
fn facts_of(lines: &[Line]) -> (Vec<Mark>, Vec<Mark>) {
    let with = |truth: bool| -> Vec<Mark> {
        let marks = lines.iter().filter_map(|line| line.fact).filter(|&(_, holds)| holds == truth);
        marks.map(|(mark, _)| mark).collect::<BTreeSet<_>>().into_iter().collect()
    };
    let placed = with(true);
    let removed = with(false).into_iter().filter(|gone| placed.iter().all(|it| it.var != gone.var)).collect();
    (placed, removed)
}

/// Just what the words of some lines say. There, an edge or a shaded cell that loses one value has the other.
fn ties(model: &Model, lines: &[Line], line: usize) -> Vec<Tie> {
    let sides = |mut holding: Vec<Mark>, mut failing: Vec<Mark>| {
        let settled = failing.extract_if(.., |mark| model.is_binary(mark.var));
        holding.extend(settled.map(|mark| Mark { bit: 1 - mark.bit, ..mark }));
        [(holding, true), (failing, false)].into_iter().filter(|(marks, _)| !marks.is_empty()).collect::<Vec<_>>()
    };
    let (placed, removed) = grounds_of(lines);
    let mut causes = sides(placed.into_iter().collect(), removed);
    let (placed, removed) = facts_of(lines);
    let mut effects = sides(placed, removed);
    // An inner net has no causes to show, and a contradiction no effects.
    for ends in [&mut causes, &mut effects].into_iter().filter(|ends| ends.is_empty()) {
        ends.push((Vec::new(), false));
    }
    let pairs = causes.iter().flat_map(|cause| effects.iter().map(move |effect| (cause.clone(), effect.clone())));
    pairs.map(|((from, from_holds), (to, to_holds))| Tie { from, to, from_holds, to_holds, line }).collect()
}

/// Such as `As r1c2=5 and r3c3<>4,`. Several lines come from one use of a rule.
fn basis(model: &Model, lines: &[Line]) -> String {
    let (placed, removed) = grounds_of(lines);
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
        let (placed, removed) = facts_of(lines);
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
