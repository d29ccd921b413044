//! Filling a grid with hardly any givens: step to the neighbour with the fewest ways on (Warnsdorff's rule).
//!
//! The path then hugs the border and itself, and seldom cuts off a cell.

use super::Layout;
use crate::bits::Mask;
use crate::filter::Guide;
use crate::lists::Lists;
use crate::search::Random;
use crate::store::Literal;

pub struct Warnsdorff {
    layout: Layout,
    arcs: Lists<(u32, u32)>,
    /// For each cell, a number below 1 that breaks ties.
    whims: Vec<f32>,
    random: Random,
}

impl Warnsdorff {
    pub fn new(layout: Layout, arcs: Lists<(u32, u32)>) -> Self {
        Self { whims: vec![0.0; layout.cells], layout, arcs, random: Random::new(Some(0)) }
    }
}

impl Guide for Warnsdorff {
    fn likeliest(&mut self, domains: &[Mask], ticks: &mut u64) -> Option<Literal> {
        let cells = self.layout.cells;
        *ticks += self.layout.words.len() as u64 / 16;
        let (mut cell_of, mut is_open) = (vec![None; cells + 2], vec![true; cells]);
        for (cell, is_open) in is_open.iter_mut().enumerate() {
            if let Some(number) = self.layout.number_in(cell, domains) {
                (cell_of[number], *is_open) = (Some(cell), false);
            }
        }
        let near = |cell: usize| self.arcs[cell as u32].iter().map(|&(_, other)| other as usize);
        let backwards = (2..=cells).map(|number| (number, number - 1));
        let mut steps = backwards.chain((1..cells).map(|number| (number, number + 1)));
        let step = steps.find_map(|(from, to)| cell_of[from].filter(|_| cell_of[to].is_none()).map(|cell| (cell, to)));
        let (options, number): (Vec<usize>, _) = match step {
            Some((cell, number)) => (near(cell).collect(), number),
            None => ((0..cells).collect(), 1),
        };
        let ways_on = |cell: usize| near(cell).filter(|&other| is_open[other]).count() as f32 + self.whims[cell];
        let guesses = options.into_iter().filter_map(|cell| Some((ways_on(cell), self.layout.literal(cell, number)?)));
        let undecided = guesses.filter(|(_, guess)| guess.is_undecided(domains));
        undecided.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guess)| guess)
    }

    fn forget(&mut self) {
        self.whims.fill_with(|| self.random.jitter());
    }
}
