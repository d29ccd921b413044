//! How many of some literals hold.

use super::count::Count;
use crate::constraint::{Post, into_constraint};
use crate::model::{Kind, Scope};
use crate::store::Literal;
use crate::truth::{self, Truth};
use crate::{Lit, Model, ModelError};
use smallvec::SmallVec;

/// A list of counts may be this much longer than there are counts to reach. It stops an endless range.
const MOST_SPARE_COUNTS: usize = 1 << 16;

/// The number of literals that hold is among the allowed counts. A literal listed twice counts twice.
#[derive(Clone, Debug)]
pub struct Cardinality {
    literals: SmallVec<[Lit; 4]>,
    /// For each count from 0 to the number of literals, whether it is allowed.
    allowed: SmallVec<[bool; 16]>,
    has_too_many_counts: bool,
}

impl Cardinality {
    /// The number of `literals` that hold is one of `allowed_counts`, which must be a finite list.
    pub fn new(literals: impl IntoIterator<Item = Lit>, allowed_counts: impl IntoIterator<Item = usize>) -> Self {
        let literals: SmallVec<[Lit; 4]> = literals.into_iter().collect();
        let mut allowed = smallvec::smallvec![false; literals.len() + 1];
        let mut counts = allowed_counts.into_iter().fuse();
        for count in counts.by_ref().take(literals.len() + MOST_SPARE_COUNTS) {
            if let Some(is_allowed) = allowed.get_mut(count) {
                *is_allowed = true;
            }
        }
        Self { literals, allowed, has_too_many_counts: counts.next().is_some() }
    }

    /// Drops the literals that are decided.
    fn simplify(&mut self, model: &mut Model) {
        if self.has_too_many_counts {
            model.reject(ModelError::TooLarge("a cardinality lists far more counts than it has literals"));
        }
        let mut sure = 0;
        self.literals.retain(|&mut lit| {
            let truth = model.truth_of(lit);
            sure += usize::from(truth == Some(true));
            truth.is_none()
        });
        self.allowed.drain(..sure);
        self.allowed.truncate(self.literals.len() + 1);
    }

    /// The literals of the clause that says the same, if one does.
    fn as_clause(&self) -> Option<impl Iterator<Item = Lit>> {
        let mut forbidden = (0..self.allowed.len()).filter(|&count| !self.allowed[count]);
        let is_negated = match (forbidden.next()?, forbidden.next()) {
            (0, None) => false,
            (count, None) if count == self.literals.len() => true,
            _ => return None,
        };
        Some(self.literals.iter().map(move |&lit| if is_negated { !lit } else { lit }))
    }

    /// Posts a truth table, if the words are few and have two values each.
    /// `accepts` is told whether `switch` holds and whether the count is allowed.
    fn try_post_truth(&self, model: &mut Model, switch: Lit, accepts: impl Fn(bool, bool) -> bool) -> bool {
        // A set of rows is a bit set, like the table itself.
        let mut words = Scope::new();
        let mut rows_where = |lit: Lit| {
            let Some(Literal { word, values }) = lit.as_literal() else {
                return Some(if lit == Lit::TRUE { u16::MAX } else { 0 });
            };
            let place = words.iter().position(|&other| other == word).unwrap_or(words.len());
            if place == truth::MOST_PLACES || model.domains[word as usize] > 0b11 {
                return None;
            }
            if place == words.len() {
                words.push(word);
            }
            Some(Truth::rows_where(place, values))
        };
        let Some(switched) = rows_where(switch) else { return false };
        let mut rows_by_count: SmallVec<[u16; 8]> = smallvec::smallvec![u16::MAX];
        for &lit in &self.literals {
            let Some(holding) = rows_where(lit) else { return false };
            rows_by_count.push(0);
            for count in (0..rows_by_count.len() - 1).rev() {
                rows_by_count[count + 1] |= rows_by_count[count] & holding;
                rows_by_count[count] &= !holding;
            }
        }
        let mut table = 0;
        for (&rows, &is_allowed) in rows_by_count.iter().zip(&self.allowed) {
            table |= if accepts(true, is_allowed) { rows & switched } else { 0 };
            table |= if accepts(false, is_allowed) { rows & !switched } else { 0 };
        }
        let kind = Kind::Truth(Truth::of_rows(words.len(), table));
        model.post_kind(words, kind);
        true
    }

    fn post_simplified(&self, model: &mut Model, condition: Lit) {
        if condition == Lit::FALSE || !self.allowed.contains(&false) {
            return;
        }
        if !self.allowed.contains(&true) {
            return model.post_clause([!condition]);
        }
        if let Some(literals) = self.as_clause() {
            return model.post_clause(literals.chain([!condition]));
        }
        if self.try_post_truth(model, condition, |applies, holds| holds || !applies) {
            return;
        }
        let literals = self.literals.iter().filter_map(|lit| lit.as_literal());
        let counts = (0..self.allowed.len()).filter(|&count| self.allowed[count]);
        if condition == Lit::TRUE {
            let most = counts.clone().max().unwrap_or(0);
            model.spans.note_at_most(most, self.literals.iter().map(|&lit| lit.as_literal().unwrap_or_default()));
        }
        let filter = Count::new(literals.clone().map(|literal| literal.values), counts);
        model.post_filter_if(condition, literals.map(|literal| literal.word).collect(), Box::new(filter));
    }
}

into_constraint!(Cardinality);

impl Post for Cardinality {
    fn post_if(mut self: Box<Self>, model: &mut Model, condition: Lit) {
        self.simplify(model);
        self.post_simplified(model, condition);
    }

    fn reify(mut self: Box<Self>, model: &mut Model) -> Lit {
        self.simplify(model);
        if self.allowed.iter().all(|&is_allowed| is_allowed == self.allowed[0]) {
            return self.allowed[0].into();
        }
        let flag = model.flag();
        if !self.try_post_truth(model, flag, |flagged, holds| flagged == holds) {
            self.post_simplified(model, flag);
            self.allowed.iter_mut().for_each(|is_allowed| *is_allowed = !*is_allowed);
            self.post_simplified(model, !flag);
        }
        flag
    }
}
