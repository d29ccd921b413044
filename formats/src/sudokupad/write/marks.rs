//! The clues that sit in a cell, on an edge or at a corner.

use super::colours::{self, Form};
use super::lines::ring;
use super::sheet::{BLACK, Place, Sheet, Slot, WHITE, centre, middle, moved, towards};
use crate::drawing::List;
use gridpuzzle_families::draw::share_side;
use gridpuzzle_families::{Cell, Clue, ClueKind, Value, ValueSet};
use serde_json::json;
use std::collections::BTreeSet;

/// Lets a line or a bulb under it show.
const SEE_THROUGH_GREY: &str = "#00000033";

impl Sheet<'_> {
    /// An open arrowhead with its tip at a place.
    fn chevron(&mut self, tip: Place, way: Place, depth: f64) {
        let base = moved(tip, way, -depth);
        let [left, right] = [-0.12, 0.12].map(|far| moved(base, [way[1], -way[0]], far));
        self.add(
            List::Lines,
            json!({"wayPoints": [left, tip, right], "color": BLACK, "thickness": 2, "target": "overlay"}),
        );
    }

    pub(super) fn draw_on_edge(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        let &[a, b] = clue.cells.as_slice() else { return None };
        let at = share_side(a, b).then(|| middle(&clue.cells))?;
        self.claim(Slot::Mark, [at])?;
        let (text, sentence) = match clue.kind {
            WhiteDot(1) => (String::new(), "Digits separated by a white dot are consecutive."),
            WhiteDot(gap) => {
                (gap.to_string(), "If a white dot has a number, that is the difference of its two digits.")
            }
            BlackDot(2) => (String::new(), "Digits separated by a black dot are in a 1:2 ratio."),
            BlackDot(ratio) => {
                (ratio.to_string(), "If a black dot has a number, one of its digits is that many times the other.")
            }
            Xv(10) => ("X".to_owned(), "Digits separated by an X sum to 10."),
            Xv(5) => ("V".to_owned(), "Digits separated by a V sum to 5."),
            Xv(sum) => (format!("Σ{sum}"), "Digits separated by a Σ sum to its number."),
            _ => {
                let sign = [["∨", "∧"], [">", "<"]][usize::from(a.row == b.row)][usize::from(a < b)];
                (sign.to_owned(), "An inequality sign points to the smaller digit.")
            }
        };
        let (fill, ink) = if matches!(clue.kind, BlackDot(_)) { (BLACK, WHITE) } else { (WHITE, BLACK) };
        let mut mark = json!({"center": at, "width": 0.3, "height": 0.3, "backgroundColor": fill});
        let is_dot = matches!(clue.kind, WhiteDot(_) | BlackDot(_));
        if is_dot {
            mark["rounded"] = true.into();
            mark["borderColor"] = BLACK.into();
        }
        if !text.is_empty() {
            mark["fontSize"] = if is_dot { 14 } else { 20 }.into();
            mark["color"] = ink.into();
            mark["text"] = text.into();
        }
        self.add(List::Overlays, mark);
        self.say(sentence);
        Some(())
    }

    pub(super) fn draw_quadruple(&mut self, cells: &[Cell], digits: &[Value]) -> Option<()> {
        let first = *cells.iter().min()?;
        let square = [(0, 1), (1, 0), (1, 1)].map(|(down, right)| first.offset(down, right));
        let is_square = cells.len() == 4 && square.iter().flatten().all(|cell| cells.contains(cell));
        let at = (is_square && (1..=4).contains(&digits.len())).then(|| middle(cells))?;
        self.claim(Slot::Mark, [at])?;
        let row = |pair: &[Value]| pair.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
        let mut circle = ring(at, 0.65, BLACK);
        circle["text"] = digits.chunks(2).map(row).collect::<Vec<_>>().join("\n").into();
        circle["fontSize"] = 14.into();
        self.add(List::Overlays, circle);
        self.say("Digits in a white circle appear in the four surrounding cells.");
        Some(())
    }

    pub(super) fn draw_parity(&mut self, clue: &Clue) -> Option<()> {
        let is_odd = clue.kind == ClueKind::Odd;
        // A thermometer's bulb would hide a circle.
        let is_bulb = |other: &&Clue| other.kind == ClueKind::Thermometer && clue.cells.contains(&other.cells[0]);
        (!is_odd || !self.clues.iter().take(super::DRAWINGS).any(is_bulb)).then_some(())?;
        self.claim(Slot::Mark, clue.cells.iter().copied().map(centre))?;
        for &cell in BTreeSet::from_iter(&clue.cells) {
            let shape = json!({
                "center": centre(cell), "width": 0.7, "height": 0.7, "rounded": is_odd,
                "backgroundColor": SEE_THROUGH_GREY,
            });
            self.add(List::Underlays, shape);
        }
        self.say(if is_odd { "A digit in a grey circle is odd." } else { "A digit in a grey square is even." });
        Some(())
    }

    /// Arrowheads at the rim point out of a maximum and into a minimum.
    pub(super) fn draw_extremes(&mut self, clue: &Clue) -> Option<()> {
        let is_maximum = clue.kind == ClueKind::Maximum;
        let (colour, _) = self.shade(&clue.cells, colours::GREY, Some(&ClueKind::Maximum))?;
        let grid = self.grid;
        for &cell in &clue.cells {
            for outside in grid.neighbours(cell).filter(|other| !clue.cells.contains(other)) {
                let out = towards(centre(cell), centre(outside));
                let (reach, way) = if is_maximum { (0.44, out) } else { (0.34, out.map(|part| -part)) };
                self.chevron(moved(centre(cell), out, reach), way, 0.1);
            }
        }
        self.say(match is_maximum {
            true => format!(
                "A {colour} cell with arrows pointing outward is greater than the adjacent cells that they point to."
            ),
            false => format!(
                "A {colour} cell with arrows pointing inward is less than the adjacent cells that they point from."
            ),
        });
        Some(())
    }

    /// The site has no given pencil marks, so they are text at the foot of the cell.
    pub(super) fn draw_allowed(&mut self, cells: &[Cell], digits: ValueSet) -> Option<()> {
        let separator = if self.grid.max_value() > 9 { " " } else { "" };
        let text = digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(separator);
        (1..=12).contains(&text.len()).then_some(())?;
        self.claim(Slot::SmallDigits, cells.iter().copied().map(centre))?;
        for &cell in BTreeSet::from_iter(cells) {
            self.text(moved(centre(cell), [1.0, 0.0], 0.35), &text, (100 / text.len() as u32).min(14));
        }
        self.say("A cell with small pencil marks holds one of those digits.");
        Some(())
    }

    /// Rings, whose colour stands for a set of counting circles or for a rule about a layer.
    pub(super) fn draw_symbols(&mut self, clue: &Clue) -> Option<()> {
        let is_counting = clue.kind == ClueKind::CountingCircles;
        self.claim(Slot::Mark, clue.cells.iter().copied().map(centre))?;
        let colour = self.colours.take((Form::Ring, colours::GOLD), Some(&clue.kind).filter(|_| !is_counting), &[])?;
        for &cell in &clue.cells {
            let mut ring = ring(centre(cell), 0.88, colour.1);
            ring["backgroundColor"] = "none".into();
            ring["thickness"] = 3.into();
            self.add(List::Underlays, ring);
        }
        let (circle, name) = (colours::a(colour), colour.0);
        self.say(match is_counting {
            true => format!("A digit in {circle} circle indicates how many {name} circles contain that digit."),
            false => format!("A cell with {circle} circle: {}.", super::wording::of_lone_cell(clue)),
        });
        Some(())
    }
}
