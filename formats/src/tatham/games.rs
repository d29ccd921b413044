//! The parameters and descriptions of Solo, Keen, Unequal, Loopy and Towers.

use super::encodings::{self, number_grid};
use super::walls;
use crate::error::{Fault, Parsed, quote};
use crate::shapes::{box_shape, boxes, column, row};
use crate::text::{Scanner, number};
use crate::values::require_size;
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, limits};
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, anychar, char, digit1, one_of, u64, usize};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;

/// The flags among `known` that follow the size. Difficulty and symmetry only steer generation.
fn flags(mut params: Scanner, known: &str) -> Parsed<String> {
    let mut flags = String::new();
    while !params.is_done() {
        let symmetry = recognize((alt((tag("md"), tag("m"), tag("r"))), digit1));
        if params.accept(alt((symmetry, recognize((char('d'), anychar))))).is_none() {
            let unknown =
                Fault::unsupported(params.rest, format!("the option {} is not supported", quote(params.rest)));
            flags.push(params.accept(one_of(known)).ok_or(unknown)?);
        }
    }
    Ok(flags)
}

fn side_and_flags(params: &str, known: &str) -> Parsed<(usize, String)> {
    let mut scanner = Scanner::new(params);
    let side = require_size(scanner.expect("a size", usize)?, limits::SQUARE_SIDE, params)?;
    Ok((side, flags(scanner, known)?))
}

pub(super) fn solo(params: &str, description: &str) -> Parsed<GridBuilder> {
    let mut scanner = Scanner::new(params);
    let (height, width) = scanner.expect("a size", (usize, opt(preceded(char('x'), usize))))?;
    let flags = flags(scanner, "jxka")?;
    let (jigsaw, killer) = (flags.contains('j'), flags.contains('k'));
    let width = width.unwrap_or(if jigsaw { 1 } else { height });
    let side = require_size(height.saturating_mul(width), limits::SQUARE_SIDE, params)?;
    let wanted = 1 + usize::from(jigsaw) + 2 * usize::from(killer);
    let parts: Vec<_> = description.splitn(wanted, ',').collect();
    if parts.len() != wanted {
        return Err(Fault::new(description, format!("expected {wanted} parts between commas, found {}", parts.len())));
    }
    let family = if killer { Family::KillerSudoku } else { Family::Sudoku };
    let mut builder = Grid::builder(family, side, side).givens(&number_grid(side, parts[0])?);
    if jigsaw {
        builder = builder.regions(walls::groups(side, parts[1], walls::SOLO)?);
    } else if (height, width) != box_shape(side) {
        builder = builder.regions(boxes(height, width));
    }
    if flags.contains('x') {
        builder = builder.clue(ClueKind::Diagonal).clue(ClueKind::AntiDiagonal);
    }
    Ok(if killer { builder.clues(killer_cages(side, parts[wanted - 2], parts[wanted - 1])?) } else { builder })
}

fn killer_cages(side: usize, wall_list: &str, sum_grid: &str) -> Parsed<Vec<Clue>> {
    let sums = number_grid(side, sum_grid)?;
    let cage = |cells: Vec<Cell>| {
        let shown = cells.iter().map(|cell| sums[usize::from(cell.row) * side + usize::from(cell.column)]);
        match shown.filter(|&sum| sum > 0).collect::<Vec<_>>()[..] {
            [sum] => Ok(Clue::new(ClueKind::Cage(Some(sum.into())), cells)),
            _ => Err(Fault::new(sum_grid, format!("expected one sum in the cage at {}", cells[0]))),
        }
    };
    walls::groups(side, wall_list, walls::SOLO)?.into_iter().map(cage).collect()
}

pub(super) fn keen(params: &str, description: &str) -> Parsed<GridBuilder> {
    let (side, _) = side_and_flags(params, "m")?;
    let missing = || Fault::expected("a wall list, a comma and the clues", description);
    let (wall_list, clues) = description.split_once(',').ok_or_else(missing)?;
    let (mut builder, mut scanner) = (Grid::builder(Family::KenKen, side, side), Scanner::new(clues));
    for cells in walls::groups(side, wall_list, walls::KEEN)? {
        let kind = match scanner.expect(format_args!("the clue of the cage at {}", cells[0]), (one_of("amsd"), u64))? {
            ('a', target) => ClueKind::Sum(target),
            ('m', target) => ClueKind::Product(target),
            ('s', target) => ClueKind::Difference(target),
            (_, target) => ClueKind::Quotient(target),
        };
        builder = builder.clue(Clue::new(kind, cells));
    }
    scanner.finish("the end, as every cage has its clue").map(|()| builder)
}

pub(super) fn unequal(params: &str, description: &str) -> Parsed<GridBuilder> {
    let (side, flags) = side_and_flags(params, "a")?;
    encodings::unequal(side, flags.contains('a'), description)
}

pub(super) fn loopy(params: &str, description: &str) -> Parsed<GridBuilder> {
    let mut scanner = Scanner::new(params);
    let (columns, rows) = scanner.expect("a size", (usize, opt(preceded(char('x'), usize))))?;
    if let Some(tiling) = scanner.accept(recognize((char('t'), digit1))).filter(|&tiling| tiling != "t0") {
        return Err(Fault::unsupported(tiling, format!("the tiling {} is not supported; only t0 is", quote(tiling))));
    }
    scanner.accept((char('d'), alpha1));
    scanner.finish("`:`")?;
    encodings::loopy(rows.unwrap_or(columns), columns, description)
}

pub(super) fn towers(params: &str, description: &str) -> Parsed<GridBuilder> {
    let (side, _) = side_and_flags(params, "")?;
    let mut builder = Grid::builder(Family::Towers, side, side);
    let (clues, givens) = description.split_once(',').map_or((description, None), |(clues, rest)| (clues, Some(rest)));
    if let Some(givens) = givens {
        builder = builder.givens(&number_grid(side, givens)?);
    }
    let count = clues.split('/').count();
    if count != 4 * side {
        return Err(Fault::new(clues, format!("expected {} clues between slashes, found {count}", 4 * side)));
    }
    for (index, field) in clues.split('/').enumerate().filter(|(_, field)| !field.is_empty()) {
        let mut line = if index < 2 * side { column(side, index % side) } else { row(side, index % side) };
        if index / side % 2 == 1 {
            line.reverse();
        }
        builder = builder.clue(Clue::new(ClueKind::Skyscraper(number(field, "a number of towers")?), line));
    }
    Ok(builder)
}
