//! The ways to say what a sentence means.

use crate::primitive::{Counts, Literals};
use crate::{Automaton, DigitRule, Division, Graph, GraphRule, Lit, Number, Primitive, Var};
use std::ops::{Bound, Not, RangeBounds};
use std::sync::Arc;

/// Something that is true or false of some variables. `!` gives its opposite, and a [`Lit`] converts into one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a constraint means nothing until a sentence states it"]
pub struct Constraint(Primitive);

impl Constraint {
    #[doc(hidden)]
    pub fn from_primitive(primitive: Primitive) -> Self {
        Self(primitive)
    }

    #[doc(hidden)]
    #[inline]
    pub fn into_primitive(self) -> Primitive {
        self.0
    }
}

impl From<Lit> for Constraint {
    fn from(literal: Lit) -> Self {
        clause([literal])
    }
}

impl From<Division> for Constraint {
    fn from(division: Division) -> Self {
        let (graph, rule) = division.into_parts();
        about(graph, rule)
    }
}

impl Not for Constraint {
    type Output = Self;

    fn not(self) -> Self {
        holding([self], 0..=0)
    }
}

/// The least and the most of a range of counts. The least is the greater if the range is empty.
fn ends(counts: &impl RangeBounds<usize>) -> (usize, usize) {
    let least = match counts.start_bound() {
        Bound::Included(&least) => least,
        Bound::Excluded(&below) => below.saturating_add(1),
        Bound::Unbounded => 0,
    };
    match counts.end_bound() {
        Bound::Included(&most) => (least, most),
        Bound::Excluded(0) => (1, 0),
        Bound::Excluded(&above) => (least, above - 1),
        Bound::Unbounded => (least, usize::MAX),
    }
}

/// The counts of a range that `len` things can have.
fn listed(counts: &impl RangeBounds<usize>, len: usize) -> Counts {
    let (least, most) = ends(counts);
    (least..=most.min(len)).collect()
}

/// Pushing from inside is much quicker than collecting, for the chains and filters that rules are made of.
#[inline]
fn listed_literals(literals: impl IntoIterator<Item = Lit>) -> Literals {
    let literals = literals.into_iter();
    let mut listed = Literals::with_capacity(literals.size_hint().0);
    literals.for_each(|literal| listed.push(literal));
    listed
}

/// At least one of the literals holds.
#[inline]
pub fn clause(literals: impl IntoIterator<Item = Lit>) -> Constraint {
    Constraint(Primitive::Clause(listed_literals(literals)))
}

/// The number of literals that hold lies in a range, such as `2..=2` or `..=1`.
pub fn count(literals: impl IntoIterator<Item = Lit>, counts: impl RangeBounds<usize>) -> Constraint {
    let literals = listed_literals(literals);
    let allowed = listed(&counts, literals.len());
    Constraint(Primitive::Count { literals, allowed })
}

/// The number of literals that hold is one of some counts, such as `[0, 2]`.
#[inline]
pub fn count_in(literals: impl IntoIterator<Item = Lit>, counts: impl IntoIterator<Item = usize>) -> Constraint {
    let mut allowed = Counts::new();
    counts.into_iter().for_each(|count| allowed.push(count));
    if !allowed.is_sorted_by(|a, b| a < b) {
        allowed.sort_unstable();
        allowed.dedup();
    }
    Constraint(Primitive::Count { literals: listed_literals(literals), allowed })
}

/// The number of variables that take one of some values lies in a range.
pub fn among(
    variables: impl IntoIterator<Item = Var>,
    values: impl IntoIterator<Item = Number>,
    counts: impl RangeBounds<usize>,
) -> Constraint {
    let variables: crate::primitive::Variables = variables.into_iter().collect();
    let allowed = listed(&counts, variables.len());
    Constraint(Primitive::Among { variables, values: values.into_iter().collect(), allowed })
}

/// No two of the variables are equal.
pub fn all_different(variables: impl IntoIterator<Item = Var>) -> Constraint {
    Constraint(Primitive::AllDifferent(variables.into_iter().collect()))
}

/// The sum of the variables lies in a range, such as `10..=10`.
pub fn sum(variables: impl IntoIterator<Item = Var>, totals: impl RangeBounds<i64>) -> Constraint {
    linear(variables.into_iter().map(|variable| (1, variable)), totals)
}

/// The sum of the variables, each times its weight, lies in a range. `a < b` is `linear([(1, a), (-1, b)], ..0)`.
pub fn linear(terms: impl IntoIterator<Item = (i64, Var)>, totals: impl RangeBounds<i64>) -> Constraint {
    // No valid sum comes near the ends of `i64`, so saturating there changes nothing.
    let low = match totals.start_bound() {
        Bound::Included(&low) => low,
        Bound::Excluded(&below) => below.saturating_add(1),
        Bound::Unbounded => i64::MIN,
    };
    let high = match totals.end_bound() {
        Bound::Included(&high) => high,
        Bound::Excluded(&above) => above.saturating_sub(1),
        Bound::Unbounded => i64::MAX,
    };
    Constraint(Primitive::Linear { terms: terms.into_iter().collect(), low, high })
}

/// The two variables are equal.
#[doc(hidden)]
pub fn equal(a: Var, b: Var) -> Constraint {
    linear([(1, a), (-1, b)], 0..=0)
}

/// The values of the variables, in order, are one of the rows.
pub fn table(variables: impl IntoIterator<Item = Var>, rows: impl IntoIterator<Item = Vec<Number>>) -> Constraint {
    Constraint(Primitive::Table { variables: variables.into_iter().collect(), rows: rows.into_iter().collect() })
}

/// An automaton accepts the values of the variables, read in order.
pub fn accepted(variables: impl IntoIterator<Item = Var>, automaton: impl Into<Arc<Automaton>>) -> Constraint {
    Constraint(Primitive::Automaton { variables: variables.into_iter().collect(), automaton: automaton.into() })
}

/// A rule for variables of small numbers, which the built-in families use.
#[doc(hidden)]
pub fn digits(variables: impl IntoIterator<Item = Var>, rule: DigitRule) -> Constraint {
    Constraint(Primitive::Digits { variables: variables.into_iter().collect(), rule })
}

fn about(graph: Graph, rule: GraphRule) -> Constraint {
    Constraint(Primitive::Graph { graph: Arc::new(graph), rule })
}

/// The nodes that are present are joined by the edges that are. It holds if no node is present.
pub fn connected(graph: Graph) -> Constraint {
    about(graph, GraphRule::Connected)
}

/// The graph is [`connected`], and the edges that are present form no cycle.
pub fn tree(graph: Graph) -> Constraint {
    about(graph, GraphRule::Tree)
}

/// The edges that are present form no cycle.
pub fn forest(graph: Graph) -> Constraint {
    about(graph, GraphRule::Forest)
}

/// The edges that are present form one loop, which is not empty and never branches or touches itself.
pub fn cycle(graph: Graph) -> Constraint {
    about(graph, GraphRule::Cycle)
}

/// The edges that are present form one path of at least one edge, between two nodes if `ends` names them.
pub fn path(graph: Graph, ends: Option<[usize; 2]>) -> Constraint {
    about(graph, GraphRule::Path(ends))
}

/// The number of constraints that hold lies in a range.
pub fn holding(constraints: impl IntoIterator<Item = Constraint>, counts: impl RangeBounds<usize>) -> Constraint {
    let (least, most) = ends(&counts);
    let parts = constraints.into_iter().map(Constraint::into_primitive).collect();
    Constraint(Primitive::Holding { parts, least, most })
}

/// Every constraint holds.
pub fn all_of(constraints: impl IntoIterator<Item = Constraint>) -> Constraint {
    let mut parts: Vec<Constraint> = constraints.into_iter().collect();
    match parts.len() {
        1 => parts.remove(0),
        len => holding(parts, len..=len),
    }
}

/// At least one constraint holds.
pub fn any_of(constraints: impl IntoIterator<Item = Constraint>) -> Constraint {
    holding(constraints, 1..)
}

/// If the literal holds, so does the constraint.
pub fn implies(condition: Lit, constraint: impl Into<Constraint>) -> Constraint {
    Constraint(Primitive::If(condition, Box::new(constraint.into().0)))
}

/// The literal holds exactly when the constraint does.
pub fn iff(literal: Lit, constraint: impl Into<Constraint>) -> Constraint {
    Constraint(Primitive::Iff(literal, Box::new(constraint.into().0)))
}
