//! A request that has been checked, with all that its puzzles share.

use super::judge::Judge;
use super::series::series;
use super::{GenerateError, Generated, Generator, Random, Symmetry};
use super::{cages, kakuro, lone_clues, paths, sampled, side_counts, squares};
use crate::deduce::{Houses, Place};
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::recipe::{Method, Recipe};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid, Key};
use gridpuzzle_logic::Technique;
use rand::SeedableRng;
use smallvec::SmallVec;

pub(super) type Places = SmallVec<[Place; 4]>;

pub(super) struct Plan<'a> {
    pub options: &'a Generator,
    /// The layout, or an empty grid. It lacks a jigsaw's regions, and a Kakuro's is only its playing area.
    pub blank: Grid,
    pub method: Method,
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

fn empty_grid(options: &Generator) -> Result<(Grid, Method), GenerateError> {
    let family = options.family;
    let Some(Recipe { method, usual_side, sides, .. }) = family.genre().recipe.clone() else {
        return Err(GenerateError::Impossible(format!("a {family} can only be generated for a layout")));
    };
    let (rows, columns) = options.size.unwrap_or((usual_side, usual_side));
    let (least, most) = (sides.start(), sides.end());
    require!(sides.contains(&rows) && sides.contains(&columns), "the side of a {family} must be {least} to {most}");
    require!(family.has_boxes() || !options.jigsaw, "a {family} has no regions to make a jigsaw of");
    require!(family.is_latin() || !options.diagonal, "a {family} has no diagonals");
    let has_square = family != Family::PandiagonalLatinSquare || rows % 2 != 0 && rows % 3 != 0;
    require!(has_square, "no pandiagonal Latin square has a side that 2 or 3 divides");
    let builder = match matches!(method, Method::Runs) {
        true => Grid::builder(Family::Numbrix, rows - 1, columns - 1),
        false => Grid::builder(family, rows, columns),
    };
    let builder =
        family.genre().parameter.into_iter().fold(builder, |builder, it| builder.parameter((it.for_side)(rows)));
    require!(family.genre().parameter.is_none() || rows == columns, "a {family} is made square");
    let diagonals = [ClueKind::Diagonal, ClueKind::AntiDiagonal].into_iter().filter(|_| options.diagonal);
    let blank = builder.clues(diagonals.map(Into::into)).build();
    Ok((blank.map_err(|error| GenerateError::Impossible(error.to_string()))?, method))
}

fn layout(options: &Generator, layout: &Grid) -> Result<(Grid, Method), GenerateError> {
    let family = layout.family();
    let is_shaped = options.size.is_some() || options.jigsaw || options.diagonal;
    require!(!is_shaped, "a layout has its own size, regions and rules");
    let is_sampled = family.genre().recipe.as_ref().is_some_and(|recipe| matches!(recipe.method, Method::Sampled(_)));
    let is_blank = layout.printed_cells().next().is_none() && layout.marks().next().is_none();
    // A recipe makes rooms of its own, which is right only where they are the clues.
    let keeps_rooms = layout.regions().len() > 1 && *layout.kind_of_givens() != Givens::None;
    if is_sampled && is_blank && !keeps_rooms {
        return empty_grid(&Generator { size: Some((layout.rows(), layout.columns())), ..options.clone() });
    }
    if layout.has_lone_clues() {
        return Ok((layout.clone(), Method::LoneClues));
    }
    require!(layout.givens_are_answers(), "the clues of a {family} act together, so none can be added to a layout's");
    let fills_cells = matches!(layout.keys().first(), Some(Key::Cell(_)));
    require!(fills_cells, "this puzzle has nothing to print: state a `clue` for each cell and value");
    Ok((layout.clone(), Method::Givens))
}

fn symmetry(options: &Generator, blank: &Grid, method: Method) -> Result<Symmetry, GenerateError> {
    let is_usual = options.family.genre().recipe.as_ref().is_some_and(|recipe| recipe.symmetric);
    let usual = if is_usual && options.layout.is_none() { Symmetry::Rotate180 } else { Symmetry::None };
    let symmetry = options.symmetry.unwrap_or(usual);
    require!(!symmetry.needs_square() || blank.rows() == blank.columns(), "{symmetry} symmetry needs a square grid");
    let can_lose_givens = !blank.genre().rooms && (blank.has_lone_clues() || blank.givens_are_answers());
    let has_no_pattern = matches!(method, Method::Sampled(_)) && !is_usual && !can_lose_givens;
    require!(!has_no_pattern || symmetry == Symmetry::None, "a {} is not made with symmetry", options.family);
    Ok(symmetry)
}

/// False if the puzzles have nothing that the technique could work on.
fn may_need(options: &Generator, blank: &Grid, method: Method, technique: Technique) -> bool {
    use {Method::*, Technique::*};
    let is_layout = options.layout.is_some();
    let is_path = options.family.is_path();
    let is_described = matches!(method, LoneClues | Sampled(_)) || blank.custom().is_some();
    let has_line = blank.keys().last().is_some_and(|key| key.is_segment());
    match technique {
        ForcingNet | NestedForcingNet => true,
        EdgeCount | LoopPoint | EarlyLoop | Corner | InsideOutside | LoopConnectivity => has_line,
        _ if matches!(method, SideCounts) => false,
        _ if is_described => true,
        HiddenSingle | NakedSingle => true,
        Reach | DeadEnd => is_path,
        _ if is_path => false,
        Inequality | InequalityChain => is_layout || matches!(method, Signs),
        CageCombinations => is_layout || matches!(method, SumCages | ArithmeticCages | Runs),
        RuleOf45 => is_layout || matches!(method, SumCages | ArithmeticCages),
        Clue => is_layout || matches!(method, Views),
        CluePointing => is_layout || matches!(method, SumCages | ArithmeticCages | Runs | Views),
        _ => true,
    }
}

impl<'a> Plan<'a> {
    pub fn new(options: &'a Generator) -> Result<Self, GenerateError> {
        let (blank, method) =
            options.layout.as_ref().map_or_else(|| empty_grid(options), |grid| layout(options, grid))?;
        if let Some(technique) = options.technique {
            require!(
                may_need(options, &blank, method, technique.technique()),
                "{technique} does not apply to a {}",
                options.family
            );
        }
        require!(options.shard.0 < options.shard.1, "the shard's index must be below the number of shards");
        if let Some(range) = &options.clues {
            let cells = blank.cells().count();
            require!(!range.is_empty() && *range.start() <= cells, "{cells} cells cannot hold that many givens");
        }
        let symmetry = symmetry(options, &blank, method)?;
        let cells: Vec<Cell> = blank.cells().collect();
        let places = |group: &mut dyn Iterator<Item = Cell>| -> Places {
            group.filter_map(|cell| cells.binary_search(&cell).ok()).collect()
        };
        let images = |&cell: &Cell| places(&mut symmetry.images(cell, blank.rows(), blank.columns()).into_iter());
        let lacks_boxes = options.family.has_boxes() && options.layout.is_none() && blank.box_shape().0 == 1;
        Ok(Self {
            options,
            method,
            series: series(options, &blank, symmetry),
            jigsaw: options.jigsaw || lacks_boxes,
            houses: Houses::of(&blank).filter(|_| blank.colours().is_empty()),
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
            let attempt = match self.method {
                Method::LoneClues => lone_clues::attempt(self, &self.blank, judge, random),
                Method::Sampled(method) => sampled::attempt(self, method, judge, random),
                Method::Givens | Method::Signs | Method::Views => squares::attempt(self, judge, random),
                Method::SumCages | Method::ArithmeticCages => cages::attempt(self, judge, random),
                Method::Runs => kakuro::attempt(self, judge, random),
                Method::Path => paths::attempt(self, judge, random),
                Method::SideCounts => side_counts::attempt(self, judge, random),
            };
            let attempt = match (attempt?, &self.options.clues) {
                (Some(puzzle), Some(range)) => super::clue_count::within(self, range, puzzle, judge, random)?,
                (attempt, _) => attempt,
            };
            if let Some(puzzle) = attempt {
                return Ok(puzzle);
            }
        }
    }

    /// Whether the puzzles are made from their description alone.
    pub fn is_described(&self) -> bool {
        matches!(self.method, Method::LoneClues | Method::Sampled(_))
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
