//! Which figure a drawn line or arrow is, and how strokes join each other and their bulbs.

use super::figure::{Figure, Paper, centre};
use crate::drawing::{Colour, Drawing, Form, List, Point};
use crate::shapes::ray;
use gridpuzzle_families::{Cell, Grid, limits};
use std::collections::{BTreeMap, BTreeSet};

/// A stroke that is shorter than this, in cells, is a sign and not a path.
const SIGN_LENGTH: f64 = 0.75;
/// Colours this close are those of one figure.
const SAME_COLOUR: f64 = 14.0;
/// A smaller circle on a line is a spot and not a bulb.
const SMALLEST_BULB: f64 = 0.45;
/// With more strokes than this, none are joined.
const MOST_JOINED: usize = 500;

pub(super) fn add<'a>(drawings: impl Iterator<Item = (usize, &'a Drawing)>, grid: &Grid, figures: &mut Vec<Figure>) {
    let paper = Paper { side: grid.side() };
    let regions = grid.regions().into_iter().zip(1..);
    let region_of = regions.flat_map(|(cells, number)| cells.into_iter().map(move |cell| (cell, number))).collect();
    let (mut lines, mut arrows) = (Vec::new(), Vec::new());
    for (place, drawing) in drawings {
        let Some(colour) = drawing.colour("color").or(drawing.colour("fill")) else { continue };
        let points = drawing.points("wayPoints").unwrap_or_default();
        let size = drawing.number("thickness").unwrap_or(1.0);
        let figure = |form, cells| Figure { colour, size, ..Figure::new(form, cells, place) };
        let is_arrow = drawing.list == List::Arrows;
        if is_arrow && points_into_grid(&points, place, paper, figures) {
            continue;
        }
        if let Some(cells) = inequality(&points, is_arrow, paper) {
            figures.push(figure(Form::Inequality, cells));
        } else if let Some(cells) = diagonal(&points, paper).filter(|_| !is_arrow) {
            figures.push(figure(Form::Diagonal, cells));
        } else if let Some(is_border) = runs_along_edges(&points, paper, &region_of) {
            figures.extend((!is_border).then(|| figure(Form::Wall, Vec::new())));
        } else if let Some(cells) = trace(&points, paper).filter(|cells| cells.len() > 1 || is_arrow) {
            if is_arrow { arrows.push(figure(Form::Arrow, cells)) } else { lines.push(figure(Form::Line, cells)) }
        } else if !colour.is_white() {
            figures.push(figure(Form::Other, Vec::from_iter(points.first().and_then(|&point| paper.cell_at(point)))));
        }
    }
    drop_halos(&mut lines, &arrows);
    if lines.len() + arrows.len() <= MOST_JOINED {
        join_ends(&mut lines, figures);
        attach_arrows(&mut arrows, &mut lines, figures);
        attach_bulbs(&mut lines, figures);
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

/// A line is often drawn twice: over a wider one that outlines it, or under a dashed one.
fn drop_halos(lines: &mut Vec<Figure>, arrows: &[Figure]) {
    let steps =
        |figure: &Figure| figure.cells.windows(2).map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect::<Vec<_>>();
    let coloured: BTreeSet<_> = lines.iter().chain(arrows).filter(|it| !it.colour.is_white()).flat_map(steps).collect();
    lines.retain(|line| !line.colour.is_white() || !steps(line).iter().all(|step| coloured.contains(step)));
}

pub(super) fn look_alike(one: &Figure, two: &Figure) -> bool {
    one.colour == two.colour && (one.size - two.size).abs() < 0.5
}

/// Makes one line of two alike that meet end to end, unless a shape or a third line is there too.
fn join_ends(lines: &mut Vec<Figure>, figures: &[Figure]) {
    let is_stop = |it: &&Figure| matches!(it.form, Form::Circle | Form::Diamond | Form::Square);
    let stops: BTreeSet<_> = figures.iter().filter(is_stop).map(|stop| stop.cells[0]).collect();
    let ends = |line: &Figure| [line.cells[0], line.cells[line.cells.len() - 1]];
    let meetings: BTreeSet<_> = lines.iter().flat_map(ends).filter(|cell| !stops.contains(cell)).collect();
    for cell in meetings {
        let here: Vec<_> = (0..lines.len()).filter(|&line| lines[line].cells.contains(&cell)).collect();
        let alike = |&one: &usize| here.iter().copied().filter(|&two| look_alike(&lines[one], &lines[two])).collect();
        let ends_here = |&line: &usize| ends(&lines[line]).contains(&cell) && !lines[line].is_closed();
        let pair = here.iter().map(alike).find(|pair: &Vec<_>| pair.len() == 2 && pair.iter().all(ends_here));
        let Some(&[first, second]) = pair.as_deref() else { continue };
        let mut rest = lines.remove(second);
        let line = &mut lines[first];
        if line.cells.last() != Some(&cell) {
            line.cells.reverse();
        }
        if rest.cells[0] != cell {
            rest.cells.reverse();
        }
        line.cells.extend(&rest.cells[1..]);
        line.drawings.append(&mut rest.drawings);
    }
}

/// Gives each arrow its circle or pill. It may branch off another arrow, or be only the head of a line.
fn attach_arrows(arrows: &mut [Figure], lines: &mut Vec<Figure>, figures: &[Figure]) {
    let head_at = |cell: Cell| {
        let heads = figures.iter().enumerate().filter(|(_, it)| matches!(it.form, Form::Circle | Form::Pill));
        let heads = heads.filter(|(_, head)| head.cells.contains(&cell) && head.size >= SMALLEST_BULB);
        heads.max_by_key(|(_, head)| (head.form == Form::Pill, head.colour.is_white()))
    };
    for arrow in arrows.iter_mut() {
        let start = arrow.cells[0];
        let is_shaft = |line: &Figure| {
            let ends = [line.cells[0], line.cells[line.cells.len() - 1]];
            line.colour == arrow.colour && ends.contains(&start) && head_at(start).is_none()
        };
        if let Some(mut shaft) = lines.iter().position(is_shaft).map(|place| lines.remove(place)) {
            if shaft.cells[0] == start {
                shaft.cells.reverse();
            }
            arrow.cells.splice(..1, shaft.cells);
            arrow.drawings.append(&mut shaft.drawings);
        }
        if let Some((place, head)) = head_at(arrow.cells[0]) {
            let shaft: Vec<_> = arrow.cells.iter().copied().skip_while(|cell| head.cells.contains(cell)).collect();
            if !shaft.is_empty() {
                arrow.cells = [&head.cells[..], &shaft].concat();
                arrow.head = head.cells.len();
                arrow.parts = vec![place];
            }
        }
    }
    for branch in 0..arrows.len() {
        let start = arrows[branch].cells[0];
        let fork = |trunk: &Figure| trunk.cells.iter().position(|&cell| cell == start).filter(|_| trunk.head > 0);
        let trunk = arrows.iter().find_map(|trunk| Some((trunk.clone(), fork(trunk)?)));
        let branch = &mut arrows[branch];
        if let Some((trunk, fork)) = trunk.filter(|_| branch.head == 0 && branch.cells.len() > 1) {
            branch.cells.splice(..0, trunk.cells[..fork].iter().copied());
            branch.head = trunk.head;
            branch.parts = trunk.parts;
        }
    }
}

/// Finds the lines that lead from a bulb of their own colour, directly or as branches of others.
fn attach_bulbs(lines: &mut [Figure], figures: &[Figure]) {
    let is_bulb = |it: &(usize, &Figure)| it.1.form == Form::Circle && it.1.size >= SMALLEST_BULB;
    let bulbs: Vec<_> = figures.iter().enumerate().filter(is_bulb).collect();
    let is_like = |colour: Colour, line: &Figure| colour.distance(line.colour) < SAME_COLOUR && !colour.is_white();
    for line in lines.iter_mut() {
        let bulb_at =
            |at: usize| bulbs.iter().find(|(_, it)| it.cells[0] == line.cells[at] && is_like(it.colour, line));
        let last = line.cells.len() - 1;
        let mut places = [0, last].into_iter().chain(1..last);
        if let Some((at, &(bulb, _))) = places.find_map(|at| Some((at, bulb_at(at)?))) {
            line.from_bulb = paths_from(&line.cells, at);
            line.parts = vec![bulb];
        }
    }
    for _ in 0..lines.len().min(4) {
        for branch in 0..lines.len() {
            let line = &lines[branch];
            let trunks = || lines.iter().filter(|trunk| !trunk.from_bulb.is_empty() && look_alike(trunk, line));
            let last = line.cells.len() - 1;
            let mut places = [0, last].into_iter().chain(1..last).filter(|_| line.from_bulb.is_empty());
            if let Some(at) = places.find(|&at| trunks().any(|trunk| trunk.cells.contains(&line.cells[at]))) {
                lines[branch].from_bulb = paths_from(&line.cells, at);
            }
        }
    }
}

fn paths_from(cells: &[Cell], start: usize) -> Vec<Vec<Cell>> {
    let back = cells[..=start].iter().rev().copied().collect();
    [cells[start..].to_vec(), back].into_iter().filter(|path| path.len() > 1).collect()
}
