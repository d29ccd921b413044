//! What a writer accepts reads back as the same puzzle.

use crate::support::*;
use gridpuzzle_families::genre::{Frame, Givens, Marks, Shape};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Layer, Spot, Value};
use gridpuzzle_formats::{Target, write};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::BTreeSet;
use std::fmt::Debug;

pub const TARGETS: [Target; 8] = [
    Target::Pzl,
    Target::Clp,
    Target::Line,
    Target::FPuzzles,
    Target::SudokuPad,
    Target::PuzzLink,
    Target::Pzprv3,
    Target::Non,
];

/// The formats that hold a Sudoku.
const OF_SQUARES: &[Target] = TARGETS.split_last().unwrap().1;

/// Writes seeded random puzzles in every format. Each format in `holders` must accept many of them.
fn check<T: PartialEq + Debug>(
    cases: usize,
    puzzles: impl Strategy<Value = GridBuilder>,
    holders: &[Target],
    meaning: fn(&Grid) -> T,
) {
    let mut runner = TestRunner::deterministic();
    let mut accepted = Vec::new();
    for _ in 0..cases {
        let Ok(puzzle) = puzzles.new_tree(&mut runner).unwrap().current().build() else { continue };
        assert_eq!(grid(write(&puzzle, Target::Json).unwrap()), puzzle);
        accepted.push(Target::Json);
        let expected = meaning(&puzzle);
        for target in TARGETS {
            let written = write(&puzzle, target);
            if let Err(refusal) = &written {
                assert_names_its_own_rule(&refusal.to_string(), &puzzle);
            }
            if let Ok(text) = written {
                let entry = entry(&text);
                assert_eq!(meaning(entry.grid()), expected, "{text} from {puzzle:?}");
                assert_eq!(entry.warnings(), [""; 0], "{text}");
                assert_eq!(entry.unread(), [""; 0], "{:?} as {text}", rules(&puzzle));
                accepted.push(target);
            }
        }
    }
    for holder in holders.iter().chain([&Target::Json]) {
        assert!(accepted.iter().filter(|target| *target == holder).count() >= 10, "{holder} accepted too few");
    }
}

/// A rule that a refusal quotes must be one that the puzzle has.
fn assert_names_its_own_rule(refusal: &str, puzzle: &Grid) {
    if let Some(quoted) = refusal.split('`').nth(1) {
        let own = rules(puzzle).join("; ");
        assert!(own.contains(quoted.trim_end_matches('…')), "{refusal} for {own}");
    }
}

fn at(index: usize, columns: usize) -> Cell {
    Cell::new(index / columns, index % columns)
}

/// The givens and the rules, in any order.
fn contents(grid: &Grid) -> impl PartialEq + Debug + use<> {
    let rules: BTreeSet<_> =
        grid.clues().iter().map(|clue| (format!("{:?}", clue.kind), BTreeSet::from_iter(clue.cells.clone()))).collect();
    let givens: Vec<_> = grid.cells().map(|cell| (cell, grid.given(cell))).collect();
    (grid.houses().len(), grid.family().is_path().then(|| grid.family()), grid.digits(), givens, rules)
}

/// Every kind of clue that a Sudoku can have and that has no parts.
fn kinds() -> impl Strategy<Value = ClueKind> {
    (prop_oneof![1..=4u16, 1..=10u16], subsequence(vec![1, 2, 3, 4], 1..=4)).prop_flat_map(|(number, digits)| {
        let pair = [at(0, 4), at(1, 4)];
        let row = [0, 1, 2, 3].map(|index| at(index, 4));
        let may_suit = |kind: &ClueKind| {
            [&pair[..], &[], &row].iter().any(|cells| suits(&Clue::new(kind.clone(), cells.to_vec())))
        };
        let part = [ClueKind::AntiKing.into()];
        let simple = ClueKind::every(number, &digits, &part).filter(|kind| Clue::from(kind.clone()).parts().is_empty());
        select(simple.chain([ClueKind::Cage(None), ClueKind::Xv(5)]).filter(may_suit).collect::<Vec<_>>())
    })
}

fn suits(clue: &Clue) -> bool {
    Grid::builder(Family::Sudoku, 4, 4).clue(clue.clone()).build().is_ok()
}

/// A clue on the first of some shapes that suits it: a straight line, a 2x2 square, a pair or no cells.
pub fn clues() -> impl Strategy<Value = Clue> {
    let steps = select(vec![(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]);
    let simple = (kinds(), 0..16usize, steps, 0..6usize).prop_map(|(kind, start, (down, right), choice)| {
        let inside = |cell: &Cell| cell.row < 4 && cell.column < 4;
        let line: Vec<_> =
            std::iter::successors(Some(at(start, 4)), |cell| cell.offset(down, right)).take_while(inside).collect();
        let square = [0, 1, 4, 5].map(|step| at(start + step, 4)).to_vec();
        let shapes = [
            if choice == 0 { square } else { line.clone() },
            line.into_iter().take(2).collect(),
            vec![at(0, 4), at(1, 4)],
            (0..4).map(|index| at(index, 4)).collect(),
        ];
        let shapes = (choice > 0).then(Vec::new).into_iter().chain(shapes).chain([Vec::new()]);
        shapes.map(|cells| Clue::new(kind.clone(), cells)).find(suits).unwrap()
    });
    let simple = simple.boxed();
    let group = (vec(simple.clone(), 1..3), any::<Index>()).prop_map(|(parts, choice)| {
        let groups: Vec<Clue> =
            ClueKind::every(1, &[1], &parts).map(Clue::from).filter(|it| !it.parts().is_empty()).collect();
        choice.get(&groups).clone()
    });
    prop_oneof![9 => simple, 1 => group]
}

#[test]
fn variant_puzzles_keep_their_solutions() {
    let families = [
        Family::Sudoku,
        Family::Sudoku,
        Family::LatinSquare,
        Family::DiagonalLatinSquare,
        Family::Futoshiki,
        Family::Towers,
    ];
    let puzzles = (select(families.to_vec()), vec(clues(), 0..3), vec((0..16usize, 1..=4u16), 0..2), 0..6).prop_map(
        |(family, clues, givens, layout)| {
            let mut builder = Grid::builder(family, 4, 4).clues(clues);
            if layout == 0 {
                builder = builder.regions(
                    [[0, 1, 2, 5], [3, 6, 7, 11]].map(|cells| cells.map(|index| at(index, 4)).to_vec()).to_vec(),
                );
            }
            givens.into_iter().fold(builder, |builder, (index, value)| builder.given(at(index, 4), value))
        },
    );
    check(1_200, puzzles, OF_SQUARES, solutions);
}

#[test]
fn cages_and_signs_keep_their_solutions() {
    let families = select(vec![Family::KillerSudoku, Family::KenKen, Family::Futoshiki]);
    let puzzles =
        (families, 0..576usize, vec(0..5usize, 8), any::<bool>()).prop_map(|(family, square, choices, down)| {
            let cage = |(pair, choice): (usize, usize)| {
                let places = if down {
                    [pair / 4 * 8 + pair % 4, pair / 4 * 8 + pair % 4 + 4]
                } else {
                    [2 * pair, 2 * pair + 1]
                };
                let [a, b] = places.map(|place| u64::from(SQUARES[square][place]));
                let kinds = [
                    ClueKind::Sum(a + b),
                    ClueKind::Product(a * b),
                    ClueKind::Difference(a.abs_diff(b)),
                    ClueKind::Quotient(a.max(b) / a.min(b)),
                    ClueKind::AnyOperation(a + b),
                ];
                let cells = if a < b { places } else { [places[1], places[0]] }.map(|place| at(place, 4));
                match family {
                    Family::KenKen => Clue::new(kinds[choice].clone(), cells),
                    Family::Futoshiki => Clue::new(ClueKind::Less, cells),
                    _ => Clue::new(ClueKind::Cage(Some(a + b)), cells),
                }
            };
            Grid::builder(family, 4, 4).clues(choices.into_iter().enumerate().map(cage))
        });
    check(100, puzzles, &[Target::Pzl, Target::Clp, Target::FPuzzles], solutions);
}

#[test]
fn grids_of_every_size_keep_their_givens() {
    let sides = prop_oneof![1..=9usize, select(vec![10, 12, 16, 25, 27, 36, 64])];
    let puzzles = (sides, 1..20u16).prop_flat_map(|(side, rarity)| {
        let given = (1..=side as Value, 0..rarity).prop_map(|(value, draw)| if draw == 0 { value } else { 0 });
        vec(given, side * side).prop_map(move |givens| Grid::builder(Family::Sudoku, side, side).givens(&givens))
    });
    check(80, puzzles, OF_SQUARES, contents);
}

#[test]
fn loops_and_paths_keep_their_clues() {
    let families = select(vec![Family::Slitherlink, Family::Hidato, Family::Numbrix]);
    let puzzles = (families, 1..9usize, 1..9usize, 6..60u16).prop_flat_map(|(family, rows, columns, rarity)| {
        let columns = if family.is_path() && rarity % 4 > 0 { rows } else { columns };
        vec(0..rarity, rows * columns).prop_map(move |draws| {
            draws.into_iter().enumerate().fold(
                Grid::builder(family, rows, columns),
                |builder, (index, draw)| match draw {
                    0 if family.is_path() => builder.block(at(index, columns)),
                    0..=4 => builder.given(at(index, columns), draw),
                    _ => builder,
                },
            )
        })
    });
    check(200, puzzles, &[Target::Clp, Target::PuzzLink, Target::Pzprv3], contents);
}

/// Kakuros, which need runs, and the counts of rooms have tests of their own.
#[test]
fn every_family_keeps_its_givens() {
    for family in
        Family::all().filter(|family| family.genre().shape != Shape::Runs && family.genre().frame != Frame::Corner)
    {
        let values: Vec<Value> = match family.genre().givens {
            Givens::None => continue,
            Givens::Answers if family.genre().shape == Shape::Rectangle => vec![1],
            Givens::Answers => (1..=4).collect(),
            Givens::Lists => vec![0, 8, 9, 15, 59, 99, 113, 399, 1111, 1199],
            Givens::Arrows => vec![1000, 2015, 3016, 4255, 1256, 2999, Givens::HIDDEN],
            Givens::Symbols(ref names) => (1..=names.len() as Value).collect(),
            Givens::Numbers { low, high, may_hide } => {
                let edges = [15, 16, 35, 36, 255, 256, 4095, 4096, 8191, 8192, 12239, 12240];
                let numbers = (low..low + 5).chain(edges).chain([high]).filter(|&number| number <= high);
                numbers.chain(may_hide.then_some(Givens::HIDDEN)).collect()
            }
        };
        let puzzles = (1..8usize, 1..8usize, 0.02..1.0).prop_flat_map(|(rows, columns, density)| {
            let (rows, columns) = match family.genre().shape {
                Shape::Square(_) | Shape::Path { .. } => (4, 4),
                Shape::Countries => (1, columns),
                Shape::Runs | Shape::Rectangle | Shape::Any | Shape::Open { .. } => (rows, columns),
            };
            vec(proptest::option::weighted(density, select(values.clone())), rows * columns).prop_map(move |givens| {
                let colours = family.genre().answer.contains(&Layer::Colours).then(|| "red".to_owned());
                let givens = givens.into_iter().enumerate().filter_map(|(index, given)| Some((index, given?)));
                let builder = Grid::builder(family, rows, columns).colours(colours);
                givens.fold(builder, |builder, (index, value)| builder.given(at(index, columns), value))
            })
        });
        let holders = family.genre().link.map_or(Vec::new(), |_| vec![Target::PuzzLink, Target::Pzprv3]);
        if family.is_latin() {
            // Some formats state a given as a cage, or a diagonal as a rule.
            check(20, puzzles, &holders, solutions);
        } else {
            check(40, puzzles, &holders, |grid| (grid.family(), grid.printed_cells().collect::<Vec<_>>()));
        }
    }
}

/// Rooms in which each cell follows the one before it, follows the one above it, or starts another.
fn grown_rooms(columns: usize, draws: &[Value]) -> Vec<Vec<Cell>> {
    let mut rooms: Vec<Vec<Cell>> = Vec::new();
    for (index, draw) in draws.iter().enumerate() {
        let cell = at(index, columns);
        let leader = [cell.offset(0, -1), cell.offset(-1, 0), None][usize::from(draw % 3)];
        match rooms.iter_mut().find(|room| leader.is_some_and(|leader| room.contains(&leader))) {
            Some(room) => room.push(cell),
            None => rooms.push(vec![cell]),
        }
    }
    rooms
}

/// A puzzle with every part that its genre has, as some random numbers decide.
fn marked(family: Family, rows: usize, columns: usize, draws: &[Value]) -> GridBuilder {
    let genre = family.genre();
    let mut builder = Grid::builder(family, rows, columns);
    if genre.parameter.is_some() {
        builder = builder.parameter(1 + draws[0] % 4);
    }
    if genre.rooms {
        let rooms = grown_rooms(columns, &draws[..rows * columns]);
        for (room, draw) in rooms.iter().zip(draws).filter(|(_, draw)| *draw % 2 == 0 && genre.givens != Givens::None) {
            builder = builder.given(room[0], if genre.frame == Frame::Corner { draw % 300 } else { 1 });
        }
        builder = builder.regions(rooms);
    }
    let empty = builder.clone().build().unwrap();
    for (spot, &draw) in empty.spots().into_iter().zip(draws) {
        let values = empty.mark_values();
        builder = match genre.marks {
            Marks::Lists => {
                builder.mark(spot, &[1 + draw % 20, 2][..usize::from(draw % 3).min(rows.min(columns).div_ceil(2))])
            }
            _ if draw % 3 == 0 => builder.mark(spot, &[values.start + draw / 3 % values.len() as Value]),
            _ => builder,
        };
    }
    for (index, &draw) in draws[..rows * columns].iter().enumerate().filter(|(_, draw)| *draw % 7 == 0) {
        let cell = at(index, columns);
        let dot = Spot::Between(cell, Cell { row: cell.row + draw % 2, column: cell.column + draw / 2 % 2 });
        if empty.has_spot(dot) {
            builder = builder.mark(dot, &[]);
        } else if !genre.rooms && genre.givens != Givens::None {
            builder = builder.given(cell, 1);
        }
    }
    builder
}

#[test]
fn rooms_marks_and_parameters_are_kept() {
    for family in Family::all().filter(|family| family.genre().rooms || family.genre().marks != Marks::None) {
        let puzzles = (1..9usize, 1..9usize, vec(0..1000u16, 81))
            .prop_map(|(rows, columns, draws)| marked(family, rows, columns, &draws));
        let mut holders = vec![Target::PuzzLink, Target::Pzprv3];
        holders.extend((family.genre().marks == Marks::Lists).then_some(Target::Non));
        check(60, puzzles, &holders, Grid::clone);
    }
}

#[test]
fn kakuros_keep_their_runs() {
    let puzzles = (2..8usize, 2..8usize).prop_flat_map(|(rows, columns)| {
        vec((0..5u8, 1..=45u64), rows * columns).prop_map(move |draws| {
            let is_white = |cell: &Cell| {
                let (row, column) = (usize::from(cell.row), usize::from(cell.column));
                (1..rows).contains(&row) && (1..columns).contains(&column) && draws[row * columns + column].0 > 0
            };
            let mut builder = Grid::builder(Family::Kakuro, rows, columns);
            for index in (0..rows * columns).filter(|&index| !is_white(&at(index, columns))) {
                builder = builder.block(at(index, columns));
                for (down, right) in [(0, 1), (1, 0)] {
                    let next = |cell: &Cell| cell.offset(down, right).filter(is_white);
                    let run: Vec<_> = std::iter::successors(next(&at(index, columns)), next).collect();
                    builder =
                        builder.clues((!run.is_empty()).then(|| Clue::new(ClueKind::Cage(Some(draws[index].1)), run)));
                }
            }
            builder
        })
    });
    check(100, puzzles, &[Target::Clp, Target::PuzzLink, Target::Pzprv3], contents);
}

#[test]
fn towers_keep_their_clues() {
    let puzzles = (2..=17usize).prop_flat_map(|side| {
        let draws = (vec(0..2 * side as Value, 4 * side), vec((0..side * side, 1..=side as Value), 0..3));
        draws.prop_map(move |(counts, givens)| {
            let mut builder = Grid::builder(Family::Towers, side, side);
            for (place, count) in
                counts.into_iter().enumerate().filter(|(_, count)| (1..=side as Value).contains(count))
            {
                let (start, step) = if place % 4 < 2 { (place / 4, side) } else { (place / 4 * side, 1) };
                let mut line: Vec<_> = (0..side).map(|index| at(start + index * step, side)).collect();
                if place % 2 == 1 {
                    line.reverse();
                }
                builder = builder.clue(Clue::new(ClueKind::Skyscraper(count), line));
            }
            givens.into_iter().fold(builder, |builder, (index, value)| builder.given(at(index, side), value))
        })
    });
    let lines = |grid: &Grid| (format!("{:?}", contents(grid)), BTreeSet::from_iter(rules(grid)));
    check(30, puzzles, &[Target::PuzzLink, Target::Pzprv3, Target::SudokuPad], lines);
}

#[test]
fn maps_keep_their_borders() {
    let puzzles =
        (vec(0..=4u16, 6), vec((0..6usize, 1..6usize), 0..9), 4..7u16).prop_map(|(givens, borders, colours)| {
            let border = |(from, step)| Clue::new(ClueKind::AllDifferent, [at(from, 6), at((from + step) % 6, 6)]);
            Grid::builder(Family::Map, 1, 6)
                .givens(&givens)
                .digits((1..=colours).collect())
                .clues(borders.into_iter().map(border))
        });
    check(50, puzzles, &[Target::Clp], contents);
}

#[test]
fn a_refusal_names_what_would_be_lost() {
    let lost = |text: &str, target| write(&grid(text), target).unwrap_err().to_string();
    assert!(lost(&format!("{PUZZLE}T1112"), Target::Line).contains("the rule `thermometer at r1c1 r1c2`"));
    assert!(lost(&format!("{PUZZLE}Q"), Target::FPuzzles).contains("anti-queen"));
    assert!(lost("3x2:zj", Target::PuzzLink).contains("irregular regions"));
    assert!(lost(".Shape~4x4~0-3", Target::Pzl).contains("the digits {0, 1, 2, 3}"));
}
