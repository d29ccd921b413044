//! Cages and other lists of sets, for at most eight places and sixteen values. Each lane of a vector tries one set.

use crate::bits::{self, Mask};
use crate::filter::{Filter, restrict};
use crate::vectors::{is_zero, union_of};
use smallvec::SmallVec;
use wide::{bytemuck, u16x8, u16x16};

const MOST_PLACES: usize = 8;

pub(super) struct ShortSets {
    /// Filled up with empty sets.
    sets: SmallVec<[[u16; 16]; 1]>,
}

/// What the sets that have been tried leave to the open places.
struct Dealt {
    supports: [u16; MOST_PLACES],
    /// The values that some possible set lacks.
    dispensable: u16,
}

impl ShortSets {
    /// `None` unless they are short enough. Each set has `count` values.
    pub fn new(count: usize, all: impl Iterator<Item = Mask>) -> Option<Self> {
        let mut sets = SmallVec::<[[u16; 16]; 1]>::new();
        for (index, set) in all.enumerate() {
            sets.resize(index / 16 + 1, [0; 16]);
            sets[index / 16][index % 16] = set.try_into().ok()?;
        }
        (1..=MOST_PLACES).contains(&count).then_some(Self { sets })
    }
}

impl Dealt {
    /// Deals the values of each set out to `N` places, by naked and hidden singles.
    #[inline(always)]
    fn deal<const N: usize>(&mut self, sets: u16x8, open: &[u16; MOST_PLACES]) {
        let mut options: [u16x8; N] = std::array::from_fn(|place| sets & u16x8::splat(open[place]));
        let possible = loop {
            let [mut once, mut twice, mut placed, mut broken] = [u16x8::ZERO; 4];
            let singles = options.map(|values| values & is_zero(values & (values - u16x8::ONE)));
            for (values, single) in options.into_iter().zip(singles) {
                broken |= is_zero(values) | placed & single;
                placed |= single;
                twice |= once & values;
                once |= values;
            }
            let possible = is_zero(broken | once ^ sets);
            let hidden = sets & !twice & !placed;
            if is_zero((hidden | placed & twice) & possible).all() {
                break possible;
            }
            for (values, single) in options.iter_mut().zip(singles) {
                // Of two hidden singles in one place, one is dropped, which breaks the set in the next round.
                let own = *values & hidden;
                *values = own & (u16x8::ZERO - own) | is_zero(own) & (*values & !placed | single);
            }
            // A set that is still possible can give each of two places what they now have.
            if N == 2 {
                break possible;
            }
        };
        self.supports.iter_mut().zip(options).for_each(|(support, values)| *support |= union_of(values & possible));
        self.dispensable |= union_of(!sets & possible);
    }

    #[inline(always)]
    fn deal_to(&mut self, count: usize, sets: [u16; 8], open: &[u16; MOST_PLACES]) {
        let sets = u16x8::new(sets);
        match count {
            2 => self.deal::<2>(sets, open),
            3 => self.deal::<3>(sets, open),
            4 => self.deal::<4>(sets, open),
            5 => self.deal::<5>(sets, open),
            6 => self.deal::<6>(sets, open),
            7 => self.deal::<7>(sets, open),
            _ => self.deal::<MOST_PLACES>(sets, open),
        }
    }
}

impl Filter for ShortSets {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let mut open = [0; MOST_PLACES];
        let mut places = [0; MOST_PLACES];
        let mut count = 0;
        let [mut placed, mut total, mut union] = [0; 3];
        for (place, &domain) in domains.iter().enumerate() {
            let fixed = bits::if_fixed(domain);
            placed |= fixed;
            total += fixed & 0xFFFF;
            union |= domain;
            open[count % MOST_PLACES] = domain as u16;
            places[count % MOST_PLACES] = place;
            count += usize::from(fixed == 0);
        }
        // They are equal unless two places have one value, or one has a value that is in no set.
        if placed != total {
            return None;
        }
        let [has, within] = [placed, union].map(|values| u16x16::splat(values as u16));
        let mut dealt = Dealt { supports: [0; MOST_PLACES], dispensable: 0 };
        let mut has_fitted = false;
        for sets in &self.sets {
            let all = u16x16::new(*sets);
            let fits = (all & !within | has & !all).simd_eq(u16x16::ZERO) & !all.simd_eq(u16x16::ZERO);
            let mut fitting = bits::ones(fits.to_bitmask().into()).map(|lane| sets[lane % 16] & !placed as u16);
            if count < 2 {
                has_fitted |= fits.any();
                dealt.supports[0] = fitting.fold(dealt.supports[0], |all, rest| all | rest);
                continue;
            }
            // The lanes are gathered in a register, since a vector cannot be read straight after its parts are written.
            while let Some(first) = fitting.next() {
                let batch = fitting.by_ref().take(7).fold(u128::from(first), |all, set| all << 16 | u128::from(set));
                dealt.deal_to(count, bytemuck::cast(batch), &open);
            }
        }
        if count == 0 {
            return has_fitted.then_some(placed);
        }
        for (&place, support) in places[..count].iter().zip(dealt.supports) {
            restrict(&mut domains[place], support.into())?;
        }
        Some(if count == 1 { placed } else { placed | Mask::from(!dealt.dispensable) })
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn reports_required(&self) -> bool {
        true
    }
}
