//! Rules that count values.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::model::Kind;
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;

/// Each of some values occurs at least once.
#[derive(Clone, Debug)]
pub struct AtLeastOnce {
    variables: Vec<Var>,
    values: Vec<Value>,
}

impl AtLeastOnce {
    /// Each of `values` is taken by one of `variables`.
    pub fn new(variables: impl IntoIterator<Item = Var>, values: impl IntoIterator<Item = Value>) -> Self {
        Self { variables: variables.into_iter().collect(), values: values.into_iter().collect() }
    }
}

impl Rule for AtLeastOnce {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        self.values.iter().all(|value| values.contains(value))
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let words = model.words(&self.variables);
        let required = model.mask(self.values.iter().copied());
        let out_of_range = self.values.iter().any(|&value| model.mask([value]) == 0);
        model.impossible |= out_of_range || required.count_ones() as usize > words.len();
        model.post_kind(words, Kind::House(required));
    }
}

/// The number of variables that take one of some values is among the allowed counts.
#[derive(Clone, Debug)]
pub struct AllowedValueCount {
    variables: SmallVec<[Var; 4]>,
    values: SmallVec<[Value; 4]>,
    counts: SmallVec<[usize; 2]>,
}

impl AllowedValueCount {
    /// The number of `variables` that take one of `values` is one of `counts`.
    pub fn new(
        variables: impl IntoIterator<Item = Var>,
        values: impl IntoIterator<Item = Value>,
        counts: impl IntoIterator<Item = usize>,
    ) -> Self {
        let variables = variables.into_iter().collect();
        let values = values.into_iter().collect();
        Self { variables, values, counts: counts.into_iter().collect() }
    }
}

impl Rule for AllowedValueCount {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        self.counts.contains(&values.iter().filter(|value| self.values.contains(value)).count())
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let counted = model.mask(self.values);
        let mut count = Count::new(self.variables.iter().map(|_| counted), self.counts);
        let shared_by_peers = self.variables.windows(2).any(|two| model.must_differ(two[0], two[1]));
        if shared_by_peers && count.allowed.first() != Some(&0) {
            count.required = bits::if_fixed(counted);
        }
        Box::new(count)
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let words = model.words(&self.variables);
        let counts_bit_one = model.mask(self.values.iter().copied()) == 0b10;
        if !(counts_bit_one && model.try_post_ones(&words, |count| self.counts.contains(&count))) {
            model.post_filter(words, self.into_filter(model));
        }
    }
}

/// Counts the places that take one of their own counted values.
pub(super) struct Count {
    counted: SmallVec<[Mask; 4]>,
    /// In rising order.
    allowed: SmallVec<[usize; 2]>,
    required: Mask,
}

impl Count {
    pub fn new(counted: impl IntoIterator<Item = Mask>, allowed: impl IntoIterator<Item = usize>) -> Self {
        let mut allowed: SmallVec<[usize; 2]> = allowed.into_iter().collect();
        allowed.sort_unstable();
        Self { counted: counted.into_iter().collect(), allowed, required: 0 }
    }

    /// How many places surely count, and how many may.
    fn bounds(&self, domains: &[Mask]) -> (usize, usize) {
        let mut sure = 0;
        let mut possible = 0;
        for (domain, counted) in domains.iter().zip(&self.counted) {
            sure += usize::from(domain & !counted == 0);
            possible += usize::from(domain & counted != 0);
        }
        (sure, possible)
    }
}

impl Filter for Count {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let (sure, possible) = self.bounds(domains);
        let least = *self.allowed.iter().find(|&&count| count >= sure).filter(|&&count| count <= possible)?;
        let most = *self.allowed.iter().rfind(|&&count| count <= possible)?;
        // If the only count within reach needs every open place in, or every one out, they all follow.
        if sure < possible && (least == possible || most == sure) {
            for (domain, &counted) in domains.iter_mut().zip(&self.counted) {
                let kept = *domain & if least == possible { counted } else { !counted };
                *domain = if kept == 0 { *domain } else { kept };
            }
        }
        Some(self.required)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn reports_required(&self) -> bool {
        self.required != 0
    }

    /// Keeps just enough places, in and out, to keep the count inside the gap between two allowed ones.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        let (sure, possible) = self.bounds(domains);
        if self.allowed.iter().any(|count| (sure..=possible).contains(count)) {
            return;
        }
        let gap_start = self.allowed.iter().rfind(|&&count| count < sure).map_or(0, |count| count + 1);
        let gap_end = self.allowed.iter().find(|&&count| count > possible).map_or(usize::MAX, |count| count - 1);
        let mut spare_in = sure - gap_start;
        let mut spare_out = gap_end - possible;
        for ((domain, &wide), &counted) in domains.iter_mut().zip(widest).zip(&self.counted) {
            let (side, spare) =
                if *domain & counted == 0 { (!counted, &mut spare_out) } else { (counted, &mut spare_in) };
            if *domain & !side != 0 || wide & !side == 0 {
                *domain = wide;
            } else if *spare > 0 {
                *spare -= 1;
                *domain = wide;
            } else {
                *domain = wide & side;
            }
        }
    }
}

/// The sum of some variables is even, or is odd.
#[derive(Clone, Debug)]
pub struct Parity {
    variables: SmallVec<[Var; 4]>,
    odd: bool,
}

impl Parity {
    /// The sum is even.
    pub fn even(variables: impl IntoIterator<Item = Var>) -> Self {
        Self { variables: variables.into_iter().collect(), odd: false }
    }

    /// The sum is odd.
    pub fn odd(variables: impl IntoIterator<Item = Var>) -> Self {
        Self { odd: true, ..Self::even(variables) }
    }
}

impl Rule for Parity {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        values.iter().fold(0, |sum, value| sum ^ value) & 1 == Value::from(self.odd)
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        Box::new(ParityFilter { odd_values: 0xAAAA_AAAA_AAAA_AAAA >> (model.lowest() % 2), odd: self.odd })
    }

    fn post(self: Box<Self>, model: &mut Model) {
        let words = model.words(&self.variables);
        let offset = self.variables.len() * usize::from(model.lowest());
        if !model.try_post_ones(&words, |count| (count + offset) % 2 == usize::from(self.odd)) {
            model.post_filter(words, self.into_filter(model));
        }
    }
}

struct ParityFilter {
    odd_values: Mask,
    odd: bool,
}

impl Filter for ParityFilter {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let mut needs_odd = self.odd;
        let mut open = 0;
        let mut last_open = 0;
        for (place, &domain) in domains.iter().enumerate() {
            let may_be_odd = domain & self.odd_values != 0;
            let may_be_even = domain & !self.odd_values != 0;
            needs_odd ^= !may_be_even;
            open += usize::from(may_be_odd & may_be_even);
            last_open = if may_be_odd & may_be_even { place } else { last_open };
        }
        match open {
            0 if needs_odd => return None,
            1 => restrict(&mut domains[last_open], if needs_odd { self.odd_values } else { !self.odd_values })?,
            _ => {}
        }
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Every place matters, so trying them one by one would find nothing.
    fn relax(&self, _: &mut [Mask], _: &[Mask], _: &mut [Mask]) {}
}
