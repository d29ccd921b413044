//! Cages and shaded areas.

use super::colours::{self, Form, Named, a};
use super::places;
use super::sheet::{Sheet, Slot, centre};
use crate::drawing::List;
use gridpuzzle_families::draw::{cage_label, is_connected, share_side};
use gridpuzzle_families::{Cell, Clue, ClueKind};
use serde_json::json;
use std::collections::BTreeSet;

const KILLER: &str = "Digits in a cage do not repeat, and sum to the number in its corner if there is one.";

/// Whether one outline shows the cells, each once.
fn is_one_piece(cells: &[Cell]) -> bool {
    BTreeSet::from_iter(cells).len() == cells.len() && is_connected(cells)
}

impl Sheet<'_> {
    fn cage(&mut self, cells: &[Cell], label: Option<String>, is_distinct: bool) {
        let mut cage = json!({"cells": places(cells)});
        if let Some(label) = label {
            cage["value"] = label.into();
        }
        if is_distinct {
            cage["unique"] = true.into();
        }
        self.add(List::Cages, cage);
    }

    pub(super) fn draw_cage(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        let cells = &clue.cells;
        is_one_piece(cells).then_some(())?;
        self.claim(Slot::Cage, cells.iter().copied().map(centre))?;
        self.cage(cells, cage_label(clue), !self.grid.distinct_groups(clue).is_empty());
        self.say(match clue.kind {
            Sum(_) | Product(_) | AnyOperation(_) if cells.len() == 1 => {
                "A cage of one cell with a number holds that number."
            }
            Sum(_) => "Digits in a cage marked + sum to its number, and may repeat.",
            Product(_) => "Digits in a cage marked × multiply to its number, and may repeat.",
            Difference(_) => "The two digits in a cage marked − differ by its number.",
            Quotient(_) => "In a cage marked ÷, one digit divided by the other gives its number.",
            AnyOperation(_) => {
                "Digits in a cage marked ? give its number as their sum or product, or with two \
                    cells their difference or quotient. They may repeat."
            }
            Rellik(_) => {
                "Digits in a cage marked ≠ do not repeat, and no set of one or more of them sums to \
                its number."
            }
            EqualityCage => {
                "Digits in a cage marked = do not repeat. Half are odd; half are low and half are \
                high, so none is the middle digit."
            }
            LookAndSay(_) => "Look-and-say: a cage marked like 2×3 holds exactly two 3s. Its digits may repeat.",
            _ => KILLER,
        });
        Some(())
    }

    /// The groups are cages that share a letter.
    pub(super) fn draw_compared_cages(&mut self, clue: &Clue) -> Option<()> {
        let groups = clue.groups();
        let is_own = |other: &&&Clue| !other.groups().is_empty();
        let number = self.clues.iter().filter(is_own).take(26).position(|other| std::ptr::eq(*other, clue))?;
        let letter = char::from(b'A' + number as u8);
        let are_apart = BTreeSet::from_iter(&clue.cells).len() == clue.cells.len();
        (are_apart && groups.iter().all(|group| is_connected(group))).then_some(())?;
        self.claim(Slot::Cage, clue.cells.iter().copied().map(centre))?;
        groups.iter().for_each(|group| self.cage(group, Some(letter.into()), false));
        let claim = match clue.kind {
            ClueKind::EqualSums(_) => "have the same sum",
            _ => "are anagrams, with the same digits in any order",
        };
        self.say(format!("The cages marked {letter} {claim}. Digits may repeat in them."));
        Some(())
    }

    /// Shades cells in a colour that stands for a kind of clue or, with none, for these cells alone.
    pub(super) fn shade(&mut self, cells: &[Cell], usual: Named, kind: Option<&ClueKind>) -> Option<Named> {
        self.claim(Slot::Shading, cells.iter().copied().map(centre))?;
        let colour = self.colours.take((Form::Shading, usual), kind, &[])?;
        for &cell in BTreeSet::from_iter(cells) {
            let tint = format!("{}80", colour.1);
            self.add(
                List::Underlays,
                json!({"center": centre(cell), "width": 1, "height": 1, "backgroundColor": tint}),
            );
        }
        Some(colour)
    }

    pub(super) fn draw_extra_region(&mut self, clue: &Clue) -> Option<()> {
        if clue.cells.len() < self.grid.digits().len() && self.draw_cage(clue).is_some() {
            return Some(());
        }
        let colour = self.shade(&clue.cells, colours::GREY, None)?;
        self.check_distinct(&clue.cells);
        self.say(format!("Digits do not repeat in the {} extra region.", colour.0));
        Some(())
    }

    pub(super) fn draw_windows(&mut self, clue: &Clue) -> Option<()> {
        let windows = self.grid.distinct_groups(clue);
        windows.iter().for_each(|window| self.check_distinct(window));
        let colour = self.shade(&windows.concat(), colours::GREY, None)?;
        self.say(format!("Digits do not repeat in {} window.", a(colour)));
        Some(())
    }

    /// Only a copy that is moved, whole and clear of its original, can be matched to it by eye.
    pub(super) fn draw_clones(&mut self, cells: &[Cell]) -> Option<()> {
        let (first, second) = cells.split_at(cells.len() / 2);
        let shift = |(a, b): (&Cell, &Cell)| (a.row.wrapping_sub(b.row), a.column.wrapping_sub(b.column));
        let is_moved = BTreeSet::from_iter(first.iter().zip(second).map(shift)).len() == 1;
        let touch = first.iter().any(|&a| second.iter().any(|&b| a == b || share_side(a, b)));
        (is_moved && !touch && is_one_piece(first)).then_some(())?;
        let colour = self.shade(cells, colours::GREY, None)?;
        self.say(format!("The {} regions are clones, with the same digits in the same positions.", colour.0));
        Some(())
    }

    pub(super) fn draw_indexers(&mut self, clue: &Clue) -> Option<()> {
        let (usual, name, claim) = match clue.kind {
            ClueKind::RowIndex => (colours::GREEN, "Row", "the row in which its column holds its row number"),
            ClueKind::ColumnIndex => (colours::RED, "Column", "the column in which its row holds its column number"),
            _ => (colours::BLUE, "Box", "the position at which its box holds its position number"),
        };
        let colour = self.shade(&clue.cells, usual, Some(&clue.kind))?;
        self.say(format!("{name} indexer: a digit in {} cell gives {claim}.", a(colour)));
        Some(())
    }
}
