//! Writing the compressed JSON of an f-puzzles or SudokuPad link.

use super::rules::{GROUPS, LINES, MARKS, SWITCHES, is_add_on};
use crate::json::rows_of;
use crate::limits::DECOMPRESSED_CHARS;
use crate::shapes::{ray, share_a_side, usual_boxes};
use crate::writer::{Lost, Written, allowed_digits, require, require_usual_grid};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, HouseKind};
use serde_json::{Map, Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};

/// The colours in which the add-on rules are drawn, in the order in which they first occur.
const COLOURS: [(&str, &str); 8] = [
    ("#67F067", "green"),
    ("#F067F0", "purple"),
    ("#2ECBFF", "blue"),
    ("#FFB060", "orange"),
    ("#33BBAA", "teal"),
    ("#C9C883", "olive"),
    ("#F08080", "red"),
    ("#B0B0B0", "grey"),
];

pub(crate) fn write(grid: &Grid) -> Written {
    require(grid.family().is_latin() && grid.family() != Family::ColouredSudoku, || Lost::family(grid))?;
    require_usual_grid(grid)?;
    let mut clues = Vec::new();
    flatten(grid.clues(), &mut clues);
    let mut writer = Writer { grid, clues: &clues, root: Map::new(), drawn: Vec::new() };
    writer.add_diagonals();
    for clue in &clues {
        writer.add(clue).ok_or_else(|| Lost::rule(clue))?;
    }
    let (cells, ruleset) = (writer.cells()?, writer.ruleset());
    let mut root = writer.root;
    root.extend([("grid".to_owned(), cells), ("ruleset".to_owned(), ruleset.into())]);
    root.extend(grid.name().map(|name| ("title".to_owned(), name.into())));
    root.extend(grid.author().map(|author| ("author".to_owned(), author.into())));
    // With the size first, the payload begins like every other and is known by that.
    let text = format!("{{\"size\":{},{}", grid.side(), &Json::Object(root).to_string()[1..]);
    require(text.len() <= DECOMPRESSED_CHARS, || Lost::new("so many rules"))?;
    Ok(lz_str::compress_to_base64(&text))
}

fn flatten<'a>(clues: &'a [Clue], flat: &mut Vec<&'a Clue>) {
    for clue in clues {
        if let ClueKind::AllOf(parts) = &clue.kind { flatten(parts, flat) } else { flat.push(clue) }
    }
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
}

fn key_of(table: &[(&'static str, ClueKind)], kind: &ClueKind) -> Option<&'static str> {
    table.iter().find(|(_, known)| known == kind).map(|(key, _)| *key)
}

struct Writer<'a> {
    grid: &'a Grid,
    clues: &'a [&'a Clue],
    root: Map<String, Json>,
    /// The add-on keys that have been given a colour.
    drawn: Vec<&'static str>,
}

impl Writer<'_> {
    fn switch_on(&mut self, key: &str) {
        self.root.insert(key.to_owned(), true.into());
    }

    fn push(&mut self, key: &str, entry: Json) {
        self.root.entry(key).or_insert(json!([])).as_array_mut().into_iter().for_each(|list| list.push(entry.clone()));
    }

    fn has(&self, wanted: impl Fn(&ClueKind) -> bool) -> bool {
        self.clues.iter().any(|clue| wanted(&clue.kind))
    }

    fn cells(&self) -> Written<Json> {
        let (grid, side) = (self.grid, self.grid.side());
        let allowed =
            allowed_digits(self.clues.iter().copied().filter(|clue| matches!(clue.kind, ClueKind::Allowed(_))))?;
        let numbered = |regions: Vec<Vec<Cell>>| -> BTreeMap<Cell, usize> {
            regions
                .into_iter()
                .enumerate()
                .flat_map(|(at, cells)| cells.into_iter().map(move |cell| (cell, at)))
                .collect()
        };
        let (regions, usual) = (numbered(grid.regions()), numbered(usual_boxes(side)));
        let object = |cell| {
            let mut object = grid.given(cell).map_or(json!({}), |value| json!({"value": value, "given": true}));
            if regions.get(&cell) != usual.get(&cell) {
                object["region"] = json!(regions.get(&cell));
            }
            if let Some(set) = allowed.get(&cell) {
                object["givenPencilMarks"] = set.iter().collect();
            }
            object
        };
        Ok(rows_of(side, side, object).into())
    }

    /// A player sees only the drawings, so the text says which rule each colour stands for.
    fn ruleset(&self) -> String {
        let houses = if self.grid.regions().is_empty() { "row and column" } else { "row, column and region" };
        let mut text = format!("Each {houses} holds the digits 1 to {} once.", self.grid.side());
        let rules: BTreeSet<_> = self.clues.iter().map(|clue| clue.kind.name()).collect();
        if !rules.is_empty() {
            text += &format!(" Further rules: {}.", Vec::from_iter(rules).join(", "));
        }
        text.extend(
            self.drawn.iter().zip(COLOURS.iter().cycle()).map(|(key, (_, name))| format!(" In {name}: {key}.")),
        );
        text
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
        let (cells, side) = (&clue.cells[..], self.grid.side());
        let value = clue.kind.target().map(|target| target.to_string());
        let group = json!({"cells": names(cells), "value": value.clone().unwrap_or_default()});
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
            Clone => {
                let (first, second) = cells.split_at(cells.len() / 2);
                self.push("clone", json!({"cells": names(first), "cloneCells": names(second)}));
            }
            Arrow(bulb) => {
                self.push("arrow", json!({"cells": names(&cells[..*bulb]), "lines": [names(&cells[bulb - 1..])]}))
            }
            Less => self.add_line("thermometer", cells, None),
            Whispers(_) => self.add_line("whispers", cells, value),
            Lockout(gap) if side % 2 == 1 && usize::from(*gap) == side / 2 => self.add_line("lockout", cells, None),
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
            for cell in clue.cells.chunks(1).filter(|_| is_add_on(key)) {
                self.draw(
                    key,
                    "rectangle",
                    json!({"cells": names(cell), "width": 0.9, "height": 0.9, "baseC": "#FFFFFF00"}),
                );
            }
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
        let mut entry = json!({"lines": [names(cells)]});
        value.into_iter().for_each(|value| entry["value"] = value.into());
        self.push(key, entry);
        self.draw(key, "line", json!({"lines": [names(cells)], "width": 0.3}));
    }

    /// A clue beside the grid, which must look along a whole row, column or diagonal.
    fn add_outside(&mut self, key: &'static str, clue: &Clue) -> Option<()> {
        let (first, side, value) = (clue.cells[0], self.grid.side(), clue.kind.target()?.to_string());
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
            (entry["direction"], entry["cells"]) = (direction.into(), names(&clue.cells).into());
        }
        self.push(key, entry);
        self.draw(key, "text", json!({"cells": [name], "value": value, "size": 0.7}));
        Some(())
    }

    /// The sites show an add-on's rule only through a drawing.
    fn draw(&mut self, key: &'static str, shape: &str, mut drawing: Json) {
        if !is_add_on(key) {
            return;
        }
        if !self.drawn.contains(&key) {
            self.drawn.push(key);
        }
        let colour = COLOURS[self.drawn.iter().take_while(|&&other| other != key).count() % COLOURS.len()].0;
        drawing[if shape == "text" { "fontC" } else { "outlineC" }] = colour.into();
        drawing["fromConstraint"] = key.into();
        self.push(shape, drawing);
    }
}

/// Whether the cells are the four round one corner.
fn is_square(cells: &[Cell]) -> bool {
    let corner = cells.iter().min().copied();
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| corner?.offset(down, right));
    cells.len() == 4 && square.iter().all(|cell| cell.is_some_and(|cell| cells.contains(&cell)))
}
