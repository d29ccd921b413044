//! A puzzle as a list of the things that its setter wrote, so that some can be left out.

use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value};
use std::fmt;

/// One thing that a setter wrote into a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A number in a cell.
    Given(Cell, Value),
    /// A colour in a cell, by name.
    Colour(Cell, String),
    /// A rule, with its index in [`Grid::clues`].
    Rule(usize, Clue),
}

impl fmt::Display for Part {
    /// Such as `given 5 at r1c2`, or `rule 3: cage 10 at r1c1 r1c2`, where rules count from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(cell, value) => write!(f, "given {value} at {cell}"),
            Self::Colour(cell, name) => write!(f, "colour {name} at {cell}"),
            Self::Rule(index, clue) => write!(f, "rule {}: {clue}", index + 1),
        }
    }
}

impl Part {
    /// The givens, the colours, then the rules. Of a Kakuro's run only the sum is a part.
    pub(crate) fn all(grid: &Grid) -> Vec<Self> {
        let givens = grid.cells().filter_map(|cell| Some(Self::Given(cell, grid.given(cell)?)));
        let colours = grid.cells().filter_map(|cell| Self::colour(grid, cell, grid.given_colour(cell)?));
        let rules = grid.clues().iter().cloned().enumerate();
        let rules = rules.filter(|(_, clue)| !(clue.kind == ClueKind::Cage(None) && is_run(grid, clue)));
        givens.chain(colours).chain(rules.map(|(index, clue)| Self::Rule(index, clue))).collect()
    }

    pub(crate) fn colour(grid: &Grid, cell: Cell, colour: Value) -> Option<Self> {
        Some(Self::Colour(cell, grid.colours().get(usize::from(colour).checked_sub(1)?)?.clone()))
    }

    /// Writes a given or a colour into a copy of `grid`.
    pub(crate) fn write(&self, grid: &Grid, builder: GridBuilder) -> GridBuilder {
        match self {
            Self::Given(cell, value) => builder.given(*cell, *value),
            Self::Colour(cell, name) => {
                let colour = grid.colours().iter().zip(1..).find(|(known, _)| *known == name);
                builder.given_colour(*cell, colour.map(|(_, number)| number))
            }
            Self::Rule(..) => builder,
        }
    }
}

/// What becomes of a pair of cells whose dot, X or V is left out, under a negative rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unmarked {
    /// The rule now applies to it, as it would on paper.
    Constrained,
    /// It stays exempt, so that fewer parts never mean fewer solutions.
    Exempt,
}

/// The puzzle with only these parts.
pub(crate) fn only<'a>(grid: &Grid, parts: impl IntoIterator<Item = &'a Part>, unmarked: Unmarked) -> Option<Grid> {
    let mut builder = grid.to_builder().without_clues().givens(&vec![0; grid.rows() * grid.columns()]);
    if !grid.colours().is_empty() {
        builder = grid.cells().fold(builder, |builder, cell| builder.given_colour(cell, None));
    }
    let mut is_kept = vec![false; grid.clues().len()];
    for part in parts {
        match part {
            Part::Rule(index, _) => is_kept[*index] = true,
            _ => builder = part.write(grid, builder),
        }
    }
    let dropped = || grid.clues().iter().zip(&is_kept).filter(|(_, kept)| !**kept).map(|(clue, _)| clue);
    for (clue, &kept) in grid.clues().iter().zip(&is_kept) {
        if kept {
            let mut clue = clue.clone();
            if unmarked == Unmarked::Exempt {
                exempt(&mut clue, &|negative| marked_cells(dropped(), negative));
            }
            builder = builder.clue(clue);
        } else if is_run(grid, clue) {
            builder = builder.clue(Clue::new(ClueKind::Cage(None), clue.cells.iter().copied()));
        }
    }
    builder.build().ok()
}

fn exempt(clue: &mut Clue, marked: &dyn Fn(&ClueKind) -> Vec<Cell>) {
    match &mut clue.kind {
        ClueKind::Not(part) => exempt(part, marked),
        ClueKind::AllOf(parts) | ClueKind::AnyOf(parts) | ClueKind::Exactly(_, parts) => {
            parts.iter_mut().for_each(|part| exempt(part, marked));
        }
        kind if is_negative(kind) => clue.cells.extend(marked(kind)),
        _ => {}
    }
}

fn is_negative(kind: &ClueKind) -> bool {
    matches!(kind, ClueKind::NegativeWhiteDot(_) | ClueKind::NegativeBlackDot(_) | ClueKind::NegativeXv)
}

pub(crate) fn has_negative_rule(clues: &[Clue]) -> bool {
    clues.iter().any(|clue| is_negative(&clue.kind) || has_negative_rule(clue.parts()))
}

/// The cells, two by two, that these clues exempt from a negative rule.
pub(crate) fn marked_cells<'a>(clues: impl IntoIterator<Item = &'a Clue>, negative: &ClueKind) -> Vec<Cell> {
    let cells_of = |clue: &Clue| match clue.kind {
        ClueKind::Xv(_) if *negative == ClueKind::NegativeXv => clue.cells.clone(),
        ClueKind::WhiteDot(_) | ClueKind::BlackDot(_) if *negative != ClueKind::NegativeXv => clue.cells.clone(),
        _ => marked_cells(clue.parts(), negative),
    };
    clues.into_iter().flat_map(cells_of).collect()
}

/// Whether a clue is a whole line of a Kakuro's white cells.
fn is_run(grid: &Grid, clue: &Clue) -> bool {
    let is_cage = grid.family() == Family::Kakuro && matches!(clue.kind, ClueKind::Cage(_));
    let Some(&first) = clue.cells.iter().min().filter(|_| is_cage) else { return false };
    [(0, 1), (1, 0)].into_iter().any(|(down, right)| {
        let step = |from: &Cell, sign: i16| from.offset(sign * down, sign * right).filter(|&to| grid.contains(to));
        let line: Vec<Cell> = std::iter::successors(Some(first), |from| step(from, 1)).collect();
        step(&first, -1).is_none()
            && line.len() == clue.cells.len()
            && line.iter().all(|cell| clue.cells.contains(cell))
    })
}
