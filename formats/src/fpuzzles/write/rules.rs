//! Each rule as the entries of an f-puzzles puzzle.

use super::{Root, names};
use crate::fpuzzles::rules::{GROUPS, LINES, MARKS, SWITCHES};
use crate::shapes::{ray, share_a_side};
use crate::writer::{Lost, Written};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, HouseKind};
use serde_json::{Value as Json, json};

/// Writes every rule but the allowed digits, which belong to the cells.
pub(super) fn write(grid: &Grid, clues: &[&Clue]) -> Written<Root> {
    let mut writer = Writer { grid, clues, root: Root::default() };
    writer.add_diagonals();
    for clue in clues {
        writer.add(clue).ok_or_else(|| Lost::rule(clue))?;
    }
    Ok(writer.root)
}

fn key_of(table: &[(&'static str, ClueKind)], kind: &ClueKind) -> Option<&'static str> {
    table.iter().find(|(_, known)| known == kind).map(|(key, _)| *key)
}

struct Writer<'a> {
    grid: &'a Grid,
    clues: &'a [&'a Clue],
    root: Root,
}

impl Writer<'_> {
    fn switch_on(&mut self, key: &str) {
        self.root.set(key, true);
    }

    fn push(&mut self, key: &str, entry: Json) {
        self.root.push(key, entry);
    }

    fn has(&self, wanted: impl Fn(&ClueKind) -> bool) -> bool {
        self.clues.iter().any(|clue| wanted(&clue.kind))
    }

    fn add_diagonals(&mut self) {
        match self.grid.family() {
            Family::DiagonalLatinSquare => ["diagonal+", "diagonal-"].into_iter().for_each(|key| self.switch_on(key)),
            Family::PandiagonalLatinSquare => {
                let diagonals = self.grid.houses().into_iter().filter(|house| house.kind == HouseKind::Diagonal);
                diagonals.for_each(|house| self.push("extraregion", json!({"cells": names(&house.cells)})));
            }
            _ => {}
        }
    }

    /// `None` if the format has no rule with exactly this meaning.
    fn add(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        let cells = &clue.cells[..];
        let side = self.grid.side();
        let value = clue.kind.target().map(|target| target.to_string());
        let mut group = json!({"cells": names(cells)});
        // The sites print a dot's value inside it, so the usual one is left out.
        let is_usual_dot = matches!(clue.kind, WhiteDot(1) | Difference(1) | BlackDot(2) | Quotient(2));
        if let Some(value) = value.as_deref().filter(|_| !is_usual_dot) {
            group["value"] = value.into();
        }
        let is_edge = cells.len() == 2 && share_a_side(cells[0], cells[1]);
        let in_line = |part: fn(&Cell) -> u16| cells.iter().all(|cell| part(cell) == part(&cells[0]));
        // A dot exempts its pair from the negative rules, which a difference or a quotient does not.
        let negative_dots =
            || self.has(|kind| matches!(kind, NegativeWhiteDot(_) | NegativeBlackDot(_) | NonConsecutive | Miracle));
        match &clue.kind {
            Allowed(_) => {}
            Cage(Some(0)) | Sum(0) => return None,
            AllDifferent if cells.len() < side => self.push("killercage", group),
            Cage(_) => self.push("killercage", group),
            Sum(_) if in_line(|cell| cell.row) || in_line(|cell| cell.column) => self.push("killercage", group),
            WhiteDot(_) if is_edge => self.push("difference", group),
            BlackDot(_) if is_edge => self.push("ratio", group),
            Difference(_) if is_edge && !negative_dots() => self.push("difference", group),
            Quotient(_) if is_edge && !negative_dots() => self.push("ratio", group),
            Xv(sum @ (5 | 10)) if is_edge => {
                self.push("xv", json!({"cells": names(cells), "value": if *sum == 5 { "V" } else { "X" }}))
            }
            Quadruple(digits) if is_square(cells) => {
                self.push("quadruple", json!({"cells": names(cells), "values": digits}))
            }
            Clone if cells.is_empty() => {}
            Clone => {
                let (first, second) = cells.split_at(cells.len() / 2);
                self.push("clone", json!({"cells": names(first), "cloneCells": names(second)}));
            }
            Arrow(bulb) => {
                self.push("arrow", json!({"cells": names(&cells[..*bulb]), "lines": [names(&cells[bulb - 1..])]}))
            }
            Less => self.add_line("thermometer", cells, None),
            Whispers(_) => self.add_line("whispers", cells, value),
            Lockout(gap) if usize::from(*gap) == side / 2 => self.add_line("lockout", cells, value),
            Sandwich(_) => self.add_outside("sandwichsum", clue)?,
            LittleKiller(_) => self.add_outside("littlekillersum", clue)?,
            XSum(_) => self.add_outside("xsum", clue)?,
            Skyscraper(_) => self.add_outside("skyscraper", clue)?,
            Windoku => {
                let windows = self.grid.distinct_groups(clue);
                windows.iter().for_each(|window| self.push("extraregion", json!({"cells": names(window)})));
            }
            _ => return self.add_listed(clue).or_else(|| self.add_negative(clue)),
        }
        Some(())
    }

    /// The rules of the reader's tables.
    fn add_listed(&mut self, clue: &Clue) -> Option<()> {
        if let Some(key) = key_of(&SWITCHES, &clue.kind) {
            self.switch_on(key);
        } else if let Some(key) = key_of(&LINES, &clue.kind) {
            self.add_line(key, &clue.cells, None);
        } else if let Some(key) = key_of(&GROUPS, &clue.kind) {
            self.push(key, json!({"cells": names(&clue.cells)}));
        } else {
            let key = key_of(&MARKS, &clue.kind)?;
            // All the minima of a link form one group, within which neighbours are not compared.
            let others = self.clues.iter().filter(|other| other.kind == clue.kind).flat_map(|other| &other.cells);
            let mut outside = others.filter(|cell| !clue.cells.contains(cell));
            let is_compared = matches!(clue.kind, ClueKind::Minimum | ClueKind::Maximum);
            if is_compared && outside.any(|&other| clue.cells.iter().any(|&cell| share_a_side(cell, other))) {
                return None;
            }
            names(&clue.cells).into_iter().for_each(|name| self.push(key, json!({"cell": name})));
        }
        Some(())
    }

    fn add_negative(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        let has_dots = self.has(|kind| matches!(kind, WhiteDot(_) | BlackDot(_)));
        match clue.kind {
            _ if !clue.cells.is_empty() => return None,
            NegativeWhiteDot(1) => self.switch_on("nonconsecutive"),
            NonConsecutive if !has_dots => self.switch_on("nonconsecutive"),
            Miracle if !has_dots => {
                ["antiknight", "antiking", "nonconsecutive"].into_iter().for_each(|key| self.switch_on(key))
            }
            NegativeBlackDot(2) if !self.has(|kind| matches!(kind, BlackDot(ratio) if *ratio != 2)) => {
                self.push("negative", "ratio".into());
            }
            NegativeXv => self.push("negative", "xv".into()),
            _ => return None,
        }
        Some(())
    }

    fn add_line(&mut self, key: &'static str, cells: &[Cell], value: Option<String>) {
        // A line of one cell says nothing, and cannot be drawn.
        if cells.len() < 2 {
            return;
        }
        let mut entry = json!({"lines": [names(cells)]});
        if let Some(value) = value {
            entry["value"] = value.into();
        }
        self.push(key, entry);
    }

    /// A clue beside the grid, which must look along a whole row, column or diagonal.
    fn add_outside(&mut self, key: &'static str, clue: &Clue) -> Option<()> {
        let first = clue.cells[0];
        let side = self.grid.side();
        let value = clue.kind.target()?.to_string();
        let before = |(down, right): (i16, i16)| (first.row as i16 + 1 - down, first.column as i16 + 1 - right);
        let steps = match clue.kind {
            ClueKind::LittleKiller(_) => [((1, 1), "DR"), ((1, -1), "DL"), ((-1, 1), "UR"), ((-1, -1), "UL")],
            _ => [((0, 1), ""), ((1, 0), ""), ((0, -1), ""), ((-1, 0), "")],
        };
        let (step, direction) = steps.into_iter().find(|&(step, _)| {
            let starts_at_edge = first.offset(-step.0, -step.1).is_none_or(|cell| !self.grid.contains(cell));
            starts_at_edge && ray(side, Some(first), step) == clue.cells
        })?;
        let name = format!("R{}C{}", before(step).0, before(step).1);
        let mut entry = json!({"cell": name, "value": value});
        if !direction.is_empty() {
            entry["direction"] = direction.into();
            entry["cells"] = names(&clue.cells).into();
        }
        self.push(key, entry);
        Some(())
    }
}

/// Whether the cells are the four round one corner.
fn is_square(cells: &[Cell]) -> bool {
    let corner = cells.iter().min().copied();
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| corner?.offset(down, right));
    cells.len() == 4 && square.iter().all(|cell| cell.is_some_and(|cell| cells.contains(&cell)))
}
