//! A derived sum: some cells, less some others, make a known number.

use super::{Role, Rule, undecided};
use crate::Technique;
use crate::memo::Memo;
use crate::model::Model;
use crate::rating::Tenths;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use crate::words;

/// The most cells that are worth keeping a sum for.
pub(super) const MOST_CELLS: usize = 10;

/// With more undecided cells than this, a person would not work the sum out.
const MOST_OPEN: usize = 6;

/// The partial fillings tried before giving up.
const MOST_TRIES: usize = 50_000;

const MOST_REMEMBERED: usize = 512;

/// The candidates of each cell.
type Masks = [u64; MOST_CELLS];

pub(super) struct Sum {
    vars: Vec<Var>,
    /// The cells from here on are subtracted.
    added: usize,
    target: i64,
    /// For each cell, the earlier ones that it must differ from, as bits.
    differs_from: Vec<u64>,
    origin: Origin,
    /// What is kept of some candidates, which nets bring about again and again.
    known: Memo<Masks, Option<Masks>, MOST_REMEMBERED>,
}

/// Where the target comes from: some houses make `total`, and the cages counted with them make `caged`.
pub(super) struct Origin {
    pub houses: Vec<usize>,
    pub total: i64,
    pub caged: i64,
    /// Those of the cages.
    pub sentences: Vec<usize>,
    /// Which cages those are, such as `inside`.
    pub counted: &'static str,
}

impl Origin {
    fn text(&self, model: &Model) -> String {
        let houses = model.groups_text(self.houses.iter().copied());
        format!("the total of {houses} is {}, and the cages {} make {}", self.total, self.counted, self.caged)
    }
}

/// A search for one filling of the cells.
struct Filling<'a> {
    sum: &'a Sum,
    board: &'a Snapshot,
    /// The candidates that it may use.
    masks: Masks,
    /// The least and the most that the cells from each place on can add.
    bounds: [(i64, i64); MOST_CELLS + 1],
    chosen: [usize; MOST_CELLS],
    /// The candidates that earlier fillings used.
    used: Masks,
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
        let differs_from = (0..vars.len()).map(earlier).collect();
        Self { differs_from, vars, added, target, origin, known: Memo::new() }
    }

    /// The candidates that some filling uses, if there is one.
    fn kept(&self, board: &Snapshot, masks: Masks) -> Option<Masks> {
        let (bounds, chosen, used) = Default::default();
        let mut filling = Filling { sum: self, board, masks, bounds, chosen, used, tries: 0 };
        for (at, &mask) in masks.iter().enumerate().take(self.vars.len()) {
            for bit in bits(mask) {
                if filling.used[at] >> bit & 1 == 0 && !filling.supports(at, bit) {
                    filling.masks[at] &= !(1 << bit);
                }
            }
            if filling.masks[at] == 0 {
                return None;
            }
        }
        Some(filling.masks)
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
    /// Whether some filling has this candidate. True, too, once the tries have run out.
    fn supports(&mut self, at: usize, bit: usize) -> bool {
        let (sum, all) = (self.sum, std::mem::replace(&mut self.masks[at], 1 << bit));
        for at in (0..sum.vars.len()).rev() {
            let mask = self.masks[at];
            let [a, b] = [mask.trailing_zeros(), mask.ilog2()].map(|bit| sum.term(self.board, at, bit as usize));
            self.bounds[at] = (self.bounds[at + 1].0 + a.min(b), self.bounds[at + 1].1 + a.max(b));
        }
        let found = self.extend(0, sum.target);
        self.masks[at] = all;
        found
    }

    fn extend(&mut self, at: usize, left: i64) -> bool {
        let sum = self.sum;
        if left < self.bounds[at].0 || left > self.bounds[at].1 {
            return false;
        }
        if at == sum.vars.len() {
            self.used.iter_mut().zip(&self.chosen[..at]).for_each(|(used, bit)| *used |= 1 << bit);
            return true;
        }
        self.tries += 1;
        let taken = bits(sum.differs_from[at]).fold(0, |taken, other| taken | 1 << self.chosen[other]);
        let (free, used) = (self.masks[at] & !taken, self.used[at]);
        // Unused candidates go first, so that one filling vouches for many.
        self.tries > MOST_TRIES
            || bits(free & !used).chain(bits(free & used)).any(|bit| {
                self.chosen[at] = bit;
                self.extend(at + 1, left - sum.term(self.board, at, bit))
            })
    }
}

impl Rule for Sum {
    fn sentences(&self) -> Vec<usize> {
        self.origin.sentences.clone()
    }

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
        let masks = std::array::from_fn(|at| self.vars.get(at).map_or(1, |&var| board.mask(var)));
        if masks.contains(&0) {
            return false;
        }
        let mut known = self.known.entries();
        let Some(kept) = *known.entry(masks).or_insert_with(|| self.kept(board, masks)) else { return false };
        removed.extend(self.vars.iter().zip(kept).flat_map(|(&var, kept)| marks_in(var, board.mask(var) & !kept)));
        true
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
