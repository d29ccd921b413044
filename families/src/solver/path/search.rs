//! Depth-first search over the places of a path's numbers.

use super::board::Board;
use super::places::{DeadEnd, Places, Progress};
use crate::{Grid, Stats, Value};

/// A number, counted from 0, and a place in the rectangle.
pub type Placing = (usize, usize);

/// Why [`Search::advance`] returned.
pub enum Event {
    Solution,
    Exhausted,
    Paused,
}

/// The search, whatever the size of its boards.
pub trait Search: Sync {
    /// Goes on to the next solution, or pauses once the work has passed `until`.
    fn advance(&mut self, until: u64) -> Event;

    /// The solution just found, in the order of [`Grid::keys`].
    fn write_solution(&self, values: &mut Vec<Value>);

    /// A new search of the same grid for the solutions with these placings. It starts with this one's weights.
    fn part(&self, grid: &Grid, assumed: &[Placing]) -> Box<dyn Search>;

    /// The ways to place the number that the search would guess first; `None` if it needs no guess.
    fn first_choices(&mut self) -> Option<Vec<Placing>>;

    /// Words of boards handled so far.
    fn work(&self) -> u64;

    fn stats(&self) -> Stats;
}

pub struct Descent<const WORDS: usize> {
    places: Places<WORDS>,
    /// The guesses whose opposites are still to be tried.
    forks: Vec<(Placing, Progress<WORDS>)>,
    /// For each number, how much it has had to do with dead ends. Empty until the first guess.
    weights: Vec<f32>,
    /// The number of the latest guess or of its opposite.
    latest: Option<usize>,
    at_solution: bool,
    stats: Stats,
}

impl<const WORDS: usize> Descent<WORDS> {
    pub fn new(grid: &Grid) -> Self {
        let (places, stats) = (Places::new(grid), Stats::default());
        Self { places, forks: Vec::new(), weights: Vec::new(), latest: None, at_solution: false, stats }
    }

    /// A heavily weighted number with few cells, next to numbers with many: placing it narrows them most.
    fn choose_number(&mut self) -> Option<usize> {
        let open = self.places.progress.open;
        open.first()?;
        self.weights.resize(self.places.cells.len(), 1.0);
        let size = |number: usize| self.places.cells.get(number).map_or(1, |cells| cells.len()) as f32;
        let (mut best, mut sizes, mut previous) = ((0.0, 0), [0.0; 3], None);
        for number in open.members() {
            let follows = previous.replace(number) == Some(number.wrapping_sub(1));
            sizes =
                if follows { [sizes[1], sizes[2], size(number + 1)] } else { [1.0, size(number), size(number + 1)] };
            let score = self.weights[number] * (2.0 + sizes[0] + sizes[2]) / (sizes[1] * sizes[1]);
            best = if score > best.0 { (score, number) } else { best };
        }
        self.places.work += 2 * open.len() as u64;
        Some(best.1)
    }

    /// The cell with the fewest free neighbours, which is the likeliest to be cut off (Warnsdorff's rule).
    fn choose_cell(&mut self, number: usize) -> Option<usize> {
        let Places { moves, cells, progress, work, .. } = &mut self.places;
        *work += 2 * cells[number].len() as u64;
        cells[number].members().min_by_key(|&cell| (moves.around(Board::only(cell)) & progress.free).len())
    }

    fn record(&mut self, DeadEnd(numbers): DeadEnd) {
        self.stats.conflicts += 1;
        if let Some(latest) = self.latest {
            let share = 1.0 / numbers.len() as f32;
            self.weights[numbers].iter_mut().for_each(|weight| *weight += share);
            self.weights[latest] += 1.0;
        }
    }

    /// Replaces the last guess by its opposite. `None` if there is none.
    fn refute(&mut self) -> Option<()> {
        let ((number, cell), mark) = self.forks.pop()?;
        self.places.return_to(mark);
        self.places.keep(number, !Board::only(cell));
        self.latest = Some(number);
        Some(())
    }
}

impl<const WORDS: usize> Search for Descent<WORDS> {
    fn advance(&mut self, until: u64) -> Event {
        let mut is_finished = std::mem::take(&mut self.at_solution);
        loop {
            if is_finished && self.refute().is_none() {
                return Event::Exhausted;
            }
            if self.work() > until {
                return Event::Paused;
            }
            is_finished = self.places.deduce().map_err(|dead_end| self.record(dead_end)).is_err();
            if is_finished {
                continue;
            }
            let Some((number, cell)) =
                self.choose_number().and_then(|number| Some((number, self.choose_cell(number)?)))
            else {
                self.at_solution = true;
                return Event::Solution;
            };
            self.stats.guesses += 1;
            self.forks.push(((number, cell), self.places.mark()));
            self.places.keep(number, Board::only(cell));
            self.latest = Some(number);
        }
    }

    fn write_solution(&self, values: &mut Vec<Value>) {
        values.clear();
        values.resize(64 * WORDS, 0);
        for (cell, number) in self.places.cells.iter().filter_map(|cells| cells.first()).zip(1..) {
            values[cell] = number;
        }
        values.retain(|&number| number != 0);
    }

    fn part(&self, grid: &Grid, assumed: &[Placing]) -> Box<dyn Search> {
        let mut part = Self { weights: self.weights.clone(), ..Self::new(grid) };
        assumed.iter().for_each(|&(number, cell)| part.places.keep(number, Board::only(cell)));
        Box::new(part)
    }

    fn first_choices(&mut self) -> Option<Vec<Placing>> {
        if self.places.deduce().is_err() {
            return Some(Vec::new());
        }
        let number = self.choose_number()?;
        Some(self.places.cells[number].members().map(|cell| (number, cell)).collect())
    }

    fn work(&self) -> u64 {
        self.places.work * WORDS as u64
    }

    fn stats(&self) -> Stats {
        let mut stats = self.stats;
        // The boards' steps are about a third of the engine's ticks.
        stats.work = self.work() / 3;
        stats
    }
}
