//! The cells outside a clue or a house that see several of its cells.

use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, bits};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Each set of places, with the cells that see just those.
pub(super) struct Onlookers(Vec<(u64, Vec<Var>)>);

impl Onlookers {
    pub fn new(model: &Model, vars: &[Var]) -> Self {
        let mut sights: BTreeMap<Var, u64> = BTreeMap::new();
        for (place, &var) in vars.iter().enumerate() {
            for &peer in model.peers[var].iter().filter(|peer| !vars.contains(peer)) {
                *sights.entry(peer).or_default() |= 1 << place;
            }
        }
        let mut alike: BTreeMap<u64, Vec<Var>> = BTreeMap::new();
        for (var, places) in sights.into_iter().filter(|(_, places)| places.count_ones() > 1) {
            alike.entry(places).or_default().push(var);
        }
        Self(alike.into_iter().collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &[Var])> {
        self.0.iter().map(|(places, cells)| (*places, &cells[..]))
    }

    /// Lists their candidates whose digit is sure to be at one of the places that they see. `is_needed` is asked about a
    /// digit and the several places, among the `vars`, that still have it.
    pub fn locked_out(
        &self,
        vars: &[Var],
        board: &Snapshot,
        mut is_needed: impl FnMut(u64, usize) -> bool,
        removed: &mut Vec<Mark>,
    ) {
        let masks: SmallVec<[u64; 24]> = vars.iter().map(|&var| board.mask(var)).collect();
        for (places, cells) in self.iter() {
            let mut once = 0;
            let mut twice = 0;
            for mask in bits(places).map(|place| masks[place]) {
                twice |= once & mask;
                once |= mask;
            }
            if twice == 0 {
                continue;
            }
            let outside = cells.iter().fold(0, |digits, &var| digits | board.mask(var));
            for bit in bits(outside & twice) {
                let holders = bits(places).fold(0, |holders, place| holders | (masks[place] >> bit & 1) << place);
                if is_needed(holders, bit) {
                    removed.extend(cells.iter().map(|&var| Mark { var, bit }).filter(|&mark| board.has(mark)));
                }
            }
        }
    }
}
