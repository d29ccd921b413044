//! The cheapest way to lay a few consecutive numbers, given a price for each cell.
//!
//! Walks that never turn straight back are priced from the far end. That bounds a search over the walks that do not
//! cross themselves.

use super::Layout;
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
    /// The cell that the walk leaves, and the one that it must end beside unless the path ends there.
    pub ends: (u32, Option<u32>),
}

pub struct Detours {
    /// Its masks are the numbers that each cell can hold.
    pub layout: Layout,
    /// For each cell, the open cells that it can step to.
    pub near: Lists<u32>,
    pub work: u64,
    /// For each cell that has been asked about, the steps to every cell, as far as `horizon`.
    distances: Vec<Vec<u8>>,
    horizon: usize,
    /// For each step and cell.
    onward: Vec<Onward>,
    /// The cells that each step can reach, the last step first.
    reached: Vec<(u32, u32)>,
    /// For each cell, its price and the request that it is for.
    prices: Vec<(f32, u64)>,
    requests: u64,
    on_walk: Vec<bool>,
    walk: Vec<u32>,
    best: (f32, Vec<u32>),
}

impl Detours {
    /// No request may have more than `longest` numbers.
    pub fn new(layout: Layout, near: Lists<u32>, longest: usize) -> Self {
        let cells = layout.cells;
        Self {
            layout,
            near,
            work: 0,
            distances: vec![Vec::new(); cells],
            horizon: longest,
            onward: vec![Onward::NOWHERE; longest * cells],
            reached: Vec::new(),
            prices: vec![(0.0, 0); cells],
            requests: 0,
            on_walk: vec![false; cells],
            walk: Vec::new(),
            best: (0.0, Vec::new()),
        }
    }

    /// Replaces the walk by a cheaper one, if it finds one. Each cell's price is asked for at most once.
    pub fn improve(&mut self, request: &Request<'_>, walk: &mut [u32], mut price: impl FnMut(u32) -> f32) {
        self.requests += 1;
        self.measure_from(request.ends.0);
        let (requests, mut prices) = (self.requests, std::mem::take(&mut self.prices));
        let mut price = |cell: u32| {
            let known = &mut prices[cell as usize];
            *known = if known.1 == requests { *known } else { (price(cell), requests) };
            known.0
        };
        // A walk that crosses itself would be priced too low.
        let crosses = walk.iter().enumerate().any(|(step, cell)| walk[..step].contains(cell));
        self.best.0 = if crosses { f32::INFINITY } else { walk.iter().map(|&cell| price(cell)).sum() };
        self.best.1.clear();
        self.best.1.extend(&*walk);
        self.price_walks(request, price);
        self.prices = prices;
        self.work += 2 * self.reached.len() as u64;
        self.extend(request.ends.0, 0.0, self.work + MOST_STEPS);
        walk.copy_from_slice(&self.best.1);
        for (step, cell) in self.reached.drain(..) {
            self.onward[step as usize * self.layout.cells + cell as usize] = Onward::NOWHERE;
        }
    }

    fn measure_from(&mut self, start: u32) {
        let distances = &mut self.distances[start as usize];
        if !distances.is_empty() {
            return;
        }
        distances.resize(self.layout.cells, u8::MAX);
        distances[start as usize] = 0;
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(cell) = queue.pop_front().filter(|&cell| usize::from(distances[cell as usize]) < self.horizon) {
            self.work += 1;
            for &other in &self.near[cell] {
                if distances[other as usize] == u8::MAX {
                    distances[other as usize] = distances[cell as usize] + 1;
                    queue.push_back(other);
                }
            }
        }
    }

    fn price_walks(&mut self, request: &Request<'_>, mut price: impl FnMut(u32) -> f32) {
        let Self { layout, near, onward, reached, .. } = self;
        let distances = &self.distances[request.ends.0 as usize][..];
        let mut later = 0..0;
        for (step, &number) in request.numbers.iter().enumerate().rev() {
            let ((block, bit), start) = (layout.locate(number), reached.len());
            let (here, beyond) = onward[step * layout.cells..].split_at_mut(layout.cells);
            let mut offer = |cell: u32, next: u32, way_on: Onward, reached: &mut Vec<(u32, u32)>| {
                let place = cell as usize;
                if usize::from(distances[place]) > step + 1 || layout.masks[place * layout.blocks + block] & bit == 0 {
                    return;
                }
                let (cost, known) = (way_on.coming_from(cell) + price(cell), &mut here[place]);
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
            match request.ends.1 {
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
        if self.walk.len() == self.best.1.len() {
            self.best.0 = spent;
            return self.best.1.copy_from_slice(&self.walk);
        }
        let onward = &self.onward[self.walk.len() * self.layout.cells..];
        let (mut options, mut count) = ([(0.0, 0); 8], 0);
        for &cell in &self.near[from] {
            let bound = spent + onward[cell as usize].coming_from(from);
            if bound < self.best.0 - LEAST_GAIN && !self.on_walk[cell as usize] && count < options.len() {
                let mut place = count;
                while place > 0 && options[place - 1].0 > bound {
                    options[place] = options[place - 1];
                    place -= 1;
                }
                (options[place], count) = ((bound, cell), count + 1);
            }
        }
        for &(bound, cell) in &options[..count] {
            if bound >= self.best.0 - LEAST_GAIN || self.work > until {
                return;
            }
            self.work += 1;
            self.on_walk[cell as usize] = true;
            self.walk.push(cell);
            self.extend(cell, spent + self.prices[cell as usize].0, until);
            self.walk.pop();
            self.on_walk[cell as usize] = false;
        }
    }
}
