//! Locked candidates and subsets as rules, so that a net can use them. As steps they are in `patterns`.

use super::onlookers::Onlookers;
use crate::Technique;
use crate::model::Model;
use crate::patterns::choose;
use crate::rules::{Role, Rule};
use crate::search::GO_ON;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use smallvec::SmallVec;
use std::cell::OnceCell;
use std::rc::Rc;

const LARGEST_SUBSET: usize = 4;

pub(super) fn add(model: &Model, rules: &mut Vec<Rc<dyn Rule>>) {
    for (id, house) in model.houses() {
        rules.push(Rc::new(Locked { id, vars: house.vars.clone(), onlookers: OnceCell::new() }));
        rules.push(Rc::new(Subsets { id, vars: house.vars.clone() }));
    }
}

/// For each digit, its places among some cells.
fn places_of(board: &Snapshot, vars: &[Var]) -> SmallVec<[u64; 16]> {
    let mut places = smallvec::smallvec![0; board.width()];
    for (place, &var) in vars.iter().enumerate() {
        bits(board.mask(var)).for_each(|bit| places[bit] |= 1 << place);
    }
    places
}

fn cells_at(vars: &[Var], places: u64) -> Vec<Var> {
    bits(places).map(|place| vars[place]).collect()
}

struct Locked {
    id: usize,
    vars: Vec<Var>,
    onlookers: OnceCell<Onlookers>,
}

impl Rule for Locked {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        Technique::LockedCandidates
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn prepare(&self, model: &Model, _: &Snapshot) {
        self.onlookers.get_or_init(|| Onlookers::new(model, &self.vars));
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        for (bit, places) in places_of(board, &self.vars).into_iter().enumerate().filter(|it| it.1.count_ones() > 1) {
            let onlookers = self.onlookers.get().into_iter().flat_map(Onlookers::iter);
            let cells = onlookers.filter(|(seen, _)| places & !seen == 0).flat_map(|(_, cells)| cells);
            removed.extend(cells.map(|&var| Mark { var, bit }).filter(|&mark| board.has(mark)));
        }
        true
    }

    fn name(&self, model: &Model) -> String {
        model.groups[self.id].name.clone()
    }

    fn reason(&self, model: &Model, _: &Snapshot) -> String {
        format!("A digit is locked in {}", self.name(model))
    }

    fn because(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        let target = target?;
        let cells = model.cells_text(&cells_at(&self.vars, places_of(board, &self.vars)[target.bit]));
        Some(format!("the {} of {} is in one of {cells}", model.value_text(target), self.name(model)))
    }

    fn grounds(&self, _: &Snapshot, target: Option<Mark>) -> Option<Vec<Mark>> {
        let target = target?;
        Some(self.vars.iter().map(|&var| Mark { var, ..target }).collect())
    }
}

struct Subsets {
    id: usize,
    vars: Vec<Var>,
}

impl Subsets {
    /// Hands over each naked or hidden subset, as its places and its digits, the smallest first.
    fn each(&self, board: &Snapshot, mut visit: impl FnMut(u64, u64)) {
        let several = |set: u64| if set.is_power_of_two() { 0 } else { set };
        let masks: SmallVec<[u64; 16]> = self.vars.iter().map(|&var| several(board.mask(var))).collect();
        let places: SmallVec<[u64; 16]> = places_of(board, &self.vars).into_iter().map(several).collect();
        let open = masks.iter().filter(|&&mask| mask != 0).count();
        for size in 2..=LARGEST_SUBSET.min(open / 2) {
            let _ = choose(&masks, size, size, &mut |places, digits| GO_ON.map_continue(|()| visit(places, digits)));
            let _ = choose(&places, size, size, &mut |digits, places| GO_ON.map_continue(|()| visit(places, digits)));
        }
    }

    /// The cells of a subset keep only its digits, and the other cells lose them.
    fn removals(&self, board: &Snapshot, places: u64, digits: u64) -> impl Iterator<Item = Mark> {
        let lost = move |place: usize| if places >> place & 1 == 1 { !digits } else { digits };
        self.vars.iter().enumerate().flat_map(move |(place, &var)| marks_in(var, board.mask(var) & lost(place)))
    }
}

impl Rule for Subsets {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        Technique::NakedSubset
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        self.each(board, |places, digits| {
            if places.count_ones() == digits.count_ones() {
                removed.extend(self.removals(board, places, digits));
            }
        });
        true
    }

    fn name(&self, model: &Model) -> String {
        model.groups[self.id].name.clone()
    }

    fn reason(&self, model: &Model, _: &Snapshot) -> String {
        format!("Some cells of {} use up as many digits", self.name(model))
    }

    fn because(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        let mut found = None;
        self.each(board, |places, digits| {
            let fits = places.count_ones() == digits.count_ones();
            if fits && found.is_none() && self.removals(board, places, digits).any(|mark| Some(mark) == target) {
                found = Some((places, digits));
            }
        });
        let (places, digits) = found?;
        let cells = model.cells_text(&cells_at(&self.vars, places));
        Some(format!("{cells} are the {} of {}", model.digits_text(digits), self.name(model)))
    }
}
