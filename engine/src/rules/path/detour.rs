//! The cheapest way to lay a few consecutive numbers, given a price for each cell.
//!
//! Walks that never turn straight back are priced from the far end. That bounds a search over the walks that do not
//! cross themselves.

use super::Layout;
use super::distances::Distances;
use crate::lists::Lists;
use crate::store::NONE;

/// The most numbers that are laid at once.
pub const LONGEST: usize = 24;
/// The search settles for the best that it has after this many steps.
const MOST_STEPS: u64 = 1000;
/// A walk must be this much cheaper than the best so far, or rounding would pass for a gain.
const LEAST_GAIN: f32 = 1e-4;

/// The cheapest way on from one cell at one step, its own price included.
#[derive(Clone, Copy)]
struct Onward {
    cost: f32,
    next: u32,
    /// The cost if `next` is where the walk has just come from.
    second_cost: f32,
}

impl Onward {
    const NOWHERE: Self = Self { cost: f32::INFINITY, next: NONE, second_cost: f32::INFINITY };

    #[inline(always)]
    fn coming_from(self, cell: u32) -> f32 {
        if self.next == cell { self.second_cost } else { self.cost }
    }
}

/// The numbers to lay, in the order of walking.
pub struct Request<'a> {
    pub numbers: &'a [usize],
    /// The cell that the walk leaves.
    pub start: u32,
    /// The cell that it must end beside, unless the path ends with it.
    pub end: Option<u32>,
}

pub struct Detours {
    /// Its masks are the numbers that each cell can hold.
    pub layout: Layout,
    /// For each cell, the open cells that it can step to.
    pub near: Lists<u32>,
    pub ticks: u64,
    /// For each cell that has been asked about, the steps to every cell, as far as `horizon`.
    distances: Vec<Vec<u8>>,
    horizon: usize,
    search: Distances,
    /// For each step and cell.
    onward: Vec<Onward>,
    /// The cells that each step can reach, the last step first.
    reached: Vec<(u32, u32)>,
    /// For each cell, its price and the request that it is for.
    prices: Vec<(f32, u64)>,
    requests: u64,
    on_walk: Vec<bool>,
    walk: Vec<u32>,
    best_cost: f32,
    best_walk: Vec<u32>,
}

impl Detours {
    /// No request may have more than `longest` numbers.
    pub fn new(layout: Layout, near: Lists<u32>, longest: usize) -> Self {
        let cells = layout.cells;
        Self {
            layout,
            near,
            ticks: 0,
            search: Distances::new(cells),
            distances: vec![Vec::new(); cells],
            horizon: longest,
            onward: vec![Onward::NOWHERE; longest * cells],
            reached: Vec::new(),
            prices: vec![(0.0, 0); cells],
            requests: 0,
            on_walk: vec![false; cells],
            walk: Vec::new(),
            best_cost: 0.0,
            best_walk: Vec::new(),
        }
    }

    /// Replaces the walk by a cheaper one, if it finds one. Each cell's price is asked for at most once.
    pub fn improve(&mut self, request: &Request<'_>, walk: &mut [u32], mut price: impl FnMut(u32) -> f32) {
        self.requests += 1;
        self.measure_from(request.start);
        let requests = self.requests;
        let mut prices = std::mem::take(&mut self.prices);
        let mut price = |cell: u32| {
            let (known, priced_for) = &mut prices[cell as usize];
            if *priced_for != requests {
                *known = price(cell);
                *priced_for = requests;
            }
            *known
        };
        // A walk that crosses itself would be priced too low.
        let crosses = walk.iter().enumerate().any(|(step, cell)| walk[..step].contains(cell));
        self.best_cost = if crosses { f32::INFINITY } else { walk.iter().map(|&cell| price(cell)).sum() };
        self.best_walk.clear();
        self.best_walk.extend(&*walk);
        self.price_walks(request, price);
        self.prices = prices;
        self.ticks += 2 * self.reached.len() as u64;
        self.extend(request.start, 0.0, self.ticks + MOST_STEPS);
        walk.copy_from_slice(&self.best_walk);
        for (step, cell) in self.reached.drain(..) {
            self.onward[step as usize * self.layout.cells + cell as usize] = Onward::NOWHERE;
        }
    }

    /// Fills in the distances from a cell, unless an earlier request has.
    fn measure_from(&mut self, start: u32) {
        let table = &mut self.distances[start as usize];
        if !table.is_empty() {
            return;
        }
        self.ticks += self.search.measure(start, self.horizon, |cell| self.near[cell].iter().copied()) as u64;
        table.resize(self.layout.cells, u8::MAX);
        for &cell in &self.search.reached {
            table[cell as usize] = self.search.steps[cell as usize] as u8;
        }
    }

    /// Fills in `onward`, from the last step back to the first.
    fn price_walks(&mut self, request: &Request<'_>, mut price: impl FnMut(u32) -> f32) {
        let Self { layout, near, onward, reached, .. } = self;
        let distances = &self.distances[request.start as usize][..];
        let mut later = 0..0;
        for (step, &number) in request.numbers.iter().enumerate().rev() {
            let (block, bit) = layout.locate(number);
            let start = reached.len();
            let (here, beyond) = onward[step * layout.cells..].split_at_mut(layout.cells);
            let mut offer = |cell: u32, next: u32, way_on: Onward, reached: &mut Vec<(u32, u32)>| {
                let place = cell as usize;
                if usize::from(distances[place]) > step + 1 || layout.masks[place * layout.blocks + block] & bit == 0 {
                    return;
                }
                let cost = way_on.coming_from(cell) + price(cell);
                let known = &mut here[place];
                if cost < known.cost {
                    if known.cost == f32::INFINITY {
                        reached.push((step as u32, cell));
                    }
                    *known = Onward { cost, next, second_cost: known.cost };
                } else {
                    known.second_cost = known.second_cost.min(cost);
                }
            };
            let arrived = Onward { cost: 0.0, ..Onward::NOWHERE };
            match request.end {
                _ if step + 1 < request.numbers.len() => {
                    for index in later {
                        let next = reached[index].1;
                        near[next].iter().for_each(|&cell| offer(cell, next, beyond[next as usize], reached));
                    }
                }
                Some(end) => near[end].iter().for_each(|&cell| offer(cell, NONE, arrived, reached)),
                None => (0..layout.cells as u32).for_each(|cell| offer(cell, NONE, arrived, reached)),
            }
            later = start..reached.len();
        }
    }

    /// Branch and bound, the most promising step first.
    fn extend(&mut self, from: u32, spent: f32, until: u64) {
        if self.walk.len() == self.best_walk.len() {
            self.best_cost = spent;
            return self.best_walk.copy_from_slice(&self.walk);
        }
        let onward = &self.onward[self.walk.len() * self.layout.cells..];
        // The steps worth trying, kept in order of their bounds.
        let mut options = [(0.0, 0); 8];
        let mut count = 0;
        for &cell in &self.near[from] {
            let bound = spent + onward[cell as usize].coming_from(from);
            if bound < self.best_cost - LEAST_GAIN && !self.on_walk[cell as usize] && count < options.len() {
                let mut place = count;
                while place > 0 && options[place - 1].0 > bound {
                    options[place] = options[place - 1];
                    place -= 1;
                }
                options[place] = (bound, cell);
                count += 1;
            }
        }
        for &(bound, cell) in &options[..count] {
            if bound >= self.best_cost - LEAST_GAIN || self.ticks > until {
                return;
            }
            self.ticks += 1;
            self.on_walk[cell as usize] = true;
            self.walk.push(cell);
            self.extend(cell, spent + self.prices[cell as usize].0, until);
            self.walk.pop();
            self.on_walk[cell as usize] = false;
        }
    }
}
