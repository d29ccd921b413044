//! The examples in the manual.

use crate::support::*;
use gridpuzzle_families::limits as puzzle;
use gridpuzzle_formats::{Target, limits, write};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const FORMATS: &str = include_str!("../../../docs/formats.md");
const LINKS: &str = include_str!("../../../docs/links.md");
const RULES: &str = include_str!("../../../docs/rules.md");
const LIMITS: &str = include_str!("../../../docs/limits.md");

fn blocks(page: &'static str) -> impl Iterator<Item = &'static str> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1)
}

pub fn format_examples() -> impl Iterator<Item = &'static str> {
    blocks(FORMATS).chain(blocks(LINKS))
}

#[test]
fn every_example_is_one_puzzle() {
    assert!(format_examples().count() >= 15);
    for text in format_examples().chain(blocks(RULES)).chain(blocks(include_str!("../../../docs/layers.md"))) {
        assert_eq!(entry(text).warnings(), [""; 0], "{text}");
    }
}

#[test]
fn every_rule_is_listed_as_it_is_written() {
    let mut listed = BTreeSet::new();
    for example in RULES.split('`').filter(|code| code.starts_with("{\"type\"")) {
        let rule: Value = serde_json::from_str(example).unwrap();
        let puzzle = match rule["type"].as_str().unwrap() {
            "visits-every-point" => json!({"family": "slitherlink", "clues": [[4]], "rules": [rule]}),
            _ => json!({"family": "sudoku", "givens": vec![[0; 9]; 9], "rules": [rule]}),
        };
        let grid = grid(puzzle.to_string());
        assert_eq!(serde_json::from_str::<Value>(&write(&grid, Target::Json).unwrap()).unwrap(), puzzle);
        listed.insert(grid.clues()[0].kind.name());
    }
    let source = include_str!("../../../families/src/clue.rs");
    let names = source.lines().filter_map(|line| line.split_once("=> \"")?.1.strip_suffix("\","));
    assert_eq!(listed, names.collect());
}

#[test]
fn the_stated_limits_are_the_real_ones() {
    let stated = LIMITS.replace(',', "");
    for (what, limit) in [
        ("One line", limits::TEXT_BYTES >> 20),
        ("A file that is read whole", limits::TEXT_BYTES >> 20),
        ("A link once decompressed", limits::DECOMPRESSED_CHARS),
        ("Depth of a SudokuPad puzzle", limits::PAYLOAD_NESTING),
        ("Lines shapes and cages", limits::DRAWINGS),
        ("A rules text", limits::RULES_TEXT_BYTES),
        ("The side of a grid with layers", puzzle::LAYERED_SIDE),
        ("Cells of a grid whose regions", puzzle::FOUND_REGION_CELLS),
        ("Extra cells", puzzle::EXTRA_CELLS),
        ("Digits", puzzle::SYMBOLS),
        ("Rows or columns", puzzle::SIDE),
        ("Cells of a Hidato", puzzle::PATH_CELLS),
        ("Countries", puzzle::COUNTRIES),
        ("Overlapping grids", puzzle::GRIDS),
        ("Rules", puzzle::RULES),
        ("Cells of one rule", puzzle::RULE_CELLS),
        ("Cells that the rules reach", puzzle::REACH),
        ("Depth of rules", puzzle::NESTING),
    ] {
        let row = stated.lines().find(|row| row.starts_with(&format!("| {what}"))).expect(what);
        assert!(row.contains(&format!("| {limit} ")), "{row}");
    }
}
