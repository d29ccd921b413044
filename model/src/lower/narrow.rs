//! The engine's rules for variables of at most 64 small values. They know which variables differ, and so deduce more
//! than the general ones.

use super::Lowered;
use crate::{DigitRule, Number, Primitive, Var};
use gridpuzzle_engine as engine;
use gridpuzzle_engine::rules::{
    AllowedValueCount, AtMostOnce, Automaton, Combination, ConsecutiveAdjacency, ConsecutiveSet, Diff, Div,
    FoundRegions, Ineq, Lunchbox, Occurrences, OneOfSets, Partners, Patterns, Pieces, Prod, Rank, Sandwich, Skyline,
    SmallNfa, Steps, Sum, SumAndAtMostOnce,
};
use gridpuzzle_engine::{Rule, Value};
use smallvec::SmallVec;
use std::sync::Arc;

pub(super) type Scope = SmallVec<[engine::Var; 16]>;

/// One more than the highest digit, so that two digits pack into one state of an automaton.
const BASE: u16 = 65;

/// The values that a narrow variable could have.
pub(super) fn digits_in(values: &[Number]) -> impl Iterator<Item = Value> + '_ {
    values.iter().filter_map(|&value| value.try_into().ok())
}

impl Lowered {
    pub(super) fn narrow(&self, variable: Var) -> Option<engine::Var> {
        self.integer(variable).as_var()
    }

    pub(super) fn scope(&self, variables: &[Var]) -> Option<Scope> {
        // Collecting into an `Option` would hide the length, and the list would grow by steps.
        let mut scope = Scope::with_capacity(variables.len());
        for &variable in variables {
            scope.push(self.narrow(variable)?);
        }
        Some(scope)
    }

    /// The primitive as one rule for narrow variables, if it has that form.
    pub fn narrow_rule(&self, primitive: &Primitive) -> Option<Box<dyn Rule>> {
        Some(match primitive {
            Primitive::Among { variables, values, allowed } => {
                Box::new(AllowedValueCount::new(self.scope(variables)?, digits_in(values), allowed.iter().copied()))
            }
            Primitive::AllDifferent(variables) => Box::new(AtMostOnce::new(self.scope(variables)?)),
            Primitive::Linear { terms, low, high } if low == high => {
                let term = |&(weight, variable): &(i64, Var)| Some((weight.try_into().ok()?, self.narrow(variable)?));
                Box::new(Sum::weighted(terms.iter().map(term).collect::<Option<SmallVec<[_; 16]>>>()?, *low))
            }
            Primitive::Digits { variables, rule } => digit_rule(self.scope(variables)?, rule),
            Primitive::Holding { parts, least, most } => {
                let mut rules = parts.iter().map(|part| self.narrow_part(part)).collect::<Option<Vec<_>>>()?;
                Box::new(match (*least, *most) {
                    (0, 0) if rules.len() == 1 => Combination::not(rules.remove(0)),
                    (least, most) if least == most => Combination::exactly(least, rules),
                    (1, most) if most >= rules.len() => Combination::any_of(rules),
                    _ => return None,
                })
            }
            Primitive::Clause(_)
            | Primitive::Count { .. }
            | Primitive::Linear { .. }
            | Primitive::Table { .. }
            | Primitive::Automaton { .. }
            | Primitive::Graph { .. }
            | Primitive::If(..)
            | Primitive::Iff(..) => return None,
        })
    }

    /// A small automaton also has such a form.
    fn narrow_part(&self, primitive: &Primitive) -> Option<Box<dyn Rule>> {
        let Primitive::Automaton { variables, automaton } = primitive else { return self.narrow_rule(primitive) };
        Some(Box::new(self.small_nfa(variables, automaton)?))
    }

    pub(super) fn small_nfa(&self, variables: &[Var], automaton: &Arc<crate::Automaton>) -> Option<SmallNfa> {
        let scope = self.scope(variables)?;
        let mut latest = self.latest_automaton.borrow_mut();
        latest.take_if(|(known, _)| !Arc::ptr_eq(known, automaton) && known != automaton);
        let (_, steps) = latest.get_or_insert_with(|| {
            (Arc::clone(automaton), Steps::new(&self.model, automaton.transitions(), automaton.accepting()))
        });
        SmallNfa::new(&self.model, &scope, steps.clone()?)
    }
}

fn digit_rule(scope: Scope, rule: &DigitRule) -> Box<dyn Rule> {
    match *rule {
        DigitRule::Less => Box::new(Ineq::new(scope[0], scope[1])),
        DigitRule::Difference(gap) => Box::new(Diff::new(scope[0], scope[1], gap)),
        DigitRule::Ratio(ratio) => Box::new(Div::new(scope[0], scope[1], ratio)),
        DigitRule::Together([first, second]) => {
            let only = 1u128.unbounded_shl(second as u32);
            Box::new(Partners::new(scope[0], scope[1], move |a| if Number::from(a) == first { only } else { !only }))
        }
        DigitRule::Pair(ref table) => {
            let table = Arc::clone(table);
            Box::new(Partners::new(scope[0], scope[1], move |a| table.row(a)))
        }
        DigitRule::DistinctSum(sum) => Box::new(SumAndAtMostOnce::new(scope, sum)),
        DigitRule::Product(product) => Box::new(Prod::new(scope, product)),
        DigitRule::Consecutive => Box::new(ConsecutiveSet::new(scope)),
        DigitRule::OneOfSets(ref sets) => Box::new(OneOfSets::new(scope, sets.iter().copied())),
        DigitRule::Occurrences(ref classes) => {
            let members = |set: u128| (0..BASE).filter(|digit| set >> digit & 1 == 1).collect();
            Box::new(Occurrences::new(scope, classes.iter().map(|&(set, counts)| (members(set), counts)).collect()))
        }
        DigitRule::Pieces { sum, is_closed } => Box::new(Pieces::new(scope, sum, is_closed)),
        DigitRule::Sandwich { crusts, sum } => Box::new(Sandwich::new(scope, crusts.map(|it| it as Value), sum)),
        DigitRule::Lunchbox(sum) => Box::new(Lunchbox::new(scope, sum)),
        DigitRule::Visible(count) => Box::new(Skyline::new(scope, count.into())),
        DigitRule::Rank { ref line, ref groups, lower, may_tie } => {
            Box::new(Rank::new(scope, line.to_vec(), groups.to_vec(), lower.into(), may_tie))
        }
        DigitRule::Outside { gap } => outside(scope, gap),
        DigitRule::Patterns { value, len, ref places } => {
            let patterns = places.chunks(len).map(|pattern| pattern.iter().map(|&place| place.into()));
            Box::new(Patterns::new(scope, value as Value, patterns))
        }
        DigitRule::Regions { size, ref links, edges } => {
            Box::new(FoundRegions::new(scope, size, Arc::clone(links), edges))
        }
        DigitRule::NumberedPath(ref pairs) => Box::new(ConsecutiveAdjacency::new(scope, pairs.iter().copied())),
    }
}

/// After the first two digits, the state is their range.
fn outside(scope: Scope, gap: u16) -> Box<dyn Rule> {
    let step = move |place: usize, state: u16, digit: Value| match place {
        0 => Some(digit),
        1 => (state.abs_diff(digit) >= gap).then(|| state.min(digit) * BASE + state.max(digit)),
        _ => (digit < state / BASE || state % BASE < digit).then_some(state),
    };
    Box::new(Automaton::new(scope, step, |_| true))
}
