//! Which figure a drawn line or arrow is.

use super::figure::{Figure, Paper, centre};
use super::joins;
use crate::drawing::{Colour, Drawing, Form, List, Point};
use crate::shapes::{all_cells, ray};
use gridpuzzle_families::{Cell, Grid, limits};
use std::collections::BTreeMap;

/// A stroke that is shorter than this, in cells, is a sign and not a path.
const SIGN_LENGTH: f64 = 0.75;
/// The outline of a cage is thinner than this.
const THICKEST_CAGE: f64 = 3.0;

pub(super) fn add<'a>(drawings: impl Iterator<Item = (usize, &'a Drawing)>, grid: &Grid, figures: &mut Vec<Figure>) {
    let paper = Paper { side: grid.side() };
    let regions = grid.regions().into_iter().zip(1..);
    let region_of = regions.flat_map(|(cells, number)| cells.into_iter().map(move |cell| (cell, number))).collect();
    let (mut lines, mut arrows) = (Vec::new(), Vec::new());
    for (place, drawing) in drawings {
        let Some(colour) = drawing.colour("color").or(drawing.colour("fill")) else { continue };
        let points = drawing.way_points().unwrap_or_default();
        let size = drawing.number("thickness").unwrap_or(1.0);
        let figure = |form, cells| Figure { colour, size, ..Figure::new(form, cells, place) };
        let is_arrow = drawing.list == List::Arrows;
        if (is_arrow || points.len() == 2) && points_into_grid(&points, place, paper, figures) {
            continue;
        }
        if let Some(cells) = inequality(&points, is_arrow, paper) {
            figures.push(figure(Form::Inequality, cells));
        } else if let Some(cells) = diagonal(&points, paper).filter(|_| !is_arrow) {
            figures.push(figure(Form::Diagonal, cells));
        } else if let Some(cells) = outlined_cage(&points, paper).filter(|_| size < THICKEST_CAGE) {
            figures.push(figure(Form::Cage, cells));
        } else if let Some((form, cell)) = outlined_shape(&points, paper) {
            let colour = drawing.colour("fill").unwrap_or(Colour::WHITE);
            figures.push(Figure { colour, border: drawing.colour("color"), ..Figure::new(form, vec![cell], place) });
        } else if let Some(is_border) = runs_along_edges(&points, paper, &region_of) {
            figures.extend((!is_border).then(|| figure(Form::Wall, Vec::new())));
        } else if let Some(cells) = trace(&points, paper).filter(|cells| cells.len() > 1 || is_arrow) {
            match is_arrow {
                true => arrows.push(figure(Form::Arrow, from_its_circle(cells, &points, paper, figures))),
                false => lines.push(figure(Form::Line, cells)),
            }
        } else if !colour.is_white() {
            figures.push(figure(Form::Other, Vec::from_iter(points.first().and_then(|&point| paper.cell_at(point)))));
        }
    }
    joins::join(&mut lines, &mut arrows, figures);
    for line in lines.iter_mut().filter(|line| line.cells.len() == paper.side) {
        let (first, last) = (line.cells[0], line.cells[paper.side - 1]);
        line.spans_grid =
            [first.row.abs_diff(last.row), first.column.abs_diff(last.column)].map(usize::from) == [paper.side - 1; 2];
    }
    for arrow in arrows.iter_mut().filter(|arrow| arrow.head == 0) {
        arrow.form = Form::Other;
    }
    figures.extend(lines.into_iter().chain(arrows));
}

/// The cells that a stroke passes through the middle of. Its ends may stop short.
fn trace(points: &[Point], paper: Paper) -> Option<Vec<Cell>> {
    let mut cells: Vec<Cell> = Vec::new();
    for (place, &point) in points.iter().enumerate() {
        let cell = paper.cell_at(point)?;
        let is_end = place == 0 || place == points.len() - 1;
        if !is_end && point.distance(centre(cell)) > 0.45 || cells.last() == Some(&cell) {
            continue;
        }
        if let Some(&last) = cells.last() {
            let (down, right) = (cell.row as i16 - last.row as i16, cell.column as i16 - last.column as i16);
            let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
            let steps = if is_straight { down.abs().max(right.abs()) } else { 1 };
            cells.extend((1..steps).filter_map(|step| last.offset(step * down.signum(), step * right.signum())));
        }
        cells.push(cell);
        if cells.len() > limits::RULE_CELLS / 4 {
            return None;
        }
    }
    (!cells.is_empty()).then_some(cells)
}

/// An arrow that starts on the rim of a large circle may start just outside its cell.
fn from_its_circle(mut cells: Vec<Cell>, points: &[Point], paper: Paper, shapes: &[Figure]) -> Vec<Cell> {
    let &[start, next, ..] = points else { return cells };
    let back = 0.15 / start.distance(next);
    let before =
        paper.cell(start.row - back * (next.row - start.row), start.column - back * (next.column - start.column));
    let has_head =
        |cell: &Cell| shapes.iter().any(|it| matches!(it.form, Form::Circle | Form::Pill) && it.cells.contains(cell));
    if let Some(before) = before.filter(|&cell| cell != cells[0] && has_head(&cell)) {
        cells.insert(0, before);
    }
    cells
}

fn diagonal(points: &[Point], paper: Paper) -> Option<Vec<Cell>> {
    let side = paper.side as f64;
    let mut ends = [*points.first()?, *points.last()?];
    ends.sort_by(|one, two| one.row.total_cmp(&two.row));
    [(0.0, 1), (side, -1)].into_iter().find_map(|(column, step)| {
        let corners = [Point { row: 0.0, column }, Point { row: side, column: side - column }];
        let is_on_it = |point: &Point| ((point.column - column).abs() - point.row).abs() < 0.1;
        let fits = ends.iter().zip(corners).all(|(end, corner)| end.distance(corner) < 0.3);
        let first = paper.cell(0.0, column.min(side - 1.0));
        (fits && points.iter().all(is_on_it)).then(|| ray(paper.side, first, (1, step)))
    })
}

/// The cells within a closed stroke that runs just inside their edges.
fn outlined_cage(points: &[Point], paper: Paper) -> Option<Vec<Cell>> {
    let is_inset = |at: f64| (0.03..0.16).contains(&(at - at.round()).abs());
    let is_outline = points.iter().all(|point| is_inset(point.row) && is_inset(point.column));
    if !is_outline || !(5..=100).contains(&points.len()) || points.first() != points.last() {
        return None;
    }
    let is_inside = |&cell: &Cell| {
        let Point { row, column } = centre(cell);
        let is_crossed = |side: &&[Point]| (side[0].row < row) != (side[1].row < row) && side[0].column < column;
        points.windows(2).filter(is_crossed).count() % 2 == 1
    };
    Some(all_cells(paper.side, paper.side).filter(is_inside).collect::<Vec<_>>()).filter(|cells| !cells.is_empty())
}

/// A square or a diamond that is drawn as four strokes round the centre of a cell.
fn outlined_shape(points: &[Point], paper: Paper) -> Option<(Form, Cell)> {
    let &[first, second, third, fourth, last] = points else { return None };
    let cell = paper.cell((first.row + third.row) / 2.0, (first.column + third.column) / 2.0)?;
    let reach = first.distance(centre(cell));
    let is_regular = [second, third, fourth].iter().all(|corner| (corner.distance(centre(cell)) - reach).abs() < 0.05);
    let form = if (first.row - third.row).abs().min((first.column - third.column).abs()) < 0.05 {
        Form::Diamond
    } else {
        Form::Square
    };
    (is_regular && first == last && reach < 0.68).then_some((form, cell))
}

/// If the stroke follows the edges of cells: whether it only follows the borders of the grid and its regions.
fn runs_along_edges(points: &[Point], paper: Paper, region_of: &BTreeMap<Cell, usize>) -> Option<bool> {
    let is_whole = |at: f64| (at - at.round()).abs() < 0.1;
    let region = |row: f64, column: f64| paper.cell(row, column).map(|cell| region_of.get(&cell).unwrap_or(&0));
    let mut is_border = true;
    for pair in points.windows(2) {
        let is_level = is_whole(pair[0].row) && (pair[0].row - pair[1].row).abs() < 0.1;
        let is_upright = is_whole(pair[0].column) && (pair[0].column - pair[1].column).abs() < 0.1;
        if !is_level && !is_upright {
            return None;
        }
        let [start, end] = [pair[0], pair[1]].map(|it| if is_level { it.column } else { it.row }.round() as i32);
        let mut steps = (start.min(end).max(0)..start.max(end).min(paper.side as i32)).map(f64::from);
        let (row, column) = (pair[0].row.round(), pair[0].column.round());
        is_border = is_border
            && steps.all(|at| match is_level {
                true => region(row - 1.0, at) != region(row, at),
                false => region(at, column - 1.0) != region(at, column),
            });
    }
    (points.len() > 1).then_some(is_border)
}

/// A small chevron or arrow across an edge, which points at the smaller digit.
fn inequality(points: &[Point], is_arrow: bool, paper: Paper) -> Option<Vec<Cell>> {
    let middle =
        |one: Point, two: Point| Point { row: (one.row + two.row) / 2.0, column: (one.column + two.column) / 2.0 };
    let (base, tip) = match *points {
        [base, tip] if is_arrow => (base, tip),
        [one, tip, two] if !is_arrow && one.distance(two) < SIGN_LENGTH => (middle(one, two), tip),
        _ => return None,
    };
    let length = base.distance(tip);
    let (down, right) = ((tip.row - base.row) / length / 2.0, (tip.column - base.column) / length / 2.0);
    let edge = middle(base, tip);
    let cells = [1.0, -1.0].map(|way| paper.cell(edge.row + way * down, edge.column + way * right));
    let cells: Vec<_> = cells.into_iter().collect::<Option<_>>()?;
    let is_on_edge = cells[0] != cells[1] && middle(centre(cells[0]), centre(cells[1])).distance(edge) < 0.15;
    (is_on_edge && length < 0.55 && down.abs().min(right.abs()) < 0.1).then_some(cells)
}

/// Turns the outside clue at the tail of a diagonal arrow into a clue for that diagonal.
fn points_into_grid(points: &[Point], place: usize, paper: Paper, figures: &mut [Figure]) -> bool {
    let &[tail, .., tip] = points else { return false };
    let (down, right) = (tip.row - tail.row, tip.column - tail.column);
    if paper.cell_at(tail).is_some() || down.abs().min(right.abs()) < 0.5 * down.abs().max(right.abs()) {
        return false;
    }
    let step = (down.signum(), right.signum());
    let from_corner =
        |way: f64| Point { row: tip.row.round() + way * step.0, column: tip.column.round() + way * step.1 };
    let cells = ray(paper.side, paper.cell_at(from_corner(0.5)), (step.0 as i16, step.1 as i16));
    let is_its_number = |figure: &&mut Figure| figure.spot.is_some_and(|spot| spot.distance(from_corner(-0.5)) < 0.1);
    match figures.iter_mut().filter(|figure| figure.form == Form::Outside).find(is_its_number) {
        Some(clue) if !cells.is_empty() => {
            clue.form = Form::Ray;
            clue.cells = cells;
            clue.drawings.push(place);
            true
        }
        _ => false,
    }
}
