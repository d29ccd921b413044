//! The sentence of each kind of clue.

use crate::{Clue, ClueKind, ValueSet};
use std::fmt;

/// What a clue asks, speaking of the clue as "it".
pub(super) struct Meaning<'a>(pub &'a ClueKind);

impl ClueKind {
    /// What the clue asks, speaking of it as "it", with no full stop.
    #[doc(hidden)]
    pub fn meaning(&self) -> String {
        Meaning(self).to_string()
    }
}

fn listed(sets: &[ValueSet]) -> String {
    sets.iter().map(|set| format!("{set:?}")).collect::<Vec<_>>().join(", ")
}

/// Sums of the same cells, each 1 more than the last, are told as one range.
fn range_of_sums(parts: &[Clue]) -> Option<String> {
    let sum = |clue: &Clue| match &clue.kind {
        ClueKind::Sum(total) => Some((i64::try_from(*total).ok()?, String::new())),
        ClueKind::WeightedSum(total, weights) => Some(((*total).into(), format!(", times {weights:?},"))),
        _ => None,
    };
    let (low, weights) = sum(parts.first()?)?;
    let follows =
        |(part, total): (&Clue, i64)| part.cells == parts[0].cells && sum(part) == Some((total, weights.clone()));
    let (high, _) = sum(parts.last()?)?;
    let is_range = parts.iter().zip(low..=i64::MAX).all(follows);
    is_range.then(|| format!("Its digits{weights} add up to between {low} and {high}"))
}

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
            AnyOf(parts) => match range_of_sums(parts) {
                Some(sentence) => f.write_str(&sentence),
                None => write!(f, "At least one of its parts holds"),
            },
            Exactly(..) => write!(f, "Exactly {n} of its parts hold"),
            EqualSums(_) => write!(f, "Its groups all have the same sum"),
            SameValues(_) => write!(f, "Its groups all hold the same digits"),
            CountingCircles => write!(f, "A digit in a circle counts the circles that hold that digit"),
            LookAndSay(counts) => {
                let said: Vec<_> =
                    counts.iter().map(|(count, digit)| format!("{count} of the digit {digit}")).collect();
                write!(f, "It holds exactly {}", said.join(" and "))
            }
            CountDistinct => write!(f, "Its first digit counts the different digits among the rest"),
            Rellik(_) => write!(f, "Its digits differ, and no selection of them adds up to {n}"),
            EqualityCage => write!(f, "Its digits differ, with as many odd as even and as many low as high"),
            WeightedSum(target, weights) => write!(f, "Its digits, times {weights:?}, add up to {target}"),
            ParityLine => write!(f, "Odd and even digits alternate along it"),
            SameDifference => write!(f, "All neighbours on it differ by the same amount"),
            Sequence => write!(f, "Its digits go in equal steps"),
            SumLine(_) | SumLoop(_) => write!(f, "It can be cut into pieces that each add up to {n}"),
            GroupLine(sets) => write!(f, "Any {} digits in a row on it are one each of {}", sets.len(), listed(sets)),
            IndexLine => write!(f, "The digit at each place on it says where that place's number goes"),
            SplitPea => write!(f, "Its inner digits add up to its ends, written side by side in either order"),
            Lunchbox(_) => write!(f, "Its digits differ, and those between its lowest and highest add up to {n}"),
            ValueIndex => write!(f, "Its second digit says how much further on its first digit comes again"),
            Relation(pairs) => write!(f, "Neighbours on it, in order, are among {pairs:?}"),
            Regex(pattern) => write!(f, "Its digits match {pattern:?}"),
            Automaton(_) => write!(f, "Its automaton accepts its digits"),
            NumberedRoom(_) => write!(f, "Its first digit says at which place the {n} is"),
            HiddenSkyscraper(_) => write!(f, "The first tower that a taller one hides is the {n}"),
            FullRank(..) => write!(f, "Among all rows and columns, read both ways as numbers, it has rank {n}"),
            NoRankTies => write!(f, "No two rows or columns read the same, either way"),
            GlobalEntropy(sets) => write!(f, "Every 2x2 square has a digit from each of {}", listed(sets)),
            AntiTaxicab => write!(f, "Equal digits are never as many side steps apart as their value"),
            Layered(rule) => f.write_str(&rule.meaning()),
            DutchFlatmates => write!(f, "Every 5 has a 1 just above it or a 9 just below it"),
        }
    }
}
