//! Lines, thermometers, arrows and diagonals.

use super::colours::{self, Form, Named};
use super::sheet::{Place, Sheet, WHITE, centre, middle, moved, towards};
use super::wording;
use crate::drawing::List;
use gridpuzzle_families::{Cell, Clue, ClueKind};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

const ARROW_GREY: &str = "#aaaaaa";
/// The width of a bulb, or of a circle at the end of a line.
const BULB: f64 = 0.8;

/// How setters usually draw a kind of line. Those with no custom get a colour that is seldom used.
pub(super) fn customary(kind: &ClueKind) -> Option<(Form, Named)> {
    use ClueKind::*;
    use colours::*;
    Some(match kind {
        Renban => (Form::Line, PURPLE),
        Whispers(4) => (Form::Line, ORANGE),
        Whispers(_) => (Form::Line, GREEN),
        Palindrome => (Form::Line, GREY),
        RegionSum => (Form::Line, BLUE),
        Entropic | GroupLine(_) => (Form::Line, PEACH),
        Modular(_) => (Form::Line, TEAL),
        Nabner => (Form::Line, GOLD),
        Zipper => (Form::Line, LAVENDER),
        ParityLine => (Form::Line, RED),
        SameDifference | Sequence => (Form::Line, PINK),
        SumLine(_) | SumLoop(_) | Lunchbox(_) => (Form::Line, BROWN),
        Thermometer => (Form::Thermometer, GREY),
        SlowThermometer => (Form::Thermometer, BLUE),
        Between => (Form::Circles, GREY),
        DoubleArrow => (Form::Circles, PINK),
        SplitPea => (Form::Circles, GREEN),
        Lockout(_) => (Form::Diamonds, BLUE),
        IndexLine | ValueIndex | Regex(_) | Relation(_) => (Form::Directed, BROWN),
        _ => return None,
    })
}

/// A jump would be read as passing through the cells in between.
fn is_unbroken(cells: &[Cell]) -> bool {
    let touch = |two: &[Cell]| two[0].row.abs_diff(two[1].row).max(two[0].column.abs_diff(two[1].column)) == 1;
    cells.windows(2).all(touch)
}

fn has_repeats(cells: &[Cell]) -> bool {
    BTreeSet::from_iter(cells).len() < cells.len()
}

/// The centres of the ends and the bends.
fn way_points(cells: &[Cell]) -> Vec<Place> {
    let points: Vec<Place> = cells.iter().copied().map(centre).collect();
    let is_bend = |at: usize| towards(points[at - 1], points[at]) != towards(points[at], points[at + 1]);
    (0..points.len()).filter(|&at| at == 0 || at + 1 == points.len() || is_bend(at)).map(|at| points[at]).collect()
}

fn disc(at: Place, width: f64, fill: &str) -> Json {
    json!({"center": at, "width": width, "height": width, "rounded": true, "backgroundColor": fill})
}

pub(super) fn ring(at: Place, width: f64, colour: &str) -> Json {
    let mut ring = disc(at, width, WHITE);
    ring["borderColor"] = colour.into();
    ring["thickness"] = 2.into();
    ring
}

impl Sheet<'_> {
    pub(super) fn draw_line(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        let (kind, look) = (&clue.kind, customary(&clue.kind)?);
        let mut cells = clue.cells.clone();
        // A rule about neighbours means the same however its lines meet, branch or close.
        let is_local = matches!(kind, Whispers(_) | ParityLine);
        (cells.len() > 1 && (is_local || !has_repeats(&cells))).then_some(())?;
        if matches!(kind, SumLoop(_)) {
            cells.push(*cells.first().filter(|_| cells.len() > 2)?);
        }
        is_unbroken(&cells).then_some(())?;
        let (form, last) = (look.0, cells.len() - 1);
        let clear = match form {
            _ if is_local => &[],
            Form::Circles | Form::Diamonds if last == 1 => return None,
            Form::Circles | Form::Diamonds => &cells[1..last],
            Form::Thermometer => &cells[self.shared_stem(clue)..],
            _ => &cells[..],
        };
        let colour = self.colours.take(look, Some(kind), clear)?;
        let code = colour.1;
        let widest: usize = match form {
            Form::Thermometer => 19,
            Form::Line => 10,
            _ => 6,
        };
        let thickness = widest.saturating_sub(4 * self.colours.add_line(colour, &cells)).max(2);
        let mut points = way_points(&cells);
        let ends = [centre(cells[0]), centre(cells[last])];
        match form {
            Form::Thermometer => self.add_once(List::Underlays, disc(ends[0], BULB, code)),
            Form::Directed => self.add(List::Underlays, disc(ends[0], 0.35, code)),
            Form::Circles | Form::Diamonds => {
                // The site draws lines over underlays, so this one stops at their rims.
                let bend = points.len() - 1;
                let next = [points[1], points[bend - 1]];
                for (place, end, next) in [(0, ends[0], next[0]), (bend, ends[1], next[1])] {
                    let way = towards(end, next);
                    let is_slanted = form == Form::Diamonds && way[0] * way[1] != 0.0;
                    points[place] = moved(end, way, if is_slanted { 0.3 } else { BULB / 2.0 });
                    self.add_once(
                        List::Underlays,
                        if form == Form::Circles { ring(end, BULB, code) } else { diamond(end, code) },
                    );
                }
            }
            Form::Line | Form::Shading | Form::Ring => {}
        }
        self.add(List::Lines, json!({"wayPoints": points, "color": code, "thickness": thickness}));
        self.say(wording::line(kind, colour, self.grid));
        Some(())
    }

    /// The cells that a thermometer has in common with another from the bulb on, as a branch does.
    fn shared_stem(&self, clue: &Clue) -> usize {
        let others = self.clues.iter().filter(|other| other.kind == clue.kind && other.cells != clue.cells);
        let stems = others
            .take(super::DRAWINGS)
            .map(|other| other.cells.iter().zip(&clue.cells).take_while(|(a, b)| a == b).count());
        stems.max().unwrap_or(0)
    }

    fn add_once(&mut self, list: List, json: Json) {
        if !self.drawings.iter().take(super::DRAWINGS).any(|drawing| drawing.json == json) {
            self.add(list, json);
        }
    }

    pub(super) fn draw_arrow(&mut self, (bulb, shaft): (&[Cell], &[Cell])) -> Option<()> {
        let is_straight =
            bulb.iter().all(|it| it.row == bulb[0].row) || bulb.iter().all(|it| it.column == bulb[0].column);
        (is_straight && bulb.is_sorted() && is_unbroken(bulb) && !has_repeats(&[bulb, shaft].concat())).then_some(())?;
        let steps = |cell: &&Cell| cell.row.abs_diff(shaft[0].row) + cell.column.abs_diff(shaft[0].column);
        let cells = [&[*bulb.iter().min_by_key(steps)?], shaft].concat();
        is_unbroken(&cells).then_some(())?;
        let mut points = way_points(&cells);
        points[0] = moved(points[0], towards(points[0], points[1]), BULB / 2.0);
        self.add(List::Arrows, json!({"wayPoints": points, "color": ARROW_GREY, "thickness": 3, "headLength": 0.3}));
        let mut pill = ring(middle(bulb), BULB, ARROW_GREY);
        let last = bulb[bulb.len() - 1];
        pill["width"] = (f64::from(last.column - bulb[0].column) + BULB).into();
        pill["height"] = (f64::from(last.row - bulb[0].row) + BULB).into();
        self.add_once(List::Underlays, pill);
        self.say(match bulb.len() {
            1 => "Digits along an arrow sum to the digit in its circle.",
            _ => "Digits along an arrow sum to the number in its pill, read left to right or top to bottom.",
        });
        Some(())
    }

    pub(super) fn draw_diagonal(&mut self, rising: bool) {
        let clue = Clue::from(if rising { ClueKind::AntiDiagonal } else { ClueKind::Diagonal });
        for cells in self.grid.distinct_groups(&clue) {
            let outward = [0.5, if rising { -0.5 } else { 0.5 }];
            let ends = [moved(centre(cells[0]), outward, -1.0), moved(centre(cells[cells.len() - 1]), outward, 1.0)];
            self.add(List::Lines, json!({"wayPoints": ends, "color": "#34bbe6", "thickness": 2}));
            self.check_distinct(&cells);
        }
        self.say("Digits do not repeat along a marked diagonal.");
    }
}

fn diamond(at: Place, colour: &str) -> Json {
    json!({
        "center": at, "width": 0.6, "height": 0.6, "angle": 45,
        "backgroundColor": WHITE, "borderColor": colour, "thickness": 3,
    })
}
