//! Counts set against each other. A clause is a count too: of at least one.

mod balance;
mod overlap;
mod placings;

pub(super) use balance::{Family, add_parity};

use super::Rules;
use super::stated::{Literal, Quote};
use crate::model::Model;
use crate::snapshot::Snapshot;
use std::rc::Rc;

/// A longer count is not set against others. Nobody would, and a large blank board has millions of such literals.
const MOST_LITERALS: usize = 256;

/// Between `low` and `high` of some literals hold. No two are about one unknown, and none is constant.
pub(super) struct Count {
    quote: Quote,
    /// The kind of rule, such as `row`.
    kind: &'static str,
    literals: Vec<Literal>,
    low: isize,
    high: isize,
}

/// What a position leaves of a count, or of a part of one.
#[derive(Clone, Copy)]
struct Need {
    /// The undecided literals.
    open: isize,
    /// How many of them must hold, and how many may.
    low: isize,
    high: isize,
}

impl Count {
    /// `allowed` is in rising order. `None` if the literals repeat an unknown, or are too few or too many.
    pub fn new(quote: &Quote, kind: &'static str, literals: &[Literal], allowed: &[usize]) -> Option<Self> {
        let sure = literals.iter().filter(|literal| literal.constant() == Some(true)).count() as isize;
        let literals: Vec<Literal> = literals.iter().copied().filter(|literal| literal.constant().is_none()).collect();
        if !(2..=MOST_LITERALS).contains(&literals.len()) || Literal::scope(&literals).len() < literals.len() {
            return None;
        }
        let low = *allowed.first()? as isize - sure;
        let high = *allowed.last()? as isize - sure;
        let count = Self { quote: quote.clone(), kind, literals, low, high };
        if count.literals.len() == 2 && low == 1 && high >= 2 {
            // "One or the other" is how a description says that their opposites clash.
            let literals = count.literals.iter().map(|&literal| !literal).collect();
            return Some(Self { literals, low: 0, high: 1, ..count });
        }
        Some(count)
    }

    fn need(&self, board: &Snapshot) -> Need {
        let mut need = Need { open: 0, low: self.low, high: self.high };
        for literal in &self.literals {
            match literal.truth(board) {
                None => need.open += 1,
                Some(true) => need = Need { low: need.low - 1, high: need.high - 1, ..need },
                Some(false) => {}
            }
        }
        need
    }

    /// Whether all that it says is that its literals clash with each other.
    fn is_clash(&self) -> bool {
        self.low <= 0 && self.high == 1
    }
}

/// The counts of a puzzle.
struct Counts {
    all: Vec<Count>,
    /// For each unknown, the counts that read it, with their literals.
    reading: Vec<Vec<(usize, Literal)>>,
}

pub(super) fn add(model: &Model, all: Vec<Count>, rules: &mut Rules) {
    if all.is_empty() {
        return;
    }
    let mut reading = vec![Vec::new(); model.open.vars().len()];
    for (id, count) in all.iter().enumerate() {
        count.literals.iter().for_each(|&literal| reading[literal.var()].push((id, literal)));
    }
    let counts = Rc::new(Counts { all, reading });
    overlap::add(&counts, rules);
    placings::add(&counts, rules);
    balance::add(&counts, rules);
}
