//! One line for all the puzzles that are the same up to their genre's symmetries, and random ones of those.

mod minlex;

use crate::{Family, Grid, Target, Value, write};
use gridpuzzle_families::Turn;
use gridpuzzle_families::genre::{Givens, Labels};
use minlex::{Boxes, LARGEST_SIDE, MOST_TIES, minlex};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::collections::BTreeMap;
use std::fmt;

/// What a puzzle shares with just those that a symmetry or a relabelling turns it into.
///
/// ```
/// use gridpuzzle::{Canonical, example, transformed};
///
/// let grid = example("t").unwrap();
/// assert_ne!(transformed(&grid, 7), grid);
/// assert_eq!(Canonical::of(&transformed(&grid, 7))?, Canonical::of(&grid)?);
/// # Ok::<(), gridpuzzle::TooSymmetric>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Canonical(String);

/// A large Sudoku or Latin square is so full that its canonical form would take too long to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooSymmetric;

impl fmt::Display for TooSymmetric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "more than the limit of {MOST_TIES} arrangements of this grid begin alike")
    }
}

impl std::error::Error for TooSymmetric {}

impl Canonical {
    /// That of a puzzle. Its title and its author do not count.
    pub fn of(grid: &Grid) -> Result<Self, TooSymmetric> {
        let Some(boxes) = plain_boxes(grid) else {
            let images = Turn::all().filter_map(|turn| grid.turned(turn)).flat_map(|it| least_labelled(&it));
            return Ok(Self(images.map(|image| json(&image)).min().unwrap_or_else(|| json(grid))));
        };
        let cells: Vec<u8> = grid.cells().map(|cell| grid.given(cell).unwrap_or(0) as u8).collect();
        let least = with_cells(grid, &minlex(&cells, boxes).ok_or(TooSymmetric)?);
        Ok(Self(write(&least, Target::Line).unwrap_or_else(|_| json(&least))))
    }

    /// That of a classic Sudoku, given as 81 digits with 0 for a blank. It builds no [`Grid`].
    #[doc(hidden)]
    pub fn of_classic(cells: &[u8; 81]) -> Self {
        let mut line = minlex(cells, Boxes { side: 9, height: 3, width: 3 }).unwrap_or_else(|| cells.to_vec());
        line.iter_mut().for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'0' + *cell });
        Self(String::from_utf8(line).expect("digits and dots are text"))
    }

    /// A puzzle that can be read back: a Sudoku's minlex line, and otherwise JSON.
    pub fn line(&self) -> &str {
        &self.0
    }

    /// The XXH3 hash of the line, in 128 bits. Different lines do not share one by chance.
    pub fn fingerprint(&self) -> u128 {
        twox_hash::XxHash3_128::oneshot(self.0.as_bytes())
    }

    /// The first 16 hexadecimal digits of the fingerprint.
    pub fn short_hash(&self) -> String {
        format!("{:016x}", self.fingerprint() >> 64)
    }
}

/// The same puzzle under a random symmetry and relabelling, which the seed chooses.
pub fn transformed(grid: &Grid, seed: u64) -> Grid {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let moved = match plain_boxes(grid) {
        Some(boxes) => rearranged(grid, boxes, random),
        None => Turn::all().filter_map(|turn| grid.turned(turn)).choose(random).unwrap_or_else(|| grid.clone()),
    };
    let labels = all_labels(&moved);
    let mut new = labels.clone();
    match moved.labels() {
        Labels::Interchangeable => new.shuffle(random),
        Labels::Reversible if random.random() => new.reverse(),
        Labels::Reversible | Labels::Fixed => {}
    }
    moved.relabelled(&labels.into_iter().zip(new).collect()).unwrap_or(moved)
}

fn json(grid: &Grid) -> String {
    write(grid, Target::Json).expect("JSON holds every puzzle")
}

/// The boxes of a Sudoku or a Latin square that has nothing but givens.
fn plain_boxes(grid: &Grid) -> Option<Boxes> {
    let side = grid.rows();
    let (height, width) = match grid.family() {
        Family::Sudoku => grid.box_shape(),
        Family::LatinSquare => (side, side),
        _ => return None,
    };
    let has_layout = grid.custom_regions().is_some() || grid.custom_digits().is_some() || !grid.grids().is_empty();
    let is_plain = grid.clues().is_empty() && !grid.is_layered() && grid.fog().is_none() && !has_layout;
    (is_plain && side <= LARGEST_SIDE).then_some(Boxes { side, height, width })
}

fn with_cells(grid: &Grid, cells: &[u8]) -> Grid {
    let givens: Vec<Value> = cells.iter().copied().map(Value::from).collect();
    Grid::builder(grid.family(), grid.rows(), grid.columns()).givens(&givens).build().expect("only givens have moved")
}

fn rearranged(grid: &Grid, Boxes { side, height, width }: Boxes, random: &mut Pcg64Mcg) -> Grid {
    let mut shuffled = |length: usize| -> Vec<usize> {
        let mut groups: Vec<Vec<usize>> =
            (0..side).step_by(length).map(|first| (first..first + length).collect()).collect();
        groups.shuffle(random);
        groups.iter_mut().for_each(|group| group.shuffle(random));
        groups.concat()
    };
    let (rows, columns) = (shuffled(height), shuffled(width));
    let transposes = height == width && random.random();
    let given = |at: usize| {
        let (row, column) = (rows[at / side], columns[at % side]);
        let cell = if transposes { crate::Cell::new(column, row) } else { crate::Cell::new(row, column) };
        grid.given(cell).unwrap_or(0) as u8
    };
    with_cells(grid, &(0..side * side).map(given).collect::<Vec<_>>())
}

/// The labels that may change places, in order.
fn all_labels(grid: &Grid) -> Vec<Value> {
    match &grid.genre().givens {
        _ if grid.labels() == Labels::Fixed => Vec::new(),
        _ if grid.has_digits() => grid.digits().iter().collect(),
        Givens::Symbols(names) => (1..=names.len() as Value).collect(),
        Givens::Answers => (1..=grid.max_value()).collect(),
        _ => (1..=grid.printed_labels().max().unwrap_or(0)).collect(),
    }
}

/// The labellings among which the least lies.
fn least_labelled(grid: &Grid) -> Vec<Grid> {
    let labels = all_labels(grid);
    let mut new = BTreeMap::new();
    match grid.labels() {
        Labels::Fixed => return vec![grid.clone()],
        Labels::Reversible => new.extend(labels.iter().copied().zip(labels.iter().rev().copied())),
        Labels::Interchangeable => {
            for label in grid.printed_labels() {
                let next = labels.get(new.len()).copied().unwrap_or(label);
                new.entry(label).or_insert(next);
            }
        }
    }
    let unchanged = (grid.labels() == Labels::Reversible).then(|| grid.clone());
    grid.relabelled(&new).into_iter().chain(unchanged).collect()
}
