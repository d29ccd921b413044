//! A short search for a solution or a second one, which on a small grid ends before a model could be built.

use super::{Digits, Pencil};
use gridpuzzle_families::Value;

/// With more cells than this, the solver is quicker.
pub(crate) const LARGEST_SEARCHED: usize = 100;
const MOST_GUESSES: u32 = 200;

impl Pencil<'_> {
    /// Whether there is no other solution, unless that takes long to tell. Every group of cells must be a full house.
    pub fn allows_only(mut self, solution: &[Value]) -> Option<bool> {
        self.search(Some(solution), &mut |digits| digits.ilog2(), &mut Vec::new(), &mut 0).map(|found| !found)
    }

    /// A solution, if one turns up soon. `pick` chooses which of a cell's digits to try.
    pub fn filled(mut self, mut pick: impl FnMut(Digits) -> u32) -> Option<Vec<Value>> {
        let found = self.search(None, &mut pick, &mut Vec::new(), &mut 0)?;
        found.then(|| self.marks.iter().map(|marks| marks.ilog2() as Value).collect())
    }

    /// Looks for a solution other than `known`.
    fn search(
        &mut self,
        known: Option<&[Value]>,
        pick: &mut dyn FnMut(Digits) -> u32,
        saved: &mut Vec<Digits>,
        guesses: &mut u32,
    ) -> Option<bool> {
        loop {
            if self.solve() {
                return Some(known.is_none() && self.breaks_no_rule());
            }
            if self.marks.contains(&0) {
                return Some(false);
            }
            *guesses += 1;
            let place = self.open_cells().min_by_key(|&place| self.marks[place].count_ones())?;
            let others = self.marks[place] & !known.map_or(0, |solution| 1 << solution[place]);
            let (guess, start, count) = (1 << pick(others), saved.len(), self.count);
            saved.extend_from_slice(&self.marks);
            self.narrow(place, guess);
            if (*guesses <= MOST_GUESSES).then(|| self.search(None, pick, saved, guesses))?? {
                return Some(true);
            }
            self.marks.copy_from_slice(&saved[start..]);
            (self.count, self.cleared) = (count, count);
            saved.truncate(start);
            self.narrow(place, !guess);
        }
    }

    fn breaks_no_rule(&self) -> bool {
        self.houses.full.iter().all(|house| self.digits_in(house).count_ones() as usize == house.len())
            && self.signs.iter().all(|sign| sign.map(|place| self.marks[usize::from(place)]).is_sorted())
    }
}
