//! The native JSON, and answers.

use crate::support::*;
use gridpuzzle_families::{Family, Solution};
use gridpuzzle_formats::{Target, read_answer, solution_json, write};
use serde_json::json;

/// As the first release writes them. They must open, unchanged, in every later one.
const STORED: [&str; 5] = [
    r#"{"name":"é “1”","author":"A","family":"kenken","givens":[[0,2],[0,0]],"rules":[{"type":"sum","target":3,"cells":["r1c1","r1c2"]}]}"#,
    r#"{"family":"latinsquare","digits":[0,1],"givens":[[0,0],[1,0]],"given_zeros":["r1c1"],"regions":[["r1c1","r2c1"]]}"#,
    r#"{"family":"colouredsudoku","givens":[[0,0],[0,1]],"colours":["r","g"],"given_colours":[["g",null],[null,null]]}"#,
    r#"{"family":"slitherlink","clues":[[0,null]]}"#,
    r#"{"family":"hidato","givens":[[1,null],[0,0]]}"#,
];

#[test]
fn stored_puzzles_read_and_write_unchanged() {
    for text in STORED {
        assert_eq!(write(&grid(text), Target::Json).unwrap(), text);
    }
    assert_eq!(grid(STORED[1]).given(cell("r1c1")), Some(0));
}

#[test]
fn reads_many_puzzles_in_lines_lists_and_pretty_print() {
    let pretty = STORED.map(|text| format!("{:#}", serde_json::from_str::<serde_json::Value>(text).unwrap()));
    for text in [
        STORED.join("\n"),
        format!("[{}]", STORED.join(",")),
        format!("[\n{}\n]", STORED.join(",\n")),
        pretty.join("\n"),
    ] {
        let grids: Vec<_> = read_all(&text).into_iter().map(|entry| entry.unwrap().into_grid()).collect();
        assert_eq!(grids, STORED.map(grid), "{text}");
    }
}

#[test]
fn what_is_unknown_is_unsupported_and_named() {
    for (rest, name) in [
        (r#""rules":[{"type":"snake","cells":[]}]"#, "`snake`"),
        (r#""rules":[{"type":"not","rule":{"type":"snake"}}]"#, "`snake`"),
        (r#""rules":[{"type":"cage","sum":1,"cells":["r1c1"]}]"#, "`sum`"),
        (r#""rules":[{"type":"odd","target":1,"cells":["r1c1"]}]"#, "`target`"),
        (r#""antiknight":true"#, "`antiknight`"),
        (r#""family":"heteromino""#, "heteromino"),
        (r#""version":2"#, "later release"),
    ] {
        assert!(refused(format!(r#"{{"givens":[[0]],{rest}}}"#), name).is_unsupported());
    }
    assert_eq!(grid(r#"{"givens":[[0]],"version":1,"meta":{"a":1},"x-mine":2,"rating":1.5}"#).family(), Family::Sudoku);
}

#[test]
fn errors_point_at_the_value() {
    for (text, message) in [
        ("{\n \"givens\": [[0, 0],\n  [0, \"x\"]]\n}", "in:3:7: expected a whole number"),
        ("{\n \"givens\": [[0, 0],\n  [0]]\n}", "in:3:3: expected 2 cells in row 2"),
        ("{\n \"givens\": [[0 0]]\n}", "in:2:16: bad JSON: expected `,` or `]`"),
        (r#"{"givens":[[0]],"rules":[{"type":"odd","cells":["r2c2"]}]}"#, "in:1:26: rule 1 (odd): r2c2 is not a cell"),
        (r#"{"givens":[[0]],"rules":[{"type":"sum","cells":["r1c1"]}]}"#, "expected the key \"target\""),
        (r#"{"givens":[[0]],"rules":[],"rules":[]}"#, "`rules` occurs twice"),
    ] {
        assert!(!refused(text, message).is_unsupported());
    }
}

#[test]
fn solutions_have_their_familys_keys_and_read_back() {
    for (puzzle, values, expected) in [
        (
            STORED[2],
            vec![1, 2, 2, 1, 2, 1, 1, 2],
            json!({"values": [[1, 2], [2, 1]], "colours": [["g", "r"], ["r", "g"]]}),
        ),
        (STORED[3], vec![0, 1, 0, 1, 0, 1, 1], json!({"horizontal": [[0, 1], [0, 1]], "vertical": [[0, 1, 1]]})),
        (STORED[4], vec![1, 2, 3], json!({"values": [[1, null], [2, 3]]})),
    ] {
        let (grid, all) = (grid(puzzle), values.iter().copied().map(Some).collect::<Vec<_>>());
        assert_eq!(solution_json(&grid, &Solution::new(values)), expected);
        assert_eq!(read_answer(&grid, &expected.to_string()).unwrap(), all);
        assert_eq!(
            read_answer(&grid, &json!({"outcome": "unique", "solutions": [expected]}).to_string()).unwrap(),
            all
        );
    }
}

#[test]
fn reads_partial_answers_as_text() {
    let expected: Vec<_> = PUZZLE.chars().map(|ch| ch.to_digit(10).map(|digit| digit as u16)).collect();
    for text in [PUZZLE.replace('.', "0"), framed(PUZZLE), drawn(PUZZLE, |_, row| apart(row, ","))] {
        assert_eq!(read_answer(&grid(PUZZLE), &text).unwrap(), expected);
    }
    assert_eq!(read_answer(&grid(STORED[4]), "1 #\n. 3").unwrap(), [Some(1), None, Some(3)]);
    let coloured = read_answer(&grid(STORED[2]), "Result:\n1g 2#\n*r 1g").unwrap();
    assert_eq!(coloured, [Some(1), Some(2), None, Some(1), Some(2), None, Some(1), Some(2)]);
    assert!(read_answer(&grid(PUZZLE), &PUZZLE[1..]).unwrap_err().message().contains("81 values, found 80"));
}
