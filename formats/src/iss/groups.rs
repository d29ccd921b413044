//! The groups of cells that have names of their own, and the constraints that make or need them.

use super::board::{Constraint, Layout, MOST};
use super::composed::{allowed, any_of};
use super::direct::{Clues, first};
use crate::error::{Fault, Parsed};
use crate::shapes::all_cells;
use crate::text::{Scanner, number};
use gridpuzzle_families::{Cell, Clue, ClueKind, LayerRule, Selector, SudokuLayer, Tally, Total, ValueSet, limits};
use nom::character::complete::{char, usize};
use nom::combinator::{all_consuming, opt};
use nom::sequence::terminated;

/// The prefix of the cells that stand for the regions of a chaos construction.
const REGIONS: &str = "CC";

/// Cells that are named by a prefix and a number from 1, or by the prefix alone if there is one cell.
pub(super) struct Group {
    prefix: String,
    pub(super) cells: Vec<Cell>,
}

impl Layout {
    /// Makes the layers, and the groups that name their cells.
    pub(super) fn declare_groups(&mut self, constraints: &[Constraint]) -> Parsed<()> {
        let named = |name| constraints.iter().copied().filter(move |constraint| constraint.is(name));
        if named("ChaosConstruction").next().is_some() {
            self.layers.push(SudokuLayer::Regions(self.region_size));
            let cells = all_cells(self.rows, self.columns).map(Cell::region).collect();
            self.groups.push(Group { prefix: REGIONS.to_owned(), cells });
        }
        if let Some(constraint) = named("Doppelganger").next() {
            let side = self.rows;
            if self.columns != side || self.region_size != side || self.digits != (0..=side as u16).collect() {
                return Err(Fault::expected("a square of side N with the digits 0 to N", constraint.text));
            }
            self.add_group("DGC", "missing from the rows", side, side, constraint)?;
            self.add_group("DGR", "missing from the columns", side, side, constraint)?;
            if let Some((_, width)) = self.box_shape(side).filter(|_| self.has_boxes) {
                self.add_group("DGB", "missing from the boxes", side, width, constraint)?;
            }
            if constraints.iter().any(|other| other.text.contains("DGZ")) {
                self.add_group("DGZ", "zero", 1, 1, constraint)?;
            }
        }
        named("Var").try_for_each(|constraint| self.declare_variables(constraint))
    }

    /// `Var~PREFIX~label~size`, where the size is a count or `RxC`.
    fn declare_variables(&mut self, constraint: Constraint) -> Parsed<()> {
        let arguments: Vec<_> = constraint.arguments().take(3).collect();
        let prefix = first(&arguments, constraint).0;
        if prefix.is_empty() || !prefix.bytes().all(|letter| letter.is_ascii_uppercase()) {
            return Err(Fault::expected("a prefix of capital letters", prefix));
        }
        let (count, columns) = match arguments.get(2).filter(|size| !size.is_empty()) {
            Some(size) => {
                let parser = all_consuming((opt(terminated(usize, char('x'))), usize));
                match Scanner::new(size).expect("a count, or a size such as `9x9`", parser)? {
                    (Some(rows), columns @ 1..=MOST) if rows > 0 => (rows.saturating_mul(columns), columns),
                    (None, count @ 1..) => (count, self.columns),
                    _ => return Err(Fault::expected(format_args!("some cells, in at most {MOST} columns"), size)),
                }
            }
            None => (1, 1),
        };
        let label = arguments.get(1).filter(|label| !label.is_empty()).unwrap_or(&prefix);
        let name = percent_encoding::percent_decode_str(label).decode_utf8_lossy();
        self.add_group(&format!("V{prefix}"), &name, count, columns, constraint)
    }

    fn add_group(&mut self, prefix: &str, name: &str, count: usize, columns: usize, maker: Constraint) -> Parsed<()> {
        if self.group(prefix).is_some() {
            return Err(Fault::expected("a prefix that no other group has", maker.text));
        }
        let extra = || self.groups.iter().flat_map(|group| &group.cells).filter(|cell| cell.is_extra());
        if extra().count().saturating_add(count) > limits::EXTRA_CELLS {
            return Err(maker.past_limit(limits::EXTRA_CELLS, "extra cells"));
        }
        let first_row = extra().next_back().map_or(0, |last| usize::from(last.place().row) + 1);
        let cells = (0..count).map(|place| Cell::extra(first_row + place / columns, place % columns)).collect();
        self.groups.push(Group { prefix: prefix.to_owned(), cells });
        self.layers.push(SudokuLayer::ExtraCells { name: name.to_owned(), count, columns: columns.min(count) });
        Ok(())
    }

    fn group(&self, prefix: &str) -> Option<&[Cell]> {
        self.groups.iter().find(|group| group.prefix == prefix).map(|group| &group.cells[..])
    }

    /// A cell such as `VA3`.
    pub(super) fn named_cell(&self, name: &str) -> Option<Cell> {
        let (prefix, number) = name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(name.len()));
        match self.group(prefix)? {
            &[only] => number.is_empty().then_some(only),
            cells => cells.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied(),
        }
    }
}

pub(super) fn read<'a>(board: &Layout, name: &str, arguments: &[&'a str], constraint: Constraint<'a>) -> Clues {
    Ok(Some(match name {
        "var" | "chaosconstruction" => Vec::new(),
        "doppelganger" => doppelganger(board),
        "connectedvalues" => vec![connected_values(board, arguments, constraint)?],
        "chaosarrow" | "chaoscount" => vec![chaos_clue(board, name == "chaosarrow", arguments, constraint)?],
        _ => return Ok(None),
    }))
}

/// Each house and the digit that it lacks hold every digit.
fn doppelganger(board: &Layout) -> Vec<Clue> {
    let differ = |cells: Vec<Cell>| Clue::new(ClueKind::AllDifferent, cells);
    let zero = ValueSet::from_iter([0]);
    let kinds = [("DGC", board.lines(false)), ("DGR", board.lines(true)), ("DGB", board.boxes())];
    let kinds: Vec<_> = kinds.into_iter().filter_map(|(prefix, houses)| Some((board.group(prefix)?, houses))).collect();
    let mut clues = Vec::from_iter(board.group("DGZ").map(|cell| allowed(zero, cell)));
    for (missing, houses) in &kinds {
        clues.extend([allowed(board.digits - zero, missing), differ(missing.to_vec())]);
        clues.extend(houses.iter().zip(*missing).map(|(house, &lacked)| differ([&house[..], &[lacked]].concat())));
    }
    for cell in all_cells(board.rows, board.columns) {
        let lacked = kinds.iter().filter_map(|(missing, houses)| {
            houses.iter().position(|house| house.contains(&cell)).map(|house| missing[house])
        });
        clues.push(any_of([allowed(board.digits - zero, &[cell]), differ(lacked.collect())]));
    }
    clues
}

/// `ConnectedValues~GROUP~1_2~size`
fn connected_values<'a>(board: &Layout, arguments: &[&'a str], constraint: Constraint<'a>) -> Parsed<Clue> {
    let (prefix, rest) = first(arguments, constraint);
    let (digits, rest) = first(rest, constraint);
    let cells = match prefix {
        "" => &[][..],
        _ => board.group(prefix).ok_or_else(|| Fault::expected("a group of cells such as `VA`", prefix))?,
    };
    let digits = digits.split('_').map(|digit| board.digit(digit)).collect::<Parsed<_>>()?;
    let size = rest.first().filter(|size| !size.is_empty()).map(|size| number(size, "a size")).transpose()?;
    Ok(LayerRule::Connected(Selector::Digits(digits), size).at(cells.iter().copied()))
}

/// The cell that counts, 1 if it leaves out the first cell of its region, and then cells of [`REGIONS`]. With none of
/// those, it looks about itself.
fn chaos_clue<'a>(board: &Layout, has_arms: bool, arguments: &[&'a str], constraint: Constraint<'a>) -> Parsed<Clue> {
    if board.group(REGIONS).is_none() {
        return Err(Fault::expected("`.ChaosConstruction` beside this", constraint.text));
    }
    let (counter, rest) = first(arguments, constraint);
    let (offset, names) = first(rest, constraint);
    let counter = board.cell(counter)?;
    if !matches!(offset, "" | "0" | "1") {
        return Err(Fault::expected("the offset 0 or 1", offset));
    }
    let place = |name: &&'a str| match board.cell(name)? {
        cell if cell.is_region() => Ok(cell.place()),
        _ => Err(Fault::expected("the region of a cell, such as `CC1`", name)),
    };
    let origin = names.first().map_or(Ok(counter), place)?;
    let mut cells = Vec::new();
    for arm in names.split(|name| has_arms && *name == "-").filter(|_| !names.is_empty()) {
        let arm: Vec<Cell> = arm.iter().map(place).collect::<Parsed<_>>()?;
        if arm.iter().rposition(|&cell| cell == origin) != Some(0) {
            return Err(Fault::expected("lists that name one cell first, and nowhere else", constraint.text));
        }
        cells.extend(arm);
    }
    // A lone cell would look about itself.
    if cells.len() < 2 {
        cells.push(origin);
    }
    let total = if counter == origin { Total::Own } else { Total::In(counter) };
    let tally = Tally { total, skips_own: offset == "1", adds: false };
    let rule = if has_arms { LayerRule::Sight } else { LayerRule::Count };
    Ok(rule(Selector::SameRegion, tally).at(cells))
}
