//! The plain meaning of each primitive. Search never uses it, so it serves as a second opinion.

use crate::digits::all_differ;
use crate::{Lit, Number, Primitive, Var};
use smallvec::SmallVec;

impl Primitive {
    /// Whether it holds when each variable has the value that `value_of` gives, which must lie in its range.
    pub fn holds(&self, value_of: &dyn Fn(Var) -> Number) -> bool {
        let read = |variables: &[Var]| variables.iter().map(|&it| value_of(it)).collect::<SmallVec<[Number; 16]>>();
        let count = |literals: &[Lit]| literals.iter().filter(|literal| literal.holds(value_of)).count();
        match self {
            Self::Clause(literals) => count(literals) > 0,
            Self::Count { literals, allowed } => allowed.contains(&count(literals)),
            Self::Among { variables, values, allowed } => {
                allowed.contains(&read(variables).iter().filter(|value| values.contains(value)).count())
            }
            Self::AllDifferent(variables) => all_differ(&read(variables)),
            Self::Linear { terms, low, high } => {
                let products = terms.iter().map(|&(weight, it)| i128::from(weight) * i128::from(value_of(it)));
                (i128::from(*low)..=i128::from(*high)).contains(&products.sum())
            }
            Self::Table { variables, rows } => {
                let values = read(variables);
                rows.iter().any(|row| row[..] == values[..])
            }
            Self::Automaton { variables, automaton } => automaton.accepts(read(variables)),
            Self::Digits { variables, rule } => rule.holds(&read(variables)),
            Self::Graph { graph, rule } => rule.holds(graph, value_of),
            Self::Holding { parts, least, most } => {
                (*least..=*most).contains(&parts.iter().filter(|part| part.holds(value_of)).count())
            }
            Self::If(condition, part) => !condition.holds(value_of) || part.holds(value_of),
            Self::Iff(literal, part) => literal.holds(value_of) == part.holds(value_of),
        }
    }
}
