//! A small dense dual simplex method. It finds the least amount by which some inequalities must be relaxed to hold
//! together. If that is not zero, its multipliers show which few of them contradict each other.
//!
//! It only suggests multipliers, which are then checked in whole numbers. Rounding can cost a step, never make one wrong.

/// A violation or a pivot smaller than this is rounding.
const TOLERANCE: f64 = 1e-7;
/// The size of the small, unequal costs that break ties among the many vertices that are equally good.
const PERTURBATION: f64 = 1e-6;

/// The sum of the terms, plus `cost` times the relaxation, is at least `least`.
pub(super) struct Inequality {
    pub terms: Vec<(usize, f64)>,
    pub least: f64,
    pub cost: f64,
}

pub(super) struct Simplex {
    /// First each column's lower and upper bound, then that of the relaxation, then the rest.
    inequalities: Vec<Inequality>,
    /// The columns' values, and last the relaxation.
    point: Vec<f64>,
    /// The inequalities that are tight at the point, one for each of its coordinates.
    active: Vec<usize>,
    /// For each of those, the direction that loosens it by 1 and keeps the others tight; and its multiplier.
    directions: Vec<Vec<f64>>,
    multipliers: Vec<f64>,
    /// The inequalities that are looked at. Past the bounds, one can be set aside while it is not tight.
    watched: Vec<usize>,
}

impl Simplex {
    pub fn new(bounds: &[(f64, f64)]) -> Self {
        let size = bounds.len() + 1;
        let bound =
            |column, sign: f64, value: f64| Inequality { terms: vec![(column, sign)], least: sign * value, cost: 0.0 };
        let both =
            bounds.iter().enumerate().flat_map(|(at, &(low, high))| [bound(at, 1.0, low), bound(at, -1.0, high)]);
        let uneven = |column: usize| PERTURBATION * (1.0 + (column * 37 % 101) as f64 / 101.0);
        Self {
            inequalities: both.chain([bound(bounds.len(), 1.0, 0.0)]).collect(),
            point: bounds.iter().map(|&(low, _)| low).chain([0.0]).collect(),
            active: (0..size).map(|column| 2 * column).collect(),
            directions: (0..size).map(|own| (0..size).map(|at| f64::from(at == own)).collect()).collect(),
            multipliers: (0..bounds.len()).map(uneven).chain([1.0]).collect(),
            watched: Vec::new(),
        }
    }

    pub fn add(&mut self, inequality: Inequality) {
        self.watched.push(self.inequalities.len());
        self.inequalities.push(inequality);
    }

    /// Stops looking at the inequalities that are not tight, from the one that was added as the `first`.
    pub fn set_aside(&mut self, first: usize) {
        let first = first + self.bounds();
        self.watched.retain(|id| *id < first || self.active.contains(id));
    }

    /// Looks again at an inequality. Returns whether it had been set aside.
    pub fn watch(&mut self, added: usize) -> bool {
        let id = added + self.bounds();
        let was_aside = !self.watched.contains(&id);
        self.watched.extend(was_aside.then_some(id));
        was_aside
    }

    fn bounds(&self) -> usize {
        2 * self.point.len() - 1
    }

    pub fn value(&self, column: usize) -> f64 {
        self.point[column]
    }

    pub fn relaxation(&self) -> f64 {
        self.point[self.point.len() - 1]
    }

    pub fn set_bounds(&mut self, column: usize, (low, high): (f64, f64)) {
        for (id, least) in [(2 * column, low), (2 * column + 1, -high)] {
            let change = least - std::mem::replace(&mut self.inequalities[id].least, least);
            if let Some(at) = self.active.iter().position(|&active| active == id) {
                add_multiple(&mut self.point, &self.directions[at], change);
            }
        }
    }

    /// The multiplier of each tight inequality, by the order in which those were added.
    pub fn multipliers(&self) -> impl Iterator<Item = (usize, f64)> {
        let bounds = self.bounds();
        self.active.iter().zip(&self.multipliers).filter_map(move |(id, &it)| Some((id.checked_sub(bounds)?, it)))
    }

    /// Goes on from the last point until no inequality is violated. `None` if that takes too many pivots.
    pub fn solve(&mut self, most_pivots: usize) -> Option<()> {
        for _ in 0..most_pivots {
            let Some((id, violation)) = self.most_violated() else { return Some(()) };
            self.pivot(id, violation)?;
        }
        None
    }

    fn most_violated(&self) -> Option<(usize, f64)> {
        let mut worst = (usize::MAX, TOLERANCE);
        for id in 0..self.bounds() {
            let value = self.point[id / 2];
            let violation = self.inequalities[id].least - if id % 2 == 0 { value } else { -value };
            if violation > worst.1 {
                worst = (id, violation);
            }
        }
        for &id in &self.watched {
            let violation = self.inequalities[id].least - self.inequalities[id].apply(&self.point);
            if violation > worst.1 {
                worst = (id, violation);
            }
        }
        (worst.0 != usize::MAX).then_some(worst)
    }

    fn pivot(&mut self, id: usize, violation: f64) -> Option<()> {
        let slopes: Vec<f64> = self.directions.iter().map(|direction| self.inequalities[id].apply(direction)).collect();
        let ratio = |&at: &usize| self.multipliers[at].max(0.0) / slopes[at];
        let rising = (0..slopes.len()).filter(|&at| slopes[at] > 100.0 * TOLERANCE);
        let leaving = rising.min_by(|a, b| ratio(a).total_cmp(&ratio(b)))?;
        let multiplier = ratio(&leaving);
        let mut direction = std::mem::take(&mut self.directions[leaving]);
        direction.iter_mut().for_each(|it| *it /= slopes[leaving]);
        add_multiple(&mut self.point, &direction, violation);
        for (at, &slope) in slopes.iter().enumerate().filter(|&(at, slope)| at != leaving && slope.abs() > 1e-12) {
            add_multiple(&mut self.directions[at], &direction, -slope);
            self.multipliers[at] -= slope * multiplier;
        }
        self.directions[leaving] = direction;
        self.multipliers[leaving] = multiplier;
        self.active[leaving] = id;
        Some(())
    }
}

impl Inequality {
    fn apply(&self, vector: &[f64]) -> f64 {
        self.terms.iter().fold(self.cost * vector[vector.len() - 1], |sum, &(at, weight)| sum + weight * vector[at])
    }
}

fn add_multiple(vector: &mut [f64], other: &[f64], factor: f64) {
    vector.iter_mut().zip(other).for_each(|(own, other)| *own += factor * other);
}

#[test]
fn it_names_the_inequalities_that_contradict_each_other() {
    let mut simplex = Simplex::new(&[(1.0, 9.0); 3]);
    let rows = [(vec![(0, 1.0), (1, 1.0)], 12.0), (vec![(2, 1.0)], 2.0), (vec![(1, -1.0), (2, -1.0)], -9.0)];
    rows.into_iter().for_each(|(terms, least)| simplex.add(Inequality { terms, least, cost: 1.0 }));
    simplex.solve(50).unwrap();
    assert!(simplex.relaxation() < 1e-6);
    // The second is then at least 8, and with the third at least 10.
    simplex.set_bounds(0, (1.0, 4.0));
    simplex.solve(50).unwrap();
    assert!((simplex.relaxation() - 1.0 / 3.0).abs() < 1e-6);
    assert_eq!(simplex.multipliers().filter(|&(_, multiplier)| multiplier > 0.3).count(), 3);
}
