//! The few things that a statement can say.

use crate::{Automaton, DigitRule, Graph, GraphRule, Lit, Number, Var};
use smallvec::SmallVec;
use std::sync::Arc;

pub(crate) type Literals = SmallVec<[Lit; 5]>;
pub(crate) type Variables = SmallVec<[Var; 10]>;
/// In rising order.
pub(crate) type Counts = SmallVec<[usize; 3]>;

/// What a statement says. New genres are frequent and new primitives rare, so this is closed: match it without a
/// catch-all arm, and the compiler will list what a new primitive needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Primitive {
    /// At least one literal holds.
    Clause(Literals),
    /// The number of literals that hold is among `allowed`.
    Count { literals: Literals, allowed: Counts },
    /// The number of variables that take one of `values` is among `allowed`.
    Among { variables: Variables, values: Vec<Number>, allowed: Counts },
    /// No value occurs twice.
    AllDifferent(Variables),
    /// The variables, each times its weight, add up to between `low` and `high`.
    Linear { terms: Vec<(i64, Var)>, low: i64, high: i64 },
    /// The values are one of the rows.
    Table { variables: Variables, rows: Arc<[Vec<Number>]> },
    /// The automaton accepts the values, read in order.
    Automaton { variables: Variables, automaton: Arc<Automaton> },
    /// A rule with a propagator of its own for small numbers.
    Digits { variables: Variables, rule: DigitRule },
    /// A rule about the nodes and edges that are present.
    Graph { graph: Arc<Graph>, rule: GraphRule },
    /// Between `least` and `most` of the parts hold.
    Holding { parts: Vec<Primitive>, least: usize, most: usize },
    /// If the literal holds, so does the rest.
    If(Lit, Box<Primitive>),
    /// The literal holds exactly when the rest does.
    Iff(Lit, Box<Primitive>),
}

impl Primitive {
    /// The variables that it reads, each once, in the order that it names them.
    pub fn scope(&self) -> Vec<Var> {
        let mut seen = std::collections::HashSet::new();
        let mut scope = Vec::new();
        self.for_each_variable(&mut |variable| {
            if seen.insert(variable) {
                scope.push(variable);
            }
        });
        scope
    }

    /// Whether it or a part of it is a [`DigitRule`].
    pub fn has_digit_rule(&self) -> bool {
        matches!(self, Self::Digits { .. }) || self.parts().iter().any(Self::has_digit_rule)
    }

    /// The primitives that it speaks of.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Holding { parts, .. } => parts,
            Self::If(_, part) | Self::Iff(_, part) => std::slice::from_ref(part),
            Self::Clause(_)
            | Self::Count { .. }
            | Self::Among { .. }
            | Self::AllDifferent(_)
            | Self::Linear { .. }
            | Self::Table { .. }
            | Self::Automaton { .. }
            | Self::Digits { .. }
            | Self::Graph { .. } => &[],
        }
    }

    /// Visits each mention of a variable.
    pub fn for_each_variable(&self, visit: &mut dyn FnMut(Var)) {
        match self {
            Self::Clause(literals) | Self::Count { literals, .. } => {
                literals.iter().filter_map(|literal| literal.variable()).for_each(visit);
            }
            Self::Among { variables, .. }
            | Self::AllDifferent(variables)
            | Self::Table { variables, .. }
            | Self::Automaton { variables, .. }
            | Self::Digits { variables, .. } => variables.iter().copied().for_each(visit),
            Self::Linear { terms, .. } => terms.iter().for_each(|&(_, variable)| visit(variable)),
            Self::Graph { graph, rule } => {
                let of_literals = graph.literals().filter_map(|literal| literal.variable());
                of_literals.chain(rule.size_variables()).for_each(visit);
            }
            Self::Holding { parts, .. } => parts.iter().for_each(|part| part.for_each_variable(visit)),
            Self::If(literal, part) | Self::Iff(literal, part) => {
                literal.variable().into_iter().for_each(&mut *visit);
                part.for_each_variable(visit);
            }
        }
    }
}
