//! Automata of at most 128 states over sixteen values. They are not unrolled, so many lines can share one table.
//!
//! A vector has a lane for each value, which holds the next states among sixteen.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::vectors::{filled_lanes, union_of_all};
use crate::{Model, Rule, Value, Var};
use std::ops::RangeInclusive;
use std::sync::Arc;
use wide::u16x16;

const LANES: usize = 16;

/// A set of states.
type States = u128;

/// The table of an automaton that starts in state 0.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Steps {
    /// `width` vectors for each state.
    next: Arc<[u16x16]>,
    width: usize,
    accepting: States,
    lowest: Value,
}

impl Steps {
    /// `None` if it has too many states.
    pub fn new(model: &Model, transitions: &[(u32, RangeInclusive<i32>, u32)], accepting: &[u32]) -> Option<Self> {
        let count = 1 + transitions.iter().map(|&(from, _, to)| from.max(to)).max().unwrap_or(0) as usize;
        if count > States::BITS as usize {
            return None;
        }
        let width = count.div_ceil(LANES).next_power_of_two();
        let lowest = model.lowest();
        let mut next = vec![u16x16::ZERO; count * width];
        for (from, read, to) in transitions {
            let lanes = next[*from as usize * width + *to as usize / LANES].as_mut_array();
            let values =
                bits::span(i64::from(*read.start()) - i64::from(lowest), i64::from(*read.end()) - i64::from(lowest));
            bits::ones(values & 0xFFFF).for_each(|value| lanes[value] |= 1 << (*to as usize % LANES));
        }
        let accepting = accepting.iter().fold(0, |states, &state| states | States::from(1u8).unbounded_shl(state));
        Some(Self { next: next.into(), width, accepting, lowest })
    }
}

/// Read in order, the values can lead an automaton to an accepting state.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct SmallNfa {
    variables: Vec<Var>,
    steps: Steps,
}

impl SmallNfa {
    /// `None` if a variable has too high a value.
    pub fn new(model: &Model, variables: &[Var], steps: Steps) -> Option<Self> {
        let fits = variables.iter().all(|&variable| (1..=0xFFFF).contains(&model.domain(variable)));
        fits.then(|| Self { variables: variables.to_vec(), steps })
    }
}

impl Rule for SmallNfa {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let Steps { ref next, width, accepting, lowest } = self.steps;
        let step = |states: States, value: &Value| {
            let targets = next.iter().enumerate().filter(|(at, _)| states >> (at / width) & 1 == 1);
            targets.fold(0, |all, (at, lanes)| {
                let among = lanes.as_array().get(usize::from(value - lowest)).copied().unwrap_or(0);
                all | States::from(among) << (at % width * LANES)
            })
        };
        values.iter().fold(1, step) & accepting != 0
    }

    fn into_filter(self: Box<Self>, _: &Model) -> Box<dyn Filter> {
        let (steps, len) = (self.steps, self.variables.len());
        match steps.width {
            1 => Box::new(Line::<1> { steps, len }),
            2 => Box::new(Line::<2> { steps, len }),
            4 => Box::new(Line::<4> { steps, len }),
            _ => Box::new(Line::<8> { steps, len }),
        }
    }
}

/// `W` is the width of the table.
struct Line<const W: usize> {
    steps: Steps,
    len: usize,
}

/// A lane of ones for each value of a domain.
#[inline(always)]
fn lanes_of(domain: Mask) -> u16x16 {
    const BITS: u16x16 = u16x16::new([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768]);
    (u16x16::splat(domain as u16) & BITS).simd_eq(BITS)
}

#[inline(always)]
fn load(sets: &[Mask], place: usize) -> States {
    States::from(sets[2 * place + 1]) << 64 | States::from(sets[2 * place])
}

#[inline(always)]
fn save(sets: &mut [Mask], place: usize, states: States) {
    sets[2 * place] = states as u64;
    sets[2 * place + 1] = (states >> 64) as u64;
}

impl<const W: usize> Line<W> {
    #[inline(always)]
    fn for_each(&self, states: States, mut visit: impl FnMut(usize, &[u16x16; W])) {
        let rows = self.steps.next.as_chunks::<W>().0;
        for half in 0..W.div_ceil(4) {
            for state in bits::ones((states >> (64 * half)) as u64).map(|bit| 64 * half + bit) {
                visit(state, &rows[state]);
            }
        }
    }

    /// The states that a value of the domain leads to.
    #[inline(always)]
    fn after(&self, states: States, domain: Mask) -> States {
        let mut targets = [u16x16::ZERO; W];
        self.for_each(states, |_, row| (0..W).for_each(|part| targets[part] |= row[part]));
        let lanes = lanes_of(domain);
        (0..W).fold(0, |all, part| all | States::from(union_of_all(targets[part] & lanes)) << (part * LANES))
    }

    /// Those of the states, and those of the values, that lead to one of the goals.
    #[inline(always)]
    fn leading_to(&self, goals: States, states: States, domain: Mask) -> (States, Mask) {
        let goals: [u16x16; W] = std::array::from_fn(|part| u16x16::splat((goals >> (part * LANES)) as u16));
        let mut sources = [0u64; 2];
        let mut values = 0;
        self.for_each(states, |state, row| {
            let hits = (0..W).fold(u16x16::ZERO, |hits, part| hits | row[part] & goals[part]);
            let own = domain & Mask::from(filled_lanes(hits));
            sources[usize::from(W > 4 && state >= 64)] |= u64::from(own != 0) << (state % 64);
            values |= own;
        });
        (load(&sources, 0), values)
    }
}

impl<const W: usize> Filter for Line<W> {
    fn narrow(&self, domains: &mut [Mask], reached: &mut [Mask]) -> Option<Mask> {
        let mut states = 1;
        for (place, &domain) in domains.iter().enumerate() {
            save(reached, place, states);
            states = self.after(states, domain);
        }
        states &= self.steps.accepting;
        for (place, domain) in domains.iter_mut().enumerate().rev() {
            let (sources, values) = self.leading_to(states, load(reached, place), *domain);
            restrict(domain, values)?;
            states = sources;
        }
        (states != 0).then_some(0)
    }

    fn scratch_len(&self) -> usize {
        2 * self.len
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// From the start on, gives back every value that opens no way to an accepting state.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], sets: &mut [Mask]) {
        let mut states = 1;
        for (place, &domain) in widest.iter().enumerate() {
            save(sets, place, states);
            states = self.after(states, domain);
        }
        // Each place's reachable states give way to the states after it from which the rest can be accepted.
        let mut goals = states & self.steps.accepting;
        for (place, &domain) in domains.iter().enumerate().rev() {
            let (sources, _) = self.leading_to(goals, load(sets, place), domain);
            save(sets, place, goals);
            goals = sources;
        }
        if goals != 0 {
            return;
        }
        let mut states = 1;
        for (place, (domain, &wide)) in domains.iter_mut().zip(widest).enumerate() {
            *domain = wide & !self.leading_to(load(sets, place), states, wide).1;
            states = self.after(states, *domain);
        }
    }
}
