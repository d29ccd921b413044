//! Which sentences of a rules text are accounted for by the rules that were read.

use crate::links::fpuzzle;
use crate::support::*;
use serde_json::{Value, json};

fn unread(mut keys: Value, text: &str) -> Vec<String> {
    keys["ruleset"] = text.into();
    entry(fpuzzle(keys)).unread().to_vec()
}

fn cages() -> Value {
    json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]})
}

fn dots() -> Value {
    json!({"difference": [{"cells": ["R1C1", "R1C2"]}], "ratio": [{"cells": ["R2C1", "R2C2"]}]})
}

fn lines(key: &str) -> Value {
    json!({key: [{"lines": [["R1C1", "R1C2", "R1C3"]]}]})
}

#[test]
fn a_text_that_restates_the_rules_leaves_nothing_unread() {
    for (keys, text) in [
        (json!({}), "Normal 4x4 sudoku rules apply."),
        (json!({}), "1. Fill every row, column and 2x2 box with the digits 1-4.\n---\nHave fun!"),
        (json!({"antiking": true}), "• Cells that are a king’s move apart can't hold the same digit."),
        (cages(), "Killer cages: a cage's digits add up to its corner clue, and never repeat."),
        (
            dots(),
            "White dots join consecutive digits, and black dots join digits in a 1:2 ratio. Not all dots are shown.",
        ),
        (lines("whispers"), "Neighbours on a green line differ by at least 2."),
        (lines("thermometer"), "Standard thermo rules apply."),
        (json!({"foglight": ["R1C1"]}), "Entering correct digits will clear the fog."),
    ] {
        assert_eq!(unread(keys, text), [""; 0]);
    }
}

#[test]
fn a_sentence_that_says_more_is_inferred_or_unread() {
    let no_regions = json!({"grid": vec![vec![json!({"region": null}); 4]; 4]});
    for (mut keys, text) in [
        (json!({}), "Normal sudoku rules do not apply."),
        (json!({}), "Fill every row and column with the digits 0-3."),
        (json!({}), "Every digit must appear in the grid."),
        (json!({}), "Ziffern im Springerabstand sind verschieden."),
        (no_regions, "Normal sudoku rules apply."),
        (json!({"antiknight": true}), "Cells a king's move apart cannot hold the same digit."),
        (json!({"antiknight": true}), "Cells a knight's move apart hold the same digit."),
        (json!({"diagonal+": true}), "Digits do not repeat on both diagonals."),
        (cages(), "Digits in cages may repeat."),
        (cages(), "Digits in cages do not sum to the clue."),
        (cages(), "Digits in cages sum to one more than the clue."),
        (dots(), "All dots are given."),
        (dots(), "Black dots join consecutive digits, and white dots join digits in a 1:2 ratio."),
        (lines("whispers"), "Neighbours on a green line differ by at least 3."),
        (lines("thermometer"), "Digits decrease from the bulb."),
        (lines("thermometer"), "Digits on thermometers increase, and are all odd."),
    ] {
        keys["ruleset"] = text.into();
        let entry = entry(fpuzzle(keys));
        let mut doubts = entry.unread().iter().chain(entry.inferred());
        assert!(doubts.any(|doubt| doubt.starts_with(&format!("the sentence `{text}`"))), "{text}");
    }
}

#[test]
fn decoration_adds_no_rule_to_those_in_the_data() {
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[3][3] = json!({"c": "#B0FFB0"});
    let cage = json!([{"cells": ["R2C2", "R3C3"]}]);
    let keys = json!({"grid": grid, "maximum": [{"cell": "R1C1"}], "cage": cage, "ruleset": "Normal max rules apply."});
    let entry = entry(fpuzzle(keys));
    assert_eq!(rules(entry.grid()), ["maximum at r1c1"]);
    assert_eq!(entry.unread(), ["1 cage at r2c2", "1 green cell at r4c4"]);
}

#[test]
fn each_sentence_is_judged_by_itself() {
    let text = "Normal sudoku rules apply. Draw a loop. Digits in a cage sum to its total.\nThe loop is closed";
    assert_eq!(unread(cages(), text), ["the sentence `Draw a loop.`", "the sentence `The loop is closed`"]);
    assert_eq!(unread(json!({}), &"Have fun. ".repeat(3_000)).len(), 1);
}
