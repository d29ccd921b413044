//! A map has no shapes, only borders, so it is drawn as a graph.

use super::Page;
use super::board::css_colour;
use super::pen::{BLACK, CELL, Point, WHITE, fill, point, stroke, through};
use gridpuzzle_families::draw::borders;
use gridpuzzle_families::{ClueKind, Grid, Key};
use std::collections::VecDeque;

/// A larger graph is a tangle, and slow to lay out: its countries go in rows and its borders into the legend.
const LARGEST_GRAPH: usize = 400;
const ROUNDS: usize = 150;
const BORDER_LENGTH: f64 = 2.0 * CELL;
const RADIUS: f64 = 25.0;

/// Where each country stands.
pub fn layout(grid: &Grid) -> Vec<Point> {
    let count = grid.columns();
    if count > LARGEST_GRAPH {
        let across = count.isqrt();
        return (0..count).map(|at| point((at % across) as f64, (at / across) as f64) * (1.2 * CELL)).collect();
    }
    let distances = distances(grid);
    let mut places = first_guess(&distances);
    for _ in 0..ROUNDS {
        relax(&mut places, &distances);
    }
    for _ in 0..ROUNDS {
        separate(&mut places);
    }
    places
}

/// Borders crossed between each two countries; islands count as a little further than the furthest.
fn distances(grid: &Grid) -> Vec<Vec<f64>> {
    let mut neighbours = vec![Vec::new(); grid.columns()];
    for (a, b) in borders(grid) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let (mut steps, mut queue) = (vec![None; neighbours.len()], VecDeque::from([(start, 0u32)]));
        while let Some((country, distance)) = queue.pop_front() {
            if steps[country].is_none() {
                steps[country] = Some(distance);
                queue.extend(neighbours[country].iter().map(|&next| (next, distance + 1)));
            }
        }
        steps
    };
    let steps: Vec<_> = (0..neighbours.len()).map(from).collect();
    let apart = steps.iter().flatten().flatten().max().map_or(1, |furthest| furthest + 1);
    steps
        .iter()
        .map(|row| row.iter().map(|steps| f64::from(steps.unwrap_or(apart)) * BORDER_LENGTH).collect())
        .collect()
}

/// Coordinates from the distances to four far-flung countries, nudged so that no two coincide.
fn first_guess(distances: &[Vec<f64>]) -> Vec<Point> {
    let best = |score: &dyn Fn(usize) -> f64| {
        &distances[(0..distances.len()).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)]
    };
    let west = best(&|at| distances[0][at]);
    let east = best(&|at| west[at]);
    let north = best(&|at| west[at].min(east[at]));
    let south = best(&|at| north[at] + west[at].min(east[at]));
    let nudge = |at: usize| point((at * 37 % 101) as f64, (at * 59 % 103) as f64) * 0.3;
    (0..distances.len()).map(|at| point(west[at] - east[at], north[at] - south[at]) * 0.5 + nudge(at)).collect()
}

/// One round of stress majorisation (Gansner, Koren and North): each country moves to where the others want it.
fn relax(places: &mut [Point], distances: &[Vec<f64>]) {
    for (at, row) in distances.iter().enumerate().filter(|_| distances.len() > 1) {
        let (mut sum, mut weights) = (Point::default(), 0.0);
        for (&other, &distance) in places.iter().zip(row).filter(|(_, distance)| **distance > 0.0) {
            let weight = distance.powi(-2);
            sum = sum + (other + other.towards(places[at]) * distance) * weight;
            weights += weight;
        }
        places[at] = sum * weights.recip();
    }
}

fn separate(places: &mut [Point]) {
    for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let overlap = 3.2 * RADIUS - (places[a] - places[b]).length();
        if overlap > 0.0 {
            let push = places[a].towards(places[b] + point(0.01, 0.02)) * (overlap / 2.0);
            (places[a], places[b]) = (places[a] - push, places[b] + push);
        }
    }
}

impl Page<'_> {
    pub fn draw_map(&mut self) {
        let (grid, places) = (self.grid, layout(self.grid));
        (self.low, self.high) = (places[0], places[0]);
        if places.len() <= LARGEST_GRAPH {
            let data: String = borders(grid).into_iter().map(|(a, b)| through([places[a], places[b]])).collect();
            self.lines.path(&data, stroke("#777", 2.0));
        } else {
            let pairs: Vec<String> = borders(grid).into_iter().map(|(a, b)| format!("{}–{}", a + 1, b + 1)).collect();
            self.legend.note(format!("Joined: {}.", pairs.join(", ")));
        }
        for (cell, &at) in grid.cells().zip(&places) {
            let colour = self.value(Key::Cell(cell));
            let ground = colour.map_or(WHITE.into(), |colour| css_colour(grid, colour));
            self.include(at, RADIUS + 10.0);
            self.bulbs.circle(at, RADIUS, fill(&ground).edged(BLACK, 1.5));
            self.marks.label(at - point(0.0, RADIUS + 1.0), 13.0, &(usize::from(cell.column) + 1).to_string());
            colour.inspect(|&colour| self.draw_number(at, colour, grid.given(cell).is_some()));
        }
        let others = grid.clues().iter().filter(|clue| clue.kind != ClueKind::AllDifferent);
        others.for_each(|clue| self.legend.spell_out(clue));
    }
}
