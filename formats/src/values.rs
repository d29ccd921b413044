//! Bare values: a square of cells, one character or one number each.

use crate::drawn::clues;
use crate::error::{Fault, Parsed};
use crate::text::{characters, is_digits};
use crate::{ReadOptions, holes};
use gridpuzzle_families::genre::{Givens, Marks, Shape};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, ValueSet, limits};
use std::collections::BTreeMap;

/// More cells than any grid has. Readers stop collecting here.
pub(crate) const TOO_MANY_CELLS: usize = (limits::SIDE + 1) * (limits::SIDE + 1) + 1;

/// The side of a square with this many cells.
pub(crate) fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|side| count > 0 && side * side == count)
}

/// As [`side_of`], with an error that points at `place`.
pub(crate) fn require_side(count: usize, place: &str) -> Parsed<usize> {
    if count >= TOO_MANY_CELLS {
        return Err(Fault::new(place, format!("there are more cells than the limit of {}", TOO_MANY_CELLS - 1)));
    }
    side_of(count).ok_or_else(|| {
        let below = count.isqrt();
        let side = if count > below * (below + 1) || below == 0 { below + 1 } else { below };
        let message = format!("expected a square grid, such as {} cells for {side}x{side}, found {count}", side * side);
        Fault::new(place.trim_start(), message)
    })
}

/// Refuses a size before anything is allocated for it.
pub(crate) fn require_size(size: usize, most: usize, place: &str) -> Parsed<usize> {
    let message = || format!("expected a size from 1 to the limit of {most}, found {size}");
    if (1..=most).contains(&size) { Ok(size) } else { Err(Fault::new(place, message())) }
}

/// The length that all the rows have, or the fault of the first that is unlike most.
pub(crate) fn require_rectangle(rows: &[Vec<&str>], place: &str) -> Parsed<usize> {
    let mut lengths: Vec<_> = rows.iter().map(Vec::len).collect();
    lengths.sort_unstable();
    let width = lengths.get(lengths.len() / 2).copied().filter(|&width| width > 0);
    let width = width.ok_or_else(|| Fault::expected("a grid", place))?;
    let Some(row) = rows.iter().find(|row| row.len() != width) else { return Ok(width) };
    Err(Fault::new(row.first().unwrap_or(&place), format!("expected {width} cells in this row, found {}", row.len())))
}

/// The numbers or words between white space and commas.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|ch: char| ch.is_whitespace() || ch == ',').filter(|token| !token.is_empty())
}

/// Splits text into cells: tokens if it is written that way, and otherwise characters.
pub(crate) fn split<'a>(text: &'a str, options: &ReadOptions) -> Vec<&'a str> {
    cells_of(tokens(text).take(TOO_MANY_CELLS).collect(), options)
}

/// The words themselves if each is one value, and otherwise their characters.
pub(crate) fn cells_of<'a>(words: Vec<&'a str>, options: &ReadOptions) -> Vec<&'a str> {
    let letters: Vec<_> = words.iter().flat_map(|word| characters(word)).take(TOO_MANY_CELLS).collect();
    let longest = if side_of(words.len()) >= Some(100) { 3 } else { 2 };
    let short = words.iter().all(|word| word.len() == 1 || word.len() <= longest && is_digits(word));
    let only_letters_fit = side_of(words.len()).is_none() && words.iter().all(|word| word.len() == 2);
    if options.space_separated || short && !only_letters_fit { words } else { letters }
}

/// The cell that the value at `index` fills.
pub(crate) fn cell_at(index: usize, side: usize, options: &ReadOptions) -> Cell {
    let (line, place) = (index / side, index % side);
    if options.column_wise { Cell::new(place, line) } else { Cell::new(line, place) }
}

/// The value of a number, or of a letter from `A` for 10.
pub(crate) fn symbol_value(token: &str) -> Option<Value> {
    match token.as_bytes() {
        [letter] => char::from(*letter).to_digit(36).map(|value| value as Value),
        _ => token.parse().ok().filter(|_| is_digits(token)),
    }
}

/// The value of a letter, from `A` for 1.
pub(crate) fn letter_value(token: &str) -> Option<Value> {
    symbol_value(token).filter(|_| !is_digits(token)).map(|value| value - 9)
}

/// The character for a value up to 35, or `.` for a blank.
pub(crate) fn symbol(value: Option<Value>) -> Option<char> {
    value.map_or(Some('.'), |value| char::from_digit(value.into(), 36).map(|ch| ch.to_ascii_uppercase()))
}

/// Whether the token marks an empty cell of a grid whose highest value is `highest`.
pub(crate) fn is_blank(token: &str, highest: usize) -> bool {
    matches!(token, "" | "." | "_" | "__" | "___" | "*" | "-" | "-1" | "?" | " ")
        || matches!(token, "x" | "X") && highest < 33
        || is_null(token)
}

/// Whether the token is a program's word for a missing value.
pub(crate) fn is_null(token: &str) -> bool {
    token.len() > 2 && ["null", "none", "nil", "nan", "np.nan"].iter().any(|word| word.eq_ignore_ascii_case(token))
}

/// How a grid writes its values.
#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    /// `1` to `9`, then `A` for 10; `0` is a blank.
    Usual,
    /// A 16x16 in `0` to `F`, which another blank beside the zeros gives away.
    Hexadecimal,
    /// `A` for 1, which letters beyond the usual ones give away.
    Letters,
}

impl Alphabet {
    fn of(cells: &[&str], side: usize) -> Self {
        let filled = || cells.iter().filter(|cell| !is_blank(cell, side));
        let highest = filled().filter_map(|cell| symbol_value(cell)).max().map_or(0, usize::from);
        let letter = |cell: &&str| cell.len() == 1 && cell.as_bytes()[0].is_ascii_alphabetic();
        if side == 16 && highest < 16 && cells.contains(&"0") && filled().count() < cells.len() {
            Self::Hexadecimal
        } else if side > 9 && highest > side && filled().all(letter) {
            Self::Letters
        } else {
            Self::Usual
        }
    }

    fn value(self, token: &str, highest: usize) -> Parsed<Option<Value>> {
        if is_blank(token, highest) {
            return Ok(None);
        }
        match symbol_value(token).map(|value| if self == Self::Letters { value - 9 } else { value }) {
            Some(0) if self == Self::Usual => Ok(None),
            Some(value) if usize::from(value) <= highest => Ok(Some(value)),
            _ => Err(Fault::expected(format_args!("a value from 1 to {highest} or a blank"), token)),
        }
    }
}

/// Among dots or zeros, an `x` or a dash is a typing error and no blank.
fn require_one_blank(cells: &[&str], side: usize) -> Parsed<()> {
    let rare = cells.iter().find(|cell| !matches!(**cell, "." | "" | " ") && is_blank(cell, side));
    match rare.filter(|cell| cells.contains(&".") || side != 16 && cells.contains(&"0") && !is_null(cell)) {
        Some(cell) => Err(Fault::expected(format_args!("a value from 1 to {side}, or a blank like the others"), cell)),
        None => Ok(()),
    }
}

/// A square grid from its cells.
pub(crate) fn square(cells: &[&str], place: &str, family: Family, options: &ReadOptions) -> Parsed<GridBuilder> {
    let side = require_side(cells.len(), place)?;
    if !family.is_latin() {
        return rectangle(cells, side, place, family, options);
    }
    require_one_blank(cells, side)?;
    let alphabet = Alphabet::of(cells, side);
    let mut builder = Grid::builder(family, side, side);
    if alphabet == Alphabet::Hexadecimal {
        builder = builder.digits((0..16).collect());
    }
    for (index, token) in cells.iter().enumerate() {
        if let Some(value) = alphabet.value(token, side)? {
            builder = builder.given(cell_at(index, side, options), value);
        }
    }
    Ok(builder)
}

/// A numbered path, or a grid of clues, from whole lines of `width` cells.
pub(crate) fn rectangle(
    cells: &[&str],
    width: usize,
    place: &str,
    family: Family,
    options: &ReadOptions,
) -> Parsed<GridBuilder> {
    let givens = &family.genre().givens;
    let has_more = family.genre().rooms || family.genre().marks != Marks::None;
    if has_more || *givens == Givens::Answers && !family.is_path() && family.genre().shape != Shape::Rectangle {
        return Err(Fault::new(place, format!("a {family} cannot be written as bare values")));
    }
    let lines = cells.len() / width;
    let (rows, columns) = if options.column_wise { (width, lines) } else { (lines, width) };
    let mut builder = Grid::builder(family, rows, columns);
    let holes = if family.is_path() { holes::find(cells, place)? } else { Vec::new() };
    for (index, &token) in cells.iter().enumerate() {
        let cell = cell_at(index, width, options);
        builder = match token.parse::<Value>() {
            _ if !family.is_path() => match clues::clue(family.genre(), token)? {
                Some(value) => builder.given(cell, value),
                None => builder,
            },
            _ if holes[index] => builder.block(cell),
            Ok(0) => builder,
            Ok(value) => builder.given(cell, value),
            _ if is_blank(token, 0) => builder,
            _ => return Err(Fault::expected("a number, `.` or `B`", token)),
        };
    }
    Ok(builder)
}

/// A group of pencil marks, such as `*739`.
pub(crate) fn marks(group: &str, side: usize) -> Parsed<ValueSet> {
    let digits = group.trim_matches(|ch: char| ch.is_ascii_punctuation() && ch != '.');
    if matches!(digits, "" | "." | "0") {
        return Ok((1..=side as Value).collect());
    }
    let digit = |token| symbol_value(token).filter(|&value| (1..=side).contains(&value.into()));
    let wrong = || Fault::expected(format_args!("pencil marks from 1 to {side}"), group);
    let set: ValueSet = characters(digits).map(|token| digit(token).ok_or_else(wrong)).collect::<Parsed<_>>()?;
    if set.len() == digits.len() { Ok(set) } else { Err(wrong()) }
}

/// One clue for each distinct set.
pub(crate) fn allowed_clues(sets: impl IntoIterator<Item = (Cell, ValueSet)>) -> impl Iterator<Item = Clue> {
    let mut cells_by_set = BTreeMap::<u128, Vec<Cell>>::new();
    sets.into_iter().for_each(|(cell, set)| cells_by_set.entry(set.bits()).or_default().push(cell));
    cells_by_set.into_iter().map(|(bits, cells)| Clue::new(ClueKind::Allowed(ValueSet::from_bits(bits)), cells))
}

/// Restricts each cell to its set. A single digit becomes a given.
pub(crate) fn restrict(
    mut builder: GridBuilder,
    digits: ValueSet,
    sets: impl IntoIterator<Item = (Cell, ValueSet)>,
) -> GridBuilder {
    let mut choices = Vec::new();
    for (cell, set) in sets {
        match set.min() {
            Some(value) if set.len() == 1 => builder = builder.given(cell, value),
            _ if set != digits => choices.push((cell, set)),
            _ => {}
        }
    }
    builder.clues(allowed_clues(choices))
}

/// A square grid from the digits that each cell may hold.
pub(crate) fn marked_square(sets: &[ValueSet], side: usize, family: Family, options: &ReadOptions) -> GridBuilder {
    let cells = sets.iter().enumerate().map(|(index, &set)| (cell_at(index, side, options), set));
    restrict(Grid::builder(family, side, side), (1..=side as Value).collect(), cells)
}
