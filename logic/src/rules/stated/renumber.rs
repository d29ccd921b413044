//! A statement over other variables, so that its propagator needs no more than its own.

use gridpuzzle_model::{Graph, GraphRule, Lit, Primitive, Size, Var};
use std::sync::Arc;

pub(super) fn renumbered(primitive: &Primitive, new: &dyn Fn(Var) -> Var) -> Primitive {
    let renumber_literal = |literal: &mut Lit| *literal = literal_renumbered(*literal, new);
    let mut primitive = primitive.clone();
    match &mut primitive {
        Primitive::Clause(literals) | Primitive::Count { literals, .. } => {
            literals.iter_mut().for_each(renumber_literal);
        }
        Primitive::Among { variables, .. }
        | Primitive::AllDifferent(variables)
        | Primitive::Table { variables, .. }
        | Primitive::Automaton { variables, .. }
        | Primitive::Digits { variables, .. } => variables.iter_mut().for_each(|variable| *variable = new(*variable)),
        Primitive::Linear { terms, .. } => terms.iter_mut().for_each(|(_, variable)| *variable = new(*variable)),
        Primitive::Graph { graph, rule } => {
            let nodes = graph.nodes().iter().map(|&node| literal_renumbered(node, new));
            let edges = graph.edges().iter().map(|&(a, b, edge)| (a, b, literal_renumbered(edge, new)));
            *graph = Arc::new(Graph::new(nodes, edges));
            renumber_sizes(rule, new);
        }
        Primitive::Holding { parts, .. } => parts.iter_mut().for_each(|part| *part = renumbered(part, new)),
        Primitive::If(literal, part) | Primitive::Iff(literal, part) => {
            renumber_literal(literal);
            **part = renumbered(part, new);
        }
    }
    primitive
}

fn literal_renumbered(literal: Lit, new: &dyn Fn(Var) -> Var) -> Lit {
    let Some(variable) = literal.variable() else { return literal };
    let (low, high) = literal.bounds();
    let positive = new(variable).within(low..=high);
    if literal.is_negated() { !positive } else { positive }
}

fn renumber_sizes(rule: &mut GraphRule, new: &dyn Fn(Var) -> Var) {
    match rule {
        GraphRule::Connected | GraphRule::Tree | GraphRule::Forest | GraphRule::Cycle | GraphRule::Path(_) => {}
        GraphRule::Division { sizes, .. } => {
            for (_, size) in Arc::make_mut(sizes) {
                if let Size::Of(variable) = size {
                    *variable = new(*variable);
                }
            }
        }
    }
}
