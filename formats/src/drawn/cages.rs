//! The clue of a cage as people write it: `12+`, `3-`, `x24`, or a number alone.

use crate::error::{Fault, Parsed};
use crate::pzl::operation;
use crate::text::is_digits;
use gridpuzzle_families::{Cell, Clue, ClueKind, Family};

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub(super) text: &'a str,
    pub(super) number: u64,
    operation: Option<fn(u64) -> ClueKind>,
}

impl<'a> Target<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let digits = text.trim_matches(|ch: char| !ch.is_ascii_digit());
        let (before, after) = text.split_once(digits).filter(|_| is_digits(digits))?;
        let operation = match (before.trim(), after.trim()) {
            ("", "") => None,
            ("", sign) | (sign, "") => Some(operation(sign)?),
            _ => return None,
        };
        Some(Self { text, number: digits.parse().ok()?, operation })
    }

    pub(super) fn has_sign(self) -> bool {
        self.operation.is_some()
    }

    /// The rule of a Killer's or a KenKen's cage.
    pub(super) fn clue(self, family: Family, cells: Vec<Cell>) -> Parsed<Clue> {
        let stated = self.operation.map(|operation| operation(self.number));
        let kind = match stated {
            None | Some(ClueKind::Sum(_)) if family == Family::KillerSudoku => ClueKind::Cage(Some(self.number)),
            Some(_) if family == Family::KillerSudoku => return Err(Fault::expected("the sum of a cage", self.text)),
            _ if cells.len() == 1 => ClueKind::Sum(self.number),
            Some(kind) => kind,
            None => ClueKind::AnyOperation(self.number),
        };
        Ok(Clue::new(kind, cells))
    }
}

/// The family of a puzzle of cages. Sums alone fit both families, so the user's class must choose.
pub(super) fn family(targets: &[Target], class: Option<Family>, place: &str) -> Parsed<Family> {
    let is_sum = |target: &Target| target.operation.is_none_or(|operation| operation(1) == ClueKind::Sum(1));
    if class.is_some_and(Family::has_boxes) {
        Ok(Family::KillerSudoku)
    } else if class.is_some() || !targets.iter().all(is_sum) {
        Ok(Family::KenKen)
    } else {
        let choice = "choose with `--class killersudoku` or `--class kenken`";
        Err(Fault::new(place, format!("these cages could be a Killer Sudoku's or a KenKen's; {choice}")))
    }
}
