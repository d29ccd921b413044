//! The rules about graphs.

use super::Lowered;
use crate::{Graph, GraphRule, Size};
use gridpuzzle_engine::{Constraint, rules};

impl Lowered {
    pub(super) fn graph_constraint(&mut self, graph: &Graph, rule: &GraphRule) -> Constraint {
        let nodes = graph.nodes().iter().map(|&literal| self.literal(literal)).collect();
        let edges = graph.edges().iter().map(|&(a, b, literal)| (a, b, self.literal(literal))).collect();
        let graph = rules::Graph::new(nodes, edges);
        match rule {
            GraphRule::Connected => rules::Connected::new(graph).into(),
            GraphRule::Tree => rules::Tree::new(graph).into(),
            GraphRule::Forest => rules::NoCycle::new(graph).into(),
            GraphRule::Cycle => rules::Cycle::new(graph).into(),
            GraphRule::Path(ends) => rules::Path::new(graph, *ends).into(),
            GraphRule::Division { sizes, one_each, exact_borders } => {
                let mut division = rules::Division::new(graph);
                for &(node, size) in sizes.iter() {
                    let size = match size {
                        Size::Fixed(size) => self.model.integer(size.into()..=size.into()),
                        Size::Of(variable) => self.integer(variable),
                    };
                    division = division.size(node, size);
                }
                if let Some(nodes) = one_each {
                    division = division.one_each(nodes.to_vec());
                }
                if *exact_borders {
                    division = division.exact_borders();
                }
                division.into()
            }
        }
    }
}
