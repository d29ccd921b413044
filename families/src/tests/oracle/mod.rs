//! Brute force from the rules as a puzzle book states them. It reads only what a grid prints, and has its own geometry.
//!
//! The rules of the pencil puzzles follow the answer checks of pzprjs, but for its refusal of a board on which nothing
//! has been shaded or bridged.

pub mod layers;
mod lines;
mod numbers;
mod objects;
mod regions;
mod shading;

use super::geometry::share_house;
use crate::{Cell, Family, Grid, Value};

/// A clue whose number is not shown.
pub const QUESTION: Value = Value::MAX;

/// Every solution, sorted.
pub fn solutions(grid: &Grid) -> Vec<Vec<Value>> {
    use Family::*;
    let mut all = match grid.family() {
        Sudoku
        | KillerSudoku
        | KenKen
        | Futoshiki
        | LatinSquare
        | DiagonalLatinSquare
        | PandiagonalLatinSquare
        | Towers => numbers::digits(grid, |a, b| share_house(grid, a, b)),
        RectangularSudoku | Freeform => layers::solutions(grid),
        Kakuro | Map => numbers::digits(grid, |_, _| false),
        ColouredSudoku => {
            let squares = numbers::digits(grid, |a, b| share_house(grid, a, b));
            squares.into_iter().flat_map(|digits| numbers::colourings(grid, digits)).collect()
        }
        Hidato | Numbrix => numbers::paths(grid),
        Suguru => numbers::sugurus(grid),
        RippleEffect => numbers::ripple_effects(grid),
        EasyAsAbc => numbers::easy_as_abcs(grid),
        Nonogram => shading::nonograms(grid),
        Nurikabe => shading::nurikabes(grid),
        Hitori => shading::hitoris(grid),
        Heyawake => shading::heyawakes(grid),
        Kurodoko => shading::kurodokos(grid),
        Lits => shading::litses(grid),
        Norinori => shading::norinoris(grid),
        Tapa => shading::tapas(grid),
        Cave => shading::caves(grid),
        YinYang => shading::yin_yangs(grid),
        Akari => objects::akaris(grid),
        StarBattle => objects::star_battles(grid),
        Tents => objects::tents(grid),
        Slant => objects::slants(grid),
        Slitherlink => lines::slitherlinks(grid),
        Masyu => lines::masyus(grid),
        Yajilin => lines::yajilins(grid),
        CountryRoad => lines::country_roads(grid),
        SimpleLoop => lines::simple_loops(grid),
        Hashi => lines::hashis(grid),
        Fillomino => regions::fillominoes(grid),
        Shikaku => regions::shikakus(grid),
        Galaxies => regions::galaxies(grid),
        Custom => panic!("only its author knows its rules"),
    };
    all.sort_unstable();
    all
}

/// Every list of `len` values that begins with `start`, and whose every longer prefix is acceptable.
fn extend(
    mut start: Vec<Value>,
    len: usize,
    values: &[Value],
    acceptable: impl Fn(&[Value]) -> bool,
) -> Vec<Vec<Value>> {
    type Acceptable<'a> = &'a dyn Fn(&[Value]) -> bool;
    fn descend(prefix: &mut Vec<Value>, len: usize, values: &[Value], ok: Acceptable, found: &mut Vec<Vec<Value>>) {
        if prefix.len() == len {
            return found.push(prefix.clone());
        }
        for &value in values {
            prefix.push(value);
            if ok(prefix) {
                descend(prefix, len, values, ok, found);
            }
            prefix.pop();
        }
    }
    let mut found = Vec::new();
    descend(&mut start, len, values, &acceptable, &mut found);
    found
}

/// Every set of the cells that passes `is_right`, and in which each cell `may_join` the earlier ones.
fn subsets(
    cells: &[Cell],
    may_join: impl Fn(&[Cell], Cell) -> bool,
    is_right: impl Fn(&[Cell]) -> bool,
) -> Vec<Vec<Cell>> {
    type MayJoin<'a> = &'a dyn Fn(&[Cell], Cell) -> bool;
    fn descend(set: &mut Vec<Cell>, later: &[Cell], may_join: MayJoin, visit: &mut dyn FnMut(&[Cell])) {
        visit(set);
        for (at, &cell) in later.iter().enumerate() {
            if may_join(set, cell) {
                set.push(cell);
                descend(set, &later[at + 1..], may_join, visit);
                set.pop();
            }
        }
    }
    let mut found = Vec::new();
    descend(&mut Vec::new(), cells, &may_join, &mut |set| found.extend(is_right(set).then(|| set.to_vec())));
    found
}

/// The [`subsets`] of some cells, each as a 1 for the cells that it has and a 0 for the others.
fn markings(
    cells: impl IntoIterator<Item = Cell>,
    may_join: impl Fn(&[Cell], Cell) -> bool,
    is_right: impl Fn(&[Cell]) -> bool,
) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = cells.into_iter().collect();
    let values = |set: Vec<Cell>| cells.iter().map(|cell| Value::from(set.contains(cell))).collect();
    subsets(&cells, may_join, is_right).into_iter().map(values).collect()
}

/// The cells in which something is printed.
fn givens(grid: &Grid) -> Vec<(Cell, Value)> {
    grid.cells().filter_map(|cell| Some((cell, grid.given(cell)?))).collect()
}

/// The cells in which nothing is printed.
fn blanks(grid: &Grid) -> Vec<Cell> {
    grid.cells().filter(|&cell| grid.given(cell).is_none()).collect()
}

/// Whether a clue allows a count.
fn says(clue: Value, count: usize) -> bool {
    clue == QUESTION || usize::from(clue) == count
}

/// How many cells the two have in common.
fn common(some: &[Cell], others: &[Cell]) -> usize {
    some.iter().filter(|cell| others.contains(cell)).count()
}
