//! Clauses. One propagator runs all those of a model that the counters cannot, so that a clause costs a few words
//! of memory and nothing else.

use crate::bits::Mask;
use crate::constraint::{Post, into_constraint};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::model::Kind;
use crate::reason::Past;
use crate::store::{Cause, Conflict, Literal, Removal, Store, Word};
use crate::{Lit, Model};
use smallvec::SmallVec;

/// A change to a longer clause does not make its words worth probing again.
const LONGEST_PROBED: usize = 4;

/// At least one of some literals holds.
#[derive(Clone, Debug)]
pub struct Clause(SmallVec<[Lit; 4]>);

impl Clause {
    /// The disjunction of these literals. With none, it never holds.
    pub fn new(literals: impl IntoIterator<Item = Lit>) -> Self {
        Self(literals.into_iter().collect())
    }
}

into_constraint!(Clause);

impl Post for Clause {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        model.post_clause(self.0.iter().copied().chain([!condition]));
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        model.any_of(&self.0)
    }
}

impl Model {
    /// Like posting a [`Clause`], with nothing to build.
    #[doc(hidden)]
    pub fn post_literals(&mut self, literals: &[Lit]) {
        if !self.try_post_clause(literals) {
            self.post_clause(literals.iter().copied());
        }
    }

    pub(crate) fn post_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let Some(open) = self.simplify_clause(literals) else { return };
        match open[..] {
            [] => self.impossible = true,
            [unit] => self.keep(unit.word, unit.values),
            _ => {
                let literals: SmallVec<[Lit; 8]> = open.iter().copied().map(Lit::from_literal).collect();
                if !self.try_post_clause(&literals) {
                    self.clauses.get_or_insert_default().push(open);
                }
            }
        }
    }

    /// A literal that holds exactly when one of these does.
    pub(crate) fn any_of(&mut self, literals: &[Lit]) -> Lit {
        let Some(open) = self.simplify_clause(literals.iter().copied()) else { return Lit::TRUE };
        match open[..] {
            [] => Lit::FALSE,
            [only] => Lit::from_literal(only),
            _ => {
                let flag = self.flag();
                self.define_any_of(flag, literals);
                flag
            }
        }
    }

    /// Requires that `result` holds exactly when one of the literals does.
    pub(crate) fn define_any_of(&mut self, result: Lit, literals: &[Lit]) {
        self.post_clause(literals.iter().copied().chain([!result]));
        for &literal in literals {
            self.post_clause([!literal, result]);
        }
    }

    /// The undecided literals, merged to one for each word; `None` if the clause already holds.
    fn simplify_clause(&mut self, literals: impl IntoIterator<Item = Lit>) -> Option<SmallVec<[Literal; 8]>> {
        let mut open: SmallVec<[Literal; 8]> = SmallVec::new();
        let mut holds = false;
        for lit in literals {
            match self.truth_of(lit) {
                Some(truth) => holds |= truth,
                None => open.extend(lit.as_literal()),
            }
        }
        open.sort_unstable_by_key(|literal| literal.word);
        open.dedup_by(|later, kept| {
            let same_word = { later.word } == { kept.word };
            if same_word {
                kept.values |= later.values;
            }
            same_word
        });
        holds |= open.iter().any(|literal| self.domains[literal.word as usize] & !literal.values == 0);
        (!holds).then_some(open)
    }

    /// Posts the propagator for the clauses so far.
    pub(crate) fn finish_clauses(&mut self) {
        let Some(clauses) = self.clauses.take() else { return };
        let occurrences = Lists::filled(self.domains.len(), |add| {
            for (literals, clause) in clauses.iter().zip(0..) {
                let mut blocker = literals[literals.len() - 1];
                for &literal in literals {
                    add.push(literal.word, Occurrence { values: literal.values, blocker, clause });
                    blocker = literal;
                }
            }
        });
        let scope: Vec<Word> = (0..occurrences.len() as Word).filter(|&word| !occurrences[word].is_empty()).collect();
        self.post_kind(scope, Kind::Global(Box::new(ClauseSet { clauses, occurrences })));
    }
}

/// A literal's place in a clause.
#[derive(Clone, Copy, Default)]
struct Occurrence {
    values: Mask,
    /// Another literal of the clause: while it is true the clause need not be read.
    blocker: Literal,
    clause: u32,
}

/// Unit propagation by occurrence lists. Unlike watched literals they never change, so threads share them and a
/// copy of the store costs nothing more. The tag of a removal is its clause.
struct ClauseSet {
    /// Each has two literals or more, on different words.
    clauses: Lists<Literal>,
    occurrences: Lists<Occurrence>,
}

impl ClauseSet {
    /// Makes the last literal that can be true so. If there is none, the store reports the conflict.
    #[inline(always)]
    fn check(&self, clause: u32, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let literals = &self.clauses[clause];
        let mut possible = literals.iter().filter(|literal| store.domain(literal.word) & literal.values != 0);
        let unit = *possible.next().unwrap_or(&literals[0]);
        if possible.next().is_some() {
            return Ok(());
        }
        store.keep(unit.word, unit.values, Cause { source: id, tag: clause })
    }
}

impl Global for ClauseSet {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let mut next = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() {
            (0..self.clauses.len() as u32).try_for_each(|clause| self.check(clause, run.id, store))?;
        }
        while let Some(&entry) = store.trail.get(next) {
            next += 1;
            let domain = store.domain(entry.word);
            let occurrences = &self.occurrences[entry.word];
            store.ticks += occurrences.len() as u64 / 4;
            for occurrence in occurrences {
                let became_false = occurrence.values & entry.values != 0 && occurrence.values & domain == 0;
                if became_false && store.domain(occurrence.blocker.word) & !occurrence.blocker.values != 0 {
                    self.check(occurrence.clause, run.id, store)?;
                }
            }
        }
        Ok(())
    }

    fn explain(&self, word: Word, _: Mask, tag: u32, _: &Past<'_>, reason: &mut Vec<Removal>) {
        let others = self.clauses[tag].iter().filter(|literal| { literal.word } != word);
        reason.extend(others.map(|literal| literal.falsified_by()));
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn wants_probing(&self) -> bool {
        true
    }

    fn visit_neighbours(&self, word: Word, _: &Store, visit: &mut dyn FnMut(Word)) {
        let clauses = self.occurrences[word].iter().map(|occurrence| &self.clauses[occurrence.clause]);
        let short = clauses.filter(|literals| literals.len() <= LONGEST_PROBED);
        short.flatten().for_each(|literal| visit(literal.word));
    }
}
