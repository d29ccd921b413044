//! The rules about how selected cells lie.

use super::Describer;
use crate::geometry::SIDE_STEPS;
use crate::{Cell, Selector};
use gridpuzzle_model::constraint::{clause, connected, count};
use gridpuzzle_model::{Constraint, Division, Graph, Lit};
use std::collections::BTreeMap;

impl Describer<'_> {
    /// The selected cells among some, joined where they share a side. Its nodes are in the order of the cells' names.
    fn graph(&mut self, of: Selector, cells: impl IntoIterator<Item = Cell>) -> Graph {
        let mut nodes: BTreeMap<Cell, usize> = cells.into_iter().map(|cell| (cell, 0)).collect();
        nodes.values_mut().zip(0..).for_each(|(node, number)| *node = number);
        let mut edges = Vec::new();
        for (cell, &node) in &nodes {
            let later = SIDE_STEPS.into_iter().filter_map(|(down, right)| nodes.get(&cell.offset(down, right)?));
            edges.extend(later.map(|&other| (node, other, Lit::TRUE)));
        }
        Graph::new(nodes.keys().map(|&cell| self.selected(of, cell, cell)), edges)
    }

    pub(super) fn area(&mut self, of: Selector, cells: &[Cell]) -> Vec<Constraint> {
        let colours = if of.is_relative() { vec![Selector::Shaded, Selector::Unshaded] } else { vec![of] };
        let mut constraints: Vec<_> = cells.iter().map(|&cell| self.selected(of, cell, cell).into()).collect();
        for colour in colours {
            let mut areas = Division::new(self.graph(colour, self.grid.cells()));
            for &cell in cells {
                areas = areas.size(self.lattice.node(cell), self.value(cell));
            }
            constraints.push(areas.into());
        }
        constraints
    }

    pub(super) fn connected(&mut self, of: Selector, size: Option<usize>, cells: &[Cell]) -> Vec<Constraint> {
        let graph = if cells.is_empty() { self.graph(of, self.grid.cells()) } else { self.graph(of, cells.to_vec()) };
        let nodes = graph.nodes().to_vec();
        let has_size = match size {
            Some(size) => count(nodes, size..=size),
            None => clause(nodes),
        };
        vec![has_size, connected(graph)]
    }

    pub(super) fn no_block(&mut self, of: Selector) -> Vec<Constraint> {
        let blocks: Vec<[Cell; 4]> = self.lattice.blocks().collect();
        blocks.into_iter().map(|block| clause(block.map(|cell| !self.selected(of, block[0], cell)))).collect()
    }

    pub(super) fn apart(&mut self, of: Selector, corners: bool) -> Vec<Constraint> {
        let steps = if corners { &crate::geometry::KING_STEPS[..] } else { &SIDE_STEPS };
        let mut constraints = Vec::new();
        for [a, b] in self.grid.pairs(steps) {
            let mut literals = vec![!self.selected(of, a, a), !self.selected(of, b, b)];
            if of == Selector::OnLine && (a.row == b.row || a.column == b.column) {
                literals.push(self.lattice.link(a, b));
            } else if of == Selector::OnLine {
                // The line may turn in a cell between them, which the rule for sides then joins to both.
                let between = [Cell { row: b.row, ..a }, Cell { row: a.row, ..b }];
                literals.extend(between.map(|cell| self.selected(of, cell, cell)));
            }
            constraints.push(clause(literals));
        }
        constraints
    }
}
