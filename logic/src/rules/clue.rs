//! The setter's clues, through the propagators that search uses for each alone.

use super::{Rule, Rules, undecided};
use crate::model::Model;
use crate::rating::Tenths;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use crate::{Technique, words};
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Narrower, ValueSet};
use gridpuzzle_model::Spec;
use std::cell::RefCell;
use std::rc::Rc;

/// The effort spent on listing a cage's combinations.
const MOST_TRIES: usize = 5_000;

struct ClueRule {
    grid: Rc<Grid>,
    spec: Rc<Spec>,
    narrower: Narrower,
    vars: Vec<Var>,
    technique: Technique,
    candidates: RefCell<Vec<ValueSet>>,
}

pub(super) fn add(grid: &Grid, spec: &Rc<Spec>, narrowers: Vec<Narrower>, model: &Model, rules: &mut Rules) {
    let shared = Rc::new(grid.clone());
    for narrower in narrowers {
        use ClueKind::*;
        let technique = match grid.clues()[narrower.clue()].kind {
            // Pencil marks are part of the starting position.
            Allowed(_) => continue,
            Cage(_) | Sum(_) | Product(_) | Difference(_) | Quotient(_) | AnyOperation(_) => {
                Technique::CageCombinations
            }
            Less => Technique::Inequality,
            _ => Technique::Clue,
        };
        let vars = narrower.cells().iter().map(|&cell| model.var(cell)).collect();
        rules.push(Box::new(ClueRule {
            grid: Rc::clone(&shared),
            spec: Rc::clone(spec),
            narrower,
            vars,
            technique,
            candidates: RefCell::default(),
        }));
    }
}

impl ClueRule {
    fn clue(&self) -> &Clue {
        &self.grid.clues()[self.narrower.clue()]
    }

    /// The sets of digits that fill a cage, unless there are too many to try. The target does not depend on their order.
    fn combinations(&self, model: &Model, board: &Snapshot) -> Option<Vec<Vec<usize>>> {
        let (clue, mut combinations, mut tries) = (self.clue(), Vec::new(), 0);
        let vars: Vec<Var> = clue.cells.iter().map(|&cell| model.var(cell)).collect();
        let available = vars.iter().fold(0, |digits, &var| digits | board.mask(var));
        let all_differ = matches!(clue.kind, ClueKind::Cage(_));
        let mut stack = vec![Vec::new()];
        while let Some(digits) = stack.pop().filter(|_| tries < MOST_TRIES) {
            tries += 1;
            if digits.len() < vars.len() {
                let least = digits.last().map_or(0, |last| last + usize::from(all_differ));
                stack.extend(bits(available).filter(|&bit| bit >= least).map(|bit| [&digits[..], &[bit]].concat()));
                continue;
            }
            let value_of =
                |cell: Cell| clue.cells.iter().position(|&own| own == cell).map_or(0, |at| board.number(digits[at]));
            if self.grid.clue_holds(clue, &value_of) && arrange(model, board, &vars, &mut digits.clone(), 0, &mut tries)
            {
                combinations.push(digits);
            }
        }
        combinations.reverse();
        (tries < MOST_TRIES).then_some(combinations)
    }
}

/// Whether the digits from `at` on can be put in an order that the cells allow.
fn arrange(model: &Model, board: &Snapshot, vars: &[Var], digits: &mut [usize], at: usize, tries: &mut usize) -> bool {
    let Some(&var) = vars.get(at) else { return true };
    *tries += 1;
    (at..digits.len()).any(|pick| {
        digits.swap(at, pick);
        let bit = digits[at];
        let fits =
            board.has(Mark { var, bit }) && (0..at).all(|done| digits[done] != bit || !model.sees(vars[done], var));
        let arranged = fits && *tries < MOST_TRIES && arrange(model, board, vars, digits, at + 1, tries);
        digits.swap(at, pick);
        arranged
    })
}

impl Rule for ClueRule {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        self.technique
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let (lowest, mut candidates) = (board.number(0), self.candidates.borrow_mut());
        candidates.clear();
        candidates.extend(self.vars.iter().map(|&var| ValueSet::from_bits(u128::from(board.mask(var)) << lowest)));
        if !self.narrower.narrow(&mut candidates) {
            return false;
        }
        for (&var, kept) in self.vars.iter().zip(candidates.iter()) {
            removed.extend(marks_in(var, board.mask(var) & !((kept.bits() >> lowest) as u64)));
        }
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [0, 0, 1, 5, 11, 15, 19][undecided(board, &self.vars).min(6)]
    }

    fn name(&self, model: &Model) -> String {
        self.name_at(model, &self.vars)
    }

    fn sentence(&self) -> Option<usize> {
        Some(self.narrower.sentence())
    }

    fn is_part_of_a_mark(&self) -> bool {
        use ClueKind::{
            BoxIndex, ColumnIndex, Maximum, Minimum, NegativeBlackDot, NegativeWhiteDot, NegativeXv, RowIndex,
        };
        let marks_cells_apart = matches!(
            self.clue().kind,
            Minimum
                | Maximum
                | RowIndex
                | ColumnIndex
                | BoxIndex
                | NegativeWhiteDot(_)
                | NegativeBlackDot(_)
                | NegativeXv
        );
        !self.clue().cells.is_empty() && (!marks_cells_apart || self.clue().cells.len() == 1)
    }

    fn name_at(&self, model: &Model, vars: &[Var]) -> String {
        let mut cells: Vec<Cell> = vars.iter().map(|&var| model.key(var).cell()).collect();
        cells.sort_by_key(|cell| self.clue().cells.iter().position(|own| own == cell));
        words::clue(&self.grid, self.clue(), &cells)
    }

    fn reason_at(&self, model: &Model, _: &Snapshot, vars: &[Var]) -> String {
        words::says(&self.name_at(model, vars), &self.spec.sentences()[self.narrower.sentence()].text)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let name = words::capitalised(&self.name(model));
        if let (ClueKind::Less, [smaller, larger]) = (&self.clue().kind, &self.clue().cells[..]) {
            return format!("{smaller} is less than {larger}");
        }
        let is_cage = self.technique == Technique::CageCombinations;
        let Some(combinations) =
            is_cage.then(|| self.combinations(model, board)).flatten().filter(|all| !all.is_empty())
        else {
            return words::says(&name, &self.spec.sentences()[self.narrower.sentence()].text);
        };
        let set = |digits: &Vec<usize>| model.combination_text(digits.iter().copied());
        let mut removed = Vec::new();
        self.narrow(board, &mut removed);
        let is_used = |mark: &Mark| combinations.iter().any(|digits| digits.contains(&mark.bit));
        let order = if removed.iter().any(is_used) { ", in an order that its cells allow" } else { "" };
        format!("{name} can only be {}{order}", words::list(combinations.iter().map(set), " or "))
    }
}
