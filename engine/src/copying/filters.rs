//! Running filters on a board.

use super::words::Words;
use super::{Board, Failure};
use crate::bits;
use crate::filter::Filter;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::{Backoff, Conflict, Word};

/// A filter, and what a board keeps for it.
pub struct Call<'a> {
    filter: &'a dyn Filter,
    scope: &'a [Word],
    is_idempotent: bool,
    /// The values that it last said that its scope needs.
    required: u16,
    backoff: Backoff,
}

impl<'a> Call<'a> {
    pub fn new(plan: &'a Plan, id: u32) -> Option<Self> {
        let propagator = &plan.propagators[id as usize];
        let Kind::Filter(filter) = &propagator.kind else { return None };
        Some(Self {
            filter: filter.as_ref(),
            scope: &plan.scopes[propagator.scope],
            is_idempotent: propagator.idempotent,
            required: 0,
            backoff: Backoff::default(),
        })
    }
}

impl<const V: usize> Board<'_, V> {
    /// Runs the waiting filter of a class whose turn it is.
    #[inline(always)]
    pub(super) fn run_next(&mut self, class: u128) -> Result<(), Conflict> {
        let waiting = self.agenda & class;
        let ahead = if waiting & self.turn == 0 { waiting } else { waiting & self.turn };
        let bit = ahead & ahead.wrapping_neg();
        self.agenda &= !bit;
        self.turn = bit.wrapping_neg() << 1;
        let index = bit.trailing_zeros() as usize;
        let backs_off = class == self.layout.optional && self.backs_off;
        if backs_off && self.calls[index].backoff.skips() {
            return Ok(());
        }
        let result = self.run(index, bit);
        if backs_off {
            self.calls[index].backoff.record(result.is_err() || !self.stale.is_empty::<V>());
        }
        result
    }

    #[inline(always)]
    fn run(&mut self, index: usize, bit: u128) -> Result<(), Conflict> {
        let call = &mut self.calls[index];
        let (scope, is_idempotent) = (call.scope, call.is_idempotent);
        self.ticks += 2 + scope.len() as u64 / 2;
        let (domains, scratch) = self.scratch.split_at_mut(scope.len());
        domains.iter_mut().zip(scope).for_each(|(domain, &word)| *domain = self.slots.domain(word as u8).into());
        let Some(required) = call.filter.narrow(domains, scratch) else {
            self.failure = Failure::Rule(scope);
            return Err(Conflict);
        };
        call.required = required as u16;
        if required != 0 {
            self.requiring |= bit;
        }
        for (start, words) in (0..).step_by(64).zip(scope.chunks(64)) {
            let is_changed = |(&word, &left): (&Word, &u64)| u64::from(self.slots.domain(word as u8) != left as u16);
            let changed = words.iter().zip(&self.scratch[start..]).rev().fold(0, |all, it| all << 1 | is_changed(it));
            for place in bits::ones(changed) {
                self.remove(words[place] as u8, !self.scratch[start + place] as u16);
            }
        }
        if is_idempotent {
            self.agenda &= !bit;
        }
        Ok(())
    }

    /// A value that a scope needs leaves every word that differs from all of its possible places.
    /// Filters run several times on the way to a fixpoint, so this waits for that.
    pub(super) fn clear_common_peers(&mut self) {
        let mut requiring = std::mem::take(&mut self.requiring);
        // For each value, the words that are to lose it.
        let mut losers = [Words::default(); 16];
        let mut values = 0;
        while requiring != 0 && self.layout.uses_required {
            let call = &self.calls[requiring.trailing_zeros() as usize];
            requiring &= requiring - 1;
            let domains = call.scope.iter().map(|&word| self.slots.domain(word as u8));
            let unplaced = domains.fold(call.required.into(), |left, domain| left & !bits::if_fixed(domain.into()));
            for value in bits::ones(unplaced) {
                self.ticks += 1;
                losers[value % 16] |= call.scope.iter().fold(Words::ALL, |common, &word| {
                    let has_value = self.slots.domain(word as u8) >> value & 1 == 1;
                    common & *std::hint::select_unpredictable(has_value, &self.cells[word as usize].peers, &Words::ALL)
                });
            }
            values |= unplaced;
        }
        bits::ones(values).for_each(|value| self.take_later(&losers[value % 16], 1 << value));
    }
}
