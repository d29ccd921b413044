//! The constraints that have a clue of their own.

use super::board::{Constraint, Layout, MOST_ARGUMENTS};
use super::composed::{self, allowed, total};
use super::groups;
use crate::error::{Fault, Parsed};
use crate::shapes::share_a_side;
use crate::text::{is_digits, number};
use gridpuzzle_families::{Cell, Clue, ClueKind, SudokuLayer};
use std::collections::BTreeSet;

/// The clues of one constraint.
pub(super) fn read(board: &Layout, constraint: Constraint) -> Parsed<Vec<Clue>> {
    let arguments: Vec<_> = constraint.arguments().take(MOST_ARGUMENTS + 1).collect();
    if arguments.len() > MOST_ARGUMENTS {
        return Err(constraint.past_limit(MOST_ARGUMENTS, "arguments"));
    }
    let name = constraint.name.to_ascii_lowercase();
    for reader in [whole_grid, cell_list, with_argument, outside, composed::read, groups::read] {
        if let Some(clues) = reader(board, &name, &arguments, constraint)? {
            return Ok(clues);
        }
    }
    Err(constraint.unsupported(""))
}

/// `None` if the name is for another function to read.
pub(super) type Clues = Parsed<Option<Vec<Clue>>>;

/// The first argument and the rest.
pub(super) fn first<'a, 'b>(arguments: &'b [&'a str], constraint: Constraint<'a>) -> (&'a str, &'b [&'a str]) {
    arguments
        .split_first()
        .map_or((&constraint.text[constraint.text.len()..], arguments), |(first, rest)| (first, rest))
}

fn whole_grid<'a>(board: &Layout, name: &str, arguments: &[&'a str], constraint: Constraint<'a>) -> Clues {
    use ClueKind::*;
    let differ = |cells: Vec<Cell>| Clue::new(AllDifferent, cells);
    let is_usual = board.is_sudoku() && board.region_size == board.rows;
    let kinds = match name {
        "shape" | "noboxes" | "regionsize" | "searchpriority" => vec![],
        "regionsamevalues" => return Ok(Some(Vec::from_iter(same_values_in_houses(board)))),
        "windoku" | "disjointsets" | "diagonal" if board.rows != board.columns => {
            return Err(Fault::expected("a square grid for this", constraint.text));
        }
        "windoku" if !is_usual || board.digits.len() > board.rows || board.boxes().is_empty() => {
            return Ok(Some(board.windows().into_iter().map(differ).collect()));
        }
        "jigsaw" => {
            let extra = board.jigsaw(constraint)?.into_iter().filter(|piece| !board.pieces.contains(piece));
            return Ok(Some(extra.map(differ).collect()));
        }
        "disjointsets" if !is_usual || !board.has_boxes => {
            let boxes = board.boxes();
            let places = 0..boxes.first().map_or(0, Vec::len);
            return Ok(Some(places.map(|at| differ(boxes.iter().map(|cells| cells[at]).collect())).collect()));
        }
        "disjointsets" => vec![DisjointGroups],
        "windoku" => vec![Windoku],
        "antiknight" => vec![AntiKnight],
        "antiking" => vec![AntiKing],
        "anticonsecutive" => vec![NonConsecutive],
        "strictkropki" => vec![NegativeWhiteDot(1), NegativeBlackDot(2)],
        "strictxv" => vec![NegativeXv],
        "diagonal" => match first(arguments, constraint).0 {
            "1" if !board.is_sudoku() => {
                return Ok(Some(vec![differ(board.ray(Cell::new(0, board.rows - 1), (1, -1)))]));
            }
            "-1" if !board.is_sudoku() => return Ok(Some(vec![differ(board.ray(Cell::new(0, 0), (1, 1)))])),
            "1" => vec![AntiDiagonal],
            "-1" => vec![Diagonal],
            other => return Err(Fault::expected("the direction 1 or -1", other)),
        },
        _ => return Ok(None),
    };
    Ok(Some(kinds.into_iter().map(Clue::from).collect()))
}

/// The largest houses hold the same digits, which says nothing if they hold them all.
fn same_values_in_houses(board: &Layout) -> Option<Clue> {
    let regions = if board.has_boxes { board.boxes() } else { Vec::new() };
    let mut houses = [board.lines(false), board.lines(true), regions, board.jigsaws.clone()].concat();
    let largest = houses.iter().map(Vec::len).max()?;
    houses.retain(|house| house.len() == largest);
    (largest < board.digits.len() && houses.len() > 1)
        .then(|| Clue::new(ClueKind::SameValues(houses.len()), houses.concat()))
}

/// Digit v in a cell puts the cell's own place at place v of its column, or of its row.
fn indexing(board: &Layout, is_of_rows: bool, cells: Vec<Cell>) -> Vec<Clue> {
    if board.is_sudoku() {
        return vec![Clue::new(if is_of_rows { ClueKind::RowIndex } else { ClueKind::ColumnIndex }, cells)];
    }
    let holds = |cell, digit| allowed(board.digits & [digit].into_iter().collect(), &[cell]);
    let index = |cell: Cell| {
        let (line, own) = match is_of_rows {
            true => (board.ray(Cell { row: 0, ..cell }, (1, 0)), cell.row + 1),
            false => (board.ray(Cell { column: 0, ..cell }, (0, 1)), cell.column + 1),
        };
        composed::any_of(line.into_iter().zip(1..).map(|(at, v)| composed::all_of([holds(cell, v), holds(at, own)])))
    };
    cells.into_iter().map(index).collect()
}

fn cell_list<'a>(board: &Layout, name: &str, arguments: &[&'a str], constraint: Constraint<'a>) -> Clues {
    use ClueKind::*;
    let kind = match name {
        "given" => {
            return arguments
                .iter()
                .filter(|text| !text.is_empty())
                .map(|text| given(board, text))
                .collect::<Parsed<_>>()
                .map(Some);
        }
        "regionsumline" if board.layers.iter().any(|layer| matches!(layer, SudokuLayer::Regions(_))) => {
            return Err(constraint.unsupported(" in a chaos construction"));
        }
        "regionsumline" if !board.has_boxes && board.pieces.is_empty() => return Ok(Some(Vec::new())),
        "whisper" if !is_digits(first(arguments, constraint).0) => Whispers(5),
        "thermo" => Thermometer,
        "renban" => Renban,
        "entropic" => Entropic,
        "regionsumline" => RegionSum,
        "between" => Between,
        "palindrome" => Palindrome,
        "zipper" => Zipper,
        "arrow" => Arrow(1),
        "doublearrow" => DoubleArrow,
        "alldifferent" => return Ok(Some(vec![Clue::new(AllDifferent, without_repeats(&board.cells(arguments)?))])),
        "whitedot" => WhiteDot(1),
        "blackdot" => BlackDot(2),
        "x" => Xv(10),
        "v" => Xv(5),
        "greaterthan" => Less,
        _ => return Ok(None),
    };
    let cells = board.cells(arguments)?;
    if !matches!(kind, WhiteDot(_) | BlackDot(_) | Xv(_) | Less) {
        return Ok(Some(vec![Clue::new(kind, cells)]));
    }
    // These bind every two listed cells that touch, whatever the order; the earlier one is the greater.
    let mut pairs = Vec::new();
    for (at, &earlier) in cells.iter().enumerate().filter(|(at, cell)| !cells[..*at].contains(cell)) {
        let touches =
            |cell: Cell| share_a_side(earlier, cell) && (cell.is_plain() || board.group_of(earlier).contains(&cell));
        let later = cells[at..].iter().filter(|&&cell| touches(cell) && !cells[..at].contains(&cell));
        pairs.extend(
            later.map(|&cell| Clue::new(kind.clone(), if kind == Less { [cell, earlier] } else { [earlier, cell] })),
        );
    }
    if pairs.is_empty() { Err(Fault::expected("cells that share a side", constraint.text)) } else { Ok(Some(pairs)) }
}

/// `R1C1_5`, or `R1C1_1_3` for a choice.
fn given(board: &Layout, text: &str) -> Parsed<Clue> {
    let mut parts = text.split('_');
    let cell = board.cell(parts.next().unwrap_or(text))?;
    if cell.is_region() {
        // ISS numbers the regions by heuristics of its own.
        return Err(Fault::unsupported(text, "a given number for a region is not supported"));
    }
    Ok(allowed(parts.map(|digit| board.digit(digit)).collect::<Parsed<_>>()?, &[cell]))
}

fn with_argument<'a>(board: &Layout, name: &str, arguments: &[&'a str], constraint: Constraint<'a>) -> Clues {
    use ClueKind::*;
    let (argument, rest) = first(arguments, constraint);
    let kind = match name {
        "cage" => return cage(argument, board.cells(rest)?).map(Some),
        "sum" if is_digits(argument) => return Ok(Some(vec![total(&board.cells(rest)?, number(argument, "a sum")?)])),
        "whisper" => Whispers(number(argument, "a difference")?),
        "modular" => Modular(number(argument, "a modulus")?),
        "lockout" => Lockout(number(argument, "a difference")?),
        "containatleast" => Quadruple(argument.split('_').map(|digit| board.digit(digit)).collect::<Parsed<_>>()?),
        "indexing" if matches!(argument, "R" | "r" | "C" | "c") => {
            return Ok(Some(indexing(board, matches!(argument, "R" | "r"), board.cells(rest)?)));
        }
        "indexing" => return Err(Fault::expected("`R` or `C`", argument)),
        "pillarrow" => return pill_arrow(board, argument, board.cells(rest)?).map(Some),
        "quad" => {
            let corner = board.cell(argument)?;
            let cells: Option<Vec<_>> =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| board.step(corner, step)).into_iter().collect();
            let cells = cells.ok_or_else(|| Fault::expected("the top left cell of a 2x2 square", argument))?;
            let digits = rest.iter().map(|digit| board.digit(digit)).collect::<Parsed<_>>()?;
            return Ok(Some(vec![Clue::new(Quadruple(digits), cells)]));
        }
        _ => return Ok(None),
    };
    Ok(Some(vec![Clue::new(kind, board.cells(rest)?)]))
}

/// A cell that is listed twice counts twice in the sum.
fn cage(sum: &str, cells: Vec<Cell>) -> Parsed<Vec<Clue>> {
    let sum = if matches!(sum, "" | "0") { None } else { Some(number(sum, "a sum")?) };
    let distinct = without_repeats(&cells);
    if distinct.len() == cells.len() {
        return Ok(vec![Clue::new(ClueKind::Cage(sum), cells)]);
    }
    Ok([Clue::new(ClueKind::Cage(None), distinct)].into_iter().chain(sum.map(|sum| total(&cells, sum))).collect())
}

fn without_repeats(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// The pill is read in reading order, however it is listed.
fn pill_arrow(board: &Layout, size: &str, mut cells: Vec<Cell>) -> Parsed<Vec<Clue>> {
    let pill = size.parse().ok().filter(|&pill| (2..=3).contains(&pill) && pill < cells.len());
    let pill = pill.ok_or_else(|| Fault::expected("a pill of 2 or 3 cells, and an arrow", size))?;
    cells[..pill].sort_unstable();
    let decimal = board.digits & (0..=9).collect();
    let places = (decimal != board.digits).then(|| allowed(decimal, &cells[1..pill]));
    Ok(places.into_iter().chain([Clue::new(ClueKind::Arrow(pill), cells)]).collect())
}

fn outside<'a>(board: &Layout, name: &str, arguments: &[&'a str], constraint: Constraint<'a>) -> Clues {
    let (argument, rest) = first(arguments, constraint);
    let place = first(rest, constraint).0;
    let clue: fn(&Layout, &[Cell], &str) -> Parsed<Clue> = match name {
        "littlekiller" => {
            return Ok(Some(vec![Clue::new(
                ClueKind::LittleKiller(number(argument, "a sum")?),
                board.diagonal(place)?,
            )]));
        }
        "sandwich" => {
            return Ok(Some(vec![composed::sandwich(board, board.line(place)?, number(argument, "a sum")?)]));
        }
        "xsum" => |_, line, sum| Ok(Clue::new(ClueKind::XSum(number(sum, "a sum")?), line.to_vec())),
        "skyscraper" => {
            |board, line, count| Ok(composed::skyscraper(board, line, number::<u8>(count, "a count")?.into()))
        }
        "hiddenskyscraper" => {
            |board, line, digit| Ok(Clue::new(ClueKind::HiddenSkyscraper(board.digit(digit)?), line.to_vec()))
        }
        "numberedroom" => {
            |board, line, digit| Ok(Clue::new(ClueKind::NumberedRoom(board.digit(digit)?), line.to_vec()))
        }
        "fullrank" => |board, line, rank| {
            Ok(Clue::new(ClueKind::FullRank(number(rank, "a rank")?, board.ranks_may_tie), line.to_vec()))
        },
        _ => return Ok(None),
    };
    // The line, then the clue at its start and the clue at its end.
    let (mut line, mut clues) = (board.line(argument)?, Vec::new());
    for value in rest.iter().take(2) {
        if !value.is_empty() {
            clues.push(clue(board, &line, value)?);
        }
        line.reverse();
    }
    Ok(Some(clues))
}
