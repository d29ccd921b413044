//! A weighted sum: each term must leave the others a total that they can make.

use super::Quote;
use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::Rule;
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use gridpuzzle_model as description;

pub(super) struct Total {
    quote: Quote,
    scope: Vec<Var>,
    terms: Vec<Term>,
    low: i128,
    high: i128,
}

struct Term {
    var: Var,
    weight: i128,
    /// The number that bit 0 stands for.
    base: i128,
}

impl Term {
    fn at(&self, bit: usize) -> i128 {
        self.weight * (self.base + bit as i128)
    }

    /// Its lowest and highest values.
    fn bounds(&self, board: &Snapshot) -> Option<(i128, i128)> {
        let mask = board.mask(self.var);
        let last = self.at(mask.checked_ilog2()? as usize);
        let first = self.at(mask.trailing_zeros() as usize);
        Some((first.min(last), first.max(last)))
    }
}

impl Total {
    pub fn new(model: &Model, quote: &Quote, terms: &[(i64, description::Var)], low: i64, high: i64) -> Self {
        let term = |&(weight, variable): &(i64, description::Var)| {
            let var = variable.index();
            Term { var, weight: weight.into(), base: model.number_at(Mark { var, bit: 0 }).into() }
        };
        let terms: Vec<Term> = terms.iter().map(term).collect();
        let mut scope: Vec<Var> = terms.iter().map(|term| term.var).collect();
        scope.sort_unstable();
        scope.dedup();
        Self { quote: quote.clone(), scope, terms, low: low.into(), high: high.into() }
    }
}

impl Rule for Total {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        Technique::Rule
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let mut least = 0;
        let mut most = 0;
        for term in &self.terms {
            let Some((low, high)) = term.bounds(board) else { return false };
            least += low;
            most += high;
        }
        if least > self.high || most < self.low {
            return false;
        }
        for term in &self.terms {
            let Some((low, high)) = term.bounds(board) else { return false };
            let fitting = self.low - (most - high)..=self.high - (least - low);
            let marks = marks_in(term.var, board.mask(term.var));
            if !marks.clone().any(|mark| fitting.contains(&term.at(mark.bit))) {
                return false;
            }
            removed.extend(marks.filter(|mark| !fitting.contains(&term.at(mark.bit))));
        }
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [0, 0, 1, 2, 3][crate::rules::undecided(board, &self.scope).min(4)]
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.quote)
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, _: &Model) -> String {
        format!("{} is broken", self.quote.name())
    }

    fn reason(&self, _: &Model, _: &Snapshot) -> String {
        self.quote.text.to_string()
    }
}
