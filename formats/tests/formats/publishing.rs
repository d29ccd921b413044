//! Links to SudokuPad: what they show, and that they read back.

use crate::support::*;
use gridpuzzle_families::{Family, Grid};
use gridpuzzle_formats::{Entry, Target, write, write_entry};
use proptest::sample::{select, subsequence};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

const START: &str = "https://sudokupad.app/scl";

fn link_to(payload: &Value) -> String {
    format!("{START}{}", lz_str::compress_to_base64(&payload.to_string()))
}

fn payload_of(link: &str) -> Value {
    let units = lz_str::decompress_from_base64(link.strip_prefix(START).unwrap()).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn published(puzzle: &Value) -> Value {
    payload_of(&write_entry(&entry(puzzle.to_string()), Target::SudokuPad).unwrap())
}

/// It stores a solution, right or wrong, so that the writer does not search for one.
fn sudoku(rules: Value) -> Value {
    json!({"givens": vec![[0; 9]; 9], "rules": rules, "solution": SOLUTION})
}

fn rules_text(payload: &Value) -> &str {
    payload["metadata"]["rules"].as_str().unwrap()
}

/// What a reader makes of the drawings and the text alone.
fn as_shown(mut payload: Value) -> Entry {
    payload["metadata"].as_object_mut().unwrap().remove("gridpuzzle");
    entry(link_to(&payload))
}

fn documented_rules() -> impl Iterator<Item = Value> {
    let examples = include_str!("../../../docs/rules.md").split('`').filter(|code| code.starts_with("{\"type\""));
    examples.filter(|example| !example.contains("visits-every-point")).map(|code| serde_json::from_str(code).unwrap())
}

#[test]
fn every_documented_rule_is_shown_in_its_own_way_and_reads_back() {
    let mut looks = HashMap::new();
    for rule in documented_rules() {
        let puzzle = entry(sudoku(json!([rule])).to_string());
        let link = write_entry(&puzzle, Target::SudokuPad).unwrap();
        let read = entry(&link);
        assert_eq!(
            (read.grid(), read.unread().len() + read.inferred().len() + read.warnings().len()),
            (puzzle.grid(), 0)
        );
        let mut shown = payload_of(&link);
        shown["id"].take();
        shown["metadata"]["gridpuzzle"].take();
        assert_eq!(looks.insert(shown.to_string(), rule.clone()), None, "{rule}");
    }
    assert!(looks.len() > 80);
}

#[test]
fn the_drawings_and_the_text_alone_never_give_other_rules_in_silence() {
    let mut runner = TestRunner::deterministic();
    let mut understood = BTreeSet::new();
    let mut wrong = Vec::new();
    let clues = crate::round_trip::clues();
    for _ in 0..400 {
        let clue = clues.new_tree(&mut runner).unwrap().current();
        let puzzle = Grid::builder(Family::Sudoku, 4, 4).clue(clue.clone()).build().unwrap();
        let Ok(link) = write(&puzzle, Target::SudokuPad) else { continue };
        let read = as_shown(payload_of(&link));
        if read.unread().is_empty() {
            understood.insert(clue.kind.name());
            wrong
                .extend((solutions(read.grid()) != solutions(&puzzle)).then(|| (clue.to_string(), rules(read.grid()))));
        }
    }
    assert_eq!(wrong, []);
    assert!(understood.len() >= 25, "{understood:?}");
}

#[test]
fn a_link_has_its_names_its_fog_and_a_solution() {
    let mut puzzle: Value = serde_json::from_str(&write(&grid(PUZZLE), Target::Json).unwrap()).unwrap();
    puzzle["name"] = "Hard".into();
    puzzle["author"] = "A. Setter".into();
    puzzle["fog"] = json!({"lit": ["r1c2"]});
    let payload = published(&puzzle);
    let metadata = &payload["metadata"];
    assert_eq!([&metadata["title"], &metadata["author"], &metadata["solution"]], ["Hard", "A. Setter", SOLUTION]);
    assert_eq!(payload["foglight"], json!([[0, 1]]));
    assert_eq!(as_shown(payload).grid(), &grid(puzzle.to_string()));

    puzzle["unread"] = json!(["the sentence `Worms eat primes.`"]);
    puzzle["rules_text"] = "Worms eat primes.".into();
    assert!(published(&puzzle)["metadata"]["solution"].is_null(), "it would seem to confirm the reading");
}

#[test]
fn stored_rules_are_never_trusted_against_the_drawings() {
    let thermometer = json!({"type": "thermometer", "cells": ["r1c1", "r1c2"]});
    let original = published(&sudoku(json!([thermometer])));
    let mut moved = original.clone();
    moved["lines"][0]["wayPoints"][1] = json!([1.5, 0.5]);
    let mut forged = original.clone();
    forged["metadata"]["gridpuzzle"] = sudoku(json!([thermometer, {"type": "anti-king"}])).to_string().into();
    for (payload, expected) in [(moved, "thermometer at r1c1 r2c1"), (forged, "thermometer at r1c1 r1c2")] {
        let read = entry(link_to(&payload));
        assert_eq!(rules(read.grid()), [expected]);
        assert!(read.warnings()[0].contains("changed after it was written"));
    }
}

#[test]
fn stored_rules_outlast_the_sites_shortening() {
    let line = json!({"type": "regex", "pattern": "1.", "cells": ["r1c1", "r1c2"]});
    let puzzle = sudoku(json!([line, {"type": "cage", "target": 5, "cells": ["r5c5"]}]));
    let mut payload = published(&puzzle);
    payload.as_object_mut().unwrap().retain(|_, value| *value != json!([]));
    payload["lines"][0]["color"] = payload["lines"][0]["color"].as_str().unwrap().to_uppercase().into();
    payload["cages"][0]["value"] = 5.into();
    assert_eq!(grid(link_to(&payload)), grid(puzzle.to_string()));
}

#[test]
fn what_was_not_understood_survives_the_trip() {
    let worm = json!({"wayPoints": [[3.5, 0.5], [3.5, 2.5]], "color": "#67f067", "thickness": 8});
    let source =
        json!({"cells": vec![vec![json!({}); 4]; 4], "lines": [worm], "metadata": {"rules": "Worms eat primes."}});
    let read = entry(link_to(&source));
    let mut native: Value = serde_json::from_str(&write_entry(&read, Target::Json).unwrap()).unwrap();
    assert_eq!(native["drawings"], json!({"lines": [worm]}));

    native["rules"] = json!([{"type": "whispers", "target": 2, "cells": ["r1c1", "r1c2"]}]);
    let payload = published(&native);
    assert_eq!(payload["lines"][0], worm);
    assert!(rules_text(&payload).ends_with("along a gold line differ by at least 2.\n\nWorms eat primes."));
    assert_eq!(entry(link_to(&payload)).unread(), read.unread());
}

#[test]
fn the_drawings_of_f_puzzles_survive_too() {
    let mut rows = vec![vec![json!({}); 4]; 4];
    rows[1][2] = json!({"c": "#FFA0A0"});
    let read = entry(json!({"size": 4, "grid": rows, "text": [{"cells": ["R1C1"], "value": "★"}]}).to_string());
    for read in [entry(write_entry(&read, Target::Json).unwrap()), read] {
        let payload = payload_of(&write_entry(&read, Target::SudokuPad).unwrap());
        assert_eq!([&payload["overlays"][0]["text"], &payload["underlays"][0]["backgroundColor"]], ["★", "#FFA0A0"]);
        assert_eq!(entry(link_to(&payload)).unread(), read.unread());
    }
}

#[test]
fn a_setters_text_stands_alone_only_if_it_fits_the_drawings() {
    let mut puzzle = sudoku(json!([{"type": "renban", "cells": ["r1c1", "r1c2"]}]));
    for (text, fits) in
        [("Normal sudoku rules apply. Purple lines are renbans.", true), ("Normal sudoku rules apply.", false)]
    {
        puzzle["rules_text"] = text.into();
        let payload = published(&puzzle);
        assert!(rules_text(&payload).ends_with(text));
        assert_eq!(rules_text(&payload) == text, fits);
    }
}

#[test]
fn clues_that_would_run_together_are_told_apart() {
    let rule = |name: &str, cells: &[&str]| json!({"type": name, "cells": cells});
    let payload = published(&sudoku(json!([
        rule("renban", &["r1c1", "r1c2"]),
        rule("renban", &["r1c2", "r1c3"]),
        rule("palindrome", &["r3c1", "r3c9"]),
        {"type": "any-of", "rules": [rule("white-dot", &["r5c5", "r5c6"]), {"type": "anti-king"}]},
        {"type": "negative-white-dot"},
    ])));
    assert_ne!(payload["lines"][0]["color"], payload["lines"][1]["color"]);
    assert_eq!(payload["lines"].as_array().unwrap().len(), 2);
    for words in
        ["r3c1, r3c9", "not consecutive, apart from r5c5 with r5c6.", "At least one of these is true: (take r5c5"]
    {
        assert!(rules_text(&payload).contains(words), "{words}");
    }
}

#[test]
fn what_cannot_be_shown_is_refused_by_name() {
    let transitions: Vec<_> = (0..50).map(|state| json!([state, 1, state + 1])).collect();
    let automaton = json!({"type": "automaton", "transitions": transitions, "accepting": [1], "cells": ["r1c1"]});
    let mut extra = sudoku(json!([]));
    extra["layers"] = json!([{"type": "extra-cells", "name": "A", "count": 1}]);
    for (puzzle, name) in [
        (sudoku(json!([automaton])), "automaton at r1c1"),
        (json!({"family": "slitherlink", "clues": [[4]]}), "slitherlink"),
        (extra, "extra cells"),
    ] {
        let refusal = write(&grid(puzzle.to_string()), Target::SudokuPad).unwrap_err().to_string();
        assert!(refusal.contains(name), "{refusal}");
    }
}

#[test]
fn layers_and_their_rules_read_back() {
    let layers = ["shading", "yin-yang", "cave", "loop", "path", "regions", "doublers", "negators"];
    let selectors = ["shaded", "unshaded", "on-line", "turns", "doublers", "same-colour", "same-region"];
    let inner = json!({"type": "whispers", "target": 2});
    let rules = json!([
        {"type": "are"}, {"type": "count"}, {"type": "count", "target": 2, "adds": true}, {"type": "sight"},
        {"type": "area"}, {"type": "connected"}, {"type": "no-block"}, {"type": "apart"}, {"type": "equal-runs"},
        {"type": "only", "rule": inner}, {"type": "each-run", "rule": inner}, {"type": "along", "rule": inner},
        {"type": "run-sums", "sums": [3, 4]},
    ]);
    let cells = select(vec![json!([]), json!(["r2c2"]), json!(["r1c1", "r1c2", "r1c3"])]);
    let cases = (
        subsequence(layers.to_vec(), 1..=2),
        select(rules.as_array().unwrap().clone()),
        select(selectors.to_vec()),
        cells,
    );
    let mut runner = TestRunner::deterministic();
    let mut types = BTreeSet::new();
    for _ in 0..1_500 {
        let (layers, mut rule, of, cells) = cases.new_tree(&mut runner).unwrap().current();
        rule["of"] = of.into();
        rule["cells"] = cells;
        let text = json!({"givens": vec![[0; 4]; 4], "layers": layers, "rules": [rule]}).to_string();
        let Ok(puzzle) = only(text, &Default::default()) else { continue };
        let link = write_entry(&puzzle, Target::SudokuPad).unwrap();
        assert_eq!(&grid(&link), puzzle.grid());
        assert!(rules_text(&payload_of(&link)).contains(&puzzle.grid().layers()[0].rules()));
        types.insert(puzzle.grid().clues()[0].kind.name());
    }
    assert_eq!(types.len(), 12, "{types:?}");
}

#[test]
fn other_shapes_of_grid_read_back() {
    let overlapping: Vec<_> = (0..12)
        .map(|row| Vec::from_iter((0..12).map(|column| (row.min(column) >= 3 || row.max(column) < 9).then_some(0))))
        .collect();
    for (puzzle, checks_lines) in [
        (json!({"family": "rectangularsudoku", "givens": vec![[0; 6]; 4], "digits": [0, 1, 2, 3, 4, 5]}), true),
        (json!({"family": "freeform", "givens": vec![[0; 3]; 2], "regions": [["r1c1", "r2c2"]]}), false),
        (json!({"givens": overlapping, "grids": ["r1c1", "r4c4"]}), false),
    ] {
        let payload = published(&puzzle);
        assert_eq!(payload["metadata"]["norowcol"].is_null(), checks_lines);
        assert_eq!(grid(link_to(&payload)), grid(puzzle.to_string()));
    }
}
