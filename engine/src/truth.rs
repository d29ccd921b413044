//! Rules over a few two-value words, as truth tables.

use crate::bits::Mask;
use crate::filter::{Cost, Filter};

pub const MOST_PLACES: usize = 4;
/// For each place, the rows of a table in which it takes bit 1.
const SET_IN: [u16; MOST_PLACES] = [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00];

/// Bit `r` says whether the rule holds when each place takes the bit that `r` has there.
#[derive(Clone, Copy)]
pub struct Truth(u16);

impl Truth {
    /// The table of a rule that depends only on how many places take bit 1.
    pub fn of_count(places: usize, allowed: impl Fn(usize) -> bool) -> Self {
        const ROWS_BY_COUNT: [u16; MOST_PLACES + 1] = [0x0001, 0x0116, 0x1668, 0x6880, 0x8000];
        let rows = (0..=places).filter(|&count| allowed(count)).fold(0, |rows, count| rows | ROWS_BY_COUNT[count]);
        Self(rows & u16::MAX >> (16 - (1 << places)))
    }

    /// The table with these rows.
    pub fn of_rows(places: usize, rows: u16) -> Self {
        Self(rows & u16::MAX >> (16 - (1 << places)))
    }

    /// The rows in which a place takes one of these values.
    pub fn rows_where(place: usize, values: Mask) -> u16 {
        let clear = if values & 0b01 == 0 { 0 } else { !SET_IN[place] };
        let set = if values & 0b10 == 0 { 0 } else { SET_IN[place] };
        clear | set
    }

    /// The rows that these domains allow.
    #[inline(always)]
    pub fn rows(self, domains: impl Iterator<Item = Mask>) -> u16 {
        domains.zip(SET_IN).fold(self.0, |rows, (domain, set)| {
            rows & (!set & (domain as u16 & 1).wrapping_neg() | set & (domain as u16 >> 1 & 1).wrapping_neg())
        })
    }

    /// The values that a place has in some of the rows.
    #[inline(always)]
    pub fn values(rows: u16, place: usize) -> Mask {
        Mask::from(rows & !SET_IN[place] != 0) | Mask::from(rows & SET_IN[place] != 0) << 1
    }
}

impl Filter for Truth {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let rows = self.rows(domains.iter().copied());
        domains.iter_mut().enumerate().for_each(|(place, domain)| *domain = Self::values(rows, place));
        (rows != 0).then_some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        for (place, &wide) in widest.iter().enumerate() {
            let narrow = std::mem::replace(&mut domains[place], wide);
            if self.rows(domains.iter().copied()) != 0 {
                domains[place] = narrow;
            }
        }
    }
}
