//! The clues outside the grid.

use super::sheet::{BLACK, Sheet, Slot, centre, moved};
use crate::drawing::List;
use gridpuzzle_families::draw::{outside_place, share_side};
use gridpuzzle_families::{Clue, ClueKind};
use serde_json::json;

/// For a clue along a row or column: its name, and what stands round its number if the puzzle has other such clues.
fn label(kind: &ClueKind) -> Option<(&'static str, [&'static str; 2])> {
    Some(match kind {
        ClueKind::Sandwich(_) => ("Sandwich", ["", ""]),
        ClueKind::XSum(_) => ("X-sums", ["(", ")"]),
        ClueKind::Skyscraper(_) => ("Skyscrapers", ["[", "]"]),
        ClueKind::NumberedRoom(_) => ("Numbered rooms", [":", ":"]),
        ClueKind::HiddenSkyscraper(_) => ("Hidden skyscrapers", ["|", "|"]),
        ClueKind::FullRank(_, false) => ("Full rank", ["#", ""]),
        ClueKind::FullRank(_, true) => ("Full rank", ["#", "="]),
        _ => return None,
    })
}

impl Sheet<'_> {
    /// A second clue for one place stands further out.
    pub(super) fn draw_outside(&mut self, clue: &Clue) -> Option<()> {
        let (row, column) = outside_place(self.grid, &clue.cells)?;
        let first = centre(clue.cells[0]);
        let step = [first[0] - f64::from(row) - 0.5, first[1] - f64::from(column) - 0.5];
        let label = label(&clue.kind);
        (label.is_some() == share_side(clue.cells[0], clue.cells[1])).then_some(())?;
        let mut spots = [1.0, 2.0, 3.0].into_iter().map(|far| moved(first, step, -far));
        let at = spots.find(|&at| self.claim(Slot::Mark, [at]).is_some())?;
        let number = clue.kind.target()?;
        let Some((name, frame)) = label else {
            let shaft = [0.24, 0.44].map(|far| moved(at, step, far));
            self.add(List::Arrows, json!({"wayPoints": shaft, "color": BLACK, "thickness": 3, "headLength": 0.18}));
            self.text(at, &number.to_string(), 28);
            self.say(
                "A number outside the grid with an arrow is the sum of the digits along the \
                indicated diagonal, which may repeat.",
            );
            return Some(());
        };
        let mut labels = self.clues.iter().take(super::DRAWINGS).filter_map(|other| self::label(&other.kind));
        let is_alone = labels.all(|other| other == (name, frame));
        let [before, after] = if is_alone { ["", ""] } else { frame };
        self.text(at, &format!("{before}{number}{after}"), 28);
        let subject = match (is_alone, before) {
            (true, _) => "A number outside the grid".to_owned(),
            (false, "") => "A plain number outside the grid".to_owned(),
            (false, _) => format!("A number outside the grid written like {before}3{after}"),
        };
        self.say(format!("{name}: {subject} {}.", self.claim_of(&clue.kind)));
        Some(())
    }

    fn claim_of(&self, kind: &ClueKind) -> String {
        const RANK: &str = "is the rank of its row or column, read from that side as a number, among all rows \
            and columns read both ways, 1 being the lowest";
        let digits = self.grid.digits();
        match kind {
            ClueKind::Sandwich(_) => {
                let [lowest, highest] = [digits.min(), digits.max()].map(Option::unwrap_or_default);
                format!("is the sum of the digits between the {lowest} and the {highest} in its row or column")
            }
            ClueKind::XSum(_) => "is the sum of the first X digits, where X is the first digit".into(),
            ClueKind::Skyscraper(_) => "counts the visible skyscrapers, where taller ones hide smaller ones".into(),
            ClueKind::NumberedRoom(_) => {
                "is the digit in the Nth cell from that side, where N is the first digit".into()
            }
            ClueKind::HiddenSkyscraper(_) => "is the first skyscraper from that side that a taller one hides".into(),
            ClueKind::FullRank(_, true) => format!("{RANK}. Equal numbers share the lower rank"),
            _ => format!("{RANK}. No other number equals it"),
        }
    }
}
