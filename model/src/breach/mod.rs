//! Where an assignment breaks a primitive, even one with blanks.

mod graph;

use crate::{DigitRule, Lit, Number, Primitive, Var, Variable};
use std::collections::{BTreeMap, HashSet};

/// A primitive with blanks is tried with every filling of them, if there are no more than this.
const MOST_FILLINGS: u64 = 1000;

/// Values for some variables of a description.
#[derive(Clone, Copy, Debug)]
pub struct Partial<'a> {
    /// The variables.
    pub variables: &'a [Variable],
    /// For each of them, a value in its range or a blank.
    pub values: &'a [Option<Number>],
}

/// One place where a primitive fails, however the blanks are filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// What is wrong there.
    pub fault: Fault,
    /// The variables to blame. None of them is blank.
    pub culprits: Vec<Var>,
}

/// What is wrong with the culprits of a [`Breach`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Their values do not go together.
    Values,
    /// They all hold this number.
    Repeat(Number),
    /// The first holds this number and the second holds the next, but they are not neighbours.
    Gap(Number),
    /// They are a piece that cannot be joined to the rest.
    CutOff,
    /// They form a cycle, where there may be none or must be more.
    Closed,
    /// The line ends at this edge.
    DeadEnd,
    /// They are three or more edges at one node.
    Branch,
    /// There is no line at all.
    NoLine,
    /// They are a region that is larger than this size.
    TooLarge(Number),
    /// They are a region that cannot grow to this size.
    TooSmall(Number),
    /// They are a region that has this many anchors, and needs one.
    Anchors(usize),
}

impl Partial<'_> {
    fn value(&self, variable: Var) -> Option<Number> {
        self.values[variable.index()]
    }

    fn bounds(&self, variable: Var) -> (Number, Number) {
        let declared = self.variables[variable.index()];
        self.value(variable).map_or((declared.low, declared.high), |value| (value, value))
    }

    fn truth(&self, literal: Lit) -> Option<bool> {
        Some(literal.allows(literal.variable().map_or(Some(0), |variable| self.value(variable))?))
    }

    /// Leaves out blanks and repeats.
    fn blame(&self, fault: Fault, suspects: impl IntoIterator<Item = Var>) -> Breach {
        let mut seen = HashSet::new();
        let is_new_and_filled = |&variable: &Var| self.value(variable).is_some() && seen.insert(variable);
        Breach { fault, culprits: suspects.into_iter().filter(is_new_and_filled).collect() }
    }

    fn is_full_for(&self, primitive: &Primitive) -> bool {
        let mut is_full = true;
        primitive.for_each_variable(&mut |variable| is_full &= self.value(variable).is_some());
        is_full
    }

    /// The plain definition, if none of its variables is blank.
    fn verdict(&self, primitive: &Primitive) -> Option<bool> {
        self.is_full_for(primitive).then(|| primitive.holds(&|variable| self.bounds(variable).0))
    }
}

impl Primitive {
    /// The places where it fails. With no blanks there is one exactly if it does not [hold](Self::holds). With blanks
    /// there may be none though no filling works.
    pub fn breaches(&self, partial: Partial) -> Vec<Breach> {
        let verdict = partial.verdict(self);
        if verdict == Some(true) {
            return Vec::new();
        }
        let located = self.locate(partial);
        if located.is_empty() && (verdict == Some(false) || self.fails_every_filling(partial)) {
            return vec![partial.blame(Fault::Values, self.scope())];
        }
        located
    }

    fn locate(&self, partial: Partial) -> Vec<Breach> {
        let whole_if = |fails: bool| Vec::from_iter(fails.then(|| partial.blame(Fault::Values, self.scope())));
        let truths = |literals: &[Lit]| literals.iter().map(|&it| (it.variable(), partial.truth(it))).collect();
        match self {
            Self::Clause(literals) => whole_if(literals.iter().all(|&it| partial.truth(it) == Some(false))),
            Self::Count { literals, allowed } => miscount(truths(literals), allowed, partial),
            Self::Among { variables, values, allowed } => {
                let truth = |&it: &Var| (Some(it), partial.value(it).map(|value| values.contains(&value)));
                miscount(variables.iter().map(truth).collect(), allowed, partial)
            }
            Self::AllDifferent(variables) => repeats(variables, partial),
            Self::Linear { terms, low, high } => {
                let (least, most) = extreme_sums(terms, partial);
                whole_if(least > (*high).into() || most < (*low).into())
            }
            Self::Table { variables, rows } => {
                let fits = |row: &Vec<Number>| {
                    variables.iter().zip(row).all(|(&it, &wanted)| partial.value(it).is_none_or(|own| own == wanted))
                };
                whole_if(!rows.iter().any(fits))
            }
            Self::Automaton { variables, automaton } => {
                whole_if(!automaton.accepts_some(variables.iter().map(|&it| partial.bounds(it))))
            }
            Self::Digits { variables, rule } => digit_breaches(variables, rule, partial),
            Self::Graph { graph, rule } => graph::breaches(graph, rule, partial),
            Self::Holding { parts, least, .. } if *least == parts.len() => {
                parts.iter().flat_map(|part| part.breaches(partial)).collect()
            }
            Self::Holding { parts, least, most } => {
                let possible = parts.iter().filter(|part| part.breaches(partial).is_empty()).count();
                let certain = parts.iter().filter(|part| partial.verdict(part) == Some(true)).count();
                whole_if(possible < *least || certain > *most)
            }
            Self::If(literal, part) | Self::Iff(literal, part) if partial.truth(*literal) == Some(true) => {
                let with_condition = |breach: Breach| match breach.fault {
                    Fault::Values => {
                        partial.blame(Fault::Values, literal.variable().into_iter().chain(breach.culprits))
                    }
                    _ => breach,
                };
                part.breaches(partial).into_iter().map(with_condition).collect()
            }
            Self::If(..) | Self::Iff(..) => Vec::new(),
        }
    }

    /// False also if there are too many fillings to try.
    fn fails_every_filling(&self, partial: Partial) -> bool {
        let mut blanks = self.scope();
        blanks.retain(|&variable| partial.value(variable).is_none());
        // A filling is a number with one digit for each blank, which has this place value and this base.
        let mut digits = BTreeMap::new();
        let mut fillings = 1;
        for variable in blanks {
            let (low, high) = partial.bounds(variable);
            let base = u64::from(high.abs_diff(low)) + 1;
            digits.insert(variable, (fillings, base));
            fillings *= base;
            if fillings > MOST_FILLINGS {
                return false;
            }
        }
        !(0..fillings).any(|filling| {
            let digit = |variable| digits.get(&variable).map_or(0, |(place, base)| filling / place % base);
            self.holds(&|variable| partial.bounds(variable).0 + digit(variable) as Number)
        })
    }
}

/// Blames those that hold if they are too many, and those that do not if they are too few.
fn miscount(truths: Vec<(Option<Var>, Option<bool>)>, allowed: &[usize], partial: Partial) -> Vec<Breach> {
    let least = truths.iter().filter(|(_, truth)| *truth == Some(true)).count();
    let most = truths.iter().filter(|(_, truth)| *truth != Some(false)).count();
    if allowed.iter().any(|count| (least..=most).contains(count)) {
        return Vec::new();
    }
    let is_to_blame = |truth: Option<bool>| match truth {
        Some(true) => allowed.iter().any(|&count| count < least),
        Some(false) => allowed.iter().any(|&count| count > most),
        None => false,
    };
    let suspects = truths.into_iter().filter(|&(_, truth)| is_to_blame(truth)).filter_map(|(variable, _)| variable);
    vec![partial.blame(Fault::Values, suspects)]
}

/// The places of each value that occurs.
fn places(variables: &[Var], partial: Partial) -> BTreeMap<Number, Vec<usize>> {
    let mut places: BTreeMap<Number, Vec<usize>> = BTreeMap::new();
    for (place, &variable) in variables.iter().enumerate() {
        if let Some(value) = partial.value(variable) {
            places.entry(value).or_default().push(place);
        }
    }
    places
}

fn repeats(variables: &[Var], partial: Partial) -> Vec<Breach> {
    let repeated = places(variables, partial).into_iter().filter(|(_, places)| places.len() > 1);
    repeated
        .map(|(value, places)| partial.blame(Fault::Repeat(value), places.iter().map(|&at| variables[at])))
        .collect()
}

fn extreme_sums(terms: &[(i64, Var)], partial: Partial) -> (i128, i128) {
    let mut least = 0;
    let mut most = 0;
    for &(weight, variable) in terms {
        let (low, high) = partial.bounds(variable);
        let ends = [low, high].map(|end| i128::from(weight) * i128::from(end));
        least += ends[0].min(ends[1]);
        most += ends[0].max(ends[1]);
    }
    (least, most)
}

fn digit_breaches(variables: &[Var], rule: &DigitRule, partial: Partial) -> Vec<Breach> {
    match rule {
        DigitRule::DistinctSum(_) | DigitRule::Consecutive | DigitRule::OneOfSets(_) | DigitRule::Lunchbox(_) => {
            repeats(variables, partial)
        }
        DigitRule::NumberedPath(pairs) => [repeats(variables, partial), gaps(variables, pairs, partial)].concat(),
        DigitRule::Less
        | DigitRule::Difference(_)
        | DigitRule::Ratio(_)
        | DigitRule::Together(_)
        | DigitRule::Pair(_)
        | DigitRule::Product(_)
        | DigitRule::Occurrences(_)
        | DigitRule::Pieces { .. }
        | DigitRule::Regions { .. }
        | DigitRule::Sandwich { .. }
        | DigitRule::Visible(_)
        | DigitRule::Rank { .. }
        | DigitRule::Outside { .. }
        | DigitRule::Patterns { .. } => Vec::new(),
    }
}

fn gaps(variables: &[Var], pairs: &[(usize, usize)], partial: Partial) -> Vec<Breach> {
    let steps = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let rises = |&(from, to): &(usize, usize)| {
        partial.value(variables[from]).is_some_and(|number| partial.value(variables[to]) == Some(number + 1))
    };
    let has_next: HashSet<usize> = steps.filter(rises).map(|(from, _)| from).collect();
    let places = places(variables, partial);
    let mut gaps = Vec::new();
    for (&number, own) in &places {
        let Some(next) = places.get(&(number + 1)) else { continue };
        for &place in own.iter().filter(|place| !has_next.contains(place)) {
            gaps.push(partial.blame(Fault::Gap(number), [variables[place], variables[next[0]]]));
        }
    }
    gaps
}
