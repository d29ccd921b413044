//! A board as the state of depth-first search.

use super::words::Words;
use super::{Board, Failure};
use crate::bits::{self, Mask};
use crate::plan::Plan;
use crate::search::{Ratios, State};
use crate::store::{Conflict, Literal, Word};
use std::hint::select_unpredictable;
use wide::{bytemuck, f32x8, i16x8, i32x8, u16x8, u16x16};

/// The number of values in each lane.
#[inline(always)]
fn sizes(domains: u16x8) -> u16x8 {
    let pairs = domains - (domains >> 1 & u16x8::splat(0x5555));
    let nibbles = (pairs & u16x8::splat(0x3333)) + (pairs >> 2 & u16x8::splat(0x3333));
    (((nibbles + (nibbles >> 4)) & u16x8::splat(0x0F0F)) * u16x8::splat(0x0101)) >> 8
}

impl<const V: usize> State for Board<'_, V> {
    #[inline(always)]
    fn domain(&self, word: Word) -> Mask {
        self.slots.domain(word as u8).into()
    }

    fn domains(&mut self) -> &[Mask] {
        let domains = &mut self.scratch[..self.cells.len()];
        domains.iter_mut().zip(&self.slots.0).for_each(|(wide, &domain)| *wide = domain.into());
        domains
    }

    fn ticks(&mut self) -> &mut u64 {
        &mut self.ticks
    }

    fn level(&self) -> u32 {
        self.level
    }

    fn push_level(&mut self) {
        self.level += 1;
        self.copies.extend_from_slice(&self.slots.0[..self.layout.root.len()]);
    }

    fn backtrack(&mut self, level: u32) {
        if level >= self.level {
            return;
        }
        let len = self.layout.root.len();
        self.level = level;
        self.slots.0[..len].copy_from_slice(&self.copies[level as usize * len..][..len]);
        self.copies.truncate(level as usize * len);
        self.losses = [u16x16::ZERO; V];
        self.has_losses = false;
        [self.fresh, self.moved, self.stale] = [Words::default(); 3];
        self.agenda = 0;
        self.requiring = 0;
    }

    fn assume(&mut self, _: &Plan, literals: &[Literal]) -> Result<(), Conflict> {
        self.fixed = Words::default();
        self.turn = 0;
        self.ticks += V as u64;
        literals.iter().try_for_each(|literal| self.keep(literal.word as u8, literal.values as u16))?;
        self.propagate()
    }

    /// It looks at all words at once, which is quicker than keeping a list.
    fn keep_open(&mut self, words: &mut [Word]) -> usize {
        words.len()
    }

    fn highest_ratio(&self, _: &[Word], ratios: Ratios<'_>) -> Option<(Word, f32)> {
        let domains: &[u16x8] = bytemuck::cast_slice(&self.slots.vectors()[..V]);
        let widen = |lanes: u16x8| i32x8::from_i16x8(bytemuck::cast::<_, i16x8>(lanes));
        // The word takes the place of the ratio's last bits.
        let mut words = i32x8::new([255, 254, 253, 252, 251, 250, 249, 248]);
        let mut highest = f32x8::ZERO;
        for (&domains, &weights) in domains.iter().zip(ratios.weights.as_chunks().0) {
            let sizes = widen(sizes(domains));
            let lacks_value = widen((domains & u16x8::splat(ratios.value as u16)).simd_eq(u16x8::ZERO));
            let bonus = f32x8::splat(ratios.bonus) & bytemuck::cast::<_, f32x8>(!lacks_value);
            let ratio: i32x8 = bytemuck::cast((f32x8::new(weights) + bonus) / f32x8::from_i32x8(sizes));
            let rank = (ratio & i32x8::splat(!255) | words) & sizes.simd_gt(i32x8::ONE);
            highest = highest.fast_max(bytemuck::cast(rank));
            words -= i32x8::splat(8);
        }
        let highest = highest.to_array().into_iter().fold(0, |highest, rank| highest.max(rank.to_bits()));
        (highest != 0).then(|| (!highest & 255, f32::from_bits(highest | 255)))
    }

    fn heaviest_place(&self, _: &Plan, _: &[Word], weights: &[f32], mut bar: f32) -> Option<Literal> {
        let mut heaviest = None;
        for (first, weights) in (0..).step_by(64).zip(weights.chunks(64)) {
            let above =
                weights.as_chunks().0.iter().map(|&eight| f32x8::new(eight).simd_gt(f32x8::splat(bar)).to_bitmask());
            for place in bits::ones(above.rev().fold(0, |all, eight| all << 8 | u64::from(eight))) {
                let word = (first + place) as u8;
                let values = self.with_two_places(word);
                let is_best = (weights[place] > bar) & (values != 0);
                bar = select_unpredictable(is_best, weights[place], bar);
                heaviest = select_unpredictable(is_best, Some((word, values)), heaviest);
            }
        }
        heaviest.map(|(word, values)| Literal { word: word.into(), values: bits::lowest(values.into()) })
    }

    fn latest_fixed(&self, fixed: &mut [Word]) -> usize {
        let mut all = self.fixed;
        all |= self.fresh;
        let mut count = 0;
        all.for_each::<V>(|word| {
            fixed[count] = word.into();
            count += usize::from(count + 1 < fixed.len());
        });
        count
    }

    fn failed_words<'a>(&'a self, _: &'a Plan) -> &'a [Word] {
        match &self.failure {
            Failure::Emptied(word) => std::slice::from_ref(word),
            Failure::Rule(scope) => scope,
        }
    }
}
