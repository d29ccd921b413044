//! The drawings and the sentences of one link, while they are being made.

use super::colours::Colours;
use super::wording;
use crate::drawing::{Drawing, List};
use crate::writer::Written;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid};
use serde_json::{Value as Json, json};
use std::collections::HashSet;

/// The width of a cell, in the unit of thicknesses and font sizes.
pub(super) const PIXELS: u32 = 64;
pub(super) const BLACK: &str = "#000000";
pub(super) const WHITE: &str = "#ffffff";

/// A row and a column, in cells from the top left corner.
pub(super) type Place = [f64; 2];

pub(super) fn centre(cell: Cell) -> Place {
    [cell.row, cell.column].map(|at| f64::from(at) + 0.5)
}

/// The mean of the cells' centres.
pub(super) fn middle(cells: &[Cell]) -> Place {
    [0, 1].map(|axis| cells.iter().map(|&cell| centre(cell)[axis]).sum::<f64>() / cells.len() as f64)
}

/// A place moved by a multiple of a step, rounded so that the link stays short.
pub(super) fn moved(from: Place, step: Place, times: f64) -> Place {
    [0, 1].map(|axis| ((from[axis] + step[axis] * times) * 100.0).round() / 100.0 + 0.0)
}

/// A step of length 1.
pub(super) fn towards(from: Place, to: Place) -> Place {
    let step = [to[0] - from[0], to[1] - from[1]];
    let length = (step[0] * step[0] + step[1] * step[1]).sqrt();
    step.map(|part| part / length)
}

/// What only one clue can have at a place, or a player could not tell the clues apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    /// A dot, a sign, a number or a symbol.
    Mark,
    Cage,
    Shading,
    SmallDigits,
}

pub(super) struct Sheet<'a> {
    pub(super) grid: &'a Grid,
    pub(super) drawings: Vec<Drawing>,
    pub(super) sentences: Vec<String>,
    /// The flags by which the site checks a player's digits.
    pub(super) metadata: Json,
    pub(super) colours: Colours,
    /// The clues, with those inside an `all-of` taken out of it.
    pub(super) clues: Vec<&'a Clue>,
    /// The dots and the like that are only in the text.
    undrawn_marks: Vec<&'a Clue>,
    said: HashSet<String>,
    taken: HashSet<(Slot, [i32; 2])>,
}

fn flatten<'a>(clues: &'a [Clue], flat: &mut Vec<&'a Clue>) {
    for clue in clues {
        if let ClueKind::AllOf(parts) = &clue.kind { flatten(parts, flat) } else { flat.push(clue) }
    }
}

impl<'a> Sheet<'a> {
    /// Starts from the drawings that were not understood, whose colours are then not used for ours.
    pub(super) fn new(grid: &'a Grid, unread: &[Drawing]) -> Self {
        let mut clues = Vec::new();
        flatten(grid.clues(), &mut clues);
        Self {
            grid,
            drawings: unread.to_vec(),
            sentences: Vec::new(),
            metadata: json!({"source": "gridpuzzle"}),
            colours: Colours::new(unread, &clues),
            clues,
            undrawn_marks: Vec::new(),
            said: HashSet::new(),
            taken: HashSet::new(),
        }
    }

    pub(super) fn add(&mut self, list: List, json: Json) {
        self.drawings.push(Drawing { list, json });
    }

    pub(super) fn say(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if self.said.insert(sentence.clone()) {
            self.sentences.push(sentence);
        }
    }

    /// Takes the slot at all of the places, unless one of them is taken.
    pub(super) fn claim(&mut self, slot: Slot, places: impl IntoIterator<Item = Place>) -> Option<()> {
        let keys: Vec<_> = places.into_iter().map(|place| (slot, place.map(|at| (at * 4.0).round() as i32))).collect();
        keys.iter().all(|key| !self.taken.contains(key)).then(|| self.taken.extend(keys))
    }

    pub(super) fn text(&mut self, at: Place, text: &str, size: u32) {
        let label = json!({"center": at, "width": 0, "height": 0, "text": text, "fontSize": size, "color": BLACK});
        self.add(List::Overlays, label);
    }

    /// Draws each clue that has a look and room for it, and gives the others in words.
    pub(super) fn draw_clues(&mut self) -> Written<()> {
        let (negatives, others): (Vec<_>, Vec<_>) = self.clues.iter().partition(|clue| wording::is_negative(clue));
        let mut worded = Vec::new();
        for clue in others {
            wording::require_wordable(clue)?;
            if self.draw(clue).is_none() {
                worded.push(wording::spelled_out(clue)?);
                self.note_undrawn(clue);
            }
        }
        for clue in negatives {
            self.say(wording::negative(clue, &self.undrawn_marks));
        }
        worded.into_iter().for_each(|sentence| self.say(sentence));
        Ok(())
    }

    fn note_undrawn(&mut self, clue: &'a Clue) {
        if matches!(clue.kind, ClueKind::WhiteDot(_) | ClueKind::BlackDot(_) | ClueKind::Xv(_)) {
            self.undrawn_marks.push(clue);
        }
        clue.parts().iter().for_each(|part| self.note_undrawn(part));
    }

    /// `None`, with nothing drawn, if a picture would not tell a player just what the clue says.
    fn draw(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        clue.cells.iter().all(|&cell| self.grid.contains(cell)).then_some(())?;
        match &clue.kind {
            Cage(_) | Sum(_) | Product(_) | Difference(_) | Quotient(_) | AnyOperation(_) => self.draw_cage(clue),
            Rellik(_) | EqualityCage | LookAndSay(_) => self.draw_cage(clue),
            EqualSums(_) | SameValues(_) => self.draw_compared_cages(clue),
            AllDifferent => self.draw_extra_region(clue),
            Clone => self.draw_clones(&clue.cells),
            RowIndex | ColumnIndex | BoxIndex => self.draw_indexers(clue),
            Windoku => self.draw_windows(clue),
            Less | WhiteDot(_) | BlackDot(_) | Xv(_) => self.draw_on_edge(clue),
            Quadruple(digits) => self.draw_quadruple(&clue.cells, digits),
            Odd | Even => self.draw_parity(clue),
            Minimum | Maximum => self.draw_extremes(clue),
            &Allowed(digits) => self.draw_allowed(&clue.cells, digits),
            CountingCircles => self.draw_symbols(clue),
            Layered(_) if clue.cells.len() == 1 => self.draw_symbols(clue),
            Sandwich(_) | LittleKiller(_) | XSum(_) | Skyscraper(_) => self.draw_outside(clue),
            NumberedRoom(_) | HiddenSkyscraper(_) | FullRank(..) => self.draw_outside(clue),
            &Arrow(bulb) => self.draw_arrow(clue.cells.split_at(bulb)),
            Diagonal | AntiDiagonal => {
                self.draw_diagonal(clue.kind == AntiDiagonal);
                Some(())
            }
            kind if clue.cells.is_empty() => {
                self.say(wording::whole_grid(kind)?);
                for (flag, own) in [("antiknight", AntiKnight), ("antiking", AntiKing)] {
                    if [own, Miracle].contains(kind) {
                        self.metadata[flag] = true.into();
                    }
                }
                Some(())
            }
            _ => self.draw_line(clue),
        }
    }
}
