//! What a spreadsheet does to a run of digits that it takes for a number.

use crate::error::{Fault, quote};
use crate::text::is_digits;

/// The digits that a spreadsheet keeps of a number.
const KEPT_DIGITS: usize = 15;
/// A line with no digit from here on may have been rounded.
const ZEROS_FROM: usize = 24;

pub(super) const KEEP_AS_TEXT: &str = "import the column as text and save it again";

/// Whether the field is a number such as `5.3007E+80`.
pub(super) fn is_scientific(field: &str) -> bool {
    let is_number =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    field
        .split_once("E+")
        .or(field.split_once("e+"))
        .is_some_and(|(digits, power)| is_number(digits) && power.parse::<u16>().is_ok_and(|power| power > 9))
}

/// A quick test that every line passes which [`has_lost_digits`] would refuse.
#[inline]
pub(super) fn may_have_lost_digits(text: &[u8; 81]) -> bool {
    text[ZEROS_FROM..][..8] == [b'0'; 8] && text[ZEROS_FROM..] == [b'0'; 81 - ZEROS_FROM]
}

/// Whether the field is a number written out in full after rounding: a few digits, and then only zeros.
/// A grid with no more than its first row filled is a common test, so it is taken at its word.
pub(super) fn has_lost_digits(field: &str) -> bool {
    let kept = field.trim_end_matches('0').len();
    let is_number = field.len() > ZEROS_FROM && is_digits(field) && !field.starts_with('0');
    is_number && (field.len().isqrt() + 1..=KEPT_DIGITS).contains(&kept)
}

/// Whether a solution, which has no zeros, has been rounded. Its puzzle has then been rounded too.
pub(super) fn is_rounded_pair(puzzle: &str, solution: &str) -> bool {
    let is_cut = |field: &str| is_digits(field) && (1..=KEPT_DIGITS).contains(&field.trim_matches('0').len());
    solution.len() > ZEROS_FROM && is_cut(puzzle) && is_cut(solution) && !solution.trim_end_matches('0').contains('0')
}

pub(super) fn fault(number: &str) -> Fault {
    let advice = if is_scientific(number) { "" } else { ", or write the blanks as `.` if the grid is meant" };
    let message =
        format!("a spreadsheet has rounded the puzzle to the number {}; {KEEP_AS_TEXT}{advice}", quote(number));
    Fault::new(number, message)
}
