//! SudokuMaker's links.

use crate::support::*;
use gridpuzzle_families::{Family, Fog};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};

fn link_to(text: &str) -> String {
    format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(text))
}

/// A 4x4 with boxes, these further constraints, and these keys.
fn puzzle(constraints: Value, keys: Value) -> Value {
    let mut all = constraints.as_array().unwrap().clone();
    all.push(json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}));
    let mut puzzle = json!({"cells": vec![json!({}); 16], "constraints": all});
    keys.as_object().unwrap().iter().for_each(|(key, value)| puzzle[key] = value.clone());
    json!({"formatVersion": "1.5.0", "puzzle": puzzle})
}

fn link(constraints: Value) -> String {
    link_to(&puzzle(constraints, json!({})).to_string())
}

/// One of each type, with the rules that it gives.
fn examples() -> Vec<(Value, &'static str)> {
    let line = |code: u32| json!({"type": code, "lines": [[0, 1, 2], [5]]});
    let outside = |code: u32| json!({"type": code, "clues": [{"outerCell": 11, "value": 3}, {"outerCell": 1}]});
    let groups = |masks: &[u32]| json!({"type": 406, "groups": masks, "lines": [[0, 1]]});
    vec![
        (json!({"type": 0}), ""),
        (json!({"type": 2003}), ""),
        (json!({"type": 10}), "diagonal"),
        (json!({"type": 11}), "anti-diagonal"),
        (json!({"type": 12}), "anti-king"),
        (json!({"type": 13}), "anti-knight"),
        (json!({"type": 13, "disabled": true}), ""),
        (json!({"type": 14}), "disjoint-groups"),
        (json!({"type": 15}), "non-consecutive"),
        (json!({"type": 16, "groups": [6, 24]}), "global-entropy [{1, 2}, {3, 4}]"),
        (json!({"type": 100, "cells": [0, 6]}), "even at r1c1 r2c3"),
        (json!({"type": 101, "cells": [0]}), "odd at r1c1"),
        (json!({"type": 102, "cells": [0]}), "maximum at r1c1"),
        (json!({"type": 103, "cells": []}), ""),
        (json!({"type": 200, "clues": [{"edge": 9, "value": 2}], "negative": []}), "white-dot 2 at r2c1 r2c2"),
        (
            json!({"type": 201, "clues": [{"edge": 5}], "negative": [2]}),
            "black-dot 2 at r1c2 r2c2; negative-black-dot 2",
        ),
        (
            json!({"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": [10, 5]}),
            "xv 5 at r1c1 r1c2; negative-xv",
        ),
        (json!({"type": 300, "slow": false, "thermometers": [[1, 0]]}), "thermometer at r1c2 r1c1"),
        (json!({"type": 300, "slow": true, "thermometers": [[1, 0]]}), "slow-thermometer at r1c2 r1c1"),
        (
            json!({"type": 301, "cages": [{"cells": [0], "value": 0}, {"cells": [1], "value": 3}]}),
            "cage at r1c1; cage 3 at r1c2",
        ),
        (json!({"type": 302, "groups": [[0, 6]]}), "clone at r1c1 r2c3"),
        (json!({"type": 303, "clues": [{"corner": 7, "digits": [1, 1]}]}), "quadruple [1, 1] at r1c2 r1c3 r2c2 r2c3"),
        (
            json!({"type": 304, "cages": [{"cells": [0, 1], "value": "1203"}]}),
            "look-and-say [(1, 2), (0, 3)] at r1c1 r1c2",
        ),
        (json!({"type": 305, "cells": [0, 15]}), "all-different at r1c1 r4c4"),
        (json!({"type": 400, "lines": [[0, 1, 5, 0]]}), "renban at r1c1 r1c2 r2c2"),
        (json!({"type": 401, "lines": [[0, 1]], "minDifference": 3}), "whispers 3 at r1c1 r1c2"),
        (line(402), "palindrome at r1c1 r1c2 r1c3"),
        (line(403), "between at r1c1 r1c2 r1c3"),
        (json!({"type": 404, "lines": [[1, 2, 6, 5, 1]]}), "region-sum at r1c3 r2c3 r2c2 r1c2"),
        (json!({"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}), "equal-sums at r1c2 r2c2 = r1c3"),
        (line(405), "sequence at r1c1 r1c2 r1c3"),
        (groups(&[6, 24]), "group-line [{1, 2}, {3, 4}] at r1c1 r1c2"),
        (groups(&[10, 20]), "parity-line at r1c1 r1c2"),
        (groups(&[8, 18, 4]), "modular 3 at r1c1 r1c2"),
        (line(407), "lockout 2 at r1c1 r1c2 r1c3"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2], [0, 4, 8]]}]}),
            "arrow at r1c1 r1c2 r1c3; arrow at r1c1 r1c2 r2c1 r3c1",
        ),
        (line(409), "double-arrow at r1c1 r1c2 r1c3"),
        (json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]}), "little-killer 5 at r1c2 r2c1"),
        (
            json!({"type": 500, "clues": [{"outerCell": 33, "diagonal": -1, "value": 5}]}),
            "little-killer 5 at r4c2 r3c1",
        ),
        (outside(501), "sandwich 3 at r1c4 r1c3 r1c2 r1c1"),
        (outside(502), "x-sum 3 at r1c4 r1c3 r1c2 r1c1"),
        (outside(503), "skyscraper 3 at r1c4 r1c3 r1c2 r1c1"),
        (outside(504), "numbered-room 3 at r1c4 r1c3 r1c2 r1c1"),
        (json!({"type": 600, "cells": [0]}), "row-index at r1c1"),
        (json!({"type": 601, "cells": [0]}), "column-index at r1c1"),
    ]
}

fn cosmetics() -> [Value; 3] {
    let star = json!({"type": "text", "text": "★", "size": 0.5, "fill": "#ff0000"});
    [
        json!({"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 2.5, "y": 0.5}]], "style": {"color": "#67f067"}}),
        json!({"type": 2001, "cages": [{"cells": [8, 9], "value": "x"}]}),
        json!({"type": 2002, "params": [star, {"text": "☆"}], "symbols": [[3.5, 2.5], [3.5, 3.5, 1]]}),
    ]
}

fn staged_fog() -> Value {
    let group = |cells: &[u32]| json!([{"label": "A", "cells": cells}]);
    let overrides = Vec::from_iter(1..16);
    json!({"type": 4001, "patterns": [1], "overrides": overrides, "triggers": group(&[1, 2]), "effects": group(&[15])})
}

#[test]
fn every_type_of_constraint_is_read() {
    for (constraint, expected) in examples() {
        assert_eq!(rules(&grid(link(json!([constraint])))).join("; "), expected);
    }
}

#[test]
fn givens_names_and_the_solution_are_read_from_a_link_or_its_json() {
    let mut cells: Vec<_> = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1].map(|it| json!({"value": it})).into();
    cells[1]["given"] = true.into();
    let json = puzzle(
        json!([]),
        json!({"cells": cells, "name": "Tiny", "author": "Me", "comment": "Normal sudoku rules apply."}),
    );
    let read = entry(link_to(&json.to_string()));
    assert_eq!((line(read.grid()).as_str(), read.grid().name()), (".2..............", Some("Tiny")));
    assert_eq!((&read.answer().unwrap().values()[..5], read.unread().len()), (&[1, 2, 3, 4, 3][..], 0));
    assert_eq!(&grid(format!("{json:#}")), read.grid());
}

#[test]
fn a_custom_grid_has_only_the_houses_that_it_lists() {
    let custom = |constraints: Value| {
        let keys =
            json!({"type": "custom", "width": 3, "height": 2, "cells": vec![json!({}); 6], "constraints": constraints});
        grid(puzzle(json!([]), keys).to_string())
    };
    let lines = custom(json!([{"type": 2003}]));
    assert_eq!((lines.family(), lines.rows(), lines.digits().len()), (Family::RectangularSudoku, 2, 9));
    let area = custom(json!([{"type": 2003, "areas": [{"x": 1, "y": 1, "width": 2, "height": 1}]}]));
    assert_eq!((area.family(), rules(&area).concat().as_str()), (Family::Freeform, "all-different at r2c2 r2c3"));
}

#[test]
fn a_negative_rule_binds_where_no_mark_lifts_it() {
    let white = json!({"type": 200, "clues": [{"edge": 1}], "overrideNegativeRatios": false});
    let black = json!({"type": 201, "negative": [2]});
    assert_eq!(rules(&grid(link(json!([white, black]))))[2], "not (quotient 2 at r1c1 r1c2)");
    let only_v = rules(&grid(link(json!([{"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": [5]}]))));
    assert_eq!((only_v.len(), only_v[1].as_str()), (24, "not (sum 5 at r1c1 r2c1)"));
}

#[test]
fn fog_is_read_with_its_triggers() {
    let [a, b, c, below, last] = ["r1c1", "r1c2", "r1c3", "r2c1", "r4c4"].map(cell);
    let read = grid(link(json!([{"type": 4000, "cells": [0]}, staged_fog()])));
    assert_eq!(read.fog(), Some(&Fog::new([a]).trigger([a], [b, below]).trigger([b, c], [last])));
    assert_eq!(grid(link(json!([{"type": 4001, "patterns": [0, 1, 2]}]))).fog(), Some(&Fog::new([])));
}

#[test]
fn cosmetics_and_comments_are_never_dropped_in_silence() {
    for cosmetic in cosmetics() {
        let read = entry(link(json!([cosmetic])));
        assert_ne!(read.unread().len(), 0, "{cosmetic}");
        assert_eq!(read.grid().clues(), []);
    }
    let explained = puzzle(json!([cosmetics()[0]]), json!({"comment": "Green lines are renbans."}));
    assert_eq!(rules(&grid(explained.to_string())), ["renban at r1c1 r1c2 r1c3"]);
    for (negative, unread) in [(json!([]), 1), (json!([5, 10]), 0)] {
        let marks = json!([{"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": negative}]);
        let read = entry(puzzle(marks, json!({"comment": "All Xs and Vs are given."})).to_string());
        assert_eq!((read.unread().len(), read.inferred().len()), (unread, 0));
    }
    let renban = json!({"type": 400, "lines": [[8, 9]]});
    let restated = puzzle(json!([cosmetics()[0], renban]), json!({"comment": "Lines are renbans."}));
    assert_eq!(rules(&grid(restated.to_string())), ["renban at r3c1 r3c2"]);
    let commented = entry(puzzle(json!([]), json!({"comment": "Each worm eats a prime."})).to_string());
    assert!(commented.unread()[0].contains("worm"));
}

#[test]
fn code_and_damage_are_refused() {
    let script = json!({"type": 1000, "definition": {"name": "Worms", "backend": {"code": "loop()"}}});
    assert!(refused(link(json!([script])), "`Worms` is JavaScript").is_unsupported());
    assert!(refused(link(json!([{"type": 777}])), "type 777").is_unsupported());
    assert!(refused(link(json!([{"type": 13, "wrap": true}])), "`wrap`").is_unsupported());
    refused(link(json!([{"type": 100, "cells": [16]}])), "a cell below 16");
    refused(link(json!([{"type": 200, "clues": [{"edge": 0}]}])), "an edge between two cells");
    let whole = link(json!([]));
    refused(&whole[..whole.len() - 20], "cut short");
    refused(link_to(&format!(r#"{{"formatVersion":"1.5.0","puzzle":{}"#, "[".repeat(5_000))), "JSON");
}

/// Puts another value in the `place`th of all the values within some JSON.
fn replace(json: &mut Value, place: &mut usize, other: &Value) {
    *place = place.wrapping_sub(1);
    match json {
        _ if *place == 0 => *json = other.clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, place, other)),
        Value::Object(fields) => fields.values_mut().for_each(|item| replace(item, place, other)),
        _ => {}
    }
}

#[test]
fn a_puzzle_with_wrong_values_is_read_or_refused() {
    let all = examples().into_iter().map(|(constraint, _)| constraint).chain(cosmetics()).chain([staged_fog()]);
    let odd =
        json!([null, true, -1, 0, 1, 3, 15, 16, 64, 65_535, 1e300, 0.5, "", "é", [], [[]], [0, 0], [3, 3, 3], {}]);
    let change = (1..30usize, prop::sample::select(odd.as_array().unwrap().clone()));
    let cases = (prop::sample::select(all.collect::<Vec<_>>()), prop::collection::vec(change, 1..3), any::<bool>());
    let config = Config { cases: 3_000, failure_persistence: None, ..Config::default() };
    let read = std::cell::Cell::new(0);
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&cases, |(constraint, changes, is_custom)| {
        let kind = if is_custom { "custom" } else { "sudoku" };
        let mut parts = json!([constraint, {"type": kind, "minDigit": 1, "maxDigit": 4, "width": 4, "height": 4}]);
        changes.iter().for_each(|(place, other)| replace(&mut parts, &mut (place + 1), other));
        let keys = Some(parts[1].clone()).filter(Value::is_object).unwrap_or(json!({}));
        let results = read_all(puzzle(json!([parts[0]]), keys).to_string());
        prop_assert_eq!(results.len(), 1);
        read.set(read.get() + usize::from(results[0].is_ok()));
        Ok(())
    });
    outcome.unwrap();
    assert!((300..2_700).contains(&read.get()), "{}", read.get());
}
