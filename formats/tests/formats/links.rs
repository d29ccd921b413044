//! Tatham's game IDs, puzz.link, f-puzzles and SudokuPad.

use crate::support::*;
use gridpuzzle_families::Family;
use serde_json::{Value, json};

const TATHAM: &str = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";

#[test]
fn an_id_is_known_with_or_without_its_link() {
    for (game, id, family) in [
        ("solo", "2x2r2du:1_2m4", Family::Sudoku),
        ("solo", "2x2k:p,l____________,10c10c10c10c", Family::KillerSudoku),
        ("keen", "2de:b__,s1d2", Family::KenKen),
        ("unequal", "2:0R,0,0,1,", Family::Futoshiki),
        ("loopy", "3x2t0dh:a3c0", Family::Slitherlink),
        ("towers", "2://1/////,a1b", Family::Towers),
    ] {
        assert_eq!(grid(id).family(), family);
        assert_eq!(grid(format!("{TATHAM}/{game}.html#{}", id.replace(':', "%3A").replace(',', "%2C"))), grid(id));
    }
}

#[test]
fn solo_boxes_are_as_tall_as_the_first_number() {
    assert_eq!(grid("2x3:zj").custom_regions(), None);
    assert_eq!(grid("3x2:zj").regions()[0], ["r1c1", "r1c2", "r2c1", "r2c2", "r3c1", "r3c2"].map(cell));
    assert_eq!(rules(&grid("2x2x:p")), ["diagonal", "anti-diagonal"]);
}

#[test]
fn long_runs_of_a_wall_list_are_read_either_way() {
    // Thirty open edges make each row of a 6x6 one piece; the thirty walls after them keep the rows apart.
    let rows = |wall_list: &str| grid(format!("6j:zj,{wall_list}{}", "_".repeat(30))).regions();
    assert_eq!(rows("zd")[5], (1..=6).map(|column| cell(&format!("r6c{column}"))).collect::<Vec<_>>());
    assert_eq!(rows("ze"), rows("zd"));
    let cages = |wall_list: &str| grid(format!("6:{wall_list}_30,{}", "a21".repeat(6)));
    assert_eq!(cages("ye"), cages("ze"));
}

#[test]
fn reads_adjacent_and_towers() {
    assert_eq!(rules(&grid("2a:0R,0L,0,0")), ["white-dot 1 at r1c1 r1c2", "negative-white-dot 1"]);
    refused("2a:0R,0,0,0", "only one is flagged");
    refused("2:0R,0L,0,0", "each is flagged");
    refused("2:0U,0,0,0", "in:1:4: the flag `U` of r1c1 points out");
    let seen = ["skyscraper 1 at r1c2 r2c2", "skyscraper 2 at r2c1 r1c1", "skyscraper 1 at r2c2 r2c1"];
    assert_eq!(rules(&grid("2:/1/2/////1")), seen);
}

#[test]
fn reads_puzz_link_with_the_width_first() {
    assert_eq!(grid("http://pzv.jp/p.html?slither_edit/3/2/gd0/"), grid("(solve 2 3 . 3 . . 0 .)"));
    assert_eq!(rules(&grid("puzz.link/p?a=b&slither/f/1/1/")), ["visits-every-point"]);
    assert_eq!(grid("https://puzz.link/p?sudoku/16/16/g-10.a").given(cell("r1c4")), Some(10));
    assert_eq!(grid("https://puzz.link/p?kakuro/2/2/n4637"), grid("(solve 3  3 . . / 7 . . //  4 . . / 6 . . //)"));
}

#[test]
fn says_why_a_link_is_refused() {
    for (link, words, unsupported) in [
        ("https://f-puzzles.com/?id=abcdefgh", "holds no puzzle", false),
        ("https://sudokupad.app/abcdefghij", "holds no puzzle", false),
        ("https://example.com/abc", "holds no puzzle", false),
        ("https://f-puzzles.com/?load=N4IgzglgXg", "damaged", false),
        ("3x3#12345", "random seed", false),
        ("https://sudokupad.app/sclN4IgxgpgNlDOIC4DaTgF8A0B", "damaged", false),
        ("https://puzz.link/p?heteromino/3/3/g", "`heteromino`", true),
        ("https://puzz.link/p?slither/v:/3/3/g", "variant rules", true),
        ("https://puzz.link/p?pzprv3/heteromino/3/3", "`heteromino`", true),
        ("https://example.com/pzpr/p.html?heteromino/3/3/g", "genre `heteromino`", true),
        ("https://swaroopg92.github.io/penpa-edit/#m=edit&p=7VVNb9sw", "Penpa+", true),
        ("https://tinyurl.com/abcdefgh", "short link", false),
        ("https://example.com/?archive/2020/05", "never fetched", false),
        ("3x3t1:i", "tiling `t1`", true),
        (&format!("{TATHAM}/mines.html#9x9:abc"), "`mines`", true),
    ] {
        assert_eq!(refused(link, words).is_unsupported(), unsupported, "{link}");
    }
    let lines = read_all("https://sudokupad.app/abcdefghij\n2x2:p");
    assert!(lines[0].is_err() && lines[1].is_ok());
}

/// An empty 4x4 with more keys.
pub fn fpuzzle(mut keys: Value) -> String {
    keys["size"] = 4.into();
    if keys["grid"].is_null() {
        keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    }
    keys.to_string()
}

#[test]
fn finds_the_payload_in_every_kind_of_link() {
    let text = fpuzzle(json!({"title": "6×6? 数独", "antiknight": true, "ruleset": "x".repeat(999) + SOLUTION}));
    let payload = lz_str::compress_to_base64(&text);
    assert!(payload.contains('+') && payload.contains('/'));
    for link in [
        format!("https://www.f-puzzles.com/?load={payload}&x=1"),
        format!("f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!("Try this one: <https://sudokupad.app/fpuzzles{payload}>"),
        format!("https://beta.sudokupad.app/fpuz{}?setting-x=1", payload.replace('/', "%2F").replace('=', "")),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{payload}"),
    ] {
        assert_eq!(grid(link), grid(&text));
    }
}

#[test]
fn reads_f_puzzles_rules() {
    for (keys, expected) in [
        (json!({"diagonal+": true, "antiking": false, "odd": []}), "anti-diagonal"),
        (
            json!({"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C2", "R3C2"]]}]}),
            "arrow at r1c1 r1c2 r2c2 r3c2",
        ),
        (json!({"killercage": [{"cells": ["R1C1"], "value": ""}]}), "cage at r1c1"),
        (json!({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}), "minimum at r1c1 r1c2"),
        (
            json!({"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "5"}]}),
            "little-killer 5 at r4c3 r3c4",
        ),
        (
            json!({"sandwichsum": [{"cell": "R2C5", "value": "0"}, {"cell": "R0C1"}]}),
            "sandwich 0 at r2c4 r2c3 r2c2 r2c1",
        ),
        (json!({"whispers": [{"lines": [["R1C1", "R1C2"]]}]}), "whispers 2 at r1c1 r1c2"),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"]}], "negative": ["xv", "foglight"]}), "negative-xv"),
        (json!({"nonconsecutive": true}), "non-consecutive"),
        (
            json!({"nonconsecutive": true, "negative": ["ratio"], "ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}),
            "black-dot 3 at r1c1 r1c2; negative-white-dot 1; negative-black-dot 3",
        ),
    ] {
        assert_eq!(rules(&grid(fpuzzle(keys))).join("; "), expected);
    }
}

#[test]
fn only_given_digits_and_marks_are_clues() {
    let mut rows = vec![vec![json!({}); 4]; 4];
    rows[0] = vec![
        json!({"value": 1, "given": true}),
        json!({"value": 2}),
        json!({"givenPencilMarks": [3, 4]}),
        json!({"centerPencilMarks": [4]}),
    ];
    let entry = entry(fpuzzle(json!({"grid": rows, "cage": [{"value": "solution: 1234341221434321"}]})));
    assert_eq!((entry.grid().given(cell("r1c1")), entry.grid().given(cell("r1c2"))), (Some(1), None));
    assert_eq!(rules(entry.grid()), ["allowed {3, 4} at r1c3"]);
    assert_eq!((entry.position().unwrap().placed.len(), entry.position().unwrap().candidates.len()), (1, 1));
    assert_eq!(entry.answer().unwrap().values()[..5], [1, 2, 3, 4, 3]);
    assert!(entry.warnings().is_empty());
}

#[test]
fn unknown_rules_are_refused_and_drawings_are_unread() {
    assert!(refused(fpuzzle(json!({"snake": [{}]})), "`snake`").is_unsupported());
    assert!(refused(fpuzzle(json!({"negative": ["snake"]})), "`snake`").is_unsupported());
    let (line, copy) = (json!({"lines": [["R1C1", "R1C2"]]}), json!({"fromConstraint": "Renban"}));
    assert!(entry(fpuzzle(json!({"snake": [], "renban": [line], "line": [copy]}))).unread().is_empty());
    assert_eq!(entry(fpuzzle(json!({"line": [copy]}))).unread(), ["1 other drawing"]);
    let elsewhere = json!({"lines": [["R2C1", "R2C2"]], "isNewConstraint": true});
    assert_eq!(entry(fpuzzle(json!({"renban": [line], "line": [elsewhere]}))).unread(), ["1 black line at r2c1"]);
    let unknown_sum = entry(fpuzzle(json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]})));
    assert_eq!(unknown_sum.unread(), ["the value `<3` of a `killercage`"]);
    let root = entry(fpuzzle(json!({"cage": [{"cells": ["R1C1", "R1C2"], "value": "DR3"}]})));
    assert_eq!((root.inferred().len(), root.unread().len()), (1, 0));
    let drawn_cage = entry(fpuzzle(json!({"cage": [{"cells": ["R1C1"], "value": "3"}]})));
    assert_eq!((rules(drawn_cage.grid()), drawn_cage.inferred().len()), (vec!["sum 3 at r1c1".to_owned()], 1));
}

#[test]
fn a_puzz_link_query_is_known_without_its_link() {
    assert_eq!(grid("slither/3/2/gd0"), grid("https://puzz.link/p?slither/3/2/gd0"));
}

#[test]
fn a_flag_is_not_lost() {
    let cage = json!({ "killercage": [{ "cells": ["R1C1", "R2C3"], "value": "4", "unique": false }] });
    assert!(refused(fpuzzle(cage), "`unique`").is_unsupported());
    assert!(refused(fpuzzle(json!({"metadata": {"norowcol": true}})), "`norowcol`").is_unsupported());
    assert_eq!(entry(fpuzzle(json!({"metadata": {"antibishop": true}}))).unread(), ["the metadata `antibishop: true`"]);
}

#[test]
fn metadata_is_read_wherever_it_is_stored() {
    let notes =
        ["title: T", "antiknight: true", "antiking: false", "rules: Draw a loop.", "solution: 1234341221434321"];
    let cages = notes.map(|note| json!({"value": note, "cells": []}));
    let metadata = json!({
        "title": "T", "antiknight": true, "antiking": false, "rules": ["Draw a loop."], "solution": 1234341221434321u64,
    });
    for keys in [json!({"cage": cages}), json!({"killercage": cages}), json!({"metadata": metadata})] {
        let entry = entry(fpuzzle(keys));
        assert_eq!(entry.grid().name(), Some("T"));
        assert_eq!(rules(entry.grid()), ["anti-knight"]);
        assert_eq!(entry.unread(), ["the sentence `Draw a loop.`"]);
        assert_eq!(entry.answer().unwrap().values()[..5], [1, 2, 3, 4, 3]);
    }
    assert_eq!(entry(fpuzzle(json!({"successMessage": "Well done"}))).unread(), [""; 0]);
}

#[test]
fn a_solution_in_other_digits_puts_the_rules_in_doubt() {
    let from_zero = entry(fpuzzle(json!({"solution": "0123230110323210"})));
    assert!(from_zero.attempt().unwrap().unwrap_err().contains("holds 0"));
    let partial = entry(fpuzzle(json!({"solution": "12.434122143432?"})));
    assert_eq!(partial.attempt().unwrap().unwrap()[1..3], [Some(2), None]);
    assert_eq!(from_zero.unread().len(), 1);
    let blank = entry(fpuzzle(json!({"solution": vec!["."; 16]})));
    assert_eq!((blank.answer(), blank.unread().len()), (None, 0));
}

#[test]
fn a_region_of_minus_one_is_none() {
    let puzzle = grid(fpuzzle(json!({"grid": vec![vec![json!({"region": -1}); 4]; 4]})));
    assert_eq!(puzzle.houses().len(), 8);
}
