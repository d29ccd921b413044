//! Whether a loop through the cells visits each one. A description can say such things with links alone, but a person
//! marks the cells, and far more follows from the marks.

use gridpuzzle_families::{Cell, Key, Lattice, Layer};
use gridpuzzle_model::constraint::{clause, count_in};
use gridpuzzle_model::{GraphRule, Lit, Primitive, Role, Spec, Statement};
use std::collections::{BTreeMap, BTreeSet};

type Links = BTreeSet<Key>;

/// If some clauses say that the loop visits one of some cells, adds a variable for each cell, and says again with those
/// what it can.
pub(crate) fn add(lattice: &Lattice, spec: &mut Spec) {
    let is_loop = |statement: &Statement| match &statement.primitive {
        Primitive::Graph { graph, rule: GraphRule::Cycle } => **graph == lattice.line_graph(),
        _ => false,
    };
    if lattice.layers() != [Layer::Links] || !spec.statements().iter().any(is_loop) {
        return;
    }
    let keys = lattice.keys();
    let links = |literals: &[Lit]| -> Option<Links> {
        let drawn = |&literal: &Lit| keys.get(literal.variable().filter(|&it| literal == it.into())?.index()).copied();
        literals.iter().map(drawn).collect()
    };
    let mut clauses = Vec::new();
    let mut totals = BTreeMap::new();
    for statement in spec.statements() {
        let Some(sentence) = spec.sentence(statement).map(|sentence| sentence.text.clone()) else { continue };
        match &statement.primitive {
            Primitive::Clause(literals) => {
                clauses.extend(links(literals).and_then(|it| cells_with(lattice, &it)).map(|cells| (cells, sentence)));
            }
            Primitive::Count { literals, allowed } if allowed.len() == 1 => {
                let distinct = links(literals).filter(|links| links.len() == literals.len());
                totals.extend(distinct.map(|links| (links, (allowed[0], sentence))));
            }
            _ => {}
        }
    }
    if clauses.is_empty() {
        return;
    }
    let mut visit = |cell| spec.one_of(&["off the loop", "on the loop"], Role::Determined, cell).into();
    let visits: BTreeMap<Cell, Lit> = lattice.cells().map(|cell| (cell, visit(cell))).collect();
    // A cell that is off the loop counts as two links.
    let in_and_out = |(&cell, &visit): (&Cell, &Lit)| count_in(lattice.links_at(cell).chain([!visit; 2]), [2]);
    spec.say("The loop enters and leaves each cell that it visits").each(visits.iter().map(in_and_out));
    for (cells, sentence) in clauses {
        spec.say(sentence).that(clause(cells.iter().map(|cell| visits[cell])));
    }
    for (inner, (count, sentence)) in &totals {
        let cells = ends(inner);
        let around = links_at(lattice, &cells);
        // A visited cell has two ends of links. An inner link brings two of those, and one that leaves brings one.
        if let Some((leaving, _)) = totals.get(&(&around - inner)).filter(|_| is_all_within(lattice, inner, &cells)) {
            spec.say(sentence).that(count_in(cells.iter().map(|cell| visits[cell]), [count + leaving / 2]));
        }
    }
}

fn ends(links: &Links) -> BTreeSet<Cell> {
    links.iter().filter_map(|link| link.linked()).flatten().collect()
}

fn links_at<'a>(lattice: &Lattice, cells: impl IntoIterator<Item = &'a Cell>) -> Links {
    let at = |&cell: &Cell| lattice.neighbours(cell).filter_map(move |other| Key::link(cell, other));
    cells.into_iter().flat_map(at).collect()
}

/// The cells that have just these links between them, if some do.
fn cells_with(lattice: &Lattice, links: &Links) -> Option<BTreeSet<Cell>> {
    let mut cells = ends(links);
    cells.retain(|cell| links_at(lattice, [cell]).is_subset(links));
    (!cells.is_empty() && links_at(lattice, &cells) == *links).then_some(cells)
}

/// Whether the links are all those that join two of the cells.
fn is_all_within(lattice: &Lattice, links: &Links, cells: &BTreeSet<Cell>) -> bool {
    let is_inner = |link: &Key| link.linked().is_some_and(|ends| ends.iter().all(|end| cells.contains(end)));
    links_at(lattice, cells).into_iter().filter(is_inner).eq(links.iter().copied())
}
