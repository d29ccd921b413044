//! A rules text for a link that has none, since a player sees only the drawings and this text.

use super::Root;
use super::looks::Whisper;
use gridpuzzle_families::Grid;
use std::collections::BTreeMap;

/// The sentence for each key. `{N}` is the side, and `{H}` half of it.
const SENTENCES: [(&str, &str); 34] = [
    ("diagonal+", "Digits do not repeat along the marked diagonal from the bottom left."),
    ("diagonal-", "Digits do not repeat along the marked diagonal from the top left."),
    ("antiknight", "Cells a knight's move apart do not contain the same digit."),
    ("antiking", "Cells a king's move apart do not contain the same digit."),
    ("disjointgroups", "Cells in the same position in their regions do not contain the same digit."),
    ("killercage", "Digits in a cage do not repeat, and sum to the number in its corner if there is one."),
    ("extraregion", "Digits do not repeat in a shaded extra region."),
    ("odd", "A digit in a grey circle is odd."),
    ("even", "A digit in a grey square is even."),
    ("minimum", "A grey cell with arrows pointing inward is less than the adjacent cells that they point from."),
    ("maximum", "A grey cell with arrows pointing outward is greater than the adjacent cells that they point to."),
    ("quadruple", "Digits in a white circle appear in the four surrounding cells."),
    ("clone", "Shaded regions of the same shape are clones, with the same digits in the same positions."),
    ("difference", "Digits separated by a white dot differ by the number in it, or by 1 if it is empty."),
    ("ratio", "Digits separated by a black dot are in the ratio shown in it, or 1:2 if it is empty."),
    ("xv", "Digits separated by an X sum to 10, and digits separated by a V sum to 5."),
    ("thermometer", "Digits along a grey thermometer strictly increase from the bulb."),
    ("slowthermometer", "Digits along a blue slow thermometer do not decrease from the bulb."),
    ("arrow", "Digits along an arrow sum to the number in its circle or pill."),
    ("doublearrow", "Digits along a double arrow sum to the total of the pink circles at its ends."),
    ("palindrome", "A grey line is a palindrome, and reads the same from both ends."),
    ("betweenline", "Digits on a line that connects two circles lie strictly between the digits in the circles."),
    ("lockout", "The diamonds of a lockout line differ by at least {H}, and the digits on it lie outside their range."),
    ("renban", "A purple line contains a set of consecutive digits in any order."),
    ("regionsumline", "Region borders divide a blue line into segments with the same sum."),
    ("entropicline", "Any three sequential cells on a peach line contain a low, a middle and a high digit."),
    ("modularline", "Any three sequential cells on a teal line have different remainders when divided by 3."),
    ("nabner", "Digits on a gold line do not repeat, and no two digits on it are consecutive."),
    (
        "zipperline",
        "Digits an equal distance from the centre of a lavender line have the same sum, the digit in the centre if there is one.",
    ),
    (
        "sandwichsum",
        "A plain number outside the grid is the sum of the digits between the 1 and the {N} in its row or column.",
    ),
    (
        "littlekillersum",
        "A number outside the grid with an arrow is the sum of the digits along the indicated diagonal.",
    ),
    ("xsum", "A circled number outside the grid is the sum of the first X digits, where X is the first digit."),
    (
        "skyscraper",
        "A boxed number outside the grid counts the visible skyscrapers, where taller ones hide smaller ones.",
    ),
    ("foglight", FOG),
];

const INDEXERS: [(&str, &str); 3] = [
    ("rowindexer", "Row indexer: a digit in a green cell gives the row in which its column holds its row number."),
    (
        "columnindexer",
        "Column indexer: a digit in a red cell gives the column in which its row holds its column number.",
    ),
    (
        "boxindexer",
        "Box indexer: a digit in a blue cell gives the position at which its box holds its position number.",
    ),
];

/// The sentence for each entry of `negative`.
const NEGATIVES: [(&str, &str); 3] = [
    ("ratio", "Adjacent digits without a dot are not in a 1:2 ratio."),
    ("xv", "Adjacent digits without an X or a V do not sum to 5 or 10."),
    ("foglight", FOG),
];

const FOG: &str = "Correct digits clear the fog.";

pub(super) fn rules_text(root: &Root, grid: &Grid, has_given_marks: bool) -> String {
    let side = grid.side();
    let houses = if grid.regions().is_empty() { "row and column" } else { "row, column and region" };
    let mut sentences = vec![format!("Each {houses} holds the digits 1 to {side} once.")];
    if has_given_marks {
        sentences.push("A cell with small pencil marks holds one of those digits.".to_owned());
    }
    for (_, sentence) in SENTENCES.iter().chain(&INDEXERS).filter(|(key, _)| root.has(key)) {
        sentences.push(sentence.replace("{N}", &side.to_string()).replace("{H}", &(side / 2).to_string()));
    }
    sentences.extend(whispers(root, side));
    if root.has("nonconsecutive") {
        let exception = if root.has("difference") || root.has("ratio") { " without a dot" } else { "" };
        sentences.push(format!("Orthogonally adjacent digits{exception} are not consecutive."));
    }
    let negatives = NEGATIVES.iter().filter(|(name, _)| root.list("negative").iter().any(|entry| entry == name));
    sentences.extend(negatives.map(|(_, sentence)| (*sentence).to_owned()));
    sentences.join("\n")
}

fn whispers(root: &Root, side: usize) -> impl Iterator<Item = String> {
    let kinds = root.list("whispers").iter().map(|entry| Whisper::of(entry, side));
    let by_gap: BTreeMap<_, _> = kinds.map(|(kind, gap)| (gap, kind)).collect();
    by_gap.into_iter().map(|(gap, kind)| {
        let line = match kind {
            Whisper::German => "a green line".to_owned(),
            Whisper::Dutch => "an orange line".to_owned(),
            Whisper::Other => format!("a whisper line marked ≥{gap}"),
        };
        format!("Adjacent digits along {line} differ by at least {gap}.")
    })
}
