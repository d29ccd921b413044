//! Hidden singles and locked candidates, in sixteen houses at once.
//!
//! Each house is one lane of several vectors, its *rows*. The first row has the values that are still missing.

use super::words::Words;
use super::{Board, Failure, LANES, SLOTS};
use crate::bits;
use crate::store::Conflict;
use crate::vectors::{filled_lanes, union_of_all};
use wide::u16x16;

/// The row of the values that had four places or more when [`Board::point`] last looked. The next has those with three.
pub const POINTED: usize = 1;
/// From this row on, each repeats the domain of one of the house's words.
pub const FIRST_PLACE: usize = 3;

impl<const V: usize> Board<'_, V> {
    #[inline(always)]
    fn rows(&mut self, group: usize) -> &mut [u16x16] {
        &mut self.slots.vectors_mut()[V + group * self.layout.house_rows..][..self.layout.house_rows]
    }

    /// The words that have a value.
    #[inline(always)]
    fn holders(&self, value: u16) -> Words {
        Words::of_lanes::<V>(|vector| self.slots.vectors()[vector] & u16x16::splat(value))
    }

    #[inline(never)]
    pub(super) fn place_hidden_singles(&mut self) -> Result<(), Conflict> {
        let layout = self.layout;
        std::mem::take(&mut self.stale).for_each::<V>(|word| {
            let domain = self.slots.domain(word);
            self.for_each_membership(word, |slots, membership| *slots.at(membership.copy) = domain);
        });
        for (group, houses) in layout.houses.chunks(LANES).enumerate() {
            self.ticks += 1;
            let rows = self.rows(group);
            let mut once = u16x16::ZERO;
            let mut twice = u16x16::ZERO;
            for &row in &rows[FIRST_PLACE..] {
                twice |= once & row;
                once |= row;
            }
            let lacking = filled_lanes(rows[0] & !once);
            let hidden = rows[0] & !twice;
            if lacking != 0 {
                return Err(
                    self.fail(Failure::Rule(&self.plan.scopes[houses[lacking.trailing_zeros() as usize].scope]))
                );
            }
            for lane in bits::ones(filled_lanes(hidden).into()) {
                let value = bits::lowest(hidden.as_array()[lane % LANES].into()) as u16;
                let scope = &self.plan.scopes[houses[lane].scope];
                // Looking at every place saves a misprediction.
                let holder = |found, &word| if self.slots.domain(word as u8) & value == 0 { found } else { word };
                self.ticks += 1;
                self.keep(scope.iter().fold(scope[0], holder) as u8, value)?;
            }
        }
        Ok(())
    }

    /// At a fixpoint, the values of a word that have just one other place in one of its houses.
    pub(super) fn with_two_places(&self, word: u8) -> u16 {
        let more = self.layout.more_memberships.iter().map(|more| more[usize::from(word)]);
        let slot = |slot: usize| self.slots.0[slot % SLOTS];
        let twos = self.cells[usize::from(word)].memberships.into_iter().chain(more).map(|membership| {
            let missing = usize::from(membership.missing);
            if membership.copy == membership.missing {
                0
            } else {
                slot(missing) & !slot(missing + (POINTED + 1) * LANES)
            }
        });
        self.slots.domain(word) & twos.fold(0, |all, values| all | values)
    }

    /// A value with two or three places in a house leaves every word that differs from them all.
    pub(super) fn point(&mut self) {
        let layout = self.layout;
        for (group, houses) in layout.houses.chunks(LANES).enumerate() {
            self.ticks += 2;
            let few = newly_few(self.rows(group));
            if layout.pointing[group] == 0 {
                continue;
            }
            for value in bits::ones(union_of_all(few).into()) {
                let holders = self.holders(1 << value);
                let mut losers = Words::default();
                for lane in bits::ones((filled_lanes(few & u16x16::splat(1 << value)) & layout.pointing[group]).into())
                {
                    let [first, second, last] = (holders & houses[lane].words).first_two_and_last::<V>();
                    let peers = |word: u8| self.cells[usize::from(word)].peers;
                    losers |= peers(first) & peers(second) & peers(last);
                }
                self.ticks += 2;
                if !(losers & holders).is_empty::<V>() {
                    self.take_later(&losers, 1 << value);
                }
            }
        }
    }
}

/// The missing values that have come down to two or three places since the last call.
#[inline(always)]
fn newly_few(rows: &mut [u16x16]) -> u16x16 {
    let [mut once, mut twice, mut thrice, mut more] = [u16x16::ZERO; 4];
    for &row in &rows[FIRST_PLACE..] {
        more |= thrice & row;
        thrice |= twice & row;
        twice |= once & row;
        once |= row;
    }
    let had_more = std::mem::replace(&mut rows[POINTED], more);
    let had_three = std::mem::replace(&mut rows[POINTED + 1], thrice);
    rows[0] & twice & !more & (had_more | had_three & !thrice)
}
