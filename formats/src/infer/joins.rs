//! How strokes join each other, their circles and their bulbs. Editors cut and join a setter's lines as they please.

use super::figure::Figure;
use crate::drawing::{Colour, Form};
use gridpuzzle_families::Cell;
use std::collections::{BTreeMap, BTreeSet};

/// A bulb is this near to its line in colour.
const BULB_COLOUR: f64 = 25.0;
/// A smaller circle on a line is a spot and not a bulb.
const SMALLEST_BULB: f64 = 0.45;
/// Branches of branches are followed this far.
const DEEPEST_BRANCH: usize = 4;
/// Strokes through more cells than this, added up, are left as they are.
const MOST_JOINED: usize = 2_000;

/// `shapes` are the figures so far.
pub(super) fn join(lines: &mut Vec<Figure>, arrows: &mut [Figure], shapes: &[Figure]) {
    drop_halos(lines, arrows);
    if lines.iter().chain(&*arrows).map(|stroke| stroke.cells.len()).sum::<usize>() <= MOST_JOINED {
        join_ends(lines, shapes);
        attach_arrows(arrows, lines, shapes);
        attach_bulbs(lines, shapes);
    }
}

/// A line is often drawn twice: over a wider one that outlines it, or under a dashed one.
fn drop_halos(lines: &mut Vec<Figure>, arrows: &[Figure]) {
    let steps =
        |figure: &Figure| figure.cells.windows(2).map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect::<Vec<_>>();
    let coloured: BTreeSet<_> = lines.iter().chain(arrows).filter(|it| !it.colour.is_white()).flat_map(steps).collect();
    lines.retain(|line| !line.colour.is_white() || !steps(line).iter().all(|step| coloured.contains(step)));
}

/// The colour and the thickness that the strokes of one line share.
pub(super) type Look = (Colour, i32);

pub(super) fn look(line: &Figure) -> Look {
    (line.colour, line.size.round() as i32)
}

/// A step from a cell along a line.
type Step = (i32, i32);

fn step(from: Cell, to: Cell) -> Step {
    (i32::from(to.row) - i32::from(from.row), i32::from(to.column) - i32::from(from.column))
}

/// Makes one line of two alike that meet end to end. Where alike lines cross, each goes straight on.
fn join_ends(lines: &mut Vec<Figure>, shapes: &[Figure]) {
    let is_stop = |it: &&Figure| matches!(it.form, Form::Circle | Form::Diamond) && it.size >= SMALLEST_BULB;
    let stops: BTreeSet<_> = shapes.iter().filter(is_stop).map(|stop| stop.cells[0]).collect();
    let mut meetings: BTreeMap<(Cell, Look), Vec<Step>> = BTreeMap::new();
    for line in lines.iter() {
        for (from, to) in line.cells.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]) {
            meetings.entry((from, look(line))).or_default().push(step(from, to));
        }
    }
    for ((cell, look), steps) in meetings.into_iter().filter(|((cell, _), _)| !stops.contains(cell)) {
        let goes_straight = |&(down, right): &Step| steps.contains(&(-down, -right));
        let is_crossing = steps.len() > 2 && steps.iter().all(goes_straight);
        if is_crossing && BTreeSet::from_iter(&steps).len() == steps.len() {
            cut_at(lines, cell, look);
            for &(down, right) in steps.iter().filter(|&&step| step > (0, 0)) {
                join_at(lines, cell, look, [(down, right), (-down, -right)]);
            }
        } else if let [one, two] = steps[..] {
            join_at(lines, cell, look, [one, two]);
        }
    }
}

fn cut_at(lines: &mut Vec<Figure>, cell: Cell, wanted: Look) {
    let mut place = 0;
    while let Some(line) = lines.get_mut(place) {
        let inner = (1..line.cells.len() - 1).find(|&at| line.cells[at] == cell);
        if let Some(at) = inner.filter(|_| look(line) == wanted) {
            let rest = Figure { cells: line.cells[at..].to_vec(), ..line.clone() };
            line.cells.truncate(at + 1);
            lines.push(rest);
        }
        place += 1;
    }
}

/// Joins the two lines that end in the cell and leave it by these steps.
fn join_at(lines: &mut Vec<Figure>, cell: Cell, wanted: Look, steps: [Step; 2]) {
    let starts = |line: &Figure, way| line.cells[0] == cell && step(cell, line.cells[1]) == way;
    let ends =
        |line: &Figure, way| matches!(line.cells[..], [.., next, last] if last == cell && step(cell, next) == way);
    let find = |way| lines.iter().position(|line| look(line) == wanted && (starts(line, way) || ends(line, way)));
    let [Some(first), Some(second)] = steps.map(find) else { return };
    if first == second {
        return;
    }
    let mut rest = lines[second].clone();
    if !starts(&rest, steps[1]) {
        rest.cells.reverse();
    }
    let line = &mut lines[first];
    if !ends(line, steps[0]) {
        line.cells.reverse();
    }
    line.cells.extend(&rest.cells[1..]);
    line.drawings.append(&mut rest.drawings);
    line.drawings.sort_unstable();
    line.drawings.dedup();
    lines.remove(second);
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

/// Finds the lines that lead from a bulb, directly or as branches of others.
fn attach_bulbs(lines: &mut [Figure], figures: &[Figure]) {
    let is_bulb = |it: &(usize, &Figure)| it.1.form == Form::Circle && it.1.size >= SMALLEST_BULB;
    let bulbs: Vec<_> = figures.iter().enumerate().filter(is_bulb).collect();
    let is_like = |colour: Colour, line: &Figure| colour.distance(line.colour) < BULB_COLOUR && !colour.is_white();
    for line in lines.iter_mut() {
        let cells = &line.cells;
        let circles = |at: usize| bulbs.iter().filter(move |(_, it)| it.cells[0] == cells[at]).map(move |it| (at, it));
        let last = cells.len() - 1;
        let solid =
            [0, last].into_iter().chain(1..last).flat_map(circles).find(|(_, (_, it))| is_like(it.colour, line));
        let lone = circles(0).next().xor(circles(last).next());
        if let Some((at, &(bulb, _))) = solid.or(lone) {
            line.is_stem = solid.is_none();
            line.from_bulb = paths_from(&line.cells, at);
            line.parts = vec![bulb];
        }
    }
    for _ in 0..DEEPEST_BRANCH {
        for branch in 0..lines.len() {
            let line = &lines[branch];
            let is_trunk = |trunk: &&Figure| !trunk.from_bulb.is_empty() && look(trunk) == look(line);
            let fork =
                |at: usize| Some((at, lines.iter().filter(is_trunk).find(|it| it.cells.contains(&line.cells[at]))?));
            let last = line.cells.len() - 1;
            let mut places = [0, last].into_iter().chain(1..last).filter(|_| line.from_bulb.is_empty());
            let Some((at, trunk)) = places.find_map(fork) else { continue };
            let reaches_fork =
                |path: &Vec<Cell>| Some(path[..path.iter().position(|it| *it == line.cells[at])?].to_vec());
            let start = trunk.from_bulb.iter().find_map(reaches_fork).unwrap_or_default();
            let paths = paths_from(&line.cells, at).into_iter().map(|path| [start.clone(), path].concat()).collect();
            lines[branch].is_stem = trunk.is_stem;
            lines[branch].from_bulb = paths;
        }
    }
}

fn paths_from(cells: &[Cell], start: usize) -> Vec<Vec<Cell>> {
    let back = cells[..=start].iter().rev().copied().collect();
    [cells[start..].to_vec(), back].into_iter().filter(|path| path.len() > 1).collect()
}
