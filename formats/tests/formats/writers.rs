//! What the writers keep beside the puzzle, and what other programs need of them.

use crate::links::fpuzzle;
use crate::support::*;
use gridpuzzle_formats::{Entry, Target, write, write_entry};
use serde_json::{Value, json};

fn converted(from: &Entry, target: Target) -> Entry {
    entry(write_entry(from, target).unwrap())
}

fn native(entry: &Entry) -> Value {
    serde_json::from_str(&write_entry(entry, Target::Json).unwrap()).unwrap()
}

/// The JSON that f-puzzles is given.
fn exported(entry: &Entry) -> Value {
    let link = write_entry(entry, Target::FPuzzles).unwrap();
    let units = lz_str::decompress_from_base64(link.split_once("load=").unwrap().1).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

#[test]
fn the_solution_the_text_and_the_fog_survive() {
    let trigger = json!({"trigger": {"type": "cellvalue", "cell": "r1c1"}, "effect": {"cells": "r4c4"}});
    let original = entry(fpuzzle(json!({
        "ruleset": "Normal rules apply.\nDraw a loop.", "solution": "1234341221434321",
        "fogofwar": ["R1C1"], "foglight": ["R4C4"], "triggereffect": [trigger],
    })));
    let stored = native(&original);
    assert_eq!(stored["fog"], json!({"lit": ["r1c1", "r1c2", "r2c1", "r2c2", "r4c4"], "triggers": [trigger]}));
    assert_eq!(stored["rules_text"], "Normal rules apply.\nDraw a loop.");
    assert_eq!(stored["unread"], json!(["the sentence `Draw a loop.`"]));
    assert_eq!(stored["solution"]["values"][1], json!([3, 4, 1, 2]));
    for target in [Target::Json, Target::FPuzzles, Target::SudokuPad] {
        assert_eq!(native(&converted(&converted(&original, Target::Json), target)), stored, "{target}");
    }
    let all_dark = entry(fpuzzle(json!({"negative": ["foglight"]})));
    assert_eq!(native(&converted(&all_dark, Target::FPuzzles))["fog"], json!({"lit": []}));
}

#[test]
fn what_was_unread_is_kept_or_refused() {
    let refusal = |entry: &Entry, target| write_entry(entry, target).unwrap_err().to_string();
    let mut rows = vec![vec![json!({}); 4]; 4];
    rows[1][2] = json!({"c": "#FFA0A0"});
    let circle = json!({"cells": ["R1C1"], "width": 0.5});
    let drawn = entry(fpuzzle(json!({"grid": rows, "circle": [circle]})));
    assert_eq!(drawn.unread(), ["1 red cell at r2c3", "1 white circle at r1c1"]);
    assert_eq!(exported(&drawn)["circle"], json!([circle]));
    assert_eq!(exported(&drawn)["grid"], json!(rows));
    assert!(refusal(&converted(&drawn, Target::Json), Target::FPuzzles).contains("red cell"));
    for target in [Target::Line, Target::Pzl, Target::Clp, Target::PuzzLink] {
        assert!(refusal(&drawn, target).contains("red cell"));
        assert!(refusal(&entry(fpuzzle(json!({"foglight": ["R1C1"]}))), target).contains("fog"));
    }
}

#[test]
fn a_player_can_see_each_add_on_rule() {
    let cells = ["r1c1", "r1c2", "r1c3"];
    let link = |rule: Value| exported(&entry(json!({"givens": vec![[0; 9]; 9], "rules": [rule]}).to_string()));

    let slow = link(json!({"type": "slow-thermometer", "cells": cells}));
    assert_eq!(slow["circle"][0]["cells"], json!(["R1C1"]));
    assert_eq!(slow["line"][0]["fromConstraint"], "Slow Thermometer");

    let lockout = link(json!({"type": "lockout", "cells": cells}));
    assert_eq!(lockout["rectangle"][1]["cells"], json!(["R1C3"]));
    assert!(lockout["ruleset"].as_str().unwrap().contains("differ by at least 4"));

    for (gap, name) in [(5, "German Whispers"), (4, "Dutch Whispers"), (3, "Whispers 3")] {
        let whisper = link(json!({"type": "whispers", "target": gap, "cells": cells}));
        assert_eq!(whisper["line"][0]["fromConstraint"], name);
        assert!(whisper["ruleset"].as_str().unwrap().contains(&format!("at least {gap}")));
    }
}

#[test]
fn a_pzl_file_stays_within_what_gridpuzzle_reads() {
    let refusal = |text: &str| write(&grid(text), Target::Pzl).unwrap_err().to_string();
    assert!(refusal("2x3:zj").contains("boxes are not square"));
    assert!(refusal("KenKen::aabb:a?2b+3").contains("any-operation 2"));
    assert!(refusal("KenKen::aabb:a*3b+3").contains("`product 3 at r1c1 r1c2`, which no digits can meet"));
    let mut rows = vec![vec![0; 27]; 27];
    rows[0][1] = 27;
    let large = grid(json!({"family": "latinsquare", "givens": rows}).to_string());
    let text = write(&large, Target::Pzl).unwrap();
    assert!(text.starts_with("LatinSquare::\n.R..."));
    assert_eq!(grid(text), large);
}

#[test]
fn the_written_text_accounts_for_every_documented_rule() {
    let examples = include_str!("../../../docs/rules.md").split('`').filter(|code| code.starts_with("{\"type\""));
    let mut written = 0;
    for example in examples.filter(|example| !example.contains("visits-every-point")) {
        let rule: Value = serde_json::from_str(example).unwrap();
        let puzzle = grid(json!({"givens": vec![[0; 9]; 9], "rules": [rule]}).to_string());
        if let Ok(link) = write(&puzzle, Target::FPuzzles) {
            assert_eq!(entry(link).unread(), [""; 0], "{example}");
            written += 1;
        }
    }
    assert!(written > 40, "{written}");
}
