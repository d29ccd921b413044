//! The literals of a description, as sets of candidates.

use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use gridpuzzle_model::{Lit, Number};

/// An unknown takes one of some values. Only a puzzle of up to 64 values has these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal {
    /// For a constant, any unknown.
    var: Var,
    /// The candidates for which it holds: all or none for a constant.
    mask: u64,
    /// All the candidates of the unknown.
    open: u64,
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { mask: if self.constant().is_some() { !self.mask } else { self.open & !self.mask }, ..self }
    }
}

impl Literal {
    pub fn of(model: &Model, literal: Lit) -> Option<Self> {
        match literal.variable() {
            Some(variable) => Self::new(model, variable.index(), |value| literal.allows(value)),
            None => Some(Self { var: 0, mask: if literal == Lit::TRUE { u64::MAX } else { 0 }, open: 0 }),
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
        let open = model.open.mask(var);
        Some(Self { var, mask: if mask == open { u64::MAX } else { mask }, open })
    }

    /// The same clause, with neighbouring literals of one unknown made one.
    pub fn merged(mut clause: Vec<Self>) -> Vec<Self> {
        clause.dedup_by(|later, first| {
            let is_same = later.var == first.var && later.open == first.open;
            if is_same {
                first.mask |= later.mask;
                first.mask = if first.open != 0 && first.mask == first.open { u64::MAX } else { first.mask };
            }
            is_same
        });
        clause
    }

    /// The one candidate for which it holds, if there is just one.
    pub fn only_mark(self) -> Option<Mark> {
        self.mask.is_power_of_two().then(|| Mark { var: self.var, bit: self.mask.trailing_zeros() as usize })
    }

    pub fn var(self) -> Var {
        self.var
    }

    /// Whether it holds, if no position can change that.
    pub fn constant(self) -> Option<bool> {
        (self.mask == 0 || self.mask == u64::MAX).then_some(self.mask != 0)
    }

    /// Whether another undecided literal of its unknown is now its opposite, if it is either that or the same.
    pub fn opposes(self, other: Self, board: &Snapshot) -> Option<bool> {
        let left = board.mask(self.var);
        let differing = (self.mask ^ other.mask) & left;
        (differing == 0 || differing == left).then_some(differing != 0)
    }

    /// The candidates whose absence decides it, if it is decided.
    pub fn grounds(self, board: &Snapshot) -> impl Iterator<Item = Mark> + use<> {
        let lost = self.truth(board).map_or(0, |holds| if holds { !self.mask } else { self.mask });
        marks_in(self.var, self.open & lost)
    }

    /// The unknowns that some literals depend on, in order.
    pub fn scope(literals: &[Self]) -> Vec<Var> {
        let varying = literals.iter().filter(|literal| literal.constant().is_none());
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
        // A constant may stand in a puzzle that has no unknown.
        let left = if self.open == 0 { 1 } else { board.mask(self.var) };
        match left & self.mask {
            0 => Some(false),
            holding if holding == left => Some(true),
            _ => None,
        }
    }

    /// The candidates that must go for it to hold, or to fail.
    pub fn deciding(self, board: &Snapshot, holds: bool) -> impl Iterator<Item = Mark> + use<> {
        let left = if self.open == 0 { 0 } else { board.mask(self.var) };
        marks_in(self.var, left & if holds { !self.mask } else { self.mask })
    }
}
