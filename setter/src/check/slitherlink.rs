//! A Slitherlink's edges meet its counts and form one loop.

use super::{Violation, list};
use gridpuzzle_families::{Cell, ClueKind, Grid, Key, Value};
use petgraph::unionfind::UnionFind;
use std::collections::BTreeMap;

/// The indices, among the grid's keys, of a cell's four edges.
pub(crate) fn sides(grid: &Grid, cell: Cell) -> [usize; 4] {
    let (row, column, columns) = (usize::from(cell.row), usize::from(cell.column), grid.columns());
    let (above, left) = (row * columns + column, (grid.rows() + 1) * columns + row * (columns + 1) + column);
    [above, above + columns, left, left + 1]
}

struct Drawing<'a> {
    keys: Vec<Key>,
    values: &'a [Option<Value>],
    /// For each edge, its two points.
    ends: Vec<[usize; 2]>,
    /// For each point, its edges.
    meeting: Vec<Vec<usize>>,
}

impl<'a> Drawing<'a> {
    fn new(grid: &Grid, values: &'a [Option<Value>]) -> Self {
        let (keys, width) = (grid.keys(), grid.columns() + 1);
        let point = |cell: Cell| usize::from(cell.row) * width + usize::from(cell.column);
        let ends = keys.iter().filter_map(|&key| match key {
            Key::Horizontal(cell) => Some([point(cell), point(cell) + 1]),
            Key::Vertical(cell) => Some([point(cell), point(cell) + width]),
            _ => None,
        });
        let (ends, mut meeting) = (ends.collect::<Vec<_>>(), vec![Vec::new(); (grid.rows() + 1) * width]);
        for (edge, points) in ends.iter().enumerate() {
            points.iter().for_each(|&point| meeting[point].push(edge));
        }
        Self { keys, values, ends, meeting }
    }

    fn count(&self, edges: &[usize], value: Option<Value>) -> usize {
        edges.iter().filter(|&&edge| self.values[edge] == value).count()
    }

    fn drawn(&self, edges: &[usize]) -> Vec<Key> {
        edges.iter().filter(|&&edge| self.values[edge] == Some(1)).map(|&edge| self.keys[edge]).collect()
    }

    /// The edges of each connected line, the longest first.
    fn lines(&self) -> Vec<Vec<usize>> {
        let drawn = (0..self.ends.len()).filter(|&edge| self.values[edge] == Some(1));
        let (mut joined, mut lines) = (UnionFind::new(self.meeting.len()), BTreeMap::<usize, Vec<usize>>::new());
        for edge in drawn.clone() {
            joined.union(self.ends[edge][0], self.ends[edge][1]);
        }
        drawn.for_each(|edge| lines.entry(joined.find(self.ends[edge][0])).or_default().push(edge));
        let mut lines: Vec<_> = lines.into_values().collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.len()));
        lines
    }

    fn is_closed(&self, line: &[usize]) -> bool {
        line.iter().flat_map(|&edge| self.ends[edge]).all(|point| self.count(&self.meeting[point], Some(1)) == 2)
    }
}

pub(super) fn check(grid: &Grid, values: &[Option<Value>], found: &mut Vec<Violation>) {
    let drawing = Drawing::new(grid, values);
    for (cell, wanted) in grid.cells().filter_map(|cell| Some((cell, grid.given(cell)?))) {
        let [drawn, open] = [Some(1), None].map(|value| drawing.count(&sides(grid, cell), value));
        if !(drawn..=drawn + open).contains(&wanted.into()) {
            let room = if open > 0 && drawn < wanted.into() { format!(" and room for {open}") } else { String::new() };
            found.push(Violation::at(
                "count",
                &[cell],
                format!("{cell} needs {wanted} of its edges, but has {drawn}{room}"),
            ));
        }
    }
    check_points(grid, &drawing, found);
    let lines = drawing.lines();
    if lines.is_empty() && !values.contains(&None) {
        found.push(Violation::new("loop", [], "there is no loop".into()));
    }
    let loops: Vec<_> = lines.iter().filter(|line| lines.len() > 1 && drawing.is_closed(line)).collect();
    // Of several loops, the longest is taken to be the one that was meant.
    for line in loops.iter().skip(usize::from(loops.len() > 1)) {
        let message = format!("the loop through {} is closed, but other edges are not on it", drawing.keys[line[0]]);
        found.push(Violation::new("loop", drawing.drawn(line), message));
    }
}

fn check_points(grid: &Grid, drawing: &Drawing, found: &mut Vec<Violation>) {
    let every_point = grid.clues().iter().position(|clue| clue.kind == ClueKind::VisitsEveryPoint);
    for edges in &drawing.meeting {
        let (drawn, open) = (drawing.drawn(edges), drawing.count(edges, None));
        found.push(match (drawn.len(), open) {
            (1, 0) => Violation::new("loop", drawn.clone(), format!("the line stops at an end of {}", drawn[0])),
            (3.., _) => Violation::new("loop", drawn.clone(), format!("the line branches at {}", list(&drawn))),
            (0, 0 | 1) if every_point.is_some() => {
                let keys: Vec<Key> = edges.iter().map(|&edge| drawing.keys[edge]).collect();
                let message = format!("the loop misses the point between {}", list(&keys));
                Violation { clue: every_point, ..Violation::new(ClueKind::VisitsEveryPoint.name(), keys, message) }
            }
            _ => continue,
        });
    }
}
