//! Spiral Galaxies: regions that are symmetric about their dots.

use super::walls;
use crate::genre::{Body, Genre, Givens, Link, Marks};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Spot, limits};
use gridpuzzle_model::constraint::connected;
use gridpuzzle_model::{Graph, Lit, Role, Spec};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// For each cell that a galaxy can reach.
const LITERALS_A_CELL: usize = 30;

pub(super) static GENRE: Genre = Genre {
    name: "galaxies",
    aliases: &["tentaisho", "spiralgalaxies"],
    title: "Spiral Galaxies",
    rules: |_| {
        "Cut the grid into regions that each hold one dot, and look the same after a half turn about it.".to_owned()
    },
    givens: Givens::None,
    marks: Marks::Dots,
    answer: &[Layer::Walls],
    state,
    restate,
    literals: Some(literals),
    link: Some(Link { names: &["tentaisho"], body: Body::Dots }),
    recipe: Sampled::new(print, Finish::AsPrinted).recipe(10, 3..=30),
    ..Genre::PLAIN
};

/// The first and the last of the cells that each dot touches.
fn dots(grid: &Grid) -> impl Iterator<Item = [Cell; 2]> {
    grid.marks().filter_map(|(spot, _)| if let Spot::Between(first, last) = spot { Some([first, last]) } else { None })
}

fn touched([first, last]: [Cell; 2]) -> [Cell; 4] {
    [first, Cell { row: first.row, ..last }, Cell { row: last.row, ..first }, last]
}

/// Where a half turn about a dot takes a cell, unless that is off the grid or taken.
fn free_image(lattice: &Lattice, [first, last]: [Cell; 2], cell: Cell, is_taken: &[bool]) -> Option<Cell> {
    let row = (first.row + last.row).checked_sub(cell.row)?;
    let column = (first.column + last.column).checked_sub(cell.column)?;
    Some(Cell { row, column }).filter(|&image| lattice.contains(image) && !is_taken[lattice.node(image)])
}

/// The cells that a galaxy can reach, each with the literal that says it does. A cell and its image share one.
fn reach(lattice: &Lattice, dot: [Cell; 2], is_taken: &[bool], spec: &mut Spec) -> BTreeMap<Cell, Lit> {
    let mut owns = BTreeMap::from(touched(dot).map(|cell| (cell, Lit::TRUE)));
    let mut frontier = touched(dot).to_vec();
    while let Some(from) = frontier.pop() {
        for cell in lattice.neighbours(from).filter(|&cell| !is_taken[lattice.node(cell)]) {
            if let Some(image) = free_image(lattice, dot, cell, is_taken).filter(|_| !owns.contains_key(&cell)) {
                let label = format_args!("{cell} with {image} in the galaxy of {}", Spot::Between(dot[0], dot[1]));
                let literal = spec.labelled(0..=1, Role::Determined, label).into();
                owns.extend([(cell, literal), (image, literal)]);
                frontier.push(cell);
            }
        }
    }
    owns
}

/// For each cell, whether a dot touches it.
fn taken(grid: &Grid, lattice: &Lattice) -> Vec<bool> {
    let mut is_taken: Vec<bool> = lattice.cells().map(|_| false).collect();
    dots(grid).flat_map(touched).for_each(|cell| is_taken[lattice.node(cell)] = true);
    is_taken
}

fn literals(grid: &Grid) -> usize {
    let lattice = grid.lattice();
    let is_taken = taken(grid, &lattice);
    let mut literals = 0;
    for dot in dots(grid) {
        literals += LITERALS_A_CELL * reach(&lattice, dot, &is_taken, &mut Spec::for_search()).len();
        if literals > limits::LITERALS {
            break;
        }
    }
    literals
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let is_taken = taken(grid, lattice);
    let mut owners: Vec<SmallVec<[Lit; 4]>> = lattice.cells().map(|_| SmallVec::new()).collect();
    for dot in dots(grid) {
        let owns = reach(lattice, dot, &is_taken, spec);
        let cells: Vec<Cell> = owns.keys().copied().collect();
        let mut edges = Vec::new();
        let mut saying = spec
            .say(format_args!("The galaxy of {} is connected, symmetric and walled in", Spot::Between(dot[0], dot[1])))
            .named("galaxy");
        for (node, (&cell, &own)) in owns.iter().enumerate() {
            owners[lattice.node(cell)].push(own);
            for other in lattice.neighbours(cell) {
                let wall = lattice.wall(cell, other);
                let owns_other = owns.get(&other).copied().unwrap_or(Lit::FALSE);
                saying.clause([!own, owns_other, wall]);
                if let Ok(other_node) = cells[..node].binary_search(&other) {
                    saying.clause([!own, !owns_other, !wall]);
                    edges.push((other_node, node, Lit::TRUE));
                }
            }
        }
        // The cells that the dot touches are connected as they are.
        if owns.values().any(|&own| own != Lit::TRUE) {
            saying.that(connected(Graph::new(owns.into_values(), edges)));
        }
    }
    for (cell, owners) in lattice.cells().zip(owners) {
        spec.say(format_args!("{cell} lies in just one galaxy")).named("cell").count(owners, &[1]);
    }
}

fn restate(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let regions = walls::regions(lattice).one_each(dots(grid).map(|[first, _]| lattice.node(first)));
    spec.say("Each region holds one dot").named("dot").that(regions);
}

/// Each cell that is still free when its turn comes starts a galaxy, which grows two cells at a time.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let mut builder = sample.builder();
    let mut is_taken = vec![false; sample.rolls.len()];
    for seed in sample.shuffled_cells() {
        let ends =
            [(0, 0), (0, 1), (1, 0), (1, 1), (0, -1), (-1, 0)].into_iter().filter_map(|step| lattice.step(seed, step));
        let dots = ends.map(|other| [seed.min(other), seed.max(other)]);
        let free: Vec<[Cell; 2]> =
            dots.filter(|&dot| touched(dot).iter().all(|&it| !is_taken[lattice.node(it)])).collect();
        // A dot on the cell itself comes first, and is the last resort where the galaxy could not grow.
        let is_hemmed_in = lattice.neighbours(seed).filter(|&other| !is_taken[lattice.node(other)]).count() < 3;
        let Some(dot) = sample.pick(seed, 0, &free[usize::from(is_hemmed_in && free.len() > 1)..]) else { continue };
        builder = builder.mark(Spot::Between(dot[0], dot[1]), &[]);
        let mut cells = touched(dot).to_vec();
        cells.iter().for_each(|&cell| is_taken[lattice.node(cell)] = true);
        for _ in 0..=sample.roll(seed, 1) % 6 {
            let beside =
                cells.iter().flat_map(|&cell| lattice.neighbours(cell)).filter(|&it| !is_taken[lattice.node(it)]);
            let pairs = beside.filter_map(|cell| Some([cell, free_image(lattice, dot, cell, &is_taken)?]));
            let Some(pair) = pairs.max_by_key(|&[cell, _]| sample.roll(cell, 2)) else { break };
            pair.iter().for_each(|&cell| is_taken[lattice.node(cell)] = true);
            cells.extend(pair);
        }
    }
    Ok(builder)
}
