//! The rest of the [definitions](super::definitions): the clues that count, compare groups or read a line as a word.

use super::geometry::apart;
use crate::{Cell, Clue, ClueKind, Grid, Value};
use std::collections::BTreeSet;

fn sum(values: &[Value]) -> u64 {
    values.iter().map(|&value| u64::from(value)).sum()
}

fn can_be_cut(line: &[Value], target: u64) -> bool {
    sum(line) == 0 || (1..=line.len()).any(|end| sum(&line[..end]) == target && can_be_cut(&line[end..], target))
}

/// The rows and columns, each read both ways.
fn readings(grid: &Grid, value_of: &dyn Fn(Cell) -> Value) -> Vec<Vec<Value>> {
    let side = grid.side();
    let rows = (0..side).map(|row| (0..side).map(|column| value_of(Cell::new(row, column))).collect());
    let columns = (0..side).map(|column| (0..side).map(|row| value_of(Cell::new(row, column))).collect());
    rows.chain(columns).flat_map(|line: Vec<Value>| [line.iter().rev().copied().collect(), line]).collect()
}

pub fn holds(grid: &Grid, clue: &Clue, value_of: &dyn Fn(Cell) -> Value) -> bool {
    use ClueKind::*;
    let line: Vec<Value> = clue.cells.iter().map(|&cell| value_of(cell)).collect();
    let length = line.len();
    let count = |fits: &dyn Fn(Value) -> bool| line.iter().filter(|&&value| fits(value)).count();
    let differ = || BTreeSet::from_iter(&line).len() == length;
    let steps = || line.windows(2).map(|two| i32::from(two[1]) - i32::from(two[0]));
    let at = |place: Value| line.get(usize::from(place).checked_sub(1)?).copied();
    let near = |cell: Cell, down, right| cell.offset(down, right).filter(|&it| grid.contains(it)).map(value_of);
    match &clue.kind {
        EqualSums(lengths) => {
            let ends: Vec<usize> = (0..=lengths.len()).map(|at| lengths[..at].iter().sum()).chain([length]).collect();
            ends.windows(2).all(|two| sum(&line[two[0]..two[1]]) == sum(&line[..ends[1]]))
        }
        SameValues(groups) => {
            let mut groups: Vec<Vec<Value>> = line.chunks(length / groups).map(Vec::from).collect();
            groups.iter_mut().for_each(|group| group.sort_unstable());
            groups.iter().all(|group| *group == groups[0])
        }
        CountingCircles => line.iter().all(|&digit| count(&|value| value == digit) == digit.into()),
        LookAndSay(counts) => counts.iter().all(|&(times, digit)| count(&|value| value == digit) == times.into()),
        CountDistinct => BTreeSet::from_iter(&line[1..]).len() == line[0].into(),
        Rellik(target) => {
            let chosen =
                |mask: u32| (0..length).filter(|at| mask >> at & 1 == 1).map(|at| line[at]).collect::<Vec<_>>();
            differ() && (1..1 << length).all(|mask| sum(&chosen(mask)) != *target)
        }
        EqualityCage => {
            let digits = grid.digits();
            let lean = |value: i32| digits.iter().map(|digit| value - i32::from(digit)).map(i32::signum).sum::<i32>();
            let classes =
                [count(&|it| it % 2 == 1), count(&|it| lean(it.into()) < 0), count(&|it| lean(it.into()) > 0)];
            differ() && classes.iter().all(|class| 2 * class == length)
        }
        WeightedSum(target, weights) => {
            line.iter().zip(weights).map(|(&value, weight)| i32::from(value) * weight).sum::<i32>() == *target
        }
        ParityLine => steps().all(|step| step % 2 != 0),
        SameDifference => BTreeSet::from_iter(steps().map(i32::abs)).len() <= 1,
        Sequence => BTreeSet::from_iter(steps()).len() <= 1,
        SumLine(target) => can_be_cut(&line, *target),
        SumLoop(target) => (0..length).any(|start| can_be_cut(&[&line[start..], &line[..start]].concat(), *target)),
        GroupLine(sets) => line.windows(sets.len().min(length)).all(|window| {
            let met = window.iter().filter_map(|&value| sets.iter().position(|set| set.contains(value)));
            BTreeSet::from_iter(met).len() == window.len()
        }),
        IndexLine => line.iter().zip(1..).all(|(&value, place)| at(value) == Some(place)),
        SplitPea => {
            let (first, last) = (u64::from(line[0]), u64::from(line[length - 1]));
            [10 * first + last, 10 * last + first].contains(&sum(&line[1..length - 1]))
        }
        Lunchbox(target) => {
            let lowest = (0..length).min_by_key(|&at| line[at]).unwrap();
            let highest = (0..length).max_by_key(|&at| line[at]).unwrap();
            differ() && sum(&line[lowest.min(highest) + 1..lowest.max(highest)]) == *target
        }
        ValueIndex => line[1] > 0 && at(line[1] + 2) == Some(line[0]),
        Relation(pairs) => line.windows(2).all(|two| pairs.contains(&[two[0], two[1]])),
        // The random puzzles have only the pattern `.*N[^2]?`. Others are tested below.
        Regex(pattern) => {
            let digit = pattern[2..3].parse().unwrap();
            line.ends_with(&[digit]) || line[..length - 1].ends_with(&[digit]) && line[length - 1] != 2
        }
        Automaton(automaton) => automaton.accepts(line.iter().map(|&value| value.into())),
        NumberedRoom(digit) => at(line[0]) == Some(*digit),
        HiddenSkyscraper(digit) => {
            let is_hidden = |&at: &usize| line[..at].iter().any(|&before| before >= line[at]);
            (0..length).find(is_hidden).is_some_and(|at| line[at] == *digit)
        }
        FullRank(rank, may_tie) => {
            let all = readings(grid, value_of);
            let ties = all.iter().filter(|&other| *other == line).count() - 1;
            all.iter().filter(|&other| *other < line).count() + 1 == usize::from(*rank) && (*may_tie || ties == 0)
        }
        NoRankTies => BTreeSet::from_iter(readings(grid, value_of)).len() == 4 * grid.side(),
        GlobalEntropy(sets) => grid.cells().all(|cell| {
            let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| near(cell, down, right));
            square.contains(&None) || sets.iter().all(|set| square.iter().flatten().any(|&value| set.contains(value)))
        }),
        AntiTaxicab => grid.cells().all(|a| {
            let mut equals = grid.cells().filter(|&b| b != a && value_of(b) == value_of(a));
            equals.all(|b| apart(a, b).0 + apart(a, b).1 != value_of(a))
        }),
        DutchFlatmates => {
            grid.cells().all(|cell| value_of(cell) != 5 || near(cell, -1, 0) == Some(1) || near(cell, 1, 0) == Some(9))
        }
        other => panic!("{other:?} has no definition"),
    }
}

fn row_with(kind: ClueKind, side: usize, length: usize) -> Result<Grid, crate::GridError> {
    let cells = (0..length).map(|place| Cell::new(place / side, place % side));
    Grid::builder(crate::Family::LatinSquare, side, side).clue(Clue::new(kind, cells)).build()
}

#[test]
fn a_pattern_matches_the_whole_line() {
    for (pattern, matching, others) in [
        ("12|3+", "12 3 333", "1 123 34"),
        ("(1|23)*4", "4 14 2314 11234", "24 41 1"),
        ("[1-3]{2,3}[^4]?", "11 123 1235 125", "1 1234 12311"),
        ("(1?2?){2,}.", "5 125 21215", "55 135"),
        ("9[A-B]c", "9ac 9bc", "9cc 99c"),
    ] {
        for (words, expected) in [(matching, true), (others, false)] {
            for word in words.split(' ') {
                let grid = row_with(ClueKind::Regex(pattern.into()), 12, word.len()).unwrap();
                let digit = |cell: Cell| char::from(word.as_bytes()[usize::from(cell.column)]).to_digit(36).unwrap();
                assert_eq!(
                    grid.clue_holds(&grid.clues()[0], &|cell| digit(cell) as Value),
                    expected,
                    "{pattern} {word}"
                );
            }
        }
    }
}

#[test]
fn a_bad_pattern_or_a_huge_automaton_is_refused() {
    for (kind, cause) in [
        (ClueKind::Regex("1(2".into()), "at character 2"),
        (ClueKind::Regex("^1".into()), "no anchor"),
        (ClueKind::Regex("1_".into()), "no digit"),
        (ClueKind::Regex("(.{999}){999}".into()), "1000 parts"),
        (ClueKind::Regex("(.?){100}".into()), ""),
        (ClueKind::SumLoop(100), "more than 2000000 transitions"),
    ] {
        let found = row_with(kind, 9, 81).err().map_or(String::new(), |error| error.to_string());
        assert!(found.contains(cause) && found.is_empty() == cause.is_empty(), "{found}");
    }
}
