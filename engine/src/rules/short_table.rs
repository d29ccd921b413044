//! Tables of at most 64 rows over variables of at most four values, where a set of rows is one machine word.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter};
use crate::model::Scope;
use crate::store::NONE;
use crate::{Lit, Model, Var};

const MOST_ROWS: usize = 64;
const MOST_VALUES: usize = 4;

impl Model {
    /// Like posting a [`Table`](super::Table) under a condition, with far less work. Posts nothing and returns false
    /// unless the table is small enough and well formed.
    #[doc(hidden)]
    pub fn post_short_table(&mut self, variables: &[Var], rows: &[Vec<i32>], condition: Lit) -> bool {
        let narrow_word = |variable: &Var| {
            let word = self.variables.get(variable.index()).copied().filter(|&word| word != NONE)?;
            (self.domains[word as usize] >> MOST_VALUES == 0).then_some(word)
        };
        let is_short = (1..=MOST_ROWS).contains(&rows.len()) && rows.iter().all(|row| row.len() == variables.len());
        let Some(scope) = variables.iter().map(narrow_word).collect::<Option<Scope>>().filter(|_| is_short) else {
            return false;
        };
        let mut supports = vec![[0; MOST_VALUES]; scope.len()];
        for (index, row) in rows.iter().enumerate() {
            for (support, &value) in supports.iter_mut().zip(row) {
                let bit = value.wrapping_sub(self.lowest().into()) as usize;
                if bit < MOST_VALUES {
                    support[bit] |= 1 << index;
                }
            }
        }
        self.post_filter_if(condition, scope, Box::new(ShortTable(supports)));
        true
    }
}

/// For each place and value, the rows that have it.
struct ShortTable(Vec<[u64; MOST_VALUES]>);

/// The rows whose value at one place is in a domain.
#[inline(always)]
fn rows_with(support: &[u64; MOST_VALUES], domain: Mask) -> u64 {
    (0..MOST_VALUES).fold(0, |rows, bit| rows | support[bit] & (domain >> bit & 1).wrapping_neg())
}

/// The values that some rows have at one place.
#[inline(always)]
fn values_in(support: &[u64; MOST_VALUES], rows: u64) -> Mask {
    (0..MOST_VALUES).fold(0, |values, bit| values | Mask::from(support[bit] & rows != 0) << bit)
}

impl Filter for ShortTable {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let rows =
            self.0.iter().zip(&*domains).fold(u64::MAX, |rows, (support, &domain)| rows & rows_with(support, domain));
        for (support, domain) in self.0.iter().zip(domains).filter(|(_, domain)| !bits::is_fixed(**domain)) {
            *domain = values_in(support, rows);
        }
        (rows != 0).then_some(0)
    }

    fn scratch_len(&self) -> usize {
        self.0.len()
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Place by place, gives back every value that revives no row.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], later: &mut [Mask]) {
        let mut rows = u64::MAX;
        for (place, support) in self.0.iter().enumerate().rev() {
            later[place] = rows;
            rows &= rows_with(support, domains[place]);
        }
        if rows != 0 {
            return;
        }
        let mut earlier = u64::MAX;
        for (place, support) in self.0.iter().enumerate() {
            domains[place] = widest[place] & !values_in(support, earlier & later[place]);
            earlier &= rows_with(support, domains[place]);
        }
    }
}
