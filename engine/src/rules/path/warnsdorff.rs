//! Warnsdorff's rule, for a path with hardly any givens: step to the neighbour with the fewest ways on.
//!
//! The path then hugs the border and itself, and seldom cuts off a cell.

use super::{Arcs, Layout};
use crate::bits::Mask;
use crate::filter::Guide;
use crate::search::Random;
use crate::store::Literal;

pub struct Warnsdorff {
    layout: Layout,
    arcs: Arcs,
    /// For each cell, a number below 1.
    tie_breaks: Vec<f32>,
    random: Random,
}

impl Warnsdorff {
    pub fn new(layout: Layout, arcs: Arcs) -> Self {
        Self { tie_breaks: vec![0.0; layout.cells], layout, arcs, random: Random::new(Some(0)) }
    }
}

impl Guide for Warnsdorff {
    fn likeliest(&mut self, domains: &[Mask], ticks: &mut u64) -> Option<Literal> {
        let cells = self.layout.cells;
        *ticks += self.layout.words.len() as u64 / 16;
        let mut cell_of = vec![None; cells + 2];
        let mut is_open = vec![true; cells];
        for (cell, is_open) in is_open.iter_mut().enumerate() {
            if let Some(number) = self.layout.number_in(cell, domains) {
                cell_of[number] = Some(cell);
                *is_open = false;
            }
        }
        let near = |cell: usize| self.arcs[cell as u32].iter().map(|&(_, other)| other as usize);
        // The next number to place is the first open one beside a placed one, going backwards before forwards.
        let backwards = (2..=cells).map(|number| (number, number - 1));
        let forwards = (1..cells).map(|number| (number, number + 1));
        let mut open_steps = backwards.chain(forwards).filter(|&(_, to)| cell_of[to].is_none());
        let (options, number): (Vec<usize>, _) = match open_steps.find_map(|(from, to)| Some((cell_of[from]?, to))) {
            Some((cell, number)) => (near(cell).collect(), number),
            None => ((0..cells).collect(), 1),
        };
        let ways_on = |cell: usize| near(cell).filter(|&other| is_open[other]).count() as f32 + self.tie_breaks[cell];
        let guesses = options.into_iter().filter_map(|cell| Some((ways_on(cell), self.layout.literal(cell, number)?)));
        let undecided = guesses.filter(|(_, guess)| guess.is_undecided(domains));
        undecided.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guess)| guess)
    }

    fn forget(&mut self) {
        self.tie_breaks.fill_with(|| self.random.jitter());
    }
}
