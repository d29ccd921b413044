//! A puzzle as a list of the things that its setter wrote, so that some can be left out.

use gridpuzzle_families::genre::{Givens, Shape};
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, GridBuilder, Key, Spot, Value};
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
    /// A given whose value is not what is printed, with what is: a circle, a `?` or a negative number.
    Symbol(Cell, Value, String),
    /// A sentence of a custom puzzle, with its index among all that the author wrote.
    Statement(usize, String),
    /// A mark outside the cells, with its numbers and how they are printed.
    Mark(Spot, Vec<Value>, String),
}

impl fmt::Display for Part {
    /// Such as `given 5 at r1c2`, or `rule 3: cage 10 at r1c1 r1c2`, where rules count from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(cell, value) => write!(f, "given {value} at {cell}"),
            Self::Colour(cell, name) => write!(f, "colour {name} at {cell}"),
            Self::Rule(index, clue) => write!(f, "rule {}: {clue}", index + 1),
            Self::Symbol(cell, _, name) => write!(f, "given {name} at {cell}"),
            Self::Statement(index, text) => write!(f, "statement {}: {text}", index + 1),
            Self::Mark(spot, _, name) => write!(f, "mark {name} at {spot}"),
        }
    }
}

impl Part {
    /// The givens, the colours, the marks, then the rules. Of a Kakuro's run only the sum is a part.
    pub(crate) fn all(grid: &Grid) -> Vec<Self> {
        let shown =
            grid.printed_cells().filter(|&(_, value)| has_spare_givens(grid) && Some(value) != hidden_form(grid));
        let givens = shown.filter_map(|(cell, value)| Self::printed(grid, Key::Cell(cell), value));
        let colours = grid.cells().filter_map(|cell| Self::printed(grid, Key::Colour(cell), grid.given_colour(cell)?));
        let rules = grid.clues().iter().cloned().enumerate();
        let rules = rules.filter(|(_, clue)| !(clue.kind == ClueKind::Cage(None) && is_run(grid, clue)));
        let marks =
            grid.marks().filter(|_| grid.genre().mark.is_some()).map(|(spot, numbers)| Self::mark(grid, spot, numbers));
        givens.chain(colours).chain(marks).chain(rules.map(|(index, clue)| Self::Rule(index, clue))).collect()
    }

    /// The indices of the sentences of a custom puzzle that hold whatever is printed.
    pub(crate) fn statement_indices(grid: &Grid) -> impl Iterator<Item = usize> {
        let sentences = grid.custom().map_or(&[][..], |custom| custom.spec.sentences());
        (0..sentences.len()).filter(|&index| sentences[index].clue.is_none())
    }

    /// Those sentences.
    pub(crate) fn statements(grid: &Grid) -> impl Iterator<Item = Self> {
        let statement = |index| Some(Self::Statement(index, grid.custom()?.spec.sentences()[index].text.clone()));
        Self::statement_indices(grid).filter_map(statement)
    }

    pub(crate) fn statement_index(&self) -> Option<usize> {
        if let Self::Statement(index, _) = *self { Some(index) } else { None }
    }

    pub(crate) fn mark(grid: &Grid, spot: Spot, numbers: &[Value]) -> Self {
        Self::Mark(spot, numbers.to_vec(), grid.mark_name(numbers))
    }

    /// The cell of a given.
    pub(crate) fn cell(&self) -> Option<Cell> {
        if let Self::Given(cell, _) | Self::Symbol(cell, ..) = *self { Some(cell) } else { None }
    }

    /// The given or the colour that has a value. Nothing is printed at a segment.
    pub(crate) fn printed(grid: &Grid, key: Key, value: Value) -> Option<Self> {
        match key {
            Key::Cell(cell) => {
                let name = grid.given_name(value);
                Some(if name.parse() == Ok(value) { Self::Given(cell, value) } else { Self::Symbol(cell, value, name) })
            }
            Key::Colour(cell) => {
                let name = grid.colours().get(usize::from(value).checked_sub(1)?)?;
                Some(Self::Colour(cell, name.clone()))
            }
            _ => None,
        }
    }

    /// Writes a given, a colour or a mark into a copy of `grid`.
    pub(crate) fn write(&self, grid: &Grid, builder: GridBuilder) -> GridBuilder {
        match self {
            Self::Given(cell, value) | Self::Symbol(cell, value, _) => builder.given(*cell, *value),
            Self::Colour(cell, name) => {
                let colour = grid.colours().iter().zip(1..).find(|(known, _)| *known == name);
                builder.given_colour(*cell, colour.map(|(_, number)| number))
            }
            Self::Mark(spot, numbers, _) => builder.mark(*spot, numbers),
            Self::Rule(..) | Self::Statement(..) => builder,
        }
    }
}

/// What stays of a given that is left out, if anything. Where clues act together, taking one away would change what
/// the others mean, so its number is only hidden.
pub(crate) fn hidden_form(grid: &Grid) -> Option<Value> {
    (grid.kind_of_givens().may_hide() && !grid.has_lone_clues()).then_some(Givens::HIDDEN)
}

/// False if the givens only shape the grid, as trees and black cells do.
pub(crate) fn has_spare_givens(grid: &Grid) -> bool {
    grid.givens_are_answers() || grid.has_lone_clues() || hidden_form(grid).is_some()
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
    let mut builder = grid.to_builder().without_clues();
    for (spot, _) in grid.marks().filter(|_| grid.genre().mark.is_some()) {
        builder = builder.without_mark(spot);
    }
    for (cell, _) in grid.printed_cells().filter(|_| has_spare_givens(grid)) {
        builder = match hidden_form(grid) {
            Some(hidden) => builder.given(cell, hidden),
            None => builder.blank(cell),
        };
    }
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
fn marked_cells<'a>(clues: impl IntoIterator<Item = &'a Clue>, negative: &ClueKind) -> Vec<Cell> {
    let cells_of = |clue: &Clue| match clue.kind {
        ClueKind::Xv(_) if *negative == ClueKind::NegativeXv => clue.cells.clone(),
        ClueKind::WhiteDot(_) | ClueKind::BlackDot(_) if *negative != ClueKind::NegativeXv => clue.cells.clone(),
        _ => marked_cells(clue.parts(), negative),
    };
    clues.into_iter().flat_map(cells_of).collect()
}

/// Whether a clue is a whole line of a Kakuro's white cells.
fn is_run(grid: &Grid, clue: &Clue) -> bool {
    let is_cage = grid.genre().shape == Shape::Runs && matches!(clue.kind, ClueKind::Cage(_));
    let Some(&first) = clue.cells.iter().min().filter(|_| is_cage) else { return false };
    [(0, 1), (1, 0)].into_iter().any(|(down, right)| {
        let step = |from: &Cell, sign: i16| from.offset(sign * down, sign * right).filter(|&to| grid.contains(to));
        let line: Vec<Cell> = std::iter::successors(Some(first), |from| step(from, 1)).collect();
        step(&first, -1).is_none()
            && line.len() == clue.cells.len()
            && line.iter().all(|cell| clue.cells.contains(cell))
    })
}
