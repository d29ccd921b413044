//! The clues of statements about the whole grid, and about what is not drawn.

use super::meaning::{Scene, kind, magic_square, number, stated_kind};
use super::pairs::allowing;
use crate::drawing::Form;
use crate::prose::Statement;
use crate::shapes::{column, row};
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Value, ValueSet};
use std::collections::{BTreeMap, BTreeSet};

/// A range that goes higher than this and than the side is one of sums, not of digits.
const HIGHEST_DIGIT: usize = 25;

const KNIGHT_MOVES: [(i16, i16); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const SIDE_STEPS: [(i16, i16); 2] = [(0, 1), (1, 0)];
const CORNER_STEPS: [(i16, i16); 2] = [(1, -1), (1, 1)];

/// A rule about two digits, with one of these before its name, holds for all the cells that are such a move apart.
const MOVES: [(&str, &[(i16, i16)]); 3] =
    [("knight:", &KNIGHT_MOVES), ("corner:", &CORNER_STEPS), ("side:", &SIDE_STEPS)];

/// `others` are the clues that the puzzle has so far. It is `None` if the statement does not fit the grid.
pub(super) fn clues(scene: Scene, statement: &Statement, others: &[Clue]) -> Option<Vec<Clue>> {
    use ClueKind::*;
    let grid = scene.grid;
    let side = grid.side();
    let rows = || (0..side).map(move |at| row(side, at));
    let lines = || rows().chain((0..side).map(move |at| column(side, at)));
    for (prefix, steps) in MOVES {
        if let Some(rule) = statement.topic.rule.strip_prefix(prefix) {
            let kind = stated_kind(grid, rule, statement)?;
            return Some(grid.pairs(steps).map(|pair| Clue::new(kind.clone(), pair)).collect());
        }
    }

    let is_classic = grid.digits() == (1..=9).collect() && side == 9;
    Some(match statement.topic.rule {
        "both-moves" => vec![AntiKnight.into(), AntiKing.into()],
        "never-sum" if statement.numbers.contains(&5) && statement.numbers.contains(&10) && !has_xv(others) => {
            vec![NegativeXv.into()]
        }
        "anti-queen" => {
            let digits = statement.numbers.iter().filter_map(|&digit| Value::try_from(digit).ok());
            vec![AntiQueen(digits.filter(|&digit| grid.digits().contains(digit)).collect()).into()]
        }
        rule @ ("never-sum" | "never-double" | "sum-at-most" | "whispers") => {
            let kind = stated_kind(grid, rule, statement)?;
            lines().map(|cells| Clue::new(kind.clone(), cells)).collect()
        }
        "row-whispers" => {
            let kind = stated_kind(grid, "whispers", statement)?;
            rows().map(|cells| Clue::new(kind.clone(), cells)).collect()
        }
        "all-given" | "unmarked-pairs" => negative(grid, statement, others)?,
        "magic-square" => magic_squares(grid, &statement.numbers)?,
        "no-three-alike" => {
            let digits = |parity| grid.digits().iter().filter(|digit| digit % 2 == parity).collect::<ValueSet>();
            let has = |parity, cells: &[Cell]| Not(Clue::new(Allowed(digits(parity)), cells.to_vec()).into()).into();
            let threes =
                |cells: Vec<Cell>| cells.windows(3).flat_map(|it| [has(0, it), has(1, it)]).collect::<Vec<_>>();
            lines().flat_map(threes).collect()
        }
        "clue-types-differ" => clue_types_differ(grid, others)?,
        "chosen-digits" if number(statement) == Some(side as u64) => {
            vec![Clue::new(SameValues(side), rows().flatten())]
        }
        "global-entropy" if is_classic => {
            vec![GlobalEntropy([1, 4, 7].map(|low| (low..low + 3).collect()).into()).into()]
        }
        "159" if is_classic => vec![Clue::new(ColumnIndex, [0, 4, 8].into_iter().flat_map(|at| column(side, at)))],
        "global-entropy" | "allowed" => return None,
        rule => vec![kind(rule, number(statement))?.into()],
    })
}

/// The digits that a statement names, if they could fill a grid of this side.
pub(super) fn digits(statement: &Statement, side: usize) -> Option<ValueSet> {
    match (statement.topic.rule, &statement.numbers[..]) {
        ("digits", &[high]) if high <= side.max(HIGHEST_DIGIT) as u64 => {
            Some((statement.topic.number? as Value..=high as Value).collect())
        }
        ("chosen-digits", _) => Some((1..=9).collect()),
        _ => None,
    }
    .filter(|digits: &ValueSet| digits.len() >= side)
}

fn has_xv(clues: &[Clue]) -> bool {
    clues.iter().any(|clue| matches!(clue.kind, ClueKind::Xv(_)))
}

/// No pair without a mark could have had one.
fn negative(grid: &Grid, statement: &Statement, others: &[Clue]) -> Option<Vec<Clue>> {
    use ClueKind::*;
    let looks: Vec<_> = statement.subject.looks.iter().copied().chain(statement.topic.colour).collect();
    let sum = match statement.subject.form {
        Form::X => 10,
        Form::V => 5,
        _ if looks.iter().any(|look| !["white", "black"].contains(look)) => return None,
        _ => {
            let has = |name: &str| others.iter().any(|clue| clue.kind.name() == name);
            let is_meant = |look, name| looks.contains(&look) || looks.is_empty() && has(name);
            let white = is_meant("white", "white-dot").then_some(NegativeWhiteDot(1));
            let black = is_meant("black", "black-dot").then_some(NegativeBlackDot(2));
            return Some(white.into_iter().chain(black).map(Clue::from).collect());
        }
    };
    if statement.topic.rule == "unmarked-pairs" || others.contains(&NegativeXv.into()) {
        return Some(vec![NegativeXv.into()]);
    }
    let marks = others.iter().filter(|clue| clue.kind == Xv(sum));
    let marked: BTreeSet<_> = marks.map(|clue| BTreeSet::from_iter(clue.cells.iter().copied())).collect();
    let kind = allowing(grid, |a, b| a + b != sum);
    let unmarked = grid.pairs(&SIDE_STEPS).filter(|&pair| !marked.contains(&pair.into()));
    Some(unmarked.map(|pair| Clue::new(kind.clone(), pair)).collect())
}

/// With no number, the middle box is meant.
fn magic_squares(grid: &Grid, boxes: &[u64]) -> Option<Vec<Clue>> {
    let regions = grid.regions();
    let magic = |&number: &u64| magic_square(regions.get(usize::try_from(number).ok()?.checked_sub(1)?)?);
    if boxes.is_empty() { &[5] } else { boxes }.iter().map(magic).collect()
}

/// No digit is on two clues of one type, or twice on one.
fn clue_types_differ(grid: &Grid, others: &[Clue]) -> Option<Vec<Clue>> {
    let mut cells: BTreeMap<_, BTreeSet<Cell>> = BTreeMap::new();
    for clue in others.iter().filter(|clue| !clue.cells.is_empty() && clue.kind != ClueKind::AllDifferent) {
        let has_own_number = matches!(clue.kind, ClueKind::Xv(_) | ClueKind::Whispers(_));
        cells.entry((clue.kind.name(), clue.kind.target().filter(|_| has_own_number))).or_default().extend(&clue.cells);
    }
    let groups = cells.into_values().filter(|cells| cells.len() <= grid.digits().len());
    let clues: Vec<_> = groups.map(|cells| Clue::new(ClueKind::AllDifferent, cells)).collect();
    (!clues.is_empty()).then_some(clues)
}
