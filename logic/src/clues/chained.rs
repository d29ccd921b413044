//! All the statements of one line or mark, followed until they say no more. A thermometer is then one step.

use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::Rule;
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use std::cell::RefCell;
use std::rc::Rc;

pub(super) struct Chained {
    parts: Vec<Rc<dyn Rule>>,
    vars: Vec<Var>,
    /// Only the rows of its own cells are kept up to date.
    scratch: RefCell<(Snapshot, Vec<Mark>)>,
}

impl Chained {
    pub fn new(model: &Model, parts: Vec<Rc<dyn Rule>>) -> Self {
        Self { vars: super::scope_of(&parts), parts, scratch: RefCell::new((model.open.clone(), Vec::new())) }
    }
}

impl Rule for Chained {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        self.parts[0].technique()
    }

    fn effort(&self) -> u64 {
        self.parts.iter().map(|part| part.effort()).sum()
    }

    fn sentence(&self) -> Option<usize> {
        self.parts[0].sentence()
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let (scratch, lost) = &mut *self.scratch.borrow_mut();
        self.vars.iter().for_each(|&var| scratch.row_mut(var)[0] = board.mask(var));
        let mut idle = 0;
        for part in self.parts.iter().cycle() {
            lost.clear();
            if !part.narrow(scratch, lost) {
                return false;
            }
            lost.iter().for_each(|&mark| scratch.remove(mark));
            idle = if lost.is_empty() { idle + 1 } else { 1 };
            if idle >= self.parts.len() {
                break;
            }
        }
        removed.extend(self.vars.iter().flat_map(|&var| marks_in(var, board.mask(var) & !scratch.mask(var))));
        true
    }

    /// That of its hardest statement, since each is read in turn.
    fn difficulty(&self, board: &Snapshot) -> Tenths {
        self.parts.iter().map(|part| part.difficulty(board)).max().unwrap_or(0)
    }

    fn name(&self, model: &Model) -> String {
        self.parts[0].name_at(model, &self.vars)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        self.parts[0].reason_at(model, board, &self.vars)
    }
}
