//! Layers and the rules about them, on random small boards.

use super::oracle::layers as oracle;
use super::puzzles::{pick, random_line};
use super::{count_with, sorted};
use crate::SudokuLayer::*;
use crate::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Key, LayerRule, Selector, Solver, Tally, Total, Value};
use gridpuzzle_engine::{Search, Strategy};
use gridpuzzle_model::Number;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::{BTreeMap, BTreeSet};

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn boards() -> Vec<Grid> {
    let latin = || Grid::builder(Family::LatinSquare, 3, 3);
    let one_latin = || latin().givens(&[1, 2, 0, 2, 0, 0, 0, 0, 0]);
    let sudoku = || Grid::builder(Family::Sudoku, 4, 4).givens(&[1, 2, 3, 4, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let boxes = vec![cells("r1c1 r1c2 r2c1 r2c2"), cells("r1c3 r1c4 r2c3 r2c4")];
    let oblong = || Grid::builder(Family::RectangularSudoku, 2, 4).givens(&[1, 2, 3, 4, 0, 0, 0, 0]);
    let boxed = || oblong().regions(boxes.clone());
    let freeform = |rows, columns| Grid::builder(Family::Freeform, rows, columns).digits((0..=2).collect());
    let extra = |count, columns| ExtraCells { name: "spare".to_owned(), count, columns };
    let builders: Vec<GridBuilder> = vec![
        one_latin().layer(Shading),
        one_latin().layer(ConnectedShading),
        latin().layer(YinYang),
        one_latin().layer(Cave),
        boxed().layer(YinYang).layer(Multiplied(Selector::Shaded, 2)),
        latin().layer(Loop),
        one_latin().layer(Path),
        boxed().layer(Loop).layer(Multiplied(Selector::OffLine, -1)),
        boxed().given(Cell::new(1, 0), 3).layer(Path),
        latin().layer(Regions(3)),
        oblong().layer(Regions(4)),
        oblong().layer(Regions(2)),
        freeform(2, 3).layer(Regions(3)),
        latin().layer(Regions(3)).layer(Doublers),
        one_latin().layer(Regions(3)).layer(Loop),
        sudoku().layer(Doublers),
        sudoku().layer(Negators),
        latin().layer(Doublers).layer(Negators),
        latin().digits((0..=2).collect()).layer(Multiplied(Selector::Digits([1].into_iter().collect()), 3)),
        one_latin().layer(extra(3, 2)).layer(extra(2, 2)),
        latin().digits([1, 3, 4].into_iter().collect()).layer(extra(2, 1)),
        freeform(2, 2).layer(extra(1, 1)),
    ];
    builders.into_iter().map(|builder| builder.build().unwrap()).collect()
}

/// A line of the grid, on which some cells may give way to extra ones or to their regions.
fn random_cells(random: &mut Pcg32, grid: &Grid) -> Vec<Cell> {
    let length = random.random_range(1..=5);
    let mut line = if random.random_ratio(1, 5) { Vec::new() } else { random_line(random, grid, length) };
    let extra: Vec<Cell> = grid.extra_groups().into_iter().flat_map(|(_, cells)| cells).collect();
    let share = pick(random, &[0, 0, 2, 4]);
    for (place, cell) in line.iter_mut().enumerate() {
        if random.random_ratio(share, 4) && !(place == 0 && random.random_ratio(1, 3)) {
            *cell = if extra.is_empty() { cell.region() } else { pick(random, &extra) };
        }
    }
    line
}

fn random_kind(random: &mut Pcg32, grid: &Grid) -> ClueKind {
    use ClueKind::*;
    let digits: Vec<Value> = (0..2).map(|_| pick(random, &Vec::from_iter(grid.digits().iter()))).collect();
    let number = random.random_range(0..=7);
    let kinds: Vec<_> = ClueKind::every(number, &digits, &[]).collect();
    let usual = [Sum(number.into()), Cage(Some(number.into())), AllDifferent, CountDistinct, Clone, RegionSum];
    let neighbourly = [Whispers(2), ParityLine, Entropic, Modular(2), Not(Box::new(WhiteDot(1).into())), Renban];
    match random.random_range(0..4) {
        0 => pick(random, &usual),
        1 => pick(random, &neighbourly),
        _ => pick(random, &kinds),
    }
}

/// It may be malformed.
fn random_clue(random: &mut Pcg32, grid: &Grid) -> Clue {
    use LayerRule::*;
    let digits = Selector::Digits(grid.digits().iter().filter(|_| random.random()).collect());
    let of = if random.random_ratio(1, 24) { digits } else { pick(random, &Selector::NAMED) };
    let number = random.random_range(0..=6);
    let counter = random_cells(random, grid).first().map_or(Total::Own, |&cell| Total::In(cell));
    let total = pick(random, &[Total::Own, Total::Is(number), counter]);
    let tally = Tally { total, skips_own: random.random(), adds: random.random_ratio(1, 3) };
    let inner = Clue::from(random_kind(random, grid));
    let rules = [
        Are(of),
        Count(of, tally),
        Sight(of, tally),
        Area(of),
        Connected(of, random.random::<bool>().then_some(number as usize)),
        NoBlock(of),
        Apart(of, random.random()),
        Only(of, inner.clone()),
        EachRun(of, inner.clone()),
        Along(of, inner.clone()),
        Along(of, ClueKind::RegionSum.into()),
        EqualRuns(of),
        RunSums(of, (0..random.random_range(0..3)).map(|_| random.random_range(1..=4)).collect()),
    ];
    let rule = match random.random_range(0..60) {
        0 => OfDigits(inner),
        1 | 2 => Joined,
        3..=12 => return inner.over(&random_cells(random, grid)),
        _ => pick(random, &rules),
    };
    rule.at(random_cells(random, grid))
}

fn is_suitable(grid: &Grid, clue: &Clue) -> bool {
    use ClueKind::*;
    // The oracle has no exemptions from a negative rule, and needs a cell of an `only` rule to be listed once.
    let is_negative = |clue: &Clue| matches!(clue.kind, NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv);
    let inner = if let Layered(rule) = &clue.kind { rule.inner() } else { None };
    let repeats = clue.cells.iter().collect::<BTreeSet<_>>().len() < clue.cells.len();
    !(is_negative(clue) && !clue.cells.is_empty() || inner.is_some_and(|inner| is_negative(inner) || repeats))
        && grid.to_builder().clue(clue.clone()).build().is_ok()
}

fn well_formed_clue(random: &mut Pcg32, grid: &Grid) -> Clue {
    std::iter::repeat_with(|| random_clue(random, grid)).find(|clue| is_suitable(grid, clue)).unwrap()
}

/// One clue, or a rule about one or two.
fn random_puzzle(random: &mut Pcg32, board: &Grid) -> Grid {
    let clue = well_formed_clue(random, board);
    let counting = LayerRule::Count(Selector::Digits(board.digits()), Tally::default()).at([Cell::new(0, 0)]);
    let nested = match random.random_range(0..8) {
        0 => ClueKind::Not(Box::new(clue.clone())).into(),
        1 => ClueKind::Exactly(1, vec![clue.clone(), counting]).into(),
        _ => clue.clone(),
    };
    board.to_builder().clue(nested).build().or_else(|_| board.to_builder().clue(clue).build()).unwrap()
}

/// Whether the plain definitions take an answer, once it has given the auxiliary variables their values. `None` if
/// it leaves one open.
fn is_accepted(grid: &Grid, answer: &BTreeMap<Key, Value>) -> Option<bool> {
    let spec = grid.wordless_spec();
    let mut numbers: Vec<Option<Number>> = answer.values().map(|&value| Some(value.into())).collect();
    numbers.resize(spec.variables().len(), None);
    grid.derive(&mut numbers);
    let numbers: Vec<Number> = numbers.into_iter().collect::<Option<_>>()?;
    Some(spec.statements().iter().all(|it| it.primitive.holds(&|variable| numbers[variable.index()])))
}

#[test]
fn each_layer_alone_has_the_oracles_solutions() {
    for board in boards() {
        let mut expected = oracle::solutions(&board);
        expected.sort_unstable();
        assert!(!expected.is_empty(), "{board:?}");
        assert_eq!(sorted(Solver::new().solve(&board)), expected, "{board:?}");
    }
}

#[test]
fn every_rule_about_layers_has_the_oracles_solutions() {
    let mut telling = BTreeSet::new();
    for (board, number) in boards().iter().zip(0..) {
        let answers = oracle::without_clues(board);
        for seed in 0..50 {
            let random = &mut Pcg32::seed_from_u64(1000 * number + seed);
            let grid = random_puzzle(random, board);
            let clue = &grid.clues()[0];
            let right = answers.iter().filter(|answer| oracle::holds(&grid, clue, answer));
            let mut expected: Vec<Vec<Value>> = right.map(|answer| answer.values().copied().collect()).collect();
            expected.sort_unstable();
            let place = format!("board {number}, seed {seed}: {clue}");
            for report in [Solver::new().solve(&grid), Solver::new().solve_spec(&grid, grid.spec())] {
                let found = sorted(report);
                assert!(found == expected, "{} of {} solutions, {place}", found.len(), expected.len());
            }
            assert_eq!(count_with(Search::new().strategy(Strategy::Learning), &grid), expected.len() as u64, "{place}");
            let answer = pick(random, &answers);
            let is_searched = *clue == LayerRule::Along(Selector::OnLine, ClueKind::RegionSum.into()).at([]);
            assert_eq!(
                is_accepted(&grid, &answer),
                (!is_searched).then(|| oracle::holds(&grid, clue, &answer)),
                "{place}"
            );
            if (1..answers.len()).contains(&expected.len()) {
                telling.insert(clue.kind.name());
            }
        }
    }
    let names =
        "are count sight area connected no-block apart only each-run along equal-runs run-sums joined of-digits";
    let missed: Vec<_> = names.split(' ').filter(|name| !telling.contains(name)).collect();
    assert!(missed.is_empty(), "no puzzle was narrowed by {missed:?}");
}

/// The tilings of a square by pieces of its side are sequence A172477 of the OEIS.
#[test]
fn regions_are_found_in_every_way() {
    for (side, tilings) in [(2, 2), (3, 10), (4, 117), (5, 4006)] {
        let digits: Vec<Value> = (1..=side * side).collect();
        let builder =
            Grid::builder(Family::Freeform, side.into(), side.into()).digits(digits.iter().copied().collect());
        let grid = builder.givens(&digits).layer(Regions(side.into())).build().unwrap();
        assert_eq!(Solver::new().count(&grid).count, tilings);
    }
}

#[test]
fn malformed_layers_are_refused() {
    let sudoku = || Grid::builder(Family::Sudoku, 4, 4);
    let whispers = || Clue::from(ClueKind::Whispers(2));
    let extra = |count, columns| ExtraCells { name: String::new(), count, columns };
    let region_sum = LayerRule::Along(Selector::OnLine, ClueKind::RegionSum.into()).at([]);
    for (builder, cause) in [
        (sudoku().layer(YinYang).layer(Cave), "layer 2 (cave): the grid already has such a layer"),
        (sudoku().layer(Regions(3)), "16 cells do not make regions of 3"),
        (sudoku().layer(Regions(8)), "4 digits cannot fill a region of 8"),
        (sudoku().layer(Multiplied(Selector::Shaded, 2)), "shaded needs a shading among the layers"),
        (sudoku().layer(extra(usize::MAX, 1)), "more than 2000 extra cells"),
        (sudoku().layer(extra(1, 0)), "a row has 1 to 32 cells"),
        (Grid::builder(Family::Masyu, 4, 4).layer(Shading), "a masyu cannot have layers"),
        (Grid::builder(Family::Sudoku, 25, 25).layer(Regions(25)), "more than 256 cells"),
        (Grid::builder(Family::Freeform, 4, 4).layer(Doublers), "it needs a square"),
        (sudoku().clue(LayerRule::Along(Selector::OnLine, whispers()).at([])), "on-line needs a loop or a path"),
        (sudoku().layer(Loop).clue(LayerRule::Along(Selector::OnLine, ClueKind::Renban.into()).at([])), "renban is no"),
        (sudoku().layer(Loop).clue(ClueKind::Not(region_sum.into())), "cannot be part of another rule"),
        (sudoku().layer(Loop).clue(LayerRule::Joined.at(cells("r1c1 r2c2"))), "not side neighbours"),
        (sudoku().layer(Doublers).clue(Clue::new(ClueKind::XSum(5), cells("r1c1 r1c2"))), "of-digits"),
        (sudoku().layer(extra(2, 2)).clue(whispers().over(&cells("r1c1 r2c1.extra"))), "r2c1.extra is not a cell"),
        (sudoku().clue(whispers().over(&cells("r1c1 r1c1.region"))), "r1c1.region is not a cell"),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
