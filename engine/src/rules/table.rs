//! Tables of allowed rows, as bit sets over the rows (the compact-table method, without its saved state).

use crate::bits::{self, Mask};
use crate::blocks::Columns;
use crate::constraint::{Post, into_constraint};
use crate::filter::{Cost, Filter, restrict};
use crate::model::Scope;
use crate::{Int, Lit, Model, ModelError};

/// The most bits in a table: one for each row and each value of each column. That is 64 MiB.
const MOST_BITS: usize = 1 << 29;

/// The integers take the values of one of some rows.
#[derive(Clone, Debug)]
pub struct Table {
    integers: Vec<Int>,
    rows: Vec<Vec<i64>>,
}

impl Table {
    /// Each row has one value for each of the integers.
    pub fn new(integers: impl IntoIterator<Item = impl Into<Int>>, rows: Vec<Vec<i64>>) -> Self {
        Self { integers: integers.into_iter().map(Into::into).collect(), rows }
    }

    fn build(&self, model: &mut Model) -> Result<(Scope, Box<dyn Filter>), ModelError> {
        if self.rows.iter().any(|row| row.len() != self.integers.len()) {
            return Err(ModelError::BadRule("each row of a table needs one value for each variable"));
        }
        let mut columns = Columns::default();
        // Each is a place, a bit of its word, and a row that has that value.
        let mut cells: Vec<(usize, i64, usize)> = Vec::new();
        for (column, &int) in self.integers.iter().enumerate() {
            let classes = model.classify(int, self.rows.iter().map(|row| row[column]..=row[column]));
            for (row, values) in self.rows.iter().enumerate() {
                let value = classes.of(values[column]);
                let index = classes.blocks.partition_point(|block| block.first <= value).saturating_sub(1);
                let block = classes.blocks[index];
                if block.only(value) & model.domains[block.word as usize] != 0 {
                    cells.push((columns.blocks.len() + index, value - block.first, row));
                }
            }
            columns.push(&classes.blocks);
        }
        let mut listed: Vec<Mask> = vec![0; columns.blocks.len()];
        cells.iter().for_each(|&(place, bit, _)| listed[place] |= 1 << bit);
        let mut starts = Vec::with_capacity(listed.len());
        let mut values = 0;
        for mask in &listed {
            starts.push(values);
            values += mask.count_ones() as usize;
        }
        if values.saturating_mul(self.rows.len()) > MOST_BITS {
            return Err(ModelError::TooLarge("a table's rows times the values in its columns must be at most 2^29"));
        }
        let len = self.rows.len().div_ceil(64);
        let mut supports = vec![0; values * len];
        for (place, bit, row) in cells {
            let value = starts[place] + (listed[place] & bits::up_to(bit - 1)).count_ones() as usize;
            supports[value * len + row / 64] |= 1 << (row % 64);
        }
        Ok(columns.into_filter(|columns| CompactTable { columns, listed, starts, supports, len }))
    }
}

into_constraint!(Table);

impl Post for Table {
    fn post_if(self: Box<Self>, model: &mut Model, condition: Lit) {
        match self.build(model) {
            Ok((scope, filter)) => model.post_filter_if(condition, scope, filter),
            Err(fault) => model.reject(fault),
        }
    }

    fn reify(self: Box<Self>, model: &mut Model) -> Lit {
        match self.build(model) {
            Ok((scope, filter)) => model.reify_filter(scope, filter),
            Err(fault) => {
                model.reject(fault);
                Lit::FALSE
            }
        }
    }
}

struct CompactTable {
    columns: Columns,
    /// For each place, the values that some row has.
    listed: Vec<Mask>,
    /// For each place, the number of listed values at earlier places.
    starts: Vec<usize>,
    /// For each listed value, the set of rows that have it.
    supports: Vec<u64>,
    /// The words in a set of rows.
    len: usize,
}

fn intersect(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

impl CompactTable {
    /// The listed values of a place that are in `domain`, each with its rows.
    #[inline(always)]
    fn supports(&self, place: usize, domain: Mask) -> impl Iterator<Item = (Mask, &[u64])> {
        let values = bits::ones(self.listed[place]).zip(self.starts[place]..);
        let kept = values.filter(move |(bit, _)| domain >> bit & 1 == 1);
        kept.map(|(bit, value)| (1 << bit, &self.supports[value * self.len..][..self.len]))
    }

    /// Keeps the rows whose value in one column is still possible.
    fn keep_rows(&self, column: usize, domains: &[Mask], rows: &mut [u64], union: &mut [u64]) {
        union.fill(0);
        for place in self.columns.places[column].clone() {
            for (_, support) in self.supports(place, domains[place]) {
                union.iter_mut().zip(support).for_each(|(union, support)| *union |= support);
            }
        }
        rows.iter_mut().zip(union).for_each(|(rows, union)| *rows &= *union);
    }

    /// The values of `domain` that one of the rows has at a place.
    fn supported(&self, place: usize, domain: Mask, rows: &[u64]) -> Mask {
        let supported = self.supports(place, domain).filter(|(_, support)| intersect(support, rows));
        supported.fold(0, |values, (value, _)| values | value)
    }
}

impl Filter for CompactTable {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let (rows, union) = scratch[..2 * self.len].split_at_mut(self.len);
        rows.fill(u64::MAX);
        for column in 0..self.columns.places.len() {
            self.keep_rows(column, domains, rows, union);
        }
        if rows.iter().all(|&rows| rows == 0) {
            return None;
        }
        for (place, (domain, block)) in domains.iter_mut().zip(&self.columns.blocks).enumerate() {
            restrict(domain, self.supported(place, *domain, rows) | !block.real)?;
        }
        Some(0)
    }

    fn scratch_len(&self) -> usize {
        (self.columns.places.len() + 3) * self.len
    }

    fn cost(&self) -> Cost {
        if self.len == 1 { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Column by column, gives back every value that revives no row.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], scratch: &mut [Mask]) {
        let len = self.len;
        let columns = self.columns.places.len();
        let (earlier, scratch) = scratch.split_at_mut(len);
        let (union, scratch) = scratch.split_at_mut(len);
        // Set `c` holds the rows that the columns from `c` on allow.
        let later = &mut scratch[..(columns + 1) * len];
        later[columns * len..].fill(u64::MAX);
        for column in (0..columns).rev() {
            later.copy_within((column + 1) * len..(column + 2) * len, column * len);
            self.keep_rows(column, domains, &mut later[column * len..][..len], union);
        }
        if later[..len].iter().any(|&rows| rows != 0) {
            return;
        }
        earlier.fill(u64::MAX);
        for (column, places) in self.columns.places.iter().enumerate() {
            let others = &mut later[(column + 1) * len..][..len];
            others.iter_mut().zip(&*earlier).for_each(|(rows, earlier)| *rows &= earlier);
            for place in places.clone() {
                domains[place] = widest[place] & !self.supported(place, widest[place], others);
            }
            self.keep_rows(column, domains, earlier, union);
        }
    }
}
