//! Building, cleaning and grading a data set from the command line.

mod common;

use common::{pipe, run, run_in};
use gridpuzzle::{Canonical, Family, Grid, ReadOptions, Solver, example, example_names, read_str, transformed};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

const SMALL: &str = "1.....2..3.....4";
const SOLVED: &str = "1243342143122134";

fn grid(text: &str) -> Grid {
    read_str(text, &ReadOptions::default()).unwrap().remove(0)
}

fn form(grid: &Grid) -> Canonical {
    Canonical::of(grid).unwrap()
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

#[test]
fn the_288_full_4x4_grids_are_two_classes() {
    let blank = Grid::builder(Family::Sudoku, 4, 4);
    let solutions = Solver::new().max_solutions(None).solve(&blank.clone().build().unwrap()).solutions;
    let full = solutions.iter().map(|solution| blank.clone().givens(solution.values()).build().unwrap());
    let classes: BTreeSet<String> = full.map(|grid| form(&grid).line().to_owned()).collect();
    assert_eq!((solutions.len(), classes.len()), (288, 2));
}

/// Every order of a 4x4 Sudoku's rows, and so of its columns.
const ORDERS: [[usize; 4]; 8] =
    [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 3, 2], [1, 0, 3, 2], [2, 3, 0, 1], [3, 2, 0, 1], [2, 3, 1, 0], [3, 2, 1, 0]];

fn minlex_by_brute_force(line: &[u8]) -> String {
    let mut all = Vec::new();
    for (rows, columns) in ORDERS.iter().flat_map(|rows| ORDERS.iter().map(move |columns| (rows, columns))) {
        for [down, across] in [[4, 1], [1, 4]] {
            let mut seen = vec![b'.'];
            let mut relabelled = |at: usize| {
                let cell = line[down * rows[at / 4] + across * columns[at % 4]];
                seen.extend((!seen.contains(&cell)).then_some(cell));
                char::from(b".1234"[seen.iter().position(|&it| it == cell).unwrap()])
            };
            all.push((0..16).map(&mut relabelled).collect::<String>());
        }
    }
    all.into_iter().min().unwrap()
}

#[test]
fn minlex_is_the_least_of_all_rearrangements() {
    for kept in (0..1u32 << 16).step_by(97) {
        let line: String =
            SOLVED.chars().enumerate().map(|(at, it)| if kept >> at & 1 == 1 { it } else { '.' }).collect();
        assert_eq!(form(&grid(&line)).line(), minlex_by_brute_force(line.as_bytes()), "{line}");
    }
}

#[test]
fn every_genre_keeps_its_form_and_its_verdict_under_a_transform() {
    for name in example_names() {
        let Some(original) = example(name) else { continue };
        let copies: Vec<Grid> = (0..12).map(|seed| transformed(&original, seed)).collect();
        assert!(copies.iter().any(|copy| *copy != copies[0]), "{name} has no transform");
        for copy in &copies {
            assert_eq!(form(copy), form(&original), "{name}");
            assert_eq!(Solver::new().max_solutions(Some(2)).count(copy).count, 1, "{name}\n{}", copy.format_puzzle());
        }
        assert_eq!(form(&grid(form(&original).line())), form(&original), "{name}");
    }
}

#[test]
fn a_transform_keeps_the_meaning_of_every_rule() {
    let row = |length| (0..length).map(|column| gridpuzzle::Cell::new(1, column)).collect::<Vec<_>>();
    let parts = [gridpuzzle::Clue::from(gridpuzzle::ClueKind::Diagonal)];
    let mut tried = 0;
    for kind in gridpuzzle::ClueKind::every(3, &[1, 2], &parts) {
        let clues = [4, 3, 2, 1, 0].map(|length| gridpuzzle::Clue::new(kind.clone(), row(length)));
        let with = |clue| grid("12.3............").to_builder().clue(clue).build().ok();
        for original in clues.into_iter().filter_map(with) {
            let count = |grid: &Grid| Solver::new().max_solutions(None).count(grid).count;
            assert!((0..16).all(|seed| count(&transformed(&original, seed)) == count(&original)), "{}", kind.name());
            tried += 1;
        }
    }
    assert!(tried > 150, "{tried}");
}

#[test]
fn a_thermometer_keeps_its_direction_and_its_digits() {
    let with = |cells: [&str; 2], given: u8| {
        let rules = [json!({"type": "thermometer", "cells": cells})];
        form(&grid(
            &json!({"givens": [[given, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], "rules": rules})
                .to_string(),
        ))
    };
    assert_eq!(with(["r1c2", "r1c3"], 1), with(["r2c1", "r3c1"], 1));
    assert_ne!(with(["r1c2", "r1c3"], 1), with(["r1c3", "r1c2"], 1));
    assert_ne!(with(["r1c2", "r1c3"], 1), with(["r1c2", "r1c3"], 2));
}

#[test]
fn duplicates_are_removed_and_overlaps_found() {
    let three = run(&["generate", "--count", "3", "--seed", "1", "--format", "line"]).stdout;
    let copies = pipe(&three, &["canonical", "--augment", "4", "--seed", "2"]).stdout;
    assert_eq!(lines(&copies).into_iter().collect::<BTreeSet<_>>().len(), 12);
    let unique = pipe(&(three.clone() + &copies), &["canonical", "--unique", "-p", "2"]);
    assert!(unique.stdout == three && unique.stderr.contains("3 of 15"), "{unique:?}");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("three.txt"), &three).unwrap();
    std::fs::write(folder.path().join("first.txt"), lines(&copies)[..4].join("\n")).unwrap();
    let kept = |option| run_in(&folder, &["canonical", "three.txt", option, "first.txt"]).stdout;
    assert_eq!(lines(&kept("--overlap")), lines(&three)[..1]);
    assert_eq!(lines(&kept("--without")), lines(&three)[1..]);
    run_in(&folder, &["canonical", "three.txt", "--overlap", "none.txt"]).assert_refused("none.txt");
}

#[test]
fn other_columns_pass_through_and_a_bad_row_is_one_error() {
    let puzzle = lines(&common::many_lines(1))[0].to_owned();
    let table = format!("puzzle,id,note\n{puzzle},a,\"x, \"\"y\"\"\"\n123,b,\n{puzzle},c,z\n");
    for command in ["solve", "rate", "canonical"] {
        let records = pipe(&table, &[command, "--format", "json"]).records();
        assert_eq!(records[0]["columns"], json!({"id": "a", "note": "x, \"y\""}), "{command}");
        assert_eq!((&records[1]["outcome"], &records[2]["columns"]["id"]), (&json!("error"), &json!("c")));
    }
    let kept = pipe(&table, &["canonical", "--unique", "--format", "json"]).stdout;
    assert_eq!(pipe(&kept, &["count", "--format", "json"]).records()[0]["columns"]["id"], "a");
}

fn generated(options: &str) -> String {
    run(&[&["generate", "--seed", "1"], &options.split(' ').collect::<Vec<_>>()[..]].concat()).stdout
}

#[test]
fn generate_keeps_to_a_number_of_givens_and_names_the_techniques() {
    for (options, range) in [("--clues 23-24 --symmetry none", 23..=24), ("--clues 40 --difficulty medium", 40..=40)] {
        for line in generated(&format!("{options} --count 3 --techniques --format json")).lines() {
            let record: Json = serde_json::from_str(line).unwrap();
            let puzzle = grid(line);
            assert!(range.contains(&puzzle.cells().filter(|&cell| puzzle.given(cell).is_some()).count()), "{line}");
            assert_eq!(record["techniques"].as_array().unwrap().last(), Some(&record["hardest"]));
            assert!(!options.contains("medium") || (2.4..4.0).contains(&record["rating"].as_f64().unwrap()));
        }
    }
    run(&["generate", "--clues", "90"]).assert_refused("that many givens");
}

#[test]
fn shards_share_no_puzzle_and_a_batch_resumes() {
    for size in [4, 9] {
        let shard =
            |index| generated(&format!("--size {size} --count 60 --shard-count 3 --shard-index {index} --format line"));
        let all = [0, 1, 2].map(shard);
        assert_eq!(all.iter().flat_map(|it| it.lines()).collect::<BTreeSet<_>>().len(), 180);

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, lines(&all[1])[..25].join("\n")).unwrap();
        let options = format!("--size {size} --count 60 --shard-count 3 --shard-index 1 --format line --resume");
        assert_eq!(lines(&generated(&format!("{options} {}", file.path().display()))), lines(&all[1])[25..]);
    }
}

fn graded(puzzle: &[&str], reply: &str) -> Json {
    run(&[&["check", "--format", "json", "--reply", reply], puzzle].concat()).records().remove(0)
}

#[test]
fn the_answer_is_found_in_a_reply() {
    let rows = "1 2 4 3\n3 4 2 1\n4 3 1 2\n2 1 3 4";
    let replies = [
        format!("I think <answer>{SOLVED}</answer>, not 1111222233334444"),
        format!(
            "First try:\n1 2 3 4\n3 4 2 1\n4 3 1 2\n2 1 3 4\n\nNo. Here it is:\n```text\n{rows}\n```\nDone in 3 steps."
        ),
        format!(
            "So $\\boxed{{\\begin{{array}}{{cccc}}{}\\end{{array}}}}$",
            rows.replace(' ', " & ").replace('\n', " \\\\ ")
        ),
        format!("The answer is **{SOLVED}**."),
        "Result: [[1,2,4,3],[3,4,2,1],[4,3,1,2],[2,1,3,4]] as asked".to_owned(),
        "Row 1: 1 2 4 3\nRow 2: 3 4 2 1\nRow 3: 4 3 1 2\nRow 4: 2 1 3 4".to_owned(),
        format!("{rows}\nThe puzzle was:\n{SMALL}"),
        format!(
            "| {} |",
            rows.replace(' ', " | ").replacen('\n', " |\n|---|---|---|---|\n| ", 1).replace("1\n", "1 |\n| ")
        ),
    ];
    for reply in &replies {
        assert_eq!(graded(&["--str", SMALL], reply)["grade"], "right", "{reply}");
    }
    let wrong = graded(&["--str", SMALL], "<answer>1243342143122143</answer>");
    assert_eq!((&wrong["grade"], &wrong["share"]), (&json!("wrong"), &json!(11.0 / 12.0)));
    assert!(!wrong["violations"].as_array().unwrap().is_empty());
    for reply in ["", "Cargo.toml", "<answer>", "\\boxed{", "[[[[{{{", "é\u{0301}1 2"] {
        assert_eq!(graded(&["--str", SMALL], reply)["grade"], "unreadable", "{reply}");
    }
    assert_eq!(graded(&["--str", "................"], SOLVED)["grade"], "right");
}

#[test]
fn our_drawing_of_every_genre_is_graded_right() {
    for name in Family::all().map(Family::name) {
        let Some(puzzle) = example(name) else { continue };
        let drawing = puzzle.format_solution(&Solver::new().solve(&puzzle).solutions[0]);
        for reply in
            [format!("Here is the grid:\n```\n{drawing}\n```\nThat is all."), format!("<answer>\n{drawing}\n</answer>")]
        {
            assert_eq!(graded(&["--example", name], &reply)["grade"], "right", "{name}\n{drawing}");
        }
    }
}

#[test]
fn a_file_of_replies_is_scored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{}\n\n\"no idea\"\n", json!(format!("So:\n{SOLVED}")))).unwrap();
    let puzzles = run(&["convert", "--str", SMALL]).stdout.repeat(2);
    let scored = pipe(&puzzles, &["check", "--format", "line", "--replies", file.path().to_str().unwrap()]);
    assert!(scored.stdout == "right 1.000\nunreadable 0.000\n" && scored.stderr.contains("1 of 2"), "{scored:?}");

    std::fs::write(&file, format!("# replies\n{}\n", json!(SOLVED))).unwrap();
    pipe(&puzzles, &["check", "--replies", file.path().to_str().unwrap()])
        .assert_refused(":1: expected one JSON string");
}

#[test]
fn a_table_of_small_grids_needs_no_solutions() {
    for note in ["x", "\"some words, and more of them than there are cells\""] {
        let table = format!("id,puzzle,note\na,{SMALL},{note}\nb,{SMALL},{note}\n");
        assert_eq!(pipe(&table, &["--format", "line"]).stdout, format!("{SOLVED}\n").repeat(2));
    }
}

#[test]
fn variant_flags_apply_to_a_bare_grid() {
    let count = |flags: &[&str]| run(&[&["count", "--format", "json", "--str", "................"], flags].concat());
    assert_eq!(count(&["--diagonal"]).records()[0]["count"], 48);
    assert_eq!(count(&["--rule", "diagonal,anti-diagonal"]).records()[0]["count"], 48);
    count(&["--rule", "cage"]).assert_refused("anti-knight");
}

#[test]
fn spaced_values_may_break_their_lines_anywhere() {
    let solved = run(&["--space-separated", "--format", "line", "--str", "1 . . . . .\n2 . .\n3 . . . . . 4"]);
    assert_eq!(solved.stdout.trim(), SOLVED);
}
