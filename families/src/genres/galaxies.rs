//! Spiral Galaxies: regions that are symmetric about their dots.

use super::walls;
use crate::genre::{Body, Genre, Givens, Link, Marks};
use crate::{Cell, Grid, Lattice, Layer, Spot};
use gridpuzzle_model::constraint::{clause, connected, count_in};
use gridpuzzle_model::{Graph, Lit, Role, Spec};
use std::collections::BTreeMap;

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
    link: Some(Link { names: &["tentaisho"], body: Body::Dots }),
    ..Genre::PLAIN
};

/// The first and the last of the cells that each dot touches.
fn dots(grid: &Grid) -> impl Iterator<Item = [Cell; 2]> {
    grid.marks().filter_map(|(spot, _)| if let Spot::Between(first, last) = spot { Some([first, last]) } else { None })
}

fn touched([first, last]: [Cell; 2]) -> [Cell; 4] {
    [first, Cell { row: first.row, ..last }, Cell { row: last.row, ..first }, last]
}

/// The cells that a galaxy can reach, each with the literal that says it does. A cell and its image share one.
fn reach(lattice: &Lattice, dot: [Cell; 2], is_taken: &[bool], spec: &mut Spec) -> BTreeMap<Cell, Lit> {
    let [first, last] = dot;
    let image = |cell: Cell| {
        let row = (first.row + last.row).checked_sub(cell.row)?;
        let column = (first.column + last.column).checked_sub(cell.column)?;
        Some(Cell { row, column }).filter(|&image| lattice.contains(image) && !is_taken[lattice.node(image)])
    };
    let mut owns = BTreeMap::from(touched(dot).map(|cell| (cell, Lit::TRUE)));
    let mut frontier = touched(dot).to_vec();
    while let Some(from) = frontier.pop() {
        for cell in lattice.neighbours(from).filter(|&cell| !is_taken[lattice.node(cell)]) {
            if let Some(image) = image(cell).filter(|_| !owns.contains_key(&cell)) {
                let label = format_args!("{cell} with {image} in the galaxy of {}", Spot::Between(first, last));
                let literal = spec.labelled(0..=1, Role::Determined, label).into();
                owns.extend([(cell, literal), (image, literal)]);
                frontier.push(cell);
            }
        }
    }
    owns
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut is_taken: Vec<bool> = lattice.cells().map(|_| false).collect();
    dots(grid).flat_map(touched).for_each(|cell| is_taken[lattice.node(cell)] = true);
    let mut owners: Vec<Vec<Lit>> = lattice.cells().map(|_| Vec::new()).collect();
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
                saying.that(clause([!own, owns_other, wall]));
                if let Ok(other_node) = cells[..node].binary_search(&other) {
                    saying.that(clause([!own, !owns_other, !wall]));
                    edges.push((other_node, node, Lit::TRUE));
                }
            }
        }
        saying.that(connected(Graph::new(owns.into_values(), edges)));
    }
    for (cell, owners) in lattice.cells().zip(owners) {
        spec.say(format_args!("{cell} lies in just one galaxy")).named("cell").that(count_in(owners, [1]));
    }
}

fn restate(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let regions = walls::regions(lattice).one_each(dots(grid).map(|[first, _]| lattice.node(first)));
    spec.say("Each region holds one dot").named("dot").that(regions);
}
