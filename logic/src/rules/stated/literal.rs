//! The literals of a description, as sets of candidates.

use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use gridpuzzle_model::{Lit, Number};

/// An unknown takes one of some values. Only a puzzle of up to 64 values has these.
#[derive(Clone, Copy)]
pub(crate) struct Literal {
    /// For a constant, any unknown.
    var: Var,
    /// The candidates for which it holds: all or none for a constant.
    mask: u64,
}

impl Literal {
    pub fn of(model: &Model, literal: Lit) -> Option<Self> {
        match literal.variable() {
            Some(variable) => Self::new(model, variable.index(), |value| literal.allows(value)),
            None => Self::new(model, 0, |_| literal == Lit::TRUE),
        }
    }

    pub fn among(model: &Model, variable: gridpuzzle_model::Var, values: &[Number]) -> Option<Self> {
        Self::new(model, variable.index(), |value| values.contains(&value))
    }

    fn new(model: &Model, var: Var, holds: impl Fn(Number) -> bool) -> Option<Self> {
        if model.open.width() > 64 || !model.open.vars().contains(&var) {
            return None;
        }
        let holding = model.open.marks(var).filter(|&mark| holds(model.number_at(mark)));
        let mask = holding.fold(0, |mask, mark| mask | 1 << mark.bit);
        Some(Self { var, mask: if mask == model.open.mask(var) { u64::MAX } else { mask } })
    }

    /// The unknowns that some literals depend on, in order.
    pub fn scope(literals: &[Self]) -> Vec<Var> {
        let varying = literals.iter().filter(|literal| literal.mask != 0 && literal.mask != u64::MAX);
        let mut scope: Vec<Var> = varying.map(|literal| literal.var).collect();
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    pub fn reads(self, var: Var) -> bool {
        self.var == var
    }

    /// Whether it holds, if the position decides that.
    pub fn truth(self, board: &Snapshot) -> Option<bool> {
        let left = board.mask(self.var);
        match left & self.mask {
            0 => Some(false),
            holding if holding == left => Some(true),
            _ => None,
        }
    }

    /// The candidates that must go for it to hold, or to fail.
    pub fn deciding(self, board: &Snapshot, holds: bool) -> impl Iterator<Item = Mark> + use<> {
        marks_in(self.var, board.mask(self.var) & if holds { !self.mask } else { self.mask })
    }
}
