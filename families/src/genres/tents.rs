//! Tents: a tent beside each tree.

use super::{rings, shading};
use crate::genre::{Body, Genre, Givens, Link, Look, Marks};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Lattice, Layer, Spot, Value};
use gridpuzzle_model::constraint::clause;
use gridpuzzle_model::{Lit, Role, Spec};
use smallvec::SmallVec;
use std::borrow::Cow::{self, Borrowed};

static TREE: [Cow<str>; 1] = [Borrowed("tree")];

pub(super) static GENRE: Genre = Genre {
    name: "tents",
    aliases: &["tentsandtrees"],
    title: "Tents",
    rules: |_| {
        "Give each tree a tent of its own in a cell that shares a side with it. Tents do not touch, even at a \
         corner. A number counts the tents of its row or column."
            .to_owned()
    },
    givens: Givens::Symbols(Borrowed(&TREE)),
    givens_block: true,
    marks: Marks::Counts,
    answer: &[Layer::Shading],
    look: Look::Tents,
    state,
    mark: Some(mark),
    restate,
    link: Some(Link { names: &["tents"], body: Body::Trees }),
    recipe: Sampled::new(print, Finish::AsPrinted).recipe(10, 4..=25),
    ..Genre::PLAIN
};

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    shading::apart("Tents do not touch, even at a corner", lattice, spec);

    // Trees in a ring can pass their tents on, so the answer does not determine the pairs.
    let mut claims: Vec<SmallVec<[Lit; 4]>> = lattice.cells().map(|_| SmallVec::new()).collect();
    for (tree, _) in grid.printed_cells() {
        let mut own = SmallVec::<[Lit; 4]>::new();
        for cell in lattice.neighbours(tree) {
            let claim = spec.labelled(0..=1, Role::Auxiliary, format_args!("{cell} for the tree at {tree}")).into();
            claims[lattice.node(cell)].push(claim);
            own.push(claim);
        }
        spec.say(format_args!("The tree at {tree} has one tent of its own")).named("tree").count(own, &[1]);
    }
    for (cell, claims) in lattice.cells().zip(claims) {
        spec.say(format_args!("A tent at {cell} belongs to one tree beside it"))
            .named("tent")
            .count(claims.into_iter().chain([!lattice.shaded(cell)]), &[1]);
    }
}

fn restate(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    for (tree, _) in grid.printed_cells() {
        spec.say(format_args!("The tree at {tree} has a tent beside it"))
            .named("tree")
            .that(clause(lattice.neighbours(tree).map(|cell| lattice.shaded(cell))));
    }
}

fn mark(lattice: &Lattice, spot: Spot, numbers: &[Value], spec: &mut Spec) {
    let (Spot::Outside(side, line), &[tents]) = (spot, numbers) else { return };
    let name = if side.has_rows() { "row" } else { "column" };
    spec.say(format_args!("The number of tents in {name} {} is {tents}", line + 1))
        .named(name)
        .count(shading::shaded(lattice, &lattice.line_from(side, line).cells), &[tents.into()]);
}

/// Pitches a tent, with a tree beside it, wherever there is room.
fn print(sample: &Sample) -> Printed {
    let lattice = sample.lattice;
    let mut is_tent = vec![false; sample.rolls.len()];
    let mut is_tree = is_tent.clone();
    for cell in sample.shuffled_cells() {
        let mut around = rings::STEPS.into_iter().filter_map(|step| lattice.step(cell, step));
        if is_tree[lattice.node(cell)] || around.any(|other| is_tent[lattice.node(other)]) {
            continue;
        }
        let free: SmallVec<[Cell; 4]> =
            lattice.neighbours(cell).filter(|&other| !is_tree[lattice.node(other)]).collect();
        if let Some(tree) = sample.pick(cell, 0, &free) {
            is_tent[lattice.node(cell)] = true;
            is_tree[lattice.node(tree)] = true;
        }
    }
    let mut builder = sample.givens(|cell| is_tree[lattice.node(cell)].then_some(1));
    for spot in sample.blank.spots() {
        let Spot::Outside(side, line) = spot else { continue };
        let tents = lattice.line_from(side, line).cells.into_iter().filter(|&cell| is_tent[lattice.node(cell)]);
        builder = builder.mark(spot, &[tents.count() as Value]);
    }
    Ok(builder)
}
