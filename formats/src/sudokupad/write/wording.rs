//! The sentences for lines, for rules about the whole grid, and for clues that are not drawn.

use super::colours::{Named, a};
use crate::writer::{Lost, Written, require};
use gridpuzzle_families::ClueKind::*;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, LayerRule, ValueSet};
use std::fmt::Display;

/// An automaton with more transitions is no rule for a person.
const MOST_TRANSITIONS: usize = 40;

pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn sets(sets: &[ValueSet]) -> String {
    listed(sets.iter().map(|set| format!("({})", listed(set.iter()))))
}

/// What a clue asks, as a clause that speaks of the clue as "it".
fn clause(kind: &ClueKind) -> String {
    let mut meaning = kind.meaning();
    meaning[..1].make_ascii_lowercase();
    meaning
}

pub(super) fn line(kind: &ClueKind, colour: Named, grid: &Grid) -> String {
    let line = format!("{} line", a(colour));
    let circles = format!("{line} that connects two circles");
    match kind {
        Renban => format!("Digits on {line} form a set of consecutive digits in any order."),
        Whispers(gap) => format!("Adjacent digits along {line} differ by at least {gap}."),
        Palindrome => format!("Digits along {line} form a palindrome, and read the same from both ends."),
        RegionSum => format!("Region borders divide {line} into segments with the same sum."),
        Entropic if grid.digits() == (1..=9).collect() => {
            format!(
                "Any three sequential cells on {line} contain a low (1, 2, 3), a middle (4, 5, 6) \
                    and a high (7, 8, 9) digit."
            )
        }
        Entropic => {
            let digits: Vec<_> = grid.digits().iter().collect();
            let outer = (digits.len() + 1) / 3;
            let thirds = [&digits[..outer], &digits[outer..digits.len() - outer], &digits[digits.len() - outer..]];
            self::line(&GroupLine(thirds.map(|third| third.iter().copied().collect()).into()), colour, grid)
        }
        GroupLine(groups) => {
            format!(
                "Any {} sequential cells on {line} contain digits from different groups among {}.",
                groups.len(),
                sets(groups)
            )
        }
        Modular(modulus) => {
            format!("Any {modulus} sequential cells on {line} have different remainders when divided by {modulus}.")
        }
        Nabner => format!("Digits on {line} do not repeat, and no two digits on it are consecutive."),
        Zipper => format!(
            "Digits an equal distance from the centre of {line} have the same sum, the digit in \
                the centre if there is one."
        ),
        ParityLine => format!("Digits along {line} alternate between odd and even."),
        SameDifference => {
            format!("Adjacent digits along {line} all have the same difference, which may vary from line to line.")
        }
        Sequence => format!("Digits along {line} form an arithmetic sequence, whose step may be 0."),
        SumLine(sum) => format!("Digits along {line} can be divided into segments that each sum to {sum}."),
        SumLoop(sum) => format!("Digits along {} loop can be divided into segments that each sum to {sum}.", a(colour)),
        Lunchbox(sum) => {
            format!("Digits on {line} do not repeat, and those between its lowest and its highest sum to {sum}.")
        }
        Thermometer => format!("Digits along {} thermometer strictly increase from the bulb.", a(colour)),
        SlowThermometer => format!("Digits along {} slow thermometer do not decrease from the bulb.", a(colour)),
        Between => format!("Digits on {circles} lie strictly between the digits in the circles."),
        DoubleArrow => format!("Double arrow: digits on {circles} sum to the total of the circles."),
        SplitPea => format!("Digits on {circles} sum to the two circled digits, written side by side in either order."),
        Lockout(gap) => format!(
            "The diamonds of {} lockout line differ by at least {gap}, and the digits on it lie outside their range.",
            a(colour)
        ),
        _ => format!("Read {line} from its dot: {}.", clause(kind)),
    }
}

/// `None` for a rule about rules.
pub(super) fn whole_grid(kind: &ClueKind) -> Option<String> {
    Some(match kind {
        AntiKnight => "Cells a knight's move apart do not contain the same digit.".into(),
        AntiKing => "Cells a king's move apart do not contain the same digit.".into(),
        DisjointGroups => "Cells in the same position in their regions do not contain the same digit.".into(),
        NonConsecutive => "Orthogonally adjacent digits are not consecutive.".into(),
        Miracle => [AntiKnight, AntiKing, NonConsecutive].map(|part| whole_grid(&part).unwrap_or_default()).join(" "),
        AntiQueen(digits) => format!("These digits never repeat on any diagonal: {}.", listed(digits.iter())),
        GlobalEntropy(groups) => format!("Every 2x2 square contains a digit from each of {}.", sets(groups)),
        Diagonal => "Digits do not repeat on the diagonal from the top left.".into(),
        AntiDiagonal => "Digits do not repeat on the diagonal from the top right.".into(),
        Windoku => {
            "Digits do not repeat in the box-sized windows that lie one cell from the edge and one cell apart.".into()
        }
        Not(_) | AllOf(_) | AnyOf(_) | Exactly(..) => return None,
        _ => format!("{}.", kind.meaning()),
    })
}

pub(super) fn is_negative(clue: &Clue) -> bool {
    matches!(clue.kind, NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv)
}

/// A mark lifts a negative rule even if it is not drawn, so those are named.
pub(super) fn negative(clue: &Clue, undrawn_marks: &[&Clue]) -> String {
    let claim = match clue.kind {
        NegativeWhiteDot(1) => "Orthogonally adjacent digits without a dot are not consecutive".to_owned(),
        NegativeWhiteDot(gap) => format!("Adjacent digits without a dot do not differ by {gap}"),
        NegativeBlackDot(ratio) => format!("Adjacent digits without a dot are not in a 1:{ratio} ratio"),
        _ => "Adjacent digits without an X or a V do not sum to 5 or 10".to_owned(),
    };
    let own = undrawn_marks.iter().filter(|mark| matches!(mark.kind, Xv(_)) == (clue.kind == NegativeXv));
    let pairs = own.copied().chain([clue]).flat_map(|clue| clue.cells.chunks(2));
    match listed(pairs.map(|pair| format!("{} with {}", pair[0], pair[1]))) {
        exceptions if exceptions.is_empty() => format!("{claim}."),
        exceptions => format!("{claim}, apart from {exceptions}."),
    }
}

/// What a rule about a layer asks of the one cell that it names.
pub(super) fn of_lone_cell(clue: &Clue) -> String {
    let said = clause(&clue.kind).replace("its first digit", "its digit").replace("its first cell", "itself");
    match &clue.kind {
        Layered(rule) if matches!(**rule, LayerRule::Count(..)) => {
            said.replace("that it covers", "in the 3x3 square round it")
        }
        Layered(rule) if matches!(**rule, LayerRule::Sight(..)) => {
            said.replace("in an unbroken line", "in unbroken lines along its row and column")
        }
        _ => said.replace("its cells are", "it is one of the"),
    }
}

/// A rule about a layer is worded by the sentences of the clues that it holds, and an automaton's says nothing.
pub(super) fn require_wordable(clue: &Clue) -> Written<()> {
    fn has_automaton(clue: &Clue) -> bool {
        matches!(clue.kind, Automaton(_)) || clue.parts().iter().any(has_automaton)
    }
    let hides_one = matches!(&clue.kind, Layered(rule) if rule.inner().is_some_and(has_automaton));
    require(!hides_one, || Lost::rule(clue))?;
    clue.parts().iter().try_for_each(require_wordable)
}

/// A sentence that names the cells of a clue, for one that is not drawn.
pub(super) fn spelled_out(clue: &Clue) -> Written {
    let mut sentence = in_words(clue)?;
    if clue.cells.is_empty() {
        sentence[..1].make_ascii_uppercase();
    }
    Ok(format!("{}{sentence}.", if clue.cells.is_empty() { "" } else { "Take " }))
}

fn in_words(clue: &Clue) -> Written {
    require(clue.cells.iter().all(|cell| cell.is_plain()) && !is_negative(clue), || Lost::rule(clue))?;
    let cells = &clue.cells[..];
    let part = |part: &Clue| Ok(format!("({}{})", if part.cells.is_empty() { "" } else { "take " }, in_words(part)?));
    let parts = || clue.parts().iter().map(part).collect::<Written<Vec<_>>>().map(|parts| parts.join("; "));
    let groups = |groups: &[&[Cell]]| listed(groups.iter().map(|group| format!("({})", listed(*group))));
    let claim = match &clue.kind {
        Not(_) => return Ok(format!("it is not true that {}", parts()?)),
        AllOf(_) => return Ok(format!("all of these are true: {}", parts()?)),
        AnyOf(_) => return Ok(format!("at least one of these is true: {}", parts()?)),
        Exactly(count, _) => return Ok(format!("exactly {count} of these are true: {}", parts()?)),
        Clone if cells.is_empty() => return Ok("no cells are cloned".to_owned()),
        kind if cells.is_empty() => {
            let mut sentence = whole_grid(kind).unwrap_or_default();
            sentence[..1].make_ascii_lowercase();
            return Ok(sentence.trim_end_matches('.').to_owned());
        }
        EqualSums(_) => return Ok(format!("{}: the groups have the same sum", groups(&clue.groups()))),
        SameValues(_) => {
            return Ok(format!("{}: the groups hold the same digits, in any order", groups(&clue.groups())));
        }
        Clone => {
            return Ok(format!(
                "{}: the groups hold the same digits, in order",
                groups(&Vec::from_iter(cells.chunks(cells.len() / 2)))
            ));
        }
        Layered(_) if cells.len() == 1 => return Ok(format!("{}: {}", cells[0], of_lone_cell(clue))),
        Layered(rule) if matches!(**rule, LayerRule::Sight(..)) => {
            format!("{}, where each mention of its first cell starts another line", clause(&clue.kind))
        }
        Allowed(digits) => format!("each digit is one of {}", listed(digits.iter())),
        Odd => "each digit is odd".into(),
        Even => "each digit is even".into(),
        Minimum => "each digit is less than those adjacent to it that are not listed".into(),
        Maximum => "each digit is greater than those adjacent to it that are not listed".into(),
        Thermometer => "its digits strictly increase".into(),
        SlowThermometer => "its digits never decrease".into(),
        Arrow(1) => "the first digit is the sum of the rest".into(),
        Arrow(bulb) => format!("the first {bulb} digits, read as a number, are the sum of the rest"),
        SumLoop(sum) => format!("closed into a loop, it can be cut into pieces that each sum to {sum}"),
        CountingCircles => "each digit says how many of these cells hold it".into(),
        Sandwich(sum) => format!(
            "it holds the puzzle's lowest and highest digit once each, and the digits between them sum to {sum}"
        ),
        XSum(sum) => format!("its first X digits sum to {sum}, where X is the first digit"),
        FullRank(_, may_tie) => {
            format!("{}, {}", clause(&clue.kind), if *may_tie { "perhaps tied" } else { "with no tie" })
        }
        RowIndex => "each digit gives the row in which its column holds its row number".into(),
        ColumnIndex => "each digit gives the column in which its row holds its column number".into(),
        BoxIndex => "each digit gives the position at which its box holds its position number".into(),
        Automaton(automaton) => {
            let transitions = automaton.transitions();
            require(transitions.len() <= MOST_TRANSITIONS, || Lost::rule(clue))?;
            let moves = transitions
                .iter()
                .map(|(from, read, to)| format!("from {from} on {}-{} to {to}", read.start(), read.end()));
            format!(
                "starting in state 0, its digits can lead to one of the states {} by the moves {}",
                listed(automaton.accepting()),
                listed(moves)
            )
        }
        kind => clause(kind),
    };
    Ok(format!("{}{}: {claim}", listed(cells), if cells.len() > 1 { " as one clue, in this order" } else { "" }))
}
