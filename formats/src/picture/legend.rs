//! The rules in words, under the picture.

use super::lines::plain_line;
use gridpuzzle_families::genre::{Houses, Shape};
use gridpuzzle_families::{Clue, ClueKind, Family, Grid, Layer, ValueSet};
use std::collections::HashSet;

/// The clues that the picture shows, and those that it does not.
#[derive(Default)]
pub struct Legend {
    kinds: Vec<ClueKind>,
    spelled_out: Vec<String>,
    pub tagged_lines: bool,
}

impl Legend {
    pub fn explain(&mut self, clue: &Clue) {
        self.kinds.push(clue.kind.clone());
    }

    pub fn spell_out(&mut self, clue: &Clue) {
        self.spelled_out.push(format!("Rule: {clue}."));
    }

    pub fn note(&mut self, sentence: String) {
        self.spelled_out.push(sentence);
    }

    pub fn sentences(&self, grid: &Grid) -> Vec<String> {
        let digits = grid.custom_digits().filter(|_| grid.genre().shape != Shape::Countries);
        let digits = digits.map(|digits| format!("The digits are {}.", listed(digits)));
        let general =
            [box_rule(grid), Some(grid.genre_rules()).filter(|rules| !rules.is_empty()), overlap_rule(grid), digits];
        let meanings = self.kinds.iter().filter_map(|kind| self.meaning(grid, kind));
        let mut said = HashSet::new();
        let all = general.into_iter().flatten().chain(meanings).chain(self.spelled_out.iter().cloned());
        all.filter(|sentence| said.insert(sentence.clone())).collect()
    }

    fn meaning(&self, grid: &Grid, kind: &ClueKind) -> Option<String> {
        let Some((colour, _, tag)) = plain_line(kind) else { return mark_rule(grid, kind) };
        let tag = if self.tagged_lines { format!(" ({tag})") } else { String::new() };
        Some(format!("{colour} line{tag}: {}.", line_rule(kind)))
    }
}

fn listed(digits: ValueSet) -> String {
    digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(", ")
}

/// The other writers leave Sudoku's own rule unsaid.
fn box_rule(grid: &Grid) -> Option<String> {
    let is_unsaid = grid.genre().shape == Shape::Square(Houses::Boxes) && (grid.genre().rules)(grid).is_empty();
    is_unsaid.then(|| "No digit repeats in a row, a column or a box.".to_owned())
}

/// Where grids overlap by more than a corner, the walls do not show where each one lies.
fn overlap_rule(grid: &Grid) -> Option<String> {
    let corners: Vec<String> = grid.grids().iter().map(ToString::to_string).collect();
    (corners.len() > 1).then(|| format!("Overlapping 9x9 Sudokus, with their top left at {}.", corners.join(", ")))
}

fn line_rule(kind: &ClueKind) -> String {
    match kind {
        ClueKind::Renban => "consecutive digits in any order".into(),
        ClueKind::Whispers(gap) => format!("neighbours differ by at least {gap}"),
        ClueKind::Palindrome => "reads the same from both ends".into(),
        ClueKind::RegionSum => "the same sum in each box that it passes through".into(),
        ClueKind::Entropic => "any three in a row are a low, a middle and a high digit".into(),
        ClueKind::Modular(modulus) => format!("any {modulus} in a row differ modulo {modulus}"),
        ClueKind::Nabner => "no two digits are equal or consecutive".into(),
        ClueKind::ParityLine => "odd and even digits alternate".into(),
        ClueKind::SameDifference => "all neighbours differ by the same amount".into(),
        ClueKind::Sequence => "the digits go in equal steps".into(),
        ClueKind::SumLine(sum) | ClueKind::SumLoop(sum) => format!("can be cut into pieces that each add up to {sum}"),
        ClueKind::Lunchbox(sum) => {
            format!("different digits, with {sum} as the sum between the lowest and the highest")
        }
        _ => "pairs equally far from the middle have one sum, the middle digit if there is one".into(),
    }
}

fn mark_rule(grid: &Grid, kind: &ClueKind) -> Option<String> {
    use ClueKind::*;
    let sentence = match kind {
        Cage(_) => "Digits in a cage differ and add up to its number.",
        Sum(_) | Product(_) | Difference(_) | Quotient(_) => "A cage with a sign gives its number by that operation.",
        AnyOperation(_) => "A cage with ? gives its number by one of + − × ÷.",
        AllDifferent => "Cells with the same capital letter differ.",
        Less => "A sign points at the smaller digit.",
        Odd => "A grey circle is odd.",
        Even => "A grey square is even.",
        Minimum => "A cell with inward arrowheads is less than those neighbours.",
        Maximum => "A cell with outward arrowheads is greater than those neighbours.",
        Quadruple(_) => "Digits in a circle occur in the four cells round it.",
        Clone => "Cells with the same letter after = are equal.",
        WhiteDot(1) => "White dot: consecutive digits.",
        WhiteDot(_) => "White dot with a number: the difference.",
        BlackDot(2) => "Black dot: one digit is twice the other.",
        BlackDot(_) => "Black dot with a number: the ratio.",
        Xv(5 | 10) => "Digits joined by X add up to 10, and by V to 5.",
        Xv(_) => "XV or Σ gives the sum of the two digits.",
        Thermometer => "A thermometer rises from its bulb.",
        SlowThermometer => "A hollow thermometer never falls from its bulb.",
        Arrow(_) => "Digits on an arrow add up to the number in its bulb.",
        DoubleArrow => "Digits on a line with arrowheads add up to the sum of its two circles.",
        Between => "Digits on a line lie strictly between its two circles.",
        Lockout(_) => "Diamonds differ by at least 4, or the line's number; its digits lie outside their range.",
        Sandwich(_) => "A number outside is the sum between the lowest and the highest digit.",
        LittleKiller(_) => "A number with an arrow is the sum of that diagonal.",
        XSum(_) => "A circled number outside is the sum of the first X digits, X being the first.",
        Skyscraper(_) if grid.family() == Family::Towers => "A number outside counts the towers seen from there.",
        Skyscraper(_) => "A boxed number outside counts the digits higher than all before them.",
        RowIndex => "“row”: the digit says in which row this column holds the cell's row number.",
        ColumnIndex => "“col”: the digit says in which column this row holds the cell's column number.",
        BoxIndex => "“box”: the digit says at which place this box holds the cell's place number.",
        Diagonal | AntiDiagonal => "No digit repeats on a marked diagonal.",
        Windoku => "No digit repeats in a shaded window.",
        DisjointGroups => "Cells at the same place in their boxes differ.",
        AntiKnight => "Cells a knight's move apart differ.",
        AntiKing => "Cells a king's move apart differ.",
        AntiQueen(digits) => return Some(format!("These never repeat on any diagonal: {}.", listed(*digits))),
        NonConsecutive => "Side neighbours are never consecutive.",
        Miracle => "Cells a knight's or king's move apart differ, and side neighbours are never consecutive.",
        NegativeWhiteDot(gap) => return Some(format!("Side neighbours with no dot never differ by {gap}.")),
        NegativeBlackDot(ratio) => return Some(format!("Side neighbours with no dot are never in ratio 1:{ratio}.")),
        NegativeXv => "Side neighbours with no X or V add up to neither 10 nor 5.",
        Rellik(_) => "Digits in a cage with ≠ differ, and no selection of them adds up to its number.",
        EqualityCage => "Digits in a cage with = differ, with as many odd as even and as many low as high.",
        LookAndSay(_) => "A cage marked like 2×3 holds exactly two 3s.",
        CountingCircles => "A digit in an orange ring counts the rings that hold that digit.",
        SplitPea => "Digits between two green circles add up to those two, written side by side in either order.",
        NumberedRoom(_) => "A number between colons is the Nth digit from there, N being the first.",
        HiddenSkyscraper(_) => "A number between bars is the first digit from there that a higher one hides.",
        FullRank(_, false) => {
            "# gives a line's rank among all rows and columns, read both ways as numbers, with no tie."
        }
        FullRank(_, true) => {
            "# gives a line's rank among all rows and columns, read both ways as numbers. Lines may tie."
        }
        NoRankTies | GlobalEntropy(_) | AntiTaxicab | DutchFlatmates => return Some(format!("{}.", kind.meaning())),
        VisitsEveryPoint if grid.lattice().has(Layer::Links) => "The loop visits every cell.",
        VisitsEveryPoint => "The loop visits every dot.",
        _ => return None,
    };
    Some(sentence.to_owned())
}
