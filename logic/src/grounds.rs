//! What a deduction rests on: the sentences that it cites, and the candidates that must be gone.
//!
//! Houses, and cells that differ, are taken for granted. Dropping idle steps and the tests' checker both read this.

use crate::Technique;
use crate::model::Model;
use crate::search::{Finding, Read, Story};
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use std::collections::BTreeSet;

impl Finding {
    /// All that it reads of a position. It must have a story.
    pub fn reads(&self, model: &Model, board: &Snapshot) -> Vec<Read> {
        let Some(story) = &self.story else { return Vec::new() };
        match self.technique {
            _ if !story.reads.is_empty() => story.reads.iter().copied().chain(self.placed_outside(model)).collect(),
            Technique::UniqueRectangle | Technique::Bug | Technique::Guess | Technique::Contradiction => {
                board.vars().map(Read::Cell).collect()
            }
            _ => pattern_reads(model, board, story, &self.effect.removed),
        }
    }

    /// A rule may leave one candidate in a cell that is not its own. That placement reads the cell too.
    pub fn placed_outside(&self, model: &Model) -> impl Iterator<Item = Read> {
        let scope = match self.story.as_ref().map(|story| &story.reads[..]) {
            Some(&[Read::Rule(id)]) => Some(model.rules[id].scope()),
            _ => None,
        };
        let placed = self.effect.placed.iter().map(|mark| mark.var);
        placed.filter(move |var| scope.is_some_and(|scope| !scope.contains(var))).map(Read::Cell)
    }
}

/// A pattern reads the cells and the houses all of whose candidates are in it. A chain may also cross clues.
fn pattern_reads(model: &Model, board: &Snapshot, story: &Story, removed: &[Mark]) -> Vec<Read> {
    let linked = story.links.iter().flat_map(|link| link.from.iter().chain(&link.to));
    let marks: BTreeSet<Mark> = story.premises.iter().chain(linked).copied().collect();
    let mut reads = BTreeSet::new();
    for &mark in &marks {
        if board.marks(mark.var).all(|own| marks.contains(&own)) {
            reads.insert(Read::Cell(mark.var));
        }
        for &id in model.groups_of[mark.var].iter().filter(|&&id| model.groups[id].full) {
            let mut places = model.groups[id].vars.iter().map(|&var| Mark { var, ..mark });
            if places.all(|place| !board.has(place) || marks.contains(&place)) {
                reads.insert(Read::Places(id, mark.bit));
            }
        }
    }
    let cells: BTreeSet<Var> = marks.iter().chain(removed).map(|mark| mark.var).collect();
    for rule in model.linking.iter().filter(|_| !story.links.is_empty()) {
        if rule.scope().iter().filter(|var| cells.contains(var)).count() > 1
            && crate::chains::gives_links(&**rule, board)
        {
            reads.extend(rule.scope().iter().map(|&var| Read::Cell(var)).chain(rule.sentence().map(Read::Sentence)));
        }
    }
    reads.into_iter().collect()
}

impl Read {
    /// The candidates whose absence it takes in.
    pub fn absent(self, model: &Model, board: &Snapshot) -> Vec<Mark> {
        let mut marks: Vec<Mark> = match self {
            Self::Cell(var) => model.open.marks(var).collect(),
            Self::Digits(var, digits) => marks_in(var, model.open.mask(var) & digits).collect(),
            Self::Places(house, bit) => model.groups[house].vars.iter().map(|&var| Mark { var, bit }).collect(),
            Self::Rule(id) => model.rules[id].scope().iter().flat_map(|&var| model.open.marks(var)).collect(),
            Self::Sentence(_) => Vec::new(),
        };
        marks.retain(|&mark| !board.has(mark));
        marks
    }
}
