//! Small drawings that fill a cell. The walkthrough's script draws them too.

use super::pen::{BLACK, BLUE, Pen, Point, WHITE, fill};
use gridpuzzle_families::genre::Look;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Icon {
    /// Path data in relative steps, from the centre of the cell.
    path: &'static str,
    fill: &'static str,
    stroke: &'static str,
    width: f64,
}

const fn icon(path: &'static str, fill: &'static str, stroke: &'static str, width: f64) -> Icon {
    Icon { path, fill, stroke, width }
}

const DISC: &str = "m-21 0a21 21 0 1 0 42 0a21 21 0 1 0-42 0z";
const BULB: &str = "m-7 10c0-7-8-9-8-18a15 14 0 0 1 30 0c0 9-8 11-8 18zm1 6h12m-10 5h8";
const STAR: &str = "m0-22l5.4 16.6h17.4l-14.1 10.2 5.4 16.6-14.1-10.3-14.1 10.3 5.4-16.6-14.1-10.2h17.4z";
const TENT: &str = "m0-19l22 37h-44zm0 17l-7 20m7-20l7 20";
pub const TREE: Icon = icon("m-3 9a15 16 0 1 1 6 0v13h-6z", "#4c9a52", "#1e5424", 2.0);

/// What is drawn in a cell that holds 0 and in one that holds 1, unless that is plain shading or nothing.
pub fn states(look: Look) -> [Option<Icon>; 2] {
    match look {
        Look::Plain | Look::Letters => [None, None],
        Look::Circles => [Some(icon(DISC, WHITE, BLUE, 2.0)), Some(icon(DISC, BLUE, BLUE, 2.0))],
        Look::Bulbs => [None, Some(icon(BULB, "#ffd84d", BLACK, 2.0))],
        Look::Stars => [None, Some(icon(STAR, BLUE, BLUE, 1.0))],
        Look::Tents => [None, Some(icon(TENT, "#cfe0fa", BLUE, 2.5))],
        Look::Diagonals => ["m-30-30l60 60", "m30-30l-60 60"].map(|path| Some(icon(path, "none", BLUE, 5.0))),
    }
}

impl Pen {
    pub fn icon(&mut self, at: Point, icon: Icon) {
        self.path(&format!("M{at}{}", icon.path), fill(icon.fill).edged(icon.stroke, icon.width));
    }
}
