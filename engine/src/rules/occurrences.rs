//! How often each class of values occurs: a global cardinality rule, which knows what variables differ.

use super::short_census::ShortCensus;
use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;

/// A set of places, or of counts, is one bit set.
const MOST_VARIABLES: usize = 63;
/// The ways in which the scope is cut into cliques. A grid's houses give three.
const MOST_PARTITIONS: usize = 3;

/// For each of some disjoint classes of values, the number of variables that take one is among its allowed counts.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Occurrences {
    variables: Vec<Var>,
    /// Bit `n` of the number is set if `n` variables may take one of the values.
    classes: Vec<(Vec<Value>, u64)>,
}

impl Occurrences {
    /// The most variables that it can have.
    pub const LONGEST: usize = MOST_VARIABLES;

    /// Values that are in no class may occur any number of times.
    pub fn new(variables: impl IntoIterator<Item = Var>, classes: Vec<(Vec<Value>, u64)>) -> Self {
        let variables: Vec<Var> = variables.into_iter().collect();
        assert!(variables.len() <= MOST_VARIABLES, "a rule about occurrences has too many variables");
        Self { variables, classes }
    }
}

impl Rule for Occurrences {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let count = |class: &[Value]| values.iter().filter(|value| class.contains(value)).count();
        self.classes.iter().all(|(class, allowed)| allowed >> count(class) & 1 == 1)
    }

    fn into_filter(self: Box<Self>, model: &Model) -> Box<dyn Filter> {
        let class = |(values, allowed): &(Vec<Value>, u64)| (model.mask(values.iter().copied()), *allowed);
        let mut classes: Vec<(Mask, u64)> = self.classes.iter().map(class).collect();
        let rest = classes.iter().fold(model.union(&self.variables), |rest, class| rest & !class.0);
        classes.extend((rest != 0).then_some((rest, u64::MAX)));
        if let Some(short) = ShortCensus::new(&classes, self.variables.len()) {
            return Box::new(short);
        }
        let partitions = model.partitions(&self.variables, MOST_PARTITIONS);
        let as_set = |places: Vec<usize>| places.into_iter().fold(0, |set, place| set | 1 << place);
        let partitions = partitions.into_iter().map(|cliques| cliques.into_iter().map(as_set).collect()).collect();
        Box::new(Census { classes, partitions })
    }
}

struct Census {
    classes: Vec<(Mask, u64)>,
    /// Each cuts the places into cliques, so a value occurs at most once in each of its parts.
    partitions: Vec<Vec<u64>>,
}

/// What the domains say of one class.
struct Tally {
    /// The places that may take it, and those that must.
    may: u64,
    must: u64,
    counts: u64,
    /// Every total that the classes before it can come to.
    before: u64,
}

impl Census {
    fn tally(&self, (values, allowed): (Mask, u64), domains: &[Mask], before: u64) -> Tally {
        let mut may = 0u64;
        let mut must = 0u64;
        for &domain in domains.iter().rev() {
            may = may << 1 | u64::from(domain & values != 0);
            must = must << 1 | u64::from(domain & !values == 0);
        }
        let most = self.partitions_for(values).map(|cliques| room(cliques, may)).fold(may.count_ones(), u32::min);
        let counts = allowed & u64::MAX << must.count_ones() & u64::MAX >> (63 - most);
        Tally { may, must, counts, before }
    }

    fn partitions_for(&self, values: Mask) -> impl Iterator<Item = &Vec<u64>> {
        self.partitions.iter().filter(move |_| bits::is_fixed(values))
    }

    /// Draws the consequences of a count that is at one of its bounds.
    fn enforce(&self, values: Mask, tally: &Tally, domains: &mut [Mask]) -> Option<()> {
        let mut keep = |places: u64, kept: Mask| bits::ones(places).try_for_each(|at| restrict(&mut domains[at], kept));
        let open = tally.may & !tally.must;
        let least = tally.counts.trailing_zeros();
        if open == 0 {
            return Some(());
        }
        if tally.counts.ilog2() == tally.must.count_ones() {
            return keep(open, !values);
        }
        if least == tally.may.count_ones() {
            return keep(open, values);
        }
        for cliques in self.partitions_for(values).filter(|cliques| room(cliques, tally.may) == least) {
            let singles = cliques.iter().map(|clique| clique & tally.may).filter(|places| places.is_power_of_two());
            keep(singles.fold(0, |all, place| all | place), values)?;
        }
        Some(())
    }
}

/// How many of the cliques have one of the places.
fn room(cliques: &[u64], places: u64) -> u32 {
    cliques.iter().map(|clique| u32::from(clique & places != 0)).sum()
}

impl Filter for Census {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        // The counts add up to the number of places. One pass each way keeps those that can.
        let mut tallies: SmallVec<[Tally; 10]> = SmallVec::new();
        let mut totals = 1;
        for &class in &self.classes {
            let tally = self.tally(class, domains, totals);
            totals = bits::ones(tally.counts).fold(0, |all, count| all | totals << count);
            tallies.push(tally);
        }
        let mut wanted = totals & 1 << domains.len();
        if wanted == 0 {
            return None;
        }
        let mut required = 0;
        for (&(values, _), tally) in self.classes.iter().zip(&mut tallies).rev() {
            let fits = |&count: &usize| tally.before << count & wanted != 0;
            tally.counts = bits::ones(tally.counts).filter(fits).fold(0, |all, count| all | 1 << count);
            wanted = bits::ones(tally.counts).fold(0, |all, count| all | wanted >> count);
            required |= if tally.counts & 1 == 0 { bits::if_fixed(values) } else { 0 };
            self.enforce(values, tally, domains)?;
        }
        Some(required)
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    fn reports_required(&self) -> bool {
        self.classes.iter().any(|&(values, _)| bits::is_fixed(values))
    }
}
