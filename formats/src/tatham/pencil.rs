//! Tatham's games that are played on a plain rectangle.

use super::encodings::{require_count, run_length};
use crate::error::{Fault, Parsed, quote};
use crate::shapes::{all_cells, dot_at};
use crate::text::{Scanner, characters, number};
use crate::values::require_size;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Family, Grid, GridBuilder, Side, Spot, Value, limits};
use nom::bytes::complete::take_while;
use nom::character::complete::{anychar, char, one_of, satisfy, u16, usize};
use nom::combinator::{map_opt, opt, recognize};
use nom::sequence::{preceded, terminated};

pub(super) struct Game {
    /// As a saved game has it.
    pub(super) title: &'static str,
    /// The name of its web page.
    page: &'static str,
    pub(super) family: Family,
    /// The letters of the options that only steer generation, besides the difficulty.
    harmless: &'static str,
    encoding: Encoding,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// Whole numbers, with `_` between two that touch. A letter skips cells.
    Numbers,
    /// One character for each given. A lower-case letter skips cells.
    Characters(fn(char) -> Option<Value>),
    /// A digit or a letter for every cell.
    Full,
    /// A digit for each numbered point. A letter skips points.
    Points,
    /// The lists of the columns and then of the rows, with `/` between them and `.` within them.
    Lists,
    /// The gap before each tree, then the counts of the columns and of the rows.
    Trees,
    /// The gap before each dot, in half cells.
    Dots,
}

const fn game(
    title: &'static str,
    page: &'static str,
    family: Family,
    harmless: &'static str,
    encoding: Encoding,
) -> Game {
    Game { title, page, family, harmless, encoding }
}

pub(super) static GAMES: [Game; 11] = [
    game("Bridges", "bridges", Family::Hashi, "ie", Encoding::Characters(digit)),
    game("Filling", "filling", Family::Fillomino, "", Encoding::Characters(digit)),
    game("Galaxies", "galaxies", Family::Galaxies, "", Encoding::Dots),
    game("Light Up", "lightup", Family::Akari, "bsr", Encoding::Characters(wall)),
    game("Pattern", "pattern", Family::Nonogram, "", Encoding::Lists),
    game("Pearl", "pearl", Family::Masyu, "n", Encoding::Characters(circle)),
    game("Range", "range", Family::Kurodoko, "", Encoding::Numbers),
    game("Rectangles", "rect", Family::Shikaku, "ea", Encoding::Numbers),
    game("Singles", "singles", Family::Hitori, "", Encoding::Full),
    game("Slant", "slant", Family::Slant, "", Encoding::Points),
    game("Tents", "tents", Family::Tents, "", Encoding::Trees),
];

/// The one option that states a rule which is supported: at most two bridges between two islands.
const TWO_BRIDGES: &str = "m2";

fn digit(symbol: char) -> Option<Value> {
    symbol.to_digit(10).map(|digit| digit as Value)
}

fn wall(symbol: char) -> Option<Value> {
    if symbol == 'B' { Some(Givens::HIDDEN) } else { digit(symbol) }
}

fn circle(symbol: char) -> Option<Value> {
    "WB".find(symbol).map(|index| index as Value + 1)
}

/// The digits, then the lower-case letters from 10, then the capitals from 36.
fn base_62(symbol: char) -> Option<Value> {
    symbol.to_digit(36).map(|value| value as Value + if symbol.is_ascii_uppercase() { 26 } else { 0 })
}

pub(super) fn named(name: &str) -> Option<&'static Game> {
    GAMES.iter().find(|game| [game.title, game.page].iter().any(|known| known.eq_ignore_ascii_case(name)))
}

impl Game {
    pub(super) fn read(&self, params: &str, text: &str) -> Parsed<GridBuilder> {
        let [rows, columns] = self.size(params)?;
        let builder = Grid::builder(self.family, rows, columns);
        let given = |builder: GridBuilder, (cell, value)| builder.given(cell, value);
        let givens = |found: Vec<(Cell, Value)>| found.into_iter().fold(builder.clone(), given);
        let symbol = |value_of| move |scanner: &mut Scanner| scanner.accept(map_opt(anychar, value_of));
        Ok(match self.encoding {
            Encoding::Numbers => {
                givens(sparse(rows, columns, text, |scanner| scanner.accept(terminated(u16, opt(char('_')))))?)
            }
            Encoding::Characters(value_of) => givens(sparse(rows, columns, text, symbol(value_of))?),
            Encoding::Full => givens(sparse(rows, columns, text, symbol(base_62))?),
            Encoding::Points => {
                let points = sparse(rows + 1, columns + 1, text, symbol(digit))?;
                points.into_iter().fold(builder, |builder, (point, number)| builder.mark(Spot::Point(point), &[number]))
            }
            Encoding::Lists => {
                if let Some((_, cells)) = text.split_once(',') {
                    return Err(Fault::unsupported(cells, "cells that are given beside the lists are not supported"));
                }
                with_lines(builder, rows, columns, text, '/')?
            }
            Encoding::Trees => {
                let (trees, counts) = text.split_once(',').unwrap_or((text, &text[text.len()..]));
                let trees = trees_of(rows * columns, trees)?;
                let trees = trees.into_iter().map(|index| (Cell::new(index / columns, index % columns), 1));
                with_lines(givens(trees.collect()), rows, columns, counts, ',')?
            }
            Encoding::Dots => {
                dots(rows, columns, text)?.into_iter().fold(builder, |builder, dot| builder.mark(dot, &[]))
            }
        })
    }

    /// Whether the game's own generator could have written an ID. Several games share each encoding.
    pub(super) fn is_like_its_own(&self, params: &str, grid: &Grid) -> bool {
        let cells = grid.rows() * grid.columns();
        let opposite = |cell: Cell| {
            Cell::new(grid.rows() - 1 - usize::from(cell.row), grid.columns() - 1 - usize::from(cell.column))
        };
        if self.family == Family::Hashi {
            params.contains(TWO_BRIDGES)
        } else if self.family == Family::Shikaku {
            grid.printed_cells().map(|(_, area)| usize::from(area)).sum::<usize>() == cells
        } else if self.family == Family::Kurodoko {
            grid.printed_cells().all(|(cell, _)| grid.given(opposite(cell)).is_some())
        } else {
            matches!(self.encoding, Encoding::Full) || grid.printed_cells().count() < cells
        }
    }

    /// The rows and the columns. The options after them must leave the rules as they are.
    fn size(&self, params: &str) -> Parsed<[usize; 2]> {
        let mut scanner = Scanner::new(params);
        let (columns, rows) = scanner.expect("a size", (usize, opt(preceded(char('x'), usize))))?;
        while !scanner.is_done() {
            let amount = || take_while(|ch: char| ch.is_ascii_digit() || ch == '.');
            if scanner.accept((char('d'), anychar)).is_some()
                || scanner.accept((one_of(self.harmless), amount())).is_some()
            {
                continue;
            }
            let option = scanner.expect("an option", recognize((anychar, amount())))?;
            let meaning = match option {
                _ if self.family != Family::Hashi => "",
                TWO_BRIDGES => continue,
                "L" => " (bridges that form no loop)",
                _ if option.starts_with('m') => " (a limit other than two on the bridges between two islands)",
                _ => "",
            };
            return Err(Fault::unsupported(option, format!("the option {}{meaning} is not supported", quote(option))));
        }
        Ok([require_size(rows.unwrap_or(columns), limits::SIDE, params)?, require_size(columns, limits::SIDE, params)?])
    }
}

/// The values of a rectangle, in reading order. A lower-case letter that is no value skips places.
fn sparse(
    rows: usize,
    columns: usize,
    text: &str,
    value: impl Fn(&mut Scanner) -> Option<Value>,
) -> Parsed<Vec<(Cell, Value)>> {
    let mut scanner = Scanner::new(text);
    let mut places = Vec::new();
    while !scanner.is_done() && places.len() <= rows * columns {
        if let Some(value) = value(&mut scanner) {
            places.push(Some(value));
        } else {
            let letter = scanner.expect("a clue or a letter from a to z", satisfy(|ch| ch.is_ascii_lowercase()))?;
            places.resize(places.len() + run_length(letter), None);
        }
    }
    require_count(places.len(), rows * columns, text)?;
    Ok(all_cells(rows, columns).zip(places).filter_map(|(cell, value)| Some((cell, value?))).collect())
}

/// Adds the marks of the columns and then of the rows. The numbers of one mark have `.` between them.
fn with_lines(
    mut builder: GridBuilder,
    rows: usize,
    columns: usize,
    text: &str,
    separator: char,
) -> Parsed<GridBuilder> {
    let found = text.split(separator).count();
    if found != rows + columns {
        let message = format!("expected clues for {columns} columns and {rows} rows, found {found} in all");
        return Err(Fault::new(text, message));
    }
    let beside = |side, lines: usize| (0..lines as u16).map(move |line| Spot::Outside(side, line));
    for (spot, field) in beside(Side::Top, columns).chain(beside(Side::Left, rows)).zip(text.split(separator)) {
        let numbers = field.split_terminator('.').map(|token| number(token, "a number"));
        builder = builder.mark(spot, &numbers.collect::<Parsed<Vec<Value>>>()?);
    }
    Ok(builder)
}

/// `z` skips this many places, and has nothing after it.
const LONG_GAP: usize = 25;

/// The places of the trees. `_` is a gap of none and `a` of one, and a last tree stands just beyond the grid.
fn trees_of(cells: usize, text: &str) -> Parsed<Vec<usize>> {
    let mut trees = Vec::new();
    let mut next = 0;
    for token in characters(text) {
        next += match token.as_bytes()[0] {
            b'_' => 0,
            letter @ b'a'..=b'z' => run_length(letter.into()).min(LONG_GAP),
            _ => return Err(Fault::expected("`_` or a letter from a to z", token)),
        };
        if token != "z" {
            trees.push(next);
            next += 1;
        }
    }
    require_count(trees.pop().unwrap_or(0), cells, text).map(|()| trees)
}

/// `a` is a gap of none before a white dot, and `A` before a black one. The gap after the last dot is left out.
fn dots(rows: usize, columns: usize, text: &str) -> Parsed<Vec<Spot>> {
    let mut places = all_cells(2 * rows - 1, 2 * columns - 1);
    let mut dots = Vec::new();
    for token in characters(text) {
        match token.as_bytes()[0] {
            b'z' => drop(places.nth(LONG_GAP - 1)),
            letter @ (b'a'..=b'y' | b'A'..=b'Y') => {
                let place = places.nth(run_length(letter.to_ascii_lowercase().into()) - 1);
                dots.push(dot_at(place.ok_or_else(|| Fault::new(token, "this dot lies beyond the grid"))?));
            }
            _ => return Err(Fault::expected("a letter", token)),
        }
    }
    Ok(dots)
}
