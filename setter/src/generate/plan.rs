//! A request that has been checked, with all that its puzzles share.

use super::judge::Judge;
use super::series::series;
use super::{GenerateError, Generated, Generator, Random, Symmetry, cages, kakuro, paths, slitherlink, squares};
use crate::deduce::{Houses, Place};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid};
use gridpuzzle_logic::Technique;
use rand::SeedableRng;
use smallvec::SmallVec;
use std::ops::RangeInclusive;

pub(super) type Places = SmallVec<[Place; 4]>;

pub(super) struct Plan<'a> {
    pub options: &'a Generator,
    /// The layout, or an empty grid. It lacks a jigsaw's regions, and a Kakuro's is only its playing area.
    pub blank: Grid,
    pub jigsaw: bool,
    pub houses: Option<Houses>,
    pub cells: Vec<Cell>,
    /// For each cell, where each motion of the symmetry takes it.
    pub images: Vec<Places>,
    /// For each cell, those that share a side or, in a Hidato, a corner.
    pub neighbours: Vec<Places>,
    /// Where the random numbers of the first puzzle start.
    series: u64,
}

macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if $condition {} else { return Err(GenerateError::Impossible(format!($($cause)+))) }
    };
}

/// The usual side, and those that can be asked for.
fn sides(family: Family) -> Option<(usize, RangeInclusive<usize>)> {
    Some(match family {
        Family::Sudoku | Family::KillerSudoku => (9, 4..=25),
        Family::KenKen => (6, 3..=16),
        Family::Futoshiki => (5, 3..=25),
        Family::Towers => (5, 3..=9),
        Family::LatinSquare => (7, 2..=25),
        Family::DiagonalLatinSquare => (7, 4..=25),
        Family::PandiagonalLatinSquare => (7, 5..=25),
        Family::Hidato | Family::Numbrix => (9, 2..=40),
        Family::Kakuro => (10, 4..=30),
        Family::Slitherlink => (10, 3..=60),
        _ => return None,
    })
}

fn empty_grid(options: &Generator) -> Result<Grid, GenerateError> {
    let family = options.family;
    let Some((usual, sides)) = sides(family) else {
        return Err(GenerateError::Impossible(format!("a {family} can only be generated for a layout")));
    };
    let (rows, columns) = options.size.unwrap_or((usual, usual));
    let (least, most) = (sides.start(), sides.end());
    require!(sides.contains(&rows) && sides.contains(&columns), "the side of a {family} must be {least} to {most}");
    require!(family.has_boxes() || !options.jigsaw, "a {family} has no regions to make a jigsaw of");
    require!(family.is_latin() || !options.diagonal, "a {family} has no diagonals");
    let has_square = family != Family::PandiagonalLatinSquare || rows % 2 != 0 && rows % 3 != 0;
    require!(has_square, "no pandiagonal Latin square has a side that 2 or 3 divides");
    let builder = match family {
        Family::Kakuro => Grid::builder(Family::Numbrix, rows - 1, columns - 1),
        _ => Grid::builder(family, rows, columns),
    };
    let diagonals = [ClueKind::Diagonal, ClueKind::AntiDiagonal].into_iter().filter(|_| options.diagonal);
    builder.clues(diagonals.map(Into::into)).build().map_err(|error| GenerateError::Impossible(error.to_string()))
}

fn layout(options: &Generator, layout: &Grid) -> Result<Grid, GenerateError> {
    let is_shaped = options.size.is_some() || options.jigsaw || options.diagonal;
    require!(!is_shaped, "a layout has its own size, regions and rules");
    require!(layout.family() != Family::Slitherlink, "a slitherlink cannot be generated for a layout");
    Ok(layout.clone())
}

fn symmetry(options: &Generator, blank: &Grid) -> Result<Symmetry, GenerateError> {
    let is_plain = matches!(options.family, Family::Sudoku | Family::LatinSquare | Family::Kakuro);
    let usual = if is_plain && options.layout.is_none() { Symmetry::Rotate180 } else { Symmetry::None };
    let symmetry = options.symmetry.unwrap_or(usual);
    require!(!symmetry.needs_square() || blank.rows() == blank.columns(), "{symmetry} symmetry needs a square grid");
    Ok(symmetry)
}

/// False if the puzzles have nothing that the technique could work on.
fn may_need(options: &Generator, technique: Technique) -> bool {
    use {Family::*, Technique::*};
    let (family, is_layout) = (options.family, options.layout.is_some());
    match technique {
        ForcingNet | NestedForcingNet => true,
        EdgeCount | LoopPoint | EarlyLoop | Corner | InsideOutside | LoopConnectivity => family == Slitherlink,
        _ if family == Slitherlink => false,
        HiddenSingle | NakedSingle => true,
        Reach | DeadEnd => family.is_path(),
        _ if family.is_path() => false,
        Inequality | InequalityChain => is_layout || family == Futoshiki,
        CageCombinations => is_layout || matches!(family, KillerSudoku | KenKen | Kakuro),
        RuleOf45 => is_layout || matches!(family, KillerSudoku | KenKen),
        Clue => is_layout || family == Towers,
        CluePointing => is_layout || matches!(family, KillerSudoku | KenKen | Kakuro | Towers),
        _ => true,
    }
}

impl<'a> Plan<'a> {
    pub fn new(options: &'a Generator) -> Result<Self, GenerateError> {
        let blank = options.layout.as_ref().map_or_else(|| empty_grid(options), |grid| layout(options, grid))?;
        if let Some(technique) = options.technique {
            require!(may_need(options, technique), "{technique} does not apply to a {}", options.family);
        }
        let (symmetry, cells) = (symmetry(options, &blank)?, blank.cells().collect::<Vec<_>>());
        let places = |group: &mut dyn Iterator<Item = Cell>| -> Places {
            group.filter_map(|cell| cells.binary_search(&cell).ok()).collect()
        };
        let images = |&cell: &Cell| places(&mut symmetry.images(cell, blank.rows(), blank.columns()).into_iter());
        let lacks_boxes = options.family.has_boxes() && options.layout.is_none() && blank.box_shape().0 == 1;
        Ok(Self {
            options,
            series: series(options, &blank, symmetry),
            jigsaw: options.jigsaw || lacks_boxes,
            houses: Houses::of(&blank).filter(|_| blank.family() != Family::ColouredSudoku),
            images: cells.iter().map(images).collect(),
            neighbours: cells.iter().map(|&cell| places(&mut blank.neighbours(cell))).collect(),
            cells,
            blank,
        })
    }

    pub fn puzzle(&self, index: u64) -> Result<Generated, GenerateError> {
        let random = &mut Random::seed_from_u64(self.series.wrapping_add(index));
        let judge = &mut Judge::new(self)?;
        loop {
            judge.begin_attempt()?;
            let attempt = match self.options.family {
                _ if self.options.layout.is_some() => squares::attempt,
                Family::KillerSudoku | Family::KenKen => cages::attempt,
                Family::Hidato | Family::Numbrix => paths::attempt,
                Family::Kakuro => kakuro::attempt,
                Family::Slitherlink => slitherlink::attempt,
                _ => squares::attempt,
            };
            if let Some(puzzle) = attempt(self, judge, random)? {
                return Ok(puzzle);
            }
        }
    }

    /// Whether the puzzles are plain 9x9 Sudokus, which the solver is quickest at.
    pub fn is_classic(&self) -> bool {
        self.options.family == Family::Sudoku && self.cells.len() == 81 && !self.jigsaw && self.blank.clues().is_empty()
    }

    /// The sets of cells that the symmetry maps onto each other.
    pub fn orbits(&self) -> impl Iterator<Item = Places> {
        let leading = self.images.iter().filter(|images| images.iter().min() == images.first());
        leading.cloned().map(|mut orbit| {
            orbit.sort_unstable();
            orbit.dedup();
            orbit
        })
    }

    /// Each two neighbours, once.
    pub fn borders(&self) -> impl Iterator<Item = [Place; 2]> {
        let all = self.neighbours.iter().enumerate().flat_map(|(a, others)| others.iter().map(move |&b| [a, b]));
        all.filter(|[a, b]| a < b)
    }

    /// The cells that can be reached from `start` through cells that belong.
    pub fn reach(&self, start: Place, belongs: impl Fn(Place) -> bool) -> Vec<Place> {
        let (mut reached, mut seen, mut next) = (vec![start], vec![false; self.cells.len()], 0);
        seen[start] = true;
        while let Some(&place) = reached.get(next) {
            next += 1;
            for &other in &self.neighbours[place] {
                if belongs(other) && !std::mem::replace(&mut seen[other], true) {
                    reached.push(other);
                }
            }
        }
        reached
    }
}
