//! Grids with walls. Each row and column has a gap before it, and one more closes the grid. A gap takes room only if
//! something is drawn in it.

use super::canvas::{Canvas, Ink};
use super::layers::flag_marks;
use super::{View, cage_label, is_connected, outside_place, run_heads, share_side};
use crate::{Cell, Clue, ClueKind, Family, Key};
use std::collections::BTreeMap;

/// Indexed by the weights (none, light, heavy) of the arms up, down, left and right, as a number in base 3.
const JUNCTIONS: &str = " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋";
/// Wider targets are listed under the picture instead of stretching every cell.
const WIDEST_LABEL: usize = 8;

pub(super) fn junction(weights: [u8; 4]) -> char {
    JUNCTIONS.chars().nth(weights.iter().fold(0, |index, &weight| 3 * index + usize::from(weight))).unwrap_or(' ')
}

/// What lies between two cells.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The rim of a region, or of the whole grid.
    region: bool,
    /// The rim of a cage.
    cage: bool,
    /// A cell on either side is in a cage.
    caged: bool,
    sign: Option<char>,
    /// The line of a solution crosses it.
    is_crossed: bool,
}

const ABOVE: usize = 0;
const LEFT: usize = 1;

struct Board<'a> {
    view: &'a View<'a>,
    /// For each cell of a rectangle one row and column larger than the grid, the edges above it and left of it.
    edges: Vec<[Edge; 2]>,
    cage_labels: Vec<(Cell, String)>,
    /// The sums down and across in a Kakuro's black cells.
    run_sums: BTreeMap<Cell, [String; 2]>,
    outside: BTreeMap<(i32, i32), String>,
}

/// Where everything lands on the canvas.
struct Layout {
    cell_width: usize,
    /// The line of each gap, if it has one, and of the row after it.
    ys: Vec<(Option<usize>, usize)>,
    /// The middle of each gap, and the start of the column after it.
    xs: Vec<(usize, usize)>,
}

pub(super) fn draw(view: &View, drawn: &mut [bool]) -> String {
    let grid = view.grid;
    let edges = vec![[Edge::default(); 2]; (grid.rows() + 1) * (grid.columns() + 1)];
    let mut board = Board { view, edges, cage_labels: Vec::new(), run_sums: BTreeMap::new(), outside: BTreeMap::new() };
    board.add_regions();
    if !grid.layers().is_empty() {
        board.add_layers();
    }
    if grid.family() == Family::Kakuro {
        board.add_runs(drawn);
    } else {
        board.add_cages(drawn);
    }
    for (clue, drawn) in grid.clues().iter().zip(drawn).filter(|(clue, _)| !clue.is_about_layers()) {
        *drawn |= board.add_sign(clue).or_else(|| board.add_tower(clue)).is_some();
    }
    let (layout, mut canvas) = (board.layout(), Canvas::default());
    board.draw_walls(&layout, &mut canvas);
    board.draw_cells(&layout, &mut canvas);
    board.draw_labels(&layout, &mut canvas);
    canvas.finish(view.coloured)
}

fn rectangle(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}

impl Board<'_> {
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * (self.view.grid.columns() + 1) + usize::from(cell.column)
    }

    fn edge(&self, cell: Cell, side: usize) -> Edge {
        self.edges[self.index(cell)][side]
    }

    fn outline(&mut self, cells: &[Cell], mark: fn(&mut Edge)) {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        for (&cell, (side, down, right)) in cells.iter().flat_map(|cell| [(cell, (ABOVE, 1, 0)), (cell, (LEFT, 0, 1))])
        {
            let (before, after) = (cell.offset(-down, -right), cell.offset(down, right));
            for (neighbour, owner) in [(before, cell), (after, after.unwrap_or(cell))] {
                if neighbour.is_none_or(|neighbour| sorted.binary_search(&neighbour).is_err()) {
                    let index = self.index(owner);
                    mark(&mut self.edges[index][side]);
                }
            }
        }
    }

    fn add_regions(&mut self) {
        let grid = self.view.grid;
        let places = rectangle(grid.rows(), grid.columns());
        let whole: Vec<Cell> = places.filter(|&cell| grid.grids().is_empty() || grid.contains(cell)).collect();
        for region in grid.regions().iter().chain([&whole]) {
            self.outline(region, |edge| edge.region = true);
        }
    }

    /// The walls that were found take the place of any boxes, which a solution does not need to show.
    fn add_layers(&mut self) {
        let view = self.view;
        for [a, b] in view.lattice.side_pairs() {
            let (side, wall) = if a.row == b.row { (LEFT, Key::Vertical(b)) } else { (ABOVE, Key::Horizontal(b)) };
            let index = self.index(b);
            let edge = &mut self.edges[index][side];
            edge.region = view.value(wall).map_or(edge.region, |wall| wall == 1);
            edge.is_crossed = Key::link(a, b).and_then(|link| view.value(link)) == Some(1);
        }
    }

    fn add_runs(&mut self, drawn: &mut [bool]) {
        let grid = self.view.grid;
        rectangle(grid.rows(), grid.columns()).for_each(|cell| self.outline(&[cell], |edge| edge.region = true));
        for ((clue, head), drawn) in grid.clues().iter().zip(run_heads(grid)).zip(drawn) {
            let sum = cage_label(clue).unwrap_or_default();
            if let Some(head) = head.filter(|_| sum.len() <= WIDEST_LABEL) {
                self.run_sums.entry(head.cell).or_default()[usize::from(head.across)] = sum;
                *drawn = true;
            }
        }
    }

    /// Walls can show only cages that are in one piece and do not overlap.
    fn add_cages(&mut self, drawn: &mut [bool]) {
        let mut caged = vec![false; self.edges.len()];
        for (clue, drawn) in self.view.grid.clues().iter().zip(drawn) {
            let Some(label) = cage_label(clue).filter(|label| label.chars().count() <= WIDEST_LABEL) else { continue };
            if !clue.is_about_layers()
                && is_connected(&clue.cells)
                && !clue.cells.iter().any(|&cell| caged[self.index(cell)])
            {
                for &cell in &clue.cells {
                    caged[self.index(cell)] = true;
                    self.outline(&[cell], |edge| edge.caged = true);
                }
                self.outline(&clue.cells, |edge| edge.cage = true);
                self.cage_labels.extend(clue.cells.iter().min().map(|&corner| (corner, label)));
                *drawn = true;
            }
        }
    }

    fn add_sign(&mut self, clue: &Clue) -> Option<()> {
        let &[a, b] = clue.cells.as_slice() else { return None };
        let side = if a.row == b.row { LEFT } else { ABOVE };
        let sign = match clue.kind {
            ClueKind::Less => [['∨', '∧'], ['>', '<']][side][usize::from(a < b)],
            ClueKind::WhiteDot(1) => '○',
            ClueKind::BlackDot(2) => '●',
            ClueKind::Xv(10) => 'X',
            ClueKind::Xv(5) => 'V',
            _ => return None,
        };
        let under_label = side == ABOVE && self.cage_labels.iter().any(|(corner, _)| *corner == a.max(b));
        let index = self.index(a.max(b));
        let slot = &mut self.edges[index][side].sign;
        (share_side(a, b) && !under_label && slot.is_none()).then(|| *slot = Some(sign))
    }

    fn add_tower(&mut self, clue: &Clue) -> Option<()> {
        let (grid, &ClueKind::Skyscraper(count)) = (self.view.grid, &clue.kind) else { return None };
        let place = outside_place(grid, &clue.cells)?;
        let fits = grid.family() == Family::Towers && share_side(clue.cells[0], clue.cells[1]);
        (fits && count <= grid.max_value() && !self.outside.contains_key(&place))
            .then(|| drop(self.outside.insert(place, count.to_string())))
    }

    fn layout(&self) -> Layout {
        let grid = self.view.grid;
        let digits = grid.max_value().to_string().len() + flag_marks(self.view, Cell::new(0, 0)).chars().count();
        let labels = self.cage_labels.iter().map(|(_, label)| label.chars().count().saturating_sub(2));
        let sums = self.run_sums.values().flatten().map(|sum| 2 * sum.len().max(2) + 1);
        let cell_width = labels.chain(sums).fold(digits, usize::max);
        let irregular = !self.cage_labels.is_empty()
            || grid.custom_regions().is_some_and(|regions| !regions.is_empty())
            || self.view.answer.is_some() && grid.found_region_size().is_some()
            || self.edges.iter().flatten().any(|edge| edge.sign.is_some() || edge.is_crossed);
        let walled = |cell, side| irregular || self.edge(cell, side).region;
        let margin = usize::from(!self.outside.is_empty());
        let (mut y, mut x) = (margin, margin * (cell_width + 1));
        let gap_above = |row| {
            let gap = (0..grid.columns()).any(|column| walled(Cell::new(row, column), ABOVE)).then_some(y);
            y += 1 + usize::from(gap.is_some());
            (gap, y - 1)
        };
        let gap_before = |column| {
            let padding = usize::from((0..grid.rows()).any(|row| walled(Cell::new(row, column), LEFT)));
            let middle = x + if column == 0 { 0 } else { padding };
            x = middle + padding + 1 + cell_width;
            (middle, middle + padding + 1)
        };
        let ys = (0..=grid.rows()).map(gap_above).collect();
        Layout { cell_width, ys, xs: (0..=grid.columns()).map(gap_before).collect() }
    }

    /// Beside cages, a region's rim is heavy, and dotted where it runs through a cage.
    fn stroke(&self, edge: Edge, side: usize) -> (u8, char) {
        match (edge.region, edge.cage, self.cage_labels.is_empty()) {
            (false, false, _) => (0, ' '),
            (true, false, false) if edge.caged => (2, ['╍', '╏'][side]),
            (true, _, false) => (2, ['━', '┃'][side]),
            _ => (1, ['─', '│'][side]),
        }
    }

    fn draw_walls(&self, layout: &Layout, canvas: &mut Canvas) {
        let grid = self.view.grid;
        let weight = |cell: Option<Cell>, side| cell.map_or(0, |cell| self.stroke(self.edge(cell, side), side).0);
        for cell in rectangle(grid.rows() + 1, grid.columns() + 1) {
            let ((gap, y), (middle, x)) = (layout.ys[usize::from(cell.row)], layout.xs[usize::from(cell.column)]);
            let (above, left) = (self.edge(cell, ABOVE), self.edge(cell, LEFT));
            match (left.sign, self.stroke(left, LEFT)) {
                _ if left.is_crossed => canvas.write(y, middle - 1, "═══", Ink::Found),
                (Some(sign), _) => canvas.put(y, middle, sign, Ink::Clue),
                (None, (1.., stroke)) => canvas.put(y, middle, stroke, Ink::Faint),
                _ => {}
            }
            let Some(gap) = gap else { continue };
            let (up, before) = (cell.offset(-1, 0), cell.offset(0, -1));
            let arms = [weight(up, LEFT), weight(Some(cell), LEFT), weight(before, ABOVE), weight(Some(cell), ABOVE)];
            canvas.put(gap, middle, junction(arms), Ink::Faint);
            let end = layout.xs.get(usize::from(cell.column) + 1).map_or(0, |&(next, _)| next);
            (middle + 1..end).for_each(|x| canvas.put(gap, x, self.stroke(above, ABOVE).1, Ink::Faint));
            above.sign.into_iter().for_each(|sign| canvas.put(gap, x + layout.cell_width - 1, sign, Ink::Clue));
            if above.is_crossed {
                canvas.put(gap, self.digit_end(layout, x) - 1, '║', Ink::Found);
            }
        }
    }

    /// The column after the digits of a cell that starts at `x`.
    fn digit_end(&self, layout: &Layout, x: usize) -> usize {
        let digits = self.view.grid.max_value().to_string().len();
        let marks = flag_marks(self.view, Cell::new(0, 0)).chars().count();
        x + (layout.cell_width - marks + digits).div_ceil(2)
    }

    fn draw_cells(&self, layout: &Layout, canvas: &mut Canvas) {
        let (grid, width) = (self.view.grid, layout.cell_width);
        let fogged = grid.cells_under_fog(&[]);
        let digit_width = self.digit_end(layout, 0);
        for cell in rectangle(grid.rows(), grid.columns()) {
            let (y, x) = (layout.ys[usize::from(cell.row)].1, layout.xs[usize::from(cell.column)].1);
            let end = x + digit_width;
            if let Some([down, across]) = self.run_sums.get(&cell) {
                canvas.write(y, x, &format!("{down:>half$}\\{across}", half = width / 2), Ink::Clue);
            } else if let Some(value) = self.view.value(Key::Cell(cell)) {
                let ink = if grid.given(cell).is_some() { Ink::Given } else { Ink::Found };
                canvas.write_before(y, end, &value.to_string(), ink);
                canvas.write(y, end, &flag_marks(self.view, cell), Ink::Found);
            } else if grid.contains(cell) {
                canvas.write_before(y, end, if fogged.binary_search(&cell).is_ok() { "░" } else { "." }, Ink::Faint);
            } else if grid.grids().is_empty() {
                canvas.write(y, x, &"▒".repeat(width), Ink::Faint);
            }
        }
    }

    fn draw_labels(&self, layout: &Layout, canvas: &mut Canvas) {
        for (corner, label) in &self.cage_labels {
            let (gap, x) = (layout.ys[usize::from(corner.row)].0, layout.xs[usize::from(corner.column)].0);
            gap.into_iter().for_each(|y| canvas.write(y, x + 1, label, Ink::Clue));
        }
        for (&(row, column), count) in &self.outside {
            let y = usize::try_from(row).map_or(0, |row| layout.ys[row].1);
            let x = usize::try_from(column).map_or(0, |column| layout.xs[column].1);
            canvas.write_before(y, x + layout.cell_width, count, Ink::Clue);
        }
    }
}
