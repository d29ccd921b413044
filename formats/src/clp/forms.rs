//! The CLIPS forms that hold a puzzle.

use super::kakuro;
use crate::error::{Fault, Parsed};
use crate::text::{Scanner, characters, is_digits, number};
use crate::values::{self, TOO_MANY_CELLS, require_size};
use crate::{ReadOptions, signs, tatham};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, limits};
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case, take_till};
use nom::character::complete::{char, multispace0};
use nom::combinator::recognize;
use nom::sequence::preceded;

/// The letters of a map's first four colours.
pub(super) const MAP_COLOURS: &str = "RBGY";

/// The most tokens in a form: a map with a border for each rule, each with its own list.
const MOST_TOKENS: usize = 3 * limits::RULES + 4;

/// Reads the form that the text begins with. `None` means a form that names a puzzle, or does something else.
pub(super) fn read(form: &str, banner: Family, options: &ReadOptions) -> Parsed<Option<GridBuilder>> {
    let tokens = tokens(form)?;
    let Some((name, arguments)) = tokens.split_first() else { return Ok(None) };
    let bare = |family| options.class.unwrap_or(family);
    let square = |family| values::square(arguments, form, bare(family), options);
    let (stated, builder) = match (name.to_ascii_lowercase().as_str(), arguments) {
        ("solve", [cells]) => return quoted_square(unquote(cells), bare(banner), options),
        ("solve-grid-as-list" | "solve-sudoku-list", _) => return square(banner).map(Some),
        ("solve-list", _) => return square(Family::LatinSquare).map(Some),
        ("solve-sukaku-list" | "solve-sukaku-grid", _) => return sukaku(arguments, form, options).map(Some),
        ("solve-tatham", [side, text]) => (Family::Futoshiki, tatham::unequal(size(side)?, false, unquote(text))?),
        ("solve-tatham", [rows, columns, text]) => {
            (tatham::LOOPY, tatham::loopy(size(rows)?, size(columns)?, unquote(text))?)
        }
        ("solve", [_, _, ..]) => solve(arguments, form)?,
        _ => return Ok(None),
    };
    Ok(Some(builder.family(options.refine(stated, form)?)))
}

/// The words and quoted strings up to the closing bracket, without comments and `(create$`.
fn tokens(form: &str) -> Parsed<Vec<&str>> {
    let (mut scanner, mut tokens, mut depth) = (Scanner::new(&form[1..]), Vec::new(), 1);
    while depth > 0 {
        let string = recognize((char('"'), take_till(|ch| ch == '"'), char('"')));
        let comment = recognize((char(';'), take_till(|ch| ch == '\n')));
        let word = is_not(" \t\n()\";/:");
        let token = alt((string, comment, tag_no_case("(create$"), tag(")"), tag("//"), tag("/"), tag(":"), word));
        match scanner.expect("a value or the closing `)` of the form", preceded(multispace0, token))? {
            ")" => depth -= 1,
            token if token.starts_with('(') => depth += 1,
            token if token.starts_with(';') => {}
            token => tokens.push(token),
        }
        if tokens.len() > MOST_TOKENS {
            return Err(Fault::new(form, format!("the form has more than {MOST_TOKENS} values")));
        }
    }
    Ok(tokens)
}

fn is_quoted(token: &str) -> bool {
    token.starts_with('"')
}

fn unquote(token: &str) -> &str {
    token.trim_matches('"').trim()
}

fn letters(token: &str) -> Vec<&str> {
    characters(unquote(token)).filter(|letter| !letter.trim().is_empty()).take(TOO_MANY_CELLS).collect()
}

fn size(token: &str) -> Parsed<usize> {
    require_size(number(token, "a size")?, limits::SIDE + 1, token)
}

fn require_cells(cells: &[&str], count: usize, form: &str) -> Parsed<()> {
    let place = cells.get(count).or(cells.last()).unwrap_or(&form);
    let message = || format!("expected {count} cells, found {}", cells.len());
    if cells.len() == count { Ok(()) } else { Err(Fault::new(place, message())) }
}

/// Cells in quotes, perhaps with a remark after them, or else the name of a puzzle.
fn quoted_square(text: &str, family: Family, options: &ReadOptions) -> Parsed<Option<GridBuilder>> {
    let mut cells = letters(text.split([';', ' ', '\t']).next().unwrap_or_default());
    let is_cell = |cell: &str| cell == "." || is_digits(cell);
    if values::side_of(cells.len()).is_none() || cells.len() < 16 {
        let spaced = values::split(text.split(';').next().unwrap_or_default(), options);
        cells = if spaced.iter().all(|cell| is_cell(cell)) { spaced } else { cells };
    }
    let is_name = 4 * cells.iter().filter(|cell| is_cell(cell)).count() <= cells.len();
    match values::square(&cells, text, family, options) {
        Err(_) if is_name || cells.len() < 16 => Ok(None),
        result => result.map(Some),
    }
}

fn sukaku(tokens: &[&str], form: &str, options: &ReadOptions) -> Parsed<GridBuilder> {
    let groups = tokens.iter().flat_map(|token| token.split(['!', '|']));
    let groups: Vec<_> = groups.filter(|group| group.contains(|ch: char| ch.is_ascii_alphanumeric())).collect();
    let side = require_size(values::require_side(groups.len(), form)?, limits::SYMBOLS, form)?;
    let sets: Vec<_> = groups.iter().map(|group| values::marks(group, side)).collect::<Parsed<_>>()?;
    Ok(values::marked_square(&sets, side, options.bare_family(), options))
}

/// The families that `solve` tells apart by its arguments.
fn solve(arguments: &[&str], form: &str) -> Parsed<(Family, GridBuilder)> {
    let plain = &ReadOptions::default();
    if let Some(family) = arguments[0].parse().ok().filter(|family: &Family| family.is_path()) {
        let [_, _model, side, _count, cells @ ..] = arguments else {
            return Err(Fault::expected("a model, a size, a count and the cells", form));
        };
        require_cells(cells, size(side)?.pow(2), form)?;
        return Ok((family, values::square(cells, form, family, plain)?));
    }
    match arguments {
        [side, rest @ ..] if rest.contains(&"//") => Ok((Family::Kakuro, kakuro::read(size(side)?, rest, form)?)),
        [side, givens, across, down] if is_quoted(givens) => {
            let (side, cells) = (size(side)?, values::split(unquote(givens), plain));
            require_cells(&cells, side * side, givens)?;
            signs::require_count(letters(across).len(), side * (side - 1), across)?;
            let clues = signs::read(&[letters(across), letters(down)].concat(), side, down)?;
            Ok((Family::Futoshiki, values::square(&cells, givens, Family::Futoshiki, plain)?.clues(clues)))
        }
        [colours, countries, givens, borders @ ..] if is_quoted(givens) => {
            Ok((Family::Map, map(colours, countries, givens, borders)?))
        }
        [rows, columns, clues @ ..] => {
            let (rows, columns) = (size(rows)?, size(columns)?);
            require_cells(clues, rows * columns, form)?;
            Ok((tatham::LOOPY, values::rectangle(clues, columns, form, tatham::LOOPY, plain)?))
        }
        _ => Err(Fault::expected("a puzzle", form)),
    }
}

fn map(colours: &str, countries: &str, givens: &str, borders: &[&str]) -> Parsed<GridBuilder> {
    let colours = require_size(number(colours, "the number of colours")?, limits::SYMBOLS, colours)?;
    let count = require_size(number(countries, "the number of countries")?, limits::COUNTRIES, countries)?;
    let mut builder = Grid::builder(Family::Map, 1, count).digits((1..=colours as Value).collect());
    let cells = letters(givens);
    require_cells(&cells, count, givens)?;
    for (index, cell) in cells.into_iter().enumerate().filter(|(_, cell)| !matches!(*cell, "." | "0")) {
        let colour = MAP_COLOURS.find(&cell.to_ascii_uppercase()).map(|at| at as Value + 1).or(cell.parse().ok());
        let colour = colour.ok_or_else(|| Fault::expected("`R`, `B`, `G`, `Y` or `.`", cell))?;
        builder = builder.given(Cell::new(0, index), colour);
    }
    let country = |token: &&str| match token.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(Cell::new(0, number - 1)),
        _ => Err(Fault::expected(format_args!("a country from 1 to {count}"), token)),
    };
    for list in borders.split(|token| *token == ":") {
        if let [first, others @ ..] = list.iter().map(country).collect::<Parsed<Vec<_>>>()?.as_slice() {
            builder = builder.clues(others.iter().map(|&other| Clue::new(ClueKind::AllDifferent, [*first, other])));
        }
    }
    Ok(builder)
}
