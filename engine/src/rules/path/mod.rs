//! A numbered path through every cell of a graph.
//!
//! A cell's possible numbers are split into blocks of 63, one word a block, with [`ELSEWHERE`] set while its number
//! may lie in another block. Only the words that the givens leave in reach exist. A link word for each edge says
//! whether the path uses it. Branching on links rather than on numbers stalls a few faults short of a solution.

mod detour;
mod distances;
mod layout;
mod reach;
mod rerouting;
mod rewiring;
mod steps;
mod warnsdorff;

use crate::bits::Mask;
use crate::lists::Lists;
use crate::model::Kind;
use crate::store::{NONE, Word};
use crate::{Model, ModelError, Rule, Value, Var};
use layout::Layout;

/// The bit of a word that stands for every number of the other blocks.
pub(crate) const ELSEWHERE: Mask = 1 << 63;
const BLOCK: usize = 63;
const UNLINKED: Mask = 0b01;
const LINKED: Mask = 0b10;

/// For each cell, its edges and where they lead.
type Arcs = Lists<(u32, u32)>;

/// The cells hold 1 to their number, each once, and consecutive values lie in adjacent cells.
///
/// Adjacency may be any symmetric relation. The cells may have more than 64 values, if no other rule uses them.
#[derive(Clone, Debug)]
pub struct ConsecutiveAdjacency {
    cells: Vec<Var>,
    /// Sorted, each with its smaller end first.
    edges: Vec<[usize; 2]>,
}

impl ConsecutiveAdjacency {
    /// `adjacent` lists pairs of indices into `cells`, in either order.
    pub fn new(cells: impl IntoIterator<Item = Var>, adjacent: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut edges: Vec<_> =
            adjacent.into_iter().filter(|(a, b)| a != b).map(|(a, b)| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { cells: cells.into_iter().collect(), edges }
    }

    fn fault(&self, model: &Model) -> Option<ModelError> {
        let mut sorted = self.cells.clone();
        sorted.sort_unstable();
        let taken = |cell: &&Var| model.wide.get(&cell.index()).is_some_and(|wide| !wide.words.is_empty());
        if let Some(cell) = self.cells.iter().find(taken) {
            Some(ModelError::TooWide(cell.index()))
        } else if self.edges.iter().any(|edge| edge[1] >= self.cells.len())
            || sorted.windows(2).any(|two| two[0] == two[1])
        {
            Some(ModelError::BadRule("a path needs different cells, and adjacent pairs that index them"))
        } else if model.lowest() > 1 || self.cells.len() > 60_000 {
            Some(ModelError::BadRule("a path needs a model whose values start at 0 or 1, and at most 60,000 cells"))
        } else {
            None
        }
    }
}

impl Rule for ConsecutiveAdjacency {
    fn scope(&self) -> &[Var] {
        &self.cells
    }

    fn holds(&self, values: &[Value]) -> bool {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_unstable_by_key(|&cell| values[cell]);
        order.iter().zip(1..).all(|(&cell, number)| usize::from(values[cell]) == number)
            && order.windows(2).all(|two| self.edges.binary_search(&[two[0].min(two[1]), two[0].max(two[1])]).is_ok())
    }

    fn post(self: Box<Self>, model: &mut Model) {
        if let Some(fault) = self.fault(model) {
            return model.reject(fault);
        }
        if self.cells.is_empty() {
            return;
        }
        let arcs = arcs_of(self.cells.len(), &self.edges);
        let Some(mut layout) = reach::numbers_in_reach(&self.cells, &arcs, model) else {
            model.impossible = true;
            return;
        };
        let edges = layout.open_edges(self.edges);
        layout.make_words(&self.cells, model);
        if (0..layout.cells).all(|cell| layout.is_done(cell)) {
            return;
        }
        let arcs = arcs_of(self.cells.len(), &edges);
        let links: Vec<Word> = edges.iter().map(|_| model.word(UNLINKED | LINKED)).collect();
        layout.post_houses(model);
        layout.post_degrees(&arcs, &links, model);
        let active = layout.words.chunks(layout.blocks).enumerate().filter(|&(cell, _)| !layout.is_done(cell));
        let words = active.flat_map(|(_, words)| words).filter(|&&word| word != NONE);
        let scope: Vec<Word> = words.chain(&links).copied().collect();
        let steps = steps::Steps::new(layout, &edges, arcs, links, model);
        model.post_kind(scope, Kind::Global(Box::new(steps)));
    }
}

fn arcs_of(cells: usize, edges: &[[usize; 2]]) -> Arcs {
    let both_ways = |(&[a, b], edge): (&[usize; 2], u32)| [(a as u32, (edge, b as u32)), (b as u32, (edge, a as u32))];
    Lists::grouped(cells, edges.iter().zip(0..).flat_map(both_ways))
}
