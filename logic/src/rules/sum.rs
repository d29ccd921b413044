//! A derived sum: some cells, less some others, make a known number.

use super::{Role, Rule, undecided};
use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use crate::words;

/// With more undecided cells than this, a person would not work the sum out.
const MOST_OPEN: usize = 6;

/// The partial fillings tried before giving up.
const MOST_TRIES: usize = 50_000;

pub(super) struct Sum {
    vars: Vec<Var>,
    /// The cells from here on are subtracted.
    added: usize,
    target: i64,
    /// For each cell, the earlier ones that it must differ from, as bits.
    differs_from: Vec<u64>,
    origin: Origin,
}

/// Where the target comes from: some houses make `total`, and the cages counted with them make `caged`.
pub(super) struct Origin {
    pub houses: Vec<usize>,
    pub total: i64,
    pub caged: i64,
}

impl Origin {
    fn text(&self, model: &Model) -> String {
        let houses = model.groups_text(self.houses.iter().copied());
        format!("the total of {houses} is {} and cages there make {}", self.total, self.caged)
    }
}

/// A search for the candidates that some filling uses.
struct Filling<'a> {
    sum: &'a Sum,
    board: &'a Snapshot,
    /// The least and the most that the cells from each place on can add.
    bounds: Vec<(i64, i64)>,
    chosen: Vec<usize>,
    used: Vec<u64>,
    tries: usize,
}

impl Sum {
    pub fn new(model: &Model, [innies, outies]: [Vec<Var>; 2], origin: Origin) -> Self {
        let surplus = origin.total - origin.caged;
        let (added, target) = if innies.is_empty() { (outies.len(), -surplus) } else { (innies.len(), surplus) };
        let vars = [innies, outies].concat();
        let earlier = |at: usize| {
            (0..at).filter(|&other| model.sees(vars[at], vars[other])).fold(0, |all, other| all | 1 << other)
        };
        Self { differs_from: (0..vars.len()).map(earlier).collect(), vars, added, target, origin }
    }

    fn term(&self, board: &Snapshot, at: usize, bit: usize) -> i64 {
        i64::from(board.number(bit)) * if at < self.added { 1 } else { -1 }
    }

    fn equation(&self, model: &Model) -> String {
        let sign = |at: usize| if at == 0 { "" } else { ["-", "+"][usize::from(at < self.added)] };
        let terms: String =
            self.vars.iter().enumerate().map(|(at, &var)| format!("{}{}", sign(at), model.key(var))).collect();
        format!("{terms} = {}", self.target)
    }
}

impl Filling<'_> {
    fn extend(&mut self, left: i64) {
        let (at, sum) = (self.chosen.len(), self.sum);
        self.tries += 1;
        if left < self.bounds[at].0 || left > self.bounds[at].1 || self.tries > MOST_TRIES {
            return;
        }
        let Some(&var) = sum.vars.get(at) else {
            self.used.iter_mut().zip(&self.chosen).for_each(|(used, bit)| *used |= 1 << bit);
            return;
        };
        let taken = bits(sum.differs_from[at]).fold(0, |taken, other| taken | 1 << self.chosen[other]);
        for bit in bits(self.board.mask(var) & !taken) {
            self.chosen.push(bit);
            if self.could_show_more() {
                self.extend(left - sum.term(self.board, at, bit));
            }
            self.chosen.pop();
        }
    }

    fn could_show_more(&self) -> bool {
        let mask = |at: usize| self.chosen.get(at).map_or(self.board.mask(self.sum.vars[at]), |bit| 1 << bit);
        self.used.iter().enumerate().any(|(at, used)| mask(at) & !used != 0)
    }
}

impl Rule for Sum {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn technique(&self) -> Technique {
        Technique::RuleOf45
    }

    fn role(&self) -> Role {
        Role::Wide
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        if undecided(board, &self.vars) > MOST_OPEN {
            return true;
        }
        let mut bounds = vec![(0, 0); self.vars.len() + 1];
        for (at, &var) in self.vars.iter().enumerate().rev() {
            let terms = bits(board.mask(var)).map(|bit| self.term(board, at, bit));
            bounds[at] =
                (bounds[at + 1].0 + terms.clone().min().unwrap_or(0), bounds[at + 1].1 + terms.max().unwrap_or(0));
        }
        let mut filling =
            Filling { sum: self, board, bounds, chosen: Vec::new(), used: vec![0; self.vars.len()], tries: 0 };
        filling.extend(self.target);
        let (gave_up, possible) = (filling.tries > MOST_TRIES, filling.used[0] != 0);
        if possible && !gave_up {
            removed.extend(
                self.vars.iter().zip(filling.used).flat_map(|(&var, used)| marks_in(var, board.mask(var) & !used)),
            );
        }
        possible || gave_up
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [0, 0, 3, 9, 15, 25, 35][undecided(board, &self.vars).min(6)] + 4 * Tenths::from(self.added < self.vars.len())
    }

    fn name(&self, model: &Model) -> String {
        format!("the sum {} ({})", self.equation(model), self.origin.text(model))
    }

    fn reason(&self, model: &Model, _: &Snapshot) -> String {
        format!("{}, which leaves {}", words::capitalised(&self.origin.text(model)), self.equation(model))
    }
}
