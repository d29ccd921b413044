//! Two kinds of cell that are each connected cannot cross. So no 2x2 block is a checkerboard, and unless one kind may
//! connect round the outside, each has one stretch of the rim.

use crate::Technique;
use crate::rules::Rules;
use crate::rules::stated::{Line, Quote, Stated, Tally};
use crate::words;
use gridpuzzle_families::{Cell, Lattice, Layer};
use gridpuzzle_model::{Automaton, Graph, GraphRule, Lit, Primitive, Statement};

/// A statement that the cells of one kind are connected by their sides.
struct Kind<'a> {
    statement: &'a Statement,
    /// Whether they may also connect round the outside of the grid.
    has_outside: bool,
}

fn kind<'a>(lattice: &Lattice, statements: &[&'a Statement], present: impl Fn(Cell) -> Lit) -> Option<Kind<'a>> {
    let cells: Vec<Cell> = lattice.cells().collect();
    let is_on_rim = |cell: Cell| {
        let is_last = usize::from(cell.row) + 1 == lattice.rows() || usize::from(cell.column) + 1 == lattice.columns();
        is_last || cell.row == 0 || cell.column == 0
    };
    let is_planar = |&(a, b, _): &(usize, usize, Lit)| match (cells.get(a.min(b)), cells.get(a.max(b))) {
        (Some(&a), Some(&b)) => lattice.neighbours(a).any(|other| other == b),
        (Some(&cell), None) => is_on_rim(cell),
        (None, _) => false,
    };
    let fits = |graph: &Graph| {
        (cells.len()..=cells.len() + 1).contains(&graph.nodes().len())
            && cells.iter().zip(graph.nodes()).all(|(&cell, &node)| node == present(cell))
            && graph.edges().iter().all(is_planar)
    };
    statements.iter().find_map(|&statement| match &statement.primitive {
        Primitive::Graph { graph, rule: GraphRule::Connected } if fits(graph) => {
            Some(Kind { statement, has_outside: graph.nodes().len() > cells.len() })
        }
        _ => None,
    })
}

pub(crate) fn add(stated: &Stated, statements: &[&Statement], rules: &mut Rules) -> Option<()> {
    let lattice = Some(stated.lattice).filter(|lattice| lattice.has(Layer::Shading))?;
    let shaded = kind(lattice, statements, |cell| lattice.shaded(cell))?;
    let unshaded = kind(lattice, statements, |cell| !lattice.shaded(cell))?;
    if shaded.has_outside && unshaded.has_outside {
        return None;
    }
    let second = words::uncapitalised(&stated.quote(unshaded.statement).text);
    let both = format!("{} and {second}", stated.quote(shaded.statement).text);
    let quote = Quote::derived(format!("{both}, which leaves no 2x2 block a checkerboard"));
    for block in lattice.blocks() {
        let [a, b, c, d] = block.map(|cell| lattice.shaded(cell));
        let tally = Tally::new(quote.clone(), stated.literals(&[a, !b, !c, d])?, vec![1, 2, 3]);
        rules.push(Box::new(tally.under(Technique::NoCrossing)));
    }
    let is_whole = lattice.cells().count() == lattice.rows() * lattice.columns();
    if shaded.has_outside || unshaded.has_outside || !is_whole || lattice.blocks().next().is_none() {
        return None;
    }
    let quote = Quote::derived(format!("{both}, which leaves each kind one stretch of the rim"));
    let rim = rim(lattice).into_iter().map(|cell| lattice.number(cell).index()).collect();
    rules.push(Box::new(Line::new(stated.model, &quote, rim, &at_most_two_changes())?.under(Technique::NoCrossing)));
    Some(())
}

/// The cells along the edge of the grid, clockwise.
fn rim(lattice: &Lattice) -> Vec<Cell> {
    let mut rim = vec![Cell::new(0, 0)];
    for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        rim.extend(lattice.ray(rim[rim.len() - 1], step));
    }
    rim.pop();
    rim
}

/// After the start, a state is the number of changes so far and the last value.
fn at_most_two_changes() -> Automaton {
    let state = |changes: u32, value: u32| 1 + 2 * changes + value;
    let mut transitions = Vec::new();
    for (value, read) in [(0, 0..=0), (1, 1..=1)] {
        transitions.push((0, read.clone(), state(0, value)));
        transitions.extend((0..=2).map(|changes| (state(changes, value), read.clone(), state(changes, value))));
        transitions.extend((0..2).map(|changes| (state(changes, 1 - value), read.clone(), state(changes + 1, value))));
    }
    Automaton::new(transitions, 1..=state(2, 1))
}
