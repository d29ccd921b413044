//! Cells that must hold the same digit, whichever that is. Solvers colour them.

use crate::model::{Group, Model};
use crate::search::{Flow, GO_ON, Read, Search, Story, View};
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use crate::words;

const MOST_LINKS: usize = 10;

/// Cells that hold the digit of the first.
struct Colouring<'a> {
    view: &'a View<'a>,
    cells: Vec<Var>,
    /// The candidates that they share.
    digits: u64,
    working: Vec<String>,
    reads: Vec<Read>,
}

/// Whether a rule of two cells makes them equal, as a palindrome or a clone does.
fn equates(rule: &dyn crate::rules::Rule, board: &mut Snapshot) -> bool {
    let &[a, b] = rule.scope() else { return false };
    let (own, other) = (board.mask(a), board.mask(b));
    let is_equating = marks_in(a, own).all(|mark| {
        board.row_mut(a)[0] = 1 << mark.bit;
        board.row_mut(b)[0] = other & !(1 << mark.bit);
        board.mask(b) != 0 && !rule.narrow(board, &mut Vec::new())
    });
    board.row_mut(a)[0] = own;
    board.row_mut(b)[0] = other;
    is_equating
}

impl Colouring<'_> {
    fn model(&self) -> &Model {
        self.view.model
    }

    fn places(&self, house: usize) -> impl Iterator<Item = Var> {
        let is_free = |&var: &Var| self.cells.iter().all(|&cell| !self.model().sees(cell, var));
        let cells = self.model().groups[house].vars.iter().copied();
        cells.filter(|&var| self.view.board.mask(var) & self.digits != 0).filter(is_free)
    }

    fn other_houses(&self) -> impl Iterator<Item = usize> {
        let has_none = |id: &usize| self.cells.iter().all(|&cell| !self.model().groups_of[cell].contains(id));
        // A small region, as in Suguru, need not hold the digit at all.
        let holds_all = |house: &Group| self.digits & !self.model().open.mask(house.vars[0]) == 0;
        self.model().houses().filter(move |(_, house)| holds_all(house)).map(|(id, _)| id).filter(has_none)
    }

    fn add(&mut self, var: Var) {
        self.cells.push(var);
        self.digits &= self.view.board.mask(var);
        self.reads.push(Read::Cell(var));
    }

    fn read_house(&mut self, house: usize) {
        self.reads.extend(marks_in(0, self.digits).map(|mark| Read::Places(house, mark.bit)));
    }

    /// Colours one more cell, by a clue or as the only place in a house. False if there is none.
    fn grow(&mut self, equal_pairs: &[usize], is_wordy: bool) -> bool {
        let model = self.view.model;
        let first = model.key(self.cells[0]);
        for rule in equal_pairs.iter().map(|&id| &model.linking[id]) {
            let (inside, outside): (Vec<Var>, Vec<Var>) = rule.scope().iter().partition(|var| self.cells.contains(var));
            if let ([from], [to]) = (&inside[..], &outside[..]) {
                let [from_key, to_key] = [*from, *to].map(|var| model.key(var));
                self.working.extend(is_wordy.then(|| format!("By {}, {to_key} equals {from_key}.", rule.name(model))));
                self.reads.extend(rule.sentence().map(Read::Sentence));
                self.add(*to);
                return true;
            }
        }
        let only_place = |house: usize| {
            let mut places = self.places(house);
            places.next().filter(|_| places.next().is_none()).map(|var| (house, var))
        };
        let Some((house, var)) = self.other_houses().find_map(only_place) else { return false };
        let name = &model.groups[house].name;
        self.working
            .extend(is_wordy.then(|| format!("In {name}, the digit of {first} can only be at {}.", model.key(var))));
        self.read_house(house);
        self.add(var);
        true
    }

    /// Keeps only the digits that have a place in each other house, if some house lacks one.
    fn confine(&mut self, is_wordy: bool) {
        let room = |house: usize| self.places(house).fold(0, |digits, var| digits | self.view.board.mask(var));
        let tight = self.other_houses().map(|house| (house, room(house))).find(|(_, room)| self.digits & !room != 0);
        if let Some((house, room)) = tight {
            let (model, lost) = (self.view.model, self.digits & !room);
            let name = &model.groups[house].name;
            self.working
                .extend(is_wordy.then(|| format!("In {name}, they see every place of {}.", model.digits_text(lost))));
            self.read_house(house);
            self.digits &= room;
        }
    }

    fn removals(&self) -> Vec<Mark> {
        self.cells.iter().flat_map(|&var| marks_in(var, self.view.board.open_mask(var) & !self.digits)).collect()
    }
}

pub(crate) fn find(search: &mut Search) -> Flow {
    let (view, model) = (search.view, search.view.model);
    let mut scratch = model.open.clone();
    let equal_pairs: Vec<usize> =
        (0..model.linking.len()).filter(|&id| equates(&*model.linking[id], &mut scratch)).collect();
    for first in view.board.open_vars().filter(|&var| view.board.count(var) > 1) {
        let mut colouring = Colouring { view, cells: Vec::new(), digits: !0, working: Vec::new(), reads: Vec::new() };
        colouring.add(first);
        let mut removed = Vec::new();
        while removed.is_empty() && colouring.cells.len() <= MOST_LINKS && colouring.grow(&equal_pairs, search.wordy) {
            colouring.confine(search.wordy);
            removed = colouring.removals();
        }
        let Colouring { cells, digits, working, reads, .. } = colouring;
        if digits != 0 {
            search.eliminate(search.floor + 2 * cells.len().saturating_sub(2) as u16, removed, || {
                let names = words::all_of(cells.iter().map(|&var| model.key(var)));
                let text = format!("{names} hold one digit, which can only be {}", model.digits_text(digits));
                Story { proof: working, reads, ..Story::new(text, view.marks(&cells, digits)) }
            })?;
        }
    }
    GO_ON
}
