//! A count of things that clash, such as stars that may not touch: what all the ways to place them have in common.

use super::{Count, Counts};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::stated::{Literal, Quote};
use crate::rules::{Role, Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var};
use crate::{Technique, words};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A set of the count's literals.
type Places = u128;

/// A person would not work through a count with more undecided literals than this.
const MOST_OPEN: u32 = 40;

/// A search for one placing that takes more tries than this gives up, and proves nothing.
const MOST_TRIES: usize = 100;

struct Placings {
    counts: Rc<Counts>,
    own: usize,
    scope: Vec<Var>,
    clashes: OnceCell<Clashes>,
}

struct Clashes {
    /// For each literal of the count, itself and those that it clashes with.
    inner: Vec<Places>,
    /// Other literals, each with those of the count that it clashes with.
    outer: Vec<(Literal, Places)>,
}

pub(super) fn add(counts: &Rc<Counts>, rules: &mut Rules) {
    for (own, count) in counts.all.iter().enumerate() {
        let has_clashes = || count.literals.iter().any(|&literal| counts.clashes_of(literal).next().is_some());
        if count.low >= 1 && count.literals.len() <= Places::BITS as usize && has_clashes() {
            let scope = Literal::scope(&count.literals);
            rules.push(Box::new(Placings { counts: Rc::clone(counts), own, scope, clashes: OnceCell::new() }));
        }
    }
}

impl Counts {
    fn clashes_of(&self, literal: Literal) -> impl Iterator<Item = &Count> {
        let same = self.reading[literal.var()].iter().filter(move |&&(_, theirs)| theirs == literal);
        same.map(|&(count, _)| &self.all[count]).filter(|count| count.is_clash())
    }
}

fn first_of(places: Places) -> usize {
    places.trailing_zeros() as usize
}

/// The placings that one use of the rule has found so far.
struct Hunt<'a> {
    inner: &'a [Places],
    found: Vec<Places>,
    tries: usize,
}

impl Hunt<'_> {
    /// Whether some placing may add `wanted` places of `free` to those `taken`.
    fn may_fit(&mut self, taken: Places, free: Places, wanted: usize) -> bool {
        self.tries = 0;
        let is_one = |placing: &Places| placing & taken == taken && placing & !(taken | free) == 0;
        self.found.iter().any(is_one) || self.extend(taken, free, wanted)
    }

    fn extend(&mut self, taken: Places, free: Places, wanted: usize) -> bool {
        if wanted == 0 {
            self.found.push(taken);
            return true;
        }
        if !self.has_room(free, wanted) {
            return false;
        }
        self.tries += 1;
        let first = first_of(free);
        self.tries > MOST_TRIES
            || self.extend(taken | 1 << first, free & !self.inner[first], wanted - 1)
            || self.extend(taken, free & (free - 1), wanted)
    }

    /// Places that all clash with each other hold one at most. So it takes `wanted` such sets to cover `free`.
    fn has_room(&self, mut free: Places, wanted: usize) -> bool {
        (0..wanted).all(|_| {
            let mut clashing = free;
            let is_left = free != 0;
            while clashing != 0 {
                let place = first_of(clashing);
                free &= !(1 << place);
                clashing &= self.inner[place] & free;
            }
            is_left
        })
    }
}

impl Placings {
    fn count(&self) -> &Count {
        &self.counts.all[self.own]
    }

    fn clashes(&self) -> &Clashes {
        self.clashes.get_or_init(|| {
            let literals = &self.count().literals;
            let mut all: BTreeMap<Literal, Places> = BTreeMap::new();
            for (place, &literal) in literals.iter().enumerate() {
                let clashing = self.counts.clashes_of(literal).flat_map(|clash| &clash.literals);
                clashing.chain([&literal]).for_each(|&other| *all.entry(other).or_default() |= 1 << place);
            }
            let inner = literals.iter().map(|literal| all.remove(literal).unwrap_or(0)).collect();
            // One place alone clashes with it only once that place is sure, and then the clash itself says so.
            let is_telling = |places: Places| self.count().low > 1 || places.count_ones() > 1;
            Clashes { inner, outer: all.into_iter().filter(|&(_, places)| is_telling(places)).collect() }
        })
    }
}

impl Rule for Placings {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        Technique::Placings
    }

    /// A net sees for itself that one thing has no place.
    fn role(&self) -> Role {
        if self.count().low > 1 { Role::Global } else { Role::Pattern }
    }

    fn effort(&self) -> u64 {
        10 * self.scope.len() as u64
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let literals = &self.count().literals;
        let Ok(wanted @ 1..) = usize::try_from(self.count().need(board).low) else { return true };
        let open = literals.iter().enumerate().filter(|(_, literal)| literal.truth(board).is_none());
        let free: Places = open.clone().fold(0, |free, (place, _)| free | 1 << place);
        if free.count_ones() > MOST_OPEN {
            return true;
        }
        let Clashes { inner, outer } = self.clashes();
        let mut hunt = Hunt { inner, found: Vec::new(), tries: 0 };
        if !hunt.may_fit(0, free, wanted) {
            return false;
        }
        for (place, literal) in open {
            if wanted > 1 && !hunt.may_fit(1 << place, free & !inner[place], wanted - 1) {
                removed.extend(literal.deciding(board, false));
            } else if !hunt.may_fit(0, free & !(1 << place), wanted) {
                removed.extend(literal.deciding(board, true));
            }
        }
        for (literal, clashing) in outer {
            if literal.truth(board).is_none() && !hunt.may_fit(0, free & !clashing, wanted) {
                removed.extend(literal.deciding(board, false));
            }
        }
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        let need = self.count().need(board);
        let for_things = [0, 0, 3, 5, 8][need.low.clamp(0, 4) as usize];
        for_things + if need.low > 1 && need.open > 4 * need.low { 6 } else { 0 }
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.count().quote)
    }

    fn name(&self, _: &Model) -> String {
        self.count().quote.name()
    }

    fn failure(&self, model: &Model) -> String {
        format!("{} has too little room", self.name(model))
    }

    fn because(&self, model: &Model, _: &Snapshot, target: Option<Mark>) -> Option<String> {
        target.map(|_| format!("all the ways to obey {} without a clash agree", self.name(model)))
    }

    fn reason(&self, _: &Model, _: &Snapshot) -> String {
        let clashes = self.count().literals.iter().flat_map(|&literal| self.counts.clashes_of(literal));
        let sentences: BTreeSet<&str> = clashes.map(|clash| &*clash.quote.text).collect();
        let sentences = words::all_of(sentences.into_iter().map(|text| format!("\"{text}\"")));
        format!("{}, and all the ways to do that under {sentences} agree", self.count().quote.text)
    }
}
