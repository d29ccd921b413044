//! Clauses and counts: the number of literals that hold is one of some numbers.

use super::{Literal, Quote};
use crate::Technique;
use crate::model::Model;
use crate::rules::Rule;
use crate::snapshot::{Mark, Snapshot, Var};

pub(crate) struct Tally {
    technique: Technique,
    quote: Quote,
    literals: Vec<Literal>,
    /// In rising order.
    allowed: Vec<usize>,
    scope: Vec<Var>,
}

impl Tally {
    pub fn new(quote: Quote, literals: Vec<Literal>, allowed: Vec<usize>) -> Self {
        Self { technique: Technique::Rule, quote, scope: Literal::scope(&literals), literals, allowed }
    }

    pub fn under(self, technique: Technique) -> Self {
        Self { technique, ..self }
    }
}

impl Rule for Tally {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        self.technique
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let mut least = 0;
        let mut most = 0;
        for literal in &self.literals {
            let truth = literal.truth(board);
            least += usize::from(truth == Some(true));
            most += usize::from(truth != Some(false));
        }
        let mut possible = self.allowed.iter().copied().filter(|count| (least..=most).contains(count));
        let Some(count) = possible.next() else { return false };
        if least < most && (count == least || count == most) && possible.next().is_none() {
            let open = self.literals.iter().filter(|literal| literal.truth(board).is_none());
            removed.extend(open.flat_map(|literal| literal.deciding(board, count == most)));
        }
        true
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.quote)
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, model: &Model) -> String {
        self.quote.failure(model, &self.scope)
    }

    fn reason(&self, _: &Model, _: &Snapshot) -> String {
        self.quote.text.to_string()
    }
}
