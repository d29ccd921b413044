//! The rules that hand selected cells to another clue, or add up runs of them.

use super::Describer;
use crate::{Cell, Clue, Selector, validate};
use gridpuzzle_model::constraint::{all_different, all_of, clause, count, implies, linear};
use gridpuzzle_model::{Constraint, Lit, Number, Role, Var};
use std::ops::Range;

/// Some places of a line, and literals that all hold when they are a whole run.
type Run = (Range<usize>, Vec<Lit>);

impl Describer<'_> {
    /// If all the conditions hold, the clue holds of the cells. Too few or too many cells for its kind break it.
    fn holds_when(&mut self, conditions: &[Lit], clue: &Clue, cells: &[Cell]) -> Constraint {
        let clue = clue.over(cells);
        if conditions.contains(&Lit::FALSE) || validate::placed_clue(self.grid, &clue).is_err() {
            return clause(conditions.iter().map(|&condition| !condition));
        }
        let constraint = all_of(self.constraints(&clue));
        self.when(conditions, constraint)
    }

    pub(super) fn only(&mut self, of: Selector, clue: &Clue, cells: &[Cell]) -> Vec<Constraint> {
        let selected: Vec<Lit> = cells.iter().map(|&cell| self.selected(of, cells[0], cell)).collect();
        let mut constraints = Vec::new();
        let Some((differ, target)) = validate::as_cage(clue) else {
            for subset in 1..1usize << cells.len() {
                let is_in = |place: &usize| subset >> place & 1 == 1;
                let places = 0..cells.len();
                let kept: Vec<Cell> = places.clone().filter(is_in).map(|place| cells[place]).collect();
                let pattern: Vec<Lit> =
                    places.map(|at| if is_in(&at) { selected[at] } else { !selected[at] }).collect();
                constraints.push(self.holds_when(&pattern, clue, &kept));
            }
            return constraints;
        };
        for (later, earlier) in (0..cells.len()).flat_map(|at| (0..at).map(move |it| (at, it))).filter(|_| differ) {
            let digits = [cells[earlier], cells[later]].map(|cell| self.digit(cell));
            constraints.push(self.when(&[selected[earlier], selected[later]], all_different(digits)));
        }
        if let Some(target) = target {
            let terms = self.selected_values(cells.iter().copied().zip(selected).collect());
            constraints.push(adds_up(terms, target));
        }
        constraints
    }

    /// Every stretch of a line that could be a run.
    fn runs(&mut self, of: Selector, line: &[Cell]) -> Vec<Run> {
        // Whether each cell would carry on a run that has its neighbour.
        let from_before: Vec<Lit> = line.windows(2).map(|pair| self.selected(of, pair[0], pair[1])).collect();
        let from_after: Vec<Lit> = line.windows(2).map(|pair| self.selected(of, pair[1], pair[0])).collect();
        let mut runs = Vec::new();
        for start in 0..line.len() {
            let mut conditions = vec![self.selected(of, line[start], line[start])];
            conditions.extend(start.checked_sub(1).map(|before| !from_after[before]));
            for last in start..line.len() {
                let goes_on = from_before.get(last).copied().unwrap_or(Lit::FALSE);
                runs.push((start..last + 1, [&conditions[..], &[!goes_on]].concat()));
                conditions.push(goes_on);
            }
        }
        runs.retain(|(_, conditions)| !conditions.contains(&Lit::FALSE));
        runs
    }

    /// Whether a run starts at each place of a line.
    fn starts(&mut self, of: Selector, line: &[Cell]) -> Vec<Lit> {
        let mut starts = Vec::new();
        for (place, &cell) in line.iter().enumerate() {
            let carries_on = place.checked_sub(1).map_or(Lit::FALSE, |before| self.selected(of, cell, line[before]));
            let conditions = [self.selected(of, cell, cell), !carries_on];
            let sentence = format!("A run is an unbroken stretch of {}", of.cells());
            starts.push(self.all(&conditions, cell, &["not the start of a run", "the start of a run"], &sentence));
        }
        starts
    }

    pub(super) fn each_run(&mut self, of: Selector, clue: &Clue, line: &[Cell]) -> Vec<Constraint> {
        let runs = self.runs(of, line);
        runs.into_iter().map(|(places, conditions)| self.holds_when(&conditions, clue, &line[places])).collect()
    }

    pub(super) fn equal_runs(&mut self, of: Selector, line: &[Cell]) -> Vec<Constraint> {
        let starts = self.starts(of, line);
        let sum = self.sum_variable(line, Role::Determined, format!("the sum of the first run from {}", line[0]));
        let mut definition = vec![self.when(&negated(&starts), sum.is(0).into())];
        let mut constraints = Vec::new();
        for (places, conditions) in self.runs(of, line) {
            let has_sum = self.makes(&line[places.clone()], sum);
            let is_first = [negated(&starts[..places.start]), conditions.clone()].concat();
            definition.push(self.when(&is_first, has_sum.clone()));
            constraints.push(self.when(&conditions, has_sum));
        }
        self.define(sum, "The first run sets the sum for the others", all_of(definition));
        constraints
    }

    pub(super) fn run_sums(&mut self, of: Selector, sums: &[u64], line: &[Cell]) -> Vec<Constraint> {
        let starts = self.starts(of, line);
        let mut constraints = vec![count(starts.iter().copied(), sums.len()..=sums.len())];
        let runs = self.runs(of, line);
        for same_start in runs.chunk_by(|a, b| a.0.start == b.0.start) {
            let start = same_start[0].0.start;
            for (before, &sum) in sums.iter().enumerate().take(start + 1) {
                let name = format!("the number of runs before {}", line[start]);
                let has_as_many = count(starts[..start].iter().copied(), before..=before);
                let name = format_args!("{name}, as to being {before},");
                let is_next = self.flag(name, &["wrong", "right"], "Runs are counted by their starts", has_as_many);
                for (places, conditions) in same_start {
                    let terms = line[places.clone()].iter().map(|&cell| (1, self.value(cell))).collect();
                    constraints.push(self.when(&[&conditions[..], &[is_next]].concat(), adds_up(terms, sum)));
                }
            }
        }
        constraints
    }

    pub(super) fn along(&mut self, of: Selector, clue: &Clue) -> Vec<Constraint> {
        let Some(window) = clue.window() else { return self.region_sum_line() };
        let mut constraints = Vec::new();
        for walk in walks(&self.grid.cells().collect::<Vec<_>>(), window).into_iter().filter(|walk| walk.len() > 1) {
            let mut conditions: Vec<Lit> = walk.windows(2).flat_map(|pair| self.joined(of, pair[0], pair[1])).collect();
            conditions.dedup();
            constraints.push(self.holds_when(&conditions, clue, &walk));
        }
        constraints
    }

    /// Every piece of the line between two walls of the regions has one sum. Search chooses that sum, so this cannot
    /// be part of another rule.
    fn region_sum_line(&mut self) -> Vec<Constraint> {
        let regions = self.grid.regions();
        let largest = regions.iter().max_by_key(|region| region.len()).cloned().unwrap_or_default();
        let sum = self.sum_variable(&largest, Role::Auxiliary, "the sum of each piece of the line".to_owned());
        let mut constraints = Vec::new();
        for region in &regions {
            for walk in walks(region, region.len()) {
                let (first, last) = (walk[0], walk[walk.len() - 1]);
                let mut conditions: Vec<Lit> = walk.windows(2).map(|two| self.lattice.link(two[0], two[1])).collect();
                let inside = conditions.clone();
                conditions.push(self.selected(Selector::OnLine, first, first));
                for end in [first, last] {
                    let others = self.lattice.neighbours(end).filter(|other| region.contains(other));
                    let links = others.map(|other| self.lattice.link(end, other));
                    conditions.extend(links.filter(|link| !inside.contains(link)).map(|link| !link));
                }
                let has_sum = self.makes(&walk, sum);
                let is_piece = self.all(&conditions, piece_name(&walk), &["no whole piece", "a whole piece"], PIECE);
                constraints.push(implies(is_piece, has_sum));
            }
        }
        constraints
    }

    /// A variable for the sum of some of these cells.
    fn sum_variable(&mut self, cells: &[Cell], role: Role, name: String) -> Var {
        let (mut low, mut high): (Number, Number) = (0, 0);
        for &cell in cells {
            let value = self.value(cell);
            low += self.range(value).start().min(&0);
            high += self.range(value).end().max(&0);
        }
        self.spec.labelled(low..=high, role, name)
    }

    fn makes(&mut self, cells: &[Cell], sum: Var) -> Constraint {
        linear(cells.iter().map(|&cell| (1, self.value(cell))).chain([(-1, sum)]), 0..=0)
    }
}

const PIECE: &str = "The walls of the regions cut the line into pieces";

fn piece_name(walk: &[Cell]) -> String {
    format!("the way {}", walk.iter().map(Cell::to_string).collect::<Vec<_>>().join("-"))
}

fn negated(literals: &[Lit]) -> Vec<Lit> {
    literals.iter().map(|&literal| !literal).collect()
}

fn adds_up(terms: Vec<(i64, Var)>, target: u64) -> Constraint {
    // No digits come near a target this large.
    let target = target.min(1 << 40) as i64;
    linear(terms, target..=target)
}

/// The ways to step through up to `longest` different cells among some, side to side. Each starts at its earlier end.
fn walks(cells: &[Cell], longest: usize) -> Vec<Vec<Cell>> {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    let mut walks: Vec<Vec<Cell>> = sorted.iter().map(|&cell| vec![cell]).collect();
    let mut next = 0;
    while let Some(walk) = walks.get(next).filter(|walk| walk.len() < longest).cloned() {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| walk[walk.len() - 1].offset(down, right));
        let free =
            steps.into_iter().flatten().filter(|cell| sorted.binary_search(cell).is_ok() && !walk.contains(cell));
        walks.extend(free.map(|cell| [&walk[..], &[cell]].concat()));
        next += 1;
    }
    walks.retain(|walk| walk[0] <= walk[walk.len() - 1]);
    walks
}
