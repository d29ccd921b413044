//! A clue and a house that share cells. The clue must hold what the rest of the house cannot, and leave it what it needs.

use super::pointing::needs_text;
use super::{Fillings, Rows, Whole};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Role, Rule, undecided};
use crate::snapshot::{Mark, Snapshot, Var, bits};
use crate::{Technique, words};
use smallvec::SmallVec;
use std::rc::Rc;

pub(super) fn add(model: &Model, whole: &Rc<Whole>, rules: &mut Vec<Rc<dyn Rule>>) {
    let mut ids: SmallVec<[usize; 32]> = whole.vars.iter().flat_map(|&var| &model.groups_of[var]).copied().collect();
    ids.sort_unstable();
    for house in ids.chunk_by(|a, b| a == b).filter(|same| same.len() > 1 && model.groups[same[0]].full).map(|it| it[0])
    {
        let cells = &model.groups[house].vars;
        let is_shared = |&place: &usize| cells.contains(&whole.vars[place]);
        let shared = (0..whole.vars.len()).filter(is_shared).fold(0, |shared, place| shared | 1 << place);
        let vars = whole.vars.iter().chain(cells.iter().filter(|var| !whole.vars.contains(var))).copied().collect();
        let digits = cells.iter().fold(0, |digits, &var| digits | model.open.mask(var));
        rules.push(Rc::new(Sharing { whole: Rc::clone(whole), house, shared, vars, digits }));
    }
}

struct Sharing {
    whole: Rc<Whole>,
    house: usize,
    /// The clue's places that lie in the house.
    shared: u64,
    /// The clue's cells, then the rest of the house.
    vars: Vec<Var>,
    /// Those that the house must hold.
    digits: u64,
}

/// Why the rest of the house forbids some fillings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    /// These digits have no place in the rest.
    Hold(u64),
    /// One or two cells of the rest, which have just these digits between them, need as many as they are.
    Leave([Var; 2], u64),
}

impl Demand {
    fn is_met(self, held: u64) -> bool {
        match self {
            Self::Hold(digits) => digits & !held == 0,
            Self::Leave([a, b], digits) => (digits & !held).count_ones() > u32::from(a != b),
        }
    }
}

impl Sharing {
    fn demands(&self, board: &Snapshot) -> SmallVec<[Demand; 8]> {
        let rest = &self.vars[self.whole.vars.len()..];
        let inside = bits(self.shared).fold(0, |digits, place| digits | board.mask(self.vars[place]));
        let homeless = rest.iter().fold(self.digits, |digits, &var| digits & !board.mask(var));
        let mut demands: SmallVec<[Demand; 8]> =
            (homeless != 0).then_some(Demand::Hold(homeless)).into_iter().collect();
        let room = self.shared.count_ones().min(3);
        let is_narrow = |&var: &Var| (2..=room + 1).contains(&board.mask(var).count_ones());
        let narrow: SmallVec<[Var; 8]> = rest.iter().copied().filter(is_narrow).collect();
        for gap in 0..narrow.len() {
            for (&a, &b) in narrow.iter().zip(&narrow[gap..]) {
                let digits = board.mask(a) | board.mask(b);
                let demand = Demand::Leave([a, b], digits);
                if digits.count_ones() <= room + u32::from(a != b) && !demand.is_met(inside) {
                    demands.push(demand);
                }
            }
        }
        demands
    }

    /// The fillings that meet the demands, if those rule out any. `note` hears of each demand that a filling fails.
    fn fitting(&self, board: &Snapshot, mut note: impl FnMut(Demand)) -> Option<(&Fillings, Rows)> {
        let demands = Some(self.demands(board)).filter(|demands| !demands.is_empty())?;
        let (fillings, all) = self.whole.fillings(board)?;
        let mut rows = all.clone();
        rows.retain(|row| {
            let held = fillings.digits_at(row, self.shared);
            demands.iter().find(|demand| !demand.is_met(held)).map(|&demand| note(demand)).is_none()
        });
        (rows != all).then_some((fillings, rows))
    }

    fn demands_text(&self, model: &Model, board: &Snapshot) -> String {
        let mut failed = std::collections::BTreeSet::new();
        self.fitting(board, |demand| _ = failed.insert(demand));
        let house = &model.groups[self.house].name;
        let text = |demand| match demand {
            Demand::Hold(digits) => format!("hold the {} of {house}", model.digits_text(digits)),
            Demand::Leave([a, b], digits) if a == b => {
                format!("leave one of {} for {}", model.digits_text(digits), model.key(a))
            }
            Demand::Leave(cells, digits) => {
                format!("leave two of {} for {}", model.digits_text(digits), model.cells_text(&cells))
            }
        };
        format!("{} must {}", self.whole.name(model), words::all_of(failed.into_iter().map(text)))
    }
}

impl Rule for Sharing {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        Technique::ClueAndHouse
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn effort(&self) -> u64 {
        60
    }

    fn sentence(&self) -> Option<usize> {
        self.whole.sentence()
    }

    fn prepare(&self, model: &Model, board: &Snapshot) {
        self.whole.prepare(model, board);
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Some((fillings, rows)) = self.fitting(board, |_| {}) else { return true };
        if rows.is_empty() {
            return false;
        }
        fillings.unused(&rows, board, removed);
        let is_needed = |places, bit| fillings.needs(&rows, places, bit);
        self.whole.onlookers().locked_out(&self.whole.vars, board, is_needed, removed);
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [0, 0, 0, 2, 5, 8, 10][undecided(board, &self.whole.vars).min(6)]
    }

    fn name(&self, model: &Model) -> String {
        format!("{} within {}", self.whole.name(model), model.groups[self.house].name)
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let mut text = words::capitalised(&self.demands_text(model, board));
        let mut needs = Vec::new();
        if let Some((fillings, rows)) = self.fitting(board, |_| {}) {
            let is_needed =
                |places, bit| fillings.needs(&rows, places, bit).then(|| needs.push((places, bit))).is_some();
            self.whole.onlookers().locked_out(&self.whole.vars, board, is_needed, &mut Vec::new());
        }
        if !needs.is_empty() {
            text += &format!(". It then needs {}", needs_text(model, &self.whole.vars, &needs));
        }
        text
    }

    fn because(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        let demands = self.demands_text(model, board);
        Some(if target.is_some() { demands } else { format!("{demands}, and cannot") })
    }
}
