//! The sentence of each kind of clue.

use crate::ClueKind;
use std::fmt;

/// What a clue asks, speaking of the clue as "it".
pub(super) struct Meaning<'a>(pub &'a ClueKind);

impl fmt::Display for Meaning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use ClueKind::*;
        let n = self.0.target().unwrap_or(0);
        match self.0 {
            Cage(None) | AllDifferent => write!(f, "Its digits differ"),
            Cage(Some(_)) => write!(f, "Its digits differ and add up to {n}"),
            Sum(_) | LittleKiller(_) | Xv(_) => write!(f, "Its digits add up to {n}"),
            Product(_) => write!(f, "Its digits multiply to {n}"),
            Difference(_) | WhiteDot(_) => write!(f, "Its digits differ by {n}"),
            Quotient(_) | BlackDot(_) => write!(f, "One digit is {n} times the other"),
            AnyOperation(_) => write!(f, "One operation on its digits gives {n}"),
            Less => write!(f, "The first digit is the smaller"),
            Allowed(digits) => write!(f, "The digit is one of {digits:?}"),
            Odd => write!(f, "The digit is odd"),
            Even => write!(f, "The digit is even"),
            Minimum => write!(f, "A marked cell is less than its neighbours"),
            Maximum => write!(f, "A marked cell is greater than its neighbours"),
            Quadruple(digits) => {
                write!(f, "Its cells hold {}", digits.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
            }
            Clone => write!(f, "Matching cells are equal"),
            Thermometer => write!(f, "Digits rise from the bulb"),
            SlowThermometer => write!(f, "Digits never fall from the bulb"),
            Arrow(_) => write!(f, "The digits along it add up to the bulb"),
            DoubleArrow => write!(f, "Its ends add up to the same as the rest"),
            Renban => write!(f, "Its digits form an unbroken range"),
            Whispers(_) => write!(f, "Neighbours on it differ by at least {n}"),
            Palindrome => write!(f, "It reads the same from both ends"),
            Between => write!(f, "Its inner digits lie between its ends"),
            Lockout(_) => write!(f, "Its ends differ by at least {n} and the rest lie outside their range"),
            RegionSum => write!(f, "Cut at the walls of the regions, its pieces all have the same sum"),
            Entropic => write!(f, "Any three digits in a row on it are low, middle and high"),
            Modular(_) => write!(f, "Any {n} digits in a row on it differ modulo {n}"),
            Nabner => write!(f, "Its digits are at least 2 apart"),
            Zipper => {
                write!(f, "Pairs equally far from its middle have one sum, which is the middle digit if it has one")
            }
            Sandwich(_) => write!(f, "The digits between the lowest and the highest add up to {n}"),
            XSum(_) => write!(f, "The first digit counts the digits that add up to {n}"),
            Skyscraper(_) => write!(f, "It sees just {n}, where a taller tower hides those behind it"),
            RowIndex | ColumnIndex | BoxIndex => write!(f, "A marked digit says where the cell's own index goes"),
            Diagonal | AntiDiagonal => write!(f, "No digit repeats on the diagonal"),
            Windoku => write!(f, "No digit repeats in a window"),
            DisjointGroups => write!(f, "Cells at the same place in their regions differ"),
            AntiKnight => write!(f, "Cells a knight's move apart differ"),
            AntiKing => write!(f, "Cells a king's move apart differ"),
            AntiQueen(_) => write!(f, "Its digits do not repeat on a diagonal"),
            NonConsecutive => write!(f, "Side neighbours are not consecutive"),
            Miracle => {
                write!(f, "Cells a knight's or a king's move apart differ, and side neighbours are not consecutive")
            }
            NegativeWhiteDot(_) => write!(f, "Neighbours with no dot do not differ by {n}"),
            NegativeBlackDot(_) => write!(f, "Neighbours with no dot are not in the ratio 1:{n}"),
            NegativeXv => write!(f, "Unmarked neighbours add up to neither 5 nor 10"),
            VisitsEveryPoint => write!(f, "The loop passes through every point"),
            Not(_) => write!(f, "Its part is broken"),
            AllOf(_) => write!(f, "All of its parts hold"),
            AnyOf(_) => write!(f, "At least one of its parts holds"),
            Exactly(..) => write!(f, "Exactly {n} of its parts hold"),
        }
    }
}
