//! What the fillings of one clue say: of its own cells, and of the cells that see where it must hold a digit.

use super::{Whole, is_exact};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Role, Rule, undecided};
use crate::search::{Flow, GO_ON, Read, Search, Story};
use crate::snapshot::{Mark, Snapshot, Var, bits};
use crate::{Technique, words};
use std::rc::Rc;

/// A clue with more open cells than this is too large to look for pointing digits in.
const MOST_OPEN_CELLS: usize = 9;

pub(super) fn add(whole: &Rc<Whole>, rules: &mut Vec<Rc<dyn Rule>>) {
    if whole.vars.len() > 2 && !is_exact(whole.parts[0].technique()) {
        rules.push(Rc::new(Listed(Rc::clone(whole))));
    }
    rules.push(Rc::new(Pointing(Rc::clone(whole))));
}

/// A candidate that is in no filling. It sees more than the statements do one by one, or by their bounds.
struct Listed(Rc<Whole>);

impl Rule for Listed {
    fn scope(&self) -> &[Var] {
        &self.0.vars
    }

    fn technique(&self) -> Technique {
        Technique::Clue
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn sentence(&self) -> Option<usize> {
        self.0.sentence()
    }

    fn prepare(&self, model: &Model, board: &Snapshot) {
        self.0.prepare(model, board);
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Some((fillings, rows)) = self.0.fillings(board) else { return true };
        if !rows.is_empty() {
            fillings.unused(&rows, board, removed);
        }
        !rows.is_empty()
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [7, 7, 7, 9, 13, 17, 20][undecided(board, &self.0.vars).min(6)]
    }

    fn name(&self, model: &Model) -> String {
        self.0.name(model)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        self.0.parts[0].reason_at(model, board, &self.0.vars)
    }
}

/// If every filling has a digit in some cells, a cell that sees them all loses it.
struct Pointing(Rc<Whole>);

/// Such as `1 in one of r1c1,r1c2`, for each digit and the fewest cells that it is needed in.
pub(super) fn needs_text(model: &Model, vars: &[Var], needs: &[(u64, usize)]) -> String {
    let mut needs = needs.to_vec();
    needs.sort_unstable();
    needs.dedup();
    let is_implied = |&(places, bit): &(u64, usize)| {
        needs.iter().any(|&(fewer, other)| other == bit && fewer != places && fewer & !places == 0)
    };
    let least: Vec<(u64, usize)> = needs.iter().copied().filter(|need| !is_implied(need)).collect();
    words::all_of(least.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let cells: Vec<Var> = bits(alike[0].0).map(|place| vars[place]).collect();
        let digits = words::all_of(alike.iter().map(|&(_, bit)| model.look.number(model.number(bit))));
        format!("{digits} {} {}", if alike.len() == 1 { "in one of" } else { "among" }, model.cells_text(&cells))
    }))
}

impl Pointing {
    /// `None` if it has no filling.
    fn point(&self, board: &Snapshot, removed: &mut Vec<Mark>, mut note: impl FnMut(u64, usize)) -> Option<()> {
        let Some((fillings, rows)) = self.0.fillings(board) else { return Some(()) };
        if rows.is_empty() {
            return None;
        }
        let is_needed = |places, bit| fillings.needs(&rows, places, bit).then(|| note(places, bit)).is_some();
        self.0.onlookers().locked_out(&self.0.vars, board, is_needed, removed);
        Some(())
    }
}

impl Rule for Pointing {
    fn scope(&self) -> &[Var] {
        &self.0.vars
    }

    fn technique(&self) -> Technique {
        Technique::CluePointing
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn sentence(&self) -> Option<usize> {
        self.0.sentence()
    }

    fn prepare(&self, model: &Model, board: &Snapshot) {
        self.0.prepare(model, board);
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        self.point(board, removed, |_, _| {}).is_some()
    }

    fn name(&self, model: &Model) -> String {
        self.0.name(model)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let mut needs = Vec::new();
        self.point(board, &mut Vec::new(), |places, bit| needs.push((places, bit)));
        format!("{} needs {}", words::capitalised(&self.name(model)), needs_text(model, &self.0.vars, &needs))
    }

    fn because(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        let target = target?;
        let holds = |&&var: &&Var| model.sees(var, target.var) && board.has(Mark { var, ..target });
        let cells: Vec<Var> = self.0.vars.iter().filter(holds).copied().collect();
        Some(format!("{} needs {} in one of {}", self.name(model), model.value_text(target), model.cells_text(&cells)))
    }
}

/// The same for clues with too many fillings to list, by asking whether each can do without a digit.
pub(crate) fn by_trial(search: &mut Search) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let is_unlisted = |whole: &&Rc<Whole>| {
        !whole.is_minor && whole.fillings(board).is_none() && undecided(board, &whole.vars) <= MOST_OPEN_CELLS
    };
    let mut trial = board.clone();
    for whole in model.wholes.iter().filter(is_unlisted) {
        search.tick()?;
        whole.prepare(model, board);
        let mut needs = Vec::new();
        let is_needed = |places: u64, bit: usize| {
            let marks = || bits(places).map(|place| Mark { var: whole.vars[place], bit });
            marks().for_each(|mark| trial.remove(mark));
            let is_needed = marks().all(|mark| trial.count(mark.var) > 0)
                && whole.parts.iter().any(|part| !part.narrow(&trial, &mut Vec::new()));
            marks().for_each(|mark| trial.restore(mark));
            needs.extend(is_needed.then_some((places, bit)));
            is_needed
        };
        let mut removed = Vec::new();
        whole.onlookers().locked_out(&whole.vars, board, is_needed, &mut removed);
        search.eliminate(search.floor, removed, || {
            let name = words::capitalised(&whole.name(model));
            let text = format!("{name} needs {}", needs_text(model, &whole.vars, &needs));
            let reads = whole.vars.iter().map(|&var| Read::Cell(var)).chain(whole.sentence().map(Read::Sentence));
            Story { reads: reads.collect(), ..Story::new(text, search_marks(board, &whole.vars)) }
        })?;
    }
    GO_ON
}

fn search_marks(board: &Snapshot, vars: &[Var]) -> Vec<Mark> {
    vars.iter().flat_map(|&var| board.marks(var)).collect()
}
