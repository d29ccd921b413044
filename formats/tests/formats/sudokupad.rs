//! SudokuPad's own formats, and the rules that are inferred from their drawings and prose.

use crate::support::*;
use gridpuzzle_families::ClueKind;
use gridpuzzle_formats::{Entry, ReadOptions, limits};
use serde_json::{Value, json};

const GREY: &str = "#CFCFCF";
const GREEN: &str = "#67F067";
const PURPLE: &str = "#D23BE7";

fn link_to(payload: &str) -> String {
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(payload))
}

/// A 4x4 with these keys, whose cells start so far from the top and the left.
fn framed_link(mut keys: Value, text: &str, margin: usize) -> String {
    let region = |[top, left]: [usize; 2]| [0, 1, 2, 3].map(|at| [margin + top + at / 2, margin + left + at % 2]);
    keys["cells"] = json!(vec![vec![json!({}); 4 + margin]; 4 + margin]);
    keys["regions"] = json!([[0, 0], [0, 2], [2, 0], [2, 2]].map(region));
    keys["metadata"]["rules"] = text.into();
    link_to(&keys.to_string())
}

fn link(keys: Value, text: &str) -> String {
    framed_link(keys, text, 0)
}

fn centre(name: &str) -> [f64; 2] {
    [cell(name).row, cell(name).column].map(|at| f64::from(at) + 0.5)
}

fn stroke(colour: &str, cells: &str) -> Value {
    json!({"wayPoints": cells.split(' ').map(centre).collect::<Vec<_>>(), "color": colour, "thickness": 12})
}

fn lines(colour: &str, cells: &str) -> Value {
    json!({"lines": [stroke(colour, cells)]})
}

fn disc(at: [f64; 2], size: f64, fill: &str) -> Value {
    let border = if fill == "#FFFFFF" { "#000000" } else { fill };
    json!({"center": at, "width": size, "height": size, "rounded": true, "backgroundColor": fill, "borderColor": border})
}

fn label(at: [f64; 2], text: &str) -> Value {
    json!({"overlays": [{"center": at, "width": 0.25, "height": 0.25, "text": text}]})
}

fn thermometer() -> Value {
    json!({"lines": [stroke(GREY, "r1c3 r1c1")], "underlays": [disc(centre("r1c1"), 0.85, GREY)]})
}

fn cage(total: &str) -> Value {
    json!({"cages": [{"cells": [[0, 0], [0, 1]], "value": total}]})
}

#[track_caller]
fn assert_reads(keys: Value, text: &str, expected: &[&str]) {
    let entry = entry(link(keys, text));
    assert_eq!(rules(entry.grid()), expected, "{text}");
    assert_eq!(entry.unread(), [""; 0], "{text}");
    assert!(!entry.inferred().is_empty(), "{text}");
}

#[test]
fn a_drawing_has_its_customary_meaning_if_the_text_is_silent() {
    let arrow = json!({"arrows": [stroke(GREY, "r1c1 r1c3")], "underlays": [disc(centre("r1c1"), 0.8, "#FFFFFF")]});
    let mut quadruple = disc([1.0, 1.0], 0.7, "#FFFFFF");
    quadruple["text"] = "1 2".into();
    for (keys, rule) in [
        (thermometer(), "thermometer at r1c1 r1c2 r1c3"),
        (arrow, "arrow at r1c1 r1c2 r1c3"),
        (cage("3"), "cage 3 at r1c1 r1c2"),
        (json!({"overlays": [disc([0.5, 1.0], 0.3, "#FFFFFF")]}), "white-dot 1 at r1c1 r1c2"),
        (json!({"overlays": [disc([1.0, 0.5], 0.3, "#000000")]}), "black-dot 2 at r1c1 r2c1"),
        (label([0.5, 1.0], "V"), "xv 5 at r1c1 r1c2"),
        (label([0.5, 1.0], ">"), "less at r1c2 r1c1"),
        (json!({"overlays": [quadruple]}), "quadruple [1, 2] at r1c1 r1c2 r2c1 r2c2"),
        (json!({"underlays": [disc(centre("r2c2"), 0.7, GREY)]}), "odd at r2c2"),
        (json!({"lines": [{"wayPoints": [[0, 0], [4, 4]], "color": "#34BBE6"}]}), "diagonal"),
        (label([-0.5, 0.5], "6↘"), "little-killer 6 at r1c2 r2c3 r3c4"),
    ] {
        assert_reads(keys, "Normal sudoku rules apply.", &[rule]);
    }
}

#[test]
fn the_text_says_what_a_drawing_means() {
    let line = || lines(GREEN, "r1c1 r1c3");
    let outside = || label([-0.5, 0.5], "3");
    for (keys, text, rule) in [
        (line(), "Adjacent digits on a green line differ by at least 2.", "whispers 2 at r1c1 r1c2 r1c3"),
        (line(), "Renban: each line holds consecutive digits in any order.", "renban at r1c1 r1c2 r1c3"),
        (line(), "Lines read the same forwards and backwards.", "palindrome at r1c1 r1c2 r1c3"),
        (line(), "Box borders divide a line into segments of equal sum.", "region-sum at r1c1 r1c2 r1c3"),
        (thermometer(), "Digits on a thermometer increase or stay the same.", "slow-thermometer at r1c1 r1c2 r1c3"),
        (cage("3"), "Digits in a cage sum to its total, and may repeat.", "sum 3 at r1c1 r1c2"),
        (outside(), "Outside clues give the sum of the first X digits.", "x-sum 3 at r1c1 r2c1 r3c1 r4c1"),
        (outside(), "Outside clues sum the digits between the 1 and the 4.", "sandwich 3 at r1c1 r2c1 r3c1 r4c1"),
        (json!({}), "Cells a knight's move apart cannot hold the same digit.", "anti-knight"),
    ] {
        assert_reads(keys, text, &[rule]);
    }
    let dot = json!({"overlays": [disc([0.5, 1.0], 0.3, "#FFFFFF")]});
    let text = "A white dot joins consecutive digits. All white dots are given.";
    assert_reads(dot, text, &["white-dot 1 at r1c1 r1c2", "negative-white-dot 1"]);
}

#[test]
fn a_relation_may_hold_between_all_cells_a_move_apart() {
    for (text, count, first) in [
        ("Cells a knight's move apart must differ by at least 2.", 24, "whispers 2 at r1c1 r2c3"),
        ("Diagonally adjacent digits differ by at least 2.", 18, "whispers 2 at r1c1 r2c2"),
        ("Horizontally adjacent digits differ by at least 2.", 4, "whispers 2 at r1c1 r1c2 r1c3 r1c4"),
    ] {
        let rules = rules(entry(link(json!({}), text)).grid());
        assert_eq!((rules.len(), rules[0].as_str()), (count, first), "{text}");
    }
}

#[test]
fn a_total_may_be_of_some_kind() {
    for (total, text, sums) in [
        ("", "Cages have a prime sum.", &[2, 3, 5, 7][..]),
        ("", "Each cage sums to a perfect square.", &[0, 1, 4]),
        ("3", "Digits in a cage sum to a multiple of its clue.", &[0, 3, 6]),
    ] {
        let entry = entry(link(cage(total), text));
        let ClueKind::AnyOf(cases) = &entry.grid().clues()[0].kind else { panic!("{text}") };
        assert_eq!(Vec::from_iter(cases.iter().filter_map(|case| case.kind.target())), sums, "{text}");
    }
}

#[test]
fn a_stored_solution_says_nothing_of_an_inferred_layer() {
    let keys = json!({"metadata": {"solution": "1234341221434321"}});
    let entry = entry(link(keys, "There is one doubler in each row, column and box."));
    let stored = entry.attempt().unwrap().unwrap();
    assert_eq!((stored.len(), stored.iter().flatten().count()), (32, 16));
}

#[test]
fn lines_are_told_apart_by_colour_and_joined_end_to_end() {
    let strokes = [stroke(PURPLE, "r1c1 r1c2"), stroke(GREEN, "r3c1 r3c2"), stroke(PURPLE, "r2c2 r1c2")];
    let text = "Green lines are palindromes. Purple lines are renbans.";
    assert_reads(json!({"lines": strokes}), text, &["palindrome at r3c1 r3c2", "renban at r1c1 r1c2 r2c2"]);
}

#[test]
fn a_rule_with_a_twist_is_not_taken_for_the_usual_one() {
    for (keys, text, drawing) in [
        (thermometer(), "Digits on a thermometer increase by 3.", "1 thermometer at r1c3"),
        (cage("3"), "Digits in a cage sum to 1 more than its total.", "1 cage at r1c1"),
        (lines(GREEN, "r1c1 r1c3"), "The snake eats its tail.", "1 green line at r1c1"),
    ] {
        let entry = entry(link(keys, text));
        assert!(entry.grid().clues().iter().all(|clue| clue.kind.target().is_none() && clue.cells.len() < 3), "{text}");
        assert_eq!(entry.unread()[..2], [format!("the sentence `{text}`"), drawing.to_owned()]);
    }
}

#[test]
fn a_stored_solution_changes_no_rule() {
    let read = |solution: &str| {
        let mut keys = lines(GREEN, "r1c1 r1c3");
        keys["metadata"] = json!({"solution": solution});
        entry(link(keys, "The line is a renban."))
    };
    assert_eq!(read("1234341221434321").grid(), read("1423324121344312").grid());
    assert_eq!(read("1234341221434321").answer().unwrap().values()[..5], [1, 2, 3, 4, 3]);
    assert_eq!(read("1234341221434321").grid().given(cell("r1c1")), None);
}

#[test]
fn a_frame_holds_clues_and_is_no_part_of_the_grid() {
    let entry = entry(framed_link(label([0.5, 2.5], "3"), "Skyscraper rules apply.", 1));
    assert_eq!(entry.grid().rows(), 4);
    assert_eq!(rules(entry.grid()), ["skyscraper 3 at r1c2 r2c2 r3c2 r4c2"]);
}

#[test]
fn the_text_may_name_the_digits() {
    let entry = entry(link(json!({}), "Place the digits 0-3 once in each row, column and box."));
    assert_eq!((entry.grid().digits(), entry.unread().len()), ((0..=3).collect(), 0));
}

#[test]
fn the_shortened_form_and_scf_read_like_the_plain_ones() {
    let plain = json!({"cells": [[{"value": 1}, {}], [{}, {}]], "cages": [{"cells": [[1, 0]], "value": 2}]});
    let shortened = "{ce:[[{v:1},],[,]],ca:[{ce:[[1,0]],v:'2'}]}";
    assert_eq!(grid(link_to(shortened)), grid(plain.to_string()));
    assert_eq!(grid(link_to(shortened)).given(cell("r1c1")), Some(1));

    let scf = grid("https://sudokupad.app/scf1M3000000000000000000*xtA**B*");
    assert_eq!(["r1c1", "r1c2", "r1c3", "r1c5"].map(|name| scf.given(cell(name))), [Some(1), Some(2), None, Some(3)]);
    assert_eq!((rules(&scf), scf.name()), (vec!["diagonal".to_owned(), "anti-diagonal".to_owned()], Some("A*B")));
}

fn finished(link: &str, read_as: &[&str], ignore: &[&str]) -> Result<Entry, String> {
    let mut options = ReadOptions::default();
    options.read_as = read_as.iter().map(ToString::to_string).collect();
    options.ignore = ignore.iter().map(ToString::to_string).collect();
    only(link, &options).map_err(|error| error.to_string())
}

#[test]
fn the_user_can_finish_a_reading() {
    let strokes = [stroke(GREY, "r1c1 r1c2 r2c3"), stroke(GREEN, "r4c1 r4c2")];
    let link = link(json!({"lines": strokes}), "Happy birthday, Sam!");
    assert_eq!(entry(&link).unread().len(), 3);

    let read_as = "the grey lines are palindromes";
    let by_options = finished(&link, &[read_as], &["BIRTHDAY", "green line"]).unwrap();
    let by_json = entry(json!({"link": link, "read_as": read_as, "ignore": ["BIRTHDAY", "green line"]}).to_string());
    for entry in [by_options, by_json] {
        assert_eq!(rules(entry.grid()), ["palindrome at r1c1 r1c2 r2c3"]);
        assert_eq!((entry.unread().len(), entry.inferred().len()), (0, 3), "{:?}", entry.inferred());
    }
    assert!(finished(&link, &["the lines are snakes"], &[]).unwrap_err().contains("was not understood"));
    assert!(finished(&link, &["digits in a cage sum to 7"], &[]).unwrap_err().contains("fits nothing"));
    assert_eq!(rules(finished(PUZZLE, &["anti-king"], &[]).unwrap().grid()), ["anti-king"]);
}

#[test]
fn a_payload_that_is_cut_off_or_past_a_limit_is_refused() {
    let whole = link(thermometer(), "Normal sudoku rules apply.");
    refused(&whole[..whole.len() / 2], "damaged");
    refused(link_to("{ce:[[,],[,]],t:'cut off"), "ends in the middle of a string");
    refused(link_to(&format!("{{ce:{}", "[".repeat(100_000))), "nested more than 32 deep");
    let crowded = json!({"overlays": vec![json!({"text": "1"}); limits::DRAWINGS + 1]});
    refused(link(crowded, ""), "more drawings than the limit");
    refused("https://sudokupad.app/abcdefghij", "sudokupad.app/api/puzzle/");
}
