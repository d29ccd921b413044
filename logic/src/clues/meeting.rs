//! Two clues that meet: they share a cell, or several cells of one see cells of the other.

use super::onlookers::Onlookers;
use super::{Fillings, Rows, Whole};
use crate::memo::Memo;
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Role, Rule, undecided};
use crate::snapshot::{Mark, Snapshot, Var, bits};
use crate::{Technique, words};
use smallvec::SmallVec;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

/// A person holds no more open cells than this in mind at once...
const MOST_OPEN_CELLS: usize = 8;
/// ...and goes through at most so many fillings of the smaller clue.
const MOST_ROWS: usize = 150;
/// The combinations that a step lists for a clue, if it has no more.
const MOST_LISTED: usize = 8;
const MOST_REMEMBERED: usize = 256;
/// Where what-ifs do the same work, more pairs than this for each cell would only slow every net.
const MOST_PAIRS_A_CELL: usize = 10;

pub(super) fn add(model: &Model, rules: &mut Vec<Rc<dyn Rule>>) {
    let before = rules.len();
    let mut wholes_at = vec![Vec::new(); model.open.vars().len()];
    for (id, whole) in model.wholes.iter().enumerate().filter(|(_, whole)| !whole.is_minor) {
        // How strongly each earlier clue is tied to this one. One pair of cells that see each other is not enough.
        let mut ties: BTreeMap<usize, usize> = BTreeMap::new();
        for &var in &whole.vars {
            wholes_at[var].iter().for_each(|&other| *ties.entry(other).or_default() += 3);
            let seen = model.peers[var].iter().filter(|peer| !whole.vars.contains(peer));
            seen.flat_map(|&peer| &wholes_at[peer]).for_each(|&other| *ties.entry(other).or_default() += 1);
        }
        let is_other_clue = |other: &Whole| other.sentence() != whole.sentence() || !other.parts[0].is_part_of_a_mark();
        for other in ties.into_iter().filter(|&(_, ties)| ties > 2).map(|(other, _)| &model.wholes[other]) {
            if is_other_clue(other) {
                let vars = other.vars.iter().chain(whole.vars.iter().filter(|var| !other.vars.contains(var)));
                let wholes = [other, whole].map(Rc::clone);
                rules.push(Rc::new(Meeting {
                    vars: vars.copied().collect(),
                    wholes,
                    contact: OnceCell::new(),
                    known: Memo::new(),
                }));
            }
        }
        if model.is_stated && rules.len() - before > MOST_PAIRS_A_CELL * wholes_at.len() {
            return rules.truncate(before);
        }
        whole.vars.iter().for_each(|&var| wholes_at[var].push(id));
    }
}

struct Meeting {
    wholes: [Rc<Whole>; 2],
    vars: Vec<Var>,
    contact: OnceCell<Contact>,
    /// By the candidates of its cells, which nets bring about again and again.
    known: Memo<SmallVec<[u64; 8]>, Verdict, MOST_REMEMBERED>,
}

/// What follows for the two clues from some candidates.
struct Verdict {
    rows: [Rows; 2],
    unused: Vec<Mark>,
    /// The digits that every joint filling has somewhere.
    always: u64,
}

struct Contact {
    /// For each clue and each of its places: the other's place that is the same cell, and its places that see it.
    touches: [Vec<(Option<usize>, u64)>; 2],
    onlookers: Onlookers,
}

/// The two tables, each with some of its rows.
type Pair<'a> = [(&'a Fillings, Rows); 2];

impl Meeting {
    fn verdict(&self, contact: &Contact, pair: Pair, board: &Snapshot) -> Verdict {
        let mut unused = Vec::new();
        pair.iter().for_each(|(fillings, rows)| fillings.unused(rows, board, &mut unused));
        let open = self.vars.iter().filter(|&&var| board.count(var) > 1).fold(0, |open, &var| open | board.mask(var));
        let everywhere = u64::MAX >> (64 - self.vars.len());
        let always = bits(open).filter(|&bit| self.needs(contact, pair.clone(), everywhere, bit));
        Verdict { always: always.fold(0, |digits, bit| digits | 1 << bit), rows: pair.map(|(_, rows)| rows), unused }
    }

    fn tables(&self) -> Option<[&Fillings; 2]> {
        Some([self.wholes[0].fillings.get()?, self.wholes[1].fillings.get()?])
    }

    /// The rows of the other clue that go with a row of one, a word at a time.
    fn partners<'a>(
        contact: &'a Contact,
        pair: &'a Pair,
        side: usize,
        row: usize,
    ) -> impl Iterator<Item = (usize, u64)> + 'a {
        let (other, rows) = &pair[1 - side];
        let digits = pair[side].0.row(row);
        rows.words().map(move |(at, mut word)| {
            for (&(same, seen), &bit) in contact.touches[side].iter().zip(digits) {
                let having = |place: usize| other.having(place, bit.into())[at];
                word &= same.map_or(u64::MAX, having);
                word = bits(seen).fold(word, |word, place| word & !having(place));
            }
            (at, word)
        })
    }

    /// Only the rows that go with some row of the other clue. `None` if a person would not work that out.
    fn joined(&self, board: &Snapshot) -> Option<(&Contact, Pair<'_>)> {
        let contact = self.contact.get().filter(|_| undecided(board, &self.vars) <= MOST_OPEN_CELLS)?;
        let mut pair = [self.wholes[0].fillings(board)?, self.wholes[1].fillings(board)?];
        let sizes = pair.each_ref().map(|(_, rows)| rows.len());
        let side = usize::from(sizes[1] < sizes[0]);
        if !(2..=MOST_ROWS).contains(&sizes[side]) {
            return None;
        }
        let mut others = pair[1 - side].1.emptied();
        let mut own = pair[side].1.clone();
        own.retain(|row| {
            let mut has_partner = false;
            for (at, word) in Self::partners(contact, &pair, side, row) {
                others.add_word(at, word);
                has_partner |= word != 0;
            }
            has_partner
        });
        pair[side].1 = own;
        pair[1 - side].1 = others;
        Some((contact, pair))
    }

    /// Whether every joint filling has a digit at one of some places, which index [`Self::vars`].
    fn needs(&self, contact: &Contact, mut without: Pair, places: u64, bit: usize) -> bool {
        for (fillings, rows) in &mut without {
            let is_among = |&place: &usize| bits(places).any(|at| self.vars[at] == fillings.vars[place]);
            let own = (0..fillings.vars.len()).filter(is_among).fold(0, |own, place| own | 1 << place);
            fillings.forbid(rows, own, bit);
        }
        let side = usize::from(without[1].1.len() < without[0].1.len());
        without[side].1.iter().all(|row| Self::partners(contact, &without, side, row).all(|(_, word)| word == 0))
    }

    fn point(&self, contact: &Contact, pair: &Pair, board: &Snapshot, removed: &mut Vec<Mark>) -> Vec<(u64, usize)> {
        let mut needs = Vec::new();
        let is_needed =
            |places, bit| self.needs(contact, pair.clone(), places, bit).then(|| needs.push((places, bit))).is_some();
        contact.onlookers.locked_out(&self.vars, board, is_needed, removed);
        needs
    }
}

impl Rule for Meeting {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        Technique::TwoClues
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn effort(&self) -> u64 {
        400
    }

    fn sentences(&self) -> Vec<usize> {
        self.wholes.iter().filter_map(|whole| whole.sentence()).collect()
    }

    fn prepare(&self, model: &Model, board: &Snapshot) {
        self.wholes.iter().for_each(|whole| whole.prepare(model, board));
        self.contact.get_or_init(|| {
            let touches = [0, 1].map(|side| {
                let others = &self.wholes[1 - side].vars;
                let seen =
                    |var| (0..others.len()).filter(|&at| model.sees(var, others[at])).fold(0, |all, at| all | 1 << at);
                self.wholes[side].vars.iter().map(|&var| (others.iter().position(|&it| it == var), seen(var))).collect()
            });
            Contact { touches, onlookers: Onlookers::new(model, &self.vars) }
        });
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Some(contact) = self.contact.get().filter(|_| undecided(board, &self.vars) <= MOST_OPEN_CELLS) else {
            return true;
        };
        let mut known = self.known.entries();
        let verdict = match known.entry(self.vars.iter().map(|&var| board.mask(var)).collect()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => match self.joined(board) {
                Some((_, pair)) => entry.insert(self.verdict(contact, pair, board)),
                None => return true,
            },
        };
        let Verdict { rows, unused, always } = &*verdict;
        let Some([first, second]) = self.tables().filter(|_| !rows[0].is_empty()) else { return false };
        removed.extend(unused);
        let ask = |places, bit| self.needs(contact, [(first, rows[0].clone()), (second, rows[1].clone())], places, bit);
        if *always != 0 {
            let is_needed = |places, bit| always >> bit & 1 == 1 && ask(places, bit);
            contact.onlookers.locked_out(&self.vars, board, is_needed, removed);
        }
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [0, 0, 0, 0, 2, 6, 12, 18, 24][undecided(board, &self.vars).min(MOST_OPEN_CELLS)]
    }

    fn name(&self, model: &Model) -> String {
        format!("{} together with {}", self.wholes[0].name(model), self.wholes[1].name(model))
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let [first, second] = self.wholes.each_ref().map(|whole| whole.name(model));
        let mut text = format!("{} and {second} must be filled together", words::capitalised(&first));
        let Some((contact, pair)) = self.joined(board) else { return text };
        for ((fillings, rows), which) in pair.iter().zip(["first", "second"]) {
            let left = fillings.combinations(rows, fillings.every_place());
            if left.len() <= MOST_LISTED {
                let set = |digits: &Vec<u8>| model.combination_text(digits.iter().map(|&bit| bit.into()));
                text += &format!(". The {which} is then {}", words::list(left.iter().map(set), " or "));
            }
        }
        let needs = self.point(contact, &pair, board, &mut Vec::new());
        if !needs.is_empty() {
            text += &format!(". Between them they need {}", super::pointing::needs_text(model, &self.vars, &needs));
        }
        text
    }
}
