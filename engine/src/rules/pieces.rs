//! Lines that can be cut into pieces of one sum. The sums that the current piece may have reached are one bit set.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter};
use crate::{Model, Rule, Value, Var};

/// Read in order, the values can be cut into pieces that each add up to a target. A closed line has no ends.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Pieces {
    variables: Vec<Var>,
    target: u32,
    is_closed: bool,
}

impl Pieces {
    /// The highest target. The lowest is 1.
    pub const HIGHEST: u32 = 63;

    /// The rule over these variables.
    pub fn new(variables: impl IntoIterator<Item = Var>, target: u32, is_closed: bool) -> Self {
        assert!((1..=Self::HIGHEST).contains(&target), "the target of pieces is out of range");
        Self { variables: variables.into_iter().collect(), target, is_closed }
    }

    /// The sums with which the first piece may begin. The line must end with the same.
    fn carries(&self) -> std::ops::Range<u32> {
        0..if self.is_closed { self.target } else { 1 }
    }
}

impl Rule for Pieces {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let add = |sum: u32, &value: &Value| Some(sum + u32::from(value)).filter(|&sum| sum <= self.target);
        let end = |carry| values.iter().try_fold(carry, |sum, value| Some(add(sum, value)? % self.target));
        self.carries().any(|carry| end(carry) == Some(carry))
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let carries = self.carries().fold(0, |all, carry| all | 1 << carry);
        Box::new(Cuts { target: self.target, lowest: model.lowest().into(), carries, len: self.variables.len() })
    }
}

struct Cuts {
    target: u32,
    lowest: u32,
    carries: u64,
    len: usize,
}

impl Cuts {
    fn plus(&self, sums: u64, bit: usize) -> u64 {
        sums.unbounded_shl(bit as u32 + self.lowest)
    }

    /// The sums after one more place. A piece that is complete starts the next.
    fn after(&self, sums: u64, domain: Mask) -> u64 {
        let grown = bits::ones(domain).fold(0, |all, bit| all | self.plus(sums, bit));
        grown & ((1 << self.target) - 1) | grown >> self.target & 1
    }

    /// The sums that stand for these before a complete piece is cut off.
    fn uncut(&self, sums: u64) -> u64 {
        sums | (sums & 1) << self.target
    }

    /// For each place, the uncut sums after it from which the line can end with the carry. Says whether it can from
    /// the start.
    fn look_back(&self, carry: u64, domains: &[Mask], viable: &mut [u64]) -> bool {
        let mut sums = carry;
        for (&domain, viable) in domains.iter().zip(viable).rev() {
            *viable = self.uncut(sums);
            let before = |bit: usize| viable.unbounded_shr(bit as u32 + self.lowest);
            sums = bits::ones(domain).fold(0, |all, bit| all | before(bit)) & ((1 << self.target) - 1);
        }
        sums & carry != 0
    }

    fn leading_on(&self, sums: u64, domain: Mask, viable: u64) -> Mask {
        bits::ones(domain).fold(0, |kept, bit| kept | u64::from(self.plus(sums, bit) & viable != 0) << bit)
    }
}

impl Filter for Cuts {
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask> {
        let (viable, supports) = scratch[..2 * self.len].split_at_mut(self.len);
        supports.fill(0);
        let mut is_possible = false;
        for carry in bits::ones(self.carries).map(|bit| 1 << bit) {
            if !self.look_back(carry, domains, viable) {
                continue;
            }
            is_possible = true;
            let mut sums = carry;
            for ((&domain, &viable), support) in domains.iter().zip(&*viable).zip(&mut *supports) {
                let kept = self.leading_on(sums, domain, viable);
                *support |= kept;
                sums = self.after(sums, kept);
            }
            if supports == domains {
                return Some(0);
            }
        }
        is_possible.then(|| domains.copy_from_slice(supports)).map(|()| 0)
    }

    fn scratch_len(&self) -> usize {
        2 * self.len
    }

    fn cost(&self) -> Cost {
        if self.len > 16 { Cost::High } else { Cost::Medium }
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// Place by place, gives back every value that opens no way to the end. A closed line keeps its whole reason.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], viable: &mut [Mask]) {
        if self.carries != 1 || self.look_back(1, domains, viable) {
            return;
        }
        let mut sums = 1;
        for ((domain, &wide), &viable) in domains.iter_mut().zip(widest).zip(&*viable) {
            *domain = wide & !self.leading_on(sums, wide, viable);
            sums = self.after(sums, *domain);
        }
    }
}
