//! The fastest backend and the portable one, against a plain solver and against each other.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::board::ALL;
use crate::lanes::Portable;
use crate::tree::Search;
use crate::{Digits, Marks, Start, Tally, search};

/// Arto Inkala's puzzle of 2012.
const INKALA: &str = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";

fn parse(line: &str) -> Digits {
    std::array::from_fn(|cell| line.as_bytes()[cell] - b'0')
}

fn marks_of(givens: &Digits) -> Marks {
    givens.map(|digit| if digit == 0 { ALL } else { 1 << (digit - 1) })
}

fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// Backtracking that infers nothing and shares no code with the kernel.
struct BruteForce<'a> {
    marks: &'a Marks,
    limit: usize,
    used: [u16; 27],
    grid: Digits,
    found: Vec<Digits>,
}

impl BruteForce<'_> {
    fn solutions(marks: &Marks, limit: usize) -> Vec<Digits> {
        let mut solver = BruteForce { marks, limit, used: [0; 27], grid: [0; 81], found: Vec::new() };
        solver.fill();
        solver.found
    }

    fn allowed(&self, cell: usize) -> u16 {
        let [row, column, block] = houses_of(cell);
        self.marks[cell] & !(self.used[row] | self.used[column] | self.used[block])
    }

    fn fill(&mut self) {
        let open = (0..81).filter(|&cell| self.grid[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| self.allowed(cell).count_ones()) else {
            return self.found.push(self.grid);
        };
        for digit in 1..=9 {
            let bit = 1 << (digit - 1);
            if self.allowed(cell) & bit != 0 && self.found.len() < self.limit {
                self.grid[cell] = digit;
                houses_of(cell).iter().for_each(|&house| self.used[house] ^= bit);
                self.fill();
                houses_of(cell).iter().for_each(|&house| self.used[house] ^= bit);
            }
        }
        self.grid[cell] = 0;
    }
}

fn is_solution(grid: &Digits, marks: &Marks) -> bool {
    let bits = marks_of(grid);
    (0..81).all(|cell| bits[cell] & marks[cell] == bits[cell]) && BruteForce::solutions(&bits, 1) == [*grid]
}

/// Lists solutions, and checks that both backends walk the same tree and that a bare count agrees.
fn list(start: Start, limit: u64) -> (Tally, Vec<Digits>) {
    fn keep(grids: &mut Vec<Digits>) -> impl FnMut(&Digits) -> bool {
        |grid| {
            grids.push(*grid);
            true
        }
    }
    let (mut fastest, mut portable) = (Vec::new(), Vec::new());
    let tally = search(start, limit, &mut || true, Some(&mut keep(&mut fastest)));
    assert_eq!(Search::new(limit, &mut || true, Some(&mut keep(&mut portable))).run::<Portable>(start), tally);
    assert_eq!(fastest, portable);
    let count = search(start, limit, &mut || true, None);
    assert_eq!(Search::new(limit, &mut || true, None).run::<Portable>(start), count);
    assert_eq!((count.solutions, count.complete), (tally.solutions, tally.complete));
    assert_eq!(tally.solutions, fastest.len() as u64);
    (tally, fastest)
}

/// Compares the kernel with brute force, and returns the verdict: 0, 1, or 2 for many.
fn check(start: Start, marks: &Marks) -> usize {
    const LIMIT: usize = 60;
    let mut expected = BruteForce::solutions(marks, LIMIT);
    let (tally, mut found) = list(start, LIMIT as u64);
    expected.sort_unstable();
    found.sort_unstable();
    assert_eq!(tally.complete, expected.len() < LIMIT, "{start:?}");
    if tally.complete {
        assert_eq!(found, expected, "{start:?}");
    } else {
        found.dedup();
        assert_eq!(found.len(), LIMIT, "{start:?}");
        assert!(found.iter().all(|grid| is_solution(grid, marks)), "{start:?}");
    }
    expected.len().min(2)
}

/// Three shuffled boxes on the diagonal never clash, and can always be completed.
fn random_grid(rng: &mut TestRng) -> Digits {
    let mut givens = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits: Vec<u8> = (1..=9).collect();
        for place in 0..9 {
            givens[corner + place / 3 * 9 + place % 3] = digits.swap_remove(rng.random_range(0..digits.len()));
        }
    }
    BruteForce::solutions(&marks_of(&givens), 1)[0]
}

/// Runs `case` on seeded solution grids, and makes sure that each verdict came up often.
fn for_random_grids(cases: usize, mut case: impl FnMut(Digits, &mut TestRng) -> usize) {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut verdicts = [0; 3];
    for _ in 0..cases {
        verdicts[case(random_grid(&mut rng), &mut rng)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > cases / 20), "{verdicts:?}");
}

#[test]
fn givens_match_brute_force() {
    for_random_grids(3000, |grid, rng| {
        let density = rng.random_range(0.35..0.6);
        let mut givens = grid.map(|digit| if rng.random_bool(density) { digit } else { 0 });
        if rng.random_bool(0.3) {
            givens[rng.random_range(0..81)] = rng.random_range(1..=9);
        }
        check(Start::Givens(&givens), &marks_of(&givens))
    });
}

#[test]
fn marks_match_brute_force() {
    for_random_grids(2000, |grid, rng| {
        let mut marks = marks_of(&grid);
        for _ in 0..rng.random_range(150..400) {
            marks[rng.random_range(0..81)] |= 1 << rng.random_range(0..9);
        }
        if rng.random_bool(0.3) {
            let cell = rng.random_range(0..81);
            marks[cell] &= !(1 << (grid[cell] - 1));
        }
        check(Start::Marks(&marks), &marks)
    });
}

#[test]
fn a_hard_puzzle_and_its_neighbours_match_brute_force() {
    let puzzle = parse(INKALA);
    assert_eq!(check(Start::Givens(&puzzle), &marks_of(&puzzle)), 1);
    for cell in 0..81 {
        let mut changed = puzzle;
        changed[cell] = if puzzle[cell] == 0 { cell as u8 % 9 + 1 } else { 0 };
        check(Start::Givens(&changed), &marks_of(&changed));
    }
}

#[test]
fn counting_skips_mirrored_branches_and_stays_exact() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut counting, mut listing) = (0, 0);
    for _ in 0..300 {
        // Blanking a few digits everywhere leaves many independent cycles.
        let blanked = rng.random_range(2..=4);
        let givens = random_grid(&mut rng).map(|digit| if digit > blanked { digit } else { 0 });
        let count = search(Start::Givens(&givens), u64::MAX, &mut || true, None);
        assert_eq!(count.solutions, BruteForce::solutions(&marks_of(&givens), usize::MAX).len() as u64);
        counting += count.guesses;
        listing += list(Start::Givens(&givens), u64::MAX).0.guesses;
    }
    assert!(counting < listing);
}

#[test]
fn any_two_clashing_givens_fail_without_a_guess() {
    for (first, second) in (0..81).flat_map(|second| (0..second).map(move |first| (first, second))) {
        if houses_of(first).iter().any(|house| houses_of(second).contains(house)) {
            let mut givens = [0; 81];
            givens[first] = second as u8 % 9 + 1;
            givens[second] = givens[first];
            assert_eq!(list(Start::Givens(&givens), 2).0, Tally { solutions: 0, guesses: 0, complete: true });
        }
    }
}

#[test]
fn a_cell_that_admits_no_digit_fails_without_a_guess() {
    let none = Tally { solutions: 0, guesses: 0, complete: true };
    for cell in 0..81 {
        for mark in [0, !ALL] {
            let mut marks = [ALL; 81];
            marks[cell] = mark;
            assert_eq!(list(Start::Marks(&marks), 2).0, none);
        }
        for digit in [10, 16, 17, b'1', 128, 255] {
            let mut givens = [0; 81];
            givens[cell] = digit;
            assert_eq!(list(Start::Givens(&givens), 2).0, none);
        }
    }
}

#[test]
fn givens_and_their_marks_walk_the_same_tree() {
    assert_eq!(list(Start::Marks(&[u16::MAX; 81]), 500), list(Start::Givens(&[0; 81]), 500));
}

#[test]
fn the_limit_is_exact() {
    let (_, first) = list(Start::Givens(&[0; 81]), 40);
    for limit in 0..40 {
        let (tally, found) = list(Start::Givens(&[0; 81]), limit as u64);
        assert!(!tally.complete);
        assert_eq!(found, first[..limit]);
    }
}

#[test]
fn either_callback_stops_the_search() {
    let empty = Start::Givens(&[0; 81]);
    let tally = search(empty, u64::MAX, &mut || true, Some(&mut |_| false));
    assert_eq!((tally.solutions, tally.complete), (1, false));

    let mut polls = 0;
    let mut twice = || {
        polls += 1;
        polls < 3
    };
    let tally = search(empty, u64::MAX, &mut twice, None);
    assert_eq!((polls, tally.complete), (3, false));
    assert!(tally.guesses < 20_000);
}
