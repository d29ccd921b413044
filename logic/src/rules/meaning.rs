//! What each kind of clue asks, for the sentence of a step.

use gridpuzzle_families::ClueKind;

/// A clause that follows "the clue says that".
pub(super) fn meaning(kind: &ClueKind) -> String {
    use ClueKind::*;
    let n = kind.target().unwrap_or(0);
    match kind {
        Cage(_) | Sum(_) | LittleKiller(_) | Xv(_) => format!("its digits add up to {n}"),
        Product(_) => format!("its digits multiply to {n}"),
        Difference(_) | WhiteDot(_) => format!("its digits differ by {n}"),
        Quotient(_) | BlackDot(_) => format!("one digit is {n} times the other"),
        AnyOperation(_) => format!("one operation on its digits gives {n}"),
        Quadruple(digits) => format!("its cells hold {}", crate::words::list(digits, ",")),
        Whispers(_) => format!("neighbours on it differ by at least {n}"),
        Lockout(_) => format!("its ends differ by at least {n} and the rest lie outside their range"),
        Modular(_) => format!("any {n} digits in a row on it differ modulo {n}"),
        Sandwich(_) => format!("the digits between the lowest and the highest add up to {n}"),
        XSum(_) => format!("the first digit counts the digits that add up to {n}"),
        Skyscraper(_) => format!("it sees just {n}, where a taller tower hides those behind it"),
        NegativeWhiteDot(_) => format!("neighbours with no dot do not differ by {n}"),
        NegativeBlackDot(_) => format!("neighbours with no dot are not in the ratio 1:{n}"),
        Exactly(..) => format!("exactly {n} of its parts hold"),
        _ => without_number(kind).to_owned(),
    }
}

fn without_number(kind: &ClueKind) -> &'static str {
    use ClueKind::*;
    match kind {
        Odd => "the digit is odd",
        Even => "the digit is even",
        Minimum => "a marked cell is less than its neighbours",
        Maximum => "a marked cell is greater than its neighbours",
        Clone => "matching cells are equal",
        Thermometer => "digits rise from the bulb",
        SlowThermometer => "digits never fall from the bulb",
        Arrow(_) => "the digits along it add up to the bulb",
        DoubleArrow => "its ends add up to the same as the rest",
        Renban => "its digits form an unbroken range",
        Palindrome => "it reads the same from both ends",
        Between => "its inner digits lie between its ends",
        RegionSum => "it has the same sum in each region",
        Entropic => "any three digits in a row on it are low, middle and high",
        Nabner => "its digits are at least 2 apart",
        Zipper => "pairs equally far from its middle have one sum",
        RowIndex | ColumnIndex | BoxIndex => "a marked digit says where the cell's own index goes",
        AntiQueen(_) => "its digits do not repeat on a diagonal",
        NonConsecutive | Miracle => "side neighbours are not consecutive",
        NegativeXv => "unmarked neighbours add up to neither 5 nor 10",
        Not(_) => "its part is broken",
        AllOf(_) => "all of its parts hold",
        AnyOf(_) => "at least one of its parts holds",
        _ => "some candidates do not fit",
    }
}
